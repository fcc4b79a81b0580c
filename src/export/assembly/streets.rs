//! What a cell of the city holds besides buildings: ground, bridges, furniture and lamps.

use super::convert::{Sorter, y_up};
use super::extent::cell_name;
use super::lights::lamp;
use super::{Detail, Job, Layer, Part, Primitive};
use crate::construction::{self, Cell, Placement, Prop};
use crate::mesh::{Class, Colour, Material, Mesh};
use crate::scene::Light;
use glam::DQuat;
use rayon::prelude::*;
use std::sync::Arc;

pub(super) fn cells(job: &Job, cells: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    let wanted = [Layer::Roads, Layer::Bridges, Layer::Furniture, Layer::Water, Layer::Lights]
        .into_iter()
        .any(|it| job.wants(it));
    cells.par_iter().step_by(stride).filter(|_| wanted).flat_map_iter(|&cell| one_cell(job, cell)).collect()
}

fn one_cell(job: &Job, place: [i32; 2]) -> Vec<(Layer, Part)> {
    // Only near ground is cut out of the rooms that are dug into it.
    let is_rough = job.options.detail == Detail::Low && !job.wants(Layer::Interiors);
    let detail = if is_rough { construction::Detail::Far } else { construction::Detail::Near };
    parts_of(job, &job.world.city().build_ground(place.into(), detail), place, &cell_name(place))
}

pub(super) fn parts_of(job: &Job, cell: &Cell, place: [i32; 2], name: &str) -> Vec<(Layer, Part)> {
    let sorter = || Sorter::new(job.materials).cutting(job.options.region, super::extent::square(place), cell.origin);
    let merged = || cell.batches.iter().filter(|batch| batch.instances.is_none());
    let mut parts = Vec::new();
    for class in
        [Class::Road, Class::Marking, Class::Sidewalk, Class::Ground, Class::Fence, Class::Signal, Class::Structure]
    {
        let (layer, mut sorter) = (if class == Class::Structure { Layer::Bridges } else { Layer::Roads }, sorter());
        for batch in merged().filter(|_| job.wants(layer)) {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |object| Class::of(object).0 == class);
        }
        parts.extend(
            Part::new(format!("{}-{name}", class.name()), cell.origin).with_mesh(sorter.finish()).map(|it| (layer, it)),
        );
    }
    if job.wants(Layer::Water) {
        let mut sorter = sorter();
        for batch in merged() {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |object| Class::of(object).0 == Class::Water);
        }
        parts.extend(
            Part::new(format!("pond-{name}"), cell.origin).with_mesh(sorter.finish()).map(|it| (Layer::Water, it)),
        );
    }
    if job.wants(Layer::Lights) {
        let is_own = |light: &Light| light.place().is_some_and(|at| job.owns(at.truncate()));
        for (number, light) in cell.tunnel_lamps.iter().enumerate().filter(|(_, light)| is_own(light)) {
            parts.push((Layer::Lights, lamp(format!("tunnel-{name}-{number}-light"), light)));
        }
    }
    for (number, placement) in cell.furniture.iter().enumerate().filter(|(_, it)| job.owns(it.at.truncate())) {
        let name = construction::furniture_name(placement, name, number);
        let light = placement.light().filter(|_| job.wants(Layer::Lights));
        parts.extend(light.map(|light| (Layer::Lights, lamp(format!("{name}-light"), &light))));
        parts.extend(
            job.wants(Layer::Furniture)
                .then(|| prop(job, cell, placement, name))
                .flatten()
                .map(|it| (Layer::Furniture, it)),
        );
    }
    parts
}

/// Tints are rounded, so that a few meshes serve all the trees.
fn prop(job: &Job, cell: &Cell, placement: &Placement, name: String) -> Option<Part> {
    let (city, mut rotation) = (job.world.city(), DQuat::from_rotation_y(crate::geom::angle_of(placement.heading)));
    let meshes: Vec<_> = if let Prop::Car(car) = placement.prop {
        let tilt = car.tilt();
        rotation *= DQuat::from_vec4(y_up(tilt.xyz()).extend(tilt.w));
        city.vehicle_meshes(car.model)
    } else {
        let nearest = cell.batches.iter().filter(|batch| batch.prop == Some(placement.prop) && batch.span.start == 0.0);
        nearest.map(|batch| (batch.mesh.clone(), &batch.material)).collect()
    };
    let tint = Colour(placement.tint.0 & 0xF0F0F0 | (placement.tint.0 & 0xF0F0F0) >> 4);
    Some(Part {
        mesh: Some(shared_mesh(job, &meshes, tint)?),
        rotation,
        scale: placement.scale,
        ..Part::new(name, placement.at)
    })
}

/// It is made once for each model and tint. There is none of no meshes.
pub(super) fn shared_mesh(
    job: &Job,
    meshes: &[(Arc<Mesh>, &Arc<Material>)],
    tint: Colour,
) -> Option<Arc<Vec<Primitive>>> {
    let convert = || {
        let mut sorter = Sorter::new(job.materials);
        meshes.iter().for_each(|(mesh, material)| sorter.add_mesh(mesh, material, tint, |_| true));
        Arc::new(sorter.finish())
    };
    Some(job.materials.meshes.get((Arc::as_ptr(&meshes.first()?.0) as usize, tint.0), convert))
}
