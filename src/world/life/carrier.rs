//! A camera that rides with the traffic: on a car's roof, or at a walker's eyes.

use super::{TrafficMoment, World};
use crate::construction::body_pose;
use crate::geom::Point;
use crate::scene::Camera;
use crate::traffic::{Carrier, CarrierKind, Vehicle};
use glam::DVec3;

/// From the middle of a car towards its nose, as a share of its length, and above its roof.
const MOUNT_AHEAD: f64 = 0.1;
const MOUNT_HEIGHT_M: f64 = 0.1;
/// The height of the eyes, as a share of the stature.
const EYE_HEIGHT: f64 = 0.94;

/// Who takes the camera: one of this kind who is near this point at this second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CarrierChoice {
    pub kind: CarrierKind,
    pub near: Point,
    pub seconds: f64,
}

impl World {
    /// Brings the traffic to a moment, and loads nothing. Returns the carrier's trip, and the view ahead from them.
    pub(crate) fn carrier_at(&mut self, moment: TrafficMoment) -> Option<(u64, Camera)> {
        self.life.seek(moment, &self.builder);
        let carrier = self.traffic()?.carrier()?;
        Some((carrier.trip(), view_from(&carrier)))
    }
}

fn view_from(carrier: &Carrier) -> Camera {
    match carrier {
        Carrier::Walker(person) => {
            let eye = person.position + DVec3::Z * EYE_HEIGHT * person.stature;
            Camera::looking_at(eye, eye + person.heading.extend(0.0))
        }
        Carrier::Car(car) => {
            // The springs are left out, for they give at once with each change of pace.
            let body = body_pose(&Vehicle { acceleration: 0.0, curvature: 0.0, ..*car });
            let eye = body.transform_point3(DVec3::new(MOUNT_AHEAD * car.size.x, 0.0, car.size.z + MOUNT_HEIGHT_M));
            let level = Camera::looking_at(eye, eye + body.matrix3.x_axis);
            let up = level.axes().transpose() * body.matrix3.z_axis;
            Camera { roll: libm::atan2(up.x, up.y).to_degrees(), ..level }
        }
    }
}
