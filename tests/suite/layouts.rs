//! Street layouts: known answers, and snapshots of each pattern.

use crate::support::{plan, town};
use cityloom::CityPlan;
use cityloom::city::{BlockUse, Shape, StreetClass};
use cityloom::export::snapshot;
use cityloom::geom::Point;

/// Ends, bends, tees, crosses and stars.
fn shapes(plan: &CityPlan) -> [usize; 5] {
    [Shape::End, Shape::Bend, Shape::Tee, Shape::Cross, Shape::Star]
        .map(|shape| plan.intersections.iter().filter(|node| node.shape == shape).count())
}

fn district(size: &str, streets: &str) -> CityPlan {
    plan(&format!(r#"districts: [(name: "town", area: Rect(center: (0, 0), size: {size}), streets: {streets})]"#))
}

/// Two districts of 400 m on a 100 m grid, the second with its centre here.
fn pair(centre: &str, fields: &str) -> CityPlan {
    let one = |name: &str, centre: &str, fields: &str| {
        format!(r#"(name: "{name}", area: Rect(center: {centre}, size: 400), streets: Grid(spacing: 100), {fields})"#)
    };
    plan(&format!("districts: [{}, {}]", one("a", "(0, 0)", ""), one("b", centre, fields)))
}

fn roads(plan: &CityPlan) -> usize {
    plan.streets.iter().filter(|street| street.class == StreetClass::Road).count()
}

#[test]
fn each_pattern_keeps_its_layout() {
    for pattern in ["Grid", "Organic", "Radial", "Suburb"] {
        insta::assert_snapshot!(pattern.to_lowercase(), snapshot(&district("(380, 300)", pattern)));
    }
}

#[test]
fn a_grid_has_the_same_counts_at_any_angle_and_place() {
    for (centre, rotation) in [("(0, 0)", 0.0), ("(0, 0)", 0.01), ("(13.3, -7)", 45.0), ("(-99000, 99000)", 163.0)] {
        let area = format!("Rect(center: {centre}, size: (600, 400), rotation: {rotation})");
        let plan = plan(&format!(r#"districts: [(name: "town", area: {area}, streets: Grid(spacing: 100))]"#));
        assert_eq!((shapes(&plan), plan.streets.len(), plan.blocks.len()), ([0, 4, 16, 15, 0], 58, 24));
        assert_eq!(plan.roadways.len(), 35 + 58, "one piece of paving each");
    }
}

#[test]
fn a_small_district_keeps_its_avenues_and_a_tiny_one_its_ring() {
    assert_eq!(shapes(&district("(120, 90)", "Grid(spacing: 100)")), [0, 4, 4, 1, 0]);
    assert_eq!(shapes(&district("34", "Grid")), [0, 4, 0, 0, 0]);
}

#[test]
fn a_grids_measures_are_the_known_ones() {
    let measures = plan(&town("")).stats().measures;
    assert!((measures.orientation_order - 1.0).abs() < 0.03, "only the four corners stray: {measures:?}");
    assert_eq!((measures.median_street_m, measures.dead_end_share, measures.four_way_share), (100.0, 0.0, 15.0 / 31.0));
    assert_eq!(measures.mean_degree, 108.0 / 31.0);
    assert!((measures.circuity - 5800.0 / (5000.0 + 400.0 * 2f64.sqrt())).abs() < 1e-9);
}

#[test]
fn whole_flats_and_parks_take_whole_blocks() {
    let whole = plan(&town("flats: Whole, parks: 0.25"));
    assert_eq!((whole.flats.len(), whole.buildings.len()), (18, 18));
    assert_eq!(plan(&town("parks: 1")).buildings.len(), 0);
}

#[test]
fn buildings_use_their_whole_range_of_floors_and_no_more() {
    for style in ["downtown", "townhouse", "suburb", "industrial"] {
        let plan = plan(&town(&format!(r#"buildings: (style: "{style}", floors: (2, 4))"#)));
        let floors: std::collections::BTreeSet<u32> = plan.buildings.iter().map(|building| building.floors).collect();
        assert_eq!(Vec::from_iter(floors), [2, 3, 4], "{style}");
    }
}

#[test]
fn flats_line_the_street_and_leave_a_courtyard() {
    let plan = plan(&town("parks: 0"));
    assert!(!plan.flats.iter().any(|flat| flat.outline.contains(Point::new(150.0, 50.0))));
    assert!(
        (115..190)
            .all(|east| plan.flats.iter().any(|flat| flat.outline.contains(Point::new(f64::from(east) + 0.37, 14.0))))
    );
}

#[test]
fn patterns_have_their_character() {
    let [ends, _, tees, crosses, _] = shapes(&district("900", "Organic"));
    assert!(tees > 3 * crosses && ends < tees / 8);
    assert!(shapes(&district("900", "Suburb"))[0] > 20);
    let radial = district("900", "Radial");
    assert!(
        radial.blocks.iter().any(|block| block.land_use == BlockUse::Square && block.outline.contains(Point::ZERO))
    );
}

#[test]
fn a_grid_takes_long_blocks_chamfers_diagonals_and_gaps() {
    let grid = |options: &str| district("(600, 400)", &format!("Grid(spacing: 100, {options})"));
    assert_eq!(grid("block_length: 300").blocks.len(), 8);
    let cut_corner = grid("chamfer: 15").blocks.iter().any(|block| block.outline.contains(Point::new(111.0, 111.0)));
    assert!(!cut_corner && grid("").blocks.iter().any(|block| block.outline.contains(Point::new(111.0, 111.0))));
    assert_eq!(shapes(&grid("diagonals: 1"))[4], 1);
    assert_eq!(grid("omit: 0.25").blocks.len(), 24 - 7);
}

#[test]
fn neighbours_share_one_avenue_whose_halves_differ() {
    for east in [400.0, 401.5, 398.5] {
        let plan = pair(&format!("({east}, 0)"), "avenue_width: 24");
        assert_eq!((plan.intersections.len(), roads(&plan)), (45, 0));
        let shared = plan.streets.iter().filter(|street| street.points.iter().all(|point| point.x == 200.0));
        assert_eq!(shared.map(|street| street.width).collect::<Vec<_>>(), [20.0 + east - 400.0; 4]);
    }
}

#[test]
fn a_dog_leg_becomes_one_crossing() {
    assert_eq!(shapes(&pair("(400, 3)", ""))[3], 9 + 9 + 3);
}

#[test]
fn a_road_is_built_only_where_paving_does_not_meet() {
    assert_eq!(
        [
            roads(&pair("(409, 0)", "")),
            roads(&pair("(400, 400)", "")),
            roads(&pair("(440, 0)", "")),
            roads(&pair("(1500, 700)", ""))
        ],
        [0, 0, 1, 1]
    );
}

#[test]
fn a_road_can_cross_the_whole_world() {
    assert_eq!(roads(&pair("(99000, -99000)", "")), 1);
}

#[test]
fn a_road_goes_round_a_lake_that_is_dearer_to_bridge() {
    let lake = "terrain: (heights: Shape(of: Flat(height: 5), area: Rect(center: (700, 0), size: 400), height: -9, margin: 20), sea_level: 0)";
    let plan = plan(&format!(
        r#"{lake}, districts: [(name: "a", area: Rect(center: (0, 0), size: 300)), (name: "b", area: Rect(center: (1400, 0), size: 300))]"#
    ));
    let road = plan.streets.iter().find(|street| street.class == StreetClass::Road).unwrap();
    assert!(road.points.iter().any(|point| point.y.abs() > 200.0));
}

#[test]
fn avenues_bridge_a_channel_and_lesser_streets_stop_at_it() {
    let channel = "terrain: (heights: Shape(of: Flat(height: 4), area: Rect(center: (150, 0), size: (70, 2000)), height: -6, margin: 10), sea_level: 0)";
    let plan = plan(&format!("{channel}, {}", town("")));
    let bridges: Vec<_> = plan.streets.iter().filter(|street| street.bridge).map(|street| street.class).collect();
    assert_eq!(bridges, [StreetClass::Avenue; 3]);
}

#[test]
fn a_falling_river_is_bridged_at_its_own_level() {
    let slope = "Shape(area: Rect(center: (0, 900), size: (4000, 100)), height: 120, margin: 1700)";
    let plan = plan(&format!(
        "terrain: (heights: {slope}, rivers: (density: 0, paths: [(points: [(130, 800), (160, -800)], width: 12)])), {}",
        town("")
    ));
    assert!(plan.streets.iter().filter(|street| street.bridge).count() >= 3);
    for water in &plan.water {
        assert!((water.level - plan.terrain().elevation(water.outline.bounds().max) + 1.5).abs() < 1.0, "{}", water.id);
    }
}

#[test]
fn a_sharp_tip_is_left_unbuilt() {
    let plan = plan(
        r#"districts: [(name: "wedge", area: Polygon(points: [(0, 0), (900, 0), (900, 120)]), streets: Grid(spacing: 50))]"#,
    );
    let slivers: Vec<_> = plan.blocks.iter().filter(|block| block.outline.area() < 250.0).collect();
    assert!(!slivers.is_empty() && slivers.iter().all(|block| block.land_use == BlockUse::Park));
}

#[test]
fn drawn_streets_and_places_go_where_they_are_put() {
    let plan = plan(&town(
        "parks: 0, extra_streets: [(points: [(-900, 50), (900, 50)], width: 11), (points: [(140, -150), (160, -150)], width: 5)], \
                           places: [Square(at: (50, -50)), Park(at: (-5000, -150))]",
    ));
    assert_eq!(
        plan.streets.iter().filter(|street| street.width == 11.0).count(),
        6,
        "cut at the outline and at each crossing"
    );
    assert!(plan.streets.iter().any(|street| street.width == 5.0), "one that meets nothing is joined to the rest");
    let use_at = |east, north| {
        plan.blocks.iter().find(|block| block.outline.contains(Point::new(east, north))).unwrap().land_use
    };
    assert_eq!([use_at(50.0, -50.0), use_at(-250.0, -150.0)], [BlockUse::Square, BlockUse::Park]);
}

#[test]
fn zoning_is_tall_in_the_middle_and_follows_its_mix() {
    let area = "area: Rect(center: (0, 0), size: 2600), district_size: 520";
    let city = plan(&format!("zoning: ({area})"));
    let mean_reach = |style: &str| {
        let reaches: Vec<f64> = city
            .buildings
            .iter()
            .filter(|building| building.style() == style)
            .map(|building| building.door.length())
            .collect();
        reaches.iter().sum::<f64>() / reaches.len() as f64
    };
    assert!(mean_reach("downtown") < mean_reach("townhouse") && mean_reach("townhouse") < mean_reach("suburb"));
    assert!((city.stats().area_km2 - 6.76).abs() < 0.01);

    let mixed = plan(&format!(
        r#"zoning: ({area}, mix: [(name: "green", share: 3, parks: 1), (name: "sheds", buildings: (style: "industrial"))])"#
    ));
    let green: f64 = mixed
        .districts
        .iter()
        .filter(|district| district.name.contains("green"))
        .map(|district| district.outline.area())
        .sum();
    assert!(
        (green / 6.76e6 - 0.75).abs() < 0.05 && mixed.buildings.iter().all(|building| building.style() == "industrial")
    );
}

#[test]
fn the_rules_catch_a_damaged_plan() {
    let mut plan = plan(&town(""));
    plan.roadways.swap_remove(0);
    plan.buildings[0].footprint = plan.buildings[9].footprint.clone();
    plan.flats[20].outline = plan.flats[21].outline.clone();
    plan.streets[3].points[0].z += 40.0;
    let report = plan.broken_rules().join("\n");
    for complaint in
        ["is not paved", "leaves the paving", "has a hole", "leaves its flat", "overlaps", "steeper", "does not reach"]
    {
        assert!(report.contains(complaint), "no `{complaint}` in:\n{report}");
    }
}
