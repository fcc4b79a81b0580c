//! A planar graph of streets: centre lines meet only at nodes.

use super::profile::{Profile, TemporalStreet};
use crate::geom::{Groups, Point, SpatialIndex, angle_of, line};
use crate::noise::Seed;

#[derive(Debug, Clone, Default)]
pub struct Network {
    pub nodes: Vec<Point>,
    pub edges: Vec<Edge>,
}

#[derive(Debug, Clone)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub points: Vec<Point>,
    pub profile: Profile,
}

impl Edge {
    pub fn length(&self) -> f64 {
        line::length(&self.points)
    }

    /// Keyed by its place, so that a street added elsewhere changes nothing.
    pub fn key(&self, seed: Seed) -> Seed {
        seed.at(line::middle(&self.points).round().as_ivec2())
    }

    pub fn street(&self) -> TemporalStreet {
        self.profile.along(self.points.clone())
    }
}

/// An edge as seen from one of its ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arm {
    pub edge: usize,
    /// 0 where it leaves the edge's `from`, 1 where it leaves its `to`.
    pub end: usize,
}

impl Arm {
    fn opposite(self) -> Self {
        Self { end: 1 - self.end, ..self }
    }
}

impl Network {
    pub fn node_of(&self, arm: Arm) -> usize {
        [self.edges[arm.edge].from, self.edges[arm.edge].to][arm.end]
    }

    /// The centre line, starting at the arm's node.
    pub fn outward(&self, arm: Arm) -> Vec<Point> {
        let points = &self.edges[arm.edge].points;
        if arm.end == 0 { points.clone() } else { line::reversed(points) }
    }

    pub fn first_direction(&self, arm: Arm) -> Point {
        let points = &self.edges[arm.edge].points;
        let last = points.len() - 1;
        if arm.end == 0 { points[1] - points[0] } else { points[last - 1] - points[last] }.normalize_or(Point::X)
    }

    /// Each node's arms, anticlockwise.
    pub fn arms(&self) -> Vec<Vec<Arm>> {
        let mut arms: Vec<Vec<Arm>> = vec![Vec::new(); self.nodes.len()];
        for arm in self.all_arms() {
            arms[self.node_of(arm)].push(arm);
        }
        for around in &mut arms {
            around.sort_by(|&a, &b| angle_of(self.first_direction(a)).total_cmp(&angle_of(self.first_direction(b))));
        }
        arms
    }

    fn all_arms(&self) -> impl Iterator<Item = Arm> + use<> {
        (0..self.edges.len()).flat_map(|edge| [0, 1].map(|end| Arm { edge, end }))
    }

    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.nodes.len()];
        self.all_arms().for_each(|arm| degrees[self.node_of(arm)] += 1);
        degrees
    }

    /// The arms around each face, which lies on their left. The outside is a face too, wound clockwise.
    pub fn faces(&self) -> Vec<Vec<Arm>> {
        let arms = self.arms();
        let mut walked = vec![[false; 2]; self.edges.len()];
        let mut faces = Vec::new();
        for mut arm in self.all_arms() {
            let mut face = Vec::new();
            while !std::mem::replace(&mut walked[arm.edge][arm.end], true) {
                face.push(arm);
                let around = &arms[self.node_of(arm.opposite())];
                let arrival = around.iter().position(|&other| other == arm.opposite()).unwrap_or(0);
                arm = around[(arrival + around.len() - 1) % around.len()];
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
        faces
    }

    /// The number of the face on each edge's left and right.
    pub fn sides(&self, faces: &[Vec<Arm>]) -> Vec<[usize; 2]> {
        let mut sides = vec![[0; 2]; self.edges.len()];
        for (i, face) in faces.iter().enumerate() {
            face.iter().for_each(|arm| sides[arm.edge][arm.end] = i);
        }
        sides
    }

    pub fn streets(&self) -> Vec<TemporalStreet> {
        self.edges.iter().map(Edge::street).collect()
    }

    pub fn face_outline(&self, face: &[Arm]) -> Vec<Point> {
        face.iter().flat_map(|&arm| self.outward(arm).into_iter().skip(1)).collect()
    }

    pub fn components(&self) -> Groups {
        let mut groups = Groups::new(self.nodes.len());
        self.edges.iter().for_each(|edge| _ = groups.join(edge.from, edge.to));
        groups
    }

    pub fn index(&self) -> SpatialIndex {
        SpatialIndex::of_lines(60.0, self.edges.iter().map(|edge| &edge.points[..]))
    }
}
