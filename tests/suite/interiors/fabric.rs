//! The floors, walls, doors and stairs of rooms, and the finishes that styles give them.

use super::one_block;
use cityloom::Config;
use cityloom::glam::{DVec3, Vec3};
use cityloom::mesh::{Class, Stage, Vertex, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::shell::{Interior, RoomUse};
use cityloom::world::{Reach, World};

const FABRIC: [Class; 7] =
    [Class::Wall, Class::Floor, Class::Ceiling, Class::Door, Class::Window, Class::Stairs, Class::Lift];

fn world(style: &str) -> World {
    one_block([70, 60], style)
}

/// Each triangle of the rooms' fabric that is loaded for an eye, with its first vertex. Glass faces both ways.
fn fabric_around(world: &mut World, eye: DVec3) -> Vec<([DVec3; 3], Vertex)> {
    world.load(eye, Reach { view_distance: 30.0, detail_distance: 200.0 });
    let mut triangles = Vec::new();
    let draws = world.scene.cull(&Sight::new(Frustum::everything(), eye, 200.0)).draws;
    for draw in draws.iter().filter(|draw| draw.distance < 15.0) {
        let Vertices::Standard(vertices) = draw.drawable.mesh.vertices() else { continue };
        for corners in draw.drawable.mesh.indices().chunks(3).map(|it| [0, 1, 2].map(|i| vertices[it[i] as usize])) {
            if FABRIC.contains(&Class::of(corners[0].object).0) {
                let place = |vertex: Vertex| draw.to_world.transform_point3(Vec3::from(vertex.position).into());
                let [a, b, c] = corners.map(place);
                triangles.push(([a, b, c], corners[0]));
                if draw.drawable.material.stage == Stage::Glass {
                    triangles.push(([a, c, b], corners[0]));
                }
            }
        }
    }
    triangles
}

/// How far a ray goes to meet the front of a triangle (Möller and Trumbore, 1997).
pub fn hit([a, b, c]: [DVec3; 3], eye: DVec3, ray: DVec3) -> Option<f64> {
    let (across, up) = (ray.cross(c - a), (eye - a).cross(b - a));
    let (area, u, v, reach) = ((b - a).dot(across), (eye - a).dot(across), ray.dot(up), (c - a).dot(up));
    (area > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= area && reach > 0.0).then(|| reach / area)
}

/// Doors open for an eye that is near.
fn leaves_by_a_door(interior: &Interior, eye: DVec3, ray: DVec3) -> bool {
    let doorways = interior.floors.iter().flat_map(|floor| floor.doorways.iter().map(|it| (floor.level, it)));
    doorways.filter(|(_, doorway)| doorway.other.is_none()).any(|(level, doorway)| {
        let [low, high] = [level, level + doorway.height].map(|height| doorway.ends.map(|end| end.extend(height)));
        [[low[1], low[0], high[0]], [low[1], high[0], high[1]]].into_iter().any(|half| hit(half, eye, ray).is_some())
    })
}

/// Rays are aimed a hair to each side of the corners and the edges of triangles, which is where cracks would be.
fn leaks(world: &mut World, interior: &Interior, eye: DVec3, most_rays: usize) -> Vec<DVec3> {
    let triangles = fabric_around(world, eye);
    let near: Vec<_> = triangles.iter().filter(|(corners, _)| corners[0].distance(eye) < 6.0).collect();
    assert!(near.len() > 20, "nothing is built at {eye}");
    let aims = near.iter().step_by(near.len().div_ceil(most_rays / 4)).flat_map(|&&([a, b, c], _)| {
        [a, a.lerp(b, 0.37), b.lerp(c, 0.37), c.lerp(a, 0.37)].map(|aim| aim.move_towards((a + b + c) / 3.0, -0.0003))
    });
    let is_large = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).length() > 0.2;
    let is_partition = |vertex: &Vertex| FABRIC[..3].contains(&Class::of(vertex.object).0);
    let fronts: Vec<[DVec3; 3]> = triangles.iter().map(|&(corners, _)| corners).collect();
    let backs = triangles.iter().filter(|(corners, vertex)| is_large(corners) && is_partition(vertex));
    let backs: Vec<[DVec3; 3]> = backs.map(|&([a, b, c], _)| [a, c, b]).collect();
    let is_stopped = |ray: DVec3| {
        let nearest =
            |faces: &[[DVec3; 3]]| faces.iter().filter_map(|&it| hit(it, eye, ray)).fold(f64::INFINITY, f64::min);
        // Beyond a crack, a ray meets the back of the next room's wall, or nothing.
        nearest(&fronts) < nearest(&backs) || leaves_by_a_door(interior, eye, ray)
    };
    aims.filter(|&aim| !is_stopped((aim - eye).normalize())).collect()
}

/// In the first room with a use: before its stairs, or else just inside a doorway.
fn eye_in(interior: &Interior, floor: usize, purpose: RoomUse) -> DVec3 {
    let floor = &interior.floors[floor];
    let room = floor.rooms.iter().position(|room| room.purpose == purpose).unwrap();
    if let Some(flight) = floor.flights.iter().find(|flight| flight.rooms[0] == room) {
        return flight.path[0] + DVec3::Z * 1.6;
    }
    let doorway = floor.doorways.iter().find(|it| it.room == room || it.other == Some(room)).unwrap();
    let inward = (doorway.ends[1] - doorway.ends[0]).normalize().perp() * if doorway.room == room { 1.0 } else { -1.0 };
    (doorway.ends[0].midpoint(doorway.ends[1]) + inward * 0.7).extend(floor.level + 1.6)
}

#[test]
fn no_ray_gets_out_of_a_room() {
    for style in [r#"like: "timbered", floors: 3"#, r##"floors: 6, walls: [(colors: ["#ccc"], glazing: "arched")]"##] {
        let mut world = world(style);
        let interior = world.floor_plans(0).unwrap();
        for purpose in [RoomUse::Stair, RoomUse::Bedroom] {
            let eye = eye_in(&interior, 2, purpose);
            assert_eq!(leaks(&mut world, &interior, eye, 400), [], "{style}: from {eye}");
        }
    }
}

#[test]
fn a_style_chooses_the_finishes_of_one_kind_of_room() {
    let mut world =
        world(r##"floors: 3, interiors: (bedrooms: (floors: [(pattern: "carpet", colors: ["#123456"])]))"##);
    let interior = world.floor_plans(0).unwrap();
    let mut uses = Vec::new();
    for ([a, b, c], vertex) in fabric_around(&mut world, eye_in(&interior, 2, RoomUse::Bedroom)) {
        let room =
            interior.room_at((a + b + c) / 3.0 + DVec3::Z).filter(|_| Class::of(vertex.object).0 == Class::Floor);
        if let Some((floor, room)) = room {
            let is_bedroom = interior.floors[floor].rooms[room].purpose == RoomUse::Bedroom;
            assert_eq!(vertex.colour[..3] == [0x12, 0x34, 0x56], is_bedroom);
            uses.push(is_bedroom);
        }
    }
    assert!(uses.contains(&true) && uses.contains(&false));
}

#[test]
fn a_bad_finish_is_named() {
    for (interiors, complaint) in [
        ("living: (floors: [])", "interiors.living.floors` needs at least one entry"),
        (r#"shops: (walls: [(pattern: "panels")])"#, "interiors.shops.walls[0].pattern` cannot be \"panels\""),
        ("kitchens: (dado_height: 9)", "interiors.kitchens.dado_height"),
        ("curtains: []", "interiors.curtains` needs at least one entry"),
        ("bedroom: ()", "bedrooms"),
    ] {
        let text = format!(r#"City(styles: {{"own": Style(interiors: ({interiors}))}})"#);
        let message = Config::parse("a.ron", &text).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
}
