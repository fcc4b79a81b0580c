//! The space that an opened building's zones and walls take up, which tells a renderer where the eye is.

use super::room_graph::{Part, RoomGraph};
use crate::city::Building;
use crate::geom::Polygon;
use crate::scene::{Prism, Zone};
use crate::shell::{Enclosure, Flight, Occupancy, Room, SLAB_M};

/// All that is sure to be clear under a vault, or over a gallery.
const HEADROOM_M: f64 = 2.2;

/// Each lies wholly within its zone.
pub fn spaces(graph: &RoomGraph) -> Vec<(Zone, Prism)> {
    let (interior, mut spaces) = (&*graph.interior, Vec::new());
    for (&part, &zone) in &graph.zones {
        let mut add = |outline: Polygon, heights: [f64; 2]| spaces.push((zone, Prism { outline, heights }));
        let level = part.floor(interior).level;
        match part {
            Part::Room { floor, room } => {
                let own = &interior.floors[floor].rooms[room];
                add(own.outline.clone(), [level, clear_height(own, level)]);
                let flights = interior.floors[floor].flights.iter().filter(|flight| flight.rooms[0] == room);
                flights.for_each(|flight| add(flight.well.clone(), well_heights(flight, level)));
            }
            Part::StairHead(head) => {
                let head = &interior.stair_heads[head];
                let room = &head.landing.rooms[0];
                add(room.outline.clone(), [level, clear_height(room, level)]);
                add(head.flight.well.clone(), well_heights(&head.flight, interior.floors[head.floor].level));
            }
            Part::LiftCar(lift) => {
                let lift = &interior.lifts[lift];
                let last = lift.rooms.len() - 1;
                add(lift.shaft.to_vec().into(), [level, interior.floors[last].rooms[lift.rooms[last]].ceiling]);
            }
        }
    }
    spaces
}

fn clear_height(room: &Room, level: f64) -> f64 {
    match &room.enclosure {
        Enclosure::Plain => room.ceiling,
        Enclosure::Vaulted(vaulting) => {
            let heights = vaulting.cells.iter().flat_map(|cell| &cell.section.points).map(|point| level + point.y);
            heights.fold(room.ceiling, f64::min)
        }
        Enclosure::Gallery { .. } | Enclosure::OpenAir => level + HEADROOM_M,
    }
}

/// From the floor that a flight leaves, through the slab above.
fn well_heights(flight: &Flight, level: f64) -> [f64; 2] {
    [level, flight.path.last().map_or(level, |top| top.z) + HEADROOM_M - SLAB_M]
}

/// Together they hold the whole building, with its roof and its foundations.
pub fn hull(graph: &RoomGraph, building: &Building) -> Vec<Prism> {
    let interior = &*graph.interior;
    let mut hull: Vec<Prism> = Vec::new();
    for solid in building.solids() {
        let [bottom, top] = solid.heights;
        hull.push(Prism { outline: solid.outline.clone(), heights: [bottom, top + solid.roof_height] });
    }
    for storey in graph.floors.clone().map(|floor| interior.storey(floor)) {
        let heights = [storey.level, storey.level + storey.height];
        hull.extend(storey.outlines.iter().map(|outline| Prism { outline: outline.clone(), heights }));
    }
    for head in &interior.stair_heads {
        hull.push(Prism { outline: head.outline.clone().into(), heights: [head.landing.level, head.top] });
    }
    if interior.brief.occupancy == Occupancy::Civic {
        let heights = [f64::NEG_INFINITY, building.base + building.height];
        hull.push(Prism { outline: building.footprint.clone(), heights });
    }
    hull
}
