//! The steel barriers along a motorway on the ground.

use crate::city::KERB_HEIGHT_M;
use crate::construction::pattern::glossy;
use crate::construction::{Areas, Constructor};
use crate::geom::{Point, line, ring};
use crate::mesh::{Class, Finish, MeshBuilder};
use crate::roads::StreetLayout;
use glam::DVec3;

const STEEL: Finish = glossy(0xA4A8AA, 125, 0).with_metalness(10);
const BEHIND_KERB_M: f64 = 0.35;
const POST_SPACING_M: f64 = 4.0;
pub const GUARD_RAIL_HEIGHT_M: f64 = 0.7;
/// The beam's folds, from its top down: how far each stands out towards the road, and how far below the top it is.
const PROFILE_M: [[f64; 2]; 5] = [[0.05, 0.0], [0.13, 0.08], [0.05, 0.16], [0.13, 0.24], [0.05, 0.32]];

impl Constructor {
    /// The feet of the two posts of each beam in a cell, with the road on its right.
    pub fn guard_rails(&self, areas: &Areas) -> Vec<[DVec3; 2]> {
        let layouts =
            self.roads.layouts_at_grade(areas.cell).filter(|it| it.street.is_expressway() && !it.street.bridge);
        let beams = layouts.flat_map(|layout| [-1.0, 1.0].into_iter().flat_map(move |side| beams_along(&layout, side)));
        let is_clear =
            |point: &Point| areas.lift(*point) == Some(KERB_HEIGHT_M) && self.roads.is_clear_of_paving(*point);
        let own = beams.filter(|ends| areas.owns(ends[0].midpoint(ends[1])) && ends.iter().all(is_clear));
        own.map(|ends| ends.map(|end| end.extend(self.height(end) + KERB_HEIGHT_M))).collect()
    }
}

/// From junction to junction, so that those of a street that only changes meet. `side` is −1 for the right.
fn beams_along(layout: &StreetLayout, side: f64) -> Vec<[Point; 2]> {
    let left = layout.street.middle_offset + side * (layout.street.width / 2.0 + BEHIND_KERB_M);
    let rail = line::shifted(&layout.street.flat_points(), left);
    let rail = if side > 0.0 { rail } else { line::reversed(&rail) };
    line::densify(&rail, POST_SPACING_M).windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

pub fn build(city: &Constructor, areas: &Areas, mesh: &mut MeshBuilder) {
    mesh.object = Class::Fence.object(0);
    for [from, to] in city.guard_rails(areas) {
        let way = (to - from).truncate().normalize_or(Point::X);
        let fold = |[out, down]: [f64; 2]| (-way.perp() * out).extend(GUARD_RAIL_HEIGHT_M - down);
        for pair in PROFILE_M.windows(2) {
            let (upper, lower) = (fold(pair[0]), fold(pair[1]));
            mesh.face(&[from + lower, to + lower, to + upper, from + upper], STEEL);
        }
        let (upper, lower) = (fold(PROFILE_M[0]), fold(PROFILE_M[PROFILE_M.len() - 1]));
        mesh.face(&[to + lower, from + lower, from + upper, to + upper], STEEL);
        let post = ring::rectangle(from.truncate(), Point::new(0.07, 0.1), way);
        mesh.prism(&post, [from.z - 0.1, from.z + GUARD_RAIL_HEIGHT_M], STEEL);
    }
}
