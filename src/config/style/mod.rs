//! Styles of building as data: the built-in ones in `assets/styles.ron`, and those that users derive from them.

#[macro_use]
mod derivable;
mod interiors;
mod parts;
mod streets;

pub(crate) use interiors::{InteriorStyle, RoomStyle};
pub(crate) use parts::{Covering, Crown, Fence, Glazing, Layout, Pattern, Plan, Platform, Roof, Rooftop, Trade, Wall};
pub(crate) use streets::{
    Furniture, Gutters, LampKind, RoadPaint, Signals, Species, StreetNames, StreetStyle, Surfacing,
};

use super::source::Source;
use super::values::Paint;
use super::{Config, Pair};
use crate::error::suggestion;
use crate::import::Up;
use derivable::Change;
use interiors::InteriorPatch;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use streets::{StreetPatch, SurfacingPatch};

derivable! {
    /// A kind of architecture. A lone `f64` is the share of buildings that have the thing, unless it is a length.
    Style, patched by Derived with like {
        flat_width: Pair,
        flat_depth: f64,
        /// The first also covers what no flat takes.
        platforms: Vec<Platform>,
        trees: f64,
        garden_trees: Vec<Species>,
        layout: Layout,
        setback: Pair,
        side_gap: Pair,
        width: Pair,
        depth: Pair,
        plans: Vec<Plan>,
        /// Detached buildings that keep their depth and are as long as fits, and those of them that stand end on.
        #[serde(default)]
        bars: f64,
        #[serde(default)]
        end_on: f64,
        floors: Pair,
        /// At 1, few buildings are tall, and those stand near the middle.
        skyline: f64,
        ground_storey: Pair,
        storey: Pair,
        podiums: f64,
        setbacks: f64,
        /// Houses whose top floor stands back behind a terrace.
        #[serde(default)]
        roof_terraces: f64,
        crowns: Vec<Crown>,
        landmarks: Vec<Crown>,
        roofs: Vec<Roof>,
        pitch: Pair,
        eaves: f64,
        /// How far a roof overhangs its gables.
        #[serde(default)]
        verges: f64,
        tallest_roof: f64,
        roofings: Vec<Covering>,
        /// For flat roofs.
        decks: Vec<Covering>,
        rooftops: Vec<Rooftop>,
        #[serde(default)]
        gable_windows: f64,
        dormers: f64,
        chimneys: f64,
        bay: Pair,
        walls: Vec<Wall>,
        /// For the tiers above a podium.
        towers: Vec<Wall>,
        /// For the ground floor, on the street side.
        bases: Vec<Wall>,
        accents: Vec<Paint>,
        /// How much paler than its wall the trim is.
        trim: f64,
        /// Width and height.
        door: Pair,
        shops: f64,
        /// With none, shops are of every trade.
        #[serde(default)]
        signs: Vec<Trade>,
        #[serde(default)]
        hanging_signs: f64,
        #[serde(default)]
        blade_signs: f64,
        #[serde(default)]
        air_conditioners: f64,
        awnings: f64,
        cornices: f64,
        pilasters: f64,
        balconies: f64,
        #[serde(default)]
        balcony_bands: f64,
        #[serde(default)]
        blank_ends: f64,
        /// The share of a wall's bays that have a small window or none.
        #[serde(default)]
        odd_windows: f64,
        /// Buildings whose walls are of `masonry` away from the street.
        #[serde(default)]
        bare_backs: f64,
        /// Buildings on a slope whose floors under the door's are of `retaining`. Above 0, such floors are taken off the top.
        #[serde(default)]
        undercrofts: f64,
        #[serde(default)]
        dados: f64,
        #[serde(default)]
        jetties: f64,
        #[serde(default)]
        stoops: f64,
        #[serde(default)]
        stoop_height: f64,
        #[serde(default)]
        bay_windows: f64,
        #[serde(default)]
        brackets: f64,
        #[serde(default)]
        hoods: f64,
        #[serde(default)]
        fire_escapes: f64,
        #[serde(default)]
        flowers: f64,
        #[serde(default)]
        climbers: f64,
        blossoms: Vec<Paint>,
        porches: f64,
        drives: f64,
        fences: Vec<Fence>,
        tanks: f64,
    }
    records {
        plinth: Surfacing, patched by SurfacingPatch;
        /// For chimneys and garden walls.
        masonry: Surfacing, patched by SurfacingPatch;
        retaining: Surfacing, patched by SurfacingPatch;
        streets: StreetStyle, patched by StreetPatch;
        #[serde(deserialize_with = "InteriorStyle::from_patch")]
        interiors: InteriorStyle, patched by InteriorPatch;
    }
}

impl Style {
    fn of(built_in: BuiltIn) -> &'static Self {
        built_in.style()
    }
}

static BUILT_IN: LazyLock<BTreeMap<String, Style>> = LazyLock::new(|| {
    // A text that starts with a brace is taken for JSON.
    let source = Source::new("assets/styles.ron", concat!("Some(", include_str!("../../../assets/styles.ron"), ")"));
    super::parse::parse::<Option<_>>(&source).unwrap_or_else(|error| panic!("{error}")).unwrap_or_default()
});

static REGIONAL: LazyLock<BTreeMap<String, Derived>> = LazyLock::new(|| {
    let text = concat!("Some(", include_str!("../../../assets/regional_styles.ron"), ")");
    let source = Source::new("assets/regional_styles.ron", text);
    super::parse::parse::<Option<_>>(&source).unwrap_or_else(|error| panic!("{error}")).unwrap_or_default()
});

/// What the built-in styles become in each part of the world: the key of each, and the style that it is like.
pub(crate) fn regional_styles() -> impl Iterator<Item = (&'static str, BuiltIn, Style)> {
    REGIONAL.iter().map(|(key, derived)| {
        let family = derived.like.unwrap_or(BuiltIn::Townhouse);
        (key.as_str(), family, derived.applied_to(family.style()))
    })
}

named_enum! {
    BuiltIn "style" {
        Downtown = "downtown", Townhouse = "townhouse", Suburb = "suburb", Industrial = "industrial",
        Mediterranean = "mediterranean", Timbered = "timbered", Brownstone = "brownstone", Slabs = "slabs",
    }
}

impl BuiltIn {
    /// The one that a config's own style starts from by taking its name. Version 1 was released with four, and there
    /// a style with any other name starts from `townhouse`.
    fn namesake(name: &str, version: u32) -> Option<Self> {
        let namesake: Self = name.parse().ok()?;
        let is_original = matches!(namesake, Self::Downtown | Self::Townhouse | Self::Suburb | Self::Industrial);
        (is_original || version > 1).then_some(namesake)
    }

    pub fn style(self) -> &'static Style {
        &BUILT_IN[self.name()]
    }
}

/// The names of a config's own styles, which match in any letter case.
pub(crate) struct StyleNames<'a>(BTreeMap<String, &'a str>);

impl<'a> StyleNames<'a> {
    /// As it is spelt in `styles`, or else among the built-in ones.
    pub fn find(&self, typed: &str) -> Option<&'a str> {
        self.0.get(&typed.trim().to_lowercase()).copied().or_else(|| typed.parse().ok().map(BuiltIn::name))
    }

    pub(super) fn unknown(&self, typed: &str) -> String {
        const MOST_LISTED: usize = 30;
        let names: Vec<&str> = BuiltIn::ALL.iter().map(|style| style.name()).chain(self.0.values().copied()).collect();
        let hint = suggestion(typed, names.iter().copied(), '"');
        let more = if names.len() > MOST_LISTED { " and more" } else { "" };
        format!(
            "unknown style {typed:?}{hint} The styles are {}{more}",
            names[..names.len().min(MOST_LISTED)].join(", ")
        )
    }
}

/// A style of the user's own.
#[derive(Debug, Clone, Deserialize)]
pub(crate) enum StyleSpec {
    Style(Box<Derived>),
    Models(Models),
}

impl StyleSpec {
    /// The built-in style that it starts from: the one it is `like`, or else the one whose name it takes.
    pub fn base(&self, name: &str, version: u32) -> BuiltIn {
        match self {
            Self::Style(derived) => derived.like.or(BuiltIn::namesake(name, version)).unwrap_or(BuiltIn::Townhouse),
            Self::Models(models) => models.like.unwrap_or(BuiltIn::Suburb),
        }
    }

    /// The fields that are written as RON's `None`, which changes nothing.
    pub fn bare_nones(&self) -> Vec<String> {
        match self {
            Self::Style(derived) => derived.bare_nones(""),
            Self::Models(models) => models.streets.iter().flat_map(|patch| patch.bare_nones("streets.")).collect(),
        }
    }

    pub fn resolve(&self, name: &str, version: u32) -> Style {
        let base = self.base(name, version).style();
        match self {
            Self::Style(derived) => derived.applied_to(base),
            Self::Models(models) => {
                let mut style = base.clone();
                style.platforms = models.platforms.clone().unwrap_or(style.platforms);
                if let Some(patch) = &models.streets {
                    style.streets = patch.applied_to(&base.streets);
                }
                style
            }
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Models {
    pub files: Vec<String>,
    #[serde(default)]
    pub up: Up,
    #[serde(default)]
    pub turn: f64,
    /// Metres for each unit of the files.
    pub scale: Option<f64>,
    /// The built-in style whose flats, yards and streets it gets.
    like: Option<BuiltIn>,
    platforms: Option<Vec<Platform>>,
    streets: Option<Box<StreetPatch>>,
}

impl Config {
    pub(crate) fn style_names(&self) -> StyleNames<'_> {
        StyleNames(self.styles.keys().rev().map(|name| (name.trim().to_lowercase(), name.as_str())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(version: u32, fields: &str) -> Style {
        let text = format!(r#"City(version: {version}, styles: {{"downtown": Style({fields})}})"#);
        Config::parse("a.ron", &text).unwrap().styles["downtown"].resolve("downtown", version)
    }

    #[test]
    fn a_choice_named_none_needs_no_quotes() {
        for field in ["paint", "signals", "lamp", "lane_lamp"] {
            let quoted = read(2, &format!(r#"streets: ({field}: "none")"#));
            assert_ne!(&quoted, BuiltIn::Downtown.style());
            for (version, bare) in [(1, "none"), (2, "none"), (2, "None")] {
                assert_eq!(read(version, &format!("streets: ({field}: {bare})")), quoted);
            }
        }
    }

    #[test]
    fn version_1_reads_any_other_none_as_left_out() {
        assert_eq!(&read(1, "floors: None, fences: None, plinth: None"), BuiltIn::Downtown.style());
    }
}
