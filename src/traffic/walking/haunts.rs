//! Where people stop for a while: on benches, in knots on squares, and along shopping streets.

use crate::city::BlockUse;
use crate::geom::{Bounds, Point, heading, line};
use crate::noise::Random;
use crate::roads::Extent;
use crate::traffic::demand::{LandUse, Places, Purpose};
use crate::traffic::footways::{Footways, is_walkable};
use crate::traffic::{Activity, Footprint, Streetscape};
use foldhash::HashMap;
use glam::IVec2;
use std::f64::consts::TAU;

/// How many visitors each draws, as against one shop.
const SQUARE_M2_A_SHOP: f64 = 10.0;
const PARK_M2_A_SHOP: f64 = 300.0;
const MARKET_DRAW: f64 = 3.0;
const BUILDING_DRAW: f64 = 0.12;
/// One who sits down stands this far before the middle of the seat.
const BEFORE_SEAT_M: f64 = 0.42;
const KNOT_RADIUS_M: f64 = 0.52;
/// One party at most stays in each square of this size.
const PLOT_M: f64 = 2.0;

#[derive(Clone, Copy)]
enum Attraction {
    /// By the number of the block.
    Square(usize),
    Park(usize),
    /// By its door.
    Shop(Point),
    Street(Point),
}

/// A place for one party.
#[derive(Clone, Copy)]
pub struct Haunt {
    pub way: u32,
    pub station: u32,
    pub centre: Point,
    /// The way that a bench faces.
    bench: Option<Point>,
    pub seconds: f64,
}

/// One person's part in a stay.
#[derive(Clone, Copy)]
pub struct Visit {
    pub plot: IVec2,
    /// Where they leave the last way of their route, then a point to pass, and where they stand.
    pub station: u32,
    pub approach: Point,
    pub spot: Point,
    pub facing: Point,
    pub activity: Activity,
    /// How long they have yet to stay.
    pub seconds: f64,
    pub stage: Stage,
}

/// The numbers are of the point that they make for: the station, the approach or the spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Coming,
    Leaving(usize),
    Staying,
    Returning(usize),
}

pub struct Haunts {
    attractions: Places<Attraction>,
    /// How many are in each plot, or on their way there.
    pub visitors: HashMap<IVec2, u32>,
    /// The area of the squares.
    pub squares_m2: f64,
}

impl Haunts {
    pub fn new(scape: &dyn Streetscape, extent: &Extent, land: &LandUse) -> Self {
        let (plan, mut squares_m2, mut all) = (scape.roads().plan(), 0.0, Vec::new());
        for (number, block) in plan.blocks.iter().enumerate().filter(|(_, it)| extent.meets(it.outline.bounds())) {
            let (area, middle) = (block.cores.iter().map(|it| it.area()).sum::<f64>(), block.outline.bounds().centre());
            match block.land_use {
                BlockUse::Square => {
                    squares_m2 += area;
                    let bustle = if plan.markets.contains(&block.id) { MARKET_DRAW } else { 1.0 };
                    all.push((Attraction::Square(number), middle, bustle * area / SQUARE_M2_A_SHOP));
                }
                BlockUse::Park => all.push((Attraction::Park(number), middle, area / PARK_M2_A_SHOP)),
                _ => {}
            }
        }
        for &(building, _) in &land.buildings {
            let door = plan.buildings[building].door.truncate();
            all.push((Attraction::Shop(door), door, scape.shop_share(building).powi(2)));
            all.push((Attraction::Street(door), door, BUILDING_DRAW));
        }
        let attractions = Places::new(1000.0, all.into_iter().map(|(it, point, draw)| (it, point, [draw; 2])));
        Self { attractions, visitors: HashMap::default(), squares_m2 }
    }

    /// A free one for a party of this size, if the place that it tries has any.
    pub fn pick(
        &self,
        size: usize,
        footways: &Footways,
        scape: &dyn Streetscape,
        random: &mut Random,
    ) -> Option<Haunt> {
        let attraction = self.attractions.pick(Purpose::Work, random)?;
        let tries = if matches!(attraction, Attraction::Square(_)) { 12 } else { 1 };
        (0..tries).find_map(|_| self.try_at(attraction, size, &Survey { footways, scape }, random))
    }

    fn try_at(&self, attraction: Attraction, size: usize, survey: &Survey, random: &mut Random) -> Option<Haunt> {
        let within = |block: usize, random: &mut Random| {
            let block = &survey.scape.roads().plan().blocks[block];
            let bounds = block.outline.bounds();
            let mut points = (0..6).map(|_| bounds.min + bounds.size() * Point::new(random.unit(), random.unit()));
            points.find(|&point| block.cores.iter().any(|core| core.contains(point)))
        };
        let haunt = match attraction {
            Attraction::Square(block) if size > 2 || random.chance(if size == 2 { 0.75 } else { 0.45 }) => {
                survey.on_square(within(block, random)?)
            }
            Attraction::Square(block) => survey.on_bench(within(block, random)?, Survey::ACROSS_SQUARE_M, random),
            Attraction::Shop(door) if size > 1 => survey.by_the_way(door, random),
            _ if size > 2 => None,
            Attraction::Park(block) => survey.on_bench(within(block, random)?, 10.0, random),
            Attraction::Shop(door) | Attraction::Street(door) => survey.on_bench(door, 4.0, random),
        }?;
        let is_free = !Bounds::around(haunt.centre, 1.2).cells(PLOT_M).any(|plot| self.visitors.contains_key(&plot));
        is_free.then(|| Haunt { seconds: haunt.seconds * random.between(0.4, 1.6), ..haunt })
    }

    pub fn leave(&mut self, plot: IVec2) {
        self.visitors.entry(plot).and_modify(|count| *count -= 1);
        if self.visitors.get(&plot) == Some(&0) {
            self.visitors.remove(&plot);
        }
    }
}

impl Haunt {
    /// That of one of a party. `turn` is the party's own angle.
    pub fn visit(&self, member: usize, size: usize, turn: f64) -> Visit {
        const SEAT_M: f64 = 0.7;
        let inward = heading(turn + TAU * member as f64 / size as f64);
        let (spot, facing, activity) = match self.bench {
            Some(facing) => {
                let aside = if size == 1 { 0.4 * inward.x } else { SEAT_M * (member as f64 - 0.5) };
                (self.centre + facing * BEFORE_SEAT_M + facing.perp() * aside, facing, Activity::Sitting)
            }
            None => (
                self.centre - inward * KNOT_RADIUS_M,
                inward,
                if size > 1 { Activity::Talking } else { Activity::Walking },
            ),
        };
        Visit {
            plot: (self.centre / PLOT_M).floor().as_ivec2(),
            station: self.station,
            approach: spot + self.bench.unwrap_or_default() * 0.45,
            spot,
            facing,
            activity,
            seconds: self.seconds,
            stage: Stage::Coming,
        }
    }
}

impl Visit {
    /// How the hips move as one settles.
    pub fn settling(&self) -> Point {
        if self.activity == Activity::Sitting { -self.facing * BEFORE_SEAT_M } else { Point::ZERO }
    }
}

struct Survey<'a> {
    footways: &'a Footways,
    scape: &'a dyn Streetscape,
}

impl Survey<'_> {
    const ACROSS_SQUARE_M: f64 = 35.0;

    fn on_square(&self, centre: Point) -> Option<Haunt> {
        let (way, station) = self.way_to(centre, Self::ACROSS_SQUARE_M, 0.4)?;
        let start = self.footways.stations(way, self.scape)[station as usize].point;
        let is_in_the_way = start.distance(centre) < 1.2;
        if is_in_the_way || !self.is_clear(&Footprint::around([centre; 2], KNOT_RADIUS_M + 0.35)) {
            return None;
        }
        Some(Haunt { way, station, centre, bench: None, seconds: 260.0 })
    }

    fn on_bench(&self, near: Point, reach: f64, random: &mut Random) -> Option<Haunt> {
        let benches = self.scape.benches(Bounds::around(near, 30.0));
        let bench = *benches.get(random.below(benches.len()))?;
        let (way, station) = self.way_to(bench.ahead(0.9), reach, 0.3)?;
        let is_safe = !self.footways.way(way).has_hazard_in(&Footprint::around([bench.point; 2], 1.2));
        is_safe.then_some(Haunt { way, station, centre: bench.point, bench: Some(bench.direction), seconds: 300.0 })
    }

    /// At the edge of the footway, where it is wide enough to pass.
    fn by_the_way(&self, door: Point, random: &mut Random) -> Option<Haunt> {
        const LEAST_ROOM_M: f64 = 1.7;
        let near = door + heading(random.unit() * TAU) * 4.0;
        let (way, number) = self.footways.station_near(near, 10.0)?;
        let station = self.footways.stations(way, self.scape).get(number as usize)?;
        let ([right, left], is_left) =
            (station.room.map(f64::from), station.left.as_dvec2().dot(door - station.point) > 0.0);
        let centre = station.beside(if is_left { left - KNOT_RADIUS_M } else { right + KNOT_RADIUS_M });
        let knot = Footprint::around([centre; 2], KNOT_RADIUS_M + 0.15);
        let is_clear = self.is_clear(&knot) && !self.footways.way(way).has_hazard_in(&knot.grown(0.5));
        (left - right > LEAST_ROOM_M && is_clear).then_some(Haunt {
            way,
            station: number,
            centre,
            bench: None,
            seconds: 110.0,
        })
    }

    fn is_clear(&self, ground: &Footprint) -> bool {
        !self.scape.obstacles(ground.bounds()).iter().any(|it| it.overlaps(ground))
    }

    /// The nearest station, if the straight walk from there is open and off the street.
    fn way_to(&self, point: Point, reach: f64, berth: f64) -> Option<(u32, u32)> {
        const BESIDE_THE_WAY_M: f64 = 4.0;
        let (way, number) = self.footways.station_near(point, reach)?;
        let (start, roads) =
            (self.footways.stations(way, self.scape).get(number as usize)?.beside(0.0), self.scape.roads());
        let is_on_block = |point: Point| roads.blocks.holding(roads.plan(), point).is_some();
        let is_off_street = start.distance(point) < BESIDE_THE_WAY_M
            || line::densify(&[start, point], 2.0).into_iter().all(is_on_block);
        let is_safe = is_off_street && !self.footways.way(way).has_hazard_in(&Footprint::around([start, point], berth));
        (is_safe && is_walkable([start, point], berth, self.scape)).then_some((way, number))
    }
}
