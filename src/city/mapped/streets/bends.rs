//! A mapper draws a curve as a few corners. These are rounded, and one too sharp to drive round is a junction.

use super::draft::{Draft, Link};
use crate::city::plan::mapped::Highway;
use crate::geom::{Point, line, snap, turn};
use rayon::prelude::*;

const SHARPEST_RADIANS: f64 = 2.0;
/// A gentler corner stays as it is.
const GENTLE_RADIANS: f64 = 0.2;
const ARC_STEP_RADIANS: f64 = 0.3;
/// How far a curve passes inside a corner: at the least, and to suit buses. Its inner kerb may need more.
const CUTS_M: [f64; 2] = [0.3, 1.2];
const BUS_RADIUS_M: f64 = 30.0;
const INNER_RADIUS_M: f64 = 1.5;

pub fn is_sharp([before, corner, after]: [Point; 3]) -> bool {
    turn(corner - before, after - corner).abs() > SHARPEST_RADIANS
}

pub fn round(draft: &mut Draft) {
    let streets = draft.links.par_iter_mut().filter(|link| link.carries_cars() && !link.is_written());
    streets.for_each(|link| link.points = rounded(link));
}

fn rounded(link: &Link) -> Vec<Point> {
    let for_the_kerb = link.description.width / 2.0 + INNER_RADIUS_M;
    let for_buses = if link.description.highway >= Highway::Tertiary { BUS_RADIUS_M } else { 0.0 };
    let radius = |bend: f64| {
        if bend < GENTLE_RADIANS {
            return 0.0;
        }
        let [least, most] = CUTS_M.map(|cut| cut / (1.0 / libm::cos(bend / 2.0) - 1.0));
        for_buses.clamp(least, most).max(for_the_kerb)
    };
    let mut points: Vec<Point> =
        line::filleted_by_bend(&link.points, ARC_STEP_RADIANS, radius).into_iter().map(snap).collect();
    points.dedup();
    points
}
