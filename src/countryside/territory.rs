//! The land that one parish may use, and what it has used so far.

use super::exit::Exit;
use super::lane::{Lane, Span};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, convex, ring};

/// Clearances are measured up to this.
const SIGHT_M: f64 = 20.0;

enum Obstacle {
    Lane(Span),
    /// It is convex.
    Plot(Vec<Point>),
}

pub struct Territory {
    pub centre: Point,
    pub radius: f64,
    /// For each other gate, the way to it and half its distance.
    borders: Vec<(Point, f64)>,
    obstacles: Vec<Obstacle>,
    index: SpatialIndex,
}

impl Territory {
    pub fn new(centre: Point, radius: f64, rivals: impl Iterator<Item = Point>) -> Self {
        let borders = rivals.map(|rival| ((rival - centre).normalize(), rival.distance(centre) / 2.0)).collect();
        Self { centre, radius, borders, obstacles: Vec::new(), index: SpatialIndex::new(2.0 * SIGHT_M) }
    }

    /// How far inside its borders a point is.
    pub fn depth(&self, point: Point) -> f64 {
        let offset = point - self.centre;
        self.borders.iter().map(|&(way, half)| half - offset.dot(way)).fold(self.radius - offset.length(), f64::min)
    }

    /// Best first.
    pub fn own_exits(&self, exits: &[Exit]) -> Vec<Exit> {
        exits.iter().filter(|exit| self.depth(exit.start.at.truncate()) > 8.0).copied().collect()
    }

    pub fn has_same_borders(&self, other: &Self) -> bool {
        let holds = |a: &Self, b: &Self| {
            let is_within =
                |corner: Point| a.borders.iter().all(|&(way, half)| (corner - a.centre).dot(way) < half + 1e-6);
            b.corners().into_iter().all(is_within)
        };
        holds(self, other) && holds(other, self)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.corners())
    }

    fn corners(&self) -> Vec<Point> {
        let square = Bounds::around(self.centre, self.radius).corners();
        self.borders
            .iter()
            .fold(square, |shape, &(way, half)| convex::clip(&shape, self.centre + way * half, way.perp()))
    }

    /// The distance to the nearest lane, plot or border.
    pub fn clearance(&self, point: Point) -> f64 {
        let distance = |i: usize| match &self.obstacles[i] {
            Obstacle::Lane(span) => span.abreast(point).0,
            Obstacle::Plot(outline) => ring::signed_distance(outline, point),
        };
        self.index.at(point).map(distance).fold(self.depth(point).min(SIGHT_M), f64::min)
    }

    /// Whether a convex plot would touch nothing.
    pub fn has_room_for(&self, plot: &Polygon) -> bool {
        const VERGE_M: f64 = 1.1;
        let is_clear = |i: usize| match &self.obstacles[i] {
            Obstacle::Lane(span) => plot.distance_to_line(&span.line()) > span.ends[0].half_width + VERGE_M,
            Obstacle::Plot(outline) => !convex::overlap(&plot.outer, outline, 0.05),
        };
        plot.outer.iter().all(|&corner| self.depth(corner) > 1.0)
            && self.index.near(plot.bounds()).into_iter().all(is_clear)
    }

    pub fn take_lane(&mut self, lane: &Lane) {
        lane.spans().for_each(|span| self.take(Bounds::of(&span.line()).grown(4.0), Obstacle::Lane(span)));
    }

    pub fn take_plot(&mut self, plot: &Polygon) {
        self.take(plot.bounds(), Obstacle::Plot(plot.outer.clone()));
    }

    fn take(&mut self, bounds: Bounds, obstacle: Obstacle) {
        self.index.insert(self.obstacles.len(), bounds.grown(SIGHT_M));
        self.obstacles.push(obstacle);
    }
}
