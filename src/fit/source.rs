//! What a fit aims at: six numbers, or the measures of a map or of another config.

use super::{BuildingMeasures, StreetMeasures};
use crate::city::{CityPlan, Measures};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::geom::{Point, ring};
use crate::import::osm::{Extract, Tags};
use std::collections::BTreeMap;

/// Fewer than this say nothing of a town's buildings.
const FEWEST_BUILDINGS: usize = 10;
/// A street that ends this near the border was most likely cut there.
const BORDER_M: f64 = 5.0;

pub(crate) struct Wanted {
    /// For the config's heading.
    pub name: String,
    pub is_from_map: bool,
    pub streets: StreetMeasures,
    pub buildings: Option<BuildingMeasures>,
}

impl Wanted {
    pub fn numbers(streets: StreetMeasures) -> Result<Self> {
        match streets.impossibility() {
            Some(reason) => Err(Error::Request(format!("no street network has these measures: {reason}"))),
            None => Ok(Self { name: "six measures".into(), is_from_map: false, streets, buildings: None }),
        }
    }

    /// `plan` is the config's.
    pub fn like(config: &Config, plan: &CityPlan) -> Result<Self> {
        let streets = StreetMeasures::from(config.extract().map_or_else(|| plan.stats().measures, |map| drivable(map)));
        if streets.median_street_m() == 0.0 || !streets.0.iter().all(|measure| measure.is_finite()) {
            let reason = "it has no street for cars that runs from one junction to another, so nothing to measure";
            return Err(Error::File { path: config.name().into(), reason: reason.into() });
        }
        let file_name = std::path::Path::new(config.name()).file_name().unwrap_or_default();
        Ok(Self {
            name: file_name.to_string_lossy().into(),
            is_from_map: config.extract().is_some(),
            streets,
            buildings: (plan.buildings.len() >= FEWEST_BUILDINGS).then(|| BuildingMeasures::of(plan)),
        })
    }
}

/// The measures of the ways as they are mapped, with no junctions merged. Junctions outside the area do not count.
fn drivable(map: &Extract) -> Measures {
    let (mut numbers, mut nodes, mut degrees) = (BTreeMap::new(), Vec::<Point>::new(), Vec::new());
    let mut links = Vec::new();
    for way in map.ways.iter().filter(|way| is_for_driving(&way.tags)) {
        for (ids, points) in way.nodes.windows(2).zip(way.points.windows(2)).filter(|(ids, _)| ids[0] != ids[1]) {
            let ends = [0, 1].map(|end| {
                let number = *numbers.entry(ids[end]).or_insert(nodes.len());
                if number == nodes.len() {
                    nodes.push(points[end]);
                    degrees.push(0);
                }
                degrees[number] += 1;
                number
            });
            links.push((ends, points[0].distance(points[1])));
        }
    }
    let margin = |node: usize| if degrees[node] == 1 { BORDER_M } else { 0.0 };
    Measures::of_graph(&nodes, &links, |node| ring::signed_distance(&map.outline, nodes[node]) < -margin(node))
}

/// What OSMnx takes for its `drive` network.
fn is_for_driving(tags: &Tags) -> bool {
    const PUBLIC: [&str; 9] = [
        "motorway",
        "trunk",
        "primary",
        "secondary",
        "tertiary",
        "unclassified",
        "residential",
        "living_street",
        "road",
    ];
    tags.get("highway").is_some_and(|class| PUBLIC.contains(&class.trim_end_matches("_link")))
        && !tags.is("area", &["yes"])
        && !tags.is("access", &["private"])
        && !["motor_vehicle", "motorcar"].iter().any(|key| tags.is(key, &["no"]))
}
