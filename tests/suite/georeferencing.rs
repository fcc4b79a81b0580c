//! Version 2's places on Earth, against GDAL's.

use crate::gdal::{pipe, terrain, translate, write_grid};
use crate::support::succeed;
use cityloom::geom::Point;
use cityloom::{CityPlan, Config};
use serde_json::Value;
use std::path::Path;
use tempfile::TempDir;

const SIDE: usize = 41;
const POINTS: [(f64, f64); 4] = [(0.0, 0.0), (9000.0, 2000.0), (-7000.0, 8000.0), (-300.0, -9500.0)];

/// Each sample of `x.asc` is 100 times its column, and each of `y.asc` 100 times its row.
fn ramps() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_grid(&folder.path().join("x.asc"), [SIDE; 2], |x, _| 100.0 * x as f64);
    write_grid(&folder.path().join("y.asc"), [SIDE; 2], |_, y| 100.0 * y as f64);
    folder
}

fn local(lat: f64, lon: f64) -> String {
    format!("'+proj=tmerc +lat_0={lat} +lon_0={lon} +datum=WGS84'")
}

fn placed(lat: f64, lon: f64) -> String {
    format!("version: 2, origin: (lat: {lat}, lon: {lon})")
}

fn gdaltransform(folder: &Path, arguments: &str, points: &[(f64, f64)]) -> Vec<Point> {
    let input: String = points.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    let output = pipe(folder, &format!("gdaltransform -output_xy {arguments}"), &input);
    let numbers: Vec<f64> = output.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!(numbers.len(), 2 * points.len());
    numbers.chunks(2).map(Point::from_slice).collect()
}

/// Writes both ramps in a system, with cells of this size and the place well off their middle.
fn write_ramps(folder: &Path, system: &str, (lat, lon): (f64, f64), cell: f64, extension: &str) {
    let at =
        gdaltransform(folder, &format!("-s_srs EPSG:4326 -t_srs {}", system.split(' ').next().unwrap()), &[(lon, lat)])
            [0];
    let corners =
        format!("{} {} {} {}", at.x - 17.3 * cell, at.y + 22.1 * cell, at.x + 23.7 * cell, at.y - 18.9 * cell);
    for axis in ["x", "y"] {
        translate(folder, &format!("-a_srs {system} -a_ullr {corners} {axis}.asc placed-{axis}.{extension}"));
    }
}

/// The tolerance is in cells.
#[track_caller]
fn assert_lies_where_gdal_says(folder: &Path, extension: &str, (lat, lon): (f64, f64), tolerance: f64, case: &str) {
    let wanted = gdaltransform(folder, &format!("-i -t_srs {} placed-x.{extension}", local(lat, lon)), &POINTS);
    let [x, y] = ["x", "y"].map(|axis| {
        let heights = format!(r#"Image(path: "placed-{axis}.{extension}")"#);
        terrain(folder, &placed(lat, lon), &heights).unwrap_or_else(|error| panic!("{case}: {error}"))
    });
    assert_eq!(x.warnings(), [""; 0], "{case}");
    for (point, wanted) in POINTS.map(Point::from).into_iter().zip(wanted) {
        let found = Point::new(x.elevation(point), y.elevation(point)) / 100.0 + 0.5;
        assert!(found.distance(wanted) < tolerance, "{case}: {point} is at pixel {found}, not {wanted}");
    }
}

#[test]
fn a_geotiff_lies_where_gdal_puts_it() {
    // With cells of about a kilometre these are 2 cm, and 5 m where GDAL may know a finer shift of the datum.
    let (exact, shifted) = (2e-5, 5e-3);
    let cases = [
        ("EPSG:4326", (69.6, 18.9), 0.02, exact),
        ("EPSG:4326 -mo AREA_OR_POINT=Point", (-33.9, 151.2), 0.01, exact),
        ("EPSG:32633", (59.9, 10.7), 1000.0, exact),
        ("EPSG:32719", (-33.4, -70.6), 1000.0, exact),
        ("EPSG:3857", (60.2, 24.9), 2000.0, exact),
        ("EPSG:3413", (76.5, -68.7), 1000.0, exact),
        ("EPSG:2154", (45.8, 4.8), 1000.0, exact),
        ("EPSG:3035", (38.7, -9.1), 1000.0, exact),
        ("EPSG:2193", (-41.3, 174.8), 1000.0, exact),
        ("EPSG:2263 -co GEOTIFF_VERSION=1.1", (40.7, -73.9), 3000.0, shifted),
        ("EPSG:5070", (39.7, -105.0), 1000.0, shifted),
        ("EPSG:27700", (51.5, -0.1), 1000.0, shifted),
        ("EPSG:2056", (47.4, 8.5), 1000.0, shifted),
        ("EPSG:28992", (52.4, 4.9), 1000.0, shifted),
        ("EPSG:31467", (50.1, 8.7), 1000.0, shifted),
    ];
    let folder = ramps();
    for (system, place, cell, tolerance) in cases {
        write_ramps(folder.path(), system, place, cell, "tif");
        assert_lies_where_gdal_says(folder.path(), "tif", place, tolerance, system);
    }
}

#[test]
fn a_turned_or_mirrored_geotiff_lies_where_gdal_puts_it() {
    let folder = ramps();
    for transform in ["471000, 800, 600, 4987000, 600, -800", "520000, -1000, 0, 4962000, 0, 1000"] {
        for axis in ["x", "y"] {
            let text = format!(
                r#"<VRTDataset rasterXSize="41" rasterYSize="41"><SRS>EPSG:32633</SRS><GeoTransform>{transform}</GeoTransform>
                <VRTRasterBand dataType="Float32" band="1"><SimpleSource><SourceFilename>{axis}.asc</SourceFilename>
                </SimpleSource></VRTRasterBand></VRTDataset>"#
            );
            std::fs::write(folder.path().join("a.vrt"), text).unwrap();
            translate(folder.path(), &format!("a.vrt placed-{axis}.tif"));
        }
        assert_lies_where_gdal_says(folder.path(), "tif", (45.0, 15.0), 2e-5, transform);
    }
}

#[test]
fn an_esri_grid_lies_where_its_prj_file_says() {
    let cases = [
        ("EPSG:4326", (60.0, 10.0), 0.02),
        ("EPSG:25832", (51.2, 6.8), 1000.0),
        ("EPSG:3857", (60.2, 24.9), 2000.0),
        ("EPSG:2263", (40.7, -73.9), 3000.0),
        ("EPSG:2154", (45.8, 4.8), 1000.0),
        ("EPSG:27700", (51.5, -0.1), 1000.0),
        ("EPSG:2056", (47.4, 8.5), 1000.0),
        ("EPSG:28992", (52.4, 4.9), 1000.0),
        ("EPSG:31467", (50.1, 8.7), 1000.0),
        ("EPSG:31370", (50.8, 4.4), 1000.0),
    ];
    let folder = ramps();
    for (system, place, cell) in cases {
        write_ramps(folder.path(), system, place, cell, "asc");
        assert_lies_where_gdal_says(folder.path(), "asc", place, 5e-3, system);
    }
}

#[test]
fn an_srtm_tile_lies_where_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let samples = (0..1201 * 1201).flat_map(|i| ((i % 1201 + i / 1201 * 3) as i16).to_be_bytes());
    std::fs::write(folder.path().join("S34W071.hgt"), samples.collect::<Vec<u8>>()).unwrap();
    let found = terrain(folder.path(), &placed(-33.4, -70.6), r#"Raw(path: "S34W071.hgt")"#).unwrap();
    let pixels = gdaltransform(folder.path(), &format!("-i -t_srs {} S34W071.hgt", local(-33.4, -70.6)), &POINTS);
    for (point, pixel) in POINTS.into_iter().zip(pixels) {
        assert!((found.elevation(point.into()) - (pixel - 0.5).dot(Point::new(1.0, 3.0))).abs() < 1e-3);
    }
    let at_origin = pipe(folder.path(), "gdallocationinfo -valonly -wgs84 S34W071.hgt -70.6 -33.4", "");
    assert_eq!(found.elevation(Point::ZERO).round().to_string(), at_origin.trim());
}

#[test]
fn a_file_across_the_antimeridian_has_no_seam() {
    let folder = ramps();
    translate(folder.path(), "-a_srs EPSG:4326 -a_ullr 179.795 0.205 180.205 -0.205 x.asc a.tif");
    let found = terrain(folder.path(), &placed(0.0, -179.99), r#"Image(path: "a.tif")"#).unwrap();
    // A hundredth of a degree is 1,113.195 m there.
    for (east, wanted) in [(0.0, 2100.0), (-11_131.95, 1100.0), (11_131.95, 3100.0)] {
        assert!((found.elevation(Point::new(east, 0.0)) - wanted).abs() < 0.01);
    }
}

#[test]
fn with_no_origin_a_file_is_centred_at_its_true_size() {
    let folder = ramps();
    for (system, cell) in [("EPSG:4326", 0.001), ("EPSG:3857", 100.0), ("EPSG:32633", 50.0)] {
        write_ramps(folder.path(), system, (60.0, 15.0), cell, "tif");
        let middle = gdaltransform(folder.path(), "-t_srs EPSG:4326 placed-x.tif", &[(20.5, 20.5)])[0];
        let to_local = format!("-t_srs {} placed-x.tif", local(middle.y, middle.x));
        let points = gdaltransform(folder.path(), &to_local, &[(30.5, 20.5), (20.5, 10.5)]);
        for (axis, point, wanted) in [("x", points[0], 3000.0), ("y", points[1], 1000.0)] {
            let found = terrain(folder.path(), "version: 2", &format!(r#"Image(path: "placed-{axis}.tif")"#)).unwrap();
            assert!((found.elevation(Point::ZERO) - 2000.0).abs() < 0.01 && found.warnings().is_empty(), "{system}");
            assert!((found.elevation(point) - wanted).abs() < 0.5, "{system}: {}", found.elevation(point));
        }
    }
}

#[test]
fn a_file_that_cannot_be_placed_is_an_error_that_says_why() {
    let folder = ramps();
    let corners = "-a_ullr 500000 5000000 501000 4999000 x.asc";
    let cases = [
        (
            "-a_srs EPSG:4326 -a_ullr 10 61 11 60 x.asc",
            "from lat 60.00000 to 61.00000 and from lon 10.00000 to 11.00000",
        ),
        (&format!("-a_srs EPSG:32633 {corners}"), "its middle is `origin: (lat: 45.14898, lon: 15.00636)`"),
        (&format!("-a_srs '+proj=laea +lat_0=3 +lon_0=4 +datum=WGS84' {corners}"), "no EPSG code"),
        (&format!("-a_srs EPSG:26718 {corners}"), "no known shift"),
        (corners, "names no coordinate system"),
        ("-a_srs EPSG:4326 -gcp 0 0 1 1 -gcp 9 0 2 1 -gcp 0 9 1 0 x.asc", "control points"),
    ];
    for (flags, wanted) in cases {
        translate(folder.path(), &format!("{flags} a.tif"));
        let message = terrain(folder.path(), &placed(0.0, 0.0), r#"Image(path: "a.tif")"#).unwrap_err();
        assert!(message.contains("a.tif: ") && message.contains(wanted), "{message}");
        let centred = terrain(folder.path(), &placed(0.0, 0.0), r#"Image(path: "a.tif", cell_size: 5)"#).unwrap();
        assert_eq!(centred.elevation(Point::ZERO), 2000.0);
    }
}

#[test]
fn a_revision_follows_a_moved_origin() {
    let folder = ramps();
    translate(folder.path(), "-a_srs EPSG:4326 -a_ullr 0 0.41 0.41 0 x.asc a.tif");
    let [first, second] = [0.105, 0.305].map(|lon| {
        let heights = r#"terrain: (heights: Sum(layers: [Image(path: "a.tif")], scale: 0.01))"#;
        let text = format!("City({}, {heights}, {})", placed(0.2, lon), crate::support::town(""));
        std::fs::write(folder.path().join("a.ron"), text).unwrap();
        Config::load(folder.path().join("a.ron")).unwrap()
    });
    let revised = CityPlan::new(&first).unwrap().revised(&second).unwrap();
    assert!((revised.buildings[0].base - 30.0).abs() < 2.0, "{}", revised.buildings[0].base);
}

#[test]
fn geojson_is_true_far_from_a_northern_origin() {
    let folder = tempfile::tempdir().unwrap();
    let district = r#"districts: [(name: "a", area: Rect(center: (13000, -90000), size: 150))]"#;
    std::fs::write(folder.path().join("a.ron"), format!("City({}, {district})", placed(69.6, 18.9))).unwrap();
    let corners = |flags: &str| -> Vec<(f64, f64)> {
        succeed(folder.path(), &format!("plan a.ron -o a.geojson {flags}"));
        let file: Value = serde_json::from_slice(&std::fs::read(folder.path().join("a.geojson")).unwrap()).unwrap();
        let district = file["features"].as_array().unwrap().iter().find(|it| it["properties"]["kind"] == "district");
        serde_json::from_value(district.unwrap()["geometry"]["coordinates"][0].clone()).unwrap()
    };
    let (metres, degrees) = (corners("--metres"), corners(""));
    let back = gdaltransform(folder.path(), &format!("-s_srs EPSG:4326 -t_srs {}", local(69.6, 18.9)), &degrees);
    assert_eq!((metres.len(), back.len()), (5, 5));
    assert!(metres.into_iter().zip(back).all(|(wanted, found)| found.distance(wanted.into()) < 1e-3));
}
