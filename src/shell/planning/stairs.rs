//! Dog-leg stairs: two runs side by side, which leave a landing and come back to it a floor higher.

use super::space::HALF_WALL_M;
use crate::geom::{Bounds, Point, convex, heading, ring};
use crate::shell::{Flight, Tread};
use glam::DVec3;
use std::f64::consts::PI;

/// Between the two runs, for their balustrades.
const WELL_M: f64 = 0.1;
/// A storey this high has room to climb in two turns, one over the other.
const TWO_TURNS_FROM_M: f64 = 4.58;
const HIGHEST_TURN_M: f64 = 4.2;
/// From the first riser back to where a walker stands clear of the rails.
pub const LEAD_M: f64 = 0.45;

/// Axes on the floor. They may be mirrored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    pub origin: Point,
    pub x: Point,
    pub y: Point,
}

impl Frame {
    pub fn to_world(self, point: Point) -> Point {
        self.origin + self.x * point.x + self.y * point.y
    }

    pub fn to_local(self, point: Point) -> Point {
        Point::new(self.x.dot(point - self.origin), self.y.dot(point - self.origin))
    }

    /// An anticlockwise outline stays so, and keeps its first edge.
    pub fn outline(self, corners: &[Point]) -> Vec<Point> {
        let mut outline: Vec<Point> = corners.iter().map(|&corner| self.to_world(corner)).collect();
        if self.x.perp_dot(self.y) < 0.0 {
            outline.reverse();
            outline.rotate_right(2);
        }
        outline
    }

    pub fn rectangle(self, area: Bounds) -> Vec<Point> {
        self.outline(&area.corners())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StairSize {
    pub width: f64,
    pub highest_riser: f64,
    pub going: f64,
    /// The wedge-shaped steps that it turns on, which are odd in number. With none it has a half landing.
    pub winders: u32,
}

impl StairSize {
    /// By the International Building Code, 1011.5.
    pub const PUBLIC: Self = Self { width: 1.12, highest_riser: 0.178, going: 0.28, winders: 0 };
    /// By the International Residential Code, R311.7.
    pub const DOMESTIC: Self = Self { width: 0.92, highest_riser: 0.196, going: 0.255, winders: 0 };
    pub const WINDING: Self = Self { winders: 5, ..Self::DOMESTIC };
    /// As in old houses on the smallest lots.
    pub const CRAMPED: Self = Self { width: 0.81, highest_riser: 0.198, going: 0.23, winders: 5 };
    /// Where nothing else fits.
    pub const STEEP: Self = Self { going: 0.2, winders: 7, ..Self::CRAMPED };

    /// Its turns, and the risers in each.
    fn risers(self, height: f64) -> (u32, u32) {
        let turns = if height < TWO_TURNS_FROM_M { 1.0 } else { (height / HIGHEST_TURN_M).ceil() };
        let pairs = (height / turns / self.highest_riser / 2.0).ceil() as u32;
        (turns as u32, 2 * pairs.max(self.turning_treads() / 2 + 2))
    }

    fn turning_treads(self) -> u32 {
        self.winders.max(1)
    }

    fn treads_in_a_run(self, height: f64) -> u32 {
        (self.risers(height).1 - 1 - self.turning_treads()) / 2
    }

    /// The width and length that it takes for the most demanding of some storeys, to the middle of its walls.
    pub fn extent(self, heights: impl Iterator<Item = f64>) -> Point {
        let treads = heights.map(|height| self.treads_in_a_run(height)).max().unwrap_or(0);
        Point::new(2.0 * (self.width + HALF_WALL_M) + WELL_M, f64::from(treads) * self.going + self.width + HALF_WALL_M)
    }
}

/// In its frame it spans from the origin to `extent`, and its landing lies at negative y.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DogLeg {
    pub frame: Frame,
    pub size: StairSize,
    pub extent: Point,
    /// Whether it stands in a larger room, and so needs rails on its outer sides too.
    pub is_open: bool,
}

impl DogLeg {
    pub fn footprint(&self) -> Vec<Point> {
        self.frame.rectangle(Bounds { min: Point::ZERO, max: self.extent })
    }

    /// The left and right of the first run, then of the second.
    fn sides(&self) -> [f64; 4] {
        let (left, right) = (HALF_WALL_M, self.extent.x - HALF_WALL_M);
        [left, left + self.size.width, right - self.size.width, right]
    }

    /// Where a walker stands before going up, and after coming up.
    pub fn leads(&self) -> [Point; 2] {
        let [a, b, c, d] = self.sides();
        [a.midpoint(b), c.midpoint(d)].map(|x| self.frame.to_world(Point::new(x, -LEAD_M)))
    }

    /// From one floor's level to the next. The last flight of a stair has a rail where another would start.
    pub fn flight(&self, [bottom, top]: [f64; 2], rooms: [usize; 2], is_last: bool) -> Flight {
        let (turns, risers) = self.size.risers(top - bottom);
        let [left, inner_left, inner_right, right] = self.sides();
        let (up, down) = (left.midpoint(inner_left), inner_right.midpoint(right));
        let (run, riser) = (self.size.treads_in_a_run(top - bottom), (top - bottom) / f64::from(turns * risers));
        let (turning, far, width) = (f64::from(run) * self.size.going, self.extent.y - HALF_WALL_M, self.size.width);
        let at = |x: f64, y: f64, z: f64| self.frame.to_world(Point::new(x, y)).extend(z);

        let mut outlines: Vec<Vec<Point>> = Vec::new();
        let (mut path, mut rails) = (vec![at(up, -LEAD_M, bottom)], vec![Vec::new()]);
        for turn in 0..turns {
            let [start, end] = [turn, turn + 1].map(|turns| bottom + riser * f64::from(turns * risers));
            let [entered, left_at] = [start + riser * f64::from(run + 1), end - riser * f64::from(run + 1)];
            outlines.extend(self.treads_of_a_turn(run));
            let round = turning + width / 2.0;
            path.extend([at(up, -0.1, start), at(up, turning, entered), at(up, round, entered)]);
            path.extend([at(down, round, left_at), at(down, turning, left_at), at(down, 0.0, end)]);
            rails[0].extend([at(inner_left, 0.0, start + riser), at(inner_left, turning, entered)]);
            rails[0].extend([at(inner_right, turning, left_at + riser), at(inner_right, 0.0, end)]);
            if self.is_open {
                let outer: [DVec3; 6] = [
                    at(left, 0.0, start + riser),
                    at(left, turning, entered),
                    at(left, far, entered),
                    at(right, far, left_at),
                    at(right, turning, left_at + riser),
                    at(right, 0.0, end),
                ];
                rails.push(outer.into());
            }
            if turn + 1 < turns {
                outlines.push([(right, 0.0), (left, 0.0), (left, -width), (right, -width)].map(Point::from).into());
                path.extend([at(down, -width / 2.0, end), at(up, -width / 2.0, end)]);
                rails.push(vec![
                    at(right, 0.0, end),
                    at(right, -width, end),
                    at(left, -width, end),
                    at(left, 0.0, end),
                ]);
            }
        }
        path.push(at(down, -LEAD_M, top));
        rails[0].push(at(if is_last { left } else { inner_left }, 0.0, top));
        if self.is_open {
            rails.push(vec![at(left, 0.0, top), at(left, far, top), at(right, far, top), at(right, 0.0, top)]);
        }
        let tread = |(outline, step): (&Vec<Point>, u32)| Tread {
            outline: self.frame.outline(outline),
            height: bottom + riser * f64::from(step),
        };
        let well = self.frame.rectangle(Bounds { min: Point::new(left, 0.0), max: Point::new(right, far) });
        let treads = outlines.iter().zip(1..).map(tread).collect();
        Flight { rooms, path, steps: turns * risers, width, treads, rails, well: well.into() }
    }

    /// Up the first run, round the turn and up the second.
    fn treads_of_a_turn(&self, run: u32) -> Vec<Vec<Point>> {
        let [left, inner_left, inner_right, right] = self.sides();
        let y = |treads: u32| f64::from(treads) * self.size.going;
        let tread = |[from, to]: [f64; 2], [nosing, back]: [f64; 2]| {
            [(from, nosing), (to, nosing), (to, back), (from, back)].map(Point::from).to_vec()
        };
        let mut treads: Vec<Vec<Point>> = (0..run).map(|i| tread([left, inner_left], [y(i), y(i + 1)])).collect();
        let landing = tread([left, right], [y(run), self.extent.y - HALF_WALL_M]);
        if self.size.winders > 0 {
            let newel = Point::new(left.midpoint(right), y(run));
            let spoke = |winder: u32| heading(PI - PI * f64::from(winder) / f64::from(self.size.winders));
            for winder in 0..self.size.winders {
                let wedge = convex::clip(&convex::clip(&landing, newel, -spoke(winder)), newel, spoke(winder + 1));
                let mut wedge = convex::without_short_edges(&wedge, 0.001);
                let nosing = ring::edges(&wedge).position(|(_, end)| end.distance(newel) < 0.01);
                wedge.rotate_left(nosing.unwrap_or(0));
                treads.push(wedge);
            }
        } else {
            treads.push(landing);
        }
        treads.extend((0..run).rev().map(|i| tread([right, inner_right], [y(i + 1), y(i)])));
        treads
    }
}
