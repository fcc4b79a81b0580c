//! The names of streets and the addresses of buildings.

use crate::support::{config, roads, succeed, town};
use cityloom::geom::Point;
use cityloom::roads::Roads;
use cityloom::{CityPlan, Config};
use std::collections::BTreeSet;

fn name_at(roads: &Roads, at: impl Into<Point>) -> &str {
    roads.street_name(roads.street_near(at.into()).unwrap())
}

#[test]
fn a_street_keeps_one_name_through_its_junctions() {
    let roads = roads(&town(""));
    let names: BTreeSet<&str> = (0..roads.plan().streets.len()).map(|i| roads.street_name(i)).collect();
    assert_eq!(names.len(), 7 + 5);
    assert!((-2..3).all(|i| name_at(&roads, (50.0 + 100.0 * f64::from(i), 100.0)) == name_at(&roads, (-250.0, 100.0))));
    let found = roads.find_streets(&format!(" {}", name_at(&roads, (50.0, 100.0)).to_uppercase()));
    assert_eq!((found[0].len(), roads.find_streets("no such").len()), (6, 0));
}

#[test]
fn an_edit_elsewhere_renames_nothing() {
    let city = |east: &str, drawn: &str| {
        Roads::new(CityPlan::new(&config(&format!(
            r#"version: 2, districts: [{east} (name: "a", area: Rect(center: (0, 0), size: 700), streets: Organic, extra_streets: [{drawn}])]"#
        ))).unwrap())
    };
    let before = city("", "");
    let neighbour = r#"(name: "b", area: Rect(center: (550, 0), size: 400), buildings: (style: "downtown")),"#;
    for after in [city(neighbour, ""), city("", "(points: [(250, -350), (350, -220)])")] {
        let middles = before
            .plan()
            .streets
            .iter()
            .map(|it| it.points[it.points.len() / 2].midpoint(it.points[it.points.len() / 2 - 1]));
        let far: Vec<Point> = middles.map(|it| it.truncate()).filter(|it| it.x < 100.0).collect();
        assert!(far.len() > 50 && far.iter().all(|&at| name_at(&before, at) == name_at(&after, at)));
    }
}

#[test]
fn numbers_rise_along_a_street_with_odd_and_even_on_opposite_sides() {
    let roads = roads(&town("parks: 0"));
    let name = name_at(&roads, (50.0, 100.0));
    let addresses = roads.plan().buildings.iter().enumerate().map(|(i, it)| (it.door, roads.address(i).unwrap()));
    let mut own: Vec<_> = addresses.filter(|(_, address)| address.street_name == name).collect();
    own.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let numbers: Vec<u32> =
        own.iter().map(|it| it.1.number.trim_end_matches(char::is_alphabetic).parse().unwrap()).collect();
    assert!(own.len() > 30 && numbers.windows(2).all(|pair| pair[0] <= pair[1] + 1), "{numbers:?}");
    assert!(
        own.iter()
            .zip(numbers)
            .all(|((door, _), number)| (door.y - 100.0).abs() < 30.0 && (door.y > 100.0) == (number % 2 == 1))
    );
}

#[test]
fn a_style_supplies_the_words_and_a_few_still_go_round() {
    let names = r#"words: ["del Porto", "<&\"Ω"], endings: [""], street: ["Via {}"], avenue: ["Corso {}"]"#;
    let text = format!(r#"styles: {{"townhouse": Style(streets: (names: ({names})))}}, {}"#, town(""));
    let roads = roads(&text);
    let found: BTreeSet<&str> = (0..roads.plan().streets.len()).map(|i| roads.street_name(i)).collect();
    assert!(found.len() == 12 && found.contains("Via del Porto") && found.contains("Corso <&\"Ω"), "{found:?}");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), format!("City({text})")).unwrap();
    succeed(folder.path(), "plan a.ron -o a.svg");
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let map = roxmltree::Document::parse(&svg).unwrap();
    let labels: BTreeSet<&str> =
        map.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text()).collect();
    assert!(found.is_subset(&labels), "{labels:?}");

    for (names, complaint) in [("words: []", "names.words"), (r#"lane: ["Vicolo"]"#, "names.lane[0]")] {
        let error = Config::parse("a.ron", &format!(r#"City(styles: {{"a": Style(streets: (names: ({names})))}})"#))
            .unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
