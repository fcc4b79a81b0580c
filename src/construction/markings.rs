//! Road paint: centre and lane lines, cycle lanes, stop lines, arrows and zebra crossings.

use super::drape::Drape;
use super::ground::PAINT_LIFT_M;
use super::layout::{APPROACH_M, CROSSING_M, StreetLayout};
use crate::city::{CityPlan, Shape, StreetClass};
use crate::config::Pattern;
use crate::geom::{Point, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};

const WHITE: Finish = Pattern::Asphalt.in_colour(Colour(0xCFCFC8));
const YELLOW: Finish = Pattern::Asphalt.in_colour(Colour(0xD0AC48));
const CYCLE_LANE: Finish = Pattern::Asphalt.in_colour(Colour(0x80584F));
const MANHOLE: Finish = Pattern::Setts.in_colour(Colour(0x45423F));
const LINE_M: f64 = 0.13;

struct Painter<'a> {
    layout: &'a StreetLayout<'a>,
    drape: &'a Drape<'a>,
    mesh: &'a mut MeshBuilder,
}

impl Painter<'_> {
    /// Between two distances along the street and two to the left of its middle, each in either order.
    fn stripe(&mut self, [from, to]: [f64; 2], [a, b]: [f64; 2], finish: Finish) {
        let part: Vec<Point> = line::slice(&self.layout.middle, from.min(to), from.max(to));
        let [right, left] = [a.min(b), a.max(b)].map(|offset| line::shifted(&part, offset));
        for i in 1..part.len() {
            self.drape.fill_convex(&[right[i - 1], right[i], left[i], left[i - 1]], PAINT_LIFT_M, finish, self.mesh);
        }
    }

    fn lines(&mut self, spans: &[[f64; 2]], across: f64, finish: Finish) {
        spans.iter().for_each(|&along| self.stripe(along, [across - LINE_M / 2.0, across + LINE_M / 2.0], finish));
    }

    /// The zebra at one end, and the stop line and arrows of the lanes that arrive there.
    fn junction(&mut self, end: usize, goes_on: bool) {
        let (layout, side) = (self.layout, [1.0, -1.0][end]);
        let (bars, (lanes, cycles)) = ((layout.street.width - 0.6).floor(), layout.lanes());
        let inside = |span: [f64; 2]| span.map(|metres| layout.past_mouth(end, metres));
        for across in (0..bars as usize).map(|bar| bar as f64 - (bars - 1.0) / 2.0) {
            self.stripe(inside(CROSSING_M), [across - 0.25, across + 0.25], WHITE);
        }
        let across = [lanes[0], lanes[lanes.len() - 1] + cycles - 0.3].map(|out| layout.centre() + side * out);
        self.stripe(inside([APPROACH_M - 0.4, APPROACH_M]), across, WHITE);
        for lane in lanes.windows(2).filter(|_| goes_on && layout.street.width > 10.0 && layout.length > 40.0) {
            let across = layout.centre() + side * (lane[0] + lane[1]) / 2.0;
            self.lines(&[inside([9.4, 12.0])], across, WHITE);
            let (neck, way) = layout.spot(layout.past_mouth(end, 9.4), across);
            let head = [(1.4, 0.0), (0.0, 0.35), (0.0, -0.35)].map(|at| neck - way.rotate(at.into()) * side);
            self.drape.fill_convex(&head, PAINT_LIFT_M, WHITE, self.mesh);
        }
    }
}

pub fn paint(plan: &CityPlan, layout: &StreetLayout, drape: &Drape, mesh: &mut MeshBuilder) {
    let (street, mut painter) = (layout.street, Painter { layout, drape, mesh });
    for (end, node) in [street.from, street.to].into_iter().enumerate().filter(|&(end, _)| layout.has_zebra[end]) {
        painter.junction(end, plan.intersections[node].shape == Shape::Cross);
    }
    let (span, centre, (lanes, cycles)) = (layout.open_span(), layout.centre(), layout.lanes());
    let dashes = ((span[1] - span[0]) / 8.0).round().max(1.0);
    let period = (span[1] - span[0]) / dashes;
    let dashed: Vec<[f64; 2]> =
        (0..dashes as usize).map(|i| [0.3, 0.7].map(|share| span[0] + (i as f64 + share) * period)).collect();
    if street.class != StreetClass::Avenue && street.width > 7.0 {
        painter.lines(&dashed, centre, WHITE);
    }
    let outermost = lanes[lanes.len() - 1];
    for side in [-1.0, 1.0] {
        if street.class == StreetClass::Avenue {
            painter.lines(&[span], centre + side * (layout.median + 0.16), YELLOW);
        }
        lanes[1..lanes.len() - 1].iter().for_each(|out| painter.lines(&dashed, centre + side * out, WHITE));
        if cycles > 0.0 {
            painter.lines(&[span], centre + side * outermost, WHITE);
            painter.stripe(span, [LINE_M, cycles - 0.1].map(|out| centre + side * (outermost + out)), CYCLE_LANE);
        }
        if street.class == StreetClass::Road {
            painter.lines(&[span], side * (outermost - 0.4), WHITE);
        }
    }
    if layout.length > 45.0 && !street.bridge {
        let lid = layout.spot(0.45 * layout.length, centre + lanes[0] + 1.3).0;
        drape.fill_convex(&ring::circle(lid, 0.38, 10), PAINT_LIFT_M, MANHOLE, painter.mesh);
    }
}
