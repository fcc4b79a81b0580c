//! The lanes as ASAM OpenDRIVE 1.7, with x east, y north and z up.
//!
//! Each street is a road, from stop line to stop line. Each intersection is a junction, with a connecting road of one
//! lane for each movement and for each corner's sidewalk. Ids are integers, and none is both a road's and a junction's.

mod connections;
mod element;
mod geometry;
mod signals;
mod streets;

use crate::city::{KERB_HEIGHT_M, Paved};
use crate::geom::Curve;
use crate::roads::{DrivingSide, LaneEnd, LaneGraph, LaneUse, Roads, Sidewalks};
use connections::Connection;
use element::Element;
use rayon::prelude::*;
use std::io::{self, Write};

/// How many streets or junctions are held in memory as text.
const BATCH: usize = 256;

pub fn write_opendrive(roads: &Roads, out: &mut dyn Write) -> io::Result<()> {
    let (plan, graph) = (roads.plan(), LaneGraph::new(roads));
    let network = Network { roads, graph: &graph, sidewalks: Sidewalks { roads } };
    let nodes = plan.intersections.len();
    let connections: Vec<Vec<Connection>> = (0..nodes).into_par_iter().map(|node| network.connections(node)).collect();
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OpenDRIVE>")?;
    out.write_all(&header(roads).to_bytes()?)?;
    write_each(plan.streets.len(), out, |street| vec![network.street(street, &connections)])?;
    write_each(nodes, out, |node| connections[node].iter().map(|it| network.connecting_road(node, it)).collect())?;
    write_each(nodes, out, |node| network.controllers(node))?;
    write_each(nodes, out, |node| network.junction(node, &connections[node]).into_iter().collect())?;
    writeln!(out, "</OpenDRIVE>")
}

fn write_each(count: usize, out: &mut dyn Write, elements: impl Fn(usize) -> Vec<Element> + Sync) -> io::Result<()> {
    for first in (0..count).step_by(BATCH) {
        let batch = (first..count.min(first + BATCH)).into_par_iter().flat_map_iter(&elements);
        let texts: Vec<Vec<u8>> = batch.map(|element| element.to_bytes()).collect::<io::Result<_>>()?;
        texts.iter().try_for_each(|text| out.write_all(text))?;
    }
    Ok(())
}

fn header(roads: &Roads) -> Element {
    let (origin, bounds) = (roads.plan().origin, roads.plan().bounds());
    let projection = format!(
        "+proj=tmerc +lat_0={} +lon_0={} +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs",
        origin.lat, origin.lon
    );
    let mut header = Element::new("header").with("revMajor", 1).with("revMinor", 7).with("vendor", "cityloom");
    if !bounds.is_empty() {
        let sides = [("north", bounds.max.y), ("south", bounds.min.y), ("east", bounds.max.x), ("west", bounds.min.x)];
        header = sides.into_iter().fold(header, |header, (name, metres)| header.metres(name, metres));
    }
    let credit =
        roads.plan().credit().map(|credit| Element::new("userData").with("code", "attribution").with("value", credit));
    header.holding([Element::new("geoReference").holding_data(projection)]).holding(credit)
}

struct Network<'a> {
    roads: &'a Roads,
    graph: &'a LaneGraph<'a>,
    sidewalks: Sidewalks<'a>,
}

impl Network<'_> {
    fn road_id(&self, street: usize) -> usize {
        street + 1
    }

    fn junction_id(&self, node: usize) -> usize {
        self.road_id(self.roads.plan().streets.len()) + node
    }

    /// By its number in the graph. Those of the corners' sidewalks come after all of those.
    fn connecting_id(&self, lane: usize) -> usize {
        self.junction_id(self.roads.plan().intersections.len()) + lane
    }

    /// The strips of a street that have lanes, from right to left, and how many of them lie right of the centre lane.
    fn strips(&self, street: usize) -> (Vec<usize>, usize) {
        let strips: Vec<usize> =
            self.graph.lanes_of(Paved::Street(street)).map(|i| self.graph.lanes()[i].number).collect();
        let (section, keeps_right) = (self.roads.cross_section(street), self.roads.side() == DrivingSide::Right);
        let on_right = strips.iter().take_while(|&&strip| section.strips[strip].is_forward == keeps_right).count();
        (strips, on_right)
    }

    /// Negative on the right, and counted outwards.
    fn lane_id(&self, end: LaneEnd) -> i32 {
        let (strips, on_right) = self.strips(end.arm.street);
        let from_centre = (end.strip - strips[0]) as i32 - on_right as i32;
        if from_centre < 0 { from_centre } else { from_centre + 1 }
    }

    fn road(&self, id: usize, junction: Option<usize>, curve: &Curve) -> Element {
        let junction = junction.map_or(-1, |node| self.junction_id(node) as i64);
        let rule = if self.roads.side() == DrivingSide::Right { "RHT" } else { "LHT" };
        Element::new("road")
            .with("id", id)
            .with("junction", junction)
            .metres("length", curve.length())
            .with("rule", rule)
    }
}

/// All that a lane has but its id.
struct LaneRecord {
    usage: LaneUse,
    link: Option<Element>,
    width: [f64; 4],
    mark: Option<Element>,
    speed: f64,
}

impl LaneRecord {
    fn into_element(self, id: i32) -> Element {
        let kind = match self.usage {
            LaneUse::Driving | LaneUse::Turning => "driving",
            LaneUse::Cycle => "biking",
            LaneUse::Closed => "restricted",
            other => other.name(),
        };
        let at_start = |name: &'static str| Element::new(name).with("sOffset", 0);
        let speed = (self.speed > 0.0).then(|| at_start("speed").metres("max", self.speed).with("unit", "m/s"));
        let is_raised = matches!(self.usage, LaneUse::Sidewalk | LaneUse::Median);
        let height = is_raised.then(|| at_start("height").with("inner", KERB_HEIGHT_M).with("outer", KERB_HEIGHT_M));
        let parts = [self.link, Some(at_start("width").cubic(self.width)), self.mark, speed, height];
        Element::new("lane").with("id", id).with("type", kind).with("level", false).holding(parts.into_iter().flatten())
    }
}

/// One lane section. `records` are from right to left, and the centre lane lies `offset` left of the reference line.
fn lanes(records: Vec<LaneRecord>, on_right: usize, offset: [f64; 4], centre_mark: Option<Element>) -> Element {
    let mut numbered: Vec<(i32, LaneRecord)> = (-(on_right as i32)..).filter(|&id| id != 0).zip(records).collect();
    let left = numbered.split_off(on_right);
    let side = |name: &'static str, lanes: Vec<(i32, LaneRecord)>| {
        Element::new(name).holding(lanes.into_iter().rev().map(|(id, record)| record.into_element(id))).unless_empty()
    };
    let centre = Element::new("lane").with("id", 0).with("type", "none").with("level", false).holding(centre_mark);
    let sides = [side("left", left), Some(Element::new("center").holding([centre])), side("right", numbered)];
    let section = Element::new("laneSection").with("s", 0).holding(sides.into_iter().flatten());
    Element::new("lanes").holding([Element::new("laneOffset").with("s", 0).cubic(offset), section])
}
