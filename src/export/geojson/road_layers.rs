//! Lanes, crossings, signals and walkways as GeoJSON features.

use super::Collection;
use crate::city::{Geometry, Paved};
use crate::geom::{Point, snap_length};
use crate::roads::{Arm, CROSSING_M, LaneGraph, Roads, SignalPlan, Walkways};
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

impl RoadLayer {
    pub(super) fn add_to(self, collection: &mut Collection, roads: &Roads) -> io::Result<()> {
        if self == Self::Walkways {
            return add_walkways(collection, &Walkways::new(roads));
        }
        let graph = LaneGraph::new(roads);
        for lane in 0..graph.lanes().len() {
            collection.add(
                "lane",
                &graph.id(lane),
                lane_properties(&graph, lane),
                Geometry::Line(&graph.points(lane)),
            )?;
        }
        let mut arms = (0..roads.plan().intersections.len()).flat_map(|node| roads.arms(node));
        arms.try_for_each(|&arm| add_street_end(collection, &graph, arm))
    }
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

/// Its crossing and its signal, if it has them.
fn add_street_end(collection: &mut Collection, graph: &LaneGraph, arm: Arm) -> io::Result<()> {
    let (roads, plan, layout) = (graph.roads(), graph.roads().plan(), graph.roads().layout(arm.street));
    let (node, street) = (layout.node(arm.end), &layout.street.id);
    let (junction, intersection) = (roads.junction(node), &plan.intersections[node].id);
    let lift = |point: Point| point.extend(roads.lane_height(Paved::Street(arm.street), point)).map(snap_length);
    if let Some(kerbs) = layout.crossing(arm.end) {
        let mut properties = json!({
            "of": street, "at": intersection, "width": CROSSING_M[1] - CROSSING_M[0], "zebra": layout.has_zebra[arm.end],
        });
        junction.signals.iter().for_each(|signals| add_timing(&mut properties, signals, None));
        collection.add(
            "crossing",
            &format!("crossing-{street}-{}", arm.end),
            properties,
            Geometry::Line(&kerbs.map(lift)),
        )?;
    }
    let Some(signals) = junction.signals.as_ref().filter(|signals| signals.phase(Some(arm)).is_some()) else {
        return Ok(());
    };
    let arriving = junction.movements.iter().filter(|it| it.from.arm == arm).filter_map(|it| graph.lane_at(it.from));
    let lanes: std::collections::BTreeSet<usize> = arriving.collect();
    let ends: Vec<DVec3> = lanes.iter().map(|&lane| lift(graph.lanes()[lane].curve.end().point)).collect();
    let mut properties = json!({"of": intersection, "street": street, "lanes": lanes.iter().map(|&lane| graph.id(lane)).collect::<Vec<_>>()});
    add_timing(&mut properties, signals, Some(arm));
    let middle = (ends.iter().sum::<DVec3>() / ends.len() as f64).map(snap_length);
    collection.add("signal", &format!("signal-{street}-{}", arm.end), properties, Geometry::Point(middle))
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

fn add_walkways(collection: &mut Collection, walkways: &Walkways) -> io::Result<()> {
    for (i, way) in walkways.ways().iter().enumerate() {
        let properties = json!({"use": way.kind.name(), "from": way.ends[0], "to": way.ends[1]});
        collection.add("walkway", &format!("walkway-{i}"), properties, Geometry::Line(&walkways.points(i)))?;
    }
    Ok(())
}
