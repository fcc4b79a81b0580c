//! Keeps the pieces near the eye in the scene. They are built on worker threads, nearest first.

use super::Reach;
use super::country::FINEST_LEVEL;
use super::landscape::{Tile, locate};
use super::pieces::{Builder, Built, Piece};
use super::signals::Signals;
use crate::construction::{CELL_M, Detail};
use crate::geom::Bounds;
use crate::scene::{Node, NodeId, Scene};
use crate::terrain::CHUNK;
use glam::{DVec3, IVec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

const COARSEST_LEVEL: u8 = 5;
/// The wanted pieces are worked out again once the eye has moved this far.
const REPLAN_M: f64 = 6.0;
/// A frame takes in about this many new triangles, which bounds what the renderer uploads.
const TRIANGLES_PER_FRAME: usize = 30_000;
/// Enough to keep the workers busy through a slow frame, and few enough that the queue follows the eye.
const JOBS_PER_THREAD: usize = 8;

pub struct Streamer {
    builder: Arc<Builder>,
    city_cells: BTreeSet<[i32; 2]>,
    planned_for: Option<(DVec3, Reach)>,
    wanted: BTreeSet<Piece>,
    /// Wanted and not yet started, nearest last.
    queue: Vec<Piece>,
    building: BTreeSet<Piece>,
    /// Edited while they were being built, so they must be built again.
    outdated: BTreeSet<Piece>,
    /// Shown, but built from an earlier plan.
    stale: BTreeSet<Piece>,
    /// Built, and waiting until they can replace their rivals without leaving a hole.
    ready: BTreeMap<Piece, Built>,
    shown: BTreeMap<Piece, NodeId>,
    /// Those of the shown pieces.
    pub signals: Signals,
    sender: Sender<(Piece, Built)>,
    /// The lock is never contended. It lets threads share a world.
    receiver: Mutex<Receiver<(Piece, Built)>>,
}

impl Streamer {
    pub fn new(builder: Arc<Builder>) -> Self {
        let (sender, receiver) = channel();
        let (wanted, building, outdated, ready, shown) = Default::default();
        Self {
            city_cells: builder.city.cells(),
            builder,
            planned_for: None,
            wanted,
            queue: Vec::new(),
            building,
            outdated,
            stale: BTreeSet::new(),
            ready,
            shown,
            signals: Signals::default(),
            sender,
            receiver: receiver.into(),
        }
    }

    pub fn replace(&mut self, builder: Arc<Builder>, cells: BTreeSet<[i32; 2]>, has_changed: impl Fn(Piece) -> bool) {
        self.forget_jobs();
        self.ready.retain(|&piece, _| !has_changed(piece));
        self.stale.extend(self.shown.keys().filter(|&&piece| has_changed(piece)));
        (self.builder, self.city_cells, self.planned_for) = (builder, cells, None);
    }

    /// The node of a city cell, at whichever detail it is shown.
    pub fn cell_node(&self, cell: [i32; 2]) -> Option<NodeId> {
        [Detail::Near, Detail::Far].into_iter().find_map(|detail| self.shown.get(&Piece::City(cell, detail)).copied())
    }

    #[cfg(feature = "viewer")]
    pub fn shown(&self) -> impl Iterator<Item = Piece> {
        self.shown.keys().copied()
    }

    /// Whether a city cell is shown in full, as the latest plan has it.
    pub fn has_current_cell(&self, cell: [i32; 2]) -> bool {
        let piece = Piece::City(cell, Detail::Near);
        self.shown.contains_key(&piece) && !self.stale.contains(&piece)
    }

    /// Jobs under way are simply done again.
    fn forget_jobs(&mut self) {
        (self.building, self.outdated) = Default::default();
        let (sender, receiver) = channel();
        (self.sender, self.receiver) = (sender, receiver.into());
    }

    pub fn load(&mut self, scene: &mut Scene, eye: DVec3, reach: Reach) {
        self.forget_jobs();
        self.plan(eye, reach);
        let built: Vec<(Piece, Built)> =
            self.queue.par_drain(..).with_max_len(1).map(|piece| (piece, self.builder.build(piece))).collect();
        self.ready.extend(built);
        self.swap(scene);
    }

    pub fn stream(&mut self, scene: &mut Scene, eye: DVec3, reach: Reach) -> usize {
        let mut has_changed =
            self.planned_for.is_none_or(|(from, planned)| from.distance(eye) > REPLAN_M || planned != reach);
        if has_changed {
            self.plan(eye, reach);
        }
        // After a save, seeing the change soon matters more than an even pace.
        let (mut taken, budget) = (0, TRIANGLES_PER_FRAME * if self.stale.is_empty() { 1 } else { 10 });
        while let Some((piece, built)) =
            (taken < budget).then(|| self.receiver.get_mut().ok()?.try_recv().ok()).flatten()
        {
            self.building.remove(&piece);
            if self.outdated.remove(&piece) {
                self.queue.extend(self.wanted.get(&piece));
            } else if self.wanted.contains(&piece) {
                taken += new_triangles(&built.node);
                self.ready.insert(piece, built);
                has_changed = true;
            }
        }
        while self.building.len() < JOBS_PER_THREAD * rayon::current_num_threads()
            && let Some(piece) = self.queue.pop()
        {
            let (builder, sender) = (self.builder.clone(), self.sender.clone());
            self.building.insert(piece);
            // Sending fails only once nobody wants the piece.
            rayon::spawn_fifo(move || _ = sender.send((piece, builder.build(piece))));
        }
        if has_changed {
            self.swap(scene);
        }
        self.queue.len() + self.building.len() + self.ready.len()
    }

    /// Meshes again the chunks that hold or border any of the voxels.
    pub fn refresh(&mut self, scene: &mut Scene, voxels: impl Iterator<Item = IVec3>) {
        let corners =
            voxels.flat_map(|voxel| (0..8).map(move |i| voxel + IVec3::new(i & 1, i >> 1 & 1, i >> 2) * 2 - 1));
        let mut chunks: BTreeMap<Tile, BTreeSet<i32>> = BTreeMap::new();
        corners.map(locate).for_each(|(tile, layer, _)| _ = chunks.entry(tile).or_default().insert(layer));
        for (tile, mut layers) in chunks {
            let piece = Piece::Land(tile);
            self.outdated.extend(self.building.get(&piece));
            self.queue.extend(self.ready.remove(&piece).map(|_| piece));
            let Some(&land) = self.shown.get(&piece) else { continue };
            let survey = self.builder.survey(tile);
            // Ground under the city was flattened while nobody had dug there.
            layers.extend(survey.layers().into_iter().filter(|_| survey.meets_city()));
            for chunk in layers.into_iter().map(|layer| self.builder.chunk_node(&survey, layer)) {
                let is_old = |child: &NodeId| scene.node(*child).is_some_and(|node| node.name == chunk.name);
                let old = scene.children(land).iter().copied().find(is_old);
                old.into_iter().for_each(|old| scene.remove(old));
                scene.add(Some(land), chunk);
            }
        }
    }

    fn plan(&mut self, eye: DVec3, reach: Reach) {
        let altitude = (eye.z - self.builder.city.plan.terrain().elevation(eye.truncate()) - 30.0).max(0.0);
        let is_in_view = |bounds: Bounds| bounds.distance_to(eye.truncate()) < reach.view_distance;
        // Hills and towers rise towards a flying eye, so height counts for less than distance.
        let distance = |bounds: Bounds| bounds.distance_to(eye.truncate()).hypot(0.6 * altitude);
        let view = Bounds::around(eye.truncate(), reach.view_distance);

        let cells = view
            .cells(CELL_M)
            .filter(|cell| self.city_cells.contains(&cell.to_array()) && is_in_view(Bounds::of_cell(*cell, CELL_M)));
        let detail = |bounds: Bounds| {
            if distance(bounds) < reach.detail_distance { Detail::Near } else { Detail::Far }
        };
        self.wanted = cells.map(|cell| Piece::City(cell.into(), detail(Bounds::of_cell(cell, CELL_M)))).collect();
        let mut tiles: Vec<Tile> = view
            .cells(f64::from(CHUNK << COARSEST_LEVEL))
            .map(|cell| Tile { level: COARSEST_LEVEL, cell: cell.into() })
            .collect();
        while let Some(tile @ Tile { level, cell: [x, y] }) = tiles.pop() {
            if !is_in_view(tile.bounds()) {
                continue;
            }
            let is_split = level > 0 && distance(tile.bounds()) < reach.detail_distance * f64::from(1 << level) / 4.0;
            let is_country_sized = level == FINEST_LEVEL || level > FINEST_LEVEL && !is_split;
            if is_country_sized && self.builder.may_have_countryside(tile.bounds()) {
                self.wanted.insert(Piece::Country(tile, detail(tile.bounds())));
            }
            if is_split {
                tiles.extend((0..4).map(|i| Tile { level: level - 1, cell: [2 * x + i % 2, 2 * y + i / 2] }));
            } else {
                self.wanted.insert(Piece::Land(tile));
            }
        }

        self.ready.retain(|piece, _| self.wanted.contains(piece));
        let is_missing = |piece: &&Piece| {
            let is_shown = self.shown.contains_key(piece) && !self.stale.contains(piece);
            !(is_shown || self.ready.contains_key(piece) || self.building.contains(piece))
        };
        self.queue = self.wanted.iter().filter(is_missing).copied().collect();
        self.queue.sort_by_cached_key(|piece| -(distance(piece.bounds()) as i64));
        self.planned_for = Some((eye, reach));
    }

    /// An unwanted piece goes once all that replace it are built, and they come in the same frame.
    fn swap(&mut self, scene: &mut Scene) {
        let unbuilt: Vec<Piece> = self.queue.iter().chain(self.building.intersection(&self.wanted)).copied().collect();
        let mut lingering = Vec::new();
        self.shown.retain(|&piece, &mut id| {
            if self.wanted.contains(&piece) {
                return true;
            }
            let is_needed = unbuilt.iter().any(|&other| piece.rivals(other));
            if is_needed {
                lingering.push(piece);
            } else {
                scene.remove(id);
                self.signals.remove(piece, scene);
            }
            is_needed
        });
        for (piece, built) in self.ready.extract_if(.., |&piece, _| !lingering.iter().any(|&old| piece.rivals(old))) {
            self.shown.insert(piece, scene.add(None, built.node)).into_iter().for_each(|stale| scene.remove(stale));
            self.signals.add(piece, built.signals, &self.builder.city, scene);
            self.stale.remove(&piece);
        }
        self.stale.retain(|piece| self.shown.contains_key(piece));
    }
}

/// Instanced meshes are shared, and were uploaded long ago.
fn new_triangles(node: &Node) -> usize {
    let own =
        node.drawables.iter().filter(|drawable| drawable.instances.is_none()).map(|drawable| drawable.triangles());
    own.chain(node.children.iter().map(new_triangles)).sum()
}
