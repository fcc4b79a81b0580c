//! How each kind of room is arranged. What matters most is placed first, and the rest where it still fits.

mod bedroom;
mod cafe;
mod civic;
mod decor;
mod kitchen;
mod living;
mod office;
mod passages;
mod seating;
mod service;
mod shed;
mod shop;
mod tables;
mod washroom;

use super::Layout;
use crate::shell::RoomUse;

/// The hours at which people are about.
pub mod hours {
    pub const MORNING: [f64; 2] = [6.5, 9.5];
    pub const WORKING: [f64; 2] = [7.5, 19.0];
    pub const LUNCH: [f64; 2] = [11.5, 14.5];
    pub const SHOPPING: [f64; 2] = [7.5, 21.0];
    pub const SUPPER: [f64; 2] = [17.0, 21.0];
    pub const EVENING: [f64; 2] = [17.5, 24.0];
    pub const WAKING: [f64; 2] = [6.0, 24.0];
}

pub fn arrange(layout: &mut Layout) {
    if civic::arrange(layout) {
        return;
    }
    match layout.site.purpose() {
        RoomUse::Hall => passages::hall(layout),
        RoomUse::Lobby => passages::lobby(layout),
        RoomUse::Corridor => passages::corridor(layout),
        RoomUse::Stair => passages::stair(layout),
        RoomUse::Lift => passages::lift(layout),
        RoomUse::Living => living::living_room(layout),
        RoomUse::Dining => living::dining_room(layout),
        RoomUse::Study => living::study(layout),
        RoomUse::Kitchen => kitchen::kitchen(layout),
        RoomUse::Bedroom => bedroom::bedroom(layout),
        RoomUse::Bathroom => washroom::bathroom(layout),
        RoomUse::Toilet => washroom::toilets(layout),
        RoomUse::Office => office::office(layout),
        RoomUse::Meeting => office::meeting_room(layout),
        RoomUse::Canteen => cafe::canteen(layout),
        RoomUse::Cafe => cafe::cafe(layout),
        RoomUse::Shop => shop::shop(layout),
        RoomUse::Store => shed::store(layout),
        RoomUse::Workshop => shed::workshop(layout),
        RoomUse::Warehouse => shed::warehouse(layout),
        _ => layout.light_room(super::Lighting::PASSAGE),
    }
}
