//! What stands in each room, and who is there, as plain data.

mod claim;
mod fixture;
mod item;
mod lamps;
mod layout;
mod rooms;
mod router;
mod runs;
mod site;
mod spot;
mod ways;

pub(crate) use fixture::Fixture;
pub(crate) use item::{Goods, Item};
pub(crate) use lamps::Lighting;
pub(crate) use layout::{Layout, Size};
pub(crate) use runs::{Need, Run};
pub(crate) use spot::Spot;

use super::{Interior, RoomUse};
use crate::geom::Point;
use crate::noise::Seed;
use glam::DVec3;
use site::Site;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Furnishing {
    pub pieces: Vec<Piece>,
    pub lamps: Vec<Lamp>,
    /// Everyone who is there at some hour.
    pub occupants: Vec<Occupant>,
    /// A place in the room that is clear of everything.
    pub hub: Point,
    /// From just inside each doorway, and from each end of a flight's path, to the hub. They are kept clear.
    pub ways: Vec<Vec<Point>>,
}

/// A piece of furniture or a fitting.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub item: Item,
    /// The middle of its underside.
    pub at: DVec3,
    /// The unit direction of its front.
    pub facing: Point,
    /// Its width, depth and height.
    pub size: DVec3,
    /// Whether it stops a walker, as a rug and a picture do not.
    pub is_solid: bool,
    /// For what sets it apart from others of its kind, such as the things that lie on it.
    pub seed: Seed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    pub at: DVec3,
    pub lumens: f64,
    pub kelvin: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Occupant {
    /// On the floor: under the middle of their seat, or between their feet.
    pub at: DVec3,
    pub facing: Point,
    pub pastime: Pastime,
    /// When they come and when they go, in hours from 0 to 24.
    pub hours: [f64; 2],
    pub seed: Seed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pastime {
    Sitting,
    /// Sitting with their hands on a table or a desk.
    AtTable,
    Standing,
    Talking,
}

impl Piece {
    pub fn class(&self) -> crate::mesh::Class {
        self.item.class()
    }
}

impl Occupant {
    pub fn is_present(&self, hour: f64) -> bool {
        (self.hours[0]..self.hours[1]).contains(&hour)
    }
}

pub fn furnish(interior: &Interior, floor: usize, room: usize) -> Furnishing {
    arrange(Site::of_room(interior, floor, room))
}

/// The same for the landing of one of the interior's `stair_heads`.
pub fn furnish_stair_head(interior: &Interior, head: usize) -> Furnishing {
    arrange(Site::of_stair_head(interior, head))
}

/// A room whose ways leave no place for its main piece is tried again with other ways.
fn arrange(site: Site) -> Furnishing {
    let main_pieces: &[Item] = match site.purpose() {
        RoomUse::Living => &[Item::Sofa],
        RoomUse::Bedroom => &[Item::Bed, Item::BunkBed],
        RoomUse::Dining | RoomUse::Meeting => &[Item::Table, Item::MeetingTable],
        _ => &[],
    };
    let skirts = !main_pieces.is_empty();
    let mut layout = Layout::new(site, skirts);
    rooms::arrange(&mut layout);
    if skirts && !main_pieces.iter().any(|&item| layout.has(item)) {
        layout = Layout::new(layout.site, false);
        rooms::arrange(&mut layout);
    }
    layout.finish()
}
