//! Works out a room's light from its windows, its lamps and its furniture. It needs no other room's meshes.

mod contact;
mod sources;
mod volume;

use super::site::Site;
use super::{Batch, RoomMeshes};
use crate::geom::{Bounds, Point, ring, smoothstep};
use crate::mesh::{Rectangle, RoomLight, Vertex, Vertices, linear};
use crate::shell::furnishing::Furnishing;
use crate::shell::{DoorwayKind, Enclosure, Opening, RoomUse};
use glam::Vec3;
use sources::Sources;
use std::sync::Arc;
use volume::Volume;

/// Lamps are off by day where the glass is the first share of the floor's area, and fully on at the second.
const GLAZING_RATIOS: [f64; 2] = [0.075, 0.045];

/// There is none in the open air.
pub fn light(site: &Site, furnishing: &Furnishing, meshes: &RoomMeshes) -> Option<Arc<RoomLight>> {
    if site.room.enclosure == Enclosure::OpenAir {
        return None;
    }
    let axis = ring::main_axis(&site.room.outline.outer);
    let probed = Rectangle { axis, bounds: Bounds::in_frame(&site.room.outline.outer, axis) };
    let (sources, space) = (Sources::of(site, furnishing), open_plan(site));
    let daylight = Volume::lit_by(&sources.windows, site, probed).compressed();
    let (mapped, contact) = contact::map(site, probed, furnishing, &meshes.furniture, &daylight);
    let [floor_colour, wall_colour] = mean_colours(&meshes.fabric);
    Some(Arc::new(RoomLight {
        building: site.interior.brief.seed.0,
        outline: site.room.outline.clone().into(),
        heights: [site.floor.level, site.room.ceiling],
        probed,
        mean_daylight: daylight.mean(),
        daylight: daylight.pack().into(),
        lamplight: Volume::lit_by(&sources.lamps, site, probed).pack().into(),
        mapped,
        contact: contact.into(),
        aspects: aspects(&space),
        floor_colour,
        wall_colour,
        is_shaft: is_shaft(site),
        lamp_colour: sources.lamp_colour,
        lamps_on: lamps_on(&space),
        shaded_lamps: sources.shaded_lamps,
    }))
}

/// The room, and all that it reaches without passing a door. They share a switch.
fn open_plan<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    if let Some(hall) = hall_around(site) {
        return open_plan(&hall);
    }
    let (mut space, mut next) = (vec![*site], 0);
    while let Some(&room) = space.get(next) {
        for (neighbour, _) in open_neighbours(&room) {
            if space.iter().all(|known| known.room_number != neighbour.room_number) {
                space.push(neighbour);
            }
        }
        next += 1;
    }
    space.sort_by_key(|room| room.room_number);
    space
}

/// Each with the jambs of the doorway to it.
fn open_neighbours<'a>(site: &Site<'a>) -> Vec<(Site<'a>, [Point; 2])> {
    let open = site.doorways().map(|(_, doorway)| doorway).filter(|doorway| doorway.kind == DoorwayKind::Open);
    let neighbours = open.filter_map(|doorway| {
        let other = if doorway.room == site.room_number { doorway.other? } else { doorway.room };
        Some((Site { room_number: other, room: &site.floor.rooms[other], ..*site }, doorway.ends))
    });
    neighbours.filter(|(other, _)| other.room.enclosure != Enclosure::OpenAir).collect()
}

/// The hall in which a gallery stands.
fn hall_around<'a>(site: &Site<'a>) -> Option<Site<'a>> {
    let Enclosure::Gallery { hall, .. } = site.room.enclosure else { return None };
    let floor = &site.interior.floors[0];
    Some(Site { floor_number: 0, room_number: hall, floor, room: &floor.rooms[hall], ..*site })
}

fn is_shaft(site: &Site) -> bool {
    let below = site.floor_number.checked_sub(1).map(|below| &site.interior.floors[below]);
    let is_left = site.floor.flights.iter().any(|flight| flight.rooms[0] == site.room_number);
    let is_reached = below.is_some_and(|below| below.flights.iter().any(|it| it.rooms[1] == site.room_number));
    is_left || is_reached || site.stair_head.is_some() || site.room.enclosure != Enclosure::Plain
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

/// By day, and by night. At night a room is lit as most of its painted glass is.
fn lamps_on(space: &[Site]) -> [f32; 2] {
    use RoomUse::*;
    let windows = || space.iter().flat_map(Site::openings).filter(|opening| sources::is_glazed(opening));
    let glass: f64 = windows().map(area_of).sum();
    // What is not painted, such as a church's glass, is lit.
    let lit_glass: f64 = windows().filter(|it| it.bay.is_none_or(|bay| bay.is_lit())).map(area_of).sum();
    let floor: f64 = space.iter().map(|site| site.room.outline.area()).sum();
    let is_at_work = |site: &Site| {
        matches!(site.room.purpose, Office | Meeting | Canteen | Shop | Cafe | Workshop | Warehouse | Lobby)
            || matches!(site.room.purpose, Market | Concourse | Chamber | Library | Classroom | Assembly)
    };
    let by_day = match space.iter().any(is_at_work) {
        true => 1.0,
        false => smoothstep(GLAZING_RATIOS[0], GLAZING_RATIOS[1], glass / floor),
    };
    let is_lit_by_night = lit_glass >= 0.35 * glass || space.iter().any(|site| site.room.vaulting().is_some());
    [by_day as f32, f32::from(is_lit_by_night)]
}

/// Each triangle's corners, relative to the building's door.
fn triangles(batches: &[Batch]) -> impl Iterator<Item = [&Vertex; 3]> {
    batches.iter().filter(|batch| batch.instances.is_none()).flat_map(|batch| {
        let vertices = match batch.mesh.vertices() {
            Vertices::Standard(vertices) => vertices.as_slice(),
            Vertices::Voxel(_) => &[],
        };
        let corners = batch.mesh.indices().chunks_exact(3).take(3 * vertices.len());
        corners.map(move |corners| [0, 1, 2].map(|i| &vertices[corners[i] as usize]))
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
