//! Dividing a space by the partition that leaves the best pieces.

use super::perimeter::{Cut, Perimeter};
use super::space::{Borders, Space, exit};
use crate::geom::{Point, Polygon, line, ring};

/// The costs of a partition: for each metre, and for meeting a wall at a slant.
const COST_PER_M: f64 = 0.08;
const SKEW_COST: f64 = 3.0;
/// The cost of what will not do at all.
pub const UNFIT: f64 = 1e9;

/// The cost of a space's corners and of its being long and thin.
pub fn shape_cost(space: &Space) -> f64 {
    const LONGEST_ASPECT: f64 = 2.0;
    0.7 * space.reflex_corners as f64 + 0.7 * (space.length / space.width - LONGEST_ASPECT).max(0.0)
}

/// The cheapest of some cuts, and what it costs with its pieces.
pub fn cheapest(perimeter: &Perimeter, cuts: Vec<Cut>, cost: impl Fn(&[Space; 2]) -> f64) -> Option<(Cut, f64)> {
    let priced = cuts.into_iter().map(|cut| {
        let total = cost(&perimeter.pieces(&cut)) + COST_PER_M * cut.length() + SKEW_COST * cut.skew;
        (cut, total)
    });
    priced.filter(|it| it.1 < 0.9 * UNFIT).min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Two pieces that cost less than the whole.
pub fn halves(space: &Space, borders: &Borders, cost: impl Fn(&Space) -> f64) -> Option<[Space; 2]> {
    const FINEST_STEP_M: f64 = 0.7;
    const CHEAPEST_CUT: f64 = 0.3;
    if (0.0..CHEAPEST_CUT).contains(&cost(space)) {
        return None;
    }
    let perimeter = Perimeter::of(&space.outline, borders);
    let chords = perimeter.chords((space.area.sqrt() / 6.0).max(FINEST_STEP_M));
    let (cut, total) = cheapest(&perimeter, chords, |[a, b]| cost(a) + cost(b))?;
    (total < cost(space)).then(|| perimeter.divide(&cut))
}

/// Halves spaces for as long as that pays.
pub fn divided(mut pending: Vec<Space>, borders: &Borders, cost: impl Fn(&Space) -> f64) -> Vec<Space> {
    let mut done = Vec::new();
    while let Some(space) = pending.pop() {
        crate::cancel::checkpoint();
        match halves(&space, borders, &cost) {
            Some(pieces) => pending.extend(pieces),
            None => done.push(space),
        }
    }
    done
}

pub fn spaces(areas: &[Polygon], borders: &Borders) -> Vec<Space> {
    areas.iter().map(|area| Perimeter::of(&single_outline(area, borders), borders).space()).collect()
}

/// Joins each hole to the outline by a partition, which carries one of its sides on, or else runs to a pier.
fn single_outline(area: &Polygon, borders: &Borders) -> Vec<Point> {
    const WINDOW_COST_M: f64 = 100.0;
    let (mut outline, mut holes) = (area.outer.clone(), area.holes.clone());
    while !holes.is_empty() {
        let edges = || ring::edges(&outline).chain(holes.iter().flat_map(|hole| ring::edges(hole)));
        let is_in_aperture = |point: Point| {
            borders
                .apertures
                .iter()
                .any(|it| line::closest_on_segment(it.ends[0], it.ends[1], point).distance(point) < 0.07)
        };
        let mut links: Vec<(f64, [usize; 3], [Point; 2])> = Vec::new();
        for (number, hole) in holes.iter().enumerate() {
            for (side, (a, b)) in ring::edges(hole).enumerate() {
                let along = (b - a).normalize();
                let jambs = borders.apertures.iter().map(|it| it.with_jambs().ends[1]);
                let opposite_jambs = jambs.map(|jamb| line::closest_on_segment(a, b, jamb));
                let steps = opposite_jambs.chain([a.midpoint(b)]).map(|from| (from, along.perp()));
                for (from, direction) in [(b, along), (a, -along)].into_iter().chain(steps) {
                    let start = from + direction * 0.05;
                    let Some((edge, distance)) = exit(edges(), start, direction) else { continue };
                    let ends = [from, start + direction * distance];
                    let crossed = ends.into_iter().filter(|&end| is_in_aperture(end)).count() as f64;
                    if edge < outline.len() && distance > 0.0 && area.contains(start) {
                        links.push((distance + WINDOW_COST_M * crossed, [number, side, edge], ends));
                    }
                }
            }
        }
        let Some((_, [number, side, edge], [from, to])) = links.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let mut hole = holes.swap_remove(number);
        let after_the_link = (side + 1) % hole.len();
        hole.rotate_left(after_the_link);
        outline.splice(edge + 1..edge + 1, [to, from].into_iter().chain(hole).chain([from, to]));
        outline.dedup_by(|a, b| a.distance(*b) < 0.01);
    }
    outline
}
