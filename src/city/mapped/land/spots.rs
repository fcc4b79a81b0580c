//! Single things that a map places: trees, benches, fountains and statues, and the walls, fences and hedges among them.

use crate::city::mapped::MapSite;
use crate::city::plan::land::{Barrier, Spot, SpotKind};
use crate::config::{Fence, Species};
use crate::geom::{Point, line, ring};
use crate::import::osm::Tags;

const ROW_SPACING_M: f64 = 8.0;
const LONGEST_RUN_M: f64 = 32.0;
/// Ways run on past the map's area, and nothing is placed this far beyond it.
const BEYOND_AREA_M: f64 = 50.0;

/// Whether a point is in or near the map's area, and in no written district.
fn is_kept(site: &MapSite, point: Point) -> bool {
    let outline = &site.extract.outline;
    site.holds(point) || (0.0..BEYOND_AREA_M).contains(&ring::signed_distance(outline, point))
}

pub fn spots(site: &MapSite) -> Vec<Spot> {
    let map = site.extract;
    let mut spots: Vec<Spot> =
        map.nodes.iter().filter_map(|node| Some(Spot { at: node.point, kind: kind_of(&node.tags)? })).collect();
    for row in map.ways.iter().filter(|way| way.tags.is("natural", &["tree_row"])) {
        let (length, kind) = (line::length(&row.points), tree(&row.tags));
        let gaps = (length / ROW_SPACING_M).round().max(1.0);
        spots.extend(
            (0..=gaps as usize).map(|i| Spot { at: line::walk(&row.points, length * i as f64 / gaps).0, kind }),
        );
    }
    spots.retain(|spot| is_kept(site, spot.at));
    spots
}

fn kind_of(tags: &Tags) -> Option<SpotKind> {
    let is_statue =
        tags.is("artwork_type", &["statue"]) || tags.is("memorial", &["statue"]) || tags.is("historic", &["monument"]);
    match tags.get("amenity") {
        _ if tags.is("natural", &["tree"]) => Some(tree(tags)),
        _ if tags.is("barrier", &["gate", "entrance", "lift_gate", "swing_gate", "stile"]) => Some(SpotKind::Gate),
        Some("bench") => Some(SpotKind::Bench),
        Some("fountain") => Some(SpotKind::Fountain),
        _ => is_statue.then_some(SpotKind::Statue),
    }
}

fn tree(tags: &Tags) -> SpotKind {
    SpotKind::Tree(species(tags), tags.metres("height"))
}

/// The nearest that there is a model of.
pub fn species(tags: &Tags) -> Option<Species> {
    let named = ["genus", "species", "taxon"].iter().find_map(|key| tags.get(key)).unwrap_or_default().to_lowercase();
    Some(match named.split(' ').next().unwrap_or_default() {
        "pinus" if named.contains("pinea") || named.contains("halepensis") => Species::StonePine,
        "pinus" => Species::Pine,
        "picea" | "abies" | "larix" | "cedrus" | "taxus" | "araucaria" => Species::Conifer,
        "phoenix" | "washingtonia" | "cocos" | "trachycarpus" | "syagrus" | "roystonea" | "chamaerops" => Species::Palm,
        "cupressus" | "thuja" | "juniperus" => Species::Cypress,
        "platanus" | "acer" | "ficus" => Species::Plane,
        "betula" | "salix" => Species::Birch,
        "populus" => Species::Poplar,
        "prunus" | "malus" | "pyrus" | "crataegus" | "sorbus" => Species::Cherry,
        "quercus" => Species::Oak,
        "olea" | "citrus" => Species::Olive,
        "tilia" | "fagus" | "aesculus" | "fraxinus" | "ulmus" => Species::Lime,
        _ if tags.is("leaf_type", &["palm"]) => Species::Palm,
        _ if tags.is("leaf_type", &["needleleaved"]) => Species::Conifer,
        _ => return None,
    })
}

/// Those that are ways, and those round areas.
pub fn barriers(site: &MapSite) -> Vec<Barrier> {
    let (map, mut barriers) = (site.extract, Vec::new());
    let mut add = |points: &[Point], (kind, is_low): (Fence, bool)| {
        let posts = line::densify(points, LONGEST_RUN_M);
        let runs = posts.windows(2).filter(|ends| ends[0] != ends[1] && is_kept(site, ends[0]));
        barriers.extend(runs.map(|ends| Barrier { ends: [ends[0], ends[1]], kind, is_low }));
    };
    for (way, kind) in map.ways.iter().filter_map(|way| Some((way, barrier_kind(&way.tags)?))) {
        add(&way.points, kind);
    }
    for (area, kind) in map.areas.iter().filter_map(|area| Some((area, barrier_kind(&area.tags)?))) {
        area.polygons.iter().for_each(|part| add(&ring::closed(&part.outer), kind));
    }
    barriers
}

/// And whether it is low.
fn barrier_kind(tags: &Tags) -> Option<(Fence, bool)> {
    const LOW_M: f64 = 1.3;
    let is_low = tags.metres("height").is_some_and(|height| height < LOW_M);
    Some(match (tags.get("barrier")?, tags.get("fence_type")) {
        _ if tags.has("building") || tags.has("bridge") || tags.has("tunnel") => return None,
        ("wall" | "city_wall", _) => (Fence::Wall, is_low),
        ("retaining_wall", _) => (Fence::Wall, true),
        ("hedge", _) => (Fence::Hedge, true),
        ("fence", Some("chain_link" | "wire" | "mesh" | "barbed_wire")) if !is_low => (Fence::Mesh, false),
        ("fence", Some("wood" | "picket")) => (Fence::Pickets, true),
        ("fence", _) => (Fence::Railing, true),
        _ => return None,
    })
}
