//! Where slabs overlap each other or a street at grade, at one level, gives the place to only one of them.

use super::ONE_LEVEL_M;
use super::slab::Slab;
use super::surroundings::Surroundings;
use crate::city::Paved;
use crate::geom::boolean::{self, rings};
use crate::geom::{Polygon, SpatialIndex, ring};
use rayon::prelude::*;

/// A carriageway comes before any sidewalk. After that, streets come before intersections, and wide before narrow.
pub fn trim(slabs: &mut [Slab], index: &SpatialIndex, around: &Surroundings) {
    let rank = |i: usize| {
        let slab = &slabs[i];
        (matches!(slab.of, Paved::Intersection(_)), -around.plan.streets[slab.street].width, i)
    };
    let trimmed = |(i, slab): (usize, &Slab)| {
        let is_rival = |&j: &usize| j != i && slab.rise_to(&slabs[j]).is_some_and(|rise| rise.abs() < ONE_LEVEL_M);
        let rivals: Vec<usize> = index.near(slab.bounds).into_iter().filter(is_rival).collect();
        let at_grade = streets_in_the_way(slab, around);
        if rivals.is_empty() && at_grade.is_empty() {
            return None;
        }
        let earlier = || rivals.iter().filter(|&&j| rank(j) < rank(i)).map(|&j| &slabs[j]);
        let lost = earlier().flat_map(|other| &other.carriageway).chain(&at_grade);
        let carriageway = without_slivers(boolean::difference(rings(&slab.carriageway), rings(lost)));
        let lost = rivals.iter().flat_map(|&j| &slabs[j].carriageway).chain(earlier().flat_map(|other| &other.area));
        let rest = boolean::difference(rings(&slab.area), rings(lost.chain(&at_grade)));
        Some((without_slivers(boolean::union(rings(rest.iter().chain(&carriageway)))), carriageway))
    };
    let outlines: Vec<_> = slabs.par_iter().enumerate().map(trimmed).collect();
    for (slab, outlines) in slabs.iter_mut().zip(outlines) {
        if let Some(outlines) = outlines {
            (slab.area, slab.carriageway) = outlines;
        }
    }
}

/// No cutting or ramp takes the ground from under a carriageway.
fn streets_in_the_way(slab: &Slab, around: &Surroundings) -> Vec<Polygon> {
    let is_level = |part: &Polygon| (around.ground(part.centroid()) - slab.height(part.centroid())).abs() < ONE_LEVEL_M;
    let parts = around.roadways_in(&slab.bounds.grown(0.5).corners()).into_iter();
    let parts = parts.filter(|(part, carries_cars)| *carries_cars && (slab.form.replaces_ground() || is_level(part)));
    parts.map(|(part, _)| part).collect()
}

pub fn without_slivers(mut areas: Vec<Polygon>) -> Vec<Polygon> {
    const THINNEST_M: f64 = 0.004;
    areas.retain(|area| 2.0 * area.area() > THINNEST_M * ring::perimeter(&area.outer));
    areas
}
