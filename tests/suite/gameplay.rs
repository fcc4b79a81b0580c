//! What an export has for a game: collision that agrees with the walker, and nodes for navigation.

use crate::exports::triangles;
use crate::landmarks::all_kinds;
use crate::support::config;
use cityloom::export::{Assembly, Detail, Extent, Layer, Options};
use cityloom::geom::{Bounds, Point};
use cityloom::glam::DVec3;
use cityloom::world::{Intent, Walker, World};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub const TOWN: &str =
    r#"districts: [(name: "town", area: Rect(center: (0, 0), size: 200), streets: Grid(spacing: 70))]"#;
const PACE_S: f64 = 1.0 / 120.0;
const PACE_M: f64 = 3.2 * PACE_S;

/// How far along a line, from 0 to 1, it first meets a triangle, and that triangle's normal (Möller and Trumbore, 1997).
pub fn first_hit(triangles: &[[DVec3; 3]], from: DVec3, way: DVec3) -> Option<(f64, DVec3)> {
    let hit = |&[a, b, c]: &[DVec3; 3]| {
        let (normal, across) = ((b - a).cross(c - a), (from - a).cross(way));
        let [u, v, share] =
            [(c - a).dot(across), (a - b).dot(across), (from - a).dot(normal)].map(|it| it / -way.dot(normal));
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && (0.0..=1.0).contains(&share)).then_some((share, normal.normalize()))
    };
    triangles.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Those of its colliders, or those of its other parts, with z up.
pub fn upright_triangles(assembly: &Assembly, are_colliders: bool) -> Vec<[DVec3; 3]> {
    let wanted = triangles(assembly).into_iter().filter(|it| it.0.ends_with("-colonly") == are_colliders);
    wanted.map(|(_, corners, _)| corners.map(z_up)).collect()
}

/// Those that reach over or under a line, within a storey of it.
pub fn near(triangles: &[[DVec3; 3]], line: &[DVec3]) -> Vec<[DVec3; 3]> {
    let (low, high) = line.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let meets = |&[a, b, c]: &[DVec3; 3]| {
        a.min(b).min(c).cmple(high + DVec3::Z * 2.5).all() && a.max(b).max(c).cmpge(low - DVec3::Z).all()
    };
    triangles.iter().copied().filter(meets).collect()
}

fn z_up(at: DVec3) -> DVec3 {
    DVec3::new(at.x, -at.z, at.y)
}

fn options(layers: &[Layer]) -> Options {
    let mut options = Options::default();
    (options.layers, options.margin) = (layers.to_vec(), 0.0);
    options
}

/// Sends walkers straight on from places all over a square. Returns how often one was stopped, and where the export
/// has no floor under one, something in its way, or nothing where it was stopped.
pub fn walk_about(world: &mut World, centre: Point, reach: f64, walks: u32) -> (usize, Vec<String>) {
    const WALK_M: f64 = 4.3;
    let mut options = options(&[Layer::Collision]);
    let half = Point::splat(reach + 7.0 * WALK_M);
    (options.region, options.detail) = (Some(Bounds { min: centre - half, max: centre + half }), Detail::High);
    options.margin = 512.0;
    let all = upright_triangles(&Assembly::new(world, &options), true);
    let (mut stops, mut faults) = (0, Vec::new());
    for walk in (0..walks).map(f64::from) {
        let way = Point::from_angle(2.4 * walk);
        let mut walker = Walker::standing(DVec3::ZERO, Point::from_angle(walk));
        world.send(&mut walker, centre + way * reach * (walk / f64::from(walks)).sqrt());
        faults.extend(walk_on(world, &mut walker, WALK_M, &all, &mut stops));
    }
    (stops, faults)
}

/// Walks straight on among some triangles, for as long as some metres take. Returns where they and the world disagree.
fn walk_on(world: &mut World, walker: &mut Walker, metres: f64, all: &[[DVec3; 3]], stops: &mut usize) -> Vec<String> {
    const LEG_M: f64 = 0.5;
    world.walk(walker, Intent::default(), 0.1);
    let (own, mut faults) = (near(all, &[-1.0, 1.0].map(|side| walker.feet + side * (metres + 2.0))), Vec::new());
    for _ in 0..(metres / LEG_M) as u32 {
        let close = near(&own, &[-1.5, 1.5].map(|reach| walker.feet + reach));
        faults.extend((0..(LEG_M / PACE_M) as u32).find_map(|_| pace(world, walker, &close, stops)));
    }
    faults
}

/// Returns what is wrong, if the walker is on its feet in the open air.
fn pace(world: &mut World, walker: &mut Walker, solid: &[[DVec3; 3]], stops: &mut usize) -> Option<String> {
    let before = *walker;
    world.walk(walker, Intent { movement: Point::Y, ..Intent::default() }, PACE_S);
    let (feet, stride) = (walker.feet, (walker.feet - before.feet).with_z(0.0));
    let push = Point::from_angle(walker.yaw).extend(0.0) * PACE_M - stride;
    *stops += usize::from(push.length() > 0.01);
    let fault = fault_at(solid, feet, stride, push)?;
    let (terrain, mut later) = (world.plan().terrain(), *walker);
    let is_wet = terrain.water_level(feet.truncate()).is_some_and(|level| level > feet.z);
    world.walk(&mut later, Intent::default(), 0.1);
    let is_indoors = [&before, &*walker].into_iter().any(|it| world.whereabouts(it).is_some());
    // One that is wedged between two things is thrown about.
    let is_steady = later.feet.distance(feet) < 0.02 && stride.length() < 1.1 * PACE_M;
    (is_steady && !is_wet && !is_indoors).then(|| format!("{fault} at {feet:.2}"))
}

fn fault_at(solid: &[[DVec3; 3]], feet: DVec3, stride: DVec3, push: DVec3) -> Option<&'static str> {
    let meets = |height: f64, way: DVec3| first_hit(solid, feet + DVec3::Z * height, way).is_some();
    // A walker stands on the highest voxel under any of its body.
    let mut soles = [[0.0; 2], [0.3, 0.3], [-0.3, 0.3], [0.3, -0.3], [-0.3, -0.3]].into_iter().map(Point::from);
    let mut around = (-4..=4).map(|turn| Point::from_angle(0.35 * f64::from(turn)).rotate(push.truncate()).normalize());
    // It is stopped by what is 0.5 m high, and may then have risen a little.
    if !soles.any(|it| first_hit(solid, feet + it.extend(0.25), DVec3::NEG_Z * 0.5).is_some()) {
        Some("no floor")
    } else if [0.6, 1.1, 1.7].into_iter().any(|up| meets(up, -stride)) {
        Some("something in the way")
    } else if push.length() > 0.01
        && !around.any(|it| [0.47, 1.0, 1.75].iter().any(|&up| meets(up, it.extend(0.0) * 0.6)))
    {
        Some("nothing in the way")
    } else {
        None
    }
}

#[test]
fn the_collision_holds_up_and_stops_a_walker_where_the_world_does() {
    let by_a_river = r#"terrain: (heights: Flat(height: 6), rivers: (density: 0, paths: [(points: [(30, 400), (30, -400)])])),
        districts: [(name: "town", area: Rect(center: (0, 0), size: 240), buildings: (style: "brownstone"))]"#;
    let on_a_hill = r#"version: 2, terrain: (surface: Smooth, heights: Perlin(range: (5, 90), wavelength: 400), biomes: (only: Forest)),
        districts: [(name: "town", area: Rect(center: (0, 0), size: 160), buildings: (style: "suburb"))]"#;
    let with_steps = r#"version: 2, terrain: (surface: Smooth, heights: Perlin(range: (0, 150), wavelength: 500)),
        districts: [(name: "town", area: Rect(center: (0, 0), size: 160), streets: Grid(spacing: 55), sidewalk_width: 2)]"#;
    for fields in [by_a_river, on_a_hill, with_steps] {
        let mut world = World::new(&config(fields)).unwrap();
        let (stops, faults) = walk_about(&mut world, Point::ZERO, 100.0, 250);
        assert!(stops > 1000 && faults.is_empty(), "{stops} stops, and {faults:#?}");
    }
}

#[test]
fn the_columns_that_stop_a_walker_are_those_drawn_and_leave_a_way_along_a_market_halls_stalls() {
    for style in ["timbered", "mediterranean", "slabs"] {
        let mut world = World::new(&config(&all_kinds(style))).unwrap();
        for kind in ["town_hall", "station", "market_hall"] {
            let number = world.plan().buildings.iter().position(|it| it.landmark() == Some(kind)).unwrap();
            let (door, corners) =
                (world.plan().buildings[number].door, &world.plan().buildings[number].footprint.outer);
            let outward = DVec3::Y * corners.iter().map(|it| door.y - it.y).sum::<f64>().signum();
            let mut options = options(&[Layer::Buildings, Layer::Roads]);
            options.region = Some(Bounds { min: door.truncate() - 24.0, max: door.truncate() + 24.0 });
            options.building = Some(number);
            let (drawn, mut stops) = (upright_triangles(&Assembly::new(&world, &options), false), 0);
            // From before the door, along the front: between the stalls and the columns, and then into the columns.
            for out in [1.6, 1.9, 2.2] {
                let mut walker = Walker::standing(door + outward * out, Point::X);
                let faults = walk_on(&mut world, &mut walker, 9.0, &drawn, &mut stops);
                assert!(faults.is_empty(), "{style} {kind}: {faults:?}");
                let is_in_aisle = kind == "market_hall" && out == 1.6;
                assert!(!is_in_aisle || walker.feet.x > door.x + 8.0, "{style}: stopped at {}", walker.feet);
            }
            assert!(stops > 0, "{style} {kind} has no columns");
        }
    }
}

#[test]
fn every_lamp_tree_and_parked_car_has_a_collider() {
    let world = World::new(&config(TOWN)).unwrap();
    let assembly = Assembly::new(&world, &options(&[Layer::Furniture, Layer::Collision]));
    let (solid, mut kinds) = (upright_triangles(&assembly, true), BTreeSet::new());
    assembly.visit(|part, to_world| {
        let kind = part.name.split('-').next().unwrap();
        if ["crook", "planetree", "saloon", "bench", "signalmast"].contains(&kind) {
            let knee = z_up(to_world.translation) + DVec3::Z * 0.6;
            let (_, normal) = first_hit(&solid, knee, DVec3::X * 3.0).unwrap_or_else(|| panic!("{}", part.name));
            assert!(normal.x > 0.0, "{} is in no collider", part.name);
            kinds.insert(kind);
        }
    });
    assert_eq!(kinds.len(), 5);
}

/// The properties and the place of each part that has any.
fn described(assembly: &Assembly) -> Vec<(String, Value, DVec3)> {
    let mut found = Vec::new();
    assembly.visit(|part, to_world| {
        if !part.properties.is_null() {
            found.push((part.name.clone(), part.properties.clone(), z_up(to_world.translation)));
        }
    });
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

#[test]
fn lanes_join_up_doors_are_on_walkways_and_spawn_points_are_clear() {
    let world = World::new(&config(TOWN)).unwrap();
    let mut options = options(&[Layer::Navigation, Layer::Collision]);
    let assembly = Assembly::new(&world, &options);
    let (nodes, solid) = (described(&assembly), upright_triangles(&assembly, true));
    let named: BTreeMap<&str, &Value> = nodes.iter().map(|it| (it.0.as_str(), &it.1)).collect();
    let of_kind = |kind: &'static str| nodes.iter().filter(move |it| it.1["kind"] == kind);
    let end = |line: &Value| {
        z_up(serde_json::from_value::<Vec<[f64; 3]>>(line["points"].clone()).unwrap().pop().unwrap().into())
    };
    assert!(named.len() == nodes.len() && of_kind("lane").count() > 100 && of_kind("spawn").count() > 30);
    for (name, lane, _) in of_kind("lane") {
        for next in lane["next"].as_array().unwrap() {
            let start = nodes.iter().find(|it| next == &it.0).unwrap().2;
            assert!(start.distance(end(lane)) < 0.02, "{name} to {next}");
        }
    }
    let doors: Vec<_> = of_kind("door").filter(|it| it.1["use"] == "main").collect();
    assert_eq!(doors.len(), world.plan().buildings.len());
    for (name, door, at) in doors {
        assert!(of_kind("walkway").any(|it| it.1["to"] == door["node"] && end(&it.1).distance(*at) < 0.01), "{name}");
    }
    for (name, spawn, at) in of_kind("spawn") {
        assert!(named.contains_key(spawn["on"].as_str().unwrap()), "{name}");
        let solid = near(&solid, &[*at - 0.2, *at + 0.2]);
        let (share, _) = first_hit(&solid, *at + DVec3::Z * 1.8, DVec3::NEG_Z * 2.0).unwrap();
        assert!((share - 0.9).abs() < 0.03, "{name} is not on the ground");
        let meets = |turn: u32| first_hit(&solid, *at + DVec3::Z, Point::from_angle(turn.into()).extend(0.0) * 0.2);
        assert!((0..6).all(|turn| meets(turn).is_none()), "{name} is not clear");
    }

    options.layers = vec![Layer::Navigation];
    let (extent, mut tiled) = (Extent::of(&world, &options), Vec::new());
    for tile in extent.tiles(100.0, None) {
        options.region = Some(tile.region);
        tiled.extend(described(&Assembly::within(&world, &options, &extent)));
    }
    tiled.sort_by(|a, b| a.0.cmp(&b.0));
    assert!(tiled == nodes);
}
