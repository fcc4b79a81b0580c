//! Pot plants and cut flowers.

use super::finishes::{PORCELAIN, cloth, glazed, matte, paint};
use super::joiner::{Joiner, Place};
use crate::geom::heading;
use crate::mesh::Finish;
use crate::noise::Seed;
use glam::DVec3;

const GREENS: [u32; 4] = [0x2F5A2C, 0x3C6E34, 0x4C7E3A, 0x35632F];
const PETALS: [u32; 7] = [0xD8463C, 0xE8C03C, 0xE8E4DA, 0xE08CA4, 0x8A5CB0, 0xE8863A, 0xC83060];
const STEM: Finish = matte(0x4C6E34);
const BARK: Finish = matte(0x5E4832);
/// In radians. Leaves that follow each other by it shade each other least.
const GOLDEN_ANGLE: f64 = 2.4;

/// The unit direction of a plant's leaf, which rises by an angle in radians.
fn spiral(number: u64, rise: f64) -> DVec3 {
    let slope = heading(rise);
    (heading(GOLDEN_ANGLE * number as f64) * slope.x).extend(slope.y)
}

/// It is folded along its rib, and its tip droops.
fn leaf(j: &mut Joiner, base: DVec3, along: DVec3, width: f64, seed: Seed) {
    let finish = paint(seed.pick(&GREENS));
    let across = along.cross(DVec3::Z).normalize_or(DVec3::X) * width / 2.0;
    let up = across.cross(along).normalize_or_zero() * width;
    let tip = base + along - 0.3 * up;
    if j.is_near && width > 0.07 {
        for side in [across, -across] {
            let edge = [(0.22, 0.95, 0.2), (0.66, 0.85, 0.06)]
                .map(|(on, out, rise)| base + on * along + out * side + rise * up);
            j.sheet([base, edge[0], edge[1], tip].map(Into::into), finish);
        }
    } else {
        let waist = base + 0.42 * along;
        j.sheet([base, waist + across, tip, waist - across].map(Into::into), finish);
    }
}

/// A small plant, without its pot.
pub fn tuft(j: &mut Joiner, at: Place, size: f64, seed: Seed) {
    for number in 0..12 {
        leaf(j, at.into(), spiral(number, 0.35 + 0.09 * number as f64) * size, 0.36 * size, seed.numbered(number));
    }
}

/// Flowers on their stalks, from one place.
pub fn bouquet(j: &mut Joiner, at: Place, length: f64, seed: Seed) {
    let (base, colour) = (DVec3::from(at), seed.named("petals").pick(&PETALS));
    for number in 0..if j.is_near { 7 } else { 3 } {
        let head = base + spiral(number, 1.5 - 0.08 * number as f64) * length * seed.numbered(number).between(0.8, 1.1);
        let radius = length * if j.is_near { 0.15 } else { 0.24 };
        j.rod(at, head.into(), [0.003; 2], STEM);
        j.turned(
            [head.x, head.y],
            4,
            &[(0.0, head.z - radius), (radius, head.z + 0.2 * radius), (0.0, head.z + 0.6 * radius)],
            matte(colour),
        );
        leaf(j, base, spiral(number + 3, 0.8) * 0.8 * length, 0.22 * length, seed.numbered(number));
    }
}

pub fn plant(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let (rim, radius) = ((0.24 * height).clamp(0.24, 0.4), (0.29 * width).min(0.19));
    let pot = j.choice("pot").pick(&[
        matte(0xAA6242),
        PORCELAIN,
        cloth(0xB89A68),
        glazed(palette.accents[1]),
        matte(0x45474A),
    ]);
    let base = DVec3::new(0.0, depth / 2.0, rim - 0.03);
    j.turned(
        [0.0, base.y],
        12,
        &[
            (0.72 * radius, 0.0),
            (0.96 * radius, 0.55 * rim),
            (radius, rim),
            (0.88 * radius, rim),
            (0.88 * radius, base.z),
        ],
        pot,
    );
    j.turned([0.0, base.y], 12, &[(0.9 * radius, base.z), (0.0, base.z)], matte(0x2E241C));
    // Leaves may brush a wall, but must not come through it.
    let (reach, rise) = (0.55 * width, height - rim);
    match j.choice("species").unit() {
        share if height > 1.1 && share < 0.55 => fig(j, base, reach, rise),
        _ if height > 1.1 => palm(j, base, reach, rise),
        ..0.5 => monstera(j, base, reach, rise),
        _ => snake_plant(j, base, reach, rise),
    }
}

fn fig(j: &mut Joiner, base: DVec3, reach: f64, rise: f64) {
    let top = base + DVec3::new(0.03, 0.02, 0.88 * rise);
    j.rod(base.into(), top.into(), [0.018, 0.007], BARK);
    let count = if j.is_near { 34 } else { 14 };
    for number in 0..count {
        let (share, seed) = (number as f64 / (count - 1) as f64, j.seed.numbered(number));
        let length = reach * seed.between(0.7, 1.0) * (1.0 - 0.25 * share);
        let along = spiral(number, seed.numbered(0).between(-0.15, 0.7) + 0.6 * share * share) * length;
        leaf(
            j,
            base.lerp(top, 0.3 + 0.7 * share),
            along,
            length * if j.is_near { 0.58 } else { 0.85 },
            seed.numbered(1),
        );
    }
}

fn palm(j: &mut Joiner, base: DVec3, reach: f64, rise: f64) {
    let leaflets = if j.is_near { 8 } else { 3 };
    for frond in 0..7 {
        let (out, tall) =
            (spiral(frond, 0.0) * reach * (0.76 - 0.05 * frond as f64), rise * (0.55 + 0.075 * frond as f64));
        let rib = |share: f64| base + out * share.powi(2) + DVec3::Z * tall * share * (1.55 - 0.6 * share.powi(2));
        j.tube(&[0.0, 0.4, 0.7, 0.95].map(|share| rib(share).into()), 0.005, STEM);
        let (across, finish) = (out.cross(DVec3::Z).normalize(), paint(j.seed.numbered(frond).pick(&GREENS)));
        for (leaflet, side) in (0..leaflets).flat_map(|leaflet| [(leaflet, -1.0), (leaflet, 1.0)]) {
            let (step, share) = (0.62 / f64::from(leaflets), 0.38 + 0.62 * f64::from(leaflet) / f64::from(leaflets));
            let tip = rib(share + 0.16) + across * side * 0.55 * reach * (1.35 - share) - DVec3::Z * 0.03 + 0.2 * out;
            j.sheet([rib(share), tip, rib(share + 0.75 * step)].map(Into::into), finish);
        }
    }
}

fn monstera(j: &mut Joiner, base: DVec3, reach: f64, rise: f64) {
    for number in 0..11 {
        let (share, seed) = (number as f64 / 10.0, j.seed.numbered(number));
        let neck = base + spiral(number, 0.0) * reach * (0.32 - 0.2 * share) + DVec3::Z * rise * (0.3 + 0.6 * share);
        j.rod(base.into(), neck.into(), [0.005; 2], STEM);
        leaf(j, neck, spiral(number, share - 0.55) * 0.72 * reach, 0.62 * reach, seed);
    }
}

fn snake_plant(j: &mut Joiner, base: DVec3, reach: f64, rise: f64) {
    for number in 0..14 {
        let (share, seed) = (number as f64 / 13.0, j.seed.numbered(number));
        let foot = base + spiral(number, 0.0) * 0.35 * reach * (1.0 - share);
        leaf(j, foot, spiral(number, 1.2 + 0.3 * share) * rise * (0.6 + 0.4 * share), 0.075, seed);
    }
}
