//! The one description of a building's walls, openings and slabs. Facades are drawn from it and rooms planned in it.

mod balconies;
mod bay_window;
mod brief;
mod crossings;
mod door;
mod facing;
mod galleries;
mod jetty;
pub mod joinery;
mod look;
mod mapped;
mod occupancy;
pub mod painted_bay;
mod panels;
pub mod routine;
mod shops;
mod slope;
mod solids;
mod storeys;
mod tiers;
mod wall;

pub use balconies::{BalconyKind, WallBalcony};
pub use bay_window::{BayWindow, beside_door};
pub use crossings::Crossing;
pub use door::{Door, Doors};
pub use facing::{Facing, Windows};
pub use galleries::Gallery;
pub use jetty::OVERHANG_M;
pub use look::{Look, chosen, covered};
pub use mapped::{solids_around, top_against};
pub use painted_bay::{PaintedBay, Shade};
pub use panels::{Panel, Row};
pub use shops::Shop;
pub use solids::Solid;
pub use storeys::PARAPET_THICKNESS_M;
pub use wall::{Bay, Wall};

use crate::city::{Building, CityPlan, Part, Slab};
use crate::geom::{Bounds, Point, Polygon};
use crate::noise::Random;
use std::borrow::Cow;
use std::ops::Range;

/// A wall's foot. The outside is to the right of the way from the first end to the second.
pub type Edge = (Point, Point);

pub fn outward((a, b): Edge) -> Point {
    -(b - a).normalize().perp()
}

/// What a building's walls face.
pub trait Surroundings {
    fn plan(&self) -> &CityPlan;
    /// The height of the ground behind the kerbs.
    fn ground_at(&self, point: Point) -> f64;
    /// Those whose footprints may touch an area.
    fn buildings_in(&self, area: Bounds) -> Vec<&Building>;
    /// The tunnels, cuttings, ramps and bridges that may touch an area, with their headroom.
    fn structures_in(&self, area: Bounds) -> Vec<Crossing<'_>>;
    /// The chance that a building's ground floor is a shop.
    fn shop_chance(&self, building: &Building) -> f64;
}

pub struct Shell<'a> {
    pub building: &'a Building,
    pub look: Look,
    /// The stream that its look was drawn from, and its roof is next.
    pub random: Random,
    /// The bottom of its plinth.
    pub foot: f64,
    pub door: Option<Door>,
    /// Its tiers from the ground up, or the slabs of each of a map's parts. One of the user's models has none.
    pub volumes: Vec<Volume<'a>>,
}

/// Some floors with one outline.
pub struct Volume<'a> {
    /// For a map's slab, the plain building that it would be on its own.
    pub building: Cow<'a, Building>,
    pub mapped: Option<(&'a Part, &'a Slab)>,
    pub look: Look,
    pub outline: &'a Polygon,
    pub floors: Range<u32>,
    /// The bottom of its plinth, or its underside.
    pub foot: f64,
    /// One for each edge. A canopy has none.
    pub walls: Vec<Wall>,
    pub galleries: Vec<Gallery>,
}

impl<'a> Shell<'a> {
    pub fn of(building: &'a Building, around: &'a dyn Surroundings, doors: Doors) -> Self {
        let mut random = building.seed.named("look").stream();
        let look = Look::of(building, around.shop_chance(building), &mut random);
        let mut shell = Self { building, look, random, foot: building.base, door: None, volumes: Vec::new() };
        match &building.mapped {
            Some(map) => mapped::raise(&mut shell, map, around, doors),
            None => tiers::raise(&mut shell, around, doors),
        }
        shell
    }
}

impl Volume<'_> {
    /// Its lowest floor and the top of its walls.
    pub fn heights(&self) -> [f64; 2] {
        [self.floors.start, self.floors.end].map(|floor| self.building.level(floor))
    }

    /// Round a floor's walls, which a jetty carries out beyond the outline.
    pub fn outline_on(&self, floor: u32) -> Polygon {
        if !self.building.is_jettied() {
            return self.outline.clone();
        }
        self.walls.iter().map(|wall| wall.edge_on(floor).0).collect::<Vec<Point>>().into()
    }
}
