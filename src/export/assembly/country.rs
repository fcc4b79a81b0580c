//! The countryside on the exported land: its lanes, hedges and trees as a city cell's are, and a part for each building.

use super::convert::Sorter;
use super::{Detail, Job, Layer, Part, limits_of, streets};
use crate::construction::{self, Patch};
use crate::countryside::{FarmBuilding, Homestead};
use crate::geom::snap_length;
use crate::mesh::Colour;
use rayon::prelude::*;
use serde_json::json;

const GROUND_LAYERS: [Layer; 4] = [Layer::Roads, Layer::Bridges, Layer::Furniture, Layer::Lights];

pub(super) fn squares(job: &Job, squares: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    if !wants_farms(job) && !job.wants_any(&GROUND_LAYERS) {
        return Vec::new();
    }
    let detail = if job.options.detail == Detail::Low { construction::Detail::Far } else { construction::Detail::Near };
    let parts = |&square: &[i32; 2]| job.world.with_patch(square, detail, |patch| one_square(job, square, patch));
    squares.par_iter().step_by(stride).filter_map(parts).flatten_iter().collect()
}

fn wants_farms(job: &Job) -> bool {
    job.wants(Layer::Buildings) && job.options.building.is_none()
}

fn one_square(job: &Job, square: [i32; 2], patch: &Patch) -> Vec<(Layer, Part)> {
    let name = construction::Square::Country(square).name();
    let mut parts = Vec::new();
    if job.wants_any(&GROUND_LAYERS) {
        parts = streets::parts_of(job, &job.world.city().build_country_ground(patch), square, &name);
    }
    if wants_farms(job) {
        for (number, (homestead, building)) in patch.buildings().enumerate().filter(|(_, it)| job.owns(it.1.centre)) {
            let name = construction::farm_name(building, &name, number);
            parts.extend(farm_building(job, homestead, building, patch.detail, name).map(|it| (Layer::Buildings, it)));
        }
    }
    parts
}

/// It is not in the plan, but has what it can of the properties of a building that is.
fn farm_building(
    job: &Job,
    homestead: &Homestead,
    building: &FarmBuilding,
    detail: construction::Detail,
    name: String,
) -> Option<Part> {
    let mut sorter = Sorter::new(job.materials);
    for batch in job.world.city().build_farm_building(homestead, building, detail) {
        sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true);
    }
    let mesh = sorter.finish();
    let door = (building.centre + building.facing * building.size.y / 2.0).extend(homestead.level);
    let properties = json!({
        "kind": "building", "style": building.kind.name(), "floors": building.floors,
        "base": snap_length(homestead.level), "height": snap_length(limits_of(&mesh)[1].y.into()),
        "door": door.map(snap_length).to_array(),
    });
    Part { properties, ..Part::new(name, building.centre.extend(homestead.level)) }.with_mesh(mesh)
}
