//! The way from one stretch to the next: its signal, its speeds, and what it adds to a route.

use super::corridors::Connection;
use super::{ByGauge, Gauge, Lane, Speeds, Stretch, Sweep};
use crate::city::Paved;
use crate::geom::Curve;
use crate::roads::{Arm, Control, Roads, Turn};
use crate::traffic::Indicator;
use crate::traffic::footways::Crossed;
use std::sync::OnceLock;

/// A passage this long counts double in a route.
const CONTESTED_M: f64 = 150.0;

/// What every step reads comes first, so that it shares few cache lines.
#[repr(C, align(64))]
pub struct Passage {
    pub length: f64,
    pub speeds: Speeds,
    /// The length of the stretch that it leads to, and the speed that is safe as one comes onto that.
    pub exit_length: f64,
    pub exit_speed: f64,
    pub to: u32,
    pub zone: u32,
    pub mean_speed: f64,
    /// What holds at its first junction.
    pub control: Control,
    /// Whether any other passage comes before it by the rules of the road.
    pub gives_way: bool,
    pub indicator: Indicator,
    pub admits: ByGauge<bool>,
    /// Only its first can be obeyed.
    pub signal: Option<Signal>,
    /// In the order that a vehicle leaves them behind.
    pub crossings: ByGauge<Vec<Crossed>>,
    pub from: u32,
    /// What it adds to a route, in seconds.
    pub cost: f64,
    pub curve: Curve,
    pub(super) connection: Connection,
    pub(super) sweeps: ByGauge<OnceLock<Sweep>>,
}

#[derive(Clone, Copy)]
pub struct Signal {
    pub node: usize,
    pub arm: Arm,
    /// How far into the passage its stop line is.
    pub along: f64,
    /// The seconds of its cycle, and of its green.
    pub cycle: f64,
    pub green: f64,
}

impl Passage {
    pub(super) fn new(
        roads: &Roads,
        lanes: &[Lane],
        connection: Connection,
        [from, to]: [u32; 2],
        exit: &Stretch,
    ) -> Self {
        let (curve, own) = (connection.curve(lanes), || connection.lanes.iter().map(|&lane| &lanes[lane]));
        let mut end = -connection.ends[0];
        let movements = own().filter_map(|lane| {
            end += lane.length();
            let Paved::Intersection(node) = lane.of else { return None };
            Some((node, roads.junction(node), lane.number, end - lane.length()))
        });
        let limit = own().filter(|it| matches!(it.of, Paved::Street(_))).map(|it| it.speed).fold(f64::MAX, f64::min);
        let speeds = Speeds::new(&curve, limit);
        let (mut signal, mut indicator, mut is_roundabout) = (None, Indicator::Off, false);
        let paces: Vec<f64> = curve.stations(2.0).map(|along| 1.0 / speeds.at(along)).collect();
        let mean_speed = paces.len() as f64 / paces.iter().sum::<f64>();
        // The longer it is, the likelier that someone else has it.
        let mut cost = curve.length() / mean_speed * (1.0 + curve.length() / CONTESTED_M);
        for (node, junction, number, along) in movements {
            let (movement, is_round) =
                (junction.movements[number], roads.plan().intersections[node].roundabout.is_some());
            let control = junction.control(movement.from.arm).unwrap_or(Control::Priority);
            let own = indicator_for(movement.turn, roads.side().kerbward());
            let has_choice = roads.arms(node).len() != 2;
            let crosses_traffic = own != Indicator::Off && (own == Indicator::Left) == (roads.side().kerbward() < 0.0);
            cost += delay_at(control, movement.turn == Turn::Back && !is_round, crosses_traffic && has_choice);
            if let Some(plan) = &junction.signals {
                let (arm, cycle) = (movement.from.arm, plan.cycle);
                let green = plan.phase(Some(arm)).map_or(cycle, |phase| phase.green);
                // The mean wait for green. Routes avoid a second signal, which they could not obey.
                let keeps_time = signal.is_some_and(|first: Signal| roads.is_mapped(node) && first.cycle == cycle);
                cost += if keeps_time {
                    0.0
                } else if signal.is_some() {
                    cycle
                } else {
                    (cycle - green).powi(2) / (2.0 * cycle)
                };
                signal = signal.or(Some(Signal { node, arm, along, cycle, green }));
            }
            if indicator == Indicator::Off && has_choice {
                indicator = own;
            }
            is_roundabout |= is_round;
        }
        Self {
            from,
            to,
            length: curve.length(),
            speeds,
            mean_speed,
            exit_length: exit.length,
            exit_speed: (0..=Gauge::Heavy.half_length() as u32 + 3)
                .map(|along| exit.speeds.at(along.into()))
                .fold(f64::MAX, f64::min),
            gives_way: !is_roundabout && own().flat_map(|lane| &lane.conflicts).any(|it| it.gives_way),
            curve,
            admits: connection.admits,
            zone: 0,
            control: own().find_map(|lane| control_of(roads, lane)).unwrap_or(Control::Priority),
            signal,
            indicator,
            cost,
            crossings: ByGauge::default(),
            connection,
            sweeps: ByGauge::default(),
        }
    }
}

/// What those obey who enter a lane across a junction.
pub(super) fn control_of(roads: &Roads, lane: &Lane) -> Option<Control> {
    let Paved::Intersection(node) = lane.of else { return None };
    let junction = roads.junction(node);
    junction.control(junction.movements[lane.number].from.arm)
}

fn indicator_for(turn: Turn, kerbward: f64) -> Indicator {
    match turn {
        Turn::Straight => Indicator::Off,
        Turn::Left => Indicator::Left,
        Turn::Back if kerbward < 0.0 => Indicator::Left,
        Turn::Right | Turn::Back => Indicator::Right,
    }
}

/// What drivers expect to lose at a junction, in seconds.
fn delay_at(control: Control, turns_back: bool, crosses_traffic: bool) -> f64 {
    let waiting = match control {
        Control::Priority | Control::Signal => 0.0,
        Control::GiveWay => 5.0,
        Control::Stop => 8.0,
    };
    match (turns_back, crosses_traffic) {
        (true, _) => waiting + 90.0,
        (_, true) => waiting + 6.0,
        _ => waiting,
    }
}
