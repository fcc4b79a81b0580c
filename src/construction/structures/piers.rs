//! The piers under decks. Each stands where the ground has room for it, so spans vary.

use super::shell::CONCRETE;
use super::slab::{DECK_M, Form, Slab};
use super::surroundings::Surroundings;
use crate::city::{Intersection, Paved};
use crate::construction::{Detail, Obstacle};
use crate::geom::{Bounds, Point, SpatialIndex, convex, ring};
use crate::mesh::{Class, MeshBuilder};
use rayon::prelude::*;

/// The shortest span, under a road and under a path, and the radius of their columns.
const SPANS_M: [f64; 2] = [22.0, 12.0];
const RADII_M: [f64; 2] = [0.6, 0.28];
/// A deck has a column for about this much of its width.
const WIDTH_PER_COLUMN_M: f64 = 7.0;
/// Kept free around a column.
const BERTH_M: f64 = 0.6;
const SHORTEST_COLUMN_M: f64 = 1.2;
const FOOTING_M: f64 = 0.3;
/// Under water or beyond the town, it goes past even coarse voxels.
const DEEP_FOOTING_M: f64 = 5.0;

pub struct Pier {
    /// Each one's centre, and the height of its foot.
    columns: Vec<(Point, f64)>,
    radius: f64,
    /// The outline of the beam across them, and its bottom and top.
    beam: Vec<Point>,
    beam_heights: [f64; 2],
}

pub fn site(slabs: &[Slab], index: &SpatialIndex, around: &Surroundings) -> Vec<Pier> {
    let under = |slab: &Slab| Pier::under(slab, slabs, index, around);
    let of_run = |run: &[Slab]| match run[0].of {
        Paved::Street(_) => along_street(run, under),
        Paved::Intersection(node) => under_intersection(run, &around.plan.intersections[node], under),
    };
    slabs.par_chunk_by(|a, b| a.of == b.of).flat_map_iter(of_run).collect()
}

fn along_street(run: &[Slab], under: impl Fn(&Slab) -> Option<Pier>) -> Vec<Pier> {
    let span = SPANS_M[usize::from(!run[0].carries_cars)];
    let (mut piers, mut due) = (Vec::new(), span / 4.0);
    for slab in run {
        let middle = (slab.chart.along[0] + slab.chart.along[1]) / 2.0;
        if slab.form != Form::Deck {
            due = middle + span / 2.0;
        } else if middle >= due
            && let Some(pier) = under(slab)
        {
            piers.push(pier);
            due = middle + span;
        }
    }
    piers
}

/// Its arms' piers carry a small one, unless a deck ends there.
fn under_intersection(run: &[Slab], intersection: &Intersection, under: impl Fn(&Slab) -> Option<Pier>) -> Vec<Pier> {
    let (span, centre) = (SPANS_M[usize::from(!run[0].carries_cars)], intersection.position.truncate());
    let size = run.iter().map(|slab| slab.bounds).fold(Bounds::EMPTY, Bounds::union).size().max_element();
    if size < span && intersection.arms_off_grade.len() > 1 {
        return Vec::new();
    }
    let mut decks: Vec<&Slab> = run.iter().filter(|slab| slab.form == Form::Deck).collect();
    decks.sort_by(|a, b| a.centre().distance(centre).total_cmp(&b.centre().distance(centre)));
    let mut piers: Vec<Pier> = Vec::new();
    for slab in decks {
        if piers.iter().all(|pier| pier.bounds().distance_to(slab.centre()) > span / 2.0) {
            piers.extend(under(slab));
        }
    }
    piers
}

impl Pier {
    fn under(slab: &Slab, slabs: &[Slab], index: &SpatialIndex, around: &Surroundings) -> Option<Self> {
        let (axis, radius) = (slab.axis(), RADII_M[usize::from(!slab.carries_cars)]);
        let part = slab.area.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
        let (centre, width) = (part.centroid(), Bounds::in_frame(&part.outer, axis).size().y);
        if width < 4.0 * radius {
            return None;
        }
        let top = slab.height(centre) - DECK_M / 2.0;
        let beam_heights = [top + DECK_M / 2.0 - slab.depth() - 0.8 * radius, top];
        let column = |at: Point| {
            let berth = ring::rectangle(at, Point::splat(2.0 * (radius + BERTH_M)), axis);
            let below = index
                .near(Bounds::of(&berth))
                .into_iter()
                .map(|i| &slabs[i])
                .filter(|other| other.height(at) < beam_heights[0] && convex::overlap(&berth, &other.frame, 0.0));
            let (tunnels, open): (Vec<&Slab>, Vec<&Slab>) = below.partition(|other| other.form == Form::Tunnel);
            let ground = around.ground(at).min(around.plan.terrain().ground(at, 1.0).height);
            let is_free = slab.contains(at)
                && beam_heights[0] - ground > SHORTEST_COLUMN_M
                && open.is_empty()
                && around.roadways_in(&berth).is_empty()
                && !around.has_building_in(&berth)
                && !around.has_railway_in(&berth);
            is_free.then_some((at, ground - if tunnels.is_empty() { DEEP_FOOTING_M } else { FOOTING_M }))
        };
        let count = (width / WIDTH_PER_COLUMN_M).round().max(1.0);
        let places =
            (0..count as u32).map(|i| centre + axis.perp() * 0.9 * width * ((f64::from(i) + 0.5) / count - 0.5));
        let columns = places.map(column).collect::<Option<Vec<_>>>()?;
        let outermost = 0.9 * width * (1.0 - 1.0 / count);
        let length = if matches!(slab.of, Paved::Street(_)) { 0.78 * width } else { 0.0 };
        let beam = ring::rectangle(centre, Point::new(2.2 * radius, length.max(outermost + 2.2 * radius)), axis);
        Some(Self { columns, radius, beam, beam_heights })
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.beam)
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.columns.iter().map(|&(at, foot)| Obstacle::structure([at; 2], self.radius, [foot, self.beam_heights[0]]))
    }

    pub fn build(&self, detail: Detail, mesh: &mut MeshBuilder) {
        mesh.object = Class::Structure.object(0);
        let sides = if detail == Detail::Far { 5 } else { 12 };
        for &(at, foot) in &self.columns {
            mesh.rod((at.extend(foot), self.radius), (at.extend(self.beam_heights[0]), self.radius), sides, CONCRETE);
        }
        mesh.solid(&self.beam, self.beam_heights, CONCRETE);
    }
}
