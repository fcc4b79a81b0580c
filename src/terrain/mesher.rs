//! Meshes a chunk: hidden faces are dropped with bit masks, and like faces merge into rectangles.

use super::{Block, CHUNK, Chunk, PADDED};
use crate::mesh::{Colour, Mesh, VoxelVertex};
use glam::{U8Vec3, USizeVec3};
use wide::u8x16;

const SIDE: usize = CHUNK as usize;
const STRIDES: [usize; 3] = [1, PADDED, PADDED * PADDED];
/// For faces along each axis: the axes that run along and up them.
const FRAMES: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// A bit for each solid voxel: `rows[z * PADDED + y]` has bit `x`, all counted from the border.
type Rows = [u64; PADDED * PADDED];

/// The faces that show in one slice: `rows[v]` has bit `u`. `used` has a bit for each row that has any.
#[derive(Clone, Copy, Default)]
struct Slice {
    rows: [u32; SIDE],
    used: u32,
}

/// `shade` gives the colour of a block's plants, and the share of daylight, at a lattice corner. Without `is_fine`,
/// as for a distant chunk, corners are not shaded and sides look like tops, so that far more faces merge.
pub fn mesh_chunk(chunk: &Chunk, is_fine: bool, shade: impl Fn(Block, [usize; 3]) -> (Colour, f64)) -> Mesh {
    let solid = solid_rows(chunk);
    let mut faces = [[Slice::default(); SIDE]; 6];
    find_showing(&solid, &mut faces);
    let mut mesher = Mesher {
        chunk,
        solid: &solid,
        is_fine,
        keys: [[0; SIDE]; SIDE + 1],
        quads: Vec::with_capacity(2048),
        touched: [0; 3],
    };
    for (face, slices) in faces.iter_mut().enumerate() {
        for (number, slice) in slices.iter_mut().enumerate().filter(|(_, slice)| slice.used != 0) {
            match face / 2 {
                0 => mesher.cover::<0>(face, number, slice),
                1 => mesher.cover::<1>(face, number, slice),
                _ => mesher.cover::<2>(face, number, slice),
            }
        }
    }
    let corners = |quad: &Quad| quad.vertices(is_fine, &shade);
    let vertices: Vec<[VoxelVertex; 4]> = mesher.quads.iter().map(corners).collect();
    let indices: Vec<[u32; 6]> = mesher.quads.iter().enumerate().map(|(i, quad)| quad.indices(4 * i as u32)).collect();
    Mesh::of_voxels(vertices.into_flattened(), indices.into_flattened(), mesher.touched)
}

struct Mesher<'a> {
    chunk: &'a Chunk,
    solid: &'a Rows,
    is_fine: bool,
    /// What must match for faces to merge: their block, over the openness of their corners. Row `v` is at `v + 1`.
    keys: [[u16; SIDE]; SIDE + 1],
    quads: Vec<Quad>,
    /// For each axis, a bit for each level that a face touches.
    touched: [u64; 3],
}

impl Mesher<'_> {
    /// Covers a slice with rectangles of faces that have one key, each as wide and then as high as it can be.
    fn cover<const AXIS: usize>(&mut self, face: usize, number: usize, slice: &mut Slice) {
        let (level, front) = (number + face % 2, number + face % 2 * 2);
        let [u_stride, v_stride] = FRAMES[AXIS].map(|other| STRIDES[other]);
        let blocks = &self.chunk.blocks[(number + 1) * STRIDES[AXIS] + v_stride + u_stride..];
        // A bit for each face whose key is that of the face before it, and of the one below it.
        let (mut like_before, mut like_below, mut across) = ([0u32; SIDE], [0u32; SIDE + 1], 0);
        for v in set_bits(slice.used) {
            let (mut before, mut last_key, mut below) = (0, 0, 0);
            for u in set_bits(slice.rows[v]) {
                let open = if self.is_fine { OPENNESS[crowd(self.solid, AXIS, front, u, v)] } else { u8::MAX };
                let key = u16::from_be_bytes([blocks[v * v_stride + u * u_stride] as u8, open]);
                before |= u32::from(key == last_key) << u;
                below |= u32::from(key == self.keys[v][u]) << u;
                (self.keys[v + 1][u], last_key) = (key, key);
            }
            (like_before[v], like_below[v], across) = (before, below, across | slice.rows[v]);
        }
        self.touched[AXIS] |= 1 << level;
        for (other, bits) in FRAMES[AXIS].into_iter().zip([across, slice.used].map(u64::from)) {
            self.touched[other] |= bits | bits << 1;
        }

        for v in set_bits(slice.used) {
            let mut left = slice.rows[v];
            while left != 0 {
                let u = left.trailing_zeros() as usize % SIDE;
                let width = 1 + ((left & like_before[v]) >> u >> 1).trailing_ones() as usize;
                let (span, mut end) = ((u32::MAX >> (SIDE - width)) << u, v + 1);
                left &= !span;
                while like_below[end] & slice.rows[end % SIDE] & span == span {
                    slice.rows[end] &= !span;
                    end += 1;
                }
                let [first, size] = [[level, u, v], [0, width, end - v]].map(|[level, u, v]| match AXIS {
                    0 => [level as u8, u as u8, v as u8],
                    1 => [u as u8, level as u8, v as u8],
                    _ => [u as u8, v as u8, level as u8],
                });
                let (block, open) = (blocks[v * v_stride + u * u_stride], self.keys[v + 1][u] as u8);
                self.quads.push(Quad { face: face as u8, first, size, block, open });
            }
        }
    }
}

struct Quad {
    face: u8,
    first: [u8; 3],
    size: [u8; 3],
    block: Block,
    /// Two bits for each corner.
    open: u8,
}

impl Quad {
    fn openness(&self, corner: usize) -> usize {
        usize::from(self.open >> (2 * corner) & 3)
    }

    #[inline(always)]
    fn vertices(&self, is_fine: bool, shade: impl Fn(Block, [usize; 3]) -> (Colour, f64)) -> [VoxelVertex; 4] {
        let face = usize::from(self.face);
        let layer = self.block.layers()[if is_fine { [1, 1, 1, 1, 2, 0, 0, 0][face % 8] } else { 0 }];
        let (first, size) = (USizeVec3::from(U8Vec3::from(self.first)), USizeVec3::from(U8Vec3::from(self.size)));
        let along = size * if face < 2 { USizeVec3::Y } else { USizeVec3::X };
        let vertex = |corner: usize, at: USizeVec3| {
            let (tint, daylight) = shade(self.block, at.into());
            let [_, red, green, blue] = tint.0.to_be_bytes();
            let light = [self.openness(corner), (daylight.clamp(0.0, 1.0) * 15.0) as usize];
            VoxelVertex::new(at.into(), face, corner, light, [layer, red, green, blue])
        };
        [vertex(0, first), vertex(1, first + along), vertex(2, first + size - along), vertex(3, first + size)]
    }

    /// The diagonal joins the lighter pair of corners, so that a dark corner stays a corner.
    #[inline(always)]
    fn indices(&self, first: u32) -> [u32; 6] {
        static ORDERS: [[[u32; 6]; 2]; 2] =
            [[[0, 1, 2, 1, 3, 2], [2, 3, 1, 2, 1, 0]], [[0, 1, 3, 0, 3, 2], [2, 3, 0, 3, 1, 0]]];
        let is_rising = self.openness(0) + self.openness(3) >= self.openness(1) + self.openness(2);
        let mut order = ORDERS[usize::from(is_rising)][usize::from(matches!(self.face, 0 | 3 | 4))];
        order.iter_mut().for_each(|corner| *corner += first);
        order
    }
}

/// Sixteen voxels at a time. The last sixteen of a row overlap those before.
fn solid_rows(chunk: &Chunk) -> Rows {
    let (voxels, _) = bytemuck::cast_slice::<Block, u8>(&chunk.blocks).as_chunks::<PADDED>();
    let mut rows = [0; PADDED * PADDED];
    for (row, voxels) in rows.iter_mut().zip(voxels) {
        let solid = |first: usize| {
            let sixteen: u8x16 = bytemuck::pod_read_unaligned(&voxels[first..first + 16]);
            u64::from(!sixteen.simd_eq(u8x16::ZERO).to_bitmask() as u16) << first
        };
        *row = solid(0) | solid(16) | solid(PADDED - 16);
    }
    rows
}

/// Each face's slices. Faces are numbered as [`VoxelVertex`] has them.
fn find_showing(solid: &Rows, faces: &mut [[Slice; SIDE]; 6]) {
    for (z, y) in (0..SIDE * SIDE).map(|row| (row / SIDE, row % SIDE)) {
        let i = (z + 1) * PADDED + y + 1;
        if solid[i] == 0 {
            continue;
        }
        let beside = [solid[i] << 1, solid[i] >> 1, solid[i - 1], solid[i + 1], solid[i - PADDED], solid[i + PADDED]];
        let shown = beside.map(|other| ((solid[i] & !other) >> 1) as u32);
        if shown == [0; 6] {
            continue;
        }
        for (face, bits) in shown.into_iter().enumerate() {
            let mut add = |slice: usize, v: usize, bits: u32| {
                faces[face][slice].rows[v] |= bits;
                faces[face][slice].used |= u32::from(bits != 0) << v;
            };
            match face / 2 {
                0 => set_bits(bits).for_each(|x| add(x, z, 1 << y)),
                1 => add(y, z, bits),
                _ => add(z, y, bits),
            }
        }
    }
}

fn set_bits(mut row: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (row != 0).then(|| row.trailing_zeros() as usize % SIDE);
        row &= row.wrapping_sub(1);
        lowest
    })
}

/// Nine bits for the voxels in front of a face, which are in the slice `front`: three for each `v`.
#[inline(always)]
fn crowd(solid: &Rows, axis: usize, front: usize, u: usize, v: usize) -> usize {
    #[inline(always)]
    fn nine(v: usize, three: impl Fn(usize) -> u64) -> usize {
        (three(v) | three(v + 1) << 3 | three(v + 2) << 6) as usize
    }
    match axis {
        0 => nine(v, |v| solid[v * PADDED + u..][..3].iter().rev().fold(0, |bits, row| bits << 1 | row >> front & 1)),
        1 => nine(v, |v| solid[v * PADDED + front] >> u & 7),
        _ => nine(v, |v| solid[front * PADDED + v] >> u & 7),
    }
}

/// For each crowd, two bits for each corner of the face: 3, less one for each of the three voxels that touch it.
const OPENNESS: [u8; 512] = {
    let (mut table, mut i) = ([0; 512], 0);
    while i < 4 * 512 {
        let (crowd, corner) = (i / 4, i % 4);
        let (u, v) = (corner % 2 * 2, corner / 2 * 2);
        let sides = (crowd >> (3 + u) & 1) + (crowd >> (3 * v + 1) & 1);
        table[crowd] |= (if sides == 2 { 0 } else { 3 - sides - (crowd >> (3 * v + u) & 1) } << (2 * corner)) as u8;
        i += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Vertices;
    use crate::noise::Seed;
    use glam::{IVec3, Vec3};

    fn filled(block_at: impl Fn(IVec3) -> bool) -> Chunk {
        let mut chunk = Chunk::default();
        Chunk::within(IVec3::MIN, IVec3::MAX).filter(|&at| block_at(at)).for_each(|at| chunk.set(at, Block::Grass));
        chunk
    }

    fn vertices(mesh: &Mesh) -> &[VoxelVertex] {
        let Vertices::Voxel(vertices) = mesh.vertices() else { panic!("not voxels") };
        vertices
    }

    #[test]
    fn a_plain_is_one_quad_with_no_seam_faces() {
        assert_eq!(mesh_chunk(&filled(|at| at.z < 5), true, |_, _| (Colour::WHITE, 1.0)).triangles(), 2);
    }

    #[test]
    fn a_block_has_a_top_a_side_and_a_bottom_texture() {
        let mesh = mesh_chunk(&filled(|at| at == IVec3::splat(4)), true, |_, _| (Colour::WHITE, 1.0));
        assert_eq!([mesh.bounds().min, mesh.bounds().max], [4.0, 5.0].map(glam::DVec3::splat));
        let [top, side, bottom] = Block::Grass.layers();
        assert_eq!(
            vertices(&mesh).chunks(4).map(|quad| quad[0].look[0]).collect::<Vec<_>>(),
            [side, side, side, side, bottom, top]
        );
        assert!(top != side && side != bottom);
    }

    #[test]
    fn merged_faces_enclose_exactly_the_solid_voxels() {
        let inner = |at: IVec3| at.min_element() >= 0 && at.max_element() < CHUNK;
        let is_solid = |at: IVec3| inner(at) && Seed(at.z as u64 / 3).at(at.truncate() / 2).unit() < 0.5;
        let mesh = mesh_chunk(&filled(is_solid), true, |_, _| (Colour::WHITE, 1.0));
        let corner = |index: u32| vertices(&mesh)[index as usize].position();
        let sixfold = |triangle: &[u32]| {
            f64::from(Vec3::dot(corner(triangle[0]), corner(triangle[1]).cross(corner(triangle[2]))))
        };
        let volume = mesh.indices().chunks(3).map(sixfold).sum::<f64>() / 6.0;
        assert_eq!(volume, Chunk::within(IVec3::MIN, IVec3::MAX).filter(|&at| is_solid(at)).count() as f64);
    }
}
