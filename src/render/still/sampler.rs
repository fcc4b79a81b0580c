//! Owen-scrambled Sobol points (Burley, 2020), shared out among pixels in Morton order, so that the errors of
//! neighbours cancel (Ahmed and Wonka, 2020).

use glam::{UVec2, Vec2};

/// One path's numbers.
pub struct Sampler {
    /// With its bits reversed.
    index: u32,
    dimension: u32,
}

impl Sampler {
    pub fn new(pixel: UVec2, sample: u32, samples: u32) -> Self {
        let place = spread(pixel.x) | spread(pixel.y) << 1;
        Self { index: (place.wrapping_mul(samples.next_power_of_two()) | sample).reverse_bits(), dimension: 0 }
    }

    /// The same path's numbers for another purpose, which do not depend on how many the first one takes.
    pub fn stream(&self, purpose: u32) -> Self {
        Self { index: self.index, dimension: purpose << 8 }
    }

    /// From 0 to just under 1, each way.
    #[inline]
    pub fn pair(&mut self) -> Vec2 {
        self.dimension += 1;
        let seed = hash(self.dimension);
        let first = scramble(self.index, seed).reverse_bits();
        // Sobol's second matrix is Pascal's triangle, which these steps multiply by.
        let mut second = first ^ first >> 16;
        for (shift, mask) in [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)] {
            second ^= second >> shift & mask;
        }
        Vec2::new(
            share(scramble(first, seed ^ 0x68BC_21EB).reverse_bits()),
            share(scramble(second, seed ^ 0x02E5_BE93).reverse_bits()),
        )
    }

    /// Plain noise.
    pub fn seed(&self) -> u32 {
        hash(self.index ^ hash(self.dimension))
    }
}

/// Wellons's `lowbias32`.
#[inline]
pub fn hash(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}

#[inline]
pub fn share(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Flips each bit by a hash of those below it (Laine and Karras, 2011), with Vegdahl's constants.
#[inline]
fn scramble(mut bits: u32, seed: u32) -> u32 {
    bits ^= bits.wrapping_mul(0x3D20_ADEA);
    bits = bits.wrapping_add(seed).wrapping_mul(seed >> 16 | 1);
    bits ^= bits.wrapping_mul(0x0552_6C56);
    bits ^ bits.wrapping_mul(0x53A2_2864)
}

/// Puts a zero between each two of the low 16 bits.
fn spread(mut bits: u32) -> u32 {
    for (shift, mask) in [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)] {
        bits = (bits | bits << shift) & mask;
    }
    bits
}

/// From the unit square to the unit disc, evenly (Shirley and Chiu, 1997).
#[inline]
pub fn in_disc(pair: Vec2) -> Vec2 {
    let at = 2.0 * pair - 1.0;
    let is_wide = at.x.abs() > at.y.abs();
    let (radius, other) = if is_wide { (at.x, at.y) } else { (at.y, at.x) };
    let angle = if radius == 0.0 { 0.0 } else { std::f32::consts::FRAC_PI_4 * other / radius };
    // Within 45°, the series is as good as a sine, and the same on every machine.
    let sine = angle * (1.0 - angle * angle * (1.0 / 6.0 - angle * angle / 120.0));
    let cosine = (1.0 - sine * sine).sqrt();
    radius * if is_wide { Vec2::new(cosine, sine) } else { Vec2::new(sine, cosine) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_pixels_of_sixteen_samples_fill_a_grid_of_eight_by_eight() {
        let pixels = [(6, 2), (7, 2), (6, 3), (7, 3)].map(UVec2::from);
        let points = pixels.iter().flat_map(|&pixel| (0..16).map(move |i| Sampler::new(pixel, i, 16).stream(3).pair()));
        let cells: std::collections::BTreeSet<[u32; 2]> = points.map(|it| (8.0 * it).as_uvec2().to_array()).collect();
        assert_eq!(cells.len(), 64);
    }
}
