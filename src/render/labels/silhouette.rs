//! One object drawn alone, on the processor, to find how much of it other things hide.

use super::Labels;
use crate::geom::Bounds3;
use crate::mesh::Class;
use crate::render::view::NEAR_M;
use glam::{Affine3A, BVec3, DAffine3, DMat3, DVec2, DVec3, UVec2, Vec3A, Vec3Swizzles};

/// A larger object is sampled at only every so many pixels.
const MOST_SAMPLES: f64 = 4096.0;
/// What is not nearer by this many metres, and this share of the depth, only touches the object.
const CONTACT_M: f32 = 0.02;
const CONTACT_SHARE: f32 = 0.001;

pub struct Silhouette {
    /// From the object's space to a sample's column and row, each times its depth, and that depth.
    to_samples: Affine3A,
    /// The pixel of the first sample, and the pixels from one to the next.
    first: UVec2,
    stride: u32,
    size: UVec2,
    /// One over each sample's depth, row by row, and 0 outside it.
    nearness: Vec<f32>,
}

impl Silhouette {
    /// An empty one, over the part of a picture that a box may cover. `to_picture` gives pixels as `to_samples` does samples.
    pub fn around(bounds: Bounds3, to_picture: DAffine3, picture: UVec2) -> Self {
        let corner = |i: u32| DVec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), bounds.max, bounds.min);
        let corners: [DVec3; 8] = std::array::from_fn(|i| to_picture.transform_point3(corner(i as u32)));
        let (first, end) = covered(&corners, picture);
        let pixels = end.saturating_sub(first);
        let stride = (pixels.as_dvec2().element_product() / MOST_SAMPLES).sqrt().ceil().max(1.0) as u32;
        let (size, step) = (pixels.map(|it| it.div_ceil(stride)), 1.0 / f64::from(stride));
        let to_grid = DMat3::from_cols(DVec3::X * step, DVec3::Y * step, (-first.as_dvec2() * step).extend(1.0));
        let to_samples = (DAffine3::from_mat3(to_grid) * to_picture).as_affine3a();
        Self { to_samples, first, stride, size, nearness: vec![0.0; size.element_product() as usize] }
    }

    /// Only its front counts.
    pub fn add(&mut self, [a, b, c]: [Vec3A; 3]) {
        let (lift, near_m) = (|corner: Vec3A| self.to_samples.transform_point3a(corner), NEAR_M as f32);
        let project = |lifted: Vec3A| lifted.with_z(1.0) / lifted.z;
        let (a, b, c) = (lift(a), lift(b), lift(c));
        if a.min(b).min(c).z >= near_m {
            return self.fill(project(a), project(b), project(c));
        }
        let mut clipped: Vec<Vec3A> = Vec::new();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.z >= near_m {
                clipped.push(project(from));
            }
            if (from.z >= near_m) != (to.z >= near_m) {
                clipped.push(project(from.lerp(to, (from.z - near_m) / (from.z - to.z))));
            }
        }
        for last in 2..clipped.len() {
            self.fill(clipped[0], clipped[last - 1], clipped[last]);
        }
    }

    /// Each corner is a column, a row and a nearness.
    fn fill(&mut self, a: Vec3A, b: Vec3A, c: Vec3A) {
        let normal = (b - a).cross(c - a);
        if normal.z >= 0.0 {
            return;
        }
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let (first, end) = (low.ceil().xy().as_uvec2(), (high + 1.0).xy().as_uvec2().min(self.size));
        if first.cmpge(end).any() {
            return;
        }
        // The three edges side by side (Pineda 1988).
        let (xs, ys, slope) = (Vec3A::new(a.x, b.x, c.x), Vec3A::new(a.y, b.y, c.y), -normal / normal.z);
        let (across, down) = (xs.yzx() - xs, ys.yzx() - ys);
        for row in first.y..end.y {
            let (y, start) = (row as f32, (row * self.size.x) as usize);
            let samples = &mut self.nearness[start + first.x as usize..start + end.x as usize];
            for (x, nearest) in (first.x..).map(|column| column as f32).zip(samples) {
                if (across * (y - ys)).cmple(down * (x - xs)).all() {
                    let nearness = a.z + slope.x * (x - a.x) + slope.y * (y - a.y);
                    *nearest = nearest.max(nearness.min(high.z));
                }
            }
        }
    }

    /// The share of it in which the labels have something nearer. `pixels` of them have its id.
    pub fn hidden_share(&self, labels: &Labels, id: u32, pixels: u32) -> f64 {
        let (mut all, mut hidden) = (0_u32, 0_u32);
        for (row, samples) in (0..).zip(self.nearness.chunks(self.size.x.max(1) as usize)) {
            let start = labels.place(self.first + UVec2::Y * row * self.stride);
            for (place, &nearness) in (start..).step_by(self.stride as usize).zip(samples) {
                let is_covered = (labels.depth[place] + CONTACT_M) * nearness < 1.0 - CONTACT_SHARE;
                all += u32::from(nearness > 0.0);
                hidden += u32::from(nearness > 0.0 && is_covered && Class::of(labels.objects[place]).1 != id);
            }
        }
        let (hidden, clear) = (f64::from(hidden), f64::from(all - hidden));
        // It may show only where no sample lies.
        hidden / (hidden + clear.max(f64::from(pixels) / f64::from(self.stride.pow(2))))
    }
}

/// The first column and row of a grid that a convex shape may cover, and those after the last.
fn covered(corners: &[DVec3], size: UVec2) -> (UVec2, UVec2) {
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let mut hold = |point: DVec3| {
        let place = point.xy() / point.z;
        (low, high) = (low.min(place), high.max(place));
    };
    for &ahead in corners.iter().filter(|corner| corner.z >= NEAR_M) {
        hold(ahead);
        for &behind in corners.iter().filter(|corner| corner.z < NEAR_M) {
            hold(ahead.lerp(behind, (ahead.z - NEAR_M) / (ahead.z - behind.z)));
        }
    }
    (low.ceil().as_uvec2(), (high + 1.0).as_uvec2().min(size))
}
