//! An irradiance volume (Greger et al., 1998): columns of probes, each with the mean of the light that reaches it,
//! and its light vector.

use super::Site;
use super::sources::{Emitter, Source, Sources};
use super::visibility::{blockers, pulled_into, through_doorway};
use crate::geom::{Point, Polygon, line, smoothstep};
use crate::mesh::{Rectangle, TexelGrid};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::f64::consts::PI;
use std::rc::Rc;

const SPACING_M: f64 = 0.32;
/// A large room has wider spacing.
const MOST_COLUMNS: f64 = 1600.0;
const LAYERS: usize = 8;
/// The mean light that a packed 1 stands for. `lib/room.glsl` has it too.
const BRIGHTEST: f32 = 16.0;
/// The mean daylight that is left as it is when the rest is evened out.
const UNCOMPRESSED: f32 = 0.12;
/// All the bounces together, for an albedo of 0.55.
const BOUNCE: f64 = 1.2;
/// The share of its bounce that gets round a corner.
const ROUND_A_CORNER: f64 = 0.45;

/// A column's layers, four at a time.
type Layers = [Vec4; LAYERS / 4];

fn layers(value: impl Fn(usize) -> f32) -> Layers {
    std::array::from_fn(|i| Vec4::from([0, 1, 2, 3].map(|j| value(4 * i + j))))
}

#[derive(Clone, Copy, Default)]
struct Column {
    mean: Layers,
    /// Towards the light: east, north and up. Its length is the irradiance of a surface that faces that way.
    vector: [Layers; 3],
}

pub struct Volume {
    size: UVec2,
    area: Rectangle,
    columns: Vec<Column>,
    /// Where each column stands, which is always in the room.
    places: Rc<[Point]>,
}

impl Volume {
    /// The daylight and the lamplight.
    pub fn pair(sources: &Sources, site: &Site, area: Rectangle) -> [Self; 2] {
        let extent = area.bounds.size();
        let spacing = SPACING_M.max((extent.element_product() / MOST_COLUMNS).sqrt());
        let size = (extent / spacing).ceil().as_uvec2().max(UVec2::ONE) + 1;
        let places = (0..size.element_product()).map(|i| {
            let share = UVec2::new(i % size.x, i / size.x).as_dvec2() / (size - 1).as_dvec2();
            pulled_into(&site.room.outline, area.axis.rotate(area.bounds.min + extent * share))
        });
        let (places, blockers): (Rc<[Point]>, _) = (places.collect(), blockers(&site.room.outline));
        let [daylight, lamplight] = [&sources.windows, &sources.lamps].map(|sources| {
            let mut volume =
                Self { size, area, columns: vec![Column::default(); places.len()], places: places.clone() };
            sources.iter().for_each(|source| volume.add(source, &blockers, [site.floor.level, site.room.ceiling]));
            volume
        });
        [daylight.compressed(), lamplight]
    }

    fn add(&mut self, source: &Source, blockers: &[(Point, Point)], [floor, ceiling]: [f64; 2]) {
        // Bounced light spreads about as far as the room is high.
        let spread = (0.9 * (ceiling - floor)).max(2.4);
        let at = source.at.truncate();
        let (seen_at, bounced_at, reach) = match source.emitter {
            Emitter::Patch { inward, depth } => {
                (at + inward * (depth + 0.03), at + inward * spread / 2.0, 6.0 * spread)
            }
            _ => (at, at, 3.3 * spread),
        };
        // As in an integrating sphere, but no larger than the floor and ceiling that the spread covers.
        let bounce = BOUNCE * source.flux * (1.0 / source.surroundings + 1.0 / (5.0 * PI * spread * spread));
        let rise = |layer: usize| (source.at.z - floor - (ceiling - floor) * layer as f64 / (LAYERS - 1) as f64) as f32;
        let rises = layers(rise);
        let faces_it = |&(a, b): &(Point, Point)| {
            (b - a).perp_dot(seen_at - a) > 0.0 && line::closest_on_segment(a, b, at).distance(at) < reach
        };
        let blockers: Vec<(Point, Point)> = blockers.iter().copied().filter(faces_it).collect();

        for (column, &place) in self.columns.iter_mut().zip(&*self.places) {
            let nearness = 1.0 - place.distance_squared(at) / (reach * reach);
            if nearness <= 0.0 {
                continue;
            }
            let is_blocked = blockers.iter().any(|&(a, b)| line::crossing(seen_at, place, a, b).is_some());
            let (mut seen, mut path) = (f64::from(!is_blocked), place.distance(bounced_at));
            let mut bounced = if is_blocked { ROUND_A_CORNER } else { 1.0 };
            if let Some([a, b]) = source.doorway {
                let threshold = line::closest_on_segment(a, b, place);
                seen *= through_doorway([a, b], seen_at, place);
                path = place.distance(threshold) + threshold.distance(bounced_at);
                bounced /= 1.0 + 0.7 * place.distance_squared(threshold) / a.distance_squared(b);
            }
            let falloff = 1.0 + path * path / (spread * spread);
            let bounced = (bounce * bounced * nearness / (falloff * falloff.sqrt())) as f32;
            column.mean.iter_mut().for_each(|mean| *mean += bounced);
            if seen > 0.0 && source.emitter != Emitter::Shaded {
                column.shine(source, (at - place).as_vec2(), &rises, (seen * nearness) as f32);
            }
        }
    }

    /// Evens it out, as the eye does when it looks from a window into the depths of a room.
    fn compressed(mut self) -> Self {
        for Column { mean, vector } in &mut self.columns {
            for i in 0..LAYERS / 4 {
                let gain = (UNCOMPRESSED / (mean[i] + 1e-6)).map(f32::sqrt).map(f32::sqrt);
                [&mut *mean].into_iter().chain(&mut *vector).for_each(|layers| layers[i] *= gain);
            }
        }
        self
    }

    /// In a stairwell, it turns halfway into another room's as it nears that room.
    pub fn merge(&mut self, other: &Self, well: &Polygon, is_above: bool) {
        const FRINGE_M: f64 = 0.7;
        let share = |layer: usize| {
            let height = layer as f32 / (LAYERS - 1) as f32;
            ((if is_above { height } else { 1.0 - height }) - 0.5).max(0.0)
        };
        let shares = layers(share);
        for ((own, other), &place) in self.columns.iter_mut().zip(&other.columns).zip(&*self.places) {
            let nearness = smoothstep(FRINGE_M, 0.15, well.distance_to(place)) as f32;
            let pairs = [(&mut own.mean, &other.mean)].into_iter().chain(own.vector.iter_mut().zip(&other.vector));
            for (own, other) in pairs {
                (0..LAYERS / 4).for_each(|i| own[i] += (other[i] - own[i]) * shares[i] * nearness);
            }
        }
    }

    /// The light vector on the floor at a point of the area's frame, and the mean light there.
    pub fn on_floor(&self, at: Point) -> (Vec3, f32) {
        let last = self.size - 1;
        let cell = ((at - self.area.bounds.min) / self.area.bounds.size() * last.as_dvec2() + 0.5).as_uvec2().min(last);
        let Column { mean, vector } = &self.columns[(cell.y * self.size.x + cell.x) as usize];
        (Vec3::from(vector.map(|part| part[0].x)), mean[0].x)
    }

    pub fn mean(&self) -> f32 {
        let sum: Vec4 = self.columns.iter().flat_map(|column| column.mean).sum();
        sum.element_sum() / (self.columns.len() * LAYERS) as f32
    }

    /// Each texel has the vector over four times the mean, from −1 to 1, and then the root of the mean.
    pub fn pack(&self) -> TexelGrid {
        let texel = |column: &Column, layer: usize| {
            let [x, y, z, mean] = [&column.vector[0], &column.vector[1], &column.vector[2], &column.mean]
                .map(|layers| layers[layer / 4][layer % 4]);
            (Vec3::new(x, y, z) / (8.0 * mean + 1e-9) + 0.5).extend((mean / BRIGHTEST).sqrt())
        };
        let texels = (0..LAYERS).flat_map(|layer| self.columns.iter().map(move |column| texel(column, layer)));
        TexelGrid::new(self.size.extend(LAYERS as u32), texels)
    }
}

impl Column {
    /// `across` and `rises` lead from its probes to the source.
    fn shine(&mut self, source: &Source, across: Vec2, rises: &Layers, share: f32) {
        let flux = source.flux as f32;
        // A source is no point, so the inverse square levels off close by.
        let softness = if matches!(source.emitter, Emitter::Patch { .. }) { 0.2 * flux } else { 0.3 };
        for (i, &rise) in rises.iter().enumerate() {
            let squared = rise * rise + across.length_squared() + 1e-4;
            let inverse = squared.map(f32::sqrt).recip();
            let up = rise * inverse;
            let intensity = match source.emitter {
                Emitter::Patch { inward, .. } => {
                    // Looking up one sees the sky, and looking down the ground.
                    let radiance = 0.45 + 0.8 * (up * 1.8 + 0.1).clamp(Vec4::ZERO, Vec4::ONE);
                    inverse * (-across.dot(inward.as_vec2())).max(0.0) * radiance
                }
                Emitter::Downlight => 0.14 + 0.72 * up.max(Vec4::ZERO),
                Emitter::Globe | Emitter::Shaded => 0.25 + 0.1 * up,
            };
            let light = intensity * (flux * share / std::f32::consts::PI) / (squared + softness);
            self.mean[i] += light / 4.0;
            self.vector[0][i] += light * inverse * across.x;
            self.vector[1][i] += light * inverse * across.y;
            self.vector[2][i] += light * up;
        }
    }
}
