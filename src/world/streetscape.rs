//! The city as traffic meets it.

use super::World;
use super::pieces::Builder;
use crate::city::{Building, KERB_HEIGHT_M};
use crate::construction::{Areas, Bands, CELL_M, Constructor, Prop};
use crate::geom::{Bounds, Point, Polygon, Pose, SpatialIndex, line, ring};
use crate::roads::Roads;
use crate::traffic::{Demand, Footprint, Streetscape, Traffic, VehicleType};
use foldhash::HashMap;
use glam::{DVec3, IVec2};
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// Things are filed in squares of this size.
const FILING_M: f64 = 16.0;
const BAND_M: f64 = 2.0;
/// A cell's obstacles reach at most this far out of it.
const OVERREACH_M: f64 = 4.0;
/// People step over what is lower.
const ANKLE_M: f64 = 0.25;

impl World {
    /// Starts traffic in the whole city, with the streets already busy. It is not the traffic that the scene shows.
    pub fn simulate(&self, demand: Demand) -> Traffic {
        traffic_in(self.builder.clone(), demand, None)
    }
}

/// On any thread. With an area, only the streets that touch it have traffic.
pub(super) fn traffic_in(builder: Arc<Builder>, demand: Demand, area: Option<Bounds>) -> Traffic {
    let cells = builder.city.cells().into_iter().map(|cell| (cell.into(), OnceLock::new())).collect();
    Traffic::new(Arc::new(BuiltCity { builder, cells }), demand, area)
}

struct BuiltCity {
    builder: Arc<Builder>,
    cells: HashMap<IVec2, OnceLock<Box<Fittings>>>,
}

/// What is in one cell.
struct Fittings {
    areas: Areas,
    surface: Bands,
    asphalt: Bands,
    obstacles: Vec<Footprint>,
    obstacle_index: SpatialIndex,
    benches: Vec<Pose>,
    /// The outline and the top of each door step.
    treads: Vec<(Vec<Point>, f64)>,
    tread_index: SpatialIndex,
}

impl Fittings {
    fn new(city: &Constructor, cell: IVec2) -> Self {
        let areas = city.areas(cell);
        let furniture = city.furniture(&areas);
        let mut treads: Vec<(Vec<Point>, f64)> = city.treads_near(areas.cell).cloned().collect();
        treads.retain(|(outline, _)| Bounds::of(outline).meets(areas.cell));

        let standing = furniture.iter().map(|it| it.obstacle()).filter(|&(.., height)| height > ANKLE_M);
        let mut obstacles: Vec<Footprint> = standing.map(|(ends, radius, _)| Footprint::around(ends, radius)).collect();
        obstacles.extend(city.landmark_obstacles(areas.cell).iter().map(|it| Footprint::around(it.ends, it.radius)));
        let bays = city.bay_windows_near(areas.cell).into_iter().map(|(ends, _)| ends);
        let barriers = areas.dressing.barriers.iter().map(|it| it.ends).chain(bays).map(|it| it.map(DVec3::truncate));
        let walls = city.buildings_near(areas.cell).flat_map(Building::ground_plan).flat_map(Polygon::edges);
        let is_high = |(outline, top): &&(Vec<Point>, f64)| top - city.height(outline[0]) - KERB_HEIGHT_M > ANKLE_M;
        let steps = treads.iter().filter(is_high).flat_map(|(outline, _)| ring::edges(outline));
        let edges = walls.chain(steps).chain(areas.railings()).map(<[Point; 2]>::from).chain(barriers);
        obstacles.extend(edges.map(|ends| Footprint::around(ends, 0.03)));

        let benches = furniture.iter().filter(|it| it.prop == Prop::Bench);
        Self {
            obstacle_index: SpatialIndex::of_bounds(FILING_M, obstacles.iter().map(Footprint::bounds)),
            obstacles,
            benches: benches.map(|it| Pose { point: it.at.truncate(), direction: it.heading }).collect(),
            tread_index: SpatialIndex::of_bounds(FILING_M / 4.0, treads.iter().map(|(outline, _)| Bounds::of(outline))),
            treads,
            surface: Bands::of(&areas.surface, BAND_M),
            asphalt: Bands::of(&areas.asphalt, BAND_M),
            areas,
        }
    }
}

impl BuiltCity {
    fn fittings(&self, cell: IVec2) -> Option<&Fittings> {
        Some(self.cells.get(&cell)?.get_or_init(|| Fittings::new(&self.builder.city, cell).into()))
    }

    fn fittings_in(&self, area: Bounds) -> impl Iterator<Item = &Fittings> {
        area.cells(CELL_M).filter_map(|cell| self.fittings(cell))
    }
}

impl Streetscape for BuiltCity {
    fn roads(&self) -> &Roads {
        &self.builder.city.roads
    }

    fn vehicle_types(&self) -> Vec<VehicleType> {
        self.builder.city.vehicle_types()
    }

    fn shop_share(&self, building: usize) -> f64 {
        self.builder.city.shop_share(&self.builder.city.plan.buildings[building])
    }

    fn way_from_door(&self, building: usize) -> &[Point] {
        &self.builder.city.stoop(building).way_down
    }

    fn obstacles(&self, area: Bounds) -> Vec<Footprint> {
        let near = |cell: &'_ Fittings| {
            cell.obstacle_index.near(area).into_iter().map(|i| cell.obstacles[i]).collect::<Vec<_>>()
        };
        self.fittings_in(area.grown(OVERREACH_M)).flat_map(near).filter(|it| it.bounds().meets(area)).collect()
    }

    fn benches(&self, area: Bounds) -> Vec<Pose> {
        self.fittings_in(area).flat_map(|cell| &cell.benches).filter(|it| area.contains(it.point)).copied().collect()
    }

    fn is_indoors(&self, point: Point) -> bool {
        self.builder
            .city
            .buildings_near(Bounds::around(point, 0.0))
            .flat_map(Building::ground_plan)
            .any(|it| it.contains(point))
    }

    fn off_walls(&self, point: Point, berth: f64) -> Point {
        let push = |point: Point, outline: &Polygon| {
            let on_walls = outline.edges().map(|(a, b)| line::closest_on_segment(a, b, point));
            let wall = on_walls.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point);
            let outward = if outline.contains(point) { wall - point } else { point - wall };
            let is_clear = outward == point - wall && outward.length() > berth;
            if is_clear { point } else { wall + outward.normalize_or_zero() * berth }
        };
        self.builder.city.buildings_near(Bounds::around(point, berth)).flat_map(Building::ground_plan).fold(point, push)
    }

    fn floor(&self, point: Point) -> f64 {
        let city = &self.builder.city;
        let Some(cell) = self.fittings((point / CELL_M).floor().as_ivec2()) else { return city.height(point) };
        if let Some(building) =
            city.buildings_near(Bounds::around(point, 0.0)).find(|it| it.ground_plan().any(|it| it.contains(point)))
        {
            return building.base;
        }
        let treads = cell.tread_index.at(point).map(|i| &cell.treads[i]).filter(|it| ring::contains(&it.0, point));
        let is_asphalt = cell.asphalt.contains(point) && cell.surface.contains(point);
        let ground = city.height(point) + cell.areas.lift_on_surface(point, is_asphalt);
        treads.map(|it| it.1).chain(cell.areas.dressing.floor(point)).fold(ground, f64::max)
    }

    fn prepare(&self, places: &[Point]) {
        let mut cells: Vec<[i32; 2]> = places.iter().map(|it| (it / CELL_M).floor().as_ivec2().into()).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.into_par_iter().for_each(|cell| _ = self.fittings(cell.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::traffic::Observer;
    use std::collections::BTreeMap;

    fn town() -> World {
        let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: (700, 400)), streets: Grid(spacing: 100))])"#;
        World::new(&Config::parse("town.ron", text).unwrap()).unwrap()
    }

    #[test]
    fn no_vehicle_appears_or_vanishes_before_the_observer() {
        let (mut traffic, eye) = (town().simulate(Demand::usual(12.0)), DVec3::new(-100.0, 0.0, 1.7));
        traffic.set_observer(Some(Observer { eye, forward: DVec3::X, cone: 0.7, range: 250.0 }));
        // A parked car that sets out has a new id, but the same looks.
        let all =
            |traffic: &Traffic| traffic.vehicles().iter().map(|it| (it.looks, it.position)).collect::<BTreeMap<_, _>>();
        let (mut before, mut changes) = (all(&traffic), 0);
        for _ in 0..600 {
            traffic.advance(0.5);
            let after = all(&traffic);
            for (_, &at) in
                before.iter().chain(&after).filter(|it| !before.contains_key(it.0) || !after.contains_key(it.0))
            {
                assert!(at.distance(eye) > 250.0 || (at - eye).normalize().x < 0.7, "{at}");
                changes += 1;
            }
            before = after;
        }
        assert!(changes > 100, "{changes}");
    }

    #[test]
    fn a_car_stops_for_the_walker_and_then_goes_on() {
        let mut traffic = town().simulate(Demand::usual(12.0));
        let is_mid_block = |it: &crate::traffic::Vehicle| {
            it.heading.x > 0.999 && (55.0..70.0).contains(&it.position.x.rem_euclid(100.0))
        };
        let found = (0..200).find_map(|_| {
            traffic.advance(0.5);
            traffic.vehicles().into_iter().find(|it| it.speed > 7.5 && is_mid_block(it))
        });
        let car = found.unwrap();
        let position = car.position + DVec3::X * 18.0;
        traffic.set_intruders(vec![Footprint::around([position.truncate(); 2], 0.3)]);
        traffic.advance(20.0);
        let stopped = traffic.vehicle(car.id).unwrap();
        let gap = position.x - stopped.position.x - car.size.x / 2.0;
        assert!(stopped.speed < 0.05 && (0.5..3.0).contains(&gap), "{gap} m at {} m/s", stopped.speed);
        traffic.set_intruders(Vec::new());
        traffic.advance(4.0);
        assert!(traffic.vehicle(car.id).unwrap().position.x > stopped.position.x + 2.0);
    }

    #[test]
    fn traffic_that_is_taken_over_runs_on_as_it_would_have() {
        let world = town();
        let [mut old, mut new] = [(); 2].map(|()| world.simulate(Demand::usual(12.0)));
        old.advance(70.2);
        new.take_over(&old);
        assert_eq!(new.vehicles().into_iter().zip(old.vehicles()).find(|(new, old)| new != old), None);
        assert_eq!(new.people().into_iter().zip(old.people()).find(|(new, old)| new != old), None);
        assert_eq!((new.vehicle_count(), new.people_count()), (old.vehicle_count(), old.people_count()));
        new.advance(400.0);
        assert!(new.tally().vehicle_trips > old.tally().vehicle_trips + 100 && new.tally().abandoned == 0);
    }
}
