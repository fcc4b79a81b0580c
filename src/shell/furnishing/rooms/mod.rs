//! How each kind of room is arranged.

use super::Layout;
use super::lamps::Lighting;
use crate::shell::RoomUse;

pub fn arrange(layout: &mut Layout) {
    match layout.site.purpose() {
        RoomUse::Lift => light_lift(layout),
        RoomUse::Living | RoomUse::Dining | RoomUse::Bedroom | RoomUse::Study => layout.light_room(Lighting::HOME),
        RoomUse::Office | RoomUse::Meeting | RoomUse::Canteen => layout.light_room(Lighting::OFFICE),
        RoomUse::Shop => layout.light_room(Lighting::SHOP),
        RoomUse::Cafe => layout.light_room(Lighting::CAFE),
        RoomUse::Workshop | RoomUse::Warehouse => layout.light_room(Lighting::SHED),
        _ => layout.light_room(Lighting::PASSAGE),
    }
}

/// Its fitting is part of the car.
fn light_lift(layout: &mut Layout) {
    layout.light(layout.furnishing().hub.extend(2.05), 700.0, 3800.0);
}
