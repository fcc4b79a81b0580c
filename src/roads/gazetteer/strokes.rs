//! Joins the plan's streets through their junctions into strokes, which are what people call one street (Thomson and
//! Richardson, 1999). A stroke stays within its district, so that no edit to another touches it.

use super::names::given_name;
use crate::city::{CityPlan, Street};
use crate::geom::{Bounds, BoxTree, Point, SpatialIndex, line, ring};
use crate::noise::Seed;
use crate::roads::Arm;
use crate::roads::index::StreetIndex;
use std::cmp::Reverse;

/// Two streets whose ways out have a lesser dot product than this may be one: a bend of 50°.
const ONWARD_COSINE: f64 = -0.64;
/// A street this near an outline follows it.
const ON_OUTLINE_M: f64 = 2.5;
/// The finest lattice that anchors lie on. Its offset keeps it off the round numbers that streets follow.
const LATTICE_M: f64 = 8.0;
const LATTICE_OFFSET_M: f64 = 1_398_101.3;

pub(crate) struct Stroke {
    /// The arm by which it enters each of its streets, in order.
    pub arms: Vec<Arm>,
    pub district: usize,
    /// It depends on one place only, which most edits to the stroke leave as it is.
    pub seed: Seed,
    /// The street at that place.
    pub anchor: usize,
    /// The higher, the less likely it is that an edit moves the place.
    rank: u32,
}

#[derive(Clone, Copy)]
struct Owner {
    district: usize,
    /// The side of the district's outline that it follows.
    side: Option<usize>,
}

pub(super) fn of(plan: &CityPlan, streets: &StreetIndex) -> Vec<Stroke> {
    let owners = owners(plan);
    let onward = continuations(plan, streets, &owners);
    let (mut strokes, mut is_taken) = (Vec::new(), vec![false; plan.streets.len()]);
    let all = || (0..plan.streets.len()).flat_map(|street| [0, 1].map(|end| Arm { street, end }));
    // Those with an end come first, and rings are what is left.
    for first in all().filter(|arm| onward[arm.number()].is_none()).chain(all()) {
        let chain = std::iter::successors(Some(first), |arm| onward[arm.opposite().number()]);
        let mut arms: Vec<Arm> = chain.take_while(|arm| !std::mem::replace(&mut is_taken[arm.street], true)).collect();
        let anchor = |arm: &Arm| {
            let (rank, key) = anchor(&plan.streets[arm.street], owners[arm.street]);
            (rank, Reverse(key), arm.street)
        };
        let Some((rank, Reverse(key), anchor)) = arms.iter().map(anchor).max() else { continue };
        let [start, end] =
            [first, arms[arms.len() - 1].opposite()].map(|arm| plan.intersections[arm.node(plan)].position);
        if (end - start).truncate().dot(Point::new(1.0, 0.618)) < 0.0 {
            arms = arms.into_iter().rev().map(Arm::opposite).collect();
        }
        let district = owners[anchor].district;
        let seed = plan.districts.get(district).map_or(plan.seed, |it| it.seed).named("stroke").numbered(key);
        strokes.push(Stroke { arms, district, seed, anchor, rank });
    }
    strokes.sort_by_key(|stroke| (Reverse(stroke.rank), stroke.seed.0, &plan.streets[stroke.anchor].id));
    strokes
}

/// A street between two districts belongs to the one whose name comes first.
fn owners(plan: &CityPlan) -> Vec<Owner> {
    let bounds = || plan.districts.iter().map(|district| district.outline.bounds());
    let (index, tree) = (SpatialIndex::of_bounds(500.0, bounds()), BoxTree::new(bounds()));
    let owner = |street: &Street| {
        let (middle, way) = line::walk(&street.flat_points(), (street.mouths[0] + street.mouths[1]) / 2.0);
        let distance = |district: usize| plan.districts[district].outline.distance_to(middle);
        let near = index.near(Bounds::around(middle, ON_OUTLINE_M)).into_iter().filter(|&i| distance(i) < ON_OUTLINE_M);
        let first = near.min_by_key(|&i| &plan.districts[i].name);
        let follows = |(a, b): (Point, Point)| {
            line::closest_on_segment(a, b, middle).distance(middle) < ON_OUTLINE_M
                && (b - a).normalize().dot(way).abs() > 0.9
        };
        let side = first.and_then(|district| ring::edges(&plan.districts[district].outline.outer).position(follows));
        Owner { district: first.or_else(|| tree.nearest(middle, |i| Some(distance(i)))).unwrap_or(0), side }
    };
    plan.streets.iter().map(owner).collect()
}

/// For each arm, the one that carries on from it. The straightest pairs are made first.
fn continuations(plan: &CityPlan, streets: &StreetIndex, owners: &[Owner]) -> Vec<Option<Arm>> {
    let mut onward = vec![None; 2 * plan.streets.len()];
    for arms in &streets.arms {
        let ways: Vec<Point> = arms.iter().map(|arm| arm.outward(plan)).collect();
        let cosine = |[a, b]: [usize; 2]| ways[a].dot(ways[b]);
        let may_join = |&pair: &[usize; 2]| {
            let [(a, ours), (b, theirs)] = pair.map(|i| (&plan.streets[arms[i].street], owners[arms[i].street]));
            let is_alike =
                a.class == b.class && (ours.district, ours.side.is_some()) == (theirs.district, theirs.side.is_some());
            given_name(a) == given_name(b) && (a.name.is_some() || is_alike && cosine(pair) < ONWARD_COSINE)
        };
        let mut pairs: Vec<[usize; 2]> =
            (0..arms.len()).flat_map(|b| (0..b).map(move |a| [a, b])).filter(may_join).collect();
        pairs.sort_by(|&p, &q| cosine(p).total_cmp(&cosine(q)));
        for [a, b] in pairs.into_iter().map(|pair| pair.map(|i| arms[i])) {
            if onward[a.number()].is_none() && onward[b.number()].is_none() {
                (onward[a.number()], onward[b.number()]) = (Some(b), Some(a));
            }
        }
    }
    onward
}

/// A rank and a key for the side of the outline that a street follows, or else for the place where it crosses the
/// coarsest line of a lattice that is tied to the world. A new junction along the street changes neither.
fn anchor(street: &Street, owner: Owner) -> (u32, u64) {
    if let Some(side) = owner.side {
        return (u32::MAX, side as u64);
    }
    let cells = |metres: f64| (metres + LATTICE_OFFSET_M) / LATTICE_M;
    let mut best = (0, Reverse(Seed(0).named(&street.id).0));
    for (pair, axis) in street.points.windows(2).flat_map(|pair| [(pair, 0), (pair, 1)]) {
        let [from, to] = [pair[0][axis], pair[1][axis]].map(cells);
        let Some(level) = (from as u64 ^ to as u64).checked_ilog2() else { continue };
        let line = (from.max(to) as u64) >> level << level;
        let across = cells(pair[0].lerp(pair[1], (line as f64 - from) / (to - from))[1 - axis]) as u64;
        best = best.max((level + 1, Reverse(Seed(axis as u64).numbered(line).numbered(across).0)));
    }
    (best.0, best.1.0)
}
