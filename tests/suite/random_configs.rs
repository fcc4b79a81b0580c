//! Any config that is accepted gets a plan that keeps the rules, and whose doors can all be reached.

use cityloom::roads::Roads;
use cityloom::world::World;
use cityloom::{CityPlan, Config};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

fn heights() -> impl Strategy<Value = String> {
    let hills = (-40.0..10.0, 10.0..250.0, 80.0..900.0, 1..7).prop_map(|(low, relief, wavelength, octaves): (f64, f64, f64, i32)| {
        format!("heights: Perlin(range: ({low:.0}, {:.0}), wavelength: {wavelength:.0}, octaves: {octaves}), sea_level: 0", low.max(-15.0) + relief + 15.0)
    });
    let inland = (5.0..150.0, 1..4, 0.0..500.0).prop_map(|(relief, density, east): (f64, i32, f64)| {
        let drawn = format!("(points: [({east:.0}, 1500), (200, 200), (-600, -{east:.0})], width: {})", 9 * density);
        format!("heights: Perlin(range: (0, {relief:.0}), wavelength: 1200), lakes: (density: {density}), rivers: (density: 4, paths: [{drawn}])")
    });
    prop_oneof![1 => inland, 2 => Just(String::new()), 3 => hills, 1 => Just("heights: Random(range: (-6, 14), cell_size: 45), sea_level: 0".into())]
}

/// Everything about a district but its name and area.
fn character() -> impl Strategy<Value = String> {
    let widths = prop_oneof![3 => (4..13, 10..25), 1 => (3..40, 6..61)];
    let shares = (0.0..1.0, 0.0..1.0, prop_oneof![Just(0.0), 0.0..0.5], prop_oneof![Just(0.0), 0.0..0.6]);
    let looks = (prop::sample::select(vec!["downtown", "townhouse", "suburb", "industrial"]), 0..5, 1.5..7.0);
    (widths, 0..4, prop_oneof![1 => 0..10, 4 => 10..110], 0..80, shares, looks).prop_map(|((street, avenue), pattern, room, spread, shares, looks)| {
        let (a, b, omit, dead_ends): (f64, f64, f64, f64) = shares;
        let (style, flats, sidewalk): (&str, i32, f64) = looks;
        let least = i32::max(street, avenue) + 10 + room;
        let own = match pattern {
            0 => format!("Grid(chamfer: {:.0}, diagonals: {:.0}", (a * 40.0 - 20.0).max(0.0), (b * 6.0 - 3.0).max(0.0)),
            1 => format!("Organic(bend: {a:.2}, crossings: {b:.2}"),
            2 => format!("Radial(avenues: {:.0}, crossings: {b:.2}", 3.0 + a * 13.0),
            _ => format!("Suburb(bend: {a:.2}, crossings: {b:.2}"),
        };
        let flats = ["Whole", "Frontage(width: (4, 9))", "Frontage(width: (20, 90))", "Frontage", "Frontage"][flats as usize];
        format!(
            "streets: {own}, spacing: ({least}, {}), omit: {omit:.2}, dead_ends: {dead_ends:.2}), street_width: {street}, \
             avenue_width: {avenue}, sidewalk_width: {sidewalk:.1}, flats: {flats}, buildings: (style: \"{style}\")",
            least + spread
        )
    })
}

type Points = Vec<(f64, f64)>;

fn listed(points: &Points) -> String {
    format!(
        "[{}]",
        points.iter().map(|(east, north)| format!("({east:.2}, {north:.2})")).collect::<Vec<_>>().join(", ")
    )
}

/// An outline within the square from (0, 0) to (1, 1): the square itself, a strip, a wedge or a star.
fn outline() -> impl Strategy<Value = Points> {
    let star = prop::collection::vec((0.0..0.9, 0.12..0.5), 4..24).prop_map(|rays: Points| {
        let corner = |(i, (lean, reach)): (usize, &(f64, f64))| {
            let (sine, cosine) = ((i as f64 + lean) / rays.len() as f64 * std::f64::consts::TAU).sin_cos();
            (0.5 + reach * cosine, 0.5 + reach * sine)
        };
        rays.iter().enumerate().map(corner).collect()
    });
    prop_oneof![
        3 => Just(vec![(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
        2 => (0.0..0.4, 0.6..1.0, 0.0..0.02).prop_map(|(low, high, lean)| vec![(0.0, low), (1.0, low), (1.0 - lean, high), (0.0, high)]),
        1 => (0.15..1.0).prop_map(|top| vec![(0.0, 0.0), (1.0, 0.0), (1.0, top)]),
        2 => star,
    ]
}

/// Up to four districts in a turned two-by-two lattice, touching, nearly touching or far apart.
fn districts() -> impl Strategy<Value = String> {
    let gap = prop_oneof![3 => Just(0.0), 3 => -1.3..3.0, 2 => 3.0..40.0, 1 => 40.0..900.0];
    let drawn = prop_oneof![2 => Just(vec![]), 1 => prop::collection::vec((-0.2..1.2, -0.2..1.2), 2..5)];
    let district = (outline(), character(), drawn, 3..30);
    let frame = (150.0..600.0, gap, prop_oneof![Just(0.0), 0.0..6.3], prop_oneof![Just(0.0), -90_000.0..90_000.0]);
    (prop::collection::vec(district, 1..5), frame).prop_map(|(districts, (side, gap, angle, far))| {
        let (sine, cosine) = f64::sin_cos(angle);
        let district = |(i, (outline, character, drawn, width)): (usize, &(Points, String, Points, i32))| {
            let place = |&(x, y): &(f64, f64)| {
                let (x, y) = (x * side + (i % 2) as f64 * (side + gap), y * side + (i / 2) as f64 * (side + gap));
                (far + x * cosine - y * sine, x * sine + y * cosine - far)
            };
            let [outline, line] = [outline, drawn].map(|points| listed(&points.iter().map(place).collect()));
            let extra = if drawn.is_empty() { String::new() } else { format!("(points: {line}, width: {width})") };
            format!("(name: \"d{i}\", area: Polygon(points: {outline}), {character}, extra_streets: [{extra}])")
        };
        format!("districts: [{}]", districts.iter().enumerate().map(district).collect::<Vec<_>>().join(", "))
    })
}

fn zoning() -> impl Strategy<Value = String> {
    (outline(), 700.0..1500.0, 300..700, 0.0..1.0, 0.0..90.0).prop_map(
        |(outline, side, size, irregularity, angle): (Points, f64, i32, f64, f64)| {
            let points = listed(&outline.iter().map(|(x, y)| ((x - 0.5) * side, (y - 0.5) * side)).collect());
            format!(
                "zoning: (area: Polygon(points: {points}), district_size: {size}, irregularity: {irregularity:.2}), \
             districts: [(name: \"core\", area: Rect(center: (30, 20), size: (260, 180), rotation: {angle:.0}))]"
            )
        },
    )
}

/// From version 2, each district also has an edge, and its drawn street a kind.
fn config(version: u32) -> impl Strategy<Value = String> {
    let edge = prop::sample::select(vec!["Avenue", "Avenue", "Street", "Open"]);
    let kind =
        prop::sample::select(vec!["shops: true", "kind: Street", "kind: Avenue", "kind: Pedestrian", "kind: Steps"]);
    let edges = prop::collection::vec((edge, kind), 4);
    let city = prop_oneof![8 => districts(), 1 => zoning()];
    (0..1000, 0.02..0.3, heights(), city).prop_flat_map(
        move |(seed, grade, heights, city): (i32, f64, String, String)| {
            edges.clone().prop_map(move |edges| {
                let mut city = city.clone();
                for (i, (edge, kind)) in edges.iter().enumerate().filter(|_| version > 1) {
                    city = city.replace(&format!("\"d{i}\","), &format!("\"d{i}\", edge: {edge},"));
                    city = city.replacen("extra_streets: [(points", &format!("extra_streets: [({kind}, points"), 1);
                }
                let traffic = if seed % 3 == 1 { "traffic: (side: Left), " } else { "" };
                format!("City(version: {version}, seed: {seed}, max_grade: {grade:.2}, {traffic}terrain: ({heights}), {city})")
            })
        },
    )
}

/// The same configs every time, unless `PROPTEST_RNG_SEED` is set. `PROPTEST_CASES` replaces the count.
fn configs(version: u32, usual_count: u32) -> Vec<String> {
    let defaults = ProptestConfig::default();
    let count = if std::env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { usual_count };
    let rng_seed = if defaults.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { defaults.rng_seed };
    let (mut runner, strategy) = (TestRunner::new(ProptestConfig { rng_seed, ..defaults }), config(version));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// Every fourth config of version 2 asks for a landmark in the middle of its first district, each kind in turn.
fn with_landmark(text: &str, number: usize) -> Option<String> {
    const KINDS: [&str; 8] =
        ["church", "castle", "town hall", "station", "school", "market hall", "stadium", "lighthouse"];
    if !text.contains("version: 2") || !number.is_multiple_of(4) {
        return None;
    }
    let (_, district) = text.split_once("(name: \"d0\"")?;
    let (points, _) = district.split_once("points: [")?.1.split_once(']')?;
    let numbers: Vec<f64> = points.split([' ', ',', '(', ')']).filter_map(|it| it.parse().ok()).collect();
    let mean = |axis: usize| numbers.iter().skip(axis).step_by(2).sum::<f64>() / (numbers.len() / 2) as f64;
    let place = format!("Landmark(kind: {:?}, at: ({:.0}, {:.0}))", KINDS[number / 4 % KINDS.len()], mean(0), mean(1));
    Some(text.replacen("(name: \"d0\"", &format!("(places: [{place}], name: \"d0\""), 1))
}

/// Only an impossible config may be refused, and most are possible.
fn assert_sound(texts: &[String], faults_of: impl Fn(&Config) -> cityloom::Result<Vec<String>>) {
    let (mut failures, mut refused) = (Vec::new(), 0);
    let (mut landmarks_asked, mut landmarks_refused) = (0, 0);
    let outcome_of = |text: &str| Config::parse("random.ron", text).and_then(|config| faults_of(&config));
    for (number, plain) in texts.iter().enumerate() {
        let asking = with_landmark(plain, number);
        landmarks_asked += usize::from(asking.is_some());
        let mut text = asking.as_ref().unwrap_or(plain);
        let mut outcome = outcome_of(text);
        if outcome.as_ref().is_err_and(|error| error.to_string().contains("places[0]`: the ")) {
            landmarks_refused += 1;
            (text, outcome) = (plain, outcome_of(plain));
        }
        let faults = outcome.unwrap_or_else(|error| {
            refused += 1;
            let message = error.to_string();
            let is_impossible =
                ["no dry land", "too small", "crosses itself", "too steep"].iter().any(|cause| message.contains(cause));
            if is_impossible { Vec::new() } else { vec![message] }
        });
        if !faults.is_empty() {
            failures.push(format!("{text}\n  {}", faults[..faults.len().min(5)].join("\n  ")));
        }
    }
    assert!(failures.is_empty(), "{} of {} failed:\n{}", failures.len(), texts.len(), failures.join("\n"));
    assert!(refused * 5 <= texts.len(), "{refused} of {} were refused", texts.len());
    assert!(landmarks_refused * 3 <= landmarks_asked * 2, "{landmarks_refused} of {landmarks_asked} had no room");
}

fn broken_rules(config: &Config) -> cityloom::Result<Vec<String>> {
    let roads = Roads::new(CityPlan::new(config)?);
    Ok([roads.plan().broken_rules(), roads.broken_rules()].concat())
}

#[test]
fn every_accepted_config_keeps_the_rules() {
    assert_sound(&configs(1, 100), broken_rules);
}

#[test]
fn every_accepted_config_keeps_the_rules_in_version_2() {
    assert_sound(&configs(2, 100), broken_rules);
}

fn unreached_doors(config: &Config) -> cityloom::Result<Vec<String>> {
    let mut world = World::new(config)?;
    let start = world.start(config);
    let missed = world.unreachable_doors(&start).into_iter().map(|i| &world.plan().buildings[i]);
    Ok(missed.map(|building| format!("{} at {:.1}", building.id, building.door)).collect())
}

#[test]
fn every_door_can_be_walked_to() {
    assert_sound(&configs(1, 6), unreached_doors);
}

#[test]
fn every_door_can_be_walked_to_in_version_2() {
    assert_sound(&configs(2, 6), unreached_doors);
}
