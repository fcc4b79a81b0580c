//! Lanes, signs, names and traffic on a map's streets.

use super::{At, Osm};
use crate::traffic::rules::Referee;
use cityloom::city::Paved;
use cityloom::geom::Point;
use cityloom::roads::{Arm, Control, Flow, LaneGraph, LaneUse, Roads, Walkways};
use cityloom::traffic::{Demand, VehicleKind};
use cityloom::world::World;

fn roads_of(map: &Osm) -> Roads {
    let roads = Roads::new(map.plan());
    assert_eq!(roads.broken_rules(), Vec::<String>::new());
    roads
}

fn street_at(roads: &Roads, at: At) -> usize {
    roads.street_near(at.into()).unwrap()
}

/// The end of the street at one point that is nearer to another.
fn arm_at(roads: &Roads, at: At, towards: At) -> (usize, Arm) {
    let (street, plan) = (street_at(roads, at), roads.plan());
    let nodes = [plan.streets[street].from, plan.streets[street].to];
    let [first, last] = nodes.map(|node| plan.intersections[node].position.truncate().distance(towards.into()));
    let end = usize::from(last < first);
    (nodes[end], Arm { street, end })
}

fn control_at(roads: &Roads, at: At, towards: At) -> Option<Control> {
    let (node, arm) = arm_at(roads, at, towards);
    roads.junction(node).control(arm)
}

fn uses_at(roads: &Roads, at: At) -> Vec<&'static str> {
    roads.cross_section(street_at(roads, at)).strips.iter().map(|strip| strip.usage.name()).collect()
}

/// A motorway that runs east, with a slip road off it, under a bridge that carries a street north.
fn flyover() -> Osm {
    let mut map = Osm::reaching(400.0);
    map.way(&[(-500.0, 0.0), (100.0, 0.0), (500.0, 0.0)], "highway=motorway, lanes=3, maxspeed=110, ref=A 9");
    map.way(&[(100.0, 0.0), (250.0, -25.0), (500.0, -90.0)], "highway=motorway_link, oneway=yes");
    map.way(&[(-100.0, -500.0), (-100.0, -30.0)], "highway=secondary, name=Bridge Street");
    map.way(&[(-100.0, -30.0), (-100.0, 30.0)], "highway=secondary, name=Bridge Street, bridge=yes, layer=1");
    map.way(&[(-100.0, 30.0), (-100.0, 500.0)], "highway=secondary, name=Bridge Street");
    for north in [-190.0, -160.0, 150.0, 180.0] {
        map.rectangle((-88.0, north), (-74.0, north + 14.0), "building=apartments");
    }
    map
}

#[test]
fn streets_keep_their_lanes_signs_and_names() {
    let mut map = Osm::reaching(200.0);
    let main = "highway=primary, name=High Street, lanes=4, maxspeed=30 mph, cycleway=lane";
    let high_street = map.way(&[(-300.0, 0.0), (-100.0, 0.0), (0.0, 0.0)], main);
    map.way(&[(0.0, 0.0), (100.0, 0.0), (300.0, 0.0)], main);
    let north = map.way(&[(0.0, 0.0), (0.0, 300.0)], "highway=secondary, name=North Road");
    map.way(&[(0.0, -300.0), (0.0, 0.0)], "highway=secondary");
    map.way(&[(-100.0, 0.0), (-100.0, 120.0)], "highway=residential, width=3.5");
    map.way(&[(100.0, 0.0), (100.0, -10.0), (100.0, -120.0)], "highway=residential, name=Mill Lane");
    map.node((100.0, -10.0), "highway=stop");
    let crossroads = map.node((0.0, 0.0), "highway=traffic_signals");
    let members = [("way", high_street, "from"), ("node", crossroads, "via"), ("way", north, "to")];
    map.relation(&members, "type=restriction, restriction=no_left_turn");
    map.rectangle((30.0, 16.0), (44.0, 28.0), "building=house, addr:housenumber=7b, addr:street=Old Market");
    let roads = roads_of(&map);

    let four_lanes = ["sidewalk", "cycle", "driving", "driving", "driving", "driving", "cycle", "sidewalk"];
    assert_eq!(uses_at(&roads, (-50.0, 0.0)), four_lanes);
    assert!((roads.cross_section(street_at(&roads, (-50.0, 0.0))).speed_limit - 13.41).abs() < 0.01);
    assert_eq!(roads.flow(street_at(&roads, (-100.0, 60.0))), Flow::SingleTrack);

    assert_eq!(control_at(&roads, (0.0, 60.0), (0.0, 0.0)), Some(Control::Signal));
    assert_eq!(control_at(&roads, (100.0, -60.0), (100.0, 0.0)), Some(Control::Stop));
    assert_eq!(control_at(&roads, (-100.0, 60.0), (-100.0, 0.0)), Some(Control::GiveWay));
    assert_eq!(control_at(&roads, (-50.0, 0.0), (-100.0, 0.0)), Some(Control::Priority));

    let (node, from_west) = arm_at(&roads, (-50.0, 0.0), (0.0, 0.0));
    let leads_to = |at: At| {
        let mut movements = roads.junction(node).movements.iter();
        movements.any(|it| it.from.arm == from_west && it.to.arm.street == street_at(&roads, at))
    };
    assert_eq!([(0.0, 60.0), (50.0, 0.0), (0.0, -60.0)].map(leads_to), [false, true, true]);

    assert_eq!([(0.0, 60.0), (0.0, -60.0)].map(|at| roads.street_name(street_at(&roads, at))), ["North Road", ""]);
    assert_eq!(roads.address(0).unwrap().to_string(), "7b Old Market");
}

#[test]
fn a_motorway_forks_lane_by_lane_and_a_bridge_carries_lanes_and_sidewalks_over_it() {
    let roads = roads_of(&flyover());
    assert_eq!(uses_at(&roads, (0.0, 0.0)), ["closed", "driving", "driving", "driving", "closed"]);
    assert_eq!(roads.street_name(street_at(&roads, (0.0, 0.0))), "A 9");
    let (node, _) = arm_at(&roads, (0.0, 0.0), (100.0, 0.0));
    let slip_road = street_at(&roads, (300.0, -38.0));
    let movements = roads.junction(node).movements.iter();
    let mut ways: Vec<_> = movements.map(|it| (it.to.arm.street == slip_road, it.from.strip, it.to.strip)).collect();
    ways.sort();
    assert_eq!(ways, [(false, 1, 1), (false, 2, 2), (false, 3, 3), (true, 1, 1)]);

    let graph = LaneGraph::new(&roads);
    let highest = |points: &[glam::DVec3]| points.iter().map(|it| it.z).fold(f64::MIN, f64::max);
    let route = |from: At, to: At| graph.route(from.into(), to.into());
    let (over, under) = (route((-98.0, -300.0), (-98.0, 300.0)), route((-300.0, 0.0), (300.0, 0.0)));
    assert!(highest(&over.unwrap().points) > highest(&under.unwrap().points) + 4.0);
    assert_eq!(route((300.0, 0.0), (-300.0, 0.0)), None);
    let is_sidewalk = |lane: usize| graph.lanes()[lane].usage == LaneUse::Sidewalk;
    assert!(!graph.lanes_of(Paved::Street(slip_road)).any(is_sidewalk));
    let walk = Walkways::new(&roads).route(Point::new(-88.0, -180.0), Point::new(-88.0, 160.0)).unwrap();
    assert!(walk.length < 420.0 && highest(&walk.points) > 4.0, "{} m", walk.length);
}

#[test]
fn traffic_comes_over_the_border_and_passes_under_a_bridge_at_speed() {
    let world = World::new(&flyover().config("", "")).unwrap();
    let (mut traffic, mut referee) = (world.simulate(Demand::usual(12.0)), Referee::new(world.plan()));
    let (mut speeds, mut cars_above, mut people_above) = (Vec::new(), 0, 0);
    for _ in 0..200 {
        referee.watch(&mut traffic, 0.7, 0.7);
        for vehicle in traffic.vehicles_near(Point::new(-100.0, 0.0), 20.0) {
            if vehicle.heading.x > 0.9 {
                assert_ne!(vehicle.kind, VehicleKind::Bicycle);
                speeds.push(vehicle.speed);
            } else {
                assert!(vehicle.position.z > 4.0, "{vehicle:?}");
                cars_above += 1;
            }
        }
        people_above += traffic.people().iter().filter(|it| it.position.y.abs() < 10.0 && it.position.z > 4.0).count();
    }
    assert_eq!(referee.complaints(), Vec::<String>::new());
    let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
    assert!(speeds.len() > 80 && mean > 22.0, "{} at {mean} m/s", speeds.len());
    assert!(cars_above > 10 && people_above > 10, "{cars_above} and {people_above}");
    assert!(traffic.tally().vehicle_trips > 50 && traffic.tally().abandoned == 0, "{:?}", traffic.tally());
}
