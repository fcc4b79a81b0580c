//! Empty parts that tell a game where things go: lanes, walkways, doors and spawn points.

mod doors;
mod spawns;
mod walkways;

pub(super) use walkways::WalkwayGraph;

use super::convert::y_up;
use super::{Extent, Job, Layer, Part};
use crate::city::Geometry;
use crate::export::geojson::{RoadFeature, lane_features};
use crate::geom::{Point, angle_of, snap_length};
use crate::roads::{self, LaneGraph};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

/// A lane is within this of the line of its street, or of the streets of its junction.
const FROM_STREET_M: f64 = 120.0;

pub(super) fn parts(job: &Job, extent: &Extent) -> Vec<(Layer, Part)> {
    if !job.wants(Layer::Navigation) {
        return Vec::new();
    }
    let roads = job.world.roads();
    let near = roads::Extent::new(roads, job.options.region.map(|region| region.grown(FROM_STREET_M)));
    let lanes = LaneGraph::covering(roads, &near);
    let walkways = extent.memo.walkways.get_or_init(|| WalkwayGraph::new(roads));
    let buildings = super::buildings::flats(job).into_iter().filter_map(|flat| job.world.city().building_on(flat));
    let buildings: Vec<usize> = buildings.collect();
    let features = lane_features(&lanes, near.junction_numbers()).filter(|it| job.owns(it.points[0].truncate()));
    let (lane_parts, controls): (Vec<Part>, Vec<Part>) =
        features.map(marker).partition(|it| it.properties["kind"] == "lane");
    let ways = walkways.near(job).filter(|way| job.owns(way.points[0].truncate()));
    let groups = [
        Part::group("lanes", lane_parts),
        Part::group("controls", controls),
        Part::group("walkways", ways.map(|way| marker(way.feature())).collect()),
        Part::group("doors", doors::parts(job, &buildings, walkways)),
        Part::group("spawns", spawns::parts(job, &lanes, walkways, &buildings)),
    ];
    groups.into_iter().flatten().map(|part| (Layer::Navigation, part)).collect()
}

/// An empty part whose z points along `facing`, as a glTF model's front does.
fn facing(name: String, at: DVec3, facing: Point, properties: Value) -> Part {
    Part { properties, rotation: DQuat::from_rotation_y(angle_of(facing.perp())), ..Part::new(name, at) }
}

/// A place in the file's axes, to the millimetre.
fn place(at: DVec3) -> [f64; 3] {
    y_up(at).map(snap_length).to_array()
}

/// A line's part stands at its start, and looks along it.
fn marker(feature: RoadFeature) -> Part {
    let mut properties = json!({"kind": feature.kind});
    for (name, value) in feature.properties.as_object().into_iter().flatten() {
        properties[name] = value.clone();
    }
    let start = feature.points[0];
    if let Geometry::Line(points) = feature.geometry() {
        properties["points"] = json!(Vec::from_iter(points.iter().map(|&point| place(point))));
    }
    let mut ways = feature.points.iter().map(|point| (*point - start).truncate());
    facing(feature.id, start, ways.find_map(Point::try_normalize).unwrap_or(Point::NEG_Y), properties)
}
