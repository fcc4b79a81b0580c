//! What makes open ground a place: the layouts of parks, squares and markets, and all that lines the water.
//!
//! Each is worked out from the plan as plain data, a [`Dressing`], which meshes and collision both read.

mod berths;
mod bunting;
mod cafes;
mod games;
mod market;
mod moorings;
mod pad;
mod park;
mod pier;
mod pond;
mod promenade;
mod quay;
mod room;
mod shapes;
mod shore;
mod square;
mod tiers;
mod waterfront;

pub(super) use games::PLAY_PAINTS;
pub(super) use room::OpenSpace;
pub use shapes::{Barrier, Dressing};

use super::drape::Drape;
use super::ground::PAINT_LIFT_M;
use super::terraces::slope_of;
use super::{Areas, Batch, Constructor, Meshes, Placement, Prop};
use crate::city::{BlockUse, KERB_HEIGHT_M};
use crate::config::{LampKind, Style};
use crate::mesh::Class;
use crate::roads::park_walks::{self, ParkWalks};
use glam::DVec3;
use room::Room;

impl Constructor {
    /// The layout of a park or a square. That of a built block, or of a map's, is empty.
    pub(super) fn open_space(&self, number: usize) -> &OpenSpace {
        self.index.open_spaces[number].get_or_init(|| {
            let (block, mut space) = (&self.plan.blocks[number], OpenSpace::default());
            for (i, core) in block.cores.iter().enumerate().filter(|_| !self.is_mapped(number)) {
                let seed = park_walks::seed_of(block, i);
                let mut room =
                    Room { city: self, style: &block.style, core, seed, platforms: Vec::new(), space: &mut space };
                match block.land_use {
                    BlockUse::Square if self.plan.markets.contains(&block.id) => market::lay_out(&mut room),
                    BlockUse::Square => square::lay_out(&mut room),
                    BlockUse::Park if !block.is_steep => park::lay_out(&mut room, ParkWalks::of(block, i)),
                    _ => {}
                }
            }
            space.finish(&block.cores);
            Box::new(space)
        })
    }

    /// A cell's share of the dressing.
    pub(super) fn dress(&self, areas: &Areas) -> Dressing {
        let mut dressing = waterfront::dress(self, areas);
        for &block in &areas.blocks {
            dressing.add_share(&self.open_space(block).dressing, areas.cell);
        }
        dressing.barriers.extend(super::land::obstacles(self, areas));
        dressing
    }

    /// It comes after the street's own furniture, none of which may stand in the way to a pier.
    pub(super) fn furnish_places(&self, areas: &Areas, placed: &mut Vec<Placement>) {
        placed.retain(|it| !areas.dressing.is_at_gap(it.at.truncate()));
        placed.extend(&areas.dressing.props);
        promenade::furnish(self, areas, placed);
        // A map's streets may overhang its water.
        if self.plan.extract.is_some() {
            placed.retain(|it| !it.is_tree_or_pit() || areas.is_land(it.at.truncate()));
        }
        cafes::line_pedestrian_streets(self, areas, placed);
    }
}

/// The lamp for where people stroll.
pub(super) fn lantern_of(style: &Style) -> Prop {
    if style.streets.lane_lamp == LampKind::Globe { Prop::Globe } else { Prop::Lantern }
}

/// Everything but the props. `paving` is the cell's streets' surface.
pub fn build(city: &Constructor, areas: &Areas, paving: &Drape, meshes: &mut Meshes) {
    meshes.label(Class::Ground.object(0));
    for &number in &areas.blocks {
        let inlays = &city.open_space(number).inlays;
        if inlays.is_empty() {
            continue;
        }
        let relief = city.plan.ground.relief.as_ref();
        let slope = relief.map(|it| Drape::new(slope_of(&city.plan.blocks[number], it), areas.cell, paving.detail));
        let origin = city.plan.blocks[number].outline.outer[0];
        for inlay in inlays {
            let lift = KERB_HEIGHT_M + PAINT_LIFT_M * f64::from(inlay.layer);
            slope.as_ref().unwrap_or(paving).turned(origin, inlay.grain).fill(
                &inlay.areas,
                lift,
                inlay.finish,
                &mut meshes.paint,
            );
        }
    }
    areas.dressing.build(areas.cell, paving.detail, meshes);
}

/// From afar only a pond's dark bed shows, which spares the frame a pass for water.
pub fn pond_water(city: &Constructor, areas: &Areas, origin: DVec3) -> Batch {
    const SHOWS_TO: f64 = 0.7;
    let mesh = areas.dressing.pond_surfaces(origin).into();
    Batch { span: 0.0..SHOWS_TO, ..Batch::new(mesh, city.stock.still_water.clone()) }
}
