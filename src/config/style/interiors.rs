//! How a style finishes its rooms.

use super::{BuiltIn, Change, Covering, Source};
use crate::config::values::Paint;
use serde::{Deserialize, Deserializer};
use std::sync::LazyLock;

derivable! {
    /// The finishes of one kind of room. A lone `f64` is the share of rooms that have the thing, unless it is a length.
    RoomStyle, patched by RoomPatch {
        floors: Vec<Covering>,
        walls: Vec<Covering>,
        ceilings: Vec<Covering>,
        /// For one wall of a plastered room.
        features: Vec<Covering>,
        feature_share: f64,
        /// For the lower part of the walls. Where there are none, no room has one.
        dados: Vec<Covering>,
        dado_share: f64,
        dado_height: f64,
        cornices: f64,
        beams: f64,
    }
    records {}
}

derivable! {
    InteriorStyle, patched by InteriorPatch with like {
        /// The paint of skirting boards, architraves and doors.
        woodwork: Vec<Paint>,
        /// The bare wood of stairs, handrails and beams.
        timbers: Vec<Paint>,
        curtains: Vec<Paint>,
        /// These are shares of buildings.
        panelled_doors: f64,
        radiators: f64,
        /// The share of homes with period furniture.
        antiques: f64,
    }
    records {
        living: RoomStyle, patched by RoomPatch;
        bedrooms: RoomStyle, patched by RoomPatch;
        kitchens: RoomStyle, patched by RoomPatch;
        bathrooms: RoomStyle, patched by RoomPatch;
        /// A home's own hall, stairs and stores.
        halls: RoomStyle, patched by RoomPatch;
        /// The lobbies, stairs and corridors that a building's homes or offices share.
        lobbies: RoomStyle, patched by RoomPatch;
        offices: RoomStyle, patched by RoomPatch;
        shops: RoomStyle, patched by RoomPatch;
        workshops: RoomStyle, patched by RoomPatch;
        landmarks: RoomStyle, patched by RoomPatch;
    }
}

static USUAL: LazyLock<InteriorStyle> = LazyLock::new(|| {
    let source = Source::new("assets/interiors.ron", include_str!("../../../assets/interiors.ron"));
    crate::config::parse::parse(&source).unwrap_or_else(|error| panic!("{error}"))
});

impl InteriorStyle {
    fn of(built_in: BuiltIn) -> &'static Self {
        &built_in.style().interiors
    }

    /// A built-in style gives only what differs from `assets/interiors.ron`.
    pub(super) fn from_patch<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(InteriorPatch::deserialize(deserializer)?.applied_to(&USUAL))
    }

    /// With the names of their fields.
    pub fn rooms(&self) -> [(&'static str, &RoomStyle); 10] {
        [
            ("living", &self.living),
            ("bedrooms", &self.bedrooms),
            ("kitchens", &self.kitchens),
            ("bathrooms", &self.bathrooms),
            ("halls", &self.halls),
            ("lobbies", &self.lobbies),
            ("offices", &self.offices),
            ("shops", &self.shops),
            ("workshops", &self.workshops),
            ("landmarks", &self.landmarks),
        ]
    }
}
