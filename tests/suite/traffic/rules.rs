//! The rules that every moment of traffic keeps, tested with geometry of this file's own.

use cityloom::CityPlan;
use cityloom::geom::{Point, Polygon};
use cityloom::traffic::{Traffic, Vehicle};
use std::collections::{BTreeMap, HashMap};

const CELL_M: f64 = 12.0;

#[derive(Clone, Copy)]
struct Outline {
    id: u64,
    is_person: bool,
    centre: Point,
    height: f64,
    heading: Point,
    size: Point,
    speed: f64,
}

impl Outline {
    fn overlaps(&self, other: &Self) -> bool {
        let reach = |it: &Self, axis: Point| {
            (it.size.x * it.heading.dot(axis).abs() + it.size.y * it.heading.perp_dot(axis).abs()) / 2.0
        };
        let axes = [self.heading, self.heading.perp(), other.heading, other.heading.perp()];
        (self.height - other.height).abs() < 2.5
            && axes.iter().all(|&it| (self.centre - other.centre).dot(it).abs() < reach(self, it) + reach(other, it))
    }
}

fn cell(point: Point) -> [i32; 2] {
    (point / CELL_M).floor().as_ivec2().into()
}

fn filed<'a>(polygons: impl Iterator<Item = &'a Polygon>) -> HashMap<[i32; 2], Vec<&'a Polygon>> {
    let mut cells = HashMap::<_, Vec<_>>::new();
    for polygon in polygons {
        let [low, high] = [polygon.bounds().min - 0.2, polygon.bounds().max + 0.2].map(cell);
        for key in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| [x, y])) {
            cells.entry(key).or_default().push(polygon);
        }
    }
    cells
}

/// Watches traffic, and notes each broken rule.
pub struct Referee<'a> {
    roadways: HashMap<[i32; 2], Vec<&'a Polygon>>,
    buildings: HashMap<[i32; 2], Vec<&'a Polygon>>,
    doors: Vec<Point>,
    /// Each one as last seen, when that was, and when it last moved.
    last: HashMap<u64, (Outline, f64, f64)>,
    /// By rule.
    pub faults: BTreeMap<&'static str, Vec<String>>,
    pub longest_wait: f64,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a CityPlan) -> Self {
        Self {
            roadways: filed(plan.roadways.iter().map(|it| &it.outline)),
            buildings: filed(plan.buildings.iter().map(|it| &it.footprint)),
            doors: plan.buildings.iter().map(|it| it.door.truncate()).collect(),
            last: HashMap::new(),
            faults: BTreeMap::new(),
            longest_wait: 0.0,
        }
    }

    pub fn watch(&mut self, traffic: &mut Traffic, seconds: f64, every: f64) {
        for _ in 0..(seconds / every) as usize {
            self.look(traffic);
            traffic.advance(every);
        }
    }

    pub fn look(&mut self, traffic: &Traffic) {
        let vehicle = |it: &Vehicle| Outline {
            id: it.id,
            is_person: false,
            height: it.position.z,
            centre: it.position.truncate(),
            heading: it.heading,
            size: it.size.truncate(),
            speed: it.speed,
        };
        let vehicles = traffic.vehicles();
        let mut all: Vec<Outline> = vehicles.iter().filter(|it| !it.is_parked).map(vehicle).collect();
        all.extend(traffic.people().iter().map(|it| Outline {
            id: it.id,
            is_person: true,
            height: it.position.z,
            centre: it.position.truncate(),
            heading: it.heading,
            size: it.outline(),
            speed: it.speed,
        }));
        let (now, mut cells) = (traffic.seconds(), HashMap::<_, Vec<Outline>>::new());
        for it in
            all.iter().filter(|it| !it.is_person).copied().chain(vehicles.iter().filter(|it| it.is_parked).map(vehicle))
        {
            let [x, y] = cell(it.centre);
            (x - 1..=x + 1).for_each(|x| (y - 1..=y + 1).for_each(|y| cells.entry([x, y]).or_default().push(it)));
        }
        for it in &all {
            let hit =
                cells.get(&cell(it.centre)).into_iter().flatten().find(|other| other.id != it.id && other.overlaps(it));
            let collision = hit.map(|_| if it.is_person { "hits a person" } else { "collides" });
            for rule in [collision, self.out_of_place(it), self.bad_motion(it, now)].into_iter().flatten() {
                self.faults.entry(rule).or_default().push(format!("{} at {now} s, {:.1}", it.id, it.centre));
            }
        }
    }

    fn out_of_place(&self, it: &Outline) -> Option<&'static str> {
        let holds = |cells: &HashMap<[i32; 2], Vec<&Polygon>>, point: Point| {
            cells.get(&cell(point)).into_iter().flatten().any(|area| area.contains(point))
        };
        let around = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].map(|way| it.centre + 0.05 * way);
        if !it.is_person && !around.iter().any(|&point| holds(&self.roadways, point)) {
            return Some("leaves the roadway");
        }
        let is_indoors = around.iter().all(|&point| holds(&self.buildings, point));
        (is_indoors && self.doors.iter().all(|door| door.distance(it.centre) > 2.0)).then_some("is in a building")
    }

    fn bad_motion(&mut self, it: &Outline, now: f64) -> Option<&'static str> {
        let (was, then, moved_at) = self.last.insert(it.id, (*it, now, now)).filter(|last| last.1 < now)?;
        let (moved, seconds) = (it.centre - was.centre, now - then);
        let (pace, acceleration) = (moved.length() / seconds, (it.speed - was.speed) / seconds);
        if pace < 0.1 {
            self.last.insert(it.id, (*it, now, moved_at));
            self.longest_wait = self.longest_wait.max(if it.is_person { 0.0 } else { now - moved_at });
        }
        match () {
            _ if pace > 1.2 * it.speed.max(was.speed) + 0.8 => Some("jumps"),
            _ if !it.is_person && (it.height - was.height).abs() > 0.1 + 0.5 * moved.length() => {
                Some("jumps up or down")
            }
            _ if pace < 0.8 * it.speed.min(was.speed) - 0.8 => Some("moves less than its speed"),
            _ if it.is_person => (it.speed > 2.5).then_some("runs"),
            _ if !(-8.0..=4.0).contains(&acceleration) => Some("changes speed too fast"),
            _ if pace > 2.0 && moved.normalize().dot(it.heading) < 0.6 => Some("slides"),
            _ => None,
        }
    }

    /// The first few of each kind.
    pub fn complaints(&self) -> Vec<String> {
        self.faults
            .iter()
            .map(|(rule, all)| format!("{} times {rule}: {:?}", all.len(), &all[..all.len().min(4)]))
            .collect()
    }
}
