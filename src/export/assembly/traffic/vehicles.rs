//! The meshes of motor vehicles. One that moves has a part for each axle, so that its wheels can turn.

use super::keyframes;
use super::recording::Sample;
use crate::construction::{paint_of, running_gear};
use crate::export::assembly::convert::Sorter;
use crate::export::assembly::streets::shared_mesh;
use crate::export::assembly::{Job, Part, Primitive};
use crate::mesh::{Colour, Material, Mesh, Vertices};
use crate::traffic::{Vehicle, VehicleModel};
use glam::DVec3;
use std::collections::BTreeMap;
use std::sync::Arc;

type Shared = Arc<Vec<Primitive>>;

#[derive(Default)]
pub struct Vehicles {
    /// Without their wheels, by model and paint.
    bodies: BTreeMap<(VehicleModel, u32), Shared>,
    axles: BTreeMap<VehicleModel, Shared>,
}

impl Vehicles {
    /// Gives a vehicle's part its mesh, and its axles if it has any to turn.
    pub fn dress(&mut self, job: &Job, vehicle: &Vehicle, samples: &[Sample], part: &mut Part) {
        let (city, model, paint) = (job.world.city(), vehicle.model, paint_of(vehicle));
        let (meshes, moves) = (city.vehicle_meshes(model), samples[0].odometer < samples[samples.len() - 1].odometer);
        let (true, Some(wheels), Some((axles, radius))) = (moves, city.wheel_mesh(model), running_gear(model)) else {
            part.mesh = shared_mesh(job, &meshes, paint);
            return;
        };
        let body = self.bodies.entry((model, paint.0)).or_insert_with(|| {
            let mut sorter = Sorter::new(job.materials);
            for (mesh, material) in meshes.iter().filter(|(mesh, _)| !Arc::ptr_eq(mesh, &wheels.0)) {
                sorter.add_mesh(mesh, material, paint, |_| true);
            }
            sorter.finish().into()
        });
        let pair = self.axles.entry(model).or_insert_with(|| rear_wheels(job, &wheels, axles, radius).into());
        let rolling = keyframes::rolling(samples, radius);
        part.mesh = Some(body.clone());
        for (end, along) in ["rear", "front"].into_iter().zip(axles) {
            let axle = Part::new(format!("{}-{end}-axle", part.name), DVec3::new(along, 0.0, radius));
            part.children.push(Part { mesh: Some(pair.clone()), channels: vec![rolling.clone()], ..axle });
        }
    }
}

/// About their axle. The front ones are the same.
fn rear_wheels(
    job: &Job,
    (mesh, material): &(Arc<Mesh>, &Arc<Material>),
    [rear, front]: [f64; 2],
    radius: f64,
) -> Vec<Primitive> {
    let Vertices::Standard(vertices) = mesh.vertices() else { return Vec::new() };
    let is_rear = |triangle: &&[u32; 3]| f64::from(vertices[triangle[0] as usize].position[0]) < rear.midpoint(front);
    let mut sorter = Sorter::new(job.materials);
    sorter.add_triangles(mesh, mesh.indices().as_chunks().0.iter().filter(is_rear), material, Colour::WHITE);
    let mut primitives = sorter.finish();
    for corner in primitives.iter_mut().flat_map(|primitive| &mut primitive.corners) {
        corner.position[0] -= rear as f32;
        corner.position[1] -= radius as f32;
    }
    primitives
}
