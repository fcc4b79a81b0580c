//! How a crown's leaves shade each other.

use super::skeleton::GOLDEN_ANGLE;
use crate::geom::{Bounds3, heading};
use glam::{DVec3, IVec3};

const RAYS: usize = 10;
/// The sine of the lowest ray's elevation. Some light comes back from the ground.
const LOWEST_RAY: f64 = -0.4;

/// The leaves' optical depth across each cube of a lattice.
pub struct Canopy {
    corner: DVec3,
    cube_m: f64,
    size: IVec3,
    depths: Vec<f64>,
    rays: [DVec3; RAYS],
}

/// The light that reaches a point.
pub struct Skylight {
    /// From 0 to 1.
    pub openness: f64,
    /// The way that most of it comes from.
    pub way: DVec3,
}

impl Canopy {
    /// Each of `sprays` is the middle of a card of this side.
    pub fn new(sprays: &[DVec3], spray_m: f64) -> Self {
        /// A card is under half leaves, and about as large as a face of a cube.
        const DEPTH_A_CARD: f64 = 0.4;
        let (bounds, cube_m) = (Bounds3::of(sprays.iter().copied()), spray_m);
        let size = ((bounds.max - bounds.min) / cube_m).as_ivec3() + 1;
        let rays = std::array::from_fn(|i| {
            let up = 1.0 - (1.0 - LOWEST_RAY) * (i as f64 + 0.5) / RAYS as f64;
            (heading(i as f64 * GOLDEN_ANGLE) * (1.0 - up * up).sqrt()).extend(up)
        });
        let depths = vec![0.0; size.element_product() as usize];
        let mut canopy = Self { corner: bounds.min, cube_m, size, depths, rays };
        for &at in sprays {
            if let Some(cube) = canopy.cube(canopy.in_cubes(at)) {
                canopy.depths[cube] += DEPTH_A_CARD;
            }
        }
        canopy
    }

    fn in_cubes(&self, at: DVec3) -> DVec3 {
        (at - self.corner) / self.cube_m
    }

    fn cube(&self, at: DVec3) -> Option<usize> {
        let cube = at.as_ivec3();
        let is_inside = at.min_element() >= 0.0 && cube.cmplt(self.size).all();
        is_inside.then(|| ((cube.z * self.size.y + cube.y) * self.size.x + cube.x) as usize)
    }

    pub fn skylight(&self, at: DVec3) -> Skylight {
        const STEPS: u32 = 6;
        /// Leaves pass on some of what they stop, so that no part of a crown is black.
        const LEAST_OPENNESS: f64 = 0.14;
        let (start, mut open, mut way) = (self.in_cubes(at), 0.0, DVec3::ZERO);
        for ray in self.rays {
            let cubes = (0..STEPS).filter_map(|step| self.cube(start + ray * (0.7 + f64::from(step))));
            let depth: f64 = cubes.map(|cube| self.depths[cube]).sum();
            // Near enough to exp(-depth).
            let clear = 1.0 / (1.0 + depth * (1.0 + depth));
            open += clear / RAYS as f64;
            way += ray * clear;
        }
        Skylight { openness: (LEAST_OPENNESS + 1.15 * open).min(1.0), way: way.normalize_or(DVec3::Z) }
    }
}
