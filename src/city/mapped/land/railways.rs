//! Railways and trams above ground. A bridge clears the streets under it, and the track climbs to it on both sides.

use super::cover;
use crate::city::mapped::MapSite;
use crate::city::plan::land::{Cover, Filed, Patch, Track};
use crate::city::plan::{CityPlan, Street};
use crate::geom::{Bounds, Point, Polygon, boolean, line};
use crate::import::osm::{Tags, Way};
use std::collections::{BTreeMap, BinaryHeap};

const STEP_M: f64 = 6.0;
/// From a street's surface to the bed of a track over it.
const CLEARANCE_M: f64 = 6.4;
/// As rise over run: the usual climb to a bridge, and the steepest, where a level crossing is near.
const CLIMB: f64 = 0.035;
const STEEPEST: f64 = 0.12;
const STEPS_TO_A_SPAN: usize = 3;

fn is_visible(tags: &Tags) -> bool {
    let is_buried = tags.has("tunnel")
        || tags.is("location", &["underground"])
        || tags.is("railway", &["subway"]) && layer(tags) < 0.0;
    tags.is("railway", &["rail", "light_rail", "subway", "tram", "narrow_gauge", "funicular", "monorail", "preserved"])
        && !is_buried
}

fn is_tram(tags: &Tags) -> bool {
    tags.is("railway", &["tram"]) || tags.has("embedded")
}

fn layer(tags: &Tags) -> f64 {
    tags.number("layer").unwrap_or(if tags.has("bridge") { 1.0 } else { 0.0 })
}

/// Each way's parts that lie in the map's area, in short steps.
fn lines<'a>(site: &MapSite<'a>) -> Vec<(&'a Way, Vec<Point>)> {
    let mut lines = Vec::new();
    for way in site.extract.ways.iter().filter(|way| is_visible(&way.tags)) {
        let mut points = line::densify(&way.points, STEP_M);
        points.dedup();
        let runs = points.split(|&point| !site.holds(point)).filter(|run| run.len() > 1);
        lines.extend(runs.map(|run| (way, run.to_vec())));
    }
    lines
}

fn strip(points: &[Point], half_width: f64) -> Vec<Polygon> {
    boolean::union(line::ribbon(&line::simplify(points, 0.02), half_width, half_width))
}

/// The land that belongs to the town for its tracks' sake.
pub fn corridors(site: &MapSite) -> Vec<Polygon> {
    lines(site).into_iter().flat_map(|(_, points)| strip(&points, 4.0 * Track::HALF_WIDTH_M)).collect()
}

pub fn ballast(site: &MapSite) -> Vec<Patch> {
    /// Short patches are found and cut quickly.
    const STEPS_TO_A_PATCH: usize = 40;
    let mut patches = Vec::new();
    for (way, points) in lines(site).iter().filter(|(way, _)| !way.tags.has("bridge") && !is_tram(&way.tags)) {
        for first in (0..points.len() - 1).step_by(STEPS_TO_A_PATCH) {
            let parts = strip(&points[first..points.len().min(first + STEPS_TO_A_PATCH + 2)], Track::HALF_WIDTH_M);
            patches.extend(
                parts.into_iter().map(|outline| cover::patch(site, Cover::Ballast, outline, way.source, &way.tags)),
            );
        }
    }
    patches
}

pub fn tracks(site: &MapSite, plan: &CityPlan) -> Vec<Track> {
    let lines = lines(site);
    let Some(relief) = plan.ground.relief.as_ref().filter(|_| !lines.is_empty()) else { return Vec::new() };
    let streets =
        Filed::new(plan.streets.iter().collect(), |it| Bounds::of(&it.flat_points()).grown(it.width + STEP_M));
    let (mut graph, mut least, mut most) = (Graph::default(), Vec::new(), Vec::new());
    let mut steps = Vec::new();
    for (way, points) in &lines {
        let is_bridge = way.tags.has("bridge");
        let ground: Vec<f64> = points.iter().map(|&point| relief.verge.height(point)).collect();
        let nodes: Vec<usize> = points.iter().map(|&point| graph.node(point)).collect();
        // A tram shares the deck of a street that it runs along.
        let is_on_street = is_tram(&way.tags) && beside(&streets, line::middle(points), 0.0).any(|(it, _)| it.bridge);
        for (i, &point) in points.iter().enumerate() {
            let chord = ground[0] + (ground[ground.len() - 1] - ground[0]) * i as f64 / (points.len() - 1) as f64;
            let mut is_clear = true;
            for (street, height) in beside(&streets, point, Track::HALF_WIDTH_M + 1.0) {
                let own_layer = street.mapped.as_ref().map_or(0.0, |it| layer(&it.tags));
                is_clear = false;
                if is_bridge && !is_on_street && own_layer < layer(&way.tags) {
                    least.push((nodes[i], height + CLEARANCE_M - ground[i]));
                } else if !is_bridge && street.is_at_grade && street.class.carries_cars() {
                    most.push((nodes[i], 0.0));
                }
            }
            least.extend((is_bridge && !is_on_street).then_some((nodes[i], chord - ground[i])));
            if i + 1 < points.len() {
                graph.join(nodes[i], nodes[i + 1], point.distance(points[i + 1]));
                let track = Track {
                    ends: [point, points[i + 1]],
                    lifts: [0.0; 2],
                    ground: [ground[i], ground[i + 1]],
                    lefts: [i, i + 1].map(|vertex| mitre(points, vertex)),
                    is_bridge: is_bridge && !is_on_street,
                    is_tram: is_tram(&way.tags),
                    has_pier: is_clear && i % STEPS_TO_A_SPAN == 0,
                };
                steps.push((track, [nodes[i], nodes[i + 1]]));
            }
        }
    }
    let (raised, lowered) = (graph.spread(least, CLIMB), graph.spread(most, STEEPEST));
    let lift = |node: usize| raised[node].min(-lowered[node]).max(0.0);
    steps.into_iter().map(|(track, nodes)| Track { lifts: nodes.map(lift), ..track }).collect()
}

/// The streets whose sidewalks come within `reach` of a point, each with its height there.
fn beside<'a>(streets: &'a Filed<&Street>, point: Point, reach: f64) -> impl Iterator<Item = (&'a Street, f64)> {
    streets.near(Bounds::around(point, 0.0)).filter_map(move |&street| {
        let (outside, height) = street.abreast(point);
        let sidewalk = street.mapped.as_ref().map_or(0.0, |it| it.sidewalks[0].max(it.sidewalks[1]));
        (outside <= sidewalk + reach).then_some((street, height))
    })
}

fn mitre(points: &[Point], vertex: usize) -> Point {
    let direction = |i: usize| (points[i + 1] - points[i]).normalize();
    let (before, after) = (direction(vertex.max(1) - 1), direction(vertex.min(points.len() - 2)));
    let mean = (before + after).normalize_or(after);
    mean.perp() / mean.dot(after).max(0.7)
}

#[derive(Default)]
struct Graph {
    /// By their places in millimetres.
    numbers: BTreeMap<[i64; 2], usize>,
    neighbours: Vec<Vec<(usize, f64)>>,
}

impl Graph {
    fn node(&mut self, point: Point) -> usize {
        let number = *self.numbers.entry((point * 1000.0).round().as_i64vec2().into()).or_insert(self.neighbours.len());
        self.neighbours.resize(self.numbers.len(), Vec::new());
        number
    }

    fn join(&mut self, a: usize, b: usize, length: f64) {
        self.neighbours[a].push((b, length));
        self.neighbours[b].push((a, length));
    }

    /// At each node, the most that is left of any source's value, which falls by `slope` along the tracks.
    fn spread(&self, sources: Vec<(usize, f64)>, slope: f64) -> Vec<f64> {
        let millimetres = |metres: f64| (metres * 1000.0) as i64;
        let mut values = vec![f64::NEG_INFINITY; self.neighbours.len()];
        let mut waiting: BinaryHeap<(i64, usize)> =
            sources.into_iter().map(|(node, it)| (millimetres(it), node)).collect();
        while let Some((value, node)) = waiting.pop() {
            if values[node].is_infinite() {
                values[node] = value as f64 / 1000.0;
                waiting.extend(
                    self.neighbours[node].iter().map(|&(next, length)| (value - millimetres(slope * length), next)),
                );
            }
        }
        values
    }
}
