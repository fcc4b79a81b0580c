//! The room that a vehicle takes up, with its mirrors and signs.

use super::Level;
use crate::construction::{Constructor, Shape};
use crate::geom::Bounds3;
use crate::mesh::{Mesh, MeshBuilder, Vertices};
use crate::traffic::VehicleModel;
use glam::{DAffine3, DVec3, Vec3};

impl Constructor {
    /// None for a bicycle, whose triangles are placed before they are drawn.
    pub fn vehicle_shape(&self, model: VehicleModel) -> Option<Shape> {
        let parts = || self.vehicle_parts(model).iter().filter(|part| !part.is_shade());
        let mut stand_in = MeshBuilder::default();
        for part in parts().filter(|part| part.level == Level::Coarse) {
            stand_in.append(&part.mesh, &DAffine3::IDENTITY);
        }
        let bounds = Bounds3::of(parts().flat_map(|part| used_positions(&part.mesh)));
        (!bounds.is_empty()).then(|| Shape { bounds, stand_in: Some(stand_in.build().into()) })
    }
}

/// Of its triangles. A mesh's bounds may hold more, as room for what its shader does.
fn used_positions(mesh: &Mesh) -> impl Iterator<Item = DVec3> {
    let vertices = if let Vertices::Standard(vertices) = mesh.vertices() { &vertices[..] } else { &[] };
    mesh.indices().iter().filter_map(|&index| vertices.get(index as usize)).map(|it| Vec3::from(it.position).into())
}
