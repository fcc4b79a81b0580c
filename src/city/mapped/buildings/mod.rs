//! A map's buildings, and those that fill its streets.

mod cladding;
mod entrance;
mod garden;
mod infill;
mod massing;
mod monuments;
mod outlines;
mod parts;
mod passages;
mod purpose;
mod raising;
mod roofs;
mod setting;
mod stands;
mod styles;
mod town;

use crate::city::buildings::development::Development;
use crate::city::mapped::MapSite;
use crate::city::plan::{Block, Building, Flat, Ground, Street};
use crate::config::MapBuildings;
use crate::terrain::region;
use rayon::prelude::*;
use styles::Catalogue;
use town::Town;

/// Gives each block its style, and builds on them. The flats are in the order of their blocks, and the buildings in
/// the order of their flats.
pub fn develop(site: &MapSite, blocks: &mut [Block], streets: &[Street], ground: &Ground) -> Development {
    if blocks.is_empty() {
        return Development::default();
    }
    let town = Town::new(site, blocks, streets, ground);
    let catalogue = Catalogue::new(site);
    let styles: Vec<_> = blocks.par_iter().enumerate().map(|(i, block)| catalogue.for_block(&town, i, block)).collect();
    blocks.iter_mut().zip(styles).for_each(|(block, style)| block.style = style);

    let mut lots: Vec<(Flat, Building)> = Vec::new();
    if site.spec.buildings != MapBuildings::Generated {
        lots.par_extend((0..town.outlines.len()).into_par_iter().map(|i| raising::raise(&town, &catalogue, blocks, i)));
    }
    if site.spec.buildings != MapBuildings::Mapped {
        lots.extend(infill::build(&town, &catalogue, blocks));
    }
    lots.sort_by_cached_key(|(flat, _)| flat.block);
    let (flats, mut buildings): (Vec<Flat>, Vec<Building>) = lots.into_iter().unzip();
    buildings.iter_mut().enumerate().for_each(|(i, building)| building.flat = i);
    Development { flats, buildings }
}
