//! Joins an assembly's meshes by place and material, and turns those that many parts share into instances.

use super::extent::cell_name;
use super::{Assembly, Corner, Instance, NO_FEATURE, Part, Primitive, limits_of};
use crate::geom::Bounds3;
use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The side of the squares that an export is merged by.
pub const PLACE_M: f64 = 384.0;
/// Engines find these by their names, or move them.
const KEPT_GROUPS: [&str; 4] = ["lights", "collision", "navigation", "traffic"];
const MOVING_KINDS: [&str; 2] = ["leaf", "lift"];
/// Copies of a mesh are joined to their places unless that adds more vertices than this, as instances cost draws.
const MOST_COPIED: usize = 1_200;
/// The same for a building's, which would no longer have its id in its vertices.
const MOST_COPIED_OF_BUILDINGS: usize = 100_000;
/// More are split by place, so that an engine can cull them.
const MOST_INSTANCES: usize = 400;
/// Merged parts stand on this grid, which every quantised one divides.
const ORIGIN_STEP_M: f64 = 8.0;

/// One use of a mesh.
struct Placed<'a> {
    name: &'a str,
    mesh: &'a Arc<Vec<Primitive>>,
    to_world: DAffine3,
    feature: u32,
}

#[derive(Default)]
struct Flattened<'a> {
    placed: Vec<Placed<'a>>,
    features: Vec<Value>,
    /// Lamps and what moves, placed in the world.
    kept: Vec<Part>,
}

impl Assembly {
    /// Joins what lies in each square of `place_m`, or everything if that is infinite. Buildings become features.
    pub(crate) fn merged(self, place_m: f64) -> Self {
        let (groups, scenery): (Vec<Part>, Vec<Part>) =
            self.parts.into_iter().partition(|part| KEPT_GROUPS.contains(&part.name.as_str()));
        let mut flattened = Flattened::default();
        scenery.iter().for_each(|part| flattened.add(part, DAffine3::IDENTITY, NO_FEATURE));
        let (mut places, mut instanced) = (BTreeMap::<[i32; 2], Vec<Placed>>::new(), Vec::new());
        for copies in by_mesh(flattened.placed) {
            if is_worth_instancing(&copies) {
                add_instances(copies, &mut instanced);
                continue;
            }
            let [min, max] = limits_of(copies[0].mesh);
            for copy in copies {
                let middle = copy.to_world.transform_point3(min.midpoint(max).into());
                let place = [middle.x, -middle.z].map(|along| (along / place_m).floor() as i32);
                places.entry(place).or_default().push(copy);
            }
        }
        let joined = places.into_par_iter().filter_map(|(place, placed)| join(place, &placed)).collect();
        let merged = [("places", joined), ("instances", instanced), ("interiors", flattened.kept)];
        let parts = merged.into_iter().filter_map(|(name, parts)| Part::group(name, parts)).chain(groups).collect();
        Self { parts, features: flattened.features, ..self }
    }
}

impl<'a> Flattened<'a> {
    fn add(&mut self, part: &'a Part, parent: DAffine3, mut feature: u32) {
        let (to_world, kind) = (parent * part.transform(), part.properties["kind"].as_str().unwrap_or_default());
        if part.lamp.is_some() || MOVING_KINDS.contains(&kind) {
            let (scale, rotation, translation) = to_world.to_scale_rotation_translation();
            return self.kept.push(Part { translation, rotation, scale: scale.x, ..part.clone() });
        }
        if kind == "building" {
            feature = self.features.len() as u32;
            self.features.push(part.properties.clone());
            self.features[feature as usize]["id"] = part.name.as_str().into();
        }
        self.placed.extend(part.mesh.as_ref().map(|mesh| Placed { name: &part.name, mesh, to_world, feature }));
        part.children.iter().for_each(|child| self.add(child, to_world, feature));
    }
}

/// In the order of their first use.
fn by_mesh(placed: Vec<Placed>) -> Vec<Vec<Placed>> {
    let (mut groups, mut places) = (Vec::<Vec<Placed>>::new(), HashMap::new());
    for copy in placed {
        let place = *places.entry(Arc::as_ptr(copy.mesh)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(copy);
    }
    groups
}

fn is_worth_instancing(copies: &[Placed]) -> bool {
    let vertices: usize = copies[0].mesh.iter().map(|primitive| primitive.corners.len()).sum();
    let most = if copies[0].feature == NO_FEATURE { MOST_COPIED } else { MOST_COPIED_OF_BUILDINGS };
    (copies.len() - 1) * vertices > most
}

fn origin_within(Bounds3 { min, max }: Bounds3) -> DVec3 {
    (min.midpoint(max) / ORIGIN_STEP_M).round() * ORIGIN_STEP_M
}

fn add_instances(mut copies: Vec<Placed>, parts: &mut Vec<Part>) {
    let bounds = Bounds3::of(copies.iter().map(|copy| copy.to_world.translation));
    if copies.len() > MOST_INSTANCES {
        let axis = (bounds.max - bounds.min).xz().max_position();
        copies.sort_by(|a, b| a.to_world.translation.xz()[axis].total_cmp(&b.to_world.translation.xz()[axis]));
        let farther = copies.split_off(copies.len() / 2);
        return [copies, farther].into_iter().for_each(|half| add_instances(half, parts));
    }
    let origin = origin_within(bounds);
    let instance = |copy: &Placed| {
        let (scale, rotation, at) = copy.to_world.to_scale_rotation_translation();
        Instance { translation: at - origin, rotation, scale: scale.x, feature: copy.feature }
    };
    // A name starts with the kind of thing, and goes on to its place.
    let kind: Vec<&str> = copies[0].name.split('-').take_while(|word| word.chars().all(char::is_alphabetic)).collect();
    parts.push(Part {
        translation: origin,
        mesh: Some(copies[0].mesh.clone()),
        instances: copies.iter().map(instance).collect(),
        ..Part::new(format!("{}-instances-{}", kind.join("-"), parts.len()), DVec3::ZERO)
    });
}

fn join(place: [i32; 2], placed: &[Placed]) -> Option<Part> {
    let ends = |copy: &Placed| limits_of(copy.mesh).map(|end| copy.to_world.transform_point3(end.into()));
    let origin = origin_within(Bounds3::of(placed.iter().flat_map(ends)));
    let mut joined: Vec<Primitive> = Vec::new();
    for copy in placed {
        let to_place = DAffine3::from_translation(-origin) * copy.to_world;
        let moved = |corner: &Corner| Corner {
            position: to_place.transform_point3(Vec3::from(corner.position).into()).as_vec3().into(),
            normal: to_place.transform_vector3(Vec3::from(corner.normal).into()).normalize().as_vec3().into(),
            ..*corner
        };
        for Primitive { material, corners, indices, .. } in copy.mesh.iter() {
            let place = joined.iter().position(|it| Arc::ptr_eq(&it.material, material)).unwrap_or(joined.len());
            if place == joined.len() {
                joined.push(Primitive::new(material.clone(), Vec::new(), Vec::new()));
            }
            let whole = &mut joined[place];
            let first = whole.corners.len() as u32;
            whole.indices.extend(indices.iter().map(|index| first + index));
            whole.corners.extend(corners.iter().map(moved));
            whole.features.resize(whole.corners.len(), copy.feature);
        }
    }
    for primitive in &mut joined {
        if primitive.features.iter().all(|&feature| feature == NO_FEATURE) {
            primitive.features = Vec::new();
        }
    }
    Part { translation: origin, ..Part::new(format!("place-{}", cell_name(place)), DVec3::ZERO) }.with_mesh(joined)
}
