//! Building a mesh from faces, walls and boxes.

use super::{Colour, Finish, Mesh, Vertex, Vertices};
use crate::geom::{Point, Polygon, ring};
use glam::{DAffine3, DVec2, DVec3};

/// Takes positions in world metres and stores them relative to an origin, where `f32` is precise.
#[derive(Debug, Clone, Default)]
pub struct MeshBuilder {
    pub(super) origin: DVec3,
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    /// Written into every vertex from now on.
    pub(crate) object: u32,
}

impl MeshBuilder {
    pub fn new(origin: DVec3) -> Self {
        Self { origin, ..Self::default() }
    }

    pub fn build(self) -> Mesh {
        Mesh::new(self.vertices, self.indices)
    }

    /// Adds a convex fan. Each corner is a position, a unit normal and texture coordinates.
    pub(crate) fn fan(&mut self, corners: impl IntoIterator<Item = (DVec3, DVec3, DVec2)>, finish: Finish) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(|(position, normal, uv)| Vertex {
            position: (position - self.origin).as_vec3().into(),
            normal: (normal * 127.0).round().extend(0.0).as_i8vec4().into(),
            uv: uv.as_vec2().into(),
            colour: finish.colour.with_alpha(finish.openness),
            detail: finish.detail,
            shape: finish.shape,
            object: self.object,
        }));
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    /// Adds a flat, convex face. Texture coordinates are metres along it and up its slope.
    pub fn face(&mut self, corners: &[DVec3], finish: Finish) {
        let doubled_area: DVec3 =
            corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let Some(normal) = doubled_area.try_normalize().filter(|_| doubled_area.length() > 1e-6) else { return };
        let along = if normal.z.abs() > 0.999 { DVec3::X } else { DVec3::Z.cross(normal).normalize() };
        let (up, origin) = (normal.cross(along), self.origin);
        self.fan(
            corners
                .iter()
                .map(|&corner| (corner, normal, DVec2::new((corner - origin).dot(along), (corner - origin).dot(up)))),
            finish,
        );
    }

    /// A flat shape whose triangles share its corners.
    pub(crate) fn flat_shape(
        &mut self,
        corners: impl Iterator<Item = DVec3>,
        triangles: &[[usize; 3]],
        normal: DVec3,
        finish: Finish,
    ) {
        self.shape(corners.map(|corner| (corner, normal, DVec2::ZERO)), triangles, finish);
    }

    /// Any shape whose triangles share its corners, which are given as for a fan.
    pub(crate) fn shape(
        &mut self,
        corners: impl IntoIterator<Item = (DVec3, DVec3, DVec2)>,
        triangles: &[[usize; 3]],
        finish: Finish,
    ) {
        let (first, indices) = (self.vertices.len() as u32, self.indices.len());
        self.fan(corners, finish);
        self.indices.truncate(indices);
        self.indices.extend(triangles.as_flattened().iter().map(|&corner| first + corner as u32));
    }

    /// A face that shows from both sides.
    pub(crate) fn sheet(&mut self, corners: &[DVec3], finish: Finish) {
        self.face(corners, finish);
        self.face(&corners.iter().rev().copied().collect::<Vec<_>>(), finish);
    }

    pub(crate) fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Makes the triangles from number `first` on face the other way.
    pub(crate) fn turn_over_from(&mut self, first: usize) {
        let turned = &mut self.indices[3 * first..];
        let first_vertex = turned.first().map_or(self.vertices.len(), |&index| index as usize);
        turned.reverse();
        self.vertices[first_vertex..].iter_mut().for_each(|vertex| vertex.normal = vertex.normal.map(|part| -part));
    }

    /// A vertical face with its outside to the right of the way from `a` to `b`.
    pub(crate) fn wall(&mut self, a: Point, b: Point, [bottom, top]: [f64; 2], finish: Finish) {
        self.face(&[a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)], finish);
    }

    /// A level area of any shape, facing up.
    pub(crate) fn cap(&mut self, area: &Polygon, height: f64, finish: Finish) {
        area.triangles()
            .into_iter()
            .for_each(|triangle| self.face(&triangle.map(|corner| corner.extend(height)), finish));
    }

    /// The same, facing down.
    pub(crate) fn soffit(&mut self, area: &Polygon, height: f64, finish: Finish) {
        for [a, b, c] in area.triangles() {
            self.face(&[c, b, a].map(|corner| corner.extend(height)), finish);
        }
    }

    /// The walls and top of a convex, anticlockwise outline.
    pub fn prism(&mut self, outline: &[Point], heights: [f64; 2], finish: Finish) {
        ring::edges(outline).for_each(|(a, b)| self.wall(a, b, heights, finish));
        self.face(&outline.iter().map(|corner| corner.extend(heights[1])).collect::<Vec<_>>(), finish);
    }

    /// A prism that is closed underneath too.
    pub(crate) fn solid(&mut self, outline: &[Point], heights: [f64; 2], finish: Finish) {
        self.prism(outline, heights, finish);
        self.face(&outline.iter().rev().map(|corner| corner.extend(heights[0])).collect::<Vec<_>>(), finish);
    }

    /// Turns a profile about an upright axis. Each step of it is a share of the anticlockwise `rim`, and a height.
    /// With more than eight sides it is shaded as if round.
    pub(crate) fn lathe(&mut self, centre: Point, rim: &[Point], profile: &[(f64, f64)], finish: Finish) {
        for (pair, (a, b)) in profile.windows(2).flat_map(|pair| ring::edges(rim).map(move |edge| (pair, edge))) {
            let at = |spoke: Point, (share, height): (f64, f64)| centre.lerp(spoke, share).extend(height);
            let mut corners = vec![(a, pair[0]), (b, pair[0]), (b, pair[1]), (a, pair[1])];
            corners.dedup_by_key(|&mut (spoke, step)| at(spoke, step));
            let first = self.vertices.len();
            self.face(&corners.iter().map(|&(spoke, step)| at(spoke, step)).collect::<Vec<_>>(), finish);
            for (vertex, (spoke, _)) in self.vertices[first..].iter_mut().zip(corners).filter(|_| rim.len() > 8) {
                let level = glam::I8Vec4::from(vertex.normal).as_dvec4().truncate().truncate();
                let round =
                    (spoke - centre).normalize() * level.length().min(127.0) * level.dot(spoke - centre).signum();
                vertex.normal[..2].copy_from_slice(&round.round().as_i8vec2().to_array());
            }
        }
    }

    /// Adds a mesh of standard vertices, moved into the world.
    pub(crate) fn append(&mut self, mesh: &Mesh, to_world: &DAffine3) {
        let Vertices::Standard(vertices) = mesh.vertices() else { return };
        let (first, for_normals) = (self.vertices.len() as u32, to_world.matrix3.inverse().transpose());
        self.indices.extend(mesh.indices().iter().map(|index| first + index));
        self.vertices.extend(vertices.iter().map(|vertex| {
            let normal = (for_normals * glam::I8Vec4::from(vertex.normal).as_dvec4().truncate()).normalize_or_zero();
            let position = to_world.transform_point3(glam::Vec3::from(vertex.position).into()) - self.origin;
            let normal = (normal * 127.0).round().extend(0.0).as_i8vec4().into();
            Vertex { position: position.as_vec3().into(), normal, object: self.object, ..*vertex }
        }));
    }

    /// Runs `build`, and multiplies the texture coordinates of what it adds.
    pub(crate) fn with_texture_scale(&mut self, scale: f64, build: impl FnOnce(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        self.vertices[first..].iter_mut().for_each(|vertex| vertex.uv = vertex.uv.map(|it| it * scale as f32));
    }

    /// Runs `build`, and changes each vertex that it adds. `change` is given its place in the world too.
    pub(crate) fn with_vertices_changed(&mut self, build: impl FnOnce(&mut Self), change: impl Fn(DVec3, &mut Vertex)) {
        let first = self.vertices.len();
        build(self);
        for vertex in &mut self.vertices[first..] {
            change(self.origin + glam::Vec3::from(vertex.position).as_dvec3(), vertex);
        }
    }

    /// Takes out the faces whose vertices pass a test, which must answer alike for all those of a face.
    pub(crate) fn split_off(&mut self, is_taken: impl Fn(&Vertex) -> bool) -> Self {
        let mut parts = [(); 2].map(|()| Self { object: self.object, ..Self::new(self.origin) });
        let mut places = Vec::with_capacity(self.vertices.len());
        for vertex in &self.vertices {
            let part = usize::from(is_taken(vertex));
            places.push((part, parts[part].vertices.len() as u32));
            parts[part].vertices.push(*vertex);
        }
        for &index in &self.indices {
            let (part, place) = places[index as usize];
            parts[part].indices.push(place);
        }
        let [kept, taken] = parts;
        *self = kept;
        taken
    }

    /// Each triangle's corners in the world, and its finish.
    pub(crate) fn faces(&self) -> impl Iterator<Item = ([DVec3; 3], Finish)> {
        self.indices.chunks_exact(3).map(|triangle| {
            let corners = [0, 1, 2].map(|i| self.vertices[triangle[i] as usize]);
            let Vertex { colour: [red, green, blue, openness], detail, shape, .. } = corners[0];
            let finish = Finish { colour: Colour(u32::from_be_bytes([0, red, green, blue])), openness, detail, shape };
            (corners.map(|vertex| self.origin + glam::Vec3::from(vertex.position).as_dvec3()), finish)
        })
    }

    /// A round, open-ended rod between two centres, each with its radius.
    pub(crate) fn rod(&mut self, from: (DVec3, f64), to: (DVec3, f64), sides: usize, finish: Finish) {
        let (length, Some(axis)) = (from.0.distance(to.0), (to.0 - from.0).try_normalize()) else { return };
        let across = axis.any_orthonormal_vector();
        let rim = ring::circle(Point::ZERO, 1.0, sides);
        for (i, (a, b)) in ring::edges(&rim).enumerate() {
            let corner = |spoke: Point, side: usize, (centre, radius): (DVec3, f64), along: f64| {
                let normal = across * spoke.x + axis.cross(across) * spoke.y;
                (centre + normal * radius, normal, DVec2::new(side as f64 / sides as f64 * 6.3 * from.1, along))
            };
            self.fan(
                [
                    corner(a, i, from, 0.0),
                    corner(b, i + 1, from, 0.0),
                    corner(b, i + 1, to, length),
                    corner(a, i, to, length),
                ],
                finish,
            );
        }
    }
}
