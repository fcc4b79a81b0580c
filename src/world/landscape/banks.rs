//! The unrounded height of a column, for smooth ground: eased into rivers, and level with the city's edge.

use crate::city::KERB_HEIGHT_M;
use crate::construction::Constructor;
use crate::geom::{Bounds, Point, smoothstep};
use crate::terrain::Ground;
use crate::world::earthworks::{LocalEarthworks, REACH_M, ROUNDING_M, Shaped};

/// A column this many widths inside the city shapes no triangle that shows.
pub const COVERED_WIDTHS: f64 = 2.2;
/// The ground is level with the city's edge for this many widths, and is its own again this much farther out.
const SHOULDER_WIDTHS: f64 = 1.2;
const EASING_M: f64 = 7.0;
/// It stays this far under the city, and by this share of any further width, since far streets are draped less exactly.
const CLEARANCE_M: f64 = 0.04;
const CLEARANCE_PER_WIDTH: f64 = 0.05;
/// A bank rises from a river at this slope at the most, and from the sea this many times as fast as the beach.
const RIVER_BANK_SLOPE: f64 = 0.7;
const BEACH_STEEPENING: f64 = 6.0;

pub struct Banks<'a> {
    pub city: &'a Constructor,
    pub earthworks: &'a LocalEarthworks<'a>,
    /// Of a column.
    pub width: f64,
}

impl Banks<'_> {
    /// `outward` is the gradient of the distance from the city.
    pub fn height(&self, centre: Point, shaped: Shaped, outward: Point) -> f64 {
        let Shaped { distance, ground, .. } = shaped;
        if distance < -COVERED_WIDTHS * self.width {
            return shaped.height;
        }
        let unrounded = shaped.height - ROUNDING_M;
        let (natural, earthwork) = (self.eased_into_water(&ground), unrounded - ground.height);
        if distance >= REACH_M {
            return natural + earthwork;
        }
        let clearance = CLEARANCE_M + CLEARANCE_PER_WIDTH * (self.width - 1.0);
        let beside_edge = |offset: f64| centre + outward.normalize_or_zero() * (offset - distance);
        let shoulder = SHOULDER_WIDTHS * self.width;
        let edge = || self.city.height(beside_edge(-0.3)) + KERB_HEIGHT_M - clearance;
        let height = if distance < 0.0 {
            match self.water_at(beside_edge(0.5)) {
                // Nothing may stick out of a quay wall.
                Some(level) => shaped.height.min(level - 1.0),
                // Rising with a terrace, the ground would come through its wall.
                None => (self.lowest_city_around(centre) - clearance).min(edge()),
            }
        } else if ground.water().is_some() {
            return if earthwork < -0.01 { unrounded } else { natural };
        } else if distance < shoulder + EASING_M && outward.length() > 0.6 {
            let edge = edge();
            let eased = edge + (natural + earthwork - edge) * smoothstep(shoulder, shoulder + EASING_M, distance);
            // A lane that leaves the city here needs its cutting again.
            self.earthworks.grade_countryside(centre, eased + ROUNDING_M, distance, self.width) - ROUNDING_M
        } else {
            natural + earthwork
        };
        height.min(natural + self.room_for_fill(&ground))
    }

    /// Water runs on under the shore for one column, so that the two meet wherever the ground rises through it.
    pub fn water_under<'a>(&self, shaped: &Shaped, around: impl Iterator<Item = &'a Shaped>) -> Option<f64> {
        if let Some(level) = self.water_over(shaped) {
            return Some(level);
        }
        let levels = around.filter_map(|it| self.water_over(it));
        let own = shaped.ground.level;
        // A falling river keeps its slope out to the bank.
        levels.min_by(|a, b| (a - own).abs().total_cmp(&(b - own).abs()))
    }

    /// The level of the water that a column shows. Coarse rivers are widened, or the mean of four columns would lose them.
    fn water_over(&self, shaped: &Shaped) -> Option<f64> {
        let ground = &shaped.ground;
        let is_wet = ground.is_under_sea || self.shore(ground) < 0.0;
        (is_wet && (shaped.distance > 0.0 || shaped.height < ground.level)).then_some(ground.level)
    }

    fn shore(&self, ground: &Ground) -> f64 {
        ground.shore - 0.3 * (self.width - 1.0)
    }

    /// A river's bank is a step, which would make its shore as jagged as the lattice.
    fn eased_into_water(&self, ground: &Ground) -> f64 {
        /// For a column 1 m wide. Wider ones rise more, or a falling river would run dry between them.
        const RISE_PER_COLUMN_M: f64 = 0.5;
        let columns = self.shore(ground) / self.width;
        if ground.is_under_sea || columns.abs() > 2.5 {
            return ground.height;
        }
        let ramp = ground.level + RISE_PER_COLUMN_M * self.width.sqrt() * columns;
        ramp + (ground.height - ramp) * smoothstep(1.0, 2.5, columns.abs())
    }

    /// Banks dwindle towards the water, where they would otherwise end in a cliff.
    fn room_for_fill(&self, ground: &Ground) -> f64 {
        let above_sea = self.city.plan.terrain().sea_level().map_or(f64::INFINITY, |sea| ground.height - sea);
        (BEACH_STEEPENING * above_sea).min(RIVER_BANK_SLOPE * self.shore(ground)).max(0.0)
    }

    fn water_at(&self, point: Point) -> Option<f64> {
        let terrain = self.city.plan.terrain();
        if !terrain.has_water() {
            return None;
        }
        self.earthworks.shape(point, terrain.elevation(point), 1.0).ground.water()
    }

    fn lowest_city_around(&self, centre: Point) -> f64 {
        let own = self.city.height(centre);
        if self.width <= 1.0 {
            return own;
        }
        let corners = Bounds::around(centre, 0.35 * self.width).corners();
        corners.into_iter().map(|corner| self.city.height(corner)).fold(own, f64::min)
    }
}
