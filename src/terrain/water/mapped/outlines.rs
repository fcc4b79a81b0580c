//! Which of a map's areas and ways are open water, and their outlines.

use super::courses;
use super::shoreline::Shoreline;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line, ring};
use crate::import::osm::{Area, Extract, Tags, Way};
use crate::terrain::heights::HeightField;

/// A smaller pond is only a surface on the ground.
const SMALLEST_LAKE_M2: f64 = 900.0;
/// Voxels would lose anything narrower.
const NARROWEST_M: f64 = 3.0;
const WIDEST_M: f64 = 400.0;
/// Lakes and rivers are cut off this far beyond the map's area.
const BEYOND_AREA_M: f64 = 4000.0;
/// The ground that a building keeps round its walls.
const FOOTING_M: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WaterKind {
    Sea,
    Lake,
    River,
    /// It is mapped as a line.
    Stream,
}

impl WaterKind {
    /// That of an area which the terrain holds as water.
    pub fn of(area: &Area) -> Option<Self> {
        let tags = &area.tags;
        let is_river = tags.is("waterway", &["riverbank"]) || tags.is("water", &["river", "canal", "stream", "lock"]);
        let is_water = tags.is("natural", &["water"])
            || tags.is("waterway", &["riverbank", "dock"])
            || tags.is("landuse", &["reservoir"]);
        let is_ornament = tags.is("amenity", &["fountain"])
            || tags.is("leisure", &["swimming_pool"])
            || tags.is("water", &["reflecting_pool", "fountain", "wastewater"]);
        if !is_water || is_ornament || !is_open(tags) {
            None
        } else if is_river {
            Some(Self::River)
        } else {
            (boolean::total_area(&area.polygons) >= SMALLEST_LAKE_M2).then_some(Self::Lake)
        }
    }

    /// Of its bed, at the deepest.
    pub(super) fn depth(self) -> f64 {
        match self {
            Self::Sea => 9.0,
            Self::Lake | Self::River => 4.0,
            Self::Stream => 2.0,
        }
    }
}

fn is_open(tags: &Tags) -> bool {
    !["tunnel", "covered", "intermittent", "building", "bridge"].iter().any(|key| tags.has(key))
        && !tags.is("location", &["underground", "roof", "indoor"])
}

/// The ground of a pier or a breakwater that is mapped as a line.
pub(crate) fn pier_outline(way: &Way) -> Option<Vec<Polygon>> {
    let half_width = way.tags.metres("width").unwrap_or(NARROWEST_M).clamp(NARROWEST_M, 30.0) / 2.0;
    is_pier(&way.tags).then(|| boolean::union(line::ribbon(&way.points, half_width, half_width)))
}

pub(super) fn is_pier(tags: &Tags) -> bool {
    tags.is("man_made", &["pier", "breakwater", "groyne", "quay"])
}

/// Each body of water. They may overlap where one runs into another.
pub(super) fn of(map: &Extract, sea: Vec<Polygon>, heights: &HeightField) -> Vec<(WaterKind, Polygon)> {
    let window = Bounds::of(&map.outline).grown(BEYOND_AREA_M);
    let mut bodies: Vec<(WaterKind, Polygon)> = sea.into_iter().map(|outline| (WaterKind::Sea, outline)).collect();
    for kind in [WaterKind::Lake, WaterKind::River] {
        let areas = map.areas.iter().filter(|area| WaterKind::of(area) == Some(kind));
        let joined = boolean::intersection(rings(areas.flat_map(|area| &area.polygons)), [window.corners()]);
        bodies.extend(joined.into_iter().map(|outline| (kind, outline)));
    }
    let mapped_as_areas = Wetness::of(&bodies);
    let is_wet = |point: Point| mapped_as_areas.is_wet(point);
    for (_, river) in bodies.iter_mut().filter(|body| body.0 == WaterKind::River) {
        let course = courses::beyond(river, Bounds::of(&map.outline), heights, is_wet);
        let whole = boolean::union(river.rings().chain(&course));
        if let Some(whole) = whole.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())) {
            *river = whole;
        }
    }
    let channels = map.ways.iter().flat_map(|way| channel(way, window, &mapped_as_areas));
    bodies.extend(boolean::union(channels).into_iter().map(|outline| (WaterKind::Stream, outline)));
    if bodies.is_empty() {
        return bodies;
    }
    let dry = standing_in_water(map, &Wetness::of(&bodies));
    let index = SpatialIndex::of_bounds(256.0, dry.iter().map(Polygon::bounds));
    let open = |(kind, outline): (WaterKind, Polygon)| {
        let near = index.near(outline.bounds()).into_iter().map(|i| &dry[i]);
        boolean::difference(outline.rings(), rings(near)).into_iter().map(move |part| (kind, part))
    };
    bodies.into_iter().flat_map(open).filter(|(_, outline)| outline.area() > NARROWEST_M * NARROWEST_M).collect()
}

struct Wetness {
    shorelines: Vec<Shoreline>,
    index: SpatialIndex,
}

impl Wetness {
    fn of(bodies: &[(WaterKind, Polygon)]) -> Self {
        let shorelines: Vec<Shoreline> = bodies.iter().map(|body| Shoreline::new(body.1.clone(), 0.0)).collect();
        Self { index: SpatialIndex::of_bounds(128.0, shorelines.iter().map(|it| it.reach)), shorelines }
    }

    fn is_wet(&self, point: Point) -> bool {
        self.index.at(point).any(|i| self.shorelines[i].contains(point))
    }
}

/// The water along a centre line, wherever no area says where its banks are.
fn channel(way: &Way, window: Bounds, areas: &Wetness) -> Vec<Vec<Point>> {
    const STEP_M: f64 = 8.0;
    let width = match (way.tags.get("waterway"), way.tags.metres("width")) {
        _ if !is_open(&way.tags) => return Vec::new(),
        (Some("river" | "canal" | "stream"), Some(width)) | (Some("ditch" | "drain"), Some(width @ NARROWEST_M..)) => {
            width
        }
        (Some("river"), None) => 14.0,
        (Some("canal"), None) => 8.0,
        (Some("stream"), None) => NARROWEST_M,
        _ => return Vec::new(),
    };
    let half_width = width.clamp(NARROWEST_M, WIDEST_M) / 2.0;
    let points = line::densify(&way.points, STEP_M);
    let is_needed = |point: &Point| window.contains(*point) && !areas.is_wet(*point);
    let runs = points.chunk_by(|a, b| is_needed(a) || is_needed(b)).filter(|run| run.len() > 1);
    // The rounds at its ends close the gap to the next way at a bend.
    let ribbon = |run: &[Point]| {
        let ends = [run[0], run[run.len() - 1]].map(|end| ring::circle(end, half_width, 8));
        line::ribbon(&line::simplify(run, 0.05), half_width, half_width).into_iter().chain(ends)
    };
    runs.flat_map(ribbon).collect()
}

/// Piers, and the ground under buildings, which the water goes round.
fn standing_in_water(map: &Extract, water: &Wetness) -> Vec<Polygon> {
    let mut dry: Vec<Polygon> = map.ways.iter().filter_map(pier_outline).flatten().collect();
    for area in &map.areas {
        let is_grounded = area.tags.has("building")
            && !area.tags.is("building", &["bridge", "roof"])
            && !area.tags.has("min_height")
            && area.tags.number("layer").is_none_or(|layer| layer >= 0.0);
        let is_wet = |part: &Polygon| part.edges().any(|(a, b)| water.is_wet(a) || water.is_wet(a.midpoint(b)));
        if is_pier(&area.tags) {
            dry.extend(area.polygons.iter().cloned());
        } else if is_grounded && area.polygons.iter().any(is_wet) {
            dry.extend(boolean::offset(&area.polygons, FOOTING_M, Corner::Sharp));
        }
    }
    dry
}
