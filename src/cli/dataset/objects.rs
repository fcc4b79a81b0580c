//! What a view shows: its objects with their boxes, the room that it is in, and the names of its ids.

use super::coco;
use super::pinhole::Pinhole;
use crate::geom::angle_of;
use crate::mesh::Class;
use crate::photo::Photographer;
use crate::render::{Extent, Labels, Mask, Owner, Subject};
use crate::scene::Sight;
use crate::world::{Catalogue, Object, Ranges, World};
use glam::DVec3;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Lengths are given to millimetres.
const LENGTH_DIGITS: u32 = 3;
const SHARE_DIGITS: u32 = 3;
const ROTATION_DIGITS: u32 = 6;

/// It serves all the views of a set, in any order.
pub struct Annotator(Catalogue);

pub struct Annotated {
    /// Entries of the index's `ids`.
    pub ids: Vec<Value>,
    /// Those of `coco.json`.
    pub annotations: Vec<Value>,
}

impl Annotator {
    /// `eyes` are those of all the set's views, whichever this run draws.
    pub fn new(world: &World, eyes: impl Iterator<Item = DVec3>) -> Self {
        Self(Catalogue::new(world, eyes))
    }

    /// Adds what the last frame shows to its entry in the index, and gives its labels the set's ids.
    pub fn annotate(
        &mut self,
        photographer: &Photographer,
        pinhole: &Pinhole,
        labels: &mut Labels,
        view: &mut Value,
    ) -> Annotated {
        let (Photographer { world, settings, .. }, camera) = (photographer, &pinhole.camera);
        let (masks, ranges) = (labels.masks(), Ranges::of(world, settings.quality.into()));
        let shown: BTreeSet<u32> = masks.keys().filter_map(|owner| owner.id()).collect();
        let listing = self.0.list(world, &shown, camera.eye, &ranges);
        let mask_of = |object: &Object| &masks[&Owner::Id(object.id)];
        let id_in_set = |id: u32| listing.renumbered.get(&id).copied().unwrap_or(id);

        let subjects: Vec<Subject> = listing.objects.iter().map(|it| subject(it, mask_of(it))).collect();
        let frustum = camera.frustum(f64::from(labels.size.x) / f64::from(labels.size.y));
        let sight = Sight::new(frustum, camera.eye, settings.quality.detail_distance());
        let extents = labels.extents(&subjects, &world.scene, sight, pinhole.projection());
        labels.renumber(&listing.renumbered);
        let describe = |(object, extent): (&Object, Extent)| {
            let entry = describe(object, id_in_set(object.id), mask_of(object), extent);
            let annotation = coco::of_object(&entry, object.class, mask_of(object), labels.size);
            (entry, annotation)
        };
        let (objects, mut annotations): (Vec<Value>, Vec<Value>) =
            listing.objects.par_iter().zip(extents).map(describe).unzip();
        annotations.extend(masks.iter().filter_map(|(&owner, mask)| coco::of_crowd(owner, mask, labels.size)));

        locate(world, camera.eye, view);
        list_traffic(&listing.objects, view);
        view["ranges"] = json!(ranges);
        view["objects"] = objects.into();
        let names = listing.objects.iter().map(|object| (object.id, &object.name));
        let names: BTreeMap<u32, &String> = names.chain(listing.rooms.iter().map(|(&id, name)| (id, name))).collect();
        let mut ids = Vec::new();
        for id in shown {
            for class in masks[&Owner::Id(id)].classes.iter().map(|class| class.name()) {
                let name = names.get(&id).map_or_else(|| format!("{class}-{id}"), |&name| name.clone());
                ids.push(json!({"id": id_in_set(id), "class": class, "name": name}));
            }
        }
        Annotated { ids, annotations }
    }
}

fn subject<'a>(object: &'a Object, mask: &'a Mask) -> Subject<'a> {
    let shape = object.shape.as_ref();
    Subject {
        id: object.id,
        mask,
        ground: object.ground,
        pose: object.pose,
        scale: object.scale,
        bounds: shape.map(|shape| shape.bounds),
        stand_in: shape.and_then(|shape| shape.stand_in.as_deref()),
    }
}

fn rounded(number: f64, digits: u32) -> f64 {
    let steps = f64::from(10_i32.pow(digits));
    // Adding 0 takes the sign off a zero.
    (number * steps).round() / steps + 0.0
}

/// Its entry in a view's `objects`.
fn describe(object: &Object, id: u32, mask: &Mask, Extent { bounds, occluded, truncated }: Extent) -> Value {
    let metres = |vector: DVec3| vector.to_array().map(|it| rounded(it, LENGTH_DIGITS));
    let rotation = object.pose.matrix3.transpose().to_cols_array_2d();
    let heading = rounded(angle_of(object.pose.x_axis.truncate()).to_degrees().rem_euclid(360.0), 2) % 360.0;
    // It has a pixel, so it is never said not to show.
    let visible = rounded((1.0 - occluded) * (1.0 - truncated), SHARE_DIGITS).max(0.001);
    let mut entry = json!({
        "id": id, "name": object.name, "class": object.class.name(), "kind": object.kind,
        "bbox": coco::bbox(mask), "pixels": mask.pixels,
        "visible": visible, "occluded": rounded(occluded, SHARE_DIGITS), "truncated": rounded(truncated, SHARE_DIGITS),
        "position": metres(object.pose.translation), "heading": heading, "velocity": metres(object.velocity),
        "center": metres(object.pose.transform_point3(bounds.min.midpoint(bounds.max))),
        "size": metres(bounds.max - bounds.min),
        "rotation": rotation.map(|row| row.map(|it| rounded(it, ROTATION_DIGITS))),
    });
    if let Some(trip) = object.trip {
        entry["trip"] = trip.into();
    }
    entry
}

/// Adds the room that the eye is in, if it is in one.
fn locate(world: &World, eye: DVec3, view: &mut Value) {
    if let Some((_, interior, (floor, room))) = world.room_at(eye) {
        view["building"] = interior.building().into();
        view["floor"] = floor.into();
        view["room"] = interior.room_id(floor, room).into();
        view["use"] = interior.floors[floor].rooms[room].purpose.name().into();
    }
}

fn list_traffic(objects: &[Object], view: &mut Value) {
    for (key, is_on_foot) in [("vehicles", false), ("people", true)] {
        let listed = objects.iter().filter(|it| it.trip.is_some() && (it.class == Class::Person) == is_on_foot);
        view[key] = listed.map(|it| json!({"id": it.id, "trip": it.trip, "kind": it.kind})).collect();
    }
}
