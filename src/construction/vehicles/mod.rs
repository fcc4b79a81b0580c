//! Motor vehicles, moving and parked. Each has x forward, y left and z up, and stands on the middle of its outline.

mod bus;
mod car;
mod finishes;
mod fleet;
mod half;
mod hull;
mod interior;
mod lamps;
mod own;
mod paints;
mod parked;
mod pose;
#[cfg(feature = "viewer")]
mod shape;
mod shell;
mod signs;
mod skin;
mod solids;
#[cfg(test)]
mod tests;
mod truck;
mod wheels;

pub use fleet::running_gear;
pub(super) use fleet::{Fleet, Part};
pub use interior::Seat;
pub use lamps::{headlight, tail_light};
pub use parked::ParkedCar;
pub use pose::body_pose;

use super::{Batch, Constructor, Moment, agent_object};
use crate::mesh::{Class, Colour, Material, MaterialKind, Mesh, Stage};
use crate::traffic::{Vehicle, VehicleKind, VehicleModel, VehicleType};
use fleet::State;
use half::Half;
use pose::Pose;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// How far away they are drawn, moving or parked, as a share of the detail distance.
pub const VEHICLE_RANGE: f64 = 4.0;
/// Where each level of detail of a moving car ends, as a share of the detail distance.
const LEVEL_ENDS: [f64; 4] = [0.11, 0.27, 0.6, 20.0];
const CAR_LENGTH_M: f64 = 4.7;
/// The camera may be this far from a moment's eye.
const EYE_SLACK_M: f64 = 10.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// With clear glass, an interior, seams and lettered plates.
    Fine,
    /// Its wheels still turn.
    Medium,
    Coarse,
    /// Boxes, with lamps.
    Far,
}

impl Level {
    const ALL: [Self; 4] = [Self::Fine, Self::Medium, Self::Coarse, Self::Far];

    fn span(self, ends: [f64; 4]) -> Range<f64> {
        let start = if self == Self::Fine { 0.0 } else { ends[self as usize - 1] };
        start..ends[self as usize]
    }
}

/// A long vehicle keeps its detail farther, since distances are measured to its middle.
fn level_ends(model: VehicleModel) -> [f64; 4] {
    let length = fleet::built_in(model).map_or(CAR_LENGTH_M, |(_, it)| it.size.x);
    LEVEL_ENDS.map(|end| end * (length / CAR_LENGTH_M).max(1.0).sqrt())
}

pub fn paint_of(vehicle: &Vehicle) -> Colour {
    paints::paint(vehicle.model, vehicle.looks, vehicle.route)
}

fn batch<'a>(part: &Part, span: Range<f64>, poses: impl Iterator<Item = &'a Pose>) -> Batch {
    let instances = Some(poses.map(|pose| pose.instance(part.state)).collect());
    Batch { instances, span, ..Batch::new(part.mesh.clone(), part.material.clone()) }
}

impl Constructor {
    /// The built-in models, and the user's.
    pub(crate) fn vehicle_types(&self) -> Vec<VehicleType> {
        let own = self.plan.vehicle_files().iter().enumerate().map(|(number, file)| own::vehicle_type(number, file));
        VehicleType::BUILT_IN.into_iter().chain(own).collect()
    }

    /// A bicycle and a user's model have none.
    pub fn driver_seat(&self, model: VehicleModel) -> Option<Seat> {
        fleet::seat(model, self.roads.side())
    }

    /// The share of the detail distance within which one can see into a vehicle.
    pub fn cabin_span(&self, model: VehicleModel) -> f64 {
        level_ends(model)[Level::Fine as usize]
    }

    /// All but the bicycles.
    pub fn vehicle_batches(&self, vehicles: &[Vehicle], moment: &Moment) -> Vec<Batch> {
        let mut by_model: BTreeMap<VehicleModel, Vec<Pose>> = BTreeMap::new();
        for vehicle in vehicles.iter().filter(|vehicle| vehicle.kind != VehicleKind::Bicycle) {
            let is_in_tunnel = self.structures.is_out_of_daylight(vehicle.position);
            let moment = Moment { is_dark: moment.is_dark || is_in_tunnel, ..*moment };
            let pose = Pose { is_in_tunnel, ..Pose::of(vehicle, &moment, agent_object(Class::Vehicle, vehicle.id)) };
            by_model.entry(vehicle.model).or_default().push(pose);
        }
        let (eye, mut batches) = (moment.eye - moment.origin, Vec::new());
        for (model, poses) in by_model {
            for part in self.vehicle_parts(model) {
                // Shadows and reflections use coarser levels nearer by, so those have the near vehicles too.
                let span = part.level.span(level_ends(model));
                let reach = span.end * moment.detail_distance + EYE_SLACK_M;
                batches.push(batch(part, span, poses.iter().filter(|pose| pose.offset.distance(eye) < reach)));
            }
        }
        batches.retain(|batch| batch.instances.as_ref().is_some_and(|instances| !instances.is_empty()));
        batches
    }

    /// Level meshes for an export. The first is the body.
    pub fn vehicle_meshes(&self, model: VehicleModel) -> Vec<(Arc<Mesh>, &Arc<Material>)> {
        let is_users = |part: &Part| part.material.kind == MaterialKind::Model;
        let is_wanted =
            |part: &&Part| part.level == Level::Medium && (part.material.stage == Stage::Solid || is_users(part));
        self.vehicle_parts(model).iter().filter(is_wanted).map(|part| (part.mesh.clone(), &part.material)).collect()
    }

    /// The one of those that has its wheels. A user's model has none.
    pub fn wheel_mesh(&self, model: VehicleModel) -> Option<(Arc<Mesh>, &Arc<Material>)> {
        let is_wheels = |part: &&Part| {
            part.level == Level::Medium && part.material.stage == Stage::Solid && part.state == State::SpinAndSteering
        };
        self.vehicle_parts(model).iter().find(is_wheels).map(|part| (part.mesh.clone(), &part.material))
    }

    fn vehicle_parts(&self, model: VehicleModel) -> &[Part] {
        let VehicleModel::Own(number) = model else { return self.stock.fleet.parts(model, self.roads.side()) };
        let all = self
            .own_vehicles
            .get_or_init(|| self.plan.vehicle_files().iter().map(|file| own::parts(file, &self.stock.fleet)).collect());
        all.get(usize::from(number)).map_or(&[], Vec::as_slice)
    }
}
