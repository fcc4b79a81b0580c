//! Strings of pennants between poles.

use super::shapes::{Barrier, Dressing, Facing};
use crate::config::Pattern;
use crate::mesh::{Class, Colour};
use glam::DVec3;

const POLE_HEIGHT_M: f64 = 5.0;
/// As a share of the span.
const SAG: f64 = 0.06;
/// A pennant's width and length, and the distance from one to the next.
const PENNANT_M: [f64; 2] = [0.3, 0.4];
const PITCH_M: f64 = 0.52;
const PAINTED: Facing = cloth(0xE6E2D6);
const CORD: Facing = cloth(0x5A5448);

const fn cloth(colour: u32) -> Facing {
    Facing { class: Class::Fence, ..Facing::ground(Pattern::Plaster.in_colour(Colour(colour))) }
}

pub fn raise_pole(foot: DVec3, dressing: &mut Dressing) {
    dressing.add_rod([foot - DVec3::Z * 0.3, foot + DVec3::Z * (POLE_HEIGHT_M + 0.1)], 0.05, PAINTED);
    dressing.barriers.push(Barrier { ends: [foot; 2], height: POLE_HEIGHT_M });
}

/// Between the poles with these feet. The pennants take the colours in turn.
pub fn hang(feet: [DVec3; 2], colours: &[u32], dressing: &mut Dressing) {
    const PIECES: u32 = 8;
    let (span, [width, length]) = (feet[0].distance(feet[1]), PENNANT_M);
    let at = |share: f64| {
        feet[0].lerp(feet[1], share) + DVec3::Z * (POLE_HEIGHT_M - 4.0 * SAG * span * share * (1.0 - share))
    };
    for piece in 0..PIECES {
        dressing.add_rod([piece, piece + 1].map(|end| at(f64::from(end) / f64::from(PIECES))), 0.008, CORD);
    }
    let count = (span / PITCH_M) as usize;
    for (i, &colour) in (1..count).zip(colours.iter().cycle()) {
        let [left, right] = [-0.5, 0.5].map(|side| at(i as f64 / count as f64 + side * width / span));
        dressing.add_trim(&[left, right, left.midpoint(right) - DVec3::Z * length], cloth(colour));
    }
}
