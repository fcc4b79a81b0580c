//! From a map's ways to links that run from one junction to the next, cut at the map's border.

use super::bends;
use super::description::Description;
use super::draft::{Draft, Link, place};
use crate::config::DrivingSide;
use crate::geom::{Point, Polygon, SpatialIndex, line, snap};
use crate::import::osm::Extract;
use foldhash::{HashMap, HashSet};

/// What the border leaves of a way is dropped if it is shorter than this.
const SHORTEST_REMNANT_M: f64 = 2.0;
/// Vertices this near the line between their neighbours are a mapper's unsteady hand.
const JITTER_M: f64 = 0.08;

pub fn trace(extract: &Extract, area: &[Polygon], side: DrivingSide) -> Draft {
    let streets: Vec<_> =
        extract.ways.iter().filter_map(|way| Some((way, Description::of(&way.tags, side)?))).collect();
    let mut uses: HashMap<[i64; 2], u32> = HashMap::default();
    streets.iter().flat_map(|(way, _)| &way.points).for_each(|&point| *uses.entry(place(point)).or_default() += 1);

    let (border, mut draft, mut drawn) = (Border::new(area), Draft::default(), HashSet::default());
    // Where two ways run over the same nodes, the greater stays.
    let mut by_rank: Vec<_> = streets.iter().collect();
    by_rank.sort_by_key(|(_, description)| std::cmp::Reverse(description.highway));
    for (way, description) in by_rank {
        let mut points = way.points.clone();
        points.dedup();
        let mut first = 0;
        let is_corner =
            |i: usize| description.carries_cars() && bends::is_sharp([points[i - 1], points[i], points[i + 1]]);
        for last in (1..points.len()).filter(|&i| i + 1 == points.len() || uses[&place(points[i])] > 1 || is_corner(i))
        {
            let between = &points[std::mem::replace(&mut first, last)..=last];
            let mut signature: Vec<[i64; 2]> = between.iter().map(|&point| place(point)).collect();
            signature.sort_unstable();
            if !drawn.insert(signature) {
                continue;
            }
            for part in border.inside(&line::simplify(between, JITTER_M)) {
                let tips = [part[0], part[part.len() - 1]];
                let mut ends = tips.map(|tip| draft.new_end(tip, Some(way.source)));
                for (end, tip) in ends.iter_mut().zip(tips) {
                    end.is_cut = !uses.contains_key(&place(tip));
                }
                let mut link = Link {
                    ends,
                    points: part,
                    description: description.clone(),
                    middle_offset: 0.0,
                    sources: vec![way.source],
                    tags: way.tags.clone(),
                    has_shops: false,
                };
                if link.description.lanes[0] == 0 && link.carries_cars() {
                    link.reverse();
                }
                let is_remnant = link.ends.iter().any(|end| end.is_cut) && link.length() < SHORTEST_REMNANT_M;
                if link.length() > 0.0 && !is_remnant {
                    draft.links.push(link);
                }
            }
        }
    }
    draft
}

/// A file that was cut from a larger map has streets that stop short of its border. No one-way street and no main
/// road really ends in nothing.
pub fn mark_loose_ends(draft: &mut Draft, area: &[Polygon]) {
    use crate::city::plan::mapped::Highway;
    const NEAR_BORDER_M: f64 = 5.0;
    for arms in draft.arms() {
        let Some(arm) = draft.dead_end(&arms) else { continue };
        let link = &mut draft.links[arm.edge];
        let is_through = link.description.is_one_way() || link.description.highway >= Highway::Tertiary;
        let point = draft.nodes[link.ends[arm.end].node].point;
        let is_at_border = || area.iter().any(|part| part.has_edge_within(point, NEAR_BORDER_M));
        link.ends[arm.end].is_cut |= !link.is_written() && (is_through || is_at_border());
    }
}

pub fn mark_turning_circles(draft: &mut Draft, extract: &Extract) {
    let arms = draft.arms();
    for circle in extract.nodes.iter().filter(|it| it.tags.is("highway", &["turning_circle", "turning_loop"])) {
        if let Some(node) = draft.find_node(circle.point)
            && let [arm] = arms[node][..]
        {
            draft.nodes[node].is_turning_circle = draft.links[arm.edge].carries_cars();
            draft.links[arm.edge].ends[arm.end].is_cut = false;
        }
    }
}

struct Border<'a> {
    area: &'a [Polygon],
    edges: Vec<[Point; 2]>,
    index: SpatialIndex,
}

impl<'a> Border<'a> {
    fn new(area: &'a [Polygon]) -> Self {
        let edges: Vec<[Point; 2]> = area.iter().flat_map(Polygon::edges).map(Into::into).collect();
        Self { area, index: SpatialIndex::of_lines(200.0, edges.iter().map(|edge| &edge[..])), edges }
    }

    /// The parts of a line that lie in the area.
    fn inside(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut parts = vec![vec![points[0]]];
        for pair in points.windows(2) {
            let near = self.index.near_line(pair, 0.0).into_iter().map(|i| self.edges[i]);
            let mut shares: Vec<f64> = near.filter_map(|[a, b]| line::crossing(pair[0], pair[1], a, b)).collect();
            shares.sort_by(f64::total_cmp);
            for point in shares.into_iter().map(|share| snap(pair[0].lerp(pair[1], share))) {
                parts.last_mut().into_iter().for_each(|part| part.push(point));
                parts.push(vec![point]);
            }
            parts.last_mut().into_iter().for_each(|part| part.push(pair[1]));
        }
        parts.iter_mut().for_each(Vec::dedup);
        parts.retain(|part| part.len() > 1 && self.area.iter().any(|it| it.contains(line::middle(part))));
        parts
    }
}
