//! The traffic that a world shows: starting it, keeping it around the eye, and the walker's part in it.

mod area;
mod bodies;
mod carrier;
mod driving;
mod motion;
mod posing;
mod ride;
#[cfg(test)]
mod tests;

pub(crate) use area::TrafficArea;
pub(crate) use carrier::CarrierChoice;
#[cfg(feature = "viewer")]
pub(crate) use motion::{Motion, Poses};
pub use posing::TrafficView;

use super::interiors::Vicinity;
use super::pieces::Builder;
use super::streetscape::traffic_in;
use super::{Reach, World};
use crate::scene::NodeId;
use crate::traffic::{Demand, Observer, Traffic, Vehicle};
use glam::DVec3;
use ride::Ride;
use std::sync::Arc;
use std::thread::JoinHandle;

#[derive(Default)]
pub(super) struct Life {
    running: Option<Simulation>,
    /// It will take over from the running one.
    starting: Option<JoinHandle<Simulation>>,
    /// The signals' clock, which is the traffic's while there is any.
    seconds: f64,
    /// What is hidden is not solid either.
    hides_vehicles: bool,
    hides_people: bool,
    ride: Option<Ride>,
    /// The cars that the walker has driven and left.
    abandoned: Vec<Vehicle>,
    node: Option<NodeId>,
}

struct Simulation {
    traffic: Traffic,
    area: TrafficArea,
    /// At its start.
    demand: Demand,
    carrier: Option<CarrierChoice>,
    /// Nothing but time has acted on it since it started, so a picture may go on from it.
    is_untouched: bool,
    /// The city has changed under it.
    is_outdated: bool,
}

impl Simulation {
    fn start(builder: Arc<Builder>, demand: Demand, area: TrafficArea) -> Self {
        let traffic = traffic_in(builder, demand, area.bounds());
        Self { traffic, area, demand, carrier: None, is_untouched: true, is_outdated: false }
    }
}

/// All that decides where the vehicles and people of a picture are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TrafficMoment {
    /// With none, only the signals run.
    pub demand: Option<Demand>,
    pub area: TrafficArea,
    pub carrier: Option<CarrierChoice>,
    pub seconds: f64,
}

impl Life {
    fn seek(&mut self, moment: TrafficMoment, builder: &Arc<Builder>) {
        let TrafficMoment { demand, area, carrier, seconds } = moment;
        let leads_there = |it: &Simulation| {
            it.is_untouched
                && (Some(it.demand), it.area, it.carrier) == (demand, area, carrier)
                && it.traffic.seconds() <= seconds + 1e-6
        };
        let kept = self.running.take().filter(leads_there);
        *self = Self { seconds, node: self.node, ..Self::default() };
        let Some(demand) = demand else { return };
        let running = self.running.insert(kept.unwrap_or_else(|| Simulation::start(builder.clone(), demand, area)));
        if let Some(choice) = carrier
            && running.carrier.is_none()
        {
            running.carrier = carrier;
            running.traffic.advance(choice.seconds);
            running.traffic.choose_carrier(choice.kind, choice.near);
        }
        running.traffic.advance((seconds - running.traffic.seconds()).max(0.0));
    }

    /// For changes from outside.
    fn touch(&mut self) -> Option<&mut Traffic> {
        let running = self.running.as_mut()?;
        running.is_untouched = false;
        Some(&mut running.traffic)
    }

    fn finish_starting(&mut self) {
        let Some(worker) = self.starting.take() else { return };
        let mut next = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if let Some(old) = self.running.take() {
            next.traffic.take_over(&old.traffic);
            next.is_untouched = false;
            // Freeing it, and perhaps its plan, would hold up a frame.
            rayon::spawn(move || drop(old));
        }
        self.seconds = next.traffic.seconds();
        self.running = Some(next);
    }

    /// After a reload. The old traffic runs on until the new is ready.
    pub(super) fn follow_revision(&mut self, has_new_streets: bool) {
        if has_new_streets {
            self.starting = None;
        }
        if let Some(running) = &mut self.running {
            running.is_untouched = false;
            running.is_outdated |= has_new_streets;
        }
    }
}

impl World {
    /// Starts the world's traffic at second 0, with the streets already busy. A city of up to 3 km² has it everywhere,
    /// and a larger one in a square of 1.3 km around the eye. [`World::show_traffic`] puts it in the scene.
    ///
    /// ```
    /// use cityloom::traffic::Demand;
    /// use cityloom::world::{Reach, TrafficView, World};
    ///
    /// let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: 200))])"#;
    /// let mut world = World::new(&cityloom::Config::parse("town.ron", text)?)?;
    /// let (eye, reach) = ((0.0, 0.0, 30.0).into(), Reach { view_distance: 300.0, detail_distance: 110.0 });
    /// world.start_traffic(eye, Demand::usual(12.0));
    /// world.advance_traffic(2.5);
    /// world.show_traffic(&TrafficView::around(eye, reach));
    /// assert!(world.scene.drawables().count() > 0);
    /// # Ok::<(), cityloom::Error>(())
    /// ```
    pub fn start_traffic(&mut self, eye: DVec3, demand: Demand) {
        let area = TrafficArea::around(eye.truncate(), self.plan());
        self.life.seek(TrafficMoment { demand: Some(demand), area, carrier: None, seconds: 0.0 }, &self.builder);
    }

    /// Moves the traffic on. The signals' clock runs even if there is none.
    pub fn advance_traffic(&mut self, seconds: f64) {
        let life = &mut self.life;
        match &mut life.running {
            _ if !(seconds > 0.0 && seconds.is_finite()) => {}
            Some(running) => {
                running.traffic.advance(seconds);
                life.seconds = running.traffic.seconds();
            }
            None => life.seconds += seconds,
        }
    }

    /// The traffic that the scene shows, if any has been started.
    pub fn traffic(&self) -> Option<&Traffic> {
        self.life.running.as_ref().map(|running| &running.traffic)
    }

    /// Loads, and meanwhile brings the traffic to a moment. What came before makes no difference to it.
    pub(crate) fn load_at(&mut self, eye: DVec3, reach: Reach, moment: TrafficMoment) {
        self.sense(eye);
        self.settle_doors(eye);
        let Self { scene, builder, streamer, life, .. } = self;
        rayon::join(|| life.seek(moment, builder), || streamer.load(scene, eye, reach));
        self.interiors.load(&mut self.scene, Vicinity::of(eye, reach), &self.streamer, &self.collider.indoors.doors);
    }

    /// Keeps traffic around a moving eye and in step with the plan, without waiting: call it every frame.
    /// With no demand it stops.
    pub(crate) fn stream_traffic(&mut self, eye: DVec3, demand: Option<Demand>) {
        let life = &mut self.life;
        let Some(demand) = demand else {
            (life.running, life.starting) = (None, None);
            return;
        };
        if life.starting.as_ref().is_some_and(JoinHandle::is_finished) {
            life.finish_starting();
        }
        if let Some(traffic) = life.touch() {
            // The hour that is asked for is now's, and the traffic's is that of second 0.
            traffic.set_demand(Demand { hour: demand.hour - traffic.seconds() / 3600.0, ..demand });
        }
        let is_served = life.running.as_ref().is_some_and(|it| !it.is_outdated && it.area.serves(eye.truncate()));
        if !is_served && life.starting.is_none() {
            let (builder, area) = (self.builder.clone(), TrafficArea::around(eye.truncate(), &self.builder.city.plan));
            life.starting = Some(std::thread::spawn(move || Simulation::start(builder, demand, area)));
        }
    }

    /// Waits for the traffic that [`World::stream_traffic`] has begun to start.
    pub(crate) fn wait_for_traffic(&mut self) {
        self.life.finish_starting();
    }

    /// Keeps vehicles from appearing and vanishing in a view. A car that the walker left goes once it is out of it.
    pub(crate) fn watch_traffic(&mut self, observer: Observer) {
        /// Within this, the walker may well turn round and look for it.
        const REMEMBERED_M: f64 = 80.0;
        self.life.abandoned.retain(|car| {
            let (way, distance) = (car.position - observer.eye).normalize_and_length();
            let is_in_view = way.dot(observer.forward) > observer.cone - car.size.x / distance;
            distance < REMEMBERED_M || is_in_view && distance < observer.range
        });
        if let Some(traffic) = self.life.touch() {
            traffic.set_observer(Some(observer));
        }
    }
}
