//! Bad configs get a located error that says what would be right. Untidy ones read like clean ones.

use crate::support::{plan, town};
use cityloom::{CityPlan, Config, Error};

/// Each fault as `line:column message`.
fn faults(text: &str) -> Vec<String> {
    match Config::parse("bad.ron", text).and_then(|config| CityPlan::new(&config)) {
        Err(Error::Config(found)) => {
            found.iter().map(|fault| format!("{}:{} {}", fault.line, fault.column, fault.message)).collect()
        }
        other => panic!("{text} gave {:?}", other.map(|plan| plan.stats())),
    }
}

fn district(fields: &str) -> String {
    format!("City(districts: [(name: \"a\", area: Rect(center: (0, 0), size: 300),\n{fields})])")
}

#[test]
fn each_kind_of_fault_is_located_and_explained() {
    let other = |area: &str| district(&format!("), (name: \"b\", area: {area}"));
    let cases = [
        ("".into(), "1:1 the config is empty"),
        ("{\"seed\": 1}".into(), "1:1 this is JSON"),
        ("City(\n seed: 1\n max_grade: 0.1)".into(), "3:2 a comma is missing before `max_grade`"),
        ("City(seed: 1,\n districts: [".into(), "2:13 this bracket is never closed"),
        ("City(version: 99, novelty: 1)".into(), "1:15 `version` is 99"),
        ("City(seed: -1)".into(), "1:12 `seed`: expected a whole number"),
        ("City(seed: 1, seed: 2)".into(), "the field `seed` is given twice"),
        ("City(views: {\"a\": (eye: (0, 0, 1), look: (0, 0, 0)), \"a\": ()})".into(), "\"a\" is used twice"),
        ("City(views: {\"a\": (eye: (0, 0, 1), look: (0, 0, 0), name: \"b\")})".into(), "the view's key names it"),
        (
            format!("City(terrain: (heights: {}Flat{}))", "Valleys(of: ".repeat(99), ")".repeat(99)),
            "nested more than 64 deep",
        ),
        (district("stret_width: 8"), "2:1 unknown field `stret_width`; did you mean `street_width`?"),
        (district("streets: Gird"), "2:10 `districts[0].streets`: unknown form `Gird`; did you mean `Grid`?"),
        (
            district("buildings: (style: \"suburbs\")"),
            "2:13 `districts[0].buildings.style` is an unknown style \"suburbs\"; did you mean \"suburb\"?",
        ),
        (district("edge: none"), "an edge cannot be `None`; for no street there, write `Open`"),
        (
            "City(version: 2, styles: {\"a\": Style(\nstreets: (parking: none))})".into(),
            "2:11 `styles.a.streets.parking` cannot be `None`",
        ),
        (district("parks: 0,5"), "decimal comma"),
        (district("flats: Frontage(width: (10,05))"), "decimal comma"),
        (district("street_width: 8m"), "2:15 `districts[0].street_width`"),
        (district("parks: 15"), "2:1 `districts[0].parks` is 15, but must be from 0 to 1; for 15% write 0.15"),
        (district("parks: NaN"), "2:1 `districts[0].parks` is NaN"),
        (
            district("streets: Grid(spacing: (90, 60))"),
            "2:15 `districts[0].streets.spacing` is (90, 60), but the least comes first",
        ),
        (district("avenue_width: 55"), "1:18 `districts[0].streets.spacing` is 60, but must be at least 65"),
        (
            district("), (name: \"a\", area: Rect(center: (900, 0), size: 300)"),
            "2:5 `districts[1].name` is \"a\" for two districts",
        ),
        (other("Rect(center: (290, 0), size: 300)"), "2:16 districts \"a\" and \"b\" overlap"),
        (other("Rect(center: (0, 0), size: 50)"), "districts \"a\" and \"b\" overlap"),
        (other("Rect(center: (900, 0), size: 15)"), "district \"b\" is too small"),
        (other("Rect(center: (40000, 0), size: 30000)"), "the limit is 400 km²"),
        (
            other("Polygon(points: [(500, 0), (900, 400), (900, 0), (500, 400)])"),
            "district \"b\" crosses itself at (700, 200)",
        ),
        (district("").replace("City(", "City(terrain: (sea_level: 5), "), "district \"a\" has no dry land"),
    ];
    for (text, wanted) in cases {
        let found = faults(&text);
        assert!(found.len() == 1 && found[0].contains(wanted), "wanted `{wanted}` but got {found:?}");
    }
}

#[test]
fn one_run_reports_every_invalid_value() {
    let found = faults(&district("parks: 2,\nstreet_width: 0,\nbuildings: (floors: 999)"));
    assert_eq!(found.iter().map(|fault| &fault[..2]).collect::<Vec<_>>(), ["3:", "2:", "4:"]);
}

#[test]
fn an_untidy_config_gives_the_clean_plan() {
    let untidy = "Seed: 0.0, /* a /* nested */ note */ Districts:\u{a0}[(NAME: “town”, area: rect(centre: (−0, 0.), size: (6e2, 400.0)), \
                  streets: GRID(spacing: (100, 100)), flats: frontage, buildings: (style: 'TownHouse'),),],";
    assert!(plan(untidy).diff(&plan(&town(""))).is_empty());
}

#[test]
fn no_cut_or_garbled_config_panics() {
    let text = include_str!("../../configs/harbor.ron");
    let mut refused = 0;
    for (at, _) in text.char_indices() {
        let garbled = format!("{}{}{}", &text[..at], ["é", "\"", ",", "(", "-", "/*", "\\", "r#"][at % 8], &text[at..]);
        let errors = [&text[..at], &garbled].map(|text| Config::parse("bad.ron", text).err());
        refused += errors.iter().flatten().inspect(|error| assert!(error.to_string().starts_with("bad.ron:"))).count();
    }
    assert!(refused > text.len());
}

#[test]
fn a_name_is_suggested_only_when_it_is_close() {
    let fault = |text: &str| faults(text).remove(0);
    let view = |field: &str| fault(&format!("City(views: {{\"a\": ({field}: 1)}})"));
    assert!(
        view("season").ends_with(
            "unknown field `season`. Here the fields are eye, look, fov, roll, time, seconds, weather, name"
        )
    );
    assert!(view("lookat").contains("did you mean `look`?") && view("eey").contains("did you mean `eye`?"));
    assert!(!fault(&district("buildings: (style: \"gothic\")")).contains("did you mean"));
    assert!(!fault("City(appearance: (with: [\"rain\"]))").contains("did you mean"));
    assert!(!Config::load("tokyo").unwrap_err().to_string().contains("did you mean"));
}

#[test]
fn a_deserialised_config_is_validated() {
    let read = |json: &str| serde_json::from_str::<Config>(json);
    assert!(read(r#"{"max_grade": 0}"#).unwrap_err().to_string().contains("`max_grade` is 0"));
    assert!(read(r#"{"appearance": {"start": "nowhere"}}"#).unwrap_err().to_string().contains("not in `views`"));
    let town = r#""districts": [{"name": "a", "area": {"Rect": {"center": [0, 0], "size": 200}}}]"#;
    assert_eq!(CityPlan::new(&read(&format!("{{{town}}}")).unwrap()).unwrap().districts.len(), 1);
    let drowned = read(&format!(r#"{{"terrain": {{"sea_level": 5}}, {town}}}"#)).unwrap();
    assert!(CityPlan::new(&drowned).unwrap_err().to_string().contains("no dry land"));
}

#[test]
fn streets_far_off_the_ground_get_a_warning() {
    let warnings =
        |relief: u32| plan(&format!("terrain: (heights: Perlin(range: (0, {relief}))), {}", town(""))).warnings();
    assert_eq!(warnings(30), [""; 0]);
    assert!(warnings(200)[0].starts_with("streets lie up to "));
}
