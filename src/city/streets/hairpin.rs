//! Winds a line that is too steep into hairpins, until it is long enough.

use crate::city::plan::profile::Profile;
use crate::geom::{Point, line};

const WIDEST_SWING_M: f64 = 110.0;
/// Each hairpin takes about this much of the straight line.
const USUAL_PITCH_M: f64 = 80.0;

/// How far apart the centre lines of two legs must be, to leave a bank between their sidewalks.
pub fn leg_gap(profile: Profile) -> f64 {
    profile.width + 2.0 * profile.sidewalk + 2.5
}

/// It leaves and arrives along the straight line, and swings first to its left (1) or right (−1).
pub fn wind([from, to]: [Point; 2], length: f64, side: f64, profile: Profile) -> Option<Vec<Point>> {
    let (span, gap) = (from.distance(to), leg_gap(profile));
    let count = (span / USUAL_PITCH_M).round().max(1.0);
    let (pitch, along) = (span / count, (to - from) / span);
    // The legs splay from the bend, which needs room for the turn and for a straight at each end.
    let (bend, straight) = ((0.3 * pitch).clamp(gap, 1.5 * gap), gap + 1.0);
    if pitch < bend + 2.0 * straight - 2.0 {
        return None;
    }
    let swung = |swing: f64| {
        let mut corners = vec![from];
        for i in 0..count as usize {
            let out = swing * side * if i % 2 == 0 { 1.0 } else { -1.0 };
            let shape =
                [(straight, 0.0), ((pitch - bend) / 2.0, out), ((pitch + bend) / 2.0, out), (pitch - straight, 0.0)];
            corners.extend(shape.map(|(x, y)| from + along.rotate(Point::new(x + pitch * i as f64, y))));
        }
        corners.push(to);
        line::filleted(&corners, bend / 2.0)
    };
    let swings = (3..).map(|step| 4.0 * f64::from(step)).take_while(|&swing| swing <= WIDEST_SWING_M);
    swings.map(swung).find(|points| line::length(points) >= length)
}
