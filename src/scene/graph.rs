//! The tree of nodes. World transforms and bounds are kept up to date as it changes.

use super::{Draw, DrawList, Drawable, Frustum, Light, Mover, Occluder, PortalGraph, Sight, WantedLights};
use crate::geom::Bounds3;
use crate::mesh::Stage;
use glam::{DAffine3, DMat3};
use slotmap::SlotMap;
use std::collections::BTreeMap;

slotmap::new_key_type! {
    /// A node in a [`Scene`]. It names nothing once the node is removed.
    pub struct NodeId;
}

/// A node to add to a scene, with its children.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Node {
    pub name: String,
    /// From this node's space to its parent's.
    pub transform: DAffine3,
    pub drawables: Vec<Drawable>,
    pub lights: Vec<Light>,
    pub occluders: Vec<Occluder>,
    /// Its number in the merged meshes of an ancestor, which draws it; 0 for none.
    pub object: u32,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(name: impl Into<String>, transform: DAffine3) -> Self {
        Self { name: name.into(), transform, ..Self::default() }
    }

    #[must_use]
    pub fn with_drawable(mut self, drawable: Drawable) -> Self {
        self.drawables.extend((drawable.triangles() > 0).then_some(drawable));
        self
    }

    #[must_use]
    pub fn with_light(mut self, light: Light) -> Self {
        self.lights.push(light);
        self
    }
}

#[derive(Debug, Clone)]
struct Entry {
    node: Node,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    to_world: DAffine3,
    /// Of its own meshes, in the world.
    mesh_bounds: Bounds3,
    each_mesh_bounds: Vec<Bounds3>,
    /// Of its own and its descendants' meshes and lights.
    bounds: Bounds3,
    /// Its own, in the world, each with its bounds.
    lights: Vec<(Light, Bounds3)>,
    /// Whether there is any mesh or light below it. Many nodes only name a place.
    has_filled_children: bool,
}

impl Entry {
    /// Each with its bounds in the world.
    fn drawables(&self) -> impl Iterator<Item = (&Drawable, Bounds3)> {
        self.node.drawables.iter().zip(self.each_mesh_bounds.iter().copied())
    }
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub surroundings: super::Surroundings,
    pub(crate) portal_graphs: BTreeMap<u32, PortalGraph>,
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) movers: Vec<Mover>,
    entries: SlotMap<NodeId, Entry>,
    roots: Vec<NodeId>,
    nodes_with_meshes: usize,
}

impl Scene {
    /// Adds a node and its children under `parent`, or at the top if there is no such node.
    pub fn add(&mut self, parent: Option<NodeId>, node: Node) -> NodeId {
        let parent = parent.filter(|&parent| self.entries.contains_key(parent));
        let id = self.insert(parent, node);
        self.refresh(id);
        id
    }

    fn insert(&mut self, parent: Option<NodeId>, mut node: Node) -> NodeId {
        let children = std::mem::take(&mut node.children);
        self.nodes_with_meshes += usize::from(!node.drawables.is_empty());
        let (to_world, bounds) = (DAffine3::IDENTITY, Bounds3::EMPTY);
        let id = self.entries.insert(Entry {
            node,
            parent,
            children: Vec::new(),
            to_world,
            mesh_bounds: bounds,
            each_mesh_bounds: Vec::new(),
            bounds,
            lights: Vec::new(),
            has_filled_children: false,
        });
        self.siblings(parent).push(id);
        children.into_iter().for_each(|child| _ = self.insert(Some(id), child));
        id
    }

    /// Removes a node and all below it.
    pub fn remove(&mut self, id: NodeId) {
        let Some(parent) = self.entries.get(id).map(|entry| entry.parent) else { return };
        self.siblings(parent).retain(|&other| other != id);
        let mut doomed = vec![id];
        while let Some(entry) = doomed.pop().and_then(|id| self.entries.remove(id)) {
            self.nodes_with_meshes -= usize::from(!entry.node.drawables.is_empty());
            doomed.extend(entry.children);
        }
        self.refit_from(parent);
    }

    /// Gives a node the transform, meshes and lights of another. Its children stay, and the other's are dropped.
    pub(crate) fn replace(&mut self, id: NodeId, node: Node) {
        if let Some(entry) = self.entries.get_mut(id) {
            self.nodes_with_meshes += usize::from(!node.drawables.is_empty());
            self.nodes_with_meshes -= usize::from(!entry.node.drawables.is_empty());
            entry.node = Node { children: Vec::new(), ..node };
            self.refresh(id);
        }
    }

    /// Moves a node, and all below it, within its parent.
    pub fn set_transform(&mut self, id: NodeId, transform: DAffine3) {
        if let Some(entry) = self.entries.get_mut(id) {
            entry.node.transform = transform;
            self.refresh(id);
        }
    }

    /// The node as it was added, less its children.
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.entries.get(id).map(|entry| &entry.node)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.entries.get(id)?.parent
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.entries.get(id).map_or(&[], |entry| &entry.children)
    }

    pub fn to_world(&self, id: NodeId) -> Option<DAffine3> {
        self.entries.get(id).map(|entry| entry.to_world)
    }

    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.entries.iter().find(|(_, entry)| entry.node.name == name).map(|(id, _)| id)
    }

    /// In no particular order.
    pub fn drawables(&self) -> impl Iterator<Item = &Drawable> {
        self.entries.values().flat_map(|entry| &entry.node.drawables)
    }

    /// Those whose bounds, with their descendants', may be in the frustum.
    fn entries_within(&self, frustum: &Frustum) -> Vec<&Entry> {
        let (mut found, mut waiting) = (Vec::new(), self.roots.clone());
        while let Some(entry) = waiting.pop().map(|id| &self.entries[id]) {
            if frustum.may_see(entry.bounds) {
                found.push(entry);
                if entry.has_filled_children {
                    waiting.extend(&entry.children);
                }
            }
        }
        found
    }

    /// What lies in the frustum, in an order that does not depend on when nodes were added.
    pub fn cull(&self, sight: &Sight) -> DrawList<'_> {
        let Sight { ref frustum, eye, .. } = *sight;
        let (mut seen, mut lights) = (self.entries_within(frustum), Vec::new());
        let is_wanted = |light: &Light| sight.lights == WantedLights::All || !light.is_nightly;
        for entry in seen.iter().filter(|_| sight.lights != WantedLights::None) {
            lights.extend(entry.lights.iter().filter(|(light, bounds)| is_wanted(light) && frustum.may_see(*bounds)));
        }
        seen.retain(|entry| frustum.may_see(entry.mesh_bounds));
        let order =
            |bounds: Bounds3| [bounds.distance_to(eye), bounds.min.x, bounds.min.y, bounds.min.z].map(f64::to_bits);
        seen.sort_by_cached_key(|entry| order(entry.mesh_bounds));
        lights.sort_by_cached_key(|&&(_, bounds): &&(Light, Bounds3)| order(bounds));
        let (mut by_stage, mut occluders): ([Vec<Draw>; Stage::Glass as usize + 1], Vec<_>) = Default::default();
        for entry in &seen {
            if entry.to_world.matrix3 == DMat3::IDENTITY {
                occluders.extend(entry.node.occluders.iter().map(|occluder| (occluder, entry.to_world.translation)));
            }
            for (drawable, bounds) in entry.drawables() {
                by_stage[drawable.material.stage as usize].extend(drawable.seen(entry.to_world, bounds, sight));
            }
        }
        let mut draws = Vec::with_capacity(by_stage.iter().map(Vec::len).sum());
        by_stage.iter_mut().for_each(|some| draws.append(some));
        let lights = lights.into_iter().map(|&(light, _)| light).collect();
        DrawList { draws, lights, occluders, drawn: seen.len(), culled: self.nodes_with_meshes - seen.len() }
    }

    /// The same, for a caller that has no use for lights.
    #[cfg(feature = "viewer")]
    pub(crate) fn draws(&self, sight: Sight) -> Vec<Draw<'_>> {
        self.cull(&Sight { lights: WantedLights::None, ..sight }).draws
    }

    /// What lies in the frustum and casts shadows, in no particular order.
    #[cfg(feature = "viewer")]
    pub(crate) fn casters(&self, sight: &Sight) -> Vec<Draw<'_>> {
        let mut draws = Vec::new();
        for entry in self.entries_within(&sight.frustum) {
            let casters = entry.drawables().filter(|(drawable, _)| drawable.casts());
            draws.extend(casters.filter_map(|(drawable, bounds)| drawable.seen(entry.to_world, bounds, sight)));
        }
        draws
    }

    fn siblings(&mut self, parent: Option<NodeId>) -> &mut Vec<NodeId> {
        parent.map_or(&mut self.roots, |parent| &mut self.entries[parent].children)
    }

    fn refresh(&mut self, id: NodeId) {
        let parent = self.entries[id].parent;
        self.place(id, parent.map_or(DAffine3::IDENTITY, |parent| self.entries[parent].to_world));
        self.refit_from(parent);
    }

    fn place(&mut self, id: NodeId, parent_to_world: DAffine3) {
        let entry = &mut self.entries[id];
        let to_world = parent_to_world * entry.node.transform;
        entry.to_world = to_world;
        entry.each_mesh_bounds = entry.node.drawables.iter().map(|it| it.bounds().transformed(&to_world)).collect();
        entry.mesh_bounds = entry.each_mesh_bounds.iter().copied().fold(Bounds3::EMPTY, Bounds3::union);
        let lights = entry.node.lights.iter().map(|light| light.transformed(&to_world));
        entry.lights = lights.map(|light| (light, light.bounds())).collect();
        entry.children.clone().into_iter().for_each(|child| self.place(child, to_world));
        self.refit(id);
    }

    fn refit_from(&mut self, mut next: Option<NodeId>) {
        while let Some(id) = next {
            self.refit(id);
            next = self.entries[id].parent;
        }
    }

    fn refit(&mut self, id: NodeId) {
        let entry = &self.entries[id];
        let below = entry.children.iter().map(|&child| self.entries[child].bounds).fold(Bounds3::EMPTY, Bounds3::union);
        let bounds = entry.lights.iter().map(|light| light.1).fold(entry.mesh_bounds.union(below), Bounds3::union);
        let entry = &mut self.entries[id];
        (entry.bounds, entry.has_filled_children) = (bounds, !below.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Point, ring};
    use crate::mesh::{Colour, Finish, Material, MeshBuilder};
    use crate::scene::Camera;
    use glam::DVec3;

    fn cube_at(north: f64) -> Node {
        let mut cube = MeshBuilder::default();
        cube.prism(&ring::rectangle(Point::ZERO, Point::ONE, Point::X), [0.0, 1.0], Finish::plain(Colour::WHITE));
        Node::new("cube", DAffine3::from_translation(DVec3::Y * north))
            .with_drawable(Drawable::new(cube.build(), Material::plain()))
    }

    fn drawn_and_culled(scene: &Scene) -> (usize, usize) {
        let list = scene.cull(&Sight::new(Camera::looking_at(DVec3::ZERO, DVec3::Y).frustum(1.0), DVec3::ZERO, 100.0));
        (list.drawn, list.culled)
    }

    #[test]
    fn a_child_moves_and_goes_with_its_parent() {
        let mut scene = Scene::default();
        let parent = scene.add(None, cube_at(-20.0));
        let child = scene.add(Some(parent), cube_at(30.0));
        assert_eq!(drawn_and_culled(&scene), (1, 1));
        scene.set_transform(
            parent,
            DAffine3::from_rotation_translation(glam::DQuat::from_rotation_z(3.0), DVec3::Y * -5.0),
        );
        assert!(scene.to_world(child).unwrap().translation.y < -30.0);
        assert_eq!(drawn_and_culled(&scene), (0, 2));
        scene.remove(parent);
        assert!(scene.node(child).is_none());
        assert_eq!(drawn_and_culled(&scene), (0, 0));
    }

    #[test]
    fn draws_come_nearest_first() {
        let mut scene = Scene::default();
        [50.0, 10.0, 30.0].into_iter().for_each(|north| _ = scene.add(None, cube_at(north)));
        let list = scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 100.0));
        assert_eq!(list.draws.iter().map(|draw| draw.distance).collect::<Vec<_>>(), [9.5, 29.5, 49.5]);
    }
}
