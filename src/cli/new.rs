//! `cityloom new`.

use super::print;
use crate::error::{Error, Result};
use crate::files::{Draft, PRESETS};
use std::path::PathBuf;

const STARTER: &str = include_str!("../../assets/starter.ron");

#[derive(clap::Args)]
pub struct New {
    /// The config to write; it must not exist yet
    file: PathBuf,
    /// Starts from a preset
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = crate::Config::presets().collect::<Vec<_>>())]
    preset: Option<String>,
}

impl New {
    pub fn run(self, seed: Option<u64>) -> Result<()> {
        if self.file.symlink_metadata().is_ok() {
            return Err(Error::File {
                path: self.file,
                reason: "it exists already, and `new` never overwrites".into(),
            });
        }
        let preset = PRESETS.iter().find(|(name, _)| self.preset.iter().any(|typed| name.eq_ignore_ascii_case(typed)));
        let line = |line: &str| match seed.zip(line.strip_prefix("    seed: ").and_then(|rest| rest.split_once(','))) {
            Some((seed, (_, comment))) => format!("    seed: {seed},{comment}\n"),
            None => format!("{line}\n"),
        };
        let text: String = preset.map_or(STARTER, |preset| preset.1).lines().map(line).collect();
        Draft::write(&self.file, |out| out.write_all(text.as_bytes()))?.commit_as_new()?;
        print(&format!(
            "Wrote {0}. Walk through it with `cityloom {0}`, and the window follows each save.",
            self.file.display()
        ))
    }
}
