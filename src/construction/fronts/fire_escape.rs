//! Iron landings on each upper floor, with stairs between them and a ladder that stops short of the ground.

use super::Front;
use crate::construction::Meshes;
use crate::construction::pattern::glossy;
use crate::construction::stencil::Stencil;
use crate::construction::trim::{IRON, band};
use crate::mesh::Finish;
use crate::shell::exterior::beside_door;
use glam::DVec3;

const STEEL: Finish = glossy(IRON.0, 70, 0);
const DEPTH_M: f64 = 1.05;
const STAIR_WIDTH_M: f64 = 0.5;
const RAIL_M: f64 = 0.95;
const TREADS: u32 = 10;
const LADDER_RUNGS: u32 = 6;
const RUNG_M: f64 = 0.3;

impl Front<'_> {
    pub(super) fn fire_escape(&self, meshes: &mut Meshes) {
        let bays = beside_door(self.bays(), self.wall.door_bay.unwrap_or(self.bays() / 2));
        if bays.len() < 2 || self.floors() < 3 {
            return;
        }
        let [left, right] = [f64::from(bays.start) + 0.12, f64::from(bays.end) - 0.12].map(|bay| self.at(bay, 0));
        let at = |share: f64, out: f64, height: f64| (left.lerp(right, share) + self.out() * out).extend(height);
        let landing = |floor: u32| self.building.level(floor) + 0.3;
        let [inner, outer] = [DEPTH_M - STAIR_WIDTH_M - 0.06, DEPTH_M - 0.06];
        for floor in 1..self.floors() {
            let level = landing(floor);
            band((left, right), DEPTH_M, [level - 0.07, level], STEEL, &mut meshes.solid);
            let rim =
                [(0.0, 0.0), (0.0, DEPTH_M), (1.0, DEPTH_M), (1.0, 0.0)].map(|(share, out)| at(share, out, level));
            rim.windows(2)
                .for_each(|side| Stencil::Railing.panel([side[0], side[1]], RAIL_M, IRON, &mut meshes.cutout));
            for share in [0.02, 0.98] {
                meshes.solid.rod(
                    (at(share, 0.0, level - 0.8), 0.025),
                    (at(share, outer, level - 0.05), 0.025),
                    3,
                    STEEL,
                );
            }
            if floor + 1 == self.floors() {
                continue;
            }
            let step = |share: f64, out: f64| at(0.2 + 0.6 * share, out, level + (landing(floor + 1) - level) * share);
            for out in [inner, outer] {
                let (foot, head, down, up) = (step(0.0, out), step(1.0, out), DVec3::Z * -0.22, DVec3::Z * 0.85);
                meshes.solid.sheet(&[foot, head + down, head, foot - down], STEEL);
                meshes.solid.rod((foot + up, 0.02), (head + up, 0.02), 3, STEEL);
            }
            for share in (1..TREADS).map(|tread| f64::from(tread) / f64::from(TREADS)) {
                let going = ((right - left).normalize() * 0.18).extend(0.0);
                let (near, far) = (step(share, inner), step(share, outer));
                meshes.solid.sheet(&[near, far, far + going, near + going], STEEL);
            }
        }
        let rung = |number: u32, out: f64| at(1.01, out, landing(1) + RAIL_M - RUNG_M * f64::from(number));
        for out in [inner, outer] {
            meshes.solid.rod((rung(0, out), 0.022), (rung(LADDER_RUNGS + 1, out), 0.022), 3, STEEL);
        }
        for number in 1..=LADDER_RUNGS {
            meshes.solid.rod((rung(number, inner), 0.015), (rung(number, outer), 0.015), 3, STEEL);
        }
    }
}
