//! What a pattern says of a point, and how a texture holds that. `shaders/lib/pattern.glsl` reads it back.

use super::SIDE;
use crate::geom::Point;
use glam::IVec2;

#[derive(Debug, Clone, Copy)]
pub struct Texel {
    /// It multiplies the colour, and is at most 2.
    pub shade: f64,
    /// Of its relief.
    pub height_m: f64,
    /// A stencil's cover, or what a framing's paint leaves bare. For the rest, the share of the finish's gloss.
    pub alpha: f64,
}

impl Texel {
    pub const fn flat(shade: f64) -> Self {
        Self { shade, height_m: 0.0, alpha: 1.0 }
    }

    /// `slope` is rise over run, and is kept up to 45°.
    pub fn bytes(self, slope: Point) -> [u8; 4] {
        let [along_u, along_v] = slope.to_array().map(|it| (128.5 + 127.5 * it) as u8);
        [(self.shade * 127.5) as u8, along_u, along_v, (self.alpha * 255.0) as u8]
    }
}

/// Paints the unit square, which is so many metres wide, and repeats.
pub fn layer(side_m: f64, paint: impl Fn(Point) -> Texel) -> Vec<u8> {
    let cells = || (0..SIDE * SIDE).map(|i| IVec2::new(i % SIDE, i / SIDE));
    let texels: Vec<Texel> = cells().map(|cell| paint((cell.as_dvec2() + 0.5) / f64::from(SIDE))).collect();
    let height = |cell: IVec2| texels[(cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize].height_m;
    let per_run = f64::from(SIDE) / (2.0 * side_m);
    let slope =
        |cell: IVec2| Point::from(IVec2::AXES.map(|step| (height(cell + step) - height(cell - step)) * per_run));
    cells().zip(&texels).map(|(cell, texel)| texel.bytes(slope(cell))).collect::<Vec<_>>().into_flattened()
}
