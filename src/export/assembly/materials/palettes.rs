//! Tiny textures with a texel for each glow or finish, so that texture coordinates choose those and one material serves all.

use super::rounded::LEAST_ROUGHNESS;
use crate::export::assembly::Picture;
use crate::export::assembly::bake::{self, Canvas};
use crate::mesh::Factors;
use glam::{Vec2, Vec3};

/// Linear: white, warm white, yellow, amber, red, pink, green and blue.
const HUES: [[f32; 3]; 8] = [
    [1.0, 1.0, 1.0],
    [1.0, 0.8, 0.5],
    [1.0, 0.7, 0.08],
    [1.0, 0.37, 0.03],
    [1.0, 0.05, 0.02],
    [1.0, 0.08, 0.35],
    [0.07, 1.0, 0.3],
    [0.07, 0.42, 1.0],
];
const STRENGTHS: [f32; 4] = [0.06, 0.16, 0.4, 1.0];
/// Roughness runs along its palette in this many texels, and metalness up it.
const FINISHES: u32 = 8;

#[derive(Clone, Copy)]
pub struct Glow {
    hue: usize,
    strength: usize,
}

/// The first of these that differs least.
fn nearest<T>(choices: &[T], difference: impl Fn(&T) -> f32) -> usize {
    (0..choices.len()).min_by(|&a, &b| difference(&choices[a]).total_cmp(&difference(&choices[b]))).unwrap_or(0)
}

impl Glow {
    /// Their palette is one line of this many texels.
    pub const COUNT: usize = HUES.len() * STRENGTHS.len();
    pub const CELL: Vec2 = Vec2::new(1.0 / Self::COUNT as f32, 1.0);

    /// None if it is too faint to see.
    pub fn nearest(emission: Vec3) -> Option<Self> {
        let peak = emission.max_element();
        if peak < STRENGTHS[0] / 2.0 {
            return None;
        }
        // Square roots are about as even as the eye is.
        let hue = nearest(&HUES, |&hue| Vec3::from(hue).map(f32::sqrt).distance((emission / peak).map(f32::sqrt)));
        Some(Self { hue, strength: nearest(&STRENGTHS, |strength| (strength.sqrt() - peak.sqrt()).abs()) })
    }

    pub fn light(self) -> Vec3 {
        Vec3::from(HUES[self.hue]) * STRENGTHS[self.strength]
    }

    /// The bottom left of its cell.
    pub fn corner(self) -> Vec2 {
        Vec2::X * (self.strength * HUES.len() + self.hue) as f32 * Self::CELL
    }

    pub fn middle(self) -> Vec2 {
        self.corner() + Self::CELL / 2.0
    }
}

pub fn glows() -> Picture {
    let glow = |x: usize| Glow { hue: x % HUES.len(), strength: x / HUES.len() };
    Canvas::new([Glow::COUNT as u32, 1], true, |x, _| bake::srgb(glow(x as usize).light())).png()
}

/// Roughness in green and metal in blue.
pub fn finishes() -> Picture {
    let byte = |step: u32| (step * 255 / (FINISHES - 1)) as u8;
    Canvas::new([FINISHES; 2], true, |x, y| [255, byte(x).max(LEAST_ROUGHNESS), byte(y), 255]).png()
}

pub fn finish_place(factors: &Factors) -> Vec2 {
    ((Vec2::new(factors.roughness, factors.metalness) * (FINISHES - 1) as f32).round() + 0.5) / FINISHES as f32
}
