//! Meshes a chunk: hidden faces are dropped with bit masks, and like faces merge into rectangles.

use super::{Block, CHUNK, Chunk, PADDED};
use crate::mesh::{Colour, Mesh, VoxelVertex};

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
    let mut quads = Vec::with_capacity(1024);
    let mut keys = [[(Block::Air, 0u8); SIDE]; SIDE];
    // For each axis, a bit for each level that a face touches.
    let (mut faces, mut touched) = ([[Slice::default(); SIDE]; 6], [0u64; 3]);
    find_showing(&solid, &mut faces);
    for (face, slices) in faces.iter_mut().enumerate() {
        for (number, slice) in slices.iter_mut().enumerate().filter(|(_, slice)| slice.used != 0) {
            let (axis, front) = (face / 2, number + face % 2 * 2);
            let [u_stride, v_stride] = FRAMES[axis].map(|other| STRIDES[other]);
            let mut across = 0;
            for v in set_bits(slice.used) {
                across |= slice.rows[v];
                let blocks = &chunk.blocks[(number + 1) * STRIDES[axis] + (v + 1) * v_stride + u_stride..];
                for u in set_bits(slice.rows[v]) {
                    keys[v][u] = (
                        blocks[u * u_stride],
                        if is_fine { OPENNESS[crowd(&solid, axis, front, u, v)] } else { u8::MAX },
                    );
                }
            }
            touched[axis] |= 1 << (number + face % 2);
            for (other, bits) in FRAMES[axis].into_iter().zip([across, slice.used].map(u64::from)) {
                touched[other] |= bits | bits << 1;
            }
            merge(slice, &keys, |u, v, width, height| {
                quads.push(Quad {
                    face: face as u8,
                    place: [number + face % 2, u, v, width, height].map(|it| it as u8),
                    key: keys[v][u],
                });
            });
        }
    }

    let (mut vertices, mut indices) = (Vec::with_capacity(4 * quads.len()), Vec::with_capacity(6 * quads.len()));
    for Quad { face, place, key: (block, open) } in quads {
        let (face, [level, u, v, width, height]) = (usize::from(face), place.map(usize::from));
        let layer = block.layers()[if face == 5 || !is_fine { 0 } else { 1 + usize::from(face == 4) }];
        let open = [0, 2, 4, 6].map(|shift| usize::from(open >> shift & 3));
        let first = vertices.len() as u32;
        indices.extend(quad_indices(face, open).iter().map(|corner| first + corner));
        vertices.extend([0, 1, 2, 3].map(|corner| {
            let (u, v) = (u + corner % 2 * width, v + corner / 2 * height);
            let at = [[level, u, v], [u, level, v], [u, v, level]][face / 2];
            let (tint, daylight) = shade(block, at);
            let [_, red, green, blue] = tint.0.to_be_bytes();
            VoxelVertex::new(
                at,
                face,
                corner,
                [open[corner], (daylight.clamp(0.0, 1.0) * 15.0) as usize],
                [layer, red, green, blue],
            )
        }));
    }
    Mesh::of_voxels(vertices, indices, touched)
}

struct Quad {
    face: u8,
    /// Its level along the face's axis, its first `u` and `v`, and its width and height.
    place: [u8; 5],
    key: (Block, u8),
}

/// Covers a slice with rectangles of faces that have one key, each as wide and then as high as it can be.
fn merge(slice: &mut Slice, keys: &[[(Block, u8); SIDE]; SIDE], mut emit: impl FnMut(usize, usize, usize, usize)) {
    let rows = &mut slice.rows;
    for v in set_bits(slice.used) {
        while rows[v] != 0 {
            let u = rows[v].trailing_zeros() as usize;
            let (key, most) = (keys[v][u], (rows[v] >> u).trailing_ones() as usize);
            let width = 1 + keys[v][u + 1..u + most].iter().take_while(|&&other| other == key).count();
            let (span, mut end) = ((u32::MAX >> (SIDE - width)) << u, v + 1);
            rows[v] &= !span;
            while end < SIDE && rows[end] & span == span && keys[end][u..u + width].iter().all(|&other| other == key) {
                rows[end] &= !span;
                end += 1;
            }
            emit(u, v, width, end - v);
        }
    }
}

/// Eight voxels at a time: adding 127 carries each byte that is not air into its top bit, and a product gathers those.
fn solid_rows(chunk: &Chunk) -> Rows {
    const ONES: u64 = u64::MAX / 255;
    let (rows, _) = bytemuck::cast_slice::<Block, u8>(&chunk.blocks).as_chunks::<PADDED>();
    std::array::from_fn(|i| {
        let (words, rest) = rows[i].as_chunks::<8>();
        let gather = |word: &[u8; 8]| {
            ((u64::from_le_bytes(*word) + 127 * ONES) & (128 * ONES)).wrapping_mul(0x0002_0408_1020_4081) >> 56
        };
        let last = rest.iter().rev().fold(0, |bits, &block| bits << 1 | u64::from(block != 0));
        words.iter().rev().fold(last, |bits, word| bits << 8 | gather(word))
    })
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

/// The diagonal joins the lighter pair of corners, so that a dark corner stays a corner.
fn quad_indices(face: usize, open: [usize; 4]) -> &'static [u32; 6] {
    static ORDERS: [[[u32; 6]; 2]; 2] =
        [[[0, 1, 2, 1, 3, 2], [2, 3, 1, 2, 1, 0]], [[0, 1, 3, 0, 3, 2], [2, 3, 0, 3, 1, 0]]];
    &ORDERS[usize::from(open[0] + open[3] >= open[1] + open[2])][usize::from(matches!(face, 0 | 3 | 4))]
}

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
