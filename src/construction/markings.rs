//! Road paint: centre and lane lines, cycle lanes, stop lines, arrows and zebra crossings.

mod through_lines;

pub use through_lines::paint as paint_junction;

use super::drape::Drape;
use super::ground::PAINT_LIFT_M;
use super::ground::aging::{age_of, dulled, under_traffic};
use crate::config::{Pattern, RoadPaint};
use crate::geom::{Curve, Point, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::roads::{CROSSING_M, Control, Junction, LaneUse, Line, LineKind, Roads, StreetLayout, Strip, Turn};

pub const WHITE: Finish = Pattern::Asphalt.in_colour(Colour(0xD8D7D0));
const YELLOW: Finish = Pattern::Asphalt.in_colour(Colour(0xD0AC48));
const CYCLE_LANE: Finish = Pattern::Asphalt.in_colour(Colour(0x80584F));
const LINE_M: f64 = 0.13;
const BEFORE_ZEBRA_M: f64 = 1.0;
/// From a stop line back to the necks of its arrows.
const ARROWS_M: f64 = 4.2;
/// A shorter street lies within what looks like one junction.
const SHORTEST_PAINTED_M: f64 = 5.0;

struct Painter<'a> {
    layout: &'a StreetLayout<'a>,
    brush: Brush<'a>,
}

/// Paints along a line.
pub struct Brush<'a> {
    pub spine: &'a Curve,
    pub drape: &'a Drape<'a>,
    pub mesh: &'a mut MeshBuilder,
    pub lift: f64,
}

pub fn paint(roads: &Roads, layout: &StreetLayout, drape: &Drape, mesh: &mut MeshBuilder) {
    // Lines are painted again more often than a street is surfaced.
    let gloss = dulled(WHITE, age_of(layout) * layout.seed.named("repainted").between(0.5, 1.0)).detail[2];
    mesh.with_vertices_changed(
        |mesh| under_traffic(layout, mesh, |mesh| paint_fresh(roads, layout, drape, mesh)),
        |_, vertex| vertex.detail[2] = gloss,
    );
}

fn paint_fresh(roads: &Roads, layout: &StreetLayout, drape: &Drape, mesh: &mut MeshBuilder) {
    let brush = Brush { spine: layout.middle, drape, mesh, lift: PAINT_LIFT_M };
    let (street, mut painter) = (layout.street, Painter { layout, brush });
    if layout.length < SHORTEST_PAINTED_M {
        return;
    }
    let mut span = [0.0, layout.length];
    for end in [0, 1] {
        if layout.has_zebra[end] {
            painter.zebra(CROSSING_M.map(|metres| layout.past_mouth(end, metres)));
        }
        let runs_on = match street.mapped {
            Some(_) => roads.lines_run_on(layout.arm(end)),
            None => roads.arms(layout.node(end)).len() == 2,
        };
        if layout.has_zebra[end] || !runs_on {
            span[end] = layout.lane_span()[end];
        }
        // A roundabout's line is at its own edge.
        if layout.paint() != RoadPaint::None && roads.plan().intersections[layout.node(end)].roundabout.is_none() {
            painter.approach(end, roads.junction(layout.node(end)));
        }
    }
    if span[1] - span[0] < SHORTEST_PAINTED_M {
        return;
    }
    for &along in layout.mid_crossings {
        let half = (CROSSING_M[1] - CROSSING_M[0]) / 2.0;
        painter.zebra([along - half, along + half]);
        painter.lines([span[0], along - half - BEFORE_ZEBRA_M]);
        span[0] = along + half + BEFORE_ZEBRA_M;
    }
    painter.lines(span);
    if layout.flow.is_one_way() && !street.is_expressway() && !street.is_access_road() {
        painter.one_way_arrows();
    }
}

impl Brush<'_> {
    /// Between two distances along its spine and two to the left of that, each in either order.
    pub fn stripe(&mut self, [from, to]: [f64; 2], [a, b]: [f64; 2], finish: Finish) {
        let part: Vec<Point> = self.spine.slice(from.min(to), from.max(to)).points();
        let [right, left] = [a.min(b), a.max(b)].map(|offset| line::shifted(&part, offset));
        for i in 1..part.len() {
            self.drape.fill_convex(&[right[i - 1], right[i], left[i], left[i - 1]], self.lift, finish, self.mesh);
        }
    }

    fn line(&mut self, line: &Line, span @ [from, to]: [f64; 2]) {
        const DASH_PERIOD_M: f64 = 8.0;
        const DOUBLE_M: f64 = 0.16;
        let finish = if line.is_yellow { YELLOW } else { WHITE };
        let across = |shift: f64| [-0.5, 0.5].map(|side| line.left + shift + side * LINE_M);
        match line.kind {
            LineKind::Solid => self.stripe(span, across(0.0), finish),
            LineKind::Double => [-DOUBLE_M, DOUBLE_M].into_iter().for_each(|it| self.stripe(span, across(it), finish)),
            LineKind::Broken => {
                let dashes = ((to - from) / DASH_PERIOD_M).round().max(1.0);
                for dash in 0..dashes as u32 {
                    let along = [0.3, 0.7].map(|share| from + (to - from) * (f64::from(dash) + share) / dashes);
                    self.stripe(along, across(0.0), finish);
                }
            }
        }
    }
}

impl Painter<'_> {
    /// Those between its lanes, and the colour of its cycle lanes.
    fn lines(&mut self, span: [f64; 2]) {
        let section = self.layout.section;
        if span[1] - span[0] < BEFORE_ZEBRA_M {
            return;
        }
        section.lines.iter().for_each(|line| self.brush.line(line, span));
        for (_, strip) in section.strips_for(LaneUse::Cycle) {
            self.brush.stripe(span, [strip.edges()[0] + LINE_M, strip.edges()[1] - LINE_M], CYCLE_LANE);
        }
    }

    /// A shaft in the middle of a lane, with a head for each turn. `along` is the neck of one that goes straight on.
    fn arrow(&mut self, along: f64, lane: &Strip, turns: &[Turn], finish: Finish) {
        const FORK: Point = Point::new(-1.1, 0.0);
        let (neck, direction) = self.layout.spot(along, lane.left);
        let ahead = if lane.is_forward { direction } else { -direction };
        let mut fill = |shape: Vec<Point>| {
            let corners: Vec<Point> = shape.into_iter().map(|corner| neck + ahead.rotate(corner)).collect();
            self.brush.drape.fill_convex(&corners, PAINT_LIFT_M, finish, self.brush.mesh);
        };
        let bar = |from: Point, to: Point| {
            ring::rectangle(
                from.midpoint(to),
                Point::new(from.distance(to) + 0.06, 1.2 * LINE_M),
                (to - from).normalize(),
            )
        };
        fill(bar(Point::new(-2.6, 0.0), FORK));
        for turn in turns {
            let (end, head) = match turn {
                Turn::Straight => (Point::ZERO, 1.3),
                Turn::Left => (Point::new(-0.6, 0.5), 0.75),
                Turn::Right => (Point::new(-0.6, -0.5), 0.75),
                Turn::Back => continue,
            };
            let way = (end - FORK).normalize();
            fill(bar(FORK, end));
            fill(vec![end + way * head, end + way.perp() * 0.34, end - way.perp() * 0.34]);
        }
    }

    fn zebra(&mut self, span: [f64; 2]) {
        let bars = (self.layout.street.width - 0.6).floor();
        for across in (0..bars as usize).map(|bar| bar as f64 - (bars - 1.0) / 2.0) {
            self.brush.stripe(span, [across - 0.25, across + 0.25], WHITE);
        }
    }

    /// The line where the lanes that arrive at one end stop or give way, and their arrows.
    fn approach(&mut self, end: usize, junction: &Junction) {
        const DASH_M: f64 = 0.6;
        let (layout, arm) = (self.layout, self.layout.arm(end));
        let behind = |metres: f64| layout.past_mouth(end, layout.setbacks[end] + metres);
        let is_arriving =
            |strip: &Strip| strip.leaves_at(end) && matches!(strip.usage, LaneUse::Driving | LaneUse::Cycle);
        let arriving = || layout.section.strips.iter().enumerate().filter(|(_, strip)| is_arriving(strip));
        let (Some((_, first)), Some((_, last))) = (arriving().next(), arriving().next_back()) else { return };
        let [right, left] = [first.edges()[0] + 0.1, last.edges()[1] - 0.1];
        match junction.control(arm) {
            Some(Control::Signal | Control::Stop) => {
                self.brush.stripe([behind(-0.4), behind(0.0)], [right, left], WHITE)
            }
            Some(Control::GiveWay) => {
                let count = ((left - right) / (1.6 * DASH_M)).round().max(1.0);
                for middle in (0..count as u32).map(|i| right + (left - right) * (f64::from(i) + 0.5) / count) {
                    self.brush.stripe(
                        [behind(-0.3), behind(0.0)],
                        [middle - DASH_M / 2.0, middle + DASH_M / 2.0],
                        WHITE,
                    );
                }
            }
            _ => {}
        }
        let lanes: Vec<(usize, &Strip)> = arriving().filter(|(_, strip)| strip.usage == LaneUse::Driving).collect();
        let is_wanted = lanes.len() > 1 || junction.signals.is_some() && layout.street.width > 10.0;
        let has_choice = match layout.street.mapped {
            Some(_) => {
                junction.signals.is_some() && lanes.iter().any(|it| junction.turns_from(arm, it.0) != [Turn::Straight])
            }
            None => junction.approaches.len() > 2,
        };
        if is_wanted && layout.length > 40.0 && has_choice {
            for (number, lane) in lanes {
                self.arrow(behind(ARROWS_M), lane, &junction.turns_from(arm, number), WHITE);
            }
        }
    }

    /// Where nothing is painted, they are set in the kerb's stone.
    fn one_way_arrows(&mut self) {
        const SPACING_M: f64 = 30.0;
        const MAPPED_SPACING_M: f64 = 100.0;
        let (layout, [from, to]) = (self.layout, self.layout.lane_span());
        let finish = if layout.paint() == RoadPaint::None { layout.style.kerb.finish() } else { WHITE };
        let count = match layout.street.mapped {
            Some(_) => ((to - from) / MAPPED_SPACING_M).round(),
            None if to - from < 5.0 => 0.0,
            None => ((to - from) / SPACING_M).ceil(),
        };
        for along in (0..count as u32).map(|i| from + (to - from) * (f64::from(i) + 0.5) / count) {
            if layout.mid_crossings.iter().any(|crossing| (crossing - along).abs() < ARROWS_M + BEFORE_ZEBRA_M) {
                continue;
            }
            for (_, lane) in layout.section.strips_for(LaneUse::Driving) {
                self.arrow(along, lane, &[Turn::Straight], finish);
            }
        }
    }
}
