//! What a building is for.

use super::Shell;
use crate::city::Building;
use crate::config::{BuiltIn, Glazing};
use crate::shell::Occupancy;

/// Of all the floors behind one door. More than this is shared among several homes.
const LARGEST_HOUSE_M2: f64 = 380.0;
const LARGEST_VILLA_M2: f64 = 600.0;
const MOST_FLOORS_IN_A_HOUSE: u32 = 4;
/// On a map, nobody lives in less.
const SMALLEST_HOME_M2: f64 = 20.0;

impl Shell<'_> {
    pub fn occupancy(&self) -> Occupancy {
        let building = self.building;
        let doors: usize = self.volumes.iter().flat_map(|it| &it.walls).map(|wall| wall.doors.len()).sum();
        let area = building.footprint.area() * f64::from(building.floors)
            / if building.mapped.is_some() { doors.max(1) as f64 } else { 1.0 };
        let homes = |largest: f64| {
            if area < largest && building.floors <= MOST_FLOORS_IN_A_HOUSE {
                Occupancy::House
            } else {
                Occupancy::Apartments
            }
        };
        let highest = if building.tiers.len() > 1 { self.look.tower } else { self.look.upper };
        let is_an_office = matches!(highest.windows.glazing, Glazing::Office | Glazing::CurtainWall);
        match (tagged(building), building.style.family) {
            _ if self.look.is_civic => Occupancy::Civic,
            _ if building.mapped.is_some() && area < SMALLEST_HOME_M2 => Occupancy::Shed,
            (Some(Occupancy::House), _) | (None, BuiltIn::Suburb) => homes(LARGEST_VILLA_M2),
            (Some(occupancy), _) => occupancy,
            (None, BuiltIn::Industrial) => Occupancy::Shed,
            (None, BuiltIn::Downtown) if is_an_office => Occupancy::Offices,
            (None, BuiltIn::Downtown | BuiltIn::Slabs) => Occupancy::Apartments,
            (None, _) => homes(LARGEST_HOUSE_M2),
        }
    }
}

impl Building {
    /// Whether people work behind such windows of it, and do not live there.
    pub(super) fn is_workplace(&self, glazing: Glazing) -> bool {
        match (tagged(self), self.style.family) {
            (Some(occupancy), _) => matches!(occupancy, Occupancy::Offices | Occupancy::Shed),
            (None, BuiltIn::Downtown) => !glazing.is_sash(),
            (None, family) => family == BuiltIn::Industrial,
        }
    }
}

/// From a map's `building` tag.
fn tagged(building: &Building) -> Option<Occupancy> {
    let kind: &str = building.mapped.as_ref()?.tags.get("building")?;
    Some(match kind {
        "house" | "detached" | "semidetached_house" | "terrace" | "bungalow" | "farm" | "villa" => Occupancy::House,
        "apartments" | "dormitory" | "hotel" => Occupancy::Apartments,
        "office" | "commercial" | "public" | "civic" | "government" | "school" | "university" | "hospital" => {
            Occupancy::Offices
        }
        "industrial" | "warehouse" | "hangar" | "barn" | "garage" | "garages" | "shed" | "parking" => Occupancy::Shed,
        _ => return None,
    })
}
