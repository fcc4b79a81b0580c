//! A sketch made into a floor: rooms with their windows, and doorways that reach them all.

use super::cores::inside_of;
use super::doorways::{Connections, Joinery};
use super::layout::Layout;
use super::sketch::{Allotment, Sketch};
use super::space::{Aperture, HALF_WALL_M};
use super::walls::share_of;
use crate::geom::{Point, convex};
use crate::shell::{
    Doorway, DoorwayKind, Enclosure, Floor, Opening, OpeningKind, PARTITION_M, Room, RoomUse, SLAB_M, Storey,
};

const SMALLEST_LIVING_M2: f64 = 9.02;
const SMALLEST_BEDROOM_M2: f64 = 6.52;
/// A small room in a high storey has a ceiling of its own.
const HIGHEST_SMALL_ROOM_M: f64 = 3.6;

/// A floor without its flights, and the number of the core that each of its rooms belongs to.
#[derive(Debug, Clone)]
pub struct Level {
    pub floor: Floor,
    pub cores: Vec<Option<usize>>,
    pub sketch: Sketch,
    pub is_undivided: bool,
}

impl Level {
    /// Its stair, and then its lifts in order.
    pub fn rooms_of(&self, core: usize) -> impl Iterator<Item = usize> {
        (0..self.cores.len()).filter(move |&room| self.cores[room] == Some(core))
    }

    /// Those of a storey's windows and doors that open on no room.
    pub fn unclaimed(&self, storey: &Storey) -> Vec<Aperture> {
        let mut openings: Vec<Option<&Opening>> = storey.openings.iter().map(Some).collect();
        self.floor.rooms.iter().flat_map(|room| &room.openings).for_each(|&claimed| openings[claimed] = None);
        openings.into_iter().flatten().map(Aperture::of).collect()
    }

    pub fn raised_to(mut self, level: f64) -> Self {
        self.floor.rooms.iter_mut().for_each(|room| room.ceiling += level - self.floor.level);
        self.floor.level = level;
        self
    }
}

/// Where the ways through a floor start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WaysIn {
    Doors,
    Stairs,
    DoorsAndStairs,
}

/// Rooms that no door can reach join their neighbours, or else are left solid.
pub fn finish(mut sketch: Sketch, layout: &Layout, ways_in: WaysIn) -> Level {
    const MOST_MERGINGS: usize = 3;
    let (storey, cores) = (&layout.brief.storeys[layout.floor], &layout.massing.cores);
    let flights: Vec<Vec<Point>> =
        cores.iter().filter(|core| layout.floor < core.floors).map(|core| core.stair.footprint()).collect();
    let mut mergings = 0;
    loop {
        let mut outlines = sketch.room_outlines(&flights).into_iter();
        let (mut rooms, ceiling) = (Vec::new(), storey.level + storey.height - SLAB_M);
        sketch.allotments.retain(|&Allotment { purpose, unit, .. }| {
            let Some(outline) = outlines.next().flatten() else { return false };
            rooms.push(Room { purpose, outline, ceiling, unit, openings: Vec::new(), enclosure: Enclosure::Plain });
            true
        });
        let (mut level, parents) = joined_up(rooms, &sketch, layout, &flights, ways_in);
        let is_reached: Vec<bool> = parents.iter().map(Option::is_some).collect();
        if mergings < MOST_MERGINGS && is_reached.contains(&false) && sketch.merge_unreached(&is_reached, &flights) {
            mergings += 1;
            continue;
        }
        settle_uses(&mut level.floor.rooms, &parents, storey);
        return keep_reached(level, &parents);
    }
}

/// With the room that each is reached from.
fn joined_up(
    mut rooms: Vec<Room>,
    sketch: &Sketch,
    layout: &Layout,
    flights: &[Vec<Point>],
    ways_in: WaysIn,
) -> (Level, Vec<Option<usize>>) {
    const OPEN_PLAN_SHARE: f64 = 0.6;
    let storey = &layout.brief.storeys[layout.floor];
    let outer_doors = claim_openings(&mut rooms, storey, flights);
    let doors = outer_doors.iter().filter(|it| ways_in != WaysIn::Stairs && it.kind != DoorwayKind::Balcony);
    let stairs = (0..rooms.len()).filter(|&room| ways_in != WaysIn::Doors && rooms[room].purpose == RoomUse::Stair);
    let ways_in: Vec<usize> = doors.map(|door| door.room).chain(stairs).collect();
    let is_open_plan = layout.brief.seed.named("open plan").unit() < OPEN_PLAN_SHARE;
    let joinery = Joinery { rooms: &rooms, level: storey.level, obstacles: flights, is_open_plan };
    let Connections { doorways, mut parents } = joinery.connect(&ways_in, outer_doors);
    let floor = Floor { level: storey.level, rooms, doorways, flights: Vec::new() };
    let mut level = Level {
        floor,
        cores: sketch.allotments.iter().map(|it| it.core).collect(),
        sketch: sketch.clone(),
        is_undivided: layout.is_undivided,
    };
    for (number, core) in layout.massing.cores.iter().enumerate() {
        let own: Vec<usize> = level.rooms_of(number).collect();
        for (shaft, &room) in core.shafts.iter().zip(own.iter().skip(1)) {
            level.floor.doorways.push(lift_doorway(shaft, room, own[0]));
            parents[room] = parents[own[0]].and(Some(own[0]));
        }
    }
    (level, parents)
}

/// Returns the doorways to the outside.
fn claim_openings(rooms: &mut [Room], storey: &Storey, flights: &[Vec<Point>]) -> Vec<Doorway> {
    const WHOLE: f64 = 0.97;
    let bounds: Vec<_> = rooms.iter().map(|room| room.outline.bounds().grown(0.5)).collect();
    let mut doorways: Vec<Doorway> = Vec::new();
    for (number, opening) in storey.openings.iter().enumerate() {
        let [a, b] = opening.inner_ends();
        let near = (0..rooms.len())
            .filter(|&room| bounds[room].contains(a.midpoint(b)) && rooms[room].purpose != RoomUse::Lift);
        let Some((room, share)) =
            near.map(|it| (it, share_of(opening, &rooms[it].outline))).max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            continue;
        };
        let before = [a, b, b + opening.inward() * 0.7, a + opening.inward() * 0.7];
        let is_claimed = match opening.kind {
            OpeningKind::Window(_) => share > WHOLE,
            OpeningKind::BalconyDoor => {
                share > WHOLE && !flights.iter().any(|flight| convex::overlap(flight, &before, 0.02))
            }
            // In a sharp corner, part of a door may be all that the room has.
            OpeningKind::StreetDoor | OpeningKind::ShopDoor(_) => share > 0.0,
        };
        if is_claimed {
            rooms[room].openings.push(number);
            doorways.extend(outer_doorway(opening, room));
        }
    }
    doorways
}

fn outer_doorway(opening: &Opening, room: usize) -> Option<Doorway> {
    let kind = match opening.kind {
        OpeningKind::Window(_) => return None,
        OpeningKind::StreetDoor => DoorwayKind::Street,
        OpeningKind::ShopDoor(_) => DoorwayKind::Shop,
        OpeningKind::BalconyDoor => DoorwayKind::Balcony,
    };
    let ends = opening.ends.map(|end| end + opening.inward() * opening.depth / 2.0);
    Some(Doorway { kind, ends, room, other: None, height: opening.heights[1], depth: opening.depth })
}

fn lift_doorway(shaft: &[Point], room: usize, landing: usize) -> Doorway {
    let [left, right, ..] = inside_of(shaft);
    let (along, half) = ((right - left).normalize(), (0.26 * left.distance(right)).clamp(0.41, 0.55));
    let middle = left.midpoint(right) - along.perp() * HALF_WALL_M;
    let ends = [middle - along * half, middle + along * half];
    Doorway { kind: DoorwayKind::Lift, ends, room, other: Some(landing), height: 2.1, depth: PARTITION_M }
}

/// A room that has turned out too small or too dark for its use, or that others must pass through, gets another.
fn settle_uses(rooms: &mut [Room], parents: &[Option<usize>], storey: &Storey) {
    let is_closet: Vec<bool> =
        rooms.iter().map(|room| matches!(room.purpose, RoomUse::Bathroom | RoomUse::Store)).collect();
    let (mut is_passed, mut leads_on) = (vec![false; rooms.len()], vec![false; rooms.len()]);
    for (room, parent) in parents.iter().enumerate().filter_map(|(room, parent)| Some((room, (*parent)?))) {
        leads_on[parent] |= parent != room;
        let mut on_the_way = parent;
        while !is_closet[room] && !is_passed[on_the_way] && parent != room {
            is_passed[on_the_way] = true;
            on_the_way = parents[on_the_way].unwrap_or(on_the_way);
        }
    }
    for (number, room) in rooms.iter_mut().enumerate() {
        let kinds = || room.openings.iter().map(|&opening| storey.openings[opening].kind);
        let is_lit = kinds().any(|kind| matches!(kind, OpeningKind::Window(_) | OpeningKind::BalconyDoor));
        let (area, is_way_in) = (room.outline.area(), kinds().any(|kind| kind == OpeningKind::StreetDoor));
        let is_passage = is_way_in || is_passed[number];
        room.purpose = match room.purpose {
            RoomUse::Bathroom | RoomUse::Toilet if is_passage || leads_on[number] => RoomUse::Hall,
            RoomUse::Store if is_passage && area < 12.0 => RoomUse::Hall,
            RoomUse::Living | RoomUse::Bedroom if !is_lit && is_passage => RoomUse::Hall,
            RoomUse::Living | RoomUse::Bedroom if !is_lit => RoomUse::Study,
            RoomUse::Living if area < SMALLEST_LIVING_M2 => RoomUse::Dining,
            RoomUse::Bedroom if area < SMALLEST_BEDROOM_M2 || is_passage => RoomUse::Study,
            purpose => purpose,
        };
        if area < 35.0
            && !matches!(room.purpose, RoomUse::Stair | RoomUse::Lift | RoomUse::Lobby | RoomUse::Shop | RoomUse::Cafe)
        {
            let heads = room.openings.iter().map(|&opening| storey.openings[opening].heights[1] + 0.15);
            room.ceiling = room.ceiling.min(storey.level + heads.fold(HIGHEST_SMALL_ROOM_M, f64::max));
        }
    }
}

fn keep_reached(mut level: Level, parents: &[Option<usize>]) -> Level {
    let renumbered = |room: usize| parents[..room].iter().flatten().count();
    level.floor.doorways.retain(|doorway| parents[doorway.room].is_some());
    for doorway in &mut level.floor.doorways {
        (doorway.room, doorway.other) = (renumbered(doorway.room), doorway.other.map(renumbered));
    }
    let reached = level.floor.rooms.into_iter().zip(level.cores).zip(parents).filter(|it| it.1.is_some());
    (level.floor.rooms, level.cores) = reached.map(|it| it.0).unzip();
    level
}
