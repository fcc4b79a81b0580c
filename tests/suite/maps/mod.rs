//! Towns from OpenStreetMap files. Each test draws its own small map.

mod buildings;
mod fitting;
mod land;
mod levels;
mod mixing;
mod outputs;
mod placing;
mod reading;
mod roads;
mod streets;
mod village;

use cityloom::{CityPlan, Config};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// Where (0, 0) of a test map lies.
pub const LAT: f64 = 48.0;
pub const LON: f64 = 11.0;
/// East and north at that latitude. They are good to a few centimetres within 500 m.
const METRES_A_DEGREE: (f64, f64) = (74_625.35, 111_190.3);

/// Metres east and north.
pub type At = (f64, f64);

/// Writes OpenStreetMap's XML. Ways meet where they have the same point. Tags are written `highway=primary, lanes=2`.
#[derive(Default, Clone)]
pub struct Osm {
    bounds: String,
    ids: BTreeMap<(i64, i64), i64>,
    /// The node with the id 1 is first.
    nodes: Vec<(At, String)>,
    ways: Vec<String>,
    relations: Vec<String>,
}

pub fn lon_lat((east, north): At) -> (f64, f64) {
    (LON + east / METRES_A_DEGREE.0, LAT + north / METRES_A_DEGREE.1)
}

fn tags_in_xml(tags: &str) -> String {
    let escaped = |text: &str| quick_xml::escape::escape(text).replace('\n', "&#10;");
    let pairs = tags.split(", ").filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k=\"{}\" v=\"{}\"/>", escaped(key), escaped(value))).collect()
}

impl Osm {
    /// A map that states its bounds: `reach` metres each way from (0, 0).
    pub fn reaching(reach: f64) -> Self {
        let ((west, south), (east, north)) = (lon_lat((-reach, -reach)), lon_lat((reach, reach)));
        let bounds =
            format!(r#"<bounds minlat="{south:.7}" minlon="{west:.7}" maxlat="{north:.7}" maxlon="{east:.7}"/>"#);
        Self { bounds, ..Self::default() }
    }

    /// Adds tags to the node at a point, and returns its id.
    pub fn node(&mut self, at: At, tags: &str) -> i64 {
        let key = ((at.0 * 100.0).round() as i64, (at.1 * 100.0).round() as i64);
        let id = *self.ids.entry(key).or_insert_with(|| {
            self.nodes.push((at, String::new()));
            self.nodes.len() as i64
        });
        self.nodes[id as usize - 1].1 += &tags_in_xml(tags);
        id
    }

    /// Returns its id. Those of ways count from 1.
    pub fn way(&mut self, points: &[At], tags: &str) -> i64 {
        let nodes: String = points.iter().map(|&at| format!("<nd ref=\"{}\"/>", self.node(at, ""))).collect();
        self.ways.push(nodes + &tags_in_xml(tags));
        self.ways.len() as i64
    }

    /// A closed way. The first corner is not repeated.
    pub fn ring(&mut self, corners: &[At], tags: &str) -> i64 {
        self.way(&[corners, &corners[..1]].concat(), tags)
    }

    /// An anticlockwise closed way.
    pub fn rectangle(&mut self, (west, south): At, (east, north): At, tags: &str) -> i64 {
        self.ring(&[(west, south), (east, south), (east, north), (west, north)], tags)
    }

    /// Each member is a type, an id and a role, such as `("way", 3, "outer")`.
    pub fn relation(&mut self, members: &[(&str, i64, &str)], tags: &str) -> i64 {
        let member =
            |(kind, id, role): &(&str, i64, &str)| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#);
        self.relations.push(members.iter().map(member).collect::<String>() + &tags_in_xml(tags));
        self.relations.len() as i64
    }

    /// Streets that cross at every pair of `lines`: first those that run east, and then those that run north.
    pub fn grid(&mut self, lines: &[f64], tags: &str) {
        for &north in lines {
            self.way(&lines.iter().map(|&east| (east, north)).collect::<Vec<_>>(), tags);
        }
        for &east in lines {
            self.way(&lines.iter().map(|&north| (east, north)).collect::<Vec<_>>(), tags);
        }
    }

    /// Each element has a line of its own.
    pub fn xml(&self) -> String {
        let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n{}\n", self.bounds);
        for (id, (at, tags)) in (1..).zip(&self.nodes) {
            let (lon, lat) = lon_lat(*at);
            writeln!(xml, r#"<node id="{id}" lat="{lat:.7}" lon="{lon:.7}">{tags}</node>"#).unwrap();
        }
        for (kind, elements) in [("way", &self.ways), ("relation", &self.relations)] {
            for (id, inside) in (1..).zip(elements) {
                writeln!(xml, r#"<{kind} id="{id}">{inside}</{kind}>"#).unwrap();
            }
        }
        xml + "</osm>\n"
    }

    /// Writes `town.osm`, and returns the path of `town.ron`, which names it and keeps its coordinates.
    /// `map_fields` go into `map`, and `city_fields` into `City`.
    pub fn save(&self, folder: &Path, map_fields: &str, city_fields: &str) -> PathBuf {
        let map = format!(r#"map: (path: "town.osm", {map_fields})"#);
        let config = format!("City(version: 2, origin: (lat: {LAT}, lon: {LON}), {map}, {city_fields})");
        std::fs::write(folder.join("town.osm"), self.xml()).unwrap();
        std::fs::write(folder.join("town.ron"), config).unwrap();
        folder.join("town.ron")
    }

    pub fn config(&self, map_fields: &str, city_fields: &str) -> Config {
        let folder = tempfile::tempdir().unwrap();
        Config::load(self.save(folder.path(), map_fields, city_fields)).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Plans it and checks its rules.
    pub fn plan_with(&self, map_fields: &str, city_fields: &str) -> CityPlan {
        let plan = CityPlan::new(&self.config(map_fields, city_fields)).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(plan.broken_rules(), Vec::<String>::new());
        plan
    }

    pub fn plan(&self) -> CityPlan {
        self.plan_with("", "")
    }
}
