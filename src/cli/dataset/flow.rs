//! Optical flow: where the surface that each pixel shows is in the next frame, and whether it can be seen there.
//!
//! A point is *lifted* when it is given as a pixel's column and row, each times its depth, and that depth.

use super::pinhole::Pinhole;
use crate::mesh::Class;
use crate::render::Labels;
use crate::world::{Motion, Poses, World};
use glam::{DAffine3, DVec2, DVec3, UVec2};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Middlebury's mark for flow that is not known. It is that of a surface that ends up behind the camera.
const UNKNOWN: [f32; 2] = [1e10; 2];
const NEAREST_M: f64 = 1e-3;
/// What hides a surface is nearer than it by this share of its depth, and by this much more.
const DEPTH_TOLERANCE: f64 = 0.01;
const DEPTH_TOLERANCE_M: f64 = 0.03;
/// A rasteriser rounds corners, so it may give a triangle a pixel that lies this far outside, in its own coordinates.
const EDGE_TOLERANCE: f64 = 0.02;

/// In the occlusion mask: what becomes of a surface in the next frame.
const SEEN: [u8; 1] = [0];
const OUT_OF_PICTURE: [u8; 1] = [128];
const HIDDEN: [u8; 1] = [255];

/// What flow needs of a frame.
pub struct Instant {
    pub pinhole: Pinhole,
    pub labels: Labels,
    /// Those that the labels have.
    pub ids: BTreeSet<u32>,
    /// Only a sequence has them.
    pub poses: Option<Poses>,
}

/// For each pixel, row by row from the top.
pub struct Flow {
    /// To the right and down.
    pub steps: Vec<[f32; 2]>,
    pub occlusion: Vec<[u8; 1]>,
}

impl Flow {
    pub fn between(from: &Instant, to: &Instant, world: &World) -> Self {
        let motions: BTreeMap<u32, Motion> = match (&from.poses, &to.poses) {
            (Some(before), Some(after)) => world.motions(&from.ids, before, after),
            _ => BTreeMap::new(),
        };
        let mut flow = Self::of_bodies(from, to, &motions);
        let (before, after) = (from.pinhole.projection(), to.pinhole.projection());
        let hits = motions.par_iter().flat_map_iter(|(&id, motion)| limb_hits(&from.labels, before, id, motion));
        for Hit { pixel, goes_to, .. } in hits.collect::<Vec<Hit>>() {
            let (place, lifted) = (from.labels.place(pixel), after.transform_point3(goes_to));
            (flow.steps[place], flow.occlusion[place]) = receive(&to.labels, pixel.as_dvec2(), lifted, lifted.z);
        }
        flow
    }

    /// As if nothing had limbs.
    fn of_bodies(from: &Instant, to: &Instant, motions: &BTreeMap<u32, Motion>) -> Self {
        let Labels { size, depth: depths, objects } = &from.labels;
        let (to_world, after) = (from.pinhole.projection().inverse(), to.pinhole.projection());
        let (width, standing) = (size.x as usize, after * to_world);
        let (mut steps, mut occlusion) = (vec![[0.0; 2]; depths.len()], vec![SEEN; depths.len()]);
        let rows = (
            steps.par_chunks_mut(width),
            occlusion.par_chunks_mut(width),
            depths.par_chunks(width),
            objects.par_chunks(width),
        );
        rows.into_par_iter().enumerate().for_each(|(row, (steps, occlusion, depths, objects))| {
            let mut end = 0;
            for run in objects.chunk_by(u32::eq) {
                let (motion, start) = (motions.get(&Class::of(run[0]).1), end);
                let carry = motion.and_then(|it| it.rigid).map_or(standing, |rigid| after * rigid * to_world);
                end += run.len();
                for column in start..end {
                    let pixel = DVec2::new(f64::from(column as u32), row as f64);
                    let (way, depth) = (carry.transform_vector3(pixel.extend(1.0)), f64::from(depths[column]));
                    let lifted = if depth.is_finite() { way * depth + carry.translation } else { way };
                    let depth = if depth.is_finite() { lifted.z } else { depth };
                    (steps[column], occlusion[column]) = receive(&to.labels, pixel, lifted, depth);
                }
                if motion.is_some_and(|it| it.rigid.is_none()) {
                    occlusion[start..end].fill(HIDDEN);
                }
            }
        });
        Self { steps, occlusion }
    }
}

/// Where a pixel's ray meets a triangle.
struct Hit {
    pixel: UVec2,
    /// From the depth that was drawn there, in metres.
    error: f64,
    goes_to: DVec3,
}

/// Finds the triangle that each pixel of a figure shows, and where that point of it goes.
fn limb_hits(labels: &Labels, projection: DAffine3, id: u32, motion: &Motion) -> Vec<Hit> {
    let mut hits: Vec<Hit> = Vec::new();
    for &[corners, moved] in &motion.triangles {
        let lifted = corners.map(|corner| projection.transform_point3(corner));
        let (depths, [a, b, c]) = (DVec3::from(lifted.map(|it| it.z)), lifted.map(|it| it.truncate() / it.z));
        let area = (b - a).perp_dot(c - a);
        if depths.min_element() < NEAREST_M || area == 0.0 {
            continue;
        }
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let slack = EDGE_TOLERANCE * 2.0 * (high - low);
        let (first, end) = ((low - slack + 1.0).as_uvec2(), (high + slack + 1.0).as_uvec2().min(labels.size));
        for pixel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
            let (place, [a, b, c]) = (labels.place(pixel), [a, b, c].map(|corner| corner - pixel.as_dvec2()));
            let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if shares.min_element() < -EDGE_TOLERANCE || Class::of(labels.objects[place]).1 != id {
                continue;
            }
            // On the picture, it is one over the depth that is linear.
            let depth = 1.0 / (shares / depths).element_sum();
            let (weights, error) = (shares / depths * depth, (depth - f64::from(labels.depth[place])).abs());
            hits.push(Hit {
                pixel,
                error,
                goes_to: moved[0] * weights.x + moved[1] * weights.y + moved[2] * weights.z,
            });
        }
    }
    hits.sort_by_key(|hit| (labels.place(hit.pixel), hit.error.to_bits()));
    hits.dedup_by_key(|hit| hit.pixel);
    hits
}

/// The step and the mark of a pixel whose surface is at a lifted point of the next frame. The sky's may have any scale,
/// so the depth is given too.
#[inline(always)]
fn receive(next: &Labels, from: DVec2, lifted: DVec3, depth: f64) -> ([f32; 2], [u8; 1]) {
    if lifted.z < NEAREST_M {
        return (UNKNOWN, OUT_OF_PICTURE);
    }
    let pixel = lifted.truncate() / lifted.z;
    let (step, from_corner) = ((pixel - from).as_vec2().to_array(), pixel + 0.5);
    if !(from_corner.cmpge(DVec2::ZERO).all() && from_corner.cmplt(next.size.as_dvec2()).all()) {
        return (step, OUT_OF_PICTURE);
    }
    // The nearest pixel decides at an outline, and the plane through the four around it where the ground slopes away.
    let hiding = depth * (1.0 - DEPTH_TOLERANCE) - DEPTH_TOLERANCE_M;
    let nearest = f64::from(next.depth[next.place(from_corner.as_uvec2())]);
    (step, if nearest < hiding && depth_between(next, pixel) < hiding { HIDDEN } else { SEEN })
}

/// That of the plane through the four pixels around a point.
fn depth_between(labels: &Labels, point: DVec2) -> f64 {
    let corner = point.as_uvec2().min(labels.size.saturating_sub(UVec2::splat(2)));
    let inverse = |pixel: UVec2| 1.0 / f64::from(labels.depth[labels.place(pixel.min(labels.size - 1))]);
    let past = point - corner.as_dvec2();
    let row = |y: u32| {
        let [left, right] = [0, 1].map(|x| inverse(corner + UVec2::new(x, y)));
        left + (right - left) * past.x
    };
    1.0 / (row(0) + (row(1) - row(0)) * past.y).max(0.0)
}
