//! The signed distance to an outline, however long and ragged that is.

use crate::geom::{Bounds, BoxTree, Point, Polygon, line, ring};
use std::collections::BTreeMap;

/// Edges are filed in strips of this height, which a ray going east never leaves.
const STRIP_M: f64 = 8.0;
/// It is quicker to try this many edges than to search for the nearest.
const MOST_TRIED: usize = 48;

type Edge = (Point, Point);

pub struct Boundary {
    edges: Vec<Edge>,
    tree: BoxTree,
    strips: BTreeMap<i32, Vec<Edge>>,
    /// No distance is greater than this.
    reach: f64,
}

fn strip_of(north: f64) -> i32 {
    (north / STRIP_M).floor() as i32
}

fn squared_distance((a, b): Edge, point: Point) -> f64 {
    line::closest_on_segment(a, b, point).distance_squared(point)
}

impl Boundary {
    pub fn new(areas: &[Polygon], reach: f64) -> Self {
        let edges: Vec<Edge> = areas.iter().flat_map(Polygon::edges).collect();
        let mut strips: BTreeMap<i32, Vec<Edge>> = BTreeMap::new();
        for &(a, b) in &edges {
            (strip_of(a.y.min(b.y))..=strip_of(a.y.max(b.y))).for_each(|it| strips.entry(it).or_default().push((a, b)));
        }
        Self { tree: BoxTree::new(edges.iter().map(|&(a, b)| Bounds::of(&[a, b]))), edges, strips, reach }
    }

    /// The part that decides the signed distance within an area.
    pub fn within(&self, area: Bounds) -> LocalBoundary<'_> {
        let (centre, radius) = (area.centre(), area.size().length() / 2.0);
        let nearest = self.distance(centre, self.reach + radius);
        let (reach, mut near) = ((nearest + 2.0 * radius).min(self.reach + radius), Vec::new());
        let visit = |i: usize| {
            near.extend((squared_distance(self.edges[i], centre) <= reach * reach).then_some(self.edges[i]));
            if near.len() > MOST_TRIED { f64::NEG_INFINITY } else { reach }
        };
        self.tree.search(Bounds::around(centre, 0.0), reach, |_| false, visit);
        LocalBoundary {
            whole: self,
            near: (near.len() <= MOST_TRIED).then_some(near),
            uniform: (nearest > radius).then(|| (area, self.encloses(centre))),
        }
    }

    fn distance(&self, point: Point, reach: f64) -> f64 {
        let mut least = reach * reach;
        let visit = |i: usize| {
            least = least.min(squared_distance(self.edges[i], point));
            least.sqrt()
        };
        self.tree.search(Bounds::around(point, 0.0), reach, |_| false, visit);
        least.sqrt()
    }

    fn encloses(&self, point: Point) -> bool {
        self.strips.get(&strip_of(point.y)).is_some_and(|edges| ring::encloses(edges.iter().copied(), point))
    }
}

pub struct LocalBoundary<'a> {
    whole: &'a Boundary,
    /// The edges that may be the nearest, if they are few.
    near: Option<Vec<Edge>>,
    /// An area that no edge enters, and whether it is inside.
    uniform: Option<(Bounds, bool)>,
}

impl LocalBoundary<'_> {
    /// Negative inside, and no more than the reach either way.
    pub fn signed_distance(&self, point: Point) -> f64 {
        let reach = self.whole.reach;
        let distance = match &self.near {
            Some(near) => near.iter().map(|&edge| squared_distance(edge, point)).fold(reach * reach, f64::min).sqrt(),
            None => self.whole.distance(point, reach),
        };
        let is_inside = match self.uniform {
            Some((area, is_inside)) if area.contains(point) => is_inside,
            _ => self.whole.encloses(point),
        };
        if is_inside { -distance } else { distance }
    }
}
