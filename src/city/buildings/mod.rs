//! What stands on each flat.

mod bar;
pub mod building;
pub mod development;
pub mod door;
pub mod footprint;
pub mod kit;
pub mod landmark;
pub mod squaring;
