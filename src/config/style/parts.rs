//! The choices that a style lists.

use crate::config::Pair;
use crate::config::values::Paint;
use crate::import::Up;
use serde::Deserialize;

named_enum! {
    /// How a building takes its flat: wall to wall at the street, all of it, or standing clear.
    Layout "layout" { Terraced = "terraced", Filled = "filled", Detached = "detached" }
}

named_enum! {
    /// The shape of a footprint.
    Plan "plan" { Box = "box", L = "l", U = "u", Courtyard = "courtyard" }
}

named_enum! {
    /// A gabled roof's ridge runs along the street, and a gable front's away from it.
    Roof "roof" {
        Flat = "flat", Gabled = "gabled", GableFront = "gable front", Hipped = "hipped", Mansard = "mansard",
        Sawtooth = "sawtooth",
    }
}

named_enum! {
    /// What stands on a roof.
    Crown "crown" {
        None = "none", Steps = "steps", Pyramid = "pyramid", Mast = "mast", Lantern = "lantern", Needle = "needle",
        Steeple = "steeple", Clock = "clock", Dome = "dome", Stack = "stack", WaterTower = "water tower",
    }
}

impl Crown {
    /// Whether the building under it is a hall of stone, with arched windows.
    pub fn is_civic(self) -> bool {
        matches!(self, Self::Steeple | Self::Clock | Self::Dome)
    }
}

named_enum! {
    /// `materials/facade.glsl` knows these by their numbers.
    Glazing "glazing" {
        Sash = "sash", Office = "office", Shop = "shop", CurtainWall = "curtain wall", Shuttered = "shuttered",
        Arched = "arched", Casement = "casement", DoubleHung = "double hung",
    }
}

named_enum! {
    Fence "fence" { None = "none", Pickets = "pickets", Hedge = "hedge", Railing = "railing", Mesh = "mesh", Wall = "wall" }
}

named_enum! {
    /// A texture that is painted at start-up, and takes any colour.
    Pattern "pattern" {
        Plaster = "plaster", Brick = "brick", Ashlar = "ashlar", Boards = "boards", Sheet = "sheet",
        Asphalt = "asphalt", Slabs = "slabs", Setts = "setts", Lawn = "lawn", Gravel = "gravel",
        Concrete = "concrete", Tiles = "tiles", Smooth = "smooth", Pantiles = "pantiles", Flags = "flags",
        Pavers = "pavers", Rubble = "rubble",
        BracedTimbers = "braced timbers", CrossedTimbers = "crossed timbers", CloseTimbers = "close timbers",
        Panels = "panels", Spandrels = "spandrels",
        Floorboards = "floorboards", Parquet = "parquet", Squares = "squares", Chequer = "chequer",
        Encaustic = "encaustic", Metro = "metro", Carpet = "carpet", Terrazzo = "terrazzo", Marble = "marble",
        Stripes = "stripes", Sprigs = "sprigs", Trellis = "trellis", Grain = "grain", Cloth = "cloth", Kilim = "kilim",
        CeilingTiles = "ceiling tiles",
    }
}

impl Pattern {
    /// Whether it is laid out by a wall's bays and storeys, and so can cover nothing else.
    pub const fn is_framing(self) -> bool {
        self.is_timbered() || matches!(self, Self::Panels | Self::Spandrels)
    }

    pub const fn is_timbered(self) -> bool {
        matches!(self, Self::BracedTimbers | Self::CrossedTimbers | Self::CloseTimbers)
    }
}

named_enum! {
    /// What stands on a flat roof.
    Rooftop "rooftop" {
        Plant = "plant", Terrace = "terrace", Chimneys = "chimneys", Tank = "tank", Lifts = "lifts", Sheds = "sheds",
    }
}

named_enum! {
    /// What a shop's sign says. The texture has room for these sixteen.
    Trade "sign" {
        Bakery = "bakery", Cafe = "cafe", Books = "books", Hotel = "hotel", Flowers = "flowers", Grocer = "grocer",
        Bistro = "bistro", Tailor = "tailor", Music = "music", Bank = "bank", Noodles = "noodles", Barber = "barber",
        Market = "market", Gallery = "gallery", Cycles = "cycles", Pizza = "pizza",
    }
}

/// A pattern in one of a few colours.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Covering {
    pub pattern: Pattern,
    pub colors: Vec<Paint>,
}

impl Default for Covering {
    fn default() -> Self {
        Self { pattern: Pattern::Tiles, colors: vec![Paint(0xA2573C)] }
    }
}

/// A wall's covering and its windows. Their width, sill and head are shares of a bay and a storey.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wall {
    /// How often it is chosen, relative to the others in its list.
    pub share: f64,
    pub pattern: Pattern,
    /// With none, a base or a tower is like the wall beside it.
    pub colors: Vec<Paint>,
    /// Of its shutters, timbers or spandrels.
    pub paints: Vec<Paint>,
    pub glazing: Glazing,
    pub window: Pair,
    pub sill: f64,
    pub head: f64,
}

impl Default for Wall {
    fn default() -> Self {
        Self {
            share: 1.0,
            pattern: Pattern::Plaster,
            colors: Vec::new(),
            paints: vec![Paint(0x335544), Paint(0x557788), Paint(0x664433)],
            glazing: Glazing::Sash,
            window: Pair(0.34, 0.44),
            sill: 0.25,
            head: 0.8,
        }
    }
}

/// What a flat is covered with, and what its building stands on.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Platform {
    pub pattern: Pattern,
    pub color: Paint,
    /// A picture that takes the place of the pattern, and repeats every `tile` metres.
    pub texture: Option<String>,
    pub tile: f64,
    /// An OBJ file, stretched to lie under the building and raise it by `height`.
    pub mesh: Option<String>,
    pub up: Up,
    pub height: f64,
}

impl Default for Platform {
    fn default() -> Self {
        Self {
            pattern: Pattern::Slabs,
            color: Paint(0xA39E95),
            texture: None,
            tile: 4.0,
            mesh: None,
            up: Up::Y,
            height: 0.3,
        }
    }
}
