//! The user's models in a cell: buildings as instances, and platforms stretched to fit.

use super::{Batch, Constructor, Detail, batch_for};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::geom::ring;
use crate::mesh::{Class, Colour, Instance, Material, MeshBuilder};
use glam::{DAffine3, DVec3};
use std::sync::Arc;

impl Constructor {
    /// One batch for each part of each model, however many buildings use it.
    pub(super) fn model_batches(&self, buildings: &[usize], origin: DVec3, detail: Detail) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        for (i, building) in buildings.iter().map(|&i| (i, &self.plan.buildings[i])) {
            let Some((_, standing)) = &building.model else { continue };
            let offset = standing.centre.extend(building.base) - origin;
            let instance = Instance {
                label: Class::Building.object(self.building_id(i)),
                ..Instance::new(offset, standing.facing.perp(), standing.scale, Colour::WHITE)
            };
            for part in &standing.model.parts {
                let mesh = part.coarse.as_ref().filter(|_| detail == Detail::Far).unwrap_or(&part.mesh);
                let known = batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or(batches.len());
                batches.extend((known == batches.len()).then(|| Batch::new(mesh.clone(), part.material.clone())));
                batches[known].instances.get_or_insert_default().push(instance);
            }
        }
        batches
    }

    /// The platform mesh under a building, from the lowest ground there up to its floor.
    pub(super) fn lay_podium(
        &self,
        building: &Building,
        origin: DVec3,
        meshes: &mut Vec<(Arc<Material>, MeshBuilder)>,
    ) {
        let files = &building.style.grounds[self.plan.flats[building.flat].platform];
        let Some((outline, model)) = building.podium.as_ref().zip(files.mesh.as_ref()) else { return };
        let ground = outline.iter().map(|&corner| self.height(corner)).fold(f64::MAX, f64::min);
        // A mesh with no thickness lies at the floor.
        let bottom = if model.size.z > 0.0 { ground + KERB_HEIGHT_M } else { building.base - 0.01 };
        let size = model.size.max(DVec3::splat(1e-9));
        let stretch = DAffine3::from_cols(
            ((outline[1] - outline[0]) / size.x).extend(0.0),
            ((outline[3] - outline[0]) / size.y).extend(0.0),
            DVec3::Z * (building.base - 0.01 - bottom).max(1e-9) / size.z,
            ring::centroid(outline).extend(bottom),
        );
        for part in &model.parts {
            batch_for(meshes, &part.material, origin).append(&part.mesh, &stretch);
        }
    }
}
