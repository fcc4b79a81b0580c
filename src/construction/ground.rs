//! The level surfaces of a cell: asphalt, sidewalks, yards, parks and squares.

use super::drape::Drape;
use super::pattern::Pattern;
use super::{Areas, Constructor, Detail};
use crate::city::{Block, BlockUse, KERB_HEIGHT_M, Yard};
use crate::config::Style;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};

const ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x58595C));
const SIDEWALK: Finish = Pattern::Slabs.in_colour(Colour(0xA39E95));
const LAWN: Finish = Pattern::Lawn.in_colour(Colour(0x5E8438));
const PATH: Finish = Pattern::Gravel.in_colour(Colour(0xB5A482));
const SETTS: Finish = Pattern::Setts.in_colour(Colour(0x9C8F7E));
const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0x8F8D88));
/// Paint lies this far above its surface.
pub const PAINT_LIFT_M: f64 = 0.004;
const PATH_HALF_WIDTH_M: f64 = 1.4;

pub fn lay(city: &Constructor, areas: &Areas, drape: &Drape, solid: &mut MeshBuilder, paint: &mut MeshBuilder) {
    let plan = &city.plan;
    let blocks = || areas.blocks.iter().map(|&i| &plan.blocks[i]);
    let asphalt: Vec<Polygon> = match drape.detail {
        Detail::Near => areas.asphalt.clone(),
        Detail::Far => areas.asphalt.iter().map(|area| area.simplified(0.5)).collect(),
    };
    drape.fill(&asphalt, 0.0, ASPHALT, solid);
    let sidewalks = boolean::difference(
        rings(&areas.surface),
        rings(asphalt.iter().chain(blocks().flat_map(|block| &block.cores))),
    );
    drape.fill(&sidewalks, KERB_HEIGHT_M, SIDEWALK, solid);
    for block in blocks() {
        drape.fill(&block.cores, KERB_HEIGHT_M, cover(block), solid);
        if block.cores.is_empty() && drape.detail == Detail::Near {
            let bed = boolean::offset(std::slice::from_ref(&block.outline), -0.5, Corner::Round);
            drape.fill(&bed, KERB_HEIGHT_M + PAINT_LIFT_M, LAWN, paint);
        }
        drape.fill(&paths(block), KERB_HEIGHT_M + PAINT_LIFT_M, PATH, paint);
    }
    if drape.detail == Detail::Far {
        return;
    }
    for flat in city.index.flats.near(areas.cell).into_iter().map(|i| &plan.flats[i]) {
        let yard = match flat.yard {
            Yard::Lawn => LAWN,
            Yard::Paving => SETTS,
            Yard::Gravel => PATH,
            Yard::Concrete => CONCRETE,
        };
        if yard != cover(&plan.blocks[flat.block]) {
            drape.fill(std::slice::from_ref(&flat.outline), KERB_HEIGHT_M + PAINT_LIFT_M, yard, paint);
        }
    }
    for building in city.buildings_near(areas.cell.grown(16.0)).filter(|building| building.style == Style::Suburb) {
        let (flat, door) = (&plan.flats[building.flat], building.door.truncate());
        let length = (flat.front - door).dot(flat.facing);
        let walk = ring::rectangle(door + flat.facing * length / 2.0, Point::new(length, 1.3), flat.facing);
        drape.fill_convex(&walk, KERB_HEIGHT_M + PAINT_LIFT_M, SIDEWALK, paint);
    }
}

/// What lies behind a block's sidewalks, where no flat says otherwise.
fn cover(block: &Block) -> Finish {
    match (block.land_use, block.style) {
        (BlockUse::Square, _) | (BlockUse::Built, Style::Downtown) => SETTS,
        (BlockUse::Built, Style::Industrial) => CONCRETE,
        _ => LAWN,
    }
}

/// A park's walks: from its corners to a round in the middle, and a circuit if it is large.
pub fn paths(block: &Block) -> Vec<Polygon> {
    let mut walks: Vec<Vec<Point>> = Vec::new();
    for core in block.cores.iter().filter(|core| block.land_use == BlockUse::Park && core.area() > 900.0) {
        let (middle, size) = (core.inner_point(), core.area().sqrt());
        walks.push(ring::circle(middle, (0.09 * size).min(12.0), 16));
        for corner in ring::simplify(&core.outer, 0.18 * size) {
            let bow = corner.midpoint(middle) + (corner - middle).perp() * 0.12;
            walks.extend(line::ribbon(
                &line::smooth(&[corner.lerp(middle, -0.05), bow, middle], 3),
                PATH_HALF_WIDTH_M,
                PATH_HALF_WIDTH_M,
            ));
        }
        for circuit in
            boolean::offset(std::slice::from_ref(core), -0.17 * size, Corner::Round).iter().filter(|_| size > 110.0)
        {
            let corners = ring::closed(&ring::simplify(&circuit.outer, 4.0));
            let start = corners[0].midpoint(corners[1]);
            walks.extend(line::ribbon(
                &line::smooth(&[&[start], &corners[1..], &[start]].concat(), 3),
                PATH_HALF_WIDTH_M,
                PATH_HALF_WIDTH_M,
            ));
        }
    }
    if walks.is_empty() { Vec::new() } else { boolean::intersection(walks, rings(&block.cores)) }
}
