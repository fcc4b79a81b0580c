//! A square picture that is painted in metres, and that repeats from side to side.

use crate::construction::pattern::SIDE;
use crate::geom::Point;
use crate::mesh::Colour;
use glam::{IVec2, Vec4};

/// From left to right, and from foot to top.
pub type Spans = [[f64; 2]; 2];

pub struct Canvas {
    /// From 0 to 255, in sRGB, from the bottom row up.
    texels: Vec<Vec4>,
    /// The place of its first corner, and a texel's size.
    origin: Point,
    texel_m: Point,
    /// What painting leaves in the alpha.
    pub alpha: u8,
}

impl Canvas {
    pub fn new([xs, ys]: Spans, colour: Colour, alpha: u8) -> Self {
        let (origin, size) = (Point::new(xs[0], ys[0]), Point::new(xs[1] - xs[0], ys[1] - ys[0]));
        let texels = vec![Vec4::from(colour.with_alpha(alpha).map(f32::from)); (SIDE * SIDE) as usize];
        Self { texels, origin, texel_m: size / f64::from(SIDE), alpha }
    }

    /// Changes each texel of a box, given where in that it is, from -1 to 1.
    fn change(&mut self, [xs, ys]: Spans, change: impl Fn(Point, &mut Vec4)) {
        let corner = |end: usize| ((Point::new(xs[end], ys[end]) - self.origin) / self.texel_m).round().as_ivec2();
        let (low, high) = (corner(0), corner(1).max(corner(0) + 1));
        for y in low.y.max(0)..high.y.min(SIDE) {
            for x in low.x..high.x {
                let within = ((IVec2::new(x, y) - low).as_dvec2() + 0.5) / (high - low).as_dvec2();
                change(2.0 * within - 1.0, &mut self.texels[(y * SIDE + x.rem_euclid(SIDE)) as usize]);
            }
        }
    }

    /// `shade` multiplies the colour, and leaves a texel as it was where it gives nothing.
    pub fn figure(&mut self, spans: Spans, colour: Colour, shade: impl Fn(Point) -> Option<f64>) {
        let paint = Vec4::from(colour.with_alpha(self.alpha).map(f32::from));
        self.change(spans, |within, texel| {
            if let Some(shade) = shade(within) {
                *texel = (paint * shade as f32).with_w(paint.w);
            }
        });
    }

    /// Lit from above.
    pub fn block(&mut self, spans: Spans, colour: Colour) {
        self.figure(spans, colour, |at| Some(0.93 + 0.07 * at.y));
    }

    pub fn ball(&mut self, centre: Point, radii: Point, colour: Colour) {
        let [low, high] = [centre - radii, centre + radii];
        let shade = |at: Point| if at.length() < 1.0 { Some(0.95 + 0.15 * at.y - 0.15 * at.x * at.x) } else { None };
        self.figure([[low.x, high.x], [low.y, high.y]], colour, shade);
    }

    /// Multiplies what is there by the first shade at the foot, and by the second at the top.
    pub fn shade(&mut self, spans: Spans, [foot, top]: [f64; 2]) {
        let shade = |at: Point| (foot + (top - foot) * (0.5 + 0.5 * at.y)) as f32;
        self.change(spans, |at, texel| *texel = (*texel * shade(at)).with_w(texel.w));
    }

    /// A pool of light, which is this much brighter in its middle.
    pub fn glow(&mut self, centre: Point, radii: Point, gain: f64) {
        let [low, high] = [centre - radii, centre + radii];
        let shade = |at: Point| (1.0 + gain * (1.0 - at.length()).max(0.0).powi(2)) as f32;
        self.change([[low.x, high.x], [low.y, high.y]], |at, texel| *texel = (*texel * shade(at)).with_w(texel.w));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.texels.into_iter().flat_map(|texel| texel.to_array().map(|part| part as u8)).collect()
    }
}
