//! What the countryside copies from the style of the nearest district.

use crate::config::{BuiltIn, Covering, LampKind, Paint, Pair, Roof, Species, Style, Surfacing, Wall};
use crate::construction::Constructor;
use crate::countryside::style_of;

/// A revision that leaves this the same leaves the countryside as it is.
#[derive(PartialEq)]
pub struct Vernacular<'a> {
    pub(super) walls: &'a [Wall],
    pub(super) bay: Pair,
    pub(super) accents: &'a [Paint],
    pub(super) roofs: &'a [Roof],
    pub(super) roofings: &'a [Covering],
    pub(super) pitch: Pair,
    pub(super) trees: &'a [Species],
    pub(super) street: &'a Surfacing,
    pub(super) sidewalk: &'a Surfacing,
    pub(super) lamp: LampKind,
    pub(super) lane_lamp: LampKind,
}

impl Constructor {
    /// Towers, sheds and slabs are no model for a house, so beside them it is the townhouses'.
    pub fn vernacular(&self, district: usize) -> Vernacular<'_> {
        let style: &Style = match style_of(&self.plan, district) {
            Some((family, style)) if !matches!(family, BuiltIn::Downtown | BuiltIn::Industrial | BuiltIn::Slabs) => {
                style
            }
            _ => BuiltIn::Townhouse.style(),
        };
        Vernacular {
            walls: &style.walls,
            bay: style.bay,
            accents: &style.accents,
            roofs: &style.roofs,
            roofings: &style.roofings,
            pitch: style.pitch,
            trees: &style.garden_trees,
            street: &style.streets.street,
            sidewalk: &style.streets.sidewalk,
            lamp: style.streets.lamp,
            lane_lamp: style.streets.lane_lamp,
        }
    }
}
