//! The six measures of a street network as one row of numbers, and how near two rows are.

use crate::city::Measures;
use std::ops::RangeInclusive;

pub(crate) const MEASURE_NAMES: [&str; 6] =
    ["orientation_order", "median_street_m", "circuity", "mean_degree", "dead_end_share", "four_way_share"];
/// That of the median street is a share of it.
const TOLERANCES: [f64; 6] = [0.10, 0.15, 0.02, 0.15, 0.04, 0.07];
const MEDIAN: usize = 1;
const MEDIANS_M: RangeInclusive<f64> = 5.0..=2000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct StreetMeasures(pub [f64; 6]);

impl From<Measures> for StreetMeasures {
    fn from(it: Measures) -> Self {
        Self([
            it.orientation_order,
            it.median_street_m,
            it.circuity,
            it.mean_degree,
            it.dead_end_share,
            it.four_way_share,
        ])
    }
}

impl StreetMeasures {
    pub fn median_street_m(self) -> f64 {
        self.0[MEDIAN]
    }

    pub fn tolerances(self) -> [f64; 6] {
        std::array::from_fn(|i| TOLERANCES[i] * if i == MEDIAN { self.0[i] } else { 1.0 })
    }

    /// How far `got` is from these, in tolerances.
    pub fn errors(self, got: Self) -> [f64; 6] {
        let tolerances = self.tolerances();
        std::array::from_fn(|i| (got.0[i] - self.0[i]) / tolerances[i])
    }

    /// Why no street network has these measures, if none has.
    pub fn impossibility(self) -> Option<String> {
        // Published figures are rounded, and count a few bends as intersections.
        const DEGREE_SLACK: f64 = 0.15;
        const MOST_FIVE_WAY_SHARE: f64 = 0.25;
        let [order, median, circuity, degree, dead_ends, four_ways] = self.0;
        for (i, share) in [(0, order), (4, dead_ends), (5, four_ways)] {
            if !(0.0..=1.0).contains(&share) {
                return Some(format!("{} is {share}, but it runs from 0 to 1", MEASURE_NAMES[i]));
            }
        }
        let others = 1.0 - dead_ends - four_ways;
        let least_degree = dead_ends + 4.0 * four_ways + 3.0 * others;
        let most_degree = least_degree + 2.0 * MOST_FIVE_WAY_SHARE * others;
        let reason = if !MEDIANS_M.contains(&median) {
            format!("median_street_m is {median}, but must be from {} to {} m", MEDIANS_M.start(), MEDIANS_M.end())
        } else if circuity < 1.0 {
            format!(
                "circuity is {circuity}, but is at least 1: no street is shorter than the straight line between its ends"
            )
        } else if others < -1e-9 {
            format!(
                "dead_end_share and four_way_share add up to {:.3}, which is more than all intersections",
                1.0 - others
            )
        } else if !(least_degree - DEGREE_SLACK..=most_degree + DEGREE_SLACK).contains(&degree) {
            format!(
                "mean_degree is {degree}, but with {dead_ends} of the intersections dead ends, {four_ways} four-way and the \
                 rest mostly tees, it is from {least_degree:.2} to {most_degree:.2}"
            )
        } else if degree < 1.95 {
            format!(
                "mean_degree is {degree}, but under 2 there are too few streets to join the intersections into one network"
            )
        } else {
            return None;
        };
        Some(reason)
    }
}
