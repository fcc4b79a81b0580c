//! Cuts the streets and intersections that are off grade into slabs.

use super::slab::Slab;
use crate::city::{CityPlan, Paved, Street, interpolate};
use crate::construction::drape::Chart;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, angle_of, convex, line, ring};
use glam::{DVec3, IVec2};
use rayon::prelude::*;
use std::collections::BTreeMap;

const LONGEST_M: f64 = 6.0;
const SHORTEST_M: f64 = 0.4;
/// A steep street's slabs are shorter, so that each has one form.
const GREATEST_RISE_M: f64 = 0.6;
/// The side of an intersection's slabs.
const SQUARE_M: f64 = 4.0;
/// The strip along each edge that walls stand on, and the least between that and a carriageway.
pub const LEDGE_M: f64 = 0.3;
const NARROWEST_MARGIN_M: f64 = 0.45;
/// Over this length a street is bent to meet the paving at its mouth exactly.
const EASING_M: f64 = 8.0;

pub fn slabs(plan: &CityPlan) -> Vec<Slab> {
    let mut nodes: BTreeMap<usize, Vec<Polygon>> = BTreeMap::new();
    for node in (0..plan.intersections.len()).filter(|&i| !plan.is_at_grade(Paved::Intersection(i))) {
        nodes.insert(node, Vec::new());
    }
    for roadway in &plan.roadways {
        if let Paved::Intersection(node) = roadway.of
            && let Some(outlines) = nodes.get_mut(&node)
        {
            outlines.push(roadway.outline.clone());
        }
    }
    let streets = (0..plan.streets.len()).into_par_iter().filter(|&i| !plan.streets[i].is_at_grade);
    let intersections = nodes.par_iter().flat_map_iter(|(&node, roadway)| of_intersection(plan, node, roadway));
    streets.flat_map_iter(|i| of_street(plan, i)).chain(intersections).collect()
}

/// From the centre line to the outside of the right and the left wall.
fn reaches(street: &Street) -> [f64; 2] {
    let sidewalks = street.mapped.as_ref().map_or([0.0; 2], |mapped| mapped.sidewalks);
    let least = if street.class.carries_cars() { NARROWEST_MARGIN_M } else { 0.0 };
    sidewalks.map(|sidewalk| street.width / 2.0 + sidewalk.max(least) + LEDGE_M)
}

/// The centre line from mouth to mouth, with a vertex wherever a slab ends.
fn stations(street: &Street) -> Vec<DVec3> {
    let [start, end] = street.mouths;
    let (mut own, mut along): (Vec<DVec3>, f64) = (Vec::new(), 0.0);
    for pair in street.points.windows(2) {
        let length = pair[0].truncate().distance(pair[1].truncate());
        let (from, to) = ((start - along).max(0.0), (end - along).min(length));
        if from < to {
            own.extend(own.is_empty().then(|| pair[0].lerp(pair[1], from / length)));
            own.push(pair[0].lerp(pair[1], to / length));
        }
        along += length;
    }
    let Some((&last, before)) = own.split_last() else { return own };
    let is_apart = |a: DVec3, b: DVec3| a.truncate().distance(b.truncate()) >= SHORTEST_M;
    let mut stations = vec![own[0]];
    for &next in before.iter().filter(|&&it| is_apart(it, last)).chain([&last]) {
        let from = stations[stations.len() - 1];
        if next == last || is_apart(from, next) {
            let length = from.truncate().distance(next.truncate());
            let count = (length / LONGEST_M).max((next.z - from.z).abs() / GREATEST_RISE_M).min(length / SHORTEST_M);
            let count = count.ceil().max(1.0);
            stations.extend((1..=count as usize).map(|i| from.lerp(next, i as f64 / count)));
        }
    }
    stations
}

fn of_street(plan: &CityPlan, number: usize) -> Vec<Slab> {
    let (street, stations) = (&plan.streets[number], stations(&plan.streets[number]));
    let flat: Vec<Point> = stations.iter().map(|station| station.truncate()).collect();
    if flat.len() < 2 {
        return Vec::new();
    }
    let (charts, [right, left]) = (Chart::along(&flat, [None; 2], 0.0), reaches(street));
    let length = charts[charts.len() - 1].along[1];
    // How far the paving beyond each mouth is above the street's own height, at its right and left kerbs.
    let steps = [(street.from, 0, 0.0), (street.to, flat.len() - 1, length)].map(|(node, i, along)| {
        let leftward = line::walk(&flat, along).1.perp();
        [-0.5, 0.5].map(|side| junction_height(plan, node, flat[i] + leftward * side * street.width) - stations[i].z)
    });
    let slab = |(i, chart): (usize, &Chart)| {
        let raised = |corner: Point| {
            let uv = chart.uv(corner);
            let share = ((uv.x - chart.along[0]) / (chart.along[1] - chart.along[0])).clamp(0.0, 1.0);
            let eased = [(steps[0], uv.x), (steps[1], length - uv.x)].map(|([at_right, at_left], from_mouth)| {
                let step = at_right + (at_left - at_right) * (uv.y / street.width + 0.5);
                step * (1.0 - from_mouth / EASING_M.min(length)).clamp(0.0, 1.0)
            });
            corner.extend(stations[i].lerp(stations[i + 1], share).z + eased[0] + eased[1])
        };
        let corners: Vec<DVec3> = chart.outline([-right, left], 0.0).into_iter().map(raised).collect();
        let mut slab = Slab { number: i, ..Slab::new(plan, Paved::Street(number), number, &corners, *chart)? };
        slab.lands = [(street.from, 0), (street.to, charts.len() - 1)]
            .map(|(node, outermost)| i == outermost && plan.is_at_grade(Paved::Intersection(node)));
        let between_kerbs = chart.outline([-street.width / 2.0, street.width / 2.0], 0.0);
        if slab.carries_cars && !between_kerbs.is_empty() {
            slab.carriageway.push(between_kerbs.into());
        }
        Some(slab)
    };
    charts.iter().enumerate().filter_map(slab).collect()
}

/// As its slabs, or the ground, have it. Where only paths meet, it is a level landing.
fn junction_height(plan: &CityPlan, node: usize, point: Point) -> f64 {
    let (paved, intersection) = (Paved::Intersection(node), &plan.intersections[node]);
    if plan.is_at_grade(paved) {
        plan.paving_height(paved, point)
    } else if intersection.arms_off_grade.iter().any(|&arm| plan.streets[arm].class.carries_cars()) {
        interpolate(point / SQUARE_M, |corner| plan.paving_height(paved, corner.as_dvec2() * SQUARE_M))
    } else {
        intersection.position.z
    }
}

fn of_intersection(plan: &CityPlan, node: usize, roadway: &[Polygon]) -> Vec<Slab> {
    let arms = &plan.intersections[node].arms_off_grade;
    let size = |arm: usize| (plan.streets[arm].class.carries_cars(), plan.streets[arm].width);
    let Some(&widest) = arms.iter().reduce(|a, b| if size(*b) > size(*a) { b } else { a }) else { return Vec::new() };
    let (area, carriageway) = outlines(plan, node, roadway, size(widest).0);
    let (centre, street) = (plan.intersections[node].position.truncate(), &plan.streets[widest]);
    let axis = line::walk(&street.flat_points(), if street.from == node { 0.0 } else { f64::MAX }).1;
    let slab = |square: IVec2| {
        let frame = Bounds::of_cell(square, SQUARE_M).corners();
        let own = boolean::intersection(rings(&area), [&frame]);
        if own.is_empty() {
            return None;
        }
        let corners: Vec<DVec3> = frame.iter().map(|&it| it.extend(junction_height(plan, node, it))).collect();
        let whole = Slab::new(plan, Paved::Intersection(node), widest, &corners, Chart::straight(centre, axis))?;
        Some(Slab { area: own, carriageway: boolean::intersection(rings(&carriageway), [&frame]), ..whole })
    };
    let bounds = area.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union);
    if bounds.is_empty() { Vec::new() } else { bounds.cells(SQUARE_M).filter_map(slab).collect() }
}

/// All of an intersection, and its carriageway. Both reach a little way into its arms.
fn outlines(plan: &CityPlan, node: usize, roadway: &[Polygon], carries_cars: bool) -> (Vec<Polygon>, Vec<Polygon>) {
    const LAP_M: f64 = 0.2;
    /// Half the width of the widest notch that is filled, so that no wall zigzags round it.
    const NOTCH_M: f64 = 0.6;
    let intersection = &plan.intersections[node];
    let centre = intersection.position.truncate();
    let (mut whole, mut driven, mut mouths) = (Vec::new(), Vec::new(), Vec::new());
    let mut margin = f64::INFINITY;
    for street in intersection.arms_off_grade.iter().map(|&arm| &plan.streets[arm]) {
        let (points, [right, left], half) = (street.flat_points(), reaches(street), street.width / 2.0);
        for end in (0..2).filter(|&end| [street.from, street.to][end] == node) {
            let mouth = street.mouths[end];
            let stub = match end {
                0 => line::slice(&points, 0.0, mouth + LAP_M),
                _ => line::slice(&points, mouth - LAP_M, line::length(&points)),
            };
            whole.extend(line::ribbon(&stub, left, right));
            if street.class.carries_cars() {
                driven.extend(line::ribbon(&stub, half, half));
            }
            let (middle, along) = line::walk(&points, mouth);
            mouths.extend([-right, left].map(|offset| middle + along.perp() * offset));
        }
        if street.class.carries_cars() == carries_cars {
            margin = margin.min(right.min(left) - half);
        }
    }
    // From the corner of each mouth to that of the next, so that a sidewalk carries on round the outside of a bend.
    mouths.sort_by(|a, b| angle_of(*a - centre).total_cmp(&angle_of(*b - centre)));
    let fans = ring::edges(&mouths).map(|(a, b)| vec![centre, a, b]);
    whole.extend(fans.filter(|fan| ring::signed_area(fan) > 0.0 && convex::is_convex(fan)));
    let mut carriageway = Vec::new();
    if carries_cars {
        carriageway = boolean::union(rings(roadway).chain(&driven));
    }
    if let Some(round) = intersection.roundabout {
        let island = round.circle(crate::roads::island_radius(round));
        carriageway = boolean::difference(rings(&carriageway), [&island]);
        whole.push(island);
    }
    let bordered = boolean::offset(roadway, margin, Corner::Round);
    let notched = boolean::union(rings(&bordered).chain(&whole));
    let filled = boolean::offset(&boolean::offset(&notched, NOTCH_M, Corner::Sharp), -NOTCH_M, Corner::Sharp);
    (filled, carriageway)
}
