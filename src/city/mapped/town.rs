//! The ground that belongs to a map's town, and its plots and blocks.

use crate::city::lots::block;
use crate::city::mapped::{MapSite, land};
use crate::city::plan::library::Architecture;
use crate::city::plan::{Block, BlockUse, Water, ids};
use crate::city::streets::plot::Plot;
use crate::config::BuiltIn;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, contour, line, ring};
use foldhash::{HashMap, HashSet};
use glam::IVec2;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

const CELL_M: f64 = 10.0;
/// The town grows this many cells from its streets and buildings, which closes its gaps, and then shrinks by this many.
const GROWTH: i32 = 5;
const SHRINKAGE: i32 = 3;
const LARGEST_GAP_M2: f64 = 30_000.0;
/// A thinner plot is no island, and is paved over.
const THINNEST_M: f64 = 0.7;
const SMALLEST_CORE_M2: f64 = 3.0;
/// A plot that is wider than two of these is cut into blocks along a grid of them.
const GRID_M: f64 = 192.0;
/// Such a block knows its plot's kerb for this far around it.
const KERB_REACH_M: f64 = 70.0;
const NOMINAL_SIDEWALK_M: f64 = 2.5;

/// The land near the streets and buildings, with all that is `paved`.
pub fn outline(site: &MapSite, streets: &[Vec<Point>], buildings: &[&Polygon], paved: &[Polygon]) -> Vec<Polygon> {
    let along_streets = streets.iter().flat_map(|points| line::densify(points, CELL_M));
    let around_buildings = buildings.iter().flat_map(|it| line::densify(&ring::closed(&it.outer), CELL_M));
    let mut cells: HashSet<IVec2> =
        along_streets.chain(around_buildings).map(|it| (it / CELL_M).round().as_ivec2()).collect();
    for axis in [IVec2::X, IVec2::Y] {
        cells = cells.iter().flat_map(|&cell| (-GROWTH..=GROWTH).map(move |step| cell + axis * step)).collect();
    }
    // The share of the cells around each that are town: 1 only where shrinking leaves it.
    let mut shares: HashMap<IVec2, f64> = cells.iter().map(|&cell| (cell, 1.0)).collect();
    for axis in [IVec2::X, IVec2::Y] {
        let around = |cell: IVec2| {
            (-SHRINKAGE - 1..=SHRINKAGE + 1).filter_map(|step| shares.get(&(cell + axis * step))).sum::<f64>()
        };
        shares = cells.iter().map(|&cell| (cell, around(cell) / f64::from(2 * SHRINKAGE + 3))).collect();
    }
    let tiles: BTreeSet<[i32; 2]> =
        cells.iter().map(|cell| cell.div_euclid(IVec2::splat(contour::TILE_CELLS)).to_array()).collect();
    let values = |easts: &[f64], norths: &[f64]| {
        let share = |point: Point| shares.get(&(point / CELL_M).round().as_ivec2()).copied().unwrap_or_default();
        crate::geom::lattice(easts, norths).map(|point| share(point) - 0.72).collect()
    };
    let near: Vec<Polygon> = contour::positive_part(tiles.into_iter().map(IVec2::from), CELL_M, values);
    let near: Vec<Polygon> = near.iter().map(|part| part.simplified(1.0)).collect();
    let mut town = boolean::union(rings(&near).chain(rings(&land::town_land(site))));
    town.iter_mut().for_each(|part| part.holes.retain(|hole| -ring::signed_area(hole) > LARGEST_GAP_M2));
    let town = boolean::intersection(rings(&town), [&site.extract.outline]);

    // Only what reaches the town's edge can add to it.
    let edges: Vec<[Point; 2]> = town.iter().flat_map(Polygon::edges).map(Into::into).collect();
    let edge_index = SpatialIndex::of_lines(32.0, edges.iter().map(|edge| &edge[..]));
    let part_bounds: Vec<Bounds> = town.iter().map(Polygon::bounds).collect();
    let sticks_out = |it: &&Polygon| {
        !edge_index.near(it.bounds()).is_empty()
            || !part_bounds.iter().any(|part| part.contains(it.outer[0]))
            || !site.holds(it.outer[0])
    };
    let straddling =
        buildings.iter().copied().filter(sticks_out).filter(|it| it.outer.iter().any(|&corner| site.holds(corner)));
    let yards: Vec<Polygon> =
        straddling.flat_map(|it| boolean::offset(std::slice::from_ref(it), 2.0, Corner::Sharp)).collect();
    boolean::union(rings(town.iter().chain(&yards).chain(paved.iter().filter(sticks_out))))
}

pub fn plots<'a>(town: &[Polygon], paving: impl Iterator<Item = &'a Polygon>) -> Vec<Polygon> {
    let is_wide = |plot: &Polygon| {
        plot.area() > 2000.0
            || !boolean::offset(std::slice::from_ref(plot), -THINNEST_M / 2.0, Corner::Sharp).is_empty()
    };
    boolean::difference(rings(town), rings(paving)).into_par_iter().filter(is_wide).collect()
}

/// `paved` is what the streets and their sidewalks cover.
pub fn blocks(site: &MapSite, plots: &[Polygon], paved: &[Polygon], water: &[Water]) -> Vec<Block> {
    let paved_index = SpatialIndex::of_bounds(64.0, paved.iter().map(Polygon::bounds));
    let water: Vec<Polygon> = water.iter().map(|it| it.outline.clone()).collect();
    let water_index = SpatialIndex::of_bounds(200.0, water.iter().map(Polygon::bounds));
    let dry_parts = |(outline, kerb): (Polygon, Arc<Polygon>)| {
        let bounds = outline.bounds();
        let near = paved_index.near(bounds).into_iter().map(|i| &paved[i]).filter(|it| it.bounds().meets(bounds));
        let mut cores = boolean::difference(outline.rings(), rings(near));
        cores.retain(|core| core.area() > SMALLEST_CORE_M2);
        let parts = block::without_water(&Plot { outline, cores }, &water, &water_index, 0.0);
        parts.into_iter().filter(|part| part.outline.area() > 0.1).map(move |part| (part, kerb.clone()))
    };
    let pieces: Vec<(Polygon, Arc<Polygon>)> = plots.par_iter().flat_map_iter(pieces_of).collect();
    let parts: Vec<(Plot, Arc<Polygon>)> = pieces.into_par_iter().flat_map_iter(dry_parts).collect();
    let places = ids::unique(parts.iter().map(|(part, _)| ids::place(part.outline.centroid())));
    let style = site.library.styles.get(BuiltIn::Townhouse.name()).cloned();
    let style = style.unwrap_or_else(|| Architecture::built_in(BuiltIn::Townhouse));
    let block = |(place, (part, kerb)): (String, (Plot, Arc<Polygon>))| Block {
        id: format!("block-{}-{place}", MapSite::SLUG),
        district: 0,
        land_use: BlockUse::Built,
        outline: part.outline,
        cores: part.cores,
        kerb,
        sidewalk_width: NOMINAL_SIDEWALK_M,
        is_steep: false,
        style: style.clone(),
        seed: site.seed.named(&place),
    };
    places.into_iter().zip(parts).map(block).collect()
}

/// Each with the part of the plot that is near it.
fn pieces_of(plot: &Polygon) -> Vec<(Polygon, Arc<Polygon>)> {
    if plot.bounds().size().max_element() < 2.0 * GRID_M {
        return vec![(plot.clone(), Arc::new(plot.clone()))];
    }
    let mut pieces = Vec::new();
    for cell in plot.bounds().cells(GRID_M).map(|cell| Bounds::of_cell(cell, GRID_M)) {
        let window = cell.grown(KERB_REACH_M);
        let near =
            plot.rings().filter(|it| Bounds::of(it).meets(window)).map(|it| ring::abridged(it, window.grown(1.0)));
        for kerb in boolean::intersection(near, [window.corners()]).into_iter().map(Arc::new) {
            pieces.extend(
                boolean::intersection(kerb.rings(), [cell.corners()]).into_iter().map(|piece| (piece, kerb.clone())),
            );
        }
    }
    pieces
}
