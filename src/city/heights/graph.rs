//! The heights of junctions: the least squares from the ground, where no street between two is too steep.

use super::long_section::{GradeLine, LongSection};
use crate::city::plan::network::{Arm, Network};
use crate::city::plan::{STEEPEST_STEPS, StreetClass};
use crate::city::streets::section::Section;
use std::collections::BinaryHeap;

/// The same number everywhere, so that a town settles alike whatever lies far from it.
const SWEEPS: usize = 150;
/// A junction this near the water's level is a quay's, and holds on to its height this much harder.
const QUAY_M: f64 = 3.0;
const QUAY_WEIGHT: f64 = 8.0;

pub struct Graph<'a> {
    pub network: &'a Network,
    pub sections: &'a [Section],
    pub long_sections: &'a [LongSection],
    pub arms: Vec<Vec<Arm>>,
    max_grade: f64,
    wanted: Vec<f64>,
    /// About 1 for a crossing of four ordinary streets.
    weights: Vec<f64>,
}

impl<'a> Graph<'a> {
    pub fn new(
        network: &'a Network,
        sections: &'a [Section],
        long_sections: &'a [LongSection],
        max_grade: f64,
    ) -> Self {
        let arms = network.arms();
        let at_node = |arms: &Vec<Arm>| {
            let wanted = arms.iter().map(|arm| long_sections[arm.edge].ends()[arm.end]).fold(f64::MIN, f64::max);
            let is_quay = arms.iter().any(|arm| {
                let least = &long_sections[arm.edge].least;
                wanted < least[arm.end * (least.len() - 1)] + QUAY_M
            });
            let length: f64 = arms.iter().map(|arm| long_sections[arm.edge].length.clamp(20.0, 90.0)).sum();
            (wanted, length / 300.0 * if is_quay { QUAY_WEIGHT } else { 1.0 })
        };
        let (wanted, weights) = arms.iter().map(at_node).unzip();
        Self { network, sections, long_sections, arms, max_grade, wanted, weights }
    }

    /// A hair under the limit, for rounding.
    pub fn steepest(&self, class: StreetClass) -> f64 {
        0.999 * if class == StreetClass::Steps { STEEPEST_STEPS } else { self.max_grade }
    }

    /// By coordinate ascent on the dual (Hildreth, 1957). Returns the heights, and how hard each street pulls on its
    /// ends: about the metres that junctions could move towards the ground if it were not there.
    pub fn settle(&self, greatest_rises: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (mut heights, mut pulls) = (self.wanted.clone(), vec![0.0; greatest_rises.len()]);
        let ends: Vec<[usize; 2]> = self.network.edges.iter().map(|edge| [edge.from, edge.to]).collect();
        for _ in 0..SWEEPS {
            let mut has_moved = false;
            for ((&[a, b], &greatest), pull) in ends.iter().zip(greatest_rises).zip(&mut pulls) {
                if *pull == 0.0 && (heights[a] - heights[b]).abs() <= greatest {
                    continue;
                }
                let give = 1.0 / self.weights[a] + 1.0 / self.weights[b];
                let free = heights[a] - heights[b] + *pull * give;
                let change = (free - free.clamp(-greatest, greatest)) / give - *pull;
                heights[a] -= change / self.weights[a];
                heights[b] += change / self.weights[b];
                (*pull, has_moved) = (*pull + change, true);
            }
            if !has_moved {
                break;
            }
        }
        (heights, pulls.into_iter().map(f64::abs).collect())
    }

    /// In whole millimetres, within every street's grade and clear of the water.
    pub fn heights(&self, runs: &[GradeLine]) -> Vec<f64> {
        let rises: Vec<f64> = runs.iter().map(GradeLine::greatest_rise).collect();
        let settled: Vec<i64> =
            self.settle(&rises).0.into_iter().map(|height| (height * 1000.0).round() as i64).collect();
        // Settling only comes near the limits. The mean of the two envelopes is within them.
        let lower = self.raised(settled.iter().map(|height| -height).collect(), &rises);
        let mut heights: Vec<i64> = self
            .raised(settled, &rises)
            .into_iter()
            .zip(lower)
            .map(|(upper, lower)| (upper - lower).div_euclid(2))
            .collect();
        for (edge, run) in self.network.edges.iter().zip(runs) {
            for (node, least) in [edge.from, edge.to].into_iter().zip(run.least_at_ends()) {
                heights[node] = heights[node].max((least * 1000.0).ceil() as i64);
            }
        }
        self.raised(heights, &rises).into_iter().map(|height| height as f64 / 1000.0).collect()
    }

    /// Raises heights as little as it takes for no street to be too steep.
    fn raised(&self, mut heights_mm: Vec<i64>, greatest_rises: &[f64]) -> Vec<i64> {
        let mut queue: BinaryHeap<(i64, usize)> = heights_mm.iter().copied().zip(0..).collect();
        while let Some((height, node)) = queue.pop() {
            if height < heights_mm[node] {
                continue;
            }
            for arm in &self.arms[node] {
                let edge = &self.network.edges[arm.edge];
                let (other, least) = (edge.from + edge.to - node, height - (greatest_rises[arm.edge] * 1000.0) as i64);
                if heights_mm[other] < least {
                    heights_mm[other] = least;
                    queue.push((least, other));
                }
            }
        }
        heights_mm
    }
}
