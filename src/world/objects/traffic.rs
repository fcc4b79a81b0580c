//! The vehicles and people of the traffic, as objects.

use super::{Object, Ranges, VehicleShapes, upright};
use crate::construction::{agent_id, body_pose};
use crate::geom::Point;
use crate::mesh::Class;
use crate::traffic::VehicleKind;
use crate::world::World;
use glam::{DAffine3, DVec3};
use std::collections::BTreeSet;

/// A driver or a rider is part of their vehicle.
pub(super) fn objects(
    world: &World,
    ids: &BTreeSet<u32>,
    eye: Point,
    ranges: &Ranges,
    shapes: &mut VehicleShapes,
) -> Vec<Object> {
    let Some(traffic) = world.traffic() else { return Vec::new() };
    let mut objects = Vec::new();
    for vehicle in traffic.vehicles_near(eye, ranges.vehicles.into()).iter().filter(|it| ids.contains(&agent_id(it.id)))
    {
        let class = if vehicle.kind == VehicleKind::Bicycle { Class::Bicycle } else { Class::Vehicle };
        let velocity = vehicle.heading.extend(vehicle.slope.x) * vehicle.speed;
        let object = on_trip(vehicle.id, class, vehicle.kind.name(), body_pose(vehicle), velocity);
        objects.push(Object { shape: shapes.get(world, vehicle.model), ..object });
    }
    // The range is rounded down.
    for person in
        traffic.people_near(eye, (ranges.people + 1).into()).iter().filter(|it| ids.contains(&agent_id(it.id)))
    {
        let velocity = person.velocity.extend(person.grade * person.velocity.dot(person.heading));
        objects.push(on_trip(person.id, Class::Person, "person", upright(person.position, person.heading), velocity));
    }
    objects
}

fn on_trip(trip: u64, class: Class, kind: &str, pose: DAffine3, velocity: DVec3) -> Object {
    let at_rest = Object::at_rest(agent_id(trip), format!("{kind}-{trip}"), class, pose);
    Object { kind: kind.into(), trip: Some(trip), velocity, ..at_rest }
}
