//! The plans of the Modern manner: boxes of different heights, set off by a slim tower.

use super::{Architect, LAP_M, centred, span};
use crate::city::plan::landmark::{Cap, Part, Role};
use crate::geom::{Bounds, Point};

const FASCIA_M: f64 = 0.45;
/// The cross on a bell tower.
const CROSS_M: f64 = 4.5;

impl Architect {
    fn flat_roofed(&mut self, role: Role, area: Bounds, floors: u32) -> &mut Part {
        self.add(role, area, floors, Cap::Flat, FASCIA_M)
    }

    /// A roof like a tent, and a bell tower at the end of a low passage.
    pub fn modern_church(&mut self) {
        let (width, length, side) = (self.sized(10.0, 20.0), self.about(17.0, 34.0), self.random.pick(&[-1.0, 1.0]));
        self.design.storey = 3.2;
        self.add(Role::Hall, centred(width, [0.0, length]), 1, Cap::GableFront, 0.85 * width);
        let beside = |from: f64, to: f64| [from, to].map(|out| side * (width / 2.0 + out));
        self.flat_roofed(Role::Wing, span(beside(-LAP_M, 3.0 + LAP_M), [1.6, 4.0]), 1);
        let floors = self.sized(6.0, 10.0).round() as u32;
        self.add(Role::Tower, span(beside(3.0, 6.4), [1.0, 4.6]), floors, Cap::Own, CROSS_M);
    }

    /// A slab of offices behind a glazed council chamber, with a clock tower at one end.
    pub fn modern_town_hall(&mut self) {
        const CHAMBER_M: f64 = 4.5;
        let (width, side) = (self.about(20.0, 44.0), self.random.pick(&[-1.0, 1.0]));
        let floors = self.sized(3.0, 5.0).round() as u32;
        self.design.storey = 3.7;
        self.flat_roofed(Role::Wing, centred(width, [CHAMBER_M, CHAMBER_M + self.sized(9.0, 13.0)]), floors);
        self.flat_roofed(Role::Hall, centred(0.5 * width, [0.0, CHAMBER_M + LAP_M]), 2);
        let across = [-2.0, 2.6].map(|out| side * (width / 2.0 + out));
        self.flat_roofed(Role::Tower, span(across, [2.0, 6.6]), floors + 4);
        self.design.porch = Point::new(7.0, 2.6);
    }

    /// Classrooms between a gymnasium and a low wing, round a playground.
    pub fn modern_school(&mut self) {
        let (width, yard, wing) = (self.about(25.0, 54.0), self.about(3.0, 13.0).max(2.5), self.sized(6.5, 11.0));
        let (back, floors) = (yard + 9.0, if self.size > 0.5 { 3 } else { 2 });
        self.design.storey = 3.6;
        self.flat_roofed(Role::Wing, centred(width - 1.0, [yard, back]), floors);
        self.flat_roofed(Role::Hall, span([-width / 2.0, wing - width / 2.0], [0.0, back + 1.0]), 2);
        self.flat_roofed(Role::Wing, span([width / 2.0 - wing, width / 2.0], [0.0, back + 1.0]), 1);
        (self.design.door.y, self.design.porch) = (yard, Point::new(5.0, 2.0));
    }

    /// A glass booking hall in a low range, a clock tower at one end, and a train shed behind.
    pub fn modern_station(&mut self) {
        const DEPTH_M: f64 = 10.0;
        let (width, hall, shed) = (self.about(32.0, 70.0), self.sized(15.0, 27.0), self.sized(10.0, 21.0).max(9.5));
        let side = self.random.pick(&[-1.0, 1.0]);
        self.design.storey = self.sized(4.8, 5.6);
        self.flat_roofed(Role::Hall, centred(hall, [0.0, DEPTH_M + 0.6]), 2);
        self.flat_roofed(Role::Wing, centred(width - 1.0, [1.5, DEPTH_M]), 1);
        self.flat_roofed(Role::Tower, span([side * width / 2.0, side * (width / 2.0 - 4.0)], [0.0, 4.0]), 5);
        self.add(Role::Shed, centred(width - 2.0, [DEPTH_M - LAP_M, DEPTH_M + shed]), 1, Cap::VaultAcross, 0.42 * shed);
        self.design.porch = Point::new(hall, 3.6);
    }

    /// One room under three barrel vaults.
    pub fn modern_market_hall(&mut self) {
        const GUTTER_M: f64 = 0.8;
        let (width, depth) = (self.about(19.0, 42.0), self.about(12.0, 23.0));
        self.design.storey = self.sized(4.8, 5.8);
        self.flat_roofed(Role::Hall, centred(width, [0.0, depth]), 1);
        let bay = (width - GUTTER_M) / 3.0;
        for middle in [-bay, 0.0, bay] {
            let across = [-1.0, 1.0].map(|side| middle + side * (bay - GUTTER_M) / 2.0);
            self.add(Role::Aisle, span(across, [GUTTER_M, depth - GUTTER_M]), 1, Cap::VaultFront, 0.45 * bay);
        }
        self.design.porch = Point::new(width, 3.8);
    }
}
