//! How far from the eye things are drawn, and so labelled.

use crate::construction::{Prop, VEHICLE_RANGE, figure_range};
use crate::mesh::Class;
use crate::world::{Reach, World};

/// In metres. Within each, all things of that kind are drawn.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub(crate) struct Ranges {
    /// With trees and the land.
    buildings: u32,
    /// Those of the roads, moving or parked.
    pub(super) vehicles: u32,
    lamps: u32,
    /// With bicycles.
    pub(super) people: u32,
    /// With signs.
    signals: u32,
    /// With shrubs, flower beds and boats.
    furniture: u32,
}

impl Ranges {
    pub fn of(world: &World, reach: Reach) -> Self {
        let metres = |share: f64| (share * reach.detail_distance).round() as u32;
        let of_props = |is_wanted: fn(Prop) -> bool| metres(world.city().prop_range(is_wanted));
        Self {
            buildings: reach.view_distance as u32,
            vehicles: metres(VEHICLE_RANGE),
            lamps: of_props(Prop::is_lamp),
            people: figure_range(reach.detail_distance) as u32,
            signals: of_props(|prop| prop.class() == Class::Signal && !prop.is_lit_lens()),
            furniture: of_props(|prop| !matches!(prop.class(), Class::Lamp | Class::Signal)),
        }
    }
}
