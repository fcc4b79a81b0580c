//! Writing a plan or a world to files, one module for each format.

#[cfg(feature = "viewer")]
mod animation;
mod assembly;
mod cache;
mod csv;
mod floors;
mod geojson;
mod glb;
mod godot;
mod map;
mod map_land;
mod obj;
mod opendrive;
mod png;
mod street_labels;
mod svg;
mod text;
mod tiles;

#[cfg(feature = "viewer")]
pub(crate) use animation::Animation;
pub(crate) use assembly::Materials;
pub use assembly::{
    Assembly, Corner, Detail, Extent, ExtentTile, Instance, Lamp, Layer, NO_FEATURE, Options, Part, Pbr, Picture,
    Primitive,
};
pub use csv::{TRAFFIC_HEADER, write_traffic_rows};
pub(crate) use geojson::write_building_geojson;
pub use geojson::{Coordinates, RoadLayer, write_geojson, write_geojson_with, write_geojson_with_rooms};
pub use glb::{write_compressed_glb, write_glb};
pub(crate) use map::{Letters, Map};
pub use obj::save_obj;
pub(crate) use obj::{ObjWriter, check_obj_output};
pub use opendrive::write_opendrive;
pub(crate) use png::write_map_png;
#[cfg(feature = "viewer")]
pub(crate) use png::{can_spell, paint_map, write_mask_png, write_png};
pub(crate) use svg::write_svg;
pub(crate) use text::SavedPlan;
pub use text::{compare_with_snapshot, snapshot};
pub(crate) use tiles::Tileset;

/// A user's text with spaces for the characters that XML cannot hold.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
