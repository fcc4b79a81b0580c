//! Number plates, route numbers and a taxi's sign: a rectangle for each character, which the shader chooses.

use super::finishes::{Role, fixed, made_of};
use crate::geom::Point;
use crate::mesh::{Finish, MeshBuilder, TextureStack};
use ab_glyph::{Font, FontRef};
use glam::DVec3;

/// The layers of the letters' texture. `shaders/vehicle.vert` counts on this order.
const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNPRSTUVWXYZ ";
const SIDE: usize = 48;
pub const PLATE_SIZE_M: Point = Point::new(0.52, 0.11);

#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    Plate,
    Route,
    Taxi,
}

/// Upright, and about its middle.
#[derive(Clone, Copy)]
pub struct Sign {
    pub text: Text,
    pub middle: DVec3,
    pub facing: Point,
    pub size: Point,
}

impl Sign {
    /// Just before a blank one on the vehicle's nose (1) or its tail (−1).
    pub fn plate(x: f64, z: f64, end: f64) -> Self {
        Self {
            text: Text::Plate,
            middle: DVec3::new(x + 0.002 * end, 0.0, z),
            facing: Point::X * end,
            size: PLATE_SIZE_M,
        }
    }

    pub fn mirrored(self) -> Self {
        Self { middle: self.middle.with_y(-self.middle.y), facing: self.facing.with_y(-self.facing.y), ..self }
    }

    pub fn build(&self, mesh: &mut MeshBuilder) {
        let numbered = |mut finish: Finish, number: usize| {
            finish.detail[0] = number as u8;
            finish
        };
        let mut write = |[from, to]: [f64; 2], finish: Finish| {
            let corner = |along: f64, uv: Point| {
                let offset = (self.facing.perp() * (along - 0.5) * self.size.x).extend((uv.y - 0.5) * self.size.y);
                // The texture repeats, so its outermost texels are left out.
                (self.middle + offset, self.facing.extend(0.0), uv * 0.96 + 0.02)
            };
            mesh.fan(
                [(from, Point::ZERO), (to, Point::X), (to, Point::ONE), (from, Point::Y)].map(|it| corner(it.0, it.1)),
                finish,
            );
        };
        let layer = |character: char| CHARACTERS.find(character).unwrap_or(CHARACTERS.len() - 1);
        match self.text {
            Text::Plate => {
                write([0.0, 0.07], numbered(made_of(Role::SignLetter, 0x27489A, 90), layer(' ')));
                let starts = [0.09, 0.205, 0.365, 0.48, 0.595, 0.755, 0.87];
                for (place, start) in starts.into_iter().enumerate() {
                    write([start, start + 0.115], numbered(made_of(Role::PlateLetter, 0xE8E8E2, 90), place));
                }
            }
            Text::Route => {
                for place in 0..3 {
                    let span = [place, place + 1].map(|edge| edge as f64 / 3.0);
                    write(span, numbered(made_of(Role::RouteDigit, 0xFFA21E, 60), place));
                }
            }
            Text::Taxi => {
                for (place, letter) in "TAXI".chars().enumerate() {
                    let span = [place, place + 1].map(|edge| edge as f64 / 4.0);
                    write(span, numbered(made_of(Role::SignLetter, TAXI_SIGN.colour.0, 90), layer(letter)));
                }
            }
        }
    }
}

pub const TAXI_SIGN: Finish = super::finishes::with_role(Role::Backlit, fixed(0xF6E9A8, 90));

/// Each character in white on black, stretched to fill a layer.
pub fn letters() -> TextureStack {
    /// Hack's advance is 0.52 of this scale's x, and its capitals 0.63 of its y.
    const SCALE: ab_glyph::PxScale = ab_glyph::PxScale { x: SIDE as f32 * 1.8, y: SIDE as f32 * 1.16 };
    const BASELINE: f32 = SIDE as f32 * 0.865;
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).ok();
    let layer = |character: char| {
        let mut ink = vec![0u8; SIDE * SIDE];
        // Striking it several times makes it bold.
        for (across, down) in [(0.0, -0.6), (3.5, -0.6), (0.0, 0.6), (3.5, 0.6)] {
            let outline = font.as_ref().and_then(|font| {
                font.outline_glyph(font.glyph_id(character).with_scale_and_position(SCALE, (across, BASELINE + down)))
            });
            let Some(outline) = outline else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let (x, y) = (x as usize + corner.x as usize, y as usize + corner.y as usize);
                if x < SIDE && y < SIDE {
                    let texel = &mut ink[(SIDE - 1 - y) * SIDE + x];
                    *texel = (*texel).max((cover * 255.0) as u8);
                }
            });
        }
        ink.into_iter().flat_map(|cover| [cover, cover, cover, 255]).collect()
    };
    TextureStack { side: SIDE as u32, layers: CHARACTERS.chars().map(layer).collect(), is_crisp: false }
}
