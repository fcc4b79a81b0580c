//! The finishes that `materials/figure.glsl` draws.

use crate::mesh::{Colour, Finish, Material, Stage};

/// The variants of the shader. A software rasteriser runs every branch, so a face's painting is kept from the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Unpainted,
    Clothes,
    Faces,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Unpainted, Self::Clothes, Self::Faces];

    pub fn of(finish: Finish) -> Self {
        if Motif::Face.is_on(finish) {
            Self::Faces
        } else if Motif::Plain.is_on(finish) || Motif::Lamp.is_on(finish) {
            Self::Unpainted
        } else {
            Self::Clothes
        }
    }

    pub fn material(self) -> Material {
        let glsl = include_str!("../../../shaders/materials/figure.glsl");
        Material::new("materials/figure.glsl", glsl, Stage::Solid).defining(&format!("{self:?}").to_uppercase())
    }
}

/// What the shader paints over a colour, with an accent colour. The numbers are the shader's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motif {
    Plain = 0,
    Cloth = 1,
    Stripes = 2,
    Checks = 3,
    Buttons = 4,
    /// Open at the front, over a shirt in the accent colour.
    Lapels = 5,
    Print = 6,
    Denim = 7,
    Hair = 8,
    /// The accent is the hair's colour.
    Face = 9,
    Fingers = 10,
    /// The accent is the sole's colour.
    Shoe = 11,
    Lamp = 12,
    Zip = 13,
}

impl Motif {
    pub const fn of(self, colour: Colour, accent: Colour) -> Finish {
        let gloss = match self {
            Self::Plain | Self::Face | Self::Fingers => 110,
            Self::Hair | Self::Shoe => 125,
            Self::Zip => 100,
            _ => 25,
        };
        let [_, red, green, blue] = accent.0.to_be_bytes();
        Finish { detail: [self as u8, gloss, 0, 0], shape: [red, green, blue, 0], ..Finish::plain(colour) }
    }

    pub fn is_on(self, finish: Finish) -> bool {
        finish.detail[0] == self as u8
    }

    pub const fn in_colour(self, colour: Colour) -> Finish {
        self.of(colour, colour)
    }
}

pub const fn shiny(colour: Colour) -> Finish {
    Finish { detail: [Motif::Plain as u8, 150, 0, 0], ..Finish::plain(colour) }
}

/// The same, in the shade of something near: under a hem, or a chin.
pub const fn shaded(finish: Finish) -> Finish {
    Finish { openness: 120, ..finish }
}
