//! Tall, lit signs that stand out from the floors over a shop, to be read along the street.

use super::Front;
use super::fascia::{NEONS, lettering, light_of};
use crate::config::Trade;
use crate::construction::Meshes;
use crate::construction::lights_out::lit_within;
use crate::construction::pattern::glossy;
use crate::construction::stencil::Stencil;
use crate::geom::{Point, ring};
use crate::mesh::Colour;
use crate::scene::Light;
use crate::shell::exterior::Shop;
use glam::DVec3;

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
/// In street lamps.
const STRENGTH: f32 = 0.05;
const RANGE_M: f64 = 6.0;

struct Blade {
    trade: Trade,
    /// So many bays along the wall.
    bay: f64,
    floor: u32,
    width: f64,
    ground: Colour,
    letters: Colour,
    /// Of its ground and of its letters.
    glows: [u8; 2],
}

impl Front<'_> {
    pub(super) fn blade_signs(&self, meshes: &mut Meshes) {
        let building = self.building;
        let trades = if building.style.signs.is_empty() { Trade::ALL } else { &building.style.signs[..] };
        let mut random = building.seed.named("blade signs").at(self.wall.edge.0.as_ivec2()).stream();
        for bay in (0..self.bays()).map(|bay| f64::from(bay) + 0.04) {
            let (trade, (ground, letters)) = (random.pick(trades), random.pick(&PAINTS));
            let (width, floor) = (random.between(0.65, 1.05), random.pick(&[1, 1, 2]));
            if random.chance(SHARE_OF_PIERS) {
                let (ground, letters) = (Colour(ground), Colour(letters));
                self.hang(&Blade { trade, bay, floor, width, ground, letters, glows: [90, 130] }, meshes);
            }
        }
    }

    /// Neon on a dark ground, unless the wall has other things in its place.
    pub(super) fn hotel_sign(&self, shop: &Shop, meshes: &mut Meshes) {
        let (building, wall) = (self.building, self.wall);
        if building.style.blade_signs > 0.0 || building.is_jettied() || wall.is_banded() || wall.bay_window.is_some() {
            return;
        }
        let (bay, letters) = (f64::from(shop.bays.start) + 0.04, Colour(building.seed.named("neon").pick(&NEONS)));
        let ground = Colour(0x26282C);
        self.hang(&Blade { trade: shop.trade, bay, floor: 1, width: 0.7, ground, letters, glows: [0, 220] }, meshes);
    }

    /// If the wall is high enough.
    fn hang(&self, blade: &Blade, meshes: &mut Meshes) {
        let (&Blade { trade, width, ground, letters, glows, .. }, out) = (blade, self.out());
        let foot = self.building.level(blade.floor) + CLEARANCE_M;
        let top = foot + width * (0.8 * trade.name().len() as f64 + 0.4);
        if top > self.building.level(self.floors()) {
            return;
        }
        let (root, hours) = (self.at(blade.bay, 0), trade.hours());
        let middle = root + out * (GAP_M + width / 2.0);
        let outline = ring::rectangle(middle, Point::new(width, THICKNESS_M), out);
        meshes.solid.solid(&outline, [foot, top], lit_within(hours, glossy(ground.0, 110, glows[0])));
        for height in [foot + 0.3, top - 0.3] {
            let [from, to] = [root, middle].map(|end| (end.extend(height), 0.03));
            meshes.solid.rod(from, to, 3, glossy(0x4A4E50, 80, 0));
        }
        for across in [out, -out] {
            let centre = middle - across.perp() * (THICKNESS_M / 2.0 + 0.015);
            let ends = [-0.3, 0.3].map(|side| (centre + across * side * width).extend(top - 0.2 * width));
            Stencil::sign_downwards(trade, ends, 0.8 * width, lettering(trade, letters, glows[1]), &mut meshes.cutout);
        }
        let (at, colour) =
            ((root + out * (GAP_M + width)).extend(foot.midpoint(top)), if glows[0] > 0 { ground } else { letters });
        meshes
            .lights
            .push(Light { hours, ..Light::nightly(at, DVec3::NEG_Z, 360.0, RANGE_M, light_of(colour) * STRENGTH) });
    }
}
