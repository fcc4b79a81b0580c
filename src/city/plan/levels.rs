//! The height of paving, where streets cross at two levels.

use super::{CityPlan, Paved, Street};
use crate::geom::{Point, line};

/// From one road's surface to that of a road over it, and the same where either is a path.
pub const ROAD_CLEARANCE_M: f64 = 5.6;
pub const PATH_CLEARANCE_M: f64 = 3.4;

impl Street {
    /// How far a point is outside its kerbs, and the height of its centre line abreast of there.
    pub(crate) fn abreast(&self, point: Point) -> (f64, f64) {
        let beside = self.points.windows(2).map(|pair| {
            let (a, b) = (pair[0].truncate(), pair[1].truncate());
            let nearest = line::closest_on_segment(a, b, point);
            let share = nearest.distance(a) / a.distance(b).max(1e-9);
            (nearest.distance(point), pair[0].z + (pair[1].z - pair[0].z) * share)
        });
        let (distance, height) = beside.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        ((distance - self.width / 2.0).max(0.0), height)
    }
}

impl CityPlan {
    /// Whether it lies on the ground, and not on a ramp or a deck, in a cutting or in a tunnel.
    pub(crate) fn is_at_grade(&self, paved: Paved) -> bool {
        match paved {
            Paved::Street(i) => self.streets[i].is_at_grade,
            Paved::Intersection(i) => self.intersections[i].arms_off_grade.is_empty(),
        }
    }

    /// The height of a street's or an intersection's paving at a point on or beside it. Kerbs come on top of it.
    pub(crate) fn paving_height(&self, paved: Paved, point: Point) -> f64 {
        /// An arm has almost the only say on its own carriageway.
        const SOFTENING_M: f64 = 0.3;
        match paved {
            _ if self.is_at_grade(paved) => self.ground.grade.height(point),
            Paved::Street(i) => self.streets[i].abreast(point).1,
            Paved::Intersection(i) => {
                let arms = self.intersections[i].arms_off_grade.iter().map(|&street| &self.streets[street]);
                // Steps that lead off a road do not tilt it.
                let has_cars = arms.clone().any(|arm| arm.class.carries_cars());
                let arms = arms.filter(|arm| arm.class.carries_cars() == has_cars).map(|arm| arm.abreast(point));
                let sum: Point =
                    arms.map(|(outside, height)| Point::new(height, 1.0) / (outside + SOFTENING_M).powi(2)).sum();
                sum.x / sum.y
            }
        }
    }
}
