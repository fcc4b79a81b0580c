//! The lanes and homesteads that one way out of town serves. A parish keeps within its own territory, so it needs to
//! know nothing of the others.

use super::exit::Exit;
use super::homestead::Homestead;
use super::land::Land;
use super::lane::{Lane, LaneKind};
use super::settlement::{LANE_VERGE_M, Settlement};
use super::territory::Territory;
use super::{frontage, roads, side_streets};
use crate::geom::{Point, Polygon, boolean, line};
use glam::DVec3;
use std::sync::Arc;

const STATIONS_BETWEEN_LAMPS: usize = 6;

pub struct Parish {
    pub lanes: Vec<Lane>,
    pub homesteads: Vec<Arc<Homestead>>,
    pub lamps: Vec<Lamp>,
    /// What the lanes and their verges take from the fields.
    pub corridors: Vec<Polygon>,
}

#[derive(Debug, Clone, Copy)]
pub struct Lamp {
    pub foot: DVec3,
    /// The way to its lane.
    pub heading: Point,
    pub kind: LaneKind,
    pub district: usize,
}

impl Parish {
    pub fn settle(land: &Land, territory: Territory, exits: &[Exit]) -> Self {
        let exits = territory.own_exits(exits);
        let mut settlement = Settlement { land, territory, lanes: Vec::new(), homesteads: Vec::new() };
        lay_lanes(&mut settlement, &exits);
        let mut lamps = lamps(&settlement);
        frontage::line_outskirts(&mut settlement);
        (0..settlement.lanes.len()).for_each(|lane| frontage::line_lane(&mut settlement, lane));

        let Settlement { mut lanes, mut homesteads, .. } = settlement;
        let corridors = lanes.iter().flat_map(corridor).collect();
        for drive in homesteads.iter_mut().filter_map(|homestead| homestead.drive.take()) {
            lamps.retain(|lamp| lamp.foot.distance(drive.stations[0].at) > 2.5);
            lanes.push(drive);
        }
        Self { lanes, homesteads: homesteads.into_iter().map(Arc::new).collect(), lamps, corridors }
    }
}

fn lay_lanes(settlement: &mut Settlement, exits: &[Exit]) {
    // The first exit that leads anywhere gets the road.
    let road = exits.iter().position(|exit| roads::lay_road(settlement, exit));
    for (_, exit) in exits.iter().enumerate().filter(|&(i, _)| Some(i) != road) {
        let ahead = exit.start.at.truncate() + exit.start.heading * 20.0;
        if !exit.is_off_a_road && settlement.land.fringe.at(ahead).beyond < 0.0 {
            side_streets::lay_dead_end(settlement, exit.start);
        } else {
            roads::lay_track(settlement, exit.start);
        }
    }
    // Branches join the list as it is gone through, and get branches of their own.
    let mut next = 0;
    while next < settlement.lanes.len() {
        if settlement.lanes[next].kind != LaneKind::Track {
            side_streets::branch_streets(settlement, next);
        }
        roads::branch_tracks(settlement, next);
        next += 1;
    }
}

/// On alternate sides of the paved lanes in the fringe, but not where another turns off.
fn lamps(settlement: &Settlement) -> Vec<Lamp> {
    let mut lamps = Vec::new();
    for lane in settlement.lanes.iter().filter(|lane| lane.kind != LaneKind::Track) {
        for (i, station) in lane.stations.iter().skip(3).step_by(STATIONS_BETWEEN_LAMPS).enumerate() {
            let side = if i % 2 == 0 { 1.0 } else { -1.0 };
            let (foot, heading) = (station.beside(side * (station.half_width + 0.15)), -station.left * side);
            if !station.is_bridge
                && settlement.land.fringe.at(foot.truncate()).beyond < 0.0
                && settlement.territory.clearance(foot.truncate() - heading * 2.0) > 1.0
            {
                lamps.push(Lamp { foot, heading, kind: lane.kind, district: lane.district });
            }
        }
    }
    lamps
}

fn corridor(lane: &Lane) -> Vec<Polygon> {
    let half = lane.kind.half_width() + LANE_VERGE_M;
    boolean::union(line::ribbon(&line::simplify(&lane.line(), 0.25), half, half))
}
