//! Shares the width of a map's street among the lanes that the map gives it.

use crate::city::{CYCLE_LANE_M, MappedStreet, PARKING_M};
use crate::roads::cross_section::{Band, Brief};
use crate::roads::{DrivingSide, LaneUse};

/// In a street that has been narrowed, parking and cycle lanes go before a lane is narrower than the first, and lanes go
/// before one is narrower than the second.
const NARROWEST_FAIR_LANE_M: f64 = 2.5;
const NARROWEST_LANE_M: f64 = 2.3;
/// On an expressway, what is over this is shoulder. The far side has no more of that than the second.
const WIDEST_FAST_LANE_M: f64 = 3.7;
const FAR_SHOULDER_M: f64 = 0.7;

/// From the kerb of the traffic that runs forward.
pub fn of(brief: &Brief, mapped: &MappedStreet) -> Vec<Band> {
    let (is_one_way, width) = (brief.flow.is_one_way(), brief.width());
    let [forward, backward] = lanes_in(width, mapped.lanes, is_one_way);
    let lanes = (forward + backward) as f64;
    let from_kerb =
        |[right, left]: [bool; 2]| if brief.side == DrivingSide::Right { [right, left] } else { [left, right] };
    let (mut cycles, parking) = (from_kerb(mapped.has_cycle_lane), from_kerb(mapped.has_parking));
    cycles[1] &= !(is_one_way && cycles[0]);

    let mut spare = width - lanes * NARROWEST_FAIR_LANE_M;
    let mut grant = |is_wanted: bool, needed: f64| {
        let granted = if is_wanted && spare >= needed { needed } else { 0.0 };
        spare -= granted;
        granted
    };
    let cycles = cycles.map(|it| grant(it, CYCLE_LANE_M));
    let parking = parking.map(|it| grant(it, PARKING_M));
    let room = width - cycles[0] - cycles[1] - parking[0] - parking[1];
    let lane = if brief.street.is_expressway() { (room / lanes).min(WIDEST_FAST_LANE_M) } else { room / lanes };
    let shoulders = room - lanes * lane;
    let far_shoulder = if is_one_way { (shoulders / 2.0).min(FAR_SHOULDER_M) } else { shoulders / 2.0 };

    let half = |side: usize, shoulder: f64, count: usize| {
        let is_forward = side == 0 || is_one_way;
        let kerbside = [(LaneUse::Closed, shoulder), (LaneUse::Parking, parking[side]), (LaneUse::Cycle, cycles[side])];
        let all = kerbside.into_iter().chain(std::iter::repeat_n((LaneUse::Driving, lane), count));
        all.map(move |(usage, width)| (usage, width, is_forward))
    };
    half(0, shoulders - far_shoulder, forward).chain(half(1, far_shoulder, backward).rev()).collect()
}

/// As many of those wanted as fit, and at least one for each way that it goes.
fn lanes_in(width: f64, wanted: [u8; 2], is_one_way: bool) -> [usize; 2] {
    let mut lanes = wanted.map(|count| usize::from(count.max(1)));
    if is_one_way {
        lanes[1] = 0;
    }
    while lanes[0].max(lanes[1]) > 1 && (lanes[0] + lanes[1]) as f64 * NARROWEST_LANE_M > width {
        lanes[usize::from(lanes[1] > lanes[0])] -= 1;
    }
    lanes
}
