//! How far each street stays level at its ends, so that those it meets are level across.

use super::graph::Graph;
use crate::city::plan::network::Arm;
use crate::city::plan::{StreetClass, VERGE_WIDTH_M};
use rayon::prelude::*;

/// Two arms that are more nearly opposite than the angle with this cosine are one street going through.
const THROUGH: f64 = -0.85;
const LONGEST_M: f64 = 30.0;

pub fn of(streets: &Graph, classes: &[StreetClass]) -> Vec<[f64; 2]> {
    let at_ends = |edge: usize| {
        let apron = if classes[edge] == StreetClass::Steps { landing } else { crossing };
        let rounds = streets.sections[edge].rounds;
        let aprons = [0, 1].map(|end| apron(streets, classes, Arm { edge, end }).min(LONGEST_M).max(rounds[end]));
        let squeeze = (0.75 * streets.long_sections[edge].length / (aprons[0] + aprons[1])).min(1.0);
        aprons.map(|apron| apron * squeeze)
    };
    (0..classes.len()).into_par_iter().with_min_len(256).map(at_ends).collect()
}

/// From the centre line to the back of the sidewalk, or of the verge, on the left and on the right.
pub fn reaches(streets: &Graph, edge: usize) -> [f64; 2] {
    let (section, sidewalk) = (streets.sections[edge], streets.network.edges[edge].profile.sidewalk);
    let side = |half: f64, is_lined: bool| half + if is_lined { sidewalk } else { VERGE_WIDTH_M };
    [side(section.left, section.is_lined[0]), side(section.right, section.is_lined[1])]
}

fn others<'a>(streets: &'a Graph, arm: Arm) -> impl Iterator<Item = (Arm, f64)> + 'a {
    let (network, direction) = (streets.network, streets.network.first_direction(arm));
    let others = streets.arms[network.node_of(arm)].iter().filter(move |&&other| other != arm);
    others.map(move |&other| (other, network.first_direction(other).dot(direction)))
}

/// A street is level to the kerb of each that goes through its junction. So a tee's bar keeps its slope.
fn crossing(streets: &Graph, classes: &[StreetClass], arm: Arm) -> f64 {
    let for_cars = |arm: Arm| others(streets, arm).filter(|(other, _)| classes[other.edge] != StreetClass::Steps);
    let goes_through = |arm: Arm| for_cars(arm).any(|(_, cosine)| cosine < THROUGH);
    let crossed =
        for_cars(arm).filter(|&(other, cosine)| cosine >= THROUGH && (goes_through(other) || !goes_through(arm)));
    crossed.map(|(other, _)| streets.network.edges[other.edge].profile.width / 2.0).fold(0.0, f64::max)
}

/// Steps begin where their whole width is clear of every other street and its sidewalks.
fn landing(streets: &Graph, _: &[StreetClass], arm: Arm) -> f64 {
    let widest = |edge: usize| reaches(streets, edge).into_iter().fold(0.0, f64::max);
    let clear = |(other, cosine): (Arm, f64)| {
        let sine = (1.0 - cosine * cosine).max(0.05).sqrt();
        if cosine > 0.0 { (widest(other.edge) + widest(arm.edge) * cosine) / sine } else { widest(other.edge) * sine }
    };
    others(streets, arm).map(clear).fold(1.0, f64::max)
}
