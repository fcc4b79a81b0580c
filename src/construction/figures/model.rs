//! A mesh whose vertices follow bones, and the shapes that it is built from.

use super::curves::superellipse;
use crate::mesh::{Finish, Mesh, Vertex};
use foldhash::HashMap;
use glam::{Affine3A, IVec3, Quat, Vec2, Vec3, Vec3A};
use std::f32::consts::{PI, TAU};

/// Vertices this close share a normal, whatever their finishes.
const WELD_M: f32 = 2e-4;

/// The two bones that a vertex follows, and the second one's share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binding {
    pub bones: [u8; 2],
    pub share: f32,
}

impl Binding {
    pub const fn rigid(bone: u8) -> Self {
        Self { bones: [bone; 2], share: 0.0 }
    }
}

/// A vertex in the rest pose, before it has a finish and a normal.
#[derive(Debug, Clone, Copy)]
pub struct Knot {
    pub position: Vec3,
    pub uv: Vec2,
    pub binding: Binding,
    /// How much of the sky's light reaches it, from 0 to 1.
    pub openness: f32,
}

impl Knot {
    pub fn new(position: Vec3, binding: impl Into<Binding>) -> Self {
        Self { position, uv: Vec2::new(position.y.abs(), position.z), binding: binding.into(), openness: 1.0 }
    }
}

pub type Ring = Vec<Knot>;

/// The angles of a ring's corners, from 0.
pub fn angles(sides: usize) -> impl Iterator<Item = f32> + Clone {
    (0..sides).map(move |side| side as f32 / sides as f32 * TAU)
}

#[derive(Default)]
pub struct ModelBuilder {
    knots: Vec<(Knot, Finish)>,
    triangles: Vec<[u32; 3]>,
}

impl ModelBuilder {
    /// Joins closed rings. Each is anticlockwise, seen from the next.
    pub fn loft(&mut self, rings: &[Ring], finish: Finish) {
        self.grid(rings, true, finish);
    }

    /// Joins open rows, which run to the right and follow one another upwards, seen from outside.
    pub fn sheet(&mut self, rows: &[Ring], finish: Finish) {
        self.grid(rows, false, finish);
    }

    fn grid(&mut self, rows: &[Ring], is_closed: bool, finish: Finish) {
        let (first, width) = (self.knots.len(), rows[0].len());
        self.knots.extend(rows.iter().flatten().map(|&knot| (knot, finish)));
        for row in 1..rows.len() {
            for column in 0..width - usize::from(!is_closed) {
                let at = |row: usize, column: usize| (first + row * width + column % width) as u32;
                let [a, b, c, d] = [at(row - 1, column), at(row - 1, column + 1), at(row, column + 1), at(row, column)];
                // The two halves of a ring are cut along mirrored diagonals, so that a face is symmetrical.
                let halves = if 2 * column < width { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
                for triangle in halves {
                    if self.doubled_area(triangle).length() > WELD_M * WELD_M {
                        self.triangles.push(triangle);
                    }
                }
            }
        }
    }

    fn doubled_area(&self, triangle: [u32; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|corner| self.knots[corner as usize].0.position);
        (b - a).cross(c - a)
    }

    /// An open-ended tube through points, each with its radius.
    pub fn tube(&mut self, path: &[(Vec3, f32)], sides: usize, binding: impl Into<Binding>, finish: Finish) {
        let (binding, mut frame) = (binding.into(), Quat::IDENTITY);
        let ring = |(i, &(centre, radius)): (usize, &(Vec3, f32))| {
            let along = (path[(i + 1).min(path.len() - 1)].0 - path[i.saturating_sub(1)].0).normalize();
            frame = Quat::from_rotation_arc(frame * Vec3::Z, along) * frame;
            let corner = |angle: f32| centre + frame * (Vec2::from_angle(angle) * radius).extend(0.0);
            angles(sides).map(|angle| Knot::new(corner(angle), binding)).collect()
        };
        self.loft(&path.iter().enumerate().map(ring).collect::<Vec<Ring>>(), finish);
    }

    pub fn blob(&mut self, blob: Blob, binding: impl Into<Binding>, finish: Finish) {
        let (binding, bands) = (binding.into(), (blob.sides / 2).max(2));
        let ring = |band: usize| {
            let meridian = superellipse((band as f32 / bands as f32 - 0.5) * PI, blob.squareness);
            let unit = |angle: f32| (superellipse(angle, blob.squareness) * meridian.x).extend(meridian.y);
            angles(blob.sides).map(|angle| Knot::new(blob.centre + unit(angle) * blob.radii, binding)).collect()
        };
        self.loft(&(0..=bands).map(ring).collect::<Vec<Ring>>(), finish);
    }

    /// Adds another model's triangles, with each of its knots changed. A mirroring change turns them over.
    pub fn append(&mut self, other: &Self, is_mirrored: bool, change: impl Fn(Knot) -> Knot) {
        let first = self.knots.len() as u32;
        self.knots.extend(other.knots.iter().map(|&(knot, finish)| (change(knot), finish)));
        let ordered = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        self.triangles.extend(other.triangles.iter().map(|it| ordered(it).map(|corner| first + corner)));
    }

    pub fn build(self) -> Model {
        let mut welded: HashMap<IVec3, usize> = HashMap::default();
        let weld = |(i, (knot, _)): (usize, &(Knot, Finish))| {
            *welded.entry((knot.position / WELD_M).round().as_ivec3()).or_insert(i)
        };
        let firsts: Vec<usize> = self.knots.iter().enumerate().map(weld).collect();
        let mut normals = vec![Vec3::ZERO; firsts.len()];
        for &triangle in &self.triangles {
            let area = self.doubled_area(triangle);
            triangle.into_iter().for_each(|corner| normals[firsts[corner as usize]] += area);
        }
        let vertex = |(&(knot, finish), &first): (&(Knot, Finish), &usize)| BoundVertex {
            position: knot.position.into(),
            normal: normals[first].normalize_or(Vec3::Z).into(),
            binding: knot.binding,
            look: Vertex {
                uv: knot.uv.into(),
                colour: finish.colour.with_alpha((f32::from(finish.openness) * knot.openness) as u8),
                detail: finish.detail,
                shape: finish.shape,
                ..Vertex::default()
            },
        };
        Model { vertices: self.knots.iter().zip(&firsts).map(vertex).collect(), indices: self.triangles.concat() }
    }
}

/// An ellipsoid, or a box with round corners.
#[derive(Debug, Clone, Copy)]
pub struct Blob {
    pub centre: Vec3,
    pub radii: Vec3,
    /// From 0 to 1.
    pub squareness: f32,
    pub sides: usize,
}

impl Blob {
    pub fn round(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        Self { centre, radii, squareness: 0.0, sides }
    }

    pub fn boxy(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        Self { centre, radii, squareness: 0.8, sides }
    }
}

struct BoundVertex {
    position: Vec3A,
    normal: Vec3A,
    binding: Binding,
    look: Vertex,
}

pub struct Model {
    vertices: Vec<BoundVertex>,
    indices: Vec<u32>,
}

/// Posed models, merged into one mesh.
#[derive(Default)]
pub struct Crowd {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Crowd {
    /// Linear blend skinning. Each bone is a transform from the rest pose into the mesh's space.
    pub fn add(&mut self, model: &Model, bones: &[Affine3A], object: u32) {
        let first = self.vertices.len() as u32;
        self.indices.extend(model.indices.iter().map(|index| first + index));
        self.vertices.extend(model.vertices.iter().map(|vertex| {
            let Binding { bones: [a, b], share } = vertex.binding;
            let (a, b) = (&bones[usize::from(a)], &bones[usize::from(b)]);
            let position = a.transform_point3a(vertex.position).lerp(b.transform_point3a(vertex.position), share);
            let normal = (a.matrix3 * vertex.normal).lerp(b.matrix3 * vertex.normal, share).normalize_or_zero() * 127.0;
            let normal = [normal.x as i8, normal.y as i8, normal.z as i8, 0];
            Vertex { position: position.into(), normal, object, ..vertex.look }
        }));
    }

    pub fn into_mesh(self) -> Option<Mesh> {
        (!self.indices.is_empty()).then(|| Mesh::new(self.vertices, self.indices))
    }
}
