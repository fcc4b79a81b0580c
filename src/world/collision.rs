//! What a walker stands on and bumps into. It is worked out on demand, so it never waits for streaming.

mod buildings;
mod neighbourhood;
mod obstacles;

pub use obstacles::LOW_OBSTACLE_M;

use super::indoors::Indoors;
use super::landscape::{Tile, locate};
use super::outline::Outline;
use super::pieces::Builder;
use super::smooth_collision::{SmoothCollider, TRUNK_RADIUS_M};
use super::surface::WATER_DROP_M;

use crate::city::Building;
use crate::construction::{Form, Obstacle, Slab};
use crate::geom::{Bounds, Point, line};
use crate::mesh::Class;
use crate::terrain::{Block, Chunk};
use foldhash::HashMap;
use glam::{DVec3, IVec2, IVec3};
use neighbourhood::{Neighbourhood, Shortlist};
use std::sync::Arc;

pub const BODY_RADIUS_M: f64 = 0.3;
pub const BODY_HEIGHT_M: f64 = 1.8;
/// A walker climbs one voxel without jumping, but no railing.
pub const STEP_M: f64 = 1.05;
/// Caches are emptied at this size. A walker needs only the few entries around it.
const MOST_CACHED: usize = 64;

pub struct Collider {
    builder: Arc<Builder>,
    cells: HashMap<IVec2, Neighbourhood>,
    chunks: HashMap<(Tile, i32), Chunk>,
    shortlist: Option<Shortlist>,
    /// The last point that [`Self::city_surface`] was asked about, and its answer.
    last_surface: (Point, Option<f64>),
    /// Where there is one, it takes the place of the voxels.
    pub smooth: Option<SmoothCollider>,
    pub indoors: Indoors,
    has_rooms: bool,
}

impl Collider {
    /// One whose buildings are solid.
    pub fn new(builder: Arc<Builder>) -> Self {
        Self {
            smooth: SmoothCollider::new(&builder),
            indoors: Indoors::new(builder.clone()),
            has_rooms: false,
            builder,
            cells: HashMap::default(),
            chunks: HashMap::default(),
            shortlist: None,
            last_surface: (Point::NAN, None),
        }
    }

    /// The highest thing to stand on that is within a step above the feet, or −∞. Voxels count to 3 m below them.
    pub fn floor(&mut self, feet: DVec3) -> f64 {
        let (point, limit) = (feet.truncate(), feet.z + STEP_M);
        let builder = self.builder.clone();
        let solids = builder.city.buildings_near(Bounds::around(point, 0.0)).flat_map(Building::solids);
        let tiers = solids.filter(|solid| solid.outline.contains(point)).map(|solid| solid.heights[1]);
        let tops: Vec<f64> = self.treads_at(point).collect();
        let lanes: Vec<f64> = self.cell(point).country.iter().flat_map(|it| it.surfaces(point)).collect();
        let slabs = builder.city.structures.at(point).map(|slab| slab.surface(point));
        let tiers = tiers.chain(tops).chain(lanes).chain(slabs);
        let mut floor =
            tiers.chain(self.city_surface(point)).filter(|&height| height <= limit).fold(f64::NEG_INFINITY, f64::max);
        if let Some(smooth) = &mut self.smooth {
            return smooth.floor(feet, floor);
        }
        for column in columns_under(point) {
            let top = (feet.z as i32 - 3..limit.floor() as i32).rev().find(|&z| self.is_solid(column.extend(z)));
            floor = floor.max(top.map_or(floor, |z| f64::from(z + 1)));
        }
        floor
    }

    fn treads_at(&mut self, point: Point) -> impl Iterator<Item = f64> {
        self.cell(point).treads.iter().filter(move |tread| tread.contains(point)).map(|tread| tread.top)
    }

    /// Whether a body with its feet here would be inside the ground, steps or a low deck.
    pub fn is_buried(&mut self, feet: DVec3) -> bool {
        let (point, limit) = (feet.truncate(), feet.z + STEP_M);
        let is_low_deck = |slab: &Slab| {
            let underside = slab.height(point) - slab.depth();
            slab.form == Form::Deck && slab.surface(point) > limit && underside < feet.z + BODY_HEIGHT_M
        };
        let is_covered = self.city_surface(point).is_some_and(|height| height > limit)
            || self.builder.city.structures.at(point).any(is_low_deck)
            || self.treads_at(point).any(|top| top > limit);
        let is_under_land =
            is_covered && self.cell(point).areas.is_land(point) && self.builder.city.structures.around(feet).is_none();
        let floor = self.floor(feet).max(feet.z);
        if let Some(smooth) = &mut self.smooth {
            return is_under_land || smooth.is_buried(feet.with_z(floor));
        }
        is_under_land
            || columns_under(point).any(|column| {
                ((floor + 0.01).floor() as i32..(floor + BODY_HEIGHT_M).ceil() as i32)
                    .any(|z| self.is_solid(column.extend(z)))
            })
    }

    /// The nearest place where a body is clear of walls and furniture, so that it slides along them.
    pub fn push_clear(&mut self, feet: DVec3) -> Point {
        let mut point = self.smooth.as_mut().map_or(feet.truncate(), |smooth| smooth.push_clear(feet));
        let mut obstacles =
            self.obstacles_near(feet.truncate(), 1.0, [feet.z + LOW_OBSTACLE_M, feet.z + BODY_HEIGHT_M]);
        self.open_doors(&mut obstacles, feet);
        // In a corner, leaving one wall can mean entering the other.
        for obstacle in obstacles.iter().cycle().take(4 * obstacles.len()) {
            let nearest = line::closest_on_segment(obstacle.ends[0], obstacle.ends[1], point);
            if nearest.distance(point) < obstacle.radius + BODY_RADIUS_M {
                point = nearest + (point - nearest).normalize_or_zero() * (obstacle.radius + BODY_RADIUS_M);
            }
        }
        point
    }

    /// Where a walker would stand at a place, if it is dry, near that height, and clear of walls and furniture.
    pub fn free_ground(&mut self, place: DVec3) -> Option<DVec3> {
        const GREATEST_STEP_M: f64 = 0.7;
        let feet = place.with_z(self.floor(place));
        let is_free = (feet.z - place.z).abs() < GREATEST_STEP_M
            && self.water(feet).is_none_or(|level| level < feet.z)
            && !self.is_buried(feet)
            && !self.is_in_city(feet + DVec3::Z)
            && self.push_clear(feet) == feet.truncate();
        is_free.then_some(feet)
    }

    /// From a vehicle to the nearest wall, trunk or piece of furniture that it may touch. It is negative where they overlap.
    pub fn gap_around(&mut self, outline: &Outline) -> f64 {
        const GROUND_CLEARANCE_M: f64 = 0.3;
        let (foot, reach) = (outline.foot, outline.reach() + 0.5);
        let mut obstacles =
            self.obstacles_near(foot.truncate(), reach, [foot.z + GROUND_CLEARANCE_M, foot.z + outline.height]);
        for trunk in self.smooth.iter_mut().flat_map(|smooth| smooth.trunks_near(foot, reach)) {
            obstacles.push(Obstacle {
                class: Class::Tree,
                ends: [trunk; 2],
                radius: TRUNK_RADIUS_M,
                heights: [foot.z; 2],
            });
        }
        obstacles.iter().map(|it| outline.gap_to_segment(it.ends) - it.radius).fold(f64::INFINITY, f64::min)
    }

    /// Whether one that is taller than a body stands within `reach` of the feet.
    pub fn has_post_near(&mut self, feet: DVec3, reach: f64) -> bool {
        let near = self.obstacles_near(feet.truncate(), reach, [feet.z + BODY_HEIGHT_M; 2]);
        near.iter().any(|obstacle| obstacle.ends[0] == obstacle.ends[1])
    }

    /// The height of the water's surface over a point. A tunnel, or a cave under a lake, is dry.
    pub fn water(&self, point: DVec3) -> Option<f64> {
        if self.builder.city.structures.around(point).is_some_and(|slab| slab.form.is_sunken()) {
            return None;
        }
        let ground = self.builder.city.plan.terrain().ground(point.truncate(), 1.0);
        ground.water().filter(|_| point.z > ground.height - 5.0).map(|level| level - WATER_DROP_M)
    }

    /// Whether a point is inside a building or under the city's ground.
    pub fn is_in_city(&mut self, point: DVec3) -> bool {
        let flat = point.truncate();
        let structures = &self.builder.city.structures;
        if let Some(slab) = structures.around(point) {
            return point.z < slab.height(flat) || !slab.contains(flat);
        }
        structures.is_overhead(point)
            || self.city_surface(flat).is_some_and(|height| (height - 2.0..height).contains(&point.z))
            || self
                .builder
                .city
                .buildings_near(Bounds::around(flat, 0.0))
                .flat_map(Building::solids)
                .any(|it| it.holds(point))
    }

    /// Call this after an edit.
    pub fn forget_voxels(&mut self) {
        self.chunks.clear();
        self.indoors.forget_blocks();
        self.smooth = SmoothCollider::new(&self.builder);
    }

    pub fn is_in_ground(&mut self, point: DVec3) -> bool {
        if self.builder.city.structures.is_overhead(point) {
            return true;
        }
        match &mut self.smooth {
            Some(smooth) => smooth.holds(point),
            None => self.is_solid(point.floor().as_ivec3()),
        }
    }

    pub fn is_solid(&mut self, voxel: IVec3) -> bool {
        self.block(voxel) != Block::Air
    }

    pub fn block(&mut self, voxel: IVec3) -> Block {
        let (tile, layer, within) = locate(voxel);
        if self.chunks.len() > MOST_CACHED {
            self.chunks.clear();
        }
        self.chunks.entry((tile, layer)).or_insert_with(|| self.builder.survey(tile).fill(layer)).get(within)
    }

    /// The ground, or the ramp, cutting or deck that takes its place.
    pub fn city_surface(&mut self, point: Point) -> Option<f64> {
        if self.last_surface.0 != point {
            self.last_surface = (point, self.find_city_surface(point));
        }
        self.last_surface.1
    }

    fn find_city_surface(&mut self, point: Point) -> Option<f64> {
        if let Some(slab) = self.builder.city.structures.open_at(point) {
            return Some(slab.surface(point));
        }
        let areas = &self.cell(point).areas;
        let (lift, platform) = (areas.lift(point), areas.dressing.floor(point));
        let city = &self.builder.city;
        let ground = lift.map(|lift| lift + city.height(point)).into_iter().chain(platform).reduce(f64::max)?;
        // A deck may dip under a quay, which is then cut out of its headroom.
        let is_under =
            |slab: &&Slab| slab.form == Form::Deck && (0.0..slab.headroom).contains(&(ground - slab.height(point)));
        Some(city.structures.at(point).find(is_under).map_or(ground, |deck| deck.surface(point)))
    }
}

fn columns_under(point: Point) -> impl Iterator<Item = IVec2> {
    Bounds::around(point, BODY_RADIUS_M).cells(1.0)
}
