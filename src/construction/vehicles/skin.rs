//! A flat piece of a body, which outlines can be cut from. It is triangulated only once all have been.

use super::shell::View;
use crate::geom::{Bounds, Point, Polygon, boolean, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;

/// Booleans round to a thousandth of a unit, which in metres would open cracks.
const MAGNIFICATION: f64 = 1000.0;
/// The cosine beyond which a piece is edge on to a view.
const EDGE_ON: f64 = 0.02;
/// A quad with a corner this far from the others' plane is two pieces.
const MOST_TWIST_M: f64 = 0.0012;
const SAME_POINT_M: f64 = 1e-4;

/// A position and a normal.
pub type Knot = (DVec3, DVec3);

#[derive(Clone)]
pub struct Skin {
    /// The one or two triangles that it lies on.
    support: Vec<[Knot; 3]>,
    /// Its outline, anticlockwise from outside, and then its holes.
    rings: Vec<Vec<Knot>>,
    pub normal: DVec3,
    pub finish: Finish,
}

/// Twice its area, along its normal.
fn area(triangle: &[Knot; 3]) -> DVec3 {
    (triangle[1].0 - triangle[0].0).cross(triangle[2].0 - triangle[0].0)
}

fn has_area(triangle: &[Knot; 3]) -> bool {
    area(triangle).length() > 1e-7
}

impl Skin {
    pub fn of_quad([a, b, c, d]: [Knot; 4], finish: Finish) -> Vec<Self> {
        let piece = |support: Vec<[Knot; 3]>, outline: Vec<Knot>| {
            let normal = support.iter().map(area).sum::<DVec3>().normalize();
            Self { support, rings: vec![outline], normal, finish }
        };
        let triangles: Vec<[Knot; 3]> = [[a, b, c], [a, c, d]].into_iter().filter(has_area).collect();
        if let [first, second] = triangles[..]
            && area(&first).dot(area(&second)) > 0.0
            && area(&first).normalize().dot(d.0 - a.0).abs() < MOST_TWIST_M
        {
            return vec![piece(triangles, vec![a, b, c, d])];
        }
        triangles.into_iter().map(|triangle| piece(vec![triangle], triangle.into())).collect()
    }

    pub fn knots(&self) -> impl Iterator<Item = Knot> {
        self.rings.iter().flatten().copied()
    }

    pub fn edges(&self) -> impl Iterator<Item = [Knot; 2]> {
        self.rings.iter().flat_map(|ring| (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]))
    }

    /// Moved out along its normals.
    pub fn lifted(mut self, metres: f64, finish: Finish) -> Self {
        for (at, normal) in self.rings.iter_mut().flatten() {
            *at += *normal * metres;
        }
        Self { finish, ..self }
    }

    /// Its other side.
    pub fn turned_over(&self, finish: Finish) -> Self {
        let turned = |ring: &Vec<Knot>| ring.iter().rev().map(|&(at, normal)| (at, -normal)).collect();
        Self { rings: self.rings.iter().map(turned).collect(), normal: -self.normal, finish, ..self.clone() }
    }

    /// Its parts inside an outline, and outside it.
    pub fn split(&self, view: View, outline: &[Point]) -> [Vec<Self>; 2] {
        let flat = |ring: &Vec<Knot>| -> Vec<Point> { ring.iter().map(|knot| view.flatten(knot.0)).collect() };
        let is_near = Bounds::of(&flat(&self.rings[0])).meets(Bounds::of(outline));
        if !is_near || self.normal.dot(view.toward_eye()) < EDGE_ON {
            return [Vec::new(), vec![self.clone()]];
        }
        let magnified = |ring: &[Point], is_reversed: bool| {
            let mut ring: Vec<Point> = ring.iter().map(|&point| point * MAGNIFICATION).collect();
            if is_reversed {
                ring.reverse();
            }
            ring
        };
        let is_mirrored = ring::signed_area(&flat(&self.rings[0])) < 0.0;
        let own: Vec<Vec<Point>> = self.rings.iter().map(|ring| magnified(&flat(ring), is_mirrored)).collect();
        let other = [magnified(outline, ring::signed_area(outline) < 0.0)];
        let piece = |part: Polygon| {
            let lifted = |ring: &Vec<Point>| {
                let mut ring: Vec<Knot> = ring.iter().map(|&point| self.under(view, point / MAGNIFICATION)).collect();
                if is_mirrored {
                    ring.reverse();
                }
                ring
            };
            Self { rings: part.rings().map(lifted).collect(), support: self.support.clone(), ..*self }
        };
        let inside: Vec<Self> = boolean::intersection(&own, &other).into_iter().map(piece).collect();
        if inside.is_empty() {
            return [inside, vec![self.clone()]];
        }
        [inside, boolean::difference(&own, &other).into_iter().map(piece).collect()]
    }

    /// What lies behind a point of a view.
    fn under(&self, view: View, point: Point) -> Knot {
        let weights = |triangle: &[Knot; 3]| {
            let [a, b, c] = triangle.map(|knot| view.flatten(knot.0) - point);
            DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / (b - a).perp_dot(c - a)
        };
        let (first, last) = (&self.support[0], &self.support[self.support.len() - 1]);
        let is_in_first = weights(first).min_element() > weights(last).min_element() || !weights(last).is_finite();
        let triangle = if is_in_first { first } else { last };
        let blend =
            |corners: [DVec3; 3]| glam::DMat3::from_cols(corners[0], corners[1], corners[2]) * weights(triangle);
        let (at, normal) = (blend(triangle.map(|knot| knot.0)), blend(triangle.map(|knot| knot.1)));
        // Its own corners stay exactly where its neighbours have them.
        self.knots().find(|knot| knot.0.distance(at) < SAME_POINT_M).unwrap_or((at, normal.normalize()))
    }

    pub fn build(&self, mesh: &mut MeshBuilder) {
        self.build_mapped(|_| Point::ZERO, mesh);
    }

    /// `uv` gives a position's texture coordinates.
    pub fn build_mapped(&self, uv: impl Fn(DVec3) -> Point, mesh: &mut MeshBuilder) {
        let (across, along) = self.normal.any_orthonormal_pair();
        let flat =
            |ring: &Vec<Knot>| ring.iter().map(|knot| Point::new(knot.0.dot(across), knot.0.dot(along))).collect();
        let shape = Polygon { outer: flat(&self.rings[0]), holes: self.rings[1..].iter().map(flat).collect() };
        let knots: Vec<Knot> = self.knots().collect();
        for mut triangle in shape.triangle_indices().into_iter().map(|it| it.map(|i| knots[i])).filter(has_area) {
            if area(&triangle).dot(self.normal) < 0.0 {
                triangle.reverse();
            }
            mesh.fan(triangle.map(|(at, normal)| (at, normal, uv(at))), self.finish);
        }
    }
}
