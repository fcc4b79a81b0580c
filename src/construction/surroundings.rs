//! What a shell is told of the city round it.

use super::{Constructor, Detail, Form};
use crate::city::{Building, CityPlan, KERB_HEIGHT_M};
use crate::geom::{Bounds, Point};
use crate::shell::exterior::{Crossing, Doors, Surroundings};

impl Surroundings for Constructor {
    fn plan(&self) -> &CityPlan {
        &self.plan
    }

    fn ground_at(&self, point: Point) -> f64 {
        self.height(point) + KERB_HEIGHT_M
    }

    fn buildings_in(&self, area: Bounds) -> Vec<&Building> {
        self.buildings_near(area).collect()
    }

    fn structures_in(&self, area: Bounds) -> Vec<Crossing<'_>> {
        let mut crossings = Vec::new();
        for slab in self.structures.near(area) {
            let [low, high] = slab.heights();
            let bottom = if slab.form == Form::Ramp { f64::NEG_INFINITY } else { low - slab.depth() };
            crossings.extend(slab.area.iter().map(|area| (area, [bottom, high + slab.headroom])));
        }
        crossings
    }

    fn shop_chance(&self, building: &Building) -> f64 {
        self.shop_share(building)
    }
}

impl Detail {
    pub(super) fn doors(self) -> Doors {
        match self {
            Self::Near => Doors::All,
            Self::Plain => Doors::Street,
            Self::Far => Doors::None,
        }
    }
}
