//! Each pattern's scale and gloss.

use crate::config::Pattern::{self, *};
use crate::mesh::{Colour, Finish};

impl Pattern {
    /// For `materials/patterned.glsl`.
    pub const fn in_colour(self, colour: Colour) -> Finish {
        let (repeats_per_16_m, gloss) = match self {
            Asphalt => (8, 70),
            Lawn => (2, 25),
            Concrete => (4, 45),
            Slabs | Tiles | Flags => (4, 80),
            Setts => (8, 115),
            Pavers => (8, 65),
            Pantiles => (4, 45),
            Sheet => (8, 130),
            Smooth => (8, 110),
            Floorboards => (6, 105),
            Parquet => (12, 125),
            Squares | Chequer => (10, 150),
            Encaustic | Terrazzo => (16, 135),
            Metro => (18, 175),
            Marble => (8, 175),
            Carpet => (12, 0),
            Stripes | Sprigs | Trellis => (20, 35),
            Grain => (16, 95),
            Cloth => (40, 5),
            Kilim => (16, 0),
            CeilingTiles => (7, 10),
            _ => (8, 35),
        };
        Finish { detail: [self as u8, repeats_per_16_m, gloss, 0], ..Finish::plain(colour) }
    }
}
