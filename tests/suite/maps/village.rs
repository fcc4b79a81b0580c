//! One small map, and ways to see what was read of it.

use super::{At, Osm};
use crate::support::{cityloom, text};
use cityloom::{CityPlan, Config};
use serde_json::Value;
use std::path::Path;

pub const STREETS: [[At; 3]; 2] =
    [[(-150.0, 0.0), (0.0, 0.0), (150.0, 0.0)], [(0.0, -150.0), (0.0, 0.0), (0.0, 150.0)]];
pub const HOUSE: [At; 5] = [(20.0, 20.0), (40.0, 20.0), (40.0, 35.0), (20.0, 35.0), (20.0, 20.0)];
pub const PALACE: [At; 5] = [(-80.0, 20.0), (-20.0, 20.0), (-20.0, 80.0), (-80.0, 80.0), (-80.0, 20.0)];
pub const COURT: [At; 5] = [(-60.0, 40.0), (-40.0, 40.0), (-40.0, 60.0), (-60.0, 60.0), (-60.0, 40.0)];

/// The ways 1 and 2 cross. The house is way 3, and the palace is relation 1, whose outline is in two pieces.
pub fn village() -> Osm {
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

/// The streets' names, and each building's source, area in tens of square metres, holes and height.
pub fn summary(config: &Config) -> String {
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

/// The lines between `<osm>` and `</osm>`, changed.
pub fn rearranged(xml: &str, change: impl Fn(&mut Vec<&str>)) -> String {
    let mut lines: Vec<&str> = xml.lines().skip(2).filter(|line| *line != "</osm>").collect();
    change(&mut lines);
    format!("<osm>{}</osm>", lines.join("\n"))
}

pub fn inspect(folder: &Path, xml: &str) -> (Value, String) {
    std::fs::write(folder.join("a.osm"), xml).unwrap();
    let output = cityloom(folder, "inspect a.osm --json").output().unwrap();
    let messages = text(&output.stderr);
    (serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{messages}")), messages)
}
