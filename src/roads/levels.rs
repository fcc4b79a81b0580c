//! The heights of lanes and walkways, and telling apart what lies at two levels.

use super::{Arm, Roads};
use crate::city::{Paved, Street};
use crate::geom::{Point, line};
use glam::DVec3;

/// What is this far above something else passes over it.
pub(crate) const LEVELS_APART_M: f64 = 2.6;
/// The ground is paved where a ramp is this near it.
const ON_THE_GROUND_M: f64 = 1.0;

impl Roads {
    /// Whether all its lanes lie on the ground. Those of a junction reach a little way into its streets.
    pub(crate) fn is_grounded(&self, paved: Paved) -> bool {
        match paved {
            Paved::Street(_) => self.plan.is_at_grade(paved),
            Paved::Intersection(node) => {
                self.plan.is_at_grade(paved) && self.streets_at(node).all(|street| street.is_at_grade)
            }
        }
    }

    /// The height of the lanes of a street or a junction, at a point on them.
    pub(crate) fn lane_height(&self, paved: Paved, point: Point) -> f64 {
        let within = match paved {
            Paved::Intersection(node) if !self.is_grounded(paved) => {
                let mut arms = self.arms(node).iter().filter(|arm| self.plan.streets[arm.street].class.carries_cars());
                let arm = arms.find(|&&arm| self.is_past_mouth(arm, point));
                arm.map_or(paved, |arm| Paved::Street(arm.street))
            }
            _ => paved,
        };
        self.plan.paving_height(within, point)
    }

    /// The same for those on foot, who take steps. Kerbs come on top of it.
    pub(crate) fn footing(&self, paved: Paved, point: Point) -> f64 {
        if self.plan.is_at_grade(paved) {
            self.plan.ground.street_height(point)
        } else {
            self.plan.paving_height(paved, point)
        }
    }

    /// How far the lanes are above the ground. It is negative in a tunnel.
    pub(crate) fn lift(&self, paved: Paved, point: Point) -> f64 {
        if self.is_grounded(paved) {
            0.0
        } else {
            self.lane_height(paved, point) - self.plan.ground.grade.height(point)
        }
    }

    fn is_past_mouth(&self, arm: Arm, point: Point) -> bool {
        let street = &self.plan.streets[arm.street];
        let near = line::nearest(&street.flat_points(), point);
        let is_past = if arm.end == 0 { near.along > street.mouths[0] } else { near.along < street.mouths[1] };
        is_past && near.distance < street.width / 2.0
    }

    /// The street whose kerbs are nearest to a place, within 40 m, of those at its level.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) fn street_at(&self, place: DVec3) -> Option<usize> {
        let point = place.truncate();
        let is_level = |i: usize| (self.lane_height(Paved::Street(i), point) - place.z).abs() < LEVELS_APART_M;
        let level = self.streets.nearest(&self.plan, point, 40.0, is_level);
        let is_off_grade = |&i: &usize| !self.plan.streets[i].is_at_grade;
        level.filter(is_off_grade).or_else(|| self.street_near(point))
    }

    /// The parts of a ramp's centre line that lie on the ground, or nearly.
    pub(super) fn feet_of(&self, street: &Street) -> Vec<Vec<Point>> {
        let is_low = |it: &DVec3| (it.z - self.plan.ground.grade.height(it.truncate())).abs() < ON_THE_GROUND_M;
        let stations = street.stations(Street::SURVEY_SPACING_M);
        let feet = stations.split(|it| !is_low(it)).filter(|part| part.len() > 1);
        feet.map(|part| part.iter().map(|it| it.truncate()).collect()).collect()
    }
}
