//! Finds a config of generated districts that measure like a given city.
//!
//! A `design` is a few settings that give a config's text. `search` turns them until the streets measure right, first
//! on a town just large enough to measure, and `housing` then does the same for the buildings.

mod design;
mod housing;
mod layout;
mod measures;
mod search;
mod source;

pub(crate) use housing::BuildingMeasures;
pub(crate) use measures::{MEASURE_NAMES, StreetMeasures};
pub(crate) use source::Wanted;

use crate::city::CityPlan;
use crate::config::Config;
use crate::error::Result;
use design::Design;

/// The units that `progress` counts to.
pub(crate) const PROGRESS_STEPS: usize = 100;
const LEAST_AREA_KM2: f64 = 9.0;
const LARGEST_DEFAULT_AREA_KM2: f64 = 100.0;
/// A town this many median streets across has a few thousand of them, which is enough for steady measures.
const STREETS_ACROSS: f64 = 32.0;

pub(crate) struct Fitted {
    /// The config.
    pub text: String,
    pub area_km2: f64,
    pub streets: StreetMeasures,
    pub buildings: BuildingMeasures,
}

/// The nearest config that was found, and what its whole plan measures. It depends on the arguments alone.
pub(crate) fn fit(wanted: &Wanted, area_km2: Option<f64>, seed: u64, progress: &dyn Fn(usize)) -> Result<Fitted> {
    let enough_km2 = (STREETS_ACROSS * wanted.streets.median_street_m() / 1000.0).powi(2);
    let area_km2 = area_km2.unwrap_or(enough_km2.clamp(LEAST_AREA_KM2, LARGEST_DEFAULT_AREA_KM2).ceil());
    let sample_km2 = area_km2.min(enough_km2.max(1.0));
    let mut design =
        search::streets(wanted.streets, seed, [sample_km2, area_km2], &|done| progress((80.0 * done) as usize))?;
    if let Some(buildings) = wanted.buildings {
        design.housing = Some(housing::fit(buildings, &Design { area_km2: sample_km2, ..design.clone() })?);
    }
    progress(90);
    let plan = design.plan()?;
    progress(PROGRESS_STEPS);
    let stats = plan.stats();
    let (streets, buildings) = (StreetMeasures::from(stats.measures), BuildingMeasures::of(&plan));
    Ok(Fitted {
        text: heading(wanted, streets, buildings) + &design.text(),
        area_km2: stats.area_km2,
        streets,
        buildings,
    })
}

impl Design {
    fn config(&self) -> Result<Config> {
        Config::parse("the fitted config", &self.text())
    }

    fn plan(&self) -> Result<CityPlan> {
        CityPlan::new(&self.config()?)
    }
}

fn heading(wanted: &Wanted, got: StreetMeasures, buildings: BuildingMeasures) -> String {
    // A name with a line break in it would end the comment.
    let name: String = wanted.name.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let mut lines = vec![format!("Generated districts, fitted to {name} by `cityloom fit`.")];
    if wanted.is_from_map {
        lines.push("Measured from map data © OpenStreetMap contributors, under the Open Database Licence.".into());
    }
    lines.push(format!("{:<20}{:>8}{:>9}", "", "wanted", "got"));
    let row = |name: &str, wanted: f64, got: f64| format!("  {name:<18}{wanted:>8.3}{got:>9.3}");
    lines.extend(MEASURE_NAMES.iter().enumerate().map(|(i, name)| row(name, wanted.streets.0[i], got.0[i])));
    if let Some(wanted) = wanted.buildings {
        let names = BuildingMeasures::NAMES.iter().enumerate();
        lines.extend(names.map(|(i, name)| row(name, wanted.values()[i], buildings.values()[i])));
    }
    lines.iter().map(|line| format!("// {line}\n")).collect()
}
