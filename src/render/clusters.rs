//! Sorts lights into cells of the view, so that a pixel weighs only those that can reach it
//! (Olsson, Billeter and Assarsson, 2012).
//!
//! The table holds, in `vec4`s: each cluster's first and past-the-last entry; three zeros, which are the light of an
//! empty cluster; two entries for each directional light; then three for each light of each cluster; then two for each glow.

use super::atmosphere::NOON_SUN;
use super::{Frame, Quality};
use crate::error::Result;
use crate::gpu::{Filter, Texture, Uniforms};
use crate::scene::{Light, LightShape};
use glam::{DVec2, DVec3, UVec3, Vec2, Vec3, Vec4};

pub const GRID: UVec3 = UVec3::new(32, 18, 24);
/// The first slice's depth in metres, and the slices for each doubling of depth.
pub const SLICING: Vec2 = Vec2::new(4.0, 2.5);
/// A light of intensity 1 gives this, over the distance squared.
const STREET_LAMP: f32 = 42.0;
/// The nearest lights are kept, and the rest only glow.
const MOST_LIGHTS: usize = 4096;
const MOST_IN_A_CLUSTER: u32 = 128;
const GLOW_RADIUS_M: f32 = 0.9;

#[derive(Default)]
pub struct Clusters {
    table: Option<Texture>,
    pub directional: usize,
    /// Whether any light in a cluster is a spot light.
    pub has_cones: bool,
    /// The lights that reach any cluster.
    pub in_view: usize,
    pub first_glow: usize,
    pub glows: usize,
}

fn colour(light: &Light, night: f32) -> Vec3 {
    light.colour * if light.is_nightly { night } else { 1.0 }
}

/// A point or spot light, as `local_light` in `lib/reflectance.glsl` takes it.
pub fn entries(light: &Light, eye: DVec3, night: f32) -> Option<[Vec4; 3]> {
    let (at, range, toward, angle) = match light.shape {
        LightShape::Directional { .. } => return None,
        LightShape::Point { at, range } => (at, range, DVec3::NEG_Z, None),
        LightShape::Spot { at, range, toward, angle } => (at, range, toward, Some(angle.to_radians() / 2.0)),
    };
    // The cone fades over its outer third: `cosine * scale + shift` runs from 0 to 1.
    let scale = angle.map_or(0.0, |half| 1.0 / ((half * 0.67).cos() - half.cos()));
    let shift = angle.map_or(1.0, |half| -half.cos() * scale);
    let brightness = (colour(light, night) * STREET_LAMP).extend(scale as f32);
    Some([(at - eye).extend(range.powi(-4)).as_vec4(), brightness, (-toward).extend(shift).as_vec4()])
}

/// For `lib/lights.glsl`.
pub fn table_uniforms(table: &Texture) -> Uniforms<'_> {
    let uniforms = Uniforms::default().with_texture("light_table", table, Filter::Nearest);
    uniforms.with("light_texel", 1.0 / table.size().as_vec2())
}

impl Clusters {
    /// If any light is on.
    pub fn uniforms(&self) -> Option<Uniforms<'_>> {
        self.table.as_ref().map(table_uniforms)
    }

    pub fn new(frame: &Frame) -> Result<Self> {
        let (camera, night) = (frame.view.camera, frame.atmosphere.night);
        let (to_view, frustum) = (camera.axes().transpose(), camera.frustum(frame.view.aspect()));
        // A light fades to its glow once it is this many times its range away.
        let farthest = match frame.settings.quality {
            Quality::Low => 14.0,
            Quality::Medium => 28.0,
            Quality::High | Quality::Photo => 100.0,
        };
        let (mut directional, mut local, mut glows): (Vec<Vec4>, Vec<[Vec4; 3]>, Vec<Vec4>) = Default::default();
        let mut pairs: Vec<(u32, u16)> = Vec::new();
        for light in frame.list.lights.iter().filter(|light| colour(light, night) != Vec3::ZERO) {
            let (at, range) = match light.shape {
                LightShape::Point { at, range } | LightShape::Spot { at, range, .. } => (at, range),
                LightShape::Directional { toward } => {
                    directional.extend([-toward.as_vec3().extend(0.0), (colour(light, night) * NOON_SUN).extend(0.0)]);
                    continue;
                }
            };
            let Some(mut entries) = entries(light, camera.eye, night) else { continue };
            let distance = at.distance(camera.eye);
            // What has no fitting of its own shows no glow from close by.
            let shown = light.glow
                * crate::geom::smoothstep(0.3, 2.0, if light.is_nightly { 2.0 } else { distance / range }) as f32;
            if shown > 0.0 && frustum.may_see_ball(at, 0.0) {
                let colour = colour(light, night);
                glows.extend([
                    entries[0].with_w(GLOW_RADIUS_M),
                    (colour / colour.max_element().powf(0.7) * shown * 3.0).extend(0.0),
                ]);
            }
            let crowding = crate::geom::smoothstep(1.0, 0.9, local.len() as f64 / MOST_LIGHTS as f64).max(0.02);
            let fade = crate::geom::smoothstep(1.0, 0.6, distance / range / farthest) * crowding;
            if fade > 0.0 && local.len() < MOST_LIGHTS {
                let known = pairs.len();
                let clusters = reached(to_view * (at - camera.eye), range, frame.view.half_extent());
                pairs.extend(clusters.map(|cluster| (cluster as u32, local.len() as u16)));
                entries[1] *= Vec3::splat(fade as f32).extend(1.0);
                local.extend((pairs.len() > known).then_some(entries));
            }
        }
        if local.is_empty() && directional.is_empty() && glows.is_empty() {
            return Ok(Self::default());
        }

        let mut counts = vec![0; GRID.element_product() as usize];
        pairs.iter().for_each(|&(cluster, _)| counts[cluster as usize] += 1);
        let (dark, mut end) = (counts.len() as u32, (counts.len() + 3 + directional.len()) as u32);
        let mut table: Vec<Vec4> = Vec::new();
        for count in &mut counts {
            *count = MOST_IN_A_CLUSTER.min(*count);
            let first = if *count > 0 { end } else { dark } as f32;
            table.push(Vec4::new(first, first, 0.0, 0.0));
            end += 3 * *count;
        }
        table.extend([Vec4::ZERO; 3].iter().chain(&directional));
        table.resize(end as usize, Vec4::ZERO);
        for (cluster, light) in pairs.into_iter().map(|(cluster, light)| (cluster as usize, usize::from(light))) {
            if let Some(left) = counts[cluster].checked_sub(1) {
                let next = table[cluster].y as usize;
                table[next..next + 3].copy_from_slice(&local[light]);
                (counts[cluster], table[cluster].y) = (left, (next + 3) as f32);
            }
        }
        table.extend(&glows);
        Ok(Self {
            table: Some(Texture::table(frame.gpu, &table)?),
            directional: directional.len() / 2,
            has_cones: local.iter().any(|[_, brightness, _]| brightness.w != 0.0),
            in_view: local.len() + directional.len() / 2,
            first_glow: end as usize,
            glows: glows.len() / 2,
        })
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
        let cells = GRID.truncate().as_dvec2();
        let to_grid = move |slope: DVec2| ((slope / half_extent * 0.5 + 0.5) * cells).floor();
        let spanned = move |reach: f64| {
            let (low, high) = (centre.truncate() - reach, centre.truncate() + reach);
            let end = (to_grid((high / near).max(high / far)) + 1.0).as_uvec2().min(GRID.truncate());
            (to_grid((low / near).min(low / far)).as_uvec2(), end)
        };
        let (first, end) = spanned(reach);
        (first.y..end.y).filter(move |_| near <= far).flat_map(move |y| {
            // A row above or below the centre cuts a narrower part of the sphere.
            let [under, over] = [y, y + 1].map(|edge| (f64::from(edge) / cells.y * 2.0 - 1.0) * half_extent.y);
            let rise =
                ((under * near).min(under * far) - centre.y).max(centre.y - (over * near).max(over * far)).max(0.0);
            let (first, end) = spanned((reach * reach - rise * rise).max(0.0).sqrt());
            (first.x..end.x).map(move |x| ((slice * GRID.y + y) * GRID.x + x) as usize)
        })
    })
}
