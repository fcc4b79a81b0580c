//! A whole sky as five colours, so that a shader needs no texture to find its light in a direction.

use super::atmosphere::LUMINANCE;
use super::scattering::{SAMPLES, sample_directions};
use crate::gpu::Uniforms;
use glam::Vec3;

const TERMS: usize = 5;
const NAMES: [&str; TERMS] = ["sky_base", "sky_slope", "sky_band", "sky_halo", "sky_afterglow"];

/// The root of the radiance is the sum of these colours, each times its [`basis`]. So no fit gives negative light.
#[derive(Debug, Clone, Copy)]
pub struct SkyFit([Vec3; TERMS]);

/// `sky_colour` in `shaders/lib/atmosphere.glsl` has the same.
fn basis(direction: Vec3, to_sun: Vec3) -> [f32; TERMS] {
    let low = 1.0 / (1.0 + 2.0 * direction.z);
    let sunward = (0.5 + 0.5 * direction.dot(to_sun)).powi(4);
    [1.0, low, low.powi(4), sunward * low.powi(2), sunward * low.powi(8)]
}

impl SkyFit {
    /// By least squares of the relative error. The sun stands towards x.
    pub fn of(radiances: &[Vec3; SAMPLES], to_sun: Vec3) -> Self {
        let (mut matrix, mut colours) = ([[0.0_f64; TERMS]; TERMS], [glam::DVec3::ZERO; TERMS]);
        for (&direction, radiance) in sample_directions().iter().zip(radiances) {
            let (terms, weight) = (basis(direction, to_sun).map(f64::from), 1.0 / f64::from(radiance.dot(LUMINANCE)));
            for row in 0..TERMS {
                colours[row] += radiance.sqrt().as_dvec3() * terms[row] * weight;
                matrix[row] = std::array::from_fn(|column| matrix[row][column] + terms[row] * terms[column] * weight);
            }
        }
        // Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
        for pivot in 0..TERMS {
            for row in (0..TERMS).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / matrix[pivot][pivot];
                matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
                colours[row] -= factor * colours[pivot];
            }
        }
        Self(std::array::from_fn(|i| (colours[i] / matrix[i][i]).as_vec3()))
    }

    pub fn uniforms(&self) -> Uniforms<'static> {
        NAMES.into_iter().zip(self.0).fold(Uniforms::default(), |uniforms, (name, colour)| uniforms.with(name, colour))
    }
}
