//! The lamp by a building's door.

use super::Meshes;
use super::lights_out::{lit_within, until_bedtime};
use super::pattern::glossy;
use super::props::Bulb;
use super::trim::{IRON, band};
use crate::city::Building;
use crate::scene::{Light, Optics};
use crate::shell::exterior::Door;
use glam::DVec3;

const SHARE_OF_DOORS: f64 = 0.6;
/// From the door's side, and above its foot.
const ASIDE_M: f64 = 0.36;
const HEIGHTS_M: [f64; 2] = [1.86, 2.04];
const HALF_WIDTH_M: f64 = 0.05;
const DEPTH_M: f64 = 0.12;
const RANGE_M: f64 = 4.5;
/// In street lamps.
const STRENGTH: f32 = 0.03;

/// A small lantern on the wall, if the door has one.
pub fn hang(building: &Building, door: &Door, meshes: &mut Meshes) {
    let seed = building.seed.named("door lamp").at(door.at.as_ivec2());
    let along = door.outward.perp();
    let middle = door.at + along * (door.size.x / 2.0 + ASIDE_M) * seed.named("side").pick(&[-1.0, 1.0]);
    let has_wall = building.footprint.contains(middle.move_towards(door.at, -0.2) - door.outward * 0.1);
    if !seed.chance(SHARE_OF_DOORS) || !has_wall {
        return;
    }
    let hours = until_bedtime(seed);
    let bulb = seed.named("bulb").pick(&[Bulb::Warm, Bulb::Warm, Bulb::Warm, Bulb::Neutral]);
    let (edge, [low, high]) =
        (|half: f64| (middle - along * half, middle + along * half), HEIGHTS_M.map(|up| building.base + up));
    band(
        edge(HALF_WIDTH_M),
        DEPTH_M,
        [low, high],
        lit_within(hours, glossy(bulb.tint().0, 200, 200)),
        &mut meshes.solid,
    );
    band(edge(HALF_WIDTH_M + 0.02), DEPTH_M + 0.02, [high, high + 0.04], glossy(IRON.0, 110, 0), &mut meshes.solid);
    // It stands off the wall, which it would otherwise only graze.
    let at = (middle + door.outward * 0.35).extend(low);
    let optics = Optics { bounce: 0.05, ..Optics::default() };
    meshes.lights.push(Light {
        hours,
        optics,
        ..Light::nightly(at, DVec3::NEG_Z, 300.0, RANGE_M, bulb.light() * STRENGTH)
    });
}
