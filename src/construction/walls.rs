//! A building's walls: what each one faces, and which of its bays have windows.

use super::building::Edge;
use super::facade::{Facing, Row, Windows};
use super::fronts::{self, Front};
use super::look::Look;
use super::street_floor::{Facings, StreetFloor};
use super::trim::{Doorway, Joiner};
use super::{Constructor, Detail, Meshes, jetty};
use crate::city::{Building, KERB_HEIGHT_M, Outlook};
use crate::config::Layout;
use crate::geom::{Bounds, Point, line};
use crate::mesh::MeshBuilder;
use std::ops::Range;

/// The height of a row of windows in a hall.
const HALL_STOREY_M: f64 = 8.0;
/// Ground this far above an areaway covers the basement's windows.
const BASEMENT_SILL_M: f64 = 0.4;
/// A neighbour that reaches this far above a floor leaves no room for its windows.
const NEIGHBOUR_SILL_M: f64 = 0.5;

/// One wall of the lowest tier, and what it faces.
pub struct Side<'a> {
    pub edge: Edge,
    pub is_party: bool,
    has_neighbour: bool,
    is_front: bool,
    door_bay: Option<u32>,
    stepped: Option<StreetFloor<'a>>,
    /// On a mapped building: for each bay, the top of what stands against it.
    covers: Vec<f64>,
    /// The bays of the doors of a row that is mapped as one building, besides its own.
    more_doors: Vec<u32>,
    /// Whether it starts above the ground floor, and so has no plinth.
    is_raised: bool,
}

impl<'a> Side<'a> {
    pub fn of(city: &Constructor, building: &'a Building, edge @ (a, b): Edge) -> Self {
        let (door, is_terraced) = (building.door.truncate(), building.style.layout == Layout::Terraced);
        let has_door = line::closest_on_segment(a, b, door).distance(door) < 0.01;
        let has_neighbour = has_neighbour(city, building, edge);
        let is_party = is_terraced && has_neighbour;
        let block = &city.plan.blocks[city.plan.flats[building.flat].block];
        // A terrace that stands back behind areaways still fronts its streets.
        let forward = -(b - a).normalize().perp() * building.style.setback.0;
        let is_behind_areaway =
            || is_terraced && !is_party && forward != Point::ZERO && block.faces_street(a + forward, b + forward);
        Self {
            edge,
            has_neighbour,
            is_party,
            is_front: has_door || block.faces_street(a, b) || is_behind_areaway(),
            door_bay: has_door.then(|| (door.distance(a) / a.distance(b) * f64::from(building.bays(edge))) as u32),
            stepped: if is_party { None } else { StreetFloor::of(city, building, edge) },
            covers: Vec::new(),
            more_doors: Vec::new(),
            is_raised: false,
        }
    }

    /// A wall of one slab of a mapped building.
    pub fn mapped(
        city: &Constructor,
        slab: &'a Building,
        edge @ (a, b): Edge,
        outlook: Outlook,
        covers: Vec<f64>,
        is_raised: bool,
    ) -> Self {
        const ON_WALL_M: f64 = 0.1;
        let door = slab.door.truncate();
        let has_door = slab.has_door() && !is_raised && line::closest_on_segment(a, b, door).distance(door) < ON_WALL_M;
        let top_floor = slab.level(slab.floors - 1);
        let is_party = !has_door && (outlook.is_inner || covers.iter().all(|&cover| cover > top_floor));
        let covered = covers.iter().filter(|&&cover| cover > slab.base).count();
        let mut side = Self {
            edge,
            has_neighbour: is_party || 2 * covered > covers.len(),
            is_party,
            is_front: has_door || outlook.is_front && !is_party,
            door_bay: has_door.then(|| (door.distance(a) / a.distance(b) * covers.len() as f64) as u32),
            stepped: if is_party || is_raised { None } else { StreetFloor::of(city, slab, edge) },
            covers,
            more_doors: Vec::new(),
            is_raised,
        };
        if side.is_front && !is_raised && side.stepped.is_none() && slab.stoop_height() == 0.0 {
            side.more_doors = side.doors_of_a_row(slab);
        }
        side
    }

    fn doors_of_a_row(&self, slab: &Building) -> Vec<u32> {
        const SHORTEST_ROW_M: f64 = 20.0;
        let Some(step) = slab.mapped.as_ref().and_then(|mapped| mapped.bays_per_door) else { return Vec::new() };
        let is_row = step == 1 || self.edge.0.distance(self.edge.1) > SHORTEST_ROW_M;
        let bays = (self.door_bay.unwrap_or(step / 2) % step..self.covers.len() as u32).step_by(step as usize);
        bays.filter(|&bay| is_row && Some(bay) != self.door_bay && !self.is_covered(bay, slab.base)).collect()
    }

    /// The other doors of a row.
    pub fn more_doors(&self) -> impl Iterator<Item = Doorway> {
        let ((a, b), bays) = (self.edge, self.covers.len() as f64);
        self.more_doors.iter().map(move |&bay| Doorway {
            at: a.lerp(b, (f64::from(bay) + 0.5) / bays),
            outward: -(b - a).normalize().perp(),
            bay: a.distance(b) / bays,
            room: 0.0,
        })
    }

    /// Whether it fronts a street, and the ground leaves room for what stands out from it.
    pub fn is_open_front(&self) -> bool {
        self.is_front && !self.stepped.as_ref().is_some_and(StreetFloor::is_dug_in)
    }

    fn lower_floors(&self) -> u32 {
        self.stepped.as_ref().map_or(0, StreetFloor::lower_floors)
    }

    fn buries(&self, bay: u32, floor: f64) -> bool {
        self.is_covered(bay, floor) || self.stepped.as_ref().is_some_and(|stepped| stepped.buries(bay, floor))
    }

    fn is_covered(&self, bay: u32, floor: f64) -> bool {
        self.covers.get(bay as usize).is_some_and(|&cover| cover > floor + NEIGHBOUR_SILL_M)
    }
}

pub fn has_neighbour(city: &Constructor, building: &Building, (a, b): Edge) -> bool {
    let beyond = a.lerp(b, 0.5) - (b - a).normalize().perp() * 0.4;
    let mut near = city.buildings_near(Bounds::around(beyond, 0.0));
    building.style.layout != Layout::Detached && near.any(|other| other.footprint.contains(beyond))
}

pub struct Walls<'a> {
    pub city: &'a Constructor,
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    /// The bottom of the plinth.
    pub foot: f64,
}

impl Walls<'_> {
    /// `edges` has the wall on each floor.
    pub fn side(&self, side: &Side, edges: &[Edge], meshes: &mut Meshes) {
        let (&Self { building, look, .. }, bays) = (self, self.building.bays(side.edge));
        let is_end = building.has("blank ends", building.style.blank_ends) && fronts::is_end(building, side.edge);
        let mut facing = if side.is_front { look.upper } else { look.back };
        if side.is_party || is_end && side.door_bay.is_none() {
            facing = facing.with(Windows::NONE);
        }
        let floors = edges.len() as u32;
        let mut joints = self.street_floor(side, facing, self.ceiling(floors), meshes);

        // Floors whose bays differ are built one by one, and all the rest as one.
        let is_varied = !facing.is_blank() && (building.style.odd_windows > 0.0 || is_end);
        let is_buried = |floor: u32| !facing.is_blank() && (0..bays).any(|bay| side.buries(bay, building.level(floor)));
        let mut floor = 1;
        while floor < floors && !look.is_civic && (building.is_jettied() || is_varied || is_buried(floor)) {
            let heights = [building.level(floor), building.level(floor + 1)];
            let row = Row { edge: edges[floor as usize], bays, heights, floors: (floor + side.lower_floors(), 1) };
            let facing_of = |bay: u32| {
                // A blank end has only the windows of the stairs over its door.
                let is_blind = side.buries(bay, heights[0]) || is_end && side.door_bay != Some(bay);
                let own = facing.opened(building.opening(side.edge, bay, floor as i32));
                if is_blind { facing.with(Windows::NONE) } else { own }
            };
            joints = self.row(row, facing_of, &mut meshes.facades);
            floor += 1;
        }
        let rows = self.rows(floors) - floor;
        if rows > 0 {
            let bottom = if floor == 1 { self.ceiling(floors) } else { building.level(floor) };
            let (heights, numbers) = ([bottom, building.level(floors)], (floor + side.lower_floors(), rows));
            facing.wall_over(&joints, side.edge, heights, bays, numbers, &mut meshes.facades);
        }
        if building.is_jettied() {
            jetty::carry(building, look, edges, self.detail, meshes);
        }
    }

    /// A wall above the lowest tier. One that is flush with a side carries that on.
    pub fn upper_tier(&self, edge @ (a, b): Edge, floors: Range<u32>, sides: &[Side], mesh: &mut MeshBuilder) {
        let (building, bays, middle) = (self.building, self.building.bays(edge), a.midpoint(b));
        let is_under =
            |side: &&Side| line::closest_on_segment(side.edge.0, side.edge.1, middle).distance(middle) < 0.05;
        let (facing, lower_floors) = match sides.iter().find(is_under) {
            Some(side) if side.is_party => (self.look.back.with(Windows::NONE), 0),
            Some(side) => (if side.is_front { self.look.upper } else { self.look.back }, side.lower_floors()),
            None => (self.look.tower, 0),
        };
        if !floors.is_empty() {
            let heights = [floors.start, floors.end].map(|floor| building.level(floor));
            let row = Row { edge, bays, heights, floors: (floors.start + lower_floors, floors.len() as u32) };
            self.row(row, |bay| facing.opened(building.opening(edge, bay, floors.start as i32)), mesh);
        }
    }

    /// The plinth, and the wall up to the ground floor's `ceiling`. Returns the bays at which two of its parts meet.
    fn street_floor(&self, side: &Side, upper: Facing, ceiling: f64, meshes: &mut Meshes) -> Vec<u32> {
        let (&Self { city, building, look, detail, .. }, edge @ (a, b)) = (self, side.edge);
        let lowest = if side.is_front { look.street_level } else { upper };
        let (bays, door_bay) = (building.bays(edge), side.door_bay.filter(|_| detail != Detail::Far));
        if let Some(stepped) = &side.stepped {
            let facings = Facings { lowest, upper, undercroft: look.undercroft(building) };
            for (part, top) in stepped.build(&facings, door_bay, ceiling, &mut meshes.facades) {
                self.plinth(part, top, side, meshes);
            }
            return (1..bays).collect();
        }
        let ground = city.height(a).min(city.height(b)) + KERB_HEIGHT_M;
        let is_plinth_seen = city.plan.ground.relief.is_some() || building.base - ground > 0.3;
        if detail == Detail::Near || detail == Detail::Plain && !side.is_party || is_plinth_seen {
            self.plinth(edge, building.base, side, meshes);
        }
        let facing_of = |bay: u32| {
            let has_door = door_bay == Some(bay) || detail != Detail::Far && side.more_doors.contains(&bay);
            if has_door || side.is_covered(bay, building.base) {
                lowest.with(Windows::NONE)
            } else {
                lowest.opened(building.opening(edge, bay, 0))
            }
        };
        self.row(Row { edge, bays, heights: [building.base, ceiling], floors: (0, 1) }, facing_of, &mut meshes.facades)
    }

    /// Returns the bays at which two parts meet.
    fn row(&self, row: Row, facing_of: impl Fn(u32) -> Facing, mesh: &mut MeshBuilder) -> Vec<u32> {
        let facings: Vec<Facing> = (0..row.bays).map(facing_of).collect();
        // Where each floor is parted differently, only single bays share all their corners and leave no pinholes.
        let may_merge = self.detail == Detail::Far
            || self.building.style.odd_windows == 0.0
            || facings.iter().all(|it| it.is_blank());
        let (mut joints, mut from) = (Vec::new(), 0);
        for run in facings.chunk_by(|a, b| may_merge && a == b) {
            let to = from + run.len() as u32;
            run[0].part(from..to, row, mesh);
            joints.extend((from > 0).then_some(from));
            from = to;
        }
        joints
    }

    /// From the foot up to `top`, with the basement's windows if a stoop lifts the ground floor.
    fn plinth(&self, edge @ (a, b): Edge, mut top: f64, side: &Side, meshes: &mut Meshes) {
        let building = self.building;
        if side.is_raised {
            return;
        }
        if building.stoop_height() > 0.0 && top == building.base && !side.is_party {
            top -= building.stoop_height();
            let ground = self.city.height(a.midpoint(b) - (b - a).normalize().perp() * 0.45) + KERB_HEIGHT_M;
            let mut facing = self.look.basement(building);
            if ground > top + BASEMENT_SILL_M {
                facing = facing.with(Windows::NONE);
            }
            facing.wall(edge, [top, building.base], building.bays(edge), (0, 1), &mut meshes.facades);
        }
        let style = &building.style;
        let finish = if top < building.base && self.look.undercroft(building).is_some() {
            &style.retaining
        } else {
            &style.plinth
        };
        meshes.solid.wall(a, b, [self.foot.min(top), top], finish.finish());
    }

    pub fn dress(&self, side: &Side, edges: &[Edge], joiner: &Joiner, meshes: &mut Meshes) {
        let (&Self { city, building, look, detail, .. }, (a, b)) = (self, side.edge);
        if side.has_neighbour && !side.is_front {
            return;
        }
        let is_on_street = side.is_open_front();
        Front { city, building, look, detail, edges, door_bay: side.door_bay, is_on_street, has_room: joiner.has_room }
            .dress(meshes);
        if detail == Detail::Far || a.distance(b) < 2.0 {
            return;
        }
        let (floors, is_flush) = (edges.len() as u32, !building.is_jettied());
        if is_flush {
            joiner.dress(side.edge, floors, is_on_street, meshes);
        }
        let is_back = (b - a).normalize().perp().dot(city.plan.flats[building.flat].facing) > 0.7;
        if is_flush && is_on_street {
            joiner.balconies(side.edge, 1..floors, meshes);
        } else if is_flush && is_back && !side.is_front && side.lower_floors() > 0 && !side.buries(0, building.base) {
            // The back of a house that is perched on a slope has the view.
            joiner.balconies(side.edge, 0..floors, meshes);
        }
        self.shopfronts(side, joiner, meshes);
    }

    pub fn shopfronts(&self, side: &Side, joiner: &Joiner, meshes: &mut Meshes) {
        if side.is_open_front() && self.look.has_shop() && side.edge.0.distance(side.edge.1) >= 2.0 {
            let shopfronts =
                side.stepped.as_ref().map_or(vec![(side.edge, self.building.base)], StreetFloor::shopfronts);
            shopfronts.into_iter().for_each(|(part, floor)| joiner.shopfront(part, floor, meshes));
        }
    }

    /// How many rows of windows a wall with these floors has.
    fn rows(&self, floors: u32) -> u32 {
        let height = self.building.level(floors) - self.building.base;
        if self.look.is_civic { (height / HALL_STOREY_M).round().max(1.0) as u32 } else { floors }
    }

    /// The top of the lowest row.
    fn ceiling(&self, floors: u32) -> f64 {
        let (base, top) = (self.building.base, self.building.level(floors));
        if self.look.is_civic { base + (top - base) / f64::from(self.rows(floors)) } else { self.building.level(1) }
    }
}
