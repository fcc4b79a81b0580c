//! Keeps an opened building in the scene: the rooms that can be seen into, its doors and lifts, and its portals.

use super::nearness::Vicinity;
use super::opening::Opening;
use super::parts::BuiltPart;
use super::people::Company;
use super::room_graph::{Gap, Part};
use crate::scene::{Node, NodeId, Portal, PortalGraph, Scene, Zone};
use crate::world::doors::Doors;
use glam::DAffine3;
use std::collections::{BTreeMap, BTreeSet};

pub struct ShownBuilding {
    pub opening: Opening,
    id: u32,
    node: NodeId,
    /// Empty until it is first posed.
    zones: BTreeSet<Zone>,
    parts: BTreeMap<Part, ShownPart>,
}

struct ShownPart {
    node: NodeId,
    /// How far a lift's car has risen.
    rise: f64,
    /// Of each leaf.
    openness: Vec<f64>,
}

impl ShownBuilding {
    /// It must be posed before the next frame.
    pub fn new(scene: &mut Scene, id: u32, opening: Opening) -> Self {
        let node = scene.add(None, Node { children: vec![opening.outside.exterior.clone()], ..Node::default() });
        Self { opening, id, node, zones: BTreeSet::new(), parts: BTreeMap::new() }
    }

    /// Of each room that shows.
    pub fn companies(&self) -> impl Iterator<Item = Company<'_>> {
        self.parts.keys().map(|part| self.opening.parts[part].company(self.opening.graph().zones[part]))
    }

    pub fn remove(self, scene: &mut Scene) {
        scene.remove(self.node);
        scene.portal_graphs.remove(&self.id);
    }

    /// What shows depends on the eye and the doors alone, so long as it has been built.
    pub fn pose(&mut self, scene: &mut Scene, here: Vicinity, doors: &Doors) {
        let (opening, graph) = (&self.opening, self.opening.graph());
        let is_ajar = |gap: &Gap| gap.door.is_some_and(|door| door.openness(&graph.interior, doors) != 0.0);
        let mut zones = opening.zones_seen(here, is_ajar);
        for (_, unbuilt) in graph.zones.iter().filter(|(part, _)| !opening.parts.contains_key(part)) {
            zones.remove(unbuilt);
        }
        let portals = graph.gaps.iter().filter(|gap| gap.portal.zones.iter().all(|zone| zones.contains(zone)));
        let portals =
            portals.map(|gap| Portal { is_shut: !opening.is_clear(gap) && !is_ajar(gap), ..gap.portal }).collect();
        if zones != self.zones {
            self.show(scene, zones);
        }
        scene.portal_graphs.entry(self.id).or_default().portals = portals;
        self.move_parts(scene, doors);
    }

    fn show(&mut self, scene: &mut Scene, zones: BTreeSet<Zone>) {
        let (outside, graph) = (&self.opening.outside, self.opening.graph());
        let is_shown = |part: &Part| zones.contains(&graph.zones[part]);
        self.parts.extract_if(.., |part, _| !is_shown(part)).for_each(|(_, hidden)| scene.remove(hidden.node));
        scene.replace(self.node, outside.node(&zones));
        for (&part, built) in self.opening.parts.iter().filter(|(part, _)| is_shown(part)) {
            let add = || ShownPart::new(scene, self.node, built.node(graph, part, 0.0), 0.0);
            self.parts.entry(part).or_insert_with(add);
        }
        let spaces = outside.spaces.iter().filter(|(zone, _)| zones.contains(zone)).cloned().collect();
        scene.portal_graphs.insert(self.id, PortalGraph { portals: Vec::new(), spaces, hull: outside.hull.clone() });
        self.zones = zones;
    }

    fn move_parts(&mut self, scene: &mut Scene, doors: &Doors) {
        let (graph, interior) = (self.opening.graph(), &*self.opening.graph().interior);
        for (&part, shown) in &mut self.parts {
            let (built, floor) = (&self.opening.parts[&part], part.floor(interior));
            if let Part::LiftCar(lift) = part {
                let (level, openness) = doors.car(interior, &interior.lifts[lift]);
                let rise = level - floor.level;
                if rise != shown.rise {
                    scene.remove(shown.node);
                    *shown = ShownPart::new(scene, self.node, built.node(graph, part, rise), rise);
                }
                shown.open_leaves(scene, built, |_| openness);
            } else {
                shown.open_leaves(scene, built, |doorway| doors.openness(floor.level, &floor.doorways[doorway]));
            }
        }
    }
}

impl ShownPart {
    fn new(scene: &mut Scene, building: NodeId, node: Node, rise: f64) -> Self {
        Self { openness: vec![0.0; node.children.len()], node: scene.add(Some(building), node), rise }
    }

    /// `openness` is given the index of a doorway.
    fn open_leaves(&mut self, scene: &mut Scene, built: &BuiltPart, openness: impl Fn(usize) -> f64) {
        for (number, (leaf, shown)) in built.leaves.iter().zip(&mut self.openness).enumerate() {
            let wanted = openness(leaf.doorway);
            if wanted != *shown
                && let Some(&node) = scene.children(self.node).get(number)
            {
                let pose = if wanted == 0.0 { DAffine3::IDENTITY } else { leaf.motion.transform(wanted) };
                scene.set_transform(node, pose);
                *shown = wanted;
            }
        }
    }
}
