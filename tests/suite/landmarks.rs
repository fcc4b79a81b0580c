//! Landmarks: those that `places` ask for, and those that a town gets unasked.

use crate::support::{config, plan};
use cityloom::city::Building;
use cityloom::export::{Assembly, Coordinates, Layer, Options, snapshot, write_geojson};
use cityloom::geom::Point;
use cityloom::glam::Vec3;
use cityloom::scene::{Light, LightShape};
use cityloom::world::{Reach, World};
use cityloom::{CityPlan, Config};

const SITES: [(&str, (f64, f64)); 8] = [
    ("church", (-120.0, 90.0)),
    ("town hall", (0.0, 90.0)),
    ("school", (120.0, 90.0)),
    ("station", (-120.0, 30.0)),
    ("market hall", (120.0, 30.0)),
    ("castle", (-120.0, -60.0)),
    ("stadium", (0.0, -60.0)),
    ("lighthouse", (120.0, -100.0)),
];

/// Six blocks by the sea, with one landmark of each kind.
pub fn all_kinds(style: &str) -> String {
    let places = SITES.map(|(kind, at)| format!(r#"Landmark(kind: "{kind}", at: {at:?})"#)).join(", ");
    format!(
        r#"version: 2, countryside: (reach: 0),
        terrain: (heights: Shape(of: Flat(height: 3), area: Rect(center: (0, -680), size: 1000), height: -4, margin: 20), sea_level: 0),
        districts: [(name: "town", area: Rect(center: (0, 0), size: (360, 240)), streets: None, edge: Street,
        extra_streets: [(points: [(-60, -120), (-60, 120)]), (points: [(60, -120), (60, 120)]), (points: [(-180, 0), (180, 0)])],
        parks: 0, auto_landmarks: false, buildings: (style: "{style}"), places: [{places}])]"#
    )
}

fn district(name: &str, east: f64, size: f64, fields: &str) -> String {
    format!(
        r#"(name: "{name}", area: Rect(center: ({east}, 0), size: {size}), edge: Street, streets: Organic(spacing: (48, 80)),
        street_width: 5.5, avenue_width: 8, sidewalk_width: 2, {fields})"#
    )
}

fn town(districts: &[String]) -> String {
    format!("version: 2, countryside: (reach: 0), districts: [{}]", districts.join(", "))
}

fn on_hills(seed: u32, districts: &[String]) -> String {
    format!("seed: {seed}, terrain: (heights: Perlin(range: (0, 150), wavelength: 800)), {}", town(districts))
}

fn kinds(plan: &CityPlan) -> Vec<&'static str> {
    let mut kinds: Vec<_> = plan.buildings.iter().filter_map(Building::landmark).collect();
    kinds.sort_unstable();
    kinds
}

fn find<'a>(plan: &'a CityPlan, kind: &str) -> &'a Building {
    let key = kind.replace(' ', "_");
    plan.buildings.iter().find(|it| it.landmark() == Some(&key)).unwrap_or_else(|| panic!("no {kind}"))
}

fn distance(building: &Building, at: impl Into<Point>) -> f64 {
    let at = at.into();
    if building.footprint.contains(at) {
        return 0.0;
    }
    building.footprint.outer.iter().map(|corner| corner.distance(at)).fold(f64::MAX, f64::min)
}

fn assert_doors_are_reached(config: &Config) {
    let mut world = World::new(config).unwrap();
    let start = world.start(config);
    let missed: Vec<_> = world.unreachable_doors(&start).into_iter().map(|i| &world.plan().buildings[i].id).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn every_kind_stands_where_it_is_asked_with_a_plan_of_its_own_in_every_style() {
    for style in ["downtown", "townhouse", "suburb", "industrial", "mediterranean", "timbered", "brownstone", "slabs"] {
        let plan = plan(&all_kinds(style));
        assert_eq!(kinds(&plan).len(), SITES.len(), "{style}");
        let mut areas = Vec::new();
        for (kind, at) in SITES {
            let building = find(&plan, kind);
            assert!(distance(building, at) < 40.0, "{style} {kind}");
            assert!((3.3..4.2).contains(&building.base), "{style} {kind} has its floor at {}", building.base);
            assert!(!areas.contains(&building.footprint.area().round()), "{style} {kind}");
            areas.push(building.footprint.area().round());
        }
    }
}

#[test]
fn only_landmarks_have_the_geojson_property() {
    let mut bytes = Vec::new();
    write_geojson(&plan(&all_kinds("townhouse")), Coordinates::Metres, &mut bytes).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    let features = json["features"].as_array().unwrap().iter();
    let mut named: Vec<&str> = features.filter_map(|it| it["properties"].get("landmark")?.as_str()).collect();
    named.sort_unstable();
    assert_eq!(named, ["castle", "church", "lighthouse", "market_hall", "school", "stadium", "station", "town_hall"]);
}

#[test]
fn every_door_is_reached_across_its_forecourt() {
    assert_doors_are_reached(&config(&all_kinds("slabs")));
    let places = r#"places: [Landmark(kind: "town hall", at: (-50, 40)), Landmark(kind: "castle", at: (50, -40))]"#;
    assert_doors_are_reached(&config(&on_hills(2, &[district("a", 0.0, 220.0, places)])));
}

#[test]
fn a_church_is_drawn_as_high_as_its_plan_says_and_its_tower_is_floodlit() {
    for style in ["timbered", "mediterranean", "slabs"] {
        let fields = format!(r#"buildings: (style: "{style}", floors: 1)"#);
        let mut world = World::new(&config(&town(&[district("a", 0.0, 170.0, &fields)]))).unwrap();
        let church = find(world.plan(), "church").clone();
        world.load(church.door, Reach { view_distance: 60.0, detail_distance: 60.0 });
        let scene = &world.scene;
        let flat = scene.parent(scene.find(&church.id).unwrap()).unwrap();
        let cell = scene.node(scene.parent(flat).unwrap()).unwrap();
        let merged = cell.drawables.iter().filter(|it| it.instances.is_none());
        let top = cell.transform.translation.z + merged.map(|it| it.mesh.bounds().max.z).fold(0.0, f64::max);
        assert!((top - church.base - church.height).abs() < 0.1, "{style}: {top} for {}", church.height);
        let shines_up =
            |light: &&Light| matches!(light.shape, LightShape::Spot { at, toward, .. } if at.z > 8.0 && toward.z > 0.0);
        assert!(cell.lights.iter().filter(shines_up).any(|light| light.is_nightly), "{style}");
    }
}

#[test]
fn no_porch_or_flag_stands_over_3_m_out_from_a_landmarks_walls() {
    for style in ["timbered", "mediterranean", "slabs"] {
        let world = World::new(&config(&all_kinds(style))).unwrap();
        for building in ["town hall", "station", "market hall"].map(|kind| find(world.plan(), kind)) {
            let number = world.plan().buildings.iter().position(|it| it.id == building.id);
            let mut options = Options::default();
            (options.layers, options.building) = (vec![Layer::Buildings], number);
            let mut drawn = Vec::new();
            Assembly::new(&world, &options).visit(|part, to_world| {
                let primitives = part.mesh.iter().filter(|_| part.name == building.id).flat_map(|mesh| mesh.iter());
                let corners = primitives.flat_map(|it| &it.corners).map(|it| Vec3::from(it.position));
                drawn.extend(corners.map(|it| to_world.transform_point3(it.into())).map(|it| Point::new(it.x, -it.z)));
            });
            for way in (0..16).map(|turn| Point::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_8)) {
                let reach = |points: &[Point]| points.iter().map(|it| it.dot(way)).reduce(f64::max).unwrap();
                let out = reach(&drawn) - reach(&building.footprint.outer);
                assert!(out < 3.0, "{style} {:?}: {out:.2} m towards {way:.1}", building.landmark());
            }
        }
    }
}

#[test]
fn small_organic_blocks_on_hills_have_room_for_what_is_asked() {
    for seed in 0..6 {
        for kind in ["church", "town hall", "school", "station", "market hall", "castle"] {
            let at = (f64::from(seed) * 30.0 - 75.0, 60.0 - f64::from(seed % 3) * 60.0);
            let places = format!(r#"auto_landmarks: false, places: [Landmark(kind: "{kind}", at: {at:?})]"#);
            let plan = plan(&on_hills(seed, &[district("a", 0.0, 240.0, &places)]));
            assert!(distance(find(&plan, kind), at) < 70.0, "seed {seed}: {kind}");
        }
    }
}

#[test]
fn one_that_is_asked_for_on_a_square_stands_beside_it() {
    let places = r#"places: [Square(at: (30, 30)), Landmark(kind: "church", at: (30, 30))]"#;
    let plan = plan(&town(&[district("a", 0.0, 240.0, places)]));
    let (church, at) = (find(&plan, "church"), Point::splat(30.0));
    assert_eq!(kinds(&plan), ["church"]);
    assert!(!plan.blocks[plan.flats[church.flat].block].outline.contains(at));
    assert!(distance(church, at) < 80.0);
}

#[test]
fn one_that_cannot_be_placed_is_an_error_that_names_it_and_the_reason() {
    let asked = |places: &str| town(&[district("a", 0.0, 240.0, &format!("places: [{places}]"))]);
    let church = r#"Landmark(kind: "church", at: (0, 0))"#;
    let lone = |size: u32, kind: &str| {
        format!(
            r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: {size}), streets: None, edge: Street,
            parks: 0, places: [Landmark(kind: "{kind}", at: (0, 0))])]"#
        )
    };
    let cases = [
        (asked(r#"Landmark(kind: "school", at: (400, 0))"#), "the school at (400, 0) is 280 m outside district \"a\""),
        (asked(r#"Landmark(kind: "lighthouse", at: (0, 0))"#), "the lighthouse at (0, 0) has no water within 120 m"),
        (asked(&[church, church].join(", ")), "`districts[0].places[1]`: the church at (0, 0) is on the same spot"),
        (asked(r#"Landmark(kind: "chruch", at: (0, 0))"#), "church"),
        (asked(church).replace("version: 2, countryside: (reach: 0),", "").replace("edge: Street,", ""), "version: 2"),
        (lone(50, "stadium"), "m along a street and"),
        (lone(600, "church"), "the church at (0, 0) has no street beside building land"),
    ];
    for (fields, reason) in cases {
        let planned = Config::parse("a.ron", &format!("City({fields})")).and_then(|config| CityPlan::new(&config));
        let message = planned.unwrap_err().to_string();
        assert!(message.contains(reason) && message.contains("a.ron:"), "{message}");
    }
}

#[test]
fn a_town_gets_those_that_its_size_calls_for() {
    let of = |size: f64, fields: &str| kinds(&plan(&town(&[district("a", 0.0, size, fields)])));
    assert_eq!(of(90.0, ""), [""; 0]);
    assert_eq!(of(180.0, ""), ["church"]);
    assert_eq!(of(400.0, ""), ["church", "market_hall", "school", "town_hall"]);
    assert_eq!(of(400.0, r#"buildings: (style: "suburb")"#), ["church", "school"]);
    assert_eq!(of(400.0, "auto_landmarks: false"), [""; 0]);
    let city = r#"version: 2, districts: [(name: "a", area: Rect(center: (0, 0), size: 850), flats: Whole)]"#;
    assert_eq!(kinds(&plan(city)), ["church", "market_hall", "school", "stadium", "station", "town_hall"]);
}

#[test]
fn separate_villages_each_have_a_church_and_the_districts_of_one_share_theirs() {
    let pair = |east: f64| plan(&town(&[district("a", 0.0, 200.0, ""), district("b", east, 180.0, "")]));
    assert_eq!(kinds(&pair(320.0)), ["church", "church"]);
    assert_eq!(kinds(&pair(190.0)), ["church"]);
}

#[test]
fn a_revised_plan_is_the_same_as_a_new_one_when_a_neighbour_takes_its_church() {
    let pair =
        |fields: &str| config(&on_hills(1, &[district("a", 0.0, 200.0, ""), district("b", 180.0, 160.0, fields)]));
    let first_church = |plan: &CityPlan| find(plan, "church").id.clone();
    let mut plan = CityPlan::new(&pair("")).unwrap();
    let own = first_church(&plan);
    let edits = [("parks: 0.2", true), (r#"places: [Landmark(kind: "church", at: (170, 0))]"#, false), ("", true)];
    for (fields, keeps_church) in edits {
        plan = plan.revised(&pair(fields)).unwrap();
        let fresh = CityPlan::new(&pair(fields)).unwrap();
        assert_eq!(snapshot(&plan), snapshot(&fresh), "{fields}");
        let shapes = |plan: &CityPlan| plan.buildings.iter().map(|it| (it.door, it.height)).collect::<Vec<_>>();
        assert!(shapes(&plan) == shapes(&fresh), "{fields}");
        assert_eq!(first_church(&plan) == own, keeps_church, "{fields}");
        assert!(plan.buildings.iter().any(|it| it.id == own), "{fields}");
    }
}
