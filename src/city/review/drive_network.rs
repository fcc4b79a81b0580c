//! A map's public streets for cars, which are what the published measures of real cities are taken on.

use super::stats::Measures;
use crate::geom::{Point, ring};
use crate::import::osm::{Extract, Tags};
use std::collections::BTreeMap;

/// A street that ends this near the border was most likely cut there.
const BORDER_M: f64 = 5.0;

/// The measures of the ways as they are mapped, with no junctions merged, and how many junctions they come from. Those
/// outside the area do not count.
pub(crate) fn measure_drive_network(map: &Extract) -> (Measures, usize) {
    let (mut numbers, mut nodes, mut degrees) = (BTreeMap::new(), Vec::<Point>::new(), Vec::new());
    let (mut links, mut is_through) = (Vec::new(), Vec::new());
    for way in map.ways.iter().filter(|way| is_for_driving(&way.tags)) {
        for (ids, points) in way.nodes.windows(2).zip(way.points.windows(2)).filter(|(ids, _)| ids[0] != ids[1]) {
            let ends = [0, 1].map(|end| {
                let number = *numbers.entry(ids[end]).or_insert(nodes.len());
                if number == nodes.len() {
                    nodes.push(points[end]);
                    degrees.push(0);
                    is_through.push(never_just_ends(&way.tags));
                }
                degrees[number] += 1;
                number
            });
            links.push((ends, points[0].distance(points[1])));
        }
    }
    let counts = |node: usize| {
        let inside = -ring::signed_distance(&map.outline, nodes[node]);
        if degrees[node] == 1 { inside > BORDER_M && !is_through[node] } else { inside > 0.0 }
    };
    let junctions = (0..nodes.len()).filter(|&node| degrees[node] > 2 && counts(node)).count();
    (Measures::of_graph(&nodes, &links, counts), junctions)
}

/// Where such a street stops, the file has left the rest of it out.
fn never_just_ends(tags: &Tags) -> bool {
    tags.has("oneway") || !tags.is("highway", &["unclassified", "residential", "living_street", "road"])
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
