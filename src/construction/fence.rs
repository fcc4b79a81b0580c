//! Fences, hedges and walls around yards.

use super::Meshes;
use super::drape::Drape;
use super::stencil::Stencil;
use super::yard::Yard;
use crate::city::KERB_HEIGHT_M;
use crate::config::{Fence, Layout, Pattern};
use crate::geom::{Point, convex, line, ring};
use crate::mesh::Colour;

const FENCE_INSET_M: f64 = 0.35;

/// A straight run of fence.
pub struct Run {
    pub ends: [Point; 2],
    pub kind: Fence,
}

impl Run {
    pub fn height(&self) -> f64 {
        match self.kind {
            Fence::Mesh => 2.2,
            Fence::Wall => 1.6,
            _ => 1.1,
        }
    }

    pub(super) fn build(&self, drape: &Drape, meshes: &mut Meshes) {
        let ([a, b], heights) = (self.ends, [KERB_HEIGHT_M - 0.1, KERB_HEIGHT_M + self.height()]);
        let (stencil, colour) = match self.kind {
            Fence::Pickets => (Stencil::Pickets, Colour(0xE4E1D8)),
            Fence::Railing => (Stencil::Railing, Colour(0x24282A)),
            Fence::Mesh => (Stencil::Mesh, Colour(0x8E9496)),
            Fence::None | Fence::Hedge | Fence::Wall => {
                let (thickness, finish) = match self.kind {
                    Fence::Hedge => (0.7, Pattern::Gravel.in_colour(Colour(0x3B5C2A))),
                    _ => (0.24, Pattern::Brick.in_colour(Colour(0x8C5F4C))),
                };
                let outline = ring::rectangle(a.midpoint(b), Point::new(a.distance(b), thickness), (b - a).normalize());
                ring::edges(&outline).for_each(|edge| drape.wall(edge, heights, finish, &mut meshes.solid));
                return drape.fill_convex(&outline, heights[1], finish, &mut meshes.solid);
            }
        };
        for ends in drape.pieces(a, b) {
            stencil.panel(ends.map(|end| end.with_z(end.z + KERB_HEIGHT_M)), self.height(), colour, &mut meshes.cutout);
        }
    }
}

impl Yard<'_> {
    /// Round the flat, but not where the building stands, and with gaps for the walk and the drive.
    pub fn fence(&self) -> Vec<Run> {
        let (building, outline) = (self.building, &self.flat.outline);
        let kinds = &building.style.fences;
        let kind = kinds.get(building.seed.named("fence").0 as usize % kinds.len().max(1)).copied();
        let Some(kind) = kind.filter(|&kind| kind != Fence::None && convex::is_convex(&outline.outer)) else {
            return Vec::new();
        };
        let is_terraced = building.style.layout == Layout::Terraced;
        if is_terraced && building.model.is_some() {
            return Vec::new();
        }
        let reach = if kind == Fence::Mesh { 4.5 } else { 1.5 };
        let is_open = |at: Point| building.footprint.distance_to(at) < 0.05 || self.distance_to_ways(at) < reach;
        let mut runs = Vec::new();
        for (a, b) in ring::edges(&convex::inset(&outline.outer, if is_terraced { 0.12 } else { FENCE_INSET_M })) {
            let posts = line::densify(&[a, b], 0.5);
            let stretches = posts.split(|&post| is_open(post)).filter(|stretch| stretch.len() > 2);
            runs.extend(stretches.map(|stretch| Run { ends: [stretch[0], stretch[stretch.len() - 1]], kind }));
        }
        runs
    }
}
