//! What goes in one tile's file.

use crate::export::Assembly;
use crate::export::assembly::{limits_of, z_up};
use crate::geom::Bounds3;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A tile's box is this much larger than its meshes each way, which is more than compression moves them.
const SLACK_M: f64 = 0.25;

pub struct Content {
    /// It is merged.
    pub assembly: Assembly,
    pub summary: Summary,
}

/// What the index needs to know of a tile's file. The file holds it too, for a run that goes on after a stop.
/// Lengths are in sixteenths of a metre, which JSON gives back exactly.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    /// The least and the greatest corner of a box round it: east, north and up.
    pub bounds: [[f64; 3]; 2],
    /// How far it may be from the finest tiles.
    pub error: f64,
    /// As they are drawn, with each instance counted.
    pub triangles: usize,
}

impl Content {
    /// There is none of nothing.
    pub fn new(assembly: Assembly, error_m: f64) -> Option<Self> {
        let (mut bounds, mut triangles) = (Bounds3::EMPTY, 0);
        assembly.visit(|part, to_world| {
            if let Some(mesh) = &part.mesh {
                let [min, max] = limits_of(mesh).map(DVec3::from);
                bounds = bounds.union(Bounds3 { min, max }.transformed(&to_world));
                triangles += mesh.iter().map(|primitive| primitive.indices.len() / 3).sum::<usize>();
            }
            if part.lamp.is_some() {
                bounds = bounds.union(Bounds3::of([to_world.translation]));
            }
        });
        if bounds.is_empty() {
            return None;
        }
        let Bounds3 { min, max } = Bounds3::of([bounds.min, bounds.max].map(z_up));
        let rounded_up = |length: f64| (length * 16.0).ceil() / 16.0;
        let bounds = [-(SLACK_M - min).map(rounded_up), (max + SLACK_M).map(rounded_up)].map(Into::into);
        let summary = Summary { bounds, error: rounded_up(error_m), triangles };
        Some(Self { assembly: assembly.merged(f64::INFINITY), summary })
    }
}
