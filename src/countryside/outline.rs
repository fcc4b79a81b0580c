//! The distance to the edge of some areas, from near or far.

use crate::geom::{Bounds, BoxTree, Point, Polygon, line};

pub struct Outline {
    pub areas: Vec<Polygon>,
    /// The ends of each edge, between the corners before and after them.
    edges: Vec<[Point; 4]>,
    /// The number of the area that each edge belongs to.
    owners: Vec<usize>,
    tree: BoxTree,
}

impl Outline {
    pub fn new(areas: Vec<Polygon>) -> Self {
        let (mut edges, mut owners) = (Vec::<[Point; 4]>::new(), Vec::new());
        for (owner, area) in areas.iter().enumerate() {
            for ring in area.rings() {
                edges.extend((0..ring.len()).map(|i| std::array::from_fn(|step| ring[(i + step) % ring.len()])));
            }
            owners.resize(edges.len(), owner);
        }
        Self { tree: BoxTree::new(edges.iter().map(|edge| Bounds::of(&edge[1..3]))), edges, owners, areas }
    }

    /// Negative inside, provided that the areas do not touch.
    pub fn signed_distance(&self, point: Point) -> f64 {
        self.nearest(point).0
    }

    /// The signed distance to the nearest point of the edge, and the unit normal there, which points out.
    pub fn nearest(&self, point: Point) -> (f64, Point) {
        let Some(i) = self.nearest_edge(point) else {
            return (f64::INFINITY, Point::X);
        };
        let ([before, a, b, after], nearest) = (self.edges[i], self.closest_on(i, point));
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

    pub fn nearest_area(&self, point: Point) -> Option<usize> {
        self.nearest_edge(point).map(|edge| self.owners[edge])
    }

    fn nearest_edge(&self, point: Point) -> Option<usize> {
        self.tree.nearest(point, |edge| Some(self.closest_on(edge, point).distance(point)))
    }

    fn closest_on(&self, edge: usize, point: Point) -> Point {
        line::closest_on_segment(self.edges[edge][1], self.edges[edge][2], point)
    }
}
