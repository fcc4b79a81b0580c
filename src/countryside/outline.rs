//! The distance to the edge of some areas, from near or far.

use crate::geom::{Bounds, BoxTree, Point, Polygon, line};

pub struct Outline {
    pub areas: Vec<Polygon>,
    /// The ends of each edge, between the corners before and after them.
    edges: Vec<[Point; 4]>,
    tree: BoxTree,
}

impl Outline {
    pub fn new(areas: Vec<Polygon>) -> Self {
        let mut edges: Vec<[Point; 4]> = Vec::new();
        for ring in areas.iter().flat_map(Polygon::rings) {
            edges.extend((0..ring.len()).map(|i| std::array::from_fn(|step| ring[(i + step) % ring.len()])));
        }
        Self { tree: BoxTree::new(edges.iter().map(|edge| Bounds::of(&edge[1..3]))), edges, areas }
    }

    /// Negative inside, provided that the areas do not touch.
    pub fn signed_distance(&self, point: Point) -> f64 {
        self.nearest(point).0
    }

    /// The signed distance to the nearest point of the edge, and the unit normal there, which points out.
    pub fn nearest(&self, point: Point) -> (f64, Point) {
        let on_edge = |i: usize| line::closest_on_segment(self.edges[i][1], self.edges[i][2], point);
        let Some(i) = self.tree.nearest(point, |i| Some(on_edge(i).distance(point))) else {
            return (f64::INFINITY, Point::X);
        };
        let ([before, a, b, after], nearest) = (self.edges[i], on_edge(i));
        let normal = |from: Point, to: Point| (from - to).normalize_or_zero().perp();
        // At a corner, only the sum of both normals tells inside from outside.
        let mut outward = normal(a, b);
        if nearest.distance_squared(a) < 1e-9 {
            outward += normal(before, a);
        } else if nearest.distance_squared(b) < 1e-9 {
            outward += normal(b, after);
        }
        (nearest.distance(point).copysign(outward.dot(point - nearest)), outward.normalize_or(Point::X))
    }
}
