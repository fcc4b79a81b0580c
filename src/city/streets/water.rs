//! The plan's water features.

use crate::city::plan::profile::TemporalStreet;
use crate::city::plan::{Water, ids};
use crate::city::sites::soundings;
use crate::city::sites::soundings::Soundings;
use crate::geom::{Polygon, boolean, snap_length};
use crate::terrain::Terrain;
use rayon::prelude::*;

/// All the water within the city's footprint.
pub fn under(
    footprint: &[Polygon],
    by_districts: &[&[Polygon]],
    roads: &[TemporalStreet],
    terrain: &Terrain,
) -> Vec<Water> {
    let by_roads: Vec<Polygon> =
        roads.par_iter().flat_map_iter(|road| Soundings(terrain).along(&road.points)).collect();
    let all = by_districts.iter().copied().flatten().chain(&by_roads);
    let mut pieces = Vec::new();
    boolean::intersection(boolean::rings(all), boolean::rings(footprint))
        .into_iter()
        .for_each(|outline| split_by_level(outline, terrain, &mut pieces));
    let ids = ids::unique(pieces.iter().map(|(_, outline)| format!("water-{}", ids::place(outline.centroid()))));
    ids.into_iter().zip(pieces).map(|(id, (level, outline))| Water { id, level: snap_length(level), outline }).collect()
}

/// A feature has one level, so a river is halved until each piece is nearly level. A piece takes its highest.
fn split_by_level(outline: Polygon, terrain: &Terrain, pieces: &mut Vec<(f64, Polygon)>) {
    const MOST_FALL_M: f64 = 0.5;
    let levels =
        outline.rings().flatten().map(|&corner| terrain.ground(corner, 1.0).level).filter(|level| level.is_finite());
    let (lowest, highest) = levels.fold((f64::MAX, f64::MIN), |(low, high), level| (low.min(level), high.max(level)));
    let bounds = outline.bounds();
    if highest - lowest < MOST_FALL_M || bounds.size().max_element() < soundings::CELL_M {
        return pieces.push((highest, outline));
    }
    let mut half = bounds.grown(1.0);
    let axis = bounds.size().max_position();
    half.max[axis] = bounds.centre()[axis];
    let parts = [
        boolean::intersection(outline.rings(), [half.corners()]),
        boolean::difference(outline.rings(), [half.corners()]),
    ];
    parts.concat().into_iter().for_each(|part| split_by_level(part, terrain, pieces));
}
