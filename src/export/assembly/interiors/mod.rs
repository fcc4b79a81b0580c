//! The tree of floors, rooms, doors and furniture under an opened building. Each part is placed from the building's door.

mod collider;
mod furniture;
mod leaves;
pub(super) mod ramps;

pub(super) use collider::collider;

use super::convert::Sorter;
use super::{Detail, Job, Layer, Part, Primitive};
use crate::city::Building;
use crate::construction::{Batch, Leaf, RoomMeshes};
use crate::error::{Error, Result};
use crate::geom::snap_length;
use crate::mesh::Colour;
use crate::shell::Interior;
use crate::shell::furnishing::furnish;
use glam::{DVec3, Vec3};
use rayon::prelude::*;
use serde_json::json;
use std::sync::Arc;

/// The most floor area in one file, in square metres, and the same at low detail. Homes of that much take about 2 GB in
/// the file, and twice that in memory.
const MOST_FLOOR_M2: [f64; 2] = [150_000.0, 350_000.0];

/// Refuses buildings whose rooms would be too much for one file, before any is planned.
pub(super) fn check_size(job: &Job, buildings: impl Iterator<Item = usize>) -> Result<()> {
    let generated = buildings.map(|i| &job.world.plan().buildings[i]).filter(|building| building.model.is_none());
    let (area, [most, most_at_low]) = (generated.map(floor_area).sum::<f64>(), MOST_FLOOR_M2);
    if area <= if job.options.detail == Detail::Low { most_at_low } else { most } {
        return Ok(());
    }
    Err(Error::Request(format!(
        "this export has about {area:.0} m² of floor, and one file takes the interiors of {most} m², or of {most_at_low} m² \
         with `--detail low`; choose less with `--building ID` or `--region`, or split it with `--tile 100`"
    )))
}

/// From its volume, with no shell or plan.
fn floor_area(building: &Building) -> f64 {
    let volume: f64 = building.solids().map(|solid| solid.outline.area() * (solid.heights[1] - solid.floor)).sum();
    (volume / building.storey).min(building.footprint.area() * f64::from(building.floors))
}

/// A building that is being exported with its rooms.
#[derive(Clone, Copy)]
pub(super) struct Opened<'a> {
    pub job: &'a Job<'a>,
    pub building: usize,
    pub interior: &'a Interior,
}

impl Opened<'_> {
    pub fn parts(self) -> Vec<Part> {
        let mut parts: Vec<Part> = (0..self.interior.floors.len()).into_par_iter().map(|it| self.floor(it)).collect();
        furniture::share_meshes(&mut parts);
        let (city, interior) = (self.job.world.city(), self.interior);
        for (i, head) in interior.stair_heads.iter().enumerate() {
            let name = interior.part_id("stairhead", head.floor + 1, i);
            parts.push(self.whole("stairhead", name, &city.build_stair_head(self.building, interior, i)));
        }
        for (i, lift) in interior.lifts.iter().enumerate() {
            let name = interior.part_id("lift", 0, i);
            let mut car = self.whole("lift", name, &city.build_lift_car(self.building, interior, i));
            let served = &interior.floors[..lift.rooms.len()];
            let stops: Vec<f64> = served.iter().map(|floor| snap_length(floor.level - served[0].level)).collect();
            car.properties["stops"] = stops.into();
            parts.push(car);
        }
        parts
    }

    fn origin(self) -> DVec3 {
        self.job.world.plan().buildings[self.building].door
    }

    fn floor(self, number: usize) -> Part {
        let floor = &self.interior.floors[number];
        let built: Vec<(Part, Vec<Leaf>)> =
            (0..floor.rooms.len()).into_par_iter().map(|i| self.room(number, i)).collect();
        let (mut children, sides): (Vec<Part>, Vec<Vec<Leaf>>) = built.into_iter().unzip();
        children.extend(leaves::doorways(self, number, sides.iter().flatten()));
        let name = format!("{}-{number}", self.interior.building().replacen("building", "floor", 1));
        let properties = json!({"kind": "floor", "floor": number, "level": snap_length(floor.level)});
        Part { properties, children, ..Part::new(name, DVec3::ZERO) }
    }

    /// With its sides of its doors' leaves.
    fn room(self, floor: usize, room: usize) -> (Part, Vec<Leaf>) {
        let (city, interior) = (self.job.world.city(), self.interior);
        let meshes = city.build_room(self.building, interior, floor, room);
        let mut panes = city.build_panes(self.building, interior, floor, room).clear;
        panes.retain(|batch| !Arc::ptr_eq(&batch.material, &city.stock.fading_facade));
        let furnishing = furnish(interior, floor, room);
        let (mut children, loose) = furniture::pieces(self, floor, room, &furnishing, &meshes.furniture);
        if self.job.wants(Layer::Lights) {
            let lamps = furnishing.lamps.iter().enumerate();
            let name = |number: usize| format!("{}-{number}", interior.part_id("lamp", floor, room));
            children.extend(lamps.map(|(i, lamp)| super::lights::room_lamp(name(i), lamp, self.origin())));
        }
        let mut properties = crate::export::geojson::room_properties(interior, floor, room);
        properties["kind"] = "room".into();
        let mut primitives = self.merged(meshes.fabric.iter().chain(&meshes.outside).chain(&panes));
        primitives.extend(loose);
        let part = Part::new(interior.room_id(floor, room), DVec3::ZERO).holding(primitives);
        (Part { properties, children, ..part }, meshes.leaves)
    }

    /// A stair head or a lift car, with its leaves.
    fn whole(self, kind: &str, name: String, meshes: &RoomMeshes) -> Part {
        let primitives = self.merged(meshes.fabric.iter().chain(&meshes.furniture).chain(&meshes.outside));
        let children = leaves::of_doorway(self, &name, &Vec::from_iter(&meshes.leaves));
        Part { properties: json!({"kind": kind}), children, ..Part::new(name, DVec3::ZERO).holding(primitives) }
    }

    /// Low detail has what shows from afar, and the others what shows from near by.
    fn shows(self, batch: &Batch) -> bool {
        if self.job.options.detail == Detail::Low { batch.span.end.is_infinite() } else { batch.span.start == 0.0 }
    }

    fn merged<'b>(self, batches: impl Iterator<Item = &'b Batch>) -> Vec<Primitive> {
        let mut sorter = Sorter::new(self.job.materials);
        for batch in batches.filter(|batch| self.shows(batch)) {
            sorter.add_mesh(&batch.mesh, &batch.material, Colour::WHITE, |_| true);
        }
        sorter.finish()
    }
}

impl Part {
    /// `primitives` are in its parent's space, and stay where they are.
    fn holding(self, mut primitives: Vec<Primitive>) -> Self {
        let to_own = self.transform().inverse();
        for corner in primitives.iter_mut().flat_map(|primitive| &mut primitive.corners) {
            corner.position = to_own.transform_point3(Vec3::from(corner.position).into()).as_vec3().into();
            corner.normal = to_own.transform_vector3(Vec3::from(corner.normal).into()).as_vec3().into();
        }
        if primitives.is_empty() { self } else { Self { mesh: Some(primitives.into()), ..self } }
    }
}
