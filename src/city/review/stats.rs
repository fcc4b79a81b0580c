//! Counts, and the street-network measures of G. Boeing, "Urban spatial order" (2019).

use super::drive_network::measure_drive_network;
use crate::city::plan::{CityPlan, Street};
use crate::geom::{Point, line};
use crate::import::osm::Extract;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    pub districts: usize,
    pub intersections: usize,
    pub streets: usize,
    pub blocks: usize,
    pub flats: usize,
    pub buildings: usize,
    pub area_km2: f64,
    #[serde(flatten)]
    pub measures: Measures,
}

/// Measured in the horizontal plane, after joining the two streets at every bend. All are 0 without streets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// 1 for a single grid, 0 where streets run every way alike.
    pub orientation_order: f64,
    pub median_street_m: f64,
    /// The streets' length over the straight distance between their ends.
    pub circuity: f64,
    pub mean_degree: f64,
    pub dead_end_share: f64,
    pub four_way_share: f64,
}

impl CityPlan {
    pub fn stats(&self) -> Stats {
        Stats {
            districts: self.districts.len(),
            intersections: self.intersections.len(),
            streets: self.streets.len(),
            blocks: self.blocks.len(),
            flats: self.flats.len(),
            buildings: self.buildings.len(),
            area_km2: self.districts.iter().fold(0.0, |sum, district| sum + district.outline.area()) / 1e6,
            measures: self.measures(),
        }
    }

    /// Its map, if it has one and no other districts.
    pub(crate) fn map_alone(&self) -> Option<&Extract> {
        if self.districts.len() == 1 { self.extract.as_deref() } else { None }
    }

    fn measures(&self) -> Measures {
        if let Some(map) = self.map_alone() {
            return measure_drive_network(map).0;
        }
        let nodes: Vec<Point> = self.intersections.iter().map(|it| it.position.truncate()).collect();
        let link = |street: &Street| ([street.from, street.to], line::length(&street.flat_points()));
        Measures::of_graph(&nodes, &self.streets.iter().map(link).collect::<Vec<_>>(), |_| true)
    }
}

impl Measures {
    /// Each link is its two nodes and its length. A street counts if the junctions at both its ends do.
    pub(crate) fn of_graph(nodes: &[Point], links: &[([usize; 2], f64)], counts: impl Fn(usize) -> bool) -> Self {
        let mut around: Vec<Vec<usize>> = vec![Vec::new(); nodes.len()];
        for (i, (ends, _)) in links.iter().enumerate() {
            ends.iter().for_each(|&node| around[node].push(i));
        }
        let junctions: Vec<usize> = (0..around.len()).filter(|&node| around[node].len() != 2 && counts(node)).collect();
        let mut walked = vec![false; links.len()];
        let (mut lengths, mut chords) = (Vec::new(), Vec::new());
        for (start, first) in junctions.iter().flat_map(|&node| around[node].iter().map(move |&link| (node, link))) {
            let (mut node, mut link, mut length) = (start, first, 0.0);
            while !std::mem::replace(&mut walked[link], true) {
                let ([from, to], metres) = links[link];
                length += metres;
                node = from + to - node;
                if let [a, b] = around[node][..] {
                    link = a + b - link;
                }
            }
            if length > 0.0 && counts(node) {
                lengths.push(length);
                chords.push(nodes[node] - nodes[start]);
            }
        }
        if lengths.is_empty() {
            return Self::default();
        }
        lengths.sort_by(f64::total_cmp);
        let degrees = || junctions.iter().map(|&node| around[node].len());
        let share = |degree: usize| degrees().filter(|&it| it == degree).count() as f64 / junctions.len() as f64;
        Self {
            orientation_order: orientation_order(&chords),
            median_street_m: (lengths[(lengths.len() - 1) / 2] + lengths[lengths.len() / 2]) / 2.0,
            circuity: lengths.iter().sum::<f64>() / chords.iter().map(|chord| chord.length()).sum::<f64>(),
            mean_degree: degrees().sum::<usize>() as f64 / junctions.len() as f64,
            dead_end_share: share(1),
            four_way_share: share(4),
        }
    }
}

/// From the entropy of the bearings, taken both ways, in 36 bins. A loop has no bearing.
fn orientation_order(chords: &[Point]) -> f64 {
    let mut bins = [0.0; 36];
    for chord in chords.iter().filter(|chord| chord.length() > 0.0) {
        let bearing = libm::atan2(chord.x, chord.y).to_degrees();
        let bin = ((bearing + 5.0).rem_euclid(180.0) / 10.0) as usize % 18;
        bins[bin] += 1.0;
        bins[bin + 18] += 1.0;
    }
    let total: f64 = bins.iter().sum();
    let entropy: f64 =
        bins.iter().filter(|&&count| count > 0.0).map(|count| -count / total * libm::log(count / total)).sum();
    let disorder = (entropy - libm::log(4.0)) / libm::log(36.0 / 4.0);
    1.0 - disorder * disorder
}
