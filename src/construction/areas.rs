//! What the ground of one cell is: asphalt, sidewalk, land or deck. Meshes and collision both start here.

use super::dressing::Dressing;
use super::{CELL_M, Constructor};
use crate::city::{KERB_HEIGHT_M, VERGE_WIDTH_M, dry_land};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use glam::IVec2;

/// Areas reach this far past their cell, so that their cut edges lie outside it.
const MARGIN_M: f64 = 8.0;
/// The most vertices of a ring that is kept whole, in a generated city and in a map's town, which has far more.
const LONGEST_KEPT: [usize; 2] = [600, 24];

pub struct Areas {
    pub cell: Bounds,
    /// The carriageways, whatever they are paved with.
    pub asphalt: Vec<Polygon>,
    /// The same without the dropped kerbs, for distant ground.
    pub(super) plain_asphalt: Vec<Polygon>,
    /// All that can be stood on: asphalt, sidewalks and blocks.
    pub surface: Vec<Polygon>,
    /// The part of the surface with earth under it. The rest is the deck of a bridge.
    pub land: Vec<Polygon>,
    pub water: Vec<Polygon>,
    /// The dropped kerbs, which count as asphalt. Each climbs from its first edge.
    pub(super) ramps: Vec<[Point; 4]>,
    pub(super) paths: Vec<Polygon>,
    /// Indices of the blocks that may touch the cell.
    pub(super) blocks: Vec<usize>,
    /// What covers those of a map, behind their sidewalks.
    pub(super) parcels: Vec<super::land::Parcel>,
    pub(super) banks: Vec<super::land::Bank>,
    pub dressing: Dressing,
}

impl Constructor {
    /// They are the same at every detail, so furniture is too, and keeps its numbers.
    pub fn areas(&self, cell: IVec2) -> Areas {
        let (ground, cell) = (&self.plan.ground, Bounds::of_cell(cell, CELL_M));
        let window = cell.grown(MARGIN_M);
        let longest = LONGEST_KEPT[usize::from(self.plan.extract.is_some())];
        let cut = |areas: &mut dyn Iterator<Item = &Polygon>| {
            let near = rings(areas).filter(|ring| Bounds::of(ring).meets(window));
            boolean::intersection(near.map(|ring| shortened(ring, window, longest)), [window.corners()])
        };
        let (extent, footprint) = (cut(&mut ground.extent.iter()), cut(&mut ground.footprint.iter()));
        let water = cut(&mut self.plan.water.iter().map(|water| &water.outline));
        let plots: Vec<Polygon> =
            self.index.plots.near(window).into_iter().map(|i| around(&ground.plots[i], window, longest)).collect();
        let (islands, raised): (Vec<Vec<Point>>, _) =
            (self.roads.islands(cell).collect(), self.roads.raised_paving(cell));
        let plain_asphalt = boolean::difference(rings(&extent), rings(&plots).chain(&islands).chain(rings(&raised)));
        let is_at_kerb =
            |ramp: &[Point; 4]| (0..4).all(|i| window.contains(ramp[i]) && holds(&plain_asphalt, ramp[i]) == (i < 2));
        let mut ramps: Vec<[Point; 4]> = Vec::new();
        self.roads.layouts_at_grade(cell).for_each(|layout| ramps.extend(layout.ramps().filter(is_at_kerb)));
        let asphalt = match ramps.is_empty() {
            true => plain_asphalt.clone(),
            false => boolean::union(rings(&plain_asphalt).map(Vec::as_slice).chain(ramps.iter().map(|ramp| &ramp[..]))),
        };
        let (surface, land) = if water.is_empty() {
            (footprint.clone(), footprint)
        } else {
            let open_water = self.open_water(&plots, &extent, &water);
            (boolean::difference(rings(&footprint), rings(&open_water)), dry_land(&footprint, &water))
        };
        let blocks = self.roads.blocks.near(window);
        let paths = blocks.iter().flat_map(|&block| self.paths(block)).cloned().collect();
        let parcels = self.parcels(&blocks, cell);
        let banks = self.banks(&parcels, &water, cell);
        let bare = Areas {
            parcels,
            banks,
            cell,
            asphalt,
            plain_asphalt,
            surface,
            land,
            water,
            ramps,
            paths,
            blocks,
            dressing: Dressing::default(),
        };
        Areas { dressing: self.dress(&bare), ..bare }
    }

    fn open_water(&self, plots: &[Polygon], extent: &[Polygon], water: &[Polygon]) -> Vec<Polygon> {
        if self.plan.extract.is_none() {
            return self.plan.ground.water_in_plots(plots, extent, water);
        }
        // Only the streets beside the water matter, and a map has many others.
        let shore = boolean::offset(water, 1.5 * VERGE_WIDTH_M, Corner::Sharp);
        let [plots, extent] = [plots, extent].map(|areas| boolean::intersection(rings(areas), rings(&shore)));
        self.plan.ground.water_in_plots(&plots, &extent, water)
    }

    pub(super) fn paths(&self, block: usize) -> &[Polygon] {
        &self.open_space(block).paths
    }
}

/// A ring that is the same in and around a window. A long one loses most of its other vertices.
fn shortened(outline: &[Point], window: Bounds, longest: usize) -> Vec<Point> {
    if outline.len() > longest { ring::abridged(outline, window.grown(MARGIN_M)) } else { outline.to_vec() }
}

/// The same for a polygon, whose other holes are left out.
fn around(area: &Polygon, window: Bounds, longest: usize) -> Polygon {
    let holes = area.holes.iter().filter(|hole| Bounds::of(hole).meets(window.grown(MARGIN_M)));
    Polygon {
        outer: shortened(&area.outer, window, longest),
        holes: holes.map(|hole| shortened(hole, window, longest)).collect(),
    }
}

pub fn holds(areas: &[Polygon], point: Point) -> bool {
    areas.iter().any(|area| area.contains(point))
}

impl Areas {
    /// How far above the grade the surface is at a point, if there is one.
    pub fn lift(&self, point: Point) -> Option<f64> {
        holds(&self.surface, point).then(|| self.lift_on_surface(point, holds(&self.asphalt, point)))
    }

    pub fn lift_on_surface(&self, point: Point, is_asphalt: bool) -> f64 {
        if !is_asphalt {
            return KERB_HEIGHT_M;
        }
        let ramp = self.ramps.iter().find(|ramp| ring::contains(&ramp[..], point));
        KERB_HEIGHT_M * ramp.map_or(0.0, |[low, .., high]| (point - low).dot(high - low) / low.distance_squared(*high))
    }

    pub fn is_land(&self, point: Point) -> bool {
        holds(&self.land, point)
    }

    /// The edges of quays and bridges, with the surface on their left.
    pub fn railings(&self) -> impl Iterator<Item = (Point, Point)> {
        let is_over_water = |&(a, b): &(Point, Point)| {
            let (middle, inward) = (a.midpoint(b), (b - a).normalize().perp());
            (holds(&self.water, middle + inward * 0.2) || holds(&self.water, middle - inward * 0.2))
                && !self.is_on_bank(middle)
        };
        let edges = self.surface.iter().filter(|_| !self.water.is_empty()).flat_map(Polygon::edges);
        let pieces = edges.flat_map(|edge| self.dressing.between_gaps(edge)).flat_map(|(a, b)| {
            let points = line::densify(&[a, b], 2.4);
            (1..points.len()).map(move |i| (points[i - 1], points[i]))
        });
        pieces.filter(is_over_water).filter(|&(a, b)| self.cell.grown(MARGIN_M / 2.0).contains(a.midpoint(b)))
    }

    /// Whether a point is in this cell and no other.
    pub(super) fn owns(&self, point: Point) -> bool {
        self.cell.owns(point)
    }
}
