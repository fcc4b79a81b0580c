//! How a window is made, whether the facade's shader paints it, an export bakes it or it is built for a room.

use crate::config::Glazing;
use crate::geom::{Bounds, Point};
use glam::{DVec3, Vec3};

/// From a wall's outer face to its glass.
pub const REVEAL_M: f64 = 0.16;
pub const CURTAIN_WALL_REVEAL_M: f64 = 0.03;
/// Widths: of a frame, of a mullion or a transom, and of the bars between a casement's small panes.
pub const FRAME_M: f64 = 0.06;
pub const BAR_M: f64 = 0.056;
pub const LEADING_M: f64 = 0.03;
/// How far a surround reaches beside its window, and over it.
pub const SURROUND_M: Point = Point::new(0.13, 0.19);
/// How far a sill reaches beside its window, under it, and out from the wall.
pub const SILL_M: DVec3 = DVec3::new(0.08, 0.085, 0.075);
/// As a share of its window's width.
pub const SHUTTER: f64 = 0.48;
/// As shares of a window's height: the transoms of most windows, of a shop's and of a double-hung one.
pub const TRANSOMS: [f64; 3] = [0.68, 0.8, 0.5];
pub const LEADING: f64 = 0.36;
/// Linear colours.
pub const PALE_FRAME: Vec3 = Vec3::new(0.72, 0.71, 0.67);
pub const DARK_FRAME: Vec3 = Vec3::new(0.035, 0.038, 0.04);
pub const SURROUND_STONE: Vec3 = Vec3::new(0.56, 0.53, 0.46);

impl Glazing {
    /// Whether it is a home's, with a surround and perhaps curtains.
    pub(crate) fn is_sash(self) -> bool {
        !matches!(self, Self::Office | Self::Shop | Self::CurtainWall)
    }

    pub(crate) fn reveal(self) -> f64 {
        if self == Self::CurtainWall { CURTAIN_WALL_REVEAL_M } else { REVEAL_M }
    }

    /// Those that cross a window, from edge to edge. Its x runs along the wall and its y is up.
    pub(crate) fn bars(self, window: Bounds) -> Vec<Bounds> {
        let at = |share: f64| window.min + window.size() * share;
        let upright = |share: f64, width: f64| Bounds {
            min: window.min.with_x(at(share).x - width / 2.0),
            max: window.max.with_x(at(share).x + width / 2.0),
        };
        let level = |share: f64, width: f64| Bounds {
            min: window.min.with_y(at(share).y - width / 2.0),
            max: window.max.with_y(at(share).y + width / 2.0),
        };
        let (mullion, [usual, shop, hung]) = (upright(0.5, BAR_M), TRANSOMS.map(|share| level(share, BAR_M)));
        match self {
            Self::Office | Self::CurtainWall => vec![mullion],
            Self::Shop => vec![shop],
            Self::DoubleHung => vec![hung],
            Self::Sash | Self::Shuttered | Self::Arched => vec![mullion, usual],
            Self::Casement => {
                vec![mullion, usual, upright(0.25, LEADING_M), upright(0.75, LEADING_M), level(LEADING, LEADING_M)]
            }
        }
    }
}
