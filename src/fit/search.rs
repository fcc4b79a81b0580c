//! Turns a design's settings until its streets measure right: Levenberg and Marquardt's method, within bounds, with
//! differences taken over wide steps because the measures are noisy.

use super::design::{Design, SETTINGS, Setting};
use super::layout::Layout;
use super::measures::StreetMeasures;
use crate::city::{Measures, districts_network};
use crate::error::Result;
use rayon::prelude::*;

/// In tolerances. The search stops once no measure is farther off than this.
const GOOD_ENOUGH: f64 = 0.4;
/// A start that ends farther off than this is followed by the next.
const ACCEPTABLE: f64 = 0.7;
const ROUNDS_FOR_A_START: usize = 4;
/// How many streets may be laid out in all the trials of a sample town, and in those of the whole one.
const SAMPLE_BUDGET: usize = 400_000;
const WHOLE_BUDGET: usize = 160_000;
/// What a trial costs at the least, in streets.
const LEAST_COST: usize = 1500;
/// What a change of one `Setting::step` costs, beside the square of an error of one tolerance.
const DAMPINGS: [f64; 3] = [0.02, 0.2, 1.5];

/// The change of each error for one `Setting::step` of each setting.
type Jacobian = [[f64; 6]; SETTINGS.len()];

#[derive(Clone)]
struct Trial {
    design: Design,
    /// In tolerances.
    errors: [f64; 6],
    streets: usize,
}

impl Trial {
    fn of(design: Design, wanted: StreetMeasures) -> Result<Self> {
        let network = districts_network(&design.config()?)?;
        let links: Vec<_> = network.edges.iter().map(|edge| ([edge.from, edge.to], edge.length())).collect();
        let errors = wanted.errors(Measures::of_graph(&network.nodes, &links, |_| true).into());
        Ok(Self { design, errors, streets: links.len() })
    }

    fn worst(&self) -> f64 {
        self.errors.iter().fold(0.0, |worst, error| error.abs().max(worst))
    }

    /// The fourth power gives up a little on five measures to bring the sixth within its tolerance.
    fn loss(&self) -> f64 {
        self.errors.iter().map(|error| error * error * (1.0 + error * error)).sum()
    }
}

struct Search<'a> {
    wanted: StreetMeasures,
    /// Streets laid out so far.
    spent: usize,
    progress: &'a dyn Fn(f64),
}

/// Searches on a town of the first area, and then corrects for the second. `progress` is told the share that is done.
pub fn streets(wanted: StreetMeasures, seed: u64, areas_km2: [f64; 2], progress: &dyn Fn(f64)) -> Result<Design> {
    let mut search = Search { wanted, spent: 0, progress };
    let starts = starts(wanted, seed, areas_km2[0]);
    let mut best = search.descend(Trial::of(starts[0].clone(), wanted)?);
    for start in &starts[1..] {
        if best.0.worst() > ACCEPTABLE && search.spent < SAMPLE_BUDGET {
            let other = search.descend(Trial::of(start.clone(), wanted)?);
            if other.0.loss() < best.0.loss() {
                best = other;
            }
        }
    }
    let (sample, jacobian) = best;
    search.spent = SAMPLE_BUDGET;
    let whole = Trial::of(Design { area_km2: areas_km2[1], ..sample.design }, wanted)?;
    Ok(search.polish(whole, &jacobian).design)
}

impl Search<'_> {
    /// A design that cannot be planned has no trial.
    fn try_all(&mut self, designs: Vec<Design>) -> Vec<Option<Trial>> {
        let wanted = self.wanted;
        let trials: Vec<_> = designs.into_par_iter().map(|design| Trial::of(design, wanted).ok()).collect();
        self.spent += trials.iter().map(|it| it.as_ref().map_or(0, |it| it.streets).max(LEAST_COST)).sum::<usize>();
        (self.progress)((self.spent as f64 / (SAMPLE_BUDGET + WHOLE_BUDGET) as f64).min(1.0));
        trials
    }

    fn descend(&mut self, mut best: Trial) -> (Trial, Jacobian) {
        let mut jacobian = Jacobian::default();
        for round in 0..ROUNDS_FOR_A_START {
            let probes = self.try_all(SETTINGS.map(|setting| probe(&best.design, setting, round)).to_vec());
            for (setting, probe) in SETTINGS.into_iter().zip(&probes) {
                let Some(probe) = probe else { continue };
                let steps = (probe.design.get(setting) - best.design.get(setting)) / setting.step();
                jacobian[setting as usize] = std::array::from_fn(|i| (probe.errors[i] - best.errors[i]) / steps);
            }
            let trials = self.try_all(DAMPINGS.map(|damping| stepped(&best, &jacobian, damping)).to_vec());
            best = least_loss(best, trials.into_iter().chain(probes));
            if best.worst() < GOOD_ENOUGH || self.spent > SAMPLE_BUDGET {
                break;
            }
        }
        (best, jacobian)
    }

    /// Steps on from each trial, better or not, since noise would hold it at one that was only lucky.
    fn polish(&mut self, mut best: Trial, jacobian: &Jacobian) -> Trial {
        const MOST_TRIALS: usize = 16;
        let mut last = best.clone();
        for damping in DAMPINGS[1..].iter().cycle().take(MOST_TRIALS) {
            let is_spent = self.spent + best.streets > SAMPLE_BUDGET + WHOLE_BUDGET;
            if best.worst() < if is_spent { 1.0 } else { GOOD_ENOUGH } || self.spent > SAMPLE_BUDGET + 2 * WHOLE_BUDGET
            {
                break;
            }
            let Some(trial) = self.try_all(vec![stepped(&last, jacobian, *damping)]).pop().flatten() else { break };
            last = trial.clone();
            best = least_loss(best, [Some(trial)]);
        }
        best
    }
}

/// One that is within all tolerances comes before any that is not.
fn least_loss(first: Trial, others: impl IntoIterator<Item = Option<Trial>>) -> Trial {
    let rank = |trial: &Trial| (trial.worst() > 1.0, trial.loss());
    others.into_iter().flatten().fold(first, |best, trial| if rank(&trial) < rank(&best) { trial } else { best })
}

/// With one setting a step away: up in even rounds and down in odd ones, where its range allows.
fn probe(design: &Design, setting: Setting, round: usize) -> Design {
    let ([least, most], value) = (setting.range(), design.get(setting));
    let step = if round.is_multiple_of(2) { setting.step() } else { -setting.step() };
    let mut probe = design.clone();
    let moved = if (least..=most).contains(&(value + step)) { value + step } else { value - step };
    probe.settings[setting as usize] = design.nearest(setting, moved);
    probe
}

/// The design at which a linear model of the errors is least, found by coordinate descent.
fn stepped(from: &Trial, jacobian: &Jacobian, damping: f64) -> Design {
    const SWEEPS: usize = 300;
    let (mut design, mut errors) = (from.design.clone(), from.errors);
    for sweep in 0..SWEEPS {
        let weights = errors.map(|error| 1.0 + (error * error).min(4.0));
        for (setting, slopes) in SETTINGS.into_iter().zip(jacobian) {
            let (value, [least, most]) = (design.get(setting), setting.range());
            let taken = (value - from.design.get(setting)) / setting.step();
            let gradient = damping * taken + (0..6).map(|i| weights[i] * slopes[i] * errors[i]).sum::<f64>();
            let curvature = damping + (0..6).map(|i| weights[i] * slopes[i] * slopes[i]).sum::<f64>();
            // Districts come whole. Half way, their number is rounded, and the other settings make up for it.
            let next = match setting {
                Setting::Grids if 2 * sweep >= SWEEPS => design.nearest(setting, value),
                _ => (value - 0.5 * gradient / curvature * setting.step()).clamp(least, most),
            };
            (0..6).for_each(|i| errors[i] += slopes[i] * (next - value) / setting.step());
            design.settings[setting as usize] = next;
        }
    }
    design
}

/// Rules of thumb for the settings, with each choice that the search cannot make by degrees. The likeliest is first.
fn starts(wanted: StreetMeasures, seed: u64, area_km2: f64) -> Vec<Design> {
    /// With more dead ends than this, streets had better run out at the edge too.
    const MOST_INNER_DEAD_ENDS: f64 = 0.3;
    const FEWEST_STREETS_ACROSS_NINE: f64 = 20.0;
    let [order, median, circuity, _, dead_ends, four_ways] = wanted.0;
    // The shares of four-ways that lanes and grids usually have, with this many dead ends.
    let (in_lanes, in_grids) = ((0.26 - 0.35 * dead_ends).max(0.05), (0.65 - dead_ends).max(0.2));
    let grids = ((four_ways - in_lanes) / (in_grids - in_lanes)).max(1.3 * order - 0.25).clamp(0.0, 1.0);
    let crescents = (3.0 * (circuity - 1.08)).clamp(0.0, 1.0);
    let spacing = median
        * (1.3 * crescents + 1.15 - 0.1 * grids + 0.25 * dead_ends + 2.5 * (dead_ends - MOST_INNER_DEAD_ENDS).max(0.0));
    let guess = |setting: Setting| match setting {
        Setting::Spacing => libm::log(spacing),
        Setting::Grids => grids,
        Setting::Turning => (libm::pow(9.0, (1.0 - order).sqrt()) - 1.0) / 8.0 - order * (1.0 - grids),
        Setting::DeadEnds => dead_ends * (0.85 + 1.5 * dead_ends),
        Setting::Omit => (circuity - 1.01).min(0.08),
        Setting::Crossings => 1.1 * four_ways / in_lanes - 0.4,
        Setting::Bend => (20.0 * (circuity - 1.01)).min(0.7) * (1.0 - order),
        Setting::Winding => (2.5 * (circuity - 1.045)).min(0.3),
        Setting::Crescents => crescents,
    };
    let start = |has_nine: bool, has_even_gaps: bool, has_open_edge: bool| {
        let layout = Layout { has_nine, irregularity: (1.4 - 2.0 * order).clamp(0.0, 1.0) };
        let (has_narrow_streets, settings) = (Design::is_close(spacing / (1.0 + 1.3 * crescents)), Default::default());
        let blank = Design {
            seed,
            area_km2,
            layout,
            has_even_gaps,
            has_open_edge,
            has_narrow_streets,
            settings,
            housing: None,
        };
        Design { settings: SETTINGS.map(|setting| blank.nearest(setting, guess(setting))), ..blank }
    };
    let has_nine = 1000.0 * area_km2.sqrt() > FEWEST_STREETS_ACROSS_NINE * median;
    let is_open = dead_ends > MOST_INNER_DEAD_ENDS;
    let mut starts = vec![start(has_nine, false, is_open)];
    if grids > 0.0 {
        starts.push(start(has_nine, true, is_open));
    }
    if dead_ends > 0.4 * MOST_INNER_DEAD_ENDS {
        starts.push(start(has_nine, false, !is_open));
    }
    starts.push(start(!has_nine, false, is_open));
    starts
}
