//! Triangle meshes and materials, as plain data. x is east, y north and z up.

mod builder;
mod cutting;
mod finish;
mod hours;
mod material;
mod object;
mod pane;
mod room_light;

pub use builder::MeshBuilder;
pub(crate) use cutting::ConvexSolid;
pub use finish::Finish;
pub(crate) use finish::{Factors, Tiling};
pub(crate) use hours::Hours;
pub(crate) use material::MaterialKind;
pub use material::{DataTexture, Material, Stage, TextureStack, Uniform};
pub use object::Class;
pub(crate) use pane::{PANE_HEIGHT_WEIGHT, Pane, pane_fade_m};
pub(crate) use room_light::{Rectangle, RoomLight, TexelGrid};

use crate::geom::Bounds3;
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// A vertex of anything but voxels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    /// A unit vector times 127.
    pub normal: [i8; 4],
    pub uv: [f32; 2],
    /// In sRGB. The fourth byte is how much of the sky's light reaches the vertex.
    pub colour: [u8; 4],
    /// Eight bytes whose meaning is the material's. In an instance, the last keeps the tint off the vertex.
    pub detail: [u8; 4],
    pub shape: [u8; 4],
    /// What it belongs to; see [`Class::object`].
    pub object: u32,
}

/// A vertex of a voxel face in eight bytes. `shaders/voxel.vert` unpacks it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct VoxelVertex {
    /// From the lowest bit: x, y and z (6 bits each), face (3), corner of the quad (2), its openness (2),
    /// and the daylight that reaches it (4).
    pub place: u32,
    /// The texture layer, then a tint in sRGB.
    pub look: [u8; 4],
}

impl VoxelVertex {
    /// Faces are numbered −x, +x, −y, +y, −z, +z.
    pub(crate) fn new(
        [x, y, z]: [usize; 3],
        face: usize,
        corner: usize,
        [openness, daylight]: [usize; 2],
        look: [u8; 4],
    ) -> Self {
        Self {
            place: (x | y << 6 | z << 12 | face << 18 | corner << 21 | openness << 23 | daylight << 25) as u32,
            look,
        }
    }

    pub fn normal(self) -> Vec3 {
        Vec3::AXES[(self.place >> 19 & 3) as usize % 3] * if self.place >> 18 & 1 == 1 { 1.0 } else { -1.0 }
    }

    pub fn position(self) -> Vec3 {
        Vec3::from([0, 6, 12].map(|shift| (self.place >> shift & 63) as f32))
    }
}

/// A mesh's vertices, in one of the layouts that the renderer knows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Vertices {
    Standard(Vec<Vertex>),
    Voxel(Vec<VoxelVertex>),
}

/// Triangles that are anticlockwise from outside.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    vertices: Arc<Vertices>,
    indices: Vec<u32>,
    bounds: Bounds3,
}

impl Mesh {
    pub(crate) fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let bounds = Bounds3::of(vertices.iter().map(|vertex| Vec3::from(vertex.position).as_dvec3()));
        Self { vertices: Vertices::Standard(vertices).into(), indices, bounds }
    }

    /// `touched` has, for each axis, a bit for each level that a face touches.
    pub(crate) fn of_voxels(vertices: Vec<VoxelVertex>, indices: Vec<u32>, touched: [u64; 3]) -> Self {
        let ends = [u64::trailing_zeros, u64::ilog2].into_iter().filter(|_| !vertices.is_empty());
        let bounds = Bounds3::of(ends.map(|end| DVec3::from(touched.map(end).map(f64::from))));
        Self { vertices: Vertices::Voxel(vertices).into(), indices, bounds }
    }

    pub fn vertices(&self) -> &Vertices {
        &self.vertices
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn shared_vertices(&self) -> &Arc<Vertices> {
        &self.vertices
    }

    /// The same vertices and bounds, less the triangles whose `object` passes a test. None if no triangle does.
    pub(crate) fn without(&self, is_left_out: impl Fn(u32) -> bool) -> Option<Self> {
        let Vertices::Standard(vertices) = self.vertices() else { return None };
        let object = |triangle: &[u32; 3]| vertices[triangle[0] as usize].object;
        let runs = self.indices.as_chunks().0.chunk_by(|a, b| object(a) == object(b));
        let kept: Vec<&[[u32; 3]]> = runs.filter(|run| !is_left_out(object(&run[0]))).collect();
        if kept.iter().map(|run| run.len()).sum::<usize>() == self.triangles() {
            return None;
        }
        Some(Self { vertices: self.vertices.clone(), indices: kept.concat().into_flattened(), bounds: self.bounds })
    }

    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    pub fn bounds(&self) -> Bounds3 {
        self.bounds
    }

    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }
}

/// One copy of a shared mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Instance {
    pub offset: [f32; 3],
    /// The cosine and sine of its turn about the vertical, both times its scale.
    pub turn: [f32; 2],
    /// Multiplies the vertices' colours.
    pub tint: [u8; 4],
    /// Takes the place of the vertices' `object`.
    pub label: u32,
}

impl Instance {
    /// A copy whose x axis points along the unit vector `heading`.
    pub fn new(offset: DVec3, heading: glam::DVec2, scale: f64, tint: Colour) -> Self {
        Self {
            offset: offset.as_vec3().into(),
            turn: (heading * scale).as_vec2().into(),
            tint: tint.with_alpha(255),
            label: 0,
        }
    }

    /// From the mesh's space to that of its owner.
    pub fn transform(&self) -> glam::DAffine3 {
        let (turn, offset) = (glam::Vec2::from(self.turn).as_dvec2(), Vec3::from(self.offset).into());
        glam::DAffine3::from_cols(turn.extend(0.0), turn.perp().extend(0.0), DVec3::Z * turn.length(), offset)
    }
}

/// `0xRRGGBB`, in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xFFFFFF);

    pub(crate) fn of_linear(light: Vec3) -> Self {
        let [red, green, blue] = light.to_array().map(|part| (libm::powf(part, 1.0 / 2.2) * 255.0).round() as u8);
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub(crate) fn with_alpha(self, alpha: u8) -> [u8; 4] {
        (self.0 << 8 | u32::from(alpha)).to_be_bytes()
    }

    /// From this colour at 0 to `other` at 1.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.0.to_be_bytes().map(f64::from), other.0.to_be_bytes().map(f64::from));
        Self(u32::from_be_bytes(std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share).round() as u8)))
    }

    /// Darker below 1 and lighter above.
    pub(crate) fn shaded(self, factor: f64) -> Self {
        Self(0).mixed(self, factor)
    }
}

/// As `shaders/lib/srgb.glsl` has it.
pub(crate) fn linear(srgb: [u8; 3]) -> Vec3 {
    Vec3::from(srgb.map(f32::from)).map(|byte| byte / 255.0).map(|it| it * (it * (it * 0.3053 + 0.6822) + 0.0125))
}
