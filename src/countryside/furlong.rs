//! A furlong is a group of fields: one cell of a bent Voronoi diagram. The town, lanes, homesteads and woods are taken
//! out of it, and the rest is halved again and again, along and across the contours or the nearest lane.

use super::Countryside;
use super::crop::{Crop, Parcel, Situation};
use super::land::{ABOVE_SEA_M, Land};
use crate::config::Pair;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, contour, convex, lattice, line, ring, smoothstep};
use crate::noise::{Seed, perlin};
use glam::IVec2;
use std::sync::{Arc, OnceLock};

pub const FURLONG_M: f64 = 360.0;
/// Beside the town and far from it, in square metres.
const FIELD_AREA_M2: Pair = Pair(2000.0, 17_000.0);
const SMALLEST_PARCEL_M2: f64 = 120.0;
const NARROWEST_FIELD_M: f64 = 7.0;
/// As rise over run. Steeper land is wooded, as is a strip beside water.
const STEEPEST_FIELD: f64 = 0.46;
pub const WATERSIDE_M: f64 = 11.0;
/// On gentler slopes, fields ignore the contours.
const LEAST_SLOPE: f64 = 0.03;

pub struct Furlong {
    outline: Vec<Point>,
    pub bounds: Bounds,
    seed: Seed,
    parcels: OnceLock<Vec<Arc<Parcel>>>,
}

impl Furlong {
    pub fn new(cell: IVec2, seed: Seed) -> Self {
        let seed = seed.named("furlongs");
        let site = |cell: IVec2| {
            let jitter = Point::from([0, 1].map(|axis| seed.at(cell).numbered(axis).unit()));
            (cell.as_dvec2() + 0.1 + 0.8 * jitter) * FURLONG_M
        };
        let own = site(cell);
        let mut shape = Bounds::around(own, 1.5 * FURLONG_M).corners();
        for other in (0..25).filter(|&i| i != 12).map(|i| site(cell + IVec2::new(i % 5, i / 5) - 2)) {
            shape = convex::clip(&shape, own.midpoint(other), (other - own).perp());
        }
        let bent =
            |point: Point| point + Point::from([0, 1].map(|axis| perlin(seed.numbered(axis), point / 230.0))) * 34.0;
        let outline: Vec<Point> = line::densify(&ring::closed(&shape), 24.0).into_iter().skip(1).map(bent).collect();
        Self { bounds: Bounds::of(&outline), outline, seed: seed.at(cell), parcels: OnceLock::new() }
    }

    pub fn parcels(&self, country: &Countryside) -> &[Arc<Parcel>] {
        self.parcels.get_or_init(|| if country.may_touch(self.bounds) { self.enclose(country) } else { Vec::new() })
    }

    fn enclose(&self, country: &Countryside) -> Vec<Arc<Parcel>> {
        let (land, window) = (&country.land, self.bounds.grown(10.0));
        let parishes = country.parishes_near(window);
        let town = rings(&land.town.areas).map(|ring| ring::abridged(ring, window)).filter(|ring| ring.len() > 2);
        let town = boolean::offset(&boolean::intersection(town, [window.corners()]), 1.2, Corner::Round);
        let plots = parishes.iter().flat_map(|parish| &parish.homesteads).map(|homestead| &homestead.plot.outline);
        let taken =
            parishes.iter().flat_map(|parish| &parish.corridors).chain(plots).filter(|it| it.bounds().meets(window));
        let open = boolean::difference([&self.outline], rings(taken.chain(&town)));
        if open.is_empty() {
            return Vec::new();
        }
        let waste = waste(land, self.bounds);
        let farmed = boolean::difference(rings(&open), rings(&waste));
        let cores = boolean::offset(&farmed, -NARROWEST_FIELD_M / 2.0, Corner::Sharp);

        let lanes = parishes
            .iter()
            .flat_map(|parish| &parish.lanes)
            .filter(|lane| lane.stations.len() > 4 && lane.bounds.meets(window));
        let lanes = lanes.map(|lane| line::simplify(&lane.line(), 5.0)).collect();
        let mut enclosure =
            Enclosure { land, lanes, axis: crate::geom::heading(6.3 * self.seed.unit()), parcels: Vec::new() };
        for piece in boolean::offset(&cores, NARROWEST_FIELD_M / 2.0, Corner::Sharp) {
            enclosure.divide(piece.simplified(0.25), 0);
        }
        for wood in boolean::intersection(rings(&open), rings(&waste)) {
            let seed = land.seed_at("wood", wood.outer[0]);
            enclosure.parcels.push(Parcel::new(wood.simplified(0.25), Crop::Wood, Point::X, seed, land).into());
        }
        enclosure.parcels
    }
}

/// What is too steep or too wet to farm.
fn waste(land: &Land, area: Bounds) -> Vec<Polygon> {
    const CELL_M: f64 = 14.0;
    const SMALLEST_M2: f64 = 700.0;
    let terrain = &land.terrain;
    let unfitness = |easts: &[f64], norths: &[f64]| {
        let moved = |line: &[f64], by: f64| -> Vec<f64> { line.iter().map(|it| it + by).collect() };
        let [west, east] = [-CELL_M, CELL_M].map(|by| terrain.elevations(&moved(easts, by), norths));
        let [south, north] = [-CELL_M, CELL_M].map(|by| terrain.elevations(easts, &moved(norths, by)));
        let at = |(i, (point, elevation)): (usize, (Point, f64))| {
            let slope = Point::new(east[i] - west[i], north[i] - south[i]).length() / (2.0 * CELL_M);
            let waterside = 1.0 - terrain.ground_over(point, elevation, 1.0).shore / WATERSIDE_M;
            let seaside = terrain.sea_level().map_or(-1.0, |level| (level + ABOVE_SEA_M + 1.0 - elevation) / 3.0);
            (slope / STEEPEST_FIELD - 1.0).max(waterside).max(seaside)
        };
        lattice(easts, norths).zip(terrain.elevations(easts, norths)).enumerate().map(at).collect()
    };
    let mut waste = contour::positive_part(area.cells(CELL_M * f64::from(contour::TILE_CELLS)), CELL_M, unfitness);
    waste.retain(|part| part.area() > SMALLEST_M2);
    waste
}

struct Enclosure<'a> {
    land: &'a Land,
    lanes: Vec<Vec<Point>>,
    /// The way that fields lie where nothing else decides.
    axis: Point,
    parcels: Vec<Arc<Parcel>>,
}

impl Enclosure<'_> {
    fn divide(&mut self, piece: Polygon, depth: usize) {
        const DEEPEST: usize = 12;
        /// Fields are this much longer with the grain than across it.
        const ELONGATION: f64 = 1.45;
        let area = piece.area();
        if area < SMALLEST_PARCEL_M2 {
            return;
        }
        let centre = piece.inner_point();
        let (seed, radius) = (self.land.seed_at("parcel", centre), area.sqrt() / 2.0);
        let corners = || piece.outer.iter().copied().step_by(2);
        let beyond_fringe = corners().map(|it| self.land.fringe.at(it).beyond).fold(f64::INFINITY, f64::min);
        let slope = self.land.gradient(centre).length();
        let usual = FIELD_AREA_M2.at(smoothstep(-90.0, 340.0, beyond_fringe)) / (1.0 + 3.0 * slope.min(0.3));
        let (grain, follows_contours) = self.grain(centre, radius);
        let extent = Bounds::in_frame(&piece.outer, grain);
        let is_straggling = extent.size().element_product() > 2.6 * area && extent.size().max_element() > 90.0;
        if depth == DEEPEST || area < usual * (0.9 + 1.5 * seed.named("size").unit()) && !is_straggling {
            let is_by_water = corners().any(|it| self.land.shore_distance(it) < WATERSIDE_M + 6.0);
            let crop = Crop::choose(self.land, Situation { centre, beyond_fringe, is_by_water }, seed);
            self.parcels.extend(crop.map(|crop| Parcel::new(piece, crop, grain, seed, self.land).into()));
            return;
        }
        let way = if extent.size().x > ELONGATION * extent.size().y { grain.perp() } else { grain };
        let cutter = self.left_of_cut(&piece, way, follows_contours.then_some(way == grain), seed);
        let halves = [boolean::intersection(piece.rings(), [&cutter]), boolean::difference(piece.rings(), [&cutter])];
        halves.into_iter().flatten().for_each(|half| self.divide(half, depth + 1));
    }

    /// The way that a field lies, and whether that is along the contours.
    fn grain(&self, centre: Point, radius: f64) -> (Point, bool) {
        let (gradient, lanes) = (self.land.gradient(centre), self.lanes.iter().map(|lane| line::nearest(lane, centre)));
        let lane = lanes.min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|lane| lane.distance < 1.5 * radius);
        let (from_town, outward) = self.land.town.nearest(centre);
        match lane {
            Some(lane) if gradient.length() < 5.0 * LEAST_SLOPE => (lane.direction.perp(), false),
            _ if gradient.length() > LEAST_SLOPE => (gradient.normalize().perp(), true),
            _ if from_town < 1.5 * radius => (outward, false),
            _ => (self.axis, false),
        }
    }

    /// All that is left of a line through a piece. The line bends along the contours or down the slope, if either.
    fn left_of_cut(&self, piece: &Polygon, way: Point, is_level: Option<bool>, seed: Seed) -> Vec<Point> {
        const STEP_M: f64 = 20.0;
        const MOST_SWERVE: f64 = 0.6;
        let extent = Bounds::in_frame(&piece.outer, way);
        let through = extent.min + extent.size() * Point::new(0.5, 0.36 + 0.28 * seed.named("cut").unit());
        let skew = 0.3 * (seed.named("skew").unit() - 0.5);
        let trace = |sign: f64| {
            let (mut at, mut swerve, mut points) = (through, skew, Vec::new());
            while (at.x - through.x).abs() < extent.size().x / 2.0 + 1.0 {
                let here = way.rotate(at);
                let wanted = match is_level {
                    Some(is_level) => {
                        let uphill = self.land.gradient(here);
                        let course = if is_level { uphill.perp() } else { uphill };
                        way.perp_dot(course) * way.dot(course) / (way.dot(course).powi(2) + 1e-4)
                    }
                    None => skew + 0.25 * self.land.noise("bends", here, 190.0),
                };
                swerve = swerve.midpoint(wanted.clamp(-MOST_SWERVE, MOST_SWERVE));
                at += Point::new(1.0, swerve) * STEP_M * sign;
                points.push(at);
            }
            points
        };
        let mut cut: Vec<Point> = trace(-1.0).into_iter().rev().chain([through]).chain(trace(1.0)).collect();
        let beyond = extent.max.y + extent.size().x + STEP_M;
        cut.extend([cut[cut.len() - 1].with_y(beyond), cut[0].with_y(beyond)]);
        cut.into_iter().map(|at| way.rotate(at)).collect()
    }
}
