//! `cityloom check`.

use super::{ConfigArgument, Loader, planned, print, report};
use crate::error::{Error, Result};
use crate::{export, files};
use std::path::PathBuf;

const SNAPSHOT_LIMIT_MB: u64 = 1024;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    source: ConfigArgument,
    /// Also fails if the plan differs from this snapshot, written by `plan -o FILE.txt`
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, loader: Loader) -> Result<()> {
        let config = loader.load(&self.source.config)?;
        let saved = self.against.as_ref().map(|path| files::read_text(path, SNAPSHOT_LIMIT_MB)).transpose()?;
        let plan = planned(&config)?;
        let broken = plan.broken_rules();
        let mut failures = Vec::new();
        if !broken.is_empty() {
            failures.push(format!(
                "{}: the plan breaks its rules, which is a bug in cityloom:\n{}",
                config.name(),
                broken.join("\n")
            ));
        }
        let mut differences: Vec<String> = Vec::new();
        if let Some((path, saved)) = self.against.zip(saved) {
            let reason = "this is not a plan snapshot; write one with `cityloom plan -o FILE.txt`".into();
            differences.extend(
                export::compare_with_snapshot(&plan, &saved).ok_or(Error::File { path: path.clone(), reason })?.lines(),
            );
            if !differences.is_empty() {
                failures.push(format!(
                    "{}: the plan differs from {}:\n{}",
                    config.name(),
                    path.display(),
                    differences.join("\n")
                ));
            }
        }
        if self.json {
            report(
                &serde_json::json!({"ok": failures.is_empty(), "broken_rules": broken, "differences": differences}),
                true,
            )?;
        } else if failures.is_empty() {
            print(&format!(
                "{}: ok, {} streets and {} buildings",
                config.name(),
                plan.streets.len(),
                plan.buildings.len()
            ))?;
        }
        if failures.is_empty() { Ok(()) } else { Err(Error::Check(failures.join("\n"))) }
    }
}
