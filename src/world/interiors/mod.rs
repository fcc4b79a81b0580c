//! Opens the buildings near the eye, a few floors at a time, and closes them again.

mod nearness;
mod opening;
mod plans;
mod vacating;

pub use plans::RecentPlans;

use super::pieces::Builder;
use super::streaming::Streamer;
use crate::scene::{Node, NodeId, Scene};
use crate::shell::Interior;
use glam::DVec3;
use nearness::Vicinity;
use opening::Opening;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use vacating::VacatedCells;

/// While streaming, floors are asked for this long before they can be seen into,
const ASKING_LEAD_M: f64 = 4.0;
/// and come with those that are this close to it. A building closes once it is this far past it.
const BUILDING_LEAD_M: f64 = 6.0;
const CLOSING_LEAD_M: f64 = 8.0;

pub struct Interiors {
    builder: Arc<Builder>,
    /// By the buildings' ids, which last through revisions.
    near: BTreeMap<u32, NearBuilding>,
    vacated: VacatedCells,
    /// The ids of those that workers are opening.
    under_way: BTreeSet<u32>,
    sender: Sender<Opening>,
    /// The lock is never contended. It lets threads share a world.
    receiver: Mutex<Receiver<Opening>>,
}

/// It is open if any of its floors is.
struct NearBuilding {
    /// Its index in the latest plan.
    index: usize,
    cell: [i32; 2],
    interior: Option<Arc<Interior>>,
    floors: Range<usize>,
    node: NodeId,
    floor_nodes: BTreeMap<usize, NodeId>,
    /// Whether it was built from an earlier plan.
    is_stale: bool,
}

impl NearBuilding {
    fn floors_in(&self, vicinity: Vicinity) -> Range<usize> {
        self.interior.as_ref().map_or(0..0, |interior| vicinity.floors(interior))
    }

    fn reusable_floors(&self) -> Range<usize> {
        if self.is_stale { 0..0 } else { self.floors.clone() }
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
        for (id, mut near) in std::mem::take(&mut self.near) {
            let Some(index) = builder.city.building_with_id(id) else {
                scene.remove(near.node);
                continue;
            };
            near.index = index;
            near.is_stale |= !cells.has_current_cell(near.cell);
            self.near.insert(id, near);
        }
        self.builder = builder;
    }

    fn forget_jobs(&mut self) {
        let (sender, receiver) = channel();
        (self.sender, self.receiver, self.under_way) = (sender, receiver.into(), BTreeSet::new());
    }

    /// Opens just what can be seen into from the eye, whatever was open before.
    pub fn load(&mut self, scene: &mut Scene, eye: DVec3, cells: &Streamer) {
        self.forget_jobs();
        let vicinity = Vicinity::around(eye, 0.0);
        self.close_beyond(scene, vicinity);
        let wanting = self.wanting(vicinity, |near| near.floors_in(vicinity) != near.floors).into_par_iter();
        let openings: Vec<Opening> =
            wanting.map(|(building, open)| Opening::build(&self.builder, building, vicinity, open)).collect();
        openings.into_iter().for_each(|opening| self.show(scene, opening));
        self.vacate(scene, cells);
    }

    /// The same without waiting, and ahead of the eye. Returns the number of buildings still to come.
    pub fn stream(&mut self, scene: &mut Scene, eye: DVec3, cells: &Streamer) -> usize {
        while let Some(opening) = self.receiver.get_mut().ok().and_then(|receiver| receiver.try_recv().ok()) {
            self.under_way.remove(&self.builder.city.building_id(opening.building));
            self.show(scene, opening);
        }
        self.close_beyond(scene, Vicinity::around(eye, CLOSING_LEAD_M));
        self.vacate(scene, cells);

        let asked = Vicinity::around(eye, ASKING_LEAD_M);
        let wanting = self.wanting(asked, |near| near.floors_in(asked).any(|floor| !near.floors.contains(&floor)));
        let to_come = wanting.len() + self.under_way.len();
        let idle_workers = (2 * rayon::current_num_threads()).saturating_sub(self.under_way.len());
        for (building, open) in wanting.into_iter().take(idle_workers) {
            let (builder, sender) = (self.builder.clone(), self.sender.clone());
            let vicinity = Vicinity::around(eye, BUILDING_LEAD_M);
            self.under_way.insert(builder.city.building_id(building));
            // Sending fails only once nobody wants the building.
            rayon::spawn_fifo(move || _ = sender.send(Opening::build(&builder, building, vicinity, open)));
        }
        to_come
    }

    /// The indices of the buildings to work on, nearest first, each with the floors that it need not build again.
    fn wanting(&self, vicinity: Vicinity, is_amiss: impl Fn(&NearBuilding) -> bool) -> Vec<(usize, Range<usize>)> {
        let city = &self.builder.city;
        let mut buildings = vicinity.buildings(city);
        let stale = self.near.values().filter(|near| near.is_stale && !buildings.contains(&near.index));
        buildings.extend(stale.map(|near| near.index).collect::<Vec<_>>());
        buildings.retain(|&building| !self.under_way.contains(&city.building_id(building)));
        let job = |building: usize| match self.near.get(&city.building_id(building)) {
            None => Some((building, 0..0)),
            Some(near) if near.is_stale || is_amiss(near) => Some((building, near.reusable_floors())),
            Some(_) => None,
        };
        buildings.into_iter().filter_map(job).collect()
    }

    /// One that a worker is opening further waits for that, since the worker counts on its floors.
    fn close_beyond(&mut self, scene: &mut Scene, vicinity: Vicinity) {
        let buildings = &self.builder.city.plan.buildings;
        let is_far = |id: &u32, near: &mut NearBuilding| {
            !vicinity.reaches(&buildings[near.index]) && !self.under_way.contains(id)
        };
        self.near.extract_if(.., is_far).for_each(|(_, near)| scene.remove(near.node));
    }

    fn show(&mut self, scene: &mut Scene, opening: Opening) {
        let (Opening { building, interior, floors, outside, new_floors }, city) = (opening, &self.builder.city);
        let (node, mut floor_nodes) = match self.near.remove(&city.building_id(building)) {
            Some(near) if !near.is_stale => (near.node, near.floor_nodes),
            stale => {
                stale.into_iter().for_each(|near| scene.remove(near.node));
                (scene.add(None, Node::default()), BTreeMap::new())
            }
        };
        floor_nodes.extract_if(.., |floor, _| !floors.contains(floor)).for_each(|(_, closed)| scene.remove(closed));
        scene.replace(node, outside);
        floor_nodes.extend(new_floors.into_iter().map(|(floor, rooms)| (floor, scene.add(Some(node), rooms))));
        let cell = city.cell_of(city.plan.buildings[building].flat).into();
        let near = NearBuilding { index: building, cell, interior, floors, node, floor_nodes, is_stale: false };
        self.near.insert(city.building_id(building), near);
    }

    fn vacate(&mut self, scene: &mut Scene, cells: &Streamer) {
        let mut opened: BTreeMap<NodeId, Vec<u32>> = BTreeMap::new();
        for (&id, near) in self.near.iter().filter(|(_, near)| !near.floors.is_empty()) {
            cells.cell_node(near.cell).into_iter().for_each(|cell| opened.entry(cell).or_default().push(id));
        }
        self.vacated.leave_out(scene, opened);
    }
}
