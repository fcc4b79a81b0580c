//! What tags say about an element's shape: whether a closed way is a line, an area or both.

use super::Tags;

/// A closed way with one of these keys is an area, unless its value is listed.
const AREA_KEYS: [(&str, &[&str]); 25] = [
    ("building", &[]),
    ("building:part", &[]),
    ("landuse", &[]),
    ("landcover", &[]),
    ("amenity", &[]),
    ("area:highway", &[]),
    ("water", &[]),
    ("wetland", &[]),
    ("parking", &[]),
    ("place", &[]),
    ("shop", &[]),
    ("office", &[]),
    ("craft", &[]),
    ("tourism", &[]),
    ("military", &[]),
    ("golf", &[]),
    ("playground", &[]),
    ("public_transport", &[]),
    ("indoor", &["wall", "yes"]),
    ("leisure", &["track", "slipway"]),
    ("historic", &["citywalls"]),
    ("aeroway", &["runway", "taxiway"]),
    ("power", &["line", "minor_line", "cable"]),
    ("natural", &["coastline", "cliff", "ridge", "arete", "tree_row"]),
    ("man_made", &["embankment", "cutline", "pipeline", "dyke"]),
];
/// A closed way with one of these keys is a line, unless its value is listed.
const LINE_KEYS: [(&str, &[&str]); 4] = [
    ("highway", &["services", "rest_area", "platform", "elevator"]),
    ("railway", &["platform", "station", "turntable", "roundhouse"]),
    ("waterway", &["riverbank", "dock", "boatyard", "dam"]),
    ("barrier", &[]),
];
const DRIVABLE: [&str; 8] =
    ["motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "living_street"];
const NOT_BUILT: [&str; 6] = ["proposed", "planned", "construction", "abandoned", "razed", "disused"];

pub(super) fn is_area_when_closed(tags: &Tags) -> bool {
    if tags.get("area").is_some() && !tags.is_coast() {
        return tags.has("area");
    }
    AREA_KEYS.iter().any(|(key, lines)| tags.has(key) && !tags.is(key, lines))
        || LINE_KEYS.iter().any(|(key, areas)| tags.is(key, areas))
}

/// A fenced garden is a line as well as an area, and so is an island's coast.
pub(super) fn is_line_when_closed(tags: &Tags) -> bool {
    let has_line_key = LINE_KEYS.iter().any(|(key, areas)| tags.has(key) && !tags.is(key, areas));
    !is_area_when_closed(tags) || tags.is_coast() || has_line_key && !tags.has("area")
}

pub(super) fn is_building(tags: &Tags) -> bool {
    tags.has("building") || tags.has("building:part")
}

/// For cars or for people.
pub(super) fn is_street(tags: &Tags) -> bool {
    tags.has("highway") && !tags.is("highway", &NOT_BUILT) && !tags.is("highway", LINE_KEYS[0].1) && !tags.has("area")
}

pub(super) fn is_drivable(tags: &Tags) -> bool {
    tags.get("highway").is_some_and(|class| DRIVABLE.contains(&class.trim_end_matches("_link"))) && !tags.has("area")
}
