//! How much of a footway's width is free at each half metre of it.

use super::{BERTH_M, Footway, Footways, INDOORS_M, STATION_M};
use crate::geom::{Bounds, Point, line};
use crate::roads::WalkwayKind;
use crate::traffic::footprint::merged;
use crate::traffic::{Footprint, Level, Streetscape};
use glam::Vec2;
use rayon::prelude::*;

/// From the middle of a person to furniture.
const SHOULDER_M: f64 = 0.3;
/// How far people move sideways for each metre that they walk, to get round something.
const VEER: f64 = 0.4;

#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub point: Point,
    /// The unit direction to the footway's left.
    pub left: Vec2,
    /// The least and the greatest distance to the left that a person may be.
    pub room: [f32; 2],
}

impl Station {
    /// As near that far to the left as there is room.
    pub fn beside(&self, left: f64) -> Point {
        self.point + self.left.as_dvec2() * left.clamp(self.room[0].into(), self.room[1].into())
    }
}

impl Footways {
    /// Works out every way's stations, on every core.
    pub fn survey_all(&self, scape: &dyn Streetscape) {
        scape.prepare(&self.nodes);
        (0..self.ways.len() as u32).into_par_iter().for_each(|way| _ = self.stations(way, scape));
    }

    /// They are worked out when first asked for. A way through a building has none.
    pub fn stations(&self, way: u32, scape: &dyn Streetscape) -> &[Station] {
        self.way(way).stations.get_or_init(|| self.way(way).survey(scape))
    }
}

impl Footway {
    fn survey(&self, scape: &dyn Streetscape) -> Vec<Station> {
        let last = self.last_station();
        let points: Vec<Point> =
            (0..=last).map(|i| line::walk(&self.points, self.length * f64::from(i) / f64::from(last)).0).collect();
        let station = |i: usize| {
            let ahead = points[(i + 1).min(points.len() - 1)] - points[i.saturating_sub(1)];
            Station { point: points[i], left: ahead.normalize_or(Point::X).perp().as_vec2(), room: [0.0; 2] }
        };
        let mut stations: Vec<Station> = (0..points.len()).map(station).collect();
        if self.half_width > 0.0 {
            self.find_room(&mut stations, scape);
        }
        let door = points[points.len() - 1];
        let is_blocked = |it: &Station| {
            let is_at_door = self.kind == WalkwayKind::Door && it.point.distance(door) < 2.0 * INDOORS_M;
            !is_at_door
                && self.off_grade.is_none()
                && scape.is_indoors(it.beside(it.room[0].midpoint(it.room[1]).into()))
        };
        if stations.iter().step_by(2).any(is_blocked) { Vec::new() } else { stations }
    }

    fn find_room(&self, stations: &mut [Station], scape: &dyn Streetscape) {
        const BATCH: usize = 32;
        let (mut free, mut safe): (Vec<[f64; 2]>, Vec<[f64; 2]>) = (Vec::new(), Vec::new());
        for batch in stations.chunks(BATCH) {
            let area = batch.iter().map(|it| Bounds::around(it.point, self.half_width + BERTH_M)).reduce(Bounds::union);
            let obstacles =
                area.filter(|_| self.off_grade.is_none()).map_or_else(Vec::new, |area| scape.obstacles(area));
            for station in batch {
                let clear_of_vehicles = self.clear_of_vehicles(station);
                let last = free.last().copied().unwrap_or([0.0; 2]);
                free.push(widest_gap(station, clear_of_vehicles, &obstacles, last));
                safe.push(clear_of_vehicles);
            }
        }
        let (free, safe) = (tapered(free), tapered(safe));
        for (i, station) in stations.iter_mut().enumerate() {
            let [right, left] = free[i];
            let room = if right > left { [right.midpoint(left); 2] } else { [right, left] };
            station.room = room.map(|side| side.clamp(safe[i][0], safe[i][1]) as f32);
        }
    }

    /// It always holds the line itself, which is either clear or part of a crossing.
    fn clear_of_vehicles(&self, station: &Station) -> [f64; 2] {
        let [mut right, mut left] = [-self.half_width, self.half_width];
        for [first, last] in blocked(station, [right, left], BERTH_M, &self.hazards) {
            if first < 0.0 {
                right = right.max(last.min(0.0));
            }
            if last > 0.0 {
                left = left.min(first.max(0.0));
            }
        }
        [right, left]
    }
}

/// The spans across a station in which a person would come within `berth` of something.
fn blocked(station: &Station, within: [f64; 2], berth: f64, things: &[Footprint]) -> impl Iterator<Item = [f64; 2]> {
    let person = Footprint {
        centre: station.point,
        heading: station.left.as_dvec2(),
        half: Point::splat(berth),
        level: Level::EVERY,
    };
    things.iter().filter_map(move |thing| person.contact(within, thing))
}

/// The gap between obstacles that is widest, less how far it is from the last one. With none, it is that again.
fn widest_gap(station: &Station, within: [f64; 2], obstacles: &[Footprint], last: [f64; 2]) -> [f64; 2] {
    let taken = merged(blocked(station, within, SHOULDER_M, obstacles).collect(), 0.0);
    let starts = [within[0]].into_iter().chain(taken.iter().map(|span| span[1]));
    let gaps = starts.zip(taken.iter().map(|span| span[0]).chain([within[1]])).filter(|gap| gap.1 > gap.0);
    let merit = |&(right, left): &(f64, f64)| left - right - 3.0 * (right - last[1]).max(last[0] - left).max(0.0);
    gaps.max_by(|a, b| merit(a).total_cmp(&merit(b))).map_or(last, Into::into)
}

/// Narrowed ahead of each narrow place and after it, so that nobody must jump aside.
fn tapered(mut rooms: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let pairs = (1..rooms.len()).map(|i| (i - 1, i));
    for (from, to) in pairs.clone().chain(pairs.rev().map(|(a, b)| (b, a))) {
        let slack = VEER * STATION_M;
        rooms[to] = [rooms[to][0].max(rooms[from][0] - slack), rooms[to][1].min(rooms[from][1] + slack)];
    }
    rooms
}
