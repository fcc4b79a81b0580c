//! Whether a block can hold a market.

use crate::city::lots::block;
use crate::city::plan::{Block, BlockUse, Ground};
use crate::config::Place;
use crate::geom::Point;
use crate::geom::boolean::{self, Corner};

/// Two stalls and the aisle between them.
const NARROWEST_M: f64 = 9.0;
/// As rise over run. Up to this, each stall gets a level platform.
const STEEPEST: f64 = 0.35;

/// The index of the block that each of a district's places takes, if it takes one from a market.
pub fn blocks_taken(places: &[Place], blocks: &[Block]) -> Vec<Option<usize>> {
    let nearest = block::nearest(blocks, places.iter().map(|place| place.at().into()));
    let takes_block = |place: &Place| matches!(place, Place::Market { .. } | Place::Park { .. } | Place::Model { .. });
    places.iter().zip(nearest).map(|(place, block)| takes_block(place).then_some(block)).collect()
}

/// Another place that takes the block of the market with this index. Of two markets, the later one has a rival.
pub fn rival(market: usize, places: &[Place], taken: &[Option<usize>]) -> Option<usize> {
    let is_rival = |i: usize| i < market || !matches!(places[i], Place::Market { .. });
    (0..taken.len()).find(|&i| taken[i] == taken[market] && is_rival(i))
}

/// The error ends a sentence about the market.
pub fn check(block: &Block, ground: &Ground) -> Result<(), String> {
    if block.land_use != BlockUse::Square {
        return Err("is on a block that another place takes; move one of them".into());
    }
    let roomy = boolean::offset(&block.cores, -NARROWEST_M / 2.0, Corner::Sharp);
    let Some(largest) = roomy.iter().max_by(|a, b| a.area().total_cmp(&b.area())) else {
        return Err(format!(
            "is on a block too small for stalls, which need {NARROWEST_M} m between its sidewalks; move it to a larger one"
        ));
    };
    let (middle, surface) = (largest.inner_point(), ground.relief.as_ref().map_or(&ground.grade, |it| &it.verge));
    let rise = |way: Point| {
        let step = way * NARROWEST_M / 2.0;
        (surface.height(middle + step) - surface.height(middle - step)) / NARROWEST_M
    };
    let slope = Point::new(rise(Point::X), rise(Point::Y)).length();
    if slope > STEEPEST {
        return Err(format!(
            "is on a block that rises by {slope:.2} m a metre, and stalls can stand on {STEEPEST} at most; move it to gentler ground"
        ));
    }
    Ok(())
}
