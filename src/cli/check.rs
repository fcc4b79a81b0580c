//! `cityloom check`.

use super::{ConfigArgument, Loader, print, report, warn};
use crate::city::explain;
use crate::error::{Error, Result};
use crate::export::SavedPlan;
use crate::files;
use crate::world::{InsideTour, World};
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
    /// Also walks from the street to every room, balcony and roof, and fails if one cannot be reached
    #[arg(long)]
    inside: bool,
    /// Walks inside this building only
    #[arg(long, value_name = "ID", requires = "inside")]
    building: Option<String>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, loader: Loader) -> Result<()> {
        let config = loader.load(&self.source.config)?;
        let saved = self.against.as_ref().map(|path| files::read_text(path, SavedPlan::LIMIT_MB)).transpose()?;
        let spinner = super::progress::spinner("checking");
        let mut world = if self.walk || self.inside { World::with_saved_edits(&config) } else { World::new(&config) }?;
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
        if self.inside {
            let tour = world.tour_inside(self.building.as_deref())?;
            summary += &record_tour(&tour, &mut findings);
            failures
                .extend(list_misses(&tour).map(|list| format!("{}: these cannot be reached:\n{list}", config.name())));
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

/// Adds its counts and misses to the findings, and returns the end of the summary.
fn record_tour(tour: &InsideTour, findings: &mut serde_json::Value) -> String {
    let mut counts = Vec::new();
    for &(goal, [all, reached]) in &tour.counts {
        (findings[goal], findings[format!("{goal}_reached")]) = (all.into(), reached.into());
        counts.push(format!("{reached} of {all} {goal}"));
    }
    let misses = tour.misses.iter().map(|it| {
        let (at, stopped_at) = (it.at.to_array(), it.stopped_at.map(|place| place.to_array()));
        serde_json::json!({"id": it.id, "name": it.name, "at": at, "stopped_at": stopped_at})
    });
    findings["unreached_inside"] = misses.collect();
    format!("; the walker reaches {}", counts.join(", "))
}

/// Those where the walker was stopped come first, since the rest lie beyond them.
fn list_misses(tour: &InsideTour) -> Option<String> {
    const MOST_LISTED: usize = 100;
    let place = |at: glam::DVec3| format!("{:.1},{:.1},{:.1}", at.x, at.y, at.z);
    let mut misses = Vec::from_iter(&tour.misses);
    misses.sort_by_key(|miss| miss.stopped_at.is_none());
    let mut lines = Vec::new();
    for miss in misses.iter().take(MOST_LISTED) {
        let stop = miss.stopped_at.map(|at| format!(", stopped at {}", place(at))).unwrap_or_default();
        lines.push(format!("{} ({}) at {}{stop}", miss.id, miss.name, place(miss.at)));
    }
    if misses.len() > MOST_LISTED {
        lines.push(format!("and {} more, which --json lists", misses.len() - MOST_LISTED));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}
