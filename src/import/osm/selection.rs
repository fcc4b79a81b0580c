//! Reads the part of a file that lies around an area, in a few passes and in memory that the file's size does not change.

use super::element::{Element, Kinds, RawRelation, RawWay, unwrapped};
use super::formats::MapFile;
use super::store::{MOST_NODES, Store};
use super::{Source, Tags, conventions};
use crate::geom::{Bounds, Point};
use foldhash::{HashMap, HashSet};

/// In longitude and latitude.
#[derive(Clone, Copy)]
pub(super) struct Windows {
    /// Whatever touches this is kept.
    pub near: Bounds,
    /// A long line or a large area can touch `near` with no node in it. It is found by a node in this.
    pub wide: Bounds,
}

struct Selection {
    windows: Windows,
    store: Store,
    /// The nodes in the wide window, and the sides of the near one that each lies beyond.
    nodes: HashMap<i64, u8>,
    /// The same for ways: the sides that all of each lies beyond.
    ways: HashMap<i64, u8>,
}

pub(super) fn read(file: &mut MapFile, windows: Windows) -> Result<Store, String> {
    let mut selection =
        Selection { windows, store: Store::default(), nodes: HashMap::default(), ways: HashMap::default() };
    let (mut latest, mut is_sorted) = (0, true);
    file.scan(Kinds::ALL, &mut |element| {
        is_sorted &= rank(&element) >= latest;
        latest = latest.max(rank(&element));
        // Once a file is known to be out of order, its ways must wait until every node has been seen.
        if is_sorted || rank(&element) == 0 { selection.take(element) } else { Ok(()) }
    })?;
    if !is_sorted {
        for (kinds, wanted) in [(Kinds::WAYS, 1), (Kinds::RELATIONS, 2)] {
            file.scan(kinds, &mut |element| if rank(&element) == wanted { selection.take(element) } else { Ok(()) })?;
        }
    }
    let mut store = { selection }.store;
    add_members(file, &mut store)?;
    add_nodes(file, &mut store)?;
    Ok(store)
}

/// Its place in a sorted file.
fn rank(element: &Element) -> u8 {
    match element {
        Element::Bounds(_) | Element::Node { .. } => 0,
        Element::Way(_) => 1,
        Element::Relation(_) => 2,
    }
}

fn too_large(excess: String) -> String {
    format!("the area and its surroundings hold {excess}; make `area` smaller")
}

/// A bit for each side of the window that a place lies beyond.
fn sides(window: Bounds, place: Point) -> u8 {
    let place = unwrapped(place, window.centre().x);
    (place.cmplt(window.min).bitmask() | place.cmpgt(window.max).bitmask() << 2) as u8
}

impl Selection {
    fn take(&mut self, element: Element) -> Result<(), String> {
        let is_kept = match &element {
            Element::Bounds(_) | Element::Node { place: None, .. } => false,
            Element::Node { id, place: Some(place), .. } => self.takes_node(*id, *place),
            Element::Way(way) => self.takes_way(way),
            Element::Relation(relation) => self.takes_relation(relation),
        };
        if self.nodes.len() + self.ways.len() > 2 * MOST_NODES {
            return Err(too_large(format!("over {MOST_NODES} nodes")));
        }
        if is_kept { self.store.add(element).map_err(too_large) } else { Ok(()) }
    }

    fn takes_node(&mut self, id: i64, place: Point) -> bool {
        let beyond = sides(self.windows.near, place);
        if sides(self.windows.wide, place) == 0 {
            self.nodes.insert(id, beyond);
        }
        beyond == 0
    }

    fn takes_way(&mut self, way: &RawWay) -> bool {
        if !way.nodes.iter().any(|node| self.nodes.contains_key(node)) {
            return false;
        }
        // A node outside the wide window could be on any side.
        let beyond = way.nodes.iter().fold(u8::MAX, |all, node| all & self.nodes.get(node).unwrap_or(&0));
        self.ways.insert(way.id, beyond);
        beyond == 0 || way.tags.is_coast()
    }

    fn takes_relation(&self, relation: &RawRelation) -> bool {
        let beyond = |(id, _): (i64, _)| self.ways.get(&id).copied();
        relation.ways().any(|way| beyond(way).is_some())
            && relation.ways().fold(u8::MAX, |all, way| all & beyond(way).unwrap_or(0)) == 0
    }
}

/// Completes the multipolygons.
fn add_members(file: &mut MapFile, store: &mut Store) -> Result<(), String> {
    store.sort();
    let members = store.relations.iter().filter(|it| it.is_multipolygon()).flat_map(|it| &it.members);
    let wanted: HashSet<i64> = members
        .filter_map(|member| match member.0 {
            Source::Way(id) if store.way(id).is_none() => Some(id),
            _ => None,
        })
        .collect();
    if wanted.is_empty() {
        return Ok(());
    }
    file.scan(Kinds::WAYS, &mut |element| match &element {
        Element::Way(way) if wanted.contains(&way.id) => store.add(element).map_err(too_large),
        _ => Ok(()),
    })
}

/// Completes the ways.
fn add_nodes(file: &mut MapFile, store: &mut Store) -> Result<(), String> {
    let used = store.ways.iter().flat_map(|way| &way.nodes).copied();
    let wanted: HashSet<i64> = used.filter(|&node| store.place(node).is_none()).collect();
    if !wanted.is_empty() {
        file.scan(Kinds::NODES, &mut |element| match element {
            Element::Node { id, place, .. } if wanted.contains(&id) => {
                store.add(Element::Node { id, place, tags: Tags::default() }).map_err(too_large)
            }
            _ => Ok(()),
        })?;
    }
    store.sort();
    Ok(())
}

/// The stated bounds and the streets, which show where a file is. Of very many streets, it is an even sample.
pub(super) fn read_streets(file: &mut MapFile) -> Result<Store, String> {
    const MOST_SAMPLED_NODES: usize = 1_000_000;
    let (mut store, mut nodes, mut stride) = (Store::default(), 0, 1);
    let is_sampled = |way: &RawWay, stride: u32| crc32fast::hash(&way.id.to_le_bytes()).is_multiple_of(stride);
    file.scan(Kinds::WAYS, &mut |element| {
        match element {
            Element::Bounds(_) => store.add(element).map_err(too_large)?,
            Element::Way(way) if conventions::is_street(&way.tags) && is_sampled(&way, stride) => {
                nodes += way.nodes.len() + 1;
                store.ways.push(RawWay { tags: way.tags.iter().filter(|tag| tag.0 == "highway").collect(), ..way });
            }
            _ => {}
        }
        if nodes > MOST_SAMPLED_NODES {
            stride = stride.saturating_mul(2);
            store.ways.retain(|way| is_sampled(way, stride));
            nodes = store.ways.iter().map(|way| way.nodes.len() + 1).sum();
        }
        Ok(())
    })?;
    add_nodes(file, &mut store)?;
    Ok(store)
}
