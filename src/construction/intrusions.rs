//! Keeps what belongs out of doors out of rooms: the ground that a house is dug into, fences, eaves and trees' crowns.
//!
//! All that is cut away lies within a building's walls, so nothing changes for an eye outside.

use super::plants::{FLORA, held_still};
use super::structures::convex_parts;
use super::{Constructor, Meshes};
use crate::city::Building;
use crate::geom::{Bounds, Point};
use crate::mesh::{Class, ConvexSolid, Material, Mesh};
use glam::{DAffine3, DVec3};
use std::sync::Arc;

/// Ground goes from this far under a floor, so that it cannot flicker through it.
const UNDER_FLOOR_M: f64 = 0.03;
/// A neighbour's roof that is level with the top of the walls stays.
const UNDER_TOP_M: f64 = 0.2;
/// A cell's steps and fences reach this far beyond it.
const OVERHANG_M: f64 = 16.0;
/// Of the largest card of leaves, at a scale of 1.
const TUFT_RADIUS_M: f64 = 1.2;

/// Cuts all but the buildings themselves, from a cell's meshes.
pub(super) fn cut_from_cell(city: &Constructor, cell: Bounds, meshes: &mut Meshes) {
    let volumes = volumes_within(city.buildings_near(cell.grown(OVERHANG_M)), &DAffine3::IDENTITY);
    let Meshes { solid, cutout, paint, own, .. } = meshes;
    for mesh in [solid, cutout, paint].into_iter().chain(own.iter_mut().map(|it| &mut it.1)) {
        mesh.cut_away(&volumes, |object| Class::of(object).0 != Class::Building);
    }
}

/// Cuts one building's eaves, cornices and balconies where they reach into its neighbours.
pub(super) fn cut_from_building(city: &Constructor, building: &Building, meshes: &mut Meshes) {
    /// Nothing stands out farther from a wall.
    const PROJECTION_M: f64 = 2.0;
    let reach = building.footprint.bounds().grown(PROJECTION_M);
    let is_neighbour = |other: &&Building| other.flat != building.flat && other.footprint.bounds().meets(reach);
    let volumes = volumes_within(city.buildings_near(reach).filter(is_neighbour), &DAffine3::IDENTITY);
    meshes.solid.cut_away(&volumes, |_| true);
    meshes.cutout.cut_away(&volumes, |_| true);
}

/// What some buildings leave of one copy of a mesh, unless that is all of it. The copy stands upright.
pub fn pruned(mesh: &Mesh, material: &Arc<Material>, to_world: &DAffine3, buildings: &[&Building]) -> Option<Mesh> {
    let bounds = mesh.bounds().transformed(to_world);
    let area = Bounds { min: bounds.min.truncate(), max: bounds.max.truncate() };
    let meets = |building: &&Building| {
        building.footprint.bounds().meets(area)
            && building.footprint.distance_to(area.centre()) < area.size().max_element()
    };
    let near: Vec<&Building> = buildings.iter().copied().filter(meets).collect();
    let rest = mesh.cut_away(&volumes_within(near.iter().copied(), &to_world.inverse()))?;
    // Leaves by a wall would grow back through it as they turn and grow.
    let is_by_a_wall = |at: DVec3| {
        let point = to_world.transform_point3(at).truncate();
        near.iter().any(|building| building.footprint.distance_to(point) < TUFT_RADIUS_M * to_world.matrix3.z_axis.z)
    };
    Some(if FLORA.owns(material) { held_still(mesh, rest, is_by_a_wall) } else { rest })
}

/// One of the user's models has no rooms, and a landmark's footprint may hold open courts.
fn volumes_within<'a>(buildings: impl Iterator<Item = &'a Building>, from_world: &DAffine3) -> Vec<ConvexSolid> {
    let mut volumes = Vec::new();
    for solid in buildings.filter(|it| it.model.is_none() && it.landmark().is_none()).flat_map(Building::solids) {
        let heights = [solid.floor - UNDER_FLOOR_M, solid.heights[1] - UNDER_TOP_M];
        let heights = heights.map(|height| from_world.transform_point3(DVec3::Z * height).z);
        for part in convex_parts(solid.outline) {
            let outline: Vec<Point> =
                part.iter().map(|at| from_world.transform_point3(at.extend(0.0)).truncate()).collect();
            volumes.push(ConvexSolid::upright(&outline, heights));
        }
    }
    volumes
}
