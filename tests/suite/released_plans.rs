//! A version 1 plan never changes. `tests/fixtures/released` has configs, and the digests that they and the presets had
//! when they were released. A digest may be replaced only where a wrong result is corrected.

use cityloom::export::{Coordinates, snapshot, write_geojson};
use cityloom::{CityPlan, Config};
use serde_json::Value;
use std::path::{Path, PathBuf};

const PRESETS: &str = "harbor classic wilderness metropolis chicago manhattan barcelona paris london charlotte";

/// GeoJSON may gain properties, so only these are digested.
fn released_properties(kind: &str) -> &'static [&'static str] {
    match kind {
        "district" => &["name"],
        "intersection" => &["shape"],
        "street" => &["from", "to", "class", "width", "bridge"],
        "roadway" => &["of"],
        "block" => &["district", "use"],
        "flat" => &["block"],
        "building" => &["flat", "style", "floors", "base", "height", "door"],
        "water" => &["level"],
        other => panic!("no released plan has a {other}"),
    }
}

/// One digest of the buildings, and one of all else.
fn geojson_digests(plan: &CityPlan, coordinates: Coordinates) -> String {
    let mut bytes = Vec::new();
    write_geojson(plan, coordinates, &mut bytes).unwrap();
    let collection: Value = serde_json::from_slice(&bytes).unwrap();
    let mut hashers = [crc32fast::Hasher::new(), crc32fast::Hasher::new()];
    hashers[0].update(collection["max_grade"].to_string().as_bytes());
    for feature in collection["features"].as_array().unwrap() {
        let kind = feature["properties"]["kind"].as_str().unwrap();
        let keys = ["kind", "id"].iter().chain(released_properties(kind));
        for value in keys.map(|key| &feature["properties"][key]).chain([&feature["geometry"]]) {
            hashers[usize::from(kind == "building")].update(format!("{value};").as_bytes());
        }
    }
    hashers.map(|hasher| format!("{:08x}", hasher.finalize())).join(",")
}

fn digests(name: &str, source: &Path) -> String {
    let plan = Config::load(source).and_then(|config| CityPlan::new(&config)).unwrap_or_else(|error| panic!("{error}"));
    format!(
        "{name} snapshot={:08x} metres={} degrees={}",
        crc32fast::hash(snapshot(&plan).as_bytes()),
        geojson_digests(&plan, Coordinates::Metres),
        geojson_digests(&plan, Coordinates::LongitudeLatitude),
    )
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released")
}

fn assert_pinned(found: &[String], file: &str) {
    let pinned = std::fs::read_to_string(folder().join(file)).unwrap();
    let changed: Vec<&str> =
        found.iter().map(String::as_str).filter(|line| !pinned.lines().any(|known| known == *line)).collect();
    assert!(changed.is_empty(), "these plans differ from {file}:\n{}\n", changed.join("\n"));
    assert_eq!(found.len(), pinned.lines().count());
}

#[test]
fn presets_keep_their_plans() {
    let found: Vec<String> = PRESETS.split(' ').map(|name| digests(name, Path::new(name))).collect();
    assert_pinned(&found, "presets.digests");
}

#[test]
fn configs_keep_their_plans() {
    let mut paths: Vec<PathBuf> = folder().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort();
    let found: Vec<String> =
        paths.iter().map(|path| digests(path.file_stem().unwrap().to_str().unwrap(), path)).collect();
    assert_pinned(&found, "configs.digests");
}
