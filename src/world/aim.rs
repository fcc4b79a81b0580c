//! Which voxel or building the eye is on.

use super::collision::Collider;
use crate::city::Building;
use crate::construction::Constructor;
use crate::geom::Bounds;
use crate::scene::Camera;
use crate::shell::exterior::Solid;
use glam::{DVec3, IVec3};

const ARMS_REACH_M: f64 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aim {
    /// The block in the line of sight. There is none if the city is in the way, since that cannot be dug.
    pub block: Option<IVec3>,
    /// The empty voxel just before whatever was hit, where a block would go.
    pub space: IVec3,
}

/// Steps from voxel to voxel along the ray (Amanatides and Woo, 1987).
pub(super) fn aim(camera: &Camera, world: &mut Collider) -> Option<Aim> {
    if world.smooth.is_some() {
        return aim_at_smooth_ground(camera, world);
    }
    let (eye, way) = (camera.eye, camera.forward);
    let mut voxel = eye.floor().as_ivec3();
    loop {
        let far_corner = voxel.as_dvec3() + DVec3::select(way.cmpgt(DVec3::ZERO), DVec3::ONE, DVec3::ZERO);
        let to_sides = DVec3::select(way.cmpeq(DVec3::ZERO), DVec3::INFINITY, (far_corner - eye) / way);
        let (axis, distance) = (to_sides.min_position(), to_sides.min_element());
        if distance > ARMS_REACH_M {
            return None;
        }
        if world.is_in_city(eye + way * (distance + 0.01)) {
            return Some(Aim { block: None, space: voxel });
        }
        let space = voxel;
        voxel[axis] += way[axis].signum() as i32;
        if world.is_solid(voxel) {
            return Some(Aim { block: Some(voxel), space });
        }
    }
}

/// Finds where the ray meets the surface, and then the solid and the empty voxel that are nearest to that.
fn aim_at_smooth_ground(camera: &Camera, world: &mut Collider) -> Option<Aim> {
    const STEP_M: f64 = 0.04;
    let mut points =
        (1..=(ARMS_REACH_M / STEP_M) as u32).map(|i| camera.eye + camera.forward * (f64::from(i) * STEP_M));
    let hit = points.find(|&point| world.is_in_city(point) || world.is_in_ground(point))?;
    let before = hit - camera.forward * STEP_M;
    if !world.is_in_ground(hit) {
        return Some(Aim { block: None, space: before.floor().as_ivec3() });
    }
    let mut nearest = |point: DVec3, is_solid: bool| {
        let first = (point - 0.5).floor().as_ivec3();
        let around = (0..8).map(|i| first + IVec3::new(i & 1, i >> 1 & 1, i >> 2));
        let distance = |voxel: &IVec3| (voxel.as_dvec3() + 0.5).distance_squared(point);
        around.filter(|&voxel| world.is_solid(voxel) == is_solid).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    Some(Aim { block: nearest(hit, true), space: nearest(before, false)? })
}

/// Steps along the ray, farther each time. Roofs count as boxes.
pub(super) fn building<'a>(camera: &Camera, city: &'a Constructor) -> Option<&'a Building> {
    let distances =
        std::iter::successors(Some(0.5), |along: &f64| Some(along * 1.01 + 0.3)).take_while(|&along| along < 2000.0);
    let points = distances.map(|along| camera.eye + camera.forward * along);
    points.take_while(|at| at.z > city.height(at.truncate()) - 0.5).find_map(|at| {
        city.buildings_near(Bounds::around(at.truncate(), 0.0)).find(|it| {
            let holds = |solid: Solid| {
                Solid { heights: [solid.heights[0], solid.heights[1] + solid.roof_height], ..solid }.holds(at)
            };
            it.solids().any(holds)
        })
    })
}
