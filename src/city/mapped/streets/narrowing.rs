//! Fits each street between the walls beside it, and beside the carriageways that run along with it.

use super::conflicts::Conflict;
use super::crossings::level;
use super::description::{Description, Structure};
use super::draft::{Draft, Link};
use super::footprints::Footprints;
use super::stations::Stations;
use crate::city::plan::mapped::Highway;
use crate::city::plan::{CYCLE_LANE_M, PARKING_M};
use crate::geom::{Bounds, SpatialIndex, line, snap_length};
use rayon::prelude::*;

const STEP_M: f64 = 3.0;
/// Walls are looked for this far behind a kerb, and a sidewalk is widened to reach them.
const WIDEST_SIDEWALK_M: f64 = 6.0;
/// What is left between a kerb and a wall: while the lanes can spare it, and at the least.
const FAIR_SIDEWALK_M: f64 = 1.5;
const LEAST_SIDEWALK_M: f64 = 0.4;
/// On a street, and on a motorway.
const NARROW_LANES_M: [f64; 2] = [2.75, 3.4];
const FARTHEST_SHIFT_M: f64 = 1.5;
/// Between two carriageways: while the lanes can spare it, and at the least.
const MEDIAN_M: f64 = 1.2;
const KERB_M: f64 = 0.3;

pub fn narrow_beside_others(draft: &mut Draft) {
    let index = draft.index();
    let rooms: Vec<[f64; 2]> =
        (0..draft.links.len()).into_par_iter().map(|i| beside_others(draft, &index, i)).collect();
    draft.links.iter_mut().zip(rooms).for_each(|(link, room)| fit_beside_others(link, room));
}

/// Narrows the carriageways that are still in each other's way, though on different levels.
pub fn narrow_beside_ramps(draft: &mut Draft, stations: &Stations) {
    for conflict in Conflict::alongside(draft, stations) {
        let [lower, upper] = conflict.links.map(|i| &draft.links[i]);
        let distances =
            conflict.pairs.iter().map(|pair| line::nearest(&upper.points, stations.all[pair[0]].point).distance);
        let room = 2.0 * (distances.fold(f64::INFINITY, f64::min) - KERB_M);
        let [widths, needs] =
            [|it: &Description| it.width, needed_by_lanes].map(|of| of(&lower.description) + of(&upper.description));
        if room < needs / 2.0 || room >= widths {
            continue;
        }
        for i in conflict.links {
            let link = &mut draft.links[i];
            if !link.is_written() {
                let width = (link.description.width * room / widths).max(needed_by_lanes(&link.description));
                link.description.width = snap_length(width);
                give_up_kerbside(&mut link.description);
            }
        }
    }
}

pub fn narrow_between_walls(draft: &mut Draft, footprints: &Footprints) {
    draft.links.par_iter_mut().filter(|link| !link.is_written()).for_each(|link| {
        if link.description.structure != Structure::Tunnel {
            between_walls(link, footprints);
        }
        give_up_kerbside(&mut link.description);
    });
}

pub fn needed_by_lanes(description: &Description) -> f64 {
    let lane = NARROW_LANES_M[usize::from(description.highway == Highway::Motorway)];
    (description.lane_count() * lane).max(description.least_width()).min(description.width)
}

/// On its right and left, its share of the way to a street that runs along with it.
fn beside_others(draft: &Draft, index: &SpatialIndex, own: usize) -> [f64; 2] {
    const PARALLEL_COSINE: f64 = 0.97;
    /// Lines that are nearer than this are merging.
    const MERGING_M: f64 = 3.0;
    /// The share of its length on which it may have less room, as it does near a fork.
    const CROWDED_SHARE: f64 = 0.35;
    let link = &draft.links[own];
    let (length, width) = (link.length(), link.description.width);
    if !link.carries_cars() || link.is_written() {
        return [f64::INFINITY; 2];
    }
    let at = |along: f64| {
        let ((point, direction), mut room) = (line::walk(&link.points, along), [f64::INFINITY; 2]);
        let others = index.near(Bounds::around(point, width + 10.0)).into_iter().filter(|&i| i != own);
        let is_peer = |it: &&Link| it.carries_cars() && level(it).0.abs() <= level(link).0.abs();
        for other in others.map(|i| &draft.links[i]).filter(is_peer) {
            let place = line::nearest(&other.points, point);
            let left = direction.perp_dot(place.point - point);
            let is_abreast = left.abs() > MERGING_M.max(0.95 * place.distance);
            if is_abreast && place.direction.dot(direction).abs() > PARALLEL_COSINE {
                let side = &mut room[usize::from(left > 0.0)];
                *side = side.min(place.distance * width / (width + other.description.width));
            }
        }
        room
    };
    let count = (length / 10.0).clamp(5.0, 20.0) as usize;
    let rooms: Vec<[f64; 2]> = (0..count).map(|i| at((i as f64 + 0.5) / count as f64 * length)).collect();
    [0, 1].map(|side| {
        let mut rooms: Vec<f64> = rooms.iter().map(|room| room[side]).collect();
        rooms.sort_by(f64::total_cmp);
        rooms[(CROWDED_SHARE * count as f64) as usize]
    })
}

/// It gives up what its lanes can spare, then moves aside, then gives up the median, and then lanes, unless it is a motorway.
fn fit_beside_others(link: &mut Link, room: [f64; 2]) {
    let description = &mut link.description;
    let (half, needed) = (description.width / 2.0, needed_by_lanes(description));
    let halves = |gap: f64, shift: f64| room.map(|room| (room - gap / 2.0).min(half + shift));
    let choices = [halves(MEDIAN_M, 0.0), halves(MEDIAN_M, FARTHEST_SHIFT_M), halves(KERB_M, FARTHEST_SHIFT_M)];
    let [right, left] = choices.into_iter().find(|[right, left]| right + left >= needed).unwrap_or(choices[2]);
    if right.min(left) >= half {
        return;
    }
    let directions = if description.is_one_way() { 1.0 } else { 2.0 };
    let least = if description.highway == Highway::Motorway { needed } else { directions * description.least_width() };
    let width = (right + left).max(least.min(needed)).min(description.width);
    let shift = ((left - right) / 2.0).clamp(-width / 4.0, width / 4.0);
    (description.width, link.middle_offset) = (snap_length(width), snap_length(shift));
}

fn between_walls(link: &mut Link, footprints: &Footprints) {
    let half = link.description.width / 2.0;
    let stations = line::densify(&link.points, STEP_M);
    let measured = stations.windows(2).map(|pair| footprints.beside([pair[0], pair[1]], half + WIDEST_SIDEWALK_M));
    let offset = link.middle_offset;
    let rooms: Vec<[f64; 2]> = measured.flatten().map(|[right, left]| [right + offset, left - offset]).collect();
    let description = &mut link.description;
    if rooms.is_empty() {
        description.width = needed_by_lanes(description);
        return;
    }
    let sorted = [0, 1].map(|side| {
        let mut distances: Vec<f64> = rooms.iter().map(|room| room[side]).collect();
        distances.sort_by(f64::total_cmp);
        distances
    });
    let room = [sorted[0][0], sorted[1][0]];
    // The line may lie off the middle between the walls, but the paving can move only so far from it.
    let off_middle = (room[1].min(half + FAIR_SIDEWALK_M + FARTHEST_SHIFT_M)
        - room[0].min(half + FAIR_SIDEWALK_M + FARTHEST_SHIFT_M))
        / 2.0;
    let wanted = (half + FAIR_SIDEWALK_M - room[0].min(room[1])).max(0.0);
    let farthest = wanted.min(FARTHEST_SHIFT_M).min(0.25 * needed_by_lanes(description));
    let shift = if description.carries_cars() { off_middle.clamp(-farthest, farthest) } else { 0.0 };
    let clear = (room[0] + shift).min(room[1] - shift);
    let width = if description.carries_cars() {
        let tight = needed_by_lanes(description).min(2.0 * (clear - LEAST_SIDEWALK_M));
        (2.0 * (clear - FAIR_SIDEWALK_M)).max(tight)
    } else {
        2.0 * clear
    };
    description.width = snap_length(width.max(description.least_width()).min(description.width));
    link.middle_offset = snap_length((offset + shift).clamp(-0.3 * description.width, 0.3 * description.width));

    let is_town_street = description.highway == Highway::Pedestrian || description.highway >= Highway::Service;
    let halves = [-1.0, 1.0].map(|side| description.width / 2.0 + side * shift);
    let is_lined = is_town_street && description.is_on_land() && description.highway < Highway::Motorway;
    for side in 0..2 {
        let to_walls = sorted[side][rooms.len() / 2] - halves[side];
        if is_lined && to_walls < WIDEST_SIDEWALK_M {
            description.sidewalks[side] = snap_length(to_walls.max(LEAST_SIDEWALK_M));
        }
    }
}

/// Parking goes first, then cycle lanes.
fn give_up_kerbside(description: &mut Description) {
    let mut spare = description.width - needed_by_lanes(description) + 0.01;
    let cycle_lanes = description.has_cycle_lane.iter_mut().map(|it| (it, CYCLE_LANE_M));
    for (is_there, width) in cycle_lanes.chain(description.has_parking.iter_mut().map(|it| (it, PARKING_M))) {
        *is_there &= spare >= width;
        spare -= if *is_there { width } else { 0.0 };
    }
}
