//! A parish while it is being laid out: what it has so far, and where there is room for more.

use super::homestead::Homestead;
use super::land::Land;
use super::lane::{Lane, LaneKind};
use super::territory::Territory;
use crate::geom::Point;

/// Between a lane's paving and the middle of its hedges.
pub const LANE_VERGE_M: f64 = 1.9;
const FARMS_APART_M: f64 = 190.0;

pub struct Settlement<'a> {
    pub land: &'a Land,
    pub territory: Territory,
    pub lanes: Vec<Lane>,
    pub homesteads: Vec<Homestead>,
}

impl Settlement<'_> {
    /// Adds a lane and the homestead at its end, or neither.
    pub fn try_dead_end(&mut self, lane: Lane) -> bool {
        if !self.is_clear(&lane) {
            return false;
        }
        let Some(homestead) = self.destination(&lane) else { return false };
        self.add_lane(lane);
        self.add_homestead(homestead);
        true
    }

    pub fn try_homestead(&mut self, homestead: Homestead) -> bool {
        let fits = self.has_room_for(&homestead);
        if fits {
            self.add_homestead(homestead);
        }
        fits
    }

    pub fn add_lane(&mut self, lane: Lane) {
        self.territory.take_lane(&lane);
        self.lanes.push(lane);
    }

    fn add_homestead(&mut self, homestead: Homestead) {
        self.territory.take_plot(&homestead.plot.outline);
        self.homesteads.push(homestead);
    }

    fn has_room_for(&self, homestead: &Homestead) -> bool {
        self.territory.has_room_for(&homestead.plot.outline) && homestead.suits(self.land)
    }

    /// Of all else, and of itself.
    fn is_clear(&self, lane: &Lane) -> bool {
        const APART_M: f64 = 12.0;
        let (points, room) = (lane.line(), lane.kind.half_width() + 3.5);
        let is_clear = |(i, &point): (usize, &Point)| {
            self.territory.clearance(point) > (2.0 * i as f64 - 1.0).min(room)
                && points[..i.saturating_sub(5)].iter().all(|other| other.distance_squared(point) > APART_M * APART_M)
        };
        points.iter().enumerate().all(is_clear)
    }

    /// A farm, or in the fringe and where there is no room for one, a cottage.
    fn destination(&self, lane: &Lane) -> Option<Homestead> {
        let (end, approach) = (lane.end(), lane.line());
        let is_crowded =
            |other: &Homestead| other.is_farm() && other.centre.distance(end.at.truncate()) < FARMS_APART_M;
        if lane.kind == LaneKind::Track && self.homesteads.iter().any(is_crowded) {
            return None;
        }
        let fits = |homestead: &Homestead| {
            homestead.plot.outline.distance_to_line(&approach[..approach.len() - 2]) > 5.0
                && self.has_room_for(homestead)
        };
        if matches!(lane.kind, LaneKind::Road | LaneKind::Track) {
            let farm = Homestead::farm(end, self.land);
            if fits(&farm) {
                return Some(farm);
            }
        }
        Some(Homestead::cottage(end, LANE_VERGE_M, self.land)).filter(fits)
    }
}
