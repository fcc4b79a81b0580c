//! What a view shows.

use super::indoors::{self, IndoorIds};
use crate::construction::agent_object;
use crate::error::Result;
use crate::mesh::Class;
use crate::photo::{Photographer, traffic_view};
use crate::render::{Labels, Settings};
use crate::scene::Camera;
use crate::traffic::Traffic;
use crate::world::World;
use glam::DVec3;
use serde_json::{Value, json};
use std::collections::BTreeSet;

pub struct Annotator;

pub struct Annotated {
    pub labels: Labels,
    /// Entries of the index's `ids`.
    pub ids: Vec<Value>,
    pub annotations: Vec<Value>,
}

impl Annotator {
    pub fn new(_world: &World, _eyes: impl Iterator<Item = DVec3>) -> Self {
        Self
    }

    /// Of the frame that was just drawn.
    pub fn annotate(
        &mut self,
        photographer: &mut Photographer,
        camera: &Camera,
        view: &mut Value,
    ) -> Result<Annotated> {
        let Photographer { world, settings, renderer } = photographer;
        let (mut labels, mut indoor_ids) = (renderer.labels(&world.scene, camera, settings)?, IndoorIds::default());
        indoor_ids.enter(&mut labels.objects, world, camera.eye);
        let shown: BTreeSet<(Class, u32)> =
            labels.objects.chunk_by(u32::eq).map(|run| Class::of(run[0])).filter(|object| object.1 > 0).collect();
        indoors::locate(world, camera.eye, view);
        list_traffic(world.traffic(), camera, settings, &shown, view);
        let entry = |(class, id): (Class, u32)| {
            let building = (class == Class::Building).then(|| world.building(id)).flatten();
            let name = building.map(|it| &it.id).or(indoor_ids.name(id)).cloned();
            json!({"id": id, "class": class.name(), "name": name.unwrap_or_else(|| format!("{}-{id}", class.name()))})
        };
        Ok(Annotated { labels, ids: shown.into_iter().map(entry).collect(), annotations: Vec::new() })
    }
}

/// The vehicles and people that have a pixel in the view, by id. A driver or a rider has the id of their vehicle.
fn list_traffic(
    traffic: Option<&Traffic>,
    camera: &Camera,
    settings: &Settings,
    shown: &BTreeSet<(Class, u32)>,
    view: &mut Value,
) {
    let ids: BTreeSet<u32> = shown.iter().map(|&(_, id)| id).collect();
    let list = |trips: Vec<(u64, &str)>| -> Value {
        let labelled =
            trips.into_iter().map(|(trip, kind)| (Class::of(agent_object(Class::Other, trip)).1, trip, kind));
        let listed: BTreeSet<(u32, u64, &str)> = labelled.filter(|(id, ..)| ids.contains(id)).collect();
        listed.into_iter().map(|(id, trip, kind)| json!({"id": id, "trip": trip, "kind": kind})).collect()
    };
    let (point, reach) = (camera.eye.truncate(), traffic_view(camera, settings).vehicle_range());
    let vehicles = traffic.into_iter().flat_map(|traffic| traffic.vehicles_near(point, reach));
    view["vehicles"] = list(vehicles.map(|vehicle| (vehicle.id, vehicle.kind.name())).collect());
    let people = traffic.into_iter().flat_map(|traffic| traffic.people_near(point, reach));
    view["people"] = list(people.map(|person| (person.id, "person")).collect());
}
