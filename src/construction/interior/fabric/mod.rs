//! What is fixed in a room: its floor, ceiling, walls, windows, doors and stairs.

use super::RoomMeshes;
use super::moving::Leaf;
use super::site::Site;
use super::surfaces::Surfaces;
use crate::config::Pattern;
use crate::construction::stock::Stock;
use crate::mesh::Colour;
use crate::shell::Lift;

pub struct Fabric {
    pub fixed: Surfaces,
    pub leaves: Vec<Leaf>,
}

impl Fabric {
    pub fn into_meshes(self, stock: &Stock) -> RoomMeshes {
        let (fabric, outside) = self.fixed.into_batches(stock);
        RoomMeshes { fabric, outside, leaves: self.leaves, ..RoomMeshes::default() }
    }
}

pub fn build(site: &Site) -> Fabric {
    let (mut fixed, room, level) = (Surfaces::new(site), site.room, site.floor.level);
    fixed.main.cap(&room.outline, level, Pattern::Boards.in_colour(Colour(0xA98458)));
    fixed.main.soffit(&room.outline, room.ceiling, Pattern::Plaster.in_colour(Colour(0xEEEBE4)));
    Fabric { fixed, leaves: Vec::new() }
}

pub fn lift_car(site: &Site, lift: &Lift) -> Fabric {
    Fabric { fixed: Surfaces::new(site), leaves: Vec::new() }
}
