//! What stands in rooms, and who is there.

use super::one_block;
use cityloom::geom::Point;
use cityloom::glam::{DVec3, Vec3};
use cityloom::mesh::{Class, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::shell::{DoorwayKind, Interior, RoomUse};
use cityloom::world::{Reach, TrafficView, World};
use std::collections::{BTreeMap, BTreeSet};

const REACH: Reach = Reach { view_distance: 30.0, detail_distance: 400.0 };
const LARGE: [Class; 10] = {
    use Class::*;
    [Bed, Sofa, Chair, Table, Desk, Shelves, Counter, Toilet, Bathtub, Plant]
};
const THINNEST_WALL_M: f64 = 0.11;

fn world(style: &str) -> World {
    one_block([90, 70], style)
}

fn eye_in(interior: &Interior, floor: usize, room: usize) -> DVec3 {
    let doorway = interior.floors[floor].doorways.iter().find(|it| it.room == room || it.other == Some(room)).unwrap();
    let [a, b] = doorway.ends;
    let inward = (b - a).normalize().perp() * if doorway.room == room { 0.5 } else { -0.5 };
    (a.midpoint(b) + inward).extend(interior.floors[floor].level + 1.6)
}

/// The vertices of each thing that is drawn, by its label.
fn things(world: &World, eye: DVec3) -> BTreeMap<u32, Vec<DVec3>> {
    let mut things: BTreeMap<u32, Vec<DVec3>> = BTreeMap::new();
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), eye, REACH.detail_distance)).draws {
        let Vertices::Standard(vertices) = draw.drawable.mesh.vertices() else { continue };
        for vertex in vertices.iter().filter(|it| Class::of(it.object).0 >= Class::Person) {
            let at = draw.to_world.transform_point3(Vec3::from(vertex.position).into());
            things.entry(vertex.object).or_default().push(at);
        }
    }
    things
}

fn middle(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

/// The classes in a room, once its large pieces are seen to keep within it and out of its doors' swings.
fn checked_classes(world: &mut World, interior: &Interior, (floor, room): (usize, usize)) -> BTreeSet<Class> {
    let (eye, id, plan) = (eye_in(interior, floor, room), interior.room_id(floor, room), &interior.floors[floor]);
    world.load(eye, REACH);
    let mut things = things(world, eye);
    things.retain(|_, points| interior.room_at(middle(points)) == Some((floor, room)));
    let doors = plan.doorways.iter().filter(|it| it.room == room && it.kind != DoorwayKind::Open);
    let swings: Vec<[Point; 2]> = doors.map(|door| door.ends).collect();
    for (&object, points) in things.iter().filter(|(object, _)| LARGE.contains(&Class::of(**object).0)) {
        let (class, middle) = (Class::of(object).0, middle(points));
        for &point in points {
            let within = point.move_towards(middle.with_z(point.z), THINNEST_WALL_M).move_towards(middle, 0.01);
            assert_eq!(interior.room_at(within), Some((floor, room)), "a {class:?} leaves {id} at {point}");
            for [a, b] in &swings {
                let (along, from_jamb) = ((b - a).normalize(), point.truncate() - a);
                let offset = Point::new(along.dot(from_jamb), along.perp_dot(from_jamb));
                let is_in_swing = (0.0..a.distance(*b)).contains(&offset.x) && (0.0..0.6).contains(&offset.y);
                assert!(!is_in_swing || class == Class::Plant, "a {class:?} is across a door of {id} at {point}");
            }
        }
    }
    things.keys().map(|&object| Class::of(object).0).collect()
}

fn rooms_of(interior: &Interior, purpose: RoomUse) -> impl Iterator<Item = (usize, usize)> {
    let floors = interior.floors.iter().enumerate();
    let rooms = floors.flat_map(|(floor, plan)| plan.rooms.iter().enumerate().map(move |(room, it)| (floor, room, it)));
    rooms.filter(move |(.., it)| it.purpose == purpose).map(|(floor, room, _)| (floor, room))
}

#[test]
fn rooms_have_what_their_use_needs_and_nothing_across_a_door() {
    use Class::*;
    let home: &[(RoomUse, &[Class])] = &[
        (RoomUse::Living, &[Sofa, Table, Light]),
        (RoomUse::Kitchen, &[Counter, Sink, Appliance, Light]),
        (RoomUse::Bedroom, &[Bed, Cabinet, Light]),
        (RoomUse::Bathroom, &[Toilet, Sink, Light]),
    ];
    let offices: &[(RoomUse, &[Class])] = &[(RoomUse::Office, &[Desk, Chair, Screen, Light])];
    for (style, needs) in [(r#"like: "suburb""#, home), (r#"like: "downtown", floors: (3, 3), shops: 0"#, offices)] {
        let mut world = world(style);
        let interiors: Vec<_> = (0..world.plan().buildings.len()).filter_map(|i| world.floor_plans(i)).collect();
        for &(purpose, classes) in needs {
            let rooms = interiors.iter().filter_map(|interior| Some((interior, rooms_of(interior, purpose).next()?)));
            let rooms: Vec<_> = rooms.take(2).collect();
            assert!(!rooms.is_empty(), "there is no {purpose:?}");
            for (interior, room) in rooms {
                let found = checked_classes(&mut world, interior, room);
                assert!(classes.iter().all(|it| found.contains(it)), "a {purpose:?} has only {found:?}");
            }
        }
    }
}

#[test]
fn an_office_has_people_by_day_and_none_at_night_or_without_the_effect() {
    let mut world = world(r#"like: "downtown", floors: (3, 3), shops: 0"#);
    let interiors: Vec<_> = (0..world.plan().buildings.len()).filter_map(|i| world.floor_plans(i)).collect();
    let mut offices = interiors.iter().flat_map(|it| rooms_of(it, RoomUse::Office).map(move |room| (it, room)));
    let (interior, (floor, room)) =
        offices.find(|(it, (floor, room))| it.floors[*floor].rooms[*room].outline.area() > 100.0).unwrap();
    let eye = eye_in(interior, floor, room);
    world.load(eye, REACH);
    let mut people_at = |hour: f64, has_people: bool| {
        let mut view = TrafficView::around(eye, REACH);
        (view.hour, view.has_people) = (hour, has_people);
        world.show_traffic(&view);
        let mut things = things(&world, eye);
        things.retain(|&object, points| {
            Class::of(object).0 == Class::Person && interior.room_at(middle(points)) == Some((floor, room))
        });
        things.into_values().collect::<Vec<_>>()
    };
    let staff = people_at(13.0, true);
    assert!(staff.len() >= 2, "{} are at work", staff.len());
    for body in staff {
        let heights = body.iter().map(|point| point.z - interior.floors[floor].level);
        let (feet, head) = (heights.clone().fold(f64::MAX, f64::min), heights.fold(0.0, f64::max));
        assert!(feet > -0.03 && (1.15..1.55).contains(&head), "a sitter reaches from {feet} to {head} m");
    }
    assert_eq!(people_at(3.0, true).len(), 0);
    assert_eq!(people_at(13.0, false).len(), 0);
}
