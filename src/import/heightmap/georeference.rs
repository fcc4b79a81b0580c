//! Where a heightmap file says that its samples lie.

use super::{Crs, HeightFile};
use crate::geom::{LocalProjection, Point};
use glam::{DAffine2, DMat2};

#[derive(Debug, Default)]
pub(crate) enum Location {
    #[default]
    Unstated,
    /// With why it cannot be used.
    Unusable(String),
    Known(Georeference),
}

#[derive(Debug)]
pub(crate) struct Georeference {
    /// From a sample's column and row to its position.
    pub to_crs: DAffine2,
    pub crs: Crs,
}

impl From<Georeference> for Location {
    fn from(georeference: Georeference) -> Self {
        if georeference.to_crs.is_finite() && georeference.to_crs.matrix2.determinant().is_normal() {
            Self::Known(georeference)
        } else {
            Self::Unusable("its cells have no size".into())
        }
    }
}

impl Georeference {
    /// Cells of under a hundredth of a unit, at a place that could be a longitude and a latitude, are in degrees.
    pub(super) fn without_crs(to_crs: DAffine2) -> Self {
        let could_be_degrees = to_crs.translation.abs().cmple(Point::new(360.0, 90.0)).all();
        let crs = if could_be_degrees && to_crs.matrix2.y_axis.length() < 0.01 {
            Crs::wgs_84()
        } else {
            Crs::unknown(false, "it names no coordinate system")
        };
        Self { to_crs, crs }
    }

    pub fn is_rotated(&self) -> bool {
        self.to_crs.matrix2.x_axis.y != 0.0 || self.to_crs.matrix2.y_axis.x != 0.0
    }

    /// The position of the middle of a file of this size.
    pub fn middle(&self, size: [usize; 2]) -> Point {
        self.to_crs.transform_point2(Point::from(size.map(|side| (side - 1) as f64 / 2.0)))
    }

    /// The metres on the ground from one column to the next, and from one row to the next, in the middle of the file.
    pub fn ground_steps(&self, size: [usize; 2]) -> DMat2 {
        DMat2::from_diagonal(self.ground_scale(self.middle(size)).unwrap_or(Point::ONE)) * self.to_crs.matrix2
    }

    /// The metres on the ground for a degree or a metre along each axis, unless those are plain metres.
    fn ground_scale(&self, at: Point) -> Option<Point> {
        // Rounding hides the last digits, which proj4rs leaves to the system's own trigonometry.
        let measure = |step: f64, to_earth: &dyn Fn(Point) -> Option<Point>| {
            let local = LocalProjection::about(to_earth(at)?);
            let along = |axis: Point| Some(local.project(to_earth(at + axis * step)?).length() / step);
            Some((Point::new(along(Point::X)?, along(Point::Y)?) * 1e6).round() / 1e6)
                .filter(|scale| scale.cmpgt(Point::ZERO).all())
        };
        if self.crs.is_in_degrees {
            return measure(1e-4, &Some);
        }
        let transformer = self.crs.transformer().ok()?;
        let scale = measure(100.0, &|position| transformer.unproject(position))?;
        // A surveyor's grid is as good as true. Only maps of the world are not.
        let is_distorted = self.crs.is_mercator() || (scale - 1.0).abs().max_element() > 0.05;
        is_distorted.then_some(scale)
    }
}

impl HeightFile {
    /// Mirrors a file whose first row is the south, or whose first column is the east.
    pub(super) fn turn_north_up(&mut self) {
        let Location::Known(georeference) = &mut self.location else { return };
        if georeference.is_rotated() {
            return;
        }
        let (to_crs, [columns, rows]) = (&mut georeference.to_crs, self.size);
        let (is_south_up, is_east_first) = (to_crs.matrix2.y_axis.y > 0.0, to_crs.matrix2.x_axis.x < 0.0);
        if is_south_up {
            // This mirrors the columns too, which the next step allows for.
            self.values.reverse();
            to_crs.translation += to_crs.matrix2.y_axis * (rows - 1) as f64;
            to_crs.matrix2.y_axis *= -1.0;
        }
        if is_south_up != is_east_first {
            self.values.chunks_exact_mut(columns).for_each(<[f32]>::reverse);
        }
        if is_east_first {
            to_crs.translation += to_crs.matrix2.x_axis * (columns - 1) as f64;
            to_crs.matrix2.x_axis *= -1.0;
        }
    }
}
