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
mod outfit;
mod paint;
mod profile;
mod skeleton;
mod skinning;
#[cfg(test)]
mod tests;
mod trunk;

use super::{Batch, Constructor, Moment};
use crate::mesh::Material;
use crate::traffic::{Person, Vehicle, VehicleKind};
use cast::{Cast, Models};
use paint::Variant;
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
}

impl Constructor {
    /// The people, the bicycles with their riders, and the drivers of near vehicles.
    pub fn figure_batches(&self, people: &[Person], vehicles: &[Vehicle], frame: &Moment) -> Vec<Batch> {
        let Figures { materials, models } = &self.stock.figures;
        let mut models = models.lock().unwrap_or_else(PoisonError::into_inner);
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
        cast.finish()
            .into_meshes()
            .map(|(variant, mesh)| Batch::new(mesh.into(), materials[variant as usize].clone()))
            .collect()
    }
}
