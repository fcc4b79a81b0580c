//! Splits each link where it leaves the ground, so that a street lies either at grade or at its own heights.

use super::description::Structure;
use super::draft::Draft;
use super::stations::Stations;
use crate::city::plan::StreetClass;
use crate::geom::{Point, line};
use crate::terrain::Terrain;
use foldhash::HashSet;
use glam::DVec3;

const LEAST_LIFT_M: f64 = 0.03;
/// A bridge or a tunnel that keeps this near to a hillside lies on it.
const NEAR_THE_GROUND_M: f64 = 1.2;
/// A shorter stretch on the ground, past the mouths, stays part of its ramp.
const SHORTEST_AT_GRADE_M: f64 = 12.0;

/// How one link lies.
pub struct Levelled {
    pub line: Vec<DVec3>,
    pub is_at_grade: bool,
    /// Each of its stations, and how far above the ground it is. They are 0 at grade.
    pub lifts: Vec<(Point, f64)>,
}

/// Also removes the `dropped` links.
pub fn split(
    draft: &mut Draft,
    stations: &Stations,
    mouths: &[[f64; 2]],
    dropped: &HashSet<usize>,
    terrain: &Terrain,
) -> Vec<Levelled> {
    let mut levelled = Vec::new();
    for (i, mut link) in std::mem::take(&mut draft.links).into_iter().enumerate().filter(|(i, _)| !dropped.contains(i))
    {
        let (own, structure) = (&stations.of_links[i], link.description.structure);
        let is_wet =
            !link.description.is_on_land() && own.iter().any(|it| terrain.water_depth(stations.all[it.0].point) > 0.0);
        let over_the_land =
            |station: usize| stations.all[station].height() - terrain.elevation(stations.all[station].point);
        let spans_a_slope = (structure == Structure::Tunnel || structure == Structure::Bridge && !is_wet)
            && own.iter().any(|it| over_the_land(it.0).abs() > NEAR_THE_GROUND_M);
        let lift = |station: usize| if spans_a_slope { over_the_land(station) } else { stations.all[station].lift };
        let lifts: Vec<(Point, f64)> = own.iter().map(|it| (stations.all[it.0].point, lift(it.0))).collect();
        if is_wet && link.description.class == StreetClass::Steps {
            link.description.class = StreetClass::Path;
        }

        let is_off: Vec<bool> = lifts.iter().map(|it| spans_a_slope || it.1.abs() > LEAST_LIFT_M).collect();
        let along: Vec<f64> = own.iter().map(|it| it.1).collect();
        for ([first, last], is_at_grade) in stretches(&is_off, &along, mouths[i]) {
            let (line, count) = (stations.line(&own[first..=last]), draft.links.len());
            draft.add_like(&link, line.iter().map(|point| point.truncate()).collect());
            if draft.links.len() > count {
                let lifts =
                    lifts[first..=last].iter().map(|&(point, lift)| (point, if is_at_grade { 0.0 } else { lift }));
                levelled.push(Levelled { line, is_at_grade, lifts: lifts.collect() });
            }
        }
    }
    levelled
}

/// The first and last station of each, and whether it is at grade.
fn stretches(is_off: &[bool], along: &[f64], mouths: [f64; 2]) -> Vec<([usize; 2], bool)> {
    let last = is_off.len() - 1;
    let (mut stretches, mut done, mut start) = (Vec::new(), 0, 0);
    for run in is_off.chunk_by(|a, b| a == b) {
        let end = start + run.len() - 1;
        let length = along[end].min(mouths[1]) - along[start].max(mouths[0]);
        if !run[0] && (length > SHORTEST_AT_GRADE_M || run.len() == is_off.len()) {
            stretches.extend((start > done).then_some(([done, start], false)));
            stretches.push(([start, end], true));
            done = end;
        }
        start = end + 1;
    }
    stretches.extend((done < last).then_some(([done, last], false)));
    stretches
}

impl Levelled {
    /// Whether it is off the ground within some distance of one end.
    pub fn is_off_near(&self, end: usize, reach: f64) -> bool {
        let tip = self.lifts[end * (self.lifts.len() - 1)].0;
        self.lifts.iter().any(|&(point, lift)| lift.abs() > 2.0 * LEAST_LIFT_M && point.distance(tip) <= reach)
    }

    /// The stretches whose lift passes a test.
    pub fn stretches_where(&self, passes: impl Fn(f64) -> bool) -> Vec<Vec<Point>> {
        let runs =
            self.lifts.chunk_by(|a, b| passes(a.1) == passes(b.1)).filter(|run| run.len() > 1 && passes(run[0].1));
        runs.map(|run| line::simplify(&run.iter().map(|it| it.0).collect::<Vec<_>>(), 0.004)).collect()
    }
}
