//! From a district's outline to one paved network: patterns, segmentation, plots, roads and paving.

pub mod climbing;
pub mod contours;
pub mod drawn;
pub mod grid;
pub mod hairpin;
pub mod joining;
pub mod junction;
pub mod lanes;
pub mod layout;
mod offshoots;
pub mod one_way;
pub mod opening;
pub mod paving;
pub mod plot;
pub mod radial;
pub mod road;
pub mod roundabout;
pub mod section;
pub mod segmentation;
pub mod temporal_street;
pub mod thinning;
pub mod tidying;
pub mod ties;
pub mod water;
pub mod web;
pub mod winding;
