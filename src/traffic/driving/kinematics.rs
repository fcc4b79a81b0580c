//! Motion along a line. Lengths are metres, and times seconds.

use crate::traffic::STEP_S;

/// The braking that every vehicle can rely on, and the most that any does, in metres a second squared.
pub const SURE_BRAKING: f64 = 6.5;
pub const HARDEST_BRAKING: f64 = 7.8;

/// The distance covered and the speed reached. What comes to rest stays there.
pub fn after(speed: f64, acceleration: f64, seconds: f64) -> (f64, f64) {
    let last = speed + acceleration * seconds;
    if last < 0.0 { (speed * speed / (-2.0 * acceleration), 0.0) } else { (speed.midpoint(last) * seconds, last) }
}

/// The greatest acceleration for one step that still allows a stop within `room` by `braking` (Gipps, 1981). Where
/// that is too late, it is the braking that stops just there.
pub fn to_stop_within(room: f64, speed: f64, braking: f64) -> f64 {
    const CLOSE_ENOUGH_M: f64 = 0.02;
    if room < CLOSE_ENOUGH_M {
        return if speed > 0.0 { -HARDEST_BRAKING } else { 0.0 };
    }
    if speed * speed >= 2.0 * braking * room || speed * STEP_S >= 2.0 * room {
        return (-speed * speed / (2.0 * room)).max(-HARDEST_BRAKING);
    }
    let lag = braking * STEP_S / 2.0;
    ((lag * lag + braking * (2.0 * room - speed * STEP_S)).sqrt() - lag - speed) / STEP_S
}

/// An acceleration, or less if that would not allow such a stop.
pub fn within(acceleration: f64, room: f64, speed: f64, braking: f64) -> f64 {
    let fastest = speed + acceleration.max(0.0) * STEP_S;
    let is_far = 2.0 * braking * (room - fastest * STEP_S) > fastest * fastest;
    if is_far { acceleration } else { acceleration.min(to_stop_within(room, speed, braking)) }
}

pub fn stopping_distance(speed: f64, braking: f64) -> f64 {
    speed * speed / (2.0 * braking)
}

/// For one who speeds up to `cruise`, or slows to it on the way.
pub fn seconds_to_cover(distance: f64, speed: f64, acceleration: f64, cruise: f64) -> f64 {
    let distance = distance.max(0.0);
    if speed >= cruise {
        return distance / speed.midpoint(cruise);
    }
    let run_up = (cruise * cruise - speed * speed) / (2.0 * acceleration);
    if distance < run_up {
        ((speed * speed + 2.0 * acceleration * distance).sqrt() - speed) / acceleration
    } else {
        (cruise - speed) / acceleration + (distance - run_up) / cruise
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vehicle_that_goes_as_fast_as_it_may_stops_at_the_line() {
        for (start, mut speed) in [(0.3, 0.0), (7.0, 9.0), (31.0, 19.0), (200.0, 2.0)] {
            let mut room = start;
            for _ in 0..100 {
                let acceleration = to_stop_within(room, speed, SURE_BRAKING).min(2.0);
                assert!(acceleration >= -HARDEST_BRAKING);
                let (moved, reached) = after(speed, acceleration, STEP_S);
                (room, speed) = (room - moved, reached);
                assert!(room > -0.01, "{room} m past the line, from {start} m");
            }
            assert!(room < 0.03 && speed == 0.0, "{room} m short, from {start} m");
        }
    }
}
