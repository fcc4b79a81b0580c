//! The fringe, lanes, farms and fields around a version 2 city.

use crate::support::{config, meshes, shapes};
use cityloom::export::{Assembly, Detail, Layer, Options, snapshot};
use cityloom::geom::{Bounds, Point};
use cityloom::glam::{DVec3, Vec3};
use cityloom::world::{Intent, Reach, Walker, World};
use cityloom::{CityPlan, Config};
use std::collections::BTreeSet;
use std::sync::Arc;

const HALF_TOWN_M: f64 = 150.0;
const HILLS: &str = "heights: Perlin(range: (0, 70), wavelength: 900)";
const NEARBY: Reach = Reach { view_distance: 130.0, detail_distance: 30.0 };

fn town(terrain: &str, reach: f64, fields: &str) -> Config {
    config(&format!(
        r#"version: 2, countryside: (reach: {reach}), terrain: (biomes: (only: Plains), {terrain}),
        districts: [(name: "town", area: Rect(center: (0, 0), size: 300), {fields})]"#
    ))
}

fn exported(world: &World, detail: Detail, layers: &[Layer], [min, max]: [[f64; 2]; 2]) -> Assembly {
    let mut options = Options::default();
    (options.detail, options.layers, options.margin) = (detail, layers.to_vec(), 512.0);
    options.region = Some(Bounds { min: min.into(), max: max.into() });
    Assembly::new(world, &options)
}

/// What an export of a region holds.
#[derive(Default)]
struct Sights {
    /// The middles of their floors.
    houses: Vec<DVec3>,
    barns: Vec<DVec3>,
    /// The middle of each triangle of the lanes.
    paving: Vec<DVec3>,
}

fn sights(world: &World, region: [[f64; 2]; 2]) -> Sights {
    let mut found = Sights::default();
    exported(world, Detail::Low, &[Layer::Buildings, Layer::Roads], region).visit(|part, to_world| {
        let place = |at: Vec3| {
            let at = to_world.transform_point3(at.into());
            DVec3::new(at.x, -at.z, at.y)
        };
        match part.name.split_once("-country-") {
            Some(("house", _)) => found.houses.push(place(Vec3::ZERO)),
            Some(("barn", _)) => found.barns.push(place(Vec3::ZERO)),
            Some(("road", _)) => {
                for primitive in part.mesh.iter().flat_map(|mesh| mesh.iter()) {
                    let corner = |&i: &u32| Vec3::from(primitive.corners[i as usize].position);
                    let triangles = primitive.indices.as_chunks::<3>().0.iter();
                    found.paving.extend(triangles.map(|it| place(it.iter().map(corner).sum::<Vec3>() / 3.0)));
                }
            }
            _ => {}
        }
    });
    found
}

/// From the middle of the ring avenue.
fn outside_town(at: DVec3) -> f64 {
    (at.truncate().abs() - HALF_TOWN_M).max(Point::ZERO).length()
}

#[test]
fn a_wrong_countryside_is_refused_where_it_is_written() {
    for (text, wanted) in [
        ("City(\ncountryside: (reach: 900))", "version"),
        ("City(version: 2,\ncountryside: (reach: 9000))", "countryside.reach"),
        ("City(version: 2,\ncountryside: (reach: -1))", "countryside.reach"),
        ("City(version: 2,\ncountryside: (raech: 1))", "reach"),
    ] {
        let message = Config::parse("a.ron", text).unwrap_err().to_string();
        assert!(message.contains("a.ron:2:") && message.contains(wanted), "{message}");
    }
}

#[test]
fn it_is_on_by_default_in_version_2_alone_and_changes_no_plan() {
    let district = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 120))]"#;
    for (fields, is_on) in [("", false), ("version: 2,", true), ("version: 2, countryside: (reach: 0),", false)] {
        let mut world = World::new(&config(&format!("{fields} {district}"))).unwrap();
        world.load(DVec3::X * 400.0, Reach { view_distance: 30.0, detail_distance: 1.0 });
        assert_eq!(world.scene.find("countryside").is_some(), is_on, "{fields}");
    }
    let [with, without] = [600.0, 0.0].map(|reach| CityPlan::new(&town("", reach, "")).unwrap());
    assert_eq!(snapshot(&with), snapshot(&without));
}

#[test]
fn a_square_town_has_a_ragged_fringe_and_then_farms_within_the_reach() {
    let world = World::new(&town("", 330.0, "")).unwrap();
    let Sights { houses, barns, paving } = sights(&world, [[-512.0; 2], [512.0; 2]]);
    for outward in [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y] {
        let across = houses.iter().filter(|at| at.truncate().dot(outward) > HALF_TOWN_M && outside_town(**at) < 35.0);
        assert!(across.count() >= 5, "towards {outward}");
    }
    let count = |from: f64, to: f64| houses.iter().filter(|&&at| (from..to).contains(&outside_town(at))).count();
    let counts = [count(0.0, 12.0), count(12.0, 60.0), count(60.0, 120.0), count(120.0, 180.0), count(350.0, 1e9)];
    assert!(matches!(counts, [0, near, middle, far, 0] if near > middle && middle > far), "{counts:?}");
    assert!(!barns.is_empty(), "no farms");
    for (i, house) in houses.iter().enumerate() {
        assert!(houses[..i].iter().all(|other| other.distance(*house) > 5.5), "two houses at {house}");
    }
    assert!(paving.into_iter().any(|at| outside_town(at) > 200.0), "no road leads out");
}

#[test]
fn no_house_stands_in_water_and_lanes_cross_it_on_bridges() {
    let river = "rivers: (density: 0, paths: [(width: 14, points: [(230, -900), (260, 0), (200, 900)])])";
    let world = World::new(&town(&format!("heights: Flat(height: 10), {river}"), 600.0, "")).unwrap();
    let water = |at: &DVec3| world.plan().terrain().water_level(at.truncate());
    let Sights { houses, paving, .. } = sights(&world, [[128.0, -512.0], [256.0, 512.0]]);
    assert!(houses.len() > 10 && houses.iter().all(|at| water(at).is_none()));
    let clearances: Vec<f64> = paving.iter().filter_map(|at| Some(at.z - water(at)?)).collect();
    assert!(!clearances.is_empty() && clearances.iter().all(|&it| it > 1.0), "{clearances:?}");
}

#[test]
fn a_walker_stands_on_the_lanes_and_is_stopped_by_houses_on_either_surface() {
    for surface in ["Blocks", "Smooth"] {
        let mut world = World::new(&town(&format!("surface: {surface}, {HILLS}"), 400.0, "")).unwrap();
        let Sights { mut houses, paving: mut middles, .. } = sights(&world, [[128.0, -128.0], [256.0, 128.0]]);
        middles.retain(|&at| outside_town(at) > 14.0);
        houses.retain(|&at| outside_town(at) < 25.0);
        assert!(middles.len() >= 10 && houses.len() >= 3, "{surface}: {} and {}", middles.len(), houses.len());
        for &middle in middles.iter().step_by(middles.len() / 10) {
            let mut walker = Walker::standing(middle + DVec3::Z * 0.5, Point::X);
            world.walk(&mut walker, Intent::default(), 1.0);
            assert!((walker.feet.z - middle.z).abs() < 0.2, "{surface}: at {} for {middle}", walker.feet);
        }
        // Each faces the avenue, where the walker starts.
        for house in houses.into_iter().take(3) {
            let mut walker = Walker::standing(house + DVec3::new(-16.0, 0.0, 3.0), Point::X);
            for _ in 0..25 {
                world.walk(&mut walker, Intent { movement: Point::Y, ..Intent::default() }, 0.2);
                assert!(walker.feet.truncate().distance(house.truncate()) > 3.0, "{surface}: inside {house}");
            }
        }
    }
}

#[test]
fn an_export_has_its_hedges_and_trees() {
    let world = World::new(&town("", 500.0, "")).unwrap();
    let (region, mut kinds) = ([[256.0, -128.0], [512.0, 128.0]], BTreeSet::new());
    exported(&world, Detail::Medium, &[Layer::Roads, Layer::Furniture], region).visit(|part, _| {
        let has_triangles = part.mesh.as_ref().is_some_and(|mesh| !mesh.is_empty());
        kinds.extend(part.name.split_once("-country-").filter(|_| has_triangles).map(|it| it.0.to_owned()));
    });
    assert!(kinds.contains("fence") && kinds.contains("tree"), "{kinds:?}");
}

#[test]
fn it_is_the_same_whatever_is_loaded_first() {
    let (config, eye) = (town(HILLS, 400.0, ""), DVec3::new(280.0, 100.0, 40.0));
    let [mut direct, mut roundabout] = [(); 2].map(|()| World::new(&config).unwrap());
    direct.load(eye, NEARBY);
    for stop in [-eye, eye.with_x(0.0) + DVec3::Y * 400.0, eye] {
        roundabout.load(stop, NEARBY);
    }
    assert!(direct.scene.find("countryside").is_some() && shapes(&direct) == shapes(&roundabout));
}

#[test]
fn a_revision_rebuilds_it_only_when_it_would_differ() {
    let eye = DVec3::new(-400.0, 0.0, 2.0);
    let towns = |reach: f64, west: &str, east: &str| {
        config(&format!(
            r#"version: 2, countryside: (reach: {reach}), districts: [
                (name: "west", area: Rect(center: (0, 0), size: 200), {west}),
                (name: "middle", area: Rect(center: (1500, 0), size: (2800, 100)), parks: 1, streets: Grid(spacing: 200)),
                (name: "east", area: Rect(center: (3000, 0), size: 200), {east})]"#
        ))
    };
    let mut world = World::new(&towns(400.0, "", "")).unwrap();
    world.load(eye, NEARBY);
    let mut reviser = world.reviser();
    for (reach, west, east, is_kept) in [
        (400.0, "buildings: (floors: 9)", "", true),
        (400.0, "buildings: (floors: 9)", r#"streets: Grid(spacing: 60), buildings: (style: "suburb")"#, true),
        (400.0, r#"buildings: (style: "mediterranean")"#, "", false),
        (300.0, r#"buildings: (style: "mediterranean")"#, "", false),
    ] {
        let (edited, before) = (towns(reach, west, east), meshes(&world));
        world.adopt(reviser.revise(&edited).unwrap());
        world.load(eye, NEARBY);
        let has_same_meshes = meshes(&world).iter().all(|mesh| before.iter().any(|old| Arc::ptr_eq(old, mesh)));
        assert_eq!(has_same_meshes, is_kept, "{reach} {west} {east}");
        let mut fresh = World::new(&edited).unwrap();
        fresh.load(eye, NEARBY);
        assert!(shapes(&world) == shapes(&fresh), "{reach} {west} {east}");
    }
}
