//! Tall, lit signs that stand out from the floors over a shop, to be read along the street.

use super::Front;
use crate::config::Trade;
use crate::construction::Meshes;
use crate::construction::pattern::glossy;
use crate::construction::stencil::Stencil;
use crate::geom::{Point, ring};
use crate::mesh::Colour;

/// Each is a ground and its letters.
const PAINTS: [(u32, u32); 7] = [
    (0xB8281E, 0xFFF0C8),
    (0xB8281E, 0xF4D040),
    (0xE4B828, 0x8A1410),
    (0xECE8DC, 0xB02018),
    (0xECE8DC, 0x1C3C84),
    (0x1E50A0, 0xFFFFFF),
    (0x1E7A48, 0xFFFFFF),
];
const GAP_M: f64 = 0.2;
const THICKNESS_M: f64 = 0.22;
/// Above the floor, which clears a lorry.
const CLEARANCE_M: f64 = 0.7;
const SHARE_OF_PIERS: f64 = 0.5;

impl Front<'_> {
    pub(super) fn blade_signs(&self, meshes: &mut Meshes) {
        let (building, out) = (self.building, self.out());
        let trades = if building.style.signs.is_empty() { Trade::ALL } else { &building.style.signs[..] };
        let mut random = building.seed.named("blade signs").at(self.wall.edge.0.as_ivec2()).stream();
        for bay in 0..self.bays() {
            let (trade, (ground, letters)) = (random.pick(trades), random.pick(&PAINTS));
            let width = random.between(0.65, 1.05);
            let foot = building.level(random.pick(&[1, 1, 2])) + CLEARANCE_M;
            let top = foot + width * (0.8 * trade.name().len() as f64 + 0.4);
            if !random.chance(SHARE_OF_PIERS) || top > building.level(self.floors()) {
                continue;
            }
            let root = self.at(f64::from(bay) + 0.04, 0);
            let middle = root + out * (GAP_M + width / 2.0);
            let outline = ring::rectangle(middle, Point::new(width, THICKNESS_M), out);
            meshes.solid.solid(&outline, [foot, top], glossy(ground, 110, 110));
            for height in [foot + 0.3, top - 0.3] {
                let [from, to] = [root, middle].map(|end| (end.extend(height), 0.03));
                meshes.solid.rod(from, to, 3, glossy(0x4A4E50, 80, 0));
            }
            for across in [out, -out] {
                let centre = middle - across.perp() * (THICKNESS_M / 2.0 + 0.015);
                let ends = [-0.3, 0.3].map(|side| (centre + across * side * width).extend(top - 0.2 * width));
                Stencil::sign_downwards(trade, ends, 0.8 * width, Colour(letters), &mut meshes.cutout);
            }
        }
    }
}
