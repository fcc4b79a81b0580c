//! A mapped square is paved from wall to wall, so the paths and sidewalks across it have its paving.

use super::cover_finish;
use crate::city::KERB_HEIGHT_M;
use crate::city::land::{Cover, Patch};
use crate::construction::Constructor;
use crate::construction::drape::Drape;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::mesh::MeshBuilder;

impl Constructor {
    fn squares_near(&self, area: Bounds) -> impl Iterator<Item = &Patch> {
        self.plan.land.patches.near(area).filter(|patch| patch.cover == Cover::Square)
    }

    pub(in crate::construction) fn is_in_mapped_square(&self, point: Point) -> bool {
        self.squares_near(Bounds::around(point, 0.0)).any(|square| square.outline.contains(point))
    }

    /// Lays those of a cell's sidewalks that are in a square, and returns the others.
    pub(in crate::construction) fn lay_across_squares(
        &self,
        mut sidewalks: Vec<Polygon>,
        drape: &Drape,
        mesh: &mut MeshBuilder,
    ) -> Vec<Polygon> {
        for square in self.squares_near(drape.cell()) {
            let own: Vec<Vec<Point>> =
                square.outline.rings().map(|it| ring::abridged(it, drape.cell().grown(1.0))).collect();
            let finish = cover_finish(None, Cover::Square, Some(square));
            let within = boolean::intersection(rings(&sidewalks), &own);
            drape.turned(square.frame.centre, square.frame.axis).fill(&within, KERB_HEIGHT_M, finish, mesh);
            sidewalks = boolean::difference(rings(&sidewalks), &own);
        }
        sidewalks
    }
}
