//! Levels of detail, and the distances at which they end.

/// The detail distance of the lowest quality, for which the reaches are given.
const LEAST_DETAIL_DISTANCE_M: f64 = 110.0;
/// At the last, a person is under two pixels wide.
const REACHES_M: [(Level, f64); 4] =
    [(Level::Fine, 7.0), (Level::Medium, 18.0), (Level::Coarse, 42.0), (Level::Far, 150.0)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Fine,
    Medium,
    Coarse,
    Far,
}

impl Level {
    /// None where a figure is too far to draw. The area in which each shows grows with the detail distance.
    pub fn at(distance: f64, detail_distance: f64) -> Option<Self> {
        let stretch = (detail_distance / LEAST_DETAIL_DISTANCE_M).sqrt();
        REACHES_M.iter().find(|(_, reach)| distance < reach * stretch).map(|&(level, _)| level)
    }

    /// One of the choices for the fine, medium and coarse levels. The far level takes the last.
    pub fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[(self as usize).min(2)]
    }
}
