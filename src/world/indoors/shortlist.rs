//! What is near a point indoors. A body asks about one place many times.

use super::barrier::{Barrier, Passage};
use super::layer::Surface;
use super::{Footing, Place, Premises, STEP_M};
use crate::geom::{Bounds, Point, ring};
use crate::shell::SLAB_M;
use crate::terrain::Block;
use crate::world::collision::{BODY_HEIGHT_M, BODY_RADIUS_M};
use crate::world::doors::{NEAR_M, Vicinity};
use crate::world::pieces::Builder;
use glam::{DVec3, IVec3};
use std::sync::Arc;

/// It serves for feet that are this near its centre.
pub const RANGE_M: f64 = 1.0;
/// What such a body may touch, or be pushed into.
const REACH_M: f64 = RANGE_M + 2.0 * BODY_RADIUS_M;

#[derive(Default)]
pub struct Shortlist {
    centre: Option<DVec3>,
    pub premises: Vec<Arc<Premises>>,
    pub vicinity: Vicinity,
    /// Each as indices: into `premises`, of its floor, and into that floor's surfaces.
    pub surfaces: Vec<[usize; 3]>,
    pub barriers: Vec<Barrier>,
    pub lift_doors: Vec<Passage>,
    pub exits: Vec<Passage>,
    /// Only that of the place under the feet matters. A roof's is its clutter, and the user's blocks.
    pub furniture: Vec<Barrier>,
    furnished: Option<(usize, usize, Place)>,
}

impl Shortlist {
    pub fn new(premises: Vec<Arc<Premises>>, feet: DVec3) -> Self {
        let (mut near, point) = (Self { centre: Some(feet), ..Self::default() }, feet.truncate());
        let area = Bounds::around(point, RANGE_M);
        let [bottom, top] = [feet.z - RANGE_M, feet.z + BODY_HEIGHT_M + SLAB_M + RANGE_M];
        let is_near = |it: &Surface| it.bounds.meets(area) && it.height < top && it.top + SLAB_M > bottom;
        let is_at_hand = |it: &&Passage| {
            it.middle().distance(point) < it.doorway.width() + it.reach + 2.0 * RANGE_M
                && ring::signed_distance(&it.outline(), point) < 2.0 * RANGE_M
        };
        for (number, building) in premises.iter().enumerate() {
            near.vicinity.interiors.push(building.interior.clone());
            for floor in building.floors_within([bottom, top]) {
                let layer = building.layer(floor);
                let surfaces = layer.surfaces.near(area).filter(|(_, it)| is_near(it));
                near.surfaces.extend(surfaces.map(|(surface, _)| [number, floor, surface]));
                let barriers = layer.barriers.near(Bounds::around(point, REACH_M)).map(|(_, it)| it);
                near.barriers.extend(barriers.filter(|it| may_be_touched(it, feet)));
                let doors = layer.doors.near(area.grown(NEAR_M)).map(|(_, it)| it);
                // Height counts double in a door's distance.
                near.vicinity.doors.extend(doors.filter(|it| it.distance_to(feet) < NEAR_M + 2.0 * RANGE_M).cloned());
                near.lift_doors.extend(layer.lift_doors.iter().filter(is_at_hand));
                near.exits.extend(layer.exits.iter().filter(is_at_hand));
            }
        }
        Self { premises, ..near }
    }

    pub fn serves(&self, feet: DVec3) -> bool {
        self.centre.is_some_and(|centre| centre.distance_squared(feet) < RANGE_M * RANGE_M)
    }

    pub fn furnish(&mut self, footing: &Footing, builder: &Builder) {
        let wanted = Some((footing.building, footing.floor, footing.place));
        if self.furnished == wanted {
            return;
        }
        let premises = self.premises.iter().find(|it| it.building == footing.building);
        let Some((premises, centre)) = premises.zip(self.centre) else { return };
        self.furnished = wanted;
        self.furniture.clear();
        if let Some(room) = footing.place.room() {
            self.furniture.extend(premises.furniture(footing.floor, room).filter(|it| is_within_reach(it, centre)));
        } else if matches!(footing.place, Place::Terrace(_) | Place::Roof(_)) {
            self.furniture.extend(premises.clutter().iter().filter(|it| is_within_reach(it, centre)));
            let edits = builder.edits_within(Bounds::around(centre.truncate(), 2.0 * RANGE_M));
            self.furniture.extend(edits.into_iter().filter(|it| it.1 != Block::Air).map(|it| cube(it.0)));
        }
    }
}

fn cube(voxel: IVec3) -> Barrier {
    let (low, half_size) = (voxel.as_dvec3(), Point::splat(0.5));
    Barrier {
        centre: low.truncate() + half_size,
        along: Point::X,
        half_size,
        heights: [low.z, low.z + 1.0],
        slope: 0.0,
    }
}

/// At any height, since a body may be falling on to it.
fn is_within_reach(barrier: &Barrier, feet: DVec3) -> bool {
    barrier.way_to(feet.truncate()).length_squared() <= REACH_M * REACH_M
}

/// By a body within range, which may be in the middle of a jump.
fn may_be_touched(barrier: &Barrier, feet: DVec3) -> bool {
    if !is_within_reach(barrier, feet) {
        return false;
    }
    let ([bottom, top], slack) =
        (barrier.heights_by(feet.truncate()), RANGE_M + STEP_M + REACH_M * barrier.slope.abs());
    top + slack + STEP_M > feet.z && bottom - slack < feet.z + BODY_HEIGHT_M
}
