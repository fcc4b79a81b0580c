//! People, bicycles and drivers. Each frame poses their skeletons, and skins each crowd into three meshes.

mod anatomy;
mod appearance;
mod bags;
mod bicycle;
mod body;
mod cache;
mod cast;
mod curves;
mod cyclist;
mod distant;
mod driver;
mod extremities;
mod gait;
mod hair;
mod head;
mod level;
mod limbs;
mod manner;
mod model;
mod occupant;
mod outfit;
mod paint;
mod profile;
mod skeleton;
mod skinning;
#[cfg(test)]
mod tests;
mod trunk;
mod umbrella;

pub use cyclist::{DEVELOPMENT_M, halt_of, odometer_at_crank};
pub use level::figure_range;

use super::{Batch, Constructor, Moment};
use crate::mesh::Material;
use crate::shell::furnishing::Occupant;
use crate::traffic::{Person, Vehicle, VehicleKind};
use cast::{Cast, Models};
use glam::DVec3;
use paint::Variant;
use rayon::prelude::*;
use std::sync::Arc;

/// One thread poses this many people at a time.
const CROWD: usize = 96;

/// The materials, and the models that were drawn lately. It makes no model until one is in view.
pub struct Figures {
    materials: [Arc<Material>; Variant::ALL.len()],
    models: Models,
}

impl Figures {
    pub fn new() -> Self {
        Self { materials: Variant::ALL.map(|variant| variant.material().into()), models: Models::default() }
    }

    fn batches(&self, frame: &Moment, fill: impl FnOnce(&mut Cast)) -> Vec<Batch> {
        let mut cast = Cast::new(frame, &self.models);
        fill(&mut cast);
        let meshes = cast.finish().into_meshes();
        meshes.map(|(variant, mesh)| Batch::new(mesh.into(), self.materials[variant as usize].clone())).collect()
    }

    /// In the world's space.
    fn triangles(&self, frame: &Moment, fill: impl FnOnce(&mut Cast)) -> Vec<[DVec3; 3]> {
        let mut cast = Cast::new(frame, &self.models);
        fill(&mut cast);
        cast.finish().triangles().map(|corners| corners.map(|corner| corner.as_dvec3() + frame.origin)).collect()
    }
}

impl Constructor {
    /// The people, the bicycles with their riders, and the drivers of near vehicles.
    pub fn figure_batches(&self, people: &[Person], vehicles: &[Vehicle], frame: &Moment) -> Vec<Batch> {
        let figures = &self.stock.figures;
        let walkers = |crowd: &[Person]| figures.batches(frame, |cast| crowd.iter().for_each(|it| cast.add_walker(it)));
        let (mut batches, riders): (Vec<Batch>, _) = rayon::join(
            || people.par_chunks(CROWD).flat_map_iter(walkers).collect(),
            || figures.batches(frame, |cast| self.add_riders(vehicles, frame, cast)),
        );
        batches.extend(riders);
        figures.models.end_frame();
        batches
    }

    /// At one level of detail, every pose has the same triangles in the same order.
    pub fn walker_triangles(&self, person: &Person, frame: &Moment) -> Vec<[DVec3; 3]> {
        self.stock.figures.triangles(frame, |cast| cast.add_walker(person))
    }

    /// The same for a bicycle and its rider.
    pub fn cyclist_triangles(&self, bicycle: &Vehicle, frame: &Moment) -> Vec<[DVec3; 3]> {
        self.stock.figures.triangles(frame, |cast| cast.add_bicycle(bicycle))
    }

    fn add_riders(&self, vehicles: &[Vehicle], frame: &Moment, cast: &mut Cast) {
        for vehicle in vehicles {
            let is_cabin_seen =
                || frame.eye.distance(vehicle.position) < self.cabin_span(vehicle.model) * frame.detail_distance;
            if vehicle.kind == VehicleKind::Bicycle {
                cast.add_bicycle(vehicle);
            } else if !vehicle.is_parked
                && is_cabin_seen()
                && let Some(seat) = self.driver_seat(vehicle.model)
            {
                cast.add_driver(vehicle, &seat);
            }
        }
    }

    /// The people of some rooms, each with their label. Each room has batches of its own.
    pub fn occupant_batches<'a>(
        &self,
        rooms: impl Iterator<Item = impl Iterator<Item = &'a (Occupant, u32)>>,
        frame: &Moment,
    ) -> Vec<Vec<Batch>> {
        let figures = &self.stock.figures;
        let batches = rooms
            .map(|room| figures.batches(frame, |cast| room.for_each(|(who, object)| cast.add_occupant(who, *object))))
            .collect();
        figures.models.end_frame();
        batches
    }
}
