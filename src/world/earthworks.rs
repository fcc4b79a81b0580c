//! How the city reshapes the voxels: just below its surfaces within it, and in cuts and banks around it.

use crate::city::{CityPlan, KERB_HEIGHT_M, dry_land};
use crate::geom::{Bounds, Point, Polygon, line};
use crate::terrain::Ground;

/// Cuts and banks climb at this slope, and have rejoined the natural ground this far out.
const BANK_SLOPE: f64 = 0.6;
pub const REACH_M: f64 = 200.0;
/// The level strip between the verge and a bank.
const SHOULDER_M: f64 = 2.0;
/// Voxels stay this far under the city, since distant ground is draped less exactly.
const CLEARANCE_M: f64 = 0.5;

type Edge = (Point, Point);

pub struct Earthworks {
    land: Vec<Edge>,
    water: Vec<Edge>,
}

/// The city's effect on one column of voxels.
#[derive(Debug, Clone, Copy)]
pub struct Shaped {
    /// No voxel's top may be higher than this.
    pub height: f64,
    /// From the city's land; negative under it.
    pub distance: f64,
    pub ground: Ground,
}

impl Earthworks {
    pub fn new(plan: &CityPlan) -> Self {
        let water: Vec<Polygon> = plan.water.iter().map(|water| water.outline.clone()).collect();
        let land = dry_land(&plan.ground.footprint, &water);
        let edges = |areas: &[Polygon]| areas.iter().flat_map(Polygon::edges).collect();
        Self { land: edges(&land), water: edges(&water) }
    }

    /// Keeps only the edges that matter within `area`.
    pub fn within<'a>(&self, plan: &'a CityPlan, area: Bounds) -> LocalEarthworks<'a> {
        LocalEarthworks { plan, land: Outline::new(&self.land, area), water: Outline::new(&self.water, area) }
    }
}

pub struct LocalEarthworks<'a> {
    plan: &'a CityPlan,
    land: Outline,
    water: Outline,
}

impl LocalEarthworks<'_> {
    /// For the column with this centre, natural elevation and width.
    pub fn shape(&self, centre: Point, elevation: f64, width: f64) -> Shaped {
        let (ground, distance, corner) = (
            self.plan.terrain().ground_over(centre, elevation, width),
            self.land.signed_distance(centre),
            0.71 * width,
        );
        // Half a voxel is added so that flooring the height rounds the natural ground.
        let untouched = ground.height + 0.5;
        let grade = || self.plan.ground.grade.lowest(Bounds::around(centre, width / 2.0));
        let height = if distance < -corner {
            grade() - CLEARANCE_M
        } else if distance < corner + 8.0 && self.water.signed_distance(centre) < corner {
            // Nothing may stick out of a quay wall.
            if ground.level.is_finite() { untouched.min(ground.level - 0.5) } else { untouched }
        } else if distance >= REACH_M || ground.water().is_some() {
            untouched
        } else {
            // A column 1 m wide cannot reach across the verge, so it may be as high as the sidewalk.
            let level = grade() + if width > 1.0 && distance < corner { -CLEARANCE_M } else { KERB_HEIGHT_M - 0.03 };
            let leeway = (distance - corner - SHOULDER_M).max(0.0) * BANK_SLOPE;
            let banked = untouched.clamp(level - leeway, level + leeway);
            banked + (untouched - banked) * crate::geom::smoothstep(0.6 * REACH_M, REACH_M, distance)
        };
        // What is lowered beside a quay is wet, even where the natural ground was not.
        let is_dredged = height < untouched && distance >= -corner && height < ground.level;
        Shaped {
            height,
            distance,
            ground: if is_dredged { Ground { shore: ground.shore.min(-0.1), ..ground } } else { ground },
        }
    }
}

/// The part of an outline that decides the signed distance within an area.
struct Outline {
    /// Those that may be the nearest.
    near: Vec<Edge>,
    /// Those that a ray going east may cross.
    eastward: Vec<Edge>,
}

impl Outline {
    fn new(edges: &[Edge], area: Bounds) -> Self {
        let (centre, radius) = (area.centre(), area.size().length() / 2.0);
        let distance = |&(a, b): &Edge| line::closest_on_segment(a, b, centre).distance(centre);
        let reach = (edges.iter().map(distance).fold(f64::INFINITY, f64::min) + 2.0 * radius).min(REACH_M + radius);
        let is_eastward =
            |&(a, b): &Edge| a.y.min(b.y) <= area.max.y && a.y.max(b.y) >= area.min.y && a.x.max(b.x) >= area.min.x;
        Self {
            near: edges.iter().copied().filter(|edge| distance(edge) <= reach).collect(),
            eastward: edges.iter().copied().filter(is_eastward).collect(),
        }
    }

    /// Negative inside, and no more than the reach either way.
    fn signed_distance(&self, point: Point) -> f64 {
        let squared = self.near.iter().map(|&(a, b)| line::closest_on_segment(a, b, point).distance_squared(point));
        let distance = squared.fold(REACH_M * REACH_M, f64::min).sqrt();
        if crate::geom::ring::encloses(self.eastward.iter().copied(), point) { -distance } else { distance }
    }
}
