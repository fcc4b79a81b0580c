//! `cityloom elevation`.

use super::{Loader, numbers, print, warn};
use crate::error::Result;
use crate::geom::snap_length;
use crate::terrain::Terrain;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Elevation {
    /// A RON file or a preset's name
    config: PathBuf,
    /// Metres east and north
    #[arg(required = true, value_name = "E,N", value_parser = numbers::<2>)]
    points: Vec<[f64; 2]>,
}

impl Elevation {
    pub fn run(self, loader: Loader) -> Result<()> {
        let terrain = Terrain::new(&loader.load(&self.config)?)?;
        warn(terrain.warnings());
        self.points.into_iter().try_for_each(|point| print(&snap_length(terrain.elevation(point.into())).to_string()))
    }
}
