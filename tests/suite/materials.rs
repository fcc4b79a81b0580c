//! What things are made of, as pictures and exports have it, and how streets wear.

use crate::support::config;
use cityloom::export::{Assembly, Layer, Options, Pbr};
use cityloom::world::World;
use std::sync::Arc;

/// An avenue of 14 m runs east along y = 0.
const TOWN: &str = r#"version: 2, countryside: (reach: 0), districts: [(name: "a", streets: Grid(spacing: 80),
    area: Rect(center: (0, 0), size: (160, 160)), avenue_width: 14, buildings: (style: "townhouse"))]"#;

/// Each with the name of a part that has it.
fn exported(world: &World, layers: Vec<Layer>) -> Vec<(String, Arc<Pbr>)> {
    let (mut options, mut found) = (Options::default(), Vec::new());
    (options.layers, options.margin) = (layers, 0.0);
    Assembly::new(world, &options).visit(|part, _| {
        let primitives = part.mesh.iter().flat_map(|mesh| mesh.iter());
        found.extend(primitives.map(|it| (part.name.clone(), it.material.clone())));
    });
    found
}

#[test]
fn an_export_has_rough_roads_with_relief_and_cars_with_lacquer_and_chrome() {
    let materials = exported(&World::new(&config(TOWN)).unwrap(), vec![Layer::Roads, Layer::Furniture]);
    let of = |part: &'static str| materials.iter().filter(move |it| it.0.starts_with(part)).map(|it| &it.1);
    let asphalt: Vec<_> = of("road").filter(|it| it.name == "asphalt").collect();
    assert!(!asphalt.is_empty());
    assert!(asphalt.iter().all(|it| it.roughness > 0.55 && it.metallic == 0.0 && it.clear_coat == 0.0));
    assert!(asphalt.iter().all(|it| it.normals.is_some() && it.emission == [0.0; 3] && !it.has_holes));
    assert!(of("hatchback").any(|it| it.clear_coat == 1.0 && it.metallic == 0.0 && it.roughness < 0.3));
    assert!(of("hatchback").any(|it| it.metallic > 0.5));
    assert!(of("road").any(|it| it.name == "ironwork" && !it.has_holes));
}

#[test]
fn a_models_highlight_and_metal_reach_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let model = "mtllib a.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 9\nv 9 9 9\nusemtl old\nf 1 2 3\nusemtl new\nf 2 4 3\n";
    let library = "newmtl old\nKs 0.5\nNs 510\nnewmtl new\nKs 0.5\nNs 510\nPr 0.6\nPm 1\nPc 0.2\n";
    let city = r#"City(districts: [(name: "a", area: Rect(center: (0, 0), size: 120), streets: Grid(spacing: 60),
        parks: 1, places: [Model(path: "a.obj", at: (30, 30), height: 16)])])"#;
    for (name, text) in [("a.obj", model), ("a.mtl", library), ("a.ron", city)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let world = World::new(&cityloom::Config::load(folder.path().join("a.ron")).unwrap()).unwrap();
    let materials = exported(&world, vec![Layer::Buildings]);
    let percents = |it: &Pbr| [it.roughness, it.metallic, it.clear_coat].map(|share| (100.0 * share).round() as u8);
    let found: Vec<_> = materials.iter().filter(|it| it.1.name == "model").map(|it| percents(&it.1)).collect();
    // An exponent of 510 is a GGX alpha of a sixteenth.
    assert_eq!(found, [[25, 0, 0], [60, 100, 20]]);
}

#[cfg(feature = "viewer")]
#[test]
fn asphalt_is_grey_and_darker_where_wheels_run() {
    use crate::support::{NO_TRAFFIC, succeed};
    use cityloom::roads::{LaneUse, Roads};
    const PIXELS_PER_M: f64 = 10.0;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({TOWN})")).unwrap();
    // North is up.
    let view = "--eye 40,-0.01,20 --look 40,0,0 --fov 53.13 --size 400x200";
    succeed(folder.path(), &format!("render a.ron -o a.png --quality low --buffer albedo {view} {NO_TRAFFIC}"));
    let picture = image::open(folder.path().join("a.png")).unwrap().into_luma8();
    let median_albedo = |north: f64| {
        let mut row: Vec<u8> = (0..400).map(|x| picture[(x, (100.0 - north * PIXELS_PER_M) as u32)][0]).collect();
        row.sort_unstable();
        (f64::from(row[200]) / 255.0).powf(2.2)
    };

    let roads = Roads::new(crate::support::plan(TOWN));
    let is_seen = |it: &cityloom::city::Street| it.points.iter().all(|point| point.y == 0.0 && point.x >= 0.0);
    let street = roads.plan().streets.iter().position(is_seen).unwrap();
    let lanes: Vec<_> = roads.cross_section(street).strips.iter().filter(|it| it.usage == LaneUse::Driving).collect();
    assert!(lanes.len() >= 2);
    // The avenue is symmetrical, so its left may be north or south.
    for lane in lanes {
        let [track, beside] = [0.8, 1.35].map(|aside| median_albedo(lane.left + aside * lane.left.signum()));
        assert!((0.075..0.19).contains(&beside) && track < 0.85 * beside, "{track} in a track, {beside} beside it");
    }
}
