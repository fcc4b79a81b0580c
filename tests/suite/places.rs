//! Markets, piers, and the dressing of parks, squares and waterfronts.

use crate::support::{config, plan};
use cityloom::export::{Assembly, Coordinates, Layer, Options, snapshot, write_geojson};
use cityloom::geom::{Bounds, Point, Polygon};
use cityloom::glam::{DVec2, DVec3, Vec3};
use cityloom::world::{Intent, Walker, World};
use cityloom::{CityPlan, Config};
use serde_json::Value;
use std::collections::BTreeSet;

const BOATS: [&str; 7] = ["rowingboat", "skiff", "launch", "barge", "fishingboat", "yacht", "coaster"];
/// Where the sea's bed is level. From there the land rises, and leaves the water about 6 m farther north.
const AT_THE_QUAY: f64 = -68.0;
const BEYOND_A_BEACH: f64 = -84.0;

/// A town of 240 by 120 m, on land 3 m high, with the sea to the south.
fn port(version: u32, surface: &str, sea: f64, fields: &str) -> String {
    let centre = sea - 1000.0;
    format!(
        r#"version: {version}, terrain: (surface: {surface}, sea_level: 0, biomes: (only: Plains),
            heights: Shape(of: Flat(height: 3), area: Rect(center: (0, {centre}), size: (4000, 2000)), height: -5, margin: 10)),
        districts: [(name: "port", area: Rect(center: (0, 0), size: (240, 120)), streets: Grid(spacing: 60),
            avenue_width: 8, {fields})]"#
    )
}

/// One block of 80 by 80 m, on ground that rises to the north.
fn hillside(rise: f64, fields: &str) -> String {
    format!(
        r#"version: 2, max_grade: 1, countryside: (reach: 0), terrain: (heights:
            Shape(of: Flat(height: 0), area: Rect(center: (0, 1200), size: (4000, 2000)), height: {rise}, margin: 400)),
        districts: [(name: "hill", area: Rect(center: (0, 0), size: 80), edge: Street, streets: None, {fields})]"#
    )
}

/// With a pier on a river 20 m wide.
fn by_a_river(pier: &str) -> String {
    format!(
        r#"version: 2, terrain: (heights: Flat(height: 3), rivers: (density: 0, paths: [(width: 20, points: [(-900, -85), (900, -85)])])),
        districts: [(name: "a", area: Rect(center: (0, 0), size: 120), places: [Pier(at: (0, -75), {pier})])]"#
    )
}

fn refusal(fields: &str) -> String {
    let planned = Config::parse("a.ron", &format!("City({fields})")).and_then(|config| CityPlan::new(&config));
    planned.err().unwrap_or_else(|| panic!("it was planned: {fields}")).to_string()
}

fn features(plan: &CityPlan, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
    let mut bytes = Vec::new();
    write_geojson(plan, Coordinates::Metres, &mut bytes).unwrap();
    let json: Value = serde_json::from_slice(&bytes).unwrap();
    json["features"].as_array().unwrap().iter().filter(|it| is_wanted(&it["properties"])).cloned().collect()
}

fn pier_bounds(plan: &CityPlan) -> Vec<Bounds> {
    let bounds = |pier: &Value| {
        let outline: Vec<[f64; 2]> = serde_json::from_value(pier["geometry"]["coordinates"][0].clone()).unwrap();
        Polygon::from(outline.into_iter().map(Point::from).collect::<Vec<_>>()).bounds()
    };
    features(plan, |it| it["kind"] == "pier").iter().map(bounds).collect()
}

fn assemble(world: &World, layer: Layer) -> Assembly {
    let mut options = Options::default();
    options.layers = vec![layer];
    Assembly::new(world, &options)
}

fn east_north_up(at: DVec3) -> DVec3 {
    DVec3::new(at.x, -at.z, at.y)
}

/// What an export holds: each prop's kind and place.
pub fn props(world: &World) -> Vec<(String, DVec3)> {
    let mut props = Vec::new();
    assemble(world, Layer::Furniture).visit(|part, to_world| {
        if part.mesh.is_some() {
            props.push((part.name.split('-').next().unwrap().to_string(), east_north_up(to_world.translation)));
        }
    });
    props
}

pub fn corners(world: &World, layer: Layer) -> Vec<DVec3> {
    let mut corners = Vec::new();
    assemble(world, layer).visit(|part, to_world| {
        for corner in part.mesh.iter().flat_map(|mesh| mesh.iter()).flat_map(|primitive| &primitive.corners) {
            corners.push(east_north_up(to_world.transform_point3(Vec3::from(corner.position).into())));
        }
    });
    corners
}

fn count(props: &[(String, DVec3)], kinds: &[&str]) -> usize {
    props.iter().filter(|(kind, _)| kinds.contains(&kind.as_str())).count()
}

fn after(world: &mut World, mut walker: Walker, movement: DVec2, seconds: u32) -> Walker {
    for _ in 0..30 * seconds {
        world.walk(&mut walker, Intent { movement, ..Intent::default() }, 1.0 / 30.0);
    }
    walker
}

#[test]
fn a_pier_and_a_market_are_in_the_plan_and_a_pier_changes_nothing_else() {
    let [with, without] = ["Pier(at: (30, -70), length: 30)", ""]
        .map(|pier| plan(&port(2, "Blocks", AT_THE_QUAY, &format!("places: [Market(at: (-30, 30)), {pier}]"))));
    let [pier] = pier_bounds(&with)[..] else { panic!("not one pier") };
    assert!(
        (pier.max - pier.min).abs_diff_eq(Point::new(4.0, 30.0), 0.01)
            && (pier.min.midpoint(pier.max).x - 30.0).abs() < 0.01,
        "{pier:?}"
    );
    let markets = features(&with, |it| it["market"] == true);
    assert_eq!(markets.iter().map(|it| &it["properties"]["use"]).collect::<Vec<_>>(), ["square"]);
    let [with, without] = [with, without].map(|plan| snapshot(&plan));
    let added: Vec<&str> = with.lines().filter(|line| !without.lines().any(|known| known == *line)).collect();
    assert!(added.len() == 1 && added[0].starts_with("pier-port-"), "{added:?}");
}

#[test]
fn a_pier_can_be_walked_to_its_head_and_back_from_a_quay_a_beach_or_open_ground() {
    let shores = [(AT_THE_QUAY, 30.0), (BEYOND_A_BEACH, 30.0), (BEYOND_A_BEACH, 200.0)];
    for (surface, (sea, east)) in ["Blocks", "Smooth"].into_iter().flat_map(|it| shores.map(|shore| (it, shore))) {
        let town = port(2, surface, sea, &format!("places: [Pier(at: ({east}, {sea}))]"));
        let mut world = World::new(&config(&format!("countryside: (reach: 0), {town}"))).unwrap();
        let (pier, case) = (pier_bounds(world.plan())[0], format!("{surface}, sea at {sea}, {east} m east"));
        let dropped = Walker::standing(DVec3::new(pier.min.midpoint(pier.max).x, pier.max.y + 4.0, 5.0), Point::NEG_Y);
        let start = after(&mut world, dropped, DVec2::ZERO, 1);
        let head = after(&mut world, start, DVec2::Y, 22);
        assert!((0.2..1.0).contains(&(head.feet.y - pier.min.y)), "{case}: the rail stops it at {}", head.feet);
        assert!((head.feet.z - 1.3).abs() < 0.01, "{case}: {}", head.feet);
        let back = after(&mut world, head, DVec2::NEG_Y, ((start.feet.y - head.feet.y) / 3.2).ceil() as u32);
        assert!(back.feet.y > start.feet.y - 0.1 && back.feet.z > 2.0, "{case}: {}", back.feet);
    }
}

#[test]
fn a_pier_with_no_length_leaves_half_a_river_open() {
    let piers = features(&plan(&by_a_river("")), |it| it["kind"] == "pier");
    assert_eq!(piers[0]["properties"]["length"], 8.0);
}

#[test]
fn every_door_of_a_dressed_port_is_reached() {
    let places = r#"parks: 0, places: [Pier(at: (30, -70)), Market(at: (-30, -30)), Park(at: (90, 30))],
        extra_streets: [(kind: Pedestrian, shops: true, points: [(0, -60), (120, -60)])]"#;
    let config = config(&format!("countryside: (reach: 0), {}", port(2, "Smooth", AT_THE_QUAY, places)));
    let mut world = World::new(&config).unwrap();
    let start = world.start(&config);
    assert!(world.plan().buildings.len() > 20);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}

#[test]
fn a_place_that_cannot_be_put_is_refused_by_name_with_its_reason() {
    let by_the_sea = |places: &str| port(2, "Blocks", AT_THE_QUAY, &format!("places: [{places}]"));
    let cliff = by_the_sea("Pier(at: (300, -60), length: 8)").replace("Flat(height: 3)", "Flat(height: 60)");
    let strip = r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: (90, 22)), edge: Street,
        streets: None, places: [Market(at: (0, 0))])]"#;
    let cases = [
        (
            by_the_sea("Pier(at: (0, 55))"),
            "`districts[0].places[0]`, the pier at (0, 55), has no open water within 100 m",
        ),
        (by_the_sea("Pier(at: (0, -400))"), "the pier at (0, -400), has no quay or shore within 100 m"),
        (by_the_sea(&"Pier(at: (0, -70)),".repeat(5)), "it would come within 6 m of the pier from ("),
        (by_the_sea("Pier(at: (0, -70), length: 2)"), "places[0].length"),
        (by_a_river("length: 40"), "has no room: it needs 40 m of open water, and there is 18 m"),
        (cliff, "too high to slope down to it"),
        (
            by_the_sea("Market(at: (30, 30)), Park(at: (32, 30))"),
            "the market at (30, 30), is on the block that `places[1]` takes",
        ),
        (by_the_sea("Park(at: (32, 30)), Market(at: (30, 30))"), "is on the block that `places[0]` takes"),
        (by_the_sea("Market(at: (30, 30)), Market(at: (32, 30))"), "`districts[0].places[1]`, the market at (32, 30)"),
        (strip.into(), "the market at (0, 0), is on a block too small for stalls"),
        (hillside(125.0, "places: [Market(at: (0, 0))]"), "move it to gentler ground"),
        (port(1, "Blocks", AT_THE_QUAY, "places: [Pier(at: (0, -70))]"), "needs `version: 2`"),
        (port(1, "Blocks", AT_THE_QUAY, "places: [Market(at: (0, 0))]"), "needs `version: 2`"),
    ];
    for (fields, reason) in cases {
        let message = refusal(&fields);
        assert!(message.contains(reason) && message.contains("a.ron"), "{message}");
    }
}

#[test]
fn stalls_stand_level_on_a_slope_and_fit_the_narrowest_market() {
    let is_stall = |(kind, _): &(String, DVec3)| kind.ends_with("stall");
    let mut world = World::new(&config(&hillside(55.0, "places: [Market(at: (0, 0))]"))).unwrap();
    let stalls: Vec<DVec3> = props(&world).into_iter().filter(is_stall).map(|(_, at)| at).collect();
    let heights = stalls.iter().map(|at| at.z);
    assert!(stalls.len() > 30 && heights.clone().fold(0.0, f64::max) - heights.fold(f64::MAX, f64::min) > 3.0);
    for &stall in stalls.iter().step_by(3) {
        for aside in [Point::X, Point::NEG_X, Point::Y, Point::NEG_Y] {
            let dropped = Walker::standing(stall + aside.extend(0.2), Point::X);
            let feet = after(&mut world, dropped, DVec2::ZERO, 1).feet;
            assert!((feet.z - stall.z).abs() < 0.16, "the ground by the stall at {stall} is at {feet}");
        }
    }
    let top = stalls.iter().copied().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
    let pushed = after(&mut world, Walker::standing(top + DVec3::new(0.1, 0.1, 0.2), Point::X), DVec2::X * 0.01, 1);
    assert!(pushed.feet.truncate().distance(top.truncate()) > 1.0, "a stall is solid: {}", pushed.feet);

    let strip = r#"version: 2, countryside: (reach: 0), districts: [(name: "a", area: Rect(center: (0, 0), size: (90, 24.2)),
        edge: Street, streets: None, places: [Market(at: (0, 0))])]"#;
    assert!(props(&World::new(&config(strip)).unwrap()).into_iter().filter(is_stall).count() >= 8);
}

#[test]
fn boats_float_apart_and_promenades_are_furnished_in_either_version() {
    for (version, sea) in [(1, AT_THE_QUAY), (2, BEYOND_A_BEACH)] {
        let places = if version == 2 { "places: [Pier(at: (30, -80))]" } else { "" };
        let props = props(&World::new(&config(&port(version, "Blocks", sea, places))).unwrap());
        let boats: Vec<DVec3> = props.iter().filter(|it| BOATS.contains(&it.0.as_str())).map(|it| it.1).collect();
        assert!(boats.len() >= 8, "{boats:?}");
        for (i, boat) in boats.iter().enumerate() {
            assert!((boat.z + 0.12).abs() < 1e-6 && boat.y < sea + 6.0, "{boat}");
            assert!(boats[..i].iter().all(|other| other.distance(*boat) > 1.9), "{boat}");
        }
        let along_the_shore: Vec<_> = props.into_iter().filter(|(_, at)| (-67.0..-65.0).contains(&at.y)).collect();
        assert!(
            count(&along_the_shore, &["bench"]) >= 2 && count(&along_the_shore, &["lifebuoy"]) >= 1,
            "{along_the_shore:?}"
        );
    }
}

#[test]
fn an_open_edge_in_the_water_leaves_no_walk_afloat() {
    let world = World::new(&config(&port(2, "Blocks", -45.0, "edge: Open"))).unwrap();
    let is_by_street =
        |at: &DVec3| world.plan().streets.iter().any(|it| it.points.iter().any(|end| (end.x - at.x).abs() < 8.0));
    let paving = corners(&world, Layer::Roads);
    assert!(paving.iter().any(|at| at.y < -35.0));
    assert_eq!(paving.iter().find(|at| at.y < -45.0 && !is_by_street(at)), None);
}

#[test]
fn docks_have_cranes_and_coasters() {
    let docks = port(1, "Blocks", AT_THE_QUAY, r#"buildings: (style: "industrial"), parks: 0"#);
    let props = props(&World::new(&config(&docks)).unwrap());
    assert!(count(&props, &["crane"]) >= 2 && count(&props, &["coaster"]) >= 1 && count(&props, &["bench"]) < 8);
}

#[test]
fn parks_differ_and_their_ponds_are_level() {
    let parks = r#"districts: [(name: "green", area: Rect(center: (0, 0), size: (480, 360)), streets: Grid(spacing: 120), parks: 1)]"#;
    let world = World::new(&config(parks)).unwrap();
    let props = props(&world);
    for feature in ["goal", "swings", "reeds", "longbed"] {
        assert!(count(&props, &[feature]) > 0, "no {feature}");
    }
    let contents = |block: &cityloom::city::Block| {
        let own = props.iter().filter(|(_, at)| block.outline.contains(at.truncate()));
        own.map(|(kind, _)| kind.as_str()).collect::<BTreeSet<_>>()
    };
    let kinds: BTreeSet<_> = world.plan().blocks.iter().map(contents).collect();
    assert!(4 * kinds.len() >= 3 * world.plan().blocks.len(), "{kinds:?}");
    let water = corners(&world, Layer::Water);
    assert!(!water.is_empty() && water.iter().all(|corner| (0.15..0.25).contains(&corner.z)));
}

#[cfg(feature = "viewer")]
#[test]
fn the_class_buffer_has_piers_boats_and_stalls_under_the_released_classes() {
    use cityloom::glam::UVec2;
    use cityloom::mesh::Class;
    use cityloom::render::{Gpu, Quality, Renderer, Settings};
    use cityloom::scene::Camera;
    use cityloom::world::Reach;

    let town = port(2, "Blocks", AT_THE_QUAY, "places: [Pier(at: (30, -70)), Market(at: (30, -30))]");
    let mut world = World::new(&config(&format!("countryside: (reach: 0), {town}"))).unwrap();
    let (pier, props) = (pier_bounds(world.plan())[0], props(&world));
    let place = |wanted: &str| props.iter().find(|(kind, _)| kind == wanted).unwrap().1;
    world.load(DVec3::new(30.0, -60.0, 10.0), Reach { view_distance: 100.0, detail_distance: 100.0 });
    let mut renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
    let settings = Settings::new(UVec2::splat(33), Quality::Low);
    let things = [
        (pier.min.midpoint(pier.max).extend(1.3), Class::Structure),
        (place("fishingboat"), Class::Vehicle),
        (place("fruitstall"), Class::Furniture),
    ];
    for (at, class) in things {
        let camera = Camera::looking_at(at + DVec3::new(0.0, -0.2, 4.0), at);
        let labels = renderer.labels(&world.scene, &camera, &settings).unwrap();
        assert_eq!(Class::of(labels.objects[33 * 33 / 2]).0, class);
    }
}
