//! Hangs sprays of leaves on a skeleton: a few cards for each tuft, and from farther off one larger billboard.

use super::canopy::{Canopy, Skylight};
use super::habit::Habit;
use super::model::{Corner, Level, Model, Modeller};
use super::skeleton::{Skeleton, jitter};
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

const SPRAYS_A_TUFT: usize = 4;
/// The side of the card that stands for a whole tuft, over that of a spray's.
const TUFT_SIZE: f64 = 1.85;

/// A square that is folded along the diagonal that its twig lies on.
#[derive(Clone, Copy)]
struct Card {
    middle: DVec3,
    /// From its middle to its tip.
    along: DVec3,
    /// A unit vector.
    facing: DVec3,
}

impl Card {
    /// It points outwards, and up or down as the species has it, with its face towards the light.
    fn near(tuft: DVec3, habit: &Habit, random: &mut Random) -> Self {
        let outward = tuft.with_z(0.0).normalize_or(DVec3::X);
        let way = ((outward + DVec3::Z * habit.perk).normalize()
            + jitter(random, 0.9 / (1.0 + 0.4 * habit.perk.abs())))
        .normalize_or(outward);
        let facing = (0.6 * outward + 0.4 * DVec3::Z + jitter(random, 1.0)).reject_from_normalized(way);
        // Sprays shorten towards a spire.
        let share = (tuft.z - habit.heights[0]) / (habit.heights[1] - habit.heights[0]);
        let room = 0.55 + 0.45 * (habit.radius_at(share.clamp(habit.widest, 1.0)) / habit.spray_m).min(1.0);
        let half = habit.spray_m * std::f64::consts::FRAC_1_SQRT_2 * room * random.between(0.85, 1.15);
        let middle = tuft + (0.4 * way + jitter(random, 0.62).with_z(random.within(0.42))) * half;
        Self { middle, along: way * half, facing: facing.normalize_or(DVec3::Z) }
    }

    /// In two rows: its stalk and right, then its left and tip.
    fn corners(&self) -> [DVec3; 4] {
        const FOLD: f64 = 0.22;
        let (right, droop) = (self.along.cross(self.facing), self.facing * self.along.length() * FOLD);
        [-self.along, right - droop, -right - droop, self.along].map(|offset| self.middle + offset)
    }
}

pub fn grow(habit: &Habit, seed: Seed) -> Model {
    let mut random = seed.stream();
    let skeleton = Skeleton::grow(habit, &mut random);
    let mut tufts: Vec<(DVec3, [Card; SPRAYS_A_TUFT])> = Vec::new();
    for &tuft in &skeleton.tufts {
        tufts.push((tuft, std::array::from_fn(|_| Card::near(tuft, habit, &mut random))));
    }
    let middles: Vec<DVec3> = tufts.iter().flat_map(|(_, cards)| cards.map(|card| card.middle)).collect();
    let canopy = Canopy::new(&middles, habit.spray_m);
    let (heart, mut modeller) = (DVec3::Z * habit.height_at(habit.widest), Modeller::new(habit));
    // The outer leaves hide the inner ones, so they are drawn first.
    tufts.sort_by(|a, b| b.0.truncate().length_squared().total_cmp(&a.0.truncate().length_squared()));
    for (tuft, cards) in tufts {
        let middle = cards.iter().map(|card| card.middle).sum::<DVec3>() / SPRAYS_A_TUFT as f64;
        let (outward, shade) = ((tuft - heart).normalize_or(DVec3::Z), random.between(0.9, 1.0));
        let corner = |k: usize, at: DVec3, light: &Skylight, bulge: DVec3| {
            // A tuft is lit as a ball on the crown's surface is, and is darker below.
            let normal = (0.6 * light.way + 0.7 * outward + 0.45 * bulge).normalize_or(DVec3::Z);
            let openness = (light.openness * (1.0 + 0.3 * bulge.dot(light.way))).min(1.0);
            let (uv, grey) = (DVec2::new((k % 2) as f64, (k / 2) as f64), 255.0 * shade * (0.8 + 0.2 * openness));
            let (colour, layer, flutter) =
                (Colour(0x010101 * grey as u32), habit.spray.layer(), uv.element_sum() / 2.0);
            Corner { at, normal, uv, colour, openness, layer, flutter, is_bark: false, roll: None }
        };
        let lights = cards.map(|card| canopy.skylight(card.middle));
        for (card, light) in cards.iter().zip(&lights) {
            let corners = card.corners().into_iter().enumerate();
            let corners = corners.map(|(k, at)| (corner(k, at, light, (at - middle) / habit.spray_m), card.middle));
            modeller.grid(Level::Fine, 2, corners);
        }

        let openness = lights.iter().map(|it| it.openness).sum::<f64>() / SPRAYS_A_TUFT as f64;
        let light = Skylight { openness, way: lights.iter().map(|it| it.way).sum::<DVec3>().normalize_or(DVec3::Z) };
        // The more its sprays point up or down, the more surely it does.
        let roll = Some(if habit.perk < 0.0 { PI } else { 0.0 } + random.within(PI / (1.0 + 2.0 * habit.perk.abs())));
        let whole = Card { middle, along: cards[0].along * TUFT_SIZE, ..cards[0] }.corners();
        for level in [Level::Growing, Level::Coarse] {
            modeller.grid(
                level,
                2,
                (0..4).map(|k| (Corner { roll, ..corner(k, whole[k], &light, DVec3::ZERO) }, middle)),
            );
        }
    }
    for branch in &skeleton.branches {
        // Bark is also shaded by the leaves that are too near for the canopy to count.
        modeller.branch(branch, |at| 0.85 * canopy.skylight(at).openness);
    }
    modeller.finish(habit.heights[0])
}
