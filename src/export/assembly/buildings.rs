//! The tree of districts, flats and buildings.

use super::convert::{Sorter, y_up};
use super::interiors::{self, Opened};
use super::materials::Key;
use super::{Detail, Job, Layer, Part};
use crate::city::{Building, Feature};
use crate::construction;
use crate::mesh::{Class, Colour, Finish, Mesh, MeshBuilder};
use crate::shell::Interior;
use glam::{DQuat, DVec3};
use rayon::prelude::*;
use std::sync::Arc;

/// Those that the job has.
pub(super) fn flats(job: &Job) -> Vec<usize> {
    let (city, plan) = (job.world.city(), job.world.plan());
    let middle = |flat: usize| {
        city.building_on(flat).map_or(plan.flats[flat].front, |i| plan.buildings[i].footprint.bounds().centre())
    };
    let near = match (job.options.building, job.options.region) {
        (Some(building), _) => Vec::from_iter(plan.buildings.get(building).map(|it| it.flat)),
        (None, Some(region)) => city.flats_near(region.grown(1.0)),
        (None, None) => (0..plan.flats.len()).collect(),
    };
    near.into_iter().filter(|&flat| job.owns(middle(flat))).collect()
}

pub(super) fn districts(job: &Job, stride: usize) -> Vec<(Layer, Part)> {
    let (city, plan) = (job.world.city(), job.world.plan());
    let flats: Vec<usize> = flats(job).into_iter().step_by(stride).collect();
    let mut parts = Vec::new();
    if job.wants(Layer::Buildings) || job.wants(Layer::Interiors) {
        let district_of = |flat: &usize| plan.blocks[plan.flats[*flat].block].district;
        for own in flats.chunk_by(|a, b| district_of(a) == district_of(b)) {
            let district = described(job, Feature::District(&plan.districts[district_of(&own[0])]), DVec3::ZERO);
            parts.push((
                Layer::Buildings,
                Part { children: own.par_iter().map(|&it| flat(job, it)).collect(), ..district },
            ));
        }
    }
    if job.wants(Layer::Collision) {
        let buildings = flats.par_iter().filter_map(|&flat| city.building_on(flat));
        parts.par_extend(buildings.filter_map(|i| Some((Layer::Collision, collision(job, i)?))));
    }
    parts
}

/// None if the building stays closed.
fn interior(job: &Job, building: usize) -> Option<Interior> {
    if job.wants(Layer::Interiors) { job.world.city().interior(building) } else { None }
}

fn described(job: &Job, feature: Feature, at: DVec3) -> Part {
    let mut properties = feature.properties(job.world.plan());
    properties["kind"] = feature.kind().into();
    Part { properties, ..Part::new(feature.id(), at) }
}

/// The flat is at its building's door. It has the steps and the platform, and the building all the rest.
fn flat(job: &Job, index: usize) -> Part {
    let (city, plan) = (job.world.city(), job.world.plan());
    let lot = &plan.flats[index];
    let Some(number) = city.building_on(index) else {
        return described(job, Feature::Flat(lot), lot.front.extend(plan.ground.grade.height(lot.front)));
    };
    let building = &plan.buildings[number];
    let interior = interior(job, number);
    let mut batches = match &interior {
        _ if !job.wants(Layer::Buildings) => Vec::new(),
        Some(interior) => city.build_opened(number, interior, 0..interior.floors.len(), building.door),
        None => city.build_alone(number, job.options.detail.into()),
    };
    batches.retain(|batch| !Arc::ptr_eq(&batch.material, &city.stock.fading_facade));
    let merged = |is_building: bool| {
        let mut sorter = Sorter::new(job.materials);
        for batch in batches.iter().filter(|batch| batch.instances.is_none()) {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |object| {
                (Class::of(object).0 == Class::Building) == is_building
            });
        }
        Some(sorter.finish()).filter(|primitives| !primitives.is_empty()).map(Arc::new)
    };
    let mut own = Part { mesh: merged(true), ..described(job, Feature::Building(building), DVec3::ZERO) };
    if let Some(interior) = &interior {
        own.children = Opened { job, building: number, interior }.parts();
    }
    if let Some((_, standing)) = &building.model
        && job.wants(Layer::Buildings)
    {
        let models: Vec<_> = batches.iter().filter(|batch| batch.instances.is_some()).collect();
        let convert = || {
            let mut sorter = Sorter::new(job.materials);
            models.iter().for_each(|batch| sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true));
            Arc::new(sorter.finish())
        };
        own.children.push(Part {
            mesh: Some(job.materials.meshes.get((Arc::as_ptr(&standing.model) as usize, 0), convert))
                .filter(|mesh| !mesh.is_empty()),
            rotation: DQuat::from_axis_angle(y_up(DVec3::Z), crate::geom::angle_of(standing.facing.perp())),
            scale: standing.scale,
            ..Part::new(format!("{}-model", building.id), standing.centre.extend(building.base) - building.door)
        });
    }
    Part { mesh: merged(false), children: vec![own], ..described(job, Feature::Flat(lot), building.door) }
}

fn collision(job: &Job, index: usize) -> Option<Part> {
    let building = &job.world.plan().buildings[index];
    let ground = building.footprint.outer.iter().map(|&corner| job.world.city().height(corner));
    let foot = ground.fold(building.base, f64::min);
    let mesh = match &interior(job, index) {
        Some(interior) => interiors::collider(Opened { job, building: index, interior }, foot),
        None => prisms(building, foot),
    };
    let mut sorter = Sorter::new(job.materials);
    sorter.add_plain(&Key::Collision, &mesh, |_| true);
    Part::new(format!("{}-colonly", building.id), building.door).with_mesh(sorter.finish())
}

/// One for each tier, as the walker knows it.
fn prisms(building: &Building, foot: f64) -> Mesh {
    let (mut mesh, finish) = (MeshBuilder::new(building.door), Finish::plain(Colour::WHITE));
    for solid in building.solids() {
        let [own_bottom, top] = solid.heights;
        let tiers_bottom = if solid.floor > building.base { solid.floor } else { foot };
        let bottom = if own_bottom.is_finite() { own_bottom } else { tiers_bottom };
        solid.outline.edges().for_each(|(a, b)| mesh.wall(a, b, [bottom, top], finish));
        mesh.cap(solid.outline, top, finish);
        if own_bottom > building.base {
            mesh.soffit(solid.outline, own_bottom, finish);
        }
    }
    mesh.build()
}

impl From<Detail> for construction::Detail {
    fn from(detail: Detail) -> Self {
        match detail {
            Detail::Low => Self::Far,
            Detail::Medium => Self::Plain,
            Detail::High => Self::Near,
        }
    }
}
