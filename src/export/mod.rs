//! Writing a plan to files, one module for each format.

mod geojson;
mod map;
mod png;
mod svg;
mod text;

pub use geojson::{Coordinates, write_geojson};
pub(crate) use map::Map;
pub(crate) use png::write_map_png;
#[cfg(feature = "viewer")]
pub(crate) use png::{paint_map, write_png};
pub(crate) use svg::write_svg;
pub use text::{compare_with_snapshot, snapshot};
