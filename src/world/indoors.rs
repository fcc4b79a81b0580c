//! What a walker stands on and bumps into in a building, and on its balconies and roofs. It is worked out from floor
//! plans on demand. Nothing of the world outside reaches in.
//!
//! A body here reaches down to the floor under it, so nothing can be jumped over or on to.

mod barrier;
mod filed;
mod layer;
mod premises;
mod refuge;
mod shortlist;

pub use barrier::{Passage, between};
pub use layer::open_areas;
pub use premises::Premises;

use super::collision::{BODY_HEIGHT_M, BODY_RADIUS_M};
use super::doors::{Doors, NEAR_M};
use super::pieces::Builder;
use crate::geom::{Bounds, Point};
use crate::shell::{Interior, SLAB_M};
use barrier::Barrier;
use foldhash::HashMap;
use glam::DVec3;
use layer::{RAMP_M, Surface};
use shortlist::Shortlist;
use std::sync::Arc;

/// Two risers.
pub const STEP_M: f64 = 0.4;
const CAR_HEIGHT_M: f64 = 2.2;
/// A lift's doors let a body by once they are this far open.
const PASSABLE: f64 = 0.8;
/// How far a body may be in a barrier, and yet count as clear of it.
const GRAZE_M: f64 = 0.02;
const MOST_CACHED: usize = 24;

/// A part of a floor. The numbers are indices into the lists of the floor plans and their brief.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Room(usize),
    /// The stairs up from a room.
    Flight(usize),
    Doorway,
    /// A doorway to the street.
    Exit,
    StairHead(usize),
    Balcony(usize),
    Terrace(usize),
    Roof(usize),
}

impl Place {
    pub fn room(self) -> Option<usize> {
        match self {
            Self::Room(room) | Self::Flight(room) => Some(room),
            _ => None,
        }
    }

    pub fn is_in_open_air(self) -> bool {
        matches!(self, Self::Balcony(_) | Self::Terrace(_) | Self::Roof(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Room(_) | Self::Flight(_) => "room",
            Self::Doorway | Self::Exit => "doorway",
            Self::StairHead(_) => "stair head",
            Self::Balcony(_) => "balcony",
            Self::Terrace(_) => "terrace",
            Self::Roof(_) => "roof",
        }
    }
}

/// What is under and over a pair of feet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Footing {
    pub building: usize,
    pub floor: usize,
    pub place: Place,
    pub height: f64,
    pub ceiling: f64,
}

pub struct Indoors {
    builder: Arc<Builder>,
    pub doors: Doors,
    cache: HashMap<usize, Option<Arc<Premises>>>,
    near: Shortlist,
}

impl Indoors {
    pub fn new(builder: Arc<Builder>) -> Self {
        Self { builder, doors: Doors::default(), cache: HashMap::default(), near: Shortlist::default() }
    }

    pub fn premises(&mut self, building: usize) -> Option<Arc<Premises>> {
        if self.cache.len() > MOST_CACHED {
            self.cache.retain(|&known, _| self.near.premises.iter().any(|it| it.building == known));
        }
        self.cache.entry(building).or_insert_with(|| Premises::new(&self.builder, building).map(Arc::new)).clone()
    }

    /// Keeps the doors of another plan as they are, and its lifts in the buildings that have not changed.
    pub fn take_over(&mut self, mut doors: Doors) {
        doors.keep_cars(|interior, place| {
            self.list_near(place);
            self.near.vicinity.interiors.iter().any(|it| **it == *interior)
        });
        self.doors = doors;
    }

    /// Call this after an edit.
    pub fn forget_blocks(&mut self) {
        self.near = Shortlist::default();
    }

    /// Returns how far a lift raises the feet.
    pub fn work_doors(&mut self, feet: DVec3, seconds: f64) -> f64 {
        self.list_near(feet);
        self.doors.advance(&self.near.vicinity, feet, seconds)
    }

    pub fn settle_doors(&mut self, feet: DVec3) {
        self.list_near(feet);
        self.doors.settle(&self.near.vicinity, feet);
    }

    pub fn exits_near(&mut self, feet: DVec3) -> &[Passage] {
        self.list_near(feet);
        &self.near.exits
    }

    /// There is none outdoors, and none in a wall or a slab.
    pub fn footing(&mut self, feet: DVec3) -> Option<Footing> {
        self.list_near(feet);
        let (point, mut ceiling) = (feet.truncate(), f64::INFINITY);
        let mut highest: Option<(Footing, f64)> = None;
        for &[premises, floor, surface] in &self.near.surfaces {
            let premises = &self.near.premises[premises];
            let surface = &premises.layer(floor).surfaces.items[surface];
            if !surface.bounds.contains(point) {
                continue;
            }
            let Some([height, top, over]) = self.heights_of(surface, &premises.interior, floor, feet) else { continue };
            ceiling = ceiling.min(over);
            if height <= feet.z + surface.step && highest.is_none_or(|(best, _)| height > best.height) {
                let footing = Footing { building: premises.building, floor, place: surface.place, height, ceiling };
                highest = Some((footing, top));
            }
        }
        let (footing, top) = highest?;
        (feet.z < top).then_some(Footing { ceiling, ..footing })
    }

    /// The same for the room that a point is in, however high or low.
    pub fn footing_under(&mut self, point: DVec3) -> Option<Footing> {
        self.footing(point - DVec3::Z * STEP_M)
    }

    /// Under a point: the height of a surface or of its ramp, the top of the space that it owns, and the ceiling
    /// that it gives the feet.
    fn heights_of(&self, surface: &Surface, interior: &Interior, floor: usize, feet: DVec3) -> Option<[f64; 3]> {
        let point = feet.truncate();
        if !surface.outline.contains(point) {
            if surface.riser == 0.0 || surface.height > feet.z + surface.step + surface.riser {
                return None;
            }
            let share = surface.outline.edge_distance(point) / RAMP_M;
            return (share < 1.0).then_some([surface.height - share * surface.riser, surface.top, f64::INFINITY]);
        }
        if let Some(lift) = surface.lift {
            let (level, _) = self.doors.car(interior, &interior.lifts[lift]);
            let next = interior.floors.get(floor + 1).map_or(f64::INFINITY, |above| above.level);
            return (surface.height..next).contains(&level).then_some([
                level,
                level + CAR_HEIGHT_M,
                level + CAR_HEIGHT_M,
            ]);
        }
        let ceiling = if surface.height > feet.z + surface.step {
            surface.height - SLAB_M
        } else if feet.z < surface.ceiling && !surface.wells.iter().any(|well| well.contains(point)) {
            surface.ceiling
        } else {
            f64::INFINITY
        };
        Some([surface.height, surface.top, ceiling])
    }

    /// The nearest place where a body is clear of walls and furniture, so that it slides along them.
    pub fn push_clear(&mut self, feet: DVec3, footing: &Footing) -> Point {
        const MOST_ROUNDS: usize = 4;
        self.list_furniture(feet, footing);
        let mut point = feet.truncate();
        // In a corner, leaving one wall can mean entering the other.
        for _ in 0..MOST_ROUNDS {
            let start = point;
            self.for_each_barrier(|barrier| {
                let away = barrier.way_to(point);
                if away.length_squared() < BODY_RADIUS_M * BODY_RADIUS_M
                    && stops(barrier.heights_by(point), feet, footing)
                {
                    point += away.normalize_or_zero() * BODY_RADIUS_M - away;
                }
            });
            if point.distance(start) < 1e-6 {
                break;
            }
        }
        point
    }

    /// The height that a body's feet may rise to, or none if it is in a wall or in furniture, or cannot stand up.
    pub fn headroom(&mut self, feet: DVec3, footing: &Footing) -> Option<f64> {
        self.list_furniture(feet, footing);
        let mut ceiling = footing.ceiling;
        self.for_each_barrier(|barrier| {
            if barrier.way_to(feet.truncate()).length_squared() < (BODY_RADIUS_M - GRAZE_M).powi(2)
                && let [bottom, top] = barrier.heights_by(feet.truncate())
                && top > footing.height + STEP_M
            {
                ceiling = ceiling.min(bottom);
            }
        });
        let highest = ceiling - BODY_HEIGHT_M;
        (highest + GRAZE_M >= feet.z.max(footing.height)).then_some(highest)
    }

    fn for_each_barrier(&self, mut visit: impl FnMut(&Barrier)) {
        self.near.barriers.iter().chain(&self.near.furniture).for_each(&mut visit);
        for door in self.near.lift_doors.iter().filter(|it| self.doors.openness(it.level, &it.doorway) < PASSABLE) {
            door.mouths().into_iter().for_each(|mouth| visit(&Barrier::wall(mouth, door.heights())));
        }
    }

    fn list_furniture(&mut self, feet: DVec3, footing: &Footing) {
        self.list_near(feet);
        self.near.furnish(footing, &self.builder);
    }

    fn list_near(&mut self, feet: DVec3) {
        if self.near.serves(feet) {
            return;
        }
        let (builder, point, reach) = (self.builder.clone(), feet.truncate(), NEAR_M + shortlist::RANGE_M);
        let mut premises = Vec::new();
        for index in builder.city.building_indices_near(Bounds::around(point, reach)) {
            let building = &builder.city.plan.buildings[index];
            if feet.z < building.base + building.height + reach && building.footprint.distance_to(point) < reach {
                premises.extend(self.premises(index));
            }
        }
        self.near = Shortlist::new(premises, feet);
    }
}

/// Whether something between two heights is in a body's way.
fn stops([bottom, top]: [f64; 2], feet: DVec3, footing: &Footing) -> bool {
    top > footing.height + STEP_M && bottom + GRAZE_M < feet.z.max(footing.height) + BODY_HEIGHT_M
}
