//! Poses the people in the rooms that are shown.

use super::Interiors;
use crate::construction::Moment;
use crate::mesh::RoomLight;
use crate::scene::{Drawable, Zone};
use crate::shell::furnishing::Occupant;
use crate::world::TrafficView;
use crate::world::pieces::drawable_of;
use glam::DVec3;
use std::sync::Arc;

/// Of a box that holds someone, standing or sitting.
const SIZE: DVec3 = DVec3::new(1.1, 1.1, 1.9);

/// Everyone who is in a room at some hour, each with their label.
pub struct Company<'a> {
    pub occupants: &'a [(Occupant, u32)],
    pub light: &'a Option<Arc<RoomLight>>,
    pub zone: Zone,
}

impl Interiors {
    /// Relative to the moment's origin. Nobody stays in a room that is dark.
    pub fn people(&self, view: &TrafficView, moment: &Moment) -> Vec<Drawable> {
        let shown = self.near.values().filter_map(|near| near.shown.as_ref());
        let is_lit = |light: &Arc<RoomLight>| !view.is_dark || light.is_lit_at(view.hour);
        let is_seen =
            |(it, _): &&(Occupant, u32)| it.is_present(view.hour) && view.may_show(it.at, SIZE, f64::INFINITY);
        let rooms: Vec<Company> =
            shown.flat_map(|it| it.companies()).filter(|room| room.light.as_ref().is_none_or(is_lit)).collect();
        let present = rooms.iter().map(|room| room.occupants.iter().filter(is_seen));
        let mut drawables = Vec::new();
        for (room, batches) in rooms.iter().zip(self.builder.city.occupant_batches(present, moment)) {
            let in_room = |it: Drawable| Drawable { zones: [room.zone; 2], room_light: room.light.clone(), ..it };
            drawables.extend(batches.into_iter().map(drawable_of).map(in_room));
        }
        drawables
    }
}
