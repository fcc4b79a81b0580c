//! What a view shows: its objects with their boxes and masks, and the names of its ids.

use super::Take;
use super::coco::Annotation;
use super::entry::{ObjectEntry, ViewEntry};
use super::pinhole::Pinhole;
use super::record::{Description, NamedId};
use crate::photo::Photographer;
use crate::render::{Labels, Mask, Owner, Subject};
use crate::scene::Sight;
use crate::world::{Catalogue, Listing, Object, Ranges, World};
use glam::DVec3;
use std::collections::BTreeMap;

/// It serves all the views of a set, in any order.
pub struct Annotator(Catalogue);

impl Annotator {
    /// `eyes` are those of all the set's views, whichever this run draws.
    pub fn new(world: &World, eyes: impl Iterator<Item = DVec3>) -> Self {
        Self(Catalogue::new(world, eyes))
    }

    /// Of the frame that was drawn last. It gives the labels the set's ids, too.
    pub fn describe(
        &mut self,
        number: usize,
        take: &Take,
        photographer: &Photographer,
        pinhole: &Pinhole,
        labels: &mut Labels,
    ) -> Description {
        let (Photographer { world, settings, .. }, camera) = (photographer, &pinhole.camera);
        let (masks, ranges) = (labels.masks(), Ranges::of(world, settings.quality.into()));
        let (projection, size) = (pinhole.projection(), labels.size);
        let to_world = projection.inverse();
        let place = |mask: &Mask| to_world.transform_point3(labels.lifted(mask.first_pixel(size.y)));
        let shown = masks.iter().filter_map(|(owner, mask)| Some((owner.id()?, place(mask)))).collect();
        let listing = self.0.list(world, &shown, camera.eye, &ranges);

        let subjects: Vec<Subject> = listing.objects.iter().map(|it| subject(it, &masks[&Owner::Id(it.id)])).collect();
        let frustum = camera.frustum(f64::from(size.x) / f64::from(size.y));
        let sight = Sight::new(frustum, camera.eye, settings.quality.detail_distance());
        let extents = labels.extents(&subjects, &world.scene, sight, projection);
        labels.renumber(&listing.renumbered);

        let (mut objects, mut annotations) = (Vec::new(), Vec::new());
        for ((object, Subject { mask, .. }), extent) in listing.objects.iter().zip(subjects).zip(extents) {
            let entry = ObjectEntry::new(object, listing.id_in_set(object.id), mask, extent);
            annotations.push(Annotation::of_object(&entry, object.class, mask, size));
            objects.push(entry);
        }
        annotations.extend(masks.iter().filter_map(|(&owner, mask)| Annotation::of_crowd(owner, mask, size)));
        Annotation::number_all(&mut annotations, number);
        let view = ViewEntry::new(number, take, pinhole, world, ranges, objects);
        Description { number, view, ids: named_ids(&masks, &listing), annotations }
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

/// One for each class that an id's pixels have.
fn named_ids(masks: &BTreeMap<Owner, Mask>, listing: &Listing) -> Vec<NamedId> {
    let mut ids = Vec::new();
    for (id, mask) in masks.iter().filter_map(|(owner, mask)| Some((owner.id()?, mask))) {
        for class in mask.classes.iter().map(|class| class.name()) {
            let name = listing.name(id).map_or_else(|| format!("{class}-{id}"), String::from);
            ids.push(NamedId { id: listing.id_in_set(id), class, name });
        }
    }
    ids
}
