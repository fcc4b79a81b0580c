//! Walkways as they are gathered: whole lines, which are cut where others join them and then made one graph.

use super::{Walkway, WalkwayKind};
use crate::city::Paved;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, line};

/// A way that joins this near a node joins at the node.
const SNAP_M: f64 = 0.3;

struct Line {
    way: Walkway,
    /// Whether it is used only if there is no other way.
    is_spare: bool,
    /// The nodes along it, and how far along they are.
    joins: Vec<(f64, usize)>,
}

pub(super) struct Draft {
    pub nodes: Vec<Point>,
    lines: Vec<Line>,
    index: SpatialIndex,
    /// What the lines that are added next lie on, and how wide they are, as a [`Walkway`] has them.
    pub off_grade: Option<Paved>,
    pub width: Option<f64>,
}

impl Draft {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), lines: Vec::new(), index: SpatialIndex::new(32.0), off_grade: None, width: None }
    }

    pub fn node(&mut self, at: Point) -> usize {
        self.nodes.push(at);
        self.nodes.len() - 1
    }

    /// A line from one node through some points to another. Returns its number.
    pub fn add(&mut self, kind: WalkwayKind, ends: [usize; 2], between: &[Point], is_spare: bool) -> usize {
        let mut points = vec![self.nodes[ends[0]]];
        let last = self.nodes[ends[1]];
        for &point in between {
            if point.distance(points[points.len() - 1]) > 0.05 && point.distance(last) > 0.05 {
                points.push(point);
            }
        }
        points.push(last);
        if !is_spare
            && self.off_grade.is_none()
            && matches!(kind, WalkwayKind::Sidewalk | WalkwayKind::Path | WalkwayKind::Steps)
        {
            self.index.insert_line(self.lines.len(), &points);
        }
        let joins = vec![(0.0, ends[0]), (line::length(&points), ends[1])];
        self.lines.push(Line {
            way: Walkway { kind, ends, points, off_grade: self.off_grade, width: self.width },
            is_spare,
            joins,
        });
        self.lines.len() - 1
    }

    /// A line with new nodes at its ends, or one if it is closed.
    pub fn add_free(&mut self, kind: WalkwayKind, points: &[Point], is_spare: bool) -> usize {
        let (start, last) = (self.node(points[0]), points[points.len() - 1]);
        let end = if last == points[0] { start } else { self.node(last) };
        self.add(kind, [start, end], points, is_spare)
    }

    pub fn way(&self, line: usize) -> &Walkway {
        &self.lines[line].way
    }

    pub fn is_spare(&self, line: usize) -> bool {
        self.lines[line].is_spare
    }

    /// The node where a line passes nearest to a point.
    pub fn join(&mut self, number: usize, point: Point) -> usize {
        let near = line::nearest(&self.lines[number].way.points, point);
        if let Some(&(_, node)) = self.lines[number].joins.iter().find(|join| (join.0 - near.along).abs() < SNAP_M) {
            return node;
        }
        let node = self.node(near.point);
        self.lines[number].joins.push((near.along, node));
        node
    }

    /// The sidewalk, path or steps on the ground nearest to a point, within reach.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<usize> {
        let distance = |i: usize| (line::nearest(&self.lines[i].way.points, point).distance, i);
        let near = self.index.near(Bounds::around(point, reach)).into_iter().map(distance);
        near.filter(|it| it.0 < reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// The ways, and the new number of each node that is on one. To be connected, it keeps only the largest part.
    pub fn finish(self, must_be_connected: bool) -> (Vec<Walkway>, Vec<Option<usize>>) {
        let (mut ways, mut spares) = (Vec::new(), Vec::new());
        for line in self.lines {
            if line.is_spare { &mut spares } else { &mut ways }.extend(line.pieces(&self.nodes));
        }
        let mut groups = Groups::new(self.nodes.len());
        ways.iter().for_each(|way| _ = groups.join(way.ends[0], way.ends[1]));
        spares.sort_by_key(|way| way.kind != WalkwayKind::Crossing);
        spares.retain(|way| groups.join(way.ends[0], way.ends[1]));
        ways.extend(without_loose_ends(spares, &ways, self.nodes.len()));

        let mut sizes = vec![0; self.nodes.len()];
        ways.iter().for_each(|way| sizes[groups.of(way.ends[0])] += 1);
        let largest = (0..sizes.len()).max_by_key(|&group| sizes[group]);
        ways.retain(|way| !must_be_connected || Some(groups.of(way.ends[0])) == largest);
        let (mut numbers, mut unused) = (vec![None; self.nodes.len()], 0..);
        for end in ways.iter_mut().flat_map(|way| &mut way.ends) {
            *end = *numbers[*end].get_or_insert_with(|| unused.next().unwrap_or_default());
        }
        (ways, numbers)
    }
}

impl Line {
    fn pieces(mut self, nodes: &[Point]) -> Vec<Walkway> {
        self.joins.sort_by(|a, b| a.0.total_cmp(&b.0));
        let piece = |pair: &[(f64, usize)]| {
            let (ends, mut points) = ([pair[0].1, pair[1].1], line::slice(&self.way.points, pair[0].0, pair[1].0));
            let last = points.len() - 1;
            (points[0], points[last]) = (nodes[ends[0]], nodes[ends[1]]);
            Walkway { ends, points, ..self.way }
        };
        self.joins.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(piece).collect()
    }
}

/// The spare ways that lead on to something.
fn without_loose_ends(mut spares: Vec<Walkway>, ways: &[Walkway], nodes: usize) -> Vec<Walkway> {
    let mut degrees = vec![0; nodes];
    ways.iter().chain(&spares).flat_map(|way| way.ends).for_each(|node| degrees[node] += 1);
    let mut count = usize::MAX;
    while std::mem::replace(&mut count, spares.len()) > spares.len() {
        spares.retain(|way| {
            let is_loose = way.ends.iter().any(|&node| degrees[node] == 1);
            way.ends.iter().for_each(|&node| degrees[node] -= i32::from(is_loose));
            !is_loose
        });
    }
    spares
}
