//! Seats, and what a driver has before them.

use super::finishes::{ALLOY, DASHBOARD, DIAL, MIRROR, PLASTIC, SCREEN, UPHOLSTERY, VENT};
use super::solids::{block, cushion, disc, panel, polygon, tube};
use crate::geom::{Point, ring};
use crate::mesh::MeshBuilder;
use glam::DVec3;

/// How far a seat's back leans, in radians.
const RECLINE: f64 = 0.3;

/// Where a driver sits, in the vehicle's own space: x forward, y left and z up, from the ground under its middle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seat {
    pub hips: DVec3,
    pub eye: DVec3,
    /// The middle of the steering wheel.
    pub wheel: DVec3,
    pub wheel_radius: f64,
}

impl Seat {
    pub(super) fn at(hips: DVec3) -> Self {
        let (eye, wheel) = (hips + DVec3::new(-0.06, 0.0, 0.68), hips + DVec3::new(0.46, 0.0, 0.35));
        Self { hips, eye, wheel, wheel_radius: 0.18 }
    }

    pub(super) fn mirrored(self) -> Self {
        let [hips, eye, wheel] = [self.hips, self.eye, self.wheel].map(|at| at.with_y(-at.y));
        Self { hips, eye, wheel, ..self }
    }
}

pub fn front_seat(hips: DVec3, mesh: &mut MeshBuilder) {
    let DVec3 { x, y, z } = hips;
    block([x - 0.15, y - 0.24, z - 0.25], [x + 0.36, y + 0.24, z - 0.09], UPHOLSTERY, mesh);
    cushion(hips + DVec3::new(-0.26, 0.0, 0.2), [0.14, 0.5, 0.66], RECLINE, UPHOLSTERY, mesh);
    cushion(hips + DVec3::new(-0.33, 0.0, 0.62), [0.1, 0.24, 0.19], 0.1, UPHOLSTERY, mesh);
}

/// Half of it, out to `side`.
pub fn bench(hips: DVec3, side: f64, mesh: &mut MeshBuilder) {
    let DVec3 { x, y, z } = hips;
    block([x - 0.15, 0.0, z - 0.25], [x + 0.36, side, z - 0.05], UPHOLSTERY, mesh);
    block([x - 0.34, 0.0, z - 0.25], [x - 0.15, side, z + 0.47], UPHOLSTERY, mesh);
    block([x - 0.32, y - 0.11, z + 0.49], [x - 0.23, y + 0.11, z + 0.63], UPHOLSTERY, mesh);
}

/// Half of one, out to `side`, with its top running forward to the foot of the windscreen at `cowl`.
pub fn dashboard(seat: &Seat, cowl: DVec3, side: f64, mesh: &mut MeshBuilder) {
    let (x, top) = (seat.wheel.x + 0.17, cowl.z);
    let profile =
        [(cowl.x, top - 0.02, 0.0), (x + 0.08, top, -0.2), (x, top - 0.05, -2.0), (x + 0.02, top - 0.3, -9.0)];
    for pair in profile.windows(2) {
        let corner =
            |(x, z, lean): (f64, f64, f64), y: f64| (DVec3::new(x, y, z), DVec3::new(lean, 0.0, 1.0).normalize());
        let corners = [corner(pair[0], 0.0), corner(pair[0], side), corner(pair[1], side), corner(pair[1], 0.0)];
        polygon(&corners, DASHBOARD, mesh);
    }
    let mut fascia = |[left, right]: [f64; 2], [low, high]: [f64; 2], finish| {
        panel([x - 0.003, left, top - low], [x - 0.003, right, top - high], DVec3::NEG_X, finish, mesh);
    };
    fascia([0.0, 0.11], [0.185, 0.065], SCREEN);
    fascia([side - 0.16, side - 0.05], [0.14, 0.08], VENT);
    fascia([0.0, side], [0.21, 0.2], ALLOY);
    block([seat.hips.x - 0.1, 0.0, seat.hips.z - 0.25], [x + 0.1, 0.1, seat.hips.z + 0.06], DASHBOARD, mesh);
}

/// The steering wheel, and the dials behind it.
pub fn controls(seat: &Seat, mesh: &mut MeshBuilder) {
    const RAKE: f64 = 0.38;
    let (hub, up) = (seat.wheel, DVec3::new(RAKE, 0.0, 1.0).normalize());
    let (column, on_rim) = (DVec3::Y.cross(up), |at: Point| hub + DVec3::Y * at.x + up * at.y);
    let rim: Vec<Point> = ring::circle(Point::ZERO, 1.0, 16);
    for ((a, b), (c, d)) in ring::edges(&rim).flat_map(|edge| ring::edges(&GRIP).map(move |grip| (edge, grip))) {
        let corner = |spoke: Point, grip: Point| {
            let normal = (on_rim(spoke) - hub) * grip.x + column * grip.y;
            (on_rim(spoke * seat.wheel_radius) + normal * 0.019, normal)
        };
        polygon(&[corner(a, c), corner(b, c), corner(b, d), corner(a, d)], PLASTIC, mesh);
    }
    for spoke in [Point::X, Point::NEG_X, Point::NEG_Y] {
        tube(&[hub + column * 0.03, on_rim(spoke * seat.wheel_radius)], 0.02, PLASTIC, mesh);
    }
    mesh.rod((hub, 0.065), (hub + column * 0.22, 0.045), 8, PLASTIC);
    disc(hub, -column, 0.066, 8, DASHBOARD, mesh);

    let binnacle = hub + DVec3::new(0.24, 0.0, 0.075);
    cushion(binnacle, [0.18, 0.36, 0.15], 0.0, DASHBOARD, mesh);
    for side in [-0.068, 0.068] {
        let middle = binnacle + DVec3::new(-0.092, side, 0.0);
        disc(middle, DVec3::NEG_X, 0.052, 10, DIAL, mesh);
        disc(middle - DVec3::X * 0.001, DVec3::NEG_X, 0.045, 10, VENT, mesh);
        let needle = [(0.004, -0.004), (-0.004, 0.004), (0.03, 0.027)];
        polygon(&needle.map(|(y, z)| (middle + DVec3::new(-0.002, y, z), DVec3::NEG_X)), DIAL, mesh);
    }
}

/// The section of a steering wheel's rim.
const GRIP: [Point; 3] = [Point::new(0.0, -1.0), Point::new(0.87, 0.5), Point::new(-0.87, 0.5)];

/// Half of the one that hangs from the top of the windscreen.
pub fn rear_view_mirror(mount: DVec3, mesh: &mut MeshBuilder) {
    let DVec3 { x, z, .. } = mount;
    block([x - 0.03, 0.0, z - 0.075], [x, 0.1, z - 0.02], PLASTIC, mesh);
    block([x - 0.02, 0.0, z - 0.02], [x - 0.005, 0.012, z], PLASTIC, mesh);
    panel([x - 0.032, 0.0, z - 0.07], [x - 0.032, 0.094, z - 0.025], DVec3::NEG_X, MIRROR, mesh);
}
