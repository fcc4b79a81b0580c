//! Map files as different tools write them, and broken ones.

use super::{At, LAT, LON, Osm, lon_lat};
use crate::support::{cityloom, fail, succeed, text};
use cityloom::roads::{DrivingSide, Roads};
use cityloom::{CityPlan, Config};
use serde_json::{Value, json};
use std::path::Path;

const STREETS: [[At; 3]; 2] = [[(-150.0, 0.0), (0.0, 0.0), (150.0, 0.0)], [(0.0, -150.0), (0.0, 0.0), (0.0, 150.0)]];
const HOUSE: [At; 5] = [(20.0, 20.0), (40.0, 20.0), (40.0, 35.0), (20.0, 35.0), (20.0, 20.0)];
const PALACE: [At; 5] = [(-80.0, 20.0), (-20.0, 20.0), (-20.0, 80.0), (-80.0, 80.0), (-80.0, 20.0)];
const COURT: [At; 5] = [(-60.0, 40.0), (-40.0, 40.0), (-40.0, 60.0), (-60.0, 60.0), (-60.0, 40.0)];

/// The ways 1 and 2 cross. The house is way 3, and the palace is relation 1, whose outline is in two pieces.
fn village() -> Osm {
    let mut osm = Osm::default();
    osm.way(&STREETS[0], "highway=residential, name=Côte \"A\"");
    osm.way(&STREETS[1], "highway=Residential, name=B");
    osm.way(&HOUSE, "building=yes, height=40'");
    let halves = [osm.way(&PALACE[..3], ""), osm.way(&[PALACE[0], PALACE[3], PALACE[2]], "")];
    let court = osm.way(&COURT, "");
    let members = [("way", court, "inner"), ("way", halves[0], "outer"), ("way", halves[1], "")];
    osm.relation(&members, "type=multipolygon, building=yes, height=15 m");
    osm
}

fn load(name: &str, bytes: impl AsRef<[u8]>) -> cityloom::Result<Config> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Config::load(folder.path().join(name))
}

/// The streets' names, and each building's source, area in tens of square metres, holes and height.
fn summary(config: &Config) -> String {
    let plan = CityPlan::new(config).unwrap();
    let mut lines: Vec<String> = plan.streets.iter().map(|street| street.name.clone().unwrap_or_default()).collect();
    let mut bytes = Vec::new();
    cityloom::export::write_geojson(&plan, cityloom::export::Coordinates::Metres, &mut bytes).unwrap();
    let written: Value = serde_json::from_slice(&bytes).unwrap();
    let features = written["features"].as_array().unwrap().iter().map(|feature| &feature["properties"]);
    for (it, properties) in plan.buildings.iter().zip(features.filter(|it| it["kind"] == "building")) {
        let (area, holes) = (it.footprint.area() / 10.0, it.footprint.holes.len());
        lines.push(format!("{} {area:.0} {holes} {:.0}", properties["source"].as_str().unwrap(), it.height));
    }
    lines.sort();
    lines.join("; ")
}

fn check_is_village(name: &str, bytes: impl AsRef<[u8]>) {
    let config = load(name, bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(summary(&config), "B; B; Côte \"A\"; Côte \"A\"; relation/1 320 1 15; way/3 30 0 12", "{name}");
}

/// The lines between `<osm>` and `</osm>`, changed.
fn rearranged(xml: &str, change: impl Fn(&mut Vec<&str>)) -> String {
    let mut lines: Vec<&str> = xml.lines().skip(2).filter(|line| *line != "</osm>").collect();
    change(&mut lines);
    format!("<osm>{}</osm>", lines.join("\n"))
}

#[test]
fn xml_is_read_in_any_order_and_as_editors_save_it() {
    let xml = village().xml();
    check_is_village("plain.osm", &xml);
    check_is_village("interpreter", rearranged(&xml, |lines| lines.reverse()));
    check_is_village("marked.OSM", format!("\u{feff}{xml}"));
    check_is_village(
        "wide.osm",
        format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let refusal = load("latin.xml", encoding_rs::WINDOWS_1252.encode(&xml).0).unwrap_err().to_string();
    assert!(refusal.contains("latin.xml") && refusal.to_lowercase().contains("utf-8"), "{refusal}");
    let edited = rearranged(&xml, |lines| {
        lines.insert(0, "<way id='3'><nd ref='6'/><nd ref='7'/></way>");
        lines.push("<way id='-8' action='delete'><nd ref='1'/><nd ref='4'/><tag k='highway' v='primary'/></way>");
        lines.push("<way id='9' visible='false'><nd ref='3'/><nd ref='4'/><tag k='highway' v='primary'/></way>");
    });
    check_is_village(
        "josm.osm",
        edited.replace("node id=\"2\"", "node id=\"-2\"").replace("nd ref=\"2\"", "nd ref=\"-2\""),
    );
}

#[test]
fn overpass_may_write_geometry_in_place() {
    let nd = |(lon, lat): At| format!("<nd lat='{lat:.7}' lon='{lon:.7}'/>");
    let [a, b, house, palace, court] = [&STREETS[0][..], &STREETS[1], &HOUSE, &PALACE, &COURT]
        .map(|points| points.iter().copied().map(lon_lat).map(nd).collect::<String>());
    let xml = format!(
        "<osm><way id='1'><bounds minlat='0' minlon='0' maxlat='1' maxlon='1'/>{a}<tag k='highway' v='residential'/>
        <tag k='name' v='Côte \"A\"'/></way><way id='2'>{b}<tag k='highway' v='residential'/><tag k='name' v='B'/></way>
        <way id='3'>{house}<tag k='building' v='yes'/><tag k='height' v='12,2'/></way>
        <relation id='1'><member type='way' ref='4' role='outer'>{palace}</member><member type='way' ref='5' role='inner'>
        {court}</member><tag k='type' v='multipolygon'/><tag k='building' v='yes'/><tag k='height' v='15'/></relation></osm>"
    );
    check_is_village("geom.osm", xml);
}

/// The village, with these properties for the two streets, the house and the palace.
fn features(properties: [Value; 4], project: fn(At) -> At) -> Vec<Value> {
    let line = |points: &[At]| points.iter().map(|&at| project(lon_lat(at))).collect::<Vec<_>>();
    let geometries = [
        json!({"type": "LineString", "coordinates": line(&STREETS[0])}),
        json!({"type": "MultiLineString", "coordinates": [line(&STREETS[1])]}),
        json!({"type": "Polygon", "coordinates": [line(&HOUSE)]}),
        json!({"type": "MultiPolygon", "coordinates": [[line(&PALACE), line(&COURT)]]}),
    ];
    let feature = |(properties, geometry)| json!({"type": "Feature", "properties": properties, "geometry": geometry});
    properties.into_iter().zip(geometries).map(feature).collect()
}

fn web_mercator((lon, lat): At) -> At {
    (6_378_137.0 * lon.to_radians(), 6_378_137.0 * lat.to_radians().tan().asinh())
}

#[test]
fn geojson_is_read_as_each_tool_writes_it() {
    let collection = |features: Vec<Value>| json!({"type": "FeatureCollection", "features": features}).to_string();
    let turbo = [
        json!({"@id": "way/1", "highway": "residential", "name": "Côte \"A\""}),
        json!({"type": "way", "id": 2, "tags": {"highway": "residential", "name": "B"}}),
        json!({"@id": "way/3", "building": "yes", "height": 12.2}),
        json!({"id": "a3", "building": "yes", "height": "15", "roof:shape": null}),
    ];
    check_is_village("turbo.geojson", collection(features(turbo.clone(), |at| at)));

    let gdal = [
        json!({"osm_id": "1", "highway": "residential", "other_tags": r#""lit"=>"yes","name"=>"Côte \"A\"""#}),
        json!({"osm_id": "2", "highway": "residential", "name": "B", "other_tags": null}),
        json!({"osm_id": null, "osm_way_id": "3", "building": "yes", "other_tags": r#""height"=>"40 ft""#}),
        json!({"osm_id": "1", "type": "multipolygon", "building": "yes", "other_tags": r#""height"=>"15""#}),
    ];
    let crs = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
    let in_metres = features(gdal, web_mercator);
    check_is_village("qgis.json", json!({"type": "FeatureCollection", "crs": crs, "features": in_metres}).to_string());
    assert!(load("a.geojson", collection(in_metres)).unwrap_err().to_string().contains("EPSG:4326"));

    let mut osmnx = features(turbo, |at| at);
    osmnx[0]["properties"] =
        json!({"osmid": [1, 7], "highway": ["residential"], "name": "Côte \"A\"", "oneway": false});
    osmnx.push(osmnx[0].clone());
    osmnx[4]["geometry"]["coordinates"].as_array_mut().unwrap().reverse();
    check_is_village("osmnx.geojson", collection(osmnx));
}

#[test]
fn a_highway_that_is_only_a_polygon_is_a_square() {
    let ring = PALACE.map(lon_lat);
    let feature = |kind: &str, coordinates: Value| {
        let properties = json!({"highway": "pedestrian", "name": "P"});
        json!({"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})
    };
    let mut all = features([(); 4].map(|()| json!({"highway": "residential"})), |at| at)[..2].to_vec();
    for (more, is_street) in [(feature("Polygon", json!([ring])), false), (feature("LineString", json!(ring)), true)] {
        all.push(more);
        let config = load("a.geojson", json!({"type": "FeatureCollection", "features": all}).to_string()).unwrap();
        assert_eq!(summary(&config).contains('P'), is_street);
    }
}

/// A street and a house, in uncompressed blocks.
fn pbf() -> Vec<u8> {
    fn varint(number: u64) -> Vec<u8> {
        if number < 128 { vec![number as u8] } else { [vec![number as u8 | 128], varint(number >> 7)].concat() }
    }
    let field = |number: u8, bytes: &[u8]| [&[number << 3 | 2], &varint(bytes.len() as u64)[..], bytes].concat();
    let deltas = |values: &[i64]| -> Vec<u8> {
        let steps = values.iter().zip([&0].into_iter().chain(values)).map(|(value, before)| value - before);
        steps.flat_map(|step| varint((step << 1 ^ step >> 63) as u64)).collect()
    };
    let blob = |kind: &str, content: &[u8]| {
        let body = field(1, content);
        let header = [field(1, kind.as_bytes()), vec![3 << 3], varint(body.len() as u64)].concat();
        [&(header.len() as u32).to_be_bytes(), &header[..], &body].concat()
    };
    let places = STREETS[0].iter().chain(&HOUSE[..4]).map(|&at| lon_lat(at));
    let (lons, lats): (Vec<i64>, Vec<i64>) = places.map(|(lon, lat)| ((lon * 1e7) as i64, (lat * 1e7) as i64)).unzip();
    let dense =
        [field(1, &deltas(&[1, 2, 3, 4, 5, 6, 7])), field(8, &deltas(&lats)), field(9, &deltas(&lons))].concat();
    let words = ["", "highway", "name", "building", "height", "residential", "B", "yes", "9"];
    let strings = field(1, &words.map(|word| field(1, word.as_bytes())).concat());
    let way = |id: u8, keys: [u8; 2], nodes: &[i64]| {
        let parts = [vec![1 << 3, id], field(2, &keys), field(3, &keys.map(|key| key + 4)), field(8, &deltas(nodes))];
        field(3, &parts.concat())
    };
    let groups = [field(2, &dense), [way(1, [1, 2], &[1, 2, 3]), way(2, [3, 4], &[4, 5, 6, 7, 4])].concat()];
    let blocks = groups.map(|group| blob("OSMData", &[strings.clone(), field(2, &group)].concat()));
    [blob("OSMHeader", &field(4, b"DenseNodes")), blocks.concat()].concat()
}

#[test]
fn pbf_is_read_whole_or_in_part() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.osm.pbf"), pbf()).unwrap();
    let part = r#"City(version: 2, map: (path: "a.osm.pbf", area: Rect(center: (40, 0), size: 120)))"#;
    std::fs::write(folder.path().join("a.ron"), part).unwrap();
    for name in ["a.osm.pbf", "a.ron"] {
        assert_eq!(summary(&Config::load(folder.path().join(name)).unwrap()), "B; way/2 30 0 9");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let json = json!({"type": "FeatureCollection", "features": features([(); 4].map(|()| json!({})), |at| at)});
    let files =
        [("a.osm", village().xml().trim().into()), ("a.pbf", pbf()), ("a.geojson", json.to_string().into_bytes())];
    for (name, bytes) in files {
        for length in (1..bytes.len()).step_by(bytes.len() / 150) {
            let message = load(name, &bytes[..length]).unwrap_err().to_string();
            // PBF has no mark at its end, so a cut between two blocks only shows in what is missing.
            let is_between_blocks = name == "a.pbf" && bytes[length..].starts_with(&[0, 0, 0]);
            assert!(message.contains(if is_between_blocks { "no streets" } else { "cut off" }), "{length}: {message}");
        }
    }
}

#[test]
fn what_is_no_map_is_named_for_what_it_is() {
    let xml = village().xml();
    let timed_out = xml.replace("</osm>", "<remark> runtime error: Query timed out </remark></osm>");
    let no_nodes = rearranged(&xml, |lines| lines.retain(|line| !line.starts_with("<node")));
    let (streetless, bad_id) = (xml.replace("highway", "barrier"), xml.replace("nd ref=\"2\"", "nd ref=\"x\""));
    let mut vast = Osm::default();
    vast.grid(&(0..15).map(|i| f64::from(i) * 2000.0).collect::<Vec<_>>(), "highway=primary");
    let cases: [(&str, &[u8], &str); 14] = [
        ("a.osm", b"", "empty"),
        ("a.osm.bz2", b"BZh91AY", "bunzip2"),
        ("a.osm.gz", b"\x1F\x8B\x08", "gunzip"),
        ("a.zip", b"PK\x03\x04", "ZIP"),
        ("a.osc", b"<osmChange/>", "changes"),
        ("a.osm", b"<!DOCTYPE html><html><p>Too busy</html>", "web page"),
        ("a.json", br#"{"version": 0.6, "osm3s": {}, "elements": []}"#, "[out:xml]"),
        ("a.geojsonseq", b"\x1E{}", "not in a collection"),
        ("a.geojsonl", br#"{"type": "Feature", "geometry": null}"#, "not in a collection"),
        ("a.osm", timed_out.as_bytes(), "Query timed out"),
        ("a.osm", no_nodes.as_bytes(), "out geom"),
        ("a.osm", streetless.as_bytes(), "no streets"),
        ("a.osm", bad_id.as_bytes(), "`ref`"),
        ("a.osm", &vast.xml().into_bytes(), "give `area`"),
    ];
    for (name, bytes, wanted) in cases {
        let message = load(name, bytes).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(wanted), "{message}");
    }
}

fn inspect(folder: &Path, xml: &str) -> (Value, String) {
    std::fs::write(folder.join("a.osm"), xml).unwrap();
    let output = cityloom(folder, "inspect a.osm --json").output().unwrap();
    let messages = text(&output.stderr);
    (serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{messages}")), messages)
}

#[test]
fn flaws_are_skipped_with_one_warning() {
    let mut osm = village();
    osm.way(&[(150.0, 0.0), (150.0, 60.0), (40_000.0, 9000.0)], "highway=residential");
    osm.way(&[(60.0, 20.0), (80.0, 20.0), (80.0, 40.0)], "building=yes");
    osm.node((-30_000.0, 0.0), "natural=tree");
    let xml = osm.xml().replacen("<nd ref=\"1\"/>", "<nd ref=\"901\"/><nd ref=\"902\"/><nd ref=\"1\"/>", 1);
    let (found, warning) = inspect(tempfile::tempdir().unwrap().path(), &xml);
    assert_eq!(warning, "warning: a.osm: skipped 2 missing nodes, 1 broken ring and 1 stray point\n");
    assert_eq!([&found["size"], &found["buildings"], &found["highways"]], [&json!([380, 380]), &json!(2), &json!(3)]);
}

#[test]
fn absurd_numbers_and_shapes_still_make_a_town() {
    for number in ["0", "-300", "0.01", "256", "99999", &"9".repeat(300)] {
        let tagged = |kind: &str, keys: &str| {
            keys.split(' ').fold(kind.into(), |all: String, key| format!("{all}, {key}={number}"))
        };
        let mut osm = Osm::default();
        osm.way(&[(-40.0, 0.0), (0.0, 0.0), (40.0, 0.0)], &tagged("highway=primary", "lanes width maxspeed layer"));
        osm.way(&[(0.0, 0.0), (0.0, -40.0), (0.0, -20.0), (0.01, -20.0)], "highway=residential");
        osm.way(&HOUSE, &tagged("building=yes, roof:shape=gabled", "height roof:height roof:angle"));
        osm.rectangle((-30.0, 20.0), (-15.0, 35.0), &tagged("building=yes", "building:levels roof:levels min_height"));
        osm.ring(&[(20.0, -20.0), (35.0, -35.0), (35.0, -20.0), (20.0, -35.0)], "building=yes");
        osm.rectangle((-30.0, -20.0), (-10.0, -19.98), "building=yes");
        osm.way(&[(-40.0, 45.0), (40.0, 45.0)], &tagged("waterway=stream", "width"));
        let plan = osm.plan();
        assert!(plan.streets.iter().all(|street| (2.0..80.0).contains(&street.width)), "{number}");
        assert!(plan.buildings.iter().all(|building| (1.0..1500.0).contains(&building.height)), "{number}");
        assert!(plan.buildings.len() >= 2, "{number}");
    }
}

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
