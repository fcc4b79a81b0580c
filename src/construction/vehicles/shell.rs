//! A body's surface, with openings cut in it and trim laid on it, both from outlines drawn as on a blueprint.

use super::finishes::SEAM;
use super::skin::{Knot, Skin};
use super::solids::polygon;
use crate::geom::{Point, line, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::{DAffine3, DVec3};

const COAT_M: f64 = 0.003;
const SEAM_LIFT_M: f64 = 0.0015;
const SEAM_WIDTH_M: f64 = 0.008;

/// Where an outline is seen from. Its coordinates are the other two axes, in order.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Side,
    Front,
    Back,
    Top,
}

impl View {
    pub fn toward_eye(self) -> DVec3 {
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

pub struct Shell {
    pub pieces: Vec<Skin>,
    trim: Vec<Skin>,
    seams: MeshBuilder,
}

impl Shell {
    pub fn new(pieces: Vec<Skin>) -> Self {
        Self { pieces, trim: Vec::new(), seams: MeshBuilder::default() }
    }

    /// Takes out what lies in an outline.
    pub fn cut(&mut self, view: View, outline: &[Point]) -> Self {
        let mut removed = Vec::new();
        for piece in std::mem::take(&mut self.pieces) {
            let [inside, outside] = piece.split(view, outline);
            removed.extend(inside);
            self.pieces.extend(outside);
        }
        Self::new(removed)
    }

    /// Cuts an opening, and returns the edges that this leaves.
    pub fn open(&mut self, view: View, outline: &[Point]) -> Vec<[Knot; 2]> {
        let is_on_outline = |at: DVec3| ring::closest(outline, view.flatten(at)).distance(view.flatten(at)) < 2e-4;
        let removed = self.cut(view, outline);
        let edges = removed.pieces.iter().flat_map(Skin::edges);
        edges.filter(|[a, b]| [a.0, b.0, a.0.midpoint(b.0)].into_iter().all(is_on_outline)).collect()
    }

    /// Covers what lies in an outline. A higher `coat`, from 1, lies over a lower one.
    pub fn cover(&mut self, view: View, outline: &[Point], coat: u8, finish: Finish) {
        for piece in &self.pieces {
            let [inside, _] = piece.split(view, outline);
            self.trim.extend(inside.into_iter().map(|it| it.lifted(COAT_M * f64::from(coat), finish)));
        }
    }

    /// Gives another finish to the pieces whose normals pass a test.
    pub fn refinish(&mut self, finish: Finish, is_chosen: impl Fn(DVec3) -> bool) {
        self.pieces.iter_mut().filter(|piece| is_chosen(piece.normal)).for_each(|piece| piece.finish = finish);
    }

    /// Builds the inside of the pieces that have a corner where it can be seen.
    pub fn line(&self, finish: Finish, is_seen: impl Fn(DVec3) -> bool, mesh: &mut MeshBuilder) {
        for piece in self.pieces.iter().filter(|piece| piece.knots().any(|knot| is_seen(knot.0))) {
            piece.turned_over(finish).build(mesh);
        }
    }

    pub fn build_as(mut self, finish: Finish, mesh: &mut MeshBuilder) {
        self.refinish(finish, |_| true);
        self.build(mesh);
    }

    /// The shader keeps it a pixel wide, from the view and each vertex's offset from the path.
    pub fn seam(&mut self, view: View, path: &[(f64, f64)]) {
        let path = points(path);
        let [left, right] = [0.5, -0.5].map(|side| line::shifted(&path, side * SEAM_WIDTH_M));
        let (outline, mut finish) = ([left, line::reversed(&right)].concat(), SEAM);
        finish.detail[0] = view as u8;
        let offset = |at: DVec3| view.flatten(at) - line::nearest(&path, view.flatten(at)).point;
        for piece in self.pieces.iter().flat_map(|piece| piece.split(view, &outline).into_iter().take(1).flatten()) {
            let offset = |at: DVec3| offset(at - piece.normal * SEAM_LIFT_M).clamp_length_max(SEAM_WIDTH_M / 2.0);
            piece.clone().lifted(SEAM_LIFT_M, finish).build_mapped(offset, &mut self.seams);
        }
    }

    /// The point that shows at a place in a view, or the place itself on the view's plane through the origin.
    pub fn surface(&self, view: View, (u, v): (f64, f64)) -> DVec3 {
        let speck = rectangle([u, u + 0.002], [v, v + 0.002]);
        let hits = self.pieces.iter().flat_map(|piece| piece.split(view, &speck)[0].first()?.knots().next());
        let depth = hits.map(|(at, _)| at.dot(view.toward_eye())).reduce(f64::max).unwrap_or(0.0);
        let flat = match view {
            View::Side => DVec3::new(u, 0.0, v),
            View::Front | View::Back => DVec3::new(0.0, u, v),
            View::Top => DVec3::new(u, v, 0.0),
        };
        flat + view.toward_eye() * depth
    }

    pub fn build(self, mesh: &mut MeshBuilder) {
        for piece in self.pieces.iter().chain(&self.trim) {
            piece.build(mesh);
        }
        mesh.append(&self.seams.build(), &DAffine3::IDENTITY);
    }
}

/// Walls that run in from an opening's edges, each point of which goes to `inner`.
pub fn reveal(edges: &[[Knot; 2]], inner: impl Fn(DVec3) -> DVec3, finish: Finish, mesh: &mut MeshBuilder) {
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
