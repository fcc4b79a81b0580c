//! The sea, from coastlines. They have the land on their left, and a file holds only pieces of them.
//!
//! Pieces are joined into chains and cut at a box round the area. A chain that stops inside the box is carried on to
//! it. Beyond the box, the coast runs straight away from the box's middle.

use super::shoreline::Shoreline;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, angle_of, heading, line, ring};
use crate::import::osm::Extract;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

const MARGIN_M: f64 = 150.0;
/// How far the sea reaches beyond the box.
const HORIZON_M: f64 = 12_000.0;
/// A loose end is joined to a loose start that is this near.
const WIDEST_GAP_M: f64 = 400.0;

pub fn sea(map: &Extract, warnings: &mut Vec<String>) -> Vec<Polygon> {
    let window = Bounds::of(&map.outline).grown(MARGIN_M);
    let pieces: Vec<&[Point]> = map.ways.iter().filter(|way| way.tags.is_coast()).map(|way| &way.points[..]).collect();
    let mut islands: Vec<Vec<Point>> =
        rings(map.areas.iter().filter(|area| area.tags.is_coast()).flat_map(|area| &area.polygons)).cloned().collect();
    if pieces.is_empty() && islands.is_empty() {
        return Vec::new();
    }
    let streets = Streets::of(map);
    let (closed, open): (Vec<_>, Vec<_>) =
        chains(&pieces, window).into_iter().partition(|it| it[0] == it[it.len() - 1]);
    let (more_islands, enclosed): (Vec<_>, Vec<_>) = closed.into_iter().partition(|it| ring::signed_area(it) > 0.0);
    islands.extend(more_islands);
    let runs: Vec<Vec<Point>> =
        open.into_iter().flat_map(|it| within(&carried_on(it, window, &streets), window)).collect();
    let mut seas = closed_round(&runs, window);
    seas.extend(enclosed.iter().map(|it| line::reversed(it)));
    if seas.is_empty() && !islands.is_empty() {
        seas.push(ring::circle(window.centre(), horizon(window), 48));
    }
    let sea = boolean::difference(&seas, &islands);
    if streets.are_mostly_in(&sea) {
        warnings.push("the map's coastline would put most of its streets under the sea, so it is left out".into());
        return Vec::new();
    }
    sea
}

fn horizon(window: Bounds) -> f64 {
    window.size().length() / 2.0 + HORIZON_M
}

/// Joins each piece to the one that starts at its end, or else across a gap to the nearest start.
fn chains(pieces: &[&[Point]], window: Bounds) -> Vec<Vec<Point>> {
    let starts = SpatialIndex::of_bounds(WIDEST_GAP_M, pieces.iter().map(|piece| Bounds::around(piece[0], 0.0)));
    let mut links: Vec<(f64, usize, usize)> = Vec::new();
    for (i, end) in pieces.iter().map(|piece| piece[piece.len() - 1]).enumerate() {
        for j in starts.near(Bounds::around(end, WIDEST_GAP_M)) {
            // A gap is closed only if that adds less coast than carrying both ends on would.
            let (gap, carried) = (end.distance(pieces[j][0]), to_border(window, end) + to_border(window, pieces[j][0]));
            if gap == 0.0 || gap < carried.min(WIDEST_GAP_M) {
                links.push((gap, i, j));
            }
        }
    }
    links.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut next, mut is_followed) = (BTreeMap::<usize, usize>::new(), vec![false; pieces.len()]);
    for (gap, i, j) in links {
        if next.contains_key(&i) || is_followed[j] {
            continue;
        }
        // A wide gap may join two pieces of coast, but not close them into an island.
        let onward = || std::iter::successors(Some(j), |piece| next.get(piece).copied());
        let length = || onward().map(|piece| line::length(pieces[piece])).sum::<f64>();
        if gap == 0.0 || onward().last() != Some(i) || 4.0 * gap < length() {
            next.insert(i, j);
            is_followed[j] = true;
        }
    }
    let (mut chains, mut is_used) = (Vec::new(), vec![false; pieces.len()]);
    // What is left after the chains that have a first piece is rings.
    for first in (0..pieces.len()).filter(|&i| !is_followed[i]).chain(0..pieces.len()) {
        let (mut chain, mut at): (Vec<Point>, _) = (Vec::new(), Some(first));
        while let Some(i) = at.filter(|&i| !std::mem::replace(&mut is_used[i], true)) {
            chain.extend(pieces[i]);
            at = next.get(&i).copied();
        }
        chain.extend(chain.first().copied().filter(|_| at.is_some()));
        chain.dedup();
        if chain.len() > 1 {
            chains.push(chain);
        }
    }
    chains
}

/// It is 0 outside the window.
fn to_border(window: Bounds, point: Point) -> f64 {
    (point - window.min).min(window.max - point).min_element().max(0.0)
}

/// With both ends outside the window. Each goes on as it was heading, unless another way is much shorter or cuts off
/// fewer streets.
fn carried_on(mut chain: Vec<Point>, window: Bounds, streets: &Streets) -> Vec<Point> {
    const HEADING_FROM_M: f64 = 300.0;
    /// In metres of coast.
    const COST_OF_A_STREET: f64 = 2000.0;
    for _ in 0..2 {
        let end = chain[0];
        if window.contains(end) {
            let behind = line::walk(&chain, HEADING_FROM_M.min(line::length(&chain))).0;
            let ahead = (end - behind).normalize_or(Point::X);
            let candidate = |step: i32| {
                let turn = f64::from(step) * TAU / 24.0;
                let far = end + heading(turn).rotate(ahead) * 2.0 * window.size().length();
                let exit = end.lerp(far, window.span_of(end, far).map_or(0.0, |span| span[1])).move_towards(far, 1.0);
                let crossed = streets.crossed_by([end, exit]) as f64;
                (end.distance(exit) * (1.0 + 2.0 * turn * turn) + COST_OF_A_STREET * crossed, exit)
            };
            let best = (-8..=8).map(candidate).min_by(|a, b| a.0.total_cmp(&b.0));
            chain.splice(0..0, best.map(|best| best.1));
        }
        chain.reverse();
    }
    chain
}

/// The parts of a line that cross the window, each from border to border.
fn within(chain: &[Point], window: Bounds) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for pair in chain.windows(2) {
        let Some([enters, leaves]) = window.span_of(pair[0], pair[1]).filter(|span| span[0] < span[1]) else {
            continue;
        };
        let end = if leaves < 1.0 { pair[0].lerp(pair[1], leaves) } else { pair[1] };
        match runs.last_mut().filter(|run| run[run.len() - 1] == pair[0]) {
            Some(run) => run.push(end),
            None => runs.push(vec![pair[0].lerp(pair[1], enters), end]),
        }
    }
    runs
}

/// Anticlockwise rings of sea. The sea is on a run's right, so the next run is the first to enter clockwise of its exit.
fn closed_round(runs: &[Vec<Point>], window: Bounds) -> Vec<Vec<Point>> {
    const ARC_STEP_RADIANS: f64 = 0.15;
    /// A coast that is back this soon has only gone round a headland or a bay.
    const SHORT_TRIP_M: f64 = 2.0 * MARGIN_M;
    let (centre, radius) = (window.centre(), horizon(window));
    let bearing = |point: Point| angle_of(point - centre);
    let (mut seas, mut is_used) = (Vec::new(), vec![false; runs.len()]);
    for first in 0..runs.len() {
        let (mut shore, mut at) = (Vec::new(), first);
        while !std::mem::replace(&mut is_used[at], true) {
            shore.extend(&runs[at]);
            let exit = runs[at][runs[at].len() - 1];
            let sweep_to = |run: usize| (bearing(exit) - bearing(runs[run][0])).rem_euclid(TAU);
            at = (0..runs.len()).min_by(|&a, &b| sweep_to(a).total_cmp(&sweep_to(b))).unwrap_or(first);
            let (sweep, gap) = (sweep_to(at), exit.distance(runs[at][0]));
            let is_bay = sweep < 1.0 && gap < SHORT_TRIP_M.min(window.size().min_element() / 4.0);
            let reach = if is_bay { exit.distance(centre) + gap } else { radius };
            let steps = (sweep / ARC_STEP_RADIANS).ceil().max(1.0);
            shore.extend(
                (0..=steps as usize).map(|i| centre + heading(bearing(exit) - sweep * i as f64 / steps) * reach),
            );
        }
        if !shore.is_empty() {
            seas.push(line::reversed(&shore));
        }
    }
    seas
}

/// The streets that must be on land.
struct Streets {
    segments: Vec<[Point; 2]>,
    index: SpatialIndex,
}

impl Streets {
    fn of(map: &Extract) -> Self {
        let area = Bounds::of(&map.outline);
        let on_land =
            map.ways.iter().filter(|way| way.tags.has("highway") && !way.tags.has("bridge") && !way.tags.has("tunnel"));
        let segments = on_land.flat_map(|way| way.points.windows(2).map(|pair| [pair[0], pair[1]]));
        let segments: Vec<[Point; 2]> =
            segments.filter(|ends| area.contains(ends[0]) || area.contains(ends[1])).collect();
        Self { index: SpatialIndex::of_lines(128.0, segments.iter().map(|ends| &ends[..])), segments }
    }

    fn crossed_by(&self, [a, b]: [Point; 2]) -> usize {
        let near = self.index.near_line(&[a, b], 0.0).into_iter().map(|i| self.segments[i]);
        near.filter(|&[c, d]| line::crossing(a, b, c, d).is_some()).count()
    }

    fn are_mostly_in(&self, sea: &[Polygon]) -> bool {
        const SAMPLES: usize = 200;
        let parts: Vec<Shoreline> = sea.iter().map(|part| Shoreline::new(part.clone(), 0.0)).collect();
        let samples = || self.segments.iter().step_by(self.segments.len().div_ceil(SAMPLES).max(1));
        let wet = samples().filter(|[a, b]| parts.iter().any(|part| part.contains(a.midpoint(*b))));
        2 * wet.count() > samples().count()
    }
}
