//! A date palm. Each copy's tint colours the fronds.

use super::plants::bark;
use crate::config::Pattern;
use crate::construction::stencil::Stencil;
use crate::geom::heading;
use crate::mesh::{Colour, MeshBuilder};
use crate::noise::Seed;
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

const HEART: DVec3 = DVec3::new(0.45, 0.0, 7.6);
const FROND_M: f64 = 3.5;

pub fn trunk(mesh: &mut MeshBuilder) {
    let scars = Pattern::Setts.in_colour(Colour(0x85705A)).untinted();
    let joints =
        [(0.0, -0.4, 0.36), (0.02, 0.7, 0.24), (0.15, 3.6, 0.2), (0.4, 6.6, 0.19), (0.44, 7.2, 0.4), (0.45, 7.9, 0.1)];
    for pair in joints.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|(east, height, radius)| (DVec3::new(east, 0.0, height), radius));
        mesh.rod(from, to, 6, scars);
    }
}

/// Young fronds stand up from the heart, and old ones hang. Each bends down along its length.
pub fn fronds(mesh: &mut MeshBuilder) {
    const COUNT: u32 = 26;
    const PIECES: u32 = 3;
    const HALF_WIDTH_M: f64 = 0.55;
    const BEND_RADIANS: f64 = 0.48;
    let mut random = Seed(8).stream();
    for i in 0..COUNT {
        let (age, outward) = (f64::from(i) / f64::from(COUNT), heading(f64::from(i) * 2.4));
        let across = outward.perp().extend(random.within(0.6)).normalize() * HALF_WIDTH_M;
        let finish = Stencil::Frond.in_colour(Colour::WHITE.shaded(1.0 - 0.25 * age));
        let mut from = HEART;
        for piece in (0..PIECES).map(f64::from) {
            let way = heading(1.4 - 1.6 * age - BEND_RADIANS * piece);
            let to = from + (outward * way.x).extend(way.y) * FROND_M / f64::from(PIECES);
            let corner = |uv: DVec2| {
                let at = from.lerp(to, uv.y) - across * (2.0 * uv.x - 1.0);
                let normal = ((at - HEART).normalize() + DVec3::Z).normalize();
                (at, normal, uv.with_y((piece + uv.y) / f64::from(PIECES)))
            };
            mesh.fan([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner), finish);
            from = to;
        }
    }
}

/// A star of folded blades.
pub fn distant(mesh: &mut MeshBuilder) {
    const BLADES: u32 = 7;
    mesh.rod((DVec3::NEG_Z, 0.32), (HEART, 0.25), 3, bark(0x7A6753));
    for i in 0..BLADES {
        let (outward, lift) = (heading(f64::from(i) * TAU / f64::from(BLADES)), f64::from(i % 2));
        let at = |out: f64, left: f64, up: f64| HEART + outward.rotate(DVec2::new(out, left)).extend(up);
        let (right, left) = (at(1.5, -0.6, 0.6 + 0.9 * lift), at(1.5, 0.6, 0.6 + 0.9 * lift));
        for blade in [[HEART, right, left], [right, at(3.1, 0.0, 1.5 * lift - 1.2), left]] {
            mesh.sheet(&blade, Pattern::Gravel.in_colour(Colour::WHITE.shaded(0.85)));
        }
    }
}
