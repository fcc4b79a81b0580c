//! Questions put to a finished plan: its rules, its measures, and how it differs from another.

pub mod diff;
pub mod drive_network;
pub mod earthworks;
pub mod explanation;
mod map_rules;
pub mod rules;
pub mod stats;
