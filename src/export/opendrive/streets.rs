//! The road of each street: its lanes, their marks, and its crossings.

use super::connections::Connection;
use super::element::Element;
use super::geometry::{self, Surface};
use super::{LaneRecord, Network, lanes};
use crate::city::{Paved, StreetClass};
use crate::geom::{Curve, Point};
use crate::roads::{CROSSING_M, CrossSection, Flow, LaneUse, LineKind, StreetLayout};

impl Network<'_> {
    pub(super) fn street(&self, street: usize, connections: &[Vec<Connection>]) -> Element {
        let (layout, paved) = (self.roads.layout(street), Paved::Street(street));
        let (has_kerbs, half) = (layout.street.class.carries_cars(), layout.street.width / 2.0);
        let [from, to] = if has_kerbs { layout.lane_span() } else { [0.0, layout.length] };
        let curve = layout.middle.slice(from, to);
        let link = |end: usize| {
            let joins = |it: &Connection| it.from.arm == layout.arm(end) || it.to.arm == layout.arm(end);
            let link = Element::new(["predecessor", "successor"][end]).with("elementType", "junction");
            connections[layout.node(end)]
                .iter()
                .any(joins)
                .then(|| link.with("elementId", self.junction_id(layout.node(end))))
        };
        let height = |point: Point| {
            if has_kerbs { self.roads.lane_height(paved, point) } else { self.roads.footing(paved, point) }
        };
        let crossings = [0, 1].into_iter().filter_map(|end| crossing(&layout, &curve, end));
        self.road(self.road_id(street), None, &curve)
            .with("name", self.roads.street_name(street))
            .holding(Element::new("link").holding([0, 1].into_iter().filter_map(link)).unless_empty())
            .holding([kind(&layout)])
            .holding(geometry::of(&curve, &Surface { height: &height, across: [-half, half], ends: None }))
            .holding([self.street_lanes(&layout)])
            .holding(Element::new("objects").holding(crossings).unless_empty())
            .holding(
                Element::new("signals")
                    .holding([0, 1].into_iter().flat_map(|end| self.signals(&layout, end)))
                    .unless_empty(),
            )
            .holding([Element::new("userData").with("code", "cityloom:id").with("value", &layout.street.id)])
    }

    fn street_lanes(&self, layout: &StreetLayout) -> Element {
        let (section, (strips, on_right)) = (layout.section, self.strips(layout.number));
        let record = |(i, lane): (usize, usize)| {
            let lane = &self.graph.lanes()[lane];
            // A lane's mark is on its outer edge.
            let mark = mark(section, lane.number + usize::from(i >= on_right));
            LaneRecord { usage: lane.usage, link: None, width: [lane.width, 0.0, 0.0, 0.0], mark, speed: lane.speed }
        };
        let records = self.graph.lanes_of(Paved::Street(layout.number)).enumerate().map(record).collect();
        let widths = strips[..on_right].iter().map(|&strip| section.strips[strip].width);
        let offset = section.strips[strips[0]].edges()[0] + widths.sum::<f64>();
        lanes(records, on_right, [offset, 0.0, 0.0, 0.0], mark(section, strips[0] + on_right))
    }
}

fn kind(layout: &StreetLayout) -> Element {
    let record = |kind: &str| Element::new("type").with("s", 0).with("type", kind);
    if layout.flow == Flow::Closed {
        return record("pedestrian");
    }
    let speed = Element::new("speed").metres("max", layout.section.speed_limit * 3.6).with("unit", "km/h");
    let kind = match layout.street {
        street if street.is_expressway() => "motorway",
        street if street.class == StreetClass::Road => "rural",
        _ => "town",
    };
    record(kind).holding([speed])
}

/// What lies along the right edge of a strip.
fn mark(section: &CrossSection, strip: usize) -> Option<Element> {
    let pair = [section.strips.get(strip.checked_sub(1)?)?, section.strips.get(strip)?];
    let line = section.lines.iter().find(|line| line.strip == strip);
    let kind = match line.map(|line| line.kind) {
        Some(LineKind::Broken) => "broken",
        Some(LineKind::Solid) => "solid",
        Some(LineKind::Double) => "solid solid",
        None if pair.iter().any(|it| matches!(it.usage, LaneUse::Sidewalk | LaneUse::Median)) => "curb",
        None => "none",
    };
    let may_change = pair.iter().all(|it| it.usage == LaneUse::Driving && it.is_forward == pair[0].is_forward);
    let mark = Element::new("roadMark").with("sOffset", 0).with("type", kind).with("weight", "standard");
    let colour = if line.is_some_and(|line| line.is_yellow) { "yellow" } else { "standard" };
    Some(mark.with("color", colour).with("width", 0.13).with("laneChange", if may_change { "both" } else { "none" }))
}

/// It lies just past the road's end, so its outline is given from there.
fn crossing(layout: &StreetLayout, curve: &Curve, end: usize) -> Option<Element> {
    layout.crossing(end)?;
    let (along, half) = ([0.0, curve.length()][end], layout.street.width / 2.0);
    let (pose, [near, far]) = (curve.pose(along), CROSSING_M.map(|inside| layout.past_mouth(end, inside)));
    let corners = [(near, -half), (far, -half), (far, half), (near, half), (near, -half)].map(|(along, left)| {
        let apart = layout.spot(along, left).0 - pose.point;
        let corner = Element::new("cornerLocal").metres("u", pose.direction.dot(apart));
        corner.metres("v", pose.direction.perp_dot(apart)).with("z", 0).with("height", 0)
    });
    let object = Element::new("object").with("id", layout.arm(end).number() + 1).with("type", "crosswalk");
    let placed = object.metres("s", along).with("t", 0).with("zOffset", 0).with("hdg", 0).with("orientation", "none");
    let name = if layout.has_zebra[end] { "zebra crossing" } else { "unmarked crossing" };
    Some(placed.with("name", name).holding([Element::new("outline").holding(corners)]))
}
