//! How each species grows. Lengths are metres, at a scale of 1.

use super::bark::Bark;
use super::sprays::Spray;
use crate::config::Species;

#[derive(Clone, Copy)]
pub struct Habit {
    pub bark: Bark,
    pub bark_colour: u32,
    pub spray: Spray,
    /// The darkest and the palest of its kind.
    pub greens: [u32; 2],
    /// At breast height.
    pub trunk_radius: f64,
    /// Of the crown's foot and top.
    pub heights: [f64; 2],
    /// The same along a street, where the smallest copy's crown must clear a bus.
    pub lifted_heights: [f64; 2],
    pub radius: f64,
    /// The share of the way up the crown at which it is widest.
    pub widest: f64,
    /// Above that, 1 makes a cone and 2 a dome.
    pub fullness: f64,
    /// The share of the way up the crown at which the trunk forks.
    pub leader: f64,
    /// How far a limb climbs for each metre outwards.
    pub rise: f64,
    /// How far wood strays from a straight line, for each metre of it.
    pub crookedness: f64,
    pub boughs: usize,
    pub tufts_a_bough: usize,
    /// A bough's radius and half its height.
    pub bough_size: [f64; 2],
    /// The side of a spray's card.
    pub spray_m: f64,
    /// How far a spray points up for each metre outwards. Below 0 it hangs.
    pub perk: f64,
    /// The share of the usual distances at which its levels of detail end.
    pub prominence: f64,
}

const LIME: Habit = Habit {
    bark: Bark::Furrowed,
    bark_colour: 0x5C554A,
    spray: Spray::Lime,
    greens: [0x47632A, 0x667C32],
    trunk_radius: 0.21,
    heights: [2.6, 11.6],
    lifted_heights: [6.0, 14.6],
    radius: 3.6,
    widest: 0.32,
    fullness: 1.7,
    leader: 0.5,
    rise: 0.95,
    crookedness: 0.07,
    boughs: 18,
    tufts_a_bough: 6,
    bough_size: [1.3, 1.1],
    spray_m: 0.98,
    perk: -0.2,
    prominence: 1.0,
};

const PLANE: Habit = Habit {
    bark: Bark::Flaking,
    bark_colour: 0x857E68,
    spray: Spray::Plane,
    greens: [0x4C652E, 0x6A7A38],
    trunk_radius: 0.24,
    heights: [3.6, 12.2],
    lifted_heights: [6.0, 15.0],
    radius: 4.4,
    widest: 0.42,
    fullness: 2.1,
    leader: -0.08,
    crookedness: 0.1,
    boughs: 15,
    tufts_a_bough: 7,
    bough_size: [1.6, 1.1],
    spray_m: 1.05,
    ..LIME
};

const OAK: Habit = Habit {
    bark_colour: 0x574E42,
    spray: Spray::Oak,
    greens: [0x3C5426, 0x586A2E],
    trunk_radius: 0.25,
    heights: [3.0, 10.6],
    lifted_heights: [6.0, 13.6],
    radius: 4.8,
    widest: 0.3,
    fullness: 2.3,
    leader: 0.06,
    crookedness: 0.17,
    boughs: 16,
    tufts_a_bough: 7,
    bough_size: [1.45, 0.85],
    perk: 0.2,
    ..LIME
};

const CHERRY: Habit = Habit {
    bark: Bark::Banded,
    bark_colour: 0x54403A,
    spray: Spray::Cherry,
    greens: [0x485E2A, 0x6A7034],
    trunk_radius: 0.18,
    heights: [2.7, 7.6],
    lifted_heights: [5.9, 11.2],
    radius: 3.5,
    widest: 0.55,
    fullness: 2.6,
    leader: -0.16,
    boughs: 14,
    tufts_a_bough: 5,
    bough_size: [1.2, 0.8],
    spray_m: 0.9,
    perk: 0.1,
    ..LIME
};

const BIRCH: Habit = Habit {
    bark: Bark::Banded,
    bark_colour: 0xC6C2B6,
    spray: Spray::Birch,
    greens: [0x526C2E, 0x72843A],
    trunk_radius: 0.16,
    heights: [3.2, 12.0],
    lifted_heights: [6.0, 14.6],
    radius: 2.5,
    widest: 0.35,
    fullness: 1.6,
    leader: 0.8,
    rise: 1.4,
    boughs: 20,
    tufts_a_bough: 4,
    bough_size: [0.85, 1.1],
    spray_m: 0.88,
    perk: -2.0,
    ..LIME
};

const POPLAR: Habit = Habit {
    bark_colour: 0x6A6558,
    spray: Spray::Birch,
    greens: [0x46622C, 0x627836],
    trunk_radius: 0.24,
    heights: [1.8, 15.5],
    lifted_heights: [5.5, 18.0],
    radius: 1.75,
    widest: 0.3,
    leader: 0.85,
    rise: 2.6,
    crookedness: 0.03,
    boughs: 28,
    tufts_a_bough: 3,
    bough_size: [0.5, 1.1],
    perk: 2.2,
    ..LIME
};

const SPRUCE: Habit = Habit {
    bark: Bark::Plated,
    bark_colour: 0x54463C,
    spray: Spray::Spruce,
    greens: [0x2E462C, 0x425834],
    trunk_radius: 0.19,
    heights: [1.0, 12.0],
    lifted_heights: [5.9, 16.0],
    radius: 2.7,
    widest: 0.04,
    fullness: 1.0,
    leader: 0.96,
    rise: -0.2,
    crookedness: 0.015,
    boughs: 52,
    tufts_a_bough: 2,
    bough_size: [0.5, 0.2],
    spray_m: 0.95,
    perk: -0.55,
    ..LIME
};

const PINE: Habit = Habit {
    bark: Bark::Plated,
    bark_colour: 0x7C5C46,
    spray: Spray::Pine,
    greens: [0x364E34, 0x4E623C],
    heights: [6.2, 13.0],
    lifted_heights: [7.4, 14.6],
    radius: 3.1,
    widest: 0.45,
    fullness: 1.9,
    leader: 0.75,
    rise: 0.3,
    crookedness: 0.12,
    boughs: 13,
    bough_size: [1.25, 0.42],
    spray_m: 0.9,
    perk: 0.6,
    ..LIME
};

const STONE_PINE: Habit = Habit {
    bark_colour: 0x745846,
    greens: [0x3A522C, 0x546836],
    trunk_radius: 0.25,
    heights: [8.6, 11.8],
    lifted_heights: [9.6, 13.0],
    radius: 4.8,
    widest: 0.2,
    fullness: 2.2,
    leader: -0.75,
    crookedness: 0.08,
    boughs: 18,
    bough_size: [1.3, 0.45],
    spray_m: 1.0,
    ..PINE
};

const CYPRESS: Habit = Habit {
    bark_colour: 0x5E5042,
    spray: Spray::Cypress,
    greens: [0x2C4226, 0x425430],
    trunk_radius: 0.17,
    heights: [0.3, 11.8],
    lifted_heights: [1.6, 13.5],
    radius: 0.92,
    widest: 0.22,
    fullness: 1.45,
    leader: 0.9,
    boughs: 104,
    tufts_a_bough: 1,
    bough_size: [0.12, 0.2],
    spray_m: 0.64,
    perk: 4.5,
    ..POPLAR
};

const OLIVE: Habit = Habit {
    bark_colour: 0x6B6456,
    spray: Spray::Olive,
    greens: [0x5E6C4C, 0x7A8464],
    trunk_radius: 0.22,
    heights: [2.5, 5.8],
    lifted_heights: [4.8, 8.2],
    radius: 2.6,
    widest: 0.4,
    fullness: 2.2,
    leader: -0.35,
    crookedness: 0.2,
    boughs: 12,
    tufts_a_bough: 5,
    bough_size: [0.85, 0.65],
    spray_m: 0.72,
    perk: 0.5,
    ..LIME
};

/// Its crown's foot is the heart that the fronds spring from, and its radius a frond's length.
const PALM: Habit = Habit {
    bark: Bark::Scarred,
    bark_colour: 0x7A6A58,
    spray: Spray::Frond,
    greens: [0x465E2C, 0x647438],
    heights: [7.2, 10.0],
    lifted_heights: [8.8, 11.6],
    radius: 3.4,
    ..LIME
};

pub const SHRUB: Habit = Habit {
    spray: Spray::Cherry,
    trunk_radius: 0.03,
    heights: [-0.25, 1.3],
    radius: 0.92,
    widest: 0.3,
    fullness: 2.3,
    leader: 0.25,
    boughs: 18,
    tufts_a_bough: 1,
    bough_size: [0.1, 0.1],
    spray_m: 0.5,
    perk: 0.7,
    prominence: 0.55,
    ..LIME
};

impl Habit {
    pub fn of(species: Species) -> Self {
        match species {
            Species::Lime => LIME,
            Species::Plane => PLANE,
            Species::Birch => BIRCH,
            Species::Conifer => SPRUCE,
            Species::Cypress => CYPRESS,
            Species::Palm => PALM,
            Species::StonePine => STONE_PINE,
            Species::Olive => OLIVE,
            Species::Oak => OAK,
            Species::Poplar => POPLAR,
            Species::Cherry => CHERRY,
            Species::Pine => PINE,
        }
    }

    pub fn in_form(self, is_lifted: bool) -> Self {
        /// A street's trees are planted at a smaller scale than the rest.
        const STREET_SPREAD: f64 = 1.12;
        if !is_lifted {
            return self;
        }
        Self {
            heights: self.lifted_heights,
            radius: self.radius * STREET_SPREAD,
            trunk_radius: self.trunk_radius * STREET_SPREAD,
            ..self
        }
    }

    /// At a share of the way up the crown.
    pub fn height_at(&self, share: f64) -> f64 {
        self.heights[0] + share * (self.heights[1] - self.heights[0])
    }

    pub fn radius_at(&self, share: f64) -> f64 {
        /// The share of its width that the crown has lost at its foot.
        const UNDERCUT: f64 = 0.45;
        if share < self.widest {
            return self.radius * (1.0 - UNDERCUT * (1.0 - share / self.widest).powi(2));
        }
        let above = ((share - self.widest) / (1.0 - self.widest)).min(1.0);
        self.radius * libm::pow(1.0 - libm::pow(above, self.fullness), 1.0 / self.fullness)
    }
}
