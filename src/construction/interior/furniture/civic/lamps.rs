//! Candles, torches and the lamps that hang in halls.

use super::super::finishes::{BRASS, DIFFUSER, matte, metal};
use super::super::joiner::{Joiner, Place, about};
use super::OAK;
use crate::construction::pattern::glossy;
use crate::geom::{Point, ring};
use crate::mesh::Finish;

const FLAME: Finish = Finish { shape: [255, 0, 0, 0], ..glossy(0xFFC868, 0, 0) };
const WAX: Finish = Finish { shape: [60, 0, 0, 0], ..matte(0xE8DCB8) };
const IRON: Finish = metal(0x2A2724);

pub fn candle(j: &mut Joiner, [x, y, z]: Place, height: f64) {
    j.block(about(x, 0.035), about(y, 0.035), [z, z + height], WAX);
    let foot = z + height;
    j.turned([x, y], 4, &[(0.0, foot), (0.026, foot + 0.035), (0.0, foot + 0.11)], FLAME);
}

/// Tiers of them on an iron stand.
pub fn candles(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let (y, tray) = (depth / 2.0, height - 0.45);
    j.turned([0.0, y], 8, &[(0.19, 0.0), (0.05, 0.08), (0.018, 0.16), (0.018, tray)], IRON);
    for (tier, out) in [(0.0, 0.1), (0.09, -0.1)] {
        j.block(about(0.0, width), about(y + out, 0.2), [tray + tier - 0.03, tray + tier], IRON);
        for i in 0..5 {
            let length = j.seed.numbered(i + (100.0 * tier) as u64).between(0.08, 0.25);
            candle(j, [width * (i as f64 - 2.0) / 5.0, y + out, tray + tier], length);
        }
    }
}

pub fn corona(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let (radius, centre, knot) = (width / 2.0 - 0.03, Point::Y * depth / 2.0, (0.7 * width).min(0.7 * height));
    let hoop = [
        (radius, 0.0),
        (radius + 0.02, 0.05),
        (radius, 0.1),
        (radius - 0.03, 0.1),
        (radius - 0.03, 0.0),
        (radius, 0.0),
    ];
    j.turned(centre.into(), 16, &hoop, BRASS);
    for (i, place) in ring::circle(centre, radius - 0.015, if width > 1.3 { 16 } else { 8 }).into_iter().enumerate() {
        candle(j, place.extend(0.1).into(), 0.18);
        if i % 2 == 0 {
            j.rod(place.extend(0.1).into(), centre.extend(knot).into(), [0.008; 2], IRON);
        }
    }
    j.rod(centre.extend(knot).into(), centre.extend(height).into(), [0.016; 2], IRON);
}

pub fn globe(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let (radius, y) = (0.42 * width, depth / 2.0);
    j.ball([0.0, y, radius], radius, DIFFUSER);
    j.turned([0.0, y], 8, &[(0.55 * radius, 1.8 * radius), (0.3 * radius, 2.15 * radius), (0.0, 2.3 * radius)], BRASS);
    j.rod([0.0, y, 2.0 * radius], [0.0, y, height], [0.015; 2], IRON);
}

pub fn torch(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    let (y, neck) = (0.8 * depth, height - 0.26);
    j.slab(about(0.0, 0.08), [0.0, 0.03], [0.0, 0.2], IRON);
    j.rod([0.0, 0.03, 0.02], [0.0, y, neck], [0.016, 0.026], OAK);
    j.turned([0.0, y], 8, &[(0.025, neck - 0.06), (0.06, neck + 0.04)], IRON);
    j.turned([0.0, y], 8, &[(0.04, neck + 0.02), (0.062, neck + 0.09), (0.03, neck + 0.18), (0.0, height)], FLAME);
}
