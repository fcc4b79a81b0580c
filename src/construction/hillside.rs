//! A version 2 cell's ground beyond its streets: terraces, gardens, their walls, and steps.

use super::drape::Drape;
use super::ground::{self, LAWN, PAINT_LIFT_M, Paving};
use super::terraces::{Terrace, slope_of};
use super::{Areas, Constructor, Detail, Meshes, flights};
use crate::city::{BlockUse, Building, KERB_HEIGHT_M, Relief};
use crate::config::{Layout, Pattern};
use crate::geom::Polygon;
use crate::geom::boolean::{self, Corner, rings};
use crate::mesh::Class;

/// All that does not lie on the streets' paving.
pub fn off_the_paving(city: &Constructor, areas: &Areas) -> Vec<Polygon> {
    let blocks = areas.blocks.iter().flat_map(|&block| &city.block_ground(block).extent);
    blocks.chain(city.flights_near(areas).flat_map(|flight| &flight.outline)).cloned().collect()
}

pub fn lay(city: &Constructor, relief: &Relief, areas: &Areas, paving: &Paving, detail: Detail, meshes: &mut Meshes) {
    let plan = &city.plan;
    for &number in &areas.blocks {
        let (block, own) = (&plan.blocks[number], city.block_ground(number));
        let slope = Drape::new(slope_of(block, relief), areas.cell, detail);
        meshes.label(Class::Sidewalk.object(0));
        if !own.promenade.is_empty() {
            paving.lay_sidewalks(&own.promenade, &slope, &mut meshes.solid);
        }
        meshes.label(Class::Ground.object(0));
        let lawn = block.style.platforms.iter().find(|it| it.pattern == Pattern::Lawn).map_or(LAWN, ground::finish);
        let cover = if block.is_steep && block.land_use != BlockUse::Square { lawn } else { ground::cover(block) };
        if !city.is_mapped(number) {
            ground::along_block(&slope, block).fill(&own.gardens, KERB_HEIGHT_M, cover, &mut meshes.solid);
        }
        ground::lay_paths(city.paths(number), &slope, meshes);
        for terrace in own.terraces.iter().filter(|terrace| terrace.bounds.meets(areas.cell)) {
            let (level, outline) =
                (Drape::level(terrace.level, areas.cell, detail), std::slice::from_ref(&terrace.outline));
            let flat = &plan.flats[terrace.flat];
            let along_street = ground::along_flat(&level, flat);
            if terrace.is_doorway {
                along_street.fill(outline, KERB_HEIGHT_M, block.style.streets.sidewalk.finish(), &mut meshes.solid);
                continue;
            }
            along_street.fill(
                outline,
                KERB_HEIGHT_M,
                ground::finish(&block.style.platforms[flat.platform]),
                &mut meshes.solid,
            );
            ground::lay_texture(flat, block, outline, &level, meshes);
            let is_lawn = block.style.platforms[flat.platform].pattern == Pattern::Lawn;
            if detail == Detail::Near && is_lawn && block.style.layout == Layout::Terraced {
                let strips = city.building_on(terrace.flat).map(|i| strips_along(&plan.buildings[i], terrace));
                let (lift, finish) = (KERB_HEIGHT_M + PAINT_LIFT_M, block.style.streets.sidewalk.finish());
                along_street.fill(&strips.unwrap_or_default(), lift, finish, &mut meshes.paint);
            }
        }
    }
    for yard in city.yards_near(areas.cell).filter(|_| detail != Detail::Far) {
        let behind = &city.block_ground(plan.flats[yard.building.flat].block).extent;
        let level = match yard.building.mapped {
            Some(_) => {
                Drape::new(slope_of(&plan.blocks[plan.flats[yard.building.flat].block], relief), areas.cell, detail)
            }
            None => Drape::level(city.height(yard.building.footprint.inner_point()), areas.cell, detail),
        };
        let level = ground::along_flat(&level, &plan.flats[yard.building.flat]);
        ground::lay_walks(&boolean::intersection(yard.paving(), rings(behind)), &level, meshes);
    }
    meshes.label(Class::Ground.object(0));
    city.retaining_walls(areas, detail).iter().for_each(|wall| wall.build(detail, meshes));
    for flight in city.flights_near(areas) {
        let wall = city.style_at(flight.bounds().centre()).retaining.finish();
        flights::build(flight, wall, areas, detail, meshes);
    }
}

/// The parts of a terrace, beside its building's walls, that are too narrow for a lawn.
fn strips_along(building: &Building, terrace: &Terrace) -> Vec<Polygon> {
    const HALF_WIDTH_M: f64 = 0.45;
    if !building.footprint.bounds().meets(terrace.bounds) {
        return Vec::new();
    }
    let open = boolean::difference(terrace.outline.rings(), building.footprint.rings());
    let wide =
        boolean::offset(&boolean::offset(&open, -HALF_WIDTH_M, Corner::Sharp), 1.1 * HALF_WIDTH_M, Corner::Sharp);
    boolean::difference(rings(&open), rings(&wide))
}
