//! The plans of churches and other public buildings: large rooms, some of them several floors high, with galleries.
//!
//! A plan is laid out in its design's frame, whose y runs from the front to the back. Heights are from the ground floor.

mod any_outline;
mod castle;
mod church;
mod claims;
mod draft;
mod galleries;
mod lighthouse;
mod market_hall;
mod range;
mod spiral;
mod stadium;
mod station;
mod town_hall;
mod vaults;

use super::Frame;
use crate::city::landmark::{Design, Landmark, Manner, Part};
use crate::config::LandmarkKind;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon};
use crate::shell::landmark::{Civic, rectangle};
use crate::shell::{Brief, Head, Interior};
use draft::Draft;

/// The thickness of a landmark's outer walls.
const WALL_M: f64 = 0.4;
/// Beyond any plan.
const FAR_M: f64 = 1000.0;

/// There is none if its outline has no room for a hall and its stairs, or if its door would not lead in.
pub fn plan(brief: &Brief) -> Option<Interior> {
    lay_out(brief).filter(|interior| interior.floors[0].doorways.iter().any(|doorway| doorway.other.is_none()))
}

fn lay_out(brief: &Brief) -> Option<Interior> {
    match brief.civic.as_deref()? {
        Civic::Landmark(landmark) => {
            let (design, mut draft) = (&landmark.design, Draft::new(brief, frame(landmark), head(&landmark.design)));
            let is_modern = design.manner == Manner::Modern;
            match design.kind {
                LandmarkKind::Church if is_modern => church::plan_modern(&mut draft, design),
                LandmarkKind::Church => church::plan(&mut draft, design),
                LandmarkKind::TownHall if !is_modern => town_hall::plan(&mut draft, design),
                LandmarkKind::TownHall | LandmarkKind::School => range::plan(&mut draft, design),
                LandmarkKind::Station => station::plan(&mut draft, design),
                LandmarkKind::MarketHall => market_hall::plan(&mut draft, design),
                LandmarkKind::Castle => castle::plan(&mut draft, design),
                LandmarkKind::Lighthouse => lighthouse::plan(&mut draft, design),
                LandmarkKind::Stadium => stadium::plan(&mut draft, design),
            }?;
            Some(draft.finish())
        }
        Civic::Mapped(landmark, parts) => any_outline::plan_mapped(brief, landmark, parts),
        Civic::Crowned(crown) => any_outline::plan_crowned(brief, *crown),
    }
}

fn frame(landmark: &Landmark) -> Frame {
    Frame { origin: landmark.origin, x: landmark.axis, y: landmark.axis.perp() }
}

fn head(design: &Design) -> Head {
    if design.manner == Manner::Modern { Head::Flat } else { design.head() }
}

/// What lies within the outer walls of some parts together.
fn inside<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Vec<Polygon> {
    boolean::offset(&boolean::union(parts.into_iter().map(|part| part.outline(0.0))), -WALL_M, Corner::Sharp)
}

/// What a region has between two values of x and two of y.
fn cut(region: &[Polygon], across: [f64; 2], depths: [f64; 2]) -> Vec<Polygon> {
    boolean::intersection(boolean::rings(region), [rectangle(across, depths)])
}

/// The largest piece of a region, without what is too narrow to walk in.
fn largest(region: &[Polygon]) -> Option<Polygon> {
    const NARROWEST_M: f64 = 0.92;
    let core = boolean::offset(region, -NARROWEST_M / 2.0, Corner::Sharp);
    let grown = boolean::offset(&core, NARROWEST_M / 2.0 + 0.002, Corner::Sharp);
    let pieces = boolean::intersection(boolean::rings(region), boolean::rings(&grown));
    pieces.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())).map(|piece| piece.simplified(0.003))
}

/// From one value to another in equal steps of about `spacing`, with both ends.
fn divided([from, to]: [f64; 2], spacing: f64) -> Vec<f64> {
    let count = ((to - from).abs() / spacing).round().max(1.0);
    (0..=count as u32).map(|i| from + (to - from) * f64::from(i) / count).collect()
}

/// The ends of a stretch, and those of some lines that lie well between them.
fn bounded(lines: impl IntoIterator<Item = f64>, [from, to]: [f64; 2]) -> Vec<f64> {
    const NARROWEST_BAY_M: f64 = 2.0;
    let mut kept: Vec<f64> =
        lines.into_iter().filter(|&it| it > from + NARROWEST_BAY_M && it < to - NARROWEST_BAY_M).collect();
    kept.extend([from, to]);
    kept.sort_by(f64::total_cmp);
    kept
}

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}
