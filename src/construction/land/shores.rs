//! Beaches and banks: where a map's ground comes down to its water, it slopes on under it, with no wall or railing.

use super::Parcel;
use crate::city::KERB_HEIGHT_M;
use crate::construction::areas::holds;
use crate::construction::{Areas, Constructor, Meshes};
use crate::geom::{Bounds, Point, Polygon, line};
use crate::mesh::{Class, Finish};
use glam::DVec3;

/// Ground that is higher than this above the water has a wall.
const HIGHEST_M: f64 = 1.3;
const PIECE_M: f64 = 2.0;
/// The toe lies this far under the water, and the slope to it is this many times as wide as it is high.
const TOE_M: f64 = 0.7;
const BATTER: f64 = 1.2;
const BEACH_BATTER: f64 = 6.0;

/// A short piece of shore, with the water on its right.
pub struct Bank {
    top: [DVec3; 2],
    toe: [DVec3; 2],
    finish: Finish,
}

impl Constructor {
    /// Those in and just around a cell.
    pub(in crate::construction) fn banks(&self, parcels: &[Parcel], water: &[Polygon], cell: Bounds) -> Vec<Bank> {
        let (mut banks, window) = (Vec::new(), cell.grown(2.0 * PIECE_M));
        if water.is_empty() {
            return banks;
        }
        for parcel in parcels {
            let batter = if parcel.cover == crate::city::land::Cover::Sand { BEACH_BATTER } else { BATTER };
            for (a, b) in parcel.outlines.iter().flat_map(Polygon::edges) {
                let seaward = -(b - a).normalize_or_zero().perp();
                for ends in line::densify(&[a, b], PIECE_M).windows(2) {
                    let offshore = ends[0].midpoint(ends[1]) + seaward * 0.2;
                    if !window.contains(offshore) || !holds(water, offshore) {
                        continue;
                    }
                    let ground = self.plan.terrain().ground(offshore, 1.0);
                    let inland = |end: Point| end.move_towards(offshore, 0.05) - seaward * 0.1;
                    let top = [ends[0], ends[1]].map(|end| end.extend(self.height(inland(end)) + KERB_HEIGHT_M));
                    if ground.softness > 0.5 && top[0].z.max(top[1].z) < ground.level + HIGHEST_M {
                        let bottom = ground.level - TOE_M;
                        let toe = top.map(|end| (end.truncate() + seaward * batter * (end.z - bottom)).extend(bottom));
                        banks.push(Bank { top, toe, finish: self.finish_of(parcel) });
                    }
                }
            }
        }
        banks
    }
}

impl Areas {
    /// Whether a point is on the edge where the ground slopes into the water.
    pub(in crate::construction) fn is_on_bank(&self, point: Point) -> bool {
        const NEAR_M: f64 = 0.15;
        let distance = |bank: &Bank| {
            line::closest_on_segment(bank.top[0].truncate(), bank.top[1].truncate(), point).distance(point)
        };
        self.banks.iter().any(|bank| distance(bank) < NEAR_M)
    }
}

pub fn build(areas: &Areas, meshes: &mut Meshes) {
    meshes.label(Class::Ground.object(0));
    for bank in areas.banks.iter().filter(|bank| areas.owns(bank.top[0].midpoint(bank.top[1]).truncate())) {
        let ([a, b], [c, d]) = (bank.top, bank.toe);
        // The wedge to the next piece closes the gap round a headland.
        let next = areas.banks.iter().find(|next| next.top[0].truncate().distance(b.truncate()) < 0.01);
        let wedge = next.map(|next| next.toe[0]).filter(|&toe| (d - b).cross(toe - b).z > 0.001);
        let corners = [b, a, c, d].into_iter().chain(wedge);
        meshes.solid.fan(corners.map(|at| (at, DVec3::Z, at.truncate() - areas.cell.min)), bank.finish);
    }
}
