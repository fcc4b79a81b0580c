//! A building's walls, as its shell describes them.

use super::fronts::Front;
use super::trim::Joiner;
use super::{Constructor, Detail, Meshes, facade, jetty};
use crate::shell::exterior::{Edge, Surroundings, Volume, Wall, Windows};

/// Ground this far above an areaway covers the basement's windows.
const BASEMENT_SILL_M: f64 = 0.4;

pub struct Walls<'a> {
    pub city: &'a Constructor,
    pub volume: &'a Volume<'a>,
    pub detail: Detail,
}

impl Walls<'_> {
    /// With its shopfronts, and its doors other than the building's own.
    pub fn build(&self, wall: &Wall, meshes: &mut Meshes) {
        facade::draw(&wall.panels, &meshes.holes, &mut meshes.facades);
        if self.volume.building.is_jettied() {
            jetty::carry(&self.volume.building, &self.volume.look, wall, self.detail, meshes);
        }
        if self.detail == Detail::Far {
            return;
        }
        let front @ Front { building, look, detail, .. } = self.front(wall);
        front.shopfronts(meshes);
        for door in wall.doors.iter().skip(usize::from(wall.door_bay.is_some())) {
            Joiner { building, look, detail }.door(door, self.volume.foot, meshes);
        }
    }

    /// From afar there are none where the ground hides them.
    pub fn plinths(&self, wall: &Wall, meshes: &mut Meshes) {
        let (city, (a, b)) = (self.city, wall.edge);
        if self.detail == Detail::Near
            || self.detail == Detail::Plain && !wall.is_party
            || city.plan.ground.relief.is_some()
            || self.volume.building.base - city.ground_at(a).min(city.ground_at(b)) > 0.3
        {
            wall.plinths.iter().for_each(|&(edge, top)| self.plinth(wall, edge, top, meshes));
        }
    }

    /// From the foot up to `top`, with the basement's windows if a stoop lifts the ground floor.
    fn plinth(&self, wall: &Wall, edge @ (a, b): Edge, mut top: f64, meshes: &mut Meshes) {
        let (building, look) = (&*self.volume.building, &self.volume.look);
        if building.stoop_height() > 0.0 && top == building.base && !wall.is_party {
            top -= building.stoop_height();
            let mut facing = look.basement(building);
            if self.city.ground_at(a.midpoint(b) + wall.outward() * 0.45) > top + BASEMENT_SILL_M {
                facing = facing.with(Windows::NONE);
            }
            facing.wall(edge, [top, building.base], building.bays(edge), (0, 1), &mut meshes.facades);
        }
        let style = &building.style;
        let is_vaulted = top < building.base && look.undercroft(building).is_some();
        let finish = if is_vaulted { &style.retaining } else { &style.plinth };
        meshes.solid.wall(a, b, [self.volume.foot.min(top), top], finish.finish());
    }

    /// With its balconies and ornaments.
    pub fn dress(&self, wall: &Wall, meshes: &mut Meshes) {
        if !wall.is_dressed() {
            return;
        }
        let front @ Front { building, look, detail, .. } = self.front(wall);
        front.dress(meshes);
        if detail != Detail::Far && !building.is_jettied() {
            Joiner { building, look, detail }.dress(wall.edge, wall.floors.end, wall.is_open_front(), meshes);
        }
    }

    fn front<'a>(&'a self, wall: &'a Wall) -> Front<'a> {
        Front { city: self.city, building: &self.volume.building, look: &self.volume.look, detail: self.detail, wall }
    }
}
