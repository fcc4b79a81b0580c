//! Parks and squares in version 2. Each block has its own luck, so none depends on how many there are.

use crate::city::plan::{Block, BlockUse};
use crate::city::sites::Site;
use crate::city::sites::landform::Landform;
use crate::config::Streets;
use crate::geom::Bounds;

/// As rise over run.
const STEEPEST_LAWN: f64 = 0.16;
const STEEPEST_SQUARE: f64 = 0.08;
/// About this share of blocks is small enough for a square.
const SMALL_SHARE: f64 = 0.3;

/// A block as large as this many ordinary ones would be a hole in the town.
const LARGE_BLOCK: f64 = 2.0;

pub fn choose(site: &Site, landform: &Landform, blocks: &mut [Block]) {
    let ordinary = site.spec.streets.spacing().mean().powi(2);
    for block in blocks {
        let steepness = landform.steepness(block.outline.centroid());
        block.is_steep = steepness > STEEPEST_LAWN;
        let suits_a_square = block.outline.area() < 0.6 * ordinary && steepness < STEEPEST_SQUARE;
        // Squaring a chance makes a rare thing rarer still, and leaves a certainty alone.
        let is_missed = site.shopping.pass(&block.outline)
            || (matches!(site.spec.streets, Streets::Organic(_) | Streets::Suburb(_))
                && block.outline.area() > LARGE_BLOCK * ordinary);
        let is_picked = |purpose: &str, chance: f64| {
            luck(site, block, purpose) < if is_missed { chance * chance.abs() } else { chance }
        };
        if is_picked("park", site.spec.parks) {
            block.land_use = BlockUse::Park;
        } else if block.land_use == BlockUse::Built {
            let share = site.spec.streets.squares();
            let chance = if suits_a_square { share / SMALL_SHARE } else { (share - SMALL_SHARE) / (1.0 - SMALL_SHARE) };
            let faces_fields = || block.outline.outer.iter().any(|&corner| site.is_on_open_edge(corner));
            if is_picked("square", chance) && (chance >= 1.0 || !faces_fields()) {
                block.land_use = BlockUse::Square;
            }
        }
    }
}

/// From 0 to 1. It is that of the point of a lattice that ranks first in the block, so a block keeps its luck through
/// most changes to its outline.
fn luck(site: &Site, block: &Block, purpose: &str) -> f64 {
    let (seed, pitch) = (site.seed.named(purpose), 0.5 * site.spec.streets.spacing().0);
    let inside = block
        .outline
        .bounds()
        .cells(pitch)
        .filter(|&cell| block.outline.contains(Bounds::of_cell(cell, pitch).centre()));
    let first = inside.map(|cell| seed.at(cell)).min_by_key(|seed| seed.0);
    first.unwrap_or(block.seed.named(purpose)).numbered(1).unit()
}
