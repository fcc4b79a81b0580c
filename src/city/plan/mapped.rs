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
