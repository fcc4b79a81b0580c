//! Signals that keep time with the traffic: a part for each lens, which shows while that is lit.

use super::keyframes::presence;
use super::recording::moments;
use crate::construction::{Cell, Signal, furniture_name};
use crate::export::assembly::streets::prop;
use crate::export::assembly::{Job, Part};
use crate::roads::Aspect;
use serde_json::json;

/// Who each of a signal's heads is for.
const HEADS: [&str; 2] = ["vehicle", "person"];

/// Those of a cell whose name is `square`.
pub fn lenses(job: &Job, cell: &Cell, square: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    for (number, mast) in cell.furniture.iter().enumerate().filter(|(_, it)| job.owns(it.at.truncate())) {
        if let Some(signal) = cell.signals.iter().find(|signal| signal.post.is_same_as(mast)) {
            let name = furniture_name(mast, square, number);
            parts.extend((0..HEADS.len()).flat_map(|head| of_head(job, cell, signal, head, &name)));
        }
    }
    parts
}

/// A lens that is never lit has no part.
fn of_head(job: &Job, cell: &Cell, signal: &Signal, head: usize, mast: &str) -> Vec<Part> {
    let mut changes = Vec::from_iter(moments(job.options.seconds).map(|at| (at, signal.aspects(at)[head])));
    changes.dedup_by_key(|(_, aspect)| *aspect);
    let part = |(aspect, colour): (Aspect, &str)| {
        let &(first_lit, _) = changes.iter().find(|(_, it)| *it == aspect)?;
        let lens = job.world.city().lit_lenses(signal, first_lit)[head];
        let shows = changes.iter().map(|&(at, it)| (at as f32, it == aspect));
        Some(Part {
            properties: json!({"kind": "lens", "for": HEADS[head], "colour": colour}),
            scale: if first_lit == 0.0 { lens.scale } else { 0.0 },
            channels: Vec::from_iter(presence(shows, lens.scale)),
            ..prop(job, cell, &lens, format!("{mast}-{}-{colour}", HEADS[head]))?
        })
    };
    [(Aspect::Red, "red"), (Aspect::Amber, "amber"), (Aspect::Green, "green")].into_iter().filter_map(part).collect()
}
