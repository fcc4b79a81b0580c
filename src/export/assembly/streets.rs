//! What a cell of the city holds besides buildings: ground, bridges, furniture and lamps.

use super::convert::{Sorter, y_up};
use super::extent::cell_name;
use super::lights::lamp;
use super::{Detail, Job, Layer, Part, Primitive, letters, traffic};
use crate::construction::{self, Cell, Placement, Prop};
use crate::export::cache::Identity;
use crate::mesh::{Class, Colour, Material, Mesh};
use crate::scene::Light;
use glam::DQuat;
use rayon::prelude::*;
use std::sync::Arc;

pub(super) fn cells(job: &Job, cells: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    if !job.wants_any(&[Layer::Roads, Layer::Bridges, Layer::Furniture, Layer::Water, Layer::Lights]) {
        return Vec::new();
    }
    cells.par_iter().step_by(stride).flat_map_iter(|&cell| one_cell(job, cell)).collect()
}

fn one_cell(job: &Job, place: [i32; 2]) -> Vec<(Layer, Part)> {
    // Only near ground is cut out of the rooms that are dug into it.
    let is_rough = job.options.detail == Detail::Low && !job.wants(Layer::Interiors);
    let detail = if is_rough { construction::Detail::Far } else { construction::Detail::Near };
    parts_of(job, &job.world.city().build_ground(place.into(), detail), place, &cell_name(place))
}

/// What is merged into a cell's meshes.
const SURFACES: [(Class, Layer); 8] = [
    (Class::Road, Layer::Roads),
    (Class::Marking, Layer::Roads),
    (Class::Sidewalk, Layer::Roads),
    (Class::Ground, Layer::Roads),
    (Class::Fence, Layer::Roads),
    (Class::Signal, Layer::Roads),
    (Class::Structure, Layer::Bridges),
    (Class::Water, Layer::Water),
];

pub(super) fn parts_of(job: &Job, cell: &Cell, place: [i32; 2], name: &str) -> Vec<(Layer, Part)> {
    let mut parts = Vec::new();
    for (class, layer) in SURFACES.into_iter().filter(|&(_, layer)| job.wants(layer)) {
        let mut sorter =
            Sorter::new(job.materials).cutting(job.options.region, super::extent::square(place), cell.origin);
        for batch in cell.batches.iter().filter(|batch| batch.instances.is_none()) {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |object| Class::of(object).0 == class);
        }
        if class == Class::Signal {
            cell.letters.iter().for_each(|letter| letters::add(letter, cell.origin, job.materials, &mut sorter));
        }
        // The land's own water has that name.
        let kind = if class == Class::Water { "pond".into() } else { class.name() };
        parts.extend(Part::new(format!("{kind}-{name}"), cell.origin).with_mesh(sorter.finish()).map(|it| (layer, it)));
    }
    if job.wants(Layer::Lights) {
        let is_own = |light: &Light| light.place().is_some_and(|at| job.owns(at.truncate()));
        for (number, light) in cell.tunnel_lamps.iter().enumerate().filter(|(_, light)| is_own(light)) {
            parts.push((Layer::Lights, lamp(format!("tunnel-{name}-{number}-light"), light)));
        }
    }
    if traffic::is_animated(job) && job.wants(Layer::Furniture) {
        parts.extend(traffic::lenses(job, cell, name).into_iter().map(|it| (Layer::Traffic, it)));
    }
    let stands = |it: &Placement| job.owns(it.at.truncate()) && !(it.prop.is_lit_lens() && traffic::is_animated(job));
    for (number, placement) in cell.furniture.iter().enumerate().filter(|(_, it)| stands(it)) {
        let name = construction::furniture_name(placement, name, number);
        if job.wants(Layer::Lights) {
            parts.extend(placement.light().map(|light| (Layer::Lights, lamp(format!("{name}-light"), &light))));
        }
        if job.wants(Layer::Furniture) {
            parts.extend(prop(job, cell, placement, name).map(|it| (Layer::Furniture, it)));
        }
    }
    parts
}

pub(super) fn prop(job: &Job, cell: &Cell, placement: &Placement, name: String) -> Option<Part> {
    let (city, mut rotation) = (job.world.city(), DQuat::from_rotation_y(crate::geom::angle_of(placement.heading)));
    let meshes: Vec<_> = if let Prop::Car(car) = placement.prop {
        let tilt = car.tilt();
        rotation *= DQuat::from_vec4(y_up(tilt.xyz()).extend(tilt.w));
        city.vehicle_meshes(car.model)
    } else {
        let nearest = cell.batches.iter().filter(|batch| batch.prop == Some(placement.prop) && batch.span.start == 0.0);
        nearest.map(|batch| (batch.mesh.clone(), &batch.material)).collect()
    };
    Some(Part {
        mesh: Some(shared_mesh(job, &meshes, rounded(placement.tint))?),
        rotation,
        scale: placement.scale,
        ..Part::new(name, placement.at)
    })
}

/// To four bits a channel, so that a few meshes serve all the trees.
pub(super) fn rounded(Colour(tint): Colour) -> Colour {
    Colour(tint & 0xF0F0F0 | (tint & 0xF0F0F0) >> 4)
}

/// It is made once for the same meshes and tint. There is none with no triangles.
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
    let originals = meshes.iter().map(|(mesh, _)| Identity(mesh.clone())).collect();
    let shared = job.materials.meshes.get((originals, tint.0), convert);
    if shared.is_empty() { None } else { Some(shared) }
}
