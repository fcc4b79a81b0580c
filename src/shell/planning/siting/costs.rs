//! What is wrong with a place for a core. Costs are in metres from its landing to the middle of the floor.

use super::Site;
use crate::geom::{Bounds, Point, line, ring};
use crate::shell::planning::cores::CoreSize;
use crate::shell::planning::space::{Aperture, JAMB_M, ON_EDGE_M, depth};
use crate::shell::planning::stairs::Frame;
use crate::shell::{Occupancy, OpeningKind};

/// The floor that is kept clear before each.
const WINDOW_APRON_M: f64 = 1.0;
const DOOR_APRON_M: f64 = 1.3;

const WINDOW_TAKEN: f64 = 0.9;
const WINDOW_BLOCKED: f64 = 9.0;
const BALCONY_BLOCKED: f64 = 16.0;
pub(super) const STRIP_LEFT: f64 = 2.5;
/// By the number of a landing's sides that doors can be in.
const SHUT_IN: [f64; 4] = [12.0, 2.5, 0.4, 0.0];
const WRONG_STANDING: f64 = 1.5;
const PER_M_ASIDE: f64 = 0.3;
const DETOUR: f64 = 3.0;
const ATHWART: f64 = 2.5;

impl Site<'_> {
    /// None if it does not fit, or costs more than `limit`.
    pub(super) fn cost(&self, frame: Frame, size: CoreSize, extent: Point, limit: f64) -> Option<f64> {
        let width = extent.x + f64::from(size.lifts) * size.shaft;
        let flights = Bounds { min: Point::ZERO, max: extent };
        let landing = Bounds { min: Point::new(0.0, -size.landing), max: Point::new(width, 0.0) };
        let lifts =
            (size.lifts > 0).then(|| Bounds { min: Point::new(extent.x, 0.0), max: Point::new(width, size.shaft) });
        let mut cost = self.strip_cost(frame, flights, landing);
        if cost >= limit || ![flights, landing].into_iter().chain(lifts).all(|part| self.holds(frame, part)) {
            return None;
        }
        cost += self.approach_cost(frame, flights, landing);
        let around = flights.union(landing).grown(DOOR_APRON_M + JAMB_M);
        for aperture in &self.apertures {
            if cost >= limit {
                return None;
            }
            if Bounds::of(&aperture.ends.map(|end| frame.to_local(end))).meets(around) {
                cost += aperture_cost(aperture, frame, [flights, landing], lifts)?;
            }
        }
        Some(cost)
    }

    /// Of gaps beside it that are too narrow for a room, and of sides of its landing that lead nowhere.
    fn strip_cost(&self, frame: Frame, flights: Bounds, landing: Bounds) -> f64 {
        const LEAST_ROOM_M: f64 = 2.3;
        const LEAST_CLOSET_M: f64 = 1.5;
        let least = if self.occupancy == Occupancy::Offices { 2.0 * LEAST_ROOM_M } else { LEAST_ROOM_M };
        let gap = |from: Point, direction: Point| depth(self.top(), frame.to_world(from), direction);
        let strip = |gap: f64| match gap {
            ..0.15 => 0.0,
            ..LEAST_CLOSET_M => STRIP_LEFT,
            _ if gap < least => 0.7 * STRIP_LEFT,
            _ => 0.0,
        };
        let (stair, floor) = (flights.centre(), landing.centre());
        let beside = [
            gap(stair.with_x(0.0), -frame.x),
            gap(stair.with_x(flights.max.x), frame.x),
            gap(stair.with_y(flights.max.y), frame.y),
        ];
        let before = [
            gap(floor.with_x(0.0), -frame.x),
            gap(floor.with_x(landing.max.x), frame.x),
            gap(floor.with_y(landing.min.y), -frame.y),
        ];
        let open_sides = before.iter().filter(|&&gap| gap > LEAST_CLOSET_M).count();
        let is_island = beside.iter().all(|&gap| gap > ON_EDGE_M);
        // Offices go round their core. In a home, that wastes the dark wall that the stair could have had.
        let standing = if is_island == (self.occupancy == Occupancy::Offices) { 0.0 } else { WRONG_STANDING };
        beside.into_iter().chain([before[2], before[0].min(before[1])]).map(strip).sum::<f64>()
            + SHUT_IN[open_sides]
            + standing
    }

    /// Of the way from the street door to the landing, which should be short and straight.
    fn approach_cost(&self, frame: Frame, flights: Bounds, landing: Bounds) -> f64 {
        const WIDE_BLOCK_M: f64 = 10.5;
        let centre = frame.to_world(landing.centre());
        let cost = |door: &Aperture| {
            let (from, inward) = (door.middle(), door.inward());
            let abreast = from + inward * inward.dot(centre - from);
            let is_barred = flights.grown(0.45).span_of(frame.to_local(from), frame.to_local(abreast));
            let is_past = landing.span_of(frame.to_local(from), frame.to_local(abreast));
            let detour = is_barred.is_some_and(|barred| is_past.is_none_or(|past| past[0] > barred[0] + 0.2));
            // With its stair at the back, a wide block has a home on each side that looks both ways.
            let is_wide =
                depth(self.top(), centre, inward.perp()) + depth(self.top(), centre, -inward.perp()) > WIDE_BLOCK_M;
            let is_athwart = self.occupancy == Occupancy::Apartments && is_wide && frame.y.dot(inward) < 0.7;
            PER_M_ASIDE * abreast.distance(centre)
                + if detour { DETOUR } else { 0.0 }
                + if is_athwart { ATHWART } else { 0.0 }
        };
        self.street_doors().map(cost).reduce(f64::min).unwrap_or(0.0)
    }
}

/// None if it would shut a way in from the street.
fn aperture_cost(
    aperture: &Aperture,
    frame: Frame,
    [flights, landing]: [Bounds; 2],
    lifts: Option<Bounds>,
) -> Option<f64> {
    let is_window = matches!(aperture.kind, OpeningKind::Window(_));
    let apron = aperture
        .with_jambs()
        .apron(if is_window { WINDOW_APRON_M } else { DOOR_APRON_M })
        .map(|corner| frame.to_local(corner));
    let meets = |part: Bounds| ring::edges(&apron).any(|(a, b)| part.grown(-ON_EDGE_M / 3.0).span_of(a, b).is_some());
    let opens_into = |part: Bounds| {
        let is_on = |(a, b): (Point, Point)| {
            apron[..2].iter().all(|&end| line::closest_on_segment(a, b, end).distance(end) < ON_EDGE_M / 2.0)
        };
        ring::edges(&part.corners()).any(is_on)
    };
    let meets_lifts = lifts.is_some_and(meets);
    if !(meets_lifts || meets(flights) || meets(landing)) {
        return Some(0.0);
    }
    let stair = Bounds { min: landing.min, max: flights.max };
    match aperture.kind {
        OpeningKind::ShopDoor(_) => None,
        OpeningKind::StreetDoor => opens_into(landing).then_some(0.0),
        OpeningKind::BalconyDoor => Some(if opens_into(landing) { 2.0 * WINDOW_TAKEN } else { BALCONY_BLOCKED }),
        _ if !(opens_into(landing) || !meets_lifts && opens_into(stair)) => Some(WINDOW_BLOCKED),
        _ => Some(if aperture.is_shopfront() { 3.0 * WINDOW_TAKEN } else { WINDOW_TAKEN }),
    }
}
