//! What stands on each flat.

mod bar;
pub mod building;
pub mod crowning;
pub mod development;
pub mod door;
pub mod footprint;
pub mod kit;
pub mod landmarks;
pub mod roof_terrace;
mod squaring;
