//! Which biomes a place leans to: by noise and relief in a made-up world, and by its place on Earth around a map.

use super::Terrain;
use super::region::Region;
use crate::config::Biome;
use crate::geom::{Point, smoothstep};
use crate::noise::perlin;

/// How much a place is like each biome but plains, from 0 to 1. Each changes smoothly from place to place.
pub(super) struct Climate {
    pub forest: f64,
    pub desert: f64,
    pub mountains: f64,
    pub snow: f64,
}

/// Where on Earth a map lies.
#[derive(Debug, Clone, Copy)]
pub(super) struct Locale {
    pub region: Region,
    tree_line_m: f64,
}

impl Locale {
    /// From a longitude and a latitude.
    pub fn at(place: Point) -> Self {
        /// The tree line is this high in the subtropics, and falls evenly to the sea between these latitudes.
        const HIGHEST_TREE_LINE_M: f64 = 3800.0;
        const LATITUDES: [f64; 2] = [28.0, 72.0];
        let share = (LATITUDES[1] - place.y.abs()) / (LATITUDES[1] - LATITUDES[0]);
        Self { region: Region::at(place.y, place.x), tree_line_m: HIGHEST_TREE_LINE_M * share.min(1.0) }
    }

    fn climate(self, woodedness: f64, height: f64) -> Climate {
        const SUBALPINE_M: f64 = 600.0;
        const ALPINE_M: [f64; 2] = [500.0, 900.0];
        let (forest, desert) = match self.region {
            Region::Nordic => (0.8 + 0.2 * woodedness, 0.0),
            Region::Desert => (0.0, 1.0),
            Region::Mediterranean => (0.15 + 0.25 * woodedness, 0.14),
            _ => (0.1 + 0.4 * woodedness, 0.0),
        };
        let above_trees = height - self.tree_line_m;
        let (mountains, snow) =
            (smoothstep(-SUBALPINE_M, 0.0, above_trees), smoothstep(ALPINE_M[0], ALPINE_M[1], above_trees));
        Climate { forest, desert, mountains, snow }
    }
}

impl Terrain {
    /// That of the config's map.
    pub(crate) fn region(&self) -> Option<Region> {
        self.locale.map(|locale| locale.region)
    }

    pub(super) fn climate(&self, point: Point, height: f64) -> Climate {
        if let Some(only) = self.biomes.only {
            let share = |biome: Biome| f64::from(only == biome);
            return Climate {
                forest: share(Biome::Forest),
                desert: share(Biome::Desert),
                mountains: share(Biome::Mountains),
                snow: share(Biome::Snow),
            };
        }
        let noise = |layer: u64| perlin(self.seed.numbered(layer), point / self.biomes.size + 0.5);
        // The origin is temperate, since that is where towns are put.
        let (warmth, wetness) = (noise(3) * smoothstep(0.5, 1.5, point.length() / self.biomes.size), noise(4));
        let forest = smoothstep(-0.05, 0.4, wetness);
        if let Some(locale) = self.locale {
            return locale.climate(forest, height);
        }
        let base = self.sea_level().unwrap_or(self.range.0);
        let (altitude, relief) = (height - base, self.range.1 - base);
        let above = |line: f64| smoothstep(0.8 * line, 1.2 * line, altitude);
        Climate {
            forest,
            desert: smoothstep(0.05, 0.45, warmth - 0.35 * wetness),
            mountains: above((0.3 * relief).max(200.0)),
            snow: above((0.56 * relief).max(330.0)).max(smoothstep(-0.2, -0.6, warmth)),
        }
    }
}
