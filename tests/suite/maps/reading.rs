//! Map files as different tools write them, and broken ones.

use super::village::{COURT, HOUSE, PALACE, STREETS, inspect, rearranged, summary, village};
use super::{At, Osm, lon_lat};
use cityloom::Config;
use serde_json::{Value, json};

fn load(name: &str, bytes: impl AsRef<[u8]>) -> cityloom::Result<Config> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Config::load(folder.path().join(name))
}

fn check_is_village(name: &str, bytes: impl AsRef<[u8]>) {
    let config = load(name, bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(summary(&config), "B; B; Côte \"A\"; Côte \"A\"; relation/1 320 1 15; way/3 30 0 12", "{name}");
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
