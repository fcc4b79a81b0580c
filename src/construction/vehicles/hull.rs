//! The left half of a rounded body, lofted through level rings from its floor to its top.

use super::Level;
use super::shell::Shell;
use super::skin::Skin;
use crate::geom::{Point, heading};
use crate::mesh::Finish;
use glam::DVec3;

/// The cosine of the sharpest bend that is shaded as if it were round.
const CREASE: f64 = 0.6;

/// How the nose or the tail is rounded, seen from above. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Rounding {
    /// How far the middle stands out from where the corners start.
    pub bow: f64,
    /// A corner's length and width.
    pub corner: Point,
}

impl Rounding {
    pub const fn new(bow: f64, length: f64, width: f64) -> Self {
        Self { bow, corner: Point::new(length, width) }
    }

    /// How far back from the end, and how far out, the corner is after it has turned by some degrees.
    fn on_corner(self, half_width: f64, degrees: f64) -> Point {
        let turned = heading(degrees.to_radians());
        Point::new(self.bow + self.corner.x * (1.0 - turned.x), half_width - self.corner.y * (1.0 - turned.y))
    }

    /// From the middle of the end round to the side.
    fn outline(self, half_width: f64, level: Level) -> Vec<Point> {
        let corner = |degrees: f64| self.on_corner(half_width, degrees);
        let on_bow = corner(0.0) * Point::new(0.3, 0.55);
        match level {
            Level::Fine => vec![Point::ZERO, on_bow, corner(0.0), corner(35.0), corner(65.0), corner(90.0)],
            Level::Medium => vec![Point::ZERO, corner(20.0), corner(70.0).with_y(half_width)],
            Level::Coarse => vec![Point::ZERO, corner(35.0).with_y(half_width)],
            Level::Far => vec![Point::X * self.bow, Point::new(self.bow, half_width)],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Ring {
    /// From 0 at the hull's floor to 1 at its top.
    pub rise: f64,
    /// The tail's x and the nose's.
    pub ends: [f64; 2],
    pub half_width: f64,
    /// The coarsest level that has it.
    pub kept_to: Level,
}

pub struct Hull<'a> {
    pub rings: Vec<Ring>,
    /// The tail's and the nose's.
    pub roundings: [Rounding; 2],
    /// Heights over a point.
    pub floor: &'a dyn Fn(Point) -> f64,
    pub top: &'a dyn Fn(Point) -> f64,
    /// How many panels lie between the corners, at each level.
    pub panels: [usize; 4],
}

impl Hull<'_> {
    /// A point on the corner at the tail (0) or the nose (1). It turns from 0° across the end to 90° along the side.
    pub fn on_corner(&self, end: usize, degrees: f64, rise: f64) -> DVec3 {
        let ring = self.ring_at(rise);
        let offset = self.roundings[end].on_corner(ring.half_width, degrees);
        self.lifted(Point::new(ring.ends[end] + [offset.x, -offset.x][end], offset.y), rise)
    }

    pub fn on_middle(&self, end: usize, rise: f64) -> DVec3 {
        self.lifted(Point::X * self.ring_at(rise).ends[end], rise)
    }

    pub fn on_side(&self, x: f64, rise: f64) -> DVec3 {
        self.lifted(Point::new(x, self.ring_at(rise).half_width), rise)
    }

    fn lifted(&self, point: Point, rise: f64) -> DVec3 {
        point.extend((self.floor)(point) * (1.0 - rise) + (self.top)(point) * rise)
    }

    fn ring_at(&self, rise: f64) -> Ring {
        let above = self.rings.partition_point(|ring| ring.rise < rise).clamp(1, self.rings.len() - 1);
        let (low, high) = (self.rings[above - 1], self.rings[above]);
        let between = |from: f64, to: f64| from + (to - from) * (rise - low.rise) / (high.rise - low.rise);
        let ends = [0, 1].map(|end| between(low.ends[end], high.ends[end]));
        Ring { rise, ends, half_width: between(low.half_width, high.half_width), ..low }
    }

    /// From the middle of the tail round to the middle of the nose.
    fn outline(&self, ring: &Ring, level: Level) -> Vec<Point> {
        let [tail, nose] = self.roundings.map(|rounding| rounding.outline(ring.half_width, level));
        let mut outline: Vec<Point> = tail.iter().map(|it| it.with_x(ring.ends[0] + it.x)).collect();
        let nose: Vec<Point> = nose.iter().rev().map(|it| it.with_x(ring.ends[1] - it.x)).collect();
        let (side, panels) = (outline[outline.len() - 1], self.panels[level as usize]);
        outline.extend((1..panels).map(|i| side.lerp(nose[0], i as f64 / panels as f64)));
        outline.extend(nose);
        outline
    }

    /// The rings that a level keeps, and then rows across the top to the middle. The outermost reach the floor and
    /// the top, whichever they are.
    fn rows(&self, level: Level) -> Vec<Vec<DVec3>> {
        let mut rings: Vec<Ring> = self.rings.iter().copied().filter(|ring| ring.kept_to >= level).collect();
        let last = rings.len() - 1;
        (rings[0].rise, rings[last].rise) = (0.0, 1.0);
        let row = |ring: &Ring, share_of_width: f64| -> Vec<DVec3> {
            let outline = self.outline(ring, level).into_iter();
            outline.map(|point| self.lifted(point.with_y(point.y * share_of_width), ring.rise)).collect()
        };
        let across: &[f64] = if level == Level::Fine { &[0.55, 0.0] } else { &[0.0] };
        rings.iter().map(|ring| row(ring, 1.0)).chain(across.iter().map(|&share| row(&rings[last], share))).collect()
    }

    pub fn shell(&self, level: Level, finish: Finish) -> Shell {
        let rows = self.rows(level);
        let cells = (1..rows.len()).flat_map(|row| (1..rows[0].len()).map(move |column| (row, column)));
        let quads: Vec<[DVec3; 4]> =
            cells.map(|(r, c)| [rows[r - 1][c - 1], rows[r][c - 1], rows[r][c], rows[r - 1][c]]).collect();
        // Normals are weighted by area, so that a large panel stays flat up to its rounded edge.
        let area = |quad: &[DVec3; 4]| (quad[2] - quad[0]).cross(quad[3] - quad[1]);
        let mut pieces = Vec::new();
        for quad in &quads {
            let Some(own) = area(quad).try_normalize() else { continue };
            let corners = quad.map(|at| {
                let around = quads.iter().filter(|other| other.contains(&at)).map(area);
                let sum: DVec3 = around.filter(|other| other.dot(own) > CREASE * other.length()).sum();
                (at, if at.y == 0.0 { sum.with_y(0.0) } else { sum }.normalize_or(own))
            });
            pieces.extend(Skin::of_quad(corners, finish));
        }
        Shell::new(pieces)
    }
}

/// The height at `x` of a smooth line through points, whose slope at each is that between its neighbours.
pub fn spline(knots: &[(f64, f64)], x: f64) -> f64 {
    let next = knots.partition_point(|knot| knot.0 < x).clamp(1, knots.len() - 1);
    let slope = |i: usize| {
        let (before, after) = (knots[i.saturating_sub(1)], knots[(i + 1).min(knots.len() - 1)]);
        (after.1 - before.1) / (after.0 - before.0)
    };
    let ((x0, z0), (x1, z1)) = (knots[next - 1], knots[next]);
    let (run, t) = (x1 - x0, ((x - x0) / (x1 - x0)).clamp(0.0, 1.0));
    let bulge = (slope(next - 1) * run - (z1 - z0)) * (1.0 - t) - (slope(next) * run - (z1 - z0)) * t;
    z0 + (z1 - z0) * t + bulge * t * (1.0 - t)
}
