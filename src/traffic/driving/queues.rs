//! Who is on each stretch, in what order, and whether there is room for more.

use super::kinematics::stopping_distance;
use super::{Driver, Driving, Key};

/// What each vehicle takes of a stretch beyond its own length, when all stand.
const STANDING_GAP_M: f64 = 2.4;

#[derive(Clone, Default)]
pub struct Queue {
    /// From the front. One that changes lanes is in two queues.
    pub places: Vec<Place>,
    /// Those that have been let into a passage to it.
    pub inbound: Vec<Key>,
    /// The first that has not been let on, if it is near the end and only other vehicles hold it back.
    pub claimant: Option<Key>,
    /// Whether that has been looked for in this step.
    pub is_claim_known: bool,
    pub promise: Option<Promise>,
}

/// The next room is kept for one who has waited long, until some second.
#[derive(Clone, Copy)]
pub struct Promise {
    pub to: Key,
    pub room: f64,
    pub stalled: f64,
    pub until: f64,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub key: Key,
    /// What to add to its `along` for its place on this stretch.
    pub offset: f64,
}

/// Another vehicle in line.
#[derive(Clone, Copy)]
pub struct Neighbour {
    /// From bumper to bumper.
    pub gap: f64,
    pub speed: f64,
}

/// What a vehicle takes of a stretch when all stand.
pub fn room_for(driver: &Driver) -> f64 {
    driver.gauge.half_length() + driver.half_length + STANDING_GAP_M
}

impl Queue {
    pub fn leave(&mut self, key: Key) {
        self.places.retain(|place| place.key != key);
    }
}

impl Driving {
    /// The length taken by those on a stretch and on their way to it, but for those that are `leaving`.
    pub(super) fn load(&self, stretch: u32, is_leaving: impl Fn(&Driver) -> bool) -> f64 {
        let queue = &self.queues[stretch as usize];
        let staying = queue.places.iter().map(|place| &self.drivers[place.key]).filter(|it| !is_leaving(it));
        let all = staying.chain(queue.inbound.iter().map(|&key| &self.drivers[key]));
        all.map(room_for).sum()
    }

    /// Even if none of those on it leaves.
    pub(super) fn has_room(&self, stretch: u32, driver: &Driver) -> bool {
        self.load(stretch, |_| false) + 2.0 * driver.gauge.half_length() <= self.network.stretch(stretch).length
    }

    /// How many on a stretch are ahead of a place.
    fn rank_at(&self, stretch: u32, along: f64) -> usize {
        self.queues[stretch as usize].places.partition_point(|it| self.drivers[it.key].along + it.offset > along)
    }

    pub(super) fn ahead_of(&self, driver: &Driver, stretch: u32, along: f64) -> Option<Neighbour> {
        let place = self.queues[stretch as usize].places[self.rank_at(stretch, along).checked_sub(1)?];
        let other = &self.drivers[place.key];
        let gap = other.along + place.offset - along - other.half_length - driver.half_length;
        Some(Neighbour { gap, speed: other.speed })
    }

    /// Whether a vehicle can come onto a stretch from the side without troubling anyone.
    pub(super) fn fits(&self, driver: &Driver, stretch: u32, along: f64) -> bool {
        const BRAKING: f64 = 3.0;
        let is_safe = |gap: f64, behind: f64, ahead: f64| {
            let easy = stopping_distance(behind, BRAKING) - stopping_distance(ahead, BRAKING) + 0.6 * behind;
            gap > 2.0 + easy.max(stopping_distance(behind, super::kinematics::SURE_BRAKING))
        };
        let (queue, tail) = (&self.queues[stretch as usize], along - driver.half_length);
        let is_safe_from = |other: &Driver, at: f64| is_safe(tail - at - other.half_length, other.speed, driver.speed);
        // One that has been let into a passage must never wait for one that has not.
        let is_clear_behind = queue.places.get(self.rank_at(stretch, along)).is_none_or(|place| {
            let other = &self.drivers[place.key];
            other.transit.is_none() && is_safe_from(other, other.along + place.offset)
        });
        let is_clear_of = |&key: &Key| {
            let other = &self.drivers[key];
            let passage = other.passage.map_or(0.0, |it| self.network.passage(it).length);
            is_safe_from(other, other.along_passage() - passage)
        };
        is_clear_behind
            && self.ahead_of(driver, stretch, along).is_none_or(|it| is_safe(it.gap, driver.speed, it.speed))
            && queue.inbound.iter().all(is_clear_of)
            && self.has_room(stretch, driver)
    }

    /// Puts a vehicle in the queue of a stretch, where it stands.
    pub(super) fn join_queue(&mut self, key: Key, stretch: u32, offset: f64) {
        let rank = self.rank_at(stretch, self.drivers[key].along + offset);
        self.queues[stretch as usize].places.insert(rank, Place { key, offset });
    }

    pub(super) fn put_on_street(&mut self, driver: Driver) -> Key {
        self.visitors += usize::from(driver.trip.is_visitor);
        let (stretch, key) = (driver.stretch, self.drivers.insert(driver));
        self.join_queue(key, stretch, 0.0);
        key
    }
}
