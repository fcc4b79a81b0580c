//! One wall: what it faces, and what each of its bays has on each floor.

use super::slope::Slope;
use super::{BayWindow, Door, Edge, Facing, Look, Panel, Shop, WallBalcony, Windows, door, outward};
use crate::city::Building;
use crate::config::Trade;
use crate::geom::Point;
use std::ops::Range;

/// The height of a row of windows in a hall.
const HALL_STOREY_M: f64 = 8.0;
/// A neighbour that reaches this far above a floor leaves no room for its windows.
const NEIGHBOUR_SILL_M: f64 = 0.5;
/// Of the odd bays, this share is blind.
const BLIND: f64 = 0.55;

/// What one bay has on one floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bay {
    Window,
    SmallWindow,
    Blind,
    BalconyDoor,
    /// Part of one wide window, behind a bay window.
    Screen,
    ShopDoor(Trade),
}

pub struct Wall {
    pub edge: Edge,
    pub bays: u32,
    pub floors: Range<u32>,
    /// On its upper floors.
    pub facing: Facing,
    pub is_party: bool,
    pub has_neighbour: bool,
    pub is_front: bool,
    /// Whether awnings and balconies would keep clear of carriageways and neighbours.
    pub has_room: bool,
    /// The bay of the building's own door.
    pub door_bay: Option<u32>,
    /// That door first, then a side door or the others of a row that is mapped as one building.
    pub doors: Vec<Door>,
    pub shops: Vec<Shop>,
    pub balconies: Vec<WallBalcony>,
    pub bay_window: Option<BayWindow>,
    /// They cover it without gaps.
    pub panels: Vec<Panel>,
    /// Each stretch of its foot, and the height at which its panels begin.
    pub plinths: Vec<(Edge, f64)>,
    pub(super) slope: Option<Slope>,
    /// How many floors it has under the ground floor, at most.
    pub(super) lower_floors: u32,
    /// Its edge on each upper floor of a jettied house, until they overhang no farther.
    pub(super) jetties: Vec<Edge>,
    /// On a mapped building: for each bay, the top of what stands against it.
    pub(super) covers: Vec<f64>,
    /// The foot of each row of windows, and the top of the last. Only in a hall are those not its floors.
    pub(super) levels: Vec<f64>,
    /// Row by row.
    pub(super) grid: Vec<Bay>,
}

impl Wall {
    /// With a window in every bay, and facing nothing.
    pub(super) fn new(building: &Building, look: &Look, edge: Edge, floors: Range<u32>, facing: Facing) -> Self {
        let levels: Vec<f64> = if look.is_civic && floors.start == 0 {
            let height = building.level(floors.end) - building.base;
            let rows = (height / HALL_STOREY_M).round().max(1.0);
            (0..=rows as u32).map(|row| building.base + height * f64::from(row) / rows).collect()
        } else {
            (floors.start..=floors.end).map(|floor| building.level(floor)).collect()
        };
        let bays = building.bays(edge);
        Self {
            edge,
            bays,
            floors,
            facing,
            is_party: false,
            has_neighbour: false,
            is_front: false,
            has_room: true,
            door_bay: None,
            doors: Vec::new(),
            shops: Vec::new(),
            balconies: Vec::new(),
            bay_window: None,
            panels: Vec::new(),
            plinths: Vec::new(),
            slope: None,
            lower_floors: 0,
            jetties: Vec::new(),
            covers: Vec::new(),
            grid: vec![Bay::Window; (levels.len() - 1) * bays as usize],
            levels,
        }
    }

    pub fn length(&self) -> f64 {
        self.edge.0.distance(self.edge.1)
    }

    pub fn bay_width(&self) -> f64 {
        self.length() / f64::from(self.bays)
    }

    pub fn outward(&self) -> Point {
        outward(self.edge)
    }

    pub fn edge_on(&self, floor: u32) -> Edge {
        self.jetties.iter().take(floor as usize).next_back().copied().unwrap_or(self.edge)
    }

    /// So many bays along it.
    pub fn at(&self, bay: f64) -> Point {
        self.edge.0.lerp(self.edge.1, bay / f64::from(self.bays))
    }

    pub fn part(&self, bays: &Range<u32>) -> Edge {
        (self.at(bays.start.into()), self.at(bays.end.into()))
    }

    pub fn bay(&self, bay: u32, floor: u32) -> Bay {
        self.grid.get(self.place(bay, floor)).copied().unwrap_or(Bay::Blind)
    }

    /// Where a bay has its usual window.
    pub(super) fn put(&mut self, door: Bay, bay: u32, floor: u32) {
        if self.bay(bay, floor) == Bay::Window {
            let place = self.place(bay, floor);
            self.grid[place] = door;
        }
    }

    fn place(&self, bay: u32, floor: u32) -> usize {
        ((floor - self.floors.start) * self.bays + bay) as usize
    }

    /// Whether it fronts a street, and the ground leaves room for what stands out from it.
    pub fn is_open_front(&self) -> bool {
        self.is_front && !self.slope.as_ref().is_some_and(Slope::is_dug_in)
    }

    /// Whether it can be seen well enough to have ornaments.
    pub fn is_dressed(&self) -> bool {
        self.is_front || !self.has_neighbour
    }

    /// Whether it is one of a long building's short ones.
    pub(super) fn is_end(&self, building: &Building) -> bool {
        const LONGEST_SHARE: f64 = 0.62;
        /// A mapped outline has walls of every length, and one that is longer than this is a side.
        const WIDEST_END_M: [f64; 2] = [16.0, 5.0];
        let (length, footprint) = (self.length(), &building.footprint);
        let is_short = building.mapped.is_none() || length < WIDEST_END_M[usize::from(footprint.outer.len() > 6)];
        is_short && footprint.edges().any(|(a, b)| length < LONGEST_SHARE * a.distance(b))
    }

    /// Takes the building's own door, if that is in it.
    pub(super) fn take_door(&mut self, door: Door) {
        if door::is_on(self.edge, door.at) && door.outward.dot(self.outward()) > 0.0 {
            self.door_bay = Some(((door.at.distance(self.edge.0) / self.bay_width()) as u32).min(self.bays - 1));
            self.doors.push(door);
        }
    }

    pub(super) fn has_door_in(&self, bay: u32) -> bool {
        let (middle, width) = (self.at(f64::from(bay) + 0.5), self.bay_width());
        self.doors.iter().any(|door| door.at.distance(middle) < (width + door.size.x) / 2.0)
    }

    pub(super) fn buries(&self, bay: u32, floor: f64) -> bool {
        self.is_covered(bay, floor) || self.slope.as_ref().is_some_and(|slope| slope.buries(bay, floor))
    }

    pub(super) fn is_covered(&self, bay: u32, floor: f64) -> bool {
        self.covers.get(bay as usize).is_some_and(|&cover| cover > floor + NEIGHBOUR_SILL_M)
    }

    /// What its lowest floor is faced with.
    pub(super) fn lowest(&self, look: &Look) -> Facing {
        if self.is_front { look.street_level } else { self.facing }
    }

    /// For a wall that starts on its building's ground floor, once it is known what it faces.
    pub(super) fn glaze(&mut self, building: &Building, look: &Look, shows_doors: bool) {
        let is_end = building.has("blank ends", building.style.blank_ends) && self.is_end(building);
        self.facing = if self.is_front { look.upper } else { look.back };
        if self.is_party || is_end && self.door_bay.is_none() {
            self.facing = self.facing.with(Windows::NONE);
        }
        self.lower_floors = self.slope.as_ref().map_or(0, Slope::lower_floors);
        let width = self.bay_width();
        for (place, row, bay) in (0..self.grid.len()).map(|i| (i, i as u32 / self.bays, i as u32 % self.bays)) {
            let facing = if row == 0 { self.lowest(look) } else { self.facing }.in_bays_of(width);
            let is_taken = if row == 0 {
                shows_doors && self.has_door_in(bay)
            } else {
                // A blank end has only the windows of the stairs over its door.
                is_end && self.door_bay != Some(bay) && !look.is_civic
            };
            let is_blind = facing.is_blank() || is_taken || self.buries(bay, self.levels[row as usize]);
            self.grid[place] = if is_blind { Bay::Blind } else { self.oddity(building, facing, bay, row as i32) };
        }
    }

    /// Houses that were built without a drawing have here a small window, and there none. `floor` is negative under
    /// the ground floor.
    pub(super) fn oddity(&self, building: &Building, facing: Facing, bay: u32, floor: i32) -> Bay {
        let share = building.style.odd_windows;
        if share == 0.0 || building.topping.is_some() || facing.is_shop() {
            return Bay::Window;
        }
        let luck = building.seed.named("opening").at(self.edge.0.as_ivec2()).at((bay as i32, floor).into()).unit();
        if luck >= share {
            Bay::Window
        } else if luck < BLIND * share {
            Bay::Blind
        } else {
            Bay::SmallWindow
        }
    }
}
