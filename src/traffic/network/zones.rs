//! Which passages must be taken in turn.

use super::{Network, Passage, Sweep};
use crate::city::Paved;
use crate::geom::{Bounds, Groups, SpatialIndex};
use foldhash::HashMap;
use rayon::prelude::*;

impl Network {
    fn sweeps(&self, passage: u32) -> impl Iterator<Item = &Sweep> {
        self.passage(passage).admits.gauges().map(move |gauge| self.sweep(passage, gauge))
    }

    /// Passages share a zone if they share a junction or a stretch, or if their vehicles could touch.
    pub(super) fn group_into_zones(&mut self) {
        let count = self.passages.len();
        let (mut groups, mut first_at) = (Groups::new(count), HashMap::<usize, usize>::default());
        for (number, passage) in self.passages.iter().enumerate() {
            groups.join(number, self.stretch(passage.from).exits.start as usize);
            for &lane in &passage.connection.lanes {
                if let Paved::Intersection(node) = self.lanes[lane].of {
                    groups.join(number, *first_at.entry(node).or_insert(number));
                }
            }
        }
        let junctions: Vec<usize> = (0..count).map(|passage| groups.of(passage)).collect();
        let sweeps = |passage: usize| self.sweeps(passage as u32);
        let cover = |passage: usize| sweeps(passage).map(|it| it.bounds).fold(Bounds::EMPTY, Bounds::union);
        let bounds: Vec<Bounds> = (0..count).into_par_iter().map(cover).collect();
        let index = SpatialIndex::of_bounds(48.0, bounds.iter().copied());
        let touched_by = |own: usize| {
            let touches = |&other: &usize| {
                junctions[other] > junctions[own]
                    && bounds[other].meets(bounds[own])
                    && !are_in_line(&self.passages[own], &self.passages[other])
                    && sweeps(own).any(|ours| sweeps(other).any(|theirs| ours.meets(theirs)))
            };
            let mut others = index.near(bounds[own]);
            others.sort_by_key(|&other| junctions[other]);
            // One touch is enough to join a whole junction.
            let touched = others
                .chunk_by(|&a, &b| junctions[a] == junctions[b])
                .filter_map(|it| it.iter().copied().find(touches));
            touched.map(|other| [own, other]).collect::<Vec<[usize; 2]>>()
        };
        for [a, b] in (0..count).into_par_iter().flat_map_iter(touched_by).collect::<Vec<[usize; 2]>>() {
            groups.join(a, b);
        }
        for number in 0..count {
            let first = groups.of(number);
            if first == number {
                self.passages[number].zone = self.approaches.len() as u32;
                self.approaches.push(Vec::new());
            }
            let (zone, from) = (self.passages[first].zone, self.passages[number].from);
            self.passages[number].zone = zone;
            if self.approaches[zone as usize].last() != Some(&from) {
                self.approaches[zone as usize].push(from);
            }
        }
    }
}

/// Vehicles in two such passages only follow each other along the stretch between.
fn are_in_line(a: &Passage, b: &Passage) -> bool {
    a.to == b.from || b.to == a.from
}
