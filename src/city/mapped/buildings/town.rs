//! All that a building's plan depends on, filed by place.

use super::outlines::{self, INDEX_CELL_M, Outline};
use super::purpose::is_canopy;
use crate::city::mapped::MapSite;
use crate::city::plan::mapped::Highway;
use crate::city::plan::surface::Surface;
use crate::city::plan::{Block, Ground, Street};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, BoxTree, Point, Polygon, SpatialIndex, line};
use crate::import::osm::{Node, Tags};
use foldhash::HashMap;
use glam::IVec2;
use rayon::prelude::*;
use std::sync::OnceLock;

/// Building coverage is measured over three by three squares of this size.
const COVERAGE_CELL_M: f64 = 40.0;
const AREA_CELL_M: f64 = 128.0;

pub struct Town<'a> {
    pub site: &'a MapSite<'a>,
    pub streets: &'a [Street],
    pub ground: &'a Ground,
    pub outlines: Vec<Outline>,
    /// The block of each outline, and the outlines of each block.
    pub block_of: Vec<usize>,
    pub outlines_on: Vec<Vec<usize>>,
    outline_index: SpatialIndex,
    segments: Vec<Segment>,
    segment_index: SpatialIndex,
    segment_tree: BoxTree,
    nodes: Vec<&'a Node>,
    node_index: SpatialIndex,
    areas: Vec<(&'a Polygon, &'a Tags)>,
    area_index: SpatialIndex,
    built_area: HashMap<IVec2, f64>,
    /// For each block, once it is asked for.
    closed_yards: Vec<OnceLock<Vec<Polygon>>>,
}

/// A straight piece of a street.
#[derive(Clone, Copy)]
pub struct Segment {
    pub ends: [Point; 2],
    pub street: usize,
    pub highway: Highway,
    pub half_width: f64,
    /// On its right and left.
    pub sidewalks: [f64; 2],
    pub carries_cars: bool,
    /// Whether it is at grade and in the open.
    pub is_on_ground: bool,
}

impl Segment {
    pub fn nearest(&self, to: Point) -> Point {
        line::closest_on_segment(self.ends[0], self.ends[1], to)
    }

    pub fn sidewalk_towards(&self, point: Point) -> f64 {
        self.sidewalks[usize::from((self.ends[1] - self.ends[0]).perp_dot(point - self.ends[0]) > 0.0)]
    }

    /// Whether one can step from it to a door.
    pub fn gives_access(&self) -> bool {
        self.is_on_ground && self.highway != Highway::Motorway
    }
}

impl<'a> Town<'a> {
    pub fn new(site: &'a MapSite, blocks: &[Block], streets: &'a [Street], ground: &'a Ground) -> Self {
        let outlines = outlines::gather(site);
        let tree = BoxTree::new(blocks.iter().map(|block| block.outline.bounds()));
        let nearest_block = |outline: &Outline| {
            let middle = outline.shape.middle;
            tree.nearest(middle, |i| Some(blocks[i].outline.distance_to(middle))).unwrap_or_default()
        };
        let block_of: Vec<usize> = outlines.par_iter().map(nearest_block).collect();
        let mut outlines_on = vec![Vec::new(); blocks.len()];
        block_of.iter().enumerate().for_each(|(outline, &block)| outlines_on[block].push(outline));

        let segments: Vec<Segment> = streets.iter().enumerate().flat_map(segments_of).collect();
        let is_telling = |node: &&Node| ["entrance", "shop", "amenity"].iter().any(|key| node.tags.has(key));
        let nodes: Vec<&Node> = site.extract.nodes.iter().filter(is_telling).collect();
        let land =
            site.extract.areas.iter().filter(|area| !area.tags.has("building") && !area.tags.has("building:part"));
        let areas: Vec<_> = land.flat_map(|area| area.polygons.iter().map(|polygon| (polygon, &area.tags))).collect();
        let mut built_area: HashMap<IVec2, f64> = HashMap::default();
        for shape in outlines.iter().map(|outline| &outline.shape) {
            let cells: Vec<IVec2> =
                Bounds::around(shape.middle, shape.area.sqrt() / 2.0).cells(COVERAGE_CELL_M).collect();
            cells.iter().for_each(|&cell| *built_area.entry(cell).or_default() += shape.area / cells.len() as f64);
        }
        Self {
            site,
            streets,
            ground,
            block_of,
            outlines_on,
            outline_index: SpatialIndex::of_bounds(INDEX_CELL_M, outlines.iter().map(|it| it.shape.bounds)),
            outlines,
            segment_index: SpatialIndex::of_lines(INDEX_CELL_M, segments.iter().map(|it| &it.ends[..])),
            segment_tree: BoxTree::new(segments.iter().map(|it| Bounds::of(&it.ends))),
            segments,
            node_index: SpatialIndex::of_bounds(INDEX_CELL_M, nodes.iter().map(|it| Bounds::around(it.point, 0.0))),
            nodes,
            area_index: SpatialIndex::of_bounds(AREA_CELL_M, areas.iter().map(|it| it.0.bounds())),
            areas,
            built_area,
            closed_yards: blocks.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn outlines_near(&self, area: Bounds) -> impl Iterator<Item = (usize, &Outline)> {
        let near = self.outline_index.near(area).into_iter().map(|i| (i, &self.outlines[i]));
        near.filter(move |(_, outline)| outline.shape.bounds.meets(area))
    }

    pub fn segments_near(&self, area: Bounds) -> impl Iterator<Item = &Segment> {
        let near = self.segment_index.near(area).into_iter().map(|i| &self.segments[i]);
        near.filter(move |segment| Bounds::of(&segment.ends).meets(area))
    }

    /// However far away it is.
    pub fn nearest_access(&self, to: Point) -> Option<&Segment> {
        let distance = |i: usize| self.segments[i].gives_access().then(|| self.segments[i].nearest(to).distance(to));
        self.segment_tree.nearest(to, distance).map(|i| &self.segments[i])
    }

    /// Entrances, shops and amenities.
    pub fn nodes_near(&self, area: Bounds) -> impl Iterator<Item = &'a Node> {
        self.node_index.near(area).into_iter().map(|i| self.nodes[i]).filter(move |node| area.contains(node.point))
    }

    /// Those that are not buildings.
    pub fn areas_near(&self, area: Bounds) -> impl Iterator<Item = (&'a Polygon, &'a Tags)> {
        self.area_index.near(area).into_iter().map(|i| self.areas[i])
    }

    /// The tags of each area that holds a point, among those that are `wanted`.
    pub fn areas_at(&self, point: Point, wanted: impl Fn(&Tags) -> bool) -> impl Iterator<Item = &'a Tags> {
        let near = self.area_index.at(point).map(|i| self.areas[i]);
        near.filter(move |(polygon, tags)| wanted(tags) && polygon.contains(point)).map(|(_, tags)| tags)
    }

    /// The share of the ground around a point that mapped buildings cover.
    pub fn coverage(&self, point: Point) -> f64 {
        let cells = Bounds::around(point, COVERAGE_CELL_M).cells(COVERAGE_CELL_M);
        cells.filter_map(|cell| self.built_area.get(&cell)).sum::<f64>() / (3.0 * COVERAGE_CELL_M).powi(2)
    }

    /// Whether a point is shut in by a block's buildings, with no street or path to it.
    pub fn is_in_closed_yard(&self, block: usize, point: Point) -> bool {
        /// Nobody gets through a gap that is narrower than two of these.
        const SHOULDER_M: f64 = 0.45;
        let find = || {
            let own = self.outlines_on[block].iter().map(|&i| self.outlines[i].shape.bounds);
            let near = own.reduce(Bounds::union).into_iter().flat_map(|bounds| self.outlines_near(bounds.grown(1.0)));
            let standing = near.filter(|(_, it)| !is_canopy(&it.tags)).map(|(_, it)| &it.shape.polygon);
            let built = boolean::offset(&boolean::union(rings(standing)), SHOULDER_M, Corner::Sharp);
            let holes = built.into_iter().flat_map(|it| it.holes);
            let yards: Vec<Polygon> = holes.map(|hole| line::reversed(&hole).into()).collect();
            let is_entered =
                |yard: &Polygon| self.segments_near(yard.bounds()).any(|it| yard.is_near_line(&it.ends, SHOULDER_M));
            yards.into_iter().filter(|yard| !is_entered(yard)).collect()
        };
        self.closed_yards[block].get_or_init(find).iter().any(|yard| yard.distance_to(point) < SHOULDER_M)
    }

    /// What a block's land lies on, behind its sidewalks.
    pub fn slope_of(&self, block: &Block) -> &dyn Surface {
        self.ground.relief.as_ref().map_or(&*self.ground.grade, |relief| relief.slope_of(block))
    }

    /// The height of a block's ground, or of the paving beside it. Kerbs come on top of it.
    pub fn height(&self, block: &Block, point: Point) -> f64 {
        let is_behind_sidewalk = block.cores.iter().any(|core| core.contains(point));
        if is_behind_sidewalk { self.slope_of(block).height(point) } else { self.ground.street_height(point) }
    }
}

fn segments_of((number, street): (usize, &Street)) -> Vec<Segment> {
    const STRAIGHT_M: f64 = 0.1;
    let segment = |ends: &[Point]| Segment {
        ends: [ends[0], ends[1]],
        street: number,
        highway: street.mapped.as_ref().map_or(Highway::Residential, |it| it.highway),
        half_width: street.width / 2.0,
        sidewalks: street.mapped.as_ref().map_or([0.0; 2], |it| it.sidewalks),
        carries_cars: street.class.carries_cars(),
        is_on_ground: street.is_at_grade && !street.tunnel,
    };
    line::simplify(&street.flat_points(), STRAIGHT_M)
        .windows(2)
        .filter(|ends| ends[0] != ends[1])
        .map(segment)
        .collect()
}
