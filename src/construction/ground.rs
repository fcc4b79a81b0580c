//! The level surfaces of a cell: asphalt, sidewalks, yards, parks and squares.

use super::drape::Drape;
use super::{Areas, Constructor, Detail, Meshes, batch_for};
use crate::city::{Block, BlockUse, KERB_HEIGHT_M};
use crate::config::{Layout, Pattern, Platform};
use crate::geom::Polygon;
use crate::geom::boolean::{self, Corner, rings};
use crate::mesh::{Class, Colour, Finish};

const ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x4F5053));
const SIDEWALK: Finish = Pattern::Slabs.in_colour(Colour(0x928D84));
const LAWN: Finish = Pattern::Lawn.in_colour(Colour(0x5E8438));
const PATH: Finish = Pattern::Gravel.in_colour(Colour(0xB5A482));
const SETTS: Finish = Pattern::Setts.in_colour(Colour(0x9C8F7E));
const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0x9D9A93));
/// Paint lies this far above its surface.
pub const PAINT_LIFT_M: f64 = 0.004;

pub fn lay(city: &Constructor, areas: &Areas, drape: &Drape, meshes: &mut Meshes) {
    let (plan, Meshes { solid, paint, own, origin, .. }) = (&city.plan, meshes);
    let blocks = || areas.blocks.iter().map(|&i| &plan.blocks[i]);
    let asphalt: Vec<Polygon> = match drape.detail {
        Detail::Near | Detail::Plain => areas.asphalt.clone(),
        Detail::Far => areas.asphalt.iter().map(|area| area.simplified(0.5)).collect(),
    };
    solid.object = Class::Road.object(0);
    drape.fill(&asphalt, 0.0, ASPHALT, solid);
    // A wall is straight where its street curves, so the sidewalk runs on a little under it.
    let behind_sidewalks = |block: &Block| match (drape.detail, block.land_use, block.style.layout) {
        (Detail::Near, BlockUse::Built, Layout::Terraced) => boolean::offset(&block.cores, -1.2, Corner::Sharp),
        _ => block.cores.clone(),
    };
    let cores: Vec<Vec<Polygon>> = blocks().map(behind_sidewalks).collect();
    let sidewalks = boolean::difference(rings(&areas.surface), rings(asphalt.iter().chain(cores.iter().flatten())));
    solid.object = Class::Sidewalk.object(0);
    drape.fill(&sidewalks, KERB_HEIGHT_M, SIDEWALK, solid);
    (solid.object, paint.object) = (Class::Ground.object(0), Class::Ground.object(0));
    for (block, cores) in blocks().zip(&cores) {
        drape.fill(cores, KERB_HEIGHT_M, cover(block), solid);
        if block.cores.is_empty() && drape.detail == Detail::Near {
            let bed = boolean::offset(std::slice::from_ref(&block.outline), -0.5, Corner::Round);
            drape.fill(&bed, KERB_HEIGHT_M + PAINT_LIFT_M, LAWN, paint);
        }
    }
    let above_kerb = KERB_HEIGHT_M + PAINT_LIFT_M;
    drape.fill(&areas.paths, above_kerb, PATH, paint);
    for bed in city.streets_near(areas.cell).filter_map(|street| city.layout(street).island(0.22)) {
        drape.fill(&[bed.into()], above_kerb, LAWN, paint);
    }
    if drape.detail == Detail::Far {
        return;
    }
    for flat in city.index.flats.near(areas.cell).into_iter().map(|i| &plan.flats[i]) {
        let (style, outline) = (&plan.blocks[flat.block].style, std::slice::from_ref(&flat.outline));
        let platform = &style.platforms[flat.platform];
        if let Some(material) = &style.grounds[flat.platform].texture {
            let lay = |mesh: &mut _| drape.fill(outline, above_kerb, Finish::plain(Colour::WHITE), mesh);
            // Whole repeats across a cell keep the picture seamless from one to the next.
            let scale = (super::CELL_M / platform.tile).round().max(1.0) / super::CELL_M;
            batch_for(own, material, *origin).with_texture_scale(scale, lay);
        } else if finish(platform) != finish(&style.platforms[0]) {
            drape.fill(outline, above_kerb, finish(platform), paint);
        }
    }
    for strip in city.yards_near(areas.cell).flat_map(|yard| yard.paving().collect::<Vec<_>>()) {
        drape.fill_convex(&strip, above_kerb + PAINT_LIFT_M, CONCRETE, paint);
    }
}

fn finish(platform: &Platform) -> Finish {
    platform.pattern.in_colour(Colour(platform.color.0))
}

/// What lies behind a block's sidewalks, where no flat says otherwise.
fn cover(block: &Block) -> Finish {
    match block.land_use {
        BlockUse::Square => SETTS,
        BlockUse::Park => LAWN,
        BlockUse::Built => finish(&block.style.platforms[0]),
    }
}
