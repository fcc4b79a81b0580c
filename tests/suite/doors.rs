//! Doors can be reached, and their steps leave the street free.

use crate::support::{config, fail};
use cityloom::geom::Point;
use cityloom::world::{Edits, Intent, Walker, World};
use cityloom::{Block, Config};

const STEEP: &str = r#"seed: 4, max_grade: 0.6, terrain: (heights: Perlin(range: (0, 150), wavelength: 500)),
    districts: [(name: "a", area: Rect(center: (0, 0), size: 260), streets: Organic, sidewalk_width: 2)]"#;

fn unreached(config: &Config) -> Vec<usize> {
    let mut world = World::new(config).unwrap();
    let start = world.start(config);
    world.unreachable_doors(&start)
}

#[test]
fn doors_on_high_plinths_are_reached() {
    assert_eq!(unreached(&config(STEEP)), [0; 0]);
}

#[test]
fn steps_stay_off_the_roadway_and_the_kerbside() {
    let mut world = World::new(&config(STEEP)).unwrap();
    let kerbs: Vec<Vec<Point>> = world.plan().blocks.iter().map(|block| block.outline.outer.clone()).collect();
    let mut samples = 0;
    for pair in kerbs.iter().flat_map(|kerb| kerb.windows(2)).filter(|pair| pair[0].distance(pair[1]) > 10.0) {
        let along = (pair[1] - pair[0]).normalize();
        let mut walker = Walker::standing(pair[0].extend(0.0), along);
        let mut height_at = |point: Point| {
            world.send(&mut walker, point);
            walker.feet.z += 0.9;
            world.walk(&mut walker, Intent::default(), 0.5);
            (walker.feet.truncate().distance(point) < 0.01).then_some(walker.feet.z)
        };
        for point in (3..pair[0].distance(pair[1]) as u32 - 3).map(|metres| pair[0] + along * f64::from(metres)) {
            let [lane, gutter, kerbside] = [-2.5, -0.5, 0.9].map(|inward| height_at(point + along.perp() * inward));
            let Some(((lane, gutter), kerbside)) = lane.zip(gutter).zip(kerbside) else { continue };
            // The ground is a plane, or nearly, so the lane and the gutter say where the sidewalk is.
            let sidewalk = gutter + (gutter - lane) * 0.7 + 0.15;
            assert!(kerbside < sidewalk + 0.3, "a step {:.1} m high at {point}", kerbside - sidewalk);
            samples += 1;
        }
    }
    assert!(samples > 1000, "{samples}");
}

#[test]
fn no_door_opens_on_a_neighbours_wall() {
    for seed in 0..12 {
        let plan = crate::support::plan(&format!(
            r#"seed: {seed}, districts: [(name: "a", area: Rect(center: (0, 0), size: 700), streets: Suburb(spacing: (41, 71)), buildings: (style: "downtown"))]"#
        ));
        for building in &plan.buildings {
            let around = (0..16).map(|i| building.door.truncate() + Point::from_angle(f64::from(i) * 0.39) * 0.5);
            let is_free = |point: &Point| !plan.buildings.iter().any(|it| it.footprint.contains(*point));
            assert!(around.filter(is_free).count() >= 3, "seed {seed}: {}", building.id);
        }
    }
}

#[test]
fn a_door_that_cannot_be_reached_is_named_with_its_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    std::fs::write(&path, r#"City(districts: [(name: "a", area: Rect(center: (0, 0), size: 100))])"#).unwrap();
    let building = World::new(&Config::load(&path).unwrap()).unwrap().plan().buildings[0].clone();
    let mut wall = Edits::default();
    let corner = building.door.floor().as_ivec3() - 1;
    wall.extend((0..45).map(|i| (corner + cityloom::glam::IVec3::new(i % 3, i / 3 % 3, i / 9), Block::Bricks)));
    wall.merge_into(&folder.path().join("a.ron.edits")).unwrap();
    let (door, (status, message)) = (building.door, fail(folder.path(), "check a.ron --walk"));
    let line = format!("{} at {:.1},{:.1},{:.1}", building.id, door.x, door.y, door.z);
    assert!(status == 1 && message.contains(&line), "{message}");
}

#[test]
fn stoops_beside_public_steps_stay_out_of_the_walls() {
    let config = config(
        r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: 160), streets: None, parks: 0,
        sidewalk_width: 2, auto_landmarks: false, buildings: (style: "brownstone"),
        extra_streets: [(kind: Steps, points: [(0, -80), (0, 80)]), (kind: Steps, points: [(-80, 20), (80, -10)])])]"#,
    );
    assert_eq!(unreached(&config), [0; 0]);
}

#[test]
fn both_sides_of_a_street_between_open_edges_are_reached() {
    let config = config(
        r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: (200, 70)), edge: Open, streets: None,
        parks: 0, auto_landmarks: false, extra_streets: [(points: [(-120, 0), (120, 0)])])]"#,
    );
    let plan = cityloom::CityPlan::new(&config).unwrap();
    assert!(plan.buildings.len() > 15 && plan.buildings.iter().all(|it| it.door.y.abs() < 9.0));
    assert_eq!(unreached(&config), [0; 0]);
}
