//! Where vehicles come onto a map's streets from outside, and where they leave them.

use super::{Gauge, Network};
use crate::city::{Highway, Paved, Street};
use crate::roads::{Extent, Roads};

/// The street goes on beyond an exit, so there is always room on one.
const BEYOND_EXIT_M: f64 = 500.0;
const SLIP_ROAD_SHARE: f64 = 0.35;

/// A stretch that nothing leads to, or that leads to nothing.
#[derive(Clone, Copy)]
pub struct Gate {
    pub stretch: u32,
    /// Vehicles a second, at noon.
    pub flow: f64,
    /// Whether the town ends there. Anywhere else, such as at a garage, vehicles come only when nobody looks.
    pub is_at_border: bool,
}

impl Network {
    pub(super) fn find_gates(&mut self, roads: &Roads, extent: &Extent) {
        let mut is_led_to = vec![false; self.stretches.len()];
        self.passages.iter().for_each(|it| is_led_to[it.to as usize] |= it.admits[Gauge::Light]);
        for (number, stretch) in (0..).zip(&mut self.stretches).filter(|it| it.1.highway.is_some()) {
            let lane = &self.lanes[stretch.lane];
            let (Paved::Street(street), for_cars) = (lane.of, lane.usage.is_for_cars()) else { continue };
            let layout = roads.layout(street);
            let start = usize::from(!layout.section.strips[lane.number].is_forward);
            let is_at_border = layout.street.is_cut(start) || !extent.junctions[layout.node(start)];
            let gate = Gate { stretch: number, flow: flow_in_a_lane(layout.street), is_at_border };
            let gauge = if for_cars { Gauge::Light } else { Gauge::Cycle };
            stretch.is_exit = !stretch.exits.clone().any(|it| self.passages[it as usize].admits[gauge]);
            self.entries.extend((for_cars && !is_led_to[number as usize]).then_some(gate));
            self.exits.extend((for_cars && stretch.is_exit).then_some(gate));
        }
        for passage in self.passages.iter_mut().filter(|it| self.stretches[it.to as usize].is_exit) {
            passage.exit_length += BEYOND_EXIT_M;
        }
    }
}

/// In vehicles a second.
fn flow_in_a_lane(street: &Street) -> f64 {
    let an_hour = match street.highway() {
        Highway::Motorway => 800.0,
        Highway::Trunk if street.is_expressway() => 500.0,
        Highway::Trunk => 200.0,
        Highway::Primary => 160.0,
        Highway::Secondary => 120.0,
        Highway::Tertiary => 80.0,
        Highway::Residential => 25.0,
        _ => 4.0,
    };
    an_hour / 3600.0 * if street.is_slip_road() { SLIP_ROAD_SHARE } else { 1.0 }
}
