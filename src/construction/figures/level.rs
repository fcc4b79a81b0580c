//! Levels of detail, and the distances at which they end.

/// The detail distance of the lowest quality, for which the reaches are given.
const LEAST_DETAIL_DISTANCE_M: f64 = 110.0;
/// At the last, a person is under two pixels wide.
const REACHES_M: [(Level, f64); 4] =
    [(Level::Fine, 5.0), (Level::Medium, 13.0), (Level::Coarse, 32.0), (Level::Far, 140.0)];

/// Reaches grow more slowly than the detail distance, because the number of people within them goes by their square.
const REACH_EXPONENT: f64 = 0.75;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Fine,
    Medium,
    Coarse,
    Far,
}

fn stretch(detail_distance: f64) -> f64 {
    libm::pow(detail_distance / LEAST_DETAIL_DISTANCE_M, REACH_EXPONENT)
}

/// No figure is drawn from farther away, in metres.
pub fn figure_range(detail_distance: f64) -> f64 {
    REACHES_M[REACHES_M.len() - 1].1 * stretch(detail_distance)
}

impl Level {
    /// None where a figure is too far to draw.
    pub fn at(distance: f64, detail_distance: f64) -> Option<Self> {
        let stretch = stretch(detail_distance);
        REACHES_M.iter().find(|(_, reach)| distance < reach * stretch).map(|&(level, _)| level)
    }

    /// One of the choices for the fine, medium and coarse levels. The far level takes the last.
    pub fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[(self as usize).min(2)]
    }
}
