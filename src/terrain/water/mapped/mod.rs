//! The sea, lakes, rivers and canals of a map, whose shores lie exactly where they are mapped.

mod banks;
mod coast;
mod courses;
mod level;
mod outlines;
mod shoreline;

pub(crate) use outlines::{WaterKind, pier_outline};

use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, ring, smoothstep};
use crate::import::osm::Extract;
use crate::terrain::Ground;
use crate::terrain::heights::HeightField;
use banks::Banks;
use level::Level;
use shoreline::Shoreline;

/// How far from its shore mapped water shapes the ground. A real town stands close, so its banks are steep.
const BANKS_M: f64 = 40.0;

#[derive(Debug)]
struct Body {
    kind: WaterKind,
    shoreline: Shoreline,
    level: Level,
}

#[derive(Debug)]
pub struct MappedWaters {
    bodies: Vec<Body>,
    index: SpatialIndex,
    banks: Banks,
    pub sea_level: Option<f64>,
}

impl MappedWaters {
    /// None if the map has no water. `sea_level` is the config's.
    pub(in crate::terrain) fn new(
        map: &Extract,
        heights: &HeightField,
        sea_level: Option<f64>,
        warnings: &mut Vec<String>,
    ) -> Option<Self> {
        let outlines = outlines::of(map, coast::sea(map, warnings), heights);
        if outlines.is_empty() {
            return None;
        }
        let area = Bounds::of(&map.outline);
        let seas = || outlines.iter().filter(|it| it.0 == WaterKind::Sea).map(|it| &it.1);
        let sea_level = seas().next().map(|_| sea_level.unwrap_or_else(|| level::of_sea(seas(), area, heights)));
        let body = |(kind, outline): (WaterKind, Polygon)| {
            let level = Level::of(kind, &outline, area, heights, sea_level);
            Body { kind, level, shoreline: Shoreline::new(outline, BANKS_M) }
        };
        let bodies: Vec<Body> = outlines.into_iter().map(body).collect();
        let index = SpatialIndex::of_bounds(128.0, bodies.iter().map(|body| body.shoreline.reach));
        Some(Self { bodies, index, banks: Banks::of(map), sea_level })
    }

    /// The ground once beds and banks are carved, if any water is near. `spread` widens the water, so that coarse
    /// voxels do not lose a narrow river.
    pub(in crate::terrain) fn carve(&self, point: Point, natural: f64, spread: f64) -> Option<Ground> {
        let (mut height, mut nearest): (f64, Option<(Ground, f64)>) = (natural, None);
        for body in self.index.at(point).map(|i| &self.bodies[i]) {
            let distance = body.shoreline.signed_distance(point);
            if distance >= BANKS_M {
                continue;
            }
            let (shore, level, bank) = (distance - spread, body.level.at(point), self.banks.at(point, body.kind));
            let eased = |near: f64| {
                let far = if shore < 0.0 { near } else { natural };
                near + (far - near) * smoothstep(0.5 * BANKS_M, BANKS_M, distance)
            };
            // Any bed is at its deepest before its shore is out of sight.
            let sunk = -body.kind.depth() * smoothstep(-0.5 * BANKS_M, -BANKS_M, distance);
            let rise = if shore < 0.0 { bank.rise(shore).clamp(-body.kind.depth(), sunk) } else { bank.rise(shore) };
            height = height.min(eased(level + rise));
            if nearest.is_none_or(|(known, _)| shore < known.shore) {
                let is_under_sea = body.kind == WaterKind::Sea && shore < 0.0;
                let ground = Ground { height, shore, level, is_under_sea, softness: bank.softness };
                nearest = Some((ground, eased(level + rise.min(bank.least_height()))));
            }
        }
        let (ground, least) = nearest?;
        Some(Ground { height: if ground.shore < 0.0 { height } else { height.max(least) }, ..ground })
    }

    pub(in crate::terrain) fn come_near(&self, area: Bounds) -> bool {
        self.index.near(area).into_iter().any(|i| self.bodies[i].shoreline.reach.meets(area))
    }

    /// All of it that lies in some squares.
    pub(in crate::terrain) fn within(&self, squares: &[Bounds]) -> Vec<Polygon> {
        let window = squares.iter().copied().fold(Bounds::EMPTY, Bounds::union).grown(1.0);
        if squares.is_empty() || !self.come_near(window) {
            return Vec::new();
        }
        let near = boolean::rings(self.index.near(window).into_iter().map(|i| &self.bodies[i].shoreline.outline));
        boolean::intersection(near.map(|it| ring::abridged(it, window)), squares.iter().map(|it| it.corners()))
    }
}
