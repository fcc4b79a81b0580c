//! The ids and names of what stands in a square of 128 m. Data sets and exports both take them from here.

use super::{Constructor, Placement};
use crate::countryside::FarmBuilding;
use std::ops::Range;

/// The city's cells share these out evenly. Those below are the traffic's.
const CITY_IDS: Range<u32> = 2 << 22..3 << 22;
/// The countryside's squares have those that follow, in a pattern that repeats after this many squares each way.
const COUNTRY_PERIOD: i32 = 90;
const LEAST_IDS_A_SQUARE: u32 = 512;
/// A square's first ids in the countryside are those of its buildings.
const FARM_IDS: u32 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Square {
    City([i32; 2]),
    Country([i32; 2]),
}

impl Square {
    pub fn name(self) -> String {
        match self {
            Self::City(cell) => cell_name(cell),
            Self::Country(cell) => format!("country-{}", cell_name(cell)),
        }
    }
}

/// Such as `3e-2s`. Names have only the letters that ids have.
pub fn cell_name([east, north]: [i32; 2]) -> String {
    format!("{}{}-{}{}", east.abs(), if east < 0 { 'w' } else { 'e' }, north.abs(), if north < 0 { 's' } else { 'n' })
}

/// Of the furniture with a number in the square with a name.
pub fn furniture_name(placement: &Placement, square: &str, number: usize) -> String {
    format!("{}-{square}-{number}", placement.name())
}

/// The same for a building in the countryside.
pub fn farm_name(building: &FarmBuilding, square: &str, number: usize) -> String {
    format!("{}-{square}-{number}", building.kind.name())
}

/// The ids of one square, in the order of the things' numbers. Things past the last have id 0, and so share none.
#[derive(Debug, Clone, Default)]
pub struct SquareIds {
    pub farms: Range<u32>,
    pub furniture: Range<u32>,
}

impl SquareIds {
    pub fn of_farm(&self, number: usize) -> u32 {
        self.farms.clone().nth(number).unwrap_or(0)
    }

    pub fn of_furniture(&self, number: usize) -> u32 {
        self.furniture.clone().nth(number).unwrap_or(0)
    }
}

impl Constructor {
    pub fn square_ids(&self, square: Square) -> SquareIds {
        match square {
            Square::City(cell) => {
                let cells = self.sorted_cells();
                let Ok(rank) = cells.binary_search(&cell) else { return SquareIds::default() };
                let each = ((CITY_IDS.len() / cells.len()) as u32).max(LEAST_IDS_A_SQUARE);
                let first = CITY_IDS.start + rank as u32 % (CITY_IDS.len() as u32 / each) * each;
                SquareIds { farms: first..first, furniture: first..first + each }
            }
            Square::Country(cell) => {
                let [column, row] = cell.map(|it| it.rem_euclid(COUNTRY_PERIOD));
                let first = CITY_IDS.end + (row * COUNTRY_PERIOD + column) as u32 * LEAST_IDS_A_SQUARE;
                SquareIds { farms: first..first + FARM_IDS, furniture: first + FARM_IDS..first + LEAST_IDS_A_SQUARE }
            }
        }
    }
}
