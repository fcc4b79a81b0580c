//! Which districts meet, and which need a road between them.

use super::{SHARING_DISTANCE_M, Site};
use crate::city::plan::VERGE_WIDTH_M;
use crate::config::EdgeKind;
use crate::geom;
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, boolean, line, ring};

/// Whether two ring avenues this far apart would have overlapping paving.
pub fn paving_overlaps(gap: f64, ours: &Site, theirs: &Site) -> bool {
    gap < (ours.spec.edge_width() + theirs.spec.edge_width()) / 2.0
}

/// The pairs of districts that need a road, with the shortest line between their outlines.
pub fn spanning_tree(sites: &[Site]) -> Vec<(usize, usize, [Point; 2])> {
    let sides: Vec<Vec<[Point; 2]>> =
        sites.iter().map(|site| ring::edges(&site.outline).map(Into::into).collect()).collect();
    let shortest = |a: usize, b: usize| {
        let rank = |[from, to]: [Point; 2], i: usize, j: usize| (from.distance_squared(to), i, j);
        geom::shortest_line(&sides[a], &sides[b], rank).unwrap_or_default().0
    };
    let boxes: Vec<Bounds> = sites.iter().map(|site| site.bounds).collect();
    let pairs = Groups::new(sites.len()).span(&boxes, |a, b| line::length(&shortest(a, b)));
    let links = pairs.into_iter().map(|[a, b]| (a, b, shortest(a, b)));
    links.filter(|(a, b, link)| !paving_overlaps(line::length(link), &sites[*a], &sites[*b])).collect()
}

/// Two outlines that overlap share one's centre line, which a narrow edge might leave no lane beside.
pub fn widen_overlapped_edges(sites: &mut [Site]) {
    const HALF_LANE_M: f64 = 1.05;
    const WIDE_ENOUGH_M: f64 = 2.0 * (SHARING_DISTANCE_M + HALF_LANE_M);
    let index = SpatialIndex::of_bounds(300.0, sites.iter().map(|site| site.bounds));
    for i in 0..sites.len() {
        let spec = &sites[i].spec;
        if spec.edge.is_none_or(|edge| edge == EdgeKind::Avenue) || spec.edge_width() >= WIDE_ENOUGH_M {
            continue;
        }
        let inner =
            boolean::offset(&[sites[i].outline.clone().into()], HALF_LANE_M - spec.edge_width() / 2.0, Corner::Round);
        let others = index.near(sites[i].bounds).into_iter().filter(|&j| j != i).map(|j| &sites[j].outline);
        if !boolean::intersection(boolean::rings(&inner), others).is_empty() {
            sites[i].spec.least_edge_width = WIDE_ENOUGH_M;
        }
    }
}

/// Tells each district with an open edge where it needs a street all the same: by its neighbours, and where roads end.
pub fn find_contacts(sites: &mut [Site]) {
    const WIDEST_REACH_M: f64 = 60.0 + 2.0 * VERGE_WIDTH_M + 2.0;
    if !sites.iter().any(|site| site.spec.is_open()) {
        return;
    }
    let index = SpatialIndex::of_bounds(300.0, sites.iter().map(|site| site.bounds));
    for i in 0..sites.len() {
        let window = sites[i].bounds.grown(WIDEST_REACH_M);
        for j in index.near(window).into_iter().filter(|&j| j != i) {
            let reach = (sites[i].spec.edge_width() + sites[j].spec.edge_width()) / 2.0 + 2.0 * VERGE_WIDTH_M + 2.0;
            let sides = ring::edges(&sites[j].outline).filter(|&(a, b)| window.span_of(a, b).is_some());
            let contacts: Vec<_> = sides.filter(|_| sites[i].spec.is_open()).map(|side| (side.into(), reach)).collect();
            sites[i].contacts.extend(contacts);
        }
    }
    for (a, b, ends) in spanning_tree(sites) {
        for (site, end) in [a, b].into_iter().zip(ends) {
            if sites[site].spec.is_open() {
                sites[site].road_ends.push(end);
            }
        }
    }
}
