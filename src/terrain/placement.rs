//! Where a heightmap file's samples go: centred, or where they belong about the config's `origin`.

use crate::geom::{LocalProjection, Point, Warp};
use crate::import::{Georeference, HeightFile, Location, Transformer};
use glam::{DAffine2, DMat2};

/// A placed file is followed this far from the origin, and is level beyond.
const REACH_M: f64 = 200_000.0;
/// A size that is out by less than this share gets no warning.
const TOLERANCE: f64 = 0.01;

#[derive(Debug)]
pub(super) enum Placement {
    /// Centred with its top row to the north, and square cells of this size.
    Square(f64),
    /// From metres east and north to a column and a row.
    Affine(DAffine2),
    Warped(Box<Warp>),
}

impl Placement {
    /// Version 1 gives cells one size, which plans depend on. Where that is wrong it adds to `warnings`.
    pub fn version_1(file: &HeightFile, cell_size: Option<f64>, warnings: &mut Vec<String>) -> Self {
        let side = cell_size.or(file.cell_size).unwrap_or(1.0);
        let Location::Known(georeference) = &file.location else { return Self::plain(file, cell_size, warnings) };
        if georeference.is_rotated() {
            return Self::centred(georeference, file.size, cell_size);
        }
        let steps = georeference.ground_steps(file.size);
        let (across, down) = (steps.x_axis.length(), steps.y_axis.length());
        if (down / across - 1.0).abs() > TOLERANCE {
            let cause = if georeference.crs.is_in_degrees { "it is in degrees" } else { "its cells are not square" };
            warnings.push(format!(
                "{cause}, and version 1 stretches it to {:.2} times its true width; set `version: 2` for its true size",
                down / across
            ));
        } else if cell_size.is_none() && (side / down - 1.0).abs() > TOLERANCE {
            warnings.push(format!(
                "its samples are {down:.3} m apart, but version 1 lays them {side:.3} m apart; set `version: 2` or `cell_size`"
            ));
        }
        Self::Square(side)
    }

    /// `origin` is a longitude and a latitude. A `cell_size` overrides what the file says, so it keeps it centred.
    pub fn version_2(
        file: &HeightFile,
        cell_size: Option<f64>,
        origin: Option<Point>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let unplaceable = |reason: &str| {
            format!(
                "{reason}, so it cannot be placed at `origin`; convert it with `gdalwarp -t_srs EPSG:4326`, or give \
                 `cell_size` to centre it"
            )
        };
        match (&file.location, cell_size, origin) {
            (Location::Unusable(reason), None, Some(_)) => Err(unplaceable(reason)),
            (Location::Unstated | Location::Unusable(_), ..) => Ok(Self::plain(file, cell_size, warnings)),
            (Location::Known(georeference), None, Some(origin)) => {
                let transformer = georeference.crs.transformer().map_err(|reason| unplaceable(&reason))?;
                check_holds(georeference, &transformer, file.size, origin)?;
                Self::about(georeference, file.size, origin, |place| transformer.project(place))
                    .ok_or_else(|| unplaceable("its projection breaks down near there"))
            }
            (Location::Known(georeference), None, None) if georeference.crs.is_in_degrees => {
                Self::about(georeference, file.size, georeference.middle(file.size), Some)
                    .ok_or_else(|| "it is in degrees and too near a pole; convert it to metres with `gdalwarp`".into())
            }
            (Location::Known(georeference), ..) => {
                if origin.is_some() && georeference.crs.transformer().is_ok() {
                    warnings.push("`cell_size` keeps it centred; leave that out to place it about `origin`".into());
                }
                Ok(Self::centred(georeference, file.size, cell_size))
            }
        }
    }

    fn plain(file: &HeightFile, cell_size: Option<f64>, warnings: &mut Vec<String>) -> Self {
        let side = cell_size.or(file.cell_size).unwrap_or(1.0);
        if let (Location::Unusable(reason), None) = (&file.location, cell_size) {
            warnings.push(format!("{reason}, so its cells are taken as squares of {side:.3} m; check `cell_size`"));
        }
        Self::Square(side)
    }

    /// In its true shape, with `cell_size` between its rows if that is given.
    fn centred(georeference: &Georeference, size: [usize; 2], cell_size: Option<f64>) -> Self {
        let steps = georeference.ground_steps(size);
        let side = steps.y_axis.length();
        if steps == DMat2::from_diagonal(Point::new(side, -side)) {
            return Self::Square(cell_size.unwrap_or(side));
        }
        let steps = steps * (cell_size.unwrap_or(side) / side);
        let middle = Point::from(size.map(|side| (side - 1) as f64 / 2.0));
        Self::Affine(DAffine2::from_mat2_translation(steps.inverse(), middle))
    }

    /// `to_crs` gives the position in the file's system of a longitude and a latitude.
    fn about(
        georeference: &Georeference,
        size: [usize; 2],
        origin: Point,
        to_crs: impl Fn(Point) -> Option<Point>,
    ) -> Option<Self> {
        let (local, to_sample) = (LocalProjection::about(origin), georeference.to_crs.inverse());
        let anchor = unwrapped(georeference, to_crs(origin)?, georeference.middle(size));
        // proj4rs uses the system's trigonometry. Steps of about 0.1 mm hide its last digits, so that plans agree.
        let steps_per_unit = if georeference.crs.is_in_degrees { 1e9 } else { 1e4 };
        let exact = |point: Point| {
            let position = unwrapped(georeference, to_crs(local.unproject(point))?, anchor);
            Some(to_sample.transform_point2((position * steps_per_unit).round() / steps_per_unit))
        };
        let warp = Warp::fit(REACH_M, exact)?;
        // A seam or a pole within reach would spoil the fit everywhere.
        let steps = georeference.ground_steps(size);
        for point in [Point::ZERO, Point::new(0.3, 0.1), Point::new(-0.2, -0.4)].map(|share| share * REACH_M) {
            if (steps * (warp.at(point) - exact(point)?)).length() > 1.0 {
                return None;
            }
        }
        Some(Self::Warped(warp.into()))
    }
}

/// A longitude has many names, 360° apart. This gives the one nearest to `near`.
fn unwrapped(georeference: &Georeference, position: Point, near: Point) -> Point {
    if georeference.crs.is_in_degrees {
        position.with_x(position.x - 360.0 * ((position.x - near.x) / 360.0).round())
    } else {
        position
    }
}

fn check_holds(
    georeference: &Georeference,
    transformer: &Transformer,
    size: [usize; 2],
    origin: Point,
) -> Result<(), String> {
    let middle = georeference.middle(size);
    let (first, last) = (Point::splat(-0.5), Point::from(size.map(|side| side as f64 - 0.5)));
    if let Some(position) = transformer.project(origin) {
        let sample = georeference.to_crs.inverse().transform_point2(unwrapped(georeference, position, middle));
        if sample.cmpge(first - 1e-6).all() && sample.cmple(last + 1e-6).all() {
            return Ok(());
        }
    }
    let outside = format!("`origin` (lat: {}, lon: {}) is outside it", origin.y, origin.x);
    let corners = [first, last, first.with_x(last.x), last.with_x(first.x)];
    let corners: Option<Vec<Point>> =
        corners.iter().map(|&corner| transformer.unproject(georeference.to_crs.transform_point2(corner))).collect();
    let (Some(corners), Some(middle)) = (corners, transformer.unproject(middle)) else {
        return Err(format!("{outside}, and its own coordinates are nowhere on Earth; check its coordinate system"));
    };
    let crate::geom::Bounds { min, max } = crate::geom::Bounds::of(&corners);
    Err(format!(
        "{outside}: it lies from lat {:.5} to {:.5} and from lon {:.5} to {:.5}; its middle is \
         `origin: (lat: {:.5}, lon: {:.5})`",
        min.y, max.y, min.x, max.x, middle.y, middle.x
    ))
}
