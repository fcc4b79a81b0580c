//! Blocks, and the flats that they are cut into.

pub mod block;
pub mod flat;
pub mod frontage;
pub mod parcel;
pub mod uses;
