//! Plain shapes for all that a walker stands on and bumps into, from the same data. Their names end in `-colonly`.

mod buildings;
mod obstacles;

pub(super) use obstacles::trunks;

use super::convert::Sorter;
use super::extent::{cell_name, square};
use super::materials::Key;
use super::{Extent, Job, Layer, Part};
use crate::construction::{Cell, Detail, Patch, Square, farm_name};
use crate::mesh::{Class, Colour, Finish, Mesh, MeshBuilder, Stage};
use glam::DVec3;
use rayon::prelude::*;

pub(super) const PLAIN: Finish = Finish::plain(Colour::WHITE);

/// All but the terrain's, which `land` has. Only every `stride`-th building and square is built.
pub(super) fn parts(job: &Job, within: &Extent, stride: usize) -> Vec<(Layer, Part)> {
    if !job.wants(Layer::Collision) {
        return Vec::new();
    }
    let (world, city) = (job.world, job.world.city());
    let flats = super::buildings::flats(job);
    let buildings = flats.par_iter().step_by(stride).filter_map(|&flat| city.building_on(flat));
    let mut parts: Vec<Part> = buildings.filter_map(|building| buildings::collider(job, building)).collect();
    let paving = |&cell: &[i32; 2]| ground(job, &city.build_ground(cell.into(), Detail::Near), cell, &cell_name(cell));
    parts.par_extend(within.cells.par_iter().step_by(stride).filter_map(paving));
    let squares = || within.land.par_iter().step_by(stride);
    let rural = |&place: &[i32; 2]| world.with_patch(place, Detail::Near, |patch| country(job, place, patch));
    parts.par_extend(squares().filter_map(rural).flatten_iter());
    parts.par_extend(squares().flat_map_iter(|&place| obstacles::of_square(job, place)));
    parts.into_iter().map(|part| (Layer::Collision, part)).collect()
}

/// `mesh` is from `origin`.
fn collider(mut sorter: Sorter, name: &str, origin: DVec3, mesh: &Mesh) -> Option<Part> {
    sorter.add_plain(&Key::Collision, mesh, |_| true);
    Part::new(format!("{name}-colonly"), origin).with_mesh(sorter.finish())
}

/// As it is drawn, without what stands on it.
fn ground(job: &Job, cell: &Cell, place: [i32; 2], name: &str) -> Option<Part> {
    let mut sorter = Sorter::new(job.materials).cutting(job.options.region, square(place), cell.origin);
    for batch in cell.batches.iter().filter(|it| it.instances.is_none() && it.material.stage == Stage::Solid) {
        let is_ground = |object: u32| !matches!(Class::of(object).0, Class::Fence | Class::Signal);
        sorter.add_plain(&Key::Collision, &batch.mesh, is_ground);
    }
    Part::new(format!("ground-{name}-colonly"), cell.origin).with_mesh(sorter.finish())
}

/// Its lanes, and a prism for each farm building.
fn country(job: &Job, place: [i32; 2], patch: &Patch) -> Vec<Part> {
    const FOOTING_M: f64 = 2.0;
    let name = Square::Country(place).name();
    let mut parts = Vec::from_iter(ground(job, &job.world.city().build_country_ground(patch), place, &name));
    for (number, (homestead, building)) in patch.buildings().enumerate().filter(|(_, it)| job.owns(it.1.centre)) {
        let origin = building.centre.extend(homestead.level);
        let mut mesh = MeshBuilder::new(origin);
        mesh.prism(&building.outline(), [origin.z - FOOTING_M, origin.z + building.wall_height], PLAIN);
        let name = farm_name(building, &name, number);
        parts.extend(collider(Sorter::new(job.materials), &name, origin, &mesh.build()));
    }
    parts
}
