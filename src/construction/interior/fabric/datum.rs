//! The frame in which joinery is set out on a wall, and the few shapes that it is made of.

use crate::geom::{Point, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;

/// Its x runs along a wall, its y out of the wall to the left, and its z up. An outline on it has x and z, and is
/// convex and anticlockwise.
#[derive(Debug, Clone, Copy)]
pub struct Datum {
    pub origin: DVec3,
    pub along: Point,
}

impl Datum {
    pub fn new(from: Point, to: Point, level: f64) -> Self {
        Self { origin: from.extend(level), along: (to - from).normalize_or(Point::X) }
    }

    pub fn at(self, x: f64, y: f64, z: f64) -> DVec3 {
        self.origin + (self.along * x + self.along.perp() * y).extend(z)
    }

    /// The x and y of a place in the world.
    pub fn local(self, place: Point) -> Point {
        let offset = place - self.origin.truncate();
        Point::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// The same, further out of the wall.
    pub fn forward(self, y: f64) -> Self {
        Self { origin: self.at(0.0, y, 0.0), ..self }
    }

    /// For the wall's other side, where outlines are [`mirrored`].
    pub fn reversed(self) -> Self {
        Self { along: -self.along, ..self }
    }

    pub fn ring(self, outline: &[Point], y: f64) -> Vec<DVec3> {
        outline.iter().map(|corner| self.at(corner.x, y, corner.y)).collect()
    }

    /// A face that looks out of the wall.
    pub fn face(self, outline: &[Point], y: f64, finish: Finish, mesh: &mut MeshBuilder) {
        let mut corners = self.ring(outline, y);
        corners.reverse();
        mesh.face(&corners, finish);
    }

    /// The faces from each outline to the next. From the outside in, they look out of the wall.
    pub fn loft(self, steps: &[(&[Point], f64)], finish: Finish, mesh: &mut MeshBuilder) {
        for pair in steps.windows(2) {
            let [outer, inner] = [pair[0], pair[1]].map(|(outline, y)| self.ring(outline, y));
            quads(&outer, &inner).for_each(|quad| mesh.face(&quad, finish));
        }
    }

    /// A face with its edges, and no back.
    pub fn board(self, outline: &[Point], [back, front]: [f64; 2], finish: Finish, mesh: &mut MeshBuilder) {
        self.loft(&[(outline, back), (outline, front)], finish, mesh);
        self.face(outline, front, finish, mesh);
    }

    /// A raised panel with bevelled edges, on a face at `y`.
    pub fn fielded_panel(self, outline: &[Point], y: f64, finish: Finish, mesh: &mut MeshBuilder) {
        const BEVEL_M: f64 = 0.018;
        const RISE_M: f64 = 0.009;
        let field = grown(outline, -BEVEL_M);
        self.loft(&[(outline, y), (&field, y + RISE_M)], finish.shaded(0.86), mesh);
        self.face(&field, y + RISE_M, finish, mesh);
    }
}

/// What joins two rings with the same number of corners, edge by edge.
pub fn quads<'a>(outer: &'a [DVec3], inner: &'a [DVec3]) -> impl Iterator<Item = [DVec3; 4]> + 'a {
    (0..outer.len()).map(|i| {
        let next = (i + 1) % outer.len();
        [outer[i], inner[i], inner[next], outer[next]]
    })
}

/// Its first edge is the lowest.
pub fn rectangle([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Vec<Point> {
    vec![Point::new(left, bottom), Point::new(right, bottom), Point::new(right, top), Point::new(left, top)]
}

/// Unlike an inset, it keeps each corner.
pub fn grown(outline: &[Point], margin: f64) -> Vec<Point> {
    ring::pushed_out(outline, &vec![margin; outline.len()])
}

/// Its first edge stays first.
pub fn mirrored(outline: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = outline.iter().rev().map(|corner| corner.with_x(-corner.x)).collect();
    corners.rotate_right(2.min(outline.len()));
    corners
}

/// Runs `build`, and turns the pattern of what it adds so that the grain runs upright.
pub fn upright(mesh: &mut MeshBuilder, build: impl FnOnce(&mut MeshBuilder)) {
    mesh.with_vertices_changed(build, |_, vertex| vertex.uv.reverse());
}

/// A bar with upright sides, whose top's middle runs between two points. It has no ends.
pub fn bar([from, to]: [DVec3; 2], [width, height]: [f64; 2], finish: Finish, mesh: &mut MeshBuilder) {
    let Some(along) = (to - from).truncate().try_normalize() else { return };
    let (aside, down) = ((along.perp() * width / 2.0).extend(0.0), DVec3::NEG_Z * height);
    let [near, far] = [from, to].map(|top| [top + aside, top + aside + down, top - aside + down, top - aside]);
    let run = (to - from).normalize();
    let slant = along.perp().extend(0.0) + run.cross(along.perp().extend(0.0));
    mesh.with_vertices_changed(
        |mesh| quads(&near, &far).for_each(|quad| mesh.face(&quad, finish)),
        |at, vertex| vertex.uv = [run, slant].map(|axis| (at - from).dot(axis) as f32),
    );
}

/// A round tube with mitred bends, along a path that lies in one plane.
pub fn pipe(path: &[DVec3], radius: f64, sides: usize, finish: Finish, mesh: &mut MeshBuilder) {
    let heading = |leg: usize| (path[leg + 1] - path[leg]).normalize_or_zero();
    let Some(normal) = heading(0).cross(heading(1)).try_normalize() else { return };
    let rim = ring::circle(Point::ZERO, 1.0, sides);
    let corner = |joint: usize, spoke: Point| {
        let [before, after] =
            [joint.saturating_sub(1), joint.min(path.len() - 2)].map(|leg| normal.cross(heading(leg)));
        let outward = (before + after) / (1.0 + before.dot(after)) * spoke.x + normal * spoke.y;
        (
            path[joint] + outward * radius,
            outward.normalize(),
            Point::new(path[joint].distance(path[0]), radius * spoke.x),
        )
    };
    for joint in 1..path.len() {
        for (a, b) in ring::edges(&rim) {
            mesh.fan([corner(joint - 1, a), corner(joint - 1, b), corner(joint, b), corner(joint, a)], finish);
        }
    }
}
