//! Spiral stairs, which climb anticlockwise from a landing of a quarter turn to the same place a floor higher.

use super::Frame;
use crate::geom::{Point, heading};
use crate::shell::{Flight, Tread};
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

const WIDTH_M: f64 = 1.04;
const HIGHEST_RISER_M: f64 = 0.19;
/// On the walking line.
const GOING_M: f64 = 0.25;
const TIGHTEST_WALK_M: f64 = 0.66;
/// So many risers give headroom under three quarters of a turn.
const FEWEST_STEPS_IN_A_TURN: f64 = 16.0;
/// From its rim to where a walker stands clear of it.
pub const LEAD_M: f64 = 0.42;
const SIDES: u32 = 32;
/// From the edge of a tread to its balustrade.
const RAIL_INSET_M: f64 = 0.03;

#[derive(Debug, Clone, Copy)]
pub struct Spiral {
    pub centre: Point,
    pub radius: f64,
    /// The unit direction from its centre over its landing.
    pub exit: Point,
    /// Whether the floor above goes all round it, and so needs a rail there.
    pub is_surrounded: bool,
}

/// Its risers, and the angle of each tread.
fn winding(rise: f64) -> (u32, f64) {
    let steps = (rise / HIGHEST_RISER_M).ceil();
    let turns = (steps / FEWEST_STEPS_IN_A_TURN + 0.25).floor().max(1.0);
    (steps as u32, (TAU * turns - FRAC_PI_2) / (steps - 1.0))
}

impl Spiral {
    /// Of the smallest that climbs this far.
    pub fn radius_for(rise: f64) -> f64 {
        (GOING_M / winding(rise).1).max(TIGHTEST_WALK_M) + WIDTH_M / 2.0
    }

    /// From its centre to the line across the mouth of its landing.
    pub fn mouth(radius: f64) -> f64 {
        radius * heading(FRAC_PI_4).x
    }

    /// Angles are from its first riser.
    fn point(&self, angle: f64, radius: f64) -> Point {
        self.centre + self.exit.rotate(heading(FRAC_PI_4 + angle)) * radius
    }

    fn arc(&self, sides: impl Iterator<Item = u32>, radius: f64) -> impl Iterator<Item = Point> {
        sides.map(move |side| self.point(TAU * f64::from(side) / f64::from(SIDES), radius))
    }

    pub fn outline(&self) -> Vec<Point> {
        self.arc(0..SIDES, self.radius + 0.01).collect()
    }

    /// All but its landing.
    pub fn well(&self) -> Vec<Point> {
        let eye = self.arc(3 * SIDES / 4..=SIDES, self.radius - WIDTH_M);
        self.arc(0..=3 * SIDES / 4, self.radius + 0.03).chain(eye).collect()
    }

    /// Between two of the world's heights. The last flight of a stair has a rail where another would start.
    pub fn flight(&self, frame: Frame, [bottom, top]: [f64; 2], rooms: [usize; 2], is_last: bool) -> Flight {
        let (steps, turn) = winding(top - bottom);
        let (inner, outer, walk) = (self.radius - WIDTH_M, self.radius, self.radius - WIDTH_M / 2.0);
        let height = |risers: u32| bottom + (top - bottom) * f64::from(risers) / f64::from(steps);
        let place = |angle: f64, radius: f64, height: f64| frame.to_world(self.point(angle, radius)).extend(height);
        let tread = |step: u32| {
            let [from, to] = [step, step + 1].map(|edge| turn * f64::from(edge));
            let corners = [(from, inner), (from, outer), (from.midpoint(to), outer), (to, outer), (to, inner)];
            let outline = frame.outline(&corners.map(|(angle, radius)| self.point(angle, radius)));
            Tread { outline, height: height(step + 1) }
        };
        let landing = |height: f64| [outer + LEAD_M, walk].map(|radius| place(-FRAC_PI_4, radius, height));
        let mut path = landing(bottom).to_vec();
        path.extend((1..steps).map(|step| place(turn * (f64::from(step) - 0.5), walk, height(step))));
        path.extend(landing(top).into_iter().rev());

        let helix = |radius: f64| -> Vec<DVec3> {
            (0..steps).map(|step| place(turn * f64::from(step), radius, height(step + 1))).collect()
        };
        let at_top = |point: Point| frame.to_world(point).extend(top);
        let mut rails = vec![helix(inner + RAIL_INSET_M), helix(outer - RAIL_INSET_M)];
        rails[0].extend(self.arc((3 * SIDES / 4 + 2..=SIDES).step_by(2), inner + RAIL_INSET_M).map(at_top));
        if is_last {
            rails[0].push(place(0.0, outer, top));
        }
        if self.is_surrounded {
            rails.push(self.arc((0..=3 * SIDES / 4).step_by(2), outer + 0.08).map(at_top).collect());
        }
        let (treads, well) = ((0..steps - 1).map(tread).collect(), frame.outline(&self.well()).into());
        Flight { rooms, path, steps, width: WIDTH_M, treads, rails, well }
    }
}
