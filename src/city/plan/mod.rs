//! What a plan holds. References between features are indices into the plan's lists.

pub mod credit;
pub mod feature;
pub mod ids;
pub mod kit;
pub mod land;
pub mod landmark;
pub mod levels;
pub mod library;
pub mod mapped;
pub mod mapped_building;
pub mod memo;
pub mod network;
pub mod pier;
pub mod profile;
pub mod relief;
pub mod shore;
pub mod surface;
pub mod vehicle_file;

use crate::config::{Crown, DrivingSide, Origin, Roof};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use crate::import::Model;
use crate::noise::Seed;
use crate::terrain::Terrain;
use glam::DVec3;
use library::Architecture;
use memo::Memo;
use relief::Relief;
use std::sync::Arc;
use surface::Surface;

pub(crate) const KERB_HEIGHT_M: f64 = 0.15;
/// The sidewalk along the outside of ring avenues, and along roads.
pub(crate) const VERGE_WIDTH_M: f64 = 2.8;

/// As rise over run.
pub(crate) const STEEPEST_STEPS: f64 = 0.65;

/// A whole city in two and a half dimensions: where everything stands, and how high.
#[derive(Debug)]
#[non_exhaustive]
pub struct CityPlan {
    /// The steepest that a street may be, as rise over run.
    pub max_grade: f64,
    pub districts: Vec<District>,
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    pub roadways: Vec<Roadway>,
    pub blocks: Vec<Block>,
    pub flats: Vec<Flat>,
    pub buildings: Vec<Building>,
    pub water: Vec<Water>,
    pub(crate) piers: Vec<pier::Pier>,
    /// The ids of the squares that hold stalls.
    pub(crate) markets: std::collections::BTreeSet<String>,
    /// The map that it was made from.
    pub(crate) extract: Option<Arc<crate::import::osm::Extract>>,
    pub(crate) land: land::Land,
    pub(crate) version: u32,
    pub(crate) seed: Seed,
    pub(crate) side: DrivingSide,
    pub(crate) origin: Origin,
    pub(crate) ground: Ground,
    pub(crate) memo: Memo,
}

impl CityPlan {
    /// The natural ground that the city is set in.
    pub fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.ground.footprint.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union)
    }
}

/// What the city rests on.
#[derive(Debug, Clone)]
pub(crate) struct Ground {
    pub terrain: Arc<Terrain>,
    /// What streets and sidewalks lie on. In version 1, so does all else.
    pub grade: Arc<dyn Surface>,
    /// The rest of the ground, from version 2.
    pub relief: Option<Arc<Relief>>,
    /// Everything within the outermost kerbs.
    pub extent: Vec<Polygon>,
    /// The extent and the verge around it.
    pub footprint: Vec<Polygon>,
    /// What lies between kerbs: blocks, and the water among them.
    pub plots: Vec<Polygon>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct District {
    pub id: String,
    pub name: String,
    pub outline: Polygon,
    /// Whether a street drawn by hand gathers its shops.
    pub(crate) has_shopping_street: bool,
    /// Whether it is the town of a map.
    pub(crate) is_mapped: bool,
    pub(crate) seed: Seed,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    pub id: String,
    pub position: DVec3,
    pub shape: Shape,
    pub roundabout: Option<Roundabout>,
    /// Whether a map has all its streets as tunnels, or as bridges.
    pub(crate) is_in_tunnel: bool,
    pub(crate) is_on_bridge: bool,
    /// The numbers of all its streets, if it does not lie on the ground.
    pub(crate) arms_off_grade: Vec<usize>,
}

/// A round of paving with an island in its middle.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Roundabout {
    pub centre: Point,
    /// To its outer kerb.
    pub radius: f64,
}

impl Roundabout {
    pub(crate) fn circle(self, radius: f64) -> Vec<Point> {
        ring::circle(self.centre, radius, 40)
    }
}

/// An intersection's type, by its number of streets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    End,
    Bend,
    Tee,
    Cross,
    Star,
}

impl Shape {
    pub(crate) fn of_degree(streets: usize) -> Self {
        match streets {
            0 | 1 => Self::End,
            2 => Self::Bend,
            3 => Self::Tee,
            4 => Self::Cross,
            _ => Self::Star,
        }
    }

    pub fn name(self) -> &'static str {
        ["end", "bend", "tee", "cross", "star"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Street {
    pub id: String,
    pub from: usize,
    pub to: usize,
    pub class: StreetClass,
    /// From kerb to kerb.
    pub width: f64,
    pub bridge: bool,
    /// Whether it runs under the ground or through a building.
    pub tunnel: bool,
    /// The one that the config gives it.
    pub name: Option<String>,
    /// Whether cars go only from `from` to `to`.
    pub one_way: bool,
    /// Whether shops gather along it.
    pub shops: bool,
    /// The centre line, from one intersection's centre to the next.
    pub points: Vec<DVec3>,
    /// How far left of the centre line the paving's middle lies, where the two halves differ.
    pub(crate) middle_offset: f64,
    /// How far along the centre line the street's own paving starts and ends.
    pub(crate) mouths: [f64; 2],
    /// Whether it lies on the ground, and not on a ramp or a deck, in a cutting or in a tunnel.
    pub(crate) is_at_grade: bool,
    pub(crate) mapped: Option<Box<mapped::MappedStreet>>,
}

impl Street {
    /// Its vertices, and points between those that are far apart.
    pub(crate) fn stations(&self) -> impl Iterator<Item = DVec3> {
        const FARTHEST_APART_M: f64 = 16.0;
        self.points.windows(2).flat_map(|pair| {
            let steps = (pair[0].distance(pair[1]) / FARTHEST_APART_M).ceil().max(1.0);
            (0..=steps as usize).map(move |step| pair[0].lerp(pair[1], step as f64 / steps))
        })
    }

    pub(crate) fn flat_points(&self) -> Vec<Point> {
        self.points.iter().map(|point| point.truncate()).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreetClass {
    Avenue,
    Street,
    /// A link between districts that lie apart.
    Road,
    /// Closed to cars: a pedestrian street, or one that only steps lead to.
    Path,
    /// Public stairs, as steep as 0.65.
    Steps,
}

impl StreetClass {
    pub fn name(self) -> &'static str {
        ["avenue", "street", "road", "path", "steps"][self as usize]
    }

    pub fn carries_cars(self) -> bool {
        !matches!(self, Self::Path | Self::Steps)
    }
}

/// The paving of one street or intersection.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Roadway {
    pub id: String,
    pub of: Paved,
    pub outline: Polygon,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paved {
    Street(usize),
    Intersection(usize),
}

/// The land between kerbs, sidewalks included.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Block {
    pub id: String,
    pub district: usize,
    pub land_use: BlockUse,
    pub outline: Polygon,
    /// What lies behind the sidewalks. A traffic island has none.
    pub(crate) cores: Vec<Polygon>,
    /// The outline of its plot, which goes on over water where the block stops.
    pub(crate) kerb: Arc<Polygon>,
    pub(crate) sidewalk_width: f64,
    /// Whether it is too steep for lawns and paths.
    pub(crate) is_steep: bool,
    pub(crate) style: Arc<Architecture>,
    pub(crate) seed: Seed,
}

impl Block {
    /// Whether the line between two points runs along the back of a sidewalk.
    pub(crate) fn faces_street(&self, a: Point, b: Point) -> bool {
        [0.2, 0.8].iter().all(|&share| self.kerb.has_edge_within(a.lerp(b, share), self.sidewalk_width + 1.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockUse {
    Built,
    Park,
    Square,
}

impl BlockUse {
    pub fn name(self) -> &'static str {
        ["built", "park", "square"][self as usize]
    }
}

/// A building lot.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Flat {
    pub id: String,
    pub block: usize,
    pub outline: Polygon,
    /// The middle of its frontage.
    pub front: Point,
    /// The unit direction from the flat towards its street.
    pub facing: Point,
    /// Which of its style's platforms it has.
    pub(crate) platform: usize,
    /// Shared by the flats that were cut together.
    pub(crate) row_seed: Seed,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Building {
    pub id: String,
    pub flat: usize,
    pub footprint: Polygon,
    /// The height of the ground floor.
    pub base: f64,
    /// From the ground floor to the highest point.
    pub height: f64,
    pub floors: u32,
    pub door: DVec3,
    pub(crate) style: Arc<Architecture>,
    pub(crate) ground_storey: f64,
    pub(crate) storey: f64,
    /// The usual distance from one window to the next.
    pub(crate) bay: f64,
    /// The footprint's storeys, then each narrower part above them.
    pub(crate) tiers: Vec<Tier>,
    pub(crate) roof: Roof,
    /// From the top of the walls to the top of the roof.
    pub(crate) roof_height: f64,
    pub(crate) topping: Option<Topping>,
    /// The outline of the platform mesh that it stands on. Its first edge faces the street.
    pub(crate) podium: Option<Vec<Point>>,
    pub(crate) seed: Seed,
    /// For one of the user's models: the name of its style, and how it stands.
    pub(crate) model: Option<(String, Standing)>,
    /// From version 2, if its flat was set aside for one.
    pub(crate) landmark: Option<Box<landmark::Landmark>>,
    /// If it is from a map, whose parts then take the place of its tiers.
    pub(crate) mapped: Option<Arc<mapped_building::MappedBuilding>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Standing {
    pub model: Arc<Model>,
    pub centre: Point,
    pub facing: Point,
    /// Metres for each of the model's units.
    pub scale: f64,
}

impl Standing {
    /// The first edge is the front.
    pub fn outline(&self) -> Vec<Point> {
        ring::rectangle(self.centre, self.model.size.truncate() * self.scale, self.facing.perp())
    }
}

impl Building {
    /// The name of its architecture.
    pub fn style(&self) -> &str {
        self.model.as_ref().map_or(&self.style.name, |(style, _)| style)
    }

    /// The unit direction out of the door.
    pub(crate) fn door_facing(&self) -> Point {
        let nearness = |&(a, b): &(Point, Point)| {
            line::closest_on_segment(a, b, self.door.truncate()).distance(self.door.truncate())
        };
        let wall = self.footprint.edges().min_by(|p, q| nearness(p).total_cmp(&nearness(q)));
        wall.map_or(Point::NEG_Y, |(a, b)| (a - b).normalize().perp())
    }

    pub(crate) fn bays(&self, (a, b): (Point, Point)) -> u32 {
        bays(a.distance(b), self.bay)
    }

    /// The height of the ceiling of the lowest `floors` floors.
    pub(crate) fn level(&self, floors: u32) -> f64 {
        self.base + if floors == 0 { 0.0 } else { self.ground_storey + self.storey * f64::from(floors - 1) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tier {
    pub outline: Polygon,
    /// The floors from the ground to this tier's top.
    pub floors: u32,
}

/// How many windows wide a wall of this length is.
pub(crate) fn bays(length: f64, bay: f64) -> u32 {
    (length / bay).round().max(1.0) as u32
}

/// A crown, and the upright cylinder that holds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Topping {
    pub crown: Crown,
    pub centre: Point,
    pub radius: f64,
    /// Above the top of the walls.
    pub height: f64,
}

/// Water under districts and roads.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Water {
    pub id: String,
    pub level: f64,
    pub outline: Polygon,
}
