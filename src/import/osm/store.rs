//! The elements that are kept in memory, and the limits on them.

use super::Tags;
use super::element::{Element, Kinds, RawRelation, RawWay};
use super::formats::MapFile;
use crate::geom::{Bounds, Point};

pub(super) const MOST_NODES: usize = 5_000_000;
pub(super) const MOST_WAYS: usize = 600_000;
/// Of tags, and of the lists of nodes and members.
const MOST_MEGABYTES: usize = 500;
pub(super) const GIVE_AREA: &str = "give `area` in a config to use a part of it, as in \
    `City(version: 2, origin: (lat: …, lon: …), map: (path: …, area: Rect(center: (0, 0), size: 3000)))`";

#[derive(Default)]
pub(super) struct Store {
    pub stated_bounds: Vec<Bounds>,
    /// Every node. This and the lists below are in the order of their ids after [`Store::sort`].
    pub places: Vec<(i64, Point)>,
    pub tagged_nodes: Vec<(i64, Point, Tags)>,
    pub ways: Vec<RawWay>,
    pub relations: Vec<RawRelation>,
    /// Nodes whose coordinates are not on Earth.
    pub placeless: Vec<i64>,
    bytes: usize,
}

impl Store {
    pub fn of_whole(file: &mut MapFile) -> Result<Self, String> {
        let mut store = Self::default();
        file.scan(Kinds::ALL, &mut |element| {
            store.add(element).map_err(|excess| format!("it is too large, with {excess}; {GIVE_AREA}"))
        })?;
        store.sort();
        Ok(store)
    }

    /// Fails with the limit that has been passed.
    pub fn add(&mut self, element: Element) -> Result<(), String> {
        match element {
            Element::Bounds(bounds) => {
                self.bytes += size_of::<Bounds>();
                self.stated_bounds.push(bounds);
            }
            Element::Node { id, place: None, .. } => self.placeless.push(id),
            Element::Node { id, place: Some(place), tags } => {
                self.places.push((id, place));
                if !tags.is_empty() {
                    self.bytes += tags.bytes();
                    self.tagged_nodes.push((id, place, tags));
                }
            }
            Element::Way(way) => {
                self.bytes += way.tags.bytes() + size_of_val(&way.nodes[..]);
                self.ways.push(way);
            }
            Element::Relation(mut relation) => {
                // The tags of other relations can still show the country.
                if !relation.is_multipolygon() && !relation.is_restriction() {
                    relation.members = Vec::new();
                }
                self.bytes += relation.tags.bytes() + size_of_val(&relation.members[..]);
                self.relations.push(relation);
            }
        }
        if self.places.len() + self.placeless.len() > MOST_NODES {
            Err(format!("over {MOST_NODES} nodes"))
        } else if self.ways.len() + self.relations.len() > MOST_WAYS {
            Err(format!("over {MOST_WAYS} ways and relations"))
        } else if self.bytes > MOST_MEGABYTES << 20 {
            Err(format!("over {MOST_MEGABYTES} MB of tags and members"))
        } else {
            Ok(())
        }
    }

    /// Overpass repeats elements, with and without their tags. The first with tags is kept.
    /// osmium's GeoJSON has each closed way as a line and as a polygon. The line is kept, since its tags decide.
    pub fn sort(&mut self) {
        self.places.sort_by_key(|node| node.0);
        self.places.dedup_by_key(|node| node.0);
        self.placeless.sort_unstable();
        self.tagged_nodes.sort_by_key(|node| node.0);
        self.tagged_nodes.dedup_by_key(|node| node.0);
        self.ways.sort_by_key(|way| (way.id, way.piece, way.tags.is_empty(), way.tags.has("area")));
        self.ways.dedup_by_key(|way| (way.id, way.piece));
        self.relations.sort_by_key(|relation| (relation.source, relation.tags.is_empty()));
        self.relations.dedup_by(|a, b| a.source == b.source && a.members == b.members);
    }

    pub fn place(&self, node: i64) -> Option<Point> {
        self.places.binary_search_by_key(&node, |it| it.0).ok().map(|i| self.places[i].1)
    }

    pub fn way(&self, id: i64) -> Option<&RawWay> {
        self.ways.get(self.ways.partition_point(|way| way.id < id)).filter(|way| way.id == id)
    }
}
