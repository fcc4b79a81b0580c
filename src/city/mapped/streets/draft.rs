//! A map's network while it is being tidied. Unlike a district's, its lines may cross without meeting.

use super::description::Description;
use crate::city::plan::Roundabout;
use crate::city::plan::network::Arm;
use crate::geom::{Groups, Point, SpatialIndex, line, snap};
use crate::import::osm::{Source, Tags};
use foldhash::HashMap;

#[derive(Default)]
pub struct Draft {
    /// Some may have no link.
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    places: HashMap<[i64; 2], usize>,
    ends_made: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub point: Point,
    pub roundabout: Option<Roundabout>,
    pub is_turning_circle: bool,
    /// The paving of what was merged into it, as convex pieces.
    pub swallowed: Vec<Vec<Point>>,
}

#[derive(Debug, Clone)]
pub struct Link {
    pub ends: [End; 2],
    pub points: Vec<Point>,
    pub description: Description,
    /// How far left of the line the paving's middle lies.
    pub middle_offset: f64,
    /// None for a street of a written district, or one that leads there.
    pub sources: Vec<Source>,
    pub tags: Tags,
    pub has_shops: bool,
}

/// It stays the same while its link is cut, joined and turned round.
#[derive(Debug, Clone, Default)]
pub struct End {
    pub node: usize,
    pub key: usize,
    pub way: Option<Source>,
    /// The keys of the ends that those who arrive here may not turn into.
    pub banned: Vec<usize>,
    /// Whether the map's border cuts the link here.
    pub is_cut: bool,
    /// How far from a merged junction's centre the link takes up its own line.
    pub elbow: f64,
}

/// A place where a link is to be split.
#[derive(Debug, Clone, Copy)]
pub struct Cut {
    pub link: usize,
    pub along: f64,
    pub point: Point,
}

impl Link {
    pub fn length(&self) -> f64 {
        line::length(&self.points)
    }

    pub fn carries_cars(&self) -> bool {
        self.description.carries_cars()
    }

    pub fn is_written(&self) -> bool {
        self.sources.is_empty()
    }

    /// From the line to the right kerb, and to the left.
    pub fn halves(&self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.description.width / 2.0 + side * self.middle_offset)
    }

    /// The line, starting at one end.
    pub fn outward(&self, end: usize) -> Vec<Point> {
        if end == 0 { self.points.clone() } else { line::reversed(&self.points) }
    }

    /// Its ends at the nodes that another link also has.
    pub fn ends_meeting(&self, other: &Self) -> impl Iterator<Item = &End> {
        self.ends.iter().filter(|end| other.ends.iter().any(|theirs| theirs.node == end.node))
    }

    /// Whether cars come along it to one end.
    pub fn arrives_at(&self, end: usize) -> bool {
        self.description.lanes[1 - end] > 0
    }

    /// Convex pieces that cover its carriageway between two distances along it.
    pub fn strip(&self, from: f64, to: f64) -> Vec<Vec<Point>> {
        let [right, left] = self.halves();
        line::ribbon(&line::simplify(&line::slice(&self.points, from, to), 0.004), left, right)
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.points.reverse();
        self.description.reverse();
        self.middle_offset = -self.middle_offset;
    }
}

impl Draft {
    /// The node at a point, which is made if there is none.
    pub fn node_at(&mut self, point: Point) -> usize {
        *self.places.entry(place(point)).or_insert_with(|| {
            self.nodes.push(Node { point: snap(point), ..Node::default() });
            self.nodes.len() - 1
        })
    }

    pub fn find_node(&self, point: Point) -> Option<usize> {
        self.places.get(&place(point)).copied()
    }

    pub fn new_end(&mut self, point: Point, way: Option<Source>) -> End {
        self.ends_made += 1;
        End { node: self.node_at(point), key: self.ends_made, way, ..End::default() }
    }

    /// Adds a link like another along a new line. It keeps those of the other's ends where the line starts or stops.
    pub fn add_like(&mut self, model: &Link, points: Vec<Point>) {
        let mut points: Vec<Point> = points.into_iter().map(snap).collect();
        points.dedup();
        if points.len() < 2 {
            return;
        }
        let tips = [points[0], points[points.len() - 1]];
        let ends = [0, 1].map(|end| match &model.ends[end] {
            own if self.nodes[own.node].point == tips[end] => own.clone(),
            own => self.new_end(tips[end], own.way),
        });
        let (description, sources, tags) = (model.description.clone(), model.sources.clone(), model.tags.clone());
        self.links.push(Link { ends, points, description, sources, tags, ..*model });
    }

    /// Carries a dead end straight on to a point.
    pub fn extend(&mut self, arm: Arm, point: Point) {
        let node = self.node_at(point);
        let link = &mut self.links[arm.edge];
        link.points.insert(arm.end * link.points.len(), point);
        link.points.dedup();
        (link.ends[arm.end].node, link.ends[arm.end].is_cut) = (node, false);
    }

    /// Takes a length off a dead end.
    pub fn shorten(&mut self, arm: Arm, length: f64) {
        let link = &self.links[arm.edge];
        let mut points: Vec<Point> =
            line::slice(&link.outward(arm.end), length, link.length()).into_iter().map(snap).collect();
        points.dedup();
        let node = self.node_at(points[0]);
        let link = &mut self.links[arm.edge];
        link.points = if arm.end == 0 { points } else { line::reversed(&points) };
        link.ends[arm.end].node = node;
    }

    pub fn end(&self, arm: Arm) -> &End {
        &self.links[arm.edge].ends[arm.end]
    }

    /// For each node.
    pub fn arms(&self) -> Vec<Vec<Arm>> {
        let mut arms = vec![Vec::new(); self.nodes.len()];
        for (edge, link) in self.links.iter().enumerate() {
            (0..2).for_each(|end| arms[link.ends[end].node].push(Arm { edge, end }));
        }
        arms
    }

    /// Of a node's arms, the only one, or the only one for cars.
    pub fn dead_end(&self, arms: &[Arm]) -> Option<Arm> {
        let mut main = arms.iter().filter(|arm| arms.len() == 1 || self.links[arm.edge].carries_cars());
        match (main.next(), main.next()) {
            (Some(&only), None) => Some(only),
            _ => None,
        }
    }

    pub fn index(&self) -> SpatialIndex {
        SpatialIndex::of_lines(40.0, self.links.iter().map(|link| &link.points[..]))
    }

    pub fn remove(&mut self, is_removed: impl Fn(usize) -> bool) {
        let links = std::mem::take(&mut self.links).into_iter().enumerate();
        self.links = links.filter(|(i, _)| !is_removed(*i)).map(|(_, link)| link).collect();
    }

    pub fn split(&mut self, mut cuts: Vec<Cut>) {
        cuts.sort_by(|a, b| a.link.cmp(&b.link).then(a.along.total_cmp(&b.along)));
        let mut cuts = cuts.chunk_by(|a, b| a.link == b.link).peekable();
        for (i, link) in std::mem::take(&mut self.links).into_iter().enumerate() {
            let Some(own) = cuts.next_if(|own| own[0].link == i) else {
                self.links.push(link);
                continue;
            };
            let mut stops = vec![(0.0, link.points[0])];
            stops.extend(own.iter().map(|cut| (cut.along, snap(cut.point))));
            stops.push((link.length(), link.points[link.points.len() - 1]));
            for pair in stops.windows(2) {
                let mut points = line::slice(&link.points, pair[0].0, pair[1].0);
                let last = points.len() - 1;
                (points[0], points[last]) = (pair[0].1, pair[1].1);
                self.add_like(&link, points);
            }
        }
    }

    /// Makes one node of the ends of each link that is too short to pave.
    pub fn weld(&mut self) {
        const SHORTEST_M: f64 = 0.4;
        let mut groups = Groups::new(self.nodes.len());
        for link in self.links.extract_if(.., |link| link.length() < SHORTEST_M) {
            groups.join(link.ends[0].node, link.ends[1].node);
        }
        for link in &mut self.links {
            for (end, tip) in link.ends.iter_mut().zip([0, link.points.len() - 1]) {
                end.node = groups.of(end.node);
                link.points[tip] = self.nodes[end.node].point;
            }
            link.points.dedup();
        }
        self.links.retain(|link| link.length() > SHORTEST_M / 2.0);
    }

    /// Halves each link that ends where it starts.
    pub fn split_loops(&mut self) {
        let loops = self.links.iter().enumerate().filter(|(_, link)| link.ends[0].node == link.ends[1].node);
        let cuts = loops.map(|(i, it)| Cut { link: i, along: it.length() / 2.0, point: line::middle(&it.points) });
        self.split(cuts.collect());
    }
}

pub fn place(point: Point) -> [i64; 2] {
    (point * 1000.0).round().as_i64vec2().to_array()
}
