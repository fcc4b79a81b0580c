//! The command line: shared arguments here, and a file for each command.

#[cfg(feature = "viewer")]
mod bench;
mod check;
#[cfg(feature = "viewer")]
mod dataset;
mod diff;
mod elevation;
mod export;
#[cfg(feature = "viewer")]
mod film;
mod fit;
mod inputs;
mod inspect;
mod new;
mod output;
#[cfg(feature = "viewer")]
mod picture;
mod plan;
mod progress;
#[cfg(feature = "viewer")]
mod render;
#[cfg(feature = "viewer")]
mod sample;
mod signals;
mod simulate;
mod stats;
#[cfg(feature = "viewer")]
mod still;
mod values;
#[cfg(feature = "viewer")]
mod walk;

use crate::city::CityPlan;
use crate::config::Config;
use crate::error::{Error, Result};
use clap::{Args, CommandFactory, Parser, Subcommand};
use output::{print, report, tell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use values::{format_of, number_within, numbers};

const EXAMPLES: &str = "\
Examples:
  cityloom                                        Walk through the harbor preset
  cityloom new town.ron && cityloom town.ron      Start a city; the window follows each save
  cityloom town.osm.pbf                           Walk through a real town, from OpenStreetMap
  cityloom render --view bay --time 21 -o a.png   Draw one frame
  cityloom plan town.ron -o town.svg              Draw its map
  cityloom export town.ron -o town.glb            Take it to Blender or a game engine
  cityloom check town.ron --against town.txt      Fail if the layout has changed
";

#[derive(Parser)]
#[command(name = "cityloom", version, about, after_help = after_help())]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Replaces the city's seed; a part with a seed of its own keeps it
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Worker threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens a window and walks through the city (the default)
    #[cfg(feature = "viewer")]
    Walk(walk::Walk),
    /// Draws a picture, an animation or a data set, with no display needed
    #[cfg(feature = "viewer")]
    Render(Box<render::Render>),
    /// Times frames along a fixed route through the city
    #[cfg(feature = "viewer")]
    Bench(bench::Bench),
    /// Writes a commented config to start from
    New(new::New),
    /// Writes the street plan as .svg, .png, .geojson, .xodr or .txt
    Plan(plan::Plan),
    /// Writes the city as .glb or .obj, for Blender or a game engine
    Export(export::Export),
    /// Runs the traffic, and writes where every vehicle and person is
    Simulate(simulate::Simulate),
    /// Prints counts and street-network measures
    Stats(stats::Stats),
    /// Writes a config of generated districts that measure like a map, or like six numbers
    Fit(fit::Fit),
    /// Validates a config and its plan
    Check(check::Check),
    /// Lists the ids that differ between two configs' plans
    Diff(diff::Diff),
    /// Prints the natural ground's height at each point
    Elevation(elevation::Elevation),
    /// Prints what a map, a model or a heightmap holds, as cityloom reads it
    Inspect(inspect::Inspect),
    /// Prints a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct ConfigArgument {
    /// A RON file, a map from OpenStreetMap or a preset's name
    #[arg(default_value = "harbor")]
    config: PathBuf,
}

/// Loads configs with the command line's seed.
#[derive(Clone, Copy)]
struct Loader {
    seed: Option<u64>,
}

impl Loader {
    fn load(self, file_or_preset: &Path) -> Result<Config> {
        let config = Config::load(file_or_preset)?;
        let seed = self.seed.unwrap_or(config.seed);
        Ok(config.with_seed(seed))
    }
}

/// Plans a city, and passes on the warnings about its files.
fn planned(config: &Config) -> Result<CityPlan> {
    let plan = {
        let _spinner = progress::spinner("planning");
        CityPlan::new(config)
    };
    plan.inspect(|plan| warn(&plan.warnings()))
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().map(shield_negative_point).collect();
    #[cfg(feature = "viewer")]
    let arguments = walk::by_default(arguments, &Arguments::command());
    match dispatch(Arguments::parse_from(arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error}"));
            ExitCode::from(if matches!(error, Error::Usage(_)) { 2 } else { 1 })
        }
    }
}

/// Puts a space before a point such as `-10,5`, so that it is not taken for a flag.
fn shield_negative_point(argument: OsString) -> OsString {
    let is_point = |text: &&str| {
        text.starts_with('-') && text.contains(',') && text[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.')
    };
    argument.to_str().filter(is_point).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

fn dispatch(arguments: Arguments) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0).into());
    pool.build_global().map_err(|error| Error::Request(format!("cannot start the worker threads: {error}")))?;
    signals::handle();
    let loader = Loader { seed: arguments.seed };
    match arguments.command {
        #[cfg(feature = "viewer")]
        Command::Walk(command) => command.run(loader),
        #[cfg(feature = "viewer")]
        Command::Render(command) => command.run(loader),
        #[cfg(feature = "viewer")]
        Command::Bench(command) => command.run(loader),
        Command::Plan(command) => command.run(loader),
        Command::Export(command) => command.run(loader),
        Command::Simulate(command) => command.run(loader),
        Command::Stats(command) => command.run(loader),
        Command::Fit(command) => command.run(loader),
        Command::Check(command) => command.run(loader),
        Command::Diff(command) => command.run(loader),
        Command::Elevation(command) => command.run(loader),
        Command::Inspect(command) => command.run(),
        Command::New(command) => command.run(loader.seed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cityloom", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

fn after_help() -> String {
    format!("{EXAMPLES}\nPresets: {}", Config::presets().collect::<Vec<_>>().join(", "))
}
