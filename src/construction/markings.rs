//! Road paint: centre and lane lines, stop lines and zebra crossings. Traffic keeps to the right.

use super::drape::Drape;
use super::ground::PAINT_LIFT_M;
use super::pattern::Pattern;
use crate::city::{CityPlan, Shape, Street, StreetClass};
use crate::geom::{Point, line};
use crate::mesh::{Colour, Finish, MeshBuilder};

const WHITE: Finish = Pattern::Asphalt.in_colour(Colour(0xD8D8D2));
const YELLOW: Finish = Pattern::Asphalt.in_colour(Colour(0xD6B24A));
const LANE_M: f64 = 3.05;
const LINE_M: f64 = 0.13;
const ZEBRA_M: f64 = 3.0;
/// From a mouth to where the lines along the street begin.
pub const APPROACH_M: f64 = ZEBRA_M + 2.2;
pub const PARKING_M: f64 = 2.1;

/// Whether cars park along the right kerb, and along the left.
pub fn parking(street: &Street) -> [bool; 2] {
    let is_town = street.class != StreetClass::Road && !street.bridge;
    [is_town && street.width >= 7.9, is_town && street.width >= 2.0 * (LANE_M + PARKING_M)]
}

pub fn paint(plan: &CityPlan, street: &Street, drape: &Drape, mesh: &mut MeshBuilder) {
    let middle =
        line::shifted(&line::slice(&street.flat_points(), street.mouths[0], street.mouths[1]), street.middle_offset);
    let (length, half) = (line::length(&middle), street.width / 2.0);
    // A stripe between two distances along the street and two to the left of its middle.
    let mut stripe = |along: [f64; 2], across: [f64; 2], finish: Finish| {
        let part: Vec<Point> = line::slice(&middle, along[0], along[1]);
        let [right, left] = across.map(|offset| line::shifted(&part, offset));
        (1..part.len()).for_each(|i| {
            drape.fill_convex(&[right[i - 1], right[i], left[i], left[i - 1]], PAINT_LIFT_M, finish, mesh)
        });
    };
    let [right_bay, left_bay] = parking(street).map(|is_parked| if is_parked { PARKING_M } else { 0.0 });
    let (centre, carriageway) = ((right_bay - left_bay) / 2.0, half - (right_bay + left_bay) / 2.0);

    let is_crossed = |node: usize| {
        !matches!(plan.intersections[node].shape, Shape::End | Shape::Bend)
            && street.width > 7.0
            && length > 3.0 * APPROACH_M
    };
    let mut span = [0.0, length];
    for (end, sign) in [(0, 1.0), (1, -1.0)].into_iter().filter(|&(end, _)| is_crossed([street.from, street.to][end])) {
        let sorted = |a: f64, b: f64| [a.min(b), a.max(b)];
        let from_mouth = |near: f64, far: f64| sorted(span[end] + sign * near, span[end] + sign * far);
        let bars = (street.width - 0.6).floor();
        for across in (0..bars as usize).map(|bar| bar as f64 - (bars - 1.0) / 2.0) {
            stripe(from_mouth(0.3, 0.3 + ZEBRA_M), [across - 0.25, across + 0.25], WHITE);
        }
        stripe(from_mouth(APPROACH_M - 0.4, APPROACH_M), sorted(centre, centre + sign * (carriageway - 0.3)), WHITE);
        span[end] += sign * APPROACH_M;
    }

    let dashes = ((span[1] - span[0]) / 8.0).round().max(1.0);
    let period = (span[1] - span[0]) / dashes;
    let dashed: Vec<[f64; 2]> =
        (0..dashes as usize).map(|i| [0.3, 0.7].map(|share| span[0] + (i as f64 + share) * period)).collect();
    let mut lines = |spans: &[[f64; 2]], across: f64, finish: Finish| {
        spans.iter().for_each(|&along| stripe(along, [across - LINE_M / 2.0, across + LINE_M / 2.0], finish));
    };
    if street.class == StreetClass::Avenue {
        [-0.14, 0.14].into_iter().for_each(|side| lines(&[span], centre + side, YELLOW));
    } else if street.width > 7.0 {
        lines(&dashed, centre, WHITE);
    }
    let lanes = (carriageway / LANE_M + 0.1).floor();
    for side in [-1.0, 1.0] {
        (1..lanes as usize).for_each(|lane| lines(&dashed, centre + side * carriageway * lane as f64 / lanes, WHITE));
        if street.class == StreetClass::Road {
            lines(&[span], side * (half - 0.4), WHITE);
        }
    }
}
