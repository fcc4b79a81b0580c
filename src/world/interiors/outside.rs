//! What shows of an opened building whichever of its rooms do.

use super::room_graph::{Part, RoomGraph};
use super::volumes;
use crate::construction::{Batch, Constructor};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::scene::{Drawable, Node, Prism, Zone};
use crate::shell::Storey;
use crate::world::pieces::drawable_of;
use glam::{DAffine3, DVec3};
use std::collections::BTreeSet;
use std::sync::Arc;

const DARKNESS: Finish = Finish::plain(Colour(0x000000));
const UNDER_FLOOR_M: f64 = 0.02;

pub struct Outside {
    pub graph: RoomGraph,
    pub spaces: Vec<(Zone, Prism)>,
    pub hull: Vec<Prism>,
    /// Its walls and roof, as a child of the node at its door.
    pub exterior: Node,
    /// At its door.
    lids: Node,
    /// Each room's, with its zone.
    painted_panes: Vec<(Zone, Batch)>,
    object: u32,
}

impl Outside {
    pub fn new(city: &Constructor, building: usize, graph: RoomGraph) -> Self {
        let (id, door) = (city.building_id(building), city.plan.buildings[building].door);
        let object = Class::Building.object(id);
        // As in its cell, so that no pattern shifts when it opens.
        let origin = city.cell_origin(city.cell_of(city.plan.buildings[building].flat));
        let mut exterior = Node::new("exterior", DAffine3::from_translation(origin - door));
        for batch in city.build_opened(building, &graph.interior, graph.floors.clone(), origin) {
            // Its steps and grounds are still in its cell.
            let mesh = batch.mesh.without(|object| Class::of(object).1 != id).map_or(batch.mesh, Arc::new);
            exterior = exterior.with_drawable(drawable_of(Batch { mesh, ..batch }));
        }
        let mut node = Node::new("opened building", DAffine3::from_translation(door));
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
        Self { graph, spaces, hull, exterior, lids: node, painted_panes, object }
    }

    /// With painted panes in the windows of all but these zones.
    pub fn node(&self, shown: &BTreeSet<Zone>) -> Node {
        let Some((_, first)) = self.painted_panes.first() else { return self.lids.clone() };
        let mut panes = MeshBuilder::default();
        panes.object = self.object;
        for (_, painted) in self.painted_panes.iter().filter(|(zone, _)| !shown.contains(zone)) {
            panes.append(&painted.mesh, &DAffine3::IDENTITY);
        }
        self.lids.clone().with_drawable(Drawable::new(panes.build(), first.material.clone()))
    }
}

/// They shut the stairwells that lead on to closed floors, and the ground floor to an eye that is under the ground.
/// Each comes with its zone.
fn lids(graph: &RoomGraph, door: DVec3, object: u32) -> Vec<(Zone, MeshBuilder)> {
    let (floors, open, mut lids) = (&graph.interior.floors, &graph.floors, Vec::new());
    let mut add = |zone: Zone, draw: &dyn Fn(&mut MeshBuilder)| {
        let mut lid = MeshBuilder::new(door);
        lid.object = object;
        draw(&mut lid);
        lids.push((zone, lid));
    };
    let zone = |floor: usize, room: usize| graph.zones[&Part::Room { floor, room }];
    for flight in open.start.checked_sub(1).map_or(&[][..], |below| &floors[below].flights) {
        add(zone(open.start, flight.rooms[1]), &|lid| lid.cap(&flight.well, floors[open.start].level, DARKNESS));
    }
    for flight in &floors[open.end - 1].flights {
        let ceiling = floors[open.end - 1].rooms[flight.rooms[0]].ceiling;
        add(zone(open.end - 1, flight.rooms[0]), &|lid| lid.soffit(&flight.well, ceiling, DARKNESS));
    }
    if open.start == 0 {
        let Storey { outlines, level, .. } = graph.interior.storey(0);
        add(Zone::OUTSIDE, &|lid| outlines.iter().for_each(|it| lid.soffit(it, level - UNDER_FLOOR_M, DARKNESS)));
    }
    lids
}
