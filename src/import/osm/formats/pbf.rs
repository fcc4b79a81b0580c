//! OpenStreetMap's binary format. Its blocks are decoded in parallel, a few at a time.

use super::{CUT_OFF, Visitor, unreadable};
use crate::import::osm::element::{Element, Kinds, RawRelation, RawWay, Role, place, stated_bounds};
use crate::import::osm::{Source, Tags};
use osmpbf::{Blob, BlobDecode, BlobReader, HeaderBlock, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;
use std::io::BufRead;

/// A decoded block takes up to about 10 MB.
const BLOCKS_AT_ONCE: usize = 8;
const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

/// What each block was found to hold, so that a later pass unpacks only those that it needs.
#[derive(Default)]
pub(super) struct Contents(Vec<Kinds>);

pub(super) fn is_start(head: &[u8]) -> bool {
    head.get(4..15) == Some(b"\x0A\x09OSMHeader")
}

pub(super) fn scan(
    mut input: impl BufRead + Send,
    contents: &mut Contents,
    kinds: Kinds,
    visit: &mut Visitor,
) -> Result<(), String> {
    let mut count = 0;
    loop {
        let mut batch: Vec<(usize, Blob)> = Vec::new();
        while batch.len() < BLOCKS_AT_ONCE && !input.fill_buf().map_err(unreadable)?.is_empty() {
            crate::cancel::checkpoint();
            let blob = next_blob(&mut input)?;
            if contents.0.get(count).is_none_or(|held| held.meets(kinds)) {
                batch.push((count, blob));
            }
            count += 1;
        }
        if batch.is_empty() {
            return Ok(());
        }
        let decoded: Vec<_> = batch.par_iter().map(|(number, blob)| (*number, decode(blob, kinds))).collect();
        for (number, block) in decoded {
            let (held, elements) = block?;
            if number == contents.0.len() {
                contents.0.push(held);
            }
            elements.into_iter().try_for_each(&mut *visit)?;
        }
    }
}

fn next_blob(input: &mut (impl BufRead + Send)) -> Result<Blob, String> {
    match BlobReader::new(&mut *input).next() {
        Some(Ok(blob)) => Ok(blob),
        Some(Err(cause)) if !input.fill_buf().map_err(unreadable)?.is_empty() => Err(damaged(cause)),
        _ => Err(CUT_OFF.into()),
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged ({cause}); download or copy it again")
}

/// The kinds that a block holds, and its elements of the kinds wanted.
fn decode(blob: &Blob, kinds: Kinds) -> Result<(Kinds, Vec<Element>), String> {
    match blob.decode() {
        Ok(BlobDecode::OsmHeader(header)) => Ok((Kinds::ALL, read_header(&header)?.into_iter().collect())),
        // osmpbf panics on a member of an unknown type.
        Ok(BlobDecode::OsmData(block)) => std::panic::catch_unwind(|| read_block(&block, kinds))
            .map_err(|_| damaged("a block holds impossible values")),
        Ok(BlobDecode::Unknown(_)) => Ok((Kinds::NONE, Vec::new())),
        Err(cause) if matches!(cause.kind(), osmpbf::ErrorKind::Blob(osmpbf::BlobError::Empty)) => {
            Err("the file is cut off, or is not compressed with zlib; `osmium cat` can write it again".into())
        }
        Err(cause) => Err(damaged(cause)),
    }
}

fn read_header(header: &HeaderBlock) -> Result<Option<Element>, String> {
    match header.required_features().iter().find(|it| !KNOWN_FEATURES.contains(&it.as_str())) {
        Some(feature) if feature == "HistoricalInformation" => {
            Err("this holds the map's history; make a map of one moment with `osmium time-filter`".into())
        }
        Some(feature) => Err(format!("it needs the PBF feature {feature:?}, which is not known here")),
        None => Ok(header.bbox().and_then(|it| stated_bounds([it.left, it.bottom, it.right, it.top]))),
    }
}

fn read_block(block: &PrimitiveBlock, kinds: Kinds) -> (Kinds, Vec<Element>) {
    let (mut held, mut elements) = (Kinds::NONE, Vec::new());
    for element in block.elements() {
        let kind = match element {
            osmpbf::Element::Node(_) | osmpbf::Element::DenseNode(_) => Kinds::NODES,
            // A way may carry its nodes' places.
            osmpbf::Element::Way(ref way) if way.node_locations().len() > 0 => Kinds::WAYS.and(Kinds::NODES),
            osmpbf::Element::Way(_) => Kinds::WAYS,
            osmpbf::Element::Relation(_) => Kinds::RELATIONS,
        };
        held = held.and(kind);
        if kind.meets(kinds) {
            convert(&element, &mut elements);
        }
    }
    (held, elements)
}

fn convert(element: &osmpbf::Element, elements: &mut Vec<Element>) {
    let node = |id, lon, lat, tags| Element::Node { id, place: place(lon, lat), tags };
    match element {
        osmpbf::Element::Node(it) => elements.push(node(it.id(), it.lon(), it.lat(), it.tags().collect())),
        osmpbf::Element::DenseNode(it) => elements.push(node(it.id(), it.lon(), it.lat(), it.tags().collect())),
        osmpbf::Element::Way(way) => {
            let carried = way.refs().zip(way.node_locations());
            elements.extend(carried.map(|(id, at)| node(id, at.lon(), at.lat(), Tags::default())));
            let (nodes, tags) = (way.refs().collect(), way.tags().collect());
            elements.push(Element::Way(RawWay { id: way.id(), piece: 0, nodes, tags }));
        }
        osmpbf::Element::Relation(relation) => {
            let members = relation.members().map(|member| {
                let source = match member.member_type {
                    RelMemberType::Node => Source::Node(member.member_id),
                    RelMemberType::Way => Source::Way(member.member_id),
                    RelMemberType::Relation => Source::Relation(member.member_id),
                };
                (source, member.role().map_or(Role::Other, Role::named))
            });
            let (source, tags) = (Source::Relation(relation.id()), relation.tags().collect());
            elements.push(Element::Relation(RawRelation { source, members: members.collect(), tags }));
        }
    }
}
