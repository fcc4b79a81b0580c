//! A snapshot test of your own layout: `cargo test --example layout_snapshot`. It needs no OpenGL.
//!
//! `cargo run --example layout_snapshot > examples/layout_snapshot.txt` accepts a change.

use cityloom::{CityPlan, Config, DistrictBuilder};

fn village() -> cityloom::Result<CityPlan> {
    let district = DistrictBuilder::rect("village", [0.0, 0.0], [240.0, 160.0]).style("suburb").floors(1, 2);
    CityPlan::new(&Config::builder().seed(3).district(district.field("streets", "Grid(spacing: 120)")).build()?)
}

fn main() -> cityloom::Result<()> {
    print!("{}", cityloom::export::snapshot(&village()?));
    Ok(())
}

#[test]
fn the_village_has_not_changed() {
    let changes = cityloom::export::compare_with_snapshot(&village().unwrap(), include_str!("layout_snapshot.txt"));
    let changes = changes.expect("the file is a snapshot");
    assert!(changes.is_empty(), "{changes:#?}");
}
