//! Meshes a chunk: hidden faces are dropped with bit masks, and like faces merge into rectangles.

use super::{Block, CHUNK, Chunk, PADDED};
use crate::mesh::{Colour, Mesh, Vertices, VoxelVertex};

const SIDE: usize = CHUNK as usize;
const STRIDES: [usize; 3] = [1, PADDED, PADDED * PADDED];
/// For faces along each axis: the axes that run along and up them.
const FRAMES: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// A bit for each solid voxel: `rows[slice][v]` has bit `u`, all counted from the border.
type Rows = [[u64; PADDED]; PADDED];

/// `shade` gives the colour of a block's plants, and the share of daylight, at a lattice corner. Without `is_fine`,
/// as for a distant chunk, corners are not shaded and sides look like tops, so that far more faces merge.
pub fn mesh_chunk(chunk: &Chunk, is_fine: bool, shade: impl Fn(Block, [usize; 3]) -> (Colour, f64)) -> Mesh {
    let solid = solid_rows(chunk);
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let mut keys = [[(Block::Air, 0u8); SIDE]; SIDE];
    for (face, slice) in (0..6).flat_map(|face| (1..=SIDE).map(move |slice| (face, slice))) {
        let (axis, is_positive) = (face / 2, face % 2 == 1);
        let [u_axis, v_axis] = FRAMES[axis];
        let (here, front) = (&solid[axis][slice], &solid[axis][if is_positive { slice + 1 } else { slice - 1 }]);
        let mut visible: [u32; SIDE] = std::array::from_fn(|v| ((here[v + 1] & !front[v + 1]) >> 1) as u32);
        for (v, &row) in visible.iter().enumerate() {
            for u in set_bits(row) {
                let block = chunk.blocks[slice * STRIDES[axis] + (u + 1) * STRIDES[u_axis] + (v + 1) * STRIDES[v_axis]];
                keys[v][u] = (block, if is_fine { openness(front, u, v) } else { u8::MAX });
            }
        }
        for v in 0..SIDE {
            while visible[v] != 0 {
                let u = visible[v].trailing_zeros() as usize;
                let key @ (block, open) = keys[v][u];
                let width = keys[v][u..]
                    .iter()
                    .take((visible[v] >> u).trailing_ones() as usize)
                    .take_while(|&&other| other == key)
                    .count();
                let span = (u32::MAX >> (SIDE - width)) << u;
                let matches = |&row: &usize| {
                    visible[row] & span == span && keys[row][u..u + width].iter().all(|&other| other == key)
                };
                let height = 1 + (v + 1..SIDE).take_while(matches).count();
                visible[v..v + height].iter_mut().for_each(|row| *row &= !span);

                let layer = block.layers()[if face == 5 || !is_fine { 0 } else { 1 + usize::from(face == 4) }];
                let open = [0, 2, 4, 6].map(|shift| usize::from(open >> shift & 3));
                indices.extend(quad_indices(face, open).map(|corner| vertices.len() as u32 + corner));
                vertices.extend((0..4).map(|corner| {
                    let mut at = [0; 3];
                    (at[axis], at[u_axis], at[v_axis]) =
                        (slice - usize::from(!is_positive), u + corner % 2 * width, v + corner / 2 * height);
                    let (tint, daylight) = shade(block, at);
                    let mut look = tint.0.to_be_bytes();
                    look[0] = layer;
                    VoxelVertex::new(at, face, corner, [open[corner], (daylight.clamp(0.0, 1.0) * 15.0) as usize], look)
                }));
            }
        }
    }
    Mesh::new(Vertices::Voxel(vertices), indices)
}

fn solid_rows(chunk: &Chunk) -> Box<[Rows; 3]> {
    let mut solid = Box::new([[[0; PADDED]; PADDED]; 3]);
    for (i, blocks) in chunk.blocks.chunks_exact(PADDED).enumerate() {
        let (y, z) = (i % PADDED, i / PADDED);
        let row = blocks.iter().enumerate().fold(0u64, |row, (x, &block)| row | u64::from(block != Block::Air) << x);
        (solid[1][y][z], solid[2][z][y]) = (row, row);
        if row != 0 {
            (0..PADDED).for_each(|x| solid[0][x][z] |= (row >> x & 1) << y);
        }
    }
    solid
}

fn set_bits(row: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(row), |row| Some(row & row.wrapping_sub(1)))
        .take_while(|&row| row != 0)
        .map(|row| row.trailing_zeros() as usize)
}

/// Two bits for each corner of a face: 3, less one for each of the three voxels in front that crowd it.
fn openness(front: &[u64; PADDED], u: usize, v: usize) -> u8 {
    let is_solid = |du: usize, dv: usize| (front[v + dv] >> (u + du) & 1) as u8;
    (0..4).fold(0, |all, corner| {
        let (du, dv) = (corner % 2 * 2, corner / 2 * 2);
        let sides = is_solid(du, 1) + is_solid(1, dv);
        all | if sides == 2 { 0 } else { 3 - sides - is_solid(du, dv) } << (2 * corner)
    })
}

/// The diagonal joins the lighter pair of corners, so that a dark corner stays a corner.
fn quad_indices(face: usize, open: [usize; 4]) -> [u32; 6] {
    let mut corners = if open[0] + open[3] >= open[1] + open[2] { [0, 1, 3, 0, 3, 2] } else { [0, 1, 2, 1, 3, 2] };
    if matches!(face, 0 | 3 | 4) {
        corners.reverse();
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;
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
