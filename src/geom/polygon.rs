//! Areas with holes.

use super::{Bounds, Point, line, ring};

/// An anticlockwise outline with clockwise holes. No ring repeats its first vertex.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Polygon {
    pub outer: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
}

impl From<Vec<Point>> for Polygon {
    fn from(outer: Vec<Point>) -> Self {
        Self { outer, holes: Vec::new() }
    }
}

impl Polygon {
    /// The outline, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &Vec<Point>> + Clone {
        std::iter::once(&self.outer).chain(&self.holes)
    }

    /// In square metres.
    pub fn area(&self) -> f64 {
        crate::cancel::checkpoint();
        self.rings().map(|ring| ring::signed_area(ring)).sum()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.outer)
    }

    pub fn contains(&self, point: Point) -> bool {
        ring::contains(&self.outer, point) && !self.holes.iter().any(|hole| ring::contains(hole, point))
    }

    /// Every edge, with the polygon on its left.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Point, Point)> + Clone + '_ {
        self.rings().flat_map(|ring| ring::edges(ring))
    }

    pub(crate) fn is_convex(&self) -> bool {
        self.holes.is_empty() && super::convex::is_convex(&self.outer)
    }

    pub(crate) fn centroid(&self) -> Point {
        ring::centroid(&self.outer)
    }

    pub(crate) fn edge_distance(&self, point: Point) -> f64 {
        let squared = self.edges().map(|(a, b)| line::closest_on_segment(a, b, point).distance_squared(point));
        squared.fold(f64::INFINITY, f64::min).sqrt()
    }

    /// The same as `edge_distance(point) < reach`, but most edges are dismissed by their bounds.
    pub(crate) fn has_edge_within(&self, point: Point, reach: f64) -> bool {
        let (low, high) = (point - reach, point + reach);
        let is_within = |(a, b): (Point, Point)| {
            a.min(b).cmple(high).all()
                && a.max(b).cmpge(low).all()
                && line::closest_on_segment(a, b, point).distance(point) < reach
        };
        self.rings().any(|ring| ring::edges(ring).any(is_within))
    }

    /// Zero inside.
    pub(crate) fn distance_to(&self, point: Point) -> f64 {
        if self.contains(point) { 0.0 } else { self.edge_distance(point) }
    }

    /// Zero if they meet.
    pub(crate) fn distance_to_line(&self, points: &[Point]) -> f64 {
        self.gaps_to_line(points).fold(self.distance_to(points[0]), f64::min)
    }

    pub(crate) fn is_near_line(&self, points: &[Point], reach: f64) -> bool {
        self.gaps_to_line(points).any(|gap| gap <= reach) || self.distance_to(points[0]) <= reach
    }

    fn gaps_to_line(&self, points: &[Point]) -> impl Iterator<Item = f64> {
        self.edges().flat_map(|(a, b)| points.windows(2).map(move |pair| line::segment_gap(a, b, pair[0], pair[1])))
    }

    /// A point well inside: the centroid where that will do.
    pub(crate) fn inner_point(&self) -> Point {
        let depth = |point: Point| if self.contains(point) { self.edge_distance(point) } else { -1.0 };
        let centroid = self.centroid();
        if depth(centroid) > 0.15 * self.area().sqrt() {
            return centroid;
        }
        let centres = self.triangles().into_iter().map(|[a, b, c]| (a + b + c) / 3.0);
        centres.map(|point| (depth(point), point)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(centroid, |best| best.1)
    }

    pub(crate) fn simplified(&self, tolerance: f64) -> Self {
        let holes = self.holes.iter().map(|hole| ring::simplify(hole, tolerance)).collect();
        Self { outer: ring::simplify(&self.outer, tolerance), holes }
    }

    /// Anticlockwise triangles that fill the polygon.
    pub(crate) fn triangles(&self) -> Vec<[Point; 3]> {
        let points: Vec<Point> = self.rings().flatten().copied().collect();
        self.triangle_indices().into_iter().map(|triangle| triangle.map(|i| points[i])).collect()
    }

    /// The same, as numbers of the vertices of the outline and then the holes.
    pub(crate) fn triangle_indices(&self) -> Vec<[usize; 3]> {
        let mut points = self.outer.clone();
        let mut hole_starts: Vec<u32> = Vec::new();
        for hole in &self.holes {
            hole_starts.push(points.len() as u32);
            points.extend(hole);
        }
        let mut indices: Vec<u32> = Vec::new();
        earcut::Earcut::<f64>::new().earcut(
            points.iter().map(|p| (*p - points[0]).to_array()),
            &hole_starts,
            &mut indices,
        );
        let triangle = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|i| corners[i] as usize);
            if (points[b] - points[a]).perp_dot(points[c] - points[a]) < 0.0 { [a, c, b] } else { [a, b, c] }
        };
        indices.chunks_exact(3).map(triangle).collect()
    }
}
