//! What a shell is told of the city round it.

use super::{Constructor, Detail};
use crate::city::{Building, CityPlan, KERB_HEIGHT_M};
use crate::geom::{Bounds, Point};
use crate::shell::exterior::{Doors, Surroundings};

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
