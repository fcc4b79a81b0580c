//! What a map says of the land between its streets.

mod cover;
mod fields;
mod parking;
mod railways;
mod seashore;
mod spots;

use crate::city::mapped::MapSite;
use crate::city::plan::land::{Cover, Filed, Frame, Land, Patch};
use crate::city::plan::{Block, BlockUse, CityPlan};
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, ring};
use glam::IVec2;
use rayon::prelude::*;

/// Larger woods and fields are left to the natural terrain, but for what is near streets and buildings.
const LARGEST_TOWN_PATCH_M2: f64 = 600_000.0;
/// The share of a block that makes it a park or a square.
const MOSTLY: f64 = 0.6;

/// The parks, car parks and the like that belong to the town even where no street or building is near.
pub fn town_land(site: &MapSite) -> Vec<Polygon> {
    /// Beyond a patch, so that a pier has its walls and a pitch its surroundings.
    const MARGIN_M: f64 = 3.0;
    let outlines = cover::patches(site).into_iter().map(|patch| patch.outline);
    let area = Bounds::of(&site.extract.outline);
    let small: Vec<Polygon> =
        outlines.filter(|it| it.area() < LARGEST_TOWN_PATCH_M2 && it.bounds().meets(area)).collect();
    let grown =
        small.par_iter().flat_map_iter(|it| boolean::offset(&[it.simplified(1.0)], MARGIN_M, boolean::Corner::Sharp));
    grown.chain(railways::corridors(site)).collect()
}

/// Before anything is built on them.
pub fn choose_uses(site: &MapSite, blocks: &mut [Block]) {
    let patches = Filed::new(cover::patches(site), |patch| patch.outline.bounds());
    blocks.par_iter_mut().filter(|block| !block.cores.is_empty()).for_each(|block| {
        let window = block.outline.bounds().grown(1.0);
        let share = |land_use: BlockUse| {
            let alike = patches.near(window).filter(|patch| use_of(patch.cover) == land_use);
            let near: Vec<Vec<Point>> =
                rings(alike.map(|patch| &patch.outline)).map(|it| ring::abridged(it, window)).collect();
            if near.is_empty() {
                return 0.0;
            }
            boolean::total_area(&boolean::intersection(near, rings(&block.cores))) / boolean::total_area(&block.cores)
        };
        block.land_use =
            [BlockUse::Park, BlockUse::Square].into_iter().find(|&it| share(it) > MOSTLY).unwrap_or(block.land_use);
    });
}

fn use_of(cover: Cover) -> BlockUse {
    use Cover::*;
    match cover {
        Park | Grass | Flowers | Meadow | Wood | Scrub | Cemetery | Playground | Pitch(_) | Pond => BlockUse::Park,
        Square | Fountain => BlockUse::Square,
        _ => BlockUse::Built,
    }
}

/// Once all else in the plan stands.
pub fn add_to(plan: &mut CityPlan, site: &MapSite) {
    let tracks = railways::tracks(site, plan);
    let divided = cover::patches(site).into_iter().flat_map(fields::divided);
    let patches: Vec<Patch> =
        railways::ballast(site).into_iter().chain(divided).chain(seashore::patches(plan, site)).collect();
    let patches = Filed::new(patches, |patch| patch.outline.bounds());
    plan.land = Land {
        bays: Filed::new(parking::bays(&patches, plan), Frame::bounds),
        patches,
        aprons: Filed::new(aprons(plan), Frame::bounds),
        tracks: Filed::new(tracks, |track| Bounds::of(&track.ends)),
        barriers: Filed::new(spots::barriers(site), |barrier| Bounds::of(&barrier.ends)),
        spots: Filed::new(spots::spots(site), |spot| Bounds::around(spot.at, 0.0)),
    };
}

/// The ground is paved round a building that is large, or stands in a dense quarter.
fn aprons(plan: &CityPlan) -> Vec<Frame> {
    const CELL_M: f64 = 40.0;
    const DENSE_COVERAGE: f64 = 0.23;
    const LARGE_M2: f64 = 700.0;
    let cell_of = |outline: &Polygon| (outline.bounds().centre() / CELL_M).floor().as_ivec2();
    let mut built: foldhash::HashMap<IVec2, f64> = Default::default();
    for building in &plan.buildings {
        *built.entry(cell_of(&building.footprint)).or_default() += building.footprint.area();
    }
    let is_urban = |footprint: &&Polygon| {
        let around = (0..9).filter_map(|i| built.get(&(cell_of(footprint) + IVec2::new(i % 3, i / 3) - 1)));
        footprint.area() > LARGE_M2 || around.sum::<f64>() > DENSE_COVERAGE * 9.0 * CELL_M * CELL_M
    };
    plan.buildings.iter().map(|it| &it.footprint).filter(is_urban).map(|it| Frame::around(&it.outer)).collect()
}
