//! The rules that a plan keeps when it has a map, whose streets may be steep, lie apart and cross at two levels.

use super::rules::is_valid;
use crate::city::plan::feature::Geometry;
use crate::city::plan::{CityPlan, Street};
use crate::geom::{Point, SpatialIndex, line};
use rayon::prelude::*;

/// Between two streets that cross, if both are for cars and if either is not.
const LEAST_GAPS_M: [f64; 2] = [4.0, 2.3];
const AT_INTERSECTION_M: f64 = 1.0;

impl CityPlan {
    pub(super) fn broken_rules_of_a_map(&self) -> Vec<String> {
        let features: Vec<_> = self.features().collect();
        let invalid = features.par_iter().filter(|it| matches!(it.geometry(), Geometry::Area(area) if !is_valid(area)));
        let invalid = invalid.map(|feature| format!("{} is not a valid polygon", feature.id())).collect();
        [self.id_faults(), invalid, self.end_faults(), self.unpaved(), self.headroom_faults()].concat()
    }

    fn headroom_faults(&self) -> Vec<String> {
        let lines: Vec<Vec<Point>> = self.streets.iter().map(Street::flat_points).collect();
        let index = SpatialIndex::of_lines(60.0, lines.iter().map(Vec::as_slice));
        let faults = |i: usize| {
            let others = index.near_line(&lines[i], 0.0).into_iter().filter(move |&j| j > i);
            others.filter_map(move |j| self.lack_of_headroom(&self.streets[i], &self.streets[j]))
        };
        (0..lines.len()).into_par_iter().flat_map_iter(faults).collect()
    }

    fn lack_of_headroom(&self, ours: &Street, theirs: &Street) -> Option<String> {
        let least = LEAST_GAPS_M[usize::from(!(ours.class.carries_cars() && theirs.class.carries_cars()))];
        let shared = || [ours.from, ours.to].into_iter().filter(|node| [theirs.from, theirs.to].contains(node));
        for (p, q) in ours.points.windows(2).flat_map(|p| theirs.points.windows(2).map(move |q| (p, q))) {
            let [a, b, c, d] = [p[0], p[1], q[0], q[1]].map(|point| point.truncate());
            let Some((our_share, their_share)) = line::crossing(a, b, c, d).zip(line::crossing(c, d, a, b)) else {
                continue;
            };
            let (at, other) = (p[0].lerp(p[1], our_share), q[0].lerp(q[1], their_share));
            let gap = (at.z - other.z).abs();
            let is_apart =
                |node: usize| (self.intersections[node].position - at).truncate().length() > AT_INTERSECTION_M;
            if gap < least && shared().all(is_apart) {
                return Some(format!("{} crosses {} only {gap:.1} m apart", ours.id, theirs.id));
            }
        }
        None
    }
}
