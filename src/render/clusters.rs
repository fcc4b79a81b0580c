//! Sorts lights into cells of the view, so that a pixel weighs only those that can reach it
//! (Olsson, Billeter and Assarsson, 2012).
//!
//! The table holds, in `vec4`s: one for each cluster, as `cluster_at` in `lib/lights.glsl` says; three zeros, which are
//! the light of an empty cluster; eight tiles of lamps' shadows, of which the first is none; two entries for each
//! directional light; then three for each light of each cluster, those with shadows first; then two for each glow.

use super::atmosphere::NOON_SUN;
use super::beam::{self, Beam};
use super::lamp_shadow::{self, ShadedLamp};
use super::outlook::Outlook;
use super::{Quality, glow};
use crate::error::Result;
use crate::geom::smoothstep;
use crate::gpu::{Filter, Gpu, Texture, Uniforms};
use crate::scene::LightShape;
use glam::{DVec2, DVec3, UVec3, Vec2, Vec3, Vec4};

pub const GRID: UVec3 = UVec3::new(32, 18, 24);
/// The first slice's depth in metres, and the slices for each doubling of depth.
pub const SLICING: Vec2 = Vec2::new(4.0, 2.5);
/// The nearest lights are kept, and the rest only glow.
const MOST_LIGHTS: usize = 4096;
const MOST_IN_A_CLUSTER: u32 = 128;
/// On `low`, a pool loses its faint rim, which is a third of its area.
const LOW_RANGE_SHARE: f64 = 0.82;
const TILES: usize = 8;

#[derive(Default)]
pub struct Clusters {
    /// Empty if no light is on.
    table: Vec<Vec4>,
    pub directional: usize,
    /// Whether any light in a cluster is a spot light, and whether any has a spread or a bounce.
    pub has_cones: bool,
    pub has_optics: bool,
    /// The lights that reach any cluster.
    pub in_view: usize,
    /// Those of them that get shadows, in the order of their tiles.
    pub shaded: Vec<ShadedLamp>,
    pub first_glow: usize,
    pub glows: usize,
}

/// Clusters whose table is on the device.
pub struct Lights {
    pub clusters: Clusters,
    table: Option<Texture>,
}

/// The point and spot lights that reach any cluster.
#[derive(Default)]
struct Sorted {
    /// Each with the tile of its shadow, counted from 1.
    beams: Vec<(Beam, Option<usize>)>,
    /// A cluster, and a beam that reaches it.
    pairs: Vec<(u32, u16)>,
}

/// For `lib/lights.glsl`.
pub fn table_uniforms(table: &Texture) -> Uniforms<'_> {
    let uniforms = Uniforms::default().with_texture("light_table", table, Filter::Nearest);
    uniforms.with("light_texel", 1.0 / table.size().as_vec2())
}

impl Lights {
    /// If any light is on.
    pub fn uniforms(&self) -> Option<Uniforms<'_>> {
        let table = table_uniforms(self.table.as_ref()?);
        Some(table.with("cluster_grid", GRID.as_vec3()).with("cluster_slicing", SLICING))
    }
}

impl Clusters {
    pub fn upload(self, gpu: &Gpu) -> Result<Lights> {
        let table = if self.table.is_empty() { None } else { Some(Texture::table(gpu, &self.table)?) };
        Ok(Lights { clusters: self, table })
    }

    pub fn new(frame: &Outlook) -> Self {
        let (camera, hour, night) = (frame.view.camera, frame.view.hour, frame.atmosphere.night);
        let (frustum, shaded) = (camera.frustum(frame.view.aspect()), lamp_shadow::choose(frame));
        let (mut directional, mut glows, mut sorted): (Vec<Vec4>, Vec<Vec4>, Sorted) = Default::default();
        for (tile, lamp) in (1..).zip(&shaded) {
            sorted.add(lamp.beam, Some(tile), frame);
        }
        for (number, light) in frame.list.lights.iter().enumerate() {
            if let Some(beam) = Beam::of(light, hour, night) {
                if light.glow > 0.0 && frustum.may_see_ball(beam.at, 0.0) {
                    glows.extend(glow::entries(light, &beam, camera.eye).into_iter().flatten());
                }
                if shaded.iter().all(|lamp| lamp.light != number) {
                    sorted.add(beam, None, frame);
                }
            } else if let LightShape::Directional { toward } = light.shape {
                let colour = beam::colour(light, hour, night) * NOON_SUN;
                if colour != Vec3::ZERO {
                    directional.extend([-toward.as_vec3().extend(0.0), colour.extend(0.0)]);
                }
            }
        }
        if sorted.beams.is_empty() && directional.is_empty() && glows.is_empty() {
            return Self::default();
        }

        let mut shared = vec![Vec4::ZERO; 3];
        shared.extend([Vec4::new(1.0, 1.0, 1.0, 0.0); TILES]);
        for (tile, lamp) in shaded.iter().enumerate() {
            shared[4 + tile] = lamp.entry(tile, frame.settings.quality);
        }
        shared.extend(&directional);
        let mut table = sorted.table(&shared, camera.eye);
        let first_glow = table.len();
        table.extend(&glows);
        Self {
            table,
            directional: directional.len() / 2,
            has_cones: sorted.beams.iter().any(|(beam, _)| beam.half_angle.is_some()),
            has_optics: sorted.beams.iter().any(|(beam, _)| beam.has_optics()),
            in_view: sorted.beams.len() + directional.len() / 2,
            shaded,
            first_glow,
            glows: glows.len() / 2,
        }
    }
}

impl Sorted {
    fn add(&mut self, mut beam: Beam, tile: Option<usize>, frame: &Outlook) {
        // A light fades to its glow once it is this many times its range away.
        let farthest = match frame.settings.quality {
            Quality::Low => 14.0,
            Quality::Medium => 28.0,
            Quality::High | Quality::Photo => 100.0,
        };
        let (camera, number) = (frame.view.camera, self.beams.len());
        let distance = beam.at.distance(camera.eye);
        if distance >= farthest * beam.range || number == MOST_LIGHTS {
            return;
        }
        let crowding = smoothstep(1.0, 0.9, number as f64 / MOST_LIGHTS as f64).max(0.02);
        beam.colour *= (smoothstep(1.0, 0.6, distance / beam.range / farthest) * crowding) as f32;
        if frame.settings.quality == Quality::Low && beam.has_optics() {
            beam.range *= LOW_RANGE_SHARE;
        }
        let (known, (centre, radius)) = (self.pairs.len(), beam.ball());
        let clusters = reached(camera.axes().transpose() * (centre - camera.eye), radius, frame.view.half_extent());
        self.pairs.extend(clusters.map(|cluster| (cluster as u32, number as u16)));
        if self.pairs.len() > known {
            self.beams.push((beam, tile));
        }
    }

    /// The clusters' own entries, then the `shared` ones, then the clusters' lights.
    fn table(&self, shared: &[Vec4], eye: DVec3) -> Vec<Vec4> {
        let mut counts = vec![0; GRID.element_product() as usize];
        self.pairs.iter().for_each(|&(cluster, _)| counts[cluster as usize] += 1);
        let (dark, mut end) = (counts.len() as u32, (counts.len() + shared.len()) as u32);
        let mut table: Vec<Vec4> = Vec::new();
        for count in &mut counts {
            *count = MOST_IN_A_CLUSTER.min(*count);
            table.push(Vec3::splat(if *count > 0 { end } else { dark } as f32).extend(0.0));
            end += 3 * *count;
        }
        table.extend(shared);
        table.resize(end as usize, Vec4::ZERO);
        let entries: Vec<[Vec4; 3]> = self.beams.iter().map(|(beam, _)| beam.entries(eye)).collect();
        for (cluster, light) in self.pairs.iter().map(|&(cluster, light)| (cluster as usize, usize::from(light))) {
            let Some(left) = counts[cluster].checked_sub(1) else { continue };
            let (first, next) = (table[cluster].x as usize, table[cluster].y as usize);
            table[next..next + 3].copy_from_slice(&entries[light]);
            (counts[cluster], table[cluster].y) = (left, (next + 3) as f32);
            if let Some(tile) = self.beams[light].1 {
                table[cluster].z = table[cluster].y;
                table[cluster].w += (tile * TILES.pow((next - first) as u32 / 3)) as f32;
            }
        }
        table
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
