//! A chunk of smooth ground: how deep in it each voxel's centre lies.

use crate::terrain::{CHUNK, Chunk, Column, PADDED};
use glam::{DVec3, IVec3, Vec3};

/// Coordinates run from −1 to `CHUNK`, as a [`Chunk`]'s do.
pub struct Volume {
    /// Counted up from height 0.
    pub layer: i32,
    /// Metres into the natural ground, negative in the air and in caves.
    pub(super) depths: Vec<f32>,
    /// A bit for each voxel that has been dug out: row `z * PADDED + y` has bit `x`, counted from the border.
    pub(super) dug: Vec<u64>,
}

impl Volume {
    /// A cave counts for the voxels up to this many columns beyond its wall.
    pub const CAVE_REACH: f64 = 1.25;

    /// `step` is the height of a voxel.
    pub fn under(columns: &[Column], layer: i32, step: f64) -> Self {
        let lowest = (f64::from(layer * CHUNK) - 0.5) * step;
        let first: Vec<f32> = columns.iter().map(|column| (column.height - lowest) as f32).collect();
        let mut depths = Vec::with_capacity(PADDED.pow(3));
        for z in 0..PADDED {
            let rise = z as f32 * step as f32;
            depths.extend(first.iter().map(|depth| depth - rise));
        }
        Self { layer, depths, dug: vec![0; PADDED * PADDED] }
    }

    /// A voxel's centre is this far outside a cave's wall.
    pub fn carve(&mut self, at: IVec3, distance: f64) {
        let depth = &mut self.depths[Chunk::index(at)];
        *depth = depth.min(distance as f32);
    }

    pub fn dig(&mut self, at: IVec3) {
        self.dug[Chunk::index(at) / PADDED] |= u64::from(self.is_solid(at)) << (at.x + 1);
    }

    pub fn is_dug(&self, at: IVec3) -> bool {
        self.dug[Chunk::index(at) / PADDED] >> (at.x + 1) & 1 == 1
    }

    pub fn is_solid(&self, at: IVec3) -> bool {
        self.depths[Chunk::index(at)] >= 0.0 && !self.is_dug(at)
    }

    /// Whether a point of the chunk, in voxels from its least corner, is in the ground.
    pub fn holds(&self, point: DVec3) -> bool {
        let (voxel, first) = (point.floor().as_ivec3(), (point - 0.5).floor());
        // The ground may swell into the empty voxel over a dug one, but it has gone with that.
        if self.is_dug(voxel) || self.is_dug(voxel - IVec3::Z) && !self.is_solid(voxel) {
            return false;
        }
        trilinear(self.cell(Chunk::index(first.as_ivec3())), (point - 0.5 - first).as_vec3()) >= 0.0
    }

    /// The depths at a cell's corners, x running fastest. `first` is the place of the least.
    pub(super) fn cell(&self, first: usize) -> [f32; 8] {
        std::array::from_fn(|i| self.depths[first + (i & 1) + (i >> 1 & 1) * PADDED + (i >> 2) * PADDED * PADDED])
    }

    /// A bit for each solid voxel, in the layout of `dug`.
    pub(super) fn solid_rows(&self) -> Vec<u64> {
        let row = |(depths, dug): (&[f32; PADDED], &u64)| {
            let (fours, rest) = depths.as_chunks::<4>();
            let mut air = u64::from(rest[0] < 0.0) << (PADDED - 2) | u64::from(rest[1] < 0.0) << (PADDED - 1);
            for (i, &four) in fours.iter().enumerate() {
                air |= u64::from(glam::Vec4::from(four).cmplt(glam::Vec4::ZERO).bitmask()) << (4 * i);
            }
            !(air | dug)
        };
        self.depths.as_chunks().0.iter().zip(&self.dug).map(row).collect()
    }
}

fn trilinear(cell: [f32; 8], at: Vec3) -> f32 {
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let rows = [0, 2, 4, 6].map(|i| mix(cell[i], cell[i + 1], at.x));
    mix(mix(rows[0], rows[1], at.y), mix(rows[2], rows[3], at.y), at.z)
}
