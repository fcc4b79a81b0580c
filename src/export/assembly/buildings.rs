//! The tree of districts, flats and buildings.

use super::convert::{Sorter, y_up};
use super::interiors::Opened;
use super::{Detail, Job, Layer, Part, streets};
use crate::city::Feature;
use crate::construction;
use crate::mesh::{Class, Colour};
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
    let plan = job.world.plan();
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
    parts
}

/// None if the building stays closed.
pub(super) fn interior(job: &Job, building: usize) -> Option<Interior> {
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
        let primitives = sorter.finish();
        if primitives.is_empty() { None } else { Some(Arc::new(primitives)) }
    };
    let mut own = Part { mesh: merged(true), ..described(job, Feature::Building(building), DVec3::ZERO) };
    // Merging takes it out of its district's node.
    own.properties["district"] = plan.districts[plan.blocks[lot.block].district].id.as_str().into();
    if let Some(address) = city.roads.address(number) {
        own.properties["address"] = address.to_string().into();
    }
    if let Some(interior) = &interior {
        own.children = Opened { job, building: number, interior }.parts();
    }
    if let Some((_, standing)) = &building.model
        && job.wants(Layer::Buildings)
    {
        let instanced = batches.iter().filter(|batch| batch.instances.is_some());
        let meshes: Vec<_> = instanced.map(|batch| (batch.mesh.clone(), &batch.material)).collect();
        own.children.push(Part {
            mesh: streets::shared_mesh(job, &meshes, Colour::WHITE),
            rotation: DQuat::from_axis_angle(y_up(DVec3::Z), crate::geom::angle_of(standing.facing.perp())),
            scale: standing.scale,
            ..Part::new(format!("{}-model", building.id), standing.centre.extend(building.base) - building.door)
        });
    }
    Part { mesh: merged(false), children: vec![own], ..described(job, Feature::Flat(lot), building.door) }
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
