//! Cars that are part of a cell's furniture.

use super::fleet::built_in;
use super::paints::{paint, weighted};
use super::pose::{Pose, plate_number, tilt};
use super::{Level, VEHICLE_RANGE, batch};
use crate::construction::squares::SquareIds;
use crate::construction::{Batch, Constructor, Detail, Placement, Prop};
use crate::geom::Point;
use crate::mesh::Class;
use crate::noise::Seed;
#[cfg(feature = "viewer")]
use crate::traffic::VehicleKind;
use crate::traffic::VehicleModel::{self, *};
use glam::{DQuat, DVec3};

const MODELS: [(VehicleModel, f64); 6] =
    [(CityCar, 1.2), (Hatchback, 3.0), (Saloon, 2.4), (Estate, 1.2), (Suv, 1.8), (Van, 1.0)];
/// Where each level of detail ends, as a share of the detail distance. Parked cars are many, so these are short.
const LEVEL_ENDS: [f64; 4] = [0.1, 0.24, 0.45, VEHICLE_RANGE];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ParkedCar {
    pub model: VehicleModel,
    /// The ground's rise forwards and to the left, in thousandths of the run.
    slope: [i16; 2],
    plate: u16,
}

impl ParkedCar {
    /// Rise over run.
    pub const STEEPEST: f64 = 0.26;

    pub fn size(self) -> DVec3 {
        built_in(self.model).map_or(DVec3::ZERO, |(_, it)| it.size)
    }

    #[cfg(feature = "viewer")]
    pub fn kind(self) -> VehicleKind {
        built_in(self.model).map_or(VehicleKind::Car, |(_, it)| it.kind)
    }

    fn slope(self) -> Point {
        Point::from(self.slope.map(f64::from)) / 1000.0
    }

    /// How it is turned from level, with x forward and z up.
    pub fn tilt(self) -> DQuat {
        DQuat::from_mat3(&tilt(self.slope()))
    }
}

impl Constructor {
    /// A car of any model, or of the one given, tilted to the ground under its wheels.
    pub(in crate::construction) fn parked_car(
        &self,
        model: Option<VehicleModel>,
        point: Point,
        heading: Point,
        seed: Seed,
    ) -> Placement {
        let model = model.unwrap_or_else(|| weighted(&MODELS, seed.named("model").unit()));
        let slope = [heading * 1.3, heading.perp() * 0.75].map(|to_wheels| {
            let grade = (self.height(point + to_wheels) - self.height(point - to_wheels)) / (2.0 * to_wheels.length());
            (grade.clamp(-ParkedCar::STEEPEST, ParkedCar::STEEPEST) * 1000.0).round() as i16
        });
        let car = ParkedCar { model, slope, plate: plate_number(seed.0) };
        self.stand(Prop::Car(car), point, heading, 1.0, paint(model, seed.0, None))
    }

    /// A distant cell has only their last level of detail.
    pub(in crate::construction) fn parked_batches(
        &self,
        furniture: &[Placement],
        ids: &SquareIds,
        origin: DVec3,
        detail: Detail,
    ) -> Vec<Batch> {
        let (label, mut batches) = (|number: usize| Class::Vehicle.object(ids.of_furniture(number)), Vec::new());
        for (model, _) in MODELS {
            let pose = |(number, placement): (usize, &Placement)| match placement.prop {
                Prop::Car(car) if car.model == model => Some(parked_pose(car, placement, origin, label(number))),
                _ => None,
            };
            let poses: Vec<Pose> = furniture.iter().enumerate().filter_map(pose).collect();
            if !poses.is_empty() {
                let parts = self.stock.fleet.parts(model, self.roads.side()).iter();
                let parts = parts.filter(|part| detail == Detail::Near || part.level == Level::Far);
                batches.extend(parts.map(|part| batch(part, part.level.span(LEVEL_ENDS), poses.iter())));
            }
        }
        batches
    }
}

fn parked_pose(car: ParkedCar, placement: &Placement, origin: DVec3, label: u32) -> Pose {
    Pose {
        offset: placement.at - origin,
        heading: placement.heading,
        size: car.size(),
        ground: car.slope(),
        body: car.slope(),
        paint: placement.tint,
        lamps: 0,
        spin: f64::from(car.plate),
        steering: 0.0,
        plate: car.plate,
        route: 0,
        label,
        is_in_tunnel: false,
    }
}
