//! The files that are written of a map.

use super::Osm;
use super::village::{HOUSE, STREETS, village};
use crate::support::{fail, succeed, text};
use cityloom::roads::Roads;
use serde_json::json;

#[test]
fn a_map_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.geojson"), village().xml()).unwrap();
    std::fs::write(folder.path().join("a.ron"), r#"City(version: 2, map: (path: "a.geojson"))"#).unwrap();
    for config in ["a.geojson", "a.ron"] {
        assert_eq!(fail(folder.path(), &format!("plan {config} -o a.geojson")).0, 1);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("a.geojson")).unwrap(), village().xml());
}

#[test]
fn outputs_carry_the_credit_and_whole_names() {
    const NAME: &str = "中山路 <&> \"שלום\"";
    let mut osm = Osm::default();
    osm.way(&STREETS[0], &format!("highway=residential, name={NAME}, name:en=Zhongshan Road"));
    osm.way(&HOUSE, "building=yes");
    let folder = tempfile::tempdir().unwrap();
    osm.save(folder.path(), "", "");
    let written = |command: &str, format: &str| {
        succeed(folder.path(), &format!("{command} town.osm -o a.{format}"));
        let content = text(&std::fs::read(folder.path().join(format!("a.{format}"))).unwrap());
        assert!(content.contains("OpenStreetMap contributors, ODbL"), "{format}");
        content
    };
    for format in ["svg", "xodr"] {
        let xml = written("plan", format);
        let document = roxmltree::Document::parse(&xml).unwrap();
        assert!(document.descendants().any(|it| it.text() == Some(NAME) || it.attribute("name") == Some(NAME)));
    }
    assert!(written("plan", "geojson").contains(&json!(NAME).to_string()));
    for format in ["txt", "png"] {
        written("plan", format);
    }
    for format in ["glb", "obj"] {
        written("export --region 15,15,45,40", format);
    }
    succeed(folder.path(), "check town.osm --against a.txt");
    std::fs::write(folder.path().join("renamed.osm"), osm.xml().replace("中山", "民生")).unwrap();
    assert!(fail(folder.path(), "check renamed.osm --against a.txt").1.contains("name changed on 1 street"));
    assert_eq!(Roads::new(osm.plan()).find_streets("zhongshan").len(), 1);
}
