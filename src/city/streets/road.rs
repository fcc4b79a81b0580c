//! Roads between districts that lie apart: the fewest that join them all, each on a least-cost path.

use super::hairpin;
use crate::city::plan::StreetClass;
use crate::city::plan::network::{Arm, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::{Site, neighbours};
use crate::geom::{Bounds, Point, SpatialIndex, line, ring};
use crate::terrain::Terrain;
use glam::IVec2;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A road keeps this far from outlines, apart from at its ends.
const CLEARANCE_M: f64 = 35.0;
/// A shorter road than this is straight.
const SHORTEST_WINDING_M: f64 = 160.0;
/// What a metre of bridge costs, in metres of level road.
const BRIDGE_COST: f64 = 6.0;
const LONGEST_INLAND_STEP_M: f64 = 250.0;

pub fn join_distant(sites: &[Site], districts: &[&Network], terrain: &Terrain, max_grade: f64) -> Vec<TemporalStreet> {
    let surveyor = Surveyor::new(sites, terrain, max_grade);
    let road = |&(a, b, shortest): &(usize, usize, [Point; 2])| {
        let gate = |site: usize, [own, other]: [Point; 2]| match sites[site].spec.is_open() {
            true => Some(Gate { at: own, outward: (other - own).normalize() }),
            false => gate(&sites[site], districts[site], other),
        };
        let (from, to) = (gate(a, shortest), gate(b, [shortest[1], shortest[0]]));
        let route = from.zip(to).and_then(|(from, to)| match shortest[0].distance(shortest[1]) {
            ..SHORTEST_WINDING_M if sites[b].spec.is_open() => None,
            ..SHORTEST_WINDING_M => Some(vec![from.at, ring::closest(&sites[b].outline, from.at)]),
            _ => surveyor.route(from, to),
        });
        let route = route.filter(|route| surveyor.stays_outside(route)).unwrap_or(shortest.to_vec());
        Profile::ROAD.along(if sites[a].version == 1 { route } else { surveyor.with_hairpins(&route) })
    };
    neighbours::spanning_tree(sites).par_iter().map(road).collect()
}

/// A road between two given points, around the districts.
pub fn between(sites: &[Site], ends: [Point; 2], terrain: &Terrain, max_grade: f64) -> Vec<Point> {
    if ends[0].distance(ends[1]) < SHORTEST_WINDING_M {
        return ends.to_vec();
    }
    let (surveyor, outward) = (Surveyor::new(sites, terrain, max_grade), (ends[1] - ends[0]).normalize());
    let route = surveyor.route(Gate { at: ends[0], outward }, Gate { at: ends[1], outward: -outward });
    surveyor.with_hairpins(&route.filter(|route| surveyor.stays_outside(route)).unwrap_or(ends.to_vec()))
}

/// A junction on a ring avenue where a road may start.
#[derive(Clone, Copy)]
struct Gate {
    at: Point,
    outward: Point,
}

/// The junction that leads most directly to `goal`. One that carries an avenue on is worth a detour.
fn gate(site: &Site, network: &Network, goal: Point) -> Option<Gate> {
    const AVENUE_DETOUR_M: f64 = 120.0;
    let outline = ring::closed(&site.outline);
    let candidate = |(arms, &at): (Vec<Arm>, &Point)| {
        let profiles = || arms.iter().map(|arm| network.edges[arm.edge].profile);
        profiles().find(|profile| profile.role == Role::Ring && arms.len() > 2)?;
        let outward = -line::nearest(&outline, at).direction.perp();
        let has_avenue = profiles().any(|profile| profile.role != Role::Ring && profile.class == StreetClass::Avenue);
        let turning = (1.0 - outward.dot((goal - at).normalize_or_zero())) * 2.0 * CLEARANCE_M;
        Some((at.distance(goal) + turning - if has_avenue { AVENUE_DETOUR_M } else { 0.0 }, Gate { at, outward }))
    };
    let candidates = network.arms().into_iter().zip(&network.nodes).filter_map(candidate);
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, gate)| gate)
}

struct Surveyor<'a> {
    sites: &'a [Site],
    index: SpatialIndex,
    terrain: &'a Terrain,
    max_grade: f64,
}

impl<'a> Surveyor<'a> {
    fn new(sites: &'a [Site], terrain: &'a Terrain, max_grade: f64) -> Self {
        let index = SpatialIndex::of_bounds(500.0, sites.iter().map(|site| site.bounds.grown(CLEARANCE_M)));
        Self { sites, index, terrain, max_grade }
    }

    fn is_near_a_district(&self, point: Point, reach: f64) -> bool {
        self.index.at(point).map(|i| &self.sites[i]).any(|site| {
            site.bounds.distance_to(point) <= reach.max(0.0) && ring::signed_distance(&site.outline, point) < reach
        })
    }

    fn stays_outside(&self, route: &[Point]) -> bool {
        !line::densify(route, 1.0).into_iter().any(|point| self.is_near_a_district(point, -0.1))
    }

    /// Winds each stretch that is too steep, where there is room.
    fn with_hairpins(&self, route: &[Point]) -> Vec<Point> {
        const STRETCH_M: f64 = 85.0;
        const EARTHWORKS_M: f64 = 2.0;
        let (points, gap) = (line::densify(route, STRETCH_M / 4.0), hairpin::leg_gap(Profile::ROAD));
        let (mut wound, mut first, mut side) = (vec![route[0]], 0, 1.0);
        while first + 1 < points.len() {
            let mut later = first + 1..points.len();
            let last = later.find(|&i| points[i].distance(points[first]) > STRETCH_M).unwrap_or(points.len() - 1);
            let ends = [points[first], points[last]];
            let rise = (self.terrain.elevation(ends[0]) - self.terrain.elevation(ends[1])).abs();
            let length = (rise - EARTHWORKS_M) / self.max_grade;
            let is_free = |hairpin: &Vec<Point>| {
                let others = [&wound[wound.len().saturating_sub(120)..], &points[last..points.len().min(last + 30)]];
                line::densify(hairpin, 4.0).into_iter().all(|at| {
                    let room = gap.min(0.7 * at.distance(ends[0]).min(at.distance(ends[1])));
                    !self.is_near_a_district(at, (2.0 * room).min(CLEARANCE_M) - 0.1)
                        && self.terrain.water_depth(at) < 0.0
                        && others.iter().all(|other| line::nearest(other, at).distance >= room)
                })
            };
            let lengths =
                [length, 0.6 * length].into_iter().filter(|&length| length > 1.1 * line::length(&points[first..=last]));
            let mut tries = lengths
                .flat_map(|length| [side, -side].map(|side| hairpin::wind(ends, length, side, Profile::ROAD)))
                .flatten();
            let stretch = tries.find(is_free).unwrap_or(points[first..=last].to_vec());
            wound.extend(&stretch[1..]);
            (first, side) = (last, -side);
        }
        wound
    }

    /// A* over a lattice, with knight's moves for gentler bends.
    fn route(&self, from: Gate, to: Gate) -> Option<Vec<Point>> {
        let span = from.at.distance(to.at);
        let cell_size = (span / 120.0).max(20.0);
        let [start, goal] = [from, to].map(|gate| gate.at + gate.outward * (CLEARANCE_M + cell_size));
        let window = Bounds::of(&[start, goal]).grown((span * 0.4).clamp(200.0, 20_000.0));
        let point = |cell: IVec2| start + cell.as_dvec2() * cell_size;
        let moves = [IVec2::X, IVec2::ONE, IVec2::new(2, 1), IVec2::new(1, 2)]
            .map(|step| [step, step.perp(), -step, -step.perp()])
            .concat();

        // For each cell reached: the cost so far, and the cell before.
        let mut reached: HashMap<IVec2, (f64, IVec2)> = HashMap::from([(IVec2::ZERO, (0.0, IVec2::ZERO))]);
        let mut queue = BinaryHeap::from([Reverse((0, [0, 0]))]);
        let mut last = loop {
            let cell = IVec2::from(queue.pop()?.0.1);
            if point(cell).distance(goal) < 1.5 * cell_size {
                break cell;
            }
            for next in moves.iter().map(|&step| cell + step).filter(|&next| window.contains(point(next))) {
                let cost = reached[&cell].0 + self.cost(point(cell), point(next));
                if reached.get(&next).is_none_or(|known| cost < known.0)
                    && !self.is_near_a_district(point(next), CLEARANCE_M)
                {
                    reached.insert(next, (cost, cell));
                    queue.push(Reverse((((cost + point(next).distance(goal)) * 100.0) as u64, next.to_array())));
                }
            }
        };
        let mut backwards = vec![goal];
        while last != IVec2::ZERO {
            last = reached[&last].1;
            backwards.push(point(last));
        }
        let between = line::simplify(&line::reversed(&backwards), 0.8 * cell_size);
        Some(line::smooth(&[&[from.at], &between[..], &[to.at]].concat(), 4))
    }

    fn cost(&self, from: Point, to: Point) -> f64 {
        let length = from.distance(to);
        // Steps too long to see a lake skip the work of laying lakes out.
        let is_wet = match length {
            ..LONGEST_INLAND_STEP_M => self.terrain.water_depth(to) > 0.0,
            _ => self.terrain.sea_level().is_some_and(|sea| self.terrain.elevation(to) < sea),
        };
        if is_wet {
            return length * BRIDGE_COST;
        }
        let steepness = (self.terrain.elevation(to) - self.terrain.elevation(from)).abs() / length / self.max_grade;
        length * (1.0 + (steepness * steepness).min(BRIDGE_COST))
    }
}
