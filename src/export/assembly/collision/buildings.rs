//! A building's collider, with its door steps and its platform.

use super::PLAIN;
use crate::city::Building;
use crate::export::assembly::buildings::interior;
use crate::export::assembly::convert::Sorter;
use crate::export::assembly::interiors::{self, Opened, ramps};
use crate::export::assembly::{Job, Part};
use crate::mesh::{Class, MeshBuilder};

/// Walls go this far under the ground at their corners, since it may dip between those.
const FOOTING_M: f64 = 1.0;

pub fn collider(job: &Job, index: usize) -> Option<Part> {
    let (city, building) = (job.world.city(), &job.world.plan().buildings[index]);
    let corners = building.footprint.outer.iter().chain(building.podium.iter().flatten());
    let foot = corners.map(|&corner| city.height(corner)).fold(building.base, f64::min) - FOOTING_M;
    let mut mesh = MeshBuilder::new(building.door);
    mesh.object = Class::Building.object(0);
    match &interior(job, index) {
        Some(interior) => interiors::collider(&mut mesh, Opened { job, building: index, interior }, foot),
        None => prisms(&mut mesh, building, foot),
    }
    let stoop = city.stoop(index);
    ramps::stoop(&mut mesh, &stoop.treads, &stoop.way_down, foot);
    if let Some(podium) = &building.podium {
        mesh.prism(podium, [foot, building.base], PLAIN);
    }
    city.structures.clear_headroom(building.footprint.bounds(), [&mut mesh]);
    super::collider(Sorter::new(job.materials), &building.id, building.door, &mesh.build())
}

/// One for each tier, as the walker knows it.
fn prisms(mesh: &mut MeshBuilder, building: &Building, foot: f64) {
    for solid in building.solids() {
        let [own_bottom, top] = solid.heights;
        let tiers_bottom = if solid.floor > building.base { solid.floor } else { foot };
        let bottom = if own_bottom.is_finite() { own_bottom } else { tiers_bottom };
        solid.outline.edges().for_each(|(a, b)| mesh.wall(a, b, [bottom, top], PLAIN));
        mesh.cap(solid.outline, top, PLAIN);
        if own_bottom > building.base {
            mesh.soffit(solid.outline, own_bottom, PLAIN);
        }
    }
}
