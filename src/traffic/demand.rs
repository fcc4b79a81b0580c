//! How many are out at each hour, and where their trips start and end.

use super::Streetscape;
use crate::city::{Highway, Street};
use crate::config::Config;
use crate::geom::{Bounds, Point, line};
use crate::noise::Random;
use crate::roads::Extent;
use foldhash::HashMap;
use glam::IVec2;

/// For each kilometre of a street of ordinary density, at noon.
const VEHICLES_A_KM: f64 = 11.0;
const PEOPLE_A_KM: f64 = 54.0;
/// Each hour's share of noon's numbers, from midnight.
const VEHICLES_BY_HOUR: [f64; 24] = [
    0.25, 0.16, 0.1, 0.09, 0.12, 0.25, 0.6, 1.1, 1.35, 1.1, 0.95, 0.95, 1.0, 1.0, 1.0, 1.1, 1.25, 1.4, 1.25, 1.0, 0.75,
    0.6, 0.48, 0.35,
];
const PEOPLE_BY_HOUR: [f64; 24] = [
    0.14, 0.08, 0.04, 0.03, 0.03, 0.08, 0.25, 0.6, 0.9, 0.8, 0.8, 0.9, 1.0, 1.05, 0.95, 1.0, 1.1, 1.2, 1.15, 0.95, 0.7,
    0.5, 0.36, 0.24,
];
/// The side of the squares in which floor area is added up.
const DENSITY_CELL_M: f64 = 100.0;

/// How busy the streets are.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Demand {
    /// The time of day at second 0.
    pub hour: f64,
    /// 1 is the usual amount, and 10 the most.
    pub vehicles: f64,
    pub people: f64,
}

impl Demand {
    pub const MOST: f64 = 10.0;

    pub fn usual(hour: f64) -> Self {
        Self { hour, vehicles: 1.0, people: 1.0 }
    }

    /// The config's amounts, at its time of day.
    pub fn of(config: &Config) -> Self {
        Self { hour: config.appearance.time, vehicles: config.traffic.vehicles, people: config.traffic.people }
    }

    pub(super) fn at(self, seconds: f64) -> Rush {
        let hour = (self.hour + seconds / 3600.0).rem_euclid(24.0);
        let scaled = |amount: f64, by_hour: [f64; 24]| {
            let [last, next] = [0, 1].map(|ahead| by_hour[(hour as usize + ahead) % 24]);
            let share = (last + (next - last) * hour.fract()) * amount.clamp(0.0, Self::MOST);
            if share.is_nan() { 0.0 } else { share }
        };
        let peak = |at: f64| (1.0 - (hour - at).abs() / 3.0).max(0.0);
        Rush {
            vehicles: scaled(self.vehicles, VEHICLES_BY_HOUR),
            people: scaled(self.people, PEOPLE_BY_HOUR),
            outbound: 0.5 + 0.35 * (peak(8.0) - peak(17.5).max(peak(22.0))),
        }
    }
}

/// The demand at one moment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rush {
    /// As shares of the usual numbers at noon.
    pub vehicles: f64,
    pub people: f64,
    /// The share of trips that start at a home.
    outbound: f64,
}

impl Rush {
    /// What one trip starts and ends at.
    pub fn ends(self, random: &mut Random) -> [Purpose; 2] {
        if random.chance(self.outbound) { [Purpose::Home, Purpose::Work] } else { [Purpose::Work, Purpose::Home] }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Home,
    /// Shopping too.
    Work,
}

/// What is built where.
pub(super) struct LandUse {
    /// Each building's number, and its floor area for each purpose.
    pub buildings: Vec<(usize, [f64; 2])>,
    cells: HashMap<IVec2, [f64; 2]>,
    /// The usual numbers at noon.
    pub vehicles: f64,
    pub people: f64,
}

impl LandUse {
    pub fn new(scape: &dyn Streetscape, extent: &Extent) -> Self {
        let plan = scape.roads().plan();
        let mut this = Self { buildings: Vec::new(), cells: HashMap::default(), vehicles: 0.0, people: 0.0 };
        for (number, building) in plan.buildings.iter().enumerate() {
            let door = building.door.truncate();
            if !extent.meets(Bounds::around(door, 0.0)) {
                continue;
            }
            let (ground, floors) = (building.footprint.area(), f64::from(building.floors));
            // Towers are mostly offices, and wide buildings works or halls.
            let is_workplace = floors > 9.0 || ground > 900.0 || building.landmark.is_some();
            let work = if is_workplace { 0.75 * floors } else { 0.1 * floors + scape.shop_share(number) };
            let areas = [(floors - work).max(0.0) * ground, work * ground];
            let cell = this.cells.entry((door / DENSITY_CELL_M).floor().as_ivec2()).or_default();
            *cell = [cell[0] + areas[0], cell[1] + areas[1]];
            this.buildings.push((number, areas));
        }
        for street in extent.street_numbers().map(|street| &plan.streets[street]) {
            let points = street.flat_points();
            let [homes, work] = this.floor_area_ratios(line::middle(&points));
            let (km, density) = (line::length(&points) / 1000.0, (homes + work).sqrt());
            let [driven, walked] = bustle(street);
            if street.class.carries_cars() {
                this.vehicles += km * VEHICLES_A_KM * (0.65 + 0.45 * density).min(1.6) * driven;
            }
            this.people += km * PEOPLE_A_KM * (0.5 + 0.6 * density).min(2.2) * walked;
        }
        this
    }

    /// Floor area over land area around a point, for each purpose.
    pub fn floor_area_ratios(&self, point: Point) -> [f64; 2] {
        let near = Bounds::around(point, DENSITY_CELL_M).cells(DENSITY_CELL_M).filter_map(|cell| self.cells.get(&cell));
        let sums = near.fold([0.0; 2], |sums, areas| [sums[0] + areas[0], sums[1] + areas[1]]);
        sums.map(|area| area / (3.0 * DENSITY_CELL_M).powi(2))
    }
}

/// The vehicles and the people that a street brings out, as against an ordinary one. Those that pass through a map's
/// town come on top.
fn bustle(street: &Street) -> [f64; 2] {
    let shopping = if street.shops { 3.0 } else { 1.0 };
    let Some(mapped) = &street.mapped else { return [1.0, shopping] };
    match mapped.highway {
        _ if street.is_expressway() => [0.0; 2],
        _ if !street.is_at_grade && mapped.sidewalks == [0.0; 2] && street.class.carries_cars() => [1.0, 0.0],
        Highway::Pedestrian => [0.0, shopping.max(1.5)],
        highway if highway < Highway::Pedestrian => [0.0, 0.3],
        _ if !street.has_traffic() => [0.3, 0.4],
        Highway::Service => [0.5, 0.4],
        highway if highway >= Highway::Secondary => [1.2, shopping],
        _ => [1.0, shopping],
    }
}

/// Places to pick by weight, from anywhere or from near a point.
pub(super) struct Places<Place> {
    cell_size: f64,
    /// By the row and then the column of their cell.
    places: Vec<([i32; 2], Place)>,
    /// For each purpose, the weight of all before each place, and lastly of all.
    before: [Vec<f64>; 2],
}

impl<Place: Copy> Places<Place> {
    pub fn new(cell_size: f64, places: impl Iterator<Item = (Place, Point, [f64; 2])>) -> Self {
        let filed = |(place, point, weights): (Place, Point, [f64; 2])| (key_of(point, cell_size), place, weights);
        let mut places: Vec<([i32; 2], Place, [f64; 2])> = places.map(filed).collect();
        places.sort_by_key(|place| place.0);
        let mut before = [vec![0.0], vec![0.0]];
        for (i, (.., weights)) in places.iter().enumerate() {
            before.iter_mut().zip(weights).for_each(|(sums, weight)| sums.push(sums[i] + weight));
        }
        Self { cell_size, places: places.into_iter().map(|(key, place, _)| (key, place)).collect(), before }
    }

    pub fn pick(&self, purpose: Purpose, random: &mut Random) -> Option<Place> {
        self.pick_among(&[[0, self.places.len()]], purpose, random)
    }

    /// From the cells up to `reach` away from that of a point.
    pub fn pick_near(&self, point: Point, reach: i32, purpose: Purpose, random: &mut Random) -> Option<Place> {
        let [row, column] = key_of(point, self.cell_size);
        let run = |row: i32| {
            [column - reach, column + reach + 1].map(|column| self.places.partition_point(|it| it.0 < [row, column]))
        };
        self.pick_among(&(row - reach..=row + reach).map(run).collect::<Vec<[usize; 2]>>(), purpose, random)
    }

    fn pick_among(&self, runs: &[[usize; 2]], purpose: Purpose, random: &mut Random) -> Option<Place> {
        let before = &self.before[purpose as usize];
        let weight = |&[first, end]: &[usize; 2]| before[end] - before[first];
        let mut left = random.unit() * runs.iter().map(weight).sum::<f64>();
        for run in runs {
            if left < weight(run) {
                let after = before.partition_point(|&sum| sum <= before[run[0]] + left);
                return self.places.get(after - 1).map(|place| place.1);
            }
            left -= weight(run);
        }
        None
    }
}

fn key_of(point: Point, cell_size: f64) -> [i32; 2] {
    let cell = (point / cell_size).floor().as_ivec2();
    [cell.y, cell.x]
}
