//! The one shape of all that stops a walker, for the world's collision and for an export's.

use super::Placement;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::Class;
use glam::DVec3;

const FENCE_RADIUS_M: f64 = 0.1;

/// An upright slab with rounded ends. A wall's face has no radius, and a post no length.
#[derive(Debug, Clone, Copy)]
pub struct Obstacle {
    pub class: Class,
    pub ends: [Point; 2],
    pub radius: f64,
    /// Of its bottom and its top.
    pub heights: [f64; 2],
}

impl Obstacle {
    pub fn structure(ends: [Point; 2], radius: f64, heights: [f64; 2]) -> Self {
        Self { class: Class::Structure, ends, radius, heights }
    }

    pub fn fence(feet: [DVec3; 2], height: f64) -> Self {
        Self {
            class: Class::Fence,
            ends: feet.map(DVec3::truncate),
            radius: FENCE_RADIUS_M,
            heights: [feet[0].z.min(feet[1].z), feet[0].z.max(feet[1].z) + height],
        }
    }

    /// One with no thickness, for steps, where there is none to spare.
    pub fn railing(feet: [DVec3; 2], height: f64) -> Self {
        Self { radius: 0.0, ..Self::fence(feet, height) }
    }

    /// The face under an edge of raised ground. Where that slopes, it is as high as the lower end.
    pub fn ledge([a, b]: [DVec3; 2], bottom: f64) -> Self {
        Self { class: Class::Ground, ends: [a, b].map(DVec3::truncate), radius: 0.0, heights: [bottom, a.z.min(b.z)] }
    }

    /// The faces of a prism.
    pub fn sides(class: Class, outline: &[Point], heights: [f64; 2]) -> impl Iterator<Item = Self> {
        ring::edges(outline).map(move |(a, b)| Self { class, ends: [a, b], radius: 0.0, heights })
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.ends).grown(self.radius)
    }
}

impl From<&Placement> for Obstacle {
    fn from(placement: &Placement) -> Self {
        let ((ends, radius, height), foot) = (placement.obstacle(), placement.at.z);
        Self { class: placement.prop.class(), ends, radius, heights: [foot, foot + height] }
    }
}
