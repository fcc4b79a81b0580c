//! A walk on piles, from the land out over the water.

use crate::geom::{Point, Polygon, line};

pub const PIER_WIDTH_M: f64 = 4.0;
/// Paving that reaches farther than this out over the water is a bridge.
pub const WIDEST_QUAY_M: f64 = 24.0;
/// Boats lie at buoys up to this far from a pier.
pub const ANCHORAGE_REACH_M: f64 = 75.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Pier {
    pub id: String,
    pub district: usize,
    pub outline: Polygon,
    /// The middle of its landward end.
    pub root: Point,
    /// The unit direction from there out to sea.
    pub direction: Point,
    /// How far it runs over land.
    pub approach: f64,
    /// How far it then runs over water.
    pub length: f64,
    /// Of the water.
    pub level: f64,
    /// Whether its root is at the edge of the city's paving, and not on open ground.
    pub leaves_paving: bool,
}

impl Pier {
    /// The point `along` metres from its root, and `left` of its middle.
    pub fn spot(&self, along: f64, left: f64) -> Point {
        self.root + self.direction.rotate(Point::new(along, left))
    }

    /// Whether something at a point would stand on it, or in the way of whoever leaves it.
    pub fn is_on_the_way(&self, point: Point) -> bool {
        const LANDING_M: f64 = 14.0;
        let way = [self.spot(-LANDING_M, 0.0), self.spot(self.whole_length(), 0.0)];
        line::closest_on_segment(way[0], way[1], point).distance(point) < 1.5 * PIER_WIDTH_M
    }

    /// From its root to its head.
    pub fn whole_length(&self) -> f64 {
        self.approach + self.length
    }
}
