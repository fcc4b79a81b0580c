//! How a street's width is shared among parking, cycle lanes, traffic lanes and a median, and where it is crossed.
//!
//! Traffic keeps to the right.

use super::Constructor;
use crate::city::{Street, StreetClass};
use crate::geom::{Point, line};

const LANE_M: f64 = 3.05;
pub const PARKING_M: f64 = 2.1;
const CYCLE_LANE_M: f64 = 1.5;
/// From a mouth to the near and far edges of its crossing, and to where the lines along the street begin.
pub const CROSSING_M: [f64; 2] = [0.3, 3.3];
pub const APPROACH_M: f64 = 5.2;
const RAMP_DEPTH_M: f64 = 1.0;

pub struct StreetLayout<'a> {
    pub street: &'a Street,
    /// The middle of the paving, from mouth to mouth.
    pub middle: Vec<Point>,
    pub length: f64,
    /// Whether cars park along the right kerb, and along the left.
    pub parking: [bool; 2],
    /// Half the median's width; 0 for none.
    pub median: f64,
    /// At each end: whether people cross there, and whether the crossing is painted.
    pub is_crossed: [bool; 2],
    pub has_zebra: [bool; 2],
}

impl Constructor {
    pub(super) fn layout<'a>(&self, street: &'a Street) -> StreetLayout<'a> {
        let [start, end] = street.mouths;
        let middle = line::shifted(&line::slice(&street.flat_points(), start, end), street.middle_offset);
        let (length, is_town) = (
            line::length(&middle),
            matches!(street.class, StreetClass::Avenue | StreetClass::Street) && !street.bridge,
        );
        let ends = [street.from, street.to];
        let is_junction = |node: usize| {
            self.index.arms[node].iter().filter(|&&arm| self.plan.streets[arm].class.carries_cars()).count() > 2
        };
        let is_crossed = ends.map(|node| street.class.carries_cars() && is_junction(node) && length > 3.0 * APPROACH_M);
        let has_median = is_town && street.class == StreetClass::Avenue && street.width >= 15.0 && length > 30.0;
        StreetLayout {
            street,
            length,
            middle,
            parking: [is_town && street.width >= 7.9, is_town && street.width >= 2.0 * (LANE_M + PARKING_M)],
            median: if has_median {
                (0.4 * (street.width - 13.0)).min(1.0 + 0.02 * street.width).min(street.width / 2.0 - 6.75).max(0.75)
            } else {
                0.0
            },
            has_zebra: [0, 1].map(|end| is_crossed[end] && (street.width > 7.0 || self.meets_avenue(ends[end]))),
            is_crossed,
        }
    }

    pub(super) fn meets_avenue(&self, node: usize) -> bool {
        self.index.arms[node]
            .iter()
            .any(|&arm| matches!(self.plan.streets[arm].class, StreetClass::Avenue | StreetClass::Road))
    }
}

impl StreetLayout<'_> {
    /// The point `left` of the middle, and the way along the street there.
    pub fn spot(&self, along: f64, left: f64) -> (Point, Point) {
        let (point, direction) = line::walk(&self.middle, along);
        (point + direction.perp() * left, direction)
    }

    /// The distance along the street that is `inside` metres from one of its mouths.
    pub fn past_mouth(&self, end: usize, inside: f64) -> f64 {
        if end == 0 { inside } else { self.length - inside }
    }

    /// How far left of the middle the two directions part.
    pub fn centre(&self) -> f64 {
        (f64::from(self.parking[0]) - f64::from(self.parking[1])) * PARKING_M / 2.0
    }

    /// The edges of one direction's traffic lanes, outwards from the centre, and the width of its cycle lane.
    pub fn lanes(&self) -> (Vec<f64>, f64) {
        let parked = self.parking.map(f64::from).iter().sum::<f64>() * PARKING_M;
        let room = (self.street.width - parked) / 2.0 - self.median;
        let count = (room / LANE_M + 0.1).floor().max(1.0);
        let has_cycles = room - count * LANE_M >= CYCLE_LANE_M && self.street.class != StreetClass::Road;
        let cycles = if has_cycles { CYCLE_LANE_M } else { 0.0 };
        ((0..=count as u32).map(|lane| self.median + (room - cycles) * f64::from(lane) / count).collect(), cycles)
    }

    /// The stretch between the stop lines.
    pub fn open_span(&self) -> [f64; 2] {
        [0, 1].map(|end| self.past_mouth(end, if self.has_zebra[end] { APPROACH_M } else { 0.0 }))
    }

    /// The median less a margin, pointed at both ends.
    pub fn island(&self, margin: f64) -> Option<Vec<Point>> {
        let (from, to) = (APPROACH_M + margin, self.length - APPROACH_M - margin);
        let spine = (self.median > 0.0).then(|| line::slice(&self.middle, from + 1.2, to - 1.2))?;
        let [right, left] = [margin - self.median, self.median - margin].map(|offset| line::shifted(&spine, offset));
        Some([vec![self.spot(from, 0.0).0], right, vec![self.spot(to, 0.0).0], line::reversed(&left)].concat())
    }

    /// The dropped kerbs at the crossings. Each one's first edge lies just inside the asphalt.
    pub fn ramps(&self) -> impl Iterator<Item = [Point; 4]> {
        let ends = (0..2).filter(|&end| self.is_crossed[end]);
        ends.flat_map(move |end| {
            [-1.0, 1.0].map(|side| {
                let (kerb, direction) = self.spot(self.past_mouth(end, 1.9), side * self.street.width / 2.0);
                let corner = |along: f64, back: f64| kerb + direction.rotate(Point::new(along, back)) * side;
                [corner(-1.2, -0.1), corner(1.2, -0.1), corner(1.2, RAMP_DEPTH_M), corner(-1.2, RAMP_DEPTH_M)]
            })
        })
    }
}
