//! Lanes, crossings, signals and walkways as features, for GeoJSON and for glTF's nodes.

use super::Collection;
use crate::city::{Geometry, Paved};
use crate::geom::{Point, snap_length};
use crate::roads::{Arm, CROSSING_M, LaneGraph, Roads, SignalPlan, Walkway, Walkways};
use glam::DVec3;
use serde_json::{Value, json};
use std::io;

/// Features that can follow a plan's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoadLayer {
    /// With the crossings and the signals.
    Lanes,
    Walkways,
}

pub struct RoadFeature {
    pub kind: &'static str,
    pub id: String,
    pub properties: Value,
    /// A signal has one, and the others are lines.
    pub points: Vec<DVec3>,
}

impl RoadFeature {
    pub fn geometry(&self) -> Geometry<'_> {
        if self.kind == "signal" { Geometry::Point(self.points[0]) } else { Geometry::Line(&self.points) }
    }
}

impl RoadLayer {
    pub(super) fn add_to(self, collection: &mut Collection, roads: &Roads) -> io::Result<()> {
        let mut add = |mut it: RoadFeature| collection.add(it.kind, &it.id, it.properties.take(), it.geometry());
        if self == Self::Lanes {
            return lane_features(&LaneGraph::new(roads), 0..roads.plan().intersections.len()).try_for_each(add);
        }
        let walkways = Walkways::new(roads);
        walkways.ways().iter().enumerate().try_for_each(|(i, way)| add(walkway_feature(i, way, walkways.points(i))))
    }
}

/// A graph's lanes, and then the crossings and signals at some intersections.
pub fn lane_features(
    graph: &LaneGraph,
    intersections: impl Iterator<Item = usize>,
) -> impl Iterator<Item = RoadFeature> {
    let lane = |lane: usize| RoadFeature {
        kind: "lane",
        id: graph.id(lane),
        properties: lane_properties(graph, lane),
        points: graph.points(lane),
    };
    let arms = intersections.flat_map(|node| graph.roads().arms(node));
    let controls = arms.flat_map(|&arm| [crossing(graph.roads(), arm), signal(graph, arm)]).flatten();
    (0..graph.lanes().len()).map(lane).chain(controls)
}

pub fn walkway_feature(number: usize, way: &Walkway, points: Vec<DVec3>) -> RoadFeature {
    let properties = json!({"use": way.kind.name(), "from": way.ends[0], "to": way.ends[1]});
    RoadFeature { kind: "walkway", id: format!("walkway-{number}"), properties, points }
}

fn lane_properties(graph: &LaneGraph, number: usize) -> Value {
    let (roads, lane) = (graph.roads(), &graph.lanes()[number]);
    let ids = |lanes: &[usize]| lanes.iter().map(|&lane| graph.id(lane)).collect::<Vec<String>>();
    let mut properties = json!({
        "use": lane.usage.name(), "width": snap_length(lane.width), "speed": snap_length(lane.speed), "next": ids(&lane.next),
    });
    match lane.of {
        Paved::Street(street) => {
            properties["of"] = json!(roads.plan().streets[street].id);
            properties["beside"] = ids(&lane.beside).into();
        }
        Paved::Intersection(node) => {
            let (junction, movement) = (roads.junction(node), roads.junction(node).movements[lane.number]);
            let mut superiors: Vec<usize> = lane.conflicts.iter().filter(|it| it.gives_way).map(|it| it.lane).collect();
            superiors.dedup();
            properties["of"] = json!(roads.plan().intersections[node].id);
            properties["turn"] = movement.turn.name().into();
            properties["control"] = junction.control(movement.from.arm).map(|control| control.name()).into();
            properties["gives_way_to"] = ids(&superiors).into();
        }
    }
    properties
}

fn on_street(roads: &Roads, arm: Arm, point: Point) -> DVec3 {
    point.extend(roads.lane_height(Paved::Street(arm.street), point)).map(snap_length)
}

fn crossing(roads: &Roads, arm: Arm) -> Option<RoadFeature> {
    let layout = roads.layout(arm.street);
    let (kerbs, node, street) = (layout.crossing(arm.end)?, layout.node(arm.end), &layout.street.id);
    let mut properties = json!({
        "of": street, "at": roads.plan().intersections[node].id,
        "width": CROSSING_M[1] - CROSSING_M[0], "zebra": layout.has_zebra[arm.end],
    });
    roads.junction(node).signals.iter().for_each(|signals| add_timing(&mut properties, signals, None));
    let points = kerbs.map(|kerb| on_street(roads, arm, kerb)).into();
    Some(RoadFeature { kind: "crossing", id: format!("crossing-{street}-{}", arm.end), properties, points })
}

fn signal(graph: &LaneGraph, arm: Arm) -> Option<RoadFeature> {
    let (roads, plan) = (graph.roads(), graph.roads().plan());
    let (node, street) = (arm.node(plan), &plan.streets[arm.street].id);
    let junction = roads.junction(node);
    let signals = junction.signals.as_ref().filter(|signals| signals.phase(Some(arm)).is_some())?;
    let arriving = junction.movements.iter().filter(|it| it.from.arm == arm).filter_map(|it| graph.lane_at(it.from));
    let lanes: std::collections::BTreeSet<usize> = arriving.collect();
    if lanes.is_empty() {
        return None;
    }
    let ends = lanes.iter().map(|&lane| on_street(roads, arm, graph.lanes()[lane].curve.end().point));
    let middle = (ends.sum::<DVec3>() / lanes.len() as f64).map(snap_length);
    let ids: Vec<String> = lanes.iter().map(|&lane| graph.id(lane)).collect();
    let mut properties = json!({"of": plan.intersections[node].id, "street": street, "lanes": ids});
    add_timing(&mut properties, signals, Some(arm));
    Some(RoadFeature { kind: "signal", id: format!("signal-{street}-{}", arm.end), properties, points: vec![middle] })
}

fn add_timing(properties: &mut Value, signals: &SignalPlan, arm: Option<Arm>) {
    let Some(phase) = signals.phase(arm) else { return };
    let start = (phase.start - signals.offset).rem_euclid(signals.cycle);
    for (name, seconds) in
        [("cycle", signals.cycle), ("green_at", start), ("green", phase.green), ("amber", phase.amber)]
    {
        properties[name] = seconds.into();
    }
}
