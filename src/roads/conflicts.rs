//! Where the paths across a junction cross or merge, and which gives way.

use super::{Control, DrivingSide, Junction, LaneEnd, LaneUse, Movement, Roads, Turn};
use crate::geom::{Bounds, Curve, Point};

const SAMPLE_M: f64 = 1.0;
/// Half the width of what travels a path, and a margin.
const CAR_REACH_M: f64 = 1.15;
const CYCLE_REACH_M: f64 = 0.5;

/// A stretch where two lanes across junctions are too close for both to be used at once.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// The other lane. It has the same conflict from its side.
    pub lane: usize,
    /// Where it starts and ends, in metres along this lane.
    pub along: [f64; 2],
    /// The same along the other.
    pub along_other: [f64; 2],
    /// Of any two, exactly one does.
    pub gives_way: bool,
}

impl Conflict {
    /// As the other lane has it.
    pub(super) fn mirrored(self, own: usize) -> Self {
        Self { lane: own, along: self.along_other, along_other: self.along, gives_way: !self.gives_way }
    }
}

struct Samples {
    points: Vec<Point>,
    step: f64,
    reach: f64,
    bounds: Bounds,
}

/// Those of one junction. A conflict's `lane` counts movements here.
pub(super) struct Paths<'a> {
    roads: &'a Roads,
    junction: &'a Junction,
    side: DrivingSide,
    is_roundabout: bool,
    samples: Vec<Samples>,
}

impl<'a> Paths<'a> {
    pub fn new<'c>(roads: &'a Roads, node: usize, curves: impl Iterator<Item = &'c Curve>) -> Self {
        let (junction, is_roundabout) = (roads.junction(node), roads.plan.intersections[node].roundabout.is_some());
        let samples = curves.zip(&junction.movements).map(|(curve, it)| Samples::new(curve, it.usage)).collect();
        Self { roads, junction, side: roads.side(), is_roundabout, samples }
    }

    /// For each movement.
    pub fn conflicts(&self) -> Vec<Vec<Conflict>> {
        let mut conflicts = vec![Vec::new(); self.samples.len()];
        for (a, b) in (0..self.samples.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            for conflict in self.between(a, self, b) {
                conflicts[a].push(conflict);
                conflicts[b].push(conflict.mirrored(a));
            }
        }
        conflicts
    }

    /// Each with the movement of this junction that has it.
    pub fn conflicts_with(&self, other: &Self) -> Vec<(usize, Conflict)> {
        let pairs = (0..self.samples.len()).flat_map(|a| (0..other.samples.len()).map(move |b| (a, b)));
        pairs.flat_map(|(a, b)| self.between(a, other, b).into_iter().map(move |conflict| (a, conflict))).collect()
    }

    fn between(&self, a: usize, other: &Self, b: usize) -> Vec<Conflict> {
        let (own, rival) = (&self.junction.movements[a], &other.junction.movements[b]);
        let feeds =
            |first: &Movement, next: &Movement| next.from == LaneEnd { arm: first.to.arm.opposite(), ..first.to };
        // Those that share a lane only follow each other, and a path with no length is not taken.
        if self.samples[a].step == 0.0
            || other.samples[b].step == 0.0
            || own.from == rival.from
            || feeds(own, rival)
            || feeds(rival, own)
        {
            return Vec::new();
        }
        let conflict = |[ours, theirs]: [[f64; 2]; 2]| {
            // On a roundabout, whoever has just come gives way to whoever is on it.
            let is_entering = (self.is_roundabout && ours[0] != theirs[0]).then_some(ours[0] < theirs[0]);
            let gives_way = is_entering.unwrap_or_else(|| self.rank(own) <= other.rank(rival));
            Conflict { lane: b, along: ours, along_other: theirs, gives_way }
        };
        self.samples[a].meetings(&other.samples[b]).into_iter().map(conflict).collect()
    }

    /// The higher goes first. It is one order for the whole junction, so no ring of vehicles waits for each other.
    fn rank(&self, movement: &Movement) -> (bool, bool, u8, bool) {
        let is_minor = matches!(self.junction.control(movement.from.arm), Some(Control::GiveWay | Control::Stop));
        let turn = match (movement.turn, self.side) {
            (Turn::Straight, _) => 3,
            (Turn::Right, DrivingSide::Right) | (Turn::Left, DrivingSide::Left) => 2,
            (Turn::Left | Turn::Right, _) => 1,
            (Turn::Back, _) => 0,
        };
        let is_slip_road = self.roads.plan.streets[movement.from.arm.street].is_slip_road();
        (!is_minor, !is_slip_road, turn, movement.usage == LaneUse::Cycle)
    }
}

impl Samples {
    fn new(path: &Curve, usage: LaneUse) -> Self {
        let points: Vec<Point> = path.stations(SAMPLE_M).map(|along| path.pose(along).point).collect();
        let reach = if usage == LaneUse::Cycle { CYCLE_REACH_M } else { CAR_REACH_M };
        Self {
            step: path.length() / (points.len() - 1) as f64,
            reach,
            bounds: Bounds::of(&points).grown(reach),
            points,
        }
    }

    /// Each stretch where the two are too close: along this path, and along the other.
    fn meetings(&self, other: &Self) -> Vec<[[f64; 2]; 2]> {
        let (reach, area) = (self.reach + other.reach, other.bounds.grown(self.reach));
        let mut runs: Vec<[[usize; 2]; 2]> = Vec::new();
        for (i, &point) in self.points.iter().enumerate().filter(|(_, point)| area.contains(**point)) {
            let Some([first, last]) = other.near(point, reach) else { continue };
            match runs.last_mut() {
                Some([ours, theirs]) if ours[1] + 1 == i => {
                    (ours[1], *theirs) = (i, [theirs[0].min(first), theirs[1].max(last)]);
                }
                _ => runs.push([[i; 2], [first, last]]),
            }
        }
        runs.into_iter().map(|[ours, theirs]| [self.stretch(ours), other.stretch(theirs)]).collect()
    }

    /// The first and the last sample within reach of a point.
    fn near(&self, point: Point, reach: f64) -> Option<[usize; 2]> {
        let (mut found, mut i): (Option<[usize; 2]>, usize) = (None, 0);
        while let Some(sample) = self.points.get(i) {
            let gap = sample.distance(point) - reach;
            if gap < 0.0 {
                found = Some([found.map_or(i, |[first, _]| first), i]);
            }
            i += 1 + (gap / SAMPLE_M) as usize;
        }
        found
    }

    /// In metres, out to the samples that are clear.
    fn stretch(&self, [first, last]: [usize; 2]) -> [f64; 2] {
        [first.saturating_sub(1), (last + 1).min(self.points.len() - 1)].map(|i| i as f64 * self.step)
    }
}
