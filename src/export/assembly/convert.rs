//! From the renderer's meshes to primitives: sorted by material, cut to the region, and cleared of bad triangles.

use super::materials::{Key, Mapping, Materials};
pub(super) use super::polygons::ClipVertex;
use super::{Corner, Primitive, polygons};
use crate::geom::{Bounds, Point};
pub(super) use crate::mesh::linear;
use crate::mesh::{Class, Colour, Material, Mesh, Stage, Vertex, Vertices};
use glam::{DVec3, I8Vec4, U8Vec4, Vec2, Vec3, Vec4};
use std::sync::Arc;

/// Other engines have no depth offset for paint, so it is lifted by this much more.
const DECAL_LIFT_M: f32 = 0.012;
/// Markings lie over patches and gutters.
const MARKING_LIFT_M: f32 = 0.02;
/// Twice a triangle's area, over the square of the mesh's size, under which it is a speck or a line.
const LEAST_AREA: f32 = 1e-12;
/// A user's model may have any texture coordinates, but beyond this a float tells no texel from the next.
const FARTHEST_UV: f32 = 65_536.0;

pub fn y_up(at: DVec3) -> DVec3 {
    DVec3::new(at.x, at.z, 0.0 - at.y)
}

/// From the file's axes back to east, north and up.
pub fn z_up(at: DVec3) -> DVec3 {
    DVec3::new(at.x, -at.z, at.y)
}

fn lift_of(material: &Material, vertex: &Vertex) -> f32 {
    match (material.stage, Class::of(vertex.object).0) {
        (Stage::Decal, Class::Marking) => MARKING_LIFT_M,
        (Stage::Decal, _) => DECAL_LIFT_M,
        _ => 0.0,
    }
}

/// About: its area over its longest edge.
fn width_of(fan: &[[u32; 3]], vertices: &[Vertex]) -> f32 {
    let (mut area, mut length) = (0.0, f32::MIN_POSITIVE);
    for triangle in fan {
        let [a, b, c] = triangle.map(|index| Vec3::from(vertices[index as usize].position));
        area += (b - a).cross(c - a).length() / 2.0;
        length = length.max(a.distance(b)).max(b.distance(c)).max(c.distance(a));
    }
    area / length
}

#[derive(Default)]
struct Pile {
    corners: Vec<Corner>,
    indices: Vec<u32>,
    known: foldhash::HashMap<[u32; 9], u32>,
}

pub struct Sorter<'a> {
    materials: &'a Materials<'a>,
    /// The region, from the mesh's origin.
    window: Option<[Vec2; 2]>,
    piles: Vec<(Key, Pile)>,
}

impl<'a> Sorter<'a> {
    pub fn new(materials: &'a Materials<'a>) -> Self {
        Self { materials, window: None, piles: Vec::new() }
    }

    /// Only edges that cross the square cut. Beyond the others no tile builds this square, so what is on them or
    /// overhangs them must stay.
    pub fn cutting(self, region: Option<Bounds>, square: Bounds, origin: DVec3) -> Self {
        let (core, reach) = (square.grown(-1e-6), square.grown(1e6));
        let edges = |region: Bounds| {
            [
                Point::select(region.min.cmpgt(core.min), region.min, reach.min),
                Point::select(region.max.cmplt(core.max), region.max, reach.max),
            ]
        };
        Self { window: region.map(|it| edges(it).map(|corner| (corner - origin.truncate()).as_vec2())), ..self }
    }

    /// The triangles of a mesh of standard vertices whose `object` passes a test.
    pub fn add_mesh(&mut self, mesh: &Mesh, material: &Arc<Material>, tint: Colour, is_wanted: impl Fn(u32) -> bool) {
        let Vertices::Standard(vertices) = mesh.vertices() else { return };
        let wanted =
            mesh.indices().as_chunks().0.iter().filter(|it: &&[u32; 3]| is_wanted(vertices[it[0] as usize].object));
        self.add_triangles(mesh, wanted, material, tint);
    }

    /// Some of a mesh's triangles, by their indices.
    pub fn add_triangles<'m>(
        &mut self,
        mesh: &Mesh,
        triangles: impl IntoIterator<Item = &'m [u32; 3]>,
        material: &Arc<Material>,
        tint: Colour,
    ) {
        let Vertices::Standard(vertices) = mesh.vertices() else { return };
        let least = LEAST_AREA * (mesh.bounds().max - mesh.bounds().min).length_squared() as f32;
        let [red, green, blue, _] = tint.with_alpha(0);
        let tint = linear([red, green, blue]);
        let triangles: Vec<[u32; 3]> = triangles.into_iter().copied().collect();
        let look = |triangle: &[u32; 3]| {
            let Vertex { colour, detail, shape, object, .. } = vertices[triangle[0] as usize];
            (colour, detail, shape, object)
        };
        for alike in triangles.chunk_by(|a, b| look(a) == look(b)) {
            let first = &vertices[alike[0][0] as usize];
            let usual = self.materials.mapping(material, first, tint);
            let trim = self.materials.trim_mapping(material, first, tint);
            let lift = Vec3::Z * lift_of(material, first);
            for fan in alike.chunk_by(|a, b| a[0] == b[0] && a[2] == b[1]) {
                let mapping = match &trim {
                    Some((narrow, mapping)) if width_of(fan, vertices) < *narrow => mapping,
                    _ => &usual,
                };
                self.add_fan(fan, mapping, least, |index| {
                    let vertex = &vertices[index as usize];
                    ClipVertex {
                        position: Vec3::from(vertex.position) + lift,
                        normal: I8Vec4::from(vertex.normal).as_vec4().truncate(),
                        uv: Vec2::from(vertex.uv) * mapping.uv_scale + mapping.uv_offset,
                        colour: mapping
                            .colour
                            .unwrap_or_else(|| material.factors(vertex, tint).base_colour * mapping.shade),
                    }
                });
            }
        }
    }

    fn add_fan(&mut self, fan: &[[u32; 3]], mapping: &Mapping, least_area: f32, vertex_at: impl Fn(u32) -> ClipVertex) {
        let Some(row) = mapping.row else {
            return fan.iter().for_each(|triangle| self.add(&mapping.key, triangle.map(&vertex_at), least_area));
        };
        for face in fan.chunks(if mapping.is_flat() { fan.len() } else { 1 }) {
            let corners = face[0][..2].iter().chain(face.iter().map(|triangle| &triangle[2]));
            for triangle in polygons::laid_in(row, corners.map(|&index| vertex_at(index)).collect()) {
                self.add(&mapping.key, triangle, least_area);
            }
        }
    }

    /// The same with no colours or textures.
    pub fn add_plain(&mut self, key: &Key, mesh: &Mesh, is_wanted: impl Fn(u32) -> bool) {
        let Vertices::Standard(vertices) = mesh.vertices() else { return };
        let vertex_at = |index: u32| ClipVertex {
            position: vertices[index as usize].position.into(),
            normal: Vec3::ZERO,
            uv: Vec2::ZERO,
            colour: Vec3::ONE,
        };
        for triangle in mesh.indices().chunks_exact(3).filter(|it| is_wanted(vertices[it[0] as usize].object)) {
            self.add(key, [0, 1, 2].map(|i| vertex_at(triangle[i])), 1e-6);
        }
    }

    pub fn add(&mut self, key: &Key, triangle: [ClipVertex; 3], least_area: f32) {
        let Some([min, max]) = self.window else { return self.keep(key, triangle, least_area) };
        if triangle.iter().map(|corner| corner.position.truncate()).all(|at| at.cmpgt(min).all() && at.cmplt(max).all())
        {
            return self.keep(key, triangle, least_area);
        }
        let mut shape = triangle.to_vec();
        for (axis, edge, side) in [(0, min.x, 1.0), (1, min.y, 1.0), (0, max.x, -1.0), (1, max.y, -1.0)] {
            let inside = |corner: &ClipVertex| (corner.position[axis] - edge) * side;
            // A wall that lies on the line between two tiles belongs to the one that starts there.
            if side < 0.0 && shape.iter().all(|corner| inside(corner) <= 0.0) {
                return;
            }
            shape = polygons::clipped(&shape, inside);
        }
        (2..shape.len()).for_each(|last| self.keep(key, [shape[0], shape[last - 1], shape[last]], least_area));
    }

    fn keep(&mut self, key: &Key, mut triangle: [ClipVertex; 3], least_area: f32) {
        let [a, b, c] = triangle.map(|corner| corner.position);
        let mut face = (b - a).cross(c - a);
        if face.length() <= least_area || face.length().is_nan() {
            return;
        }
        // Leaves, and many users' models, have normals that disagree with their winding.
        if face.dot(triangle.iter().map(|corner| corner.normal.normalize_or_zero()).sum()) < 0.0 {
            triangle.swap(1, 2);
            face = -face;
        }
        let place = self.piles.iter().rposition(|(known, _)| known == key).unwrap_or(self.piles.len());
        if place == self.piles.len() {
            self.piles.push((key.clone(), Pile::default()));
        }
        let Pile { corners, indices, known } = &mut self.piles[place].1;
        for vertex in triangle {
            let normal = if vertex.normal.dot(face) > 0.0 { vertex.normal } else { face }.normalize_or(Vec3::Z);
            let [position, normal] = [vertex.position, normal].map(|it| y_up(it.into()).as_vec3().to_array());
            let colour: U8Vec4 = (vertex.colour.extend(1.0) * 255.0).round().min(Vec4::splat(255.0)).as_u8vec4();
            let uv = [vertex.uv.x, 1.0 - vertex.uv.y].map(|it| it.clamp(-FARTHEST_UV, FARTHEST_UV));
            let corner = Corner { position, normal, uv, colour: colour.into() };
            let bits = std::array::from_fn(|i| bytemuck::cast_slice::<Corner, u32>(std::slice::from_ref(&corner))[i]);
            let index = *known.entry(bits).or_insert(corners.len() as u32);
            if index as usize == corners.len() {
                corners.push(corner);
            }
            indices.push(index);
        }
    }

    pub fn finish(self) -> Vec<Primitive> {
        let primitive = |(key, Pile { mut corners, indices, .. }): (Key, Pile)| {
            corners.shrink_to_fit();
            Primitive::new(self.materials.get(&key), corners, indices)
        };
        self.piles.into_iter().map(primitive).collect()
    }
}
