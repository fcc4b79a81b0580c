//! Where the eye is, and the volume that it sees.

use crate::geom::Bounds3;
use glam::{DMat3, DVec3};

/// Shaders move vertices by a hair, and the `normals` effect draws beyond them.
const MARGIN_M: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    pub eye: DVec3,
    /// A unit vector.
    pub forward: DVec3,
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// How far it is turned about `forward`, in degrees: clockwise for its holder, so that its right side dips.
    pub roll: f64,
}

impl Camera {
    pub const DEFAULT_FOV: f64 = 60.0;

    pub fn looking_at(eye: DVec3, target: DVec3) -> Self {
        Self { eye, forward: (target - eye).normalize_or(DVec3::Y), fov: Self::DEFAULT_FOV, roll: 0.0 }
    }

    /// Right, up and forward, as columns. Looking straight down puts north at the top.
    pub fn axes(&self) -> DMat3 {
        let right = self.forward.cross(DVec3::Z).normalize_or(DVec3::X);
        let (up, (sin, cos)) = (right.cross(self.forward), libm::sincos(self.roll.to_radians()));
        DMat3::from_cols(right * cos - up * sin, up * cos + right * sin, self.forward)
    }

    /// Half the picture's width and height, one metre from the eye.
    pub fn half_extent(&self, aspect: f64) -> glam::DVec2 {
        glam::DVec2::new(aspect, 1.0) * (self.fov.to_radians() / 2.0).tan()
    }

    /// `aspect` is the picture's width over its height.
    pub fn frustum(&self, aspect: f64) -> Frustum {
        let (axes, half) = (self.axes(), self.half_extent(aspect));
        let sides = [(axes.x_axis, half.x), (axes.y_axis, half.y)].into_iter();
        let normals = sides
            .flat_map(|(axis, half)| [self.forward * half + axis, self.forward * half - axis].map(DVec3::normalize))
            .chain([self.forward]);
        Frustum { planes: normals.map(|normal| (normal, normal.dot(self.eye))).collect() }
    }
}

/// A convex volume: the points `p` with `normal · p ≥ least` for every plane.
#[derive(Debug, Clone, Default)]
pub struct Frustum {
    planes: Vec<(DVec3, f64)>,
}

impl Frustum {
    /// Culls nothing.
    pub fn everything() -> Self {
        Self::default()
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn planes(&self) -> &[(DVec3, f64)] {
        &self.planes
    }

    /// Adds the two planes that lie `reach` either side of `centre` along a unit `axis`.
    #[must_use]
    pub fn between(mut self, centre: DVec3, axis: DVec3, reach: f64) -> Self {
        self.planes.extend([axis, -axis].map(|normal| (normal, normal.dot(centre) - reach)));
        self
    }

    /// Keeps only what is above a height.
    #[must_use]
    pub fn above(mut self, height: f64) -> Self {
        self.planes.push((DVec3::Z, height));
        self
    }

    /// Keeps only the side of a plane through a point that its unit normal points to.
    #[cfg(feature = "viewer")]
    #[must_use]
    pub(crate) fn beyond(mut self, point: DVec3, normal: DVec3) -> Self {
        self.planes.push((normal, normal.dot(point)));
        self
    }

    /// Whether all of the box is inside.
    pub(crate) fn holds(&self, bounds: Bounds3) -> bool {
        let (centre, half) = ((bounds.min + bounds.max) / 2.0, (bounds.max - bounds.min) / 2.0);
        self.planes.iter().all(|&(normal, least)| normal.dot(centre) - normal.abs().dot(half) >= least)
    }

    /// A volume that holds all that this one passes through as it moves along `direction`, and a margin.
    #[must_use]
    pub fn swept(mut self, direction: DVec3, margin: f64) -> Self {
        self.planes.retain(|(normal, _)| normal.dot(direction) >= 0.0);
        self.planes.iter_mut().for_each(|(_, least)| *least -= margin);
        self
    }

    pub fn may_see_ball(&self, centre: DVec3, radius: f64) -> bool {
        self.planes.iter().all(|&(normal, least)| normal.dot(centre) + radius + MARGIN_M >= least)
    }

    /// False only if the box is surely outside.
    pub fn may_see(&self, bounds: Bounds3) -> bool {
        let reaches = |&(normal, least): &(DVec3, f64)| {
            normal.dot(DVec3::select(normal.cmpgt(DVec3::ZERO), bounds.max + MARGIN_M, bounds.min - MARGIN_M)) >= least
        };
        !bounds.is_empty() && self.planes.iter().all(reaches)
    }
}
