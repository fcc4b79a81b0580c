//! Every form of `heights`, users' files, and the library's plain `Heightmap`.

use crate::support::{config, fail, succeed};
use cityloom::geom::Point;
use cityloom::mesh::Vertices;
use cityloom::{Config, Heightmap, Side, Terrain};
use std::path::Path;
use tiff::encoder::{Compression, TiffEncoder, colortype};
use tiff::tags::Tag;

/// Three columns and two rows, in metres.
const RELIEF: [i16; 6] = [10, 20, 30, 40, 50, 110];

/// The terrain of a config in `folder`.
fn read(folder: &Path, heights: &str) -> Result<Terrain, String> {
    std::fs::write(folder.join("a.ron"), format!("City(terrain: (heights: {heights}))")).unwrap();
    Config::load(folder.join("a.ron")).and_then(|config| Terrain::new(&config)).map_err(|error| error.to_string())
}

fn heights_at<const N: usize>(heights: &str, points: [(f64, f64); N]) -> [f64; N] {
    let terrain = Terrain::new(&config(&format!("terrain: (heights: {heights})"))).unwrap();
    points.map(|point| terrain.elevation(point.into()))
}

/// A little-endian TIFF of `RELIEF` in one 16 × 16 tile, which the `tiff` crate cannot write.
fn tiled_tiff() -> Vec<u8> {
    let tags: [(u16, u32); 10] =
        [(256, 3), (257, 2), (258, 16), (259, 1), (262, 1), (322, 16), (323, 16), (324, 134), (325, 512), (339, 2)];
    let entries = tags
        .iter()
        .flat_map(|&(tag, value)| [&tag.to_le_bytes()[..], &[3, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
    let tile = (0..256).flat_map(|i| if i % 16 < 3 && i < 32 { RELIEF[i / 16 * 3 + i % 16] } else { 0 }.to_le_bytes());
    b"II*\0\x08\0\0\0\x0a\0".iter().copied().chain(entries).chain([0; 4]).chain(tile).collect()
}

fn folder_of_reliefs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let (path, codes) = (|name: &str| folder.path().join(name), RELIEF.map(|metres| metres as u16));
    let colours = |encode: fn(u32) -> u32| {
        image::RgbImage::from_fn(3, 2, |x, y| {
            image::Rgb(encode(codes[(y * 3 + x) as usize].into()).to_be_bytes()[1..].try_into().unwrap())
        })
    };
    let centimetres = codes.map(|metres| metres * 100);
    std::fs::create_dir(path("new")).unwrap();
    image::GrayImage::from_raw(3, 2, codes.map(|code| code as u8).into()).unwrap().save(path("new/tile.png")).unwrap();
    image::ImageBuffer::<image::Luma<u16>, _>::from_raw(3, 2, &centimetres[..])
        .unwrap()
        .save(path("deep.png"))
        .unwrap();
    colours(|metres| (metres + 32768) << 8).save(path("terrarium.png")).unwrap();
    colours(|metres| (metres + 10000) * 10).save(path("mapbox.png")).unwrap();
    std::fs::write(path("a.r16"), centimetres.map(u16::to_le_bytes).concat()).unwrap();
    std::fs::write(path("a.hgt"), RELIEF.map(i16::to_be_bytes).concat()).unwrap();
    std::fs::write(path("float.raw"), RELIEF.map(|metres| f32::from(metres).to_le_bytes()).concat()).unwrap();
    std::fs::write(path("tiled.tif"), tiled_tiff()).unwrap();

    let tiff = |name: &str, compression| {
        TiffEncoder::new(std::fs::File::create(path(name)).unwrap()).unwrap().with_compression(compression)
    };
    let mut encoder = tiff("void.tif", Compression::Lzw);
    let mut picture = encoder.new_image::<colortype::Gray32Float>(3, 2).unwrap();
    picture.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    picture.write_data(&[10.0, 20.0, 30.0, 40.0, -9999.0, 110.0]).unwrap();
    let mut encoder = tiff("survey.tif", Compression::Packbits);
    let mut picture = encoder.new_image::<colortype::Gray16>(3, 2).unwrap();
    picture.encoder().write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 1, 1024, 0, 1, 1][..]).unwrap();
    picture.encoder().write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
    picture.write_data(&codes).unwrap();
    folder
}

#[test]
fn every_format_gives_the_same_ground() {
    let folder = folder_of_reliefs();
    let forms = [
        r#"Image(path: "new\tile.png", cell_size: 10, range: (0, 255))"#,
        r#"Image(path: "deep.png", cell_size: 10, range: (0, 655.35))"#,
        r#"Image(path: "terrarium.png", cell_size: 10, encoding: Terrarium)"#,
        r#"Image(path: "mapbox.png", cell_size: 10, encoding: mapbox)"#,
        r#"Image(path: "tiled.tif", cell_size: 10)"#,
        r#"Image(path: "survey.tif")"#,
        r#"Raw(path: "a.r16", cell_size: 10, range: (0, 655.35), size: (3, 2))"#,
        r#"Raw(path: "a.hgt", cell_size: 10, size: (3, 2))"#,
        r#"Raw(path: "float.raw", cell_size: 10, size: (3, 2), sample: F32Little)"#,
    ];
    for form in forms {
        let terrain = read(folder.path(), form).unwrap();
        // The north-west corner, a point between samples, and one past the south-east corner.
        for (point, wanted) in [((-10.0, 5.0), 10.0), ((5.0, 0.0), 52.5), ((900.0, -900.0), 110.0)] {
            assert!((terrain.elevation(point.into()) - wanted).abs() < 0.001, "{form} at {point:?}");
        }
    }
}

#[test]
fn doubtful_files_load_with_a_warning() {
    let folder = folder_of_reliefs();
    let slope: Vec<u8> = (0..4096u16).flat_map(|i| (3 * i).to_be_bytes()).collect();
    std::fs::write(folder.path().join("big.raw"), slope).unwrap();
    let cases = [
        (r#"Image(path: "void.tif")"#, "void.tif: 1 of its samples are voids"),
        (r#"Image(path: "new/tile.png", range: (0, 900))"#, "will terrace"),
        (r#"Image(path: "mapbox.png")"#, "set `encoding`"),
        (r#"Raw(path: "big.raw")"#, "try `sample: U16Big`"),
        (r#"Image(path: "tiled.tif", range: (0, 1))"#, "`range` is not used"),
    ];
    for (form, wanted) in cases {
        let terrain = read(folder.path(), form).unwrap();
        assert!(matches!(terrain.warnings(), [only] if only.contains(wanted)), "{form}: {:?}", terrain.warnings());
    }
    assert!(read(folder.path(), r#"Raw(path: "big.raw", sample: U16Big)"#).unwrap().warnings().is_empty());
    assert_eq!(read(folder.path(), r#"Image(path: "void.tif")"#).unwrap().elevation(Point::new(0.0, -0.5)), 42.0);
}

#[test]
fn a_bad_file_is_an_error_with_the_likely_fix() {
    let folder = folder_of_reliefs();
    std::fs::write(folder.path().join("sea.hgt"), [0x80, 0].repeat(4)).unwrap();
    std::fs::write(folder.path().join("square.raw"), [0; 36]).unwrap();
    let cases = [
        (r#"Image(path: "gone.png")"#, "gone.png"),
        (r#"Image(path: "a.r16")"#, "use `Raw(…)`"),
        (r#"Raw(path: "deep.png")"#, "use `Image(…)`"),
        (r#"Raw(path: "a.r16")"#, "give the right `size"),
        (r#"Raw(path: "a.r16", size: (4, 2))"#, "needs 16 bytes, but the file has 12"),
        (r#"Raw(path: "square.raw")"#, "square of 3 with `sample: F32Little`"),
        (r#"Raw(path: "sea.hgt")"#, "every sample is a void"),
        (r#"Raw(path: "a.hgt", size: (3, 2), sample: I16Little)"#, "try `sample: I16Big`"),
        (r#"Image(path: "deep.png", encoding: Mapbox)"#, "8-bit colour"),
    ];
    for (form, wanted) in cases {
        let message = read(folder.path(), form).unwrap_err();
        assert!(message.contains("a.ron:1:") && message.lines().next().unwrap().contains(wanted), "{message}");
    }
}

#[test]
fn a_cut_off_file_is_refused_or_read_whole() {
    let folder = folder_of_reliefs();
    for name in ["deep.png", "void.tif", "tiled.tif"] {
        let (bytes, samples) = (std::fs::read(folder.path().join(name)).unwrap(), |terrain: Terrain| {
            [-1.0, 0.0, 1.0].map(|east| terrain.elevation(Point::new(east, -1.0)))
        });
        let whole = samples(read(folder.path(), &format!("Image(path: {name:?})")).unwrap());
        for end in 0..bytes.len() {
            std::fs::write(folder.path().join("cut"), &bytes[..end]).unwrap();
            match read(folder.path(), r#"Image(path: "cut")"#) {
                Ok(terrain) => assert_eq!(samples(terrain), whole, "{name} cut at {end}"),
                Err(message) => assert!(message.contains("cut:"), "{message}"),
            }
        }
    }
}

#[test]
fn a_tiff_tag_that_claims_billions_of_values_is_passed_over() {
    let folder = folder_of_reliefs();
    let good = std::fs::read(folder.path().join("survey.tif")).unwrap();
    for tag in [Tag::GeoKeyDirectoryTag, Tag::ModelPixelScaleTag] {
        let entry = good.windows(2).rposition(|bytes| bytes == tag.to_u16().to_le_bytes()).unwrap();
        let mut bytes = good.clone();
        bytes[entry + 4..entry + 8].fill(0xff);
        std::fs::write(folder.path().join("vast.tif"), bytes).unwrap();
        let terrain = read(folder.path(), r#"Image(path: "vast.tif")"#).unwrap();
        assert!(terrain.elevation(Point::ZERO).is_finite());
    }
}

#[test]
fn inspect_prints_size_and_range() {
    let folder = folder_of_reliefs();
    let found: serde_json::Value = serde_json::from_str(&succeed(folder.path(), "inspect void.tif --json")).unwrap();
    assert_eq!(
        ["width", "height", "min", "max", "voids"].map(|key| found[key].as_f64().unwrap()),
        [3.0, 2.0, 10.0, 110.0, 1.0]
    );
    assert!(succeed(folder.path(), "inspect a.hgt --size 3x2").contains("110"));
    assert_eq!(fail(folder.path(), "inspect a.hgt").0, 1);
}

#[test]
fn forms_combine_as_the_manual_says() {
    let origin = [(0.0, 0.0)];
    assert_eq!(heights_at("Sum(layers: [Flat(height: 3), Flat(height: 4)], scale: 2)", origin), [14.0]);
    assert_eq!(heights_at("Curve(of: Flat(height: 5), points: [(0, 100), (20, 0)])", origin), [75.0]);
    let [edge, past, open_side, within] = heights_at(
        "FlattenBorder(of: Flat(height: 9), size: 400, sides: [East], margin: 90, height: 1)",
        [(200.0, 0.0), (999.0, 0.0), (-999.0, 0.0), (170.0, 0.0)],
    );
    assert!([edge, past, open_side] == [1.0, 1.0, 9.0] && (within - 4.18).abs() < 0.01);

    let points = [(10.0, 20.0), (700.0, -90.0), (-333.0, 41.0)];
    let hills = heights_at("Perlin(range: (0, 100), seed: 1)", points);
    assert!(
        heights_at("Valleys(of: Perlin(range: (0, 100), seed: 1))", points)
            .iter()
            .zip(hills)
            .all(|(&low, high)| low >= 0.0 && low < high)
    );
    assert_ne!(
        heights_at("Sum(layers: [Perlin, Sum(layers: [Perlin], scale: -1)])", points),
        [0.0; 3],
        "each layer has its own noise"
    );
    assert!(heights_at("Random(range: (3, 4))", points).iter().all(|height| (3.0..4.0).contains(height)));
}

#[test]
fn a_plain_heightmap_does_what_the_config_does() {
    let blank = Heightmap::flat([41, 21], 10.0).unwrap();
    let map = blank
        .clone()
        .with_perlin(1, 0.0..=100.0, 600.0, 5)
        .with_flat_borders(&[Side::North], 80.0, 7.0)
        .plus(&blank.map(|_, _| 2.0));
    let [wanted] = heights_at(
        "FlattenBorder(of: Perlin(range: (0, 100), seed: 1), size: (400, 200), sides: [North], margin: 80, height: 7)",
        [(30.0, 60.0)],
    );
    assert!((map.elevation(Point::new(30.0, 60.0)) - wanted - 2.0).abs() < 1e-4 && map.values()[..41] == [9.0; 41]);
    assert!(Heightmap::from_values([2, 2], 1.0, vec![0.0; 3]).is_err() && Heightmap::flat([0, 4], 1.0).is_err());
    assert!(Heightmap::flat([9, 9], 1.0).unwrap().with_random(3, 5.0..=6.0).range().contains(&5.5));
}

#[test]
fn a_heightmaps_mesh_is_centred_and_its_normals_lean_downhill() {
    let mesh = Heightmap::flat([5, 3], 2.0).unwrap().map(|point, _| point.x).to_mesh();
    let Vertices::Standard(vertices) = mesh.vertices() else { panic!("not standard vertices") };
    assert_eq!(
        (mesh.bounds().min, mesh.bounds().max.to_array(), mesh.triangles()),
        (-mesh.bounds().max, [4.0, 2.0, 4.0], 16)
    );
    assert!(vertices.iter().all(|vertex| vertex.normal == [-90, 0, 90, 0]));
    let [a, b, c] = [0, 1, 2].map(|i| cityloom::glam::Vec3::from(vertices[mesh.indices()[i] as usize].position));
    assert!((b - a).cross(c - a).z > 0.0);
}
