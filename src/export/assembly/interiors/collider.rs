//! The collider of an opened building, from its floor plans: slabs, walls, stairs, rails and boxes for furniture.

use super::Opened;
use super::ramps;
use crate::city::KERB_HEIGHT_M;
use crate::export::assembly::collision::PLAIN;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, ring};
use crate::mesh::MeshBuilder;
use crate::shell::furnishing::furnish;
use crate::shell::{Enclosure, Flight, Floor, Interior, PARTITION_M, SLAB_M};
use glam::DVec3;

const RAIL_M: f64 = 1.1;
/// Rounding leaves thinner slivers between outlines that touch.
const SLIVER_M: f64 = 0.02;

type Ring = Vec<Point>;

/// `foot` is under the ground all round it.
pub fn collider(mesh: &mut MeshBuilder, opened: Opened, foot: f64) {
    let (city, interior) = (opened.job.world.city(), opened.interior);
    walls(mesh, &interior.storey(0).outlines, [foot, interior.floors[0].level]);
    for doorway in interior.floors[0].doorways.iter().filter(|doorway| doorway.other.is_none()) {
        ramps::threshold(mesh, doorway, interior.floors[0].level, |point| city.height(point) + KERB_HEIGHT_M);
    }
    for number in 0..interior.floors.len() {
        storey(mesh, interior, number);
        roof(mesh, interior, number);
        fittings(mesh, interior, number);
    }
    for head in &interior.stair_heads {
        let outline = [Polygon::from(head.outline.clone())];
        slab(mesh, &boolean::difference([&head.outline], head.flight.well.rings()), head.landing.level);
        partitions(mesh, &outline, &head.landing, &[], head.top);
        slab(mesh, &outline, head.top);
        flight(mesh, &head.flight);
    }
    // A tower may rise above the last floor.
    let last = interior.storey(interior.floors.len() - 1);
    for solid in city.plan.buildings[opened.building].solids() {
        walls(mesh, std::slice::from_ref(solid.outline), [last.level + last.height, solid.heights[1]]);
    }
    for clutter in city.roof_clutter(opened.building) {
        mesh.prism(&clutter.outline, clutter.heights, PLAIN);
    }
}

fn storey(mesh: &mut MeshBuilder, interior: &Interior, number: usize) {
    let (floor, storey) = (&interior.floors[number], interior.storey(number));
    // Galleries and what is in the open air may lie outside the storey's walls.
    let rooms: Vec<Polygon> = floor.rooms.iter().map(|room| room.outline.clone()).collect();
    let surrounds = boolean::offset(&rooms, PARTITION_M, Corner::Sharp);
    let whole = boolean::union(boolean::rings(storey.outlines.iter().chain(&surrounds)));
    let halls = halls_above(interior, number, floor.level);
    let voids = boolean::difference(&halls, boolean::rings(&rooms));
    let below = number.checked_sub(1).map_or(&[][..], |below| &interior.floors[below].flights);
    let holes = boolean::rings(voids.iter().chain(below.iter().map(|flight| &flight.well)));
    slab(mesh, &boolean::difference(boolean::rings(&whole), holes), floor.level);
    partitions(mesh, &whole, floor, &halls, storey.level + storey.height);
}

/// The rings of the rooms on the floors below `number` that are open at a height.
fn halls_above(interior: &Interior, number: usize, height: f64) -> Vec<Ring> {
    let rooms = interior.floors[..number].iter().flat_map(|floor| &floor.rooms);
    let open = rooms.filter(|room| room.ceiling > height + SLAB_M || room.enclosure == Enclosure::OpenAir);
    open.flat_map(|room| room.outline.rings().cloned()).collect()
}

/// All of `whole` that is no room, hall or doorway.
fn partitions(mesh: &mut MeshBuilder, whole: &[Polygon], floor: &Floor, halls: &[Ring], top: f64) {
    let gaps: Vec<Ring> = floor.doorways.iter().map(|doorway| doorway.gap()).collect();
    let rooms = floor.rooms.iter().flat_map(|room| room.outline.rings());
    walls(mesh, &boolean::difference(boolean::rings(whole), rooms.chain(halls).chain(&gaps)), [floor.level, top]);
    for (doorway, gap) in floor.doorways.iter().zip(&gaps).filter(|(it, _)| floor.level + it.height < top) {
        mesh.solid(gap, [floor.level + doorway.height, top], PLAIN);
    }
}

/// What the storey above does not cover, with parapets round the parts that can be reached.
fn roof(mesh: &mut MeshBuilder, interior: &Interior, number: usize) {
    let (storey, above) = (interior.storey(number), interior.brief.storeys.get(number + 1));
    let top = storey.level + storey.height;
    let halls = halls_above(interior, number + 1, top);
    let heads = interior.stair_heads.iter().filter(|head| head.floor == number).map(|head| &head.outline);
    let wells = interior.floors[number].flights.iter().map(|flight| &flight.well);
    let covered =
        boolean::rings(above.iter().flat_map(|above| &above.outlines).chain(wells)).chain(&halls).chain(heads);
    let bare = boolean::difference(boolean::rings(&storey.outlines), covered);
    slab(mesh, &bare, top);
    let decks = above.map_or(&interior.brief.roof_decks, |above| &above.terraces);
    // A map's balconies may reach out past the storey below.
    slab(mesh, &boolean::difference(boolean::rings(decks), boolean::rings(&storey.outlines)), top);
    let is_against_wall =
        |point: Point| above.is_some_and(|it| it.outlines.iter().any(|it| it.distance_to(point) < RAIL_M / 4.0));
    for (a, b) in decks.iter().flat_map(Polygon::edges).filter(|&(a, b)| !is_against_wall(a.midpoint(b))) {
        rail(mesh, &[a.extend(top), b.extend(top)]);
    }
}

fn fittings(mesh: &mut MeshBuilder, interior: &Interior, number: usize) {
    let floor = &interior.floors[number];
    let level = |line: &[Point], height: f64| Vec::from_iter(line.iter().map(|it| it.extend(floor.level + height)));
    floor.flights.iter().for_each(|it| flight(mesh, it));
    for balcony in &interior.storey(number).balconies {
        slab(mesh, &[balcony.outline.clone().into()], floor.level + balcony.height);
        rail(mesh, &level(&balcony.outline, balcony.height));
    }
    for (i, room) in floor.rooms.iter().enumerate() {
        if let Enclosure::Gallery { rails, .. } = &room.enclosure {
            rails.iter().for_each(|line| rail(mesh, &level(line, 0.0)));
        }
        for piece in furnish(interior, number, i).pieces.iter().filter(|piece| piece.is_solid) {
            let outline = ring::rectangle(piece.at.truncate(), piece.size.truncate(), piece.facing.perp());
            mesh.prism(&outline, [piece.at.z, piece.at.z + piece.size.z], PLAIN);
        }
    }
}

fn flight(mesh: &mut MeshBuilder, flight: &Flight) {
    ramps::flight(mesh, flight);
    flight.rails.iter().for_each(|feet| rail(mesh, feet));
}

fn rail(mesh: &mut MeshBuilder, feet: &[DVec3]) {
    for ends in feet.windows(2) {
        mesh.sheet(&[ends[0], ends[1], ends[1] + DVec3::Z * RAIL_M, ends[0] + DVec3::Z * RAIL_M], PLAIN);
    }
}

fn without_slivers(areas: &[Polygon]) -> impl Iterator<Item = &Polygon> {
    areas.iter().filter(|area| 2.0 * area.area() > SLIVER_M * ring::perimeter(&area.outer))
}

fn walls(mesh: &mut MeshBuilder, areas: &[Polygon], heights: [f64; 2]) {
    if heights[1] > heights[0] + SLIVER_M {
        without_slivers(areas).flat_map(Polygon::edges).for_each(|(a, b)| mesh.wall(a, b, heights, PLAIN));
    }
}

fn slab(mesh: &mut MeshBuilder, areas: &[Polygon], top: f64) {
    for area in without_slivers(areas) {
        mesh.cap(area, top, PLAIN);
        mesh.soffit(area, top - SLAB_M, PLAIN);
    }
}
