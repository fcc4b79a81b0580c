//! Meshes a tile's voxels as a smooth surface: surface nets (Gibson, 1998) over the unrounded heights.
//!
//! A net has a vertex in each cell between eight voxels that the surface crosses. Where no cave or pit comes near,
//! all the cells over one corner of the lattice share a vertex. That leaves a height field, which is cheap to make
//! and to simplify, and it joins the rest of the net with no seam.

mod height_field;
mod net;
mod paint;
mod texture;
mod volume;

pub use paint::Palette;
pub use volume::Volume;

use super::{CHUNK, Column, PADDED};
use crate::mesh::{Class, Mesh, Vertex};
use glam::{DVec3, Vec3};
use paint::Paint;

/// Corners along a tile's edge.
pub const CORNERS: usize = CHUNK as usize + 1;
const NO_VERTEX: u32 = u32::MAX;

/// A bit for each corner of a tile's lattice: row `y` has bit `x`.
pub type CornerSet = [u64; CORNERS];

/// The height field over one corner.
#[derive(Clone, Copy)]
struct Corner {
    /// In the mesh's units.
    height: f32,
    /// The height of the lowest of its four columns, likewise.
    lowest: f32,
    normal: Vec3,
    paint: Paint,
}

/// Builds one mesh for a tile. Its unit is the width of a column, and it starts at [`Self::base`].
pub struct SmoothMesher<'a> {
    /// With a border of one, row by row.
    columns: &'a [Column],
    palette: &'a Palette,
    voxel_size: DVec3,
    /// The corners where a cave or a pit comes near the surface, so that each cell has a vertex of its own.
    opened: CornerSet,
    corners: Vec<Corner>,
    corner_vertices: Vec<u32>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// The height of the mesh's origin, in metres.
    pub base: f64,
}

impl<'a> SmoothMesher<'a> {
    pub fn new(columns: &'a [Column], palette: &'a Palette, voxel_size: DVec3, opened: CornerSet) -> Self {
        let base = columns[0].height.floor();
        let heights: Vec<f32> = columns.iter().map(|it| ((it.height - base) / voxel_size.x) as f32).collect();
        let paints: Vec<Paint> = columns.iter().map(|column| palette.surface(column)).collect();
        let mut corners = Vec::with_capacity(CORNERS * CORNERS);
        for y in 0..CORNERS {
            corners.extend((0..CORNERS).map(|x| {
                let around = columns_around(x, y);
                let [south_west, south_east, north_west, north_east] = around.map(|i| heights[i]);
                let (rising, falling) = (north_east - south_west, south_east - north_west);
                let normal = Vec3::new(-rising - falling, falling - rising, 2.0).normalize();
                let height = ((south_west + south_east) + (north_west + north_east)) / 4.0;
                let lowest = south_west.min(south_east).min(north_west.min(north_east));
                let metres = base as f32 + height * voxel_size.x as f32;
                let paint = palette.on_slope(Paint::mean(around.map(|i| paints[i])), metres, normal.z);
                Corner { height, lowest, normal, paint }
            }));
        }
        Self {
            columns,
            palette,
            voxel_size,
            opened,
            corners,
            corner_vertices: vec![NO_VERTEX; CORNERS * CORNERS],
            vertices: Vec::with_capacity(1024),
            indices: Vec::with_capacity(4096),
            base,
        }
    }

    pub fn finish(mut self) -> Mesh {
        self.vertices.shrink_to_fit();
        self.indices.shrink_to_fit();
        Mesh::new(self.vertices, self.indices)
    }

    fn is_opened(&self, x: usize, y: usize) -> bool {
        self.opened[y] >> x & 1 == 1
    }

    fn corner_vertex(&mut self, x: usize, y: usize) -> u32 {
        let i = y * CORNERS + x;
        if self.corner_vertices[i] == NO_VERTEX {
            let Corner { height, normal, paint, .. } = self.corners[i];
            self.corner_vertices[i] = self.add_vertex(Vec3::new(x as f32, y as f32, height), normal, paint, 1.0);
        }
        self.corner_vertices[i]
    }

    /// `shaders/materials/ground.glsl` reads the paint.
    fn add_vertex(&mut self, position: Vec3, normal: Vec3, paint: Paint, openness: f32) -> u32 {
        self.vertices.push(Vertex {
            position: position.into(),
            normal: (normal * 127.0).extend(0.0).as_i8vec4().into(),
            uv: [paint.rock, paint.sand],
            colour: paint.soil.extend(openness * 255.0).as_u8vec4().into(),
            object: Class::Terrain.object(0),
            ..Vertex::default()
        });
        self.vertices.len() as u32 - 1
    }
}

/// The places of the four columns that meet at a corner: south-west, south-east, north-west and north-east.
pub fn columns_around(x: usize, y: usize) -> [usize; 4] {
    let first = y * PADDED + x;
    [first, first + 1, first + PADDED, first + PADDED + 1]
}
