//! Which rooms are in the scene, and what is kept out of them.

use crate::support::{config, shapes};
use cityloom::Config;
use cityloom::glam::{DVec3, Vec3};
use cityloom::mesh::{Class, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::shell::Interior;
use cityloom::world::{Reach, World};

const REACH: Reach = Reach { view_distance: 60.0, detail_distance: 200.0 };

fn block_of(floors: u32) -> Config {
    config(&format!(
        r#"version: 2, terrain: (heights: Flat(height: 10)), districts: [(name: "a",
           area: Rect(center: (0, 0), size: 110), buildings: (style: "townhouse", floors: {floors}))]"#
    ))
}

/// At the foot of a floor's stairs.
fn eye_on(interior: &Interior, floor: usize) -> DVec3 {
    interior.floors[floor].flights[0].path[0] + DVec3::Z * 1.7
}

fn stream_all(world: &mut World, eye: DVec3) {
    while world.stream(eye, REACH) > 0 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

fn floors_shown(world: &World, interior: &Interior) -> Vec<usize> {
    let is_shown = |floor: usize, room: usize| world.scene.find(&interior.room_id(floor, room)).is_some();
    let floors = 0..interior.floors.len();
    floors.filter(|&floor| (0..interior.floors[floor].rooms.len()).any(|room| is_shown(floor, room))).collect()
}

#[test]
fn a_few_floors_open_around_the_eye_and_leave_nothing_behind() {
    let [mut world, mut fresh] = [(); 2].map(|()| World::new(&block_of(20)).unwrap());
    let tower = world.floor_plans(0).unwrap();
    let far_below = eye_on(&tower, 0) - DVec3::Z * 100.0;
    world.load(far_below, REACH);
    let closed = shapes(&world);
    assert_eq!(floors_shown(&world, &tower), [0; 0]);

    for floor in [0, 10, 9] {
        stream_all(&mut world, eye_on(&tower, floor));
        let shown = floors_shown(&world, &tower);
        assert!(shown.contains(&floor) && shown.contains(&(floor + 2)) && shown.len() < 12, "{floor}: {shown:?}");
    }
    [&mut world, &mut fresh].into_iter().for_each(|world| world.load(eye_on(&tower, 8), REACH));
    assert!(shapes(&world) == shapes(&fresh));

    stream_all(&mut world, far_below);
    assert!(shapes(&world) == closed);
}

#[test]
fn a_reload_opens_the_new_building_in_place_of_the_old() {
    let [mut world, mut fresh] = [5, 3].map(|floors| World::new(&block_of(floors)).unwrap());
    let old = world.floor_plans(0).unwrap();
    let eye = eye_on(&old, 1);
    world.load(eye, REACH);
    assert_eq!(floors_shown(&world, &old), [0, 1, 2, 3, 4]);

    let revision = world.reviser().revise(&block_of(3)).unwrap();
    world.adopt(revision);
    stream_all(&mut world, eye);
    assert_eq!(floors_shown(&world, &old), [0, 1, 2]);
    [&mut world, &mut fresh].into_iter().for_each(|world| world.load(eye, REACH));
    assert!(shapes(&world) == shapes(&fresh));
}

/// In version 1, one sheet of ground runs under all the houses of a block.
#[test]
fn no_ground_or_tree_is_in_a_room() {
    let mut world = World::new(&config(
        r#"version: 1, terrain: (heights: Perlin), districts: [(name: "a",
           area: Rect(center: (0, 0), size: 150), streets: Organic, buildings: (style: "townhouse", floors: 3))]"#,
    ))
    .unwrap();
    let eye = world.plan().buildings[0].door + DVec3::Z * 1.7;
    world.load(eye, REACH);
    let near = (0..world.plan().buildings.len()).filter(|&i| world.plan().buildings[i].door.distance(eye) < 20.0);
    let interiors: Vec<Interior> = near.filter_map(|building| world.floor_plans(building)).collect();
    let mut tested = 0;
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), eye, REACH.detail_distance)).draws {
        let Vertices::Standard(vertices) = draw.drawable.mesh.vertices() else { continue };
        let copies = match draw.chosen.as_ref().or(draw.drawable.instances.as_deref()) {
            Some(instances) => instances.iter().map(|it| (draw.to_world * it.transform(), Some(it.label))).collect(),
            None => vec![(draw.to_world, None)],
        };
        for (to_world, label) in copies {
            for corners in draw.drawable.mesh.indices().chunks(3) {
                let (class, _) = Class::of(label.unwrap_or(vertices[corners[0] as usize].object));
                if matches!(class, Class::Ground | Class::Sidewalk | Class::Tree) {
                    let sum: Vec3 = corners.iter().map(|&i| Vec3::from(vertices[i as usize].position)).sum();
                    let middle = to_world.transform_point3((sum / 3.0).into()) + DVec3::Z * 0.01;
                    assert!(interiors.iter().all(|it| it.room_at(middle).is_none()), "{class:?} at {middle}");
                    tested += 1;
                }
            }
        }
    }
    assert!(interiors.len() > 1 && tested > 1000, "{} buildings, {tested} triangles", interiors.len());
}
