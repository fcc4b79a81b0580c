//! What an area's tags say that the ground is covered with.

use super::spots;
use crate::city::mapped::MapSite;
use crate::city::plan::land::{Cover, Frame, Patch, Sport};
use crate::geom::boolean;
use crate::geom::{Bounds, Polygon, ring};
use crate::import::osm::{Source, Tags};
use crate::terrain::{WaterKind, pier_outline};

/// Woods and fields colour the landscape out to this far from the map's area.
const BEYOND_AREA_M: f64 = 2500.0;
/// A smaller patch out there belongs to streets and houses that are left out.
const SMALLEST_BEYOND_M2: f64 = 20_000.0;

/// The smallest come first, since a pitch lies in its park and a lawn in its square.
pub fn patches(site: &MapSite) -> Vec<Patch> {
    let window = Bounds::of(&site.extract.outline).grown(BEYOND_AREA_M);
    let mut patches = Vec::new();
    for area in site.extract.areas.iter().filter(|area| WaterKind::of(area).is_none()) {
        if let Some(cover) = cover_of(&area.tags) {
            let parts = area.polygons.iter().flat_map(|part| cut_to(part, window));
            patches.extend(parts.map(|outline| patch(site, cover, outline, area.source, &area.tags)));
        }
    }
    for way in &site.extract.ways {
        let parts = pier_outline(way).into_iter().flatten();
        patches.extend(parts.map(|outline| patch(site, Cover::Pier, outline, way.source, &way.tags)));
    }
    let touches_area =
        |outline: &Polygon| outline.outer.iter().chain([&outline.bounds().centre()]).any(|&it| site.holds(it));
    patches.retain(|patch| patch.outline.area() > SMALLEST_BEYOND_M2 || touches_area(&patch.outline));
    patches.sort_by_cached_key(|patch| (patch.outline.area() as u64, std::cmp::Reverse(patch.cover)));
    patches
}

pub fn patch(site: &MapSite, cover: Cover, outline: Polygon, source: Source, tags: &Tags) -> Patch {
    let (frame, seed) = (Frame::around(&outline.outer), site.seed.named("land").named(&source.to_string()));
    Patch { cover, outline, frame, species: spots::species(tags), seed }
}

fn cut_to(outline: &Polygon, window: Bounds) -> Vec<Polygon> {
    let bounds = outline.bounds();
    if window.contains(bounds.min) && window.contains(bounds.max) {
        return vec![outline.clone()];
    }
    boolean::intersection(outline.rings().map(|it| ring::abridged(it, window.grown(1.0))), [window.corners()])
}

fn cover_of(tags: &Tags) -> Option<Cover> {
    let is_off_the_ground = ["building", "building:part", "tunnel", "indoor"].iter().any(|key| tags.has(key))
        || tags.is("location", &["underground", "roof", "rooftop", "indoor"])
        || tags.is("parking", &["underground", "multi-storey", "rooftop", "lane"])
        || tags.number("layer").is_some_and(|layer| layer < 0.0) && !tags.has("natural") && !tags.has("landuse");
    if is_off_the_ground {
        return None;
    }
    let keys =
        ["amenity", "leisure", "natural", "man_made", "highway", "railway", "landuse", "landcover", "place", "aeroway"];
    let cover = keys.into_iter().find_map(|key| named(key, tags.get(key)?, tags))?;
    Some(match (cover, tags.get("surface")) {
        (Cover::Pond, _) if tags.has("covered") || tags.has("intermittent") => return None,
        (Cover::Sand, Some("pebblestone" | "gravel" | "rock")) => Cover::Rock,
        (Cover::Square, Some("grass")) => Cover::Grass,
        (Cover::Pitch(_), Some("sand")) => Cover::Sand,
        _ => cover,
    })
}

fn named(key: &str, value: &str, tags: &Tags) -> Option<Cover> {
    Some(match (key, value) {
        ("amenity", "parking") => Cover::Parking,
        ("amenity", "fountain") => Cover::Fountain,
        ("amenity", "grave_yard") | ("landuse", "cemetery") => Cover::Cemetery,
        ("amenity", "marketplace") | ("place", "square") | ("highway", "pedestrian" | "footway") => Cover::Square,
        ("amenity", "fuel" | "bus_station" | "taxi" | "motorcycle_parking")
        | ("aeroway", "apron" | "helipad" | "heliport") => Cover::Paving,
        ("highway" | "railway", "platform") | ("highway", "service") | ("leisure", "outdoor_seating") => Cover::Paving,
        ("leisure", "park" | "garden" | "common" | "dog_park") | ("landuse", "village_green") => Cover::Park,
        ("leisure", "golf_course" | "miniature_golf") | ("landuse", "grass" | "recreation_ground") => Cover::Grass,
        ("leisure", "pitch") => Cover::Pitch(sport(tags)),
        ("leisure", "track" | "fitness_station") => Cover::Pitch(Sport::Court),
        ("leisure", "playground") => Cover::Playground,
        ("leisure", "swimming_pool" | "paddling_pool") => Cover::Pool,
        ("natural", "water") | ("landuse", "basin" | "reservoir") => Cover::Pond,
        ("natural", "wood") | ("landuse", "forest") | ("landcover", "trees") => Cover::Wood,
        ("natural", "scrub" | "heath" | "shrubbery" | "wetland") => Cover::Scrub,
        ("natural", "grassland") | ("landuse", "meadow" | "greenfield") | ("landcover", "grass") => Cover::Meadow,
        ("natural", "beach" | "sand") => Cover::Sand,
        ("natural", "bare_rock" | "scree" | "shingle") | ("man_made", "breakwater" | "groyne") => Cover::Rock,
        ("man_made", "pier" | "quay") => Cover::Pier,
        ("landuse", "flowerbed") => Cover::Flowers,
        ("landuse", "farmland" | "allotments" | "plant_nursery" | "greenhouse_horticulture") => Cover::Field,
        ("landuse", "orchard" | "vineyard") => Cover::Orchard,
        ("landuse", "construction" | "brownfield" | "quarry" | "landfill" | "farmyard") => Cover::Earth,
        ("landuse", "industrial" | "port" | "garages" | "depot") => Cover::Yard,
        ("landuse", "railway") => Cover::Ballast,
        _ => return None,
    })
}

fn sport(tags: &Tags) -> Sport {
    match tags.get("sport") {
        Some("soccer" | "football" | "futsal" | "handball" | "field_hockey") => Sport::Football,
        Some("tennis" | "padel" | "badminton" | "volleyball" | "pickleball") => Sport::Tennis,
        Some("basketball" | "netball" | "multi") => Sport::Basketball,
        Some("boules" | "skateboard" | "table_tennis" | "athletics" | "chess") => Sport::Court,
        _ if tags.is("surface", &["asphalt", "concrete", "tartan", "clay", "paved"]) => Sport::Court,
        _ => Sport::Field,
    }
}
