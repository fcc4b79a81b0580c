//! Hangs sprays of leaves on a skeleton: a few cards for each tuft, of which one grows with distance to stand for all.

use super::canopy::{Canopy, Skylight};
use super::habit::Habit;
use super::model::{Billboard, Corner, Level, Model, Modeller, TUFT_SIZE};
use super::skeleton::{Skeleton, jitter};
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use glam::{DVec2, DVec3};

/// How far each spray of a tuft may stray, as a share of its length. The first is the one that grows.
const SCATTERS: [f64; 3] = [0.0, 0.75, 0.75];

/// A square that is folded along the diagonal that its twig lies on. It lies so in an export, and is drawn as a billboard.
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
    fn near(tuft: DVec3, scatter: f64, habit: &Habit, random: &mut Random) -> Self {
        let outward = tuft.with_z(0.0).normalize_or(DVec3::X);
        let way = ((outward + DVec3::Z * habit.perk).normalize()
            + jitter(random, 0.9 / (1.0 + 0.4 * habit.perk.abs())))
        .normalize_or(outward);
        let facing = (0.6 * outward + 0.4 * DVec3::Z + jitter(random, 1.0)).reject_from_normalized(way);
        // Sprays shorten towards a spire.
        let share = (tuft.z - habit.heights[0]) / (habit.heights[1] - habit.heights[0]);
        let room = 0.42 + 0.58 * (habit.radius_at(share.clamp(habit.widest, 1.0)) / (1.2 * habit.spray_m)).min(1.0);
        let half = 0.85 * habit.spray_m * room * random.between(0.85, 1.15);
        let middle = tuft + (0.25 * way + jitter(random, scatter).with_z(random.within(0.7 * scatter))) * half;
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
    let mut tufts: Vec<(DVec3, [Card; SCATTERS.len()])> = Vec::new();
    for &tuft in &skeleton.tufts {
        tufts.push((tuft, SCATTERS.map(|scatter| Card::near(tuft, scatter, habit, &mut random))));
    }
    let middles: Vec<DVec3> = tufts.iter().flat_map(|(_, cards)| cards.map(|card| card.middle)).collect();
    let canopy = Canopy::new(&middles, habit.spray_m);
    let (heart, mut modeller) = (DVec3::Z * habit.height_at(habit.widest), Modeller::new(habit));
    // The outer leaves hide the inner ones, so they are drawn first.
    tufts.sort_by(|a, b| b.0.truncate().length_squared().total_cmp(&a.0.truncate().length_squared()));
    for (tuft, cards) in tufts {
        let (outward, shade) = ((tuft - heart).normalize_or(DVec3::Z), random.between(0.84, 1.0));
        for (i, card) in cards.into_iter().enumerate() {
            let Skylight { openness, way } = canopy.skylight(card.middle);
            let normal = (0.6 * way + 0.7 * outward + 0.4 * (card.middle - tuft) / habit.spray_m).normalize_or(way);
            let (colour, layer) = (Colour::WHITE.shaded(shade * (0.78 + 0.22 * openness)), habit.spray.layer());
            let corners = |card: Card, grows: bool| {
                let billboard = Some(Billboard { pitch: card.along.normalize().z, grows });
                card.corners().into_iter().zip([DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]).map(move |(at, uv)| {
                    let flutter = uv.element_sum() / 2.0;
                    (
                        Corner { at, normal, uv, colour, openness, layer, flutter, is_bark: false, billboard },
                        card.middle,
                    )
                })
            };
            modeller.grid(Level::Fine, 2, corners(card, i == 0));
            if i == 0 {
                modeller.grid(Level::Coarse, 2, corners(Card { along: card.along * TUFT_SIZE, ..card }, false));
            }
        }
    }
    for branch in &skeleton.branches {
        // Bark is also shaded by the leaves that are too near for the canopy to count.
        modeller.branch(branch, |at| 0.85 * canopy.skylight(at).openness);
    }
    modeller.finish(habit.heights[0])
}
