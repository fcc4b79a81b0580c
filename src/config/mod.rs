//! The RON schema, its validation and its error messages.

#[macro_use]
mod names;

mod builder;
mod countryside;
mod district;
mod geodata;
mod landmark;
mod look;
mod map;
mod parse;
mod source;
mod style;
mod terrain;
mod tokens;
mod traffic;
mod validate;
mod values;
mod zoning;

pub use builder::{ConfigBuilder, DistrictBuilder};
pub(crate) use district::{District, EdgeKind, ExtraStreet, Flats, Grid, Lanes, Place, Radial, StreetKind, Streets};
pub(crate) use landmark::LandmarkKind;
pub(crate) use look::{Appearance, LATEST_MOMENT_S, LightSpec, View};
pub(crate) use map::{MapBuildings, MapSpec};
pub(crate) use source::Problem;
pub(crate) use style::{
    BuiltIn, Crown, Fence, Glazing, Layout, Models, Pattern, Plan, Platform, Roof, Style, StyleSpec, Wall,
};
pub(crate) use style::{
    Covering, Furniture, Gutters, LampKind, RoadPaint, Rooftop, Signals, Species, StreetNames, StreetStyle, Surfacing,
    Trade,
};
pub(crate) use style::{InteriorStyle, RoomStyle, regional_styles};
pub use terrain::{Biome, Side};
pub(crate) use terrain::{Biomes, Heights, RiverPath, TerrainSpec, TerrainSurface};
pub use traffic::DrivingSide;
pub(crate) use traffic::{MotorKind, VehicleSpec};
pub(crate) use values::{Area, Paint, Pair};
pub(crate) use zoning::{Near, Quarter, Zoning};

use crate::error::{Error, Result, suggestion};
use crate::files::{self, PRESETS};
use countryside::CountrysideSpec;
use serde::{Deserialize, Deserializer, de};
use source::Source;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use traffic::TrafficSpec;

const SIZE_LIMIT_MB: u64 = 4;
const NEWEST_VERSION: u32 = 2;

/// A valid description of a city.
#[derive(Debug, Clone)]
pub struct Config {
    pub(crate) version: u32,
    pub(crate) seed: u64,

    pub(crate) origin: Option<Origin>,
    pub(crate) max_grade: f64,
    pub(crate) terrain: TerrainSpec,
    pub(crate) map: Option<MapSpec>,
    pub(crate) districts: Vec<District>,
    pub(crate) styles: BTreeMap<String, StyleSpec>,
    pub(crate) zoning: Option<Zoning>,
    pub(crate) countryside: Option<CountrysideSpec>,
    pub(crate) traffic: TrafficSpec,
    pub(crate) lights: Vec<LightSpec>,
    pub(crate) views: BTreeMap<String, View>,
    pub(crate) appearance: Appearance,
    source: Source,
    /// The file that it was read from. A preset has none.
    pub(crate) file: Option<PathBuf>,
}

/// How a config is written. What this reads has yet to be validated.
#[derive(Deserialize)]
#[serde(remote = "Config", rename = "City", default = "Config::default", deny_unknown_fields)]
struct Schema {
    version: u32,
    seed: u64,
    #[serde(deserialize_with = "given")]
    origin: Option<Origin>,
    max_grade: f64,
    terrain: TerrainSpec,
    #[serde(deserialize_with = "given")]
    map: Option<MapSpec>,
    districts: Vec<District>,
    #[serde(deserialize_with = "values::map_without_repeats")]
    styles: BTreeMap<String, StyleSpec>,
    zoning: Option<Zoning>,
    #[serde(deserialize_with = "given")]
    countryside: Option<CountrysideSpec>,
    traffic: TrafficSpec,
    lights: Vec<LightSpec>,
    #[serde(deserialize_with = "values::map_without_repeats")]
    views: BTreeMap<String, View>,
    appearance: Appearance,
    #[serde(skip)]
    source: Source,
    #[serde(skip)]
    file: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Unchecked(#[serde(with = "Schema")] Config);

/// Validates it as [`Config::parse`] does. Its paths are relative to the current folder.
impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let config = Self { source: Source::new("the deserialised config", ""), ..Schema::deserialize(deserializer)? };
        config.completed().map_err(|error| match error {
            Error::Config(faults) => {
                de::Error::custom(faults.into_iter().map(|fault| fault.message).collect::<Vec<_>>().join("; "))
            }
            other => de::Error::custom(other),
        })
    }
}

/// Where on Earth (0, 0) lies, in degrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Origin {
    pub lat: f64,
    pub lon: f64,
}

impl Origin {
    /// Longitude, then latitude.
    pub fn place(self) -> crate::geom::Point {
        crate::geom::Point::new(self.lon, self.lat)
    }
}

/// Reads a plain value, in formats that would want `Some(…)` round an option too.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> std::result::Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: 1,
            seed: 0,
            origin: None,
            max_grade: 0.12,
            terrain: TerrainSpec::default(),
            map: None,
            districts: Vec::new(),
            styles: BTreeMap::new(),
            zoning: None,
            countryside: None,
            traffic: TrafficSpec::default(),
            lights: Vec::new(),
            views: BTreeMap::new(),
            appearance: Appearance::default(),
            source: Source::default(),
            file: None,
        }
    }
}

impl Config {
    /// Reads a RON file, a map from OpenStreetMap or, if no file has that name, the preset of that name.
    pub fn load(file_or_preset: impl AsRef<Path>) -> Result<Self> {
        let path = file_or_preset.as_ref();
        let name = path.display().to_string();
        if let Some((_, text)) =
            PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(&name) && !path.is_file())
        {
            return Self::parse(&name, text);
        }
        if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
            let (hint, all) = (suggestion(&name, Self::presets(), '`'), Self::presets().collect::<Vec<_>>());
            let reason = format!("no such file or preset{hint} The presets are {}", all.join(", "));
            return Err(Error::File { path: path.into(), reason });
        }
        if crate::import::osm::is_map(path) {
            return Self::of_map(path);
        }
        Self { file: Some(path.into()), ..Self::unchecked(&name, &files::read_text(path, SIZE_LIMIT_MB)?)? }.completed()
    }

    /// Reads RON text. Errors call it `name`, and its paths are relative to the current folder.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::unchecked(name, text)?.completed()
    }

    fn unchecked(name: &str, text: &str) -> Result<Self> {
        let source = Source::new(name, text);
        Ok(Self { source: source.clone(), ..parse::parse::<Unchecked>(&source)?.0 })
    }

    /// The names of the built-in configs.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// Replaces the city's seed. A part with a seed of its own keeps it.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The file or preset that this came from.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// As it was read.
    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    /// Its own file, and every file and folder that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut named: Vec<String> = self.appearance.passes.iter().map(|pass| pass.shader.clone()).collect();
        for (name, spec) in &self.styles {
            named.extend(
                spec.resolve(name, self.version).platforms.into_iter().flat_map(|it| [it.mesh, it.texture]).flatten(),
            );
            if let StyleSpec::Models(models) = spec {
                named.extend(models.files.clone());
            }
        }
        let places = self.districts.iter().flat_map(|district| &district.places);
        named.extend(
            places.filter_map(|place| if let Place::Model { path, .. } = place { Some(path.clone()) } else { None }),
        );
        named.extend(self.traffic.models.iter().map(|model| model.path.clone()));
        named.extend(self.outline_paths());
        self.file
            .iter()
            .cloned()
            .chain(self.map_file().filter(|_| !self.is_bare_map()))
            .chain(self.terrain_files())
            .chain(named.iter().map(|path| self.resolve(path)))
            .collect()
    }

    pub(crate) fn terrain_files(&self) -> Vec<PathBuf> {
        let named = self.terrain.heights.paths().into_iter().chain(&self.terrain.textures);
        let named: Vec<PathBuf> = named.map(|path| self.resolve(path)).collect();
        named.iter().cloned().chain(named.iter().flat_map(|path| crate::import::HeightFile::sidecars(path))).collect()
    }

    /// A path in the config is relative to the config's file, and may have either kind of slash.
    pub(crate) fn resolve(&self, path: &str) -> PathBuf {
        if files::is_built_in(Path::new(path)) {
            return path.into();
        }
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(path.replace('\\', "/"))
    }

    /// An error in a file, pointed at the field that names the file.
    pub(crate) fn blame(&self, path: String, error: &Error) -> Error {
        self.reject(&[Problem { path, message: error.to_string() }])
    }

    /// An error that points at the lines where the faulty values stand.
    pub(crate) fn reject(&self, problems: &[Problem]) -> Error {
        self.source.reject(problems)
    }
}
