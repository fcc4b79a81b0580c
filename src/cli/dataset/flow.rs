//! Optical flow: where the surface that each pixel shows is in the next frame, and whether it can be seen there.

use super::pinhole::Pinhole;
use crate::mesh::Class;
use crate::render::Labels;
use crate::world::{Motion, Poses, World};
use glam::{DVec2, DVec3, UVec2, Vec2};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Middlebury's mark for flow that is not known. It is that of a surface that ends up behind the camera.
const UNKNOWN: Vec2 = Vec2::splat(1e10);
const NEAREST_M: f64 = 1e-3;
/// What hides a surface is nearer than it by this share of its depth, and by this much more.
const DEPTH_TOLERANCE: f64 = 0.01;
const DEPTH_TOLERANCE_M: f64 = 0.03;
/// A rasteriser rounds corners, so it may give a triangle a pixel that lies this far outside, in its own coordinates.
const EDGE_TOLERANCE: f64 = 0.02;

/// What flow needs of a frame.
pub struct Instant {
    pub pinhole: Pinhole,
    pub labels: Labels,
    /// Only a sequence has them.
    pub poses: Option<Poses>,
}

/// In the next frame. The values are those of the occlusion mask.
#[derive(Clone, Copy)]
pub enum Visibility {
    Seen = 0,
    OutOfPicture = 128,
    Hidden = 255,
}

/// For each pixel, row by row from the top: its step to the right and down, and what becomes of it.
pub struct Flow(pub Vec<(Vec2, Visibility)>);

impl Flow {
    pub fn between(from: &Instant, to: &Instant, world: &World) -> Option<Self> {
        let ids: BTreeSet<u32> = from.labels.objects.chunk_by(u32::eq).map(|run| Class::of(run[0]).1).collect();
        let motions = world.motions(&ids, from.poses.as_ref()?, to.poses.as_ref()?);
        let limbs: BTreeMap<u32, BTreeMap<usize, Hit>> =
            motions.par_iter().map(|(&id, motion)| (id, from.follow_limbs(id, motion))).collect();
        let of_pixel = |index: usize| {
            let (pixel, depth) = (from.pixel(index), f64::from(from.labels.depth[index]));
            let ray = from.pinhole.ray(pixel);
            if depth.is_infinite() {
                return to.receive(pixel, ray, f64::INFINITY);
            }
            let (id, mut point) = (Class::of(from.labels.objects[index]).1, from.pinhole.camera.eye + ray * depth);
            if let Some(motion) = motions.get(&id) {
                let Some(rigid) = motion.rigid else {
                    return (to.receive(pixel, point - to.pinhole.camera.eye, 1.0).0, Visibility::Hidden);
                };
                point = limbs[&id].get(&index).map_or_else(|| rigid.transform_point3(point), |hit| hit.goes_to);
            }
            to.receive(pixel, point - to.pinhole.camera.eye, 1.0)
        };
        Some(Self((0..from.labels.depth.len()).into_par_iter().map(of_pixel).collect()))
    }
}

/// Where a pixel's ray meets a triangle.
struct Hit {
    /// From the depth that was drawn there, in metres.
    error: f64,
    goes_to: DVec3,
}

impl Instant {
    fn pixel(&self, index: usize) -> DVec2 {
        let width = self.labels.size.x as usize;
        DVec2::new((index % width) as f64, (index / width) as f64)
    }

    fn index(&self, pixel: UVec2) -> usize {
        let pixel = pixel.min(self.labels.size - 1);
        pixel.y as usize * self.labels.size.x as usize + pixel.x as usize
    }

    /// Finds the triangle that each pixel of a figure shows, and where that point of it goes.
    fn follow_limbs(&self, id: u32, motion: &Motion) -> BTreeMap<usize, Hit> {
        let mut hits: BTreeMap<usize, Hit> = BTreeMap::new();
        for &[corners, moved] in &motion.triangles {
            let [(a, depth_a), (b, depth_b), (c, depth_c)] =
                corners.map(|corner| self.pinhole.project(corner - self.pinhole.camera.eye));
            let (depths, area) = (DVec3::new(depth_a, depth_b, depth_c), (b - a).perp_dot(c - a));
            if depths.min_element() < NEAREST_M || area == 0.0 {
                continue;
            }
            let first = a.min(b).min(c).round().as_uvec2();
            let end = (a.max(b).max(c).round() + 1.0).as_uvec2().min(self.labels.size);
            for pixel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
                let (index, [a, b, c]) = (self.index(pixel), [a, b, c].map(|corner| corner - pixel.as_dvec2()));
                let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if shares.min_element() < -EDGE_TOLERANCE || Class::of(self.labels.objects[index]).1 != id {
                    continue;
                }
                // On the picture, it is one over the depth that is linear.
                let depth = 1.0 / (shares / depths).element_sum();
                let (weights, error) = (shares / depths * depth, (depth - f64::from(self.labels.depth[index])).abs());
                if hits.get(&index).is_none_or(|best| error < best.error) {
                    let goes_to = moved[0] * weights.x + moved[1] * weights.y + moved[2] * weights.z;
                    hits.insert(index, Hit { error, goes_to });
                }
            }
        }
        hits
    }

    /// The flow into this frame of a pixel whose surface is now `scale` times `offset` from the eye.
    fn receive(&self, from: DVec2, offset: DVec3, scale: f64) -> (Vec2, Visibility) {
        let (pixel, ahead) = self.pinhole.project(offset);
        if ahead < NEAREST_M {
            return (UNKNOWN, Visibility::OutOfPicture);
        }
        let is_inside = pixel.cmpge(DVec2::splat(-0.5)).all() && pixel.cmplt(self.labels.size.as_dvec2() - 0.5).all();
        let visibility = match is_inside {
            false => Visibility::OutOfPicture,
            true if self.hides(pixel, ahead * scale) => Visibility::Hidden,
            true => Visibility::Seen,
        };
        ((pixel - from).as_vec2(), visibility)
    }

    /// The nearest pixel decides at an outline, and the plane through the four around it where the ground slopes away.
    fn hides(&self, pixel: DVec2, depth: f64) -> bool {
        let inverse_depth = |pixel: DVec2| 1.0 / f64::from(self.labels.depth[self.index(pixel.as_uvec2())]);
        let corner = pixel.floor().min(self.labels.size.as_dvec2() - 2.0).max(DVec2::ZERO);
        let past = pixel - corner;
        let row = |y: f64| {
            let [left, right] = [0.0, 1.0].map(|x| inverse_depth(corner + DVec2::new(x, y)));
            left + (right - left) * past.x
        };
        let shown = 1.0 / inverse_depth(pixel.round()).min(row(0.0) + (row(1.0) - row(0.0)) * past.y).max(0.0);
        shown < depth * (1.0 - DEPTH_TOLERANCE) - DEPTH_TOLERANCE_M
    }
}
