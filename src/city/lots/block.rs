//! Blocks: the dry part of each plot, and what it is used for.

use crate::city::plan::{Block, BlockUse, ids};
use crate::city::sites::Site;
use crate::city::streets::plot::Plot;
use crate::city::streets::radial;
use crate::config::{Place, Streets};
use crate::geom::boolean::Corner;
use crate::geom::{BoxTree, Point, Polygon, SpatialIndex, boolean, ring};
use rayon::prelude::*;
use std::sync::Arc;

/// The walk along the water, where nothing is built.
const PROMENADE_M: f64 = 6.0;
/// A block with less than this behind its sidewalks is a sliver, and stays green.
const SMALLEST_BUILT_M2: f64 = 60.0;

pub fn on_land(site: &Site, plots: &[Plot], water: &[Polygon], choose_uses: impl Fn(&mut [Block])) -> Vec<Block> {
    let index = SpatialIndex::of_bounds(200.0, water.iter().map(Polygon::bounds));
    let with_kerb = |plot: &Plot| {
        without_water(plot, water, &index, PROMENADE_M)
            .into_iter()
            .zip(std::iter::repeat(Arc::new(plot.outline.clone())))
    };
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
        is_steep: false,
        style: site.style.clone(),
        seed: site.seed.named(&place),
    };
    let mut blocks: Vec<Block> = places.into_iter().zip(parts).map(block).collect();
    choose_uses(&mut blocks);
    give_places(site, &mut blocks);
    blocks
}

/// The dry parts of a plot, whose cores keep `promenade` metres from the water.
pub fn without_water(plot: &Plot, water: &[Polygon], index: &SpatialIndex, promenade: f64) -> Vec<Plot> {
    let window = plot.outline.bounds().grown(2.0 * PROMENADE_M);
    let near = boolean::rings(index.near(window).into_iter().map(|i| &water[i]));
    let water = boolean::intersection(near.map(|shore| ring::abridged(shore, window.grown(1.0))), [window.corners()]);
    if water.is_empty() {
        return vec![Plot { outline: plot.outline.clone(), cores: plot.cores.clone() }];
    }
    let shore = boolean::offset(&water, promenade, Corner::Round);
    let cores = boolean::difference(boolean::rings(&plot.cores), boolean::rings(&shore));
    // With no promenade, a core's corners lie on the outline itself.
    let part = |outline: Polygon| {
        if promenade > 0.0 {
            return Plot::holding(outline, &cores);
        }
        Plot { cores: cores.iter().filter(|core| outline.contains(core.inner_point())).cloned().collect(), outline }
    };
    boolean::difference(plot.outline.rings(), boolean::rings(&water)).into_iter().map(part).collect()
}

/// A plaza, and what the config's `places` ask for.
fn give_places(site: &Site, blocks: &mut [Block]) {
    if let Streets::Radial(radial) = &site.spec.streets {
        let hub = radial::hub(site, radial);
        blocks
            .iter_mut()
            .filter(|block| block.outline.contains(hub))
            .for_each(|plaza| plaza.land_use = BlockUse::Square);
    }
    // In whichever order they are written, a model takes its block from a park or a square, and those from a landmark.
    let mut places: Vec<&Place> =
        site.spec.places.iter().filter(|it| !matches!(it, Place::Roundabout { .. })).collect();
    places.sort_by_key(|place| match place {
        Place::Landmark { .. } => 0,
        Place::Model { .. } => 2,
        _ => 1,
    });
    for (place, i) in places.iter().zip(nearest(blocks, places.iter().map(|place| place.at().into()))) {
        blocks[i].land_use = match place {
            Place::Square { .. } | Place::Market { .. } => BlockUse::Square,
            Place::Pier { .. } => continue,
            Place::Park { .. } => BlockUse::Park,
            Place::Model { .. } | Place::Landmark { .. } => BlockUse::Built,
            Place::Roundabout { .. } => continue,
        };
    }
}

/// The block that each place takes. A traffic island is taken only when there is nothing else.
pub fn nearest(blocks: &[Block], places: impl Iterator<Item = Point>) -> Vec<usize> {
    let tree = BoxTree::new(blocks.iter().map(|block| block.outline.bounds()));
    let has_only_islands = blocks.iter().all(|block| block.cores.is_empty());
    let distance =
        |block: &Block, at: Point| (has_only_islands || !block.cores.is_empty()).then(|| block.outline.distance_to(at));
    places.filter_map(|at| tree.nearest(at, |i| distance(&blocks[i], at))).collect()
}
