//! Lanes that are tied to the world. Main ones join the corners of a jittered lattice, and lesser ones divide each cell.

use super::lanes;
use super::lanes::Manner;
use crate::city::plan::profile::TemporalStreet;
use crate::city::sites::Site;
use crate::city::sites::lattice::Lattice;
use crate::geom::{Bounds, heading, line};
use glam::IVec2;
use rayon::prelude::*;
use std::f64::consts::TAU;

const BLOCKS_TO_A_CELL: f64 = 4.2;

pub fn lay_out(site: &Site, manner: Manner, rotation: Option<f64>) -> Vec<TemporalStreet> {
    let seed = site.seed.named("streets");
    let pitch = BLOCKS_TO_A_CELL * manner.spacing.mean();
    let axis = heading(rotation.map_or(TAU * seed.unit(), f64::to_radians));
    let lattice = Lattice { seed: seed.named("corners"), axis, pitch, jitter: 0.22 };
    // Main lanes bend less, so that two from one corner never cross.
    let mut gentle = manner;
    gentle.bend *= 0.6;
    let side = |from: IVec2, to: IVec2| {
        let (first, last) = (from.min(to), from.max(to));
        let points =
            lanes::bend(lattice.corner(first), lattice.corner(last), gentle, &mut seed.at(first).at(last).stream());
        if first == from { points } else { line::reversed(&points) }
    };
    let in_cell = |cell: IVec2| {
        let corners = Lattice::corners_of(cell);
        let sides = [0, 1, 2, 3].map(|i| side(corners[i], corners[(i + 1) % 4]));
        let outline = sides.iter().flat_map(|points| &points[1..]).copied().collect();
        let mut streets = lanes::lay_out(site, outline, manner, &mut seed.named("cell").at(cell).stream());
        for (i, points) in sides.into_iter().enumerate() {
            // Every third line of the lattice is an avenue.
            let is_avenue = corners[i][1 - i % 2].rem_euclid(3) == 0;
            streets.push(lanes::rank(site, if is_avenue { 100.0 } else { 28.0 }).along(points));
        }
        streets.retain(|street| Bounds::of(&street.points).meets(site.bounds));
        streets
    };
    lattice.cells_over(&site.outline, 0.18 * gentle.bend * pitch).into_par_iter().flat_map_iter(in_cell).collect()
}
