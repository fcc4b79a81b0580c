//! The scene graph: nodes with transforms, meshes and lights, and what a camera sees of them.

mod camera;
mod graph;
mod light;

pub use camera::{Camera, Frustum};
pub use graph::{Node, NodeId, Scene};
pub use light::{Light, LightShape};

use crate::geom::Bounds3;
use crate::mesh::{Instance, Material, Mesh};
use glam::{DAffine3, DVec3, Vec2, Vec3};
use std::sync::Arc;

/// A mesh and its material, drawn once or as many instances in one call.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Drawable {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub instances: Option<Arc<Vec<Instance>>>,
}

impl Drawable {
    pub fn new(mesh: impl Into<Arc<Mesh>>, material: impl Into<Arc<Material>>) -> Self {
        Self { mesh: mesh.into(), material: material.into(), instances: None }
    }

    #[must_use]
    pub fn instanced(self, instances: Vec<Instance>) -> Self {
        Self { instances: Some(Arc::new(instances)), ..self }
    }

    pub fn triangles(&self) -> usize {
        self.mesh.triangles() * self.instances.as_ref().map_or(1, |instances| instances.len())
    }

    fn bounds(&self) -> Bounds3 {
        let place = |instance: &Instance| {
            let turn = Vec2::from(instance.turn).as_dvec2();
            let placement = DAffine3::from_cols(
                turn.extend(0.0),
                turn.perp().extend(0.0),
                DVec3::Z * turn.length(),
                Vec3::from(instance.offset).into(),
            );
            self.mesh.bounds().transformed(&placement)
        };
        self.instances
            .as_ref()
            .map_or(self.mesh.bounds(), |instances| instances.iter().map(place).fold(Bounds3::EMPTY, Bounds3::union))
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
    /// Counts of the nodes that have something to draw.
    pub drawn: usize,
    pub culled: usize,
}

#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Draw<'a> {
    pub drawable: &'a Drawable,
    pub to_world: DAffine3,
    /// From the eye to the node's bounds.
    pub distance: f64,
}
