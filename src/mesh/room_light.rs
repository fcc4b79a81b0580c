//! The light in a room, as data. `shaders/lib/room.glsl` reads it.
#![cfg_attr(not(feature = "viewer"), allow(dead_code))]

use super::Hours;
use crate::geom::{Bounds, Point, Polygon};
use glam::{DVec3, UVec3, Vec3, Vec4};
use std::sync::Arc;

/// Daylight and lamplight are kept apart, so that it holds at every hour. Places are the world's.
#[derive(Debug, Clone)]
pub struct RoomLight {
    /// The same for all the rooms of one building.
    pub building: u64,
    pub outline: Arc<Polygon>,
    /// Its floor and its ceiling.
    pub heights: [f64; 2],
    /// The first and last probes of both volumes lie on its sides, at the floor and at the ceiling.
    pub probed: Rectangle,
    /// From a sky of radiance 1.
    pub daylight: Arc<TexelGrid>,
    /// Its mean is about 1.
    pub lamplight: Arc<TexelGrid>,
    /// The same for the contact map, which is flat.
    pub mapped: Rectangle,
    /// How much furniture is near, its height as a share of [`Self::TALLEST_M`], how much wall is near, and the
    /// shadow that daylight casts on the floor.
    pub contact: Arc<TexelGrid>,
    pub mean_daylight: f32,
    /// For each way that its windows and outer doors face, the outward direction and their share of the whole area.
    pub aspects: Vec<(Point, f64)>,
    /// The mean albedo of its floor, and of its walls.
    pub floor_colour: Vec3,
    pub wall_colour: Vec3,
    /// Whether its walls run on past its floor or its ceiling, as round a stair.
    pub is_shaft: bool,
    /// Linear, with a luminance of 1.
    pub lamp_colour: Vec3,
    /// How far its lamps are turned up by day.
    pub lamps_by_day: f32,
    /// When each of its windows is painted as lit, and that window's share of its glass.
    pub lit_windows: Vec<(Hours, f32)>,
    /// Up to four lamps whose direct light is not in the volume, each with its intensity.
    pub shaded_lamps: Vec<(DVec3, f32)>,
}

impl RoomLight {
    pub const TALLEST_M: f32 = 2.5;

    /// Whether its lamps are on while the eye is not in the building.
    pub fn is_lit_at(&self, hour: f64) -> bool {
        const LEAST_LIT_SHARE: f32 = 0.15;
        let lit = self.lit_windows.iter().filter(|(hours, _)| hours.contains(hour as f32));
        lit.map(|(_, share)| share).sum::<f32>() >= LEAST_LIT_SHARE
    }

    /// For a lift's car.
    pub fn raised(&self, metres: f64) -> Self {
        Self { heights: self.heights.map(|height| height + metres), ..self.clone() }
    }

    /// Zero within the room.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        let rise = (self.heights[0] - point.z).max(point.z - self.heights[1]).max(0.0);
        self.outline.distance_to(point.truncate()).hypot(rise)
    }

    pub fn is_within(&self, reach: f64, point: DVec3) -> bool {
        (self.heights[0] - reach..self.heights[1] + reach).contains(&point.z)
            && self.probed.bounds.distance_to(self.probed.to_frame(point.truncate())) < reach
            && self.distance_to(point) < reach
    }
}

/// A rectangle at any angle.
#[derive(Debug, Clone, Copy)]
pub struct Rectangle {
    /// The unit direction of its frame's x.
    pub axis: Point,
    pub bounds: Bounds,
}

impl Rectangle {
    pub fn to_frame(self, point: Point) -> Point {
        Point::new(point.dot(self.axis), point.dot(self.axis.perp()))
    }
}

/// Four numbers from 0 to 1 at each point of a lattice: along x, then y, then z.
#[derive(Debug)]
pub struct TexelGrid {
    pub size: UVec3,
    pub texels: Vec<[u16; 4]>,
}

impl TexelGrid {
    pub fn new(size: UVec3, texels: impl Iterator<Item = Vec4>) -> Self {
        let pack = |texel: Vec4| (texel.clamp(Vec4::ZERO, Vec4::ONE) * f32::from(u16::MAX)).as_u16vec4().to_array();
        Self { size, texels: texels.map(pack).collect() }
    }
}
