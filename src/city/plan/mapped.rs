//! What a map says of a street, beyond what every street has.

use crate::import::osm::{Source, Tags};

/// Where there are two of a thing, they are for the street's `from` and `to`, or for its right and left.
#[derive(Debug, Clone, PartialEq)]
pub struct MappedStreet {
    pub sources: Vec<Source>,
    pub highway: Highway,
    /// Driving lanes, forward and backward. The street may have been narrowed to less than they need.
    pub lanes: [u8; 2],
    /// In metres a second.
    pub speed_limit: f64,
    /// Their widths, which are 0 where there is none.
    pub sidewalks: [f64; 2],
    pub has_parking: [bool; 2],
    pub has_cycle_lane: [bool; 2],
    /// Whether it is part of a roundabout's ring.
    pub is_circling: bool,
    /// What those who arrive at each end must obey.
    pub signs: [Option<TrafficSign>; 2],
    /// The numbers of the streets that those who arrive at each end may not turn into.
    pub banned_turns: [Vec<usize>; 2],
    /// Whether the map's border cuts it at each end, so that traffic comes and goes there.
    pub is_cut: [bool; 2],
    /// Of its first source. Sides and directions in them may be the other way round.
    pub tags: Tags,
}

/// The `highway` tag, from the least to the greatest. A slip road has the class of its road.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highway {
    Steps,
    Footway,
    Cycleway,
    Track,
    Pedestrian,
    /// Also an aisle of a car park.
    Driveway,
    Service,
    LivingStreet,
    Residential,
    Tertiary,
    Secondary,
    Primary,
    Trunk,
    Motorway,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrafficSign {
    GiveWay,
    Stop,
    Signals,
}

impl super::Street {
    /// `name` if it suits, as when a font can spell it. Otherwise the best of its other names in the map that does.
    pub(crate) fn first_name_that<'a>(&'a self, name: &'a str, suits: impl Fn(&str) -> bool) -> Option<&'a str> {
        const KEYS: [&str; 4] = ["short_name", "name:en", "int_name", "name:latin"];
        const ROMANISED: [&str; 3] = ["-latn", "_rm", "pinyin"];
        let is_romanised = |key: &str| key.starts_with("name:") && ROMANISED.iter().any(|mark| key.contains(mark));
        let others = self.mapped.iter().flat_map(|mapped| {
            let romanised = mapped.tags.iter().filter(move |tag| is_romanised(tag.0)).map(|tag| tag.1);
            KEYS.iter().filter_map(|key| mapped.tags.text(key)).chain(romanised).chain(mapped.tags.get("ref"))
        });
        std::iter::once(name).chain(others).find(|name| suits(name))
    }
}
