//! Signals and signs, and the controller of each phase.

use super::Network;
use super::element::Element;
use crate::roads::{Arm, Control, LaneEnd, LaneUse, Phase, StreetLayout};

/// The country and the type of each, from OpenDRIVE's own catalogue and from Germany's, which simulators know.
const TRAFFIC_LIGHT: [&str; 2] = ["OpenDRIVE", "1000001"];
const WALK_LIGHT: [&str; 2] = ["OpenDRIVE", "1000002"];
const STOP: [&str; 2] = ["DE", "206"];
const GIVE_WAY: [&str; 2] = ["DE", "205"];
const BEHIND_KERB_M: f64 = 0.6;

fn signal_id(arm: Arm, is_for_walkers: bool) -> usize {
    2 * arm.number() + usize::from(is_for_walkers) + 1
}

impl Network<'_> {
    /// Those at one end of a street's road, which is its stop line.
    pub(super) fn signals(&self, layout: &StreetLayout, end: usize) -> Vec<Element> {
        let (arm, junction) = (layout.arm(end), self.roads.junction(layout.node(end)));
        let [from, to] = layout.lane_span();
        let left = self.roads.side().kerbward() * [-1.0, 1.0][end] * (layout.street.width / 2.0 + BEHIND_KERB_M);
        let signal = |kind @ [country, number]: [&str; 2], strips: Vec<usize>| {
            let ids = || strips.iter().map(|&strip| self.lane_id(LaneEnd { arm, strip }));
            let validity = ids()
                .min()
                .zip(ids().max())
                .map(|(first, last)| Element::new("validity").with("fromLane", first).with("toLane", last));
            let is_light = country == TRAFFIC_LIGHT[0];
            let (lowest, height, width) = if kind == TRAFFIC_LIGHT { (2.8, 1.0, 0.36) } else { (2.1, 0.7, 0.7) };
            let signal = Element::new("signal").with("id", signal_id(arm, kind == WALK_LIGHT));
            let placed = signal.metres("s", [0.0, to - from][end]).metres("t", left).with("zOffset", lowest);
            let sized = placed
                .with("orientation", ["-", "+"][end])
                .with("hOffset", 0)
                .with("height", height)
                .with("width", width);
            let typed = sized.with("country", country).with("type", number).with("subtype", -1);
            typed.with("dynamic", if is_light { "yes" } else { "no" }).holding(validity)
        };
        let arriving = |usage: LaneUse| layout.section.leaving_at(end, usage, self.roads.side());
        let for_traffic = match junction.control(arm) {
            Some(Control::Signal) => Some(TRAFFIC_LIGHT),
            Some(Control::Stop) => Some(STOP),
            Some(Control::GiveWay) => Some(GIVE_WAY),
            _ => None,
        };
        let mut signals = Vec::new();
        signals.extend(
            for_traffic.map(|kind| signal(kind, [arriving(LaneUse::Driving), arriving(LaneUse::Cycle)].concat())),
        );
        if junction.signals.is_some() && self.has_walk_light(arm) {
            signals.push(signal(WALK_LIGHT, arriving(LaneUse::Sidewalk)));
        }
        signals
    }

    fn has_walk_light(&self, arm: Arm) -> bool {
        let layout = self.roads.layout(arm.street);
        let sidewalks = layout.section.leaving_at(arm.end, LaneUse::Sidewalk, self.roads.side());
        let has_sidewalk = sidewalks.iter().any(|&strip| self.graph.lane_at(LaneEnd { arm, strip }).is_some());
        layout.is_crossed[arm.end] && layout.flow.leaves_at(arm.end) && has_sidewalk
    }

    /// Each phase that has any signals, with their ids. Its controller takes the first of them.
    fn phases(&self, node: usize) -> Vec<(&Phase, Vec<usize>)> {
        let ids = |phase: &Phase| match phase.arms[..] {
            [] => self
                .roads
                .arms(node)
                .iter()
                .filter(|&&arm| self.has_walk_light(arm))
                .map(|&arm| signal_id(arm, true))
                .collect(),
            _ => phase.arms.iter().map(|&arm| signal_id(arm, false)).collect::<Vec<usize>>(),
        };
        let phases = self.roads.junction(node).signals.iter().flat_map(|signals| &signals.phases);
        phases.map(|phase| (phase, ids(phase))).filter(|(_, ids)| !ids.is_empty()).collect()
    }

    /// OpenDRIVE has no place for a phase's times, so they are user data.
    pub(super) fn controllers(&self, node: usize) -> Vec<Element> {
        let controller = |(sequence, (phase, ids)): (usize, (&Phase, Vec<usize>))| {
            let times = [
                ("cityloom:green", phase.green),
                ("cityloom:amber", phase.amber),
                ("cityloom:clearance", phase.clearance),
            ];
            Element::new("controller")
                .with("id", ids[0])
                .with("name", format!("{}-phase-{sequence}", self.roads.plan().intersections[node].id))
                .with("sequence", sequence)
                .holding(ids.iter().map(|id| Element::new("control").with("signalId", id).with("type", 0)))
                .holding(
                    times.map(|(code, seconds)| Element::new("userData").with("code", code).with("value", seconds)),
                )
        };
        self.phases(node).into_iter().enumerate().map(controller).collect()
    }

    pub(super) fn controller_references(&self, node: usize) -> impl Iterator<Item = Element> {
        let phases = self.phases(node).into_iter().enumerate();
        phases.map(|(sequence, (_, ids))| {
            Element::new("controller").with("id", ids[0]).with("type", 0).with("sequence", sequence)
        })
    }
}
