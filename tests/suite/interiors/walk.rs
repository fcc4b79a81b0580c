//! Walking in: doors, walls, stairs and lifts.

use crate::support::{config, fail, succeed};
use cityloom::geom::Point;
use cityloom::glam::{DVec2, DVec3, IVec3};
use cityloom::shell::{Doorway, DoorwayKind, Interior, RoomUse};
use cityloom::world::{Edits, Intent, Walker, World};

const AHEAD: Intent = Intent { movement: DVec2::Y, rise: 0.0, is_running: false };
const LEAPING: Intent = Intent { movement: DVec2::Y, rise: 1.0, is_running: true };
const FRAME_S: f64 = 1.0 / 60.0;

fn block(buildings: &str) -> String {
    format!(
        r#"version: 2, countryside: (reach: 0), districts: [(name: "a", area: Rect(center: (0, 0), size: (80, 60)),
            streets: Grid(spacing: 100), parks: 0, buildings: ({buildings}))]"#
    )
}

/// A world of apartment blocks, and the first that has a lift.
fn apartments(floors: u32) -> (World, Interior) {
    let world = World::new(&config(&block(&format!(r#"style: "townhouse", floors: {floors}"#)))).unwrap();
    let interior =
        (0..world.plan().buildings.len()).filter_map(|i| world.floor_plans(i)).find(|it| !it.lifts.is_empty());
    (world, interior.unwrap())
}

fn middle(doorway: &Doorway) -> Point {
    doorway.ends[0].midpoint(doorway.ends[1])
}

fn face(walker: &mut Walker, goal: Point) {
    walker.yaw = (goal - walker.feet.truncate()).to_angle();
}

/// Before the doors of the first lift and facing them, and the middle of its shaft.
fn at_lift(interior: &Interior, floor: usize) -> (Walker, Point) {
    let (shaft, room) = (interior.lifts[0].shaft, interior.lifts[0].rooms[floor]);
    let doorway = interior.floors[floor].doorways.iter().find(|it| it.room == room || it.other == Some(room)).unwrap();
    let inward = (shaft[1] - shaft[0]).normalize().perp();
    let feet = (middle(doorway) - inward * 0.6).extend(interior.floors[floor].level);
    (Walker::standing(feet, inward), shaft[0].midpoint(shaft[2]))
}

#[test]
fn check_reaches_every_room_on_a_hill_and_names_those_that_are_walled_in() {
    let folder = tempfile::tempdir().unwrap();
    let hill = "terrain: (surface: Smooth, heights: Perlin(range: (0, 60), wavelength: 400))";
    let fields = format!("{hill}, {}", block(r#"style: "mediterranean", floors: (2, 7)"#));
    std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
    let found: serde_json::Value =
        serde_json::from_str(&succeed(folder.path(), "check a.ron --inside --json")).unwrap();
    let world = World::new(&config(&fields)).unwrap();
    let interiors: Vec<Interior> = (0..world.plan().buildings.len()).filter_map(|i| world.floor_plans(i)).collect();
    let rooms: usize = interiors.iter().flat_map(|it| &it.floors).map(|floor| floor.rooms.len()).sum();
    assert!(rooms > 200 && found["rooms"] == rooms && found["rooms_reached"] == rooms, "{found}");
    assert!(found["balconies_reached"].as_u64() > Some(0) && found["roofs_reached"].as_u64() > Some(0), "{found}");

    let (interior, mut wall) = (&interiors[0], Edits::default());
    for doorway in interior.floors[0].doorways.iter().filter(|it| it.other.is_none()) {
        let door = middle(doorway).extend(interior.floors[0].level).floor().as_ivec3();
        wall.extend((0..150).map(|i| (door + IVec3::new(i % 5, i / 5 % 5, i / 25) - 2, cityloom::Block::Bricks)));
    }
    wall.merge_into(&folder.path().join("a.ron.edits")).unwrap();
    let (status, message) = fail(folder.path(), &format!("check a.ron --inside --building {}", interior.building()));
    assert!(status == 1 && message.contains(&interior.room_id(1, 0)), "{message}");
}

#[test]
fn nobody_runs_or_jumps_through_a_wall_or_a_slab_or_on_to_furniture() {
    let (mut world, interior) = apartments(6);
    let floor = &interior.floors[2];
    let mut rooms_seen = std::collections::BTreeSet::new();
    for room in floor.rooms.iter().filter(|room| !matches!(room.purpose, RoomUse::Stair | RoomUse::Lift)) {
        let corner = room.outline.outer[0].lerp(room.outline.outer[2], 0.3);
        let mut walker = Walker::standing(corner.extend(floor.level), Point::X);
        world.rescue(&mut walker);
        let mut last = world.whereabouts(&walker).unwrap();
        for frame in 0..600 {
            walker.yaw = f64::from(frame / 25) * 2.4;
            let before = walker.feet;
            world.walk(&mut walker, LEAPING, FRAME_S);
            let (feet, now) = (walker.feet, world.whereabouts(&walker).expect("it has left the building"));
            if now.purpose == Some(RoomUse::Stair) {
                break;
            }
            let is_in_doorway = |it: &Doorway| middle(it).distance(feet.truncate()) < it.width() / 2.0 + it.depth;
            assert!(now.room == last.room || floor.doorways.iter().any(is_in_doorway), "through a wall at {feet}");
            assert!(feet.distance(before) < 0.3 && now.floor == 2, "from {before} to {feet}");
            assert!(now.room.is_none() || feet.z + 1.8 <= room.ceiling + 0.01, "through the ceiling at {feet}");
            last = now;
            rooms_seen.insert(now.room);
        }
        world.walk(&mut walker, Intent::default(), 1.0);
        let is_on_stairs = world.whereabouts(&walker).unwrap().purpose == Some(RoomUse::Stair);
        assert!(is_on_stairs || (walker.feet.z - floor.level).abs() < 1e-6, "it stands at {}", walker.feet);
    }
    assert!(rooms_seen.len() > 4);
}

#[test]
fn the_eye_goes_up_and_down_stairs_without_jolts() {
    let (mut world, interior) = apartments(6);
    let path = &interior.floors[1].flights[0].path;
    let mut walker = Walker::standing(path[0], Point::X);
    for (goals, end) in [(path.clone(), 2), (path.iter().rev().copied().collect(), 1)] {
        for goal in goals {
            for _ in 0..300 {
                let (eye, to_go) = (walker.camera().eye, goal.truncate().distance(walker.feet.truncate()));
                face(&mut walker, goal.truncate());
                world.walk(&mut walker, AHEAD, FRAME_S.min(to_go / 3.2));
                assert!((walker.camera().eye.z - eye.z).abs() < 0.05, "a jolt at {}", walker.feet);
            }
        }
        assert!((walker.camera().eye.z - 1.7 - interior.floors[end].level).abs() < 0.01, "{}", walker.feet);
    }
}

#[test]
fn a_lift_comes_lets_nobody_into_its_shaft_and_carries_smoothly() {
    let (mut world, interior) = apartments(8);
    let (mut walker, shaft) = at_lift(&interior, 6);
    assert!(!world.send_lift(&walker, 1));
    let mut frames = 0;
    while walker.feet.truncate().distance(shaft) > 0.3 {
        face(&mut walker, shaft);
        world.walk(&mut walker, Intent { is_running: true, ..AHEAD }, FRAME_S);
        frames += 1;
        assert!(frames < 600 && walker.feet.z == interior.floors[6].level, "{} after {frames} frames", walker.feet);
    }
    assert!(frames > 60 && !world.send_lift(&walker, 8) && world.send_lift(&walker, 1));

    let mut heights = vec![walker.feet.z];
    // All the way, the walker pushes at the back of the car and then at its doors.
    while !world.lift_ride(&walker).unwrap().has_arrived {
        let is_under_way = (2..6).contains(&world.lift_ride(&walker).unwrap().floor);
        let movement = if is_under_way { DVec2::NEG_Y } else { DVec2::Y };
        world.walk(&mut walker, Intent { movement, ..AHEAD }, FRAME_S);
        heights.push(walker.feet.z);
        assert!(heights.len() < 3000);
    }
    let hardest = heights.windows(3).map(|z| (z[0] - 2.0 * z[1] + z[2]).abs()).fold(0.0, f64::max) / FRAME_S.powi(2);
    assert!((0.5..2.5).contains(&hardest), "{hardest} m/s²");
    world.walk(&mut walker, Intent { movement: DVec2::NEG_Y, ..AHEAD }, 1.0);
    let there = world.whereabouts(&walker).unwrap();
    assert!(there.floor == 1 && there.purpose != Some(RoomUse::Lift), "{there:?}");
}

#[test]
fn a_reload_keeps_a_ride_going_and_leaves_nobody_in_a_wall() {
    let (mut world, interior) = apartments(8);
    let (mut rider, _) = at_lift(&interior, 0);
    world.walk(&mut rider, AHEAD, 3.0);
    assert!(world.send_lift(&rider, 7));
    world.walk(&mut rider, Intent::default(), 5.0);
    let (mut reviser, between_floors) = (world.reviser(), rider.feet);
    world.adopt(reviser.revise(&config(&block(r#"style: "townhouse", floors: 8"#))).unwrap());
    world.rescue(&mut rider);
    assert_eq!(rider.feet, between_floors);
    world.walk(&mut rider, Intent::default(), 30.0);
    assert_eq!(world.whereabouts(&rider).unwrap().floor, 7);

    world.adopt(reviser.revise(&config(&block(r#"style: "downtown", floors: 5"#))).unwrap());
    let footprint = world.plan().buildings[0].footprint.clone();
    let (bounds, base) = (footprint.bounds(), world.plan().buildings[0].base);
    for i in 0..300 {
        let share = (DVec3::new(0.819, 0.671, 0.55) * f64::from(i)).fract();
        let place = (bounds.min + (bounds.max - bounds.min) * share.truncate()).extend(base + 12.0 * share.z);
        if footprint.contains(place.truncate()) {
            let mut walker = Walker::standing(place, Point::X);
            world.rescue(&mut walker);
            world.walk(&mut walker, Intent::default(), 2.0);
            let (stood, is_inside) = (walker, world.whereabouts(&walker).is_some());
            world.rescue(&mut walker);
            assert!(is_inside && walker == stood && walker.feet.distance(place) < 8.0, "{place} to {}", walker.feet);
        }
    }
}

#[test]
fn a_walker_comes_in_by_the_street_door_and_cannot_dig_from_there() {
    let (mut world, interior) = apartments(6);
    let ground = &interior.floors[0];
    let door = ground.doorways.iter().find(|it| it.kind == DoorwayKind::Street).unwrap();
    let inward = (door.ends[1] - door.ends[0]).normalize().perp();
    let mut walker = Walker::standing((middle(door) - inward * 2.0).extend(ground.level), inward);
    walker.pitch = -1.0;
    assert!(world.whereabouts(&walker).is_none() && world.aim(&walker.camera()).is_some());
    world.walk(&mut walker, AHEAD, 0.9);
    assert_eq!(world.whereabouts(&walker).unwrap().room, Some(door.room));
    assert_eq!(world.aim(&walker.camera()), None);
    world.walk(&mut walker, Intent { movement: DVec2::NEG_Y, ..AHEAD }, 1.0);
    assert!(world.whereabouts(&walker).is_none());
}
