//! What shows of an opened building whichever of its rooms do.

use super::room_graph::{Part, RoomGraph};
use super::volumes;
use crate::construction::{Batch, Constructor};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::scene::{Drawable, Node, Prism, Zone};
use crate::world::pieces::drawable_of;
use glam::{DAffine3, DVec3};
use std::collections::BTreeSet;
use std::sync::Arc;

const DARKNESS: Finish = Finish::plain(Colour(0x000000));

pub struct Outside {
    pub graph: RoomGraph,
    pub spaces: Vec<(Zone, Prism)>,
    pub hull: Vec<Prism>,
    /// At the building's door.
    node: Node,
    /// Each room's, with its zone.
    painted_panes: Vec<(Zone, Batch)>,
    object: u32,
}

impl Outside {
    pub fn new(city: &Constructor, building: usize, graph: RoomGraph) -> Self {
        let (id, door) = (city.building_id(building), city.plan.buildings[building].door);
        let object = Class::Building.object(id);
        let mut node = Node::new("opened building", DAffine3::from_translation(door));
        for batch in city.build_opened(building, &graph.interior, graph.floors.clone()) {
            // Its steps and grounds are still in its cell.
            let mesh = batch.mesh.without(|object| Class::of(object).1 != id).map_or(batch.mesh, Arc::new);
            node = node.with_drawable(drawable_of(Batch { mesh, ..batch }));
        }
        for (zone, lid) in lids(&graph, door, object) {
            let lid = Drawable::new(lid.build(), city.stock.patterned.clone());
            node = node.with_drawable(Drawable { zones: [zone; 2], ..lid });
        }
        let mut painted_panes = Vec::new();
        for (&part, &zone) in &graph.zones {
            if let Part::Room { floor, room } = part {
                painted_panes.push((zone, city.build_panes(building, &graph.interior, floor, room).painted));
            }
        }
        let (spaces, hull) = (volumes::spaces(&graph), volumes::hull(&graph, &city.plan.buildings[building]));
        Self { graph, spaces, hull, node, painted_panes, object }
    }

    /// With painted panes in the windows of all but these zones.
    pub fn node(&self, shown: &BTreeSet<Zone>) -> Node {
        let Some((_, first)) = self.painted_panes.first() else { return self.node.clone() };
        let mut panes = MeshBuilder::default();
        panes.object = self.object;
        for (_, painted) in self.painted_panes.iter().filter(|(zone, _)| !shown.contains(zone)) {
            panes.append(&painted.mesh, &DAffine3::IDENTITY);
        }
        self.node.clone().with_drawable(Drawable::new(panes.build(), first.material.clone()))
    }
}

/// They shut the stairwells that lead on to closed floors, each with its zone.
fn lids(graph: &RoomGraph, door: DVec3, object: u32) -> Vec<(Zone, MeshBuilder)> {
    let (floors, open, mut lids) = (&graph.interior.floors, &graph.floors, Vec::new());
    let mut add = |floor: usize, room: usize, draw: &dyn Fn(&mut MeshBuilder)| {
        let mut lid = MeshBuilder::new(door);
        lid.object = object;
        draw(&mut lid);
        lids.push((graph.zones[&Part::Room { floor, room }], lid));
    };
    for flight in open.start.checked_sub(1).map_or(&[][..], |below| &floors[below].flights) {
        add(open.start, flight.rooms[1], &|lid| lid.cap(&flight.well, floors[open.start].level, DARKNESS));
    }
    for flight in &floors[open.end - 1].flights {
        let ceiling = floors[open.end - 1].rooms[flight.rooms[0]].ceiling;
        add(open.end - 1, flight.rooms[0], &|lid| lid.soffit(&flight.well, ceiling, DARKNESS));
    }
    lids
}
