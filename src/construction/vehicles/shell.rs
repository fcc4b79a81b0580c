//! A skin of triangles, with openings cut in it and trim laid on it, both from outlines drawn as on a blueprint.

use super::finishes::SEAM;
use super::solids::polygon;
use crate::geom::{Bounds, Point, Polygon, boolean, line, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;

/// Booleans round to a thousandth of a unit, which in metres would open cracks.
const MAGNIFICATION: f64 = 1000.0;
const COAT_M: f64 = 0.0025;
const SEAM_WIDTH_M: f64 = 0.008;
/// The cosine beyond which a facet is edge on to a view.
const EDGE_ON: f64 = 0.02;

/// Where an outline is seen from. Its coordinates are the other two axes, in order.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Side,
    Front,
    Back,
    Top,
}

impl View {
    fn toward_eye(self) -> DVec3 {
        [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z][self as usize]
    }

    pub fn flatten(self, at: DVec3) -> Point {
        match self {
            Self::Side => Point::new(at.x, at.z),
            Self::Front | Self::Back => Point::new(at.y, at.z),
            Self::Top => at.truncate(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Facet {
    /// Positions and normals, anticlockwise from outside.
    pub corners: [(DVec3, DVec3); 3],
    pub finish: Finish,
}

impl Facet {
    /// Zero if it has no area.
    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.corners.map(|corner| corner.0);
        let area = (b - a).cross(c - a);
        if area.length() < 1e-7 { DVec3::ZERO } else { area.normalize() }
    }

    pub fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub fn build(&self, mesh: &mut MeshBuilder) {
        mesh.fan(self.corners.map(|(at, normal)| (at, normal, Point::ZERO)), self.finish);
    }

    pub fn turned_over(self, finish: Finish) -> Self {
        Self { corners: [2, 1, 0].map(|i| (self.corners[i].0, -self.corners[i].1)), finish }
    }

    /// Its parts inside an outline, and outside it.
    fn split(&self, view: View, outline: &[Point]) -> [Vec<Self>; 2] {
        let flat = self.corners.map(|corner| view.flatten(corner.0));
        let is_near = Bounds::of(&flat).meets(Bounds::of(outline));
        if !is_near || self.normal().dot(view.toward_eye()) < EDGE_ON {
            return [Vec::new(), vec![*self]];
        }
        let [own, other] = [&flat[..], outline].map(|shape| {
            let mut shape: Vec<Point> = shape.iter().map(|&point| point * MAGNIFICATION).collect();
            if ring::signed_area(&shape) < 0.0 {
                shape.reverse();
            }
            [shape]
        });
        let lift = |point: Point| {
            let [a, b, c] = flat.map(|corner| corner - point / MAGNIFICATION);
            let weights = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)].map(|area| area / (b - a).perp_dot(c - a));
            let (at, normal) = (0..3).fold((DVec3::ZERO, DVec3::ZERO), |(at, normal), i| {
                (at + self.corners[i].0 * weights[i], normal + self.corners[i].1 * weights[i])
            });
            // Its own corners stay exactly where its neighbours have them.
            self.corners.into_iter().find(|corner| corner.0.distance(at) < 1e-4).unwrap_or((at, normal.normalize()))
        };
        let is_mirrored = ring::signed_area(&flat) < 0.0;
        let facets = |parts: Vec<Polygon>| -> Vec<Self> {
            let facet = |mut triangle: [Point; 3]| {
                if (ring::signed_area(&triangle) < 0.0) != is_mirrored {
                    triangle.reverse();
                }
                Self { corners: triangle.map(lift), ..*self }
            };
            parts.iter().flat_map(Polygon::triangles).map(facet).filter(|it| it.normal() != DVec3::ZERO).collect()
        };
        let inside = facets(boolean::intersection(&own, &other));
        let outside = if inside.is_empty() { vec![*self] } else { facets(boolean::difference(&own, &other)) };
        [inside, outside]
    }
}

pub struct Shell {
    pub facets: Vec<Facet>,
    trim: Vec<Facet>,
}

impl Shell {
    pub fn new(facets: Vec<Facet>) -> Self {
        Self { facets, trim: Vec::new() }
    }

    /// Takes out what lies in an outline.
    pub fn cut(&mut self, view: View, outline: &[Point]) -> Vec<Facet> {
        let mut removed = Vec::new();
        for facet in std::mem::take(&mut self.facets) {
            let [inside, outside] = facet.split(view, outline);
            removed.extend(inside);
            self.facets.extend(outside);
        }
        removed
    }

    /// Cuts an opening, and returns the edges that this leaves.
    pub fn open(&mut self, view: View, outline: &[Point]) -> Vec<[(DVec3, DVec3); 2]> {
        let is_on_outline = |at: DVec3| ring::closest(outline, view.flatten(at)).distance(view.flatten(at)) < 2e-4;
        let removed = self.cut(view, outline);
        let edges = removed.iter().flat_map(|facet| [0, 1, 2].map(|i| [facet.corners[i], facet.corners[(i + 1) % 3]]));
        edges.filter(|[a, b]| [a.0, b.0, a.0.midpoint(b.0)].into_iter().all(is_on_outline)).collect()
    }

    /// Covers what lies in an outline. A higher `coat`, from 1, lies over a lower one.
    pub fn cover(&mut self, view: View, outline: &[Point], coat: u8, finish: Finish) {
        for facet in &self.facets {
            let [inside, _] = facet.split(view, outline);
            let lifted = |(at, normal): (DVec3, DVec3)| (at + normal * COAT_M * f64::from(coat), normal);
            self.trim.extend(inside.iter().map(|piece| Facet { corners: piece.corners.map(lifted), finish }));
        }
    }

    pub fn seam(&mut self, view: View, path: &[(f64, f64)]) {
        let path = points(path);
        let [left, right] = [0.5, -0.5].map(|side| line::shifted(&path, side * SEAM_WIDTH_M));
        self.cover(view, &[left, line::reversed(&right)].concat(), 1, SEAM);
    }

    /// The point that shows at a place in a view, or the place itself on the view's plane through the origin.
    pub fn surface(&self, view: View, (u, v): (f64, f64)) -> DVec3 {
        let speck = rectangle([u, u + 0.002], [v, v + 0.002]);
        let hits = self.facets.iter().flat_map(|facet| facet.split(view, &speck)[0].first().map(|it| it.corners[0].0));
        let depth = hits.map(|at| at.dot(view.toward_eye())).reduce(f64::max).unwrap_or(0.0);
        let flat = match view {
            View::Side => DVec3::new(u, 0.0, v),
            View::Front | View::Back => DVec3::new(0.0, u, v),
            View::Top => DVec3::new(u, v, 0.0),
        };
        flat + view.toward_eye() * depth
    }

    pub fn build(self, mesh: &mut MeshBuilder) {
        for facet in self.facets.iter().chain(&self.trim) {
            facet.build(mesh);
        }
    }
}

/// Walls that run in from an opening's edges, each point of which goes to `inner`.
pub fn reveal(edges: &[[(DVec3, DVec3); 2]], inner: impl Fn(DVec3) -> DVec3, finish: Finish, mesh: &mut MeshBuilder) {
    for [(a, _), (b, _)] in edges {
        let normal = (*b - *a).cross(inner(*a) - *a).normalize_or_zero();
        polygon(&[*a, *b, inner(*b), inner(*a)].map(|at| (at, normal)), finish, mesh);
    }
}

pub fn points(pairs: &[(f64, f64)]) -> Vec<Point> {
    pairs.iter().copied().map(Point::from).collect()
}

pub fn rectangle([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Vec<Point> {
    points(&[(left, bottom), (right, bottom), (right, top), (left, top)])
}

/// An outline with its sharp corners cut off, at most `reach` back along each edge.
pub fn chamfered(outline: &[Point], reach: f64) -> Vec<Point> {
    const STRAIGHT_ENOUGH: f64 = 0.85;
    let mut corners = Vec::new();
    for (i, &corner) in outline.iter().enumerate() {
        let [back, on] = [outline.len() - 1, 1].map(|step| outline[(i + step) % outline.len()] - corner);
        if -back.normalize_or_zero().dot(on.normalize_or_zero()) > STRAIGHT_ENOUGH {
            corners.push(corner);
        } else {
            corners.extend([back, on].map(|edge| corner + (edge * 0.35).clamp_length_max(reach)));
        }
    }
    corners
}
