//! Rooms, doorways and flights as GeoJSON features.

use super::{Collection, Coordinates, Projection, RoadLayer};
use crate::city::Geometry;
use crate::construction::FloorPlans;
use crate::geom::{Polygon, boolean, snap_length};
use crate::roads::Roads;
use crate::shell::{DoorwayKind, Interior};
use glam::DVec3;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::io::{self, Write};

/// The features of this many are in memory at once.
const BUILDINGS_AT_ONCE: usize = 64;

/// What [`write_geojson_with`](super::write_geojson_with) writes, and then each building's rooms, doorways and flights.
pub fn write_geojson_with_rooms(
    plans: &FloorPlans,
    layers: &[RoadLayer],
    coordinates: Coordinates,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut collection = Collection::of_roads(&plans.city.roads, layers, coordinates, out)?;
    let count = plans.plan().buildings.len();
    for first in (0..count).step_by(BUILDINGS_AT_ONCE) {
        let (buildings, projection) = (first..count.min(first + BUILDINGS_AT_ONCE), &collection.projection);
        let interiors = buildings.into_par_iter().filter_map(|building| plans.of(building));
        let lines: Vec<Vec<String>> = interiors.map(|interior| features(&interior, projection)).collect();
        lines.iter().flatten().try_for_each(|line| collection.add_line(line))?;
    }
    collection.finish()
}

/// One building and its interior, with none of the rest of the plan.
pub fn write_building_geojson(
    roads: &Roads,
    building: usize,
    interior: &Interior,
    coordinates: Coordinates,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut collection = Collection::empty(roads.plan(), coordinates, out)?;
    collection.add_building(roads.plan(), roads.gazetteer(), building)?;
    features(interior, &collection.projection).iter().try_for_each(|line| collection.add_line(line))?;
    collection.finish()
}

fn features(interior: &Interior, projection: &Projection) -> Vec<String> {
    let (building, mut lines) = (interior.building(), Vec::new());
    for (number, floor) in interior.floors.iter().enumerate() {
        let room_id = |room: usize| interior.room_id(number, room);
        for (i, room) in floor.rooms.iter().enumerate() {
            let properties = room_properties(interior, number, i);
            lines.push(projection.feature("room", &room_id(i), properties, Geometry::Area(&snapped(&room.outline))));
        }
        // `outside` is the street, which a balcony does not lead to.
        for (i, doorway) in floor.doorways.iter().enumerate().filter(|(_, it)| it.kind != DoorwayKind::Balcony) {
            let properties = doorway_properties(interior, number, i);
            let ends = doorway.ends.map(|end| end.extend(snap_length(floor.level)));
            let id = interior.part_id("doorway", number, i);
            lines.push(projection.feature("doorway", &id, properties, Geometry::Line(&ends)));
        }
        for (i, flight) in floor.flights.iter().enumerate() {
            let properties = json!({
                "building": building, "between": [room_id(flight.rooms[0]), interior.room_id(number + 1, flight.rooms[1])],
                "steps": flight.steps, "width": snap_length(flight.width),
            });
            let path: Vec<DVec3> = flight.path.iter().map(|point| point.map(snap_length)).collect();
            let id = interior.part_id("flight", number, i);
            lines.push(projection.feature("flight", &id, properties, Geometry::Line(&path)));
        }
    }
    lines
}

pub fn room_properties(interior: &Interior, floor: usize, index: usize) -> Value {
    let (level, room) = (interior.floors[floor].level, &interior.floors[floor].rooms[index]);
    let mut properties = json!({
        "building": interior.building(), "floor": floor, "level": snap_length(level), "ceiling": snap_length(room.ceiling),
        "windows": interior.windows(floor, index), "use": room.purpose.name(),
    });
    if let Some(unit) = room.unit {
        properties["unit"] = unit.into();
    }
    properties
}

pub fn doorway_properties(interior: &Interior, floor: usize, index: usize) -> Value {
    let (doorway, id) = (&interior.floors[floor].doorways[index], |room: usize| interior.room_id(floor, room));
    json!({"building": interior.building(), "between": [id(doorway.room), doorway.other.map_or("outside".into(), id)]})
}

/// On whole millimetres. Rounding each corner by itself could make an outline cross itself.
fn snapped(outline: &Polygon) -> Polygon {
    let pieces = boolean::union(outline.rings()).into_iter();
    pieces.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap_or_else(|| outline.clone())
}
