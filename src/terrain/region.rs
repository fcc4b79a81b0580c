//! The parts of the world that build alike, roughly drawn.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region {
    CentralEurope,
    NorthSea,
    Nordic,
    Mediterranean,
    Desert,
    NorthAmerica,
    Asia,
}

/// From south to north and from west to east, in degrees. The first that holds a place wins.
const EXTENTS: [(Region, [f64; 2], [f64; 2]); 15] = [
    (Region::NorthSea, [50.0, 61.0], [-11.0, 2.0]),
    (Region::NorthSea, [50.5, 53.7], [2.0, 6.6]),
    (Region::NorthSea, [52.8, 57.8], [6.6, 12.7]),
    (Region::Nordic, [55.3, 82.0], [-25.0, 180.0]),
    (Region::Mediterranean, [35.8, 44.3], [-10.0, 45.0]),
    (Region::Mediterranean, [44.3, 45.9], [7.0, 15.0]),
    (Region::CentralEurope, [44.3, 55.3], [-6.0, 120.0]),
    (Region::Desert, [13.0, 44.3], [-18.0, 72.0]),
    (Region::Desert, [26.0, 37.0], [-117.0, -102.0]),
    (Region::NorthAmerica, [24.5, 82.0], [-170.0, -50.0]),
    (Region::Mediterranean, [-56.0, 24.5], [-118.0, -30.0]),
    (Region::NorthAmerica, [-48.0, -11.0], [112.0, 180.0]),
    (Region::NorthAmerica, [-36.0, -22.0], [14.0, 34.0]),
    (Region::Asia, [-26.0, 46.0], [60.0, 180.0]),
    (Region::Asia, [-26.0, 13.0], [8.0, 60.0]),
];

impl Region {
    pub fn at(latitude: f64, longitude: f64) -> Self {
        let holds = |[from, to]: [f64; 2], degrees: f64| (from..to).contains(&degrees);
        let extent = EXTENTS.iter().find(|extent| holds(extent.1, latitude) && holds(extent.2, longitude));
        extent.map_or(Self::CentralEurope, |extent| extent.0)
    }
}
