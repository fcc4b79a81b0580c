//! A date palm.

use super::habit::Habit;
use super::model::{Corner, Level, Model, Modeller};
use super::skeleton::{GOLDEN_ANGLE, Joint, root_flare};
use crate::geom::heading;
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use glam::{DVec2, DVec3};

const FRONDS: u32 = 42;
const PIECES: u32 = 4;
const HALF_WIDTH_M: f64 = 0.5;
/// The oldest fronds have died, and hang under the rest.
const DEAD_FROM: f64 = 0.92;
const STRAW: Colour = Colour(0x66583E);

pub fn grow(habit: &Habit, seed: Seed) -> Model {
    let (mut random, mut modeller) = (seed.stream(), Modeller::new(habit));
    let heart = DVec3::new(random.between(0.15, 0.7), 0.0, habit.heights[0] + random.within(0.6));
    for number in 0..FRONDS {
        frond(habit, heart, number, &mut random, &mut modeller);
    }
    // The stumps of old fronds swell the trunk under the heart.
    let upper = [(0.45, 0.92), (0.84, 0.9), (0.93, 1.9), (1.0, 1.5), (1.06, 0.3)].map(|(height, width): (f64, f64)| {
        Joint { at: heart * DVec3::new(height * height, 0.0, height), radius: habit.trunk_radius * width }
    });
    let trunk: Vec<Joint> = root_flare(habit.trunk_radius).chain(upper).collect();
    modeller.branch(&trunk, |at| if at.z > 0.8 * heart.z { 0.45 } else { 0.95 });
    modeller.finish(heart.z - 0.7 * habit.radius)
}

/// Young fronds stand up from the heart, and old ones hang. Each is a V that bends down along its length.
fn frond(habit: &Habit, heart: DVec3, number: u32, random: &mut Random, modeller: &mut Modeller) {
    const BEND_RADIANS: f64 = 0.33;
    let (age, outward) = (f64::from(number) / f64::from(FRONDS), heading(f64::from(number) * GOLDEN_ANGLE));
    let across = outward.perp().extend(random.within(0.45)).normalize();
    let (is_dead, pitch) = (age > DEAD_FROM, 1.45 - 1.85 * age + random.within(0.12));
    let colour = if is_dead { STRAW } else { Colour::WHITE.shaded(1.0 - 0.12 * age) };
    let step = habit.radius * random.between(0.85, 1.05) / f64::from(PIECES);
    let (mut spine, mut corners) = (heart, Vec::new());
    for piece in (0..=PIECES).map(f64::from) {
        let (slope, along) = (heading(pitch - BEND_RADIANS * piece), piece / f64::from(PIECES));
        let way = (outward * slope.x).extend(slope.y);
        let up = way.cross(across);
        for side in [-1.0_f64, 0.0, 1.0] {
            let at = spine + (0.45 * side.abs() * up - side * across) * HALF_WIDTH_M;
            let corner = Corner {
                at,
                normal: (up + 0.4 * side * across + 0.6 * way + 0.3 * DVec3::Z).normalize(),
                uv: DVec2::new(0.5 + 0.5 * side, along),
                colour,
                openness: (0.75 - 0.5 * age + 0.5 * along).min(1.0),
                layer: habit.spray.layer(),
                flutter: along,
                is_bark: is_dead,
                billboard: None,
            };
            corners.push((corner, spine));
        }
        spine += way * step;
    }
    if number % 3 == 1 {
        modeller.grid(Level::Fine, 3, corners);
    } else {
        modeller.grid(Level::Fine, 3, corners.iter().map(|&(corner, _)| (corner, corner.at)));
        modeller.grid(Level::Coarse, 3, corners);
    }
}
