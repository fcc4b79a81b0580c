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

/// Those of each model.
#[derive(Default)]
pub struct Axles(BTreeMap<VehicleModel, Arc<Vec<Primitive>>>);

/// Gives a vehicle's part its mesh, and its axles if it has any to turn.
pub fn dress(job: &Job, vehicle: &Vehicle, samples: &[Sample], axles: &mut Axles, part: &mut Part) {
    let (city, model) = (job.world.city(), vehicle.model);
    let mut meshes = city.vehicle_meshes(model);
    if samples[0].odometer < samples[samples.len() - 1].odometer
        && let Some((wheels, (places, radius))) = city.wheel_mesh(model).zip(running_gear(model))
    {
        meshes.retain(|(mesh, _)| !Arc::ptr_eq(mesh, &wheels.0));
        let mesh = axles.0.entry(model).or_insert_with(|| rear_wheels(job, &wheels, places, radius).into());
        let rolling = keyframes::rolling(samples, radius);
        for (end, along) in ["rear", "front"].into_iter().zip(places) {
            let axle = Part::new(format!("{}-{end}-axle", part.name), DVec3::new(along, 0.0, radius));
            part.children.push(Part { mesh: Some(mesh.clone()), channels: vec![rolling.clone()], ..axle });
        }
    }
    part.mesh = shared_mesh(job, &meshes, paint_of(vehicle));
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
