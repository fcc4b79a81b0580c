//! The lines, goals and nets of mapped pitches, fitted to their size.

use super::{CHALK, PAINT_M, Parcel};
use crate::city::land::{Frame, Patch, Sport};
use crate::construction::drape::Drape;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::boolean::{self, rings};
use crate::geom::{Point, line, ring};
use crate::mesh::{Colour, MeshBuilder};

const FOOTBALL_M: Point = Point::new(100.0, 64.0);
const TENNIS_M: Point = Point::new(23.77, 10.97);
const BASKETBALL_M: Point = Point::new(28.0, 15.0);

/// The lined part of a pitch that is near enough a rectangle, and its share of the full size.
fn court(sport: Sport, patch: &Patch) -> Option<(Frame, f64)> {
    const LEAST_FILL: f64 = 0.8;
    const RUN_OFF_M: f64 = 0.6;
    let room = patch.frame.grown(-RUN_OFF_M);
    let (full, size) = match sport {
        Sport::Football => (FOOTBALL_M, room.size),
        Sport::Basketball => (BASKETBALL_M, room.size.min(BASKETBALL_M)),
        Sport::Tennis => (TENNIS_M, TENNIS_M * (room.size / TENNIS_M).min_element().min(1.0)),
        Sport::Field | Sport::Court => return None,
    };
    let is_fit = patch.outline.area() > LEAST_FILL * patch.frame.size.element_product() && size.y > 4.0;
    is_fit.then_some((Frame { size, ..room }, (size / full).min_element()))
}

pub fn mark(sport: Sport, patch: &Patch, parcel: &Parcel, drape: &Drape, mesh: &mut MeshBuilder) {
    let Some((frame, share)) = court(sport, patch) else { return };
    let rectangle = |east: f64, size: Point| ring::closed(&ring::rectangle(Point::X * east, size, Point::X));
    let circle = |east: f64, radius: f64| ring::closed(&ring::circle(Point::X * east, radius, 24));
    let at_ends = |size: Point| [-0.5, 0.5].map(|end| rectangle(end * (frame.size.x - size.x * share), size * share));
    let halfway = vec![Point::Y * -frame.size.y / 2.0, Point::Y * frame.size.y / 2.0];
    let mut lines = vec![rectangle(0.0, frame.size)];
    match sport {
        Sport::Football => {
            lines.extend([halfway, circle(0.0, 9.15 * share)]);
            lines.extend([Point::new(16.5, 40.3), Point::new(5.5, 18.3)].into_iter().flat_map(at_ends));
        }
        Sport::Basketball => {
            lines.extend([halfway, circle(0.0, 1.8 * share)]);
            lines.extend(at_ends(Point::new(5.8, 4.9)));
            lines.extend([-1.0, 1.0].map(|end| circle(end * (frame.size.x / 2.0 - 5.8 * share), 1.8 * share)));
        }
        _ => {
            lines.extend(
                [Point::new(TENNIS_M.x, 8.23), Point::new(12.8, 8.23)].map(|size| rectangle(0.0, size * share)),
            );
            lines.push(vec![Point::X * -6.4 * share, Point::X * 6.4 * share]);
        }
    }
    let half_width = if sport == Sport::Football { 0.07 } else { 0.04 };
    let stroke = |local: Vec<Point>| {
        line::ribbon(&local.into_iter().map(|point| frame.place(point)).collect::<Vec<_>>(), half_width, half_width)
    };
    drape.fill(
        &boolean::intersection(lines.into_iter().flat_map(stroke), rings(&parcel.outlines)),
        PAINT_M,
        CHALK,
        mesh,
    );
}

pub fn equip(city: &Constructor, sport: Sport, patch: &Patch, parcel: &Parcel, areas: &Areas) -> Vec<Placement> {
    let Some((frame, share)) = court(sport, patch) else { return Vec::new() };
    let at_ends =
        |fixture: Fixture, scale: f64| [-1.0, 1.0].map(|end| (fixture, end * frame.size.x / 2.0, -end, scale)).to_vec();
    let wanted = match sport {
        Sport::Football => at_ends(Fixture::Goal, share.clamp(0.5, 1.0)),
        Sport::Basketball => at_ends(Fixture::Hoop, 1.0),
        _ => vec![(Fixture::TennisNet, 0.0, 1.0, share)],
    };
    let stand = |(fixture, along, way, scale): (Fixture, f64, f64, f64)| {
        let point = frame.place(Point::X * along);
        let has_room = areas.owns(point) && parcel.holds(point) && city.is_out_of_the_way(point, 0.5);
        has_room.then(|| city.stand(Prop::Fixture(fixture), point, frame.axis * way, scale, Colour::WHITE))
    };
    wanted.into_iter().filter_map(stand).collect()
}
