//! Flyovers and tunnels: what is built, and that it can be walked.

use super::{At, Osm};
use crate::gameplay::walk_about;
use cityloom::Block;
use cityloom::export::{Assembly, Layer, Options};
use cityloom::geom::{Bounds, Point};
use cityloom::glam::{DVec3, IVec3, Vec3};
use cityloom::world::{Edits, Intent, Walker, World};

const AHEAD: Intent = Intent { movement: Point::Y, rise: 0.0, is_running: true };
/// It is 30 m high over the middle of the tunnel.
const HILL: &str = "heights: Shape(of: Flat(), area: Rect(center: (0, 0), size: 30), height: 30, margin: 60)";

/// A road along the east axis, whose middle has more tags.
fn road(tags: &str, reach: f64) -> Osm {
    let mut map = Osm::reaching(170.0);
    map.way(&[(-160.0, 0.0), (-reach, 0.0)], "highway=secondary");
    map.way(&[(-reach, 0.0), (reach, 0.0)], &format!("highway=secondary, {tags}"));
    map.way(&[(reach, 0.0), (160.0, 0.0)], "highway=secondary");
    map
}

/// The same, with two streets across its middle.
fn crossing(tags: &str) -> World {
    let mut map = road(tags, 60.0);
    for east in [-12.0, 10.0] {
        map.way(&[(east, -50.0), (east, 50.0)], "highway=residential");
    }
    World::new(&map.config("", "")).unwrap()
}

/// The feet of a walker who runs straight towards a point, at each tenth of a second.
fn run(world: &mut World, from: DVec3, to: At) -> Vec<DVec3> {
    let way = Point::from(to) - from.truncate();
    let mut walker = Walker::standing(from, way);
    let stride = |_| {
        world.walk(&mut walker, AHEAD, 0.1);
        walker.feet
    };
    (0..(way.length() / 0.8).round() as usize).map(stride).collect()
}

/// From one end of the road to the other. Returns the feet at its middle.
fn run_along_the_road(world: &mut World) -> DVec3 {
    let trail = run(world, DVec3::new(-150.0, -1.5, 0.0), (150.0, -1.5));
    let end = trail[trail.len() - 1];
    assert!(end.distance(DVec3::new(150.0, -1.5, 0.0)) < 0.5, "stopped at {end}");
    assert!(trail.windows(2).all(|pair| (pair[0].z - pair[1].z).abs() < 0.15), "a step in the road");
    trail[trail.len() / 2]
}

/// An export's triangles near the east axis, with z up, and the number of its lights that are under the ground.
fn exported(world: &World) -> (Vec<[DVec3; 3]>, usize) {
    let mut options = Options::default();
    options.region = Some(Bounds { min: Point::new(-128.0, -16.0), max: Point::new(128.0, 16.0) });
    options.layers = vec![Layer::Roads, Layer::Bridges, Layer::Terrain, Layer::Lights];
    let (mut triangles, mut buried_lights) = (Vec::new(), 0);
    Assembly::new(world, &options).visit(|part, to_world| {
        let place = |at: DVec3| {
            let at = to_world.transform_point3(at);
            DVec3::new(at.x, -at.z, at.y)
        };
        let origin = place(DVec3::ZERO);
        buried_lights +=
            usize::from(part.lamp.is_some() && origin.z < world.plan().terrain().elevation(origin.truncate()));
        for primitive in part.mesh.iter().flat_map(|mesh| mesh.iter()) {
            let corner = |i: u32| place(Vec3::from(primitive.corners[i as usize].position).into());
            triangles.extend(primitive.indices.chunks(3).map(|it| [it[0], it[1], it[2]].map(corner)));
        }
    });
    (triangles, buried_lights)
}

/// The distance to the first triangle on the way to a point (Möller and Trumbore, 1997).
fn first_hit(triangles: &[[DVec3; 3]], from: DVec3, to: DVec3) -> Option<f64> {
    let (way, west, east) = (to - from, from.x.min(to.x), from.x.max(to.x));
    let near = triangles.iter().filter(|[a, b, c]| a.x.max(b.x).max(c.x) >= west && a.x.min(b.x).min(c.x) <= east);
    let shares = near.map(|&[a, b, c]| {
        let (normal, across) = ((b - a).cross(c - a), (from - a).cross(way));
        DVec3::new((c - a).dot(across), (a - b).dot(across), (from - a).dot(normal)) / -way.dot(normal)
    });
    let hits = shares.filter(|it| it.min_element() >= 0.0 && it.x + it.y <= 1.0 && it.z <= 1.0);
    hits.map(|it| it.z * way.length()).min_by(f64::total_cmp)
}

/// The lane is paved where the feet are, and has room for a bus and not so much as a kerb across it.
fn assert_clear(triangles: &[[DVec3; 3]], trail: &[DVec3]) {
    let stations: Vec<DVec3> = trail.iter().copied().step_by(4).collect();
    for pair in stations.windows(2) {
        let drop = first_hit(triangles, pair[0] + DVec3::Z * 3.8, pair[0] - DVec3::Z);
        assert!(drop.is_some_and(|it| (it - 3.8).abs() < 0.03), "{drop:?} down to {}", pair[0]);
        let [from, to] = [pair[0], pair[1]].map(|feet| feet + DVec3::Z * 0.09);
        assert_eq!(first_hit(triangles, from, to), None, "in the way at {from}");
    }
}

#[test]
fn a_flyover_is_walked_over_and_under_and_has_parapets_and_no_pier_in_a_lane() {
    let mut world = crossing("bridge=yes, layer=1");
    let top = run_along_the_road(&mut world);
    assert!(top.z > 5.0, "{top}");
    let edge = run(&mut world, top, (0.0, -30.0)).pop().unwrap();
    assert!(edge.z > 5.0 && edge.y > -8.0, "over the parapet to {edge}");

    let (triangles, _) = exported(&world);
    assert_clear(&triangles, &run(&mut world, DVec3::new(-120.0, -1.5, 0.0).with_z(top.z), (120.0, -1.5))[12..]);
    for east in [-13.5, -10.5, 8.5, 11.5] {
        let trail = run(&mut world, DVec3::new(east, -15.0, 0.0), (east, 15.0));
        assert!(trail[trail.len() - 1].distance(DVec3::new(east, 15.0, 0.0)) < 0.5, "stopped under the deck");
        assert_clear(&triangles, &trail);
    }
    let pier = (-8..=8).find_map(|i| {
        let north = f64::from(i) / 2.0;
        first_hit(&triangles, DVec3::new(-30.0, north, 1.0), DVec3::new(30.0, north, 1.0))
    });
    assert!(pier.is_some(), "nothing holds the deck up");
}

#[test]
fn a_tunnel_on_the_flat_dives_under_the_streets_that_cross_it() {
    let mut world = crossing("tunnel=yes, layer=-1");
    let bottom = run_along_the_road(&mut world);
    assert!(bottom.z < -5.0, "{bottom}");
    let wall = run(&mut world, bottom, (0.0, 30.0)).pop().unwrap();
    assert!(wall.z < -5.0 && wall.y < 8.0, "through the wall to {wall}");
    let above = run(&mut world, DVec3::new(10.0, -15.0, 0.0), (10.0, 15.0));
    assert!(above.iter().all(|feet| feet.z.abs() < 0.01) && above[above.len() - 1].y > 14.0);

    let (triangles, buried_lights) = exported(&world);
    assert_clear(&triangles, &above);
    assert_clear(&triangles, &run(&mut world, DVec3::new(-120.0, -1.5, 0.0), (120.0, -1.5))[12..]);
    assert!(buried_lights >= 3, "{buried_lights}");
}

#[test]
fn a_tunnel_is_bored_through_a_hill_of_either_surface() {
    for surface in ["Blocks", "Smooth"] {
        let config = road("tunnel=yes", 90.0).config("", &format!("terrain: ({HILL}, surface: {surface})"));
        let mut world = World::new(&config).unwrap();
        let middle = run_along_the_road(&mut world);
        assert!(middle.z < 1.0, "over the hill by {middle}");
        let at = |offset: [i32; 3]| middle.as_ivec3() + IVec3::from(offset);
        assert_eq!(world.block(at([0, 0, 2])), Block::Air);
        for rock in [[0, 0, 9], [0, 0, -3], [0, 12, 2], [0, -12, 2]] {
            assert_ne!(world.block(at(rock)), Block::Air, "{surface} at {rock:?}");
        }
        let trail = run(&mut world, DVec3::new(-120.0, -1.5, 0.0), (120.0, -1.5));
        assert_clear(&exported(&world).0, &trail);
    }
}

#[test]
fn the_exported_collision_of_ramps_decks_and_cuttings_agrees_with_the_walker() {
    for tags in ["bridge=yes, layer=1", "tunnel=yes, layer=-1"] {
        let (stops, faults) = walk_about(&mut crossing(tags), Point::new(60.0, 0.0), 20.0, 100);
        assert!(stops > 500 && faults.is_empty(), "{tags}: {stops} stops, and {faults:#?}");
    }
}

#[test]
fn the_tour_starts_in_the_open_and_finds_the_doors_beyond_a_tunnel() {
    let mut map = road("tunnel=yes, layer=-1", 90.0);
    map.rectangle((-12.0, -400.0), (12.0, 400.0), "natural=water");
    map.rectangle((-140.0, 9.0), (-128.0, 19.0), "building=house");
    map.rectangle((128.0, 9.0), (140.0, 19.0), "building=house");
    let config = map.config("", "");
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    assert!(start.feet.x.abs() > 90.0 && start.feet.z.abs() < 0.2, "{}", start.feet);
    assert_eq!(world.plan().buildings.len(), 2);
    assert_eq!(world.unreachable_doors(&start), [0; 0]);

    let mut pen = Edits::default();
    for (east, north, up) in (0..100).map(|i| (i % 5 - 2, i / 5 % 5 - 2, i / 25)) {
        if i32::abs(east) == 2 || i32::abs(north) == 2 {
            pen.set(start.feet.floor().as_ivec3() + IVec3::new(east, north, up), Block::Stone);
        }
    }
    world.edit(&pen);
    assert_eq!(world.unreachable_doors(&start), [0, 1]);
}
