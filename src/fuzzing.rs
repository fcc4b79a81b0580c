//! What `cargo fuzz` feeds its bytes to. Each reader must return, and never panic.

use crate::import::{Encoding, HeightFile, Layout, ModelLoader, Sample, Up, osm};
use crate::roads::{LaneGraph, Roads};
use crate::world::Edits;
use crate::{CityPlan, Config};
use std::path::PathBuf;
use std::sync::LazyLock;

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder").keep());
    std::fs::write(FOLDER.join(name), bytes).expect("a temporary file");
    FOLDER.join(name)
}

/// Decoding, the clean-up of typing, validation, and the wording of the error.
pub fn config(bytes: &[u8]) {
    _ = Config::load(saved("a.ron", bytes)).map_err(|error| error.to_string());
}

/// The bytes are both the OBJ file and its MTL file.
pub fn model(bytes: &[u8]) {
    saved("a.mtl", bytes);
    _ = ModelLoader::default().load_building(&saved("a.obj", bytes), Up::Y, 0.0);
}

/// The last byte picks how the rest is read.
pub fn heightmap(bytes: &[u8]) {
    let Some((choice, bytes)) = bytes.split_last() else { return };
    let layout = match choice % 8 {
        0 => Layout::Raw { size: None, sample: None },
        1 => Layout::Raw { size: Some((3, bytes.len() as u32 / 12)), sample: Some(Sample::F32Little) },
        2 => Layout::Raw { size: None, sample: Some(Sample::I16Big) },
        3 => Layout::Image { encoding: Some(Encoding::Terrarium) },
        _ => Layout::Image { encoding: None },
    };
    _ = HeightFile::read(&saved("heights", bytes), layout, false).map(|file| file.range());
}

/// A map, whole and through an `area`, its tags as every kind of value, and the same bytes as an outline.
/// What can be read is planned.
pub fn map(bytes: &[u8]) {
    let path = saved("a.osm", bytes);
    let square = crate::geom::Bounds::around(crate::geom::Point::ZERO, 150.0).corners();
    for extract in [None, Some(square)].into_iter().flat_map(|area| osm::Extract::load(&path, None, area)) {
        let all = extract.ways.iter().map(|way| &way.tags).chain(extract.areas.iter().map(|area| &area.tags));
        for (tags, key) in all.flat_map(|tags| tags.iter().map(move |tag| (tags, tag.0))) {
            _ = (tags.number(key), tags.metres(key), tags.metres_a_second(key), tags.colour(key));
        }
    }
    _ = osm::read_outline(&path, None);
    let config = saved("a.ron", br#"City(version: 2, map: (path: "a.osm", area: Rect(center: (0, 0), size: 300)))"#);
    _ = Config::load(config)
        .and_then(|config| CityPlan::new(&config))
        .map(|plan| LaneGraph::new(&Roads::new(plan)).lanes().len());
}

/// The two formats that cityloom writes and reads back: block edits and plan snapshots.
pub fn edits(bytes: &[u8]) {
    static PLAN: LazyLock<CityPlan> = LazyLock::new(|| {
        let text = r#"City(districts: [(name: "a", area: Rect(center: (0, 0), size: 90), flats: Whole)])"#;
        Config::parse("a.ron", text).and_then(|config| CityPlan::new(&config)).expect("a small plan")
    });
    _ = Edits::read(&saved("a.edits", bytes));
    _ = crate::export::compare_with_snapshot(&PLAN, &String::from_utf8_lossy(bytes));
}
