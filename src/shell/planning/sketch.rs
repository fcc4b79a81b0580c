//! A floor as a list of spaces with uses, before it has walls and doors.

use super::space::Space;
use crate::geom::Polygon;
use crate::shell::RoomUse;

#[derive(Debug, Clone)]
pub struct Allotment {
    pub outline: Polygon,
    pub purpose: RoomUse,
    pub unit: Option<u32>,
    /// For a stair or a lift, the number of its core.
    pub core: Option<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Sketch {
    pub allotments: Vec<Allotment>,
    units: u32,
}

impl Sketch {
    /// The number of another home, shop or office.
    pub fn new_unit(&mut self) -> u32 {
        self.units += 1;
        self.units - 1
    }

    pub fn add(&mut self, outline: Polygon, purpose: RoomUse, unit: Option<u32>) {
        self.allotments.push(Allotment { outline, purpose, unit, core: None });
    }

    pub fn add_space(&mut self, space: Space, purpose: RoomUse, unit: u32) {
        self.add(space.outline.into(), purpose, Some(unit));
    }
}
