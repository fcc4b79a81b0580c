//! The city's surface patterns, painted at start-up. Each is a shade about mid-grey that multiplies a colour.

mod indoor;
mod ironwork;
pub mod paving;
mod texel;
pub mod wear;

pub use ironwork::Ironwork;
pub use texel::{Texel, layer};

use super::framing;
use super::stencil::Stencil;
use crate::config::Pattern::{self, *};
use crate::config::Surfacing;
use crate::geom::Point;
use crate::mesh::{Colour, Finish, TextureStack};
use crate::noise::Seed;
use glam::IVec2;
use rayon::prelude::*;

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
        let laid = |units: (i32, i32), joint: f64, joint_shade: f64, spread: f64| match bond(at, units, joint) {
            Some(own) => 1.0 + spread * (own - 0.5),
            None => joint_shade,
        };
        match self {
            Plaster | BracedTimbers | CrossedTimbers | CloseTimbers => 1.0 + 0.05 * grain + 0.06 * blotch(6),
            Brick => laid((9, 26), 0.004, 1.45, 0.5) * (0.93 + 0.1 * grain),
            Ashlar => laid((2, 4), 0.004, 0.68, 0.13) * (1.0 + 0.07 * grain + 0.08 * blotch(12)),
            Boards => (1.1 - 0.5 * (at.y * 12.0).fract().powi(6)) * (0.97 + 0.04 * grain),
            Sheet => 1.0 + 0.16 * libm::sin(at.x * 8.0 * std::f64::consts::TAU) + 0.05 * blotch(4),
            Lawn => 1.0 + 0.4 * grain + 0.25 * blotch(7) + 0.3 * blotch(41),
            Tiles => {
                laid((16, 12), 0.003, 0.7, 0.4) * (1.2 - 0.6 * (at.y * 12.0).fract().powi(3)) * (0.97 + 0.2 * blotch(5))
            }
            Pantiles => {
                let (column, course) = (at.x * 14.0, at.y * 10.0);
                let barrel = libm::sin(column.fract() * std::f64::consts::PI).sqrt();
                let own = Seed(4).at(Point::new(column, course).as_ivec2()).unit() - 0.5;
                (0.3 + 0.95 * barrel) * (1.05 - 0.3 * course.fract().powi(4)) * (1.0 + 0.32 * own + 0.2 * blotch(5))
            }
            Rubble => stones(at, IVec2::new(6, 10), 0.09).map_or(0.68, |own| 0.85 + 0.45 * own) * (1.0 + 0.16 * grain),
            Panels | Spandrels => 1.0 + 0.1 * grain + 0.08 * blotch(9),
            Floorboards | Grain => indoor::timber(at, self == Floorboards),
            Parquet => indoor::parquet(at),
            Squares => indoor::squares(at, 8, 0.0),
            Chequer => indoor::squares(at, 6, 0.9),
            Encaustic => indoor::encaustic(at),
            Metro => laid((6, 12), 0.002, 0.72, 0.06),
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
            _ if self.is_framing() => {
                let (shade, painted) = framing::texel(self, at);
                Texel { alpha: 1.0 - painted, ..Texel::flat(self.shade(at) * shade) }
            }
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

/// The patterns, then the stencils, then the ironwork.
pub fn paint_all() -> TextureStack {
    let surfaces = Pattern::ALL.par_iter().map(|pattern| layer(pattern.side_m(), |at| pattern.texel(at)));
    let texel = |shade: Option<f64>| {
        Texel { alpha: f64::from(shade.is_some()), ..Texel::flat(shade.unwrap_or(0.9)) }.bytes(Point::ZERO)
    };
    let stencils = Stencil::ALL.par_iter().map(|stencil| stencil.paint().into_iter().flat_map(texel).collect());
    let ironwork = Ironwork::ALL.par_iter().map(|piece| layer(piece.size_m().x, |at| piece.texel(at)));
    let layers = surfaces.chain(stencils).chain(ironwork).collect();
    TextureStack { side: SIDE as u32, layers, is_crisp: false }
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

/// Units in courses, each course half a unit along from the last: the unit's own number, or none in a joint.
fn bond(at: Point, (across, courses): (i32, i32), joint: f64) -> Option<f64> {
    let counts = IVec2::new(across, courses).as_dvec2();
    let scaled = at * counts + Point::X * 0.5 * (at.y * counts.y).floor();
    (scaled.fract() / counts)
        .cmpgt(Point::splat(2.0 * joint))
        .all()
        .then(|| Seed(2).at(scaled.as_ivec2() % IVec2::new(across, courses)).unit())
}

/// Irregular stones, as the cells around jittered points (Worley, 1996): the stone's own number, or none in a joint.
fn stones(at: Point, counts: IVec2, joint: f64) -> Option<f64> {
    let scaled = at * counts.as_dvec2();
    let (mut nearest, mut second, mut own) = (f64::MAX, f64::MAX, 0.0);
    for i in 0..9 {
        let cell = scaled.as_ivec2() + IVec2::new(i % 3 - 1, i / 3 - 1);
        let seed = Seed(5).at(cell.rem_euclid(counts));
        let jitter = Point::new(seed.numbered(0).unit(), seed.numbered(1).unit());
        let distance = scaled.distance(cell.as_dvec2() + 0.1 + 0.8 * jitter);
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, own) = (distance, seed.unit());
        }
    }
    (second - nearest > 1.5 * joint).then_some(own)
}
