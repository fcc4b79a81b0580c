//! Round posts of iron and steel, as the street leaves them.

use super::turned;
use crate::construction::pattern::glossy;
use crate::geom::{Point, heading, smoothstep};
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::I8Vec4;
use std::f64::consts::TAU;

const SIDES: usize = 8;
/// What the rain splashes up, and how high.
const GRIME: Colour = Colour(0x5E564A);
const GRIME_M: f64 = 0.7;

/// Turns a profile of radii and heights. It is shaded as if round, and is grimy at its foot.
pub fn post(profile: &[(f64, f64)], finish: Finish, mesh: &mut MeshBuilder) {
    mesh.with_vertices_changed(
        |mesh| turned(SIDES, profile, finish, mesh),
        |at, vertex| {
            let (level, outward) = (I8Vec4::from(vertex.normal).as_dvec4(), at.truncate().normalize_or_zero());
            let round = outward * Point::new(level.x, level.y).length().min(127.0);
            vertex.normal[..2].copy_from_slice(&round.as_i8vec2().to_array());
            let grime = 0.8 * (1.0 - smoothstep(-0.1, GRIME_M, at.z));
            vertex.colour = finish.colour.mixed(GRIME, grime).with_alpha(finish.openness);
        },
    );
}

/// The number plate, the stickers and the tape on a [`post`] whose profile rises.
pub fn bills(profile: &[(f64, f64)], mesh: &mut MeshBuilder) {
    const PROUD_M: f64 = 0.002;
    // Each one's first side and how many it covers, its foot and its head, and its colour.
    const BILLS: [(usize, usize, [f64; 2], u32); 5] = [
        (7, 2, [2.25, 2.4], 0xB8B6AC),
        (1, 3, [1.52, 1.66], 0xA8A496),
        (5, 2, [1.38, 1.45], 0x9C8A48),
        (3, 3, [1.72, 1.79], 0x8E969C),
        (0, SIDES, [2.68, 2.7], 0x8C9092),
    ];
    let radius = |up: f64| {
        let above = profile.partition_point(|step| step.1 < up).clamp(1, profile.len() - 1);
        let (low, high) = (profile[above - 1], profile[above]);
        low.0 + (high.0 - low.0) * (up - low.1) / (high.1 - low.1) + PROUD_M
    };
    for (first, count, [foot, head], colour) in BILLS {
        for side in first..first + count {
            let corner = |(side, up): (usize, f64)| {
                let spoke = heading((side as f64 + 0.5) * TAU / SIDES as f64);
                ((spoke * radius(up)).extend(up), spoke.extend(0.0), Point::ZERO)
            };
            let corners = [(side, foot), (side + 1, foot), (side + 1, head), (side, head)];
            mesh.fan(corners.map(corner), glossy(colour, 90, 0).untinted());
        }
    }
}
