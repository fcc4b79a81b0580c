//! A city reviews like code: the same config gives the same plan, and an edit changes only its own district.

use crate::support::{config, plan};
use cityloom::CityPlan;

const HILLS: &str = "terrain: (heights: Perlin(range: (-4, 40), wavelength: 500), sea_level: 0)";
const WEST: &str = r#"(name: "west", area: Rect(center: (-250, 0), size: 500), streets: Organic)"#;
const EAST: &str = r#"(name: "east", area: Rect(center: (200, 30), size: 400))"#;

fn city(districts: &[&str]) -> CityPlan {
    plan(&format!("{HILLS}, districts: [{}]", districts.join(", ")))
}

#[test]
fn district_order_and_thread_count_change_nothing() {
    let on = |threads, districts: [&str; 2]| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| city(&districts))
    };
    assert_eq!(on(1, [WEST, EAST]).diff(&on(7, [EAST, WEST])), Default::default());
}

#[test]
fn editing_one_district_leaves_the_other_as_it_was() {
    let before = city(&[WEST, EAST]);
    let edits = [
        r#"(name: "east", area: Rect(center: (200, 30), size: 400), streets: Radial, avenue_width: 30)"#,
        r#"(name: "a first", area: Rect(center: (199, -90), size: 400))"#,
        r#"(name: "east", area: Rect(center: (3000, 900), size: 400))"#,
    ];
    for edit in edits {
        let diff = before.diff(&city(&[WEST, edit]));
        let mut touched = diff.added.iter().chain(&diff.removed).chain(&diff.changed);
        assert!(!diff.is_empty());
        assert_eq!(touched.find(|id| id.contains("-west")), None, "after {edit}");
    }
}

#[test]
fn a_place_changes_only_its_own_block() {
    let diff = city(&[EAST]).diff(&city(&[&EAST.replace("400))", "400), places: [Square(at: (240, 70))])")]));
    let block = diff.changed[0].trim_start_matches("block-");
    assert!(diff.added.is_empty() && diff.changed.len() == 1 && diff.removed.iter().all(|id| id.contains(block)));
}

#[test]
fn a_district_with_its_own_seed_ignores_the_citys() {
    let with_seeds = |own: &str, city: u64| {
        CityPlan::new(&config(&format!("districts: [{}]", WEST.replace("Organic", own))).with_seed(city)).unwrap()
    };
    assert!(with_seeds("Organic, seed: 4", 1).diff(&with_seeds("Organic, seed: 4", 2)).is_empty());
    assert!(!with_seeds("Organic", 1).diff(&with_seeds("Organic", 2)).is_empty());
}

#[test]
fn an_outline_reads_alike_however_it_is_listed() {
    let outlined = |points: &str| city(&[&format!(r#"(name: "ell", area: Polygon(points: [{points}]))"#)]);
    let clockwise = outlined("(200, 400), (200, 200), (500, 200), (500, 0), (0, 0), (0, 0), (0, 400), (200, 400)");
    assert!(outlined("(0, 0), (500, 0), (500, 200), (200, 200), (200, 400), (0, 400)").diff(&clockwise).is_empty());
}
