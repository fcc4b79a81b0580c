//! What a walker meets on one floor of a building, but its furniture. The roof counts as one more floor.

use super::barrier::{Barrier, Passage, between};
use super::filed::Filed;
use super::{Place, STEP_M};
use crate::city::Building;
use crate::geom::{Bounds, Point, Polygon, boolean, ring};
use crate::shell::{DoorwayKind, Enclosure, Flight, Floor, Interior, Room};
use crate::world::collision;
use crate::world::doors::Door;

/// Of a rail or a parapet.
const GUARD_M: f64 = 1.0;
/// The thickness of a tread's edge, to a body beside it. A head is narrower than a body, so it passes under a flight
/// that slopes down before it.
const NOSING_M: f64 = 0.05;
/// Feet that are higher than this over a balcony or a roof are not on it.
const OPEN_AIR_M: f64 = 2.0;
/// Feet go up stairs along the line of the nosings, which starts this far before each riser.
pub const RAMP_M: f64 = 0.27;
/// The most that a door stands back from the solid that a building is from outside, or from its balcony.
const DEEPEST_PORCH_M: f64 = 6.0;
const WIDEST_SILL_M: f64 = 1.0;

/// Something to stand on.
#[derive(Debug, Clone)]
pub struct Surface {
    pub place: Place,
    pub outline: Polygon,
    /// With its ramp.
    pub bounds: Bounds,
    pub height: f64,
    /// Feet from this far below it, and up to `top`, are on it or over it.
    pub step: f64,
    pub top: f64,
    /// The riser that leads to it, or 0.
    pub riser: f64,
    pub ceiling: f64,
    /// The holes in its ceiling.
    pub wells: Vec<Polygon>,
    /// The lift whose shaft it is. Its floor is then the car's.
    pub lift: Option<usize>,
}

impl Surface {
    fn open(place: Place, outline: Polygon, height: f64) -> Self {
        Self {
            place,
            bounds: outline.bounds().grown(RAMP_M),
            outline,
            height,
            step: STEP_M,
            top: height + OPEN_AIR_M,
            riser: 0.0,
            ceiling: f64::INFINITY,
            wells: Vec::new(),
            lift: None,
        }
    }
}

#[derive(Default)]
pub struct Layer {
    pub surfaces: Filed<Surface>,
    pub barriers: Filed<Barrier>,
    pub doors: Filed<Door>,
    /// Those whose doors stop a walker while they are shut.
    pub lift_doors: Vec<Passage>,
    /// Those that lead out of the building.
    pub exits: Vec<Passage>,
    /// Those that lead on to a balcony, a terrace or a roof.
    pub terrace_doors: Vec<Passage>,
}

/// The heights between which a floor has anything.
pub fn heights(interior: &Interior, number: usize) -> [f64; 2] {
    let level = level(interior, number);
    let rooms = plans(interior, number).flat_map(|(_, floor)| &floor.rooms);
    let stair_tops = flights(interior, number).filter_map(|flight| flight.path.last()).map(|end| end.z);
    let highest = rooms.map(|room| room.ceiling).chain(stair_tops).fold(level, f64::max);
    [level - collision::STEP_M, highest + OPEN_AIR_M]
}

fn level(interior: &Interior, number: usize) -> f64 {
    let roof = || interior.brief.storeys.last().map_or(0.0, |top| top.level + top.height);
    interior.floors.get(number).map_or_else(roof, |floor| floor.level)
}

/// The floor itself and the stair heads that stand on it, with the index of each of those.
fn plans(interior: &Interior, number: usize) -> impl Iterator<Item = (Option<usize>, &Floor)> {
    let heads = interior.stair_heads.iter().enumerate().filter(move |(_, head)| head.floor + 1 == number);
    let own = interior.floors.get(number).map(|floor| (None, floor));
    own.into_iter().chain(heads.map(|(i, head)| (Some(i), &head.landing)))
}

/// Those that go up from a floor.
fn flights(interior: &Interior, number: usize) -> impl Iterator<Item = &Flight> {
    let heads = interior.stair_heads.iter().filter(move |head| head.floor == number).map(|head| &head.flight);
    interior.floors.get(number).into_iter().flat_map(|floor| &floor.flights).chain(heads)
}

/// A floor's balconies, terraces and roofs, with their heights.
pub fn open_areas(interior: &Interior, number: usize) -> Vec<(Place, Polygon, f64)> {
    let level = level(interior, number);
    let Some(storey) = interior.brief.storeys.get(number) else {
        let decks = interior.brief.roof_decks.iter().enumerate();
        return decks.map(|(i, deck)| (Place::Roof(i), deck.clone(), level)).collect();
    };
    let balconies = storey.balconies.iter().enumerate();
    let balconies = balconies.map(|(i, it)| (Place::Balcony(i), it.outline.clone().into(), level + it.height));
    let terraces = storey.terraces.iter().enumerate().map(|(i, terrace)| (Place::Terrace(i), terrace.clone(), level));
    balconies.chain(terraces).collect()
}

impl Layer {
    pub fn new(building: &Building, interior: &Interior, number: usize) -> Self {
        let mut layer = Self::default();
        let heads = interior.stair_heads.iter().filter(|head| head.floor + 1 == number);
        let huts: Vec<&Vec<Point>> = heads.map(|head| &head.outline).collect();
        let mut open: Vec<Surface> = Vec::new();
        for (place, area, height) in open_areas(interior, number) {
            open.extend(without(&area, &huts).into_iter().map(|part| Surface::open(place, part, height)));
        }
        for (head, floor) in plans(interior, number) {
            let mut passages_by_room: Vec<Vec<Passage>> = vec![Vec::new(); floor.rooms.len()];
            for &doorway in &floor.doorways {
                let mut passage = Passage::new(doorway, floor.level);
                let is_exit = doorway.other.is_none() && lead_out(&mut passage, &open, building, number);
                layer.add_passage(passage, is_exit, floor);
                doorway.other.into_iter().chain([doorway.room]).for_each(|room| passages_by_room[room].push(passage));
            }
            for (index, room) in floor.rooms.iter().enumerate() {
                let place = head.map_or(Place::Room(index), Place::StairHead);
                layer.add_room_floor(interior, number, place, room, floor.level);
                let heights = [floor.level, room.ceiling.max(floor.level + GUARD_M)];
                layer.add_barriers(walls(&room.outline, &passages_by_room[index], heights));
            }
        }
        for area in open {
            layer.add_barriers(walls(&area.outline, &layer.terrace_doors, [area.height, area.height + GUARD_M]));
            layer.add_surface(area);
        }
        flights(interior, number).for_each(|flight| layer.add_flight(flight));
        layer
    }

    fn add_surface(&mut self, surface: Surface) {
        self.surfaces.add(surface.bounds, surface);
    }

    fn add_barriers(&mut self, barriers: impl IntoIterator<Item = Barrier>) {
        barriers.into_iter().for_each(|barrier| self.barriers.add(barrier.bounds(), barrier));
    }

    fn add_passage(&mut self, passage: Passage, is_exit: bool, floor: &Floor) {
        let ([level, head], [inner, outer]) = (passage.heights(), passage.mouths());
        let (place, step) = if is_exit { (Place::Exit, collision::STEP_M) } else { (Place::Doorway, STEP_M) };
        self.add_surface(Surface { step, ..Surface::open(place, passage.outline().into(), level) });
        let ceiling = floor.rooms[passage.doorway.room].ceiling.max(head);
        self.add_barriers([0, 1].map(|side| Barrier::wall([inner[side], outer[side]], [level, ceiling])));
        self.add_barriers([inner, outer].map(|mouth| Barrier::wall(mouth, [head, ceiling])));
        if let Some(door) = Door::new(floor, passage.doorway) {
            self.doors.add(Bounds::of(&passage.doorway.ends), door);
        }
        if is_exit {
            self.exits.push(passage);
        } else if passage.doorway.other.is_none() {
            self.terrace_doors.push(passage);
        } else if passage.doorway.kind == DoorwayKind::Lift {
            self.lift_doors.push(passage);
        }
    }

    fn add_room_floor(&mut self, interior: &Interior, number: usize, place: Place, room: &Room, level: f64) {
        let bounds = room.outline.bounds();
        let is_here = |flight: &&Flight| flight.well.bounds().meets(bounds);
        let arriving: Vec<&Flight> = flights(interior, number.wrapping_sub(1)).filter(is_here).collect();
        let wells: Vec<&Vec<Point>> = boolean::rings(arriving.iter().map(|flight| &flight.well)).collect();
        let is_shaft = |rooms: &[usize]| rooms.get(number).is_some_and(|&shaft| place == Place::Room(shaft));
        for part in without(&room.outline, &wells) {
            let mut surface = Surface::open(place, part, level);
            surface.riser = arriving.first().map_or(0.0, |flight| riser(flight));
            surface.lift = interior.lifts.iter().position(|lift| is_shaft(&lift.rooms));
            surface.top = surface.top.max(room.ceiling);
            // A hall's ceiling is its highest point, which may be the floor that its stair comes out on.
            if room.enclosure == Enclosure::Plain {
                surface.ceiling = room.ceiling;
                surface.wells = flights(interior, number).filter(is_here).map(|it| it.well.clone()).collect();
            }
            self.add_surface(surface);
        }
    }

    fn add_flight(&mut self, flight: &Flight) {
        let top = flight.path.last().map_or(0.0, |end| end.z) + OPEN_AIR_M;
        for tread in &flight.treads {
            let surface = Surface::open(Place::Flight(flight.rooms[0]), tread.outline.clone().into(), tread.height);
            self.add_surface(Surface { top, riser: riser(flight), ..surface });
            let heights = [tread.height - NOSING_M, tread.height];
            self.add_barriers(ring::edges(&tread.outline).map(|edge| Barrier::wall(edge.into(), heights)));
        }
        let rails = flight.rails.iter().flat_map(|rail| rail.windows(2));
        self.add_barriers(rails.map(|feet| Barrier::rail([feet[0], feet[1]], GUARD_M)));
    }
}

/// Draws an outer passage out to the open area before it, or else to the street. Returns whether it is the street.
fn lead_out(passage: &mut Passage, open_areas: &[Surface], building: &Building, floor: usize) -> bool {
    let (outward, wall) = (-passage.doorway.inward(), passage.reach);
    let jambs = passage.doorway.ends.map(|end| end.move_towards(passage.middle(), 0.1));
    let reach_to = |rings: Vec<&Vec<Point>>, most: f64| {
        let rays = jambs.iter().filter_map(|&from| {
            rings.iter().filter_map(|it| ring::ray(it, from, outward, wall + most)).reduce(f64::min)
        });
        rays.reduce(f64::max)
    };
    if passage.doorway.kind == DoorwayKind::Balcony {
        let reach = reach_to(boolean::rings(open_areas.iter().map(|it| &it.outline)).collect(), WIDEST_SILL_M);
        if reach.is_some() || floor > 0 {
            passage.reach = reach.map_or(wall, |reach| reach.max(wall));
            return false;
        }
    }
    let waist = passage.middle().extend(passage.level + 1.0);
    let solids = building.solids().filter(|solid| solid.holds(waist));
    let reaches = solids.filter_map(|solid| reach_to(solid.outline.rings().collect(), DEEPEST_PORCH_M));
    passage.reach = reaches.fold(wall, f64::max);
    true
}

fn riser(flight: &Flight) -> f64 {
    let ends = flight.path.first().zip(flight.path.last());
    ends.map_or(0.0, |(foot, head)| (head.z - foot.z) / f64::from(flight.steps))
}

fn without(area: &Polygon, holes: &[&Vec<Point>]) -> Vec<Polygon> {
    if holes.is_empty() { vec![area.clone()] } else { boolean::difference(area.rings(), holes) }
}

fn walls(area: &Polygon, passages: &[Passage], heights: [f64; 2]) -> Vec<Barrier> {
    area.edges().flat_map(|edge| between(edge.into(), passages)).map(|ends| Barrier::wall(ends, heights)).collect()
}
