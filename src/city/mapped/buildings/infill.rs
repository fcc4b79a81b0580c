//! Generated buildings along a map's streets, on the land that is free.

use super::styles::Catalogue;
use super::town::{Segment, Town};
use crate::city::buildings::{building, door};
use crate::city::lots::flat;
use crate::city::plan::mapped::Highway;
use crate::city::plan::{Block, BlockUse, Building, Flat, ids};
use crate::city::sites::Site;
use crate::config::{Area, District, Flats, MapBuildings, Streets};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, SpatialIndex, line, ring};
use crate::import::osm::Tags;
use rayon::prelude::*;
use std::sync::Arc;

/// How far behind its sidewalk a street's lots may reach.
const DEEPEST_M: f64 = 42.0;
/// From a mapped building, in town and among gardens.
const BERTHS_M: [f64; 2] = [2.0, 9.0];
/// From the edge of a motorway or of a street at another level, and from the middle of a track or a stream.
const VERGE_M: f64 = 6.0;
const SMALLEST_ROOM_M2: f64 = 70.0;
/// `lots` knows a frontage by a kerb at one distance, and a map's sidewalks are of any width. So the free land is given
/// a kerb of its own, this far out.
const SIDEWALK_M: f64 = 1.0;

/// Whether an area is one where nothing is to be built.
pub fn is_kept_open(tags: &Tags) -> bool {
    const BUILT_UP: [&str; 9] = [
        "residential",
        "commercial",
        "retail",
        "industrial",
        "construction",
        "brownfield",
        "greenfield",
        "port",
        "farmyard",
    ];
    tags.has("landuse") && !tags.is("landuse", &BUILT_UP)
        || tags.is("amenity", &["parking", "grave_yard", "marketplace", "fuel"])
        || tags.is("place", &["square"])
        || ["leisure", "water", "waterway", "highway", "railway", "aeroway"].iter().any(|key| tags.has(key))
        || tags.has("natural") && !tags.is("natural", &["peninsula", "cape", "valley", "coastline"])
}

pub fn build(town: &Town, catalogue: &Catalogue, blocks: &[Block]) -> Vec<(Flat, Building)> {
    let is_obstacle = |tags: &Tags| {
        (tags.has("railway") || tags.has("waterway"))
            && !tags.has("tunnel")
            && !tags.is("railway", &["tram", "abandoned", "razed"])
    };
    let lines: Vec<&[Point]> =
        town.site.extract.ways.iter().filter(|way| is_obstacle(&way.tags)).map(|way| &way.points[..]).collect();
    let infill = Infill { town, catalogue, line_index: SpatialIndex::of_lines(64.0, lines.iter().copied()), lines };
    let built = blocks.par_iter().enumerate().filter(|(_, block)| block.land_use == BlockUse::Built);
    let mut lots: Vec<(Flat, Building)> =
        built.flat_map_iter(|(number, block)| infill.build_on(number, block)).collect();
    let names = ids::unique(lots.iter().map(|(flat, _)| flat.id.clone()));
    for ((flat, building), name) in lots.iter_mut().zip(names) {
        (building.id, flat.id) = (name.replacen("flat", "building", 1), name);
    }
    lots
}

struct Infill<'a> {
    town: &'a Town<'a>,
    catalogue: &'a Catalogue,
    /// Railways and streams.
    lines: Vec<&'a [Point]>,
    line_index: SpatialIndex,
}

impl Infill<'_> {
    fn is_lined(&self, segment: &Segment) -> bool {
        let is_street = matches!(segment.highway, Highway::Pedestrian)
            || (Highway::LivingStreet..Highway::Trunk).contains(&segment.highway);
        let street = &self.town.streets[segment.street];
        let is_slip_road =
            street.mapped.as_ref().is_some_and(|it| it.tags.get("highway").is_some_and(|it| it.ends_with("_link")));
        segment.is_on_ground
            && !street.bridge
            && !is_slip_road
            && (is_street || segment.highway == Highway::Service && street.name.is_some())
    }

    fn build_on(&self, number: usize, block: &Block) -> Vec<(Flat, Building)> {
        let around = block.outline.bounds().grown(DEEPEST_M);
        let (lined, others): (Vec<&Segment>, Vec<_>) =
            self.town.segments_near(around).partition(|it| self.is_lined(it));
        let behind_sidewalks = |depth: f64| {
            lined.iter().map(move |it| strip(it.ends, it.sidewalks.map(|side| it.half_width + side + depth)))
        };
        let reached = boolean::intersection(rings(&block.cores), behind_sidewalks(DEEPEST_M));
        if reached.is_empty() {
            return Vec::new();
        }
        let free = boolean::difference(rings(&reached), self.obstacles(block, &others));
        let rooms = free.into_iter().filter(|room| room.area() > SMALLEST_ROOM_M2).map(|room| room.simplified(0.05));
        let mut lots = Vec::new();
        for room in rooms {
            let rim = boolean::offset(std::slice::from_ref(&room), SIDEWALK_M, Corner::Round);
            let sidewalks = boolean::difference(
                rings(&boolean::intersection(rings(&rim), behind_sidewalks(1.0))),
                rings(&block.cores),
            );
            let kerbs = boolean::union(rings(&boolean::offset(&sidewalks, 0.06, Corner::Sharp)).chain(room.rings()));
            let Some(kerb) = kerbs.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())) else { continue };
            let style = self.catalogue.for_infill(self.town, block, room.inner_point());
            let own = Block {
                outline: kerb.clone(),
                kerb: Arc::new(kerb),
                cores: vec![room],
                sidewalk_width: SIDEWALK_M,
                style,
                id: String::new(),
                ..*block
            };
            lots.extend(
                self.line_streets(&own).into_iter().map(|(flat, it)| (Flat { block: number, platform: 0, ..flat }, it)),
            );
        }
        lots
    }

    fn obstacles(&self, block: &Block, unlined: &[&Segment]) -> Vec<Vec<Point>> {
        let (town, window) = (self.town, block.outline.bounds().grown(BERTHS_M[1]));
        let open = town.areas_near(window).filter(|(_, tags)| is_kept_open(tags)).flat_map(|(area, _)| area.rings());
        let mut obstacles: Vec<Vec<Point>> = open.map(|outline| ring::abridged(outline, window)).collect();
        let is_barrier = |it: &&&Segment| it.highway >= Highway::Trunk || !town.streets[it.street].is_at_grade;
        obstacles.extend(
            unlined
                .iter()
                .filter(is_barrier)
                .map(|it| strip(it.ends, it.sidewalks.map(|side| it.half_width + side + VERGE_M))),
        );
        let pieces = self.line_index.near(window).into_iter().flat_map(|i| self.lines[i].windows(2));
        let near = pieces.filter(|ends| ends[0] != ends[1] && Bounds::of(ends).meets(window));
        obstacles.extend(near.map(|ends| strip([ends[0], ends[1]], [VERGE_M; 2])));
        if town.site.spec.buildings == MapBuildings::Filled {
            for shape in town.outlines_near(window).map(|(_, outline)| &outline.shape) {
                let berth = BERTHS_M[usize::from(town.coverage(shape.middle) < 0.5 * super::purpose::URBAN_COVERAGE)];
                let grown = boolean::offset(&[shape.polygon.outer.clone().into()], berth, Corner::Sharp);
                obstacles.extend(grown.into_iter().map(|it| it.outer));
                // What lies between a building and its street is its own.
                let street = town.nearest_access(shape.middle).map(|it| it.nearest(shape.middle));
                let near = street.filter(|at| (1.0..DEEPEST_M).contains(&at.distance(shape.middle)));
                obstacles.extend(near.map(|at| strip([shape.middle, at], [shape.size.y / 2.0 + berth; 2])));
            }
        }
        obstacles
    }

    fn line_streets(&self, block: &Block) -> Vec<(Flat, Building)> {
        let (town, site) = (self.town, self.site_of(block));
        let grade = town.slope_of(block);
        let raise = |flat: &Flat| match &block.style.kit {
            Some(kit) => kit.raise(flat, block, false, grade),
            None => building::raise(flat, block, &site, grade, None),
        };
        let flats = flat::cut(&site, block, &Flats::default(), Some(town.site.terrain), &[]);
        let mut lots: Vec<_> = flats.into_iter().map(|flat| (raise(&flat), flat)).collect();
        door::move_blocked(&mut lots, block, &site, grade, true);
        let settled = |(building, flat): (Option<Building>, Flat)| {
            let mut building = building?;
            door::meet_the_street(&mut building, &flat, block, town.ground);
            Some((flat, building))
        };
        lots.into_iter().filter_map(settled).collect()
    }

    /// The district that the stages take a block to be in.
    fn site_of(&self, block: &Block) -> Site {
        let bounds = Bounds::of(&self.town.site.extract.outline);
        let spec = District {
            name: "map".into(),
            area: Area::Polygon { points: bounds.corners().into_iter().map(Into::into).collect() },
            seed: Some(self.town.site.seed.0),
            streets: Streets::None,
            edge: None,
            least_edge_width: 0.0,
            street_width: 0.0,
            avenue_width: 0.0,
            sidewalk_width: SIDEWALK_M,
            flats: Flats::default(),
            buildings: Default::default(),
            parks: 0.0,
            extra_streets: Vec::new(),
            places: Vec::new(),
            auto_landmarks: Some(false),
        };
        Site { style: block.style.clone(), ..Site::new(spec, self.town.site.config.version, self.town.site.seed, None) }
    }
}

/// A rectangle along a segment, which reaches so far to its right and left, and a little past its ends.
fn strip([a, b]: [Point; 2], [right, left]: [f64; 2]) -> Vec<Point> {
    let along = (b - a).normalize();
    let past = (0.5 * right.min(left)).min(VERGE_M);
    let ends = line::shifted(&[a - along * past, b + along * past], (left - right) / 2.0);
    ring::rectangle(ends[0].midpoint(ends[1]), Point::new(ends[0].distance(ends[1]), left + right), along)
}
