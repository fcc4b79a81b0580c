//! A part for each leaf of a door, shut, with how it opens.

use super::Opened;
use crate::construction::{Leaf, Motion};
use crate::export::assembly::Part;
use crate::export::assembly::convert::y_up;
use crate::geom::snap_length;
use glam::DVec3;
use serde_json::json;

/// A part for each doorway of a floor that has leaves. `sides` are what its rooms have of those.
pub fn doorways<'a>(opened: Opened, floor: usize, sides: impl Iterator<Item = &'a Leaf>) -> Vec<Part> {
    let (interior, mut sides) = (opened.interior, Vec::from_iter(sides));
    sides.sort_by_key(|side| side.doorway);
    let doorway = |sides: &[&Leaf]| {
        let name = interior.part_id("doorway", floor, sides[0].doorway);
        let mut properties = crate::export::geojson::doorway_properties(interior, floor, sides[0].doorway);
        properties["kind"] = "doorway".into();
        Part { properties, children: of_doorway(opened, &name, sides), ..Part::new(name, DVec3::ZERO) }
    };
    sides.chunk_by(|a, b| a.doorway == b.doorway).map(doorway).collect()
}

/// The sides that move alike are one leaf.
pub fn of_doorway(opened: Opened, name: &str, sides: &[&Leaf]) -> Vec<Part> {
    let mut motions: Vec<Motion> = Vec::new();
    for side in sides {
        if !motions.contains(&side.motion) {
            motions.push(side.motion);
        }
    }
    let leaf = |(number, motion): (usize, Motion)| {
        let (pivot, properties) = match motion {
            Motion::Swing { hinge, radians } => (hinge, json!({"kind": "leaf", "turn": radians.to_degrees().round()})),
            Motion::Slide(way) => {
                (DVec3::ZERO, json!({"kind": "leaf", "slide": y_up(way).map(snap_length).to_array()}))
            }
            Motion::Roll { top, share } => (DVec3::Z * top, json!({"kind": "leaf", "roll": snap_length(share)})),
        };
        let own = sides.iter().filter(|side| side.motion == motion);
        let primitives = opened.merged(own.flat_map(|side| side.indoors.iter().chain(&side.outside)));
        Part { properties, ..Part::new(format!("{name}-leaf-{number}"), pivot.map(snap_length)).holding(primitives) }
    };
    motions.into_iter().enumerate().map(leaf).collect()
}
