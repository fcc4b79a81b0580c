//! `cityloom simulate`.

use super::values::hour;
use super::{ConfigArgument, Loader, format_of, inputs, number_within, progress, report, warn};
use crate::error::{Error, Result};
use crate::export::{TRAFFIC_HEADER, write_traffic_rows};
use crate::files::{Inputs, write_atomically};
use crate::traffic::{Demand, Traffic};
use crate::world::World;
use std::io::Write;
use std::path::PathBuf;

const LONGEST_S: f64 = 86_400.0;
const SHORTEST_EVERY_S: f64 = 0.01;
/// In one file.
const MOST_MOMENTS: f64 = 200_000.0;

#[derive(clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    source: ConfigArgument,
    /// How long to run, up to a day
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number_within(text, 0.0, LONGEST_S))]
    seconds: f64,
    /// The time of day at second 0, such as 8.5 or 8:30 [default: the config's]
    #[arg(long, value_name = "HOURS", allow_negative_numbers = true, value_parser = hour)]
    time: Option<f64>,
    /// The seconds from one moment's rows to the next
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true, value_parser = |text: &str| number_within(text, SHORTEST_EVERY_S, LONGEST_S))]
    every: f64,
    /// The .csv to write, with a row for each vehicle and person at each moment
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize, Default)]
struct Report {
    seconds: f64,
    /// Means over the moments.
    vehicles: f64,
    people: f64,
    trips: u64,
    vehicle_trips: u64,
    walks: u64,
    abandoned: u64,
}

impl Simulate {
    pub fn run(self, loader: Loader) -> Result<()> {
        if self.seconds / self.every > MOST_MOMENTS {
            let least = self.seconds / MOST_MOMENTS;
            return Err(Error::Usage(format!(
                "--seconds {} with --every {} is over {MOST_MOMENTS} moments; give --every {least} or more",
                self.seconds, self.every
            )));
        }
        self.output.iter().try_for_each(|path| format_of(path, &["csv"]).map(drop))?;
        let config = loader.load(&self.source.config)?;
        self.output.iter().try_for_each(|path| Inputs::new(|| inputs::of_config(&config)).protect_from(path))?;
        let spinner = progress::spinner("planning");
        let world = World::new(&config)?;
        let demand = Demand::of(&config);
        let mut traffic = world.simulate(Demand { hour: self.time.unwrap_or(demand.hour), ..demand });
        drop(spinner);
        warn(&world.plan().warnings());
        let mut result = Report::default();
        match &self.output {
            Some(path) => write_atomically(path, |out| self.play(&mut traffic, Some(out)).map(|it| result = it))?,
            None => result = self.play(&mut traffic, None).map_err(|error| Error::Request(error.to_string()))?,
        }
        report(&result, self.json)
    }

    fn play(&self, traffic: &mut Traffic, mut out: Option<&mut dyn Write>) -> std::io::Result<Report> {
        // Forgives the rounding in such as 0.3 / 0.1.
        let moments = (self.seconds / self.every + 1e-6) as usize + 1;
        let (bar, mut vehicles, mut people) = (progress::bar("simulating", moments), 0, 0);
        out.iter_mut().try_for_each(|out| writeln!(out, "{TRAFFIC_HEADER}"))?;
        for moment in 0..moments {
            traffic.advance(moment as f64 * self.every - traffic.seconds());
            (vehicles, people) = (vehicles + traffic.vehicle_count(), people + traffic.people_count());
            out.iter_mut().try_for_each(|out| write_traffic_rows(traffic, *out))?;
            bar.inc(1);
        }
        traffic.advance(self.seconds - traffic.seconds());
        let tally = traffic.tally();
        Ok(Report {
            seconds: self.seconds,
            vehicles: vehicles as f64 / moments as f64,
            people: people as f64 / moments as f64,
            trips: tally.vehicle_trips + tally.walks,
            vehicle_trips: tally.vehicle_trips,
            walks: tally.walks,
            abandoned: tally.abandoned,
        })
    }
}
