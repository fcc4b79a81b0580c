//! A wall's balconies, and the doors on to them.

use super::panels::BALCONY_DOOR_M;
use super::{Bay, Look, Surroundings, Wall, Windows};
use crate::city::Building;
use crate::geom::Point;
use std::ops::Range;

const SHORTEST_WALL_M: f64 = 2.0;
const SHORTEST_BANDED_WALL_M: f64 = 4.0;
/// Railed balconies higher than this are not seen from the street.
const HIGHEST_RAILED_FLOOR: u32 = 12;
const HEADROOM_M: f64 = 2.2;
/// About how many bays each stair serves.
const SECTION_BAYS: f64 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BalconyKind {
    /// Only a rail across a window.
    Rail,
    Railed,
    /// With solid parapets, in a stack up to the roof.
    Band,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WallBalcony {
    pub kind: BalconyKind,
    /// From the wall and back to it.
    pub rim: [Point; 4],
    /// Its decks are level with these.
    pub floors: Range<u32>,
}

impl BalconyKind {
    pub fn depth(self) -> f64 {
        match self {
            Self::Rail => 0.06,
            Self::Railed => 0.7,
            Self::Band => 1.3,
        }
    }
}

impl Wall {
    pub(super) fn has_bands(&self, building: &Building, look: &Look) -> bool {
        let may_have = !look.is_civic && self.has_room && self.length() >= SHORTEST_BANDED_WALL_M;
        may_have
            && building.has("balcony bands", building.style.balcony_bands)
            && !building.is_jettied()
            && !self.is_end(building)
    }

    /// They fill each section on the sunny side, and only its middle on the other.
    pub(super) fn hang_bands(&mut self, building: &Building, around: &dyn Surroundings, has_doors: bool) {
        let (bays, out) = (self.bays, self.outward());
        let sections = (f64::from(bays) / SECTION_BAYS).round().max(1.0) as u32;
        let is_sunny = out.y + 0.4 * out.x < 0.0;
        for section in 0..sections {
            let (first, end) = (section * bays / sections, (section + 1) * bays / sections);
            let margin = if is_sunny { 0 } else { (end - first).saturating_sub(2) / 2 };
            let span =
                [f64::from(first + margin + u32::from(is_sunny && section > 0)) + 0.05, f64::from(end - margin) - 0.05];
            let Some(span) = self.out_of_corners(BalconyKind::Band, span, building) else { continue };
            let corners = self.rim(BalconyKind::Band, span);
            let ground = corners.iter().map(|&corner| around.ground_at(corner + out * 0.5)).fold(f64::MIN, f64::max);
            if let Some(lowest) = (1..self.floors.end).find(|&floor| building.level(floor) > ground + HEADROOM_M) {
                self.hang(BalconyKind::Band, span, lowest..self.floors.end, has_doors);
            }
        }
    }

    /// Along whole floors or at single windows. The other windows get a rail.
    pub(super) fn hang_railed(&mut self, building: &Building, look: &Look, facing: Point) {
        let has_any = building.has("balconies", building.style.balconies) && !look.is_civic && !building.is_jettied();
        // The back of a house that is perched on a slope has the view.
        let is_back = -self.outward().dot(facing) > 0.7 && !self.is_front;
        let has_view = is_back && self.lower_floors > 0 && !self.buries(0, building.base);
        if !has_any || self.length() < SHORTEST_WALL_M || !(self.is_open_front() || has_view) {
            return;
        }
        let (floors, bays) = (u32::from(!has_view)..self.floors.end, self.bays);
        let is_running = building.has("running balconies", 0.45) && self.has_room;
        let whole_wall = self.out_of_corners(BalconyKind::Railed, [0.12, f64::from(bays) - 0.12], building);
        let door = self.balcony_door(building.storey);
        for floor in floors.start..floors.end.min(HIGHEST_RAILED_FLOOR) {
            if let Some(span) = whole_wall
                && is_running
                && (floor == floors.start || floor + 1 == floors.end)
            {
                self.hang(BalconyKind::Railed, span, floor..floor + 1, true);
                continue;
            }
            for bay in 0..bays {
                let has_room =
                    self.has_room && whole_wall.is_some_and(|[from, to]| (from..to).contains(&(f64::from(bay) + 0.5)));
                let stands_out = has_room && !is_running && (bays < 3 || bay.min(bays - 1 - bay) % 2 == 1);
                let (kind, half) = if stands_out {
                    (BalconyKind::Railed, (door.width / 2.0 + 0.03).max(0.36))
                } else {
                    (BalconyKind::Rail, look.upper.windows.width / 2.0 + 0.02)
                };
                if self.bay(bay, floor) == Bay::Window {
                    self.hang(
                        kind,
                        [0.5 - half, 0.5 + half].map(|it| f64::from(bay) + it),
                        floor..floor + 1,
                        stands_out,
                    );
                }
            }
        }
    }

    /// `span` is in bays.
    fn rim(&self, kind: BalconyKind, span: [f64; 2]) -> [Point; 4] {
        let ([left, right], out) = (span.map(|bay| self.at(bay)), self.outward() * kind.depth());
        [left, left + out, right + out, right]
    }

    /// A span less the bays at its ends where it would meet a balcony of another wall.
    fn out_of_corners(&self, kind: BalconyKind, [mut from, mut to]: [f64; 2], building: &Building) -> Option<[f64; 2]> {
        let depth = kind.depth();
        let is_cramped =
            |bay: f64| building.footprint.has_edge_within(self.at(bay) + self.outward() * depth, 0.99 * depth);
        while from < to && is_cramped(from) {
            from += 1.0;
        }
        while from < to && is_cramped(to) {
            to -= 1.0;
        }
        (from < to).then_some([from, to])
    }

    fn hang(&mut self, kind: BalconyKind, span: [f64; 2], floors: Range<u32>, has_doors: bool) {
        self.balconies.push(WallBalcony { kind, rim: self.rim(kind, span), floors: floors.clone() });
        if !has_doors {
            return;
        }
        for (floor, bay) in floors.flat_map(|floor| (span[0] as u32..span[1].ceil() as u32).map(move |it| (floor, it)))
        {
            self.put(Bay::BalconyDoor, bay, floor);
        }
    }

    /// On a storey of this height.
    pub fn balcony_door(&self, storey: f64) -> Windows {
        self.facing.windows.as_door(Point::new(self.bay_width(), storey), BALCONY_DOOR_M)
    }

    pub fn is_banded(&self) -> bool {
        self.balconies.iter().any(|it| it.kind == BalconyKind::Band)
    }
}
