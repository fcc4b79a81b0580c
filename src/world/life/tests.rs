//! The walker among the traffic.

use super::*;
use crate::Config;
use crate::geom::Point;
use crate::world::outline::Outline;
use crate::world::{Intent, Walker};

const FRAME_S: f64 = 0.1;
const AHEAD: Intent = Intent { movement: Point::Y, rise: 0.0, is_running: false };

fn town(fields: &str) -> Config {
    let district = r#"name: "a", area: Rect(center: (0, 0), size: (300, 200)), streets: Grid(spacing: 100), parks: 0"#;
    Config::parse("a.ron", &format!("City(districts: [({district}, {fields})])")).unwrap()
}

/// The walker is in a car that is well on its way.
fn riding() -> (World, Walker) {
    let mut world = World::new(&town("")).unwrap();
    world.start_traffic(DVec3::ZERO, Demand::usual(12.0));
    let cars = world.traffic().unwrap().vehicles_near(Point::ZERO, 100.0).into_iter();
    let car = cars.filter(|it| it.kind == crate::traffic::VehicleKind::Car).max_by(|a, b| a.speed.total_cmp(&b.speed));
    let mut walker = Walker::standing(car.unwrap().position, Point::X);
    assert!(world.get_in(&mut walker));
    (world, walker)
}

/// The same, at the wheel, in the eastbound lane at the middle crossing of an empty town.
fn driving_alone() -> (World, Walker) {
    let (mut world, mut walker) = riding();
    let mut car = car(&world);
    world.start_traffic(DVec3::ZERO, Demand { vehicles: 0.0, people: 0.0, ..Demand::usual(12.0) });
    car.position = DVec3::new(0.0, -3.55, 0.0);
    (car.heading, car.speed, car.curvature) = (Point::X, 0.0, 0.0);
    world.life.abandoned.push(car);
    walker.feet = car.position;
    assert!(world.get_in(&mut walker));
    run(&mut world, &mut walker, Intent::default(), FRAME_S);
    (world, walker)
}

/// As the window does.
fn run(world: &mut World, walker: &mut Walker, intent: Intent, seconds: f64) {
    for _ in 0..(seconds / FRAME_S).round() as u32 {
        world.intrude(walker);
        world.advance_traffic(FRAME_S);
        match world.ride() {
            Some(_) => world.ride_on(walker, intent, FRAME_S),
            None => world.walk(walker, intent, FRAME_S),
        }
    }
}

fn car(world: &World) -> Vehicle {
    *world.ride().unwrap().0
}

#[test]
fn a_passenger_is_carried_along_and_takes_the_wheel() {
    let (mut world, mut walker) = riding();
    let (start, id) = (walker.feet, car(&world).id);
    run(&mut world, &mut walker, AHEAD, 0.5);
    run(&mut world, &mut walker, Intent::default(), 0.5);
    assert!(walker.feet.distance(start) > 2.0 && !world.ride().unwrap().1, "a key held from before steers nothing");
    let eye = world.camera_of(&walker).eye;
    assert!(Outline::of_vehicle(&car(&world)).clearance(eye.truncate()).0 < 0.0);
    run(&mut world, &mut walker, AHEAD, FRAME_S);
    assert!(world.ride().unwrap().1 && world.traffic().unwrap().vehicle(id).is_none());
}

#[test]
fn a_driven_car_speeds_up_brakes_reverses_and_is_stopped_by_the_town() {
    let (mut world, mut walker) = driving_alone();
    let start = walker.feet;
    run(&mut world, &mut walker, AHEAD, 4.0);
    assert!((8.0..12.0).contains(&car(&world).speed) && walker.feet.x > start.x + 15.0, "{:?}", car(&world));
    run(&mut world, &mut walker, Intent { movement: Point::NEG_Y, ..AHEAD }, 3.0);
    assert!(car(&world).speed < -2.0);
    run(&mut world, &mut walker, Intent { movement: Point::new(-1.0, 1.0), ..AHEAD }, 2.0);
    assert!(car(&world).heading.y > 0.1 && (walker.yaw - crate::geom::angle_of(car(&world).heading)).abs() < 1e-6);
    for _ in 0..40 {
        run(&mut world, &mut walker, Intent { is_running: true, ..AHEAD }, 0.5);
        assert!(world.collider.gap_around(&Outline::of_vehicle(&car(&world))) >= 0.0);
    }
    assert!(car(&world).speed < 1.0 && world.plan().bounds().contains(walker.feet.truncate()));
}

#[test]
fn a_car_that_is_left_stays_solid_until_it_is_out_of_sight() {
    let (mut world, mut walker) = driving_alone();
    let position = walker.feet;
    let outline = Outline::of_vehicle(&car(&world));
    world.get_out(&mut walker);
    assert!((0.3..1.0).contains(&outline.clearance(walker.feet.truncate()).0));
    for _ in 0..20 {
        walker.yaw = crate::geom::angle_of((position - walker.feet).truncate());
        run(&mut world, &mut walker, Intent { rise: 1.0, is_running: true, ..AHEAD }, FRAME_S);
        assert!((0.25..0.35).contains(&outline.clearance(walker.feet.truncate()).0));
    }
    for (forward, count) in [(DVec3::NEG_X, 1), (DVec3::X, 0)] {
        world.watch_traffic(Observer { eye: position + DVec3::X * 150.0, forward, cone: 0.7, range: 400.0 });
        assert_eq!(world.life.abandoned.len(), count);
    }
}

#[test]
fn a_reload_keeps_the_clock_the_vehicles_and_the_ride() {
    let (mut world, mut walker) = riding();
    run(&mut world, &mut walker, Intent::default(), 0.5);
    let ids = |world: &World| -> Vec<u64> {
        world.traffic().unwrap().vehicles_near(Point::ZERO, 999.0).iter().map(|it| it.id).collect()
    };
    let (before, mut reviser) = (ids(&world), world.reviser());
    for (fields, starts_again) in [("", false), ("buildings: (floors: 2)", true)] {
        world.adopt(reviser.revise(&town(fields)).unwrap());
        world.clear_away_cars(&mut walker, true);
        world.stream_traffic(walker.feet, Some(Demand::usual(12.0)));
        assert_eq!((world.life.starting.is_some(), ids(&world)), (starts_again, before.clone()));
    }
    world.wait_for_traffic();
    assert!(2 * ids(&world).iter().filter(|id| before.contains(id)).count() > before.len());
    assert!((world.traffic().unwrap().seconds() - 0.5).abs() < 1e-3 && world.ride().is_some());
    world.clear_away_cars(&mut walker, false);
    assert!(world.ride().is_none() && world.life.abandoned.is_empty());
}

#[test]
fn a_large_citys_traffic_moves_with_the_eye_and_keeps_what_is_near() {
    let district = r#"name: "a", area: Rect(center: (0, 0), size: (8000, 400)), streets: Grid(spacing: 200)"#;
    let config = Config::parse("a.ron", &format!("City(districts: [({district}, flats: Whole)])")).unwrap();
    let (mut world, eye) = (World::new(&config).unwrap(), DVec3::X * 400.0);
    let near = |world: &World, east: f64| -> Vec<(u64, DVec3)> {
        let vehicles = world.traffic().unwrap().vehicles_near(Point::X * east, 150.0).into_iter();
        vehicles.map(|it| (it.id, (it.position * 100.0).round())).collect()
    };
    world.start_traffic(DVec3::ZERO, Demand::usual(12.0));
    world.advance_traffic(1.2);
    let before = near(&world, eye.x);
    assert!(!before.is_empty() && near(&world, 1150.0).is_empty());
    world.stream_traffic(eye, Some(Demand::usual(12.0)));
    world.wait_for_traffic();
    assert_eq!(near(&world, eye.x), before);
    assert!(!near(&world, 1150.0).is_empty());
}

#[test]
fn a_car_drives_over_a_flyover_and_through_a_tunnel_and_is_watched_from_inside_that() {
    let car = car(&driving_alone().0);
    for (tags, level) in [(r#""bridge": "yes""#, 1.0), (r#""tunnel": "yes""#, -1.0)] {
        // At the equator, a thousandth of a degree is 111 m.
        let way = |ends: [[f64; 2]; 2], tags: &str| {
            let line = format!(r#""geometry": {{"type": "LineString", "coordinates": {ends:?}}}"#);
            format!(r#"{{"type": "Feature", {line}, "properties": {{"highway": "secondary", {tags}}}}}"#)
        };
        let ways = [
            way([[-0.0015, 0.0], [-0.0005, 0.0]], r#""layer": "0""#),
            way([[-0.0005, 0.0], [0.0005, 0.0]], tags),
            way([[0.0005, 0.0], [0.0015, 0.0]], r#""layer": "0""#),
            way([[0.0, -0.0005], [0.0, 0.0005]], r#""layer": "0""#),
        ];
        let folder = tempfile::tempdir().unwrap();
        let map = format!(r#"{{"type": "FeatureCollection", "features": [{}]}}"#, ways.join(","));
        std::fs::write(folder.path().join("a.geojson"), map).unwrap();
        std::fs::write(folder.path().join("a.ron"), r#"City(version: 2, map: (path: "a.geojson"))"#).unwrap();
        let mut world = World::new(&Config::load(folder.path().join("a.ron")).unwrap()).unwrap();
        let mut walker = Walker::standing(DVec3::new(-150.0, -1.5, 0.0), Point::X);
        world.start_traffic(DVec3::ZERO, Demand { vehicles: 0.0, people: 0.0, ..Demand::usual(12.0) });
        world.life.abandoned.push(Vehicle { position: walker.feet, ..car });
        assert!(world.get_in(&mut walker));
        world.switch_chase_view();
        world.ride_on(&mut walker, Intent::default(), FRAME_S);
        let mut farthest: f64 = 0.0;
        for _ in 0..240 {
            world.ride_on(&mut walker, AHEAD, FRAME_S);
            farthest = farthest.max(level * walker.feet.z);
            let eye = world.camera_of(&walker).eye;
            assert!(!world.collider.is_in_city(eye) && !world.collider.is_in_ground(eye), "watched from {eye}");
        }
        assert!(farthest > 5.0 && walker.feet.x > 130.0 && walker.feet.z.abs() < 0.1, "{farthest} {}", walker.feet);
    }
}
