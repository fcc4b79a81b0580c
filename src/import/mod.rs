//! Reading users' heightmaps and models.

mod heightmap;
mod model;

pub(crate) use heightmap::{Encoding, HeightFile, Layout, Sample};
pub(crate) use model::{Model, ModelLoader, Up, survey_obj};
