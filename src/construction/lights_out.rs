//! When what glows after dusk goes dark.

use crate::mesh::{Finish, Hours};
use crate::noise::Seed;

/// A household's lamp burns all night, or until it goes to bed.
pub fn until_bedtime(seed: Seed) -> Hours {
    const SHARE_ALL_NIGHT: f64 = 0.35;
    const BEDTIMES: [f32; 7] = [21.6, 22.2, 22.6, 23.1, 23.4, 23.8, 24.6];
    if seed.named("all night").chance(SHARE_ALL_NIGHT) {
        Hours::ALWAYS
    } else {
        Hours { from: 12.0, until: seed.named("bedtime").pick(&BEDTIMES) }
    }
}

/// For a patterned finish outdoors. Its byte is the tenths of an hour from the end of those hours until noon.
pub fn lit_within(hours: Hours, mut finish: Finish) -> Finish {
    const NEXT_NOON: f32 = 36.0;
    if hours.until - hours.from < 23.9 {
        finish.shape[2] = ((NEXT_NOON - hours.until) * 10.0).round() as u8;
    }
    finish
}
