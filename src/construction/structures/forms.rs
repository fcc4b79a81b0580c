//! Chooses each slab's form, by its height over the ground and by what passes over or under it.

use super::ONE_LEVEL_M;
use super::slab::{FULL_HEADROOM_SHARE, Form, ROOF_M, Slab};
use super::surroundings::Surroundings;
use crate::city::{CityPlan, Highway, Paved, Street};
use crate::geom::{Bounds, Point, SpatialIndex, convex, ring};
use rayon::prelude::*;

/// From a tunnel's ceiling to whatever is over it.
const COVER_M: f64 = ROOF_M + 0.15;
const LEAST_HEADROOM_M: f64 = 2.0;
/// Under a building, for a service road and for any other street. With less, the building has a passage over it.
const BUILT_OVER_M: [f64; 2] = [2.75, 3.85];
/// A mapped bridge is a deck from this height. Anything is from that height, and a tunnel from that depth.
const LOWEST_BRIDGE_M: f64 = 1.6;
const HIGHEST_RAMP_M: f64 = 6.5;
const DEEPEST_CUTTING_M: f64 = 9.0;
/// A roof or a deck reaches this far past the kerbs of a street that crosses, to span its sidewalks.
const SPARE_M: f64 = 3.5;
/// No ramp between decks, or cutting between tunnels, is shorter than this.
const SHORTEST_GAP_M: f64 = 13.0;

pub fn choose(slabs: &mut [Slab], index: &SpatialIndex, around: &Surroundings) {
    let chosen: Vec<(Form, f64)> = slabs.par_iter().map(|slab| form_of(slab, slabs, index, around)).collect();
    let mut first = 0;
    for run in slabs.chunk_by_mut(|a, b| a.of == b.of) {
        let own = &chosen[first..first + run.len()];
        run.iter_mut().zip(own).for_each(|(slab, &(form, _))| slab.form = form);
        close_gaps(run, Form::Ramp, Form::Deck, |i| own[i].1 < -LOWEST_BRIDGE_M);
        close_gaps(run, Form::Cutting, Form::Tunnel, |i| own[i].1 >= LEAST_HEADROOM_M);
        for (slab, &(_, room)) in run.iter_mut().zip(own).filter(|(slab, _)| slab.form == Form::Tunnel) {
            slab.headroom = slab.headroom.min(room).max(LEAST_HEADROOM_M);
        }
        first += run.len();
    }
    slabs.par_iter_mut().filter(|slab| slab.form == Form::Deck).for_each(|slab| {
        let is_high = slab.height(slab.centre()) - around.ground(slab.centre()) > ONE_LEVEL_M + slab.depth();
        slab.spans_a_street = is_high && !around.roadways_in(&slab.frame).is_empty();
    });
}

/// With the room that there is for a tunnel over it, which is negative above the ground.
fn form_of(slab: &Slab, slabs: &[Slab], index: &SpatialIndex, around: &Surroundings) -> (Form, f64) {
    let depth_at = |point: Point| around.ground(point) - slab.height(point);
    let (centre, swept) = (slab.centre(), swept(slab, around.plan));
    let depth = depth_at(centre);
    let others = index.near(Bounds::of(&swept)).into_iter().map(|i| &slabs[i]);
    let crossing: Vec<&Slab> = others.filter(|other| convex::overlap(&swept, &other.frame, 0.0)).collect();
    let rise_to = |other: &Slab| {
        let between = centre.midpoint(other.centre());
        slab.rise_to(other).unwrap_or_else(|| other.height(between) - slab.height(between))
    };
    let is_crossed = || !around.roadways_in(&swept).is_empty() || around.has_railway_in(&swept);
    let is_built_on = || around.has_building_in(&convex::inset(&slab.frame, 1.0));
    let is_wet = slab.frame.iter().any(|&corner| around.is_wet(corner));
    if depth <= 0.0 || depth < 1.0 && is_wet {
        // What is deep enough for a roof can be built over.
        let is_open_below = |other: &&Slab| {
            let at = other.centre();
            rise_to(other) < -ONE_LEVEL_M && around.ground(at) - other.height(at) < other.headroom
        };
        let is_deck = is_wet
            || -depth > HIGHEST_RAMP_M
            || -depth > LOWEST_BRIDGE_M && is_mapped_as(slab, around.plan, |street| street.bridge)
            || -depth > ONE_LEVEL_M && (is_crossed() || is_built_on())
            || crossing.iter().any(is_open_below);
        return (if is_deck { Form::Deck } else { Form::Ramp }, depth);
    }
    let overhead =
        crossing.iter().filter(|other| other.height(other.centre()) < around.ground(other.centre()) + ONE_LEVEL_M);
    let overhead = overhead.map(|other| rise_to(other)).filter(|&rise| rise > ONE_LEVEL_M).reduce(f64::min);
    let shallowest = slab.frame.iter().map(|&corner| depth_at(corner)).fold(depth, f64::min);
    let room = overhead.unwrap_or(f64::INFINITY).min(shallowest) - COVER_M;
    let is_tunnel = is_wet
        || shallowest > DEEPEST_CUTTING_M
        || room > FULL_HEADROOM_SHARE * slab.headroom && is_mapped_as(slab, around.plan, |street| street.tunnel)
        || room > LEAST_HEADROOM_M && (overhead.is_some() || is_crossed() && !is_better_open(slab, room, around))
        || room > headroom_under_building(slab, around.plan) && is_built_on();
    (if is_tunnel { Form::Tunnel } else { Form::Cutting }, room)
}

/// A road is not roofed too low for a bus, for a path that only comes near it.
fn is_better_open(slab: &Slab, room: f64, around: &Surroundings) -> bool {
    const BUS_M: f64 = 3.4;
    const LANE_M: f64 = 1.0;
    if !slab.carries_cars || room > BUS_M || matches!(slab.of, Paved::Intersection(_)) {
        return false;
    }
    let [from, to] = slab.chart.ends();
    let middle = ring::rectangle(from.midpoint(to), Point::new(from.distance(to), LANE_M), slab.axis());
    let near = around.roadways_in(&swept(slab, around.plan));
    !near.is_empty() && near.iter().all(|(_, carries_cars)| !carries_cars) && around.roadways_in(&middle).is_empty()
}

fn headroom_under_building(slab: &Slab, plan: &CityPlan) -> f64 {
    let is_service = plan.streets[slab.street].mapped.as_ref().is_some_and(|it| it.highway <= Highway::Service);
    if slab.carries_cars { BUILT_OVER_M[usize::from(!is_service)] } else { LEAST_HEADROOM_M }
}

/// A slab's carriageway or path, and a little more of it each way.
fn swept(slab: &Slab, plan: &CityPlan) -> Vec<Point> {
    let Paved::Street(street) = slab.of else { return slab.frame.clone() };
    let [from, to] = slab.chart.ends();
    let size = Point::new(from.distance(to) + 2.0 * SPARE_M, plan.streets[street].width);
    ring::rectangle(from.midpoint(to), size, slab.axis())
}

/// An intersection is what most of its arms are.
fn is_mapped_as(slab: &Slab, plan: &CityPlan, test: impl Fn(&Street) -> bool) -> bool {
    match slab.of {
        Paved::Street(i) => test(&plan.streets[i]),
        Paved::Intersection(i) => {
            let arms = &plan.intersections[i].arms_off_grade;
            2 * arms.iter().filter(|&&arm| test(&plan.streets[arm])).count() > arms.len()
        }
    }
}

/// Turns short stretches of one form, between two of another, into that. An intersection is all one stretch.
fn close_gaps(run: &mut [Slab], gap: Form, wanted: Form, may_change: impl Fn(usize) -> bool) {
    let places: Vec<usize> = (0..run.len()).filter(|&i| run[i].form == wanted).collect();
    let gaps: Vec<std::ops::Range<usize>> = match run[0].of {
        Paved::Intersection(_) => places.first().map(|_| 0..run.len()).into_iter().collect(),
        Paved::Street(_) => {
            let length = |pair: &[usize]| run[pair[1]].chart.along[0] - run[pair[0]].chart.along[1];
            places.windows(2).filter(|pair| length(pair) < SHORTEST_GAP_M).map(|pair| pair[0]..pair[1]).collect()
        }
    };
    for i in gaps.into_iter().flatten() {
        if run[i].form == gap && may_change(i) {
            run[i].form = wanted;
        }
    }
}
