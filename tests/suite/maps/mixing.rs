//! Written districts in and beside a map, and a map's plan as it changes.

use super::Osm;
use cityloom::CityPlan;
use cityloom::city::StreetClass;
use cityloom::geom::Point;
use cityloom::roads::Roads;
use std::collections::BTreeSet;

/// Its streets run on past its border, 200 m from the middle. Each of its four inner blocks has a house.
fn town() -> Osm {
    let mut map = Osm::reaching(200.0);
    map.grid(&[-300.0, -120.0, 0.0, 120.0, 300.0], "highway=residential");
    for (east, north) in [(-60.0, -20.0), (60.0, -20.0), (-60.0, 10.0), (60.0, 10.0)] {
        map.rectangle((east, north), (east + 12.0, north + 10.0), "building=house");
    }
    map
}

fn with_district(centre: (i32, i32)) -> CityPlan {
    town().plan_with("", &format!(r#"districts: [(name: "new", area: Rect(center: {centre:?}, size: 200))]"#))
}

fn is_one_network(plan: &CityPlan) -> bool {
    let mut reached = BTreeSet::from([0]);
    for _ in 0..plan.intersections.len() {
        let touched = plan.streets.iter().filter(|it| reached.contains(&it.from) || reached.contains(&it.to));
        reached.extend(touched.flat_map(|it| [it.from, it.to]).collect::<Vec<_>>());
    }
    reached.len() == plan.intersections.len()
}

fn roads(plan: &CityPlan) -> usize {
    plan.streets.iter().filter(|street| street.class == StreetClass::Road).count()
}

#[test]
fn a_district_beside_a_map_is_joined_by_the_streets_that_lead_to_it() {
    let plan = with_district((380, 60));
    let crosses_the_gap =
        |points: &[glam::DVec3]| points.iter().any(|it| it.x < 200.0) && points.iter().any(|it| it.x > 270.0);
    assert_eq!(plan.streets.iter().filter(|street| crosses_the_gap(&street.points)).count(), 2);
    assert!(is_one_network(&plan) && roads(&plan) == 0);
    assert_eq!(Roads::new(plan).broken_rules(), Vec::<String>::new());
}

#[test]
fn a_distant_district_gets_a_road() {
    let plan = with_district((700, 600));
    assert!(is_one_network(&plan) && roads(&plan) == 1);
}

#[test]
fn a_district_replaces_what_the_map_has_under_it() {
    let plan = with_district((130, -20));
    let stands = |corner: Point| {
        plan.buildings.iter().any(|building| building.footprint.outer.iter().any(|it| it.distance(corner) < 0.1))
    };
    assert!(stands(Point::new(-60.0, 10.0)) && !stands(Point::new(60.0, 10.0)));
    assert!(plan.streets.iter().all(|street| !street.tunnel));
    let in_town =
        plan.streets.iter().filter(|street| street.points.iter().all(|it| it.x.abs() < 130.0 && it.y.abs() < 130.0));
    assert!(in_town.count() > 8 && roads(&plan) == 0);
}

#[test]
fn a_new_street_changes_the_plan_only_near_itself() {
    let (before, mut map) = (town().plan(), town());
    map.way(&[(120.0, 60.0), (180.0, 60.0)], "highway=residential");
    let config = map.config("", "");
    let after = before.revised(&config).unwrap();

    assert!(after.diff(&CityPlan::new(&config).unwrap()).is_empty());
    let diff = before.diff(&after);
    let changes = [diff.added, diff.removed, diff.changed].concat().join(" ");
    assert!(changes.contains("street-120e60n-180e60n"), "{changes}");
    assert!(!changes.contains("building") && !changes.contains("120w"), "{changes}");
}
