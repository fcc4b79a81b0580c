//! The sRGB curve (IEC 61966-2-1), by which other programs read a picture's colours.

use super::Texel;
use glam::Vec3;
use std::sync::LazyLock;

/// An opaque texel of a linear colour.
pub fn srgb(colour: Vec3) -> Texel {
    const STEPS: f32 = 4095.0;
    static CURVE: LazyLock<[u8; 4096]> = LazyLock::new(|| {
        std::array::from_fn(|step| {
            let light = step as f32 / STEPS;
            let shade = if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 };
            (shade * 255.0).round() as u8
        })
    });
    colour.extend(1.0).to_array().map(|part| CURVE[(part.min(1.0) * STEPS + 0.5) as usize])
}

/// A texel's linear colour.
pub fn from_srgb([red, green, blue, _]: Texel) -> Vec3 {
    static CURVE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| {
            let shade = byte as f32 / 255.0;
            if shade <= 0.04045 { shade / 12.92 } else { libm::powf((shade + 0.055) / 1.055, 2.4) }
        })
    });
    [red, green, blue].map(|byte| CURVE[usize::from(byte)]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each level of a tileset is made from the last, so any drift would add up.
    #[test]
    fn every_shade_comes_back_as_it_was() {
        for texel in (0..=255).map(|byte| [byte, byte, byte, 255]) {
            assert_eq!(srgb(from_srgb(texel)), texel);
        }
        assert_eq!(srgb(Vec3::new(0.0097, 0.181, 0.5)), [25, 118, 188, 255]);
    }
}
