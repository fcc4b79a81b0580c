//! `cityloom fit`, on towns that are small enough to search quickly.

use super::Osm;
use crate::support::{cityloom, fail, succeed, text};
use cityloom::{CityPlan, Config};
use serde_json::Value;

#[test]
fn a_fitted_config_has_the_measures_that_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let table = succeed(folder.path(), "fit --measures 0.85,100,1.015,3.35,0.05,0.47 --area 1 -o a.ron");
    let config = std::fs::read_to_string(folder.path().join("a.ron")).unwrap();
    assert!(table.contains("wanted") && table.contains("four_way_share"), "{table}");
    assert!(config.lines().count() < 80 && !config.contains("OpenStreetMap"), "{config}");

    let plan = CityPlan::new(&Config::parse("a.ron", &config).unwrap()).unwrap();
    let (area, got) = (plan.stats().area_km2, plan.stats().measures);
    assert!((1.0..1.02).contains(&area), "{area}");
    let errors = [
        (got.orientation_order - 0.85) / 0.1,
        (got.median_street_m / 100.0 - 1.0) / 0.15,
        (got.circuity - 1.015) / 0.02,
        (got.mean_degree - 3.35) / 0.15,
        (got.dead_end_share - 0.05) / 0.04,
        (got.four_way_share - 0.47) / 0.07,
    ];
    assert!(errors.iter().all(|error| error.abs() <= 1.0), "{got:?}");
}

#[test]
fn a_map_is_measured_by_its_public_streets_and_its_buildings() {
    let (mut map, folder) = (Osm::reaching(310.0), tempfile::tempdir().unwrap());
    let lines = [-300.0, -200.0, -100.0, 0.0, 100.0, 200.0];
    map.grid(&lines, "highway=residential");
    map.way(&[(200.0, 0.0), (400.0, 0.0)], "highway=residential");
    map.way(&[(0.0, 0.0), (30.0, 30.0)], "highway=service");
    map.way(&[(0.0, 100.0), (40.0, 140.0)], "highway=footway");
    for (east, north) in lines[..5].iter().flat_map(|&east| lines[..5].iter().map(move |&north| (east, north))) {
        map.rectangle((east + 12.0, north + 50.0), (east + 88.0, north + 88.0), "building=apartments, height=18");
    }
    map.save(folder.path(), "", "");
    let output = cityloom(folder.path(), "fit town.osm -o like.ron --area 0.3 --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", text(&output.stderr)));
    let names = ["dead_end_share", "four_way_share", "median_street_m", "median_height_m", "building_coverage"];
    let [wanted, got] = ["wanted", "got"].map(|column| names.map(|name| report[column][name].as_f64().unwrap()));
    // Of 32 junctions, the 16 inner ones and the one that the long street leaves have four streets.
    assert_eq!(wanted[..2], [0.0, 17.0 / 32.0]);
    assert!((wanted[2] - 100.0).abs() < 0.5 && (wanted[3] - 18.0).abs() < 1.0, "{report}");
    assert!((got[3] - wanted[3]).abs() < 2.7 && (got[4] - wanted[4]).abs() < 0.03, "{report}");
    assert!(std::fs::read_to_string(folder.path().join("like.ron")).unwrap().contains("© OpenStreetMap contributors"));

    let stats: Value = serde_json::from_str(&succeed(folder.path(), "stats town.osm --json")).unwrap();
    assert_eq!(stats["four_way_share"], report["wanted"]["four_way_share"]);

    map.save(folder.path(), "area: Rect(center: (50, 50), size: 250)", "");
    let (status, message) = fail(folder.path(), "fit town.ron -o like.ron");
    assert!(status == 1 && message.contains("too small to measure: it has 4 junctions"), "{message}");
    let (status, message) = fail(folder.path(), "fit town.ron -o town.ron");
    assert!(status == 1 && message.contains("would replace the input"), "{message}");
}

#[test]
fn figures_that_no_network_has_are_refused_and_a_miss_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for (measures, reason) in [
        ("1.2,100,1.05,3,0.1,0.2", "orientation_order is 1.2"),
        ("0.5,0,1.05,3,0.1,0.2", "median_street_m is 0"),
        ("0.5,100,0.9,3,0.1,0.2", "no street is shorter than"),
        ("0.5,100,1.05,3,0.6,0.6", "add up to 1.200"),
        ("0.5,100,1.05,3.9,0.3,0.1", "mean_degree is 3.9"),
        ("0.5,100,1.05,2.2,0.05,0.5", "mean_degree is 2.2"),
        ("0.5,100,1.05,1.4,0.8,0", "too few streets"),
    ] {
        let (status, message) = fail(folder.path(), &format!("fit --measures {measures} -o a.ron"));
        assert!(status == 1 && message.contains(reason), "{measures}: {message}");
    }
    assert_eq!(fail(folder.path(), "fit --measures 1,2,3 -o a.ron").0, 2);
    assert_eq!(fail(folder.path(), "fit -o a.ron").0, 2);
    assert!(!folder.path().join("a.ron").exists());

    let (status, message) = fail(folder.path(), "fit --measures 1,900,1,4,0,1 --area 0.25 -o a.ron");
    assert!(status == 1 && message.contains("the fit missed") && message.contains("median_street_m"), "{message}");
    assert!(folder.path().join("a.ron").exists());
}

#[test]
fn winding_and_crescents_add_circuity_and_closes_add_dead_ends() {
    let measures = |field: &str| {
        let streets = format!("Organic(spacing: (100, 130), rotation: 10, {field})");
        let district = format!(r#"(name: "a", area: Rect(center: (0, 0), size: 600), streets: {streets})"#);
        let config = Config::parse("a.ron", &format!("City(version: 2, districts: [{district}])")).unwrap();
        let plan = CityPlan::new(&config).unwrap();
        assert_eq!(plan.broken_rules(), Vec::<String>::new());
        plan.stats().measures
    };
    let [plain, wound, closed, looped] = ["", "winding: 1", "closes: 1", "crescents: 1"].map(measures);
    assert!(wound.circuity > plain.circuity + 0.04, "{wound:?}");
    assert!(looped.circuity > plain.circuity + 0.06, "{looped:?}");
    assert!(closed.dead_end_share > plain.dead_end_share + 0.1, "{closed:?}");
}
