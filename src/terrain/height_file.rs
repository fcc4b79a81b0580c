//! Turns a heightmap file's samples into metres, as a config asks.

use super::Heightmap;
use crate::config::Pair;
use crate::error::Result;
use crate::import::{HeightFile, Layout};
use std::path::Path;

const USUAL_RANGE: Pair = Pair(0.0, 100.0);
/// Coarser steps than this show as terraces.
const SMOOTH_STEP_M: f64 = 0.5;

pub(super) fn load(
    path: &Path,
    layout: Layout,
    cell_size: Option<f64>,
    range: Option<Pair>,
    warnings: &mut Vec<String>,
) -> Result<Heightmap> {
    let mut file = HeightFile::read(path, layout)?;
    warnings.append(&mut file.warnings);
    let mut warn = |warning: String| warnings.push(format!("{}: {warning}", path.display()));
    match file.largest_code.filter(|_| range.is_some() || !file.is_georeferenced) {
        Some(largest) => {
            let range = range.unwrap_or(USUAL_RANGE);
            let step = (range.1 - range.0) / largest;
            if largest < 256.0 && step > SMOOTH_STEP_M {
                warn(format!(
                    "8 bits over this `range` make steps of {step:.1} m, which will terrace; export it with 16 bits"
                ));
            }
            file.values.iter_mut().for_each(|value| *value = range.at(f64::from(*value) / largest) as f32);
        }
        None if range.is_some() => warn("its samples are metres, so `range` is not used".into()),
        None => {}
    }
    Heightmap::from_values(file.size, cell_size.or(file.cell_size).unwrap_or(1.0), file.values)
}
