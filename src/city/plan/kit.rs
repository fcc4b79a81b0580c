//! Users' models, sorted into size classes.

use crate::config::{Config, Models};
use crate::error::{Error, Result};
use crate::files;
use crate::geom::Point;
use crate::import::{Model, ModelLoader};
use std::path::PathBuf;
use std::sync::Arc;

const SIZE_CLASSES: usize = 3;
/// A kit whose middling model is outside these widths is not in metres, and is scaled to the usual width.
const WIDTHS_IN_METRES: std::ops::Range<f64> = 5.0..100.0;
const USUAL_WIDTH_M: f64 = 13.0;

#[derive(Debug)]
pub struct Kit {
    /// By footprint, largest class first.
    pub classes: Vec<Vec<Arc<Model>>>,
    pub metres_per_unit: f64,
    /// Whether the config gives the scale, so that models keep near it on a whole block too.
    pub is_measured: bool,
}

/// A model that stands alone on a block.
#[derive(Debug, Clone)]
pub struct PlacedModel {
    pub at: Point,
    pub model: Arc<Model>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub field: String,
}

impl Kit {
    pub fn load(spec: &Models, config: &Config, loader: &mut ModelLoader) -> Result<Self> {
        let mut models = Vec::new();
        for listed in &spec.files {
            loader.files.push(config.resolve(listed));
            for path in obj_files(config.resolve(listed))? {
                models.push(Arc::new(loader.load_building(&path, spec.up, spec.turn)?));
            }
        }
        models.sort_by(|a, b| (b.size.x * b.size.y).total_cmp(&(a.size.x * a.size.y)));
        let middling = models[models.len() / 2].size.truncate().max_element();
        let metres_per_unit =
            spec.scale.unwrap_or(if WIDTHS_IN_METRES.contains(&middling) { 1.0 } else { USUAL_WIDTH_M / middling });
        Ok(Self {
            classes: models.chunks(models.len().div_ceil(SIZE_CLASSES)).map(<[_]>::to_vec).collect(),
            metres_per_unit,
            is_measured: spec.scale.is_some(),
        })
    }
}

/// The file itself, or a folder's OBJ files in the order of their names.
fn obj_files(path: PathBuf) -> Result<Vec<PathBuf>> {
    let Some(mut files) = files::list(&path)? else { return Ok(vec![path]) };
    // macOS leaves `._name.obj` files beside those that it copies.
    files.retain(|file| {
        !file.file_name().unwrap_or_default().to_string_lossy().starts_with('.') && files::has_extension(file, "obj")
    });
    if files.is_empty() { Err(Error::File { path, reason: "this folder has no .obj files".into() }) } else { Ok(files) }
}
