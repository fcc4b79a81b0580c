//! The ranges of the values under `terrain`.

use super::{Checker, HEIGHTS, LENGTHS, Range, SHARES, WORLD_REACH_M};
use crate::config::{Heights, TerrainSpec};
use crate::geom::{Point, line};

const DENSITIES: Range = 0.0..=10.0;
const LONGEST_RIVERS_KM: f64 = 1000.0;

impl Checker {
    pub(super) fn terrain(&mut self, terrain: &TerrainSpec) {
        self.optional("sea_level", terrain.sea_level, HEIGHTS);
        self.inside("heights", |this| this.heights(&terrain.heights));
        self.optional("lakes.density", terrain.lakes.map(|lakes| lakes.density), DENSITIES);
        self.optional("caves.density", terrain.caves.map(|caves| caves.density), DENSITIES);
        self.number("biomes.size", terrain.biomes.size, 100.0..=WORLD_REACH_M);
        let Some(rivers) = &terrain.rivers else { return };
        self.number("rivers.density", rivers.density, DENSITIES);
        let mut kilometres = 0.0;
        for (i, path) in rivers.paths.iter().enumerate() {
            let length = line::length(&path.points.iter().copied().map(Point::from).collect::<Vec<_>>());
            kilometres += length / 1000.0;
            self.inside(&format!("rivers.paths[{i}]"), |this| {
                this.points(&path.points, 2);
                this.number("width", path.width, 1.0..=1000.0);
                if length < 1.0 && path.points.len() > 1 {
                    this.fault("points", "must run at least 1 m, from source to mouth".into());
                }
            });
        }
        if kilometres > LONGEST_RIVERS_KM && self.problems.is_empty() {
            self.fault("rivers.paths", format!("run {kilometres:.0} km; the limit is {LONGEST_RIVERS_KM} km in all"));
        }
    }

    fn heights(&mut self, heights: &Heights) {
        match heights {
            Heights::Flat { height } => self.number("height", *height, HEIGHTS),
            Heights::Perlin { range, wavelength, octaves, persistence, .. } => {
                self.span("range", *range, HEIGHTS);
                self.number("wavelength", *wavelength, LENGTHS);
                self.number("octaves", (*octaves).into(), 1.0..=12.0);
                self.number("persistence", *persistence, SHARES);
            }
            Heights::Random { range, cell_size, .. } => {
                self.span("range", *range, HEIGHTS);
                self.number("cell_size", *cell_size, LENGTHS);
            }
            Heights::Image { cell_size, range, .. } | Heights::Raw { cell_size, range, .. } => {
                self.optional("cell_size", *cell_size, 0.01..=WORLD_REACH_M);
                range.iter().for_each(|&range| self.span("range", range, HEIGHTS));
                if let Heights::Raw { size: Some(size), .. } = heights
                    && [size.0, size.1].iter().any(|side| side.fract() > 0.0 || !(1.0..=16_385.0).contains(side))
                {
                    self.fault("size", "must be `(columns, rows)`, each a whole number from 1 to 16385".into());
                }
            }
            Heights::Sum { layers, scale } => {
                self.number("scale", *scale, -1000.0..=1000.0);
                if layers.len() > 64 {
                    self.fault("layers", format!("has {} layers; the limit is 64", layers.len()));
                }
                for (i, layer) in layers.iter().enumerate() {
                    self.inside(&format!("layers[{i}]"), |this| this.heights(layer));
                }
            }
            Heights::Shape { area, height, margin, .. } => {
                self.area(area, "");
                self.number("height", *height, HEIGHTS);
                self.number("margin", *margin, 0.0..=WORLD_REACH_M);
            }
            Heights::Curve { points, .. } => {
                for (i, &(from, to)) in points.iter().enumerate() {
                    [from, to].into_iter().for_each(|height| self.number(&format!("points[{i}]"), height, HEIGHTS));
                }
                if points.windows(2).any(|pair| pair[0].0 >= pair[1].0) {
                    self.fault("points", "must be `(in, out)` pairs in rising order of `in`".into());
                }
            }
            Heights::Valleys { .. } => {}
            Heights::FlattenBorder { size, margin, height, .. } => {
                self.size(*size);
                self.number("margin", *margin, 0.0..=WORLD_REACH_M);
                self.number("height", *height, HEIGHTS);
            }
        }
        if let Heights::Shape { of, .. }
        | Heights::Curve { of, .. }
        | Heights::Valleys { of }
        | Heights::FlattenBorder { of, .. } = heights
        {
            self.inside("of", |this| this.heights(of));
        }
    }
}
