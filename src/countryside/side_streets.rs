//! The streets of the fringe. They carry the city's own on outwards, and others branch from them to join a
//! neighbour or to end at a house.

use super::land::Land;
use super::lane::{Lane, LaneKind, STATION_SPACING_M, Start};
use super::settlement::Settlement;
use crate::config::Pair;
use crate::geom::{Point, heading, line};

const STEP_M: f64 = 10.0;
const MOST_STEPS: usize = 40;
const FEWEST_STEPS: usize = 3;
/// The turns that a street may make at each step, in radians.
const TURNS: [f64; 7] = [0.0, 0.04, -0.04, 0.1, -0.1, 0.22, -0.22];
const STATIONS_BETWEEN_TURNINGS: usize = 12;
/// Streets stay this far from each other and from the city, so that there are houses between them.
const APART_M: f64 = 19.0;
const FROM_TOWN_M: f64 = 34.0;
const LINK_LENGTH_M: Pair = Pair(40.0, 150.0);
/// Two streets that leave a third on the same side do so at least this far apart.
const TURNINGS_APART_M: f64 = 46.0;

/// A street from `start` to the fringe's outer edge, or as far as it can go.
pub fn lay_dead_end(settlement: &mut Settlement, start: Start) -> bool {
    let (land, course) = (settlement.land, trace(settlement, start));
    let kind = kind_at(land, start);
    // The house at its end needs room, so it is tried shorter and shorter.
    let mut lanes = (FEWEST_STEPS..course.len())
        .rev()
        .filter_map(|last| Lane::graded(kind, start, &line::smooth(&course[..=last], 1), land));
    lanes.any(|lane| settlement.try_dead_end(lane))
}

pub fn branch_streets(settlement: &mut Settlement, lane: usize) {
    let count = settlement.lanes[lane].stations.len();
    for side in [1.0, -1.0] {
        let mut station = STATIONS_BETWEEN_TURNINGS - 2;
        while station < count {
            let mut is_laid = false;
            if settlement.lanes[lane].can_branch_at(station) {
                let start = settlement.lanes[lane].turning(station, side);
                is_laid = has_room_to_turn(settlement, start)
                    && (lay_link(settlement, lane, start) || lay_dead_end(settlement, start));
            }
            station += if is_laid { STATIONS_BETWEEN_TURNINGS } else { 2 };
        }
    }
}

fn kind_at(land: &Land, start: Start) -> LaneKind {
    let sprawl = land.fringe.at(start.at.truncate());
    if sprawl.row_floors.is_some() && sprawl.density > 0.25 { LaneKind::Street } else { LaneKind::Byway }
}

/// Whether a street from here would lead into the fringe, and not beside another.
fn has_room_to_turn(settlement: &Settlement, start: Start) -> bool {
    let (land, ahead) = (settlement.land, start.at.truncate() + start.heading * 2.4 * STEP_M);
    let aside = start.heading.perp() * (TURNINGS_APART_M - APART_M) * 0.8;
    land.fringe.at(ahead).beyond < -10.0
        && land.town_distance(ahead) > 1.25 * FROM_TOWN_M
        && [ahead, ahead + aside, ahead - aside].iter().all(|&it| settlement.territory.clearance(it) > 0.8 * APART_M)
}

/// It wanders a little, and turns along any slope that is too steep to climb.
fn trace(settlement: &Settlement, start: Start) -> Vec<Point> {
    let land = settlement.land;
    let (mut at, mut way) = (start.at.truncate() + start.heading * STEP_M, start.heading);
    let mut course = vec![start.at.truncate(), at];
    let overshoot = 40.0 * land.seed_at("overshoot", at).unit() - 25.0;
    while course.len() < MOST_STEPS {
        let (whim, uphill) = (0.16 * land.noise("whim", at, 120.0), land.gradient(at));
        let cost = |turn: f64| {
            let grade = heading(turn).rotate(way).dot(uphill).abs();
            (turn - whim).abs() + 25.0 * (grade - 0.8 * land.max_grade).max(0.0)
        };
        way = heading(TURNS.into_iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0.0)).rotate(way);
        at += way * STEP_M;
        let (spot, gone) = (land.spot(at), course.len() as f64 * STEP_M);
        if spot.shore < 14.0
            || spot.from_town < FROM_TOWN_M.min(0.6 * gone)
            || settlement.territory.clearance(at) < APART_M.min(0.6 * gone)
            || course.len() > FEWEST_STEPS && land.fringe.at(at).beyond > overshoot
        {
            break;
        }
        course.push(at);
    }
    course
}

/// A street across to the lane that most nearly faces `start`.
fn lay_link(settlement: &mut Settlement, from: usize, start: Start) -> bool {
    let Some(end) = facing_turning(settlement, from, start) else { return false };
    let (land, [a, b]) = (settlement.land, [start, end].map(|it| it.at.truncate()));
    let throat = a.distance(b) / 4.0;
    let course = line::smooth(&[a, a + start.heading * throat, b + end.heading * throat, b], 3);
    let lane = Lane::graded(kind_at(land, start), start, &course, land);
    let Some(lane) = lane.and_then(|lane| lane.joined_to(end, land.max_grade)) else { return false };
    let last = lane.stations.len() - 1;
    let is_clear = |(i, point): (usize, Point)| {
        let from_ends = i.min(last - i) as f64 * STATION_SPACING_M;
        settlement.territory.clearance(point) > (0.5 * from_ends - 1.0).min(0.6 * APART_M)
            && land.town_distance(point) > FROM_TOWN_M
    };
    if !lane.line().into_iter().enumerate().all(is_clear) {
        return false;
    }
    settlement.add_lane(lane);
    true
}

fn facing_turning(settlement: &Settlement, from: usize, start: Start) -> Option<Start> {
    /// The cosine of the widest angle between a link and either of its ends.
    const SQUARENESS: f64 = 0.88;
    let origin = start.at.truncate();
    let mut best: Option<(f64, Start)> = None;
    for (i, lane) in settlement.lanes.iter().enumerate() {
        if i == from || lane.kind == LaneKind::Track || lane.bounds.distance_to(origin) > LINK_LENGTH_M.1 {
            continue;
        }
        for station in (0..lane.stations.len()).filter(|&station| lane.can_branch_at(station)) {
            let here = lane.stations[station];
            let end = lane.turning(station, here.left.dot(origin - here.at.truncate()).signum());
            let (way, length) = (end.at.truncate() - origin).normalize_and_length();
            let squareness = way.dot(start.heading).min(-way.dot(end.heading));
            let cost = length * (1.0 + 8.0 * (1.0 - squareness));
            if squareness > SQUARENESS
                && (LINK_LENGTH_M.0..LINK_LENGTH_M.1).contains(&length)
                && best.is_none_or(|(least, _)| cost < least)
                && has_room_to_turn(settlement, end)
            {
                best = Some((cost, end));
            }
        }
    }
    best.map(|(_, end)| end)
}
