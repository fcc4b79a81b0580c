//! What covers the ground along the sea where the map does not say: paving on a quay, and else rocks.

use crate::city::mapped::MapSite;
use crate::city::plan::CityPlan;
use crate::city::plan::land::{Cover, Frame, Patch};
use crate::geom::boolean::{self, rings};
use crate::geom::{Point, Polygon, line, ring};
use rayon::prelude::*;

const PIECE_M: f64 = 12.0;
const PIECES_IN_A_RUN: usize = 16;
/// How far each reaches from the water.
const QUAY_M: f64 = 16.0;
const ROCKS_M: f64 = 7.0;
/// A shore that climbs higher than this within a quay's width is a cliff.
const HIGHEST_QUAY_M: f64 = 6.0;

pub fn patches(plan: &CityPlan, site: &MapSite) -> Vec<Patch> {
    let (mut quays, mut rocks) = (Vec::new(), Vec::new());
    for shore in rings(plan.water.iter().map(|water| &water.outline)) {
        for ends in line::densify(&ring::closed(&ring::simplify(shore, 1.0)), PIECE_M).windows(2) {
            let (centre, axis) = (ends[0].midpoint(ends[1]), (ends[1] - ends[0]).normalize_or(Point::X));
            let [offshore, inland] = [2.0, -QUAY_M].map(|left| site.terrain.ground(centre + axis.perp() * left, 1.0));
            // The plan's water also ends where the town does, far from any shore.
            if !offshore.is_under_sea || offshore.shore < -4.0 {
                continue;
            }
            let piece = Frame { centre, size: Point::X * ends[0].distance(ends[1]), axis };
            if offshore.softness < 0.5 && inland.height < offshore.level + HIGHEST_QUAY_M {
                quays.push(piece.grown(QUAY_M).corners());
            } else {
                rocks.push(piece.grown(ROCKS_M).corners());
            }
        }
    }
    let mut patches = Vec::new();
    for (cover, pieces) in [(Cover::Paving, quays), (Cover::Rock, rocks)] {
        // Neighbours overlap so much that uniting them all at once is slow.
        let runs: Vec<Polygon> = pieces.par_chunks(PIECES_IN_A_RUN).flat_map_iter(boolean::union).collect();
        for outline in boolean::union(rings(&runs)) {
            patches.push(Patch {
                cover,
                frame: Frame::around(&outline.outer),
                outline,
                species: None,
                seed: site.seed,
            });
        }
    }
    patches
}
