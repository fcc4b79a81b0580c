//! Where the world outside meets the buildings that a walker can enter.

use super::{BODY_HEIGHT_M, Collider, STEP_M};
use crate::construction::Obstacle;
use crate::geom::Bounds;
use crate::world::indoors::{Footing, between};
use crate::world::pieces::Builder;
use glam::DVec3;
use std::sync::Arc;

impl Collider {
    /// One that lets a walker into buildings. Vehicles stay out all the same.
    pub fn with_rooms(builder: Arc<Builder>) -> Self {
        Self { has_rooms: true, ..Self::new(builder) }
    }

    pub fn footing(&mut self, feet: DVec3) -> Option<Footing> {
        if self.has_rooms { self.indoors.footing(feet) } else { None }
    }

    /// The index of the building whose walls a body is within. A tunnel is in none.
    pub fn building_around(&self, feet: DVec3) -> Option<usize> {
        let (city, knees) = (&self.builder.city, feet + DVec3::Z * 0.5);
        let mut near = city.building_indices_near(Bounds::around(feet.truncate(), 0.0)).into_iter();
        let building = near.find(|&i| city.plan.buildings[i].solids().any(|solid| solid.holds(knees)))?;
        city.structures.around(feet).is_none().then_some(building)
    }

    /// The building in whose walls, slabs or furniture a body is caught.
    pub fn trap(&mut self, feet: DVec3) -> Option<usize> {
        match self.footing(feet) {
            Some(footing) => self.indoors.headroom(feet, &footing).is_none().then_some(footing.building),
            None => self.building_around(feet),
        }
    }

    /// Makes a gap in the walls at each street door that a body fits through.
    pub(super) fn open_doors(&mut self, obstacles: &mut Vec<Obstacle>, feet: DVec3) {
        if !self.has_rooms {
            return;
        }
        for exit in self.indoors.exits_near(feet) {
            let [sill, head] = exit.heights();
            if (sill - STEP_M..=head - BODY_HEIGHT_M).contains(&feet.z) {
                let walls: Vec<Obstacle> = obstacles.extract_if(.., |it| it.radius == 0.0).collect();
                for wall in walls {
                    obstacles.extend(between(wall.ends, [exit]).into_iter().map(|ends| Obstacle { ends, ..wall }));
                }
            }
        }
    }
}
