//! Facades' materials: one for each, or an atlas of those that best stand for all in the city's shells.

use super::{Key, Row};
use crate::config::{Glazing, Pattern};
use crate::construction::{as_drawn, farmhouse_facings};
use crate::export::assembly::bake::facade::{self, BAY_TEXELS, COARSE_BAY_TEXELS, DISTINCT_BAYS, Facade};
use crate::export::assembly::bake::lamps::{LAMP_BAYS, Tenant};
use crate::export::assembly::bake::{HEADROOM, Rows};
use crate::export::assembly::{Pbr, Picture};
use crate::mesh::{Colour, TextureStack, linear};
use crate::shell::exterior::{Doors, Facing, Shell, Windows};
use crate::world::World;
use glam::Vec3;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A page of this many is under 8,192 texels high.
const PAGE_ROWS: usize = 56;
const MOST_PAGES: usize = 3;
/// Of a larger city, only so many buildings are looked at.
const MOST_SURVEYED: usize = 3_000;
/// A facade that differs from a row by less than this gets none of its own.
const UNSEEN: f32 = 0.15;

pub const ONLY_ROW: Row = Row { rows: Rows { count: 1, height: BAY_TEXELS }, number: 0, shuffle: None };

/// Whether it is just a pattern, and needs no picture of its own.
pub fn is_bare(facing: &Facing) -> bool {
    facing.is_blank() && !facing.pattern.is_framing()
}

/// The width of the pictures of a facade that has its own. Some engines cannot scale one map against another, so all
/// are as wide as the lamps need, which is little for the short walls of homes and shops.
pub fn bays_alone(facade: Facade) -> u32 {
    if facade.tenant() == Tenant::Office && !facade.is_blank() { LAMP_BAYS } else { 2 * DISTINCT_BAYS }
}

/// The gloss and the glow of a picture's rows, each of some bays.
pub fn window_maps(patterns: &TextureStack, facades: &[Facade], bays: [u32; 2]) -> [Option<Arc<Picture>>; 2] {
    let rows = Rows { count: facades.len() as u32, height: COARSE_BAY_TEXELS };
    let finish = Some(rows.paint(|row| facade::finish(facades[row], bays[0])).png().into());
    if facades.iter().all(|it| it.is_blank()) {
        return [finish, None];
    }
    [finish, Some(rows.paint(|row| facade::emissive(patterns, facades[row], bays[1])).png().into())]
}

fn pbr(name: String, albedo: Picture, [finish, emissive]: [Option<Arc<Picture>>; 2]) -> Pbr {
    let emission = [f32::from(emissive.is_some()); 3];
    Pbr {
        name,
        roughness: 1.0,
        metallic: 1.0,
        albedo: Some(albedo.into()),
        finish,
        emission,
        emissive,
        ..Pbr::default()
    }
}

pub fn alone(patterns: &TextureStack, facade: Facade, windows: [Option<Arc<Picture>>; 2]) -> Pbr {
    let albedo = ONLY_ROW.rows.paint(|_| facade::albedo(patterns, facade, bays_alone(facade), 1.0)).encoded(true);
    pbr(format!("facade-{}", facade.pattern().name()), albedo, windows)
}

/// A facade, with what it is compared by.
#[derive(Clone, Copy)]
struct Sample {
    facade: Facade,
    log_colour: Vec3,
    /// Its row is painted brighter, as the colours of vertices can only darken it.
    log_gain: f32,
}

impl Sample {
    fn new(facade: Facade) -> Self {
        const LIGHTEST: f32 = 0.9;
        const DARKEST: f32 = 0.004;
        let colour = linear(facade.colour).max(Vec3::splat(DARKEST));
        Self {
            facade,
            log_colour: colour.map(libm::logf),
            log_gain: libm::logf((LIGHTEST / colour.max_element()).clamp(1.0, HEADROOM)),
        }
    }

    /// How wrong it would look, drawn with another's row and tinted to its own colour. At about 1 that starts to show.
    fn error(&self, row: &Self) -> f32 {
        let (own, other) = (self.facade, row.facade);
        let apart = |a: [u8; 3], b: [u8; 3]| (0..3).map(|i| f32::from(a[i].abs_diff(b[i]))).sum::<f32>() / 255.0;
        let pattern = match [own.pattern(), other.pattern()] {
            [a, b] if a == b => 0.0,
            [a, b] if a.is_framing() || b.is_framing() => 20.0,
            _ => 5.0,
        };
        let windows = match [own.glazing(), other.glazing()] {
            _ if own.is_blank() != other.is_blank() => 100.0,
            [a, b] if a == b => 0.0,
            [a, b] if a.is_sash() && b.is_sash() => 5.0,
            _ => 20.0,
        };
        // A tint puts the wall's colour right, unless that is too light for it, but it stains frames and shutters too.
        let tint = self.log_colour - row.log_colour;
        let too_light = (tint.max_element() - row.log_gain).max(0.0);
        let stain = tint.abs().max_element() + 2.0 * (tint.max_element() - tint.min_element());
        let colour = 12.0 * too_light + stain * if own.is_blank() { 0.1 } else { 1.0 };
        pattern + windows + colour + 12.0 * apart(own.windows, other.windows) + 5.0 * apart(own.paint, other.paint)
    }
}

/// It depends on the plan alone, so every tile has the same.
pub struct FacadeAtlas {
    rows: Vec<Sample>,
}

impl FacadeAtlas {
    /// Takes, again and again, the facade that the rows so far serve worst.
    pub fn of(world: &World) -> Self {
        let mut waiting: Vec<(Sample, f32, f32)> =
            survey(world).into_iter().map(|(facade, bays)| (Sample::new(facade), (bays as f32).sqrt(), 1e3)).collect();
        let mut rows: Vec<Sample> = Vec::new();
        while rows.len() < MOST_PAGES * PAGE_ROWS
            && let Some(&(worst, ..)) = waiting.iter().max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)))
        {
            waiting.iter_mut().for_each(|(sample, _, error)| *error = error.min(sample.error(&worst)));
            waiting.retain(|&(_, _, error)| error > UNSEEN);
            rows.push(worst);
        }
        // From afar, neighbours blur into each other.
        rows.sort_by(|a, b| a.log_colour.element_sum().total_cmp(&b.log_colour.element_sum()));
        Self { rows }
    }

    fn rows_of(&self, page: usize) -> (&[Sample], Rows) {
        let samples = &self.rows[page * PAGE_ROWS..self.rows.len().min((page + 1) * PAGE_ROWS)];
        (samples, Rows { count: samples.len() as u32, height: BAY_TEXELS })
    }

    /// The material and row that serve a facade best, and the colour for its vertices.
    pub fn nearest(&self, facade: Facade) -> (Key, Row, Vec3) {
        let own = Sample::new(facade);
        let errors = self.rows.iter().map(|row| own.error(row)).enumerate();
        let best = errors.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place);
        let (page, number, row) = (best / PAGE_ROWS, (best % PAGE_ROWS) as u32, &self.rows[best]);
        let tint = (own.log_colour - row.log_colour - row.log_gain).map(libm::expf);
        // One that is too light for its row keeps its hue.
        let colour = tint / tint.max_element().max(1.0);
        (Key::FacadePage(page), Row { rows: self.rows_of(page).1, number, shuffle: None }, colour)
    }

    pub fn page(&self, patterns: &TextureStack, page: usize) -> Pbr {
        let (samples, rows) = self.rows_of(page);
        let colours = |it: Sample| facade::albedo(patterns, it.facade, DISTINCT_BAYS, libm::expf(it.log_gain));
        let albedo = rows.paint(|row| colours(samples[row]));
        let facades = Vec::from_iter(samples.iter().map(|it| it.facade));
        let windows = window_maps(patterns, &facades, [DISTINCT_BAYS, LAMP_BAYS]);
        Pbr {
            albedo_repeats: Some((LAMP_BAYS / DISTINCT_BAYS) as f32),
            ..pbr("facades".into(), albedo.encoded(true), windows)
        }
    }
}

/// How many bays have each facade.
fn survey(world: &World) -> BTreeMap<Facade, u32> {
    let buildings = &world.plan().buildings;
    let surveyed = buildings.par_iter().step_by(buildings.len().div_ceil(MOST_SURVEYED).max(1));
    let facings = surveyed.flat_map_iter(|building| facings_of(&Shell::of(building, world.city(), Doors::All)));
    let mut bays = BTreeMap::new();
    for (facing, count) in facings.collect::<Vec<_>>() {
        if let Some(facade) = facade_of(facing) {
            *bays.entry(facade).or_default() += count;
        }
    }
    // No shell has these walls, and to count them would be to lay out the whole countryside.
    const UNCOUNTED_BAYS: u32 = 60;
    for facade in farmhouse_facings(world.city()).into_iter().chain(dormer_facings()).filter_map(facade_of) {
        let count: &mut u32 = bays.entry(facade).or_default();
        *count = UNCOUNTED_BAYS.max(*count);
    }
    bays
}

/// None if it needs no row.
fn facade_of(facing: Facing) -> Option<Facade> {
    let facing = as_drawn(facing);
    if is_bare(&facing) { None } else { Some(Facade::of(&facing)) }
}

fn facings_of(shell: &Shell) -> Vec<(Facing, u32)> {
    let panels = shell.volumes.iter().flat_map(|volume| &volume.walls).flat_map(|wall| &wall.panels);
    panels.map(|panel| (panel.facing, panel.bays.len() as u32 * panel.row.floors.1)).collect()
}

/// In a pale colour, which a tint turns into most others.
fn dormer_facings() -> [Facing; 4] {
    let window = Windows::new(0.6, 0.18, 0.86, Glazing::Sash);
    [Pattern::Plaster, Pattern::Brick, Pattern::Ashlar, Pattern::Boards]
        .map(|pattern| Facing::new(pattern, Colour(0xD0C8BC), window, 0))
}
