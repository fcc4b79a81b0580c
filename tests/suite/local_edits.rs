//! In version 2, the buildings that are far from an edit keep their id, footprint, floors and style.

use crate::support::plan;
use cityloom::CityPlan;
use cityloom::city::Building;
use cityloom::geom::Point;
use std::collections::HashMap;

const HILLS: [&str; 2] = ["Perlin(range: (5, 40), wavelength: 1000)", "Perlin(range: (0, 150), wavelength: 1100)"];

fn kept_share(before: &CityPlan, after: &CityPlan, is_far: impl Fn(Point) -> bool) -> f64 {
    let by_id: HashMap<&str, &Building> = after.buildings.iter().map(|it| (it.id.as_str(), it)).collect();
    let far: Vec<&Building> =
        before.buildings.iter().filter(|it| it.footprint.outer.iter().all(|&at| is_far(at))).collect();
    let is_kept = |old: &&&Building| {
        by_id
            .get(old.id.as_str())
            .is_some_and(|new| (&new.footprint, new.floors, new.style()) == (&old.footprint, old.floors, old.style()))
    };
    assert!(far.len() > 200 && !before.diff(after).is_empty());
    far.iter().filter(is_kept).count() as f64 / far.len() as f64
}

#[test]
fn edits_to_a_district_stay_local() {
    for (pattern, hills) in
        ["Grid(rotation: 20)", "Organic", "Radial", "Suburb"].into_iter().flat_map(|it| HILLS.map(|hills| (it, hills)))
    {
        let town = |east: i32, heights: &str, more: &str| {
            let outline = format!("[(-500, -400), (300, -420), ({east}, -20), (320, 430), (-480, 380)]");
            plan(&format!(
                r#"version: 2, terrain: (heights: {heights}), districts: [(name: "a", area: Polygon(points: {outline}), streets: {pattern}, {more})]"#
            ))
        };
        let before = town(450, hills, "");
        let knoll = format!("Shape(of: {hills}, area: Rect(center: (-300, 200), size: 20), height: 60, margin: 40)");
        let shares = [
            kept_share(&before, &town(453, hills, ""), |at| at.x < 100.0),
            kept_share(&before, &town(450, hills, "extra_streets: [(points: [(-400, -300), (-300, -200)])]"), |at| {
                at.distance((-350.0, -250.0).into()) > 270.0
            }),
            kept_share(&before, &town(450, &knoll, ""), |at| at.distance((-300.0, 200.0).into()) > 255.0),
        ];
        assert!(shares.iter().all(|&share| share >= 0.95), "{pattern} on {hills}: {shares:?}");
    }
}

#[test]
fn moving_a_corner_of_a_zoning_area_stays_local() {
    let city = |east: i32| {
        let outline = format!("[(-1100, -900), (700, -950), ({east}, 0), (750, 900), (-1050, 850)]");
        plan(&format!(
            "version: 2, terrain: (heights: {}), zoning: (area: Polygon(points: {outline}), district_size: 500)",
            HILLS[0]
        ))
    };
    let before = city(1000);
    assert!(before.stats().area_km2 > 3.4, "{:?}", before.stats());
    assert!(kept_share(&before, &city(1005), |at| at.x < 500.0) >= 0.95);
}

#[test]
fn another_district_keeps_every_building() {
    let city = |fields: &str| {
        let west = r#"(name: "west", area: Rect(center: (-250, 0), size: 500), streets: Organic)"#;
        plan(&format!(
            r#"version: 2, terrain: (heights: {}), districts: [{west}, (name: "east", area: Rect(center: (200, 0), size: 400), {fields})]"#,
            HILLS[1]
        ))
    };
    assert_eq!(kept_share(&city(""), &city("streets: Suburb, avenue_width: 24"), |at| at.x < 0.0), 1.0);
}
