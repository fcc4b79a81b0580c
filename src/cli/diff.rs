//! `cityloom diff`.

use super::{Loader, format_of, inputs, planned, print, report};
use crate::city::{CityPlan, explain};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::export::{self, Map, SavedPlan};
use crate::files::{self, Inputs, write_atomically};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Diff {
    /// The earlier plan: a RON file, a preset's name, or a snapshot written by `plan -o FILE.txt`
    before: PathBuf,
    /// The later plan
    after: PathBuf,
    /// Says what changed, in place of the ids
    #[arg(long)]
    explain: bool,
    /// Draws the differences between two configs, as .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

enum Source {
    Config(Box<Config>),
    Snapshot(SavedPlan),
}

impl Source {
    fn load(path: &Path, loader: Loader) -> Result<Self> {
        if path.is_file()
            && !files::has_extension(path, "ron")
            && let Some(saved) = SavedPlan::parse(&files::read_text(path, SavedPlan::LIMIT_MB)?)
        {
            return Ok(Self::Snapshot(saved));
        }
        Ok(Self::Config(loader.load(path)?.into()))
    }

    fn into_snapshot(self) -> Result<SavedPlan> {
        match self {
            Self::Config(config) => Ok(SavedPlan::of(&planned(&config)?)),
            Self::Snapshot(saved) => Ok(saved),
        }
    }
}

impl Diff {
    pub fn run(self, loader: Loader) -> Result<()> {
        let format = self.output.as_ref().map(|path| format_of(path, &["svg", "png"])).transpose()?;
        let (diff, descriptions) = match [Source::load(&self.before, loader)?, Source::load(&self.after, loader)?] {
            [Source::Config(before), Source::Config(after)] => {
                if let Some(path) = &self.output {
                    Inputs::new(|| [&*before, &*after].into_iter().flat_map(inputs::of_config).collect())
                        .protect_from(path)?;
                }
                let (before, after) = (planned(&before)?, planned(&after)?);
                let diff = before.diff(&after);
                if let Some((path, format)) = self.output.zip(format) {
                    let write = if format == "svg" { export::write_svg } else { export::write_map_png };
                    write_atomically(&path, |out| write(&Map::of_diff(&before, &after, &diff), out))?;
                }
                (diff, self.explain.then(|| [&before, &after].map(CityPlan::description)))
            }
            _ if format.is_some() => {
                return Err(Error::Request("a snapshot holds no outlines to draw; give `-o` two configs".into()));
            }
            [before, after] => {
                let (before, after) = (before.into_snapshot()?, after.into_snapshot()?);
                (before.diff(&after), self.explain.then(|| [&before, &after].map(SavedPlan::description)))
            }
        };
        let explanation = descriptions.map(|[before, after]| explain(&before, &after));
        if self.json {
            let mut findings = serde_json::json!(diff);
            if let Some(lines) = explanation {
                findings["explanation"] = lines.into();
            }
            return report(&findings, true);
        }
        let mut lines = explanation.unwrap_or_else(|| diff.lines().collect());
        lines.push(format!(
            "{} added, {} removed, {} changed",
            diff.added.len(),
            diff.removed.len(),
            diff.changed.len()
        ));
        print(&lines.join("\n"))
    }
}
