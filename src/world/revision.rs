//! Changing a loaded world to a new config, and rebuilding only what differs.

use super::pieces::{Builder, Piece};
use super::{Collider, World, earthworks};
use crate::city::Changes;
use crate::config::Config;
use crate::construction::Constructor;
use crate::error::Result;
use crate::geom::{Bounds, Polygon};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A building belongs to the cell of its frontage, and a grove to its block, so a change shows a little farther out.
const SPILL_M: f64 = 12.0;

/// Plans a world's next states, on any thread. The world must adopt each [`Revision`], in order.
pub struct Reviser {
    latest: Arc<Builder>,
}

/// A new plan, and what it changes.
pub struct Revision {
    builder: Arc<Builder>,
    cells: BTreeSet<[i32; 2]>,
    changes: Changes,
    /// Where only what the streets mean has changed.
    restriped: Vec<Bounds>,
}

impl Reviser {
    /// Plans again only the districts that differ. After an error, the next revision follows the last good one.
    pub fn revise(&mut self, config: &Config) -> Result<Revision> {
        let old = &self.latest.city.plan;
        let plan = Arc::new(old.revised(config)?);
        let changes = plan.changes_since(old);
        let builder = Arc::new(self.latest.revised(plan, config, &changes)?);
        let (roads, old_roads) = (&builder.city.roads, &self.latest.city.roads);
        let restriped =
            if changes.has_new_terrain { Vec::new() } else { roads.changes_since(old_roads, &changes.areas) };
        self.latest = builder.clone();
        Ok(Revision { cells: builder.city.cells(), builder, changes, restriped })
    }

    /// For a revision that may be thrown away.
    #[cfg(feature = "viewer")]
    pub(crate) fn fork(&self) -> Self {
        Self { latest: self.latest.clone() }
    }

    pub fn plan(&self) -> &crate::CityPlan {
        &self.latest.city.plan
    }
}

impl World {
    pub fn reviser(&self) -> Reviser {
        Reviser { latest: self.builder.clone() }
    }

    /// Takes a new plan. What it changes stays in the scene until loading or streaming has replaced it.
    /// The lights stay as they are.
    pub fn adopt(&mut self, revision: Revision) {
        let Revision { builder, cells, changes, restriped } = revision;
        let is_near =
            |piece: Piece, margin: f64| changes.areas.iter().any(|area| area.grown(margin).meets(piece.bounds()));
        let old = &self.builder;

        let restyled = restyled(&old.city, &builder.city);
        let copies_new_style = |piece: Piece| {
            let mut country = builder.city.country.iter();
            country.any(|country| restyled.iter().any(|district| country.may_copy(district, piece.bounds())))
        };
        let has_new_woods = old.city.native_species() != builder.city.native_species();
        // What is built on a district's blocks changes no land outside them.
        let has_same_streets =
            Arc::ptr_eq(&old.city.plan.ground.grade, &builder.city.plan.ground.grade) && builder.city.plan.version > 1;
        let land_reach = if has_same_streets { 0.0 } else { earthworks::REACH_M };
        let bank_reach = if builder.city.plan.version > 1 { earthworks::RELIEF_REACH_M } else { earthworks::REACH_M };
        self.streamer.replace(builder.clone(), cells, |piece| match piece {
            _ if changes.has_new_terrain || !builder.has_same_countryside(old, piece.bounds()) => true,
            Piece::Country(..) => copies_new_style(piece) || !has_same_streets && is_near(piece, land_reach + SPILL_M),
            Piece::City(..) => is_near(piece, SPILL_M) || restriped.iter().any(|area| area.meets(piece.bounds())),
            Piece::Land(_) if has_new_woods => true,
            Piece::Land(_) => changes.has_new_outline && is_near(piece, land_reach.min(bank_reach) + SPILL_M),
        });
        self.interiors.replace(&mut self.scene, builder.clone(), &self.streamer);
        let has_new_streets = changes.has_new_terrain
            || !changes.areas.is_empty()
            || !restriped.is_empty()
            || old.city.vehicle_types() != builder.city.vehicle_types();
        self.life.follow_revision(has_new_streets);
        self.scene.surroundings.ground_level = super::ground_level(&builder.city.plan);
        self.scene.surroundings.cloud_seed = super::cloud_seed(&builder.city.plan);
        let old_collider = std::mem::replace(&mut self.collider, Collider::with_rooms(builder.clone()));
        self.collider.indoors.take_over(old_collider.indoors.doors);
        // Freeing a large plan would hold up a frame.
        let replaced = std::mem::replace(&mut self.builder, builder);
        rayon::spawn(move || drop(replaced));
    }
}

/// The outlines of the districts from which the countryside would copy something else than before.
fn restyled<'a>(old: &Constructor, new: &'a Constructor) -> Vec<&'a Polygon> {
    let districts = new.plan.districts.iter().enumerate();
    districts.filter(|&(i, _)| old.vernacular(i) != new.vernacular(i)).map(|(_, it)| &it.outline).collect()
}
