//! The walker, and the world that is loaded around it.

use crate::support::{config, town};
use cityloom::Config;
use cityloom::geom::Point;
use cityloom::glam::{DVec2, DVec3};
use cityloom::scene::Frustum;
use cityloom::world::{Intent, Reach, Walker, World};

const AHEAD: Intent = Intent { movement: DVec2::Y, rise: 0.0, is_running: false };
const REACH: Reach = Reach { view_distance: 300.0, detail_distance: 100.0 };

fn world(fields: &str) -> World {
    World::new(&config(fields)).unwrap()
}

/// Where a walker is after some seconds at some frames a second.
fn after(world: &mut World, mut walker: Walker, intent: Intent, seconds: f64, rate: f64) -> Walker {
    (0..(seconds * rate).round() as usize).for_each(|_| world.walk(&mut walker, intent, 1.0 / rate));
    walker
}

#[test]
fn speed_depends_on_neither_frame_rate_nor_direction() {
    let mut world = world(&town(""));
    let start = Walker::standing(DVec3::ZERO, Point::X);
    for (movement, rate) in [(DVec2::Y, 5.0), (DVec2::Y, 240.0), (DVec2::ONE, 60.0), (DVec2::NEG_X, 31.0)] {
        let distance = after(&mut world, start, Intent { movement, ..AHEAD }, 1.0, rate).feet.length();
        assert!((distance - 3.2).abs() < 1e-6, "{distance} m going {movement} at {rate} Hz");
    }
    assert!((after(&mut world, start, Intent { is_running: true, ..AHEAD }, 1.0, 60.0).feet.x - 8.0).abs() < 1e-6);
}

#[test]
fn a_jump_is_as_high_at_any_frame_rate_and_a_fall_ends_on_the_ground() {
    let mut world = world(&town(""));
    let standing = after(&mut world, Walker::standing(DVec3::Z * 80.0, Point::X), Intent::default(), 5.0, 4.0);
    assert_eq!(standing.feet, DVec3::ZERO);
    let heights = [10.0, 250.0]
        .map(|rate| after(&mut world, standing, Intent { rise: 1.0, ..Intent::default() }, 0.4, rate).feet.z);
    assert!(heights[0] > 1.1 && (heights[0] - heights[1]).abs() < 1e-6, "{heights:?}");
}

#[test]
fn a_walker_climbs_the_kerb_and_stops_at_the_wall_but_a_flier_does_not() {
    let mut world = world(&town("parks: 0"));
    let mut walker = Walker::standing(DVec3::new(14.0, 0.0, 0.0), Point::Y);
    let feet = after(&mut world, walker, Intent { is_running: true, ..AHEAD }, 4.0, 2.0).feet;
    // The kerb is 8 m from the centre line, and the wall 3.5 m beyond it.
    assert!((feet.y - 11.2).abs() < 0.05 && (feet.z - 0.15).abs() < 1e-9, "{feet}");
    walker.is_flying = true;
    assert!(after(&mut world, walker, AHEAD, 1.0, 30.0).feet.y > 20.0);
}

#[test]
fn a_walker_can_leave_town_over_the_hills_and_come_back() {
    let mut world =
        world(&format!("terrain: (heights: Perlin(range: (0, 25), wavelength: 400, octaves: 2)), {}", town("")));
    let start =
        after(&mut world, Walker::standing(DVec3::new(0.5, 180.0, 40.0), Point::Y), Intent::default(), 4.0, 10.0);
    let outside = after(&mut world, start, AHEAD, 11.0, 20.0);
    assert!(outside.feet.y > 214.0 && outside.feet.z.fract() == 0.0, "{}", outside.feet);
    let back = after(&mut world, outside, Intent { movement: DVec2::NEG_Y, ..AHEAD }, 11.0, 20.0);
    assert!(back.feet.distance(start.feet) < 1.0, "{}", back.feet);
}

#[test]
fn a_railing_keeps_a_walker_on_a_bridge_and_a_swimmer_floats() {
    let channel = "terrain: (heights: Shape(of: Flat(height: 4), area: Rect(center: (150, 0), size: (70, 2000)), height: -6, margin: 10), sea_level: 0)";
    let mut world = world(&format!("{channel}, {}", town("")));
    let on_deck = after(&mut world, Walker::standing(DVec3::new(150.0, 0.0, 12.0), Point::Y), AHEAD, 8.0, 30.0).feet;
    assert!(on_deck.y < 11.0 && on_deck.z > 2.0, "{on_deck}");
    let [at_pier, afloat] = [150.0, 156.0].map(|east| {
        after(&mut world, Walker::standing(DVec3::new(east, -20.0, 3.0), Point::Y), AHEAD, 15.0, 30.0).feet
    });
    assert!(at_pier.y < -10.0, "through the pier: {at_pier}");
    assert!(afloat.y > 11.0 && (-1.6..-1.3).contains(&afloat.z), "under the bridge and out: {afloat}");
}

#[test]
fn a_walk_starts_on_a_sidewalk() {
    for preset in ["harbor", "classic"] {
        let config = Config::load(preset).unwrap();
        let mut world = World::new(&config).unwrap();
        let start = world.start(&config);
        let (plan, point) = (world.plan(), start.feet.truncate());
        assert!(
            plan.blocks.iter().any(|block| block.outline.contains(point))
                && !plan.flats.iter().any(|flat| flat.outline.contains(point))
        );
        assert!(after(&mut world, start, Intent::default(), 1.0, 30.0).feet.distance(start.feet) < 0.01);
    }
}

#[test]
fn a_building_is_its_flats_child() {
    let mut world = world(&town(""));
    world.load(DVec3::ZERO, Reach { view_distance: 1000.0, ..REACH });
    for building in world.plan().buildings.iter().step_by(17) {
        let node = world.scene.find(&building.id).unwrap();
        assert_eq!(
            world.scene.node(world.scene.parent(node).unwrap()).unwrap().name,
            world.plan().flats[building.flat].id
        );
        assert!(world.scene.to_world(node).unwrap().translation.distance(building.door) < 1e-6);
    }
}

#[test]
fn streaming_ends_with_what_loading_gives() {
    let fields = format!("terrain: (heights: Perlin), {}", town(""));
    let triangles = |world: &World| {
        world
            .scene
            .cull(&cityloom::scene::Sight::new(Frustum::everything(), DVec3::ZERO, 100.0))
            .draws
            .iter()
            .map(|draw| draw.drawable.triangles())
            .sum::<usize>()
    };
    let (mut streamed, mut loaded, goal) = (world(&fields), world(&fields), DVec3::new(420.0, 0.0, 30.0));
    (0..20).for_each(|step| _ = streamed.stream(goal * f64::from(step) / 20.0, REACH));
    while streamed.stream(goal, REACH) > 0 {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    loaded.load(goal, REACH);
    assert_eq!(triangles(&streamed), triangles(&loaded));
}

#[test]
fn every_door_can_be_walked_to_over_bridges_and_roads_unless_it_is_walled_in() {
    let land = "Shape(of: Perlin(range: (4, 22), wavelength: 300), area: Rect(center: (210, 0), size: (50, 3000)), height: -5, margin: 10)";
    let district = |name: &str, east: i32, style: &str| {
        format!(r#"(name: "{name}", area: Rect(center: ({east}, 0), size: 150), buildings: (style: "{style}"))"#)
    };
    let config = config(&format!(
        "terrain: (heights: {land}, sea_level: 0), districts: [{}, {}]",
        district("a", 0, "townhouse"),
        district("b", 420, "suburb")
    ));
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());

    let last = world.plan().buildings.len() - 1;
    let (door, mut wall) = (world.plan().buildings[last].door.floor().as_ivec3(), cityloom::world::Edits::default());
    wall.extend(
        (0..45)
            .map(|i| (door + cityloom::glam::IVec3::new(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1), cityloom::Block::Bricks)),
    );
    world.edit(&wall);
    assert_eq!(world.unreachable_doors(&start), [last]);
}

/// Its crescents have wedges with hardly any frontage, whose doors must not open on the back yard.
#[test]
fn every_door_of_harbor_can_be_reached() {
    let config = cityloom::Config::load("harbor").unwrap();
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}

#[test]
fn no_post_stands_in_the_middle_of_the_first_view() {
    let config = Config::load("harbor").unwrap();
    let mut photographer =
        cityloom::Photographer::new(&config, (160, 90).into(), cityloom::render::Quality::Low).unwrap();
    let camera = photographer.world.start(&config).camera();
    photographer.shoot(&camera).unwrap();
    let labels = photographer.renderer.labels(&photographer.world.scene, &camera, &photographer.settings).unwrap();
    let nearest = labels.depth[40 * 160..][65..95].iter().copied().fold(f32::INFINITY, f32::min);
    assert!(nearest > 8.0, "{nearest}");
}
