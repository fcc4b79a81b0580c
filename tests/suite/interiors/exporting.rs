//! Interiors in GeoJSON, drawings, exports and data sets.

use crate::exports::validated;
use crate::gameplay::{first_hit, near, upright_triangles};
use crate::support::{config, fail, succeed};
use cityloom::export::{Assembly, Detail, Layer, Options};
use cityloom::glam::DVec3;
use cityloom::shell::DoorwayKind;
use cityloom::world::World;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// A block of houses of a style, and a block with one of the user's models.
fn fields(buildings: &str) -> String {
    format!(
        r#"version: 2, terrain: (heights: Flat(height: 6), rivers: (density: 0)), styles: {{"kit": Models(files: ["builtin:kit"])}},
        districts: [
            (name: "a", area: Rect(center: (0, 0), size: (90, 70), rotation: 20), streets: None, parks: 0, auto_landmarks: false, buildings: ({buildings})),
            (name: "kit", area: Rect(center: (0, 200), size: (70, 70)), streets: None, parks: 0, flats: Whole, buildings: (style: "kit")),
        ]"#
    )
}

/// It holds `a.ron`. Also returns the ids of its first house and of its model.
fn folder(buildings: &str) -> (tempfile::TempDir, [String; 2]) {
    let (folder, plan) = (tempfile::tempdir().unwrap(), crate::support::plan(&fields(buildings)));
    std::fs::write(folder.path().join("a.ron"), format!("City({})", fields(buildings))).unwrap();
    let first = |is_model: bool| plan.buildings.iter().find(|it| (it.style() == "kit") == is_model).unwrap().id.clone();
    (folder, [false, true].map(first))
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn properties(path: &Path) -> Vec<Value> {
    read(path)["features"].as_array().unwrap().iter().map(|feature| feature["properties"].clone()).collect()
}

#[test]
fn rooms_follow_the_plans_own_features_and_one_building_can_be_had_alone() {
    let (folder, [house, model]) = folder("floors: 3");
    let path = folder.path();
    for arguments in ["-o plain.geojson", "-o all.geojson --rooms", &format!("-o one.geojson --building {house}")] {
        succeed(path, &format!("plan a.ron {arguments}"));
    }
    let [plain, all, one] = ["plain", "all", "one"].map(|name| properties(&path.join(format!("{name}.geojson"))));
    assert_eq!(all[..plain.len()], plain);
    let ids: BTreeSet<&str> = all.iter().map(|it| it["id"].as_str().unwrap()).chain(["outside"]).collect();
    assert_eq!(ids.len(), all.len() + 1);
    let mut sides = all.iter().filter_map(|it| it["between"].as_array()).flatten();
    assert!(sides.all(|side| ids.contains(side.as_str().unwrap())));
    assert_eq!(one, Vec::from_iter(all.iter().filter(|it| it["id"] == house || it["building"] == house).cloned()));
    let kinds: BTreeSet<&str> = one.iter().map(|it| it["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["building", "doorway", "flight", "room"].into());
    assert!(all.iter().all(|it| it["building"] != model));

    for (arguments, status, reason) in [
        (format!("plan a.ron -o a.svg --building {house}x"), 1, format!("did you mean `{house}`")),
        (format!("plan a.ron -o a.png --building {model}"), 1, "it is a model".into()),
        (format!("export a.ron -o a.glb --building {model}"), 1, "it is a model".into()),
        (format!("plan a.ron -o a.txt --building {house}"), 2, "a.txt is none".into()),
        ("plan a.ron -o a.svg --rooms".into(), 2, "--building ID".into()),
    ] {
        let (found, message) = fail(path, &arguments);
        assert!(found == status && message.contains(&reason), "{arguments}: {message}");
    }
}

#[test]
fn a_drawing_names_its_rooms_and_has_alike_floors_once() {
    let (folder, [house, _]) = folder(r#"style: "slabs", floors: 9"#);
    succeed(folder.path(), &format!("plan a.ron -o a.svg --building {house}"));
    let text = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    let words: Vec<&str> = svg.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text()).collect();
    for word in ["Ground floor", "Floors ", "Living", "Bedroom", "N"] {
        assert!(words.iter().any(|it| it.starts_with(word)), "{word}");
    }
    assert!(words.iter().filter(|it| it.starts_with("Floor")).count() < 4);
    let layers: BTreeSet<&str> = svg.descendants().filter_map(|it| it.attribute("class")).collect();
    assert!(layers.is_superset(&["wall", "glass", "swing", "tread", "arrow", "furniture", "scale-bar"].into()));
    assert!(
        svg.descendants().any(|it| it.attribute("id") == Some(&format!("{}-0-0", house.replace("building", "room"))))
    );
}

#[test]
fn an_export_has_a_node_for_each_room_and_refuses_too_many() {
    let (folder, [house, _]) = folder("floors: 6");
    let path = folder.path();
    succeed(path, &format!("plan a.ron -o a.geojson --building {house}"));
    succeed(path, &format!("export a.ron -o a.glb --building {house} --lights --detail low"));
    let file = validated(&path.join("a.glb"));
    let nodes = file["nodes"].as_array().unwrap();
    let names: BTreeSet<&str> = nodes.iter().map(|node| node["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), nodes.len());
    for room in properties(&path.join("a.geojson")).iter().filter(|it| it["kind"] == "room") {
        assert_eq!(nodes.iter().find(|node| node["name"] == room["id"]).unwrap()["extras"]["use"], room["use"]);
    }
    for kind in ["leaf", "lift", "piece"] {
        assert!(nodes.iter().any(|node| node["extras"]["kind"] == kind && node["mesh"].is_u64()), "{kind}");
    }
    assert!(
        nodes.iter().any(|node| node["name"].as_str().unwrap().starts_with("lamp-") && node["extensions"].is_object())
    );
    let is_glass = |material: &Value| material["name"].as_str().unwrap().starts_with("glass");
    assert_eq!(file["materials"].as_array().unwrap().iter().find(|it| is_glass(it)).unwrap()["alphaMode"], "BLEND");

    std::fs::write(path.join("tall.ron"), format!("City({})", crate::support::town("buildings: (floors: 30)")))
        .unwrap();
    let (status, message) = fail(path, "export tall.ron -o tall.glb --interiors");
    assert!(status == 1 && message.contains("--region") && !path.join("tall.glb").exists(), "{message}");
}

/// Places 5 cm apart along a line, each on the surface under it.
fn footsteps(triangles: &[[DVec3; 3]], line: &[DVec3]) -> Vec<DVec3> {
    let mut feet = vec![line[0]];
    for leg in line.windows(2) {
        let count = (leg[0].distance(leg[1]) / 0.05).ceil();
        for i in 1..=count as u32 {
            let knee = leg[0].lerp(leg[1], (f64::from(i) - 0.013) / count).with_z(feet[feet.len() - 1].z + 0.5);
            let (share, _) =
                first_hit(triangles, knee, DVec3::NEG_Z).unwrap_or_else(|| panic!("no floor under {knee}"));
            feet.push(knee - DVec3::Z * share);
        }
    }
    feet
}

#[test]
fn exported_stairs_have_headroom_and_a_collider_can_be_walked_with_no_step() {
    for buildings in [r#"style: "suburb", floors: 2"#, r#"style: "brownstone", floors: 3"#, "floors: 3"] {
        let world = World::new(&config(&fields(buildings))).unwrap();
        let (building, interior) = (0..).find_map(|i| Some((i, world.floor_plans(i)?))).unwrap();
        let mut options = Options::default();
        (options.layers, options.detail) = (vec![Layer::Buildings, Layer::Interiors, Layer::Collision], Detail::Low);
        let footprint = world.plan().buildings[building].footprint.bounds();
        (options.building, options.region) = (Some(building), Some(footprint));
        let assembly = Assembly::new(&world, &options);

        let [visible, solid] = [false, true].map(|are_colliders| upright_triangles(&assembly, are_colliders));

        let mut ways: Vec<Vec<DVec3>> = Vec::new();
        for floor in &interior.floors {
            for flight in &floor.flights {
                let seen = near(&visible, &flight.path);
                for foot in footsteps(&seen, &flight.path) {
                    assert_eq!(
                        first_hit(&seen, foot + DVec3::Z * 0.03, DVec3::Z * 2.0),
                        None,
                        "{buildings}: over {foot}"
                    );
                }
                ways.push(flight.path.clone());
            }
            for doorway in floor.doorways.iter().filter(|doorway| doorway.kind != DoorwayKind::Balcony) {
                let ([a, b], depth) = (doorway.ends, doorway.depth / 2.0);
                let outside = if doorway.other.is_some() { depth + 0.3 } else { depth - 0.01 };
                let ends = [-outside, depth + 0.3].map(|it| a.midpoint(b) + (b - a).normalize().perp() * it);
                ways.push(ends.map(|end| end.extend(floor.level)).into());
            }
        }
        for way in &ways {
            let collider = near(&solid, way);
            let feet = footsteps(&collider, way);
            assert!((feet[feet.len() - 1].z - way[way.len() - 1].z).abs() < 0.02, "{buildings}: {way:?}");
            for pace in feet.windows(2) {
                let stride = pace[1] - pace[0];
                assert!(stride.z.abs() <= stride.truncate().length() + 0.01, "{buildings}: a step at {}", pace[0]);
                assert_eq!(
                    first_hit(&collider, pace[0] + DVec3::Z, stride),
                    None,
                    "{buildings}: a wall at {}",
                    pace[0]
                );
            }
        }
        let middle = interior.floors[0].rooms[0].outline.bounds();
        let inside = middle.min.midpoint(middle.max).extend(interior.floors[0].level + 2.2);
        assert!(first_hit(&solid, inside, DVec3::X * 50.0).is_some(), "{buildings}: it has no walls");
    }
}

#[cfg(feature = "viewer")]
#[test]
fn a_data_set_samples_rooms_and_names_what_is_in_them() {
    let (folder, [house, _]) = folder(r#"style: "suburb", floors: 2"#);
    let (path, quickly) = (folder.path(), "--size 96x64 --quality low --without traffic,people");
    succeed(path, &format!("plan a.ron -o a.geojson --building {house}"));
    succeed(path, &format!("render a.ron --sample 2 --building {house} --use bedroom -o set {quickly}"));
    let (index, rooms) = (read(&path.join("set/views.json")), properties(&path.join("a.geojson")));
    for view in index["views"].as_array().unwrap() {
        let room = rooms.iter().find(|it| it["id"] == view["room"]).unwrap();
        assert!(["building", "floor", "use"].iter().all(|&key| view[key] == room[key]) && view["use"] == "bedroom");
        let picture = |key: &str| image::open(path.join("set").join(view[key].as_str().unwrap())).unwrap().into_rgb8();
        let (ids, classes) = (picture("id"), picture("class"));
        let name = |(id, class): (&image::Rgb<u8>, &image::Rgb<u8>)| {
            let (id, class) = (u32::from_be_bytes([0, id[0], id[1], id[2]]), &index["classes"][usize::from(class[0])]);
            let entry = index["ids"].as_array().unwrap().iter().find(|it| it["id"] == id && it["class"] == *class)?;
            Some((class.as_str()?, entry["name"].as_str()?))
        };
        let shown: BTreeSet<(&str, &str)> = ids.pixels().zip(classes.pixels()).filter_map(name).collect();
        let own = view["room"].as_str().unwrap();
        assert!(shown.contains(&("wall", own)) && shown.contains(&("floor", own)), "{shown:?}");
        assert!(shown.iter().any(|it| it.0 == "bed" && it.1.starts_with(&own.replace("room", "piece"))), "{shown:?}");
    }
    let (status, message) = fail(path, &format!("render a.ron --sample 2 --use nave -o set {quickly}"));
    assert!(status == 1 && message.contains("has no nave"), "{message}");
}
