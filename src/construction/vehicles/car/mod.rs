//! Cars and vans: a lower body, and a cabin that stands on it.

mod cabin;
mod ends;
pub mod shapes;

use super::finishes::{CARPET, DOOR_TRIM, INDICATOR, PAINT, PLASTIC, VENT};
use super::hull::{Hull, Ring, Rounding, spline};
use super::shell::{Shell, View, chamfered, points, rectangle, reveal};
use super::solids::{block, panel};
use super::{Half, Level, Seat, interior};
use crate::geom::Point;
use glam::DVec3;
use shapes::{Shape, Tail};

/// How much lower the deck is at the sides than along the middle.
const CAMBER_M: f64 = 0.055;
/// Arches and handles stand this far out from the sides.
const PROUD_M: f64 = 0.012;
/// From a side to the inside of a door.
const DOOR_M: f64 = 0.15;

pub struct Car {
    pub shape: &'static Shape,
    pub size: DVec3,
    pub is_taxi: bool,
}

impl Car {
    pub fn seat(&self) -> Seat {
        Seat::at(DVec3::new(self.shape.hips.0, 0.41 * self.half_width(), self.shape.hips.1))
    }

    fn half_width(&self) -> f64 {
        self.size.y / 2.0 - PROUD_M
    }

    fn is_van(&self) -> bool {
        self.shape.tail == Tail::Doors
    }

    fn deck(&self, point: Point) -> f64 {
        spline(self.shape.deck, point.x) - CAMBER_M * (point.y / self.half_width()).powi(2)
    }

    fn waist(&self, x: f64) -> f64 {
        self.deck(Point::new(x, self.half_width()))
    }

    fn tail_rounding(&self) -> Rounding {
        if self.is_van() { Rounding::new(0.02, 0.1, 0.1) } else { Rounding::new(0.08, 0.3, 0.24) }
    }

    pub fn build(&self, half: &mut Half) {
        let (shape, outside) = (self.shape, self.size.y / 2.0);
        let mut shell = self.lower_body(half.level);
        let lip = if shape.is_clad { PLASTIC } else { PAINT };
        for axle in shape.wheels.axles {
            shape.wheels.open_arch(axle, outside, lip, &mut shell, half);
        }
        shape.wheels.build(if half.is_fine() { outside - 0.012 } else { outside }, half);
        let ends = [0.3 - self.size.x / 2.0, self.size.x / 2.0 - 0.3];
        half.underside(ends, shape.wheels.well(outside), [shape.clearance - 0.03, shape.clearance + 0.05]);
        if half.is_fine() {
            self.furnish(&mut shell, half);
            self.doors(&mut shell, half);
        }
        if shape.is_clad && half.level <= Level::Medium {
            shell.cover(View::Side, &rectangle(shape.wheels.axles, [0.0, shape.clearance + 0.12]), 1, PLASTIC);
        }
        self.nose(&mut shell, half);
        self.tail(&mut shell, half);
        self.cabin(&shell, half);
        shell.build(&mut half.body);
    }

    fn lower_body(&self, level: Level) -> Shell {
        // Each ring's rise, and how far it is drawn in at the tail, the nose and the side.
        const RINGS: [(f64, [f64; 3], Level); 8] = [
            (0.0, [0.16, 0.09, 0.06], Level::Medium),
            (0.14, [0.035, 0.015, 0.03], Level::Fine),
            (0.42, [0.0, 0.0, 0.012], Level::Far),
            (0.52, [0.04, 0.008, 0.004], Level::Fine),
            (0.68, [0.042, 0.02, 0.0], Level::Fine),
            (0.8, [0.05, 0.04, 0.01], Level::Far),
            (0.94, [0.07, 0.1, 0.045], Level::Fine),
            (1.0, [0.13, 0.2, 0.085], Level::Medium),
        ];
        // Number plates make up the length.
        let (end, tuck) = (self.size.x / 2.0 - 0.01, if self.is_van() { 0.25 } else { 1.0 });
        let ring = |(rise, [tail, nose, side], kept_to): (f64, [f64; 3], Level)| Ring {
            rise,
            ends: [tail * tuck - end, end - nose],
            half_width: self.half_width() - side * if rise > 0.5 { tuck } else { 1.0 },
            kept_to,
        };
        // With no points between its ends, the deck must stay up under the windscreen.
        let farthest = if level == Level::Far { self.shape.screen_feet[1] + 0.4 } else { end };
        let hull = Hull {
            rings: RINGS.map(ring).into(),
            roundings: [self.tail_rounding(), Rounding::new(0.12, 0.4, 0.3)],
            floor: &|_| if level == Level::Far { self.shape.clearance / 2.0 } else { self.shape.clearance },
            top: &|point| self.deck(point.with_x(point.x.min(farthest))),
            panels: [4, 2, 2, 1],
        };
        hull.shell(level, PAINT)
    }

    fn doors(&self, shell: &mut Shell, half: &mut Half) {
        let (shape, sill) = (self.shape, self.shape.clearance + 0.13);
        let [rear_axle, front_axle] = shape.wheels.axles;
        let arch = shape.wheels.radius + 0.14;
        let hinge = (shape.screen_feet[1] - 0.28).min(front_axle - arch);
        let top = |x: f64| (x, self.waist(x) + 0.02);
        let mut outline = vec![top(shape.screen_feet[1] - 0.36), (hinge, self.waist(hinge) - 0.2), (hinge, sill)];
        let sliding_door = [-0.85].into_iter().filter(|_| self.is_van() && half.is_kerbside);
        let edges: Vec<f64> = shape.doors.iter().copied().chain(sliding_door).collect();
        for (i, &edge) in edges.iter().enumerate() {
            if i + 1 < edges.len() {
                shell.seam(View::Side, &[top(edge), (edge + 0.04, sill)]);
            } else if edge < rear_axle + arch {
                let over_arch = shape.wheels.headroom() + 0.1;
                outline.extend([(rear_axle + arch + 0.02, sill), (rear_axle + arch - 0.06, over_arch - 0.2)]);
                outline.extend([(edge, over_arch), top(edge - 0.03)]);
            } else {
                outline.extend([(edge + 0.04, sill), top(edge)]);
            }
            let (x, z) = (edge + 0.2, self.waist(edge) - 0.14);
            let side = shell.surface(View::Side, (x, z)).y;
            shell.cover(View::Side, &rectangle([x - 0.05, x + 0.05], [z - 0.028, z + 0.022]), 1, VENT);
            let handle = if shape.is_clad { PLASTIC } else { PAINT };
            block([x - 0.095, side - 0.01, z - 0.012], [x + 0.095, side + 0.018, z + 0.016], handle, &mut half.body);
        }
        shell.seam(View::Side, &outline);
        let (x, z) = (hinge + 0.09, self.waist(hinge) - 0.13);
        shell.cover(View::Side, &rectangle([x, x + 0.06], [z, z + 0.022]), 1, INDICATOR);

        let (cowl, nose, side) = (shape.screen_feet[1], self.size.x / 2.0, self.half_width());
        let bonnet = [(cowl - 0.2, side - 0.13), (nose - 0.55, side - 0.22), (nose - 0.27, 0.42), (nose - 0.2, -0.01)];
        shell.seam(View::Top, &bonnet);
        if half.is_kerbside && !self.is_van() {
            let (x, z) = (rear_axle - 0.3, self.waist(rear_axle) - 0.23);
            let flap = chamfered(&rectangle([x - 0.08, x + 0.08], [z, z + 0.13]), 0.03);
            let flap: Vec<(f64, f64)> = flap.iter().chain(&flap[..1]).map(|&it| it.into()).collect();
            shell.seam(View::Side, &flap);
        }
    }

    /// Opens the deck under the cabin, and puts in the floor and the seats.
    fn furnish(&self, shell: &mut Shell, half: &mut Half) {
        let (shape, seat, side) = (self.shape, self.seat(), self.half_width() - DOOR_M);
        let [tail, cowl] = shape.screen_feet;
        let bench = seat.hips - DVec3::X * 0.8;
        let back = if self.is_van() { shape.doors[0] - 0.05 } else { bench.x - 0.34 };
        let (front, floor) = (seat.wheel.x + 0.3, seat.hips.z - 0.25);
        let edges = shell.open(View::Top, &rectangle([back, front], [-0.1, side]));
        reveal(&edges, |at| at.with_z(floor), DOOR_TRIM, &mut half.body);
        panel([back, 0.0, floor], [front, side, floor], DVec3::Z, CARPET, &mut half.body);
        // What is left of the deck under the glass is the parcel shelf, the sills and the top of the dashboard.
        let rim = self.half_width() - if self.is_van() { 0.02 } else { 0.075 };
        let shelf = if self.is_van() { back - 0.45 } else { tail };
        let under_glass = [(shelf + 0.08, -0.1), (shelf + 0.14, rim - 0.2), (shelf + 0.45, rim), (cowl - 0.36, rim)];
        let scuttle = [(cowl - 0.1, rim - 0.08), (cowl + 0.02, 0.4), (cowl + 0.07, -0.1)];
        shell.cut(View::Top, &points(&[&under_glass[..], &scuttle].concat())).build_as(PLASTIC, &mut half.body);

        let mesh = &mut half.body;
        interior::front_seat(seat.hips, mesh);
        interior::dashboard(&seat, DVec3::new(cowl - 0.25, 0.0, self.deck(Point::X * cowl) + 0.01), side, mesh);
        if self.is_van() {
            panel([back, 0.0, floor], [back, side + 0.03, self.size.z - 0.12], DVec3::X, DOOR_TRIM, mesh);
        } else {
            interior::bench(bench, side, mesh);
        }
        if !half.is_kerbside {
            interior::controls(&seat, mesh);
        }
    }
}
