//! Turns a heightmap file's samples into metres, and lays them out as a config asks.

use super::Heightmap;
use super::placement::Placement;
use crate::config::{Config, Pair};
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::import::{HeightFile, Layout};
use std::path::Path;

const USUAL_RANGE: Pair = Pair(0.0, 100.0);
/// Coarser steps than this show as terraces.
const SMOOTH_STEP_M: f64 = 0.5;

/// A file's heights in their place.
#[derive(Debug)]
pub(super) struct PlacedHeights {
    /// Its cells are of 1 unless the placement is square.
    pub map: Heightmap,
    placement: Placement,
}

impl PlacedHeights {
    pub fn load(
        path: &Path,
        layout: Layout,
        cell_size: Option<f64>,
        range: Option<Pair>,
        config: &Config,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut file = HeightFile::read(path, layout, range.is_some())?;
        warnings.append(&mut file.warnings);
        let mut own_warnings = Vec::new();
        apply_range(&mut file, range, &mut own_warnings);
        let placement = if config.version == 1 {
            Placement::version_1(&file, cell_size, &mut own_warnings)
        } else {
            let origin = config.origin.map(|origin| Point::new(origin.lon, origin.lat));
            Placement::version_2(&file, cell_size, origin, &mut own_warnings)
                .map_err(|reason| Error::File { path: path.into(), reason })?
        };
        warnings.extend(own_warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        let cell_size = if let Placement::Square(side) = placement { side } else { 1.0 };
        Ok(Self { map: Heightmap::from_values(file.size, cell_size, file.values)?, placement })
    }

    pub fn elevation(&self, point: Point) -> f64 {
        match &self.placement {
            Placement::Square(_) => self.map.elevation(point),
            Placement::Affine(to_sample) => self.map.between_samples(to_sample.transform_point2(point)),
            Placement::Warped(to_sample) => self.map.between_samples(to_sample.at(point)),
        }
    }
}

fn apply_range(file: &mut HeightFile, range: Option<Pair>, warnings: &mut Vec<String>) {
    match file.largest_code {
        Some(largest) if range.is_some() || !file.is_survey => {
            let range = range.unwrap_or(USUAL_RANGE);
            let step = (range.1 - range.0) / largest;
            if largest < 256.0 && step > SMOOTH_STEP_M {
                warnings.push(format!(
                    "8 bits over this `range` make steps of {step:.1} m, which will terrace; export it with 16 bits"
                ));
            }
            file.values.iter_mut().for_each(|value| *value = range.at(f64::from(*value) / largest) as f32);
        }
        None if range.is_some() => warnings.push("its samples are metres, so `range` is not used".into()),
        _ => {}
    }
}
