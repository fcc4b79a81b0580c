//! The floor that corridors take, once their tracks are chosen.

use super::{Corridors, Track};
use crate::geom::{Point, Polygon, boolean, line};
use crate::shell::planning::space::{JAMB_M, Segment, depth, joined, tidied, without};
use crate::shell::planning::walls::is_scrap;

/// A strip narrower than this is no use beside a corridor, and becomes part of it.
const USELESS_STRIP_M: f64 = 1.3;

impl Corridors<'_> {
    /// The corridors, and what they leave of the area.
    pub fn build(&self) -> (Vec<Polygon>, Vec<Polygon>) {
        let strips: Vec<Vec<Point>> = self.tracks.iter().filter_map(|track| self.strip(track)).collect();
        if strips.is_empty() {
            return (Vec::new(), vec![self.area.clone()]);
        }
        let corridors = tidied(boolean::intersection(self.area.rings(), &strips));
        let strips: Vec<Polygon> = strips.into_iter().map(Polygon::from).collect();
        let (scraps, rest): (Vec<Polygon>, Vec<Polygon>) =
            without(std::slice::from_ref(self.area), &strips).into_iter().partition(is_scrap);
        (if scraps.is_empty() { corridors } else { joined(corridors.iter().chain(&scraps)) }, rest)
    }

    /// How far a wall must move `onward` to miss the windows that face along it and that it meets.
    fn to_a_pier(&self, [a, b]: Segment, onward: Point, wall: Point) -> Point {
        let facing = self.apertures.iter().filter(|it| it.inward().dot(wall).abs() > 0.5);
        let met = facing.filter(|it| line::segment_gap(it.ends[0], it.ends[1], a, b) < JAMB_M - 0.01);
        onward * met.flat_map(|it| it.ends).map(|jamb| onward.dot(jamb - b) + JAMB_M).fold(0.0, f64::max)
    }

    /// It widens to a wall that is close beside it, and runs on to one that is close ahead or until it is between windows.
    fn strip(&self, track: &Track) -> Option<Vec<Point>> {
        const PAST_THE_WALL_M: f64 = 0.15;
        /// The way ahead is measured from this far back.
        const BACK_M: f64 = 0.4;
        let mut ends = track.built.filter(|[from, to]| to - from > 0.2)?;
        let mut sides = [-1.0, 1.0].map(|side| {
            let outward = track.direction.perp() * side;
            let places = [0.1, 0.35, 0.65, 0.9].map(|share| track.at(ends[0] + (ends[1] - ends[0]) * share));
            let gaps = places.map(|place| depth(self.area, place, outward));
            let close = gaps.into_iter().filter(|&gap| gap < track.half_width + USELESS_STRIP_M);
            let is_along_a_wall = close.clone().count() >= gaps.len() - 1;
            let reach = if is_along_a_wall { close.fold(0.0, f64::max) + PAST_THE_WALL_M } else { 0.0 };
            outward * reach.max(track.half_width)
        });
        for end in ends {
            for side in &mut sides {
                *side += self.to_a_pier(
                    [track.at(end) + *side * 0.98, track.at(end) + *side],
                    side.normalize(),
                    track.direction,
                );
            }
        }
        for (end, sense) in ends.iter_mut().zip([-1.0, 1.0]) {
            let wall = sides.map(|side| track.at(*end) + side);
            *end += self.to_a_pier(wall, track.direction * sense, track.direction.perp()).dot(track.direction);
            let back = track.at(*end - sense * BACK_M);
            let ahead = sides.map(|side| {
                depth(self.area, back + side.clamp_length_max(track.half_width - 0.1), track.direction * sense) - BACK_M
            });
            if ahead[0].min(ahead[1]) < 0.6 * USELESS_STRIP_M && ahead[0].max(ahead[1]) < USELESS_STRIP_M {
                *end += sense * (ahead[0].max(ahead[1]) + PAST_THE_WALL_M).max(0.0);
            }
        }
        let [from, to] = ends.map(|end| track.at(end));
        Some(vec![from + sides[0], to + sides[0], to + sides[1], from + sides[1]])
    }
}
