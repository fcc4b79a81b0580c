//! Large configs are planned, and those past a stated limit are refused. `benches/scaling.rs` times the same kinds.

use crate::support::{config, plan};
use cityloom::export::snapshot;
use cityloom::{CityPlan, Config};

fn refusal(fields: &str) -> String {
    Config::parse("big.ron", &format!("City({fields})")).unwrap_err().to_string()
}

fn drawn(size: i32, lines: impl Iterator<Item = [(i32, i32); 2]>) -> String {
    let streets: Vec<String> = lines.map(|ends| format!("(points: {ends:?}, width: 4)")).collect();
    format!(
        r#"districts: [(name: "a", area: Rect(center: (0, 0), size: {size}), extra_streets: [{}])]"#,
        streets.join(",")
    )
}

#[test]
fn a_city_too_dense_to_plan_is_refused_by_its_limit() {
    let city = |fields: &str| format!(r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 20000), {fields})]"#);
    assert!(refusal(&city("streets: Grid(spacing: 30)")).contains("about 444444 blocks; the limit is 250000"));
    assert!(refusal(&city("flats: Frontage(width: 4)")).contains("flats; the limit is 3000000"));
    let zoned = "zoning: (area: Rect(center: (0, 0), size: 20000), mix: [(streets: Organic(spacing: 30))])";
    assert!(refusal(zoned).contains("`zoning.area` would make about 444444 blocks"));
    config(&city(""));
}

#[test]
fn drawn_streets_that_crowd_or_run_too_far_are_refused() {
    let star = drawn(1000, (-150..150).map(|i| [(3 * i + 50, 550), (50 - 3 * i, -450)]));
    assert!(refusal(&star).contains("cross too often around (50, 50); the limit is 300"));
    let long = drawn(1000, (0..60).map(|i| [(-90_000, i * 8), (90_000, i * 8)]));
    assert!(refusal(&long).contains("10800 km; the limit is 10000 km"));
}

#[test]
fn many_drawn_streets_cross() {
    let lines = (-20..20).flat_map(|i| [[(i * 25, -600), (i * 25, 600)], [(-600, i * 25), (600, i * 25)]]);
    assert!(plan(&drawn(1010, lines)).intersections.len() > 1500);
}

#[test]
fn drawn_streets_outside_the_district_change_nothing() {
    let far = (0..3000).map(|i| [(1000 + i * 31 % 90_000, 90_000), (91_000 - i * 29 % 90_000, -90_000)]);
    assert_eq!(snapshot(&plan(&drawn(300, far))), snapshot(&plan(&drawn(300, [].into_iter()))));
}

#[test]
fn many_districts_become_one_network() {
    let district = |i: i32, gap: i32| {
        let (east, north) = (i % 8 * (100 + gap), i / 8 * (100 + gap));
        format!(r#"(name: "d{i}", area: Rect(center: ({east}, {north}), size: 100), parks: 1)"#)
    };
    let city = plan(&format!("districts: [{}]", (0..64).map(|i| district(i, 60)).collect::<Vec<_>>().join(",")));
    assert_eq!(city.streets.iter().filter(|street| street.class.name() == "road").count(), 63);

    // These come close only where neither has a junction, so each needs a link of its own.
    let disc = |i: i32| {
        let corners = (0..24).map(|k| (f64::from(k) * 15.0).to_radians().sin_cos());
        let points: Vec<_> = corners.map(|(sine, cosine)| (f64::from(i * 88) + 40.0 * cosine, 40.0 * sine)).collect();
        format!(r#"(name: "d{i}", area: Polygon(points: {points:?}), streets: Grid(rotation: 45))"#)
    };
    assert_eq!(plan(&format!("districts: [{}]", (0..40).map(disc).collect::<Vec<_>>().join(","))).districts.len(), 40);
}

#[test]
fn a_style_is_found_among_thousands() {
    let styles: Vec<String> = (1..5000).map(|i| format!(r#""s{i}": Style(floors: {})"#, i % 200 + 1)).collect();
    let city = |style: &str| {
        let district = format!(r#"(name: "a", area: Rect(center: (0, 0), size: 100), buildings: (style: "{style}"))"#);
        format!("styles: {{{}}}, districts: [{district}]", styles.join(","))
    };
    assert_eq!(CityPlan::new(&config(&city("S4206"))).unwrap().buildings[0].floors, 7);
    assert!(refusal(&city("villa")).len() < 1000);
}
