//! The flat-sided shapes that furniture is made of.
//!
//! A piece is modelled in metres from the middle of its back's lower edge: x to its right, y to its front and z up.

use super::palette::Palette;
use crate::config::Pattern;
use crate::geom::ring;
use crate::mesh::{Finish, MeshBuilder};
use crate::noise::Seed;
use crate::shell::furnishing::Piece;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, I8Vec4};

/// Two places along an axis, in either order.
pub type Span = [f64; 2];
pub type Place = [f64; 3];

pub const SIDES: [f64; 2] = [-1.0, 1.0];
/// No eye gets under what is lower than this.
const LOWEST_EYE_M: f64 = 0.5;
/// A rough model leaves out what is smaller than this in two directions.
const SMALLEST_FAR_M: f64 = 0.028;

/// The share of its colour that the depth of a crease loses.
const CREASE_SHADE: f64 = 0.45;

pub fn about(middle: f64, length: f64) -> Span {
    [middle - length / 2.0, middle + length / 2.0]
}

/// Equal parts of a span, each shorter by `gap`, with their numbers.
pub fn divided([from, to]: Span, count: usize, gap: f64) -> impl Iterator<Item = (u64, Span)> + Clone {
    let pitch = (to - from) / count as f64;
    (0..count).map(move |i| (i as u64, about(from + (i as f64 + 0.5) * pitch, pitch - gap)))
}

/// How many parts of about one length make up another: at least one.
pub fn count_of(length: f64, part: f64) -> usize {
    (length / part).round().max(1.0) as usize
}

/// The four corners of a rectangle.
pub fn corners(x: Span, y: Span) -> [[f64; 2]; 4] {
    [[x[0], y[0]], [x[1], y[0]], [x[1], y[1]], [x[0], y[1]]]
}

pub fn middle([from, to]: Span) -> f64 {
    from.midpoint(to)
}

pub fn inset([from, to]: Span, by: f64) -> Span {
    [from + by, to - by]
}

pub struct Joiner<'a> {
    mesh: &'a mut MeshBuilder,
    to_world: DAffine3,
    for_normals: DMat3,
    floor_level: f64,
    is_creased: bool,
    /// The piece's width, depth and height.
    pub size: [f64; 3],
    pub seed: Seed,
    pub palette: &'a Palette,
    /// Whether this is the model that is seen from close by.
    pub is_near: bool,
}

impl<'a> Joiner<'a> {
    pub fn new(
        mesh: &'a mut MeshBuilder,
        piece: &Piece,
        floor_level: f64,
        palette: &'a Palette,
        is_near: bool,
    ) -> Self {
        let turn = DMat3::from_cols(-piece.facing.perp().extend(0.0), piece.facing.extend(0.0), DVec3::Z);
        let to_world = DAffine3::from_mat3_translation(turn, piece.at - turn.y_axis * piece.size.y / 2.0);
        Self {
            mesh,
            to_world,
            for_normals: turn,
            floor_level,
            is_creased: false,
            size: piece.size.into(),
            seed: piece.seed,
            palette,
            is_near,
        }
    }

    /// The piece's whole width.
    pub fn across(&self) -> Span {
        about(0.0, self.size[0])
    }

    /// For one decision about this piece.
    pub fn choice(&self, name: &str) -> Seed {
        self.seed.named(name)
    }

    /// For a decision that is the same for all the pieces of a home, a shop or an office.
    pub fn taste(&self, name: &str) -> Seed {
        self.palette.seed.named(name)
    }

    /// Builds a part about its own origin, then leans its top back, turns it anticlockwise and moves it.
    pub fn part(&mut self, at: Place, [turn_deg, lean_deg]: [f64; 2], build: impl FnOnce(&mut Self)) {
        let rotation = DQuat::from_rotation_z(turn_deg.to_radians()) * DQuat::from_rotation_x(lean_deg.to_radians());
        let rotation = DMat3::from_quat(rotation);
        self.transformed(DAffine3::from_mat3_translation(rotation, at.into()), rotation, build);
    }

    /// Builds a part about its own origin, then scales and moves it.
    pub fn scaled(&mut self, at: Place, scale: [f64; 3], build: impl FnOnce(&mut Self)) {
        let scale = DVec3::from(scale);
        let transform = DAffine3::from_mat3_translation(DMat3::from_diagonal(scale), at.into());
        self.transformed(transform, DMat3::from_diagonal(scale.recip()), build);
    }

    fn transformed(&mut self, transform: DAffine3, for_normals: DMat3, build: impl FnOnce(&mut Self)) {
        let outer = (self.to_world, self.for_normals);
        (self.to_world, self.for_normals) = (self.to_world * transform, self.for_normals * for_normals);
        build(self);
        (self.to_world, self.for_normals) = outer;
    }

    /// Each corner is a place, a normal and texture coordinates.
    pub(super) fn shape(
        &mut self,
        corners: impl IntoIterator<Item = (DVec3, DVec3, DVec2)>,
        triangles: &[[usize; 3]],
        finish: Finish,
    ) {
        let (to_world, for_normals) = (self.to_world, self.for_normals);
        let moved = |(at, normal, uv): (DVec3, DVec3, DVec2)| {
            (to_world.transform_point3(at), (for_normals * normal).normalize_or(DVec3::Z), uv)
        };
        let build = |mesh: &mut MeshBuilder| mesh.shape(corners.into_iter().map(moved), triangles, finish);
        if !self.is_creased {
            return build(self.mesh);
        }
        self.mesh.with_vertices_changed(build, |_, vertex| {
            let sideways = I8Vec4::from(vertex.normal).as_dvec4().truncate().dot(to_world.matrix3.x_axis) / 127.0;
            let shade = 1.0 - CREASE_SHADE * sideways * sideways;
            vertex.colour[..3].iter_mut().for_each(|byte| *byte = (f64::from(*byte) * shade) as u8);
        });
    }

    /// Darkens whatever `build` makes that faces right or left, as a cushion's sides are shaded by the next.
    pub fn creased(&mut self, build: impl FnOnce(&mut Self)) {
        let was_creased = std::mem::replace(&mut self.is_creased, true);
        build(self);
        self.is_creased = was_creased;
    }

    /// Whether an underside there could be seen.
    pub(super) fn shows_underside(&self, at: DVec3) -> bool {
        self.to_world.transform_point3(at).z > self.floor_level + LOWEST_EYE_M || self.for_normals.z_axis.z < 0.95
    }

    /// A flat, convex face, anticlockwise from outside.
    pub fn face(&mut self, corners: &[Place], finish: Finish) {
        let [a, b, c] = [0, 1, 2].map(|i| DVec3::from(corners[i]));
        let (along, normal) = ((b - a).normalize_or_zero(), (b - a).cross(c - a).normalize_or(DVec3::Z));
        let (to_world, up) = (self.to_world, normal.cross(along));
        let normal = (self.for_normals * normal).normalize();
        let corner = |at: DVec3| (to_world.transform_point3(at), normal, DVec2::new(at.dot(along), at.dot(up)));
        self.mesh.fan(corners.iter().copied().map(DVec3::from).map(corner), finish);
    }

    /// A face that shows from both sides.
    pub fn sheet<const N: usize>(&mut self, mut corners: [Place; N], finish: Finish) {
        self.face(&corners, finish);
        corners.reverse();
        self.face(&corners, finish);
    }

    /// The face of a box that looks along an axis, or back along it. Grain runs the longer way, and bricks lie level.
    pub fn side(&mut self, spans: [Span; 3], axis: usize, end: usize, finish: Finish) {
        let (u, v) = ((axis + 2 - end) % 3, (axis + 1 + end) % 3);
        let mut corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| {
            let mut corner = [spans[axis][end]; 3];
            (corner[u], corner[v]) = (spans[u][i], spans[v][j]);
            corner
        });
        let is_brick = finish.detail[0] == Pattern::Brick as u8;
        let runs_along_v = if is_brick { u == 2 } else { spans[v][1] - spans[v][0] > spans[u][1] - spans[u][0] };
        if runs_along_v {
            corners.rotate_left(1);
        }
        self.face(&corners, finish);
    }

    fn sides(&mut self, spans: [Span; 3], has_back: bool, finish: Finish) {
        let spans = spans.map(|[a, b]| [a.min(b), a.max(b)]);
        let is_small = spans.map(|[from, to]| !self.is_near && to - from < SMALLEST_FAR_M);
        for axis in (0..3).filter(|axis| !is_small[(axis + 1) % 3] && !is_small[(axis + 2) % 3]) {
            self.side(spans, axis, 1, finish);
            let shows_other_side = match axis {
                0 => true,
                1 => has_back,
                _ => self.shows_underside(DVec3::from(spans.map(|span| span[0]))),
            };
            if shows_other_side {
                self.side(spans, axis, 0, finish);
            }
        }
    }

    pub fn block(&mut self, x: Span, y: Span, z: Span, finish: Finish) {
        self.sides([x, y, z], true, finish);
    }

    /// A block whose back is against something.
    pub fn slab(&mut self, x: Span, y: Span, z: Span, finish: Finish) {
        self.sides([x, y, z], false, finish);
    }

    /// A block that stands on a shelf, with no back and no underside.
    pub fn packet(&mut self, x: Span, y: Span, z: Span, finish: Finish) {
        let seen: &[(usize, usize)] = if self.is_near { &[(1, 1), (2, 1), (0, 0), (0, 1)] } else { &[(1, 1)] };
        for &(axis, end) in seen {
            self.side([x, y, z], axis, end, finish);
        }
    }

    /// A rectangle that faces the front.
    pub fn panel(&mut self, x: Span, y: f64, z: Span, finish: Finish) {
        let [x, z] = [x, z].map(|[a, b]| [a.min(b), a.max(b)]);
        self.face(&[[x[1], y, z[0]], [x[0], y, z[0]], [x[0], y, z[1]], [x[1], y, z[1]]], finish);
    }

    /// A rectangle that faces up.
    pub fn patch(&mut self, x: Span, y: Span, z: f64, finish: Finish) {
        let [x, y] = [x, y].map(|[a, b]| [a.min(b), a.max(b)]);
        self.face(&[[x[0], y[0], z], [x[1], y[0], z], [x[1], y[1], z], [x[0], y[1], z]], finish);
    }

    /// A circle that faces the front.
    pub fn disc(&mut self, [x, y, z]: Place, radius: f64, finish: Finish) {
        let sides = if self.is_near && radius > 0.04 { 16 } else { 8 };
        let rim = ring::circle(DVec2::ZERO, radius, sides).into_iter().map(|it| [x - it.x, y, z + it.y]);
        self.face(&rim.collect::<Vec<_>>(), finish);
    }

    /// Four slabs round a rectangle that faces the front, within its edges.
    pub fn frame(&mut self, x: Span, y: Span, z: Span, width: f64, finish: Finish) {
        self.slab([x[0], x[0] + width], y, z, finish);
        self.slab([x[1] - width, x[1]], y, z, finish);
        self.slab(inset(x, width), y, [z[0], z[0] + width], finish);
        self.slab(inset(x, width), y, [z[1] - width, z[1]], finish);
    }
}
