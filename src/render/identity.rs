//! What tells one draw from another, for the maps that are made again only when what they show changes.

use crate::mesh::{Instance, Mesh};
use crate::scene::Draw;
use glam::DAffine3;
use std::sync::{Arc, Weak};

/// While this lasts, no other mesh or list of instances can take the same address.
pub struct Identity {
    mesh: Weak<Mesh>,
    instances: Option<Weak<Vec<Instance>>>,
    to_world: DAffine3,
    triangles: usize,
}

impl Identity {
    pub fn of(draw: &Draw) -> Self {
        let (mesh, instances) = (Arc::downgrade(&draw.drawable.mesh), draw.drawable.instances.as_ref());
        Self { mesh, instances: instances.map(Arc::downgrade), to_world: draw.to_world, triangles: draw.triangles() }
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.mesh.as_ptr(), it.instances.as_ref().map(Weak::as_ptr), it.to_world, it.triangles);
        key(self) == key(other)
    }
}
