//! Sorts lights into cells of the view, so that a pixel weighs only those that can reach it
//! (Olsson, Billeter and Assarsson, 2012).
//!
//! The table holds, in `vec4`s: each cluster's first and past-the-last entry; two entries for each
//! directional light; then three for each light of each cluster.

use super::atmosphere::NOON_SUN;
use super::view::View;
use crate::scene::{Light, LightShape};
use glam::{DVec2, DVec3, UVec3, Vec2, Vec3, Vec4};

pub const GRID: UVec3 = UVec3::new(32, 18, 24);
/// The first slice's depth in metres, and the slices for each doubling of depth.
pub const SLICING: Vec2 = Vec2::new(4.0, 2.5);
/// A light of intensity 1 gives this, over the distance squared.
const STREET_LAMP: f32 = 42.0;
/// The nearest lights are kept.
const MOST_LIGHTS: usize = 4096;
const MOST_IN_A_CLUSTER: usize = 96;

pub struct Clusters {
    pub table: Vec<Vec4>,
    pub directional: usize,
    /// The lights that reach any cluster.
    pub in_view: usize,
}

impl Clusters {
    pub fn new(lights: &[Light], view: &View, night: f32) -> Self {
        let mut lists: Vec<Vec<u16>> = vec![Vec::new(); GRID.element_product() as usize];
        let (mut directional, mut local): (Vec<Vec4>, Vec<[Vec4; 3]>) = (Vec::new(), Vec::new());
        for light in lights {
            let colour = light.colour * if light.is_nightly { night } else { 1.0 };
            let (at, range, toward, angle) = match light.shape {
                _ if colour == Vec3::ZERO || local.len() == MOST_LIGHTS => continue,
                LightShape::Directional { toward } => {
                    directional.extend([-toward.as_vec3().extend(0.0), (colour * NOON_SUN).extend(0.0)]);
                    continue;
                }
                LightShape::Point { at, range } => (at, range, DVec3::NEG_Z, None),
                LightShape::Spot { at, range, toward, angle } => (at, range, toward, Some(angle.to_radians() / 2.0)),
            };
            let from_eye = at - view.camera.eye;
            let mut is_seen = false;
            for cluster in reached(view.camera.axes().transpose() * from_eye, range, view.half_extent()) {
                lists[cluster].push(local.len() as u16);
                is_seen = true;
            }
            // The cone fades over its outer third: `cosine * scale + shift` runs from 0 to 1.
            let scale = angle.map_or(0.0, |half| 1.0 / ((half * 0.67).cos() - half.cos()));
            let shift = angle.map_or(1.0, |half| -half.cos() * scale);
            let entries = [
                from_eye.extend(range.powi(-4)).as_vec4(),
                (colour * STREET_LAMP).extend(scale as f32),
                (-toward).extend(shift).as_vec4(),
            ];
            local.extend(is_seen.then_some(entries));
        }

        let mut table = vec![Vec4::ZERO; lists.len()];
        table.extend(&directional);
        for (cluster, list) in lists.iter().enumerate() {
            let first = table.len();
            table.extend(list.iter().take(MOST_IN_A_CLUSTER).flat_map(|&light| local[usize::from(light)]));
            table[cluster] = Vec4::new(first as f32, table.len() as f32, 0.0, 0.0);
        }
        Self { table, directional: directional.len() / 2, in_view: local.len() + directional.len() / 2 }
    }
}

/// The clusters that a sphere may touch. Its centre is in metres right of, above and ahead of the eye.
fn reached(centre: DVec3, radius: f64, half_extent: DVec2) -> impl Iterator<Item = usize> {
    let slicing = SLICING.as_dvec2();
    let boundary = move |slice: u32| match slice {
        0 => 1e-3,
        _ if slice == GRID.z => f64::MAX,
        _ => slicing.x * (f64::from(slice) / slicing.y).exp2(),
    };
    (0..GRID.z).flat_map(move |slice| {
        let (near, far) = (boundary(slice).max(centre.z - radius), boundary(slice + 1).min(centre.z + radius));
        let gap = (near - centre.z).max(centre.z - far).max(0.0);
        let reach = (radius * radius - gap * gap).max(0.0).sqrt();
        let (low, high) = (centre.truncate() - reach, centre.truncate() + reach);
        let to_grid = |slope: DVec2| ((slope / half_extent * 0.5 + 0.5) * GRID.truncate().as_dvec2()).floor();
        let first = to_grid((low / near).min(low / far)).as_uvec2();
        let end = (to_grid((high / near).max(high / far)) + 1.0).as_uvec2().min(GRID.truncate());
        let rows = (first.y..end.y).filter(move |_| near <= far);
        rows.flat_map(move |y| (first.x..end.x).map(move |x| ((slice * GRID.y + y) * GRID.x + x) as usize))
    })
}
