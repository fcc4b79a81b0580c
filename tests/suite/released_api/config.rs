//! `Config` and its builders.

use cityloom::{Config, ConfigBuilder, DistrictBuilder, Result};
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

implements!(Config: Debug, Clone, DeserializeOwned, Default, Send, Sync);
const _: fn() -> ConfigBuilder = Config::builder;
fn config_load(file_or_preset: impl AsRef<Path>) -> Result<Config> {
    Config::load(file_or_preset)
}
const _: fn(&str, &str) -> Result<Config> = Config::parse;
fn config_presets() -> impl Iterator<Item = &'static str> {
    Config::presets()
}
const _: fn(Config, u64) -> Config = Config::with_seed;
const _: fn(&Config) -> &str = Config::name;
const _: fn(&Config) -> Vec<PathBuf> = Config::files;

implements!(ConfigBuilder: Debug, Clone, Default, Send, Sync);
const _: fn(ConfigBuilder, u64) -> ConfigBuilder = ConfigBuilder::seed;
const _: fn(ConfigBuilder, DistrictBuilder) -> ConfigBuilder = ConfigBuilder::district;
fn config_builder_field(it: ConfigBuilder, name: &str, ron: impl Display) -> ConfigBuilder {
    ConfigBuilder::field(it, name, ron)
}
const _: fn(&ConfigBuilder) -> String = ConfigBuilder::to_ron;
const _: fn(&ConfigBuilder) -> Result<Config> = ConfigBuilder::build;

implements!(DistrictBuilder: Debug, Clone, Send, Sync);
const _: fn(&str, [f64; 2], [f64; 2]) -> DistrictBuilder = DistrictBuilder::rect;
const _: fn(&str, &[[f64; 2]]) -> DistrictBuilder = DistrictBuilder::polygon;
const _: fn(DistrictBuilder, &str) -> DistrictBuilder = DistrictBuilder::style;
const _: fn(DistrictBuilder, u32, u32) -> DistrictBuilder = DistrictBuilder::floors;
fn district_builder_field(it: DistrictBuilder, name: &str, ron: impl Display) -> DistrictBuilder {
    DistrictBuilder::field(it, name, ron)
}
