//! Places where a player, a person or a vehicle can be put down, clear of the collision.

use super::{WalkwayGraph, facing};
use crate::city::Paved;
use crate::export::assembly::buildings::interior;
use crate::export::assembly::{Job, Part};
use crate::geom::{Point, heading, line};
use crate::roads::{LaneGraph, WalkwayKind};
use crate::shell::{Doorway, RoomUse};
use glam::DVec3;
use rayon::prelude::*;
use serde_json::json;

/// Shorter ones have no spawn point. Such a lane holds a bus.
const SHORTEST_WALKWAY_M: f64 = 6.0;
const SHORTEST_LANE_M: f64 = 15.0;
/// From a room's wall, in front of a doorway, where no furniture stands.
const INSIDE_DOOR_M: f64 = 0.45;

pub fn parts(job: &Job, lanes: &LaneGraph, walkways: &WalkwayGraph, buildings: &[usize]) -> Vec<Part> {
    let start = job.options.start.filter(|walker| job.owns(walker.feet.truncate()));
    let player = start
        .map(|it| facing("spawn-player".into(), it.feet, heading(it.yaw), json!({"kind": "spawn", "for": "player"})));
    let mut parts = Vec::from_iter(player);
    parts.extend(on_walkways(job, walkways));
    parts.par_extend(buildings.par_iter().flat_map_iter(|&building| in_rooms(job, building)));
    parts.extend((0..lanes.lanes().len()).filter_map(|lane| on_lane(job, lanes, lane)));
    parts
}

/// `on` is the name of its walkway, room or lane.
fn spawn(who: &str, on: &str, at: DVec3, way: Point) -> Part {
    facing(format!("spawn-{on}"), at, way, json!({"kind": "spawn", "for": who, "on": on}))
}

/// With the way along it there.
fn middle(points: &[DVec3]) -> (DVec3, Point) {
    let flat: Vec<Point> = points.iter().map(|point| point.truncate()).collect();
    let mut left = line::length(&flat) / 2.0;
    for leg in points.windows(2) {
        let (way, length) = (leg[1] - leg[0]).truncate().normalize_and_length();
        if left < length {
            return (leg[0].lerp(leg[1], left / length), way);
        }
        left -= length;
    }
    (points[0], Point::X)
}

fn on_walkways(job: &Job, walkways: &WalkwayGraph) -> Vec<Part> {
    let mut places = Vec::new();
    for way in walkways.near(job) {
        let is_level = matches!(way.walkway.kind, WalkwayKind::Sidewalk | WalkwayKind::Path | WalkwayKind::ParkPath);
        let (at, along) = middle(&way.points);
        if is_level && line::length(&way.walkway.points) >= SHORTEST_WALKWAY_M && job.owns(at.truncate()) {
            places.push((way.feature().id, at, along));
        }
    }
    let grounds = job.world.free_ground(&Vec::from_iter(places.iter().map(|&(_, at, _)| at)));
    places.iter().zip(grounds).filter_map(|((id, _, along), feet)| Some(spawn("person", id, feet?, *along))).collect()
}

/// Each stands inside its room's first doorway, and looks in.
fn in_rooms(job: &Job, building: usize) -> Vec<Part> {
    let Some(interior) = interior(job, building) else { return Vec::new() };
    let mut parts = Vec::new();
    for (number, floor) in interior.floors.iter().enumerate() {
        for (index, room) in floor.rooms.iter().enumerate().filter(|(_, room)| room.purpose != RoomUse::Lift) {
            let inside = |doorway: &Doorway| {
                let inward = doorway.inward() * if doorway.room == index { 1.0 } else { -1.0 };
                (doorway.ends[0].midpoint(doorway.ends[1]) + inward * (doorway.depth / 2.0 + INSIDE_DOOR_M), inward)
            };
            let own = floor.doorways.iter().filter(|it| it.room == index || it.other == Some(index));
            if let Some((at, inward)) = own.map(inside).find(|&(at, _)| room.outline.contains(at)) {
                parts.push(spawn("person", &interior.room_id(number, index), at.extend(floor.level), inward));
            }
        }
    }
    parts
}

fn on_lane(job: &Job, graph: &LaneGraph, number: usize) -> Option<Part> {
    let lane = &graph.lanes()[number];
    let is_fit = matches!(lane.of, Paved::Street(_)) && lane.usage.is_for_cars() && lane.length() >= SHORTEST_LANE_M;
    if !is_fit {
        return None;
    }
    let (at, along) = middle(&graph.points(number));
    job.owns(at.truncate()).then(|| spawn("vehicle", &graph.id(number), at, along))
}
