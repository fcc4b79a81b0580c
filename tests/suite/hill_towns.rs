//! A version 2 town lies on its land.

use crate::support::{config, plan};
use cityloom::city::{BlockUse, Street, StreetClass};
use cityloom::geom::Point;
use cityloom::glam::DVec3;
use cityloom::world::World;
use cityloom::{CityPlan, Config};

/// It rises to the north by up to one in four.
const HILLSIDE: &str =
    "Shape(of: Flat(height: 150), area: Rect(center: (0, -5450), size: (30000, 10000)), height: 3, margin: 900)";

fn town(heights: &str, fields: &str) -> String {
    format!(
        r#"version: 2, terrain: (heights: {heights}), districts: [(name: "town", area: Rect(center: (0, 0), size: (700, 400)),
        street_width: 6, avenue_width: 9, sidewalk_width: 2, {fields})]"#
    )
}

fn length(street: &Street) -> f64 {
    street.points.windows(2).map(|pair| pair[0].truncate().distance(pair[1].truncate())).sum()
}

fn span(street: &Street) -> DVec3 {
    (street.points[street.points.len() - 1] - street.points[0]).abs()
}

fn samples(street: &Street) -> impl Iterator<Item = DVec3> {
    street.points.windows(2).flat_map(|pair| {
        let count = (pair[0].distance(pair[1]) / 2.0).ceil();
        (0..count as u32).map(move |i| pair[0].lerp(pair[1], f64::from(i) / count))
    })
}

fn mean_earthworks(plan: &CityPlan) -> f64 {
    let points: Vec<DVec3> = plan.streets.iter().flat_map(samples).collect();
    points.iter().map(|it| (it.z - plan.terrain().elevation(it.truncate())).abs()).sum::<f64>() / points.len() as f64
}

fn refusal(fields: &str) -> String {
    Config::parse("a.ron", &format!("City({fields})"))
        .and_then(|config| CityPlan::new(&config))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_mountain_does_not_lift_a_valley_floor() {
    let valley =
        "Shape(of: Flat(height: 2500), area: Rect(center: (0, 0), size: (9000, 440)), height: 300, margin: 1000)";
    assert!(plan(&town(valley, "")).streets.iter().flat_map(|it| &it.points).all(|point| point.z == 300.0));
}

#[test]
fn lanes_follow_contours_and_climb_by_hairpins_and_steps() {
    for pattern in ["Organic", "Suburb"] {
        let plan = plan(&town(HILLSIDE, &format!("streets: {pattern}")));
        let total = |keep: &dyn Fn(&Street) -> bool| plan.streets.iter().filter(|it| keep(it)).map(length).sum::<f64>();
        let level = total(&|it| it.class == StreetClass::Street && span(it).y < 0.1 * span(it).x);
        let hairpins =
            plan.streets.iter().filter(|it| length(it) > 1.5 * span(it).length() && span(it).z > 5.0).count();
        let steps = plan.streets.iter().filter(|it| it.class == StreetClass::Steps && it.width < 3.0).count();
        assert!(level > 0.5 * total(&|it| it.class == StreetClass::Street), "{pattern}: {level} m are level");
        assert!(hairpins >= 3 && steps >= 5, "{pattern}: {hairpins} hairpins and {steps} flights");
        assert!(mean_earthworks(&plan) < 1.0, "{pattern}: {}", mean_earthworks(&plan));
        assert!(total(&|it| it.class == StreetClass::Path) < 0.05 * total(&|_| true));
    }
}

#[test]
fn a_grid_stays_straight_and_turns_into_steps() {
    let plan = plan(&town(HILLSIDE, ""));
    assert!(plan.streets.iter().all(|it| length(it) < 1.02 * span(it).truncate().length()));
    let steps: Vec<&Street> = plan.streets.iter().filter(|it| it.class == StreetClass::Steps).collect();
    assert!(steps.len() > 10 && steps.iter().all(|it| span(it).y > span(it).x));
    assert!(mean_earthworks(&plan) < 1.5, "{}", mean_earthworks(&plan));
}

#[test]
fn a_quay_stays_at_the_water() {
    let coast = "Shape(of: Flat(height: 120), area: Rect(center: (0, -5275), size: (30000, 10000)), height: -4, margin: 560), sea_level: 0";
    let plan = plan(&town(coast, "streets: Organic"));
    let quay: Vec<f64> = plan.streets.iter().flat_map(samples).filter(|it| it.y < -199.0).map(|it| it.z).collect();
    assert!(quay.len() > 300 && quay.iter().all(|height| (1.0..3.0).contains(height)), "{quay:?}");
}

#[test]
fn doors_meet_the_street_and_can_be_walked_to() {
    for fields in [
        "streets: Organic",
        r#"buildings: (style: "downtown")"#,
        r#"streets: Suburb, edge: Open, buildings: (style: "suburb")"#,
    ] {
        let config = config(&town(HILLSIDE, fields));
        let mut world = World::new(&config).unwrap();
        let start = world.start(&config);
        assert_eq!(world.unreachable_doors(&start), [0; 0], "{fields}");
        let points: Vec<DVec3> = world.plan().streets.iter().flat_map(samples).collect();
        // A landmark stands behind its forecourt.
        for building in world.plan().buildings.iter().filter(|it| it.landmark().is_none()) {
            let meets = |it: &DVec3| {
                it.truncate().distance(building.door.truncate()) < 20.0 && (it.z - building.door.z).abs() < 0.7
            };
            assert!(points.iter().any(meets), "{fields}: {}", building.id);
        }
    }
}

#[test]
fn a_street_is_level_across() {
    let mut world = World::new(&config(&town(HILLSIDE, "streets: Organic"))).unwrap();
    let streets: Vec<Street> = world
        .plan()
        .streets
        .iter()
        .filter(|it| it.class == StreetClass::Street && span(it).x > 70.0)
        .cloned()
        .collect();
    let mut walker = cityloom::world::Walker::standing(DVec3::ZERO, Point::X);
    for street in &streets {
        let points: Vec<DVec3> = samples(street).collect();
        let (middle, next) = (points[points.len() / 2], points[points.len() / 2 + 1]);
        for side in [-2.5, 2.5] {
            world.send(&mut walker, middle.truncate() + (next - middle).truncate().normalize().perp() * side);
            assert!((walker.feet.z - middle.z).abs() < 0.2, "{}: {} beside {middle}", street.id, walker.feet);
        }
    }
    assert!(streets.len() > 10);
}

#[test]
fn buildings_have_near_square_corners() {
    for fields in [
        "streets: Organic",
        "streets: Radial",
        r#"streets: Suburb, buildings: (style: "downtown")"#,
        "streets: Grid(diagonals: 2)",
    ] {
        let plan = plan(&town("Flat", fields));
        for building in &plan.buildings {
            let corners = &building.footprint.outer;
            let side = |i: usize| corners[(i + 1) % corners.len()] - corners[i % corners.len()];
            let sharpest = (0..corners.len()).map(|i| side(i).angle_to(side(i + 1)).to_degrees()).fold(0.0, f64::max);
            assert!(sharpest < 112.0, "{fields}: {} has a corner of {:.0} degrees", building.id, 180.0 - sharpest);
        }
        assert!(plan.buildings.iter().map(|it| it.footprint.area()).sum::<f64>() > 0.22 * 700.0 * 400.0, "{fields}");
    }
}

#[test]
fn a_cliff_stays_green_and_a_district_on_one_is_refused() {
    let scarp = "Shape(of: Flat, area: Rect(center: (0, 5040), size: (9000, 10000)), height: 45, margin: 60)";
    let plan = plan(&town(scarp, "streets: Organic"));
    assert!(!plan.buildings.iter().any(|it| it.footprint.outer.iter().all(|corner| (-5.0..25.0).contains(&corner.y))));
    assert!(plan.buildings.iter().any(|it| it.base > 44.0) && plan.buildings.iter().any(|it| it.base < 1.0));
    let message = refusal(&town(&HILLSIDE.replace("150", "1500"), ""));
    assert!(
        message.contains("a.ron:1:") && message.contains("\"town\" is too steep") && message.contains("around ("),
        "{message}"
    );
}

#[test]
fn an_edge_is_an_avenue_a_street_or_open() {
    let on_outline = |edge: &str| {
        let plan = plan(&town("Flat", &format!("edge: {edge}, streets: Grid(spacing: 100)")));
        let widths = plan.streets.iter().filter(|it| it.points.iter().all(|point| point.x == 350.0)).map(|it| it.width);
        let reach = plan.blocks.iter().map(|it| it.outline.bounds().max.x).fold(0.0, f64::max);
        (widths.reduce(f64::max), (reach * 10.0).round() / 10.0)
    };
    assert_eq!(["Avenue", "Street", "Open"].map(on_outline), [(Some(9.0), 345.5), (Some(6.0), 347.0), (None, 350.0)]);
}

#[test]
fn open_districts_are_joined_to_their_neighbours() {
    for east in [300, 308, 340, 1200] {
        let district = |name: &str, east: i32| {
            format!(r#"(name: "{name}", area: Rect(center: ({east}, 0), size: 300), edge: Open, streets: Organic)"#)
        };
        let plan = plan(&format!("version: 2, districts: [{}, {}]", district("a", 0), district("b", east)));
        assert!(!plan.streets.iter().any(|it| it.points.iter().all(|point| point.x == -150.0)));
    }
}

#[test]
fn a_district_may_have_only_the_streets_drawn_for_it() {
    let drawn = "streets: None, parks: 0, auto_landmarks: false, extra_streets: [(points: [(-400, 0), (400, 0)])]";
    assert_eq!(plan(&town("Flat", "streets: None")).streets.len(), 4);
    let village = plan(&town("Flat", &format!("{drawn}, edge: Open")));
    assert_eq!((village.streets.len(), village.blocks.len()), (1, 2));
    assert!(village.blocks.iter().all(|it| it.land_use == BlockUse::Built) && village.buildings.len() > 60);
    assert!(village.buildings.iter().all(|it| it.door.y.abs() < 6.0));
    assert!(refusal(&town("Flat", "streets: None, edge: Open")).contains("leaves no street"));
}

#[test]
fn a_field_that_needs_version_2_says_so() {
    for field in ["edge: Street", "streets: None", "streets: Grid(center: (0, 0))"] {
        assert!(refusal(&town("Flat", field).replace("version: 2, ", "")).contains("needs `version: 2`"), "{field}");
    }
}

#[test]
fn a_revision_has_the_heights_of_a_new_plan() {
    let city = |fields: &str| {
        let east = format!(r#"(name: "east", area: Rect(center: (500, 0), size: (300, 400)), {fields})"#);
        config(
            &town(HILLSIDE, "streets: Organic, edge: Open").replace("districts: [", &format!("districts: [{east}, ")),
        )
    };
    let mut plan = CityPlan::new(&city("")).unwrap();
    for fields in ["buildings: (floors: 2)", "streets: Suburb", "avenue_width: 30"] {
        plan = plan.revised(&city(fields)).unwrap();
        assert_eq!(plan.diff(&CityPlan::new(&city(fields)).unwrap()), Default::default(), "{fields}");
    }
}

#[test]
fn an_open_edge_has_no_more_street_than_its_neighbour_and_its_road_need() {
    let plan = plan(
        r#"version: 2, districts: [
            (name: "a", area: Rect(center: (0, 0), size: 400), edge: Open, streets: None,
                extra_streets: [(points: [(-200, 0), (200, 0)])]),
            (name: "b", area: Rect(center: (300, 0), size: (200, 400))),
            (name: "c", area: Polygon(points: [(-600, 30), (-800, 130), (-800, -70)])),
        ]"#,
    );
    let points = || plan.streets.iter().flat_map(|street| &street.points);
    let along_the_top = points().filter(|it| it.y > 199.0).map(|it| it.x).fold(f64::MAX, f64::min);
    assert!(along_the_top > 160.0, "{along_the_top}");
    assert!(points().filter(|it| (it.x + 200.0).abs() < 0.01).all(|it| (0.0..=30.0).contains(&it.y)));
    assert_eq!(plan.broken_rules(), Vec::<String>::new());
}
