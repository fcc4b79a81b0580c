//! Where each vehicle is, at any moment of a step.

use super::{Bay, Body, Driver, Driving, kinematics};
use crate::geom::{Point, Pose, smoothstep};
use crate::roads::Roads;
use crate::traffic::network::{Gauge, Network};
use crate::traffic::{Footprint, Indicator, PLACED_TOGETHER, Situation, Vehicle};
use rayon::prelude::*;

/// Drivers signal this far before they turn or pull in.
const SIGNALLING_M: f64 = 30.0;
/// Brake lights come on at this, in metres a second squared.
const LIT_BRAKING: f64 = 0.7;

impl Driving {
    /// Some seconds into the step, those whose middle is at a wanted point.
    pub fn vehicles(&self, seconds: f64, roads: &Roads, is_wanted: impl Fn(u64, Point) -> bool) -> Vec<Vehicle> {
        let moving = self.drivers.iter().map(|it| it.1).filter_map(|driver| {
            let (moved, speed) = kinematics::after(driver.speed, driver.acceleration, seconds);
            let (curve, along) = self.network.locate(driver.stretch, driver.held_passage(), driver.along + moved);
            is_wanted(driver.trip.id, curve.pose(along).point).then_some((driver, moved, speed))
        });
        let parked = self.bays.iter().zip(&self.network.stands).filter_map(|(bay, stand)| match bay {
            Bay::Taken(body, id, _) if is_wanted(*id, stand.pose.point) => Some((body, *id, stand.pose)),
            _ => None,
        });
        let moving = moving.collect::<Vec<_>>().into_par_iter().with_min_len(PLACED_TOGETHER);
        let mut vehicles: Vec<Vehicle> =
            moving.map(|(driver, moved, speed)| driver.vehicle(moved, speed, &self.network, roads)).collect();
        let parked = parked.collect::<Vec<_>>().into_par_iter().with_min_len(PLACED_TOGETHER);
        let ground = |point: Point, _: f64| roads.plan().ground.grade.height(point);
        vehicles.par_extend(parked.map(|(body, id, pose)| body.parked(id, pose, ground)));
        vehicles.sort_by_key(|vehicle| vehicle.id);
        vehicles
    }

    pub fn take_out(&mut self, id: u64, situation: &mut Situation) {
        let key = self.drivers.iter().find(|(_, driver)| driver.trip.id == id).map(|(key, _)| key);
        if let Some(key) = key {
            self.remove(key, situation);
        }
        self.bays
            .iter_mut()
            .filter(|bay| matches!(bay, Bay::Taken(_, own, _) if *own == id))
            .for_each(|bay| *bay = Bay::Free);
    }
}

impl Driver {
    /// As it will be when it has come so far.
    pub(super) fn footprint(&self, network: &Network, along: f64) -> Footprint {
        const NUDGE_M: f64 = 0.1;
        let pose = |along: f64| {
            let (curve, along) = network.locate(self.stretch, self.held_passage(), along);
            curve.pose(along)
        };
        let on_line = self.gauge.footprint(|along| pose(along).point, along);
        let [left, next] = [along, along + NUDGE_M].map(|along| self.left_at(network, along));
        Footprint {
            centre: if left == 0.0 { on_line.centre } else { pose(along).beside(left) },
            heading: on_line.heading.rotate(Point::new(NUDGE_M, next - left).normalize()),
            half: self.trip.body.of_type.size.truncate() / 2.0,
            level: network.level_at(self.stretch, self.held_passage(), along),
        }
    }

    /// A cyclist keeps to the kerb, but takes the lane at junctions.
    fn left_at(&self, network: &Network, along: f64) -> f64 {
        const TAPER_M: [f64; 2] = [6.0, 16.0];
        let stretch = network.stretch(self.stretch);
        let to_kerb = match self.gauge {
            Gauge::Cycle => {
                stretch.cycling_offset * smoothstep(TAPER_M[0], TAPER_M[1], along.min(stretch.length - along))
            }
            _ => 0.0,
        };
        to_kerb + self.shift.as_ref().map_or(0.0, |shift| shift.left_at(along))
    }

    fn vehicle(&self, moved: f64, speed: f64, network: &Network, roads: &Roads) -> Vehicle {
        const LOOK_AHEAD_M: f64 = 0.6;
        let [now, soon] = [0.0, LOOK_AHEAD_M].map(|ahead| self.footprint(network, self.along + moved + ahead));
        let ground = |point: Point, ahead: f64| {
            roads.lane_height(network.paving_at(self.stretch, self.held_passage(), self.along + moved + ahead), point)
        };
        Vehicle {
            speed,
            acceleration: if speed > 0.0 { self.acceleration } else { 0.0 },
            curvature: now.heading.perp_dot(soon.heading) / LOOK_AHEAD_M,
            odometer: self.trip.odometer + self.along + moved,
            is_braking: self.acceleration < -LIT_BRAKING || speed < 0.3 && self.acceleration < 0.3,
            indicator: self.indicator(network),
            is_parked: false,
            route: self.trip.goal.call.map(|(line, _)| line + 1),
            ..self.trip.body.parked(self.trip.id, Pose { point: now.centre, direction: now.heading }, ground)
        }
    }

    fn indicator(&self, network: &Network) -> Indicator {
        let towards = |left: f64| if left > 0.0 { Indicator::Left } else { Indicator::Right };
        let into = self.along_passage();
        match (&self.shift, &self.halt, self.passage.map(|it| network.passage(it))) {
            (Some(shift), ..) if shift.span[0] - self.along < SIGNALLING_M => towards(shift.left[1] - shift.left[0]),
            (_, Some(halt), _) if halt.along - self.along < SIGNALLING_M => {
                towards(network.stretch(self.stretch).cycling_offset)
            }
            (.., Some(passage)) if (-SIGNALLING_M..0.8 * passage.length).contains(&into) => passage.indicator,
            _ => Indicator::Off,
        }
    }
}

impl Body {
    /// With its wheels on the ground, whose height is asked at a point that is some way ahead of its middle.
    fn parked(&self, id: u64, pose: Pose, ground: impl Fn(Point, f64) -> f64) -> Vehicle {
        let half_base = self.of_type.size.truncate() * Point::new(Vehicle::WHEELBASE, Vehicle::TRACK) / 2.0;
        let [front, rear] = [1.0, -1.0].map(|end| ground(pose.ahead(end * half_base.x), end * half_base.x));
        let [left, right] = [1.0, -1.0].map(|side| ground(pose.beside(side * half_base.y), 0.0));
        Vehicle {
            id,
            kind: self.of_type.kind,
            model: self.of_type.model,
            position: pose.point.extend(front.midpoint(rear)),
            heading: pose.direction,
            slope: Point::new(front - rear, left - right) / (2.0 * half_base),
            size: self.of_type.size,
            speed: 0.0,
            acceleration: 0.0,
            curvature: 0.0,
            odometer: 0.0,
            is_braking: false,
            indicator: Indicator::Off,
            is_parked: true,
            route: None,
            looks: self.looks,
        }
    }
}
