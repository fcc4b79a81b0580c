//! A version 2 cell's ground beyond its streets: terraces, gardens, their walls, and steps.

use super::drape::Drape;
use super::ground::{self, LAWN, PAINT_LIFT_M, SETTS, SIDEWALK};
use super::terraces::slope_of;
use super::{Areas, Constructor, Detail, Meshes, flights};
use crate::city::{BlockUse, KERB_HEIGHT_M, Relief, StreetClass};
use crate::geom::boolean::{self, rings};
use crate::geom::{Polygon, line};
use crate::mesh::Class;

/// All that does not lie on the streets' paving.
pub fn off_the_paving(city: &Constructor, areas: &Areas) -> Vec<Polygon> {
    let blocks = areas.blocks.iter().flat_map(|&block| &city.block_ground(block).extent);
    blocks.chain(city.flights_near(areas).flat_map(|flight| &flight.outline)).cloned().collect()
}

pub fn lay(city: &Constructor, relief: &Relief, areas: &Areas, paving: &Drape, meshes: &mut Meshes) {
    let (plan, detail) = (&city.plan, paving.detail);
    for &number in &areas.blocks {
        let (block, own) = (&plan.blocks[number], city.block_ground(number));
        let slope = Drape::new(slope_of(block, relief), areas.cell, detail);
        meshes.label(Class::Sidewalk.object(0));
        slope.fill(&own.promenade, KERB_HEIGHT_M, SIDEWALK, &mut meshes.solid);
        meshes.label(Class::Ground.object(0));
        let cover = if block.is_steep && block.land_use != BlockUse::Square { LAWN } else { ground::cover(block) };
        slope.fill(&own.gardens, KERB_HEIGHT_M, cover, &mut meshes.solid);
        ground::lay_paths(city.paths(number), &slope, meshes);
        for terrace in own.terraces.iter().filter(|terrace| terrace.bounds.meets(areas.cell)) {
            let (level, outline) =
                (Drape::level(terrace.level, areas.cell, detail), std::slice::from_ref(&terrace.outline));
            if terrace.is_doorway {
                level.fill(outline, KERB_HEIGHT_M, SIDEWALK, &mut meshes.solid);
                continue;
            }
            let flat = &plan.flats[terrace.flat];
            level.fill(
                outline,
                KERB_HEIGHT_M,
                ground::finish(&block.style.platforms[flat.platform]),
                &mut meshes.solid,
            );
            ground::lay_texture(flat, block, outline, &level, meshes);
        }
    }
    for yard in city.yards_near(areas.cell).filter(|_| detail != Detail::Far) {
        let behind = &city.block_ground(plan.flats[yard.building.flat].block).extent;
        let level = Drape::level(city.height(yard.building.footprint.inner_point()), areas.cell, detail);
        ground::lay_walks(&boolean::intersection(yard.paving(), rings(behind)), &level, meshes);
    }
    for path in
        city.streets_near(areas.cell).filter(|street| street.class == StreetClass::Path && detail != Detail::Far)
    {
        let strip = boolean::union(line::ribbon(
            &line::simplify(&path.flat_points(), 0.01),
            path.width / 2.0,
            path.width / 2.0,
        ));
        paving.fill(
            &boolean::difference(rings(&strip), rings(&areas.asphalt)),
            KERB_HEIGHT_M + PAINT_LIFT_M,
            SETTS,
            &mut meshes.paint,
        );
    }
    meshes.label(Class::Ground.object(0));
    city.retaining_walls(areas, detail).iter().for_each(|wall| wall.build(detail, meshes));
    city.flights_near(areas).for_each(|flight| flights::build(flight, areas, detail, meshes));
}
