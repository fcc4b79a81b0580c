//! Which part of a city has traffic: all of a small one, or a square of a large one.

use crate::city::CityPlan;
use crate::geom::{Bounds, Point};

const LARGEST_WHOLE_CITY_M2: f64 = 3e6;
/// Squares are centred on a lattice, so that views from near each other share their traffic.
const LATTICE_M: f64 = 256.0;
const HALF_WIDTH_M: f64 = 640.0;
/// A walker who comes this near the square's edge gets the next one.
const EDGE_M: f64 = 420.0;
/// Views that are spread over more than this do not share a simulation.
const LARGEST_SHARED_M2: f64 = 36e6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TrafficArea {
    WholeCity,
    Within(Bounds),
}

impl TrafficArea {
    pub fn around(eye: Point, plan: &CityPlan) -> Self {
        if plan.districts.iter().map(|district| district.outline.area()).sum::<f64>() <= LARGEST_WHOLE_CITY_M2 {
            return Self::WholeCity;
        }
        Self::Within(Bounds::around((eye / LATTICE_M).round() * LATTICE_M, HALF_WIDTH_M))
    }

    /// One that holds the areas around all the eyes, unless it would be too large.
    pub fn shared_by(eyes: impl Iterator<Item = Point>, plan: &CityPlan) -> Option<Self> {
        let squares: Option<Vec<Bounds>> = eyes.map(|eye| Self::around(eye, plan).bounds()).collect();
        let Some(squares) = squares else { return Some(Self::WholeCity) };
        let union = squares.into_iter().reduce(Bounds::union)?;
        (union.size().element_product() <= LARGEST_SHARED_M2).then_some(Self::Within(union))
    }

    pub fn bounds(self) -> Option<Bounds> {
        match self {
            Self::WholeCity => None,
            Self::Within(bounds) => Some(bounds),
        }
    }

    /// Whether its edge is still far enough from an eye.
    pub(super) fn serves(self, eye: Point) -> bool {
        self.bounds().is_none_or(|bounds| bounds.grown(-EDGE_M).contains(eye))
    }
}
