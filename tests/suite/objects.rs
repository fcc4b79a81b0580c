//! A data set's objects, tested against its pictures and against the other outputs.

use crate::support::succeed;
use cityloom::export::{Assembly, Options};
use cityloom::glam::{DMat3, DMat4, DVec3};
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::world::World;
use cityloom::{Photographer, Weather};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use tempfile::TempDir;

const TOWN: &str = r#"traffic: (vehicles: 3, people: 4), districts: [(name: "a", area: Rect(center: (0, 0), size: 200),
    streets: Grid(spacing: 100), buildings: (style: "townhouse", floors: 2))]"#;
const FLAGS: &str = "--size 240x160 --quality low";
const STREET: &str = "eye: (2, -45, 5), look: (0, 0, 0), seconds: 2";

fn render(views: &str, flags: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({TOWN})")).unwrap();
    std::fs::write(folder.path().join("views.ron"), views).unwrap();
    succeed(folder.path(), &format!("render a.ron -o set {FLAGS} {flags}"));
    folder
}

fn read(set: &Path, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(set.join(name)).unwrap()).unwrap()
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().unwrap()
}

fn field<T: DeserializeOwned>(value: &Value, key: &str) -> T {
    serde_json::from_value(value[key].clone()).unwrap()
}

fn vector(value: &Value, key: &str) -> DVec3 {
    DVec3::from_array(field(value, key))
}

fn by_name(view: &Value) -> BTreeMap<String, &Value> {
    list(view, "objects").iter().map(|object| (field(object, "name"), object)).collect()
}

/// For each id, the column and row of each of its pixels, down each column in turn, and the point that it shows.
fn masks(set: &Path, view: &Value) -> BTreeMap<u32, Vec<([u32; 2], DVec3)>> {
    let file = |key: &str| set.join(field::<String>(view, key));
    let mut tiff = tiff::decoder::Decoder::new(std::fs::File::open(file("depth")).unwrap()).unwrap();
    let tiff::decoder::DecodingResult::F32(depth) = tiff.read_image().unwrap() else { panic!("not floats") };
    let to_world = DMat4::from_cols_array_2d(&field(view, "camera_to_world")).transpose();
    let to_ray = DMat3::from_cols_array_2d(&field(view, "intrinsics")).transpose().inverse();
    let mut masks: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    for ((x, y, id), metres) in image::open(file("id")).unwrap().into_rgb8().enumerate_pixels().zip(depth) {
        let point = to_world.transform_point3(to_ray * DVec3::new(x.into(), y.into(), 1.0) * f64::from(metres));
        masks.entry(u32::from_be_bytes([0, id[0], id[1], id[2]])).or_default().push(([x, y], point));
    }
    masks.remove(&0);
    masks.values_mut().for_each(|mask| mask.sort_by_key(|pixel| pixel.0));
    masks
}

/// The places of the pixels in one of COCO's masks.
fn decoded(counts: &str) -> Vec<i64> {
    let mut runs: Vec<i64> = Vec::new();
    for groups in counts.as_bytes().split_inclusive(|byte| byte - 48 < 32) {
        let bits = groups.iter().rev().fold(0, |bits, byte| bits << 5 | i64::from((byte - 48) & 31));
        let spare = 64 - 5 * groups.len();
        runs.push((bits << spare >> spare) + if runs.len() > 2 { runs[runs.len() - 2] } else { 0 });
    }
    let is_inside = runs.iter().enumerate().flat_map(|(i, &run)| (0..run).map(move |_| i % 2 == 1));
    (0..).zip(is_inside).filter(|pixel| pixel.1).map(|pixel| pixel.0).collect()
}

/// Returns the classes of the set's objects.
fn check_against_pictures(set: &Path) -> BTreeSet<String> {
    let (index, coco, mut classes) = (read(set, "views.json"), read(set, "coco.json"), BTreeSet::new());
    let names: BTreeSet<(u32, String)> =
        list(&index, "ids").iter().map(|it| (field(it, "id"), field(it, "name"))).collect();
    assert_eq!(names.len(), names.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(), "an id has two names");
    assert_eq!(names.len(), names.iter().map(|it| &it.1).collect::<BTreeSet<_>>().len(), "a name has two ids");
    for (number, view) in list(&index, "views").iter().enumerate() {
        let mut masks = masks(set, view);
        for object in list(view, "objects") {
            assert!(names.contains(&(field(object, "id"), field(object, "name"))), "{object}");
            let mask = masks.remove(&field(object, "id")).unwrap();
            let [x, y] = [0, 1].map(|axis| mask.iter().map(|pixel| pixel.0[axis]).collect::<BTreeSet<_>>());
            let ([left, top], [right, bottom]) =
                ([&x, &y].map(|it| it.first().unwrap()), [&x, &y].map(|it| it.last().unwrap()));
            assert_eq!(field::<[u32; 4]>(object, "bbox"), [*left, *top, right + 1 - left, bottom + 1 - top]);
            check_box(object, &mask);

            let is_own = |it: &&Value| it["image_id"] == number && it["name"] == object["name"];
            let annotation = list(&coco, "annotations").iter().find(is_own).unwrap();
            let places: Vec<i64> =
                mask.iter().map(|&([x, y], _)| (x * field::<u32>(view, "height") + y).into()).collect();
            assert_eq!(decoded(annotation["segmentation"]["counts"].as_str().unwrap()), places);
            assert!(
                annotation["bbox"] == object["bbox"]
                    && annotation["area"] == mask.len()
                    && object["pixels"] == mask.len()
            );
            let category = list(&coco, "categories").iter().find(|it| it["id"] == annotation["category_id"]).unwrap();
            assert_eq!(category["name"], object["class"]);
            classes.insert(field(object, "class"));
        }
        for id in masks.keys() {
            assert!(names.iter().any(|it| it.0 == *id && it.1.starts_with("room-")), "{id} is no object");
        }
    }
    classes
}

/// All that shows of it is in its 3D box, and a large thing that shows whole reaches most of the way up it.
fn check_box(object: &Value, mask: &[([u32; 2], DVec3)]) {
    let (to_own, size) = (DMat3::from_cols_array_2d(&field(object, "rotation")), vector(object, "size"));
    let points = || mask.iter().map(|pixel| to_own * (pixel.1 - vector(object, "center")));
    // A distant tree is a flat card, and a distant sidewalk has no kerb.
    let slack = if object["class"] == "tree" { 0.15 * size.max_element() } else { 0.16 };
    assert!(points().all(|point| point.abs().cmple(size / 2.0 + slack).all()), "{object}");
    if mask.len() > 150 && field::<f64>(object, "visible") > 0.95 && size.z > 0.5 {
        let [low, high] = [f64::min, f64::max].map(|end| points().map(|point| point.z).reduce(end).unwrap());
        assert!(high - low > 0.5 * size.z, "{object}");
    }
}

#[test]
fn boxes_and_masks_fit_the_pictures_and_names_are_those_of_the_other_outputs() {
    let views = format!(
        "[({STREET}), ({STREET}, roll: 25, fov: 30), (eye: (0, -300, 200), look: (0, 0, 0), fov: 12, seconds: 2)]"
    );
    let folder = render(&views, "--views views.ron");
    let set = folder.path().join("set");
    let classes = check_against_pictures(&set);
    for class in ["building", "tree", "vehicle", "person", "lamp", "signal", "furniture"] {
        assert!(classes.contains(class), "{classes:?}");
    }

    let index = read(&set, "views.json");
    let far = &index["views"][2];
    let is_parked = |it: &Value| it["class"] == "vehicle" && it["trip"].is_null();
    assert!(list(far, "objects").iter().any(is_parked) && list(far, "objects").iter().any(|it| it["class"] == "lamp"));
    assert!(far["ranges"]["vehicles"] == 440 && far["ranges"]["lamps"] == 440);

    succeed(folder.path(), "simulate a.ron --seconds 2.5 --every 0.5 -o a.csv");
    let csv = std::fs::read_to_string(folder.path().join("a.csv")).unwrap();
    let mut places: BTreeMap<(&str, String), DVec3> = BTreeMap::new();
    for row in csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        places.insert((row[0], format!("{}-{}", row[2], row[1])), [3, 4, 5].map(|i| row[i].parse().unwrap()).into());
    }
    let world = World::new(&crate::support::config(TOWN)).unwrap();
    Assembly::new(&world, &Options::default()).visit(|part, to_world| {
        let DVec3 { x, y, z } = to_world.translation;
        places.insert(("2", part.name.clone()), DVec3::new(x, -z, y));
    });
    let mut moving = 0;
    for (name, object) in list(&index, "views").iter().flat_map(by_name) {
        let (place, velocity) = (|time| places.get(&(time, name.clone())).copied(), vector(object, "velocity"));
        if let Some(building) = world.plan().buildings.iter().find(|it| it.id == name) {
            assert!(
                place("2").is_some()
                    && crate::support::is_within(
                        building.footprint.bounds(),
                        0.0,
                        vector(object, "position").truncate()
                    )
            );
        } else if object["trip"].is_null() || velocity.length() > 0.0 {
            assert!(place("2").is_some_and(|it| it.distance(vector(object, "position")) < 0.01), "{object}");
        }
        if let Some((before, after)) = place("1.5").zip(place("2.5")).filter(|_| velocity.length() > 0.5) {
            assert!(
                (after - before).distance(velocity) < 0.5 + 0.15 * velocity.length(),
                "{object}: {}",
                after - before
            );
            moving += 1;
        }
    }
    assert!(moving > 5, "{moving}");
}

#[test]
fn the_share_that_shows_falls_as_pixels_are_hidden_or_cut_off() {
    let views = "[(eye: (2, -45, 1.6), look: (0, 0, 1.6), fov: 25)]";
    let [full, empty] = ["", "--without traffic,people"].map(|flags| {
        read(&render(views, &format!("--views views.ron {flags}")).path().join("set"), "views.json")["views"][0].take()
    });
    let (bare, mut hidden) = (by_name(&empty), 0);
    for (name, object) in by_name(&full).into_iter().filter(|it| it.1["trip"].is_null() && it.1["class"] != "tree") {
        let [(pixels, clear), (all_pixels, all_clear)] =
            [object, bare[&name]].map(|it| (field::<f64>(it, "pixels"), 1.0 - field::<f64>(it, "occluded")));
        if all_pixels > 50.0 {
            assert!((pixels / all_pixels * all_clear - clear).abs() < 0.08, "{object} {}", bare[&name]);
            hidden += usize::from(pixels < 0.85 * all_pixels);
        }
    }
    assert!(hidden > 0 && list(&full, "objects").iter().any(|it| it["visible"] == 1.0));
    for object in list(&full, "objects") {
        let [left, top, width, height] = field::<[u32; 4]>(object, "bbox");
        let is_at_edge = left == 0 || top == 0 || left + width == 240 || top + height == 160;
        let [visible, occluded, truncated] = ["visible", "occluded", "truncated"].map(|key| field::<f64>(object, key));
        assert!((visible - (1.0 - occluded) * (1.0 - truncated)).abs() < 0.002, "{object}");
        assert!(truncated > 0.0 || !is_at_edge || object["class"] != "building", "{object}");
    }
}

#[test]
fn things_in_rooms_have_boxes() {
    let folder = render("", "--sample 3 --use living,kitchen --without traffic");
    let classes = check_against_pictures(&folder.path().join("set"));
    assert!(["sofa", "light", "table"].iter().all(|&class| classes.contains(class)), "{classes:?}");
}

#[test]
fn labels_that_are_drawn_with_the_picture_are_those_that_are_drawn_alone() {
    // From the second eye, the fog hides part of the town, and so the picture leaves that out.
    let views = [(DVec3::new(2.0, -45.0, 5.0), Weather::Clear), (DVec3::new(2.0, -420.0, 3.0), Weather::Fog)];
    let listed = views
        .map(|(DVec3 { x, y, z }, weather)| format!("(eye: ({x}, {y}, {z}), look: (0, 0, 0), weather: {weather:?})"));
    let folder = render(&format!("[{}]", listed.join(", ")), "--views views.ron --seconds 2");
    let mut photographer = Photographer::new(&crate::support::config(TOWN), (240, 160).into(), Quality::Low).unwrap();
    for (number, (eye, weather)) in views.into_iter().enumerate() {
        let camera = Camera::looking_at(eye, DVec3::ZERO);
        (photographer.settings.seconds, photographer.settings.weather) = (2.0, weather);
        photographer.shoot(&camera).unwrap();
        let open = |end: &str| image::open(folder.path().join(format!("set/{number:05}.{end}"))).unwrap().into_rgb8();
        assert!(open("png") == photographer.renderer.picture().unwrap(), "{weather:?}");
        let alone = photographer.renderer.labels(&photographer.world.scene, &camera, &photographer.settings).unwrap();
        let (ids, classes) = (open("id.png"), open("class.png"));
        let saved =
            ids.pixels().zip(classes.pixels()).map(|(id, class)| u32::from_be_bytes([class[0], id[0], id[1], id[2]]));
        assert!(saved.eq(alone.objects), "{weather:?}");
    }
}
