//! `cityloom check`.

use super::{ConfigArgument, Loader, print, report, warn};
use crate::city::explain;
use crate::error::{Error, Result};
use crate::export::SavedPlan;
use crate::files;
use crate::world::World;
use std::path::PathBuf;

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
        let saved = self.against.as_ref().map(|path| files::read_text(path, SavedPlan::LIMIT_MB)).transpose()?;
        let spinner = super::progress::spinner("checking");
        let mut world = if self.walk { World::with_saved_edits(&config) } else { World::new(&config) }?;
        spinner.suspend(|| warn(&world.plan().warnings()));
        let start = self.walk.then(|| world.start(&config));
        let plan = world.plan();
        let broken = [plan.broken_rules(), world.roads().broken_rules()].concat();
        let cramped = world.roads().cramped_lanes();
        if let Some(first) = cramped.first() {
            let warning =
                format!("{}: lanes that the map leaves no room for: {}; {first}", config.name(), cramped.len());
            spinner.suspend(|| warn(&[warning]));
        }
        let mut failures = Vec::new();
        if !broken.is_empty() {
            failures.push(format!(
                "{}: the plan breaks its rules, which is a bug in cityloom:\n{}",
                config.name(),
                broken.join("\n")
            ));
        }
        let (mut differences, mut explanation): (Vec<String>, Vec<String>) = Default::default();
        if let Some((path, saved)) = self.against.zip(saved) {
            let reason = "this is not a plan snapshot; write one with `cityloom plan -o FILE.txt`".into();
            let (saved, now) =
                (SavedPlan::parse(&saved).ok_or(Error::File { path: path.clone(), reason })?, SavedPlan::of(plan));
            differences.extend(saved.diff(&now).lines());
            explanation = explain(&saved.description(), &now.description());
            if !differences.is_empty() {
                failures.push(format!(
                    "{}: the plan differs from {}:\n{}",
                    config.name(),
                    path.display(),
                    [&differences[..], &explanation].concat().join("\n")
                ));
            }
        }
        let mut findings =
            serde_json::json!({"broken_rules": broken, "differences": differences, "explanation": explanation});
        if plan.extract.is_some() {
            findings["cramped_lanes"] = cramped.into();
        }
        let mut summary =
            format!("{}: ok, {} streets and {} buildings", config.name(), plan.streets.len(), plan.buildings.len());
        if let Some(start) = start {
            let missed: Vec<_> = world.unreachable_doors(&start).into_iter().map(|i| &plan.buildings[i]).collect();
            let places = missed.iter().map(|it| serde_json::json!({"id": it.id, "door": it.door.to_array()}));
            findings["unreached"] = places.collect();
            let missed: Vec<String> = missed
                .iter()
                .map(|it| format!("{} at {:.1},{:.1},{:.1}", it.id, it.door.x, it.door.y, it.door.z))
                .collect();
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
