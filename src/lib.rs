//! A procedural city generator with a deferred renderer.
//!
//! ```
//! use cityloom::{CityPlan, Config};
//!
//! let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: (600, 400)), streets: Grid(spacing: 100))])"#;
//! let plan = CityPlan::new(&Config::parse("town.ron", text)?)?;
//! assert_eq!(plan.blocks.len(), 24);
//! # Ok::<(), cityloom::Error>(())
//! ```

mod cancel;
pub mod city;
#[doc(hidden)]
pub mod cli;
mod config;
mod construction;
mod countryside;
mod effect;
mod error;
pub mod export;
mod files;
mod fit;
mod frame_workers;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod geom;
#[cfg(feature = "viewer")]
mod gpu;
mod import;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod mesh;
mod noise;
#[cfg(feature = "viewer")]
mod photo;
#[cfg(feature = "viewer")]
pub mod render;
pub mod roads;
pub mod scene;
pub mod shell;
mod terrain;
pub mod traffic;
#[cfg(feature = "viewer")]
mod viewer;
pub mod world;

pub use city::CityPlan;
pub use config::{Biome, Config, ConfigBuilder, DistrictBuilder, Side};
pub use construction::FloorPlans;
pub use effect::{Effect, Strengths, Weather};
pub use error::{Diagnostic, Error, Result};
pub use glam;
pub use image;
#[cfg(feature = "viewer")]
pub use photo::Photographer;
pub use terrain::{Block, Heightmap, Terrain};
