//! The countryside on the exported land: its lanes, hedges and trees as a city cell's are, and a part for each building.

use super::convert::Sorter;
use super::{Detail, Job, Layer, Part, streets};
use crate::construction::{self, Patch};
use crate::mesh::Colour;
use rayon::prelude::*;

const GROUND_LAYERS: [Layer; 4] = [Layer::Roads, Layer::Bridges, Layer::Furniture, Layer::Lights];

pub(super) fn squares(job: &Job, squares: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    if !job.wants(Layer::Buildings) && !GROUND_LAYERS.into_iter().any(|layer| job.wants(layer)) {
        return Vec::new();
    }
    let detail = if job.options.detail == Detail::Low { construction::Detail::Far } else { construction::Detail::Near };
    let parts = |&square: &[i32; 2]| job.world.with_patch(square, detail, |patch| one_square(job, square, patch));
    squares.par_iter().step_by(stride).filter_map(parts).flatten_iter().collect()
}

fn one_square(job: &Job, square: [i32; 2], patch: &Patch) -> Vec<(Layer, Part)> {
    let name = construction::Square::Country(square).name();
    let mut parts = Vec::new();
    if GROUND_LAYERS.into_iter().any(|layer| job.wants(layer)) {
        parts = streets::parts_of(job, &job.world.city().build_country_ground(patch), square, &name);
    }
    for (number, (homestead, building)) in patch.buildings().enumerate().filter(|(_, it)| job.owns(it.1.centre)) {
        let name = construction::farm_name(building, &name, number);
        if job.wants(Layer::Buildings) {
            let mut sorter = Sorter::new(job.materials);
            for batch in job.world.city().build_farm_building(homestead, building, patch.detail) {
                sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true);
            }
            let part = Part::new(name, building.centre.extend(homestead.level)).with_mesh(sorter.finish());
            parts.extend(part.map(|part| (Layer::Buildings, part)));
        }
    }
    parts
}
