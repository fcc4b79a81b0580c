//! Opens the buildings near the eye, a few floors at a time, and closes them again.

mod nearness;
mod opening;
mod outside;
mod parts;
mod people;
mod plans;
mod room_graph;
mod showing;
mod vacating;
mod volumes;

pub use nearness::Vicinity;
pub use plans::RecentPlans;

use super::doors::Doors;
use super::pieces::Builder;
use super::streaming::Streamer;
use crate::construction::CELL_M;
use crate::scene::{NodeId, Scene};
use crate::shell::Interior;
use opening::Opening;
use rayon::prelude::*;
use showing::ShownBuilding;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use vacating::VacatedCells;

/// While streaming, rooms are asked for this long before they can be seen into,
const ASKING_LEAD_M: f64 = 3.0;
/// and come with those that are this close to it. A building closes once it is this far past it.
const BUILDING_LEAD_M: f64 = 4.5;
const CLOSING_LEAD_M: f64 = 6.0;
/// A tree that stands this far from a building may reach into it.
const CROWN_M: f64 = 6.0;
/// Enough to keep the workers busy through a slow frame.
const JOBS_PER_THREAD: usize = 4;

pub struct Interiors {
    builder: Arc<Builder>,
    /// By the buildings' ids, which last through revisions.
    near: BTreeMap<u32, NearBuilding>,
    vacated: VacatedCells,
    /// The ids of those that workers are opening.
    under_way: BTreeSet<u32>,
    sender: Sender<Job>,
    /// The lock is never contended. It lets threads share a world.
    receiver: Mutex<Receiver<Job>>,
}

struct NearBuilding {
    /// Its index in the latest plan.
    index: usize,
    cell: [i32; 2],
    /// None if it cannot be entered.
    interior: Option<Arc<Interior>>,
    /// None while it is closed.
    shown: Option<ShownBuilding>,
    /// Whether it was built from an earlier plan.
    is_stale: bool,
}

/// A building to open, with what is known of it so far.
struct Job {
    building: usize,
    interior: Option<Arc<Interior>>,
    opening: Option<Opening>,
}

impl Job {
    fn run(self, builder: &Builder, vicinity: Vicinity) -> Self {
        let (building, earlier) = (self.building, self.opening.as_ref());
        let interior = self.interior.or_else(|| builder.interior(building));
        let opening = interior.as_ref().and_then(|it| Opening::build(builder, building, it, vicinity, earlier));
        Self { building, interior, opening }
    }
}

impl NearBuilding {
    fn opening(&self) -> Option<&Opening> {
        self.shown.as_ref().map(|shown| &shown.opening)
    }

    /// Whether all that an eye in the vicinity may see of it is built.
    fn serves(&self, vicinity: Vicinity) -> bool {
        let Some(interior) = &self.interior else { return true };
        let mut floors = vicinity.floors(interior);
        match self.opening() {
            Some(opening) => {
                floors.all(|it| opening.graph().floors.contains(&it)) && opening.missing(vicinity).is_empty()
            }
            None => floors.is_empty(),
        }
    }

    fn close(self, scene: &mut Scene) {
        if let Some(shown) = self.shown {
            shown.remove(scene);
        }
    }
}

impl Interiors {
    pub fn new(builder: Arc<Builder>) -> Self {
        let ((sender, receiver), (near, vacated, under_way)) = (channel(), Default::default());
        Self { builder, near, vacated, under_way, sender, receiver: receiver.into() }
    }

    /// Takes a revised plan. What is open in a cell that has changed stays until it has been opened again.
    pub fn replace(&mut self, scene: &mut Scene, builder: Arc<Builder>, cells: &Streamer) {
        self.forget_jobs();
        for (id, near) in std::mem::take(&mut self.near) {
            let is_stale = near.is_stale || !cells.has_current_cell(near.cell);
            match builder.city.building_with_id(id) {
                Some(index) => _ = self.near.insert(id, NearBuilding { index, is_stale, ..near }),
                None => near.close(scene),
            }
        }
        self.vacated.forget_buildings();
        self.builder = builder;
    }

    /// Each with its building's index.
    #[cfg(feature = "viewer")]
    pub fn opened(&self) -> impl Iterator<Item = (usize, &Interior)> {
        self.near.values().filter_map(|near| Some((near.index, &*near.opening()?.graph().interior)))
    }

    fn forget_jobs(&mut self) {
        let (sender, receiver) = channel();
        (self.sender, self.receiver, self.under_way) = (sender, receiver.into(), BTreeSet::new());
    }

    /// Opens just what can be seen into from the eye, whatever was open before.
    pub fn load(&mut self, scene: &mut Scene, here: Vicinity, cells: &Streamer, doors: &Doors) {
        self.forget_jobs();
        self.close_beyond(scene, here);
        let jobs = self.jobs(here, |_| false).into_par_iter().with_max_len(1);
        let done: Vec<Job> = jobs.map(|job| job.run(&self.builder, here)).collect();
        done.into_iter().for_each(|job| self.take_in(scene, job));
        self.pose(scene, here, cells, doors);
    }

    /// The same without waiting, and ahead of the eye. Returns the number of buildings still to come.
    pub fn stream(&mut self, scene: &mut Scene, here: Vicinity, cells: &Streamer, doors: &Doors) -> usize {
        while let Some(job) = self.receiver.get_mut().ok().and_then(|receiver| receiver.try_recv().ok()) {
            self.under_way.remove(&self.builder.city.building_id(job.building));
            self.take_in(scene, job);
        }
        self.close_beyond(scene, here.leading_by(CLOSING_LEAD_M));
        self.pose(scene, here, cells, doors);

        let asked = here.leading_by(ASKING_LEAD_M);
        let jobs = self.jobs(asked, |near| near.serves(asked));
        let to_come = jobs.len() + self.under_way.len();
        let room = (JOBS_PER_THREAD * rayon::current_num_threads()).saturating_sub(self.under_way.len());
        for job in jobs.into_iter().take(room) {
            let (builder, sender) = (self.builder.clone(), self.sender.clone());
            self.under_way.insert(builder.city.building_id(job.building));
            // Sending fails only once nobody wants the building.
            rayon::spawn_fifo(move || _ = sender.send(job.run(&builder, here.leading_by(BUILDING_LEAD_M))));
        }
        to_come
    }

    /// Nearest first.
    fn jobs(&self, vicinity: Vicinity, is_ready: impl Fn(&NearBuilding) -> bool) -> Vec<Job> {
        let city = &self.builder.city;
        let mut buildings = vicinity.buildings(city);
        let stale = self.near.values().filter(|near| near.is_stale && !buildings.contains(&near.index));
        buildings.extend(stale.map(|near| near.index).collect::<Vec<_>>());
        buildings.retain(|&building| !self.under_way.contains(&city.building_id(building)));
        let job = |building: usize| match self.near.get(&city.building_id(building)).filter(|near| !near.is_stale) {
            Some(near) if is_ready(near) => None,
            Some(near) => Some(Job { building, interior: near.interior.clone(), opening: near.opening().cloned() }),
            None => Some(Job { building, interior: None, opening: None }),
        };
        buildings.into_iter().filter_map(job).collect()
    }

    fn close_beyond(&mut self, scene: &mut Scene, vicinity: Vicinity) {
        let buildings = &self.builder.city.plan.buildings;
        let far = self.near.extract_if(.., |_, near| !vicinity.reaches(&buildings[near.index]));
        far.for_each(|(_, near)| near.close(scene));
    }

    fn take_in(&mut self, scene: &mut Scene, Job { building, interior, opening }: Job) {
        let city = &self.builder.city;
        let (id, cell) = (city.building_id(building), city.cell_of(city.plan.buildings[building].flat).into());
        self.near.remove(&id).into_iter().for_each(|earlier| earlier.close(scene));
        let shown = opening.map(|opening| ShownBuilding::new(scene, id, opening));
        self.near.insert(id, NearBuilding { index: building, cell, interior, shown, is_stale: false });
    }

    /// Each opened building takes the place of the closed one in its cell.
    fn pose(&mut self, scene: &mut Scene, here: Vicinity, cells: &Streamer, doors: &Doors) {
        let city = &self.builder.city;
        let mut opened: BTreeMap<NodeId, Vec<usize>> = BTreeMap::new();
        for near in self.near.values_mut() {
            let Some(shown) = &mut near.shown else { continue };
            shown.pose(scene, here, doors);
            let around = city.plan.buildings[near.index].footprint.bounds().grown(CROWN_M).cells(CELL_M);
            let touched: BTreeSet<[i32; 2]> = around.map(Into::into).chain([near.cell]).collect();
            for cell in touched.into_iter().filter_map(|cell| cells.cell_node(cell)) {
                opened.entry(cell).or_default().push(near.index);
            }
        }
        self.vacated.make_way(scene, city, opened);
    }
}
