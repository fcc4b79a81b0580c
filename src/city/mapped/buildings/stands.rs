//! A stadium that is mapped as one outline: a wall round tiers of seats, which go down to an open field.

use super::parts::{NO_ROOF, plain_storeys, without};
use crate::city::plan::mapped_building::{Cladding, Part, PartRoof};
use crate::config::Pattern;
use crate::geom::boolean::{self, Corner};

/// A narrower one has no room for a field, and is a covered arena.
pub const NARROWEST_OPEN_M: f64 = 50.0;
const CONCOURSE_M: f64 = 4.0;
const TIERS: u32 = 10;
const FRONT_ROW_M: f64 = 1.0;
/// Of the width, on each side.
const DEPTH_SHARE: f64 = 0.16;
const SEATS: [u32; 4] = [0xA82A2A, 0xA82A2A, 0xA82A2A, 0xC8C4BA];

pub fn round_a_field(whole: &Part, width: f64) -> Vec<Part> {
    let inset = |depth: f64| boolean::offset(std::slice::from_ref(&whole.outline), -depth, Corner::Sharp);
    let roof = PartRoof { height: whole.roof.height.min(1.0), ..NO_ROOF };
    let mut inner = inset(CONCOURSE_M);
    let concourse = without(&whole.outline, &inner);
    let mut parts: Vec<Part> = concourse.into_iter().map(|outline| Part { outline, roof, ..whole.clone() }).collect();
    for tier in 1..=TIERS {
        let share = f64::from(tier) / f64::from(TIERS);
        let outer = std::mem::replace(&mut inner, inset(CONCOURSE_M + DEPTH_SHARE * width * share));
        let seats = Cladding {
            pattern: Some(Pattern::Concrete),
            colour: Some(SEATS[tier as usize % SEATS.len()]),
            is_glass: false,
        };
        parts.extend(outer.iter().flat_map(|it| without(it, &inner)).map(|outline| Part {
            outline,
            storeys: plain_storeys(0.0, FRONT_ROW_M + (whole.storeys.eaves() - FRONT_ROW_M) * (1.0 - share)),
            roof: NO_ROOF,
            walls: Cladding::default(),
            roofing: seats,
            is_plain: true,
            slabs: Vec::new(),
        }));
    }
    parts
}
