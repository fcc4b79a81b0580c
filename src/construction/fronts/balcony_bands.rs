//! Balconies with solid parapets, in stacks from the first floor to the roof.

use super::Front;
use crate::config::Pattern;
use crate::construction::{Detail, Meshes};
use crate::geom::ring;

const DEPTH_M: f64 = 1.3;
const PARAPET_M: f64 = 0.95;
const SLAB_M: f64 = 0.16;
const FIN_M: f64 = 0.14;
const HEADROOM_M: f64 = 2.2;
/// About how many bays each stair serves.
const SECTION_BAYS: f64 = 6.0;

impl Front<'_> {
    /// They fill each section on the sunny side, and only its middle on the other.
    pub(super) fn balcony_bands(&self, meshes: &mut Meshes) {
        let (building, bays, out) = (self.building, self.bays(), self.out());
        let sections = (f64::from(bays) / SECTION_BAYS).round().max(1.0) as u32;
        let is_sunny = out.y + 0.4 * out.x < 0.0;
        let (concrete, mesh) = (self.look.trim, &mut meshes.solid);
        let parapet = Pattern::Concrete.in_colour(self.look.accent);
        for section in 0..sections {
            let (first, end) = (section * bays / sections, (section + 1) * bays / sections);
            let margin = if is_sunny { 0 } else { (end - first).saturating_sub(2) / 2 };
            let from = first + margin + u32::from(is_sunny && section > 0);
            let [left, right] = [f64::from(from) + 0.05, f64::from(end - margin) - 0.05].map(|bay| self.at(bay, 0));
            let rim = [left, left + out * DEPTH_M, right + out * DEPTH_M, right];
            let ground = rim.iter().map(|&corner| self.ground(corner)).fold(f64::MIN, f64::max);
            let Some(lowest) = (1..self.floors()).find(|&floor| building.level(floor) > ground + HEADROOM_M) else {
                continue;
            };
            for level in (lowest..=self.floors()).map(|floor| building.level(floor)) {
                let is_roof = level >= building.level(self.floors());
                let heights = [level - SLAB_M, if is_roof { level } else { level + PARAPET_M }];
                mesh.wall(rim[1], rim[2], heights, if is_roof { concrete } else { parapet });
                mesh.face(&rim.map(|corner| corner.extend(level)), concrete);
                if self.detail != Detail::Far {
                    mesh.wall(rim[2], rim[1], heights, concrete);
                    mesh.face(&[3, 2, 1, 0].map(|i| rim[i].extend(heights[0])), concrete);
                }
            }
            let heights = [building.level(lowest) - SLAB_M - 0.02, building.level(self.floors()) + 0.02];
            for end in [left, right] {
                let fin = ring::rectangle(end + out * (DEPTH_M + 0.04) / 2.0, (DEPTH_M + 0.04, FIN_M).into(), out);
                mesh.solid(&fin, heights, concrete);
            }
        }
    }
}
