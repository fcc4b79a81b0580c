//! The headstones on the lawns of a church that stands among gardens.

use super::grounds::Approach;
use crate::city::landmark::{Landmark, Manner};
use crate::city::{Building, Flat};
use crate::config::{LandmarkKind, Layout, Pattern};
use crate::construction::Obstacle;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Colour, MeshBuilder};

const GRAVE_M: f64 = 2.1;
const TAKEN_SHARE: f64 = 0.6;
const STONE_M: Point = Point::new(0.62, 0.14);
const STONES: [u32; 3] = [0x8E8C84, 0xA8A496, 0x6E7068];

pub fn headstones(building: &Building, landmark: &Landmark, flat: &Flat) -> Vec<Obstacle> {
    let design = &landmark.design;
    let is_old_church = !landmark.is_spare && design.kind == LandmarkKind::Church && design.manner != Manner::Modern;
    if !is_old_church || building.style.layout != Layout::Detached {
        return Vec::new();
    }
    let approach = Approach::new(building, landmark);
    let [_, (terrace, level)] = approach.levels(flat);
    let mut stones = Vec::new();
    for lawn in approach.lawns(&terrace) {
        for grave in Bounds::in_frame(&lawn.outer, landmark.axis).cells(GRAVE_M) {
            let luck = building.seed.named("grave").at(grave);
            let [taken, height, shift] = [0, 1, 2].map(|draw| luck.numbered(draw).unit());
            let at = landmark.axis.rotate(Bounds::of_cell(grave, GRAVE_M).centre() + Point::X * 0.5 * (shift - 0.5));
            if taken < TAKEN_SHARE && lawn.contains(at) && lawn.edge_distance(at) > STONE_M.x {
                let half = landmark.axis * STONE_M.x / 2.0;
                let heights = [level, level + 0.65 + 0.5 * height];
                stones.push(Obstacle::structure([at - half, at + half], STONE_M.y / 2.0, heights));
            }
        }
    }
    stones
}

/// Each has shoulders under a narrower head.
pub fn build(stones: &[Obstacle], mesh: &mut MeshBuilder) {
    for (i, &Obstacle { ends: [a, b], heights: [foot, top], .. }) in stones.iter().enumerate() {
        let finish = Pattern::Plaster.in_colour(Colour(STONES[i % STONES.len()]));
        for (share, heights) in [(1.0, [foot, top - 0.12]), (0.55, [top - 0.12, top])] {
            let size = STONE_M * Point::new(share, 1.0);
            mesh.prism(&ring::rectangle(a.midpoint(b), size, (b - a).normalize()), heights, finish);
        }
    }
}
