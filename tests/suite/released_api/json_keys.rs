//! Every key of the JSON that the program prints or writes, with the type of its value. More may be added.

use super::commands::workspace;
use crate::support::succeed;
use serde_json::Value;
use std::path::Path;

/// `keys` are words such as `ok:bool`.
#[track_caller]
fn has(object: &Value, keys: &str) {
    for (key, wanted) in keys.split_whitespace().map(|word| word.split_once(':').unwrap()) {
        let value = &object[key];
        let fits = match wanted {
            "bool" => value.is_boolean(),
            "count" => value.is_u64(),
            "number" => value.is_number(),
            "text" => value.is_string(),
            "list" => value.is_array(),
            "texts" => value.as_array().is_some_and(|items| items.iter().all(Value::is_string)),
            "object" => value.is_object(),
            _ => panic!("there is no type {wanted}"),
        };
        assert!(fits, "`{key}` is not {wanted} in {object}");
    }
}

fn printed(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&succeed(folder, &format!("{arguments} --json"))).unwrap()
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn stats_check_diff_and_inspect() {
    let folder = workspace();
    let folder = folder.path();
    has(
        &printed(folder, "stats a.ron"),
        "districts:count intersections:count streets:count blocks:count flats:count buildings:count area_km2:number
         orientation_order:number median_street_m:number circuity:number mean_degree:number dead_end_share:number
         four_way_share:number",
    );
    has(
        &printed(folder, "check a.ron --walk"),
        "ok:bool broken_rules:texts differences:texts doors:count reached:count",
    );
    has(&printed(folder, "diff a.ron b.ron"), "added:texts removed:texts changed:texts");

    succeed(folder, "plan a.ron -o a.txt");
    let output = crate::support::cityloom(folder, "check b.ron --against a.txt --json").output().unwrap();
    let findings: Value = serde_json::from_slice(&output.stdout).unwrap();
    let has_block = findings["differences"].as_array().unwrap().contains(&"~ block-town-30e30n".into());
    assert!(findings["ok"] == false && has_block, "{findings}");

    has(&printed(folder, "inspect a.obj"), "triangles:count area:number min:list max:list");
    has(
        &printed(folder, "inspect a.raw"),
        "format:text width:count height:count min:number max:number unit:text voids:count cell_size:number",
    );
}

#[test]
fn geojson() {
    let kinds = [
        ("district", "Polygon", "name:text"),
        ("intersection", "Point", "shape:text"),
        ("street", "LineString", "from:text to:text class:text width:number bridge:bool"),
        ("roadway", "Polygon", "of:text"),
        ("block", "Polygon", "district:text use:text"),
        ("flat", "Polygon", "block:text"),
        ("building", "Polygon", "flat:text style:text floors:count base:number height:number door:list"),
        ("water", "Polygon", "level:number"),
    ];
    let folder = workspace();
    succeed(folder.path(), "plan harbor -o a.geojson");
    let collection = read(&folder.path().join("a.geojson"));
    has(&collection, "type:text max_grade:number features:list");
    for (kind, shape, keys) in kinds {
        let feature = collection["features"].as_array().unwrap().iter().find(|it| it["properties"]["kind"] == kind);
        let feature = feature.unwrap_or_else(|| panic!("there is no {kind}"));
        has(feature, "type:text properties:object geometry:object");
        has(&feature["properties"], &format!("id:text {keys}"));
        has(&feature["geometry"], "coordinates:list");
        assert_eq!(feature["geometry"]["type"], shape);
    }
}

#[test]
fn gltf_extras() {
    let folder = workspace();
    succeed(folder.path(), "export a.ron -o a.glb --detail low --layers buildings");
    let bytes = std::fs::read(folder.path().join("a.glb")).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let document: Value = serde_json::from_slice(&bytes[20..20 + length]).unwrap();
    for (kind, keys) in [
        ("district", "name:text"),
        ("flat", "block:text"),
        ("building", "flat:text style:text floors:count base:number height:number door:list"),
    ] {
        let node = document["nodes"].as_array().unwrap().iter().find(|node| node["extras"]["kind"] == kind);
        has(&node.unwrap_or_else(|| panic!("there is no {kind}"))["extras"], keys);
    }
}

#[cfg(feature = "viewer")]
#[test]
fn render_and_bench() {
    let folder = workspace();
    has(
        &printed(folder.path(), "render a.ron --size 8x6 --quality low"),
        "renderer:text drawn:count culled:count draw_calls:count triangles:count lights:count",
    );
    let flags = "--frames 1 --size 8x6 --time 12 --quality low --with ao,grass --without fog --shaders .";
    let figures = printed(folder.path(), &format!("bench a.ron {flags}"));
    has(
        &figures,
        "renderer:text frames:count view_distance_m:number wall_ms:number cpu_ms:number p99_ms:number triangles:count",
    );
    has(
        &figures["passes_ms"],
        "culling:number shadows:number geometry:number grass:number ao:number lighting:number sky:number water:number
         post:number",
    );
}

#[cfg(feature = "viewer")]
#[test]
fn a_data_set() {
    let folder = workspace();
    succeed(folder.path(), "render a.ron --views views.ron -o set --size 32x24 --quality low");
    let index = read(&folder.path().join("set/views.json"));
    has(&index, "classes:texts ids:list views:list");
    for (i, name) in super::names::CLASSES.split(' ').enumerate() {
        assert_eq!(index["classes"][i], name);
    }
    has(&index["ids"][0], "id:count class:text name:text");
    let view = &index["views"][0];
    has(
        view,
        "name:text width:count height:count time:number eye:list fov:number intrinsics:list camera_to_world:list
         world_to_camera:list",
    );
    for (key, end) in [("picture", "png"), ("depth", "depth.tiff"), ("id", "id.png"), ("class", "class.png")] {
        assert_eq!(view[key], format!("00000.{end}"));
        assert!(folder.path().join(format!("set/00000.{end}")).is_file());
    }
}
