//! The road out of town, and the tracks that lead from it to farms.

use super::exit::Exit;
use super::lane::{Lane, LaneKind, Start};
use super::route::Routes;
use super::settlement::Settlement;
use crate::config::Pair;

const LONGEST_ROAD_M: f64 = 2600.0;
const TRACK_LENGTH_M: Pair = Pair(70.0, 620.0);
const SHORTEST_TRACK_M: f64 = 45.0;
const STATIONS_BETWEEN_TRACKS: usize = 34;

pub fn lay_road(settlement: &mut Settlement, exit: &Exit) -> bool {
    let luck = settlement.land.seed_at("length", exit.start.at.truncate()).unit();
    let longest = (settlement.land.reach * (0.9 + 0.3 * luck)).min(LONGEST_ROAD_M);
    lay(settlement, LaneKind::Road, exit.start, Pair(longest / 4.0, longest))
}

pub fn lay_track(settlement: &mut Settlement, start: Start) -> bool {
    let luck = settlement.land.seed_at("length", start.at.truncate()).unit();
    lay(settlement, LaneKind::Track, start, Pair(SHORTEST_TRACK_M, TRACK_LENGTH_M.at(luck)))
}

/// Where a lane runs through open country.
pub fn branch_tracks(settlement: &mut Settlement, lane: usize) {
    let (land, count) = (settlement.land, settlement.lanes[lane].stations.len());
    let chance = if settlement.lanes[lane].kind == LaneKind::Road { 0.9 } else { 0.5 };
    for station in (STATIONS_BETWEEN_TRACKS..count.saturating_sub(12)).step_by(STATIONS_BETWEEN_TRACKS) {
        let at = settlement.lanes[lane].stations[station].at.truncate();
        let mut random = land.seed_at("track", at).stream();
        if !random.chance(chance) || !settlement.lanes[lane].can_branch_at(station) || land.fringe.at(at).beyond < 0.0 {
            continue;
        }
        let side = random.pick(&[1.0, -1.0]);
        let [first, second] = [side, -side].map(|side| settlement.lanes[lane].turning(station, side));
        if !lay_track(settlement, first) {
            lay_track(settlement, second);
        }
    }
}

fn lay(settlement: &mut Settlement, kind: LaneKind, start: Start, Pair(shortest, longest): Pair) -> bool {
    let land = settlement.land;
    let courses: Vec<_> = Routes::search(land, &settlement.territory, kind, start, longest).courses(shortest).collect();
    courses
        .iter()
        .filter_map(|course| Lane::graded(kind, start, course, land))
        .any(|lane| settlement.try_dead_end(lane))
}
