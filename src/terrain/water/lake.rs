//! Lakes: lobed basins that settle in hollows.

use super::{BANK_HEIGHT_M, Shore, Site, VALLEY_M};
use crate::geom::{Point, ring};
use crate::noise::{Random, Seed, perlin};

const LAKES_PER_REGION: f64 = 6.0;
/// How far the shore strays from a circle, as a share of the radius.
const LOBES: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Lake {
    pub centre: Point,
    pub level: f64,
    radius: f64,
    seed: Seed,
}

impl Lake {
    pub fn outer_radius(&self) -> f64 {
        self.radius * (1.0 + 1.3 * LOBES)
    }

    pub fn shore(&self, point: Point) -> Shore {
        let offset = point - self.centre;
        let way = offset.normalize_or(Point::X);
        let stray = 1.2 * perlin(self.seed, way * 0.9 + 0.37) + 0.5 * perlin(self.seed, way * 2.1 + 9.0);
        let distance = offset.length() - self.radius * (1.0 + LOBES * stray.clamp(-1.3, 1.3));
        Shore { distance, level: self.level, deepest: 2.0 + self.radius / 20.0 }
    }

    /// A lake in the hollow below a random point, if it is clear of the sea and of other waters.
    pub fn settle(site: &Site, others: &[Self], random: &mut Random) -> Option<Self> {
        let radius = random.between(45.0, 170.0);
        let mut centre = site.bounds.min + site.bounds.size() * Point::new(random.unit(), random.unit());
        for _ in 0..8 {
            let steps = ring::circle(centre, 45.0, 6).into_iter().map(|point| (site.heights.at(point), point));
            centre = steps
                .fold((site.heights.at(centre), centre), |lowest, step| if step.0 < lowest.0 { step } else { lowest })
                .1;
        }
        let seed = Seed(random.below(1 << 30) as u64);
        let rim: Vec<f64> =
            ring::circle(centre, 1.15 * radius, 16).into_iter().map(|point| site.heights.at(point)).collect();
        let (lowest, highest) =
            (rim.iter().copied().fold(f64::MAX, f64::min), rim.iter().copied().fold(f64::MIN, f64::max));
        let lake = Self { centre, radius, level: (lowest - BANK_HEIGHT_M).round(), seed };
        let reach = lake.outer_radius();
        let is_alone =
            others.iter().all(|other| other.centre.distance(centre) > other.outer_radius() + reach + VALLEY_M)
                && site.drawn.index.near(crate::geom::Bounds::around(centre, reach)).is_empty();
        let is_inland =
            ring::circle(centre, reach + 20.0, 24).into_iter().all(|point| site.heights.at(point) > site.sea + 1.0);
        (is_alone
            && is_inland
            && lake.level > site.sea + 1.0
            && highest - lowest < 0.25 * radius
            && site.bounds.grown(-reach).contains(centre))
        .then_some(lake)
    }
}

pub(super) fn scatter(site: &Site, density: f64, seed: Seed) -> Vec<Lake> {
    let mut random = seed.stream();
    let wanted = (density * LAKES_PER_REGION + random.unit()) as usize;
    let mut lakes = Vec::new();
    for _ in 0..4 * wanted {
        if lakes.len() < wanted {
            lakes.extend(Lake::settle(site, &lakes, &mut random));
        }
    }
    lakes
}
