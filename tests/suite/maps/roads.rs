//! Lanes, signs, names and traffic on a map's streets.

use super::{At, Osm};
use crate::places::props;
use crate::traffic::rules::Referee;
use cityloom::city::Paved;
use cityloom::geom::Point;
use cityloom::roads::{Arm, Control, Flow, LaneGraph, LaneUse, Roads, Turn, Walkways};
use cityloom::traffic::{Demand, VehicleKind};
use cityloom::world::World;

fn roads_of(map: &Osm) -> Roads {
    let roads = Roads::new(map.plan());
    assert_eq!([roads.broken_rules(), roads.cramped_lanes()].concat(), Vec::<String>::new());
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
    let walkways = Walkways::new(&roads);
    let walk = walkways.route(Point::new(-88.0, -180.0), Point::new(-88.0, 160.0)).unwrap();
    assert!((0..4).all(|building| walkways.door(building).is_some()));
    assert!(walk.length < 420.0 && highest(&walk.points) > 4.0, "{} m", walk.length);
}

#[test]
fn traffic_comes_over_the_border_and_passes_under_a_bridge_at_speed() {
    let world = World::new(&flyover().config("", "")).unwrap();
    let mut demand = Demand::usual(12.0);
    demand.people = 4.0;
    let (mut traffic, mut referee) = (world.simulate(demand), Referee::new(world.plan()));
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

#[test]
fn lanes_keep_to_the_paving_round_sharp_corners_jogs_and_hairpins() {
    let mut map = Osm::reaching(150.0);
    map.way(&[(-200.0, 0.0), (-100.0, 0.0), (0.0, 0.0), (100.0, 0.0), (200.0, 0.0)], "highway=residential");
    map.way(&[(-100.0, 0.0), (-100.0, 60.0), (-60.0, 45.0), (-60.0, 200.0)], "highway=service, width=2.8");
    map.way(&[(0.0, 0.0), (0.0, 60.0), (3.0, 60.0), (3.0, 200.0)], "highway=residential");
    map.way(&[(100.0, 0.0), (100.0, 90.0), (104.0, 90.0), (130.0, 30.0), (200.0, 30.0)], "highway=tertiary");
    let roads = roads_of(&map);
    let graph = LaneGraph::new(&roads);
    let lanes = graph.lanes().iter().filter(|lane| lane.usage == LaneUse::Driving);
    let points = lanes.flat_map(|lane| (0..lane.length() as u32).map(|along| lane.at(along.into()).0));
    for corner in [(-99.0, 56.0), (-60.0, 47.0), (1.5, 60.0), (102.0, 80.0)] {
        assert!(points.clone().any(|point| point.distance(corner.into()) < 4.0), "{corner:?}");
    }
}

#[test]
fn lanes_turn_as_they_are_marked_and_the_main_road_has_most_of_the_green() {
    let mut map = Osm::reaching(200.0);
    let main = "highway=primary, oneway=yes, lanes=3, maxspeed=50";
    map.way(&[(-300.0, 0.0), (0.0, 0.0)], &format!("{main}, turn:lanes=left|left;through|through;right"));
    map.way(&[(0.0, 0.0), (118.0, 0.0), (300.0, 0.0)], main);
    for east in [0.0, 118.0] {
        map.way(&[(east, -300.0), (east, 0.0), (east, 300.0)], "highway=residential");
        map.node((east, 0.0), "highway=traffic_signals");
    }
    let roads = roads_of(&map);
    let (node, arm) = arm_at(&roads, (-50.0, 0.0), (0.0, 0.0));
    let turns = [1, 2, 3].map(|strip| roads.junction(node).turns_from(arm, strip));
    assert_eq!(turns, [vec![Turn::Straight, Turn::Right], vec![Turn::Straight, Turn::Left], vec![Turn::Left]]);

    let [first, second] = [0.0, 118.0].map(|east| {
        let (node, arm) = arm_at(&roads, (east - 50.0, 0.0), (east, 0.0));
        let signals = roads.junction(node).signals.as_ref().unwrap();
        let phase = signals.phase(Some(arm)).unwrap();
        assert!(signals.cycle == 80.0 && phase.green > 30.0, "{signals:?}");
        phase.start - signals.offset
    });
    assert_eq!((second - first).rem_euclid(80.0), 10.0, "a green wave");
}

#[test]
fn a_road_of_many_junctions_is_lit_throughout_and_nothing_stands_in_a_lane() {
    let mut map = Osm::reaching(110.0);
    let easts = [-200.0, -75.0, -45.0, -15.0, 15.0, 45.0, 75.0, 200.0];
    map.way(&easts.map(|east| (east, 0.0)), "highway=primary, lanes=4, sidewalk=left");
    for &east in &easts[1..7] {
        map.way(&[(east, -200.0), (east, 0.0), (east, 200.0)], "highway=residential, lit=no, parking:both=no");
        map.node((east + 15.0, 2.0), "natural=tree");
    }
    let world = World::new(&map.config("", "")).unwrap();
    let props = props(&world);
    for (kind, at) in &props {
        let is_paved = world.plan().roadways.iter().any(|it| it.outline.contains(at.truncate()));
        assert!(!is_paved, "{kind} at {at}");
    }
    let lamps = props.iter().filter(|it| ["lamp", "crook"].contains(&it.0.as_str()));
    for east in (-80..=80).step_by(10) {
        let point = Point::new(east.into(), 0.0);
        assert!(lamps.clone().any(|it| it.1.truncate().distance(point) < 22.0), "it is dark at {point}");
    }
}

#[test]
fn people_use_a_path_that_leads_to_no_door_and_passing_buses_call_at_stops() {
    let mut map = Osm::reaching(150.0);
    map.way(&[(-200.0, 0.0), (-100.0, 0.0), (200.0, 0.0)], "highway=primary");
    map.way(&[(-100.0, 0.0), (-100.0, 100.0), (100.0, 100.0)], "highway=footway");
    map.rectangle((-60.0, -24.0), (-46.0, -10.0), "building=house");
    map.node((40.0, -5.0), "highway=bus_stop");
    let world = World::new(&map.config("", "")).unwrap();
    let (mut traffic, mut on_path, mut at_stop) = (world.simulate(Demand::usual(17.0)), 0, 0);
    for _ in 0..120 {
        traffic.advance(5.0);
        on_path += traffic.people().iter().filter(|it| it.position.y > 90.0).count();
        let near = traffic.vehicles_near(Point::new(40.0, -1.6), 2.0);
        at_stop += near.iter().filter(|it| it.kind == VehicleKind::Bus && it.speed == 0.0).count();
    }
    assert!(on_path > 100 && at_stop > 0, "{on_path} and {at_stop}");
}

#[test]
fn a_side_street_is_reached_across_a_main_road_that_has_one_sidewalk() {
    let mut map = Osm::reaching(55.0);
    map.way(&[(-100.0, 0.0), (0.0, 0.0), (100.0, 0.0)], "highway=primary, sidewalk=right");
    map.way(&[(0.0, 0.0), (0.0, 100.0)], "highway=residential");
    let roads = roads_of(&map);
    assert!(Walkways::new(&roads).route(Point::new(-50.0, -5.0), Point::new(5.0, 50.0)).is_some());
}
