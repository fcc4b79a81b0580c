//! Elevation models in the many forms that GDAL writes them in.

use crate::gdal::{pipe, terrain, translate, write_grid};
use crate::support::succeed;
use cityloom::Terrain;
use cityloom::geom::Point;
use std::path::Path;
use tempfile::TempDir;

const SIZE: [usize; 2] = [75, 50];
const UTM: &str = "-a_srs EPSG:32633";
const TILES: &str = "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16";

/// Whole metres, with no symmetry.
fn height(column: usize, row: usize) -> f64 {
    (100 + column + row * row / 40 + column * row % 7) as f64
}

fn is_in_hole(column: usize, row: usize) -> bool {
    (16..32).contains(&column) && (16..32).contains(&row)
}

/// `whole.asc`, and `holed.asc`, which has −9999 in all of one tile.
fn grids() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_grid(&folder.path().join("whole.asc"), SIZE, height);
    write_grid(&folder.path().join("holed.asc"), SIZE, |x, y| if is_in_hole(x, y) { -9999.0 } else { height(x, y) });
    folder
}

fn read(folder: &Path, name: &str) -> Terrain {
    terrain(folder, "", &format!("Image(path: {name:?})")).unwrap()
}

/// Each sample's column and row, and where it is in a centred file with cells of 10.
fn samples() -> impl Iterator<Item = (usize, usize, Point)> {
    let all = (0..SIZE[1]).flat_map(|row| (0..SIZE[0]).map(move |column| (column, row)));
    all.map(|(column, row)| (column, row, Point::new(column as f64 - 37.0, 24.5 - row as f64) * 10.0))
}

#[track_caller]
fn assert_ground(terrain: &Terrain, case: &str, expected: impl Fn(Point, f64) -> (Point, f64)) {
    assert_eq!(terrain.warnings(), [""; 0], "{case}");
    for (column, row, point) in samples() {
        let (point, wanted) = expected(point, height(column, row));
        let found = terrain.elevation(point);
        assert!((found - wanted).abs() < 0.01, "{case}: {found} at {point}, not {wanted}");
    }
}

#[track_caller]
fn assert_hole_is_filled(terrain: &Terrain, case: &str) {
    let warnings = terrain.warnings();
    assert!(matches!(warnings, [only] if only.contains("256 of its samples are voids")), "{case}: {warnings:?}");
    for (column, row, point) in samples() {
        let error = (terrain.elevation(point) - height(column, row)).abs();
        assert!(error < if is_in_hole(column, row) { 20.0 } else { 0.01 }, "{case}: {error} m out at {point}");
    }
}

/// Writes `a.tif` through a virtual dataset of `whole.asc`, which can say what `gdal_translate` cannot.
fn through_vrt(folder: &Path, transform: &str, band: &str) {
    let text = format!(
        r#"<VRTDataset rasterXSize="75" rasterYSize="50"><SRS>EPSG:32633</SRS><GeoTransform>{transform}</GeoTransform>
        <VRTRasterBand dataType="Float32" band="1">{band}<SimpleSource>
        <SourceFilename relativeToVRT="1">whole.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"#
    );
    std::fs::write(folder.join("a.vrt"), text).unwrap();
    translate(folder, "a.vrt a.tif");
}

#[test]
fn every_way_to_store_the_samples_gives_the_same_ground() {
    let folder = grids();
    let cases = [
        "-ot Byte -co COMPRESS=PACKBITS".into(),
        "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG".into(),
        "-ot UInt32 -co BIGTIFF=YES -co BLOCKYSIZE=7".into(),
        "-ot Float32 -co NBITS=16".into(),
        "-ot Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3".into(),
        "-ot Float32 -mo AREA_OR_POINT=Point -co ENDIANNESS=BIG".into(),
        format!("-ot Int32 -co COMPRESS=ZSTD -co PREDICTOR=2 {TILES}"),
        format!("-ot Float32 -co COMPRESS=LZW -co PREDICTOR=2 {TILES}"),
        format!("-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 {TILES}"),
        "-ot Float32 -of COG -co BLOCKSIZE=16".into(),
    ];
    for flags in cases {
        translate(folder.path(), &format!("{UTM} {flags} whole.asc a.tif"));
        assert_ground(&read(folder.path(), "a.tif"), &flags, |point, height| (point, height));
    }
}

#[test]
fn tiled_lzw_is_read_whatever_its_last_tiles_hold() {
    let folder = tempfile::tempdir().unwrap();
    // Level ground makes long codes, and one of those may straddle the end of a tile's last row.
    for rows in 33..45 {
        let value = |x: usize, y: usize| (100 + x / 9 + y / 5) as f64 * 0.7;
        write_grid(&folder.path().join("a.asc"), [rows + 40, rows], value);
        translate(folder.path(), "-co COMPRESS=LZW -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=32 a.asc a.tif");
        let south_east = read(folder.path(), "a.tif").elevation(Point::new(1e4, -1e4));
        assert!((south_east - value(rows + 39, rows - 1)).abs() < 1e-4, "{rows} rows");
    }
}

#[test]
fn heights_are_in_the_first_of_several_bands() {
    let folder = grids();
    for flags in ["-ot UInt16", "-ot UInt16 -co INTERLEAVE=BAND", "-ot Float32 -b 1 -b 1 -co PREDICTOR=3"] {
        let bands = "-b 1 -b 1 -b 1 -scale_1 0 1 0 1 -scale_2 0 1 0 3";
        let scales = if flags.contains("-b") {
            "-scale_3 0 1 0 1 -scale_4 0 1 0 1 -scale_5 0 1 0 1"
        } else {
            "-scale_3 0 1 0 5"
        };
        translate(
            folder.path(),
            &format!("{UTM} {bands} {flags} {scales} -co COMPRESS=DEFLATE {TILES} whole.asc a.tif"),
        );
        assert_ground(&read(folder.path(), "a.tif"), flags, |point, height| (point, height));
    }
}

#[test]
fn scale_and_offset_turn_samples_into_metres() {
    let folder = grids();
    let cases = [
        "-ot Int16 -a_srs EPSG:32633",
        "-ot UInt16 -a_srs EPSG:32633",
        // With a vertical system they go into the placement's tags, and with this profile into a file beside it.
        "-ot Int16 -a_srs EPSG:32633+5773",
        "-ot Int16 -a_srs EPSG:32633 -co PROFILE=GeoTIFF",
    ];
    for flags in cases {
        translate(folder.path(), &format!("{flags} -a_scale 0.25 -a_offset -50 whole.asc a.tif"));
        assert_ground(&read(folder.path(), "a.tif"), flags, |point, height| (point, height / 4.0 - 50.0));
    }
    translate(folder.path(), &format!("{UTM} -ot UInt16 -a_scale 0.25 whole.asc a.tif"));
    let ranged = terrain(folder.path(), "", r#"Image(path: "a.tif", range: (0, 655.35))"#).unwrap();
    assert_ground(&ranged, "`range` overrides the scale", |point, height| (point, height / 100.0));
}

#[test]
fn feet_become_metres_across_and_up() {
    const FOOT: f64 = 0.3048;
    let folder = grids();
    let cases = [
        ("EPSG:2263", FOOT, 1.0),
        ("EPSG:2263 -co GEOTIFF_VERSION=1.1", FOOT, 1.0),
        ("EPSG:2222 -co GEOTIFF_VERSION=1.1", FOOT, 1.0),
        ("EPSG:2263+6360", FOOT, FOOT),
        ("EPSG:26918+8228", 1.0, FOOT),
        ("EPSG:26918+6360 -co GEOTIFF_VERSION=1.0", 1.0, FOOT),
    ];
    for (system, across, up) in cases {
        translate(folder.path(), &format!("-a_srs {system} whole.asc a.tif"));
        assert_ground(&read(folder.path(), "a.tif"), system, |point, height| (point * across, height * up));
    }
    through_vrt(folder.path(), "0, 10, 0, 0, 0, -10", "<UnitType>ft</UnitType><Offset>10</Offset>");
    assert_ground(&read(folder.path(), "a.tif"), "a band's unit", |point, height| (point, (height + 10.0) * FOOT));
}

#[test]
fn a_transformation_mirrors_and_turns_the_ground() {
    let folder = grids();
    let cases = [
        ("500000, 10, 0, 5000000, 0, 10", [1.0, 0.0, 0.0, -1.0]),
        ("500000, -10, 0, 5000000, 0, -10", [-1.0, 0.0, 0.0, 1.0]),
        ("500000, -10, 0, 5000000, 0, 10", [-1.0, 0.0, 0.0, -1.0]),
        ("500000, 8, 6, 5000000, 6, -8", [0.8, 0.6, -0.6, 0.8]),
    ];
    for (transform, matrix) in cases {
        through_vrt(folder.path(), transform, "");
        let matrix = cityloom::glam::DMat2::from_cols_array(&matrix);
        assert_ground(&read(folder.path(), "a.tif"), transform, |point, height| (matrix * point, height));
    }
}

#[test]
fn masks_alpha_and_sparse_tiles_are_voids() {
    let folder = grids();
    translate(folder.path(), &format!("{UTM} -a_nodata -9999 holed.asc tagged.tif"));
    let cases = [
        format!("-co SPARSE_OK=TRUE {TILES}"),
        // As bytes, the hole's samples are a harmless 0.
        "-ot Byte -a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES".into(),
        "-ot Byte -a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK NO".into(),
        "-ot Byte -a_nodata none -b 1 -b mask,1 -co ALPHA=YES".into(),
    ];
    for (i, flags) in cases.iter().enumerate() {
        translate(folder.path(), &format!("{flags} tagged.tif {i}.tif"));
        assert_hole_is_filled(&read(folder.path(), &format!("{i}.tif")), flags);
    }
    translate(folder.path(), "-of COG -co BLOCKSIZE=16 1.tif cog.tif");
    assert_hole_is_filled(&read(folder.path(), "cog.tif"), "a mask among overviews");
    // With no nodata value, GDAL leaves out the tiles that are all 0.
    translate(folder.path(), &format!("{UTM} -ot Byte -co SPARSE_OK=TRUE {TILES} holed.asc zero.tif"));
    assert_eq!(read(folder.path(), "zero.tif").elevation(Point::new(-130.0, 5.0)), 0.0);
}

#[test]
fn voids_in_an_encoded_picture_are_filled() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |name: &str, void: [u8; 4]| {
        let pixel = |x: u32, y: u32| {
            let [_, red, green, blue] = ((height(x as usize, y as usize) as u32 + 10_000) * 10).to_be_bytes();
            image::Rgba(if is_in_hole(x as usize, y as usize) { void } else { [red, green, blue, 255] })
        };
        image::RgbaImage::from_fn(75, 50, pixel).save(folder.path().join(name)).unwrap();
    };
    picture("black.png", [0, 0, 0, 255]);
    picture("clear.png", [1, 134, 160, 0]);
    // Every true height has a red of 1 too.
    picture("ones.png", [1, 1, 1, 255]);
    translate(folder.path(), "-b 1 -b 2 -b 3 -a_nodata 1 ones.png chunky.tif");
    translate(folder.path(), "-co INTERLEAVE=BAND chunky.tif planar.tif");
    for name in ["black.png", "clear.png", "chunky.tif", "planar.tif"] {
        let heights = format!("Image(path: {name:?}, cell_size: 10, encoding: Mapbox)");
        assert_hole_is_filled(&terrain(folder.path(), "", &heights).unwrap(), name);
    }
}

#[test]
fn untagged_voids_are_filled_but_a_deep_sea_floor_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    for (void, kind) in
        [(-9999.0, "Int16"), (-32768.0, "Int16"), (32767.0, "Int16"), (65535.0, "UInt16"), (-3.4e38, "Float32")]
    {
        write_grid(&folder.path().join("a.asc"), SIZE, |x, y| if is_in_hole(x, y) { void } else { height(x, y) });
        translate(folder.path(), &format!("{UTM} -ot {kind} a.asc a.tif"));
        assert_hole_is_filled(&read(folder.path(), "a.tif"), &void.to_string());
    }
    write_grid(&folder.path().join("deep.asc"), [3, 3], |x, y| if (x, y) == (1, 1) { -9999.0 } else { -9950.0 });
    assert_eq!(read(folder.path(), "deep.asc").elevation(Point::ZERO), -9999.0);
}

#[test]
fn an_esri_grid_is_read_with_its_nodata_value_and_its_units() {
    let folder = grids();
    assert_ground(&read(folder.path(), "whole.asc"), "plain", |point, height| (point, height));
    translate(folder.path(), "-of AAIGrid -ot Byte -a_nodata 0 holed.asc tagged.asc");
    assert_hole_is_filled(&read(folder.path(), "tagged.asc"), "tagged");
    translate(folder.path(), "-of AAIGrid -a_srs EPSG:2263 whole.asc feet.asc");
    assert_ground(&read(folder.path(), "feet.asc"), "feet", |point, height| (point * 0.3048, height));

    let untidy = "\u{feff}NCOLS 2\r\nNROWS\t2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 2,5\r\n1,5 2 3\r\n4e1";
    std::fs::write(folder.path().join("untidy.ASC"), untidy).unwrap();
    let found: serde_json::Value = serde_json::from_str(&succeed(folder.path(), "inspect untidy.ASC --json")).unwrap();
    assert_eq!(["width", "min", "max", "cell_size"].map(|key| found[key].as_f64().unwrap()), [2.0, 1.5, 40.0, 2.5]);
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let folder = grids();
    translate(folder.path(), "-co COMPRESS=LERC whole.asc lerc.tif");
    translate(folder.path(), "-of COG -co COMPRESS=ZSTD whole.asc whole.tif");
    pipe(folder.path(), "head -c 900 whole.tif > cut.tif", "");
    let header = "ncols 2\nnrows 2\ncellsize 1\n";
    let texts = [
        ("short.asc", format!("{header}1 2 3")),
        ("word.asc", format!("{header}1 2\n3 x")),
        ("vast.asc", "ncols 99999\nnrows 2\ncellsize 1".into()),
        ("points.asc", "1 2 3\n4 5 6".into()),
    ];
    texts.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let cases = [
        ("lerc.tif", "LERC"),
        ("cut.tif", "cut off"),
        ("short.asc", "3 values for 2 x 2"),
        ("word.asc", "line 5 has `x`"),
        ("vast.asc", "from 1 to 16385"),
        ("points.asc", "`ncols`"),
    ];
    for (name, wanted) in cases {
        let message = terrain(folder.path(), "", &format!("Image(path: {name:?})")).unwrap_err();
        let first = message.lines().next().unwrap();
        assert!(first.contains(name) && first.contains(wanted), "{message}");
    }
}

#[test]
fn version_1_keeps_its_stretch_of_a_file_in_degrees_and_warns() {
    let folder = grids();
    translate(folder.path(), "-a_srs EPSG:4326 -a_ullr 10 60.025 10.075 59.975 whole.asc a.tif");
    let terrain = read(folder.path(), "a.tif");
    assert!((terrain.elevation(Point::new(3.0, 0.5) * 111.132) - height(40, 24)).abs() < 1e-3);
    std::fs::write(folder.path().join("N60E010.hgt"), [0; 18]).unwrap();
    for (terrain, factor) in [(terrain, "2.00 times"), (read(folder.path(), "N60E010.hgt"), "2.03 times")] {
        let [warning] = terrain.warnings() else { panic!("{:?}", terrain.warnings()) };
        assert!(["in degrees", factor, "`version: 2`"].iter().all(|it| warning.contains(it)), "{warning}");
    }
}
