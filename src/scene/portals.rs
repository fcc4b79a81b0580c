//! Enclosed spaces and the openings between them, which let a renderer skip what walls hide.

use crate::geom::{Bounds, Bounds3, Point, Polygon};
use glam::DVec3;

/// A space that is walled in all round, but for its portals. It may have any shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zone {
    /// The key of its [`PortalGraph`] in the scene.
    pub graph: u32,
    pub index: u32,
}

impl Zone {
    /// All that no other zone holds.
    pub const OUTSIDE: Self = Self { graph: 0, index: 0 };
}

/// An upright, rectangular way for light through a wall, in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Portal {
    /// In the middle of the wall's thickness.
    pub ends: [Point; 2],
    pub heights: [f64; 2],
    /// The wall's thickness.
    pub depth: f64,
    /// To the left of the way from its first end to its second, and to the right.
    pub zones: [Zone; 2],
    /// Nothing shows through a shut one, unless the eye is in it.
    pub is_shut: bool,
}

impl Portal {
    /// The unit direction towards its first zone.
    pub fn left(&self) -> Point {
        (self.ends[1] - self.ends[0]).normalize_or_zero().perp()
    }

    pub fn bounds(&self) -> Bounds3 {
        let Bounds { min, max } = Bounds::of(&self.ends).grown(self.depth / 2.0);
        Bounds3 { min: min.extend(self.heights[0]), max: max.extend(self.heights[1]) }
    }

    /// Whether a ball is in it or at its mouth, and clear of its sides.
    fn holds(&self, centre: DVec3, radius: f64) -> bool {
        let (offset, left) = (centre.truncate() - self.ends[0], self.left());
        offset.dot(left).abs() < self.depth / 2.0 + radius
            && (radius..self.ends[0].distance(self.ends[1]) - radius).contains(&offset.perp_dot(left))
            && (self.heights[0] + radius..self.heights[1] - radius).contains(&centre.z)
    }
}

/// An area between two heights, in the world.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Prism {
    pub outline: Polygon,
    pub heights: [f64; 2],
}

impl Prism {
    fn holds(&self, centre: DVec3, radius: f64) -> bool {
        (self.heights[0] + radius..self.heights[1] - radius).contains(&centre.z)
            && self.outline.contains(centre.truncate())
            && !self.outline.has_edge_within(centre.truncate(), radius)
    }

    pub fn meets(&self, centre: DVec3, radius: f64) -> bool {
        (self.heights[0] - radius..self.heights[1] + radius).contains(&centre.z)
            && self.outline.distance_to(centre.truncate()) < radius
    }
}

/// The zones within one solid. Its key in the scene is the `object` of that solid's occluders, which hide nothing
/// that shows through its portals.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PortalGraph {
    pub portals: Vec<Portal>,
    /// Each lies wholly within its zone. They need not fill it.
    pub spaces: Vec<(Zone, Prism)>,
    /// Together these hold the solid, and all its zones.
    pub hull: Vec<Prism>,
}

/// Where a ball lies in a [`PortalGraph`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    Outside,
    /// In one zone, given twice, or in the portal between two.
    Within([Zone; 2]),
    /// Perhaps in a wall, from where anything may show.
    Unknown,
}

impl PortalGraph {
    pub fn locate(&self, centre: DVec3, radius: f64) -> Whereabouts {
        if !self.hull.iter().any(|prism| prism.meets(centre, radius)) {
            Whereabouts::Outside
        } else if let Some(portal) = self.portals.iter().find(|portal| portal.holds(centre, radius)) {
            Whereabouts::Within(portal.zones)
        } else if let Some(&(zone, _)) = self.spaces.iter().find(|(_, space)| space.holds(centre, radius)) {
            Whereabouts::Within([zone; 2])
        } else {
            Whereabouts::Unknown
        }
    }
}
