//! One object drawn alone, on the processor, to find how much of it other things hide.
//!
//! Triangles are tested in homogeneous coordinates, so none has to be clipped (Olano and Greer 1997).

use super::Labels;
use crate::geom::Bounds3;
use crate::mesh::Class;
use crate::render::view::NEAR_M;
use glam::{BVec3, DAffine3, DMat3, DVec2, DVec3, UVec2, Vec3Swizzles};

/// A larger object is sampled at only every so many pixels.
const MOST_SAMPLES: f64 = 4096.0;
/// What is not nearer by this many metres, and this share of the depth, only touches the object.
const CONTACT_M: f32 = 0.02;
const CONTACT_SHARE: f32 = 0.001;

pub struct Silhouette {
    /// From the object's space to a sample's column and row, each times its depth, and that depth.
    to_samples: DAffine3,
    /// The pixel of the first sample, and the pixels from one to the next.
    first: UVec2,
    stride: u32,
    size: UVec2,
    /// Row by row, and infinite outside it.
    depths: Vec<f32>,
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
        let depths = vec![f32::INFINITY; size.element_product() as usize];
        Self { to_samples: DAffine3::from_mat3(to_grid) * to_picture, first, stride, size, depths }
    }

    /// Only its front counts.
    pub fn add(&mut self, triangle: [DVec3; 3]) {
        let corners @ [a, b, c] = triangle.map(|corner| self.to_samples.transform_point3(corner));
        let determinant = a.dot(b.cross(c));
        if determinant >= 0.0 {
            return;
        }
        let (first, end) = covered(&corners, self.size);
        if first.cmpge(end).any() {
            return;
        }
        // From a sample to its weights, which are those of the corners over its depth.
        let to_weights = DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b)).transpose() / determinant;
        for row in first.y..end.y {
            for column in first.x..end.x {
                let weights = to_weights * DVec3::new(column.into(), row.into(), 1.0);
                let depth = 1.0 / weights.element_sum();
                if weights.cmpge(DVec3::ZERO).all() && depth > NEAR_M {
                    let nearest = &mut self.depths[(row * self.size.x + column) as usize];
                    *nearest = nearest.min(depth as f32);
                }
            }
        }
    }

    /// The share of it in which the labels have something nearer. `pixels` of them have its id.
    pub fn hidden_share(&self, labels: &Labels, id: u32, pixels: u32) -> f64 {
        let (mut hidden, mut clear) = (0.0, 0.0_f64);
        for (i, &depth) in (0..).zip(&self.depths).filter(|(_, depth)| depth.is_finite()) {
            let pixel = self.first + UVec2::new(i % self.size.x, i / self.size.x) * self.stride;
            let place = labels.place(pixel);
            let is_covered = labels.depth[place] < depth * (1.0 - CONTACT_SHARE) - CONTACT_M;
            if is_covered && Class::of(labels.objects[place]).1 != id {
                hidden += 1.0;
            } else {
                clear += 1.0;
            }
        }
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
