//! Parks and squares, by quota.

use crate::city::plan::{Block, BlockUse};
use crate::city::sites::Site;

pub fn choose(site: &Site, blocks: &mut [Block]) {
    let mut open: Vec<usize> = (0..blocks.len()).filter(|&i| blocks[i].land_use == BlockUse::Built).collect();
    let quota = |share: f64, count: usize| (share * count as f64).round() as usize;
    let count = open.len();

    open.sort_by_key(|&i| blocks[i].seed.named("park").0);
    open.drain(..quota(site.spec.parks, count)).for_each(|i| blocks[i].land_use = BlockUse::Park);

    open.sort_by(|&a, &b| blocks[a].outline.area().total_cmp(&blocks[b].outline.area()));
    open.into_iter()
        .take(quota(site.spec.streets.squares(), count))
        .for_each(|i| blocks[i].land_use = BlockUse::Square);
}
