//! Blocks: the dry part of each plot, and what it is used for.

use super::plot::Plot;
use super::site::Site;
use super::{Block, BlockUse, ids, pattern};
use crate::config::{Place, Streets};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon};
use rayon::prelude::*;
use std::sync::Arc;

/// The walk along the water, where nothing is built.
const PROMENADE_M: f64 = 6.0;
/// A block with less than this behind its sidewalks is a sliver, and stays green.
const SMALLEST_BUILT_M2: f64 = 60.0;

pub fn on_land(site: &Site, plots: &[Plot], water: &[Polygon]) -> Vec<Block> {
    let with_kerb =
        |plot: &Plot| dry_parts(plot, water).into_iter().zip(std::iter::repeat(Arc::new(plot.outline.clone())));
    let parts: Vec<(Plot, Arc<Polygon>)> = plots.par_iter().flat_map_iter(with_kerb).collect();
    let places = ids::unique(parts.iter().map(|(part, _)| ids::place(part.outline.centroid())));
    let block = |(place, (part, kerb)): (String, (Plot, Arc<Polygon>))| Block {
        id: format!("block-{}-{place}", site.slug),
        district: 0,
        land_use: if boolean::total_area(&part.cores) < SMALLEST_BUILT_M2 { BlockUse::Park } else { BlockUse::Built },
        outline: part.outline,
        cores: part.cores,
        kerb,
        sidewalk_width: site.spec.sidewalk_width,
        style: site.style.clone(),
        seed: site.seed.named(&place),
    };
    let mut blocks: Vec<Block> = places.into_iter().zip(parts).map(block).collect();
    choose_uses(site, &mut blocks);
    blocks
}

fn dry_parts(plot: &Plot, water: &[Polygon]) -> Vec<Plot> {
    let window = plot.outline.bounds().grown(2.0 * PROMENADE_M);
    let near = water.iter().filter(|water| water.bounds().meets(window));
    let water = boolean::intersection(boolean::rings(near), [window.corners()]);
    if water.is_empty() {
        return vec![Plot { outline: plot.outline.clone(), cores: plot.cores.clone() }];
    }
    let shore = boolean::offset(&water, PROMENADE_M, Corner::Round);
    let cores = boolean::difference(boolean::rings(&plot.cores), boolean::rings(&shore));
    let part = |outline: Polygon| Plot::holding(outline, &cores);
    boolean::difference(plot.outline.rings(), boolean::rings(&water)).into_iter().map(part).collect()
}

fn choose_uses(site: &Site, blocks: &mut [Block]) {
    let mut open: Vec<usize> = (0..blocks.len()).filter(|&i| blocks[i].land_use == BlockUse::Built).collect();
    let quota = |share: f64, count: usize| (share * count as f64).round() as usize;
    let count = open.len();

    open.sort_by_key(|&i| blocks[i].seed.named("park").0);
    open.drain(..quota(site.spec.parks, count)).for_each(|i| blocks[i].land_use = BlockUse::Park);

    open.sort_by(|&a, &b| blocks[a].outline.area().total_cmp(&blocks[b].outline.area()));
    open.into_iter()
        .take(quota(site.spec.streets.squares(), count))
        .for_each(|i| blocks[i].land_use = BlockUse::Square);

    if let Streets::Radial(radial) = &site.spec.streets {
        let hub = pattern::hub(site, radial);
        blocks
            .iter_mut()
            .filter(|block| block.outline.contains(hub))
            .for_each(|plaza| plaza.land_use = BlockUse::Square);
    }
    // A model takes its block from a park or a square, in whichever order they are written.
    let (models, open): (Vec<&Place>, _) = site.spec.places.iter().partition(|it| matches!(it, Place::Model { .. }));
    for place in open.into_iter().chain(models) {
        let Some(i) = nearest(blocks, place.at().into()) else { continue };
        blocks[i].land_use = match place {
            Place::Square { .. } => BlockUse::Square,
            Place::Park { .. } => BlockUse::Park,
            Place::Model { .. } => BlockUse::Built,
        };
    }
}

/// The block that a place takes. A traffic island is taken only when there is nothing else.
pub fn nearest(blocks: &[Block], point: Point) -> Option<usize> {
    (0..blocks.len()).min_by_key(|&i| (blocks[i].cores.is_empty(), blocks[i].outline.distance_to(point).to_bits()))
}
