//! The line that lanes follow along a map's street, however sharply that is drawn.

use crate::city::{Highway, Street};
use crate::geom::{Curve, Point, line, turn};

/// How far it may cut across a gentle corner. The second is on main roads, whose corners stand for sweeping bends.
const FARTHEST_OFF_M: [f64; 2] = [0.1, 0.3];
/// A sharp corner is rounded as if its inner kerb had this radius, but cuts across that kerb by no more than the second.
const KERB_RADIUS_M: f64 = 2.0;
const OVER_KERB_M: f64 = 0.3;
/// The line runs on this far beyond each mouth, so that a corner just inside one has room for its arc.
pub const RUN_OUT_M: f64 = 40.0;

/// The middle of its paving and a little more, on which no radius is less than half the street's width.
pub fn rounded(street: &Street) -> Curve {
    let (least, [start, end]) = (street.width / 2.0 + street.middle_offset.abs(), street.mouths);
    let mut points = line::simplify(&line::slice(&street.flat_points(), start, end), 0.02);
    let [(first, behind), (last, ahead)] = [start, end].map(|along| line::walk(&street.flat_points(), along));
    points.insert(0, first - behind * RUN_OUT_M);
    points.push(last + ahead * RUN_OUT_M);
    let farthest_off = FARTHEST_OFF_M[usize::from(street.highway() >= Highway::Tertiary)];
    let radius_for = |bend: f64| {
        let off_per_metre = 1.0 / libm::cos(bend / 2.0) - 1.0;
        (farthest_off / off_per_metre).max(least + KERB_RADIUS_M.min(OVER_KERB_M / off_per_metre))
    };
    Curve::filleted(&eased(line::simplify(&points, 0.002), least), radius_for).shifted(street.middle_offset)
}

/// Two corners that are too close for arcs of a radius slide apart along their other sides, the gentler one faster.
fn eased(mut points: Vec<Point>, radius: f64) -> Vec<Point> {
    const STEP_M: f64 = 0.2;
    let mut side = 1;
    while side + 2 < points.len() {
        let [before, a, b, after] = [points[side - 1], points[side], points[side + 1], points[side + 2]];
        let reaches = [turn(a - before, b - a), turn(b - a, after - b)].map(|it| radius * libm::tan(it.abs() / 2.0));
        let needed = reaches[0] + reaches[1];
        if needed <= a.distance(b) {
            side += 1;
            continue;
        }
        // Both move, so the line grows shorter with each step.
        let share = (reaches[1] / needed).clamp(0.1, 0.9);
        points[side] = a.move_towards(before, STEP_M * share);
        points[side + 1] = b.move_towards(after, STEP_M * (1.0 - share));
        points.dedup();
        side = side.saturating_sub(2).max(1);
    }
    points
}
