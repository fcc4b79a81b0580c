//! Road paint: centre and lane lines, cycle lanes, stop lines, arrows and zebra crossings.

use super::drape::Drape;
use super::ground::PAINT_LIFT_M;
use super::layout::{APPROACH_M, CROSSING_M, Control, StreetLayout};
use crate::city::{CityPlan, Shape, StreetClass};
use crate::config::{Pattern, RoadPaint};
use crate::geom::{Point, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};

pub const WHITE: Finish = Pattern::Asphalt.in_colour(Colour(0xCFCFC8));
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

    /// It points along the street, or against it if `way` is −1, and `along` is its neck.
    fn arrow(&mut self, along: f64, across: f64, way: f64, finish: Finish) {
        self.lines(&[[along - way * 2.6, along]], across, finish);
        let (neck, direction) = self.layout.spot(along, across);
        let head = [(1.4, 0.0), (0.0, 0.35), (0.0, -0.35)].map(|at| neck + direction.rotate(at.into()) * way);
        self.drape.fill_convex(&head, PAINT_LIFT_M, finish, self.mesh);
    }

    fn zebra(&mut self, end: usize) {
        let (layout, bars) = (self.layout, (self.layout.street.width - 0.6).floor());
        for across in (0..bars as usize).map(|bar| bar as f64 - (bars - 1.0) / 2.0) {
            self.stripe(CROSSING_M.map(|metres| layout.past_mouth(end, metres)), [across - 0.25, across + 0.25], WHITE);
        }
    }

    /// The stop line of the lanes that arrive at one end, and their arrows.
    fn approach(&mut self, end: usize, goes_on: bool) {
        let (layout, side, (lanes, cycles)) = (self.layout, [1.0, -1.0][end], self.layout.lanes());
        let across = [lanes[0], lanes[lanes.len() - 1] + cycles - 0.3].map(|out| layout.centre() + side * out);
        self.stripe([APPROACH_M - 0.4, APPROACH_M].map(|metres| layout.past_mouth(end, metres)), across, WHITE);
        if goes_on && layout.street.width > 10.0 && layout.length > 40.0 && !layout.street.one_way {
            for lane in lanes.windows(2) {
                self.arrow(
                    layout.past_mouth(end, 9.4),
                    layout.centre() + side * (lane[0] + lane[1]) / 2.0,
                    -side,
                    WHITE,
                );
            }
        }
    }

    /// Between the lanes of each direction, and between the two.
    fn lane_lines(&mut self) {
        const DASH_PERIOD_M: f64 = 8.0;
        let (layout, street, is_full) = (self.layout, self.layout.street, self.layout.paint() == RoadPaint::Full);
        let (span, centre, (lanes, cycles)) = (layout.open_span(), layout.centre(), layout.lanes());
        let dashes = ((span[1] - span[0]) / DASH_PERIOD_M).round().max(1.0);
        let period = (span[1] - span[0]) / dashes;
        let dashed: Vec<[f64; 2]> =
            (0..dashes as usize).map(|i| [0.3, 0.7].map(|share| span[0] + (i as f64 + share) * period)).collect();
        let (outermost, dividers) = (lanes[lanes.len() - 1], &lanes[1..lanes.len() - 1]);
        if street.one_way {
            return dividers.iter().for_each(|out| self.lines(&dashed, centre + out, WHITE));
        }
        let has_double_line =
            street.class == StreetClass::Avenue && (is_full || layout.median > 0.0 || !dividers.is_empty());
        if !has_double_line && !layout.is_lane() {
            self.lines(&dashed, centre, WHITE);
        }
        for side in [-1.0, 1.0] {
            if has_double_line {
                self.lines(&[span], centre + side * (layout.median + 0.16), if is_full { YELLOW } else { WHITE });
            }
            dividers.iter().for_each(|out| self.lines(&dashed, centre + side * out, WHITE));
            if cycles > 0.0 {
                self.lines(&[span], centre + side * outermost, WHITE);
                self.stripe(span, [LINE_M, cycles - 0.1].map(|out| centre + side * (outermost + out)), CYCLE_LANE);
            }
            if street.class == StreetClass::Road {
                self.lines(&[span], side * (outermost - 0.4), WHITE);
            }
        }
    }

    /// Where nothing is painted, they are set in the kerb's stone.
    fn one_way_arrows(&mut self) {
        const SPACING_M: f64 = 30.0;
        let (layout, [from, to]) = (self.layout, self.layout.open_span());
        let finish = if layout.paint() == RoadPaint::None { layout.style.kerb.finish() } else { WHITE };
        let count = if to - from < 5.0 { 0.0 } else { ((to - from) / SPACING_M).ceil() };
        for along in (0..count as u32).map(|i| from + (to - from) * (f64::from(i) + 0.5) / count) {
            for lane in layout.lanes().0.windows(2) {
                self.arrow(along, layout.centre() + (lane[0] + lane[1]) / 2.0, 1.0, finish);
            }
        }
    }
}

pub fn paint(plan: &CityPlan, layout: &StreetLayout, drape: &Drape, mesh: &mut MeshBuilder) {
    let (street, mut painter) = (layout.street, Painter { layout, drape, mesh });
    for (end, node) in [street.from, street.to].into_iter().enumerate().filter(|&(end, _)| layout.has_zebra[end]) {
        painter.zebra(end);
        let junction = &plan.intersections[node];
        let arrives = junction.roundabout.is_none() && !(street.one_way && end == 0);
        if layout.controls[end] != Control::None || arrives && layout.paint() == RoadPaint::Full {
            painter.approach(end, junction.shape == Shape::Cross);
        }
    }
    if layout.paint() != RoadPaint::None {
        painter.lane_lines();
    }
    if street.one_way {
        painter.one_way_arrows();
    }
    if layout.length > 45.0 && !street.bridge && street.class != StreetClass::Road {
        let lid = layout.spot(0.45 * layout.length, layout.centre() + layout.lanes().0[0] + 1.3).0;
        drape.fill_convex(&ring::circle(lid, 0.38, 10), PAINT_LIFT_M, MANHOLE, painter.mesh);
    }
}
