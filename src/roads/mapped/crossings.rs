//! Where people cross a map's streets at their junctions, and which of those crossings are painted.

use super::control::has_signals;
use super::ways_on::is_free_flowing;
use crate::city::Highway;
use crate::city::Street;
use crate::geom::{Curve, Point, line};
use crate::roads::{APPROACH_M, Arm, Roads};

/// A street needs this much for one crossing, and the second for one at each end.
const SHORTEST_M: [f64; 2] = [4.0, 3.0 * APPROACH_M];
/// A shorter part of a main road is crossed only at signals, or where the map says.
const SHORTEST_CROSSED_MAIN_ROAD_M: f64 = 60.0;
/// A crossing of the map's that is this near is the same one.
const SAME_CROSSING_M: f64 = 14.0;

/// At each end of a street.
pub fn of(roads: &Roads, street: usize) -> [bool; 2] {
    let [start, end] = roads.plan.streets[street].mouths;
    let length = end - start;
    let mut ends = [0, 1].map(|end| length > SHORTEST_M[0] && is_needed(roads, Arm { street, end }));
    ends[1] &= !ends[0] || length > SHORTEST_M[1];
    ends
}

fn is_needed(roads: &Roads, arm: Arm) -> bool {
    let (streets, node, own) = (&roads.plan.streets, arm.node(&roads.plan), &roads.plan.streets[arm.street]);
    let has_sidewalk = |it: &Street| it.mapped.as_ref().is_none_or(|it| it.sidewalks != [0.0; 2]);
    let has_path = roads.streets_at(node).any(|it| !it.class.carries_cars());
    let is_walked = has_path || roads.streets_at(node).any(|it| has_sidewalk(it) || it.has_verge_walks());
    let is_barred = own.is_expressway() && !own.is_slip_road() || own.is_circling();
    if !own.class.carries_cars() || !is_walked || is_barred {
        return false;
    }
    let kerbed: Vec<Arm> =
        roads.arms(node).iter().copied().filter(|it| streets[it.street].class.carries_cars()).collect();
    let mut through = kerbed.clone();
    if kerbed.iter().any(|it| !streets[it.street].is_access_road()) {
        through.retain(|it| !streets[it.street].is_access_road());
    }
    let is_wanted = has_path || has_signals(roads, node);
    let length = |arm: Arm| streets[arm.street].mouths[1] - streets[arm.street].mouths[0];
    let is_long = |arm: Arm| length(arm) > SHORTEST_CROSSED_MAIN_ROAD_M;
    match through[..] {
        // The sidewalk goes on across the mouth of a driveway.
        _ if !through.contains(&arm) => kerbed.len() > 2,
        [a, b] => {
            let path_goes_on = roads.arms(node).len() > kerbed.len() + 1;
            let is_at_mouth = is_shown(roads, a) || is_shown(roads, b) || has_signals(roads, node);
            let is_allowed =
                path_goes_on || is_at_mouth || !is_main_road(roads, arm, &through) || is_long(a) && is_long(b);
            is_wanted && is_allowed && arm == if length(a) >= length(b) { a } else { b }
        }
        _ if through.len() < 3 => false,
        _ if has_signals(roads, node) => true,
        _ if is_main_road(roads, arm, &through) => is_shown(roads, arm) || is_long(arm),
        _ => is_wanted || !is_free_flowing(roads, node),
    }
}

/// Whether it is a main road that only side streets join.
fn is_main_road(roads: &Roads, arm: Arm, arms: &[Arm]) -> bool {
    let is_main = |arm: &Arm| roads.plan.streets[arm.street].highway() >= Highway::Tertiary;
    is_main(&arm) && arms.iter().filter(|it| is_main(it)).count() == 2
}

/// Whether the map has a crossing near a mouth.
fn is_shown(roads: &Roads, arm: Arm) -> bool {
    let street = &roads.plan.streets[arm.street];
    let mouth = line::walk(&street.flat_points(), street.mouths[arm.end]).0;
    roads.features().crossings.get(&arm.street).into_iter().flatten().any(|it| it.0.distance(mouth) < SAME_CROSSING_M)
}

/// Whether the crossing at one end, with its middle at a point, is painted. A map that shows no crossings at all gets
/// them where main roads meet.
pub fn has_zebra(roads: &Roads, arm: Arm, middle: Point) -> bool {
    let (street, node, features) = (&roads.plan.streets[arm.street], arm.node(&roads.plan), roads.features());
    if street.is_access_road() || !street.is_at_grade {
        return false;
    }
    if features.crossings.is_empty() {
        let main_roads = roads.streets_at(node).filter(|it| it.highway() >= Highway::Tertiary).count();
        return has_signals(roads, node) || main_roads > 2;
    }
    let is_here = |point: Point| point.distance(middle) < SAME_CROSSING_M;
    features.zebras_on(arm.street).any(is_here) || has_signals(roads, node) && street.highway() >= Highway::Residential
}

/// How far along a street's middle the map's other zebra crossings are.
pub fn between_junctions(roads: &Roads, street: usize, middle: &Curve, is_crossed: [bool; 2]) -> Vec<f64> {
    let [first, last] = is_crossed.map(|is_crossed| if is_crossed { SAME_CROSSING_M } else { APPROACH_M / 2.0 });
    let zebras = roads.features().zebras_on(street).filter(|_| !roads.plan.streets[street].is_expressway());
    let mut places: Vec<f64> = zebras.map(|point| line::nearest(&middle.points(), point).along).collect();
    places.retain(|along| (first..middle.length() - last).contains(along));
    places.sort_by(f64::total_cmp);
    places.dedup_by(|next, last| *next - *last < SAME_CROSSING_M);
    places
}

impl Street {
    /// Whether people walk along the edges of a map's street that has no sidewalks, as they do in a quiet place.
    pub(crate) fn has_verge_walks(&self) -> bool {
        self.mapped.as_ref().is_some_and(|it| {
            let is_quiet = it.highway <= Highway::Residential || !self.one_way && it.highway < Highway::Trunk;
            it.sidewalks == [0.0; 2] && is_quiet && self.is_at_grade && !self.bridge && !self.tunnel
        })
    }
}
