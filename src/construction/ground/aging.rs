//! How old a street's surface is, and where its traffic runs, as the bytes that `shaders/lib/wear.glsl` reads.

use crate::config::Pattern;
use crate::geom::{Point, line};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::roads::{LaneUse, StreetLayout};

/// Asphalt and its paint dull as they age, so `materials/asphalt.glsl` tells their age from their gloss.
const GLOSS_WHEN_NEW: f64 = 90.0;
const GLOSS_WHEN_OLD: f64 = 40.0;
/// The bitumen wears off, and leaves the colour of the stones.
const AGGREGATE: Colour = Colour(0x86827B);
/// That of all streets from afar.
pub const USUAL_AGE: f64 = 0.5;

/// From 0 for a street that has just been surfaced to 1 for one that is overdue.
pub fn age_of(layout: &StreetLayout) -> f64 {
    layout.seed.named("surfaced").unit()
}

/// Only asphalt changes.
pub fn aged(finish: Finish, age: f64) -> Finish {
    if finish.detail[0] != Pattern::Asphalt as u8 {
        return finish;
    }
    Finish { colour: finish.colour.shaded(0.94).mixed(AGGREGATE, 0.42 * age), ..dulled(finish, age) }
}

pub fn dulled(mut finish: Finish, age: f64) -> Finish {
    finish.detail[2] = (GLOSS_WHEN_NEW + (GLOSS_WHEN_OLD - GLOSS_WHEN_NEW) * age) as u8;
    finish
}

/// Where wheels run on a carriageway. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Lanes {
    /// From the street's middle to its kerbs.
    pub half_width: f64,
    /// How far left of the street's middle the driving lanes begin and end.
    pub edges: [f64; 2],
    pub lane_width: f64,
}

impl Lanes {
    pub fn of(layout: &StreetLayout) -> Self {
        let lanes: Vec<_> = layout.section.strips_for(LaneUse::Driving).map(|(_, strip)| strip).collect();
        let half_width = layout.street.width / 2.0;
        match (lanes.first(), lanes.last()) {
            (Some(first), Some(last)) => {
                Self { half_width, edges: [first.edges()[0], last.edges()[1]], lane_width: first.width }
            }
            _ => Self { half_width, edges: [0.0; 2], lane_width: 0.0 },
        }
    }

    /// As many as fit between two kerbs.
    pub fn abreast(half_width: f64) -> Self {
        const LANE_M: f64 = 4.0;
        let count = (2.0 * half_width / LANE_M).round().max(1.0);
        Self { half_width, edges: [-half_width, half_width], lane_width: 2.0 * half_width / count }
    }

    /// As they cross a junction.
    pub fn without_kerbs(self) -> Self {
        Self { half_width: f64::INFINITY, ..self }
    }

    /// For a finish whose u is metres to the right of the street's middle, and whose v runs along the street.
    pub fn on(self, mut finish: Finish) -> Finish {
        if super::is_paving(finish.detail[0]) {
            [finish.detail[3], finish.shape[1], finish.shape[2], finish.shape[3]] = self.bytes();
        }
        finish
    }

    pub fn are_on(finish: Finish) -> bool {
        super::is_paving(finish.detail[0]) && finish.detail[3] > 0
    }

    fn bytes(self) -> [u8; 4] {
        let [right, left] = self.edges;
        let steps =
            [self.half_width / 0.1, 128.0 - (right + left) / 0.1, (left - right) / 0.2, self.lane_width / 0.025];
        steps.map(|it| it.round() as u8)
    }
}

/// Runs `build`, and lays the asphalt and paint that it adds along a street, under its traffic.
pub fn under_traffic(layout: &StreetLayout, mesh: &mut MeshBuilder, build: impl FnOnce(&mut MeshBuilder)) {
    let (middle, bytes) = (layout.middle.points(), Lanes::of(layout).bytes());
    mesh.with_vertices_changed(build, |at, vertex| {
        if vertex.detail[0] == Pattern::Asphalt as u8 {
            let near = line::nearest(&middle, at.truncate());
            let offset = at.truncate() - near.point;
            let uv = Point::new(offset.perp_dot(near.direction), near.along + offset.dot(near.direction));
            vertex.uv = uv.as_vec2().into();
            [vertex.detail[3], vertex.shape[1], vertex.shape[2], vertex.shape[3]] = bytes;
        }
    });
}
