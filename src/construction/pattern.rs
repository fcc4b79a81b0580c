//! The city's surface patterns, painted at start-up. Each is a shade about mid-grey that multiplies a colour.

mod indoor;
mod ironwork;
pub mod paving;
mod roofs;
mod texel;
pub mod walls;
pub mod wear;

pub use ironwork::Ironwork;
pub use texel::{Texel, layer};

use super::backdrop::Backdrop;
use super::framing;
use super::stencil::Stencil;
use crate::config::Pattern::{self, *};
use crate::config::Surfacing;
use crate::geom::Point;
use crate::mesh::{Colour, Finish, TextureStack};
use crate::noise::Seed;
use glam::IVec2;
use rayon::prelude::*;
use std::ops::Range;

pub const SIDE: i32 = 256;

/// A smooth finish, with a glow after dusk.
pub const fn glossy(colour: u32, gloss: u8, glow: u8) -> Finish {
    Finish { detail: [Smooth as u8, 8, gloss, glow], ..Finish::plain(Colour(colour)) }
}

impl Pattern {
    /// The shade at a point of the unit square, where 1 leaves the colour as it is.
    fn shade(self, at: Point) -> f64 {
        let grain = speckle(at, SIDE) - 0.5;
        let blotch = |cells: i32| blotches(at, cells) - 0.5;
        match self {
            Lawn => 1.0 + 0.4 * grain + 0.25 * blotch(7) + 0.3 * blotch(41),
            Floorboards | Grain => indoor::timber(at, self == Floorboards),
            Parquet => indoor::parquet(at),
            Squares => indoor::squares(at, 8, 0.0),
            Chequer => indoor::squares(at, 6, 0.9),
            Encaustic => indoor::encaustic(at),
            Metro => indoor::metro(at),
            Carpet => 1.0 + 0.2 * grain,
            Terrazzo => indoor::terrazzo(at),
            Marble => indoor::marble(at),
            Stripes => indoor::stripes(at),
            Sprigs => indoor::sprigs(at),
            Trellis => indoor::trellis(at),
            Cloth => indoor::cloth(at),
            Kilim => indoor::kilim(at),
            CeilingTiles => indoor::squares(at, 4, 0.0) * (1.0 + 0.08 * grain),
            _ => 1.0,
        }
    }

    fn texel(self, at: Point) -> Texel {
        match self {
            Asphalt => paving::asphalt(at),
            Slabs => paving::slabs(at),
            Setts => paving::setts(at),
            Gravel => paving::gravel(at),
            Concrete => paving::concrete(at),
            Flags => paving::flags(at),
            Pavers => paving::pavers(at),
            Plaster => walls::plaster(at),
            Brick => walls::brick(at),
            Ashlar => walls::ashlar(at),
            Rubble => walls::rubble(at),
            Boards => walls::boards(at),
            Sheet => walls::sheet(at),
            Tiles => roofs::tiles(at),
            Pantiles => roofs::pantiles(at),
            _ if self.is_framing() => framing::texel(self, at, walls::plaster(at)),
            _ => Texel::flat(self.shade(at)),
        }
    }

    /// The side of one repeat.
    pub(super) fn side_m(self) -> f64 {
        16.0 / f64::from(self.in_colour(Colour::WHITE).detail[1])
    }
}

impl Surfacing {
    pub(super) const fn finish(&self) -> Finish {
        self.pattern.in_colour(Colour(self.color.0))
    }
}

/// The patterns, the stencils, the ironwork, then the facades' backdrops.
pub fn paint_all() -> TextureStack {
    let surfaces = Pattern::ALL.par_iter().map(|pattern| layer(pattern.side_m(), |at| pattern.texel(at)));
    let texel = |shade: Option<f64>| {
        Texel { alpha: f64::from(shade.is_some()), ..Texel::flat(shade.unwrap_or(0.9)) }.bytes(Point::ZERO)
    };
    let stencils = Stencil::ALL.par_iter().map(|stencil| stencil.paint().into_iter().flat_map(texel).collect());
    let ironwork = Ironwork::ALL.par_iter().map(|piece| layer(piece.size_m().x, |at| piece.texel(at)));
    let backdrops = Backdrop::ALL.par_iter().map(|backdrop| backdrop.paint());
    let layers = surfaces.chain(stencils).chain(ironwork).chain(backdrops).collect();
    TextureStack { side: SIDE as u32, layers, is_crisp: false }
}

pub const STENCIL_LAYERS: Range<u8> = Pattern::ALL.len() as u8..(Pattern::ALL.len() + Stencil::ALL.len()) as u8;
pub const IRONWORK_LAYERS: Range<u8> = STENCIL_LAYERS.end..STENCIL_LAYERS.end + Ironwork::ALL.len() as u8;

pub fn layer_name(layer: u8) -> &'static str {
    match Pattern::ALL.get(usize::from(layer)) {
        Some(pattern) => pattern.name(),
        None if STENCIL_LAYERS.contains(&layer) => "cutout",
        None => "ironwork",
    }
}

fn speckle(at: Point, cells: i32) -> f64 {
    Seed(1).at((at * f64::from(cells)).as_ivec2()).unit()
}

/// Smooth noise that tiles.
fn blotches(at: Point, cells: i32) -> f64 {
    let scaled = at * f64::from(cells);
    let eased = scaled.fract().map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |x: i32, y: i32| Seed(cells as u64).at((scaled.as_ivec2() + IVec2::new(x, y)) % cells).unit();
    let row = |y: i32| corner(0, y) * (1.0 - eased.x) + corner(1, y) * eased.x;
    row(0) * (1.0 - eased.y) + row(1) * eased.y
}
