//! The land of a map's town, behind its sidewalks.
//!
//! A cell's ground is parted among the patches that cover it, so no two surfaces ever lie on each other. Only lines,
//! such as those of bays and pitches, are painted on top.

mod barriers;
mod basins;
mod fields;
mod finishes;
mod games;
mod parting;
mod planting;
mod shores;
mod spots;
mod squares;
mod tracks;

pub use finishes::cover_finish;
pub(super) use parting::Parcel;
pub(super) use shores::Bank;

use super::drape::Drape;
use super::dressing::Barrier;
use super::ground::{LAWN, PAINT_LIFT_M};
use super::{Areas, Batch, Constructor, Detail, Meshes, Placement, Prop};
use crate::city::KERB_HEIGHT_M;
use crate::city::land::{Cover, Frame, Patch};
use crate::config::Pattern::Plaster;
use crate::geom::{Point, ring};
use crate::mesh::{Class, Colour, Finish};
use crate::terrain::region::Region;
use finishes::BALLAST;

const PAINT_M: f64 = KERB_HEIGHT_M + PAINT_LIFT_M;
const CHALK: Finish = Plaster.in_colour(Colour(0xE4E4DC));
/// The share of a car park's bays that are taken.
const OCCUPANCY: [f64; 2] = [0.3, 0.8];

impl Constructor {
    pub(super) fn is_mapped(&self, block: usize) -> bool {
        self.plan.districts[self.plan.blocks[block].district].is_mapped
    }

    fn patch_of(&self, parcel: &Parcel) -> Option<&Patch> {
        parcel.patch.map(|i| &self.plan.land.patches.all[i])
    }

    fn finish_of(&self, parcel: &Parcel) -> Finish {
        cover_finish(self.plan.terrain().region(), parcel.cover, self.patch_of(parcel))
    }

    fn is_arid(&self) -> bool {
        self.plan.terrain().region() == Some(Region::Desert)
    }

    /// What covers an island or a bank that nobody waters.
    pub(super) fn turf(&self) -> Finish {
        if self.is_arid() { cover_finish(Some(Region::Desert), Cover::Gardens, None) } else { LAWN }
    }

    fn drape_for(&self, parcel: &Parcel, areas: &Areas, detail: Detail) -> Drape<'_> {
        let ground = &self.plan.ground;
        let slope = ground
            .relief
            .as_ref()
            .map_or(&*ground.grade, |it| super::terraces::slope_of(&self.plan.blocks[parcel.block], it));
        Drape::new(slope, areas.cell, detail)
    }
}

pub fn lay(city: &Constructor, areas: &Areas, detail: Detail, meshes: &mut Meshes) {
    if city.plan.extract.is_none() {
        return;
    }
    for parcels in areas.parcels.chunk_by(|a, b| a.block == b.block) {
        let slope = city.drape_for(&parcels[0], areas, detail);
        for parcel in parcels {
            meshes.label(Class::Ground.object(0));
            let patch = city.patch_of(parcel);
            let drape = patch.map_or(slope, |it| slope.turned(it.frame.centre, it.frame.axis));
            match patch {
                Some(patch) if parcel.cover.is_water() => basins::build(city, patch, parcel, areas, detail, meshes),
                _ => drape.fill(&parcel.outlines, KERB_HEIGHT_M, city.finish_of(parcel), &mut meshes.solid),
            }
            match (parcel.cover, patch) {
                (Cover::Pitch(sport), Some(patch)) => games::mark(sport, patch, parcel, &drape, &mut meshes.paint),
                (Cover::Field, Some(patch)) if detail != Detail::Far => {
                    fields::mark(patch, parcel, city.finish_of(parcel), &drape, &mut meshes.paint);
                }
                _ => {}
            }
        }
        if detail == Detail::Near {
            paint_bays(city, parcels, &slope, meshes);
        }
    }
    shores::build(areas, meshes);
    tracks::build(city, areas, detail, meshes);
    if detail == Detail::Near {
        meshes.label(Class::Fence.object(0));
        barriers::runs(city, areas).iter().for_each(|run| run.build(city, areas.cell, meshes));
    }
}

/// A film over each pond and pool, which ripples and mirrors.
pub fn water(city: &Constructor, areas: &Areas, origin: glam::DVec3) -> Option<Batch> {
    basins::film(city, areas, origin)
}

/// All that stops a walker, but for props.
pub fn obstacles(city: &Constructor, areas: &Areas) -> Vec<Barrier> {
    if city.plan.extract.is_none() {
        return Vec::new();
    }
    let runs = barriers::runs(city, areas);
    let fences =
        runs.iter().flat_map(|run| run.pieces(city).into_iter().map(|ends| Barrier { ends, height: run.height() }));
    fences.chain(basins::rims(city, areas)).chain(tracks::walls(city, areas)).collect()
}

/// It comes after the streets' furniture, whose trees give way to mapped ones.
pub fn furnish(city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
    if city.plan.extract.is_none() {
        return;
    }
    spots::place(city, areas, placed);
    for parcel in &areas.parcels {
        planting::furnish(city, parcel, areas, placed);
    }
    for bay in city.plan.land.bays.near(areas.cell).filter(|bay| areas.owns(bay.centre)) {
        placed.extend(in_bay(city, *bay));
    }
}

/// A car, or now and then a lamp.
fn in_bay(city: &Constructor, bay: Frame) -> Option<Placement> {
    const LAMP_SHARE: f64 = 0.035;
    let seed = city.plan.seed.named("bays").at(bay.centre.round().as_ivec2());
    let busyness = 0.5 + crate::noise::perlin(city.plan.seed, bay.centre / 60.0);
    if seed.named("lamp").unit() < LAMP_SHARE {
        return Some(city.stand(Prop::Lamp, bay.place(Point::X * 0.45 * bay.size.x), -bay.axis, 1.0, Colour::WHITE));
    }
    let is_reversed = bay.size.x < 2.2 * bay.size.y && seed.named("reversed").unit() < 0.2;
    let heading = if is_reversed { -bay.axis } else { bay.axis };
    let is_taken = seed.unit() < OCCUPANCY[0] + (OCCUPANCY[1] - OCCUPANCY[0]) * busyness;
    is_taken.then(|| city.parked_car(None, bay.centre, heading, seed))
}

fn paint_bays(city: &Constructor, parcels: &[Parcel], drape: &Drape, meshes: &mut Meshes) {
    const LINE_M: f64 = 0.11;
    meshes.label(Class::Marking.object(0));
    let is_ours = |bay: &&Frame| parcels.iter().any(|it| it.cover == Cover::Parking && it.holds(bay.centre));
    for bay in city.plan.land.bays.near(drape.cell()).filter(is_ours) {
        for side in [-0.5, 0.5] {
            let middle = bay.place(Point::Y * side * (bay.size.y - LINE_M / 2.0));
            let stroke = ring::rectangle(middle, Point::new(bay.size.x - 0.3, LINE_M / 2.0), bay.axis);
            drape.fill_convex(&stroke, PAINT_M, CHALK, &mut meshes.paint);
        }
    }
}
