//! A view's entry in the index, and those of its objects.

use super::folder::Part;
use super::pinhole::Pinhole;
use super::{Take, coco};
use crate::geom::angle_of;
use crate::mesh::Class;
use crate::render::{Extent, Mask};
use crate::traffic::CarrierKind;
use crate::world::{Object, Ranges, World};
use glam::DVec3;
use serde::Serialize;
use serde_json::{Map, Value};

/// Lengths are given to millimetres.
const LENGTH_DIGITS: u32 = 3;
const SHARE_DIGITS: u32 = 3;
const ROTATION_DIGITS: u32 = 6;
const HEADING_DIGITS: u32 = 2;
/// What has a pixel is never said not to show.
const LEAST_VISIBLE: f64 = 0.001;

#[derive(Serialize)]
pub struct ViewEntry {
    name: Option<String>,
    #[serde(flatten)]
    files: Map<String, Value>,
    time: f64,
    seconds: f64,
    weather: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    carrier: Option<Carrier>,
    width: u32,
    height: u32,
    eye: [f64; 3],
    fov: f64,
    roll: f64,
    intrinsics: [[f64; 3]; 3],
    camera_to_world: [[f64; 4]; 4],
    world_to_camera: [[f64; 4]; 4],
    #[serde(flatten)]
    room: Option<Room>,
    vehicles: Vec<Traveller>,
    people: Vec<Traveller>,
    ranges: Ranges,
    objects: Vec<ObjectEntry>,
}

#[derive(Serialize)]
struct Carrier {
    trip: u64,
    kind: &'static str,
}

/// The one that the eye is in.
#[derive(Serialize)]
struct Room {
    building: String,
    floor: usize,
    room: String,
    #[serde(rename = "use")]
    purpose: String,
}

#[derive(Serialize)]
struct Traveller {
    id: u32,
    trip: u64,
    kind: String,
}

#[derive(Serialize)]
pub struct ObjectEntry {
    pub id: u32,
    pub name: String,
    class: String,
    kind: String,
    bbox: [u32; 4],
    pixels: u32,
    pub visible: f64,
    occluded: f64,
    truncated: f64,
    position: [f64; 3],
    heading: f64,
    velocity: [f64; 3],
    center: [f64; 3],
    size: [f64; 3],
    rotation: [[f64; 3]; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    trip: Option<u64>,
}

impl ViewEntry {
    pub fn new(
        number: usize,
        take: &Take,
        pinhole: &Pinhole,
        world: &World,
        ranges: Ranges,
        objects: Vec<ObjectEntry>,
    ) -> Self {
        let (camera, to_world) = (pinhole.camera, pinhole.camera_to_world());
        let file = |part: &Part| (part.key().into(), part.file_name(number).into());
        let carrier = take.carrier.map(|(choice, trip)| Carrier {
            trip,
            kind: if choice.kind == CarrierKind::Car { "car" } else { "person" },
        });
        let traveller = |it: &ObjectEntry| Some(Traveller { id: it.id, trip: it.trip?, kind: it.kind.clone() });
        let on_foot = Class::Person.name();
        let (people, vehicles) = objects.iter().filter_map(traveller).partition(|it| it.kind == on_foot);
        Self {
            name: take.name.clone(),
            files: Part::all(take.has_flow).iter().map(file).collect(),
            time: take.hour,
            seconds: take.seconds,
            weather: take.weather.name(),
            carrier,
            width: pinhole.size.x,
            height: pinhole.size.y,
            eye: camera.eye.to_array(),
            fov: camera.fov,
            roll: camera.roll,
            intrinsics: pinhole.intrinsics().transpose().to_cols_array_2d(),
            camera_to_world: to_world.transpose().to_cols_array_2d(),
            world_to_camera: to_world.inverse().transpose().to_cols_array_2d(),
            room: Room::at(camera.eye, world),
            vehicles,
            people,
            ranges,
            objects,
        }
    }
}

impl Room {
    fn at(eye: DVec3, world: &World) -> Option<Self> {
        let (_, interior, (floor, room)) = world.room_at(eye)?;
        Some(Self {
            building: interior.building().into(),
            floor,
            room: interior.room_id(floor, room),
            purpose: interior.floors[floor].rooms[room].purpose.name(),
        })
    }
}

impl ObjectEntry {
    /// `id` is the one that it has in the set.
    pub fn new(object: &Object, id: u32, mask: &Mask, Extent { bounds, occluded, truncated }: Extent) -> Self {
        let metres = |vector: DVec3| vector.to_array().map(|it| rounded(it, LENGTH_DIGITS));
        let rotation = object.pose.matrix3.transpose().to_cols_array_2d();
        let heading = angle_of(object.pose.x_axis.truncate()).to_degrees().rem_euclid(360.0);
        Self {
            id,
            name: object.name.clone(),
            class: object.class.name(),
            kind: object.kind.clone(),
            bbox: coco::bbox(mask),
            pixels: mask.pixels,
            visible: rounded((1.0 - occluded) * (1.0 - truncated), SHARE_DIGITS).max(LEAST_VISIBLE),
            occluded: rounded(occluded, SHARE_DIGITS),
            truncated: rounded(truncated, SHARE_DIGITS),
            position: metres(object.pose.translation),
            heading: rounded(heading, HEADING_DIGITS) % 360.0,
            velocity: metres(object.velocity),
            center: metres(object.pose.transform_point3(bounds.min.midpoint(bounds.max))),
            size: metres(bounds.max - bounds.min),
            rotation: rotation.map(|row| row.map(|it| rounded(it, ROTATION_DIGITS))),
            trip: object.trip,
        }
    }
}

fn rounded(number: f64, digits: u32) -> f64 {
    let steps = f64::from(10_i32.pow(digits));
    // Adding 0 takes the sign off a zero.
    (number * steps).round() / steps + 0.0
}
