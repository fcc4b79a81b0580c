//! When what glows after dusk goes dark.

use crate::mesh::{Finish, Hours};

/// For a patterned finish outdoors. Its byte is the tenths of an hour from the end of those hours until noon.
pub fn lit_within(hours: Hours, mut finish: Finish) -> Finish {
    const NEXT_NOON: f32 = 36.0;
    if hours.until - hours.from < 23.9 {
        finish.shape[2] = ((NEXT_NOON - hours.until) * 10.0).round() as u8;
    }
    finish
}
