//! What grows in each parcel, and how that colours the ground.

use super::land::Land;
use crate::config::Biome;
use crate::geom::{Bounds, Point, Polygon, smoothstep};
use crate::mesh::Colour;
use crate::noise::{Seed, perlin};
use crate::terrain::{Block, Column};
use glam::IVec2;

/// One of an allotment's beds, with the path round it.
pub const BED_M: Point = Point::new(10.0, 6.0);
const LAWN: Colour = Colour(0x62903C);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crop {
    /// The garden of a cottage or a farm.
    Homestead,
    /// Grass and scattered trees at the edge of town.
    Garden,
    Allotments,
    Orchard,
    Vineyard,
    Pasture,
    Hay,
    Wheat,
    Stubble,
    Greens,
    Rapeseed,
    Ploughed,
    Vegetables,
    /// Half wild, at the countryside's outer edge.
    Rough,
    Wood,
}

/// Where a parcel lies.
#[derive(Clone, Copy)]
pub struct Situation {
    pub centre: Point,
    /// In metres, at its nearest.
    pub beyond_fringe: f64,
    pub is_by_water: bool,
}

impl Crop {
    /// None leaves the land wild.
    pub fn choose(land: &Land, situation: Situation, seed: Seed) -> Option<Self> {
        let Situation { centre, beyond_fringe, is_by_water } = situation;
        use Crop::*;
        let (biome, remoteness) = (land.terrain.biome(centre), land.remoteness(centre));
        let harshness = if biome == Biome::Desert { 4.0 } else { 1.0 };
        // Whole tongues of wild land come in, and single fields go out.
        let wildness = remoteness * harshness * (1.0 + 0.45 * land.noise("wild", centre, 650.0))
            + 0.35 * seed.named("wild").unit();
        if biome == Biome::Snow || remoteness > 1.0 || wildness > 1.08 {
            return None;
        }
        let gradient = land.gradient(centre);
        let is_sunny = gradient.length() > 0.1 && gradient.normalize().dot(land.sunward) < -0.35;
        let vines = if is_sunny { 1.0 + 7.0 * smoothstep(-0.3, 0.3, land.noise("vines", centre, 600.0)) } else { 0.0 };
        let grazing = 1.0 + 7.0 * smoothstep(-0.1, 0.5, land.noise("grazing", centre, 750.0));
        let woods = 0.5
            + 40.0 * smoothstep(0.22, 0.5, land.noise("woods", centre, 480.0))
            + 5.0 * smoothstep(4.0, 12.0, land.prominence(centre))
            + f64::from(biome == Biome::Forest);
        let plots = if gradient.length() < 0.12 { 1.0 } else { 0.0 };
        let shares: &[(Self, f64)] = if wildness > 0.92 {
            &[(Rough, 1.0)]
        } else if is_by_water && beyond_fringe > -30.0 {
            &[(Pasture, 6.0), (Hay, 3.0), (Wood, 0.7)]
        } else if beyond_fringe < -20.0 {
            &[(Garden, 6.0), (Orchard, 2.0), (Allotments, plots), (Pasture, 1.0), (Vineyard, vines / 5.0)]
        } else if beyond_fringe < 50.0 {
            &[
                (Garden, 0.7),
                (Orchard, 2.0),
                (Allotments, 0.5 * plots),
                (Pasture, 3.0),
                (Hay, 2.0),
                (Wheat, 1.5),
                (Vegetables, 0.7 * plots),
                (Vineyard, vines / 2.0),
                (Wood, woods),
            ]
        } else if biome == Biome::Mountains {
            &[(Pasture, 6.0), (Hay, 3.0), (Rough, 2.0), (Wood, woods)]
        } else if gradient.length() > 0.22 {
            &[(Pasture, 4.0), (Hay, 2.5), (Orchard, 1.5), (Stubble, 0.8), (Vineyard, vines), (Wood, woods + 1.0)]
        } else {
            &[
                (Wheat, 3.5),
                (Stubble, 2.0),
                (Greens, 2.5),
                (Ploughed, 1.2),
                (Rapeseed, 0.4),
                (Vegetables, 0.5),
                (Hay, 2.0),
                (Pasture, grazing),
                (Orchard, 0.35),
                (Vineyard, vines / 2.0),
                (Wood, woods),
            ]
        };
        let mut left = seed.named("crop").unit() * shares.iter().map(|share| share.1).sum::<f64>();
        for &(crop, share) in shares {
            left -= share;
            if left < 0.0 {
                return Some(crop);
            }
        }
        None
    }

    pub fn is_arable(self) -> bool {
        use Crop::*;
        matches!(self, Wheat | Stubble | Greens | Rapeseed | Ploughed | Vegetables | Vineyard)
    }

    /// The two colours that its fields lie between, and how much of the wild grass's colour they cover.
    fn tints(self) -> (Colour, Colour, f64) {
        let (first, second, cover) = match self {
            Self::Homestead | Self::Garden | Self::Allotments => (LAWN.0, 0x6C9440, 0.75),
            Self::Orchard => (0x6B9640, 0x8CA04C, 0.7),
            Self::Vineyard => (0x86904E, 0x748A46, 0.9),
            Self::Pasture => (0x4F8A36, 0x7AA444, 0.75),
            Self::Hay => (0x8FAA4C, 0xB0B45E, 0.85),
            Self::Wheat => (0xC6A850, 0xD2BC6C, 1.0),
            Self::Stubble => (0xBCB07C, 0xACA068, 1.0),
            Self::Greens => (0x477C34, 0x6FA650, 1.0),
            Self::Rapeseed => (0xCCC444, 0xB4B846, 1.0),
            Self::Ploughed => (0x7E8C48, 0x8C8C50, 0.8),
            Self::Vegetables => (0x70703E, 0x66743C, 1.0),
            Self::Rough => (0x84944C, 0x9A9C58, 0.35),
            Self::Wood => (0x467A3A, 0x4E7C38, 0.4),
        };
        (Colour(first), Colour(second), cover)
    }
}

/// A field, a wood or a garden.
pub struct Parcel {
    pub outline: Polygon,
    pub bounds: Bounds,
    pub crop: Crop,
    /// The way that its rows run.
    pub grain: Point,
    /// Whether it has stone walls in place of hedges.
    pub is_stony: bool,
    /// How many of its first edges have no hedge.
    pub open_edges: usize,
    /// The one whose kinds of tree it has.
    pub district: usize,
    pub seed: Seed,
    tint: Colour,
}

impl Parcel {
    pub fn new(outline: Polygon, crop: Crop, grain: Point, seed: Seed, land: &Land) -> Self {
        let (bounds, (first, second, _)) = (outline.bounds(), crop.tints());
        let centre = bounds.centre();
        let is_stony = land.gradient(centre).length() + 0.4 * land.noise("stones", centre, 800.0) > 0.36
            || matches!(land.terrain.biome(centre), Biome::Mountains | Biome::Desert);
        let (district, tint) = (land.nearest_district(centre), first.mixed(second, seed.named("tint").unit()));
        Self { outline, bounds, crop, grain, is_stony, open_edges: 0, district, seed, tint }
    }

    /// Metres along its rows, and across them.
    pub fn in_rows(&self, point: Point) -> Point {
        Point::new(point.dot(self.grain), point.dot(self.grain.perp()))
    }

    /// The seed of the bed that a point is in, if this is an allotment's and it has been dug.
    pub fn bed(&self, point: Point) -> Option<Seed> {
        let cell: IVec2 = (self.in_rows(point) / BED_M).floor().as_ivec2();
        Some(self.seed.at(cell)).filter(|seed| self.crop == Crop::Allotments && seed.unit() < 0.6)
    }

    /// A column of the parcel, `width` metres wide, once it is farmed.
    pub(super) fn cover(&self, point: Point, width: f64, wild: Column) -> Column {
        let is_irrigated = wild.biome == Biome::Desert && wild.surface == Block::Sand && self.crop != Crop::Rough;
        if self.crop == Crop::Wood {
            let woods =
                if wild.surface == Block::Grass && wild.woods > 0.0 { wild.woods.max(0.75) } else { wild.woods };
            return Column { woods, ..wild };
        }
        if wild.surface != Block::Grass && !is_irrigated {
            return Column { woods: 0.0, ..wild };
        }
        let is_dug =
            self.crop == Crop::Ploughed || width <= 4.0 && (self.crop == Crop::Vegetables || self.bed(point).is_some());
        // Streaks along the rows, as drills and mowers leave them. Wider columns would only make moiré of them.
        let (stretch, strength) = if self.crop.is_arable() || self.crop == Crop::Hay {
            (Point::new(90.0, 7.0), 0.11)
        } else {
            (Point::splat(16.0), 0.08)
        };
        let streak = if width <= 4.0 { strength * perlin(self.seed, self.in_rows(point) / stretch) } else { 0.0 };
        Column {
            surface: if is_dug { Block::Dirt } else { Block::Grass },
            tint: wild.tint.mixed(self.tint, self.crop.tints().2).shaded(1.0 + streak),
            woods: if self.crop == Crop::Rough { 0.01 + 0.1 * wild.woods } else { 0.0 },
            ..wild
        }
    }
}
