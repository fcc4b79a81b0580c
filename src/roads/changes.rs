//! Where an edit changes what a street means, though the plan there is as it was.

use super::{Control, CrossSection, Flow, LaneUse, Roads, Turn};
use crate::config::StreetStyle;
use crate::geom::{Bounds, SpatialIndex};
use foldhash::HashMap;
use rayon::prelude::*;

/// How far from a street its signs, the numbers on its doors and its neighbours' arrows may be.
const INFLUENCE_M: f64 = 60.0;

/// What follows from a street's neighbours.
#[derive(PartialEq)]
struct Markings<'a> {
    style: &'a StreetStyle,
    section: &'a CrossSection,
    setbacks: [f64; 2],
    crossings: [[bool; 2]; 2],
    controls: [Option<Control>; 2],
    /// The cycle and offset of each end's signals, and the start, green and amber of its phases for cars and for walkers.
    timings: [Option<Vec<f64>>; 2],
    turns: Vec<Vec<Turn>>,
}

impl Roads {
    /// The areas to draw again, beside those in which the plan has `changed`.
    pub(crate) fn changes_since(&self, old: &Self, changed: &[Bounds]) -> Vec<Bounds> {
        let streets = &self.plan.streets;
        let bounds = |street: usize| Bounds::of(&streets[street].flat_points()).grown(streets[street].width);
        if (self.side(), self.plan.seed) != (old.side(), old.plan.seed) {
            return vec![self.plan.bounds().grown(crate::city::ANCHORAGE_REACH_M)];
        }
        let numbers: HashMap<&str, usize> = old.plan.streets.iter().enumerate().map(|(i, it)| (&*it.id, i)).collect();
        let kept = || streets.iter().enumerate().filter_map(|(now, it)| Some((now, *numbers.get(&*it.id)?)));
        let renamed = kept().filter(|&(now, before)| self.citywide(now) != old.citywide(before));
        let mut areas: Vec<Bounds> = renamed.map(|(now, _)| bounds(now).grown(INFLUENCE_M)).collect();

        let known = [changed, &areas].concat();
        let index = SpatialIndex::of_bounds(128.0, known.iter().copied());
        let restriped = |(now, before): (usize, usize)| {
            let (own, around) = (bounds(now), bounds(now).grown(INFLUENCE_M));
            let near: Vec<Bounds> =
                index.near(around).into_iter().map(|i| known[i]).filter(|it| it.meets(around)).collect();
            let is_covered = near.iter().any(|it| it.contains(own.min) && it.contains(own.max));
            // A road between districts takes its style from one that may be far off.
            let may_differ = !near.is_empty() || streets[now].class == crate::city::StreetClass::Road;
            (may_differ && !is_covered && self.markings(now) != old.markings(before)).then_some(own)
        };
        areas.par_extend(kept().collect::<Vec<_>>().into_par_iter().filter_map(restriped));
        areas
    }

    /// What is settled for all the streets together.
    fn citywide(&self, street: usize) -> (Flow, &[bool], &str, (u32, bool)) {
        let (flows, gazetteer) = (self.flows(), self.gazetteer());
        (
            flows.streets[street],
            &flows.turns_back[2 * street..][..2],
            gazetteer.name(street),
            gazetteer.numbering(street),
        )
    }

    fn markings(&self, street: usize) -> Markings<'_> {
        let layout = self.layout(street);
        let junctions = [0, 1].map(|end| self.junction(layout.node(end)));
        let timing = |end: usize| {
            let signals = junctions[end].signals.as_ref()?;
            let phases = [Some(layout.arm(end)), None].into_iter().filter_map(|arm| signals.phase(arm));
            Some(phases.flat_map(|it| [it.start, it.green, it.amber]).chain([signals.cycle, signals.offset]).collect())
        };
        let lanes =
            layout.section.strips_for(LaneUse::Driving).map(|(number, it)| (number, usize::from(it.is_forward)));
        Markings {
            style: layout.style,
            section: layout.section,
            setbacks: layout.setbacks,
            crossings: [layout.is_crossed, layout.has_zebra],
            controls: [0, 1].map(|end| junctions[end].control(layout.arm(end))),
            timings: [0, 1].map(timing),
            turns: lanes.map(|(strip, end)| junctions[end].turns_from(layout.arm(end), strip)).collect(),
        }
    }
}
