//! `cityloom check`.

use super::{ConfigArgument, Loader, print, report, warn};
use crate::error::{Error, Result};
use crate::world::World;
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
    /// Also walks from the start to every door, and fails if one cannot be reached
    #[arg(long)]
    walk: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, loader: Loader) -> Result<()> {
        let config = loader.load(&self.source.config)?;
        let saved = self.against.as_ref().map(|path| files::read_text(path, SNAPSHOT_LIMIT_MB)).transpose()?;
        let spinner = super::progress::spinner("checking");
        let mut world = World::new(&config)?;
        spinner.suspend(|| warn(&world.plan().warnings()));
        let start = self.walk.then(|| world.start(&config));
        let plan = world.plan();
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
                export::compare_with_snapshot(plan, &saved).ok_or(Error::File { path: path.clone(), reason })?.lines(),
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
        let mut findings = serde_json::json!({"broken_rules": broken, "differences": differences});
        let mut summary =
            format!("{}: ok, {} streets and {} buildings", config.name(), plan.streets.len(), plan.buildings.len());
        if let Some(start) = start {
            let missed: Vec<&str> =
                world.unreachable_doors(&start).into_iter().map(|i| plan.buildings[i].id.as_str()).collect();
            findings["doors"] = plan.buildings.len().into();
            findings["reached"] = (plan.buildings.len() - missed.len()).into();
            failures.extend(
                (!missed.is_empty())
                    .then(|| format!("{}: these doors cannot be reached:\n{}", config.name(), missed.join("\n"))),
            );
            summary += ", and every door can be reached";
        }
        drop(spinner);
        findings["ok"] = failures.is_empty().into();
        if self.json {
            report(&findings, true)?;
        } else if failures.is_empty() {
            print(&summary)?;
        }
        if failures.is_empty() { Ok(()) } else { Err(Error::Check(failures.join("\n"))) }
    }
}
