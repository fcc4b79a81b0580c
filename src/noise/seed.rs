//! Randomness keyed by what it decides, so that work order and thread count change nothing.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The key of one decision. Keys for smaller decisions derive from it by name or number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seed(pub u64);

impl Seed {
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self.numbered(name.len() as u64), |seed, byte| seed.numbered(byte.into()))
    }

    /// Mixes with SplitMix64's finaliser (Steele, Lea and Flood, 2014).
    pub fn numbered(self, number: u64) -> Self {
        let mut bits = (self.0.rotate_left(23) ^ number).wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// The key of a lattice square.
    pub fn at(self, cell: glam::IVec2) -> Self {
        self.numbered(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
    }

    /// One number from 0 up to 1, for a decision that needs no stream.
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.unit()
    }

    pub fn chance(self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy>(self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f64) as usize]
    }

    pub fn stream(self) -> Random {
        Random(ChaCha8Rng::seed_from_u64(self.0))
    }
}

/// A stream of random choices. All are built on raw 64-bit draws, because rand's ranges and shuffles
/// change between its versions.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn unit(&mut self) -> f64 {
        Seed(self.0.random()).unit()
    }

    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.unit()
    }

    /// From `-reach` to `reach`.
    pub fn within(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Random gaps from `least` to `most` that add up to `length`. Where none can, the nearest
    /// number of equal ones.
    pub fn gaps(&mut self, length: f64, least: f64, most: f64) -> Vec<f64> {
        // Forgives the millimetres that turning an outline costs.
        const SLACK_M: f64 = 0.01;
        let fewest = ((length - SLACK_M) / most).ceil().max(1.0);
        let most_gaps = ((length + SLACK_M) / least).floor();
        if fewest > most_gaps {
            let misfit = |count: f64| (least - length / count).max(length / count - most);
            let count = if most_gaps >= 1.0 && misfit(most_gaps) <= misfit(fewest) { most_gaps } else { fewest };
            return vec![length / count; count as usize];
        }
        let count = (2.0 * length / (least + most)).round().clamp(fewest, most_gaps) as usize;
        let mut gaps: Vec<f64> = (0..count).map(|_| self.between(least, most)).collect();
        // Each gap takes up the error in proportion to the room it has left.
        let missing = length - gaps.iter().sum::<f64>();
        let room = |gap: f64| if missing > 0.0 { most - gap } else { gap - least } + 1e-9;
        let all_room: f64 = gaps.iter().copied().map(room).sum();
        gaps.iter_mut().for_each(|gap| *gap += missing * room(*gap) / all_room);
        gaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_fill_the_length_within_their_range() {
        for seed in 0..200 {
            let length = 120.0 + seed as f64 * 7.3;
            let gaps = Seed(seed).stream().gaps(length, 60.0, 120.0);
            assert!((gaps.iter().sum::<f64>() - length).abs() < 1e-6);
            assert!(gaps.iter().all(|gap| (59.99..120.01).contains(gap)), "{gaps:?}");
        }
    }

    #[test]
    fn impossible_gaps_become_the_nearest_equal_ones() {
        let gaps = |length: f64| Seed(1).stream().gaps(length, 100.0, 100.0);
        assert_eq!(gaps(45.0), [45.0]);
        assert_eq!(gaps(220.0), [110.0; 2]);
        assert_eq!(gaps(285.0), [95.0; 3]);
    }
}
