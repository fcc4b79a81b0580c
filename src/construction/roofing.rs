//! A pitched roof's covering: how it has aged, and the tiles that cap its ridges and hips.

use crate::city::Building;
use crate::config::Pattern;
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::DVec3;

/// What soot and lichen turn any roof towards, and the least and the most of the way that they have got.
const WEATHERED: Colour = Colour(0x5C544A);
const WEATHERING: [f64; 2] = [0.1, 0.45];
/// How far a cap reaches down each slope. Its crest is the crease, so that the building is no taller for it.
const CAP_M: f64 = 0.16;
/// It falls by this share of what the slope does, which lifts its edge off the tiles.
const CAP_FALL: f64 = 0.6;
/// A crease is capped where the roof, this far past it, has dropped that far below the slope's own plane.
const PROBE_M: [f64; 2] = [0.2, 0.05];

/// Each building's roof is of its own age.
pub fn aged(roof: Finish, building: &Building) -> Finish {
    let share = building.seed.named("roof's age").between(WEATHERING[0], WEATHERING[1]);
    Finish { colour: roof.colour.mixed(WEATHERED, share), ..roof }
}

/// One slope's half of the caps round it. `height_at` is the roof's, where there is any.
pub fn cap_creases(slope: &[DVec3], height_at: &dyn Fn(Point) -> Option<f64>, roof: Finish, mesh: &mut MeshBuilder) {
    let [first, second, third, ..] = *slope else { return };
    let Some(normal) = (second - first).cross(third - first).try_normalize() else { return };
    let cap = Pattern::Plaster.in_colour(roof.colour.shaded(0.88));
    for (from, to) in (0..slope.len()).map(|i| (slope[i], slope[(i + 1) % slope.len()])) {
        let inward = normal.cross(to - from).normalize_or_zero();
        let past = from.midpoint(to) - inward * PROBE_M[0];
        if from.distance(to) > CAP_M && height_at(past.truncate()).is_some_and(|height| height < past.z - PROBE_M[1]) {
            let lip = inward.with_z(inward.z.min(0.0) * CAP_FALL) * CAP_M;
            mesh.face(&[from, to, to + lip, from + lip], cap);
        }
    }
}
