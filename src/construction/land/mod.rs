//! The land of a map's town, behind its sidewalks.
//!
//! A cell's ground is parted among the patches that cover it, so no two surfaces ever lie on each other. Only lines,
//! such as those of bays and pitches, are painted on top.

mod barriers;
mod basins;
mod games;
mod parting;
mod planting;
mod spots;
mod tracks;

pub(super) use parting::Parcel;

use super::drape::Drape;
use super::dressing::Barrier;
use super::ground::{LAWN, PAINT_LIFT_M};
use super::{Areas, Batch, Constructor, Detail, Meshes, Placement, Prop};
use crate::city::KERB_HEIGHT_M;
use crate::city::land::{Cover, Frame, Patch, Sport};
use crate::config::Pattern::{self, *};
use crate::geom::{Point, ring};
use crate::mesh::{Class, Colour, Finish};

const PAINT_M: f64 = KERB_HEIGHT_M + PAINT_LIFT_M;
const CHALK: Finish = Plaster.in_colour(Colour(0xE4E4DC));
const BALLAST: Finish = Gravel.in_colour(Colour(0x746C63));
/// The share of a car park's bays that are taken.
const OCCUPANCY: [f64; 2] = [0.3, 0.8];

impl Constructor {
    pub(super) fn is_mapped(&self, block: usize) -> bool {
        self.plan.districts[self.plan.blocks[block].district].is_mapped
    }

    fn patch_of(&self, parcel: &Parcel) -> Option<&Patch> {
        parcel.patch.map(|i| &self.plan.land.patches.all[i])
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
                _ => drape.fill(&parcel.outlines, KERB_HEIGHT_M, finish(city, parcel.cover, patch), &mut meshes.solid),
            }
            if let (Cover::Pitch(sport), Some(patch)) = (parcel.cover, patch) {
                games::mark(sport, patch, parcel, &drape, &mut meshes.paint);
            }
        }
        if detail == Detail::Near {
            paint_bays(city, parcels, &slope, meshes);
        }
    }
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

fn finish(city: &Constructor, cover: Cover, patch: Option<&Patch>) -> Finish {
    let pick = |choices: &[(Pattern, u32)]| {
        let (pattern, colour) = patch.map_or(choices[0], |patch| patch.seed.stream().pick(choices));
        pattern.in_colour(Colour(colour))
    };
    match cover {
        Cover::Gardens | Cover::Scrub if city.plan.land.is_arid => pick(&[(Gravel, 0xB49C7C)]),
        Cover::Gardens => LAWN,
        Cover::Paving => pick(&[(Concrete, 0x8E8A82)]),
        Cover::Yard => pick(&[(Concrete, 0x86847F), (Asphalt, 0x69696A), (Gravel, 0x8E8778)]),
        Cover::Field => {
            furrowed(pick(&[(Boards, 0xB5A259), (Boards, 0x6F8C3E), (Boards, 0x7A6247), (Boards, 0x9AA04E)]))
        }
        Cover::Meadow | Cover::Orchard => pick(&[(Lawn, 0x788F43), (Lawn, 0x6F8C40), (Lawn, 0x84944A)]),
        Cover::Wood => pick(&[(Lawn, 0x47612F)]),
        Cover::Scrub => pick(&[(Lawn, 0x68783C)]),
        Cover::Park | Cover::Cemetery | Cover::Grass => pick(&[(Lawn, 0x588638), (Lawn, 0x5C8A3A), (Lawn, 0x548237)]),
        Cover::Flowers => pick(&[(Gravel, 0x4E3F30)]),
        Cover::Earth => pick(&[(Gravel, 0x93795A), (Gravel, 0x8C7F69)]),
        Cover::Rock => pick(&[(Rubble, 0x8D887E)]),
        Cover::Sand => pick(&[(Gravel, 0xD2BF94)]),
        Cover::Square => pick(&[(Setts, 0x9C8F7E), (Flags, 0xA79E8E), (Pavers, 0xA08E7C), (Slabs, 0xA59E90)]),
        Cover::Pier => pick(&[(Concrete, 0xA8A398)]),
        Cover::Parking => pick(&[(Asphalt, 0x58585A), (Asphalt, 0x606061)]),
        Cover::Playground => pick(&[(Gravel, 0xCDB88A), (Gravel, 0xA5573F), (Gravel, 0x8A6A48)]),
        Cover::Pitch(Sport::Football | Sport::Field) => pick(&[(Lawn, 0x55903C)]),
        Cover::Pitch(Sport::Tennis) => pick(&[(Plaster, 0xA85A38), (Plaster, 0x4A7A58), (Plaster, 0x3C6494)]),
        Cover::Pitch(Sport::Basketball | Sport::Court) => pick(&[(Asphalt, 0x9A5444), (Asphalt, 0x55705E)]),
        Cover::Ballast | Cover::Pond | Cover::Pool | Cover::Fountain => BALLAST,
    }
}

/// Boards, so wide that they pass for the rows of a crop.
fn furrowed(mut finish: Finish) -> Finish {
    finish.detail[1] = 1;
    finish
}
