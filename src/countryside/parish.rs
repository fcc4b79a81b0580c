//! The lanes and homesteads that one way out of town serves. A parish keeps within its own territory, so it needs to
//! know nothing of the others.

use super::exit::Exit;
use super::homestead::Homestead;
use super::land::Land;
use super::lane::{Lane, LaneKind, Start};
use super::route::Routes;
use super::territory::Territory;
use crate::city::{KERB_HEIGHT_M, VERGE_WIDTH_M};
use crate::config::Pair;
use crate::geom::{Bounds, Point, Polygon, boolean, line, smoothstep};
use std::sync::Arc;

/// Between a lane's paving and the middle of its hedges.
pub const LANE_VERGE_M: f64 = 1.9;
const LONGEST_ROAD_M: f64 = 2600.0;
const BYWAY_LENGTH_M: Pair = Pair(80.0, 260.0);
const TRACK_LENGTH_M: Pair = Pair(70.0, 620.0);
const STATIONS_BETWEEN_TRACKS: usize = 34;
const FARMS_APART_M: f64 = 190.0;
/// Cottages thin out over this distance from the districts.
const RIBBON_M: f64 = 300.0;
/// A road's last stations are its hamlet.
const HAMLET_STATIONS: usize = 30;

pub struct Parish {
    pub lanes: Vec<Lane>,
    pub homesteads: Vec<Arc<Homestead>>,
    /// What the lanes and their verges take from the fields.
    pub corridors: Vec<Polygon>,
}

struct Settlers<'a> {
    land: &'a Land,
    territory: Territory,
    lanes: Vec<Lane>,
    homesteads: Vec<Homestead>,
}

impl Parish {
    pub fn settle(land: &Land, territory: Territory, exits: &[Exit]) -> Self {
        let own: Vec<&Exit> = exits.iter().filter(|exit| territory.depth(exit.start.at.truncate()) > 8.0).collect();
        let mut settlers = Settlers { land, territory, lanes: Vec::new(), homesteads: Vec::new() };
        own.into_iter().for_each(|exit| settlers.leave_town(exit));
        // Tracks join the list as it is gone through, and get tracks of their own.
        let mut next = 0;
        while next < settlers.lanes.len() {
            settlers.branch_from(next);
            next += 1;
        }
        (0..settlers.lanes.len()).for_each(|lane| settlers.line_lane(lane));
        settlers.line_outskirts();

        let Settlers { mut lanes, mut homesteads, .. } = settlers;
        let corridor = |lane: &Lane| {
            let half = lane.kind.half_width() + LANE_VERGE_M;
            boolean::union(line::ribbon(&line::simplify(&lane.line(), 0.25), half, half))
        };
        let corridors = lanes.iter().flat_map(corridor).collect();
        lanes.extend(homesteads.iter_mut().filter_map(|homestead| homestead.drive.take()));
        Self { lanes, homesteads: homesteads.into_iter().map(Arc::new).collect(), corridors }
    }
}

impl Settlers<'_> {
    /// The first exit that leads anywhere gets the road.
    fn leave_town(&mut self, exit: &Exit) {
        let luck = self.land.seed_at("length", exit.start.at.truncate()).unit();
        let has_road = self.lanes.iter().any(|lane| lane.kind == LaneKind::Road);
        let longest = (self.land.reach * (0.9 + 0.3 * luck)).min(LONGEST_ROAD_M);
        if !has_road && self.lay(LaneKind::Road, exit.start, longest / 4.0, longest) {
            return;
        }
        let (kind, lengths) =
            if exit.is_off_a_road { (LaneKind::Track, TRACK_LENGTH_M) } else { (LaneKind::Byway, BYWAY_LENGTH_M) };
        self.lay(kind, exit.start, 30.0, lengths.at(luck * luck));
    }

    fn branch_from(&mut self, lane: usize) {
        let count = self.lanes[lane].stations.len();
        for station in (STATIONS_BETWEEN_TRACKS..count.saturating_sub(12)).step_by(STATIONS_BETWEEN_TRACKS) {
            let around = &self.lanes[lane].stations[station - 3..=station + 3];
            let mut random = self.land.seed_at("track", around[3].at.truncate()).stream();
            let chance = if self.lanes[lane].kind == LaneKind::Road { 0.9 } else { 0.5 };
            if !random.chance(chance) || around.iter().any(|it| it.is_bridge) {
                continue;
            }
            let (side, longest) = (random.pick(&[1.0, -1.0]), TRACK_LENGTH_M.at(random.unit()));
            for side in [side, -side] {
                if self.lay(LaneKind::Track, self.lanes[lane].turning(station, side), 45.0, longest) {
                    break;
                }
            }
        }
    }

    /// Lays a lane and the homestead at its end, or neither.
    fn lay(&mut self, kind: LaneKind, start: Start, shortest: f64, longest: f64) -> bool {
        let routes = Routes::search(self.land, &self.territory, start, longest);
        let try_course = |course: Vec<Point>| {
            let lane = Lane::graded(kind, start, &course, self.land).filter(|lane| self.is_clear(lane))?;
            Some((self.destination(&lane)?, lane))
        };
        let found = routes.courses(shortest).find_map(try_course);
        let Some((homestead, lane)) = found else { return false };
        self.territory.take_lane(&lane);
        self.lanes.push(lane);
        self.add(homestead);
        true
    }

    /// Of all else, and of itself.
    fn is_clear(&self, lane: &Lane) -> bool {
        const APART_M: f64 = 12.0;
        let points = lane.line();
        let is_clear = |(i, &point): (usize, &Point)| {
            self.territory.clearance(point) > (2.0 * i as f64 - 1.0).min(6.0)
                && points[..i.saturating_sub(5)].iter().all(|other| other.distance_squared(point) > APART_M * APART_M)
        };
        points.iter().enumerate().all(is_clear)
    }

    /// A farm, or where there is no room for one, a cottage.
    fn destination(&self, lane: &Lane) -> Option<Homestead> {
        let (end, approach) = (lane.end(), lane.line());
        let is_crowded =
            |other: &Homestead| other.yard.is_some() && other.centre.distance(end.at.truncate()) < FARMS_APART_M;
        if lane.kind == LaneKind::Track && self.homesteads.iter().any(is_crowded) {
            return None;
        }
        let fits = |homestead: &Homestead| {
            let plot = &homestead.plot.outline;
            self.territory.has_room_for(plot) && plot.distance_to_line(&approach[..approach.len() - 2]) > 5.0
        };
        let farm = if lane.kind == LaneKind::Byway { None } else { Homestead::farm(end, self.land) };
        farm.filter(fits).or_else(|| Homestead::cottage(end, LANE_VERGE_M, self.land).filter(fits))
    }

    fn line_lane(&mut self, lane: usize) {
        let (kind, count) = (self.lanes[lane].kind, self.lanes[lane].stations.len());
        for station in (3..count - 1).step_by(2).filter(|_| kind != LaneKind::Track) {
            let is_in_hamlet = kind == LaneKind::Road && station + HAMLET_STATIONS > count;
            for side in [1.0, -1.0] {
                let gate = self.lanes[lane].turning(station, side);
                let chance = if is_in_hamlet { 0.5 } else { self.cottage_chance(gate.at.truncate()) };
                self.try_cottage(gate, chance);
            }
        }
    }

    /// Cottages that face the city's outermost streets and its roads, from the open side.
    fn line_outskirts(&mut self) {
        const STEP_M: f64 = 11.0;
        let land = self.land;
        for i in land.outskirts_index.near(Bounds::around(self.territory.centre, self.territory.radius)) {
            let street = &land.outskirts[i];
            if !street.class.carries_cars() {
                continue;
            }
            let points = line::densify(&street.flat_points(), STEP_M);
            let mut last = Point::INFINITY;
            for pair in points.windows(2) {
                let (centre, left) = (pair[0].midpoint(pair[1]), (pair[1] - pair[0]).normalize_or_zero().perp());
                if centre.distance(last) < 0.7 * STEP_M || self.territory.depth(centre) < 0.0 {
                    continue;
                }
                last = centre;
                for heading in [left, -left] {
                    self.try_facing_street(centre + heading * (street.width / 2.0 + VERGE_WIDTH_M), heading);
                }
            }
        }
    }

    fn try_facing_street(&mut self, near_edge: Point, heading: Point) {
        let (from_town, outward) = self.land.town.nearest(near_edge);
        if from_town.abs() > 1.0 || outward.dot(heading) < 0.97 {
            return;
        }
        let edge = near_edge - outward * (from_town + 0.1);
        let height = |left: f64| self.land.paving.height(edge + outward.perp() * left) + KERB_HEIGHT_M - 0.02;
        let tilt = (height(1.0) - height(-1.0)) / 2.0;
        let gate = Start { at: edge.extend(height(0.0)), heading: outward, tilt, is_on_a_street: true };
        self.try_cottage(gate, self.cottage_chance(edge));
    }

    /// They stand in clumps, which are many near the districts and few beyond.
    fn cottage_chance(&self, point: Point) -> f64 {
        let clump = self.land.noise("cottages", point, 160.0);
        let nearness = smoothstep(RIBBON_M.min(self.land.reach), 0.0, self.land.from_districts(point));
        nearness * (0.15 + 0.7 * smoothstep(-0.35, 0.1, clump)) + 0.3 * smoothstep(0.4, 0.6, clump)
    }

    fn try_cottage(&mut self, gate: Start, chance: f64) {
        if self.land.seed_at("cottage", gate.at.truncate()).unit() >= chance {
            return;
        }
        // Inside a bend, it may fit if it stands back.
        let mut cottages =
            [0.25, 3.0].into_iter().filter_map(|more| Homestead::cottage(gate, LANE_VERGE_M + more, self.land));
        if let Some(cottage) = cottages.find(|cottage| self.territory.has_room_for(&cottage.plot.outline)) {
            self.add(cottage);
        }
    }

    fn add(&mut self, homestead: Homestead) {
        self.territory.take_plot(&homestead.plot.outline);
        self.homesteads.push(homestead);
    }
}
