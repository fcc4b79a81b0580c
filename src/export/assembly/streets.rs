//! What a cell of the city holds besides buildings: ground, bridges, furniture and lamps.

use super::convert::{Sorter, y_up};
use super::materials::Key;
use super::{Detail, Job, Lamp, Layer, Part};
use crate::construction::{self, Cell, Placement};
use crate::mesh::{Class, Colour};
use crate::scene::{Light, LightShape};
use glam::{DQuat, DVec3};
use rayon::prelude::*;
use std::sync::Arc;

/// What a light of intensity 1 gives: a street lamp in candelas, and the sun in lux.
const STREET_LAMP_CD: f32 = 2000.0;
const SUN_LUX: f32 = 100_000.0;

/// Such as `3e-2s`. Names have only the letters that ids have.
pub(super) fn cell_name([east, north]: [i32; 2]) -> String {
    format!("{}{}-{}{}", east.abs(), if east < 0 { 'w' } else { 'e' }, north.abs(), if north < 0 { 's' } else { 'n' })
}

pub(super) fn cells(job: &Job, cells: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    let wanted = [Layer::Roads, Layer::Bridges, Layer::Furniture, Layer::Lights, Layer::Collision]
        .into_iter()
        .any(|it| job.wants(it));
    cells.par_iter().step_by(stride).filter(|_| wanted).flat_map_iter(|&cell| one_cell(job, cell)).collect()
}

fn one_cell(job: &Job, place: [i32; 2]) -> Vec<(Layer, Part)> {
    let detail = if job.options.detail == Detail::Low { construction::Detail::Far } else { construction::Detail::Near };
    let (cell, name) = (job.world.city().build_ground(place.into(), detail), cell_name(place));
    let sorter = || Sorter::new(&job.materials).cutting(job.options.region, super::extent::square(place), cell.origin);
    let merged = || cell.batches.iter().filter(|batch| batch.instances.is_none());
    let mut parts = Vec::new();
    for class in [Class::Road, Class::Marking, Class::Sidewalk, Class::Ground, Class::Fence, Class::Structure] {
        let (layer, mut sorter) = (if class == Class::Structure { Layer::Bridges } else { Layer::Roads }, sorter());
        for batch in merged().filter(|_| job.wants(layer)) {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |object| Class::of(object).0 == class);
        }
        parts.extend(
            Part::new(format!("{}-{name}", class.name()), cell.origin).with_mesh(sorter.finish()).map(|it| (layer, it)),
        );
    }
    if job.wants(Layer::Collision) {
        let mut sorter = sorter();
        for batch in merged().filter(|batch| batch.material.stage == crate::mesh::Stage::Solid) {
            sorter.add_plain(&Key::Collision, &batch.mesh, |object| Class::of(object).0 != Class::Fence);
        }
        parts.extend(
            Part::new(format!("ground-{name}-colonly"), cell.origin)
                .with_mesh(sorter.finish())
                .map(|it| (Layer::Collision, it)),
        );
    }
    for (number, placement) in cell.furniture.iter().enumerate().filter(|(_, it)| job.owns(it.at.truncate())) {
        let name = format!("{}-{name}-{number}", placement.prop.name());
        let light = crate::world::light_of(placement).filter(|_| job.wants(Layer::Lights));
        parts.extend(light.map(|light| (Layer::Lights, lamp(format!("{name}-light"), &light))));
        parts.extend(
            job.wants(Layer::Furniture)
                .then(|| prop(job, &cell, placement, name))
                .flatten()
                .map(|it| (Layer::Furniture, it)),
        );
    }
    parts
}

/// Tints are rounded, so that a few meshes serve all the trees.
fn prop(job: &Job, cell: &Cell, placement: &Placement, name: String) -> Option<Part> {
    let batches = || cell.batches.iter().filter(|batch| batch.prop == Some(placement.prop) && batch.span.start == 0.0);
    let tint = Colour(placement.tint.0 & 0xF0F0F0 | (placement.tint.0 & 0xF0F0F0) >> 4);
    let convert = || {
        let mut sorter = Sorter::new(&job.materials);
        batches().for_each(|batch| sorter.add_mesh(&batch.mesh, &batch.material, tint, |_| true));
        Arc::new(sorter.finish())
    };
    Some(Part {
        mesh: Some(job.materials.meshes.get((Arc::as_ptr(&batches().next()?.mesh) as usize, tint.0), convert)),
        rotation: DQuat::from_rotation_y(crate::geom::angle_of(placement.heading)),
        scale: placement.scale,
        ..Part::new(name, placement.at)
    })
}

/// A directional light belongs to the region that holds the origin.
pub(super) fn configs_lights(job: &Job) -> Vec<(Layer, Part)> {
    let lights = job.world.configs_lights().iter().enumerate().filter(|_| job.wants(Layer::Lights));
    let parts = lights.map(|(i, light)| lamp(format!("light-{}", i + 1), light));
    parts
        .filter(|part| job.owns((part.translation.x, -part.translation.z).into()))
        .map(|part| (Layer::Lights, part))
        .collect()
}

fn lamp(name: String, light: &Light) -> Part {
    let (at, toward, range, angle) = match light.shape {
        LightShape::Directional { toward } => (DVec3::ZERO, toward, None, None),
        LightShape::Point { at, range } => (at, DVec3::Y, Some(range), None),
        // No spot light in glTF is wider than a half sphere.
        LightShape::Spot { at, range, toward, angle } => (at, toward, Some(range), (angle <= 180.0).then_some(angle)),
    };
    let peak = light.colour.max_element();
    let intensity = peak * if range.is_some() { STREET_LAMP_CD } else { SUN_LUX };
    Part {
        rotation: DQuat::from_rotation_arc(DVec3::NEG_Z, y_up(toward.normalize_or(DVec3::NEG_Z))),
        lamp: Some(Lamp { colour: (light.colour / peak.max(1e-9)).into(), intensity, range, angle }),
        ..Part::new(name, at)
    }
}
