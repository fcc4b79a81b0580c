//! What lies on the ground over or under the slabs: streets, buildings, railways and water.

use crate::city::{CityPlan, Paved};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, line, ring};

const INDEX_CELL_M: f64 = 48.0;
const RAILWAYS: [&str; 5] = ["rail", "light_rail", "tram", "narrow_gauge", "subway"];
/// From a track's centre line to the side of a train, and a little more.
const TRACK_REACH_M: f64 = 2.4;

pub struct Surroundings<'a> {
    pub plan: &'a CityPlan,
    /// The roadways at grade, each with whether it carries cars.
    roadways: Vec<(&'a Polygon, bool)>,
    roadway_index: SpatialIndex,
    buildings: SpatialIndex,
    tracks: Vec<&'a [Point]>,
    track_index: SpatialIndex,
}

impl<'a> Surroundings<'a> {
    pub fn new(plan: &'a CityPlan) -> Self {
        let mut is_driven = vec![false; plan.intersections.len()];
        for street in plan.streets.iter().filter(|street| street.class.carries_cars()) {
            (is_driven[street.from], is_driven[street.to]) = (true, true);
        }
        let carries_cars = |paved: Paved| match paved {
            Paved::Street(i) => plan.streets[i].class.carries_cars(),
            Paved::Intersection(i) => is_driven[i],
        };
        let at_grade = plan.roadways.iter().filter(|roadway| plan.is_at_grade(roadway.of));
        let roadways: Vec<(&Polygon, bool)> = at_grade.map(|it| (&it.outline, carries_cars(it.of))).collect();
        let railways = plan
            .extract
            .iter()
            .flat_map(|extract| &extract.ways)
            .filter(|way| way.tags.is("railway", &RAILWAYS) && !way.tags.has("tunnel"));
        let tracks: Vec<&[Point]> = railways.flat_map(|way| way.points.windows(2)).collect();
        Self {
            plan,
            roadway_index: SpatialIndex::of_bounds(INDEX_CELL_M, roadways.iter().map(|it| it.0.bounds())),
            roadways,
            buildings: SpatialIndex::of_bounds(INDEX_CELL_M, plan.buildings.iter().map(|it| it.footprint.bounds())),
            track_index: SpatialIndex::of_lines(INDEX_CELL_M, tracks.iter().copied()),
            tracks,
        }
    }

    /// Kerbs come on top of it.
    pub fn ground(&self, point: Point) -> f64 {
        let ground = &self.plan.ground;
        ground.relief.as_ref().map_or(&ground.grade, |relief| &relief.verge).height(point)
    }

    pub fn is_wet(&self, point: Point) -> bool {
        self.plan.terrain().water_level(point).is_some()
    }

    /// The parts of the roadways at grade that lie in a shape, each with whether it carries cars.
    pub fn roadways_in(&self, shape: &[Point]) -> Vec<(Polygon, bool)> {
        const LEAST_AREA_M2: f64 = 0.02;
        let (bounds, mut parts) = (Bounds::of(shape), Vec::new());
        for (outline, carries_cars) in self.roadway_index.near(bounds).into_iter().map(|i| self.roadways[i]) {
            let near = outline.rings().map(|it| ring::abridged(it, bounds.grown(0.01))).filter(|it| it.len() > 2);
            let near: Vec<Vec<Point>> = near.filter(|it| Bounds::of(it).meets(bounds)).collect();
            if !near.is_empty() {
                let own = boolean::intersection(&near, [shape]).into_iter();
                parts.extend(own.filter(|part| part.area() > LEAST_AREA_M2).map(|part| (part, carries_cars)));
            }
        }
        parts
    }

    pub fn has_building_in(&self, shape: &[Point]) -> bool {
        let (bounds, outline) = (Bounds::of(shape), ring::closed(shape));
        let mut near = self.buildings.near(bounds).into_iter().map(|i| &self.plan.buildings[i].footprint);
        near.any(|it| {
            it.bounds().meets(bounds) && (it.is_near_line(&outline, 0.0) || ring::contains(shape, it.outer[0]))
        })
    }

    pub fn has_railway_in(&self, shape: &[Point]) -> bool {
        let mut near =
            self.track_index.near(Bounds::of(shape).grown(TRACK_REACH_M)).into_iter().map(|i| self.tracks[i]);
        near.any(|track| {
            ring::contains(shape, track[0])
                || ring::edges(shape).any(|(a, b)| line::segment_gap(a, b, track[0], track[1]) < TRACK_REACH_M)
        })
    }
}
