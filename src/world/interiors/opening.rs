//! The scene nodes of an opened building, built on any thread. All of them stand at its door.

use super::nearness::Vicinity;
use crate::construction::Batch;
use crate::mesh::Class;
use crate::scene::Node;
use crate::shell::Interior;
use crate::world::pieces::{Builder, drawable_of};
use glam::DAffine3;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// What it takes to open a building on some floors.
pub struct Opening {
    pub building: usize,
    /// None if it cannot be entered.
    pub interior: Option<Arc<Interior>>,
    /// With none, it stays closed.
    pub floors: Range<usize>,
    pub outside: Node,
    /// Those that were not open already, each with a node for each room.
    pub new_floors: Vec<(usize, Node)>,
}

impl Opening {
    pub fn build(builder: &Builder, building: usize, vicinity: Vicinity, open_already: Range<usize>) -> Self {
        let Some(interior) = builder.interior(building) else {
            return Self { building, interior: None, floors: 0..0, outside: Node::default(), new_floors: Vec::new() };
        };
        let floors = vicinity.floors(&interior);
        let new_floors = floors.clone().into_par_iter().filter(|floor| !open_already.contains(floor));
        let new_floors = new_floors.map(|floor| (floor, floor_node(builder, building, &interior, floor))).collect();
        let outside = outside_node(builder, building, &interior, floors.clone());
        Self { building, interior: Some(interior), floors, outside, new_floors }
    }
}

fn outside_node(builder: &Builder, building: usize, interior: &Interior, floors: Range<usize>) -> Node {
    let (city, id) = (&builder.city, builder.city.building_id(building));
    let mut node = Node::new("opened building", DAffine3::from_translation(city.plan.buildings[building].door));
    if floors.is_empty() {
        return node;
    }
    for batch in city.build_opened(building, interior, floors) {
        // Its steps and grounds are still in its cell.
        let mesh = batch.mesh.without(|object| Class::of(object).1 != id).map_or(batch.mesh, Arc::new);
        node = node.with_drawable(drawable_of(Batch { mesh, ..batch }));
    }
    node
}

fn floor_node(builder: &Builder, building: usize, interior: &Interior, floor: usize) -> Node {
    let rooms = (0..interior.floors[floor].rooms.len()).map(|room| room_node(builder, building, interior, floor, room));
    Node { children: rooms.collect(), ..Node::new(format!("floor {floor}"), DAffine3::IDENTITY) }
}

fn room_node(builder: &Builder, building: usize, interior: &Interior, floor: usize, room: usize) -> Node {
    let meshes = builder.city.build_room(building, interior, floor, room);
    let drawables = meshes.fabric.into_iter().chain(meshes.furniture).map(drawable_of);
    drawables.fold(Node::new(interior.room_id(floor, room), DAffine3::IDENTITY), Node::with_drawable)
}
