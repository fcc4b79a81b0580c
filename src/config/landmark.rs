//! The kinds of landmark.

use serde::{Deserialize, Deserializer, de};

named_enum! {
    LandmarkKind "landmark" {
        Church = "church", TownHall = "town hall", School = "school", Station = "station", MarketHall = "market hall",
        Castle = "castle", Lighthouse = "lighthouse", Stadium = "stadium",
    }
}

impl LandmarkKind {
    /// Its name in plans.
    pub fn key(self) -> &'static str {
        match self {
            Self::TownHall => "town_hall",
            Self::MarketHall => "market_hall",
            other => other.name(),
        }
    }

    /// Reads its name, or "station building".
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        if super::names::find("landmark", &["station building"], &typed).is_ok() {
            return Ok(Self::Station);
        }
        typed.parse().map_err(de::Error::custom)
    }
}
