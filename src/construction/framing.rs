//! The patterns that follow a wall's bays and storeys: timber frames and precast panels. Each covers two of each.

use super::pattern::Texel;
use crate::config::Pattern;
use crate::geom::{Point, line};
use crate::noise::Seed;

/// The bay and the storey that they are drawn for.
const BAY_M: Point = Point::new(2.2, 2.7);
const BEAM_M: f64 = 0.24;
const POST_M: f64 = 0.22;
const BRACE_M: f64 = 0.14;
const JOINT_M: f64 = 0.07;
/// As shares of the storey and the bay: the rail under the windows, and the studs beside them.
const RAIL: f64 = 0.33;
const STUD: f64 = 0.26;
const TEXEL_M: f64 = 0.02;

/// At a point of the unit square, where the wall between would be `infill`.
pub fn texel(pattern: Pattern, at: Point, infill: Texel) -> Texel {
    let (cell, within) = ((at * 2.0).as_ivec2(), (at * 2.0).fract());
    // Every bay is symmetrical, so a wall may start at any.
    let folded = Point::new(within.x.min(1.0 - within.x), within.y);
    let covered = |outside_m: f64| (0.5 - outside_m / TEXEL_M).clamp(0.0, 1.0);
    if pattern.is_timbered() {
        // Hewn edges wander.
        let wander = 0.008 * libm::sin(at.x * 44.0 + at.y * 63.0) + 0.006 * libm::sin(at.y * 31.4 - at.x * 18.8);
        let outside = off_timbers(pattern, folded, cell.y == 0) + wander;
        let edge_shadow = 1.0 - 0.25 * (1.0 - outside.abs() / 0.04).max(0.0);
        let timber = covered(outside);
        // Old oak is far rougher than limewash.
        let shade = edge_shadow * (1.0 + (infill.shade - 1.0) * (1.0 + 9.0 * timber));
        return Texel { shade, height_m: infill.height_m + 0.006 * covered(outside / 2.0), alpha: 1.0 - timber };
    }
    let off_joint = (folded.x * BAY_M.x).min(within.y.min(1.0 - within.y) * BAY_M.y) - JOINT_M / 2.0;
    let own = 0.93 + 0.14 * Seed(3).at(cell).unit();
    let off_spandrel = ((0.2 - folded.x) * BAY_M.x).max(((within.y - 0.19).abs() - 0.14) * BAY_M.y);
    let painted = if pattern == Pattern::Spandrels { covered(off_spandrel) } else { 0.0 };
    let shade = own * (1.0 - 0.62 * covered(off_joint)) * (1.0 + 2.0 * (infill.shade - 1.0));
    Texel { shade, height_m: infill.height_m - 0.008 * covered(off_joint), alpha: 1.0 - painted }
}

/// Metres from the nearest timber's edge, in the left half of a bay. The two storeys differ.
fn off_timbers(pattern: Pattern, at: Point, is_lower: bool) -> f64 {
    let off = |from: (f64, f64), to: (f64, f64), width: f64| {
        let [from, to, at] = [from.into(), to.into(), at].map(|it: Point| it * BAY_M);
        line::closest_on_segment(from, to, at).distance(at) - width / 2.0
    };
    let frame = [
        off((0.0, 0.0), (0.0, 1.0), POST_M),
        off((0.0, 0.03), (0.5, 0.03), BEAM_M),
        off((0.0, 0.98), (0.5, 0.98), BRACE_M),
        off((0.0, RAIL), (0.5, RAIL), BRACE_M),
        off((STUD, 0.0), (STUD, 1.0), BRACE_M),
    ];
    let braces: &[[(f64, f64); 2]] = match (pattern, is_lower) {
        (Pattern::BracedTimbers, true) => &[[(STUD, 0.04), (0.0, 0.72)], [(0.0, 0.76), (STUD, 0.98)]],
        (Pattern::BracedTimbers, false) => &[[(STUD, RAIL), (0.0, 0.8)], [(STUD, 0.04), (0.5, RAIL)]],
        (Pattern::CrossedTimbers, true) => {
            &[[(STUD, 0.04), (0.5, 0.19)], [(STUD, RAIL), (0.5, 0.19)], [(0.0, 0.68), (STUD, 0.98)]]
        }
        (Pattern::CrossedTimbers, false) => &[
            [(STUD, 0.19), (0.5, 0.04)],
            [(STUD, 0.19), (0.5, RAIL)],
            [(0.0, 0.66), (STUD, RAIL)],
            [(0.0, 0.66), (STUD, 0.98)],
        ],
        _ => &[[(0.5, 0.0), (0.5, 1.0)]],
    };
    braces.iter().map(|&[from, to]| off(from, to, BRACE_M)).chain(frame).fold(f64::MAX, f64::min)
}
