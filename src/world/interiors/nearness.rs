//! Which buildings, and which of their floors and rooms, can be seen into from an eye.

use crate::city::Building;
use crate::construction::Constructor;
use crate::geom::{Bounds, Point, Polygon, line};
use crate::mesh::{PANE_HEIGHT_WEIGHT, pane_fade_m};
use crate::scene::{Portal, Prism};
use crate::shell::{Enclosure, Interior};
use crate::world::Reach;
use crate::world::doors::NEAR_M;
use glam::DVec3;
use std::ops::Range;

/// An eye sees through a wall that is this close, or through a pane whose plane it is this far behind.
const SPARE_M: f64 = 0.5;

/// An eye, and all the places that it may move to before anything more is built.
#[derive(Debug, Clone, Copy)]
pub struct Vicinity {
    eye: DVec3,
    painted_beyond: f64,
    lead: f64,
}

impl Vicinity {
    pub fn of(eye: DVec3, reach: Reach) -> Self {
        Self { eye, painted_beyond: pane_fade_m(reach.detail_distance)[1], lead: 0.0 }
    }

    pub fn leading_by(self, lead: f64) -> Self {
        Self { lead, ..self }
    }

    /// Beyond this, all panes are wholly painted.
    fn radius(self) -> f64 {
        self.painted_beyond + self.lead
    }

    /// As the panes measure it, to something upright that is `across` away on the level.
    fn distance(self, across: f64, [bottom, top]: [f64; 2]) -> f64 {
        let rise = (bottom - self.eye.z).max(self.eye.z - top).max(0.0);
        Point::new(across, PANE_HEIGHT_WEIGHT * rise).length()
    }

    fn distance_to(self, outline: &Polygon, heights: [f64; 2]) -> f64 {
        self.distance(outline.distance_to(self.eye.truncate()), heights)
    }

    fn distance_to_portal(self, portal: &Portal) -> f64 {
        let (feet, [a, b]) = (self.eye.truncate(), portal.ends);
        let across = line::closest_on_segment(a, b, feet).distance(feet) - portal.depth / 2.0;
        self.distance(across.max(0.0), portal.heights)
    }

    /// Rooms are entered by their doors, so this takes no lead.
    pub fn is_in(self, space: &Prism) -> bool {
        space.meets(self.eye, SPARE_M)
    }

    /// Whether the pane in a portal, whose right side is out of doors, may be less than wholly painted.
    pub fn sees_through(self, portal: &Portal) -> bool {
        /// An eye that comes round to a wall's front sees its panes edge on at first, so their rooms may come late.
        const EDGE_ON_LEAD: f64 = 0.25;
        let behind = (self.eye.truncate() - portal.ends[0]).dot(portal.left());
        behind < SPARE_M + EDGE_ON_LEAD * self.lead && self.distance_to_portal(portal) < self.radius()
    }

    /// Whether a door in a portal may open for the eye, which has a walker's feet below it.
    pub fn may_open(self, portal: &Portal) -> bool {
        let [bottom, top] = portal.heights;
        let is_on_its_floor = (bottom - NEAR_M..top + NEAR_M).contains(&self.eye.z);
        is_on_its_floor && self.distance_to_portal(&Portal { heights: [self.eye.z; 2], ..*portal }) < NEAR_M + self.lead
    }

    fn distance_to_building(self, building: &Building) -> f64 {
        /// Upper floors may stand out this far from a footprint.
        const OVERHANG_M: f64 = 1.5;
        self.distance_to(&building.footprint, [building.base, building.base + building.height]) - OVERHANG_M
    }

    pub fn reaches(self, building: &Building) -> bool {
        self.distance_to_building(building) < self.radius()
    }

    /// Their indices, nearest first.
    pub fn buildings(self, city: &Constructor) -> Vec<usize> {
        let mut near = city.building_indices_near(Bounds::around(self.eye.truncate(), 1.2 * self.radius()));
        near.retain(|&i| self.reaches(&city.plan.buildings[i]));
        near.sort_by_cached_key(|&i| self.distance_to_building(&city.plan.buildings[i]).max(0.0).to_bits());
        near
    }

    /// A hall is opened with all the floors that it rises through, or not at all.
    pub fn floors(self, interior: &Interior) -> Range<usize> {
        let is_near = |&floor: &usize| {
            let storey = interior.storey(floor);
            let heads = interior.stair_heads.iter().filter(|head| head.floor == floor).map(|head| head.top);
            let ceilings = interior.floors[floor].rooms.iter().map(|room| room.ceiling);
            let heights = [storey.level, heads.chain(ceilings).fold(storey.level + storey.height, f64::max)];
            storey.outlines.iter().any(|outline| self.distance_to(outline, heights) < self.radius())
        };
        let mut near = (0..interior.floors.len()).filter(is_near);
        let Some(mut first) = near.next() else { return 0..0 };
        let mut last = near.next_back().unwrap_or(first);
        if interior.floors[0].rooms.iter().any(|room| room.enclosure != Enclosure::Plain) {
            return 0..interior.floors.len();
        }

        let rises_to = |floor: usize, other: usize| {
            interior.floors[floor].rooms.iter().any(|room| room.ceiling > interior.floors[other].level)
        };
        while let Some(lower) = (0..first).find(|&lower| rises_to(lower, first)) {
            first = lower;
        }
        while last + 1 < interior.floors.len() && (first..=last).any(|floor| rises_to(floor, last + 1)) {
            last += 1;
        }
        first..last + 1
    }
}
