//! What the model guarantees, tested on the model itself.

use super::gazetteer::is_in_map;
use super::turning_paths::LEAST_RADIUS_M;
use super::{Aspect, Lane, LaneGraph, LaneUse, Roads, SignalPlan, Walkways};
use crate::city::{Paved, Street, StreetClass};
use crate::geom::{Groups, Point, strongly_connected_parts};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

const OFF_PAVING_M: f64 = 0.05;
const MOST_SAMPLES: f64 = 100.0;

impl Roads {
    /// A line for each fault. It builds the whole model, and there should be none.
    pub fn broken_rules(&self) -> Vec<String> {
        let graph = LaneGraph::new(self);
        let of_lane = |lane: usize| {
            let shape = if self.is_from_map(graph.lanes()[lane].of) { None } else { shape_fault(&graph, lane) };
            let faults = [link_fault(&graph, lane).or(shape), conflict_fault(graph.lanes(), lane)];
            faults.into_iter().flatten().map(|fault| format!("{} {fault}", graph.id(lane))).collect::<Vec<String>>()
        };
        let mut faults: Vec<String> = (0..graph.lanes().len()).into_par_iter().flat_map_iter(of_lane).collect();
        faults.extend(stranded_lanes(&graph));
        for (node, intersection) in self.plan.intersections.iter().enumerate() {
            let fault = self.junction(node).signals.as_ref().and_then(|signals| signal_fault(self, node, signals));
            faults.extend(fault.map(|fault| format!("the signals of {} {fault}", intersection.id)));
        }
        faults.extend(stranded_doors(self));
        faults.extend(repeated_addresses(self));
        faults
    }

    /// A line for each of a map's lanes that leaves the paving or turns too tightly. That breaks no rule, since a map
    /// may draw a turn that no car could take.
    pub fn cramped_lanes(&self) -> Vec<String> {
        if self.plan.extract.is_none() {
            return Vec::new();
        }
        let graph = LaneGraph::new(self);
        let mapped = (0..graph.lanes().len()).into_par_iter().filter(|&lane| self.is_from_map(graph.lanes()[lane].of));
        mapped.filter_map(|lane| Some(format!("{} {}", graph.id(lane), shape_fault(&graph, lane)?))).collect()
    }

    fn is_from_map(&self, paved: Paved) -> bool {
        match paved {
            Paved::Street(street) => self.plan.streets[street].mapped.is_some(),
            Paved::Intersection(node) => self.is_mapped(node),
        }
    }
}

fn has_traffic(lane: &Lane) -> bool {
    lane.usage.is_for_cars() || lane.usage == LaneUse::Cycle
}

/// A map's street may lead out of the town, or into a garage.
fn is_dead_end(roads: &Roads, lane: &Lane) -> bool {
    let Paved::Street(street) = lane.of else { return false };
    let layout = roads.layout(street);
    let end = usize::from(layout.section.strips[lane.number].is_forward);
    let movements = &roads.junction(layout.node(end)).movements;
    layout.street.mapped.is_some() && movements.iter().all(|it| it.from.arm != layout.arm(end))
}

fn place(point: Point) -> String {
    format!("at {:.1},{:.1}", point.x, point.y)
}

fn link_fault(graph: &LaneGraph, number: usize) -> Option<String> {
    let lane = Some(&graph.lanes()[number]).filter(|lane| has_traffic(lane))?;
    let end = lane.curve.end();
    let follows_on = |&next: &usize| end.continues_as(graph.lanes()[next].curve.start());
    if lane.next.is_empty() && !is_dead_end(graph.roads(), lane) || !lane.next.iter().all(follows_on) {
        return Some(format!("does not lead smoothly on {}", place(end.point)));
    }
    None
}

fn shape_fault(graph: &LaneGraph, number: usize) -> Option<String> {
    let curve = &Some(&graph.lanes()[number]).filter(|lane| has_traffic(lane))?.curve;
    if !curve.is_smooth() || curve.least_radius() < LEAST_RADIUS_M {
        return Some(format!("has a kink before its end {}", place(curve.end().point)));
    }
    let mut samples = curve.stations((curve.length() / MOST_SAMPLES).max(2.0)).map(|along| curve.pose(along).point);
    samples
        .find(|&point| !graph.roads().is_paved(point, OFF_PAVING_M))
        .map(|point| format!("leaves the paving {}", place(point)))
}

fn conflict_fault(lanes: &[Lane], number: usize) -> Option<String> {
    let is_settled = |ours: &super::Conflict| {
        let mut theirs = lanes[ours.lane].conflicts.iter();
        theirs.any(|it| it.lane == number && it.along == ours.along_other && it.gives_way != ours.gives_way)
    };
    (!lanes[number].conflicts.iter().all(is_settled)).then(|| "has a conflict in which neither gives way".into())
}

/// Within each network of generated streets for cars, every lane for cars is reached from every other.
fn stranded_lanes(graph: &LaneGraph) -> Vec<String> {
    let (roads, lanes) = (graph.roads(), graph.lanes());
    let for_cars = || lanes.iter().enumerate().filter(|(_, lane)| lane.usage.is_for_cars());
    let ways = for_cars().flat_map(|(i, lane)| lane.next.iter().chain(&lane.beside).map(move |&other| [i, other]));
    let parts = strongly_connected_parts(lanes.len(), ways);
    let mut networks = Groups::new(roads.plan.intersections.len());
    // A road to a map may join a one-way street there, which need not lead back.
    let is_closed =
        |it: &Street| it.mapped.is_none() && (roads.plan.extract.is_none() || it.class != StreetClass::Road);
    roads
        .plan
        .streets
        .iter()
        .filter(|it| is_closed(it) && it.class.carries_cars())
        .for_each(|it| _ = networks.join(it.from, it.to));
    let (mut firsts, mut reported): (HashMap<usize, usize>, HashSet<usize>) = Default::default();
    let mut faults = Vec::new();
    for (i, lane) in for_cars() {
        let Paved::Street(street) = lane.of else { continue };
        if !is_closed(&roads.plan.streets[street]) {
            continue;
        }
        let first = *firsts.entry(networks.of(roads.plan.streets[street].from)).or_insert(i);
        if parts[i] != parts[first] && reported.insert(parts[i]) {
            faults.push(format!("{} and {} do not both lead to each other", graph.id(first), graph.id(i)));
        }
    }
    faults
}

fn signal_fault(roads: &Roads, node: usize, signals: &SignalPlan) -> Option<&'static str> {
    let arriving = roads.arms(node).iter().filter(|arm| roads.flow(arm.street).leaves_at(arm.end));
    let groups: Vec<_> = arriving.copied().map(Some).chain([None]).collect();
    if groups.iter().any(|&group| signals.phase(group).is_none()) {
        return Some("leave someone without a phase");
    }
    if signals.phases.iter().any(|phase| phase.clearance < 1.0 || !phase.arms.is_empty() && phase.amber < 3.0) {
        return Some("have a phase without amber or clearance");
    }
    let overlaps = |second: u32| {
        let moving = groups.iter().filter(|&&group| signals.aspect(group, second.into()) != Aspect::Red);
        let mut phases = moving.map(|&group| signals.phase(group));
        phases.next().is_some_and(|first| phases.any(|other| other != first))
    };
    (0..signals.cycle as u32).any(overlaps).then_some("let two phases go at once")
}

/// A map may be in several parts, and its buildings far from any way.
fn stranded_doors(roads: &Roads) -> Vec<String> {
    let walkways = Walkways::new(roads);
    let mut groups = Groups::new(walkways.nodes().len());
    walkways.ways().iter().for_each(|way| _ = groups.join(way.ends[0], way.ends[1]));
    let apart = (0..walkways.nodes().len())
        .find(|&node| groups.of(node) != 0 && roads.plan.extract.is_none())
        .map(|node| walkways.nodes()[node]);
    let doorless = roads.plan.buildings.iter().enumerate().filter(|&(i, _)| walkways.door(i).is_none());
    let doorless = doorless.filter(|(_, building)| !is_in_map(&roads.plan, building));
    let doorless = doorless.map(|(_, building)| format!("no walkway leads to {}", building.id));
    apart
        .map(|at| format!("the walkways at {:.1},{:.1} join no others", at.x, at.y))
        .into_iter()
        .chain(doorless)
        .collect()
}

fn repeated_addresses(roads: &Roads) -> Vec<String> {
    let mut taken: HashSet<String> = HashSet::default();
    let mut is_sound =
        |building: usize| roads.address(building).is_some_and(|address| taken.insert(address.to_string()));
    let unsound =
        roads.plan.buildings.iter().enumerate().filter(|&(i, it)| !is_in_map(&roads.plan, it) && !is_sound(i));
    unsound.map(|(_, building)| format!("{} has no address of its own", building.id)).collect()
}
