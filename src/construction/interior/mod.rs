//! The meshes of a building that can be seen into.

mod fabric;
mod furniture;
mod lighting;
mod moving;
mod panes;
mod site;
mod surfaces;

pub use moving::{Leaf, Motion};
pub(super) use panes::CLEAR_GLASS;

use super::{Batch, Constructor};
use crate::mesh::RoomLight;
use crate::shell::Interior;
use crate::shell::furnishing::{Furnishing, Occupant, furnish};
use site::Site;
use std::sync::Arc;

/// Like all meshes here, they are relative to the building's door.
#[derive(Default)]
pub struct RoomMeshes {
    /// Its floor, ceiling, walls, reveals, door frames, stairs and rails.
    pub fabric: Vec<Batch>,
    pub furniture: Vec<Batch>,
    /// What lies beyond its glass, and is lit as the street is.
    pub outside: Vec<Batch>,
    /// Its own side of each door. They must show whenever either room of their doorway does.
    pub leaves: Vec<Leaf>,
    /// For its fabric, its furniture, its leaves and whoever is in it. There is none in the open air.
    pub light: Option<Arc<RoomLight>>,
    /// Everyone who is in it at some hour, each with their label. They are posed for each frame.
    pub occupants: Vec<(Occupant, u32)>,
}

impl RoomMeshes {
    fn lit(self, site: &Site, furnishing: &Furnishing) -> Self {
        Self { light: lighting::light(site, furnishing, &self), ..self }
    }
}

impl Constructor {
    pub fn interior(&self, building: usize) -> Option<Interior> {
        self.brief(building).map(crate::shell::planning::plan)
    }

    pub fn build_room(&self, building: usize, interior: &Interior, floor: usize, room: usize) -> RoomMeshes {
        let site = Site::of_room(self, building, interior, floor, room);
        let furnishing = furnish(interior, floor, room);
        let (furniture, occupants) = (furniture::build(&site, &furnishing), furniture::occupants(&site, &furnishing));
        RoomMeshes { furniture, occupants, ..fabric::build(&site).into_meshes(&self.stock) }.lit(&site, &furnishing)
    }

    /// The inside of one of the interior's stair heads. The room below has the flight.
    pub fn build_stair_head(&self, building: usize, interior: &Interior, head: usize) -> RoomMeshes {
        let site = Site::of_stair_head(self, building, interior, head);
        fabric::build(&site).into_meshes(&self.stock).lit(&site, &Furnishing::default())
    }

    /// As it stands at the ground floor. All of it rises together, and its leaves name the ground floor's doorway.
    pub fn build_lift_car(&self, building: usize, interior: &Interior, lift: usize) -> RoomMeshes {
        let site = Site::of_room(self, building, interior, 0, interior.lifts[lift].rooms[0]);
        fabric::lift_car(&site, &interior.lifts[lift]).into_meshes(&self.stock).lit(&site, &Furnishing::default())
    }
}
