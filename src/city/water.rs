//! Where the plan has water: the terrain's depth, sampled on a lattice that is fixed to the world.

use super::district::DistrictPlan;
use super::temporal_street::TemporalStreet;
use super::{Water, ids};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, contour, line, ring, snap_length};
use crate::terrain::Terrain;
use glam::IVec2;
use rayon::prelude::*;
use std::collections::BTreeSet;

const CELL_M: f64 = 8.0;
const TILE_M: f64 = CELL_M * contour::TILE_CELLS as f64;
/// Water is traced this far beyond an outline or a road: past the widest avenue and its verge.
const MARGIN_M: f64 = 45.0;

#[derive(Clone, Copy)]
pub struct Soundings<'a>(pub &'a Terrain);

impl Soundings<'_> {
    /// How far along a line it first and last is over water.
    pub fn wet_span(&self, points: &[Point]) -> Option<[f64; 2]> {
        let length = line::length(points);
        let steps = (length / 3.0).ceil();
        let distances = (0..=steps as usize).map(|step| length * step as f64 / steps);
        let mut wet = distances.filter(|&along| self.0.water_depth(line::walk(points, along).0) > 0.0);
        let first = wet.next()?;
        Some([first, wet.next_back().unwrap_or(first)])
    }

    /// The water in and around an outline.
    pub fn in_outline(&self, outline: &[Point]) -> Vec<Polygon> {
        let is_near = |tile: &IVec2| {
            ring::signed_distance(outline, Bounds::of_cell(*tile, TILE_M).centre()) < TILE_M * 0.71 + MARGIN_M
        };
        self.in_tiles(Bounds::of(outline).grown(MARGIN_M).cells(TILE_M).filter(is_near))
    }

    fn along(&self, points: &[Point]) -> Vec<Polygon> {
        let tiles =
            line::densify(points, MARGIN_M).into_iter().flat_map(|point| Bounds::around(point, MARGIN_M).cells(TILE_M));
        self.in_tiles(tiles.map(|tile| tile.to_array()).collect::<BTreeSet<_>>().into_iter().map(IVec2::from))
    }

    fn in_tiles(&self, tiles: impl Iterator<Item = IVec2>) -> Vec<Polygon> {
        let depth = |easts: &[f64], norths: &[f64]| self.0.water_depths(easts, norths);
        if self.0.has_inland_water() {
            // Rivers need a lattice twice as fine.
            let quarters =
                tiles.flat_map(|tile| [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|quarter| 2 * tile + quarter));
            let wet = quarters.filter(|&tile| self.0.may_have_water(Bounds::of_cell(tile, TILE_M / 2.0)));
            return contour::positive_part(wet, CELL_M / 2.0, depth);
        }
        contour::positive_part(tiles.filter(|_| self.0.has_water()), CELL_M, depth)
    }
}

/// The plan's water features: all the water within the city's footprint.
pub fn under(
    footprint: &[Polygon],
    districts: &[DistrictPlan],
    roads: &[TemporalStreet],
    terrain: &Terrain,
) -> Vec<Water> {
    let by_roads: Vec<Polygon> =
        roads.par_iter().flat_map_iter(|road| Soundings(terrain).along(&road.points)).collect();
    let all = districts.iter().flat_map(|district| &district.water).chain(&by_roads);
    let mut pieces = Vec::new();
    boolean::intersection(boolean::rings(all), boolean::rings(footprint))
        .into_iter()
        .for_each(|outline| split_by_level(outline, terrain, &mut pieces));
    let ids = ids::unique(pieces.iter().map(|(_, outline)| format!("water-{}", ids::place(outline.centroid()))));
    ids.into_iter().zip(pieces).map(|(id, (level, outline))| Water { id, level: snap_length(level), outline }).collect()
}

/// A feature has one level, so a river is halved until each piece is nearly level. A piece takes its highest.
fn split_by_level(outline: Polygon, terrain: &Terrain, pieces: &mut Vec<(f64, Polygon)>) {
    const MOST_FALL_M: f64 = 0.5;
    let levels =
        outline.rings().flatten().map(|&corner| terrain.ground(corner, 1.0).level).filter(|level| level.is_finite());
    let (lowest, highest) = levels.fold((f64::MAX, f64::MIN), |(low, high), level| (low.min(level), high.max(level)));
    let bounds = outline.bounds();
    if highest - lowest < MOST_FALL_M || bounds.size().max_element() < CELL_M {
        return pieces.push((highest, outline));
    }
    let mut half = bounds.grown(1.0);
    let axis = bounds.size().max_position();
    half.max[axis] = bounds.centre()[axis];
    let parts = [
        boolean::intersection(outline.rings(), [half.corners()]),
        boolean::difference(outline.rings(), [half.corners()]),
    ];
    parts.concat().into_iter().for_each(|part| split_by_level(part, terrain, pieces));
}

/// The edges of the plan's water, for testing lines against.
pub struct Shore<'a> {
    water: &'a [Water],
    areas: SpatialIndex,
    edges: Vec<[Point; 2]>,
    index: SpatialIndex,
}

impl<'a> Shore<'a> {
    pub fn new(water: &'a [Water]) -> Self {
        let edges: Vec<[Point; 2]> =
            water.iter().flat_map(|water| water.outline.edges()).map(|(a, b)| [a, b]).collect();
        let index = SpatialIndex::of_lines(40.0, edges.iter().map(|edge| &edge[..]));
        Self {
            water,
            areas: SpatialIndex::of_bounds(200.0, water.iter().map(|water| water.outline.bounds())),
            edges,
            index,
        }
    }

    /// Whether any of the line touches water.
    pub fn is_wet(&self, points: &[Point]) -> bool {
        const TOUCH_M: f64 = 0.005;
        let meets = |pair: &[Point]| {
            let mut near = self.index.near_line(pair, TOUCH_M).into_iter().map(|i| self.edges[i]);
            near.any(|[a, b]| line::segment_gap(pair[0], pair[1], a, b) < TOUCH_M)
        };
        points.windows(2).any(meets) || self.areas.at(points[0]).any(|i| self.water[i].outline.contains(points[0]))
    }
}

/// The part of the city's footprint with earth under it. The water was cut to the footprint and rounded, which would
/// leave a hairline of land around it, so it is grown first.
pub fn dry_land(footprint: &[Polygon], water: &[Polygon]) -> Vec<Polygon> {
    boolean::difference(
        boolean::rings(footprint),
        boolean::rings(&boolean::offset(water, 0.01, boolean::Corner::Sharp)),
    )
}
