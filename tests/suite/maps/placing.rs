//! Where a map lies, which part of it a config takes, and which side it drives on.

use super::village::{inspect, rearranged, summary, village};
use super::{At, LAT, LON, lon_lat};
use cityloom::roads::{DrivingSide, Roads};
use cityloom::{CityPlan, Config};
use serde_json::json;
use std::path::Path;

#[test]
fn a_town_may_lie_across_the_antimeridian() {
    let xml = "<osm><bounds minlat='-16.801' maxlat='-16.799' minlon='179.999' maxlon='-179.997'/>
        <node id='1' lat='-16.8' lon='179.9995'/><node id='2' lat='-16.8' lon='-179.998'/>
        <way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/></way></osm>";
    let (found, _) = inspect(tempfile::tempdir().unwrap().path(), xml);
    assert_eq!([&found["origin"], &found["size"]], [&json!("(lat: -16.8, lon: -179.999)"), &json!([426, 221])]);
}

#[test]
fn the_side_of_the_road_comes_from_the_map_unless_it_is_stated() {
    let folder = tempfile::tempdir().unwrap();
    let clockwise: Vec<At> =
        (0..8).map(|i| f64::from(i) * 0.785).map(|it| (20.0 * it.sin(), 20.0 * it.cos())).collect();
    let mut maps = [(); 5].map(|()| village());
    maps[0].node((5.0, 9.0), "addr:country=JP");
    maps[1].way(&[(150.0, 0.0), (150.0, 90.0)], "highway=primary, maxspeed=DE:urban");
    maps[2].ring(&clockwise, "highway=primary, junction=roundabout");
    maps[3].way(&[(-100.0, 110.0), (100.0, 110.0)], "highway=primary, oneway=yes, name=C");
    maps[3].way(&[(100.0, 100.0), (-100.0, 100.0)], "highway=primary, oneway=yes, name=C");
    let sides = maps.each_ref().map(|osm| inspect(folder.path(), &osm.xml()).0["side"].clone());
    assert_eq!(sides, ["left", "right", "left", "left", "unknown"]);
    let side = |fields: &str| Roads::new(maps[0].plan_with("", fields)).side();
    assert_eq!([side("traffic: (people: 2)"), side("traffic: (side: Right)")], [DrivingSide::Left, DrivingSide::Right]);
}

#[test]
fn an_area_takes_the_same_from_a_file_in_any_order() {
    let mut osm = village();
    osm.rectangle((900.0, 900.0), (920.0, 920.0), "building=yes");
    let folder = tempfile::tempdir().unwrap();
    let config = osm.save(folder.path(), "area: Rect(center: (0, 0), size: 250)", "");
    for xml in [osm.xml(), rearranged(&osm.xml(), |lines| lines.reverse())] {
        std::fs::write(folder.path().join("town.osm"), xml).unwrap();
        assert!(summary(&Config::load(&config).unwrap()).ends_with("\"; relation/1 320 1 15; way/3 30 0 12"));
    }
}

fn write_outlines(folder: &Path) {
    let polygon = |name: &str, reach: f64| {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let ring = corners.map(|(east, north)| lon_lat((east * reach, north * reach)));
        json!({"type": "Feature", "properties": {"Name": name}, "geometry": {"type": "MultiPolygon", "coordinates": [[ring]]}})
    };
    let outlines = json!({"type": "FeatureCollection", "features": [polygon("centre", 100.0), polygon("town", 200.0)]});
    std::fs::write(folder.join("areas.geojson"), outlines.to_string()).unwrap();
}

#[test]
fn an_outline_from_a_file_places_a_district_and_its_origin() {
    let folder = tempfile::tempdir().unwrap();
    write_outlines(folder.path());
    let path = folder.path().join("a.ron");
    let text = r#"City(version: 2, districts: [(name: "a", area: File(path: "areas.geojson", name: "centre"))])"#;
    std::fs::write(&path, text).unwrap();
    let config = Config::load(&path).unwrap();
    assert!(config.files().contains(&folder.path().join("areas.geojson")));
    let bounds = CityPlan::new(&config).unwrap().districts[0].outline.bounds();
    assert!((bounds.min + 100.0).length() < 0.1 && (bounds.max - 100.0).length() < 0.1, "{bounds:?}");
}

#[test]
fn mistakes_in_map_are_pointed_at() {
    let folder = tempfile::tempdir().unwrap();
    write_outlines(folder.path());
    village().save(folder.path(), "", "");
    let map = |fields: &str| format!(r#"version: 2, map: (path: "town.osm", {fields})"#);
    for (fields, wanted) in [
        (r#"map: (path: "town.osm")"#.into(), "`map` needs `version: 2`".to_string()),
        (r#"version: 2, map: (path: "none.osm")"#.into(), "none.osm: cannot read".into()),
        (map(r#"style: "townhose""#), "did you mean \"townhouse\"".into()),
        (map("area: Rect(center: (0, 0), size: 30000)"), "the limit is 400 km²".into()),
        (
            map("area: Rect(center: (900, 0), size: 100)"),
            "no streets in the area. The map runs from (-190, -190)".into(),
        ),
        (map("") + ", origin: (lat: 11, lon: 48)", format!("`origin: (lat: {LAT:.5}, lon: {LON:.5})`")),
        (map(r#"area: File(path: "areas.geojson")"#), "choose one with `name`".into()),
        (map(r#"area: File(path: "areas.geojson", name: "center")"#), "did you mean \"centre\"".into()),
    ] {
        std::fs::write(folder.path().join("a.ron"), format!("City({fields})")).unwrap();
        let message = Config::load(folder.path().join("a.ron")).unwrap_err().to_string();
        assert!(message.contains("a.ron:1:") && message.contains(&wanted), "{message}");
    }
}
