//! Changing a loaded world to a new config.

use crate::support::{config, meshes, shapes};
use cityloom::export::snapshot;
use cityloom::glam::DVec3;
use cityloom::world::{Reach, Walker, World};
use cityloom::{CityPlan, Config};
use std::sync::Arc;

const REACH: Reach = Reach { view_distance: 1200.0, detail_distance: 60.0 };

fn towns(west: &str, rest: &str) -> Config {
    config(&format!(
        r#"districts: [(name: "a", area: Rect(center: (-400, 0), size: 300), {west}), (name: "b", area: Rect(center: (400, 0), size: 300))], {rest}"#
    ))
}

#[test]
fn a_revised_world_is_the_same_as_a_new_one_and_keeps_what_did_not_change() {
    let mut world = World::new(&towns("", "")).unwrap();
    world.load(DVec3::ZERO, REACH);
    let mut reviser = world.reviser();
    let edits = [
        ("", "appearance: (time: 3)", 1.0..=1.0),
        ("buildings: (floors: 9)", "", 0.7..=0.99),
        ("streets: Organic, avenue_width: 30", "", 0.2..=0.99),
        ("", r#"styles: {"townhouse": Style(roofs: ["flat"])}"#, 0.05..=0.99),
        ("", "terrain: (heights: Flat(height: 5))", 0.0..=0.0),
    ];
    for (west, rest, kept) in edits {
        let (edited, before) = (towns(west, rest), meshes(&world));
        world.adopt(reviser.revise(&edited).unwrap());
        while world.stream(DVec3::ZERO, REACH) > 0 {
            std::thread::yield_now();
        }
        let mut fresh = World::new(&edited).unwrap();
        fresh.load(DVec3::ZERO, REACH);
        assert_eq!(snapshot(world.plan()), snapshot(fresh.plan()), "{west}{rest}");
        assert!(shapes(&world) == shapes(&fresh), "{west}{rest}");
        let same = meshes(&world).iter().filter(|mesh| before.iter().any(|old| Arc::ptr_eq(old, mesh))).count();
        assert!(kept.contains(&(same as f64 / before.len() as f64)), "{west}{rest} kept {same} of {}", before.len());
    }
}

#[test]
fn a_revised_town_on_hills_is_the_same_as_a_new_one() {
    let town = |fields: &str, zoning: &str| {
        config(&format!(
            r#"version: 2, terrain: (heights: Perlin(range: (0, 120), wavelength: 900)),
            districts: [(name: "a", area: Rect(center: (0, 0), size: 300), {fields})],
            zoning: (area: Rect(center: (0, 0), size: 1100), district_size: 400, {zoning})"#
        ))
    };
    let mut plan = CityPlan::new(&town("", "")).unwrap();
    for (fields, zoning) in
        [("buildings: (floors: 9)", ""), ("streets: Organic", ""), ("edge: Street", ""), ("", "seed: 5")]
    {
        let edited = town(fields, zoning);
        let revised = plan.revised(&edited).unwrap();
        assert!(!revised.diff(&plan).is_empty(), "{fields}{zoning}");
        assert_eq!(revised.diff(&CityPlan::new(&edited).unwrap()), Default::default(), "{fields}{zoning}");
        plan = revised;
    }
}

#[test]
fn a_saved_heightmap_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let save = |side: u32, grey: u8| {
        image::GrayImage::from_pixel(side, side, [grey].into()).save(folder.path().join("h.png")).unwrap()
    };
    std::fs::write(folder.path().join("a.ron"), r#"City(terrain: (heights: Image(path: "h.png", range: (0, 255))))"#)
        .unwrap();
    save(2, 10);
    let config = Config::load(folder.path().join("a.ron")).unwrap();
    let plan = CityPlan::new(&config).unwrap();
    save(40, 70);
    assert_eq!(plan.revised(&config).unwrap().terrain().elevation([0.0; 2].into()).round(), 70.0);
    assert!(config.files().contains(&folder.path().join("h.png")));
}

#[test]
fn a_walker_left_inside_a_new_building_is_moved_to_a_clear_floor() {
    let mut world = World::new(&towns("parks: 1", "")).unwrap();
    world.adopt(
        world.reviser().revise(&towns(r#"flats: Whole, buildings: (style: "downtown", floors: 3)"#, "")).unwrap(),
    );
    let building = world.plan().buildings[0].clone();
    let inside = building
        .door
        .truncate()
        .move_towards(building.footprint.bounds().min.midpoint(building.footprint.bounds().max), 2.0);
    let mut walker = Walker::standing(inside.extend(0.15), [1.0, 0.0].into());
    let aimed = world.building_in_sight(&cityloom::scene::Camera::looking_at(inside.extend(90.0), inside.extend(0.0)));
    assert_eq!(aimed.unwrap().id, building.id);
    world.rescue(&mut walker);
    let there = world.whereabouts(&walker).unwrap();
    assert!((there.building, there.floor) == (0, 0) && walker.feet.truncate().distance(inside) < 3.0);
}

#[test]
fn a_revision_is_right_whatever_a_caller_did_to_the_old_plan() {
    let config = towns("", "");
    let fresh = CityPlan::new(&config).unwrap();
    let changes: [fn(&mut CityPlan); 6] = [
        |plan| plan.buildings.clear(),
        |plan| plan.flats.reverse(),
        |plan| plan.buildings[3].floors += 1,
        |plan| plan.blocks[0].outline.outer[0].x += 1.0,
        |plan| plan.streets[0].width = 1.0,
        |plan| _ = plan.intersections.pop(),
    ];
    for change in changes {
        let mut plan = CityPlan::new(&config).unwrap();
        change(&mut plan);
        assert_eq!(plan.revised(&config).unwrap().diff(&fresh), Default::default());
    }
    let mut plan = fresh;
    plan.flats.clear();
    assert!(plan.broken_rules()[0].ends_with("refers to nothing"));
}
