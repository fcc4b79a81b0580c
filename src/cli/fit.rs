//! `cityloom fit`.

use super::{Loader, format_of, inputs, number_within, numbers, planned, print, progress, warn};
use crate::error::{Error, Result};
use crate::files::{Inputs, write_atomically};
use crate::fit::{self, BuildingMeasures, Fitted, MEASURE_NAMES, StreetMeasures, Wanted};
use serde_json::{Map, Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("wanted").required(true))]
pub struct Fit {
    /// An OpenStreetMap file, a config or a preset's name
    #[arg(group = "wanted")]
    source: Option<PathBuf>,
    /// Orientation order, median street in metres, circuity, mean degree, share of dead ends, share of four-ways
    #[arg(long, group = "wanted", value_name = "A,B,C,D,E,F", value_parser = six_measures)]
    measures: Option<StreetMeasures>,
    /// The config to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The town's size [default: 9, or more where streets are long]
    #[arg(long, value_name = "KM2", value_parser = |text: &str| number_within(text, 0.25, 399.0))]
    area: Option<f64>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

fn six_measures(text: &str) -> std::result::Result<StreetMeasures, String> {
    let hint =
        |_| format!("expected 6 numbers, such as 0.899,105.3,1.016,3.343,0.074,0.507: {}", MEASURE_NAMES.join(", "));
    numbers(text).map(StreetMeasures).map_err(hint)
}

struct Comparison {
    name: &'static str,
    wanted: f64,
    got: f64,
    tolerance: f64,
}

impl Comparison {
    fn is_missed(&self) -> bool {
        (self.got - self.wanted).abs() > self.tolerance
    }

    fn miss(&self) -> String {
        format!("{} is {:.3}, not {:.3} ± {:.3}", self.name, self.got, self.wanted, self.tolerance)
    }
}

impl Fit {
    pub fn run(self, loader: Loader) -> Result<()> {
        let wanted = self.wanted(loader)?;
        let fitted = {
            let bar = progress::bar("fitting", fit::PROGRESS_STEPS);
            fit::fit(&wanted, self.area, loader.seed.unwrap_or(1), &|done| bar.set_position(done as u64))?
        };
        write_atomically(&self.output, |out| out.write_all(fitted.text.as_bytes()))?;
        let rows = compare(&wanted, &fitted);
        print(&if self.json { as_json(&rows, fitted.area_km2) } else { self.as_table(&rows, fitted.area_km2) })?;
        if self.source.is_some() && wanted.buildings.is_none() {
            warn(&[format!("{} has too few buildings to match, so only its streets were fitted", wanted.name)]);
        }
        let (streets, buildings) = rows.split_at(MEASURE_NAMES.len());
        warn(&buildings.iter().filter(|row| row.is_missed()).map(Comparison::miss).collect::<Vec<_>>());
        let misses: Vec<String> = streets.iter().filter(|row| row.is_missed()).map(Comparison::miss).collect();
        if misses.is_empty() {
            return Ok(());
        }
        let (file, misses) = (self.output.display(), misses.join("; "));
        Err(Error::Check(format!("the fit missed: {misses}. {file} holds the nearest config that was found")))
    }

    fn wanted(&self, loader: Loader) -> Result<Wanted> {
        format_of(&self.output, &["ron"])?;
        if let Some(measures) = self.measures {
            return Wanted::numbers(measures);
        }
        let config = loader.load(&self.source.clone().unwrap_or_default())?;
        Inputs::new(|| inputs::of_config(&config)).protect_from(&self.output)?;
        Wanted::like(&config, &planned(&config)?)
    }

    fn as_table(&self, rows: &[Comparison], area_km2: f64) -> String {
        let mut lines = vec![format!("{:<18}{:>9}{:>9}{:>11}", "", "wanted", "got", "tolerance")];
        for row in rows {
            let verdict = if row.is_missed() { "  missed" } else { "" };
            lines.push(format!("{:<18}{:>9.3}{:>9.3}{:>11.3}{verdict}", row.name, row.wanted, row.got, row.tolerance));
        }
        lines.push(format!("Wrote {}, a town of {area_km2:.1} km².", self.output.display()));
        lines.join("\n")
    }
}

/// The streets' measures come first.
fn compare(wanted: &Wanted, fitted: &Fitted) -> Vec<Comparison> {
    let rows = |names: &[&'static str], wanted: &[f64], got: &[f64], tolerances: &[f64]| -> Vec<Comparison> {
        let row = |i: usize| Comparison { name: names[i], wanted: wanted[i], got: got[i], tolerance: tolerances[i] };
        (0..names.len()).map(row).collect()
    };
    let mut all = rows(&MEASURE_NAMES, &wanted.streets.0, &fitted.streets.0, &wanted.streets.tolerances());
    if let Some(it) = wanted.buildings {
        all.extend(rows(&BuildingMeasures::NAMES, &it.values(), &fitted.buildings.values(), &it.tolerances()));
    }
    all
}

fn as_json(rows: &[Comparison], area_km2: f64) -> String {
    let column = |value: fn(&Comparison) -> f64| -> Map<String, Value> {
        rows.iter().map(|row| (row.name.into(), value(row).into())).collect()
    };
    let missed: Vec<&str> = rows.iter().filter(|row| row.is_missed()).map(|row| row.name).collect();
    let (wanted, got, tolerance) = (column(|row| row.wanted), column(|row| row.got), column(|row| row.tolerance));
    json!({"wanted": wanted, "got": got, "tolerance": tolerance, "missed": missed, "area_km2": area_km2}).to_string()
}
