//! Works out a room's light from its windows, its lamps and its furniture. It needs no other room's meshes.

mod contact;
mod neighbours;
mod sources;
mod visibility;
mod volume;

use super::site::Site;
use super::{Batch, RoomMeshes};
use crate::geom::{Bounds, Point, ring, smoothstep};
use crate::mesh::{Hours, Rectangle, RoomLight, Vertex, Vertices, linear};
use crate::shell::furnishing::Furnishing;
use crate::shell::{Enclosure, Opening, RoomUse};
use glam::Vec3;
use neighbours::{landings, open_plan};
use sources::{Sources, lamps_of};
use std::sync::Arc;
use volume::Volume;

/// Lamps are off by day where the glass is the first share of the floor's area, and fully on at the second.
const GLAZING_RATIOS: [f64; 2] = [0.075, 0.045];

/// A church's lamps are low by day.
const NAVE_BY_DAY: f64 = 0.2;

/// There is none in the open air.
pub fn light(site: &Site, furnishing: &Furnishing, meshes: &RoomMeshes) -> Option<Arc<RoomLight>> {
    if site.room.enclosure == Enclosure::OpenAir {
        return None;
    }
    let axis = ring::main_axis(&site.room.outline.outer);
    let probed = Rectangle { axis, bounds: Bounds::in_frame(&site.room.outline.outer, axis) };
    let (sources, space) = (Sources::of(site, &furnishing.lamps), open_plan(site));
    let mut volumes = Volume::pair(&sources, site, probed);
    let landings = landings(site);
    // Both rooms of a stair have the same light where they meet.
    for landing in
        landings.iter().filter(|it| [it.site.room, site.room].map(|room| &room.enclosure) == [&Enclosure::Plain; 2])
    {
        let beyond = Volume::pair(&Sources::of(&landing.site, &lamps_of(&landing.site)), site, probed);
        volumes
            .iter_mut()
            .zip(&beyond)
            .for_each(|(own, other)| own.merge(other, &landing.flight.well, landing.is_above));
    }
    let [daylight, lamplight] = volumes;
    let (mapped, contact) = contact::map(site, probed, furnishing, &meshes.furniture, &daylight);
    let [floor_colour, wall_colour] = mean_colours(&meshes.fabric);
    Some(Arc::new(RoomLight {
        building: site.interior.brief.seed.0,
        outline: site.room.outline.clone().into(),
        heights: [site.floor.level, site.room.ceiling],
        probed,
        mean_daylight: daylight.mean(),
        daylight: daylight.pack().into(),
        lamplight: lamplight.pack().into(),
        mapped,
        contact: contact.into(),
        aspects: aspects(&space),
        floor_colour,
        wall_colour,
        is_shaft: !landings.is_empty() || site.room.enclosure != Enclosure::Plain,
        lamp_colour: sources.lamp_colour,
        lamps_by_day: lamps_by_day(&space),
        lit_windows: lit_windows(&space),
        shaded_lamps: sources.shaded_lamps,
    }))
}

fn area_of(opening: &Opening) -> f64 {
    ring::signed_area(&opening.outline())
}

fn aspects(space: &[Site]) -> Vec<(Point, f64)> {
    let total: f64 = space.iter().flat_map(Site::openings).map(area_of).sum();
    let mut aspects: Vec<(Point, f64)> = Vec::new();
    for opening in space.iter().flat_map(Site::openings) {
        let (outward, share) = (-opening.inward(), area_of(opening) / total);
        match aspects.iter_mut().find(|(known, _)| known.dot(outward) > 0.999) {
            Some((_, sum)) => *sum += share,
            None => aspects.push((outward, share)),
        }
    }
    aspects
}

fn windows<'a>(space: &[Site<'a>]) -> impl Iterator<Item = &'a Opening> {
    space.iter().flat_map(Site::openings).filter(|opening| sources::is_glazed(opening))
}

/// A room with no glass is always lit, and so is a vaulted one.
fn lit_windows(space: &[Site]) -> Vec<(Hours, f32)> {
    let glass: f64 = windows(space).map(area_of).sum();
    if glass == 0.0 || space.iter().any(|site| site.room.vaulting().is_some()) {
        return vec![(Hours::ALWAYS, 1.0)];
    }
    let mut lit = Vec::new();
    // Its open door would otherwise be a black hole in a bright street.
    if space.iter().flat_map(Site::openings).any(|opening| !sources::is_glazed(opening)) {
        lit.push((Hours { from: 5.0, until: 19.0 }, 1.0));
    }
    for window in windows(space) {
        // What is not painted, such as a church's glass, is lit.
        let spells = window.bay.map_or(vec![Hours::ALWAYS], |bay| bay.lit_hours());
        lit.extend(spells.into_iter().map(|hours| (hours, (area_of(window) / glass) as f32)));
    }
    lit
}

fn lamps_by_day(space: &[Site]) -> f32 {
    use RoomUse::*;
    let glass: f64 = windows(space).map(area_of).sum();
    let floor: f64 = space.iter().map(|site| site.room.outline.area()).sum();
    let is_at_work = |site: &Site| {
        matches!(site.room.purpose, Office | Meeting | Canteen | Shop | Cafe | Workshop | Warehouse | Lobby)
            || matches!(site.room.purpose, Market | Concourse | Chamber | Library | Classroom | Assembly)
    };
    let by_day = if space.iter().any(|site| site.room.purpose == Nave) {
        NAVE_BY_DAY
    } else if space.iter().any(|site| is_at_work(site) || !landings(site).is_empty()) {
        1.0
    } else {
        smoothstep(GLAZING_RATIOS[0], GLAZING_RATIOS[1], glass / floor)
    };
    by_day as f32
}

/// The corners of each triangle that shows from afar, relative to the building's door.
fn triangles(batches: &[Batch]) -> impl Iterator<Item = [&Vertex; 3]> {
    batches.iter().filter(|batch| batch.instances.is_none() && batch.span.end.is_infinite()).flat_map(|batch| {
        let (vertices, indices): (&[Vertex], &[u32]) = match batch.mesh.vertices() {
            Vertices::Standard(vertices) => (vertices, batch.mesh.indices()),
            Vertices::Voxel(_) => (&[], &[]),
        };
        indices.chunks_exact(3).map(move |corners| [0, 1, 2].map(|i| &vertices[corners[i] as usize]))
    })
}

/// Of what faces up, and of all else.
fn mean_colours(fabric: &[Batch]) -> [Vec3; 2] {
    let mut sums = [Vec3::splat(0.5).extend(1.0) * 1e-3; 2];
    for corners in triangles(fabric) {
        let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
        let [red, green, blue, _] = corners[0].colour;
        let colour = linear([red, green, blue]);
        sums[usize::from(corners[0].normal[2] < 64)] += colour.extend(1.0) * (b - a).cross(c - a).length();
    }
    sums.map(|sum| sum.truncate() / sum.w)
}
