//! Level ground for what may not tilt. It is made up to the highest ground under it, and banked down from there.

use super::room::Room;
use super::shapes::Facing;
use crate::construction::ground::LAWN;
use crate::geom::{Point, line, ring};
use crate::noise::Seed;
use glam::DVec3;

const NARROWEST_BANK_M: f64 = 0.7;
/// A bank's foot is buried this deep, since distant ground is draped less exactly.
const FOOTING_M: f64 = 0.12;
const ABOVE_GROUND_M: f64 = 0.05;
const SAMPLE_SPACING_M: f64 = 3.0;
const TRIES: usize = 30;

pub struct Pad {
    pub centre: Point,
    pub axis: Point,
    /// All of it can be seen from the centre.
    pub outline: Vec<Point>,
    pub level: f64,
    bank_slope: f64,
    /// The foot of the bank below each corner of the outline, once that is built.
    pub foot: Vec<Point>,
}

/// What a pad asks of its site.
pub struct Needs<'a> {
    /// About the origin, with x along the pad's axis.
    pub shape: &'a [Point],
    /// Between the lowest and the highest ground.
    pub most_relief: f64,
    /// As rise over run.
    pub bank_slope: f64,
    /// The free ground beyond its bank.
    pub margin: f64,
}

impl Pad {
    /// The most level of some free sites. Where they are as level, the nearest to `wish` wins.
    pub fn find(room: &Room, needs: &Needs, wish: Point, seed: Seed) -> Option<Self> {
        /// A site may have a metre more of relief if it is this much nearer.
        const WORTH_A_METRE_M: f64 = 150.0;
        let (mut random, bounds, main) = (seed.stream(), room.core.bounds(), ring::main_axis(&room.core.outer));
        let shape = line::densify(&ring::closed(needs.shape), SAMPLE_SPACING_M);
        let mut best: Option<(f64, Self)> = None;
        for attempt in 0..TRIES {
            let anywhere = bounds.min + bounds.size() * Point::new(random.unit(), random.unit());
            let centre = wish.lerp(anywhere, (attempt / 2) as f64 / (TRIES / 2) as f64);
            let axis = if attempt % 2 == 0 { main } else { main.perp() };
            let outline: Vec<Point> = shape[1..].iter().map(|&corner| centre + axis.rotate(corner)).collect();
            if !outline.iter().all(|&corner| room.core.contains(corner)) {
                continue;
            }
            let [low, high] = room.relief(&outline);
            let cost = high - low + centre.distance(wish) / WORTH_A_METRE_M;
            if high - low > needs.most_relief || best.as_ref().is_some_and(|best| best.0 <= cost) {
                continue;
            }
            let mut pad = Self {
                centre,
                axis,
                outline,
                level: high + ABOVE_GROUND_M,
                bank_slope: needs.bank_slope,
                foot: Vec::new(),
            };
            pad.foot = pad.bank_foot(room, pad.level);
            if room.is_free_within(&pad.foot, needs.margin) {
                best = Some((cost, pad));
            }
        }
        let (_, mut pad) = best?;
        // The ground may swell inside the outline.
        let inner =
            pad.outline.iter().flat_map(|&corner| [0.0, 0.25, 0.5, 0.75].map(|share| pad.centre.lerp(corner, share)));
        pad.level = pad.level.max(room.relief(&inner.collect::<Vec<_>>())[1] + ABOVE_GROUND_M);
        Some(pad)
    }

    /// A point given along the axis and to its left.
    pub fn spot(&self, along: f64, left: f64) -> Point {
        self.centre + self.axis.rotate(Point::new(along, left))
    }

    /// The points this far before the middles of its two sides.
    pub fn before_sides(&self, distance: f64) -> [Point; 2] {
        let half_width = self.foot.iter().map(|&foot| self.axis.perp_dot(foot - self.centre).abs()).fold(0.0, f64::max);
        [-1.0, 1.0].map(|side| self.spot(0.0, side * (half_width + distance)))
    }

    fn bank_foot(&self, room: &Room, top: f64) -> Vec<Point> {
        let count = self.outline.len();
        let foot = |i: usize| {
            let (corner, chord) =
                (self.outline[i], self.outline[(i + 1) % count] - self.outline[(i + count - 1) % count]);
            let (outward, mut foot) = (-chord.normalize_or_zero().perp(), corner);
            // The ground goes on falling under the bank, which widens it.
            for _ in 0..3 {
                foot = corner + outward * ((top - room.ground(foot)) / self.bank_slope).max(NARROWEST_BANK_M);
            }
            foot
        };
        (0..count).map(foot).collect()
    }

    /// Builds the bank from a rim this far above the level, and claims the ground.
    pub fn bank(&mut self, room: &mut Room, rim: f64) {
        self.foot = self.bank_foot(room, self.level + rim);
        let tops: Vec<DVec3> = self.outline.iter().map(|corner| corner.extend(self.level + rim)).collect();
        let feet: Vec<DVec3> = self.foot.iter().map(|&foot| foot.extend(room.ground(foot) - FOOTING_M)).collect();
        band(room, &feet, &tops, Facing::ground(LAWN));
        room.claim_area(self.foot.clone());
        room.space.pads.push(self.outline.clone());
    }

    /// Covers an outline about the centre, at the pad's level.
    pub fn cover(&self, room: &mut Room, outline: &[Point], facing: Facing) {
        for (a, b) in ring::edges(outline) {
            room.space.dressing.add_floor(&[self.centre, a, b].map(|corner| corner.extend(self.level)), facing);
        }
    }
}

/// The floor between two rings with as many corners.
pub fn band(room: &mut Room, outer: &[DVec3], inner: &[DVec3], facing: Facing) {
    for i in 0..outer.len() {
        let next = (i + 1) % outer.len();
        room.space.dressing.add_floor(&[outer[i], outer[next], inner[next], inner[i]], facing);
    }
}
