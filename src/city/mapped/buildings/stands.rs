//! A stadium that is mapped as one outline: a wall round tiers of seats, which go down to an open field.

use super::parts::{NO_ROOF, plain_storeys, without};
use crate::city::plan::mapped_building::{Cladding, Part, PartRoof};
use crate::config::Pattern;
use crate::geom::Polygon;
use crate::geom::boolean::{self, Corner};

/// A narrower one has no room for a field, and is a covered arena.
pub const NARROWEST_OPEN_M: f64 = 50.0;
const CONCOURSE_M: f64 = 4.0;
const TIERS: u32 = 10;
const FRONT_ROW_M: f64 = 1.0;
/// Of the width, on each side.
const DEPTH_SHARE: f64 = 0.16;
const TURF_M: f64 = 0.1;
const TURF: u32 = 0x54883A;
const SEATS: [u32; 4] = [0xA82A2A, 0xA82A2A, 0xA82A2A, 0xC8C4BA];

/// The field is a lawn, unless the map has a pitch there.
pub fn round_a_field(whole: &Part, width: f64, has_pitch: bool) -> Vec<Part> {
    let inset = |depth: f64| boolean::offset(std::slice::from_ref(&whole.outline), -depth, Corner::Sharp);
    let roof = PartRoof { height: whole.roof.height.min(1.0), ..NO_ROOF };
    let mut inner = inset(CONCOURSE_M);
    let concourse = without(&whole.outline, &inner);
    let mut parts: Vec<Part> = concourse.into_iter().map(|outline| Part { outline, roof, ..whole.clone() }).collect();
    let terrace = |outline: Polygon, top: f64, pattern: Pattern, colour: u32| Part {
        outline,
        storeys: plain_storeys(0.0, top),
        roof: NO_ROOF,
        walls: Cladding::default(),
        roofing: Cladding { pattern: Some(pattern), colour: Some(colour), is_glass: false },
        is_plain: true,
        slabs: Vec::new(),
    };
    for tier in 1..=TIERS {
        let share = f64::from(tier) / f64::from(TIERS);
        let outer = std::mem::replace(&mut inner, inset(CONCOURSE_M + DEPTH_SHARE * width * share));
        let top = FRONT_ROW_M + (whole.storeys.eaves() - FRONT_ROW_M) * (1.0 - share);
        let pieces = outer.iter().flat_map(|it| without(it, &inner));
        parts
            .extend(pieces.map(|outline| terrace(outline, top, Pattern::Concrete, SEATS[tier as usize % SEATS.len()])));
    }
    if !has_pitch {
        parts.extend(inner.into_iter().map(|outline| terrace(outline, TURF_M, Pattern::Lawn, TURF)));
    }
    parts
}
