//! The lights that wash a civic hall's walls from the ground.

use super::Front;
use crate::construction::landmarks::floodlight;
use crate::scene::Light;

const SPACING_M: f64 = 11.0;
const STAND_OFF_M: f64 = 3.0;
/// Each is aimed this far up its wall.
const AIM_M: f64 = 7.0;
const ANGLE: f64 = 110.0;

impl Front<'_> {
    pub(super) fn floodlights(&self) -> Vec<Light> {
        let ((a, b), count) = (self.wall.edge, (self.wall.length() / SPACING_M).round());
        let feet = (0..count as u32).map(|i| a.lerp(b, (f64::from(i) + 0.5) / count));
        let base = self.building.base;
        feet.map(|foot| floodlight((foot + self.out() * STAND_OFF_M).extend(base), foot.extend(base + AIM_M), ANGLE))
            .collect()
    }
}
