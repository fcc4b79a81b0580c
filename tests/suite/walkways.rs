//! The graph that people walk on.

use crate::support::{roads, town};
use cityloom::geom::Point;
use cityloom::roads::{WalkwayKind, Walkways};
use std::collections::BTreeSet;

const MIXED: &str = r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: 400), streets: Grid(spacing: 100),
    parks: 0, places: [Park(at: (-150, 150)), Roundabout(at: (100, -100))],
    extra_streets: [(kind: Pedestrian, points: [(0, 50), (200, 50)]), (kind: Steps, points: [(-200, -50), (0, -50)])])]"#;

#[test]
fn only_crossings_are_in_the_roadway_and_nothing_is_in_a_building() {
    let roads = roads(MIXED);
    let (plan, walkways) = (roads.plan(), Walkways::new(&roads));
    let kinds: BTreeSet<&str> = walkways.ways().iter().map(|way| way.kind.name()).collect();
    assert_eq!(Vec::from_iter(kinds), ["crossing", "door", "park_path", "path", "sidewalk", "steps"]);
    for way in walkways.ways() {
        for point in way.points.windows(2).map(|pair| pair[0].midpoint(pair[1])) {
            assert!(!plan.buildings.iter().any(|it| it.footprint.contains(point)), "{way:?}");
            let is_at_a_path = (point.y.abs() - 50.0).abs() < 9.0;
            let is_paved = plan.roadways.iter().any(|it| it.outline.contains(point));
            assert!(!is_paved || is_at_a_path || way.kind == WalkwayKind::Crossing, "{way:?}");
        }
    }
}

#[test]
fn a_route_on_foot_goes_from_door_to_door_and_cuts_through_a_park() {
    let roads = roads(MIXED);
    let (buildings, walkways) = (&roads.plan().buildings, Walkways::new(&roads));
    for (from, to) in buildings.iter().zip(buildings.iter().rev()).step_by(40) {
        let route = walkways.route(from.door.truncate(), to.door.truncate()).unwrap();
        assert_eq!([route.points[0], route.points[route.points.len() - 1]], [from.door, to.door]);
        assert!(route.length < 2.0 * from.door.distance(to.door) + 120.0);
    }
    let across = walkways.route(Point::new(-190.0, 190.0), Point::new(-106.0, 106.0)).unwrap();
    assert!(across.steps.iter().any(|&way| walkways.ways()[way].kind == WalkwayKind::ParkPath));
}

#[test]
fn a_ring_with_no_junction_is_crossed_once() {
    let roads = roads(&format!("version: 2, {}", town("").replace("Grid(spacing: 100)", "None")));
    assert_eq!(Walkways::new(&roads).ways().iter().filter(|way| way.kind == WalkwayKind::Crossing).count(), 1);
}
