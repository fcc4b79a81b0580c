//! What the meshes of moving things are posed for.

use crate::mesh::Class;
use glam::DVec3;

/// Ids from here up to the furniture's are those of vehicles and people.
const FIRST_AGENT_ID: u32 = 1 << 22;

#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// Meshes are relative to this.
    pub origin: DVec3,
    /// Levels of detail go by the distance from here.
    pub eye: DVec3,
    /// In metres: the unit of a batch's span.
    pub detail_distance: f64,
    /// The traffic's clock.
    pub seconds: f64,
    /// Whether it is dark enough for headlights.
    pub is_dark: bool,
    pub is_raining: bool,
}

/// The id in the labels of the vehicle or the person on a trip.
pub fn agent_id(trip: u64) -> u32 {
    FIRST_AGENT_ID | (trip % u64::from(FIRST_AGENT_ID)) as u32
}

/// The same, with its class.
pub fn agent_object(class: Class, trip: u64) -> u32 {
    class.object(agent_id(trip))
}
