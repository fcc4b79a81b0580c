//! A room's floor and ceiling, and the wells that stairs make in them.

use super::super::site::Site;
use super::super::surfaces::Surfaces;
use super::datum::{Datum, grown};
use super::{Fitout, OVERLAP_M, beams};
use crate::construction::pattern::glossy;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, ring};
use crate::mesh::{Class, MeshBuilder};
use crate::shell::{Enclosure, Flight, Room, RoomUse, SLAB_M};

/// A flight, with what it joins.
pub struct Ascent<'a> {
    pub flight: &'a Flight,
    pub rooms: [&'a Room; 2],
    pub levels: [f64; 2],
    /// The hole that both rooms have, just clear of their walls.
    pub well: Vec<Polygon>,
}

impl<'a> Ascent<'a> {
    /// Those that leave a room, and those that reach it.
    pub fn of_room(site: &Site<'a>) -> [Vec<Self>; 2] {
        let (interior, number) = (site.interior, site.floor_number);
        let [mut leaving, mut reaching] = [Vec::new(), Vec::new()];
        let floors = interior.floors.windows(2).enumerate().skip(number.saturating_sub(1)).take(2);
        let flights = floors.flat_map(|(lower, pair)| pair[0].flights.iter().map(move |it| (lower, it, &pair[1])));
        let to_roofs = interior.stair_heads.iter().map(|head| (head.floor, &head.flight, &head.landing));
        for (lower, flight, above) in flights.chain(to_roofs) {
            let below = &interior.floors[lower];
            let rooms = [&below.rooms[flight.rooms[0]], &above.rooms[flight.rooms[1]]];
            for (room, list) in rooms.into_iter().zip([&mut leaving, &mut reaching]) {
                if std::ptr::eq(room, site.room) {
                    list.push(Self { flight, rooms, levels: [below.level, above.level], well: well(flight, rooms) });
                }
            }
        }
        [leaving, reaching]
    }

    pub fn rise(&self) -> f64 {
        (self.levels[1] - self.levels[0]) / f64::from(self.flight.steps)
    }

    /// The edge of the slab, all round the well.
    pub fn line_well(&self, fitout: &Fitout, mesh: &mut MeshBuilder) {
        const FEATHER_M: f64 = 0.15;
        let ([below, above], top) = (self.rooms, self.levels[1]);
        let bottom =
            if below.enclosure == Enclosure::Plain && below.ceiling < top { below.ceiling } else { top - SLAB_M };
        for (start, end) in self.well.iter().flat_map(Polygon::edges) {
            mesh.wall(end, start, [bottom, top], fitout.decor.wall);
            // Along a wall it feathers out, over the slivers of floor and ceiling that are left there.
            let edge = Datum::new(start, end, 0.0);
            for (room, from, to) in [(below, bottom, bottom - FEATHER_M), (above, top, top + FEATHER_M)] {
                if room.enclosure == Enclosure::Plain && room.outline.has_edge_within(start.midpoint(end), 0.01) {
                    let [root, tip] =
                        [(0.0, from), (-0.01, to)].map(|(y, z)| [start.distance(end), 0.0].map(|x| edge.at(x, y, z)));
                    let [low, high] = if from < to { [root, tip] } else { [tip, root] };
                    mesh.face(&[low[0], low[1], high[1], high[0]], fitout.decor.wall);
                }
            }
        }
    }
}

fn well(flight: &Flight, rooms: [&Room; 2]) -> Vec<Polygon> {
    const CLEARANCE_M: f64 = 0.002;
    let shared = boolean::intersection(rooms[0].outline.rings(), rooms[1].outline.rings());
    let clear = boolean::offset(&shared, -CLEARANCE_M, Corner::Sharp);
    boolean::intersection(flight.well.rings(), boolean::rings(&clear))
}

pub fn wells(ascents: &[Ascent]) -> Vec<Polygon> {
    ascents.iter().flat_map(|ascent| ascent.well.clone()).collect()
}

/// `wells` are those in the floor and in the ceiling. A lift's shaft has neither, and a hall has a ceiling of its own.
pub fn build(fitout: &Fitout, wells: &[Vec<Polygon>; 2], out: &mut Surfaces) {
    let (Site { room, floor, .. }, decor) = (*fitout.site, &fitout.decor);
    if room.purpose == RoomUse::Lift || room.enclosure == Enclosure::OpenAir {
        return;
    }
    out.label(fitout.label(Class::Floor));
    laid_in(room, &mut out.main, |mesh| {
        slab(room, &wells[0]).iter().for_each(|it| mesh.cap(it, floor.level, decor.floor))
    });
    if room.enclosure != Enclosure::Plain {
        return;
    }
    out.label(fitout.label(Class::Ceiling));
    let ceiling = slab(room, &wells[1]);
    beams::build(fitout, &ceiling, out);
    laid_in(room, &mut out.main, |mesh| ceiling.iter().for_each(|it| mesh.soffit(it, room.ceiling, decor.ceiling)));
    if fitout.site.stair_head.is_some() {
        let centre = room.outline.inner_point();
        let dome = [(0.0, -0.07), (0.7, -0.05), (1.0, 0.0)].map(|(share, drop)| (share, room.ceiling + drop));
        out.main.lathe(centre, &ring::circle(centre, 0.14, 10), &dome, glossy(0xFFF0D8, 60, 255));
    }
}

/// It runs on under the walls.
pub fn slab(room: &Room, wells: &[Polygon]) -> Vec<Polygon> {
    let mut rings = room.outline.rings().map(|corners| grown(corners, OVERLAP_M));
    if !wells.is_empty() {
        return boolean::difference(rings, boolean::rings(wells));
    }
    Vec::from_iter(rings.next().map(|outer| Polygon { outer, holes: rings.collect() }))
}

/// Runs `build`, and lays the pattern of what it adds square to a room's longest wall.
pub fn laid_in(room: &Room, mesh: &mut MeshBuilder, build: impl FnOnce(&mut MeshBuilder)) {
    let (corner, axis): (Point, Point) = (room.outline.outer[0], ring::main_axis(&room.outline.outer));
    mesh.with_vertices_changed(build, |at, vertex| {
        vertex.uv = [axis, axis.perp()].map(|axis| (at.truncate() - corner).dot(axis) as f32);
    });
}
