//! What stands alone: trees in hedges, orchards and gardens, and bales, sheep and sheds.

use super::crop::{Crop, Parcel};
use super::locality::Locality;
use crate::geom::{Bounds, Point, heading};
use crate::noise::{Seed, perlin};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FixtureKind {
    /// In a hedge or a field.
    Tree,
    GardenTree,
    FruitTree,
    Shrub,
    Bale,
    Sheep,
    ToolShed,
}

#[derive(Debug, Clone, Copy)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub at: Point,
    pub heading: Point,
    /// As a share of its kind's usual size.
    pub scale: f64,
    /// From 0 to 1, among its kind's colours.
    pub hue: f64,
    /// Those of one orchard or one hedge have the same, which chooses their species.
    pub variety: f64,
    pub district: usize,
    pub seed: Seed,
}

/// At most one fixture to each square of a lattice that lies with the parcel's grain.
#[derive(Clone, Copy)]
struct Scatter {
    kind: FixtureKind,
    spacing: f64,
    chance: f64,
    /// From the parcel's edge, and from lanes and houses.
    setback: f64,
}

impl Scatter {
    fn of(parcel: &Parcel) -> Vec<Self> {
        use FixtureKind::*;
        let scatter = |kind, spacing, chance, setback| Self { kind, spacing, chance, setback };
        let is_stocked = parcel.seed.named("stock").unit() < 0.5;
        match parcel.crop {
            Crop::Homestead => {
                vec![scatter(GardenTree, 9.0, 0.4, 1.5), scatter(Shrub, 5.0, 0.2, 1.2)]
            }
            Crop::Garden => {
                vec![scatter(GardenTree, 12.0, 0.5, 0.5), scatter(Tree, 24.0, 0.4, 2.0), scatter(Shrub, 7.0, 0.2, 0.5)]
            }
            Crop::Orchard => vec![scatter(FruitTree, 7.5, 0.94, 3.0)],
            Crop::Allotments => vec![scatter(ToolShed, 14.0, 0.4, 3.0), scatter(FruitTree, 15.0, 0.2, 1.0)],
            Crop::Pasture if is_stocked => vec![scatter(Sheep, 11.0, 0.22, 3.0), scatter(Tree, 45.0, 0.18, 6.0)],
            Crop::Pasture => vec![scatter(Tree, 40.0, 0.2, 6.0)],
            Crop::Hay | Crop::Stubble if is_stocked => vec![scatter(Bale, 19.0, 0.5, 4.0)],
            Crop::Rough => vec![scatter(Shrub, 12.0, 0.2, 1.0), scatter(Tree, 26.0, 0.18, 1.0)],
            _ => Vec::new(),
        }
    }
}

impl Fixture {
    fn new(kind: FixtureKind, at: Point, district: usize, seed: Seed) -> Self {
        let [turn, growth, hue, variety] = [10, 11, 12, 13].map(|draw| seed.numbered(draw).unit());
        let scale = match kind {
            FixtureKind::Tree => 1.0 + 0.75 * growth * growth,
            FixtureKind::GardenTree | FixtureKind::Shrub => 0.75 + 0.5 * growth,
            _ => 0.9 + 0.2 * growth,
        };
        Self { kind, at, heading: heading(std::f64::consts::TAU * turn), scale, hue, variety, district, seed }
    }
}

impl Locality {
    /// Those that belong to `area`. A tree in a hedge may stand a few metres outside it.
    pub fn fixtures(&self, area: Bounds) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for boundary in self.boundaries(area) {
            let [a, b] = boundary.ends;
            let seed = boundary.seed.named("tree").at(a.midpoint(b).round().as_ivec2());
            let at = a.lerp(b, seed.numbered(0).unit());
            if seed.unit() < boundary.trees && self.clearance(at) > 1.2 {
                let tree = Fixture::new(FixtureKind::Tree, at, boundary.district, seed);
                fixtures.push(Fixture { variety: boundary.seed.named("variety").unit(), ..tree });
            }
        }
        for parcel in self.parcels.iter().filter(|parcel| parcel.bounds.meets(area)) {
            Scatter::of(parcel).into_iter().for_each(|scatter| self.scatter(parcel, scatter, area, &mut fixtures));
        }
        fixtures
    }

    fn scatter(&self, parcel: &Parcel, scatter: Scatter, area: Bounds, fixtures: &mut Vec<Fixture>) {
        let Scatter { kind, spacing, chance, setback } = scatter;
        let common = Bounds { min: area.min.max(parcel.bounds.min), max: area.max.min(parcel.bounds.max) };
        for cell in Bounds::in_frame(&common.corners(), parcel.grain).cells(spacing) {
            let seed = parcel.seed.numbered(kind as u64).at(cell);
            let jitter = Point::from([0, 1].map(|axis| seed.numbered(axis).unit() - 0.5));
            let is_planted = parcel.crop == Crop::Orchard;
            let at =
                parcel.grain.rotate((cell.as_dvec2() + 0.5 + jitter * if is_planted { 0.1 } else { 0.8 }) * spacing);
            let clump = if is_planted { 1.0 } else { 1.0 + 1.6 * perlin(parcel.seed, at / 35.0) };
            let is_here = seed.unit() < chance * clump && area.owns(at) && parcel.outline.contains(at);
            if !is_here
                || parcel.outline.has_edge_within(at, setback)
                || self.clearance(at) < setback.max(1.0)
                || parcel.bed(at).is_some()
            {
                continue;
            }
            let mut fixture = Fixture::new(kind, at, parcel.district, seed);
            if is_planted {
                fixture.hue = 0.85 * parcel.seed.named("fruit").unit() + 0.15 * fixture.hue;
                fixture.variety = parcel.seed.named("variety").unit();
            } else if kind == FixtureKind::ToolShed {
                fixture.heading = parcel.grain;
            }
            fixtures.push(fixture);
        }
    }
}
