//! Reading users' heightmaps, models and maps.

mod heightmap;
mod model;
pub(crate) mod osm;

pub(crate) use heightmap::{Encoding, Georeference, HeightFile, Layout, Location, Sample, Transformer};
pub(crate) use model::{Model, ModelLoader, Up, files_of_model, survey_obj};
