//! A vehicle's state, packed into instances for `shaders/vehicle.vert`.
//!
//! An instance's tint holds two bytes of tilt, and a word whose meaning is the part's [`State`]. The shader ignores
//! its scale, which only grows the box that culling tests until that holds the tilted vehicle.

use super::fleet::{State, running_gear};
use super::paints::paint;
use crate::construction::Moment;
use crate::geom::Point;
use crate::mesh::{Colour, Instance, Mesh, Vertex, Vertices};
use crate::noise::Seed;
use crate::traffic::{Indicator, Vehicle};
use glam::{DAffine3, DMat3, DVec3};
use std::f64::consts::TAU;

/// Rise over run. Slopes are stored by their square roots, so that gentle ones are finely graded.
const STEEPEST: f64 = 0.5;
/// A mesh's box has room for this much of a slope along it and across it.
const ROOMY_SLOPE: f64 = 0.1;
/// What mirrors, signs and its shade add to a vehicle's size on each side.
const FITTINGS_M: DVec3 = DVec3::new(0.3, 0.32, 0.15);
/// In radians.
const FULL_LOCK: f64 = 0.7;
/// The slope that the springs give for each m/s², along and across.
const COMPLIANCE: Point = Point::new(0.0028, 0.006);
const MOST_SWAY: f64 = 0.025;
const BLINKS_PER_SECOND: f64 = 1.5;
/// No slope has this byte. It takes the place of the one across.
const IN_A_TUNNEL: u8 = 255;

/// All that is drawn of one vehicle.
pub struct Pose {
    /// From the origin of its batch.
    pub offset: DVec3,
    pub heading: Point,
    pub size: DVec3,
    /// The slopes of its wheels' plane and of its body.
    pub ground: Point,
    pub body: Point,
    pub paint: Colour,
    /// From the lowest bit: headlights, brakes, and the left and right indicators.
    pub lamps: u8,
    /// In radians.
    pub spin: f64,
    pub steering: f64,
    pub plate: u16,
    pub route: u16,
    pub label: u32,
    /// Whether a tunnel keeps the daylight off it.
    pub is_in_tunnel: bool,
}

impl Pose {
    pub fn of(vehicle: &Vehicle, moment: &Moment, label: u32) -> Self {
        let ([rear, front], radius) = running_gear(vehicle.model).unwrap_or(([0.0; 2], 1.0));
        let phase = moment.seconds * BLINKS_PER_SECOND + Seed(vehicle.looks).named("blink").unit();
        let blinks = |side: Indicator| vehicle.indicator == side && phase.rem_euclid(1.0) < 0.5;
        let lit = [moment.is_dark, vehicle.is_braking, blinks(Indicator::Left), blinks(Indicator::Right)];
        let lamps = lit.into_iter().enumerate().map(|(bit, is_lit)| u8::from(is_lit) << bit).sum();
        Self {
            offset: vehicle.position - moment.origin,
            heading: vehicle.heading,
            size: vehicle.size,
            ground: vehicle.slope,
            body: body_slope(vehicle),
            paint: paint(vehicle.model, vehicle.looks, vehicle.route),
            lamps: if vehicle.is_parked { 0 } else { lamps },
            spin: vehicle.odometer / radius,
            steering: libm::atan(vehicle.curvature * (front - rear)),
            plate: plate_number(vehicle.looks),
            route: vehicle.route.filter(|_| !vehicle.is_parked).unwrap_or(0),
            label,
            is_in_tunnel: false,
        }
    }

    pub fn instance(&self, state: State) -> Instance {
        let [high, low] = match state {
            State::PaintAndLamps => {
                let [_, red, green, blue] = self.paint.0.to_be_bytes();
                [red & 0xF0 | green >> 4, blue & 0xF0 | self.lamps]
            }
            State::SpinAndSteering => {
                [((self.spin / TAU).rem_euclid(1.0) * 256.0) as u8, signed(self.steering / FULL_LOCK)]
            }
            State::PlateNumber => self.plate.to_be_bytes(),
            State::RouteNumber => self.route.to_be_bytes(),
        };
        let slope = if state == State::SpinAndSteering { self.ground } else { self.body };
        let [along, across] = slope.to_array().map(|it| signed((it.abs() / STEEPEST).sqrt().copysign(it)));
        let steepness = slope.abs().min(Point::splat(STEEPEST)) * self.size.truncate();
        let room = (1.1 * steepness.element_sum() / (ROOMY_SLOPE * self.size.truncate().element_sum())).max(1.0);
        Instance {
            tint: [along, if self.is_in_tunnel { IN_A_TUNNEL } else { across }, high, low],
            label: self.label,
            ..Instance::new(self.offset, self.heading, room, Colour::WHITE)
        }
    }
}

/// From −1 to 1, as a byte in which 127 is 0.
fn signed(share: f64) -> u8 {
    (127.0 + 127.0 * share.clamp(-1.0, 1.0)).round() as u8
}

pub fn plate_number(looks: u64) -> u16 {
    (Seed(looks).named("plate").unit() * 65536.0) as u16
}

/// The nose dips under braking, and the body leans out of a bend.
fn body_slope(vehicle: &Vehicle) -> Point {
    let acceleration = Point::new(vehicle.acceleration, vehicle.speed * vehicle.speed * vehicle.curvature);
    // A long vehicle's ends move no farther than a car's.
    let stiffness = (vehicle.size.x / 4.5).max(1.0);
    vehicle.slope + (acceleration * COMPLIANCE).clamp_length_max(MOST_SWAY) / stiffness
}

/// The axes of what stands on a slope, with x forward.
pub fn tilt(slope: Point) -> DMat3 {
    let (forward, up) = (DVec3::new(1.0, 0.0, slope.x).normalize(), (-slope).extend(1.0).normalize());
    DMat3::from_cols(forward, up.cross(forward), up)
}

/// From the space of a vehicle's body to the world.
pub fn body_pose(vehicle: &Vehicle) -> DAffine3 {
    let turn = DMat3::from_cols(vehicle.heading.extend(0.0), vehicle.heading.perp().extend(0.0), DVec3::Z);
    DAffine3::from_mat3_translation(turn * tilt(body_slope(vehicle)), vehicle.position)
}

/// A part of a vehicle of some size, with two unused vertices that stretch its box.
pub fn with_room_to_tilt(mesh: &Mesh, size: DVec3) -> Mesh {
    let Vertices::Standard(vertices) = mesh.vertices() else { return mesh.clone() };
    let half = (size.truncate() / 2.0).extend(size.z) + FITTINGS_M;
    let (lean, dip) = (2.0 * ROOMY_SLOPE * half.z, ROOMY_SLOPE * (half.x + half.y));
    let max = half + DVec3::new(lean, 2.0 * lean, dip);
    let corners = [(-max).with_z(-dip), max].map(|at| Vertex { position: at.as_vec3().into(), ..Vertex::default() });
    Mesh::new([vertices, &corners[..]].concat(), mesh.indices().to_vec())
}
