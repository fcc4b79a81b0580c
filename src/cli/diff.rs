//! `cityloom diff`.

use super::{Loader, format_of, inputs, planned, print, report};
use crate::error::Result;
use crate::export::{self, Map};
use crate::files::{Inputs, write_atomically};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Diff {
    /// The earlier config: a RON file or a preset's name
    before: PathBuf,
    /// The later config
    after: PathBuf,
    /// Draws the differences, as .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self, loader: Loader) -> Result<()> {
        let format = self.output.as_ref().map(|path| format_of(path, &["svg", "png"])).transpose()?;
        let configs = [loader.load(&self.before)?, loader.load(&self.after)?];
        if let Some(path) = &self.output {
            Inputs::new(|| configs.iter().flat_map(inputs::of_config).collect()).protect_from(path)?;
        }
        let (before, after) = (planned(&configs[0])?, planned(&configs[1])?);
        let diff = before.diff(&after);
        if let Some((path, format)) = self.output.zip(format) {
            let write = if format == "svg" { export::write_svg } else { export::write_map_png };
            write_atomically(&path, |out| write(&Map::of_diff(&before, &after, &diff), out))?;
        }
        if self.json {
            return report(&diff, true);
        }
        let summary =
            format!("{} added, {} removed, {} changed", diff.added.len(), diff.removed.len(), diff.changed.len());
        print(&diff.lines().chain([summary]).collect::<Vec<_>>().join("\n"))
    }
}
