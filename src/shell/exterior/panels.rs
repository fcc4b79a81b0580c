//! A wall as rectangles of like bays.

use super::{Bay, Edge, Facing, Look, PaintedBay, Wall, Windows};
use crate::city::Building;
use crate::config::Glazing;
use crate::geom::Point;
use glam::IVec2;
use std::ops::Range;

/// The least and the most widths of doors.
pub(super) const BALCONY_DOOR_M: [f64; 2] = [0.95, 1.8];
const SHOP_DOOR_M: [f64; 2] = [1.0, 1.3];
/// A shop's door takes this much of its bay, if that leaves enough for a window.
const SHOP_DOORWAY_M: f64 = 1.3;
const NARROWEST_SHOP_WINDOW_M: f64 = 1.0;

/// Whole storeys of one wall.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    pub edge: Edge,
    pub bays: u32,
    pub heights: [f64; 2],
    /// The number of the lowest, counted from the ground, and how many there are.
    pub floors: (u32, u32),
}

/// Some of a row's bays. Its pattern runs on from the bays beside them.
#[derive(Debug, Clone, PartialEq)]
pub struct Panel {
    pub facing: Facing,
    pub row: Row,
    pub bays: Range<u32>,
    pub holds: Bay,
}

impl Row {
    /// The width of a bay and the height of a storey.
    pub fn bay_size(&self) -> Point {
        let whole = Point::new(self.edge.0.distance(self.edge.1), self.heights[1] - self.heights[0]);
        whole / Point::new(self.bays.into(), self.floors.1.into())
    }

    pub fn at(&self, bay: u32) -> Point {
        self.edge.0.lerp(self.edge.1, f64::from(bay) / f64::from(self.bays))
    }

    /// Some of its storeys, counted from its lowest.
    pub fn storeys(&self, storeys: Range<u32>) -> Self {
        let level = |storey: u32| {
            let share = f64::from(storey) / f64::from(self.floors.1);
            self.heights[0] * (1.0 - share) + self.heights[1] * share
        };
        let floors = (self.floors.0 + storeys.start, storeys.len() as u32);
        Self { heights: [storeys.start, storeys.end].map(level), floors, ..*self }
    }

    /// The number of a bay of its lowest storey. Each wall starts at one of its own, so that no two light up alike.
    pub fn number(&self, bay: u32) -> IVec2 {
        let first = (self.edge.0.x * 3.0 + self.edge.0.y * 7.0).floor().rem_euclid(32.0);
        IVec2::new(first as i32 + bay as i32, self.floors.0 as i32)
    }
}

impl Panel {
    pub fn edge(&self) -> Edge {
        (self.row.at(self.bays.start), self.row.at(self.bays.end))
    }

    /// Makes it one bay, with a window that is nearly as wide and comes nearly to the floor.
    fn join_bays(&mut self, look: &Look) {
        const MARGINS_M: f64 = 1.1;
        const SILL: f64 = 0.08;
        (self.row, self.bays) = (Row { edge: self.edge(), bays: 1, ..self.row }, 0..1);
        let glazing = match look.unshuttered() {
            Glazing::Arched => Glazing::Sash,
            // Its rail would cross the view at the height of the eye.
            Glazing::DoubleHung => Glazing::Office,
            usual => usual,
        };
        self.facing.windows =
            Windows::new(1.0 - MARGINS_M / self.row.bay_size().x, SILL, look.upper.windows.head, glazing);
    }

    /// Storey by storey.
    pub fn painted_bays(&self) -> impl Iterator<Item = PaintedBay> {
        let rows = (0..self.row.floors.1).map(|storey| self.row.storeys(storey..storey + 1));
        rows.flat_map(move |row| {
            self.bays.clone().map(move |bay| PaintedBay {
                facing: self.facing,
                edge: (row.at(bay), row.at(bay + 1)),
                heights: row.heights,
                number: row.number(bay),
            })
        })
    }
}

impl Wall {
    /// Once all its doors are known.
    pub(super) fn lay_panels(&mut self, building: &Building, look: &Look) {
        let (rows, bays) = (self.levels.len() as u32 - 1, self.bays as usize);
        let (mut panels, mut first) = (Vec::new(), 0);
        if self.floors.start == 0 {
            self.plinths = self.lay_street_floor(building, look, &mut panels);
            first = 1;
        }
        let storey = |row: u32| (&self.grid[row as usize * bays..][..bays], self.edge_on(row));
        while first < rows {
            let end = (first + 1..rows).find(|&row| storey(row) != storey(first)).unwrap_or(rows);
            let (kinds, edge) = storey(first);
            let floors = (self.floors.start + self.lower_floors + first, end - first);
            let row = Row { edge, bays: self.bays, heights: [first, end].map(|it| self.levels[it as usize]), floors };
            (0..).zip(kinds).for_each(|(bay, &kind)| add(&mut panels, self.facing, row, bay, kind));
            first = end;
        }
        panels.iter_mut().filter(|panel| panel.holds == Bay::Screen).for_each(|panel| panel.join_bays(look));
        self.panels = panels;
    }

    /// The ground floor and all under it. Returns the plinths.
    fn lay_street_floor(&self, building: &Building, look: &Look, panels: &mut Vec<Panel>) -> Vec<(Edge, f64)> {
        let (usual, ceiling) = (self.lowest(look), self.levels[1]);
        let lowest = |bay: u32| match self.shops.iter().find(|shop| shop.bays.contains(&bay)) {
            Some(shop) => Facing { trade: shop.trade, ..usual },
            None => usual,
        };
        let row = |heights: [f64; 2], floor: u32| Row { edge: self.edge, bays: self.bays, heights, floors: (floor, 1) };
        let Some(slope) = &self.slope else {
            (0..self.bays)
                .for_each(|bay| add(panels, lowest(bay), row([building.base, ceiling], 0), bay, self.bay(bay, 0)));
            return vec![(self.edge, building.base)];
        };
        let (undercroft, mut tops) = (look.undercroft(building), vec![ceiling; self.bays as usize]);
        for below in 0..=self.lower_floors {
            for bay in (0..self.bays).filter(|&bay| slope.floors_below(bay) >= below) {
                let (is_lowest, mut foot) = (below == slope.floors_below(bay), slope.level(below));
                let is_shopfront = is_lowest && usual.is_shop();
                let mut facing = match undercroft {
                    Some(vaults) if below > 0 && !is_shopfront => vaults,
                    _ if is_lowest => lowest(bay),
                    _ => self.facing,
                };
                let kind = match below {
                    0 => self.bay(bay, 0),
                    _ if slope.buries(bay, foot) => Bay::Blind,
                    _ => self.oddity(building, facing, bay, -(below as i32)),
                };
                let (top, ground) = (tops[bay as usize], slope.grounds[bay as usize]);
                if is_shopfront && kind == Bay::Window && ground < foot && building.stoop_height() == 0.0 {
                    // A shop's window comes down to the sidewalk.
                    let (windows, stretch) = (&mut facing.windows, (top - foot) / (top - ground));
                    (windows.sill, windows.head) = (windows.sill * stretch, 1.0 - (1.0 - windows.head) * stretch);
                    foot = ground;
                }
                add(panels, facing, row([foot, top], self.lower_floors - below), bay, kind);
                tops[bay as usize] = foot;
            }
        }
        (0..).zip(tops).map(|(bay, top)| (self.part(&(bay..bay + 1)), top)).collect()
    }
}

/// Adds one bay, as more of the last panel if it can.
fn add(panels: &mut Vec<Panel>, usual: Facing, row: Row, bay: u32, kind: Bay) {
    let size = row.bay_size();
    let holds = if usual.in_bays_of(size.x).is_blank() { Bay::Blind } else { kind };
    let facing = usual.with(match holds {
        Bay::Window | Bay::Screen => usual.windows,
        Bay::SmallWindow => Windows::SMALL,
        Bay::Blind => Windows::NONE,
        Bay::BalconyDoor => usual.windows.as_door(size, BALCONY_DOOR_M),
        Bay::ShopDoor(_) => return panels.extend(shop_door(usual, row, bay, holds)),
    });
    match panels.last_mut() {
        Some(last) if (last.bays.end, last.holds, last.facing, last.row) == (bay, holds, facing, row) => {
            last.bays.end += 1;
        }
        _ => panels.push(Panel { facing, row, bays: bay..bay + 1, holds }),
    }
}

/// A door on the side of its bay that is farther from the wall's end, and a window in the rest.
fn shop_door(usual: Facing, row: Row, bay: u32, holds: Bay) -> Vec<Panel> {
    let (a, b) = (row.at(bay), row.at(bay + 1));
    let door = |edge: Edge| {
        let row = Row { edge, bays: 1, ..row };
        Panel { facing: usual.with(usual.windows.as_door(row.bay_size(), SHOP_DOOR_M)), row, bays: 0..1, holds }
    };
    let window =
        |edge: Edge| Panel { facing: usual, row: Row { edge, bays: 1, ..row }, bays: 0..1, holds: Bay::Window };
    if a.distance(b) < SHOP_DOORWAY_M + NARROWEST_SHOP_WINDOW_M {
        vec![door((a, b))]
    } else if 2 * bay < row.bays {
        let jamb = b.move_towards(a, SHOP_DOORWAY_M);
        vec![window((a, jamb)), door((jamb, b))]
    } else {
        let jamb = a.move_towards(b, SHOP_DOORWAY_M);
        vec![door((a, jamb)), window((jamb, b))]
    }
}
