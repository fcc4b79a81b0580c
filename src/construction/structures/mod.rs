//! What carries the streets that leave the ground: ramps, decks, cuttings and tunnels.
//!
//! Each such street or intersection is cut into slabs, which never overlap at one level. A slab's form follows from
//! its height over the ground, and its walls from what lies beyond each edge. Meshes, collision and voxels all read
//! those.

mod clearance;
mod forms;
mod lamps;
mod overlaps;
mod paving;
mod piers;
mod shell;
mod slab;
mod slicing;
mod surroundings;
mod vault;
mod walls;

pub(super) use clearance::cut_away;
pub use slab::{Form, Slab, convex_parts};

use super::{Constructor, Detail, Meshes, Obstacle};
use crate::city::CityPlan;
use crate::geom::{Bounds, Point, SpatialIndex};
use crate::scene::Light;
use glam::DVec3;
use piers::Pier;
use surroundings::Surroundings;

const INDEX_CELL_M: f64 = 16.0;
/// Nobody passes between two surfaces that are nearer than this, so only one of them is built.
const ONE_LEVEL_M: f64 = 2.2;

pub struct Structures {
    /// Those of one street or intersection are together, and in order along it.
    slabs: Vec<Slab>,
    index: SpatialIndex,
    piers: Vec<Pier>,
    pier_index: SpatialIndex,
}

impl Structures {
    pub fn new(plan: &CityPlan) -> Self {
        let mut slabs = slicing::slabs(plan);
        let index = SpatialIndex::of_bounds(INDEX_CELL_M, slabs.iter().map(|slab| slab.bounds));
        let mut piers = Vec::new();
        if !slabs.is_empty() {
            let surroundings = Surroundings::new(plan);
            forms::choose(&mut slabs, &index, &surroundings);
            overlaps::trim(&mut slabs, &index, &surroundings);
            piers = piers::site(&slabs, &index, &surroundings);
        }
        let pier_index = SpatialIndex::of_bounds(INDEX_CELL_M, piers.iter().map(Pier::bounds));
        Self { slabs, index, piers, pier_index }
    }

    pub fn slabs(&self) -> &[Slab] {
        &self.slabs
    }

    /// Those whose bounds meet an area.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &Slab> {
        let near = if self.slabs.is_empty() { Vec::new() } else { self.index.near(area) };
        near.into_iter().map(|i| &self.slabs[i]).filter(move |slab| slab.bounds.meets(area) && !slab.area.is_empty())
    }

    /// Those over or under a point.
    pub fn at(&self, point: Point) -> impl Iterator<Item = &Slab> {
        self.index.at(point).map(|i| &self.slabs[i]).filter(move |slab| slab.contains(point))
    }

    /// The cutting or the ramp that takes the ground's place at a point.
    pub fn open_at(&self, point: Point) -> Option<&Slab> {
        self.at(point).find(|slab| slab.form.replaces_ground())
    }

    /// The slab that has a point in its headroom.
    pub fn around(&self, point: DVec3) -> Option<&Slab> {
        /// Feet may be this far under a slab that they are about to step onto.
        const SLACK_M: f64 = 1.0;
        let flat = point.truncate();
        let has_it = |slab: &&Slab| (-SLACK_M..slab.headroom).contains(&(point.z - slab.height(flat)));
        self.index.at(flat).map(|i| &self.slabs[i]).filter(|slab| slab.reaches(flat)).find(has_it)
    }

    /// Whether a point is in the thickness of a deck, or of a tunnel's roof.
    pub fn is_overhead(&self, point: DVec3) -> bool {
        self.at(point.truncate()).any(|slab| {
            let above = point.z - slab.height(point.truncate());
            match slab.form {
                Form::Deck => (-slab.depth()..0.0).contains(&above),
                Form::Tunnel => (0.0..slab::ROOF_M).contains(&(above - slab.headroom)),
                Form::Ramp | Form::Cutting => false,
            }
        })
    }

    /// A slab belongs to the cell that holds its middle.
    fn owned_by(&self, cell: Bounds) -> impl Iterator<Item = &Slab> {
        self.near(cell).filter(move |slab| cell.owns(slab.bounds.centre()))
    }

    fn piers_in(&self, cell: Bounds) -> impl Iterator<Item = &Pier> {
        let near = if self.piers.is_empty() { Vec::new() } else { self.pier_index.near(cell) };
        near.into_iter().map(|i| &self.piers[i]).filter(move |pier| cell.owns(pier.bounds().centre()))
    }
}

impl Constructor {
    /// The walls, parapets and piers of a cell.
    pub fn structure_obstacles(&self, cell: Bounds) -> Vec<Obstacle> {
        let walls = self.structures.owned_by(cell).flat_map(|slab| walls::of(self, slab));
        let piers = self.structures.piers_in(cell).flat_map(Pier::obstacles);
        walls.filter_map(|wall| wall.obstacle()).chain(piers).collect()
    }
}

/// Clears their way through all else that a cell holds, and then builds them. Returns the lamps of its tunnels.
pub(super) fn build(city: &Constructor, cell: Bounds, detail: Detail, meshes: &mut Meshes) -> Vec<Light> {
    clearance::cut_away(&city.structures, cell, meshes);
    let slabs: Vec<&Slab> = city.structures.owned_by(cell).collect();
    let mut lamps = Vec::new();
    for run in slabs.chunk_by(|a, b| a.of == b.of) {
        let finishes = shell::Finishes::of(city, run[0]);
        for slab in run {
            let shading = lamps::Shading::of(&city.structures, slab);
            paving::lay(slab, &finishes, &shading, detail, &mut meshes.solid);
            shell::build(city, slab, &finishes, &shading, detail, meshes);
            if detail != Detail::Far {
                lamps.extend(lamps::hang(slab, &mut meshes.solid));
            }
        }
    }
    if detail == Detail::Near {
        paving::paint(city, cell, &mut meshes.paint);
    }
    city.structures.piers_in(cell).for_each(|pier| pier.build(detail, &mut meshes.solid));
    lamps
}
