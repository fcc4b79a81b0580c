//! The level surfaces of a cell: carriageways, sidewalks, yards, parks and squares.

pub mod aging;
mod courses;
mod covers;
mod kerbs;
pub mod materials;
mod paving;
mod repairs;

pub use paving::Paving;

use super::drape::Drape;
use super::{Areas, Constructor, Detail, Meshes, batch_for, hillside};
use crate::city::{Block, BlockUse, Flat, KERB_HEIGHT_M, StreetClass};
use crate::config::{Layout, Pattern, Platform};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Polygon, line, ring};
use crate::mesh::{Class, Colour, Finish};
use crate::roads::LaneUse;
use materials::is_paving;

pub const LAWN: Finish = Pattern::Lawn.in_colour(Colour(0x5E8438));
const PATH: Finish = Pattern::Gravel.in_colour(Colour(0xB5A482));
pub const SETTS: Finish = Pattern::Setts.in_colour(Colour(0x9C8F7E));
const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0x9D9A93));
/// Paint lies this far above its surface.
pub const PAINT_LIFT_M: f64 = 0.004;
const ABOVE_KERB_M: f64 = KERB_HEIGHT_M + PAINT_LIFT_M;

pub(super) fn lay(city: &Constructor, areas: &Areas, drape: &Drape, meshes: &mut Meshes) {
    let plan = &city.plan;
    let blocks = || areas.blocks.iter().map(|&i| &plan.blocks[i]);
    let asphalt: Vec<Polygon> = match drape.detail {
        Detail::Near | Detail::Plain => areas.asphalt.clone(),
        Detail::Far => areas.plain_asphalt.iter().map(|area| area.simplified(0.5)).collect(),
    };
    let paving = Paving::new(city, areas.cell, drape.detail);
    meshes.solid.object = Class::Road.object(0);
    paving.lay_carriageways(&asphalt, drape, &mut meshes.solid);
    // A wall is straight where its street curves, so the sidewalk runs on a little under it.
    let behind_sidewalks = |block: &Block| match (drape.detail, block.land_use, block.style.layout) {
        (Detail::Near, BlockUse::Built, Layout::Terraced) => boolean::offset(&block.cores, -1.2, Corner::Sharp),
        _ => block.cores.clone(),
    };
    let cores: Vec<Vec<Polygon>> = match plan.ground.relief {
        Some(_) => vec![hillside::off_the_paving(city, areas)],
        None => blocks().map(behind_sidewalks).collect(),
    };
    let sidewalks = boolean::difference(rings(&areas.surface), rings(asphalt.iter().chain(cores.iter().flatten())));
    meshes.solid.object = Class::Sidewalk.object(0);
    let sidewalks = city.lay_across_squares(sidewalks, drape, &mut meshes.solid);
    paving.lay_sidewalks(&sidewalks, drape, &mut meshes.solid);
    if drape.detail == Detail::Near {
        kerbs::build(&paving, areas, drape, meshes);
        for layout in city.roads.layouts_at_grade(areas.cell) {
            let has_median = layout.section.strips_for(LaneUse::Median).next().is_some();
            let is_unseen =
                !layout.street.class.carries_cars() && city.is_in_mapped_square(line::middle(&layout.paved_middle()));
            if layout.street.class != StreetClass::Steps && !has_median && !is_unseen {
                kerbs::inlay(&city.course(&layout, drape.detail), &layout.paved_middle(), drape, meshes);
            }
            if layout.street.class.carries_cars() {
                meshes.paint.object = Class::Road.object(0);
                repairs::lay(&layout, drape, &mut meshes.paint);
                covers::lay(&layout, [&asphalt, &sidewalks], drape, &mut meshes.paint);
            }
        }
    }

    meshes.label(Class::Ground.object(0));
    for island in blocks().filter(|block| block.cores.is_empty() && drape.detail == Detail::Near) {
        let bed = boolean::offset(std::slice::from_ref(&island.outline), -0.5, Corner::Round);
        drape.fill(&bed, ABOVE_KERB_M, city.turf(), &mut meshes.paint);
    }
    for bed in city.roads.layouts_at_grade(areas.cell).filter_map(|layout| layout.island(0.22)) {
        drape.fill(&[bed.into()], ABOVE_KERB_M, city.turf(), &mut meshes.paint);
    }
    if let Some(relief) = &plan.ground.relief {
        return hillside::lay(city, relief, areas, &paving, drape.detail, meshes);
    }
    for (block, cores) in blocks().zip(&cores) {
        along_block(drape, block).fill(cores, KERB_HEIGHT_M, cover(block), &mut meshes.solid);
    }
    lay_paths(&areas.paths, drape, meshes);
    if drape.detail == Detail::Far {
        return;
    }
    for flat in city.index.flats.near(areas.cell).into_iter().map(|i| &plan.flats[i]) {
        let (block, outline) = (&plan.blocks[flat.block], std::slice::from_ref(&flat.outline));
        let own = finish(&block.style.platforms[flat.platform]);
        if block.style.grounds[flat.platform].texture.is_some() {
            lay_texture(flat, block, outline, drape, meshes);
        } else if own != finish(&block.style.platforms[0]) {
            along_flat(drape, flat).fill(outline, ABOVE_KERB_M, own, &mut meshes.paint);
        }
    }
    for yard in city.yards_near(areas.cell) {
        let drape = along_flat(drape, &plan.flats[yard.building.flat]);
        lay_walks(&yard.paving().map(Polygon::from).collect::<Vec<_>>(), &drape, meshes);
    }
}

/// With patterns that follow a block's longest kerb.
pub(super) fn along_block<'a>(drape: &Drape<'a>, block: &Block) -> Drape<'a> {
    drape.turned(block.outline.outer[0], ring::main_axis(&block.outline.outer))
}

/// With patterns that follow a flat's street.
pub(super) fn along_flat<'a>(drape: &Drape<'a>, flat: &Flat) -> Drape<'a> {
    drape.turned(flat.front, flat.facing.perp())
}

pub(super) fn lay_paths(paths: &[Polygon], drape: &Drape, meshes: &mut Meshes) {
    drape.fill(paths, ABOVE_KERB_M, PATH, &mut meshes.paint);
}

pub(super) fn lay_walks(walks: &[Polygon], drape: &Drape, meshes: &mut Meshes) {
    drape.fill(walks, ABOVE_KERB_M + PAINT_LIFT_M, CONCRETE, &mut meshes.paint);
}

/// The picture that a flat's platform has, if any.
pub(super) fn lay_texture(flat: &Flat, block: &Block, area: &[Polygon], drape: &Drape, meshes: &mut Meshes) {
    let Some(material) = &block.style.grounds[flat.platform].texture else { return };
    let lay = |mesh: &mut _| drape.fill(area, ABOVE_KERB_M, Finish::plain(Colour::WHITE), mesh);
    // Whole repeats across a cell keep the picture seamless from one to the next.
    let scale = (super::CELL_M / block.style.platforms[flat.platform].tile).round().max(1.0) / super::CELL_M;
    batch_for(&mut meshes.own, material, meshes.origin).with_texture_scale(scale, lay);
}

pub(super) fn finish(platform: &Platform) -> Finish {
    platform.pattern.in_colour(Colour(platform.color.0))
}

/// What lies behind a block's sidewalks, where no flat says otherwise.
pub(super) fn cover(block: &Block) -> Finish {
    match block.land_use {
        BlockUse::Square => SETTS,
        BlockUse::Park => LAWN,
        BlockUse::Built => finish(&block.style.platforms[0]),
    }
}
