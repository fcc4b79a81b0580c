//! The doors from the street.

use super::{Edge, Surroundings, Wall};
use crate::city::Building;
use crate::geom::{Point, Polygon, line};
use crate::shell::EXTERIOR_WALL_M;

const NARROWEST_M: f64 = 0.9;
/// What a door leaves of its bay's width, and of its storey's height.
const MARGINS_M: Point = Point::new(0.6, 0.3);
const CIVIC_M: Point = Point::new(2.2, 3.8);
/// A map's door may lie this far off its wall.
const ON_WALL_M: f64 = 0.1;

/// A door leads somewhere if there is room behind it for a circle of this radius.
const STANDING_ROOM_M: f64 = 0.5;

/// Which doors a shell has. From afar, windows stand in for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doors {
    None,
    /// Those of the building and its shops.
    Street,
    /// Those to balconies and terraces too.
    All,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Door {
    pub at: Point,
    pub outward: Point,
    /// Its width and height.
    pub size: Point,
    /// What is free before it.
    pub room: f64,
}

impl Door {
    /// The one at `building.door`.
    pub fn own(building: &Building) -> Self {
        let at = building.door.truncate();
        let wall = building.footprint.edges().find(|&edge| is_on(edge, at));
        let bay = wall.map_or(building.bay, |(a, b)| a.distance(b) / f64::from(building.bays((a, b))));
        let (bay, room) = building.entrance().map_or((bay.min(building.bay), f64::MAX), |it| (it.bay, it.room));
        Self { at, outward: building.door_facing(), size: size(building, bay), room }
    }

    pub fn edge(&self) -> Edge {
        let half = self.outward.perp() * self.size.x / 2.0;
        (self.at - half, self.at + half)
    }

    /// The line straight out of it, as far as a front garden may reach.
    pub fn approach(&self) -> [Point; 2] {
        const LONGEST_M: f64 = 15.0;
        [self.at, self.at + self.outward * LONGEST_M]
    }

    fn leads_into(&self, outline: &Polygon) -> bool {
        let reach = EXTERIOR_WALL_M + STANDING_ROOM_M;
        let within = self.at - self.outward * (reach + ON_WALL_M);
        outline.contains(within) && !outline.has_edge_within(within, reach)
    }
}

/// Where a building's own door is in the tip of a sharp corner, gives it another in the nearest bay that has room.
pub(super) fn add_side_door(walls: &mut [Wall], building: &Building, around: &dyn Surroundings) {
    let Some(own) = walls.iter().find(|wall| wall.door_bay.is_some()).map(|wall| wall.doors[0]) else { return };
    if own.leads_into(&building.footprint) {
        return;
    }
    let mut choices: Vec<(usize, u32, Door)> = Vec::new();
    for (number, wall) in walls.iter().enumerate().filter(|(_, wall)| !wall.is_party) {
        let size = size(building, wall.bay_width());
        for bay in (0..wall.bays).filter(|&bay| !wall.has_door_in(bay) && size.x < wall.bay_width()) {
            choices.push((
                number,
                bay,
                Door { at: wall.at(f64::from(bay) + 0.5), outward: wall.outward(), size, room: 0.0 },
            ));
        }
    }
    let cost = |&(wall, _, door): &(usize, u32, Door)| (!walls[wall].is_front, door.at.distance(own.at).to_bits());
    choices.sort_by_key(cost);
    let will_do = |&(wall, bay, door): &(usize, u32, Door)| {
        door.leads_into(&building.footprint) && walls[wall].doorstep(bay, building, around).is_some()
    };
    if let Some((wall, _, door)) = choices.into_iter().find(will_do) {
        walls[wall].doors.push(door);
    }
}

pub(super) fn size(building: &Building, bay: f64) -> Point {
    let wanted = if building.is_civic() { CIVIC_M } else { Point::new(building.style.door.0, building.style.door.1) };
    let storey = building.level(if building.is_civic() { building.floors } else { 1 }) - building.base;
    let size = wanted.min(Point::new(bay, storey) - MARGINS_M);
    size.with_x(size.x.max(NARROWEST_M))
}

pub(super) fn is_on((a, b): Edge, door: Point) -> bool {
    line::closest_on_segment(a, b, door).distance(door) < ON_WALL_M
}
