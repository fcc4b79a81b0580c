//! Puts elements together into lines and areas, in metres.

use super::element::{RawRelation, RawWay, Role};
use super::frame::Frame;
use super::store::Store;
use super::{Area, Extract, Node, Source, Tags, Way, conventions, rings};
use crate::geom::{Bounds, Point, boolean, ring, snap};
use rayon::prelude::*;

/// A node of a street or a building is astray if it is this far from all the others of its way.
const STRAY_FROM_STREET_M: f64 = 10_000.0;
const STRAY_FROM_BUILDING_M: f64 = 2000.0;

/// What was left out.
#[derive(Default)]
pub(super) struct Skipped {
    missing_nodes: Vec<i64>,
    stray_points: Vec<i64>,
    broken_rings: usize,
}

impl Skipped {
    pub fn warning(mut self) -> Option<String> {
        for ids in [&mut self.missing_nodes, &mut self.stray_points] {
            ids.sort_unstable();
            ids.dedup();
        }
        let counts = [
            (self.missing_nodes.len(), "missing node"),
            (self.broken_rings, "broken ring"),
            (self.stray_points.len(), "stray point"),
        ];
        let worded = |&(count, what): &(usize, &str)| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let parts: Vec<String> = counts.iter().filter(|it| it.0 > 0).map(worded).collect();
        match parts.split_last()? {
            (only, []) => Some(format!("skipped {only}")),
            (last, others) => Some(format!("skipped {} and {last}", others.join(", "))),
        }
    }
}

/// What one element gives.
#[derive(Default)]
struct Parts {
    ways: Vec<Way>,
    area: Option<Area>,
    skipped: Skipped,
}

/// Nodes that follow each other, with none missing.
type Run = Vec<(i64, Point)>;

struct Assembler<'a> {
    store: &'a Store,
    frame: &'a Frame,
    /// One for each of the store's places.
    points: Vec<Point>,
}

/// Fills in the nodes, ways and areas.
pub(super) fn assemble(store: &Store, frame: &Frame, extract: &mut Extract) -> Skipped {
    const ELEMENTS_AT_ONCE: usize = 8192;
    let points = store.places.par_iter().map(|node| frame.project(node.1)).collect();
    let assembler = Assembler { store, frame, points };
    let mut skipped = Skipped { stray_points: store.placeless.clone(), ..Skipped::default() };
    for (_, place, tags) in &store.tagged_nodes {
        let point = frame.project(*place);
        if frame.near.contains(point) {
            extract.nodes.push(Node { point, tags: tags.clone() });
        }
    }
    let multipolygons = store.relations.par_iter().filter(|relation| relation.is_multipolygon());
    let of_relations: Vec<Parts> = multipolygons.map(|relation| assembler.multipolygon(relation)).collect();
    let of_ways = store.ways.chunks(ELEMENTS_AT_ONCE).flat_map(|ways| -> Vec<Parts> {
        ways.par_iter().filter(|way| !way.tags.is_empty()).map(|way| assembler.way(way)).collect()
    });
    let mut with_holes: Vec<Source> = of_relations.iter().flat_map(|it| &it.area).map(|area| area.source).collect();
    with_holes.sort_unstable();
    let plain = of_ways.map(|parts| Parts {
        area: parts.area.filter(|area| with_holes.binary_search(&area.source).is_err()),
        ..parts
    });
    for parts in plain.chain(of_relations) {
        extract.ways.extend(parts.ways);
        extract.areas.extend(parts.area);
        skipped.missing_nodes.extend(parts.skipped.missing_nodes);
        skipped.stray_points.extend(parts.skipped.stray_points);
        skipped.broken_rings += parts.skipped.broken_rings;
    }
    extract.areas.sort_by_key(|area| area.source);
    skipped
}

impl Assembler<'_> {
    fn way(&self, way: &RawWay) -> Parts {
        let (source, tags, mut parts) = (Source::Way(way.id), &way.tags, Parts::default());
        let runs = self.runs(way, tags, &mut parts.skipped);
        let window = if tags.is_coast() { self.frame.wide } else { self.frame.near };
        let bounds = runs.iter().flatten().fold(Bounds::EMPTY, |all, node| all.union(Bounds::of(&[node.1])));
        if !bounds.is_empty() && !bounds.meets(window) {
            return Parts::default();
        }
        let is_closed = way.nodes.len() > 2 && way.nodes.first() == way.nodes.last();
        // A building can only be an area, so one that does not close is broken.
        let is_outline = conventions::is_building(tags) && !tags.has("highway") && !tags.has("barrier");
        if is_outline || is_closed && conventions::is_area_when_closed(tags) {
            parts.area = self.area(source, tags, runs.iter().map(points_of).collect(), &mut parts.skipped);
        }
        if !is_outline && (!is_closed || conventions::is_line_when_closed(tags)) {
            let touches = |run: &Run| run.windows(2).any(|pair| window.span_of(pair[0].1, pair[1].1).is_some());
            for run in runs.iter().flat_map(|run| clipped(run, self.frame.wide, way.id)).filter(touches) {
                let (nodes, points) = run.into_iter().unzip();
                parts.ways.push(Way { source, nodes, points, tags: tags.clone() });
            }
        }
        parts
    }

    fn multipolygon(&self, relation: &RawRelation) -> Parts {
        let mut members: Vec<(i64, Role)> = relation.ways().filter(|member| member.1 != Role::Other).collect();
        members.sort_by_key(|member| member.0);
        members.dedup_by_key(|member| member.0);
        let ways: Vec<(&RawWay, Role)> =
            members.iter().filter_map(|&(id, role)| Some((self.store.way(id)?, role))).collect();
        let (mut source, mut tags) = (relation.source, &relation.tags);
        // Until 2017 the tags could be on the outer way instead.
        if !conventions::is_area_when_closed(tags)
            && let [(outer, _)] = ways.iter().filter(|way| way.1 == Role::Outer).collect::<Vec<_>>()[..]
            && conventions::is_area_when_closed(&outer.tags)
            && !tags.has("highway")
        {
            (source, tags) = (Source::Way(outer.id), &outer.tags);
        }
        let mut parts = Parts::default();
        let mut lines_of = |role: Role| -> Vec<Vec<Point>> {
            let runs =
                ways.iter().filter(|way| way.1 == role).flat_map(|way| self.runs(way.0, tags, &mut parts.skipped));
            runs.map(|run| points_of(&run)).collect()
        };
        let (outers, inners) = (lines_of(Role::Outer), lines_of(Role::Inner));
        let lacks_an_outer = members.iter().any(|&(id, role)| role == Role::Outer && self.store.way(id).is_none());
        if outers.is_empty() && (lacks_an_outer || inners.is_empty()) {
            parts.skipped.broken_rings += 1;
            return parts;
        }
        let (mut outers, inners) =
            (self.rings(tags, outers, &mut parts.skipped), self.rings(tags, inners, &mut parts.skipped));
        // Holes with no outline round them would be taken for outlines.
        let mut polygons = Vec::new();
        if parts.skipped.broken_rings > 0 || lacks_an_outer {
            polygons = boolean::even_odd(&outers);
            if !inners.is_empty() {
                polygons = boolean::difference(boolean::rings(&polygons), boolean::rings(&boolean::even_odd(&inners)));
            }
        } else if !outers.is_empty() || !inners.is_empty() {
            outers.extend(inners);
            polygons = boolean::even_odd(&outers);
        }
        parts.area = self.kept(Area { source, polygons, tags: tags.clone() });
        parts
    }

    fn area(&self, source: Source, tags: &Tags, lines: Vec<Vec<Point>>, skipped: &mut Skipped) -> Option<Area> {
        let rings = self.rings(tags, lines, skipped);
        let polygons = boolean::even_odd(&rings);
        if polygons.is_empty() && rings.iter().any(|ring| ring.iter().any(|&point| self.frame.near.contains(point))) {
            skipped.broken_rings += 1;
        }
        self.kept(Area { source, polygons, tags: tags.clone() })
    }

    fn rings(&self, tags: &Tags, lines: Vec<Vec<Point>>, skipped: &mut Skipped) -> Vec<Vec<Point>> {
        let mut joined = rings::join(lines);
        if !conventions::is_building(tags) {
            joined.close_outside(self.frame.area);
        }
        skipped.broken_rings += joined.chains.len();
        joined.rings.iter().map(|ring| ring::abridged(ring, self.frame.wide)).collect()
    }

    /// The parts that touch the area, cut off far from it.
    fn kept(&self, mut area: Area) -> Option<Area> {
        let Frame { near, wide, .. } = *self.frame;
        if area.polygons.iter().flat_map(|polygon| &polygon.outer).any(|&point| !wide.contains(point)) {
            area.polygons = boolean::intersection(boolean::rings(&area.polygons), [wide.corners()]);
        }
        area.polygons.retain(|polygon| {
            polygon.edges().any(|(a, b)| near.span_of(a, b).is_some()) || polygon.contains(near.centre())
        });
        (!area.polygons.is_empty()).then_some(area)
    }

    /// `tags` are those of what the way is a part of.
    fn runs(&self, way: &RawWay, tags: &Tags, skipped: &mut Skipped) -> Vec<Run> {
        let mut runs = vec![Run::with_capacity(way.nodes.len())];
        for &id in &way.nodes {
            let last = runs.len() - 1;
            match self.store.places.binary_search_by_key(&id, |node| node.0) {
                Ok(i) => runs[last].push((id, self.points[i])),
                Err(_) if self.store.placeless.binary_search(&id).is_ok() => {}
                Err(_) => {
                    skipped.missing_nodes.push(id);
                    runs.push(Run::new());
                }
            }
        }
        for run in &mut runs {
            run.dedup_by_key(|node| node.0);
            if conventions::is_building(tags) {
                self.drop_strays(run, STRAY_FROM_BUILDING_M, skipped);
            } else if tags.has("highway") {
                self.drop_strays(run, STRAY_FROM_STREET_M, skipped);
            }
        }
        runs.retain(|run| run.iter().any(|node| node.1 != run[0].1));
        runs
    }

    fn drop_strays(&self, run: &mut Run, farthest: f64, skipped: &mut Skipped) {
        let (was_closed, count) = (run.len() > 2 && run[0].0 == run[run.len() - 1].0, run.len());
        let is_stray = |i: &usize| {
            let mut neighbours = [i.wrapping_sub(1), i + 1].into_iter().filter_map(|j| run.get(j));
            !self.frame.near.contains(run[*i].1) && neighbours.all(|other| other.1.distance(run[*i].1) > farthest)
        };
        let strays: Vec<usize> = (0..count).filter(is_stray).collect();
        if strays.is_empty() || count == 1 {
            return;
        }
        skipped.stray_points.extend(strays.iter().map(|&i| run[i].0));
        *run = (0..count).filter(|i| strays.binary_search(i).is_err()).map(|i| run[i]).collect();
        if was_closed && run.first() != run.last() {
            run.push(run[0]);
        }
    }
}

fn points_of(run: &Run) -> Vec<Point> {
    run.iter().map(|node| node.1).collect()
}

/// The parts of a run that lie in a window. A new end gets a node that no other way has.
fn clipped(run: &Run, window: Bounds, way: i64) -> Vec<Run> {
    if run.iter().all(|node| window.contains(node.1)) {
        return vec![run.clone()];
    }
    let mut parts: Vec<Run> = Vec::new();
    for pair in run.windows(2) {
        let Some([enters, leaves]) = window.span_of(pair[0].1, pair[1].1) else { continue };
        let node_at = |share: f64, end: usize| {
            if window.contains(pair[end].1) {
                return pair[end];
            }
            let id =
                (pair[end].0.wrapping_mul(31).wrapping_add(pair[1 - end].0) ^ way.rotate_left(24)) & i64::MAX | 1 << 62;
            (id, snap(pair[0].1.lerp(pair[1].1, share)))
        };
        let (from, to) = (node_at(enters, 0), node_at(leaves, 1));
        match parts.last_mut() {
            Some(part) if part.last() == Some(&from) => part.push(to),
            _ => parts.push(vec![from, to]),
        }
    }
    parts
}
