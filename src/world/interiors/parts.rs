//! The meshes of rooms, stair heads and lift cars, built on any thread. They are relative to their building's door.

use super::people::Company;
use super::room_graph::{Part, RoomGraph};
use crate::construction::{Batch, Constructor, Motion};
use crate::mesh::{RoomLight, Stage};
use crate::scene::{Drawable, Node, Zone};
use crate::shell::Interior;
use crate::shell::furnishing::Occupant;
use crate::world::pieces::drawable_of;
use glam::{DAffine3, DVec3};
use std::sync::Arc;

pub struct BuiltPart {
    name: String,
    sides: Sides,
    light: Option<Arc<RoomLight>>,
    pub leaves: Vec<BuiltLeaf>,
    occupants: Vec<(Occupant, u32)>,
}

pub struct BuiltLeaf {
    /// The index of its doorway on the part's floor.
    pub doorway: usize,
    pub motion: Motion,
    pub is_glazed: bool,
    sides: Sides,
}

/// What a room's light falls on, and what is lit as the street is.
struct Sides {
    indoors: Vec<Drawable>,
    outside: Vec<Drawable>,
}

impl BuiltPart {
    pub fn new(city: &Constructor, building: usize, interior: &Interior, part: Part) -> Self {
        let (name, meshes) = match part {
            Part::Room { floor, room } => {
                let mut meshes = city.build_room(building, interior, floor, room);
                meshes.outside.extend(city.build_panes(building, interior, floor, room).clear);
                (interior.room_id(floor, room), meshes)
            }
            Part::StairHead(head) => ("stair head".into(), city.build_stair_head(building, interior, head)),
            Part::LiftCar(lift) => ("lift car".into(), city.build_lift_car(building, interior, lift)),
        };
        let leaves = meshes.leaves.into_iter().map(|leaf| BuiltLeaf {
            doorway: leaf.doorway,
            motion: leaf.motion,
            is_glazed: leaf.outside.iter().any(|batch| batch.material.stage == Stage::Glass),
            sides: Sides::new(leaf.indoors, leaf.outside),
        });
        // The walls come last, since all else hides some of them.
        let sides = Sides::new(meshes.furniture.into_iter().chain(meshes.fabric.into_iter().rev()), meshes.outside);
        Self { name, sides, light: meshes.light, leaves: leaves.collect(), occupants: meshes.occupants }
    }

    pub fn company(&self, zone: Zone) -> Company<'_> {
        Company { occupants: &self.occupants, light: &self.light, zone }
    }

    /// Its children are its leaves, shut. Only a lift's car has a `rise`.
    pub fn node(&self, graph: &RoomGraph, part: Part, rise: f64) -> Node {
        let light = if rise == 0.0 { self.light.clone() } else { self.light.as_ref().map(|it| it.raised(rise).into()) };
        let leaf_node = |leaf: &BuiltLeaf| {
            let zones = graph.zones_beside(part, &part.floor(&graph.interior).doorways[leaf.doorway]);
            Node { drawables: leaf.sides.drawables([zones; 2], &light), ..Node::new("leaf", DAffine3::IDENTITY) }
        };
        let zone = graph.zones[&part];
        Node {
            drawables: self.sides.drawables([[zone; 2], [zone, Zone::OUTSIDE]], &light),
            children: self.leaves.iter().map(leaf_node).collect(),
            ..Node::new(&self.name, DAffine3::from_translation(DVec3::Z * rise))
        }
    }
}

impl Sides {
    fn new(indoors: impl IntoIterator<Item = Batch>, outside: Vec<Batch>) -> Self {
        let [indoors, outside] = [Vec::from_iter(indoors), outside]
            .map(|batches| batches.into_iter().map(drawable_of).filter(|it| it.triangles() > 0).collect());
        Self { indoors, outside }
    }

    /// `zones` are for what is indoors, and for what is outside.
    fn drawables(&self, zones: [[Zone; 2]; 2], light: &Option<Arc<RoomLight>>) -> Vec<Drawable> {
        let indoors =
            self.indoors.iter().map(|it| Drawable { zones: zones[0], room_light: light.clone(), ..it.clone() });
        indoors.chain(self.outside.iter().map(|it| Drawable { zones: zones[1], ..it.clone() })).collect()
    }
}
