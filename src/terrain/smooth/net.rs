//! The part of a smooth tile that is no height field: caves, pits, and the ground around their mouths.

use super::paint::Paint;
use super::{CORNERS, NO_VERTEX, SmoothMesher, Volume, columns_around};
use crate::terrain::{Block, CHUNK, PADDED, daylight_at_depth};
use glam::{IVec3, USizeVec3, Vec3, Vec4};

const SIDE: usize = CHUNK as usize;
/// The corners of a pit are drawn in by this share of the way to the middle of what was dug.
const PIT_ROUNDING: f32 = 0.3;
/// A vertex shows what lies under the surface once it is this many voxels down.
const TURF_DEPTH: f64 = 0.4;

impl SmoothMesher<'_> {
    /// Adds a quad across each edge between a solid and an empty voxel, unless the height field has it.
    /// `rock` says what a stone voxel of the chunk holds, at a depth in metres.
    pub fn add_net(&mut self, volume: &Volume, rock: &dyn Fn(IVec3, i32) -> Block) {
        let solid = volume.solid_rows();
        let size = self.voxel_size;
        let floor = ((f64::from(volume.layer * CHUNK) * size.z - self.base) / size.x) as f32;
        let mut net = Net {
            floor,
            step: (size.z / size.x) as f32,
            volume,
            solid: &solid,
            rock,
            vertices: Vec::new(),
            mesher: self,
        };
        for (z, y) in (0..SIDE * SIDE).map(|row| (row / SIDE, row % SIDE)) {
            let i = (z + 1) * PADDED + y + 1;
            for (axis, before) in [solid[i] << 1, solid[i - 1], solid[i - PADDED]].into_iter().enumerate() {
                let mut crossed = ((solid[i] ^ before) >> 1) as u32;
                while crossed != 0 {
                    let x = crossed.trailing_zeros() as usize;
                    crossed &= crossed - 1;
                    net.add_quad(USizeVec3::new(x, y, z), axis, solid[i] >> (x + 1) & 1 == 0);
                }
            }
        }
    }
}

/// One chunk's work. A cell has the number of the voxel at its greatest corner.
struct Net<'a, 'b> {
    mesher: &'a mut SmoothMesher<'b>,
    volume: &'a Volume,
    /// The height of the chunk's floor, and that of a voxel, in the mesh's units.
    floor: f32,
    step: f32,
    solid: &'a [u64],
    rock: &'a dyn Fn(IVec3, i32) -> Block,
    /// For each cell, once any has a vertex.
    vertices: Vec<u32>,
}

impl Net<'_, '_> {
    /// For the edge that ends at a voxel, along an axis.
    fn add_quad(&mut self, voxel: USizeVec3, axis: usize, faces_forward: bool) {
        let [u, v] = [1, 2].map(|turn| USizeVec3::AXES[(axis + turn) % 3]);
        let cells = [voxel, voxel + u, voxel + u + v, voxel + v];
        if cells.iter().all(|&cell| self.is_in_height_field(cell)) {
            return;
        }
        let [a, mut b, c, mut d] = cells.map(|cell| self.vertex(cell));
        if !faces_forward {
            std::mem::swap(&mut b, &mut d);
        }
        for [p, q, r] in [[a, b, c], [a, c, d]] {
            if p != q && q != r && r != p {
                self.mesher.indices.extend([p, q, r]);
            }
        }
    }

    /// In the mesh's units, of a place that is counted in voxels from the chunk's floor.
    fn height(&self, z: f32) -> f32 {
        self.floor + z * self.step
    }

    fn is_in_height_field(&self, cell: USizeVec3) -> bool {
        /// More than rounding can move a height.
        const SLACK: f32 = 0.02;
        let lowest = self.mesher.corners[cell.y * CORNERS + cell.x].lowest;
        !self.mesher.is_opened(cell.x, cell.y) && self.height(cell.z as f32 + 0.5) + SLACK > lowest
    }

    fn vertex(&mut self, cell: USizeVec3) -> u32 {
        self.vertices.resize(CORNERS.pow(3), NO_VERTEX);
        let i = (cell.z * CORNERS + cell.y) * CORNERS + cell.x;
        if self.vertices[i] == NO_VERTEX {
            self.vertices[i] = if self.is_in_height_field(cell) {
                self.mesher.corner_vertex(cell.x, cell.y)
            } else {
                self.own_vertex(cell)
            };
        }
        self.vertices[i]
    }

    fn own_vertex(&mut self, cell: USizeVec3) -> u32 {
        let (size, row) = (self.mesher.voxel_size, cell.z * PADDED + cell.y);
        let eight = |rows: &[u64]| {
            let two = |row: usize| (rows[row] >> cell.x & 3) as u8;
            two(row) | two(row + 1) << 2 | two(row + PADDED) << 4 | two(row + PADDED + 1) << 6
        };
        let (mut depths, solid, dug) =
            (self.volume.cell(row * PADDED + cell.x), eight(self.solid), eight(&self.volume.dug));
        let mut within = mean_crossing(&depths).unwrap_or(Vec3::splat(0.5));
        if dug != 0 {
            // A pit keeps the size of its voxels, so that a tunnel two high can be walked through.
            let rounded = Vec3::splat(0.5).lerp(mean_corner(dug), PIT_ROUNDING);
            let is_on_rim = solid | dug != u8::MAX;
            within = rounded.with_z(if is_on_rim { within.z } else { rounded.z });
            depths = std::array::from_fn(|i| f32::from(solid >> i & 1));
        }
        // Farther from a cave than this, depths are those under the surface.
        let deepest = (Volume::CAVE_REACH * size.x) as f32;
        let normal = (-gradient(depths.map(|it| it.min(deepest)), within) / size.as_vec3()).normalize_or(Vec3::Z);

        let at = cell.as_vec3() + within - 0.5;
        let (height, above) = (self.height(at.z), &self.mesher.corners[cell.y * CORNERS + cell.x]);
        let depth = f64::from(above.lowest - height) * size.x;
        let mut paint = above.paint;
        if depth > TURF_DEPTH * size.z {
            paint = self.paint_below(cell, solid.trailing_zeros() as usize % 8, depth);
        } else if dug != 0 {
            // Spoil lies around a pit.
            let spoil = self.paint_below(cell, dug.trailing_zeros() as usize, 1.0);
            paint = Paint::mean([paint, spoil, spoil, spoil]);
        }
        let daylight = daylight_at_depth(depth).clamp(0.0, 1.0) as f32;
        self.mesher.add_vertex(at.with_z(height), normal, paint, 0.035 + 0.965 * daylight * daylight)
    }

    /// Of the voxel at one of a cell's corners.
    fn paint_below(&self, cell: USizeVec3, corner: usize, depth: f64) -> Paint {
        let (column, depth) = (&self.mesher.columns[columns_around(cell.x, cell.y)[corner % 4]], depth.ceil() as i32);
        let block = match column.block_at_depth(depth) {
            Block::Stone => (self.rock)(cell.as_ivec3() + corner_of(corner).as_ivec3() - 1, depth),
            block => block,
        };
        self.mesher.palette.buried(block)
    }
}

fn corner_of(number: usize) -> Vec3 {
    USizeVec3::new(number & 1, number >> 1 & 1, number >> 2).as_vec3()
}

/// The middle of a cell's corners that have a bit.
fn mean_corner(bits: u8) -> Vec3 {
    (0..8).filter(|i| bits >> i & 1 == 1).map(corner_of).sum::<Vec3>() / bits.count_ones() as f32
}

/// The middle of the places where the natural surface crosses a cell's edges.
fn mean_crossing(depths: &[f32; 8]) -> Option<Vec3> {
    // The four edges along each axis, by their first corners, and where those lie on the other two axes.
    const EDGE_STARTS: [[usize; 4]; 3] = [[0, 2, 4, 6], [0, 4, 1, 5], [0, 1, 2, 3]];
    const OFFSETS: [Vec4; 2] = [Vec4::new(0.0, 1.0, 0.0, 1.0), Vec4::new(0.0, 0.0, 1.0, 1.0)];
    let (mut sums, mut counts) = ([Vec4::ZERO; 3], Vec4::ZERO);
    for (axis, starts) in EDGE_STARTS.into_iter().enumerate() {
        let [from, to] = [0, 1 << axis].map(|step| Vec4::from(starts.map(|start| depths[start + step])));
        let is_crossed = from.cmplt(Vec4::ZERO) ^ to.cmplt(Vec4::ZERO);
        for (turn, place) in [from / (from - to), OFFSETS[0], OFFSETS[1]].into_iter().enumerate() {
            sums[(axis + turn) % 3] += Vec4::select(is_crossed, place, Vec4::ZERO);
        }
        counts += Vec4::select(is_crossed, Vec4::ONE, Vec4::ZERO);
    }
    let count = counts.element_sum();
    (count > 0.0).then(|| Vec3::from(sums.map(Vec4::element_sum)) / count)
}

fn gradient(cell: [f32; 8], at: Vec3) -> Vec3 {
    let bilinear = |starts: [usize; 4], stride: usize, u: f32, v: f32| {
        let [a, b, c, d] = starts.map(|start| cell[start + stride] - cell[start]);
        (a + (b - a) * u) * (1.0 - v) + (c + (d - c) * u) * v
    };
    Vec3::new(
        bilinear([0, 2, 4, 6], 1, at.y, at.z),
        bilinear([0, 1, 4, 5], 2, at.x, at.z),
        bilinear([0, 1, 2, 3], 4, at.x, at.y),
    )
}
