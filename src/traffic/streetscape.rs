//! What traffic needs to know of the city as it is built.

use super::{Footprint, VehicleType};
use crate::geom::{Bounds, Point, Pose};
use crate::roads::Roads;

/// Each answer depends only on the question, so that traffic repeats.
pub(crate) trait Streetscape: Send + Sync {
    fn roads(&self) -> &Roads;

    fn vehicle_types(&self) -> Vec<VehicleType>;

    /// The chance that a building's ground floor is a shop.
    fn shop_share(&self, building: usize) -> f64;

    /// The line from a building's door down its steps.
    fn way_from_door(&self, building: usize) -> &[Point];

    /// What people must walk round in an area: walls, steps, railings and furniture.
    fn obstacles(&self, area: Bounds) -> Vec<Footprint>;

    /// The middles of the benches in an area, and the way that each faces.
    fn benches(&self, area: Bounds) -> Vec<Pose>;

    fn is_indoors(&self, point: Point) -> bool;

    /// The nearest point that is outside every building by `berth`.
    fn off_walls(&self, point: Point, berth: f64) -> Point;

    /// The height that a person stands at.
    fn floor(&self, point: Point) -> f64;

    /// Gets ready, on every core, for questions about all of these places.
    fn prepare(&self, places: &[Point]);
}
