//! The free stretches along walls and across the floor, where pieces can stand side by side.

use super::claim::{Bulk, Claim, SLACK_M};
use super::{Layout, Spot};
use crate::geom::{Bounds, Point, ring};

/// A run that ends this near a corner is in it. Few corners are quite square.
const CORNER_M: f64 = 0.15;

/// What a row of pieces needs.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    pub depth: f64,
    /// Of its underside and its top, above the floor.
    pub heights: [f64; 2],
    /// The floor before it and behind it that must be free to stand on. That may be a way, or another piece's access.
    pub access: [f64; 2],
}

impl Need {
    pub fn standing(depth: f64, height: f64, access: f64) -> Self {
        Self { depth, heights: [0.0, height], access: [access, 0.0] }
    }

    pub fn hanging(depth: f64, heights: [f64; 2]) -> Self {
        Self { depth, heights, access: [0.0; 2] }
    }

    /// With an aisle on both sides.
    pub fn island(depth: f64, height: f64, aisle: f64) -> Self {
        Self { depth, heights: [0.0, height], access: [aisle; 2] }
    }
}

/// A line for the backs of pieces. It goes to the right from its start.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub start: Spot,
    pub length: f64,
    /// Whether it begins, and whether it ends, in a corner of the room.
    pub is_cornered: [bool; 2],
}

impl Run {
    pub fn at(&self, along: f64) -> Spot {
        self.start.moved(along, 0.0)
    }

    pub fn middle(&self) -> Spot {
        self.at(self.length / 2.0)
    }

    /// For something this wide at its start or its end.
    pub fn end(&self, end: usize, width: f64) -> Spot {
        self.at([width / 2.0, self.length - width / 2.0][end])
    }

    /// For something this wide, as near to a point as it can be.
    pub fn nearest(&self, point: Point, width: f64) -> Spot {
        self.at(self.start.offset_of(point).x.min(self.length - width / 2.0).max(width / 2.0))
    }

    /// Shorter by this much at each end.
    pub fn trimmed(&self, margin: f64) -> Self {
        Self { start: self.at(margin), length: self.length - 2.0 * margin, is_cornered: [false; 2] }
    }

    /// As many things of one width as it has room for, with a gap between each two, about its middle.
    pub fn spots(self, width: f64, gap: f64) -> impl Iterator<Item = Spot> {
        let count = ((self.length + gap + SLACK_M) / (width + gap)).floor();
        (0..count as usize).map(move |i| self.middle().moved((i as f64 - (count - 1.0) / 2.0) * (width + gap), 0.0))
    }

    /// Equal parts of it, none longer than `most`, with a gap between each two.
    pub fn parts(self, most: f64, gap: f64) -> impl Iterator<Item = Self> {
        let count = ((self.length + gap) / (most + gap)).ceil();
        let length = (self.length + gap) / count - gap;
        (0..count as usize).map(move |i| Self {
            start: self.at(i as f64 * (length + gap)),
            length,
            is_cornered: [false; 2],
        })
    }
}

impl Layout<'_> {
    /// Those at least `least` long, along every wall.
    pub fn wall_runs(&self, least: f64, need: Need) -> Vec<Run> {
        let mut runs = Vec::new();
        for (ring, i) in self.site.outline.rings().flat_map(|ring| (0..ring.len()).map(move |i| (ring, i))) {
            let [before, a, b, after] = [ring.len() - 1, 0, 1, 2].map(|step| ring[(i + step) % ring.len()]);
            let (length, first) = (a.distance(b), runs.len());
            if length >= least {
                self.add_runs(Spot { at: a, facing: (b - a).perp() / length }, length, least, need, &mut runs);
            }
            // A corner that juts into the room is none to stand in.
            for run in &mut runs[first..] {
                run.is_cornered[0] &= run.start.offset_of(before).y > 0.0;
                run.is_cornered[1] &= run.start.offset_of(after).y > 0.0;
            }
        }
        runs
    }

    /// Those along the line that goes to the right from `start`, which need not be in the room.
    pub fn runs_from(&self, start: Spot, length: f64, least: f64, need: Need) -> Vec<Run> {
        let mut runs = Vec::new();
        self.add_runs(start, length, least, need, &mut runs);
        runs.retain(|run| self.site.outline.contains(run.middle().moved(0.0, need.depth / 2.0).at));
        runs
    }

    /// Those along lines `pitch` apart across the whole room. As many lines as fit lie about its middle.
    pub fn rows(&self, facing: Point, pitch: f64, least: f64, need: Need) -> Vec<Run> {
        let (corner, size) = self.site.frame(facing);
        let spare = size.y - need.depth - need.access[0] - need.access[1];
        let count = (spare / pitch).floor() + 1.0;
        let first = need.access[1] + (spare - (count - 1.0) * pitch) / 2.0;
        let start = |row: usize| corner.moved(0.0, first + row as f64 * pitch);
        (0..count as usize).flat_map(|row| self.runs_from(start(row), size.x, least, need)).collect()
    }

    /// Offers `place` the runs of one line after another across the room, so that it packs what rows would miss.
    pub fn pack(&mut self, facing: Point, least: f64, need: Need, mut place: impl FnMut(&mut Self, Run)) {
        const STEP_M: f64 = 0.5;
        let (corner, size) = self.site.frame(facing);
        let mut ahead = need.access[1];
        while ahead + need.depth + need.access[0] <= size.y {
            for run in self.runs_from(corner.moved(0.0, ahead), size.x, least, need) {
                place(self, run);
            }
            ahead += STEP_M;
        }
    }

    /// The free spot whose piece has its middle nearest to `wish`, with the access of `need` at its sides too.
    pub fn open_spot(&self, wish: Point, facing: Point, width: f64, need: Need) -> Option<Spot> {
        const STEP_M: f64 = 0.2;
        let (corner, size) = self.site.frame(facing);
        let ideal = corner.offset_of(wish).y - need.depth / 2.0;
        let miss = |spot: &Spot| spot.moved(0.0, need.depth / 2.0).at.distance(wish);
        let mut best: Option<Spot> = None;
        for step in 0..2 * (size.y / STEP_M) as usize {
            let shift = step.div_ceil(2) as f64 * STEP_M;
            if best.is_some_and(|best| miss(&best) <= shift + STEP_M) {
                break;
            }
            let ahead = if step % 2 == 0 { ideal + shift } else { ideal - shift };
            if ahead >= need.access[1] && ahead + need.depth + need.access[0] <= size.y {
                let width = width + need.access[0] + need.access[1];
                let runs = self.runs_from(corner.moved(0.0, ahead), size.x, width, need);
                let spots = runs.iter().map(|run| run.nearest(wish, width));
                best = best.into_iter().chain(spots).min_by(|a, b| miss(a).total_cmp(&miss(b)));
            }
        }
        best
    }

    fn add_runs(&self, start: Spot, length: f64, least: f64, need: Need, runs: &mut Vec<Run>) {
        let body = Bulk::Piece(need.heights, need.depth);
        let mut taken: Vec<[f64; 2]> = Vec::with_capacity(16);
        for claim in &self.claims {
            if need.access != [0.0; 2] && claim.hinders(Bulk::Access) {
                taken.extend(span_within(claim, start, [-need.access[1], need.depth + need.access[0]]));
            } else if claim.hinders(body) {
                taken.extend(span_within(claim, start, [0.0, need.depth]));
            }
        }
        taken.push([length, f64::INFINITY]);
        taken.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let mut from = 0.0;
        for [first, last] in taken {
            if first - from >= least - SLACK_M && first <= length {
                let is_cornered = [from < CORNER_M, first > length - CORNER_M];
                runs.push(Run { start: start.moved(from, 0.0), length: first - from, is_cornered });
            }
            from = last.max(from);
        }
    }
}

/// How far to the right of `start` a claim begins and ends, between two distances ahead of it.
fn span_within(claim: &Claim, start: Spot, [near, far]: [f64; 2]) -> Option<[f64; 2]> {
    let (near, far) = (near + SLACK_M, far - SLACK_M);
    let (ahead, reach) = ((claim.middle - start.at).dot(start.facing), claim.reach_along(start.facing));
    if ahead + reach < near || ahead - reach > far {
        return None;
    }
    // Most claims are square to the line, or lie wholly between the two distances.
    let skew = claim.facing.dot(start.facing).abs().min(claim.facing.perp_dot(start.facing).abs());
    if skew * claim.reach.max_element() < SLACK_M / 4.0 || ahead - reach > near && ahead + reach < far {
        let (right, reach) = ((claim.middle - start.at).dot(start.right()), claim.reach_along(start.right()));
        return Some([right - reach, right + reach]);
    }
    let strip = Bounds { min: Point::new(-1e9, near), max: Point::new(1e9, far) };
    let mut span = [f64::INFINITY, f64::NEG_INFINITY];
    for (a, b) in ring::edges(&claim.corners().map(|corner| start.offset_of(corner))) {
        for share in strip.span_of(a, b).into_iter().flatten() {
            let right = a.x + (b.x - a.x) * share;
            span = [span[0].min(right), span[1].max(right)];
        }
    }
    (span[0] <= span[1]).then_some(span)
}
