//! The car or the walker that carries a camera. Its trip goes on and on, and nothing appears or vanishes before it.

use super::{Observer, Person, Traffic, Vehicle};
use crate::geom::Point;
use glam::DVec3;

/// The cosine of the angle from the carrier's heading within which it watches, and how far.
const WATCHED_CONE: f64 = 0.5;
const WATCHED_M: f64 = 250.0;
/// One who stands, or is about to, counts as this much farther away.
const STANDING_M: f64 = 500.0;
/// Slower than these is as good as standing, in metres a second.
const SLOWEST_DRIVE: f64 = 4.0;
const SLOWEST_WALK: f64 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CarrierKind {
    Car,
    Walker,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Carrier {
    Car(Vehicle),
    Walker(Person),
}

impl Carrier {
    pub fn trip(&self) -> u64 {
        match self {
            Self::Car(car) => car.id,
            Self::Walker(person) => person.id,
        }
    }

    /// On the ground.
    pub fn position(&self) -> DVec3 {
        match self {
            Self::Car(car) => car.position,
            Self::Walker(person) => person.position,
        }
    }

    pub fn heading(&self) -> Point {
        match self {
            Self::Car(car) => car.heading,
            Self::Walker(person) => person.heading,
        }
    }

    fn kind(&self) -> CarrierKind {
        match self {
            Self::Car(_) => CarrierKind::Car,
            Self::Walker(_) => CarrierKind::Walker,
        }
    }

    fn is_under_way(&self) -> bool {
        match self {
            Self::Car(car) => car.speed > SLOWEST_DRIVE && !car.is_braking,
            Self::Walker(person) => person.speed > SLOWEST_WALK,
        }
    }
}

impl Traffic {
    /// Gives the camera to one who is near a point and under way, if there is anyone of that kind.
    pub(crate) fn choose_carrier(&mut self, kind: CarrierKind, near: Point) {
        let (trips, all): (Vec<u64>, Vec<Carrier>) = match kind {
            CarrierKind::Car => (self.driving.lasting_trips(), self.vehicles().into_iter().map(Carrier::Car).collect()),
            CarrierKind::Walker => {
                (self.walking.lasting_trips(), self.people().into_iter().map(Carrier::Walker).collect())
            }
        };
        let cost =
            |it: &Carrier| it.position().truncate().distance(near) + if it.is_under_way() { 0.0 } else { STANDING_M };
        let able = all.into_iter().filter(|it| trips.binary_search(&it.trip()).is_ok());
        self.watch_from(able.min_by(|a, b| cost(a).total_cmp(&cost(b))));
    }

    /// As it is now.
    pub(crate) fn carrier(&self) -> Option<Carrier> {
        /// Nobody walks farther in a step.
        const STEP_M: f64 = 3.0;
        match self.carrier? {
            Carrier::Car(last) => self.vehicle(last.id).filter(|car| !car.is_parked).map(Carrier::Car),
            Carrier::Walker(last) => {
                let near = self.people_near(last.position.truncate(), STEP_M);
                near.into_iter().find(|person| person.id == last.id).map(Carrier::Walker)
            }
        }
    }

    /// After each step. Where a trip has had to end, as at a map's border, another takes the camera over.
    pub(super) fn follow_carrier(&mut self) {
        let Some(last) = self.carrier else { return };
        match self.carrier() {
            Some(carrier) => self.watch_from(Some(carrier)),
            None => self.choose_carrier(last.kind(), last.position().truncate()),
        }
    }

    fn watch_from(&mut self, carrier: Option<Carrier>) {
        self.carrier = carrier;
        self.observer = carrier.map(|it| Observer {
            eye: it.position(),
            forward: it.heading().extend(0.0),
            cone: WATCHED_CONE,
            range: WATCHED_M,
        });
    }
}
