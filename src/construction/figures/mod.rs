//! People, bicycles and drivers. Each frame poses their skeletons, and skins them into three meshes.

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

pub use level::figure_range;

use super::{Batch, Constructor, Moment};
use crate::mesh::Material;
use crate::shell::furnishing::Occupant;
use crate::traffic::{Person, Vehicle, VehicleKind};
use cast::{Cast, Models};
use paint::Variant;
use skinning::Crowd;
use std::sync::{Arc, Mutex, PoisonError};

/// The materials, and the models that were drawn lately. It makes no model until one is in view.
pub struct Figures {
    materials: [Arc<Material>; Variant::ALL.len()],
    models: Mutex<Models>,
}

impl Figures {
    pub fn new() -> Self {
        Self { materials: Variant::ALL.map(|variant| variant.material().into()), models: Mutex::default() }
    }

    fn batches(&self, crowd: Crowd) -> Vec<Batch> {
        let meshes = crowd.into_meshes();
        meshes.map(|(variant, mesh)| Batch::new(mesh.into(), self.materials[variant as usize].clone())).collect()
    }
}

impl Constructor {
    /// The people, the bicycles with their riders, and the drivers of near vehicles.
    pub fn figure_batches(&self, people: &[Person], vehicles: &[Vehicle], frame: &Moment) -> Vec<Batch> {
        let mut models = self.stock.figures.models.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cast = Cast::new(frame, &mut models);
        people.iter().for_each(|person| cast.add_walker(person));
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
        self.stock.figures.batches(cast.finish())
    }

    /// The people of some rooms, each with their label. Each room has batches of its own.
    pub fn occupant_batches<'a>(
        &self,
        rooms: impl Iterator<Item = impl Iterator<Item = &'a (Occupant, u32)>>,
        frame: &Moment,
    ) -> Vec<Vec<Batch>> {
        let figures = &self.stock.figures;
        let mut models = figures.models.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut cast, mut batches) = (Cast::new(frame, &mut models), Vec::new());
        for room in rooms {
            room.for_each(|(occupant, object)| cast.add_occupant(occupant, *object));
            batches.push(figures.batches(cast.take_crowd()));
        }
        cast.finish();
        batches
    }
}
