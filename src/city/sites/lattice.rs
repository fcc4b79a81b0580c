//! A jittered lattice that is tied to the world, for the arteries of `zoning` and the main lanes of a town.

use crate::geom::{Bounds, Point, line, ring};
use crate::noise::Seed;
use glam::IVec2;

pub struct Lattice {
    pub seed: Seed,
    pub axis: Point,
    pub pitch: f64,
    /// How far a corner may stray, as a share of the pitch. Under 0.25 keeps every cell convex.
    pub jitter: f64,
}

impl Lattice {
    pub fn corner(&self, at: IVec2) -> Point {
        let stray = Point::from([0, 1].map(|draw| 2.0 * self.seed.at(at).numbered(draw).unit() - 1.0));
        self.axis.rotate((at.as_dvec2() + stray * self.jitter) * self.pitch)
    }

    /// Anticlockwise.
    pub fn corners_of(cell: IVec2) -> [IVec2; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| cell + corner)
    }

    pub fn cell(&self, cell: IVec2) -> Vec<Point> {
        Self::corners_of(cell).map(|corner| self.corner(corner)).to_vec()
    }

    /// The cells that come within `margin` of what an outline holds.
    pub fn cells_over(&self, outline: &[Point], margin: f64) -> Vec<IVec2> {
        let frame = Bounds::in_frame(outline, self.axis).grown(self.jitter * self.pitch + margin);
        let is_near = |&cell: &IVec2| {
            let corners = self.cell(cell);
            let window = Bounds::of(&corners).grown(margin);
            let comes_close = |(a, b): (Point, Point)| {
                window.span_of(a, b).is_some()
                    && (ring::contains(&corners, a)
                        || ring::edges(&corners).any(|(c, d)| line::segment_gap(a, b, c, d) < margin + 1e-6))
            };
            ring::contains(outline, corners[0]) || ring::edges(outline).any(comes_close)
        };
        frame.cells(self.pitch).filter(is_near).collect()
    }
}
