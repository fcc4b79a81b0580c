//! The cast iron that lies in a street. Each piece fills its texture once.

use super::{SIDE, Texel, blotches, speckle};
use crate::config::Pattern;
use crate::construction::stencil::Stencil;
use crate::geom::{Point, smoothstep};
use crate::mesh::{Colour, Finish};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ironwork {
    Manhole,
    /// Over a drain. Its slots run along v.
    Grating,
    /// Over a valve or cables.
    Lid,
}

impl Ironwork {
    pub const ALL: [Self; 3] = [Self::Manhole, Self::Grating, Self::Lid];

    pub const fn size_m(self) -> Point {
        match self {
            Self::Manhole => Point::splat(0.82),
            Self::Grating => Point::new(0.52, 0.36),
            Self::Lid => Point::new(0.6, 0.42),
        }
    }

    /// Its layer follows the stencils'.
    pub const fn in_colour(self, colour: Colour) -> Finish {
        let layer = (Pattern::ALL.len() + Stencil::ALL.len() + self as usize) as u8;
        Finish { detail: [layer, 16, 125, 0], ..Finish::plain(colour) }.with_metalness(4)
    }

    pub fn texel(self, at: Point) -> Texel {
        let off_middle = (at - 0.5) * 2.0;
        let out = if self == Self::Manhole { off_middle.length() } else { off_middle.abs().max_element() };
        let ridge = |along: f64, share: f64| smoothstep(0.0, 0.15, share - 2.0 * (along - along.round()).abs());
        let studs = |count: f64| ridge(at.x * count, 0.7) * ridge(at.y * count, 0.7);
        // From 0 in a groove to 1 on what wheels and feet polish, and −1 in a hole.
        let level = match (self, out) {
            (_, 0.86..) => 1.0,
            (_, 0.82..) => -0.7,
            (_, 0.74..) => 1.0,
            (Self::Manhole, ..0.24) => ridge(out * 9.0, 0.6),
            (Self::Manhole, _) => studs(15.0),
            (Self::Grating, _) => 2.0 * ridge(at.x * 10.0, 0.55).max(ridge(at.y - 0.5, 0.16)) - 1.0,
            (Self::Lid, _) => studs(11.0),
        };
        let rust = 0.8 + 0.3 * blotches(at, 5) + 0.2 * speckle(at, SIDE / 2);
        Texel { shade: (0.68 + 0.62 * level) * rust, height_m: 0.004 * level, alpha: 1.0 }
    }
}
