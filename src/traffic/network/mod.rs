//! The lanes, as vehicles use them.
//!
//! A *stretch* is a part of a lane that no other vehicle or person ever touches, so vehicles there only follow each
//! other. All that lies between two stretches is a *passage*: a junction, a tight bend, a single track, a crossing, or
//! several of those. Passages that touch belong to one *zone*, which lets vehicles in one by one.

mod border;
mod corridors;
mod gauge;
mod kerbside;
mod lanes;
mod links;
mod speeds;
mod sweep;
mod zones;

pub use border::Gate;
pub use gauge::{ByGauge, Gauge};
pub use kerbside::{Stand, Stop};
pub use links::Link;
pub use speeds::Speeds;
pub use sweep::{Headway, Sweep};

use super::footways::{Crossed, Footways};
use super::{Footprint, Indicator, Level};
use crate::city::{Highway, Paved, Street};
use crate::geom::{Curve, Point};
use crate::roads::{Arm, Control, Extent, Roads, Turn};
use corridors::{Connection, Corridors};
use lanes::Lane;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::OnceLock;

/// A passage this long counts double in a route.
const CONTESTED_M: f64 = 150.0;

pub struct Stretch {
    pub lane: usize,
    /// How far along its lane it starts.
    start: f64,
    pub length: f64,
    pub curve: Curve,
    pub speeds: Speeds,
    pub admits: ByGauge<bool>,
    /// The passages from its end.
    pub exits: Range<u32>,
    pub link: u32,
    /// The stretches that one may change to.
    pub beside: Vec<u32>,
    /// How far to the left of its middle a bicycle rides.
    pub cycling_offset: f64,
    pub stands: Range<usize>,
    /// Its class, on a map.
    pub highway: Option<Highway>,
    pub is_expressway: bool,
    /// Whether a trip may start or end on it.
    pub allows_stopping: bool,
    /// Whether vehicles leave the town at its end.
    pub is_exit: bool,
}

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
    connection: Connection,
    sweeps: ByGauge<OnceLock<Sweep>>,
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

pub struct Network {
    lanes: Vec<Lane>,
    pub stretches: Vec<Stretch>,
    pub passages: Vec<Passage>,
    /// For each zone, the stretches that lead into it.
    pub approaches: Vec<Vec<u32>>,
    pub links: Vec<Link>,
    pub stands: Vec<Stand>,
    pub stops: Vec<Stop>,
    pub entries: Vec<Gate>,
    pub exits: Vec<Gate>,
}

impl Network {
    /// It tells the footways where vehicles cross them or come near.
    pub fn new(roads: &Roads, extent: &Extent, footways: &mut Footways) -> Self {
        let lanes = lanes::within(roads, extent);
        let (corridors, connections) = Corridors::settle(roads, &lanes, footways);
        let (mut stretches, mut firsts, mut standing) = (Vec::new(), Vec::new(), Vec::new());
        for (lane, own) in corridors.of_lane.iter().enumerate() {
            firsts.push(stretches.len());
            stretches.extend(own.iter().map(|it| Stretch::new(roads, &lanes, lane, it.span, it.admits)));
            standing.extend(own.iter().flat_map(|it| &it.slides).map(|(_, slide)| slide.swept()));
        }
        firsts.push(stretches.len());
        let stretch_at = |lane: usize, end: usize, along: f64| {
            (firsts[lane] + corridors.of_lane[lane].partition_point(|it| it.span[end] < along)) as u32
        };
        let passage = |it: Connection| {
            let ends =
                [stretch_at(it.lanes[0], 1, it.ends[0]), stretch_at(it.lanes[it.lanes.len() - 1], 0, it.ends[1])];
            Passage::new(roads, &lanes, it, ends, &stretches[ends[1] as usize])
        };
        let passages: Vec<Passage> = connections.into_par_iter().map(passage).collect();
        for (number, stretch) in (0..).zip(&mut stretches) {
            let first_from = |stretch: u32| passages.partition_point(|it| it.from < stretch) as u32;
            stretch.exits = first_from(number)..first_from(number + 1);
        }
        let mut network = Self {
            lanes,
            stretches,
            passages,
            approaches: Vec::new(),
            links: Vec::new(),
            stands: Vec::new(),
            stops: Vec::new(),
            entries: Vec::new(),
            exits: Vec::new(),
        };
        network.find_gates(roads, extent);
        network.link_up(&firsts);
        network.group_into_zones();
        network.meet(footways, &standing);
        network.find_stands_and_stops(roads);
        network
    }

    fn meet(&mut self, footways: &mut Footways, standing: &[Footprint]) {
        let uses: Vec<(u32, Gauge)> =
            (0..).zip(&self.passages).flat_map(|(i, it)| it.admits.gauges().map(move |gauge| (i, gauge))).collect();
        let sweeps: Vec<&Sweep> = uses.par_iter().map(|&(passage, gauge)| self.sweep(passage, gauge)).collect();
        let crossed = footways.meet(&sweeps, standing);
        for ((passage, gauge), crossings) in uses.into_iter().zip(crossed) {
            self.passages[passage as usize].crossings[gauge] = crossings;
        }
    }

    pub fn stretch(&self, number: u32) -> &Stretch {
        &self.stretches[number as usize]
    }

    pub fn passage(&self, number: u32) -> &Passage {
        &self.passages[number as usize]
    }

    pub fn sweep(&self, passage: u32, gauge: Gauge) -> &Sweep {
        let passage = self.passage(passage);
        passage.sweeps[gauge].get_or_init(|| passage.connection.sweep(&self.lanes, &passage.curve, gauge))
    }

    /// Whether the rules of the road put one passage's vehicles after another's.
    pub fn gives_way(&self, own: u32, other: u32) -> bool {
        let [ours, theirs] = [own, other].map(|it| &self.passage(it).connection.lanes);
        let mut conflicts = ours.iter().flat_map(|&lane| &self.lanes[lane].conflicts);
        self.passage(own).gives_way && conflicts.find(|it| theirs.contains(&it.lane)).is_some_and(|it| it.gives_way)
    }

    /// The curve that a place lies on, and how far along that, given its distance from the start of a stretch.
    pub fn locate(&self, stretch: u32, passage: Option<u32>, along: f64) -> (&Curve, f64) {
        let stretch = self.stretch(stretch);
        match passage.map(|it| self.passage(it)) {
            Some(next) if along > stretch.length + next.length => {
                (&self.stretch(next.to).curve, along - stretch.length - next.length)
            }
            Some(next) if along > stretch.length => (&next.curve, along - stretch.length),
            _ => (&stretch.curve, along),
        }
    }

    /// The lane that such a place lies on, and how far along that.
    fn lane_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> (&Lane, f64) {
        let stretch = self.stretch(stretch);
        match passage.filter(|_| along > stretch.length) {
            Some(next) => self.passage(next).connection.locate(&self.lanes, along - stretch.length),
            None => (&self.lanes[stretch.lane], stretch.start + along),
        }
    }

    pub fn paving_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> Paved {
        let (lane, along) = self.lane_at(stretch, passage, along);
        lane.paving_at(along)
    }

    pub fn level_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> Level {
        let (lane, along) = self.lane_at(stretch, passage, along);
        lane.level([along; 2])
    }
}

impl Stretch {
    fn new(roads: &Roads, lanes: &[Lane], number: usize, [from, to]: [f64; 2], admits: ByGauge<bool>) -> Self {
        const CYCLING_OFFSET_M: f64 = 0.65;
        let (lane, curve) = (&lanes[number], lanes[number].curve.slice(from, to));
        let mapped = lane.street(roads).filter(|street| street.mapped.is_some());
        let is_expressway = mapped.is_some_and(Street::is_expressway);
        let is_clearway = is_expressway || mapped.is_some_and(|it| it.is_circling() || it.is_slip_road());
        Self {
            lane: number,
            start: from,
            length: to - from,
            speeds: Speeds::new(&curve, lane.speed),
            curve,
            admits,
            exits: 0..0,
            link: 0,
            beside: Vec::new(),
            cycling_offset: if lane.usage.is_for_cars() { CYCLING_OFFSET_M * roads.side().kerbward() } else { 0.0 },
            stands: 0..0,
            highway: mapped.map(Street::highway),
            is_expressway,
            allows_stopping: !is_clearway,
            is_exit: false,
        }
    }

    pub fn middle(&self) -> Point {
        self.curve.pose(self.length / 2.0).point
    }
}

impl Passage {
    fn new(roads: &Roads, lanes: &[Lane], connection: Connection, [from, to]: [u32; 2], exit: &Stretch) -> Self {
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
fn control_of(roads: &Roads, lane: &Lane) -> Option<Control> {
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
