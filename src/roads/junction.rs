//! Who may go where at an intersection, and who goes first.

use super::mapped::control;
use super::{Arm, Flow, Movement, Roads, SignalPlan, Turn, movements};
use crate::city::StreetClass;
use crate::config::Signals;

/// Under `Signals::Major`, a junction needs a street this wide to have signals.
const NARROWEST_MAJOR_M: f64 = 12.0;

/// What those who arrive along a street obey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// They are on the main road.
    Priority,
    GiveWay,
    Stop,
    Signal,
}

impl Control {
    pub fn name(self) -> &'static str {
        ["priority", "give_way", "stop", "signal"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    pub arm: Arm,
    pub control: Control,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Junction {
    /// The streets that cars arrive along, anticlockwise.
    pub approaches: Vec<Approach>,
    pub movements: Vec<Movement>,
    pub signals: Option<SignalPlan>,
}

impl Junction {
    pub(super) fn new(roads: &Roads, node: usize) -> Self {
        if roads.is_mapped(node) {
            return Self::mapped(roads, node);
        }
        let open: Vec<Arm> =
            roads.arms(node).iter().copied().filter(|it| roads.flow(it.street) != Flow::Closed).collect();
        let arriving: Vec<Arm> = open.iter().copied().filter(|it| roads.flow(it.street).leaves_at(it.end)).collect();
        let is_roundabout = roads.plan.intersections[node].roundabout.is_some();
        let wants_signals = |arm: &Arm| match roads.layout(arm.street).style.signals {
            Signals::All => true,
            Signals::Major => roads.plan.streets[arm.street].width >= NARROWEST_MAJOR_M,
            Signals::Signs | Signals::None => false,
        };
        let is_on_avenue = roads.meets_avenue(node);
        let has_signals =
            is_on_avenue && !is_roundabout && open.len() > 3 && arriving.len() > 1 && open.iter().any(wants_signals);
        let main_road = main_road(roads, &open);
        let control = |arm: Arm| {
            let layout = roads.layout(arm.street);
            let has_sign = layout.street.class == StreetClass::Street && layout.style.signals != Signals::None;
            if has_signals {
                Control::Signal
            } else if is_roundabout {
                Control::GiveWay
            } else if arriving.len() == 1 || main_road.is_some_and(|pair| pair.contains(&arm)) {
                Control::Priority
            } else if is_on_avenue && has_sign {
                Control::Stop
            } else {
                Control::GiveWay
            }
        };
        Self {
            approaches: arriving.iter().map(|&arm| Approach { arm, control: control(arm) }).collect(),
            movements: arriving.iter().flat_map(|&arm| movements::from(roads, arm)).collect(),
            signals: has_signals.then(|| SignalPlan::new(roads, node, &arriving)),
        }
    }

    fn mapped(roads: &Roads, node: usize) -> Self {
        let (arriving, has_signals) = (control::arriving_at(roads, node), control::has_signals(roads, node));
        let controls =
            if has_signals { vec![Control::Signal; arriving.len()] } else { control::controls(roads, node, &arriving) };
        Self {
            approaches: arriving.iter().zip(controls).map(|(&arm, control)| Approach { arm, control }).collect(),
            movements: arriving.iter().flat_map(|&arm| movements::from(roads, arm)).collect(),
            signals: has_signals.then(|| SignalPlan::of_cluster(roads, node, &control::signal_cluster(roads, node))),
        }
    }

    /// There is none where no car arrives.
    pub fn control(&self, arm: Arm) -> Option<Control> {
        self.approaches.iter().find(|it| it.arm == arm).map(|it| it.control)
    }

    /// The ways on from one strip of a street, each once.
    pub fn turns_from(&self, arm: Arm, strip: usize) -> Vec<Turn> {
        let own = self.movements.iter().filter(|it| it.from.arm == arm && it.from.strip == strip);
        let mut turns: Vec<Turn> = own.map(|it| it.turn).collect();
        turns.sort();
        turns.dedup();
        turns
    }
}

/// The widest, straightest pair of streets.
fn main_road(roads: &Roads, arms: &[Arm]) -> Option<[Arm; 2]> {
    /// What a right angle, and a pair that is no avenue or road, each count as in lost width.
    const RIGHT_ANGLE_M: f64 = 3.0;
    const LESSER_M: f64 = 4.0;
    let plan = &roads.plan;
    let rank = |arm: Arm| {
        let street = &plan.streets[arm.street];
        street.width - if street.class == StreetClass::Street { LESSER_M } else { 0.0 }
    };
    let merit = |[a, b]: [Arm; 2]| rank(a).min(rank(b)) - RIGHT_ANGLE_M * a.outward(plan).dot(b.outward(plan));
    let pairs = arms.iter().enumerate().flat_map(|(i, &a)| arms[..i].iter().map(move |&b| [a, b]));
    pairs.max_by(|&p, &q| merit(p).total_cmp(&merit(q)))
}
