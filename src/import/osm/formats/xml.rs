//! OpenStreetMap's XML, as the website, Overpass, osmium and JOSM write it.

use super::{CUT_OFF, Visitor};
use crate::geom::Point;
use crate::import::osm::element::{Element, Kinds, RawRelation, RawWay, Role, id_of_place, place, stated_bounds};
use crate::import::osm::{Source, Tags};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::io::{BufRead, Take};

/// No real tag or text comes near this, and it bounds the memory that one takes.
const LONGEST_EVENT_BYTES: u64 = 16 << 20;
const DEEPEST_NESTING: usize = 32;
const MOST_CHILDREN: usize = 1_000_000;

pub(super) fn scan(input: impl BufRead, kinds: Kinds, visit: &mut Visitor) -> Result<(), String> {
    let mut reader = Reader::from_reader(input.take(0));
    let mut parser = Parser { visit, kinds, depth: 0, has_root: false, open: None, remark: None };
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        reader.get_mut().set_limit(LONGEST_EVENT_BYTES);
        let outcome = match reader.read_event_into(&mut buffer) {
            Ok(Event::Eof) if reader.get_ref().limit() == 0 => Err(Fault::Malformed("a text is too long".into())),
            Ok(Event::Eof) if parser.depth == 0 && parser.has_root => return Ok(()),
            Ok(Event::Eof) => return Err(CUT_OFF.into()),
            Ok(event) => parser.take(event),
            Err(_) if is_at_end(reader.get_mut()) && parser.open.is_some() => return Err(CUT_OFF.into()),
            Err(quick_xml::Error::Syntax(_)) if is_at_end(reader.get_mut()) => return Err(CUT_OFF.into()),
            Err(cause) => Err(Fault::Malformed(cause.to_string())),
        };
        match outcome {
            Ok(()) => {}
            Err(Fault::Refused(reason)) => return Err(reason),
            Err(Fault::Malformed(cause)) => {
                return Err(format!("the XML is malformed near byte {}: {cause}", reader.buffer_position()));
            }
        }
    }
}

fn is_at_end(input: &mut Take<impl BufRead>) -> bool {
    input.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty)
}

enum Fault {
    Malformed(String),
    Refused(String),
}

struct Parser<'a, 'b> {
    visit: &'a mut Visitor<'b>,
    kinds: Kinds,
    /// 1 inside `<osm>`.
    depth: usize,
    has_root: bool,
    open: Option<Open>,
    /// Overpass reports its failures in one, after the data that it had time for.
    remark: Option<String>,
}

/// An element whose end has yet to come.
struct Open {
    source: Source,
    place: Option<Point>,
    /// Of a way, or of the last member where Overpass writes its geometry in place.
    nodes: Vec<i64>,
    members: Vec<(Source, Role)>,
    tags: Vec<(String, String)>,
}

impl Parser<'_, '_> {
    fn take(&mut self, event: Event) -> Result<(), Fault> {
        match event {
            Event::Start(start) => self.start(&start),
            Event::Empty(start) => self.start(&start).and_then(|()| self.end()),
            Event::End(_) => self.end(),
            Event::Text(text) => {
                if let Some(remark) = self.remark.as_mut().filter(|remark| remark.len() < 200) {
                    remark.extend(String::from_utf8_lossy(&text).chars().take(200));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, start: &BytesStart) -> Result<(), Fault> {
        self.depth += 1;
        match (self.depth, start.local_name().as_ref()) {
            (1, b"osm") => self.has_root = true,
            (1, other) => return Err(Fault::Refused(wrong_root(&String::from_utf8_lossy(other)))),
            (2, b"bounds") => {
                let sides = attributes(start, ["minlon", "minlat", "maxlon", "maxlat"])?;
                self.bounds(sides.map(|side| number(side.as_deref())))?;
            }
            // Osmosis wrote this.
            (2, b"bound") => {
                let [corners] = attributes(start, ["box"])?;
                let side = |i: usize| number(corners.as_deref().and_then(|all| all.split(',').nth(i)));
                self.bounds([1, 0, 3, 2].map(side))?;
            }
            (2, b"remark") => self.remark = Some(String::new()),
            (2, b"action") => return Err(Fault::Refused(wrong_root("osmChange"))),
            (2, b"node") if self.kinds.meets(Kinds::NODES) => self.open = Open::new(start, Source::Node)?,
            (2, b"way") => self.open = Open::new(start, Source::Way)?,
            (2, b"relation") => self.open = Open::new(start, Source::Relation)?,
            (DEEPEST_NESTING.., _) => return Err(Fault::Malformed("its elements are nested too deep".into())),
            (3.., name) => self.child(name, start)?,
            _ => {}
        }
        Ok(())
    }

    fn bounds(&mut self, sides: [f64; 4]) -> Result<(), Fault> {
        stated_bounds(sides).map_or(Ok(()), |bounds| (self.visit)(bounds)).map_err(Fault::Refused)
    }

    fn child(&mut self, name: &[u8], start: &BytesStart) -> Result<(), Fault> {
        let Some(open) = &mut self.open else { return Ok(()) };
        if open.nodes.len() + open.members.len() + open.tags.len() > MOST_CHILDREN {
            return Err(Fault::Refused(format!("{} has over {MOST_CHILDREN} parts", open.source)));
        }
        match name {
            b"tag" => {
                if let [Some(key), Some(value)] = attributes(start, ["k", "v"])? {
                    open.tags.push((key.into(), value.into()));
                }
            }
            b"nd" => {
                let [id, lon, lat] = attributes(start, ["ref", "lon", "lat"])?;
                let place = place(number(lon.as_deref()), number(lat.as_deref()));
                // Overpass leaves a node outside its box empty, and no node has the id 0.
                let id = if id.is_some() { id_in(id, "ref")? } else { place.map_or(0, id_of_place) };
                open.nodes.push(id);
                if place.is_some() {
                    (self.visit)(Element::Node { id, place, tags: Tags::default() }).map_err(Fault::Refused)?;
                }
            }
            b"member" => {
                let [kind, id, role] = attributes(start, ["type", "ref", "role"])?;
                let source = match kind.as_deref() {
                    Some("node") => Source::Node,
                    Some("way") => Source::Way,
                    _ => Source::Relation,
                };
                open.members.push((source(id_in(id, "ref")?), Role::named(role.as_deref().unwrap_or_default())));
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Fault> {
        self.depth = self.depth.saturating_sub(1);
        let finished = match self.depth {
            1 => self.open.take().map(Open::finish),
            2 => self.open.as_mut().and_then(Open::finish_member),
            _ => None,
        };
        if let Some(remark) = self.remark.take().filter(|remark| remark.contains("error")) {
            let advice = "ask for a smaller area, or a longer `timeout`";
            return Err(Fault::Refused(format!("Overpass did not finish it ({:?}); {advice}", remark.trim())));
        }
        let Some(element) = finished else { return Ok(()) };
        crate::cancel::checkpoint();
        (self.visit)(element).map_err(Fault::Refused)
    }
}

impl Open {
    /// There is none for an element that has been deleted.
    fn new(start: &BytesStart, source: fn(i64) -> Source) -> Result<Option<Self>, Fault> {
        let [id, lon, lat, action, visible] = attributes(start, ["id", "lon", "lat", "action", "visible"])?;
        if action.as_deref() == Some("delete") || visible.as_deref() == Some("false") {
            return Ok(None);
        }
        let (source, place) = (source(id_in(id, "id")?), place(number(lon.as_deref()), number(lat.as_deref())));
        Ok(Some(Self { source, place, nodes: Vec::new(), members: Vec::new(), tags: Vec::new() }))
    }

    fn finish(self) -> Element {
        let tags = self.tags.into_iter().collect();
        match self.source {
            Source::Node(id) => Element::Node { id, place: self.place, tags },
            Source::Way(id) => Element::Way(RawWay { id, piece: 0, nodes: self.nodes, tags }),
            source => Element::Relation(RawRelation { source, members: self.members, tags }),
        }
    }

    fn finish_member(&mut self) -> Option<Element> {
        let &(Source::Way(id), _) = self.members.last()? else { return None };
        let nodes = std::mem::take(&mut self.nodes);
        (!nodes.is_empty()).then(|| Element::Way(RawWay { id, piece: 0, nodes, tags: Tags::default() }))
    }
}

fn attributes<'a, const N: usize>(start: &'a BytesStart, names: [&str; N]) -> Result<[Option<Cow<'a, str>>; N], Fault> {
    let mut values = [const { None }; N];
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(|cause| Fault::Malformed(cause.to_string()))?;
        if let Some(i) = names.iter().position(|name| name.as_bytes() == attribute.key.as_ref()) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            values[i] = Some(value.map_err(|cause| Fault::Malformed(format!("in `{}`, {cause}", names[i])))?);
        }
    }
    Ok(values)
}

fn number(text: Option<&str>) -> f64 {
    text.and_then(|text| text.trim().parse().ok()).unwrap_or(f64::NAN)
}

fn id_in(text: Option<Cow<str>>, name: &str) -> Result<i64, Fault> {
    let id = text.and_then(|text| text.trim().parse().ok());
    id.ok_or_else(|| Fault::Malformed(format!("`{name}` is missing, or is not a whole number")))
}

fn wrong_root(name: &str) -> String {
    match name.to_lowercase().as_str() {
        "osmchange" => "this lists changes to a map; apply them to one with `osmium apply-changes`".into(),
        "html" | "head" | "body" | "meta" => {
            "this is a web page, which a server sends when a download fails; open it in a browser to see why".into()
        }
        _ => format!("this is XML, but starts with <{name:.40}> where OpenStreetMap's has <osm>"),
    }
}
