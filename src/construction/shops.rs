//! Where the shops are.

use super::Constructor;
use crate::city::{Building, Street};
use crate::geom::{Bounds, line};

/// A door this far behind a shopping street's sidewalk is still on that street.
const FORECOURT_M: f64 = 5.0;
const SHARE_ON_A_SHOPPING_STREET: f64 = 0.94;
/// Of its style's shops, a district with a shopping street keeps this share elsewhere.
const SHARE_KEPT_ELSEWHERE: f64 = 0.2;

impl Constructor {
    /// The chance that a building's ground floor is a shop.
    pub fn shop_share(&self, building: &Building) -> f64 {
        if let Some(mapped) = &building.mapped {
            return f64::from(mapped.has_shop);
        }
        let (block, door) = (&self.plan.blocks[self.plan.flats[building.flat].block], building.door.truncate());
        let is_outside = |street: &Street| {
            let reach = street.width / 2.0 + block.sidewalk_width + FORECOURT_M;
            street.shops && line::nearest(&street.flat_points(), door).distance < reach
        };
        if self.plan.version > 1 && self.roads.streets_near(Bounds::around(door, 0.0)).any(is_outside) {
            SHARE_ON_A_SHOPPING_STREET
        } else if self.plan.districts[block.district].has_shopping_street {
            SHARE_KEPT_ELSEWHERE * building.style.shops
        } else {
            building.style.shops
        }
    }
}
