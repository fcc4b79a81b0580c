//! The plans of the Gothic and the Classical manner.

use super::{Architect, LAP_M, centred, span};
use crate::city::plan::landmark::{Cap, Form, Role};
use crate::geom::{Bounds, Point};

/// How far a flagstaff rises over battlements.
const FLAGSTAFF_M: f64 = 7.0;

impl Architect {
    /// A nave and an apse behind a tower or two. A larger one has a transept, and then aisles.
    pub fn church(&mut self) {
        let (width, length) = (self.sized(9.0, 24.0), self.about(19.0, 47.0));
        let (has_transept, has_aisles) = (width > 12.5, width > 16.0);
        let nave = if has_aisles { 0.42 * width } else { (0.8 * width).min(8.4) };
        let floors = if has_aisles { 3 } else { 2 };
        self.design.storey = if has_aisles { 0.22 * width } else { self.sized(3.3, 5.4) };
        let has_twin_towers = self.random.chance(0.45) && has_aisles;
        let tower = if has_twin_towers { 0.27 * width } else { 0.7 * nave };
        let (front, apse) = (if has_twin_towers { 0.8 } else { tower - LAP_M }, 0.42 * nave);
        let (back, rise) = (length - apse, self.rise(nave));
        self.add(Role::Hall, centred(nave, [front, back]), floors, Cap::GableFront, rise);
        self.add(Role::Apse, Bounds::around(Point::Y * back, apse), floors, Cap::Cone, 0.75 * rise).form =
            Form::Round(8);
        let crossing = back - 0.85 * nave;
        let has_dome = self.random.chance(0.7) && !self.is_gothic();
        if has_transept {
            let transept = centred(width, [crossing - nave / 2.0, crossing + nave / 2.0]);
            self.add(Role::Wing, transept, floors, Cap::GableAcross, rise);
            if has_dome {
                let drum = Bounds::around(Point::Y * crossing, 0.47 * nave);
                self.tower(Role::Drum, drum, floors + if has_aisles { 1 } else { 2 }, Cap::Dome).form = Form::Round(12);
            }
        }
        let caps = if self.is_gothic() {
            &[Cap::Spire, Cap::Spire, Cap::Spire, Cap::Pinnacles, Cap::Pyramid][..]
        } else {
            &[Cap::Cupola, Cap::Pyramid, Cap::Cupola]
        };
        let mut cap = self.random.pick(caps);
        if has_aisles && self.is_gothic() && !has_twin_towers {
            // A town is known from afar by its great church.
            cap = Cap::Spire;
        }
        for side in [-1.0, 1.0] {
            let inner = side * (nave / 2.0 - LAP_M);
            if has_aisles {
                let start = if has_twin_towers { tower - LAP_M } else { front + 0.6 };
                let aisle = span([inner, side * 0.43 * width], [start, crossing - nave / 2.0 + LAP_M]);
                self.add(Role::Aisle, aisle, 1, Cap::Own, 0.5 * aisle.size().x);
            }
            if has_twin_towers {
                self.tower(Role::Tower, span([inner, inner + side * tower], [0.0, tower]), floors + 3, cap);
            }
        }
        if has_twin_towers {
            self.design.door.y = front;
        } else {
            let is_squat = self.random.chance(0.4) && !has_transept;
            self.tower(Role::Tower, centred(tower, [0.0, tower]), floors + if is_squat { 2 } else { 3 }, cap);
        }
    }

    /// A broad front between pavilions, with a belfry before it or a portico and a cupola.
    pub fn town_hall(&mut self) {
        let (width, depth, tower) = (self.about(20.0, 44.0), self.sized(11.0, 16.0), self.sized(5.0, 7.0));
        let floors = if self.size > 0.5 { 3 } else { 2 };
        self.design.storey = 4.6;
        self.add(Role::Hall, centred(width, [0.0, depth]), floors, Cap::Hip, self.rise(depth).min(7.0));
        if width > 27.0 {
            let (pavilion, cap) = (self.sized(6.0, 8.5), if self.is_gothic() { Cap::GableFront } else { Cap::Hip });
            for side in [-1.0, 1.0] {
                let across = [side * (width / 2.0 + 0.5 - pavilion), side * (width / 2.0 + 0.5)];
                self.add(Role::Wing, span(across, [-1.8, depth + 1.0]), floors, cap, 1.2 * self.rise(pavilion));
            }
        }
        if self.is_gothic() {
            let cap = self.random.pick(&[Cap::Cupola, Cap::Spire, Cap::Pyramid]);
            self.tower(Role::Tower, centred(tower, [-1.5, tower - 1.5]), floors + 3, cap);
            (self.design.door.y, self.design.porch) = (-1.5, Point::new(tower + 0.6, 3.0));
        } else {
            self.tower(Role::Tower, Bounds::around(Point::Y * depth / 2.0, tower / 2.0), floors + 2, Cap::Cupola);
            self.design.porch = Point::new(self.sized(10.0, 16.5), 3.6);
        }
    }

    /// A range of classrooms, with gabled wings round a playground and a bell on the ridge.
    pub fn school(&mut self) {
        const RANGE_M: f64 = 9.0;
        let (width, yard, wing) = (self.about(23.0, 50.0), self.about(2.5, 13.0).max(2.0), self.sized(6.0, 9.0));
        let floors = if self.size > 0.3 { 2 } else { 1 };
        self.design.storey = 4.4;
        let (back, rise) = (yard + RANGE_M, self.rise(RANGE_M).clamp(3.0, 4.2));
        self.add(Role::Hall, centred(width - 1.0, [yard, back]), floors, Cap::GableAcross, rise);
        for side in [-1.0, 1.0] {
            let area = span([side * (width / 2.0 - wing), side * width / 2.0], [0.0, back + 1.0]);
            self.add(Role::Wing, area, floors, Cap::GableFront, rise + 0.3);
        }
        self.design.door.y = yard - 1.4;
        self.add(Role::Entrance, centred(5.0, [yard - 1.4, yard + RANGE_M / 2.0]), floors, Cap::GableFront, 0.8 * rise);
        self.tower(Role::Turret, Bounds::around(Point::Y * (yard + RANGE_M / 2.0), 1.2), floors + 1, Cap::Cupola);
    }

    /// A vaulted booking hall between low wings, a clock tower at one end, and a train shed behind.
    pub fn station(&mut self) {
        const DEPTH_M: f64 = 10.0;
        const END_M: f64 = 5.4;
        let (width, hall, shed) = (self.about(32.0, 70.0), self.sized(11.0, 19.0), self.sized(10.0, 21.0).max(9.5));
        self.design.storey = self.sized(4.8, 6.2);
        self.add(Role::Hall, centred(hall, [0.0, DEPTH_M + 0.6]), 2, Cap::VaultFront, 0.33 * hall);
        self.add(Role::Wing, centred(width - 1.0, [1.5, DEPTH_M]), 1, Cap::Hip, 2.4);
        let side = self.random.pick(&[-1.0, 1.0]);
        let cap = self.random.pick(&[Cap::Pyramid, Cap::Cupola]);
        let tower = span([side * width / 2.0, side * (width / 2.0 - END_M)], [0.6, 0.6 + END_M]);
        self.tower(Role::Tower, tower, 4, cap);
        let pavilion = span([-side * width / 2.0, -side * (width / 2.0 - END_M - 1.5)], [0.6, DEPTH_M + 0.4]);
        self.add(Role::Wing, pavilion, 2, Cap::Hip, self.rise(END_M + 1.5));
        let platforms = centred(width - 2.0, [DEPTH_M - LAP_M, DEPTH_M + shed]);
        self.add(Role::Shed, platforms, 1, Cap::VaultAcross, 0.42 * shed);
        self.design.porch = Point::new(hall, 3.2);
    }

    /// One room with a clerestory and a lantern, and an arcade along its front.
    pub fn market_hall(&mut self) {
        let (width, depth) = (self.about(19.0, 42.0), self.about(12.0, 23.0));
        self.design.storey = self.sized(4.8, 5.8);
        let (outer, aisle) = (centred(width, [0.0, depth]), 0.2 * depth);
        self.add(Role::Aisle, outer, 1, Cap::Own, 0.55 * aisle);
        self.add(Role::Hall, outer.grown(-aisle), 2, Cap::Own, 0.17 * depth + 1.5);
        self.design.porch = Point::new(width, 3.8);
    }

    /// A curtain wall with a tower at each corner and a gatehouse, round a keep and a great hall.
    pub fn castle(&mut self) {
        const CURTAIN_M: f64 = 2.2;
        let (width, depth) = (self.about(24.0, 58.0), self.about(22.0, 48.0));
        let (radius, keep) = (self.sized(2.8, 4.6), self.sized(8.5, 15.0));
        self.design.storey = self.sized(3.5, 4.4);
        let walls = centred(width, [0.0, depth]);
        self.add(Role::Enclosure, walls, 2, Cap::Battlements, 1.9).ring = Some(CURTAIN_M);
        let cap = if self.is_gothic() { Cap::Cone } else { Cap::Battlements };
        for corner in walls.grown(-1.0).corners() {
            let floors = self.random.pick(&[3, 3, 4]);
            self.tower(Role::Turret, Bounds::around(corner, radius), floors, cap).form = Form::Round(14);
        }
        self.add(Role::Entrance, centred(7.0, [-1.2, 5.0]), 3, Cap::Battlements, 1.9);
        for side in [-1.0, 1.0] {
            let flank = Bounds::around(Point::new(side * 4.2, -0.4), 1.9);
            self.tower(Role::Turret, flank, 3, cap).form = Form::Round(10);
        }
        let (side, back) = (self.random.pick(&[-1.0, 1.0]), depth - CURTAIN_M + LAP_M);
        let centre = Point::new(side * 0.12 * width, back - keep / 2.0);
        self.add(Role::Tower, Bounds::around(centre, keep / 2.0), 6, Cap::Own, 3.0 + FLAGSTAFF_M);
        if width > 34.0 {
            let wall = width / 2.0 - CURTAIN_M + LAP_M;
            let hall = span([-side * wall, -side * (wall - 8.0)], [radius + 3.0, back - radius - 1.0]);
            self.add(Role::Hall, hall, 2, Cap::GableFront, self.rise(8.0) + 1.0);
        }
        (self.design.door.y, self.design.porch) = (-1.2, Point::new(3.6, 1.8));
    }

    /// A tapering tower on an octagonal base, with the keeper's house beside it.
    pub fn lighthouse(&mut self) {
        let (base, floors) = (self.sized(3.2, 4.0), self.about(6.0, 9.0).round() as u32);
        self.design.storey = 3.4;
        let centre = Point::Y * base;
        self.add(Role::Entrance, Bounds::around(centre, base), 1, Cap::Own, 0.5).form = Form::Round(8);
        // Only the width of its top is solid all the way up.
        self.add(Role::Tower, Bounds::around(centre, 0.52 * base), floors, Cap::Own, 7.0).form = Form::Round(20);
        if self.size > 0.1 {
            let (side, length) = (self.random.pick(&[-1.0, 1.0]), self.sized(6.0, 10.0));
            let house = span([side * 0.6 * base, side * (base + length)], [base - 2.6, base + 2.6]);
            self.add(Role::Wing, house, 1, Cap::GableAcross, self.rise(5.2));
        }
        self.design.porch = Point::new(2.2, 0.9);
    }

    /// A bowl of stands round a pitch, which is 105 by 68 m in the largest.
    pub fn stadium(&mut self) {
        const RUN_OFF_M: f64 = 2.5;
        const LEAST_STANDS_M: f64 = 4.0;
        let (pitch, stands) =
            (Point::new(self.sized(60.0, 105.0), self.sized(38.0, 68.0)), self.sized(6.5, 21.0).max(LEAST_STANDS_M));
        let floors = self.sized(2.0, 4.0).round().max(2.0) as u32;
        self.design.storey = self.sized(2.9, 3.6);
        let size = pitch + 2.0 * (RUN_OFF_M + stands);
        let bowl = centred(size.x, [0.0, size.y]);
        // The rake hides a ring for each floor, the thinnest on top.
        for floor in (1..=floors).rev() {
            let thickness = 0.6 + (stands - 0.6) * f64::from(floors - floor) / f64::from(floors);
            let (role, masts) =
                if floor == floors { (Role::Enclosure, self.sized(12.0, 22.0).max(10.0)) } else { (Role::Aisle, 0.0) };
            let ring = self.add(role, bowl, floor, Cap::Own, masts);
            (ring.form, ring.ring) = (Form::Oval(stands + 4.0), Some(thickness));
        }
        self.add(Role::Entrance, centred(self.sized(12.0, 22.0).max(12.0), [-1.0, 0.5]), floors, Cap::Own, 1.6);
        (self.design.door.y, self.design.porch) = (-1.0, Point::new(self.sized(10.0, 18.0).max(10.0), 1.0));
    }
}
