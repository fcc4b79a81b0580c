//! Street lamps, and their light. A lamp's tint is that of its bulb.

use super::post::{bills, post};
use super::street::{IRON, STEEL, pole};
use super::{Prop, block, turned};
use crate::city::KERB_HEIGHT_M;
use crate::construction::pattern::glossy;
use crate::geom::{Point, heading, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::scene::{Light, Optics};
use glam::{DVec3, Vec3};
use std::f64::consts::PI;

/// Where each one's light is.
const MAST_HEAD: DVec3 = DVec3::new(1.32, 0.0, 6.45);
const LANTERN_HEAD: DVec3 = DVec3::new(0.0, 0.0, 3.93);
const CROOK_HEAD: DVec3 = DVec3::new(0.9, 0.0, 4.58);
const GLOBE_HEAD: DVec3 = DVec3::new(0.0, 0.0, 3.86);
const GLOBE_RADIUS_M: f64 = 0.2;

const LENS: Finish = glossy(0xFFFFFF, 200, 255);
const OPAL: Finish = glossy(0xFFFFFF, 200, 135);
const REFLECTOR: Finish = glossy(0xD8D8D8, 120, 100);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bulb {
    /// High-pressure, at 2,000 K.
    Sodium,
    /// Diodes at 2,700, 4,000 and 5,500 K.
    Warm,
    Neutral,
    Cool,
}

impl Bulb {
    /// Of its glass, which is paler than its light.
    pub fn tint(self) -> Colour {
        Colour(match self {
            Self::Sodium => 0xFFD49C,
            Self::Warm => 0xFFE6C4,
            Self::Neutral => 0xFFF6E8,
            Self::Cool => 0xF0F8FF,
        })
    }

    /// Any other tint is a warm one's.
    fn with_tint(tint: Colour) -> Self {
        [Self::Sodium, Self::Neutral, Self::Cool].into_iter().find(|bulb| bulb.tint() == tint).unwrap_or(Self::Warm)
    }

    /// Linear, as a camera that is set for 3,800 K has it. All are about as bright.
    pub fn light(self) -> Vec3 {
        match self {
            Self::Sodium => Vec3::new(1.42, 0.86, 0.35),
            Self::Warm => Vec3::new(1.2, 0.96, 0.66),
            Self::Neutral => Vec3::new(1.0, 1.0, 0.9),
            Self::Cool => Vec3::new(0.86, 1.04, 1.12),
        }
    }
}

/// How one kind of lamp throws its light.
struct Luminaire {
    head: DVec3,
    /// How far it is tilted towards the street, as a slope.
    tilt: f64,
    /// Across the street, in degrees.
    angle: f64,
    /// How much wider its pool is along the street.
    spread: f64,
    /// In street lamps.
    strength: f32,
    range: f64,
    lens_m: f64,
}

/// In the lamp's own space, where the street lies towards +x.
pub fn light(lamp: Prop, tint: Colour) -> Option<Light> {
    const BOUNCE: f64 = 0.06;
    let Luminaire { head, tilt, angle, spread, strength, range, lens_m } = match lamp {
        Prop::Lamp => Luminaire {
            head: MAST_HEAD,
            tilt: 0.2,
            angle: 150.0,
            spread: 0.25,
            strength: 0.66,
            range: 18.0,
            lens_m: 0.13,
        },
        Prop::Crook => Luminaire {
            head: CROOK_HEAD,
            tilt: 0.1,
            angle: 168.0,
            spread: 0.2,
            strength: 0.32,
            range: 16.0,
            lens_m: 0.1,
        },
        Prop::Lantern => Luminaire {
            head: LANTERN_HEAD,
            tilt: 0.0,
            angle: 216.0,
            spread: 0.1,
            strength: 0.21,
            range: 14.0,
            lens_m: 0.08,
        },
        Prop::Globe => Luminaire {
            head: GLOBE_HEAD,
            tilt: 0.0,
            angle: 330.0,
            spread: 0.0,
            strength: 0.22,
            range: 14.0,
            lens_m: 0.09,
        },
        _ => return None,
    };
    let (toward, colour) = (DVec3::new(tilt, 0.0, -1.0).normalize(), Bulb::with_tint(tint).light() * strength);
    let optics = Optics { spread: Point::Y * spread, bounce: BOUNCE, lens_m: None, has_shadow: true };
    Some(Light { optics, ..Light::nightly(head, toward, angle, range, colour) }.with_lens(lens_m))
}

fn column(profile: &[(f64, f64)], finish: Finish, mesh: &mut MeshBuilder) {
    post(profile, finish, mesh);
    bills(profile, mesh);
}

/// A flat head on an arm, with its lens underneath.
pub fn mast(mesh: &mut MeshBuilder) {
    column(&[(0.09, -0.1), (0.09, 1.05), (0.062, 1.18), (0.043, 5.9)], STEEL, mesh);
    pole(&[(0.0, 5.88, 0.043), (0.3, 6.4, 0.035), (1.0, 6.55, 0.03)], STEEL, mesh);
    block([0.92, -0.14, 6.5], [1.66, 0.14, 6.58], STEEL, mesh);
    block([1.12, -0.1, 6.475], [1.56, 0.1, 6.5], LENS, mesh);
}

/// Its panes are clear, so that the bulb shows under the cap.
pub fn lantern(mesh: &mut MeshBuilder) {
    let profile = [(0.11, -0.3), (0.1, 0.8), (0.05, 0.95), (0.04, 3.5), (0.16, 3.6), (0.16, 3.63), (0.0, 3.63)];
    column(&profile, IRON, mesh);
    for corner in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|it| Point::from(it).normalize()) {
        mesh.rod(((corner * 0.15).extend(3.62), 0.016), ((corner * 0.26).extend(4.08), 0.016), 3, IRON);
    }
    turned(6, &[(0.0, 3.84), (0.055, 3.9), (0.03, 4.06)], LENS, mesh);
    turned(4, &[(0.0, 4.04), (0.26, 4.08)], REFLECTOR, mesh);
    turned(4, &[(0.26, 4.08), (0.33, 4.08), (0.07, 4.28), (0.0, 4.45)], IRON, mesh);
}

/// A shepherd's crook, with a bell hung from it.
pub fn crook(mesh: &mut MeshBuilder) {
    column(&[(0.13, -0.3), (0.13, 0.35), (0.09, 0.45), (0.08, 1.2), (0.05, 1.3), (0.035, 5.0)], IRON, mesh);
    let bend = (0..=5).map(|i| heading(f64::from(i) * PI / 5.0) * CROOK_HEAD.x / 2.0);
    pole(&bend.map(|at| (CROOK_HEAD.x / 2.0 - at.x, 5.0 + at.y, 0.028)).collect::<Vec<_>>(), IRON, mesh);
    pole(&[(0.0, 4.5, 0.016), (0.25, 4.95, 0.016), (0.3, 5.4, 0.016)], IRON, mesh);
    let (hook, rim) = (CROOK_HEAD.truncate(), ring::circle(CROOK_HEAD.truncate(), 1.0, 9));
    mesh.lathe(hook, &rim, &[(0.28, 4.64), (0.31, 4.64), (0.1, 4.84), (0.03, 5.02)], IRON);
    mesh.lathe(hook, &rim, &[(0.1, 4.66), (0.28, 4.64)], REFLECTOR);
    mesh.lathe(hook, &rim, &[(0.0, 4.53), (0.075, 4.57), (0.1, 4.66)], LENS);
}

/// A ball of opal glass on a fluted post.
pub fn globe(mesh: &mut MeshBuilder) {
    let profile = [(0.17, -0.3), (0.17, 0.25), (0.1, 0.4), (0.09, 0.95), (0.06, 1.05), (0.04, 3.5), (0.11, 3.7)];
    column(&profile, IRON, mesh);
    let ball = (1..=6).map(|i| heading(f64::from(i) * PI / 6.0) * GLOBE_RADIUS_M);
    turned(9, &ball.map(|at| (at.y, GLOBE_HEAD.z - at.x)).collect::<Vec<_>>(), OPAL, mesh);
}

/// A post and a head of three sides each, for where a lamp is under a pixel wide.
pub fn rough(lamp: Prop, mesh: &mut MeshBuilder) {
    const POST_RADIUS_M: f64 = 0.07;
    const HEAD_RADIUS_M: f64 = 0.2;
    let (head, finish) = match lamp {
        Prop::Lamp => (MAST_HEAD, STEEL),
        Prop::Crook => (CROOK_HEAD, IRON),
        Prop::Lantern => (LANTERN_HEAD, IRON),
        _ => (GLOBE_HEAD, IRON),
    };
    let neck = DVec3::Z * (head.z - HEAD_RADIUS_M);
    // A distant sidewalk has no kerb to stand on.
    mesh.rod((DVec3::NEG_Z * KERB_HEIGHT_M, POST_RADIUS_M), (neck, POST_RADIUS_M), 3, finish);
    mesh.rod((neck, 0.0), (head, HEAD_RADIUS_M), 3, finish);
}
