//! A tree as two pyramids, base to base.

use super::solid::vertex_colour;
use crate::export::Corner;
use glam::{Affine3A, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// A crown reaches this much farther from the trunk than its leaves do on average.
const REACH: f32 = 1.7;

#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Crown {
    pub foot: [f32; 3],
    pub height: f32,
    /// The height at which it is widest, and its radius there.
    waist: f32,
    radius: f32,
    /// Linear.
    pub colour: [f32; 3],
}

impl Crown {
    /// That of a tree which stands on the origin, from its triangles and their colours.
    pub fn around(triangles: impl Iterator<Item = ([Vec3; 3], Vec3)>) -> Option<Self> {
        let (mut height, mut area, mut waist, mut radius, mut colour) = (0.0f32, 0.0, 0.0, 0.0, Vec3::ZERO);
        for ([a, b, c], own) in triangles {
            let (weight, middle) = ((b - a).cross(c - a).length(), (a + b + c) / 3.0);
            height = height.max(a.y).max(b.y).max(c.y);
            area += weight;
            waist += weight * middle.y;
            radius += weight * [a, b, c].iter().map(|corner| corner.xz().length()).sum::<f32>() / 3.0;
            colour += weight * own;
        }
        if area <= 0.0 {
            return None;
        }
        let (waist, radius, colour) = (waist / area, REACH * radius / area, (colour / area).into());
        Some(Self { foot: [0.0; 3], height, waist, radius, colour })
    }

    pub fn placed(self, transform: Affine3A) -> Self {
        let scale = transform.matrix3.y_axis.length();
        let [height, waist, radius] = [self.height, self.waist, self.radius].map(|length| length * scale);
        Self { foot: transform.translation.into(), height, waist, radius, ..self }
    }

    pub fn triangles(self, sides: u8) -> impl Iterator<Item = [Corner; 3]> {
        let corner = move |offset: Vec3, normal: Vec3| Corner {
            position: (Vec3::from(self.foot) + offset).into(),
            normal: normal.normalize().into(),
            uv: [0.0; 2],
            colour: vertex_colour(self.colour.into()),
        };
        // Each is turned by its own height, so that a wood shows no grain.
        let round = move |side: u8| {
            let (sine, cosine) = libm::sincosf(TAU * (f32::from(side % sides) / f32::from(sides) + self.height));
            let outward = Vec3::new(sine, 0.0, cosine);
            corner(outward * self.radius + Vec3::Y * self.waist, outward + Vec3::Y * 0.5)
        };
        let (top, foot) = (corner(Vec3::Y * self.height, Vec3::Y), corner(Vec3::ZERO, Vec3::NEG_Y));
        (0..sides).flat_map(move |side| {
            let (a, b) = (round(side), round(side + 1));
            [[a, b, top], [b, a, foot]]
        })
    }
}
