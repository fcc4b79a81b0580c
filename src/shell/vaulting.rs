//! The ceiling of a hall, as a height over each point of its floor.

use super::Head;
use super::planning::Frame;
use crate::geom::{Point, Polygon};

/// In a frame of its own, whose heights are from the hall's floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Vaulting {
    pub frame: Frame,
    /// The shape of its arches. It is flat in the Modern manner.
    pub head: Head,
    /// They cover the floor, its columns too, and do not overlap. A wall closes each step from one to the next.
    pub cells: Vec<VaultCell>,
    pub columns: Vec<Column>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct VaultCell {
    pub plan: Polygon,
    pub section: Section,
    pub lining: Lining,
}

/// The shape of a piece of ceiling that is level in one direction, and nowhere hangs down between two points.
#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    /// The unit direction in which it rises and falls.
    pub across: Point,
    /// Places along `across`, in order, and its height at each. It is level beyond them.
    pub points: Vec<Point>,
}

/// What a ceiling is made of. Ribs and beams run along the edges of its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lining {
    Plaster,
    /// The underside of an arch.
    Stone,
    Ribbed,
    Coffered,
    /// Boards on beams.
    Boards,
    /// The same, on trusses.
    Trussed,
    Glass,
    /// There is none, because a stair goes through.
    Open,
}

/// It is a hole in its room's outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Column {
    pub centre: Point,
    pub radius: f64,
    pub height: f64,
}

impl Vaulting {
    pub fn cell_at(&self, point: Point) -> Option<&VaultCell> {
        self.cells.iter().find(|cell| cell.plan.contains(point))
    }

    /// Over a point of the world.
    pub fn height_over(&self, point: Point) -> Option<f64> {
        let point = self.frame.to_local(point);
        Some(self.cell_at(point)?.section.height(point))
    }
}

impl Section {
    pub fn level(height: f64) -> Self {
        Self { across: Point::X, points: vec![Point::Y * height] }
    }

    /// Straight from one point to another, each with its height.
    pub fn slope((from, low): (Point, f64), (to, high): (Point, f64)) -> Self {
        let across = (to - from).normalize();
        Self { across, points: vec![Point::new(from.dot(across), low), Point::new(to.dot(across), high)] }
    }

    /// It springs from two points, and is stretched to reach its crown.
    pub fn arch(from: Point, to: Point, [spring, crown]: [f64; 2], head: Head) -> Self {
        const SEGMENTS: usize = 7;
        let curve = match head {
            Head::Flat => return Self::level(crown),
            Head::Gable => vec![Point::X, Point::Y, Point::NEG_X],
            _ => head.outline(0.0, 2.0, [-1.0, 1.0], SEGMENTS).split_off(2),
        };
        let (across, foot) = ((to - from).normalize(), curve[0].y);
        let place = |it: &Point| {
            let height = spring + (crown - spring) * (it.y - foot) / (1.0 - foot);
            Point::new(from.lerp(to, 0.5 - it.x / 2.0).dot(across), height)
        };
        Self { across, points: curve.iter().map(place).collect() }
    }

    pub fn height(&self, point: Point) -> f64 {
        let place = point.dot(self.across);
        match self.points.iter().position(|it| it.x > place) {
            Some(0) => self.points[0].y,
            Some(next) => {
                let (a, b) = (self.points[next - 1], self.points[next]);
                a.y + (b.y - a.y) * (place - a.x) / (b.x - a.x)
            }
            None => self.points[self.points.len() - 1].y,
        }
    }

    pub fn crown(&self) -> f64 {
        self.points.iter().map(|it| it.y).fold(0.0, f64::max)
    }

    /// The shares of the way from `a` to `b` at which it bends.
    pub fn bends(&self, a: Point, b: Point) -> impl Iterator<Item = f64> {
        let (from, to) = (a.dot(self.across), b.dot(self.across));
        self.points.iter().map(move |it| (it.x - from) / (to - from)).filter(|share| (1e-3..1.0 - 1e-3).contains(share))
    }
}
