//! The line that a street's lanes follow, where they start and end, and how much room they have to each side.
//!
//! That is nearly always the street's own paving. But a wide street's elbow into a merged junction can swing over a
//! corner, and a block can jut into an avenue. Lanes then start past the elbow, or keep to what is clear.

use super::mapped::bends;
use super::{APPROACH_M, Roads};
use crate::city::Street;
use crate::geom::{Bounds, Curve, line};

/// A kerb may stand this far inside the paving's width, where the two round a bend differently.
const LEEWAY_M: f64 = 0.45;

/// How far the line may cut across the plan's. The later ones are for a jog too tight for lanes to follow.
const TOLERANCES_M: [f64; 3] = [0.02, 0.4, 1.5];

#[derive(Debug, Clone)]
pub(super) struct Alignment {
    /// The middle of the paving, with its corners rounded.
    pub middle: Curve,
    /// From each end of that to where the lanes end.
    pub setbacks: [f64; 2],
    /// To the right of the middle, and to the left.
    pub room: [f64; 2],
}

impl Alignment {
    /// It has the `wanted` setbacks as far as it is long enough.
    pub fn new(roads: &Roads, street: &Street, wanted: [f64; 2]) -> Self {
        let trimmed = |whole: &Curve, [first, last]: [f64; 2]| {
            let middle = whole.slice(first, whole.length() - last);
            let setbacks = setbacks(middle.length(), wanted);
            let room = room_beside(roads, street, &middle.slice(setbacks[0], middle.length() - setbacks[1]));
            Self { middle, setbacks, room }
        };
        let mut best = trimmed(&rounded_middle(street, TOLERANCES_M[0]), [0.0; 2]);
        for tolerance in TOLERANCES_M {
            if best.width() == street.width || street.mapped.is_some() {
                break;
            }
            let whole = rounded_middle(street, tolerance);
            let [first, last] = [&whole, &whole.reversed()].map(|curve| past_elbow(curve, street.width));
            let trims = [[0.0; 2], [first, 0.0], [0.0, last], [first, last]];
            for trim in trims.into_iter().filter(|it| it[0] + it[1] <= (whole.length() - 2.0).max(0.0)) {
                let other = trimmed(&whole, trim);
                best = if other.width() > best.width() + LEEWAY_M { other } else { best };
            }
        }
        best
    }

    fn width(&self) -> f64 {
        self.room[0] + self.room[1]
    }
}

/// A sharp corner is rounded about as its inner kerb is, and a gentle one as widely as keeps it near the plan's line.
fn rounded_middle(street: &Street, tolerance: f64) -> Curve {
    const KERB_RADIUS_M: f64 = 2.0;
    const FARTHEST_OFF_M: f64 = 0.1;
    let points = street.flat_points();
    let radius_for = |bend: f64| {
        let off_per_metre = 1.0 / libm::cos(bend / 2.0) - 1.0;
        (FARTHEST_OFF_M / off_per_metre).max(street.width / 2.0 + KERB_RADIUS_M)
    };
    let [start, end] = street.mouths;
    let (whole, [before, after]) = if street.mapped.is_some() {
        (bends::rounded(street), [bends::RUN_OUT_M; 2])
    } else {
        let guide = line::shifted(&line::simplify(&points, tolerance), street.middle_offset);
        (Curve::filleted(&guide, radius_for), [start, line::length(&points) - end])
    };
    let from = whole.abreast(line::walk(&points, start).0, before);
    let to = whole.abreast(line::walk(&points, end).0, whole.length() - after);
    let shortfall = (0.5 - (to - from)).max(0.0) / 2.0;
    whole.slice(from - shortfall, to + shortfall)
}

/// Even the shortest street keeps some lane of its own.
fn setbacks(length: f64, wanted: [f64; 2]) -> [f64; 2] {
    let room = (length - 2.0).max(length / 2.0);
    let usual = wanted.map(|it| it.min(APPROACH_M));
    let least = [0, 1].map(|end| usual[end].min((room / 2.0).max(room - usual[1 - end])));
    let extras = wanted.map(|it| (it - APPROACH_M).max(0.0));
    let granted = ((room - (least[0] + least[1])) / (extras[0] + extras[1]).max(1.0)).min(1.0);
    [0, 1].map(|end| least[end] + extras[end] * granted)
}

/// Where the last bend near a curve's start ends.
fn past_elbow(curve: &Curve, width: f64) -> f64 {
    let mut near = curve.segments().iter().filter(|it| it.along < APPROACH_M + width && it.curvature != 0.0);
    near.next_back().map_or(0.0, |arc| arc.along + arc.length)
}

/// Up to half the width: as far as the nearest kerb abreast of a line, and the centre of its tightest bend.
fn room_beside(roads: &Roads, street: &Street, middle: &Curve) -> [f64; 2] {
    const ABREAST_SINE: f64 = 0.7;
    let half = street.width / 2.0;
    let mut room = [half; 2];
    // A map's street is paved for its whole width, and the kerbs that it meets may be at another level.
    if !street.class.carries_cars() || street.mapped.is_some() {
        return room;
    }
    for arc in middle.segments().iter().filter(|it| it.curvature != 0.0) {
        let inside = &mut room[usize::from(arc.curvature > 0.0)];
        *inside = inside.min(1.0 / arc.curvature.abs() + 0.2);
    }
    for pair in line::densify(&middle.points(), 64.0).windows(2) {
        for [a, b] in roads.kerbs().edges_in(Bounds::of(pair).grown(half - LEEWAY_M)) {
            let (ours, theirs) = line::closest_between(pair[0], pair[1], a, b);
            let (gap, left) = (ours.distance(theirs), (pair[1] - pair[0]).normalize_or_zero().perp_dot(theirs - ours));
            if gap < half - LEEWAY_M && left.abs() > ABREAST_SINE * gap {
                let side = &mut room[usize::from(left > 0.0)];
                *side = side.min(gap);
            }
        }
    }
    // A kerb that runs aslant across either end leaves lanes there some room to turn in.
    for pose in [middle.start(), middle.end()] {
        for (side, edge) in room.iter_mut().zip([pose.beside(-half), pose.beside(half)]) {
            let kerbs = roads.kerbs().edges_in(Bounds::of(&[pose.point, edge]));
            let reach = half * kerbs.filter_map(|[a, b]| line::crossing(pose.point, edge, a, b)).fold(1.0, f64::min);
            if reach < half - LEEWAY_M {
                *side = side.min(ABREAST_SINE * reach);
            }
        }
    }
    room
}
