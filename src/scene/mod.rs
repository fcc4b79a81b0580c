//! The scene graph: nodes with transforms, meshes and lights, and what a camera sees of them.

mod camera;
mod graph;
mod light;
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
mod mover;
mod occluder;
// Only a renderer asks where an eye is.
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
mod portals;

pub use camera::{Camera, Frustum};
pub use graph::{Node, NodeId, Scene};
pub(crate) use light::Optics;
pub use light::{Light, LightShape};
pub(crate) use mover::Mover;
pub use occluder::Occluder;
#[cfg(feature = "viewer")]
pub(crate) use portals::Whereabouts;
pub(crate) use portals::{Portal, PortalGraph, Prism, Zone};

use crate::geom::Bounds3;
use crate::mesh::{Instance, Material, Mesh, RoomLight};
use glam::{DAffine3, DVec3, Vec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// A mesh and its material, drawn once or as many instances in one call.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Drawable {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub instances: Option<Arc<Vec<Instance>>>,
    /// The distances at which it, or each instance, shows. They are shares of the quality's detail distance.
    pub span: Range<f64>,
    pub casts_shadow: bool,
    /// Whether it is on its way somewhere, so that no snow lies on it and it keeps no rain off the ground.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) is_moving: bool,
    /// If it is indoors, this lights it in place of the sky and the scene's lights.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) room_light: Option<Arc<RoomLight>>,
    /// The zone that it lies in, given twice, or the two that it shows in.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) zones: [Zone; 2],
}

impl Drawable {
    pub fn new(mesh: impl Into<Arc<Mesh>>, material: impl Into<Arc<Material>>) -> Self {
        Self {
            mesh: mesh.into(),
            material: material.into(),
            instances: None,
            span: 0.0..f64::INFINITY,
            casts_shadow: true,
            is_moving: false,
            room_light: None,
            zones: [Zone::OUTSIDE; 2],
        }
    }

    #[must_use]
    pub fn instanced(self, instances: Vec<Instance>) -> Self {
        Self { instances: Some(Arc::new(instances)), ..self }
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn is_enclosed(&self) -> bool {
        self.zones != [Zone::OUTSIDE; 2]
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn casts(&self) -> bool {
        self.casts_shadow && self.material.stage <= crate::mesh::Stage::Cutout
    }

    pub fn triangles(&self) -> usize {
        self.mesh.triangles() * self.instances.as_ref().map_or(1, |instances| instances.len())
    }

    fn bounds(&self) -> Bounds3 {
        // Levels of detail go by an instance's origin, so the bounds hold that too.
        let own = self.mesh.bounds().union(Bounds3::of([DVec3::ZERO]));
        let place = |instance: &Instance| own.transformed(&instance.transform());
        self.instances
            .as_ref()
            .map_or(self.mesh.bounds(), |instances| instances.iter().map(place).fold(Bounds3::EMPTY, Bounds3::union))
    }

    /// What of it is in view. `bounds` are its own, in the world.
    fn seen(&self, to_world: DAffine3, bounds: Bounds3, sight: &Sight) -> Option<Draw<'_>> {
        let [near, far] = [self.span.start, self.span.end].map(|share| share * sight.detail_distance);
        let distance = bounds.distance_to(sight.eye);
        if distance >= far || !sight.frustum.may_see(bounds) {
            return None;
        }
        let draw = |chosen| Draw { drawable: self, to_world, bounds, distance, chosen, indices: None };
        let Some(all) = &self.instances else {
            return (distance >= near).then(|| draw(None));
        };
        let farthest = (bounds.min - sight.eye).abs().max((bounds.max - sight.eye).abs()).length();
        if farthest < near {
            return None;
        }
        if near <= distance && farthest < far && sight.frustum.holds(bounds) {
            return (!all.is_empty()).then(|| draw(None));
        }
        let (own, stretch) = (self.mesh.bounds(), to_world.matrix3.abs() * DVec3::ONE);
        let radius = own.min.abs().max(own.max.abs()).length() * stretch.max_element();
        let is_shown = |instance: &&Instance| {
            let at = to_world.transform_point3(Vec3::from(instance.offset).into());
            (near * near..far * far).contains(&at.distance_squared(sight.eye))
                && sight.frustum.may_see_ball(at, radius * f64::from(Vec2::from(instance.turn).length()))
        };
        let chosen: Vec<Instance> = all.iter().filter(is_shown).copied().collect();
        (!chosen.is_empty()).then(|| draw((chosen.len() < all.len()).then_some(chosen)))
    }
}

/// What the air and the water around the eye are like.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// Mist is thickest at this height.
    pub ground_level: f64,
    /// The height of the land under the eye, on which fog lies.
    pub local_ground: f64,
    /// How much of the streets' light comes back onto walls at night: 1 in a city, and 0 far from one.
    pub lamplight: f32,
    /// The surface of the water at the eye, if there is any.
    pub water_level: Option<f64>,
    /// Each number gives other clouds.
    pub cloud_seed: u16,
}

impl Surroundings {
    /// How far an eye is under the water, if it is.
    pub fn submersion(&self, eye: DVec3) -> Option<f64> {
        self.water_level.map(|level| level - eye.z).filter(|&depth| depth > 0.0)
    }
}

/// What to cull to.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Sight {
    pub frustum: Frustum,
    /// Levels of detail go by the distance from here.
    pub eye: DVec3,
    /// In metres: the unit of a [`Drawable`]'s span.
    pub detail_distance: f64,
    pub(crate) lights: WantedLights,
}

/// A city has thousands, which take longer to sort than its meshes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
pub(crate) enum WantedLights {
    All,
    /// Those that are not nightly.
    ByDay,
    None,
}

impl Sight {
    pub fn new(frustum: Frustum, eye: DVec3, detail_distance: f64) -> Self {
        Self { frustum, eye, detail_distance, lights: WantedLights::All }
    }
}

/// What culling hands to a renderer.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DrawList<'a> {
    /// By stage, then nearest first.
    pub draws: Vec<Draw<'a>>,
    /// In world space, nearest first.
    pub lights: Vec<Light>,
    /// Those of the nodes in view, each with its node's offset in the world.
    pub occluders: Vec<(&'a Occluder, DVec3)>,
    /// Counts of the nodes that have something to draw.
    pub drawn: usize,
    pub culled: usize,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Draw<'a> {
    pub drawable: &'a Drawable,
    pub to_world: DAffine3,
    pub bounds: Bounds3,
    /// From the eye to its bounds.
    pub distance: f64,
    /// The instances in view, where those are not all of them.
    pub chosen: Option<Vec<Instance>>,
    /// The corners of the triangles to draw, where those are not all of the mesh's.
    pub indices: Option<Vec<u32>>,
}

impl Draw<'_> {
    pub fn triangles(&self) -> usize {
        let copies = self.instances().map_or(1, <[Instance]>::len);
        copies * self.indices.as_ref().map_or(self.drawable.mesh.triangles(), |indices| indices.len() / 3)
    }

    /// Those to draw, if it is instanced.
    pub(crate) fn instances(&self) -> Option<&[Instance]> {
        self.chosen.as_ref().or(self.drawable.instances.as_deref()).map(Vec::as_slice)
    }
}
