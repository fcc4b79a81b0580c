//! `cityloom stats`.

use super::{ConfigArgument, Loader, planned, report};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Stats {
    #[command(flatten)]
    source: ConfigArgument,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, loader: Loader) -> Result<()> {
        report(&planned(&loader.load(&self.source.config)?)?.stats(), self.json)
    }
}
