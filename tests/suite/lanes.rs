//! Cross-sections, junctions and signals.

use crate::support::{fail, roads, succeed, town};
use cityloom::city::Paved;
use cityloom::geom::Point;
use cityloom::roads::{Aspect, Control, Flow, Lane, LaneGraph, LaneUse, Roads, Turn};

const DOWNTOWN: &str = r#"street_width: 11, avenue_width: 18, buildings: (style: "downtown")"#;

fn node_at(roads: &Roads, at: (f64, f64)) -> usize {
    roads.plan().intersections.iter().position(|it| it.position.truncate().distance(at.into()) < 1.0).unwrap()
}

fn uses(roads: &Roads, at: (f64, f64)) -> String {
    let strips = &roads.cross_section(roads.street_near(at.into()).unwrap()).strips;
    strips.iter().map(|strip| strip.usage.name()).collect::<Vec<_>>().join(" ")
}

fn samples(lane: &Lane) -> impl Iterator<Item = Point> {
    (0..=50).map(|i| lane.at(lane.length() * f64::from(i) / 50.0).0)
}

#[test]
fn a_cross_section_fills_its_street() {
    let roads = roads(&town(DOWNTOWN));
    assert_eq!(uses(&roads, (50.0, 100.0)), "sidewalk parking driving driving parking sidewalk");
    assert_eq!(uses(&roads, (50.0, 0.0)), "sidewalk parking cycle driving median driving cycle parking sidewalk");
    for (i, street) in roads.plan().streets.iter().enumerate() {
        let section = roads.cross_section(i);
        let roadway: f64 = section.strips.iter().filter(|it| it.usage != LaneUse::Sidewalk).map(|it| it.width).sum();
        assert!((roadway - street.width).abs() < 1e-9);
        assert_eq!((section.speed_limit * 3.6).round(), if street.width > 11.0 { 50.0 } else { 40.0 });
    }
}

#[test]
fn traffic_keeps_to_its_side_and_circles_the_other_way() {
    for (side, left) in [("Right", -1.0), ("left", 1.0)] {
        let roads =
            roads(&format!("version: 2, traffic: (side: {side}), {}", town("places: [Roundabout(at: (0, 0))]")));
        let graph = LaneGraph::new(&roads);
        let eastbound = graph.lanes_of(Paved::Street(roads.street_near(Point::new(150.0, 0.0)).unwrap()));
        let eastbound: Vec<_> =
            graph.lanes()[eastbound].iter().filter(|it| it.usage.is_for_cars() && it.at(0.0).1.x > 0.0).collect();
        assert!(!eastbound.is_empty() && eastbound.iter().all(|lane| lane.at(0.0).0.y * left > 1.0));

        let circling = &graph.lanes()[graph.lanes_of(Paved::Intersection(node_at(&roads, (0.0, 0.0))))];
        assert_eq!(circling.len(), 16);
        for lane in circling {
            let (point, way) = lane.at(lane.length() / 2.0);
            assert!(point.perp_dot(way) * left < 0.0 && samples(lane).all(|it| it.length() > 12.0));
            // It gives way where it comes in, and nowhere after.
            let entry = lane.conflicts.iter().map(|it| it.along[0]).fold(f64::MAX, f64::min);
            assert!(lane.conflicts.iter().all(|it| !it.gives_way || it.along[0] < entry + 12.0));
            assert!(lane.conflicts.iter().any(|it| it.gives_way));
        }
    }
}

#[test]
fn paths_that_come_close_are_in_conflict_and_the_lesser_gives_way() {
    let roads = roads(&town(DOWNTOWN));
    let (graph, mut close) = (LaneGraph::new(&roads), 0);
    for node in [(0.0, 0.0), (100.0, 100.0), (100.0, 200.0)].map(|at| node_at(&roads, at)) {
        let (junction, range) = (roads.junction(node), graph.lanes_of(Paved::Intersection(node)));
        for (ours, theirs) in range.clone().flat_map(|a| range.clone().map(move |b| (a, b))) {
            let [a, b] = [ours, theirs].map(|lane| &graph.lanes()[lane]);
            let [own, other] = [a, b].map(|lane| junction.movements[lane.number]);
            let gap = samples(a).flat_map(|p| samples(b).map(move |q| p.distance(q))).fold(f64::MAX, f64::min);
            let conflict = a.conflicts.iter().find(|it| it.lane == theirs);
            assert!(gap > 0.8 || own.from == other.from || conflict.is_some());
            let Some(conflict) = conflict else { continue };
            close += 1;
            let controls = [own, other].map(|it| junction.control(it.from.arm).unwrap());
            let is_lesser = controls[0] != Control::Priority && controls[1] == Control::Priority;
            let turns_across = controls[0] == controls[1] && (own.turn, other.turn) == (Turn::Left, Turn::Straight);
            assert!(gap < 2.4 && (conflict.gives_way || !is_lesser && !turns_across));
        }
    }
    assert!(close > 100, "{close}");
    let tee = roads.junction(node_at(&roads, (100.0, 200.0)));
    assert_eq!(tee.approaches.iter().filter(|it| it.control == Control::Stop).count(), 1);
}

#[test]
fn signals_never_let_crossing_streets_or_walkers_go_together() {
    let roads = roads(&town(DOWNTOWN));
    let node = node_at(&roads, (100.0, 0.0));
    let (signals, arms) = (roads.junction(node).signals.as_ref().unwrap(), roads.arms(node));
    let mut seen = String::new();
    for second in (0..signals.cycle as u32).map(|it| f64::from(it) - signals.offset) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| signals.aspect(Some(arms[i]), second));
        assert!(a == c && b == d);
        let state = match (a, b, signals.aspect(None, second)) {
            (Aspect::Red, Aspect::Red, Aspect::Red) => '-',
            (Aspect::Green, Aspect::Red, Aspect::Red) | (Aspect::Red, Aspect::Green, Aspect::Red) => 'G',
            (Aspect::Amber, Aspect::Red, Aspect::Red) | (Aspect::Red, Aspect::Amber, Aspect::Red) => 'A',
            (Aspect::Red, Aspect::Red, Aspect::Green) => 'W',
            other => panic!("{other:?} at {second}"),
        };
        seen.extend((!seen.ends_with(state)).then_some(state));
    }
    assert_eq!(seen, "GA-GA-W-");
}

#[test]
fn a_wide_avenue_keeps_a_lane_for_turning() {
    let roads = roads(&town("avenue_width: 28"));
    let graph = LaneGraph::new(&roads);
    let lanes = &graph.lanes()[graph.lanes_of(Paved::Street(roads.street_near(Point::new(50.0, 0.0)).unwrap()))];
    let turning: Vec<_> = lanes.iter().filter(|it| it.usage == LaneUse::Turning).collect();
    assert_eq!(turning.len(), 2);
    for lane in turning {
        let way = lane.at(0.0).1;
        assert!(lane.next.iter().all(|&next| way.perp_dot(graph.lanes()[next].at(1e3).1) > 0.99));
    }
}

#[test]
fn narrow_streets_are_one_way_or_closed() {
    let grid = roads(&town("street_width: 4"));
    for (i, street) in grid.plan().streets.iter().enumerate() {
        assert_eq!(grid.flow(i).is_one_way(), street.width == 4.0);
    }
    let drawn = "[(width: 4, points: [(0, 100), (0, 20)]), (width: 4, points: [(-100, -50), (-40, -50)]),
        (width: 8, points: [(-40, -50), (50, -50)])]";
    let branches = roads(&format!(
        r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: 200), streets: None, extra_streets: {drawn})]"#
    ));
    let flows =
        [(0.0, 50.0), (-70.0, -50.0), (0.0, -50.0)].map(|at| branches.flow(branches.street_near(at.into()).unwrap()));
    assert_eq!(flows, [Flow::Closed, Flow::SingleTrack, Flow::TwoWay]);
}

#[test]
fn cars_turn_back_at_dead_ends_and_on_a_ring_but_not_in_a_grid() {
    let turning_back = |roads: &Roads| {
        let nodes = 0..roads.plan().intersections.len();
        nodes.filter(|&node| roads.junction(node).movements.iter().any(|it| it.turn == Turn::Back)).collect::<Vec<_>>()
    };
    assert_eq!(turning_back(&roads(&town(""))), [0; 0]);
    assert_eq!(
        turning_back(&roads(&format!("version: 2, {}", town("").replace("Grid(spacing: 100)", "None")))).len(),
        2
    );
    let suburb = roads(&town("").replace("Grid(spacing: 100)", "Suburb"));
    let (ends, graph) = (turning_back(&suburb), LaneGraph::new(&suburb));
    assert!(ends.len() > 2 && ends.iter().all(|&node| suburb.arms(node).len() == 1));
    // A turning circle is taken widely.
    assert!(ends.iter().all(|&node| graph.lanes()[graph.lanes_of(Paved::Intersection(node)).start].speed > 3.5));
}

#[test]
fn a_route_by_car_follows_lanes_and_goes_round_the_block_to_get_behind() {
    let roads = roads(&town(""));
    let graph = LaneGraph::new(&roads);
    for (to, lengths) in [((250.0, 98.0), 290.0..310.0), ((150.0, -198.0), 480.0..900.0), ((-70.0, 98.0), 340.0..400.0)]
    {
        let route = graph.route(Point::new(-50.0, 98.0), to.into()).unwrap();
        assert!(lengths.contains(&route.length), "{} m to {to:?}", route.length);
        assert!(route.points[route.points.len() - 1].truncate().distance(to.into()) < 4.0);
        let leads_on = |pair: &[usize]| {
            [&graph.lanes()[pair[0]].next[..], &graph.lanes()[pair[0]].beside].concat().contains(&pair[1])
        };
        assert!(route.steps.windows(2).all(leads_on) && (5.0..14.0).contains(&(route.length / route.seconds)));
    }
}

#[test]
fn geojson_gains_lanes_crossings_and_signals_on_request() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({})", town(DOWNTOWN))).unwrap();
    succeed(folder.path(), "plan a.ron -o a.geojson --lanes --walkways --metres");
    let all: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("a.geojson")).unwrap()).unwrap();
    let features = all["features"].as_array().unwrap();
    let by_id: std::collections::BTreeMap<_, _> =
        features.iter().map(|it| (it["properties"]["id"].as_str().unwrap(), it)).collect();
    assert_eq!(by_id.len(), features.len());
    let of_kind = |kind: &'static str| features.iter().filter(move |it| it["properties"]["kind"] == kind);
    for lane in of_kind("lane").filter(|it| it["properties"]["use"] == "driving") {
        let (next, line) =
            (lane["properties"]["next"].as_array().unwrap(), lane["geometry"]["coordinates"].as_array().unwrap());
        assert!(!next.is_empty() && by_id.contains_key(lane["properties"]["of"].as_str().unwrap()));
        assert!(
            next.iter().all(|id| by_id[id.as_str().unwrap()]["geometry"]["coordinates"][0] == line[line.len() - 1])
        );
    }
    // Seven crosses lie on an avenue, and there are 16 tees and 15 crosses in all.
    assert_eq!([of_kind("signal").count(), of_kind("crossing").count()], [7 * 4, 16 * 3 + 15 * 4]);
    assert!(of_kind("walkway").count() > of_kind("building").count());
    assert!(of_kind("street").all(|it| it["properties"]["name"].is_string()));
    assert!(of_kind("building").all(|it| it["properties"]["address"].is_string()));
    assert_eq!(fail(folder.path(), "plan a.ron -o a.svg --lanes").0, 2);
}
