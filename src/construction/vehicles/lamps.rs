//! The light of a vehicle's lamps.

use super::finishes::Role;
use super::fleet::Part;
use super::{Level, body_pose};
use crate::construction::Constructor;
use crate::geom::{Point, smoothstep};
use crate::mesh::Vertices;
use crate::noise::Seed;
use crate::scene::{Light, Optics};
use crate::traffic::{Vehicle, VehicleKind};
use glam::{DVec3, FloatExt, Vec3};

const HALOGEN: Vec3 = Vec3::new(1.0, 0.84, 0.58);
const DIODES: Vec3 = Vec3::new(0.84, 0.9, 1.0);
const RED: Vec3 = Vec3::new(1.0, 0.02, 0.008);
/// How far round from its axis a lens shows, in degrees.
const LENS_ANGLES: [f64; 2] = [95.0, 150.0];

/// The middles of a model's left headlamp and tail lamp.
pub type Lenses = [DVec3; 2];

/// None if it lacks either.
pub fn find_lenses(parts: &[Part]) -> Option<Lenses> {
    let middle = |role: Role| {
        let (mut sum, mut count) = (Vec3::ZERO, 0.0);
        for part in parts.iter().filter(|part| part.level == Level::Medium) {
            let Vertices::Standard(vertices) = part.mesh.vertices() else { continue };
            for vertex in vertices.iter().filter(|it| it.detail[1] == role as u8 && it.position[1] > 0.0) {
                (sum, count) = (sum + Vec3::from(vertex.position), count + 1.0);
            }
        }
        (count > 0.0).then(|| (sum / count).as_dvec3())
    };
    Some([middle(Role::Headlamp)?, middle(Role::TailLamp)?])
}

fn is_lit(vehicle: &Vehicle) -> bool {
    !vehicle.is_parked && vehicle.kind != VehicleKind::Bicycle
}

fn white_of(vehicle: &Vehicle) -> Vec3 {
    Seed(vehicle.looks).named("headlamps").pick(&[HALOGEN, DIODES])
}

/// One dipped beam for both lamps, in the world. It starts a little high, or it would only graze the road.
pub fn headlight(vehicle: &Vehicle) -> Option<Light> {
    const HEIGHT_M: f64 = 0.95;
    const DIP: f64 = 0.17;
    const ANGLE: f64 = 34.0;
    const RANGE_M: f64 = 28.0;
    /// In street lamps. Few of a queue's lights cast shadows, and at full strength they would bleach each car ahead.
    const STRENGTHS: [f64; 2] = [0.8, 2.6];
    const FULL_FROM_M_PER_S: f64 = 9.0;
    if !is_lit(vehicle) {
        return None;
    }
    let strength = STRENGTHS[0].lerp(STRENGTHS[1], smoothstep(0.0, FULL_FROM_M_PER_S, vehicle.speed.abs()));
    let (at, colour) = (DVec3::new(vehicle.size.x / 2.0 + 0.05, 0.0, HEIGHT_M), white_of(vehicle) * strength as f32);
    let optics = Optics { spread: Point::Y * 1.1, has_shadow: true, ..Optics::default() };
    let beam = Light { optics, ..Light::nightly(at, DVec3::new(1.0, 0.0, -DIP), ANGLE, RANGE_M, colour) };
    Some(beam.transformed(&body_pose(vehicle)))
}

/// The red that its tail lamps throw on the road and on whoever is behind, in the world.
pub fn tail_light(vehicle: &Vehicle) -> Light {
    let (at, strength) =
        (DVec3::new(-vehicle.size.x / 2.0 - 0.1, 0.0, 0.8), if vehicle.is_braking { 0.045 } else { 0.012 });
    Light::nightly(at, DVec3::NEG_X, 176.0, 4.5, RED * strength).transformed(&body_pose(vehicle))
}

impl Constructor {
    /// The pair of lamps that faces an eye, as lights that only glow, in the world.
    pub fn vehicle_glows(&self, vehicle: &Vehicle, eye: DVec3) -> Option<[Light; 2]> {
        if !is_lit(vehicle) {
            return None;
        }
        let usual = [0.5, -0.5].map(|end| DVec3::new(end * vehicle.size.x, 0.36 * vehicle.size.y, 0.75));
        let [head, tail] = self.stock.fleet.lenses(vehicle.model, self.roads.side()).unwrap_or(usual);
        let (at, toward, angle, colour, glow) = if vehicle.heading.dot((eye - vehicle.position).truncate()) > 0.0 {
            (head, DVec3::X, LENS_ANGLES[0], white_of(vehicle), 1.0)
        } else {
            (tail, DVec3::NEG_X, LENS_ANGLES[1], RED, if vehicle.is_braking { 0.4 } else { 0.2 })
        };
        let to_world = body_pose(vehicle);
        let lens = |side: f64| Light::nightly(at.with_y(side * at.y), toward, angle, 0.0, colour).with_lens(0.08);
        Some([1.0, -1.0].map(|side| Light { glow, ..lens(side) }.transformed(&to_world)))
    }
}
