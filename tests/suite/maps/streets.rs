//! A map's streets: their lines, widths, junctions and heights.

use super::{At, Osm};
use cityloom::CityPlan;
use cityloom::city::{Street, StreetClass};
use cityloom::geom::Point;

/// How far a street's line is from a point, and its height there.
fn passing(street: &Street, at: At) -> (f64, f64) {
    let beside = street.points.windows(2).map(|pair| {
        let (start, course) = (pair[0].truncate(), (pair[1] - pair[0]).truncate());
        let share = ((Point::from(at) - start).dot(course) / course.length_squared()).clamp(0.0, 1.0);
        let nearest = pair[0].lerp(pair[1], share);
        (nearest.truncate().distance(at.into()), nearest.z)
    });
    beside.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn named<'a>(plan: &'a CityPlan, name: &'a str) -> impl Iterator<Item = &'a Street> {
    plan.streets.iter().filter(move |street| street.name.as_deref() == Some(name))
}

fn nearest<'a>(plan: &'a CityPlan, name: &'a str, at: At) -> &'a Street {
    named(plan, name).min_by(|a, b| passing(a, at).0.total_cmp(&passing(b, at).0)).unwrap()
}

fn height(plan: &CityPlan, name: &str, at: At) -> f64 {
    passing(nearest(plan, name, at), at).1
}

fn steepest(street: &Street) -> f64 {
    let steps = street.points.windows(2).map(|pair| pair[1] - pair[0]);
    steps.map(|step| step.z.abs() / step.truncate().length().max(1.0)).fold(0.0, f64::max)
}

fn is_paved(plan: &CityPlan, at: At) -> bool {
    plan.roadways.iter().any(|roadway| roadway.outline.contains(at.into()))
}

fn arms_near(plan: &CityPlan, at: At, reach: f64) -> Vec<usize> {
    let is_near = |&node: &usize| plan.intersections[node].position.truncate().distance(at.into()) < reach;
    let arms = |node: usize| plan.streets.iter().flat_map(|it| [it.from, it.to]).filter(|&end| end == node).count();
    (0..plan.intersections.len()).filter(is_near).map(arms).collect()
}

#[test]
fn streets_keep_their_line_and_direction() {
    let mut map = Osm::reaching(200.0);
    map.way(&[(-300.0, 0.0), (0.0, 0.0), (100.0, 0.0), (100.0, 300.0)], "highway=primary, name=Main, width=40'");
    map.way(&[(0.0, 0.0), (0.0, 150.0)], "highway=residential, name=Back, oneway=-1");
    map.way(&[(0.0, 0.0), (0.0, -100.0)], "highway=residential, name=Close");
    map.node((0.0, -100.0), "highway=turning_circle");
    map.way(&[(-150.0, 8.0), (-20.0, 8.0)], "highway=footway, footway=sidewalk");
    map.way(&[(-80.0, 8.0), (-80.0, 90.0)], "highway=steps, name=Stairs");
    let plan = map.plan();

    let main = nearest(&plan, "Main", (50.0, 0.0));
    assert_eq!((main.class, main.one_way), (StreetClass::Avenue, false));
    assert!((main.width - 12.19).abs() < 0.01, "{}", main.width);
    assert!(passing(main, (50.0, 0.0)).0 < 0.1);
    assert!((1.0..4.0).contains(&passing(main, (100.0, 0.0)).0), "its corner is rounded");
    let back = nearest(&plan, "Back", (0.0, 80.0));
    assert!(back.one_way && back.points[0].y > 149.0);
    assert!(is_paved(&plan, (6.0, -100.0)) && !is_paved(&plan, (6.0, -80.0)));
    assert!(plan.streets.iter().all(|street| street.class != StreetClass::Path), "the sidewalk is dropped");
    assert_eq!(arms_near(&plan, (-80.0, 0.0), 1.0), [3], "the steps go on to the street");
}

#[test]
fn close_junctions_merge_and_small_rings_become_roundabouts() {
    let mut map = Osm::reaching(200.0);
    map.way(&[(-300.0, -6.0), (-6.0, -6.0), (6.0, -6.0), (300.0, -6.0)], "highway=primary, oneway=yes");
    map.way(&[(300.0, 6.0), (6.0, 6.0), (-6.0, 6.0), (-300.0, 6.0)], "highway=primary, oneway=yes");
    map.way(&[(6.0, -300.0), (6.0, -6.0), (6.0, 6.0), (6.0, 300.0)], "highway=primary, oneway=yes");
    map.way(&[(-6.0, 300.0), (-6.0, 6.0), (-6.0, -6.0), (-6.0, -300.0)], "highway=primary, oneway=yes");
    let round = |step: i32| Point::new(120.0, 120.0) + 10.0 * Point::from_angle(f64::from(step * 30).to_radians());
    let ring: Vec<At> = (0..12).map(|step| round(step).into()).collect();
    map.ring(&ring, "highway=tertiary, junction=roundabout");
    for (step, end) in [(0, (300.0, 120.0)), (3, (120.0, 300.0)), (6, (50.0, 120.0))] {
        map.way(&[ring[step], end], "highway=tertiary");
    }
    map.way(&[(-150.0, 100.0), (-50.0, 100.0)], "highway=residential");
    map.way(&[(-100.0, 50.0), (-100.0, 150.0)], "highway=residential");
    let plan = map.plan();

    assert_eq!(arms_near(&plan, (0.0, 0.0), 40.0), [8]);
    assert!(!is_paved(&plan, (60.0, 0.0)), "the carriageways have a median");
    assert_eq!(arms_near(&plan, (120.0, 120.0), 40.0), [3]);
    assert_eq!(plan.intersections.iter().filter(|it| it.roundabout.is_some()).count(), 1);
    assert_eq!(arms_near(&plan, (-100.0, 100.0), 1.0), [4], "streets that cross with no node meet");
}

#[test]
fn a_street_narrows_between_buildings_and_passes_through_one_on_its_line() {
    let mut map = Osm::reaching(200.0);
    map.way(&[(-150.0, 0.0), (150.0, 0.0)], "highway=secondary, name=Lane, lanes=4");
    map.rectangle((-20.0, 3.0), (20.0, 20.0), "building=yes");
    map.rectangle((-20.0, -20.0), (20.0, -4.0), "building=yes");
    map.way(&[(-150.0, 100.0), (150.0, 100.0)], "highway=residential, name=Gate");
    map.rectangle((-8.0, 85.0), (8.0, 115.0), "building=yes, building:levels=4");
    map.way(&[(-100.0, 100.0), (-100.0, 140.0)], "highway=service");
    map.rectangle((-110.0, 140.0), (-90.0, 150.0), "building=garage");
    let plan = map.plan();

    assert!(is_paved(&plan, (0.0, 2.0)) && is_paved(&plan, (0.0, -3.0)));
    assert!(!is_paved(&plan, (0.0, 2.9)) && !is_paved(&plan, (0.0, -3.9)));
    assert!(is_paved(&plan, (-100.0, 139.0)) && !is_paved(&plan, (-100.0, 140.5)), "a dead end stops at the wall");
    assert_eq!([-100.0, 0.0, 100.0].map(|east| nearest(&plan, "Gate", (east, 100.0)).tunnel), [false, true, false]);
}

#[test]
fn stacked_roads_keep_their_order_their_headroom_and_a_drivable_grade() {
    let mut map = Osm::reaching(450.0);
    let roads = [("Deep", -2), ("Under", -1), ("Ground", 0), ("Over", 1), ("High", 2)];
    for (i, (name, layer)) in roads.into_iter().enumerate() {
        let at = |along: f64| At::from(along * Point::from_angle((36.0 * i as f64).to_radians()));
        let structure = ["tunnel=yes", "lit=yes", "bridge=yes"][(i32::signum(layer) + 1) as usize];
        let tags = format!("highway=secondary, name={name}");
        map.way(&[at(-400.0), at(-50.0)], &tags);
        map.way(&[at(-50.0), at(50.0)], &format!("{tags}, {structure}, layer={layer}"));
        map.way(&[at(50.0), at(400.0)], &tags);
    }
    let plan = map.plan();

    let heights = roads.map(|(name, _)| height(&plan, name, (0.0, 0.0)));
    assert!(heights.windows(2).all(|pair| (5.5..8.0).contains(&(pair[1] - pair[0]))), "{heights:?}");
    assert!((heights[2] - height(&plan, "Ground", (390.0, 0.0))).abs() < 0.1, "{heights:?}");
    assert!(plan.streets.iter().all(|street| steepest(street) < 0.165));
}

#[test]
fn the_decks_of_a_double_bridge_lie_one_over_the_other() {
    let mut map = Osm::reaching(600.0);
    for (name, layer, north, away) in [("Lower", 1, 0.0, -120.0), ("Upper", 2, 1.0, 120.0)] {
        let tags = format!("highway=primary, name={name}");
        map.way(&[(-550.0, away), (-200.0, north)], &tags);
        map.way(&[(-200.0, north), (200.0, north)], &format!("{tags}, bridge=yes, layer={layer}"));
        map.way(&[(200.0, north), (550.0, away)], &tags);
    }
    let plan = map.plan();

    for east in [-150.0, -50.0, 0.0, 120.0] {
        let gap = height(&plan, "Upper", (east, 0.0)) - height(&plan, "Lower", (east, 0.0));
        assert!(gap > 4.5, "{gap} m at {east}");
    }
}

#[test]
fn a_slip_road_has_its_motorways_height_until_they_part() {
    let mut map = Osm::reaching(400.0);
    map.way(&[(-500.0, 0.0), (-20.0, 0.0)], "highway=motorway, name=Main");
    map.way(&[(-20.0, 0.0), (20.0, 0.0)], "highway=motorway, name=Main, bridge=yes");
    map.way(&[(20.0, 0.0), (30.0, 0.0), (500.0, 0.0)], "highway=motorway, name=Main");
    map.way(&[(30.0, 0.0), (130.0, -4.0), (300.0, -90.0)], "highway=motorway_link, name=Slip");
    map.way(&[(0.0, -300.0), (0.0, 300.0)], "highway=primary");
    let plan = map.plan();

    for east in [50.0, 80.0, 110.0] {
        let [main, slip] = ["Main", "Slip"].map(|name| height(&plan, name, (east, 0.0)));
        assert!((main - slip).abs() < 0.25, "{main} and {slip} at {east}");
    }
    assert!(height(&plan, "Main", (80.0, 0.0)) > height(&plan, "Main", (300.0, 0.0)) + 1.0);
}

#[test]
fn a_path_that_cannot_get_under_a_street_is_dropped() {
    let mut map = Osm::reaching(200.0);
    map.way(&[(-300.0, 0.0), (-12.0, 0.0), (12.0, 0.0), (300.0, 0.0)], "highway=primary, name=Main");
    map.way(&[(-12.0, 0.0), (-6.0, 9.0), (6.0, -9.0), (12.0, 0.0)], "highway=footway, tunnel=yes, name=Short");
    map.way(&[(100.0, -80.0), (100.0, -15.0)], "highway=footway");
    map.way(&[(100.0, -15.0), (100.0, 15.0)], "highway=footway, tunnel=yes, name=Subway");
    map.way(&[(100.0, 15.0), (100.0, 80.0)], "highway=footway");
    let plan = map.plan();

    assert_eq!(named(&plan, "Short").count(), 0);
    assert!(height(&plan, "Main", (100.0, 0.0)) - height(&plan, "Subway", (100.0, 0.0)) > 3.3);
    assert!(named(&plan, "Main").all(|street| steepest(street) < 0.001));
}

#[test]
fn doubled_ways_and_nodes_a_finger_apart_make_one_street() {
    let mut map = Osm::reaching(200.0);
    map.way(&[(-100.0, 0.0), (0.0, 0.0), (0.02, 0.0), (100.0, 0.0)], "highway=residential");
    map.way(&[(100.0, 0.0), (0.02, 0.0), (0.0, 0.0), (-100.0, 0.0)], "highway=service");
    map.way(&[(0.0, 0.0), (0.0, 100.0)], "highway=residential");
    map.way(&[(0.02, 0.0), (0.0, -100.0)], "highway=residential");
    let plan = map.plan();

    assert_eq!((plan.streets.len(), arms_near(&plan, (0.0, 0.0), 5.0)), (4, vec![4]));
}
