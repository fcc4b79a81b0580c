//! The pipes that bring a roof's rain down a wall.

use super::Front;
use crate::config::Roof;
use crate::construction::pattern::glossy;
use crate::construction::trim::band;
use crate::mesh::{Finish, MeshBuilder};
use crate::{city::Building, geom::Point};

const RADIUS_M: f64 = 0.045;
/// From the wall's end to a pipe's axis, and from its face.
const ASIDE_M: f64 = 0.16;
const OUT_M: f64 = 0.1;
/// A taller building has them inside.
const MOST_FLOORS: u32 = 8;
/// A longer wall has one at each end.
const LONGEST_FOR_ONE_M: f64 = 16.0;
const METALS: [u32; 5] = [0x2A2C2E, 0x2A2C2E, 0x6E7478, 0x8A8E8E, 0x54443A];

/// Of a building's gutters and drainpipes.
pub fn rainwater_finish(building: &Building) -> Finish {
    glossy(building.seed.named("gutters").pick(&METALS), 135, 0)
}

impl Front<'_> {
    pub(super) fn drainpipes(&self, mesh: &mut MeshBuilder) {
        let (building, (a, b)) = (self.building, self.wall.edge);
        let margin = (1.0 - self.look.upper.windows.width) * self.wall.bay_width() / 2.0;
        let is_gable = building.roof == Roof::GableFront && self.wall.is_front;
        if building.floors > MOST_FLOORS || building.is_jettied() || is_gable || margin < ASIDE_M + 2.0 * RADIUS_M {
            return;
        }
        self.drainpipe(a.move_towards(b, ASIDE_M), mesh);
        if self.wall.length() > LONGEST_FOR_ONE_M {
            self.drainpipe(b.move_towards(a, ASIDE_M), mesh);
        }
    }

    /// With a hopper at its head, and a heavier length at its foot.
    fn drainpipe(&self, at: Point, mesh: &mut MeshBuilder) {
        const FOOT_M: f64 = 1.1;
        const HOPPER_M: f64 = 0.5;
        let (ground, top) = (self.ground(at), self.building.level(self.floors()));
        if ground + FOOT_M > top - HOPPER_M || self.wall.doors.iter().any(|door| door.at.distance(at) < door.size.x) {
            return;
        }
        let (finish, axis) = (rainwater_finish(self.building), at + self.out() * OUT_M);
        for (low, high, radius) in [(ground - 0.3, ground + FOOT_M, 1.25 * RADIUS_M), (ground, top - 0.1, RADIUS_M)] {
            mesh.rod((axis.extend(low), radius), (axis.extend(high), radius), 5, finish);
        }
        let half = self.out().perp() * 2.0 * RADIUS_M;
        band((at - half, at + half), OUT_M + 1.5 * RADIUS_M, [top - HOPPER_M - 0.2, top - HOPPER_M], finish, mesh);
    }
}
