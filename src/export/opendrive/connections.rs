//! Junctions, and the connecting roads across them.

use super::element::Element;
use super::geometry::{self, Surface};
use super::{LaneRecord, Network, lanes};
use crate::city::Paved;
use crate::geom::{Curve, Point, line};
use crate::roads::{DrivingSide, LaneEnd, LaneUse, StreetCorner};

pub(super) struct Connection {
    id: usize,
    pub from: LaneEnd,
    pub to: LaneEnd,
    usage: LaneUse,
    speed: f64,
    curve: Curve,
}

impl Network<'_> {
    /// OpenDRIVE links only lanes of one type, so the ways between cycle lanes and driving lanes are left out.
    pub(super) fn connections(&self, node: usize) -> Vec<Connection> {
        let usage = |end: LaneEnd| self.roads.cross_section(end.arm.street).strips[end.strip].usage;
        let movements = self.graph.lanes_of(Paved::Intersection(node)).zip(&self.roads.junction(node).movements);
        let for_traffic = movements.filter(|(_, it)| usage(it.from) == usage(it.to)).map(|(number, movement)| {
            let (lane, id) = (&self.graph.lanes()[number], self.connecting_id(number));
            Connection {
                id,
                from: movement.from,
                to: movement.to,
                usage: lane.usage,
                speed: lane.speed,
                curve: lane.curve.clone(),
            }
        });
        for_traffic.chain(self.sidewalks.corners(node).iter().filter_map(|corner| self.round_corner(corner))).collect()
    }

    /// It runs as the traffic beside it does.
    fn round_corner(&self, corner: &StreetCorner) -> Option<Connection> {
        let [first, last] = [0, 1].map(|i| {
            let (arm, layout) = (corner.arms[i], self.roads.layout(corner.arms[i].street));
            let strip = corner.sides()[i] * (layout.section.strips.len() - 1);
            (LaneEnd { arm, strip }, layout.lane_end(arm.end, layout.section.strips[strip].left))
        });
        for end in [first.0, last.0] {
            self.graph.lane_at(end).filter(|&lane| self.graph.lanes()[lane].usage == LaneUse::Sidewalk)?;
        }
        let between = self.sidewalks.round(corner, |width| width / 2.0);
        let guide = [
            vec![first.1.point, first.1.ahead(0.2)],
            line::simplify(&between, 0.05),
            vec![last.1.ahead(0.2), last.1.point],
        ];
        let curve = Curve::filleted(&guide.concat(), |_| 3.0);
        let (from, to, curve) = match self.roads.side() {
            DrivingSide::Right => (first.0, last.0, curve),
            DrivingSide::Left => (last.0, first.0, curve.reversed()),
        };
        let id = self.connecting_id(self.graph.lanes().len() + corner.arms[0].number());
        Some(Connection { id, from, to, usage: LaneUse::Sidewalk, speed: 0.0, curve })
    }

    /// The id of a connecting road's lane, which lies on the side that runs along its reference line.
    fn own_lane(&self) -> i32 {
        self.roads.side().kerbward() as i32
    }

    /// Its reference line is the middle of its lane.
    pub(super) fn connecting_road(&self, node: usize, connection: &Connection) -> Element {
        let Connection { id, from, to, usage, speed, ref curve } = *connection;
        let ends = [("predecessor", from), ("successor", to)];
        let road_links = ends.map(|(name, end)| {
            let link = Element::new(name).with("elementType", "road").with("elementId", self.road_id(end.arm.street));
            link.with("contactPoint", ["start", "end"][end.arm.end])
        });
        let link =
            Element::new("link").holding(ends.map(|(name, end)| Element::new(name).with("id", self.lane_id(end))));
        let [first, last] = [from, to].map(|end| self.roads.cross_section(end.arm.street).strips[end.strip].width);
        // It eases from one width to the other.
        let (change, length) = (last - first, curve.length());
        let width = [first, 0.0, 3.0 * change / length.powi(2), -2.0 * change / length.powi(3)];
        let record = LaneRecord { usage, link: Some(link), width, mark: None, speed };
        let offset = width.map(|it| it * -0.5 * f64::from(self.own_lane()));
        let levels = [from, to].map(|LaneEnd { arm, .. }| {
            self.roads
                .lane_height(Paved::Street(arm.street), self.roads.layout(arm.street).lane_end(arm.end, 0.0).point)
        });
        let half = first.max(last) / 2.0;
        let height = |point: Point| self.roads.lane_height(Paved::Intersection(node), point);
        let surface = Surface { height: &height, across: [-half, half], ends: Some(levels) };
        self.road(id, Some(node), curve)
            .holding([Element::new("link").holding(road_links)])
            .holding(geometry::of(curve, &surface))
            .holding([lanes(vec![record], usize::from(self.own_lane() < 0), offset, None)])
    }

    pub(super) fn junction(&self, node: usize, connections: &[Connection]) -> Option<Element> {
        let entry = |(i, it): (usize, &Connection)| {
            let link = Element::new("laneLink").with("from", self.lane_id(it.from)).with("to", self.own_lane());
            let entry = Element::new("connection").with("id", i).with("incomingRoad", self.road_id(it.from.arm.street));
            entry.with("connectingRoad", it.id).with("contactPoint", "start").holding([link])
        };
        let junction = Element::new("junction").with("id", self.junction_id(node));
        let named = junction.with("name", &self.roads.plan().intersections[node].id);
        let joined = named.holding(connections.iter().enumerate().map(entry)).unless_empty()?;
        Some(joined.holding(self.priorities(node, connections)).holding(self.controller_references(node)))
    }

    /// Between connecting roads that can be used at the same time.
    fn priorities(&self, node: usize, connections: &[Connection]) -> Vec<Element> {
        let (junction, lanes) = (self.roads.junction(node), self.graph.lanes());
        let phase =
            |lane: usize| junction.signals.as_ref()?.phase(Some(junction.movements[lanes[lane].number].from.arm));
        let is_written = |lane: usize| connections.iter().any(|it| it.id == self.connecting_id(lane));
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for low in self.graph.lanes_of(Paved::Intersection(node)).filter(|&lane| is_written(lane)) {
            let superiors = lanes[low].conflicts.iter().filter(|it| it.gives_way).map(|it| it.lane);
            pairs.extend(
                superiors.filter(|&high| is_written(high) && phase(high) == phase(low)).map(|high| [high, low]),
            );
        }
        pairs.dedup();
        let priority = |pair: [usize; 2]| {
            Element::new("priority").with("high", self.connecting_id(pair[0])).with("low", self.connecting_id(pair[1]))
        };
        pairs.into_iter().map(priority).collect()
    }
}
