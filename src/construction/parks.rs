//! The trees of parks and gardens, on whatever ground is free.

use super::areas::holds;
use super::{Areas, Constructor, Placement, Prop};
use crate::city::{BlockUse, Building};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::mesh::Colour;

const TREE_SITE_M: f64 = 10.0;
/// From a trunk to a path, a pond or anything else in a park.
const TREE_ROOM_M: f64 = 1.6;

impl Constructor {
    pub(super) fn plant(&self, number: usize, areas: &Areas, placed: &mut Vec<Placement>) {
        let (block, space) = (&self.plan.blocks[number], self.open_space(number));
        let density = match block.land_use {
            BlockUse::Park => space.trees,
            BlockUse::Built if block.is_steep => block.style.trees.max(0.55),
            BlockUse::Built => block.style.trees,
            BlockUse::Square => 0.0,
        };
        for core in block.cores.iter().filter(|core| density > 0.0 && core.bounds().meets(areas.cell)) {
            for site in areas.cell.cells(TREE_SITE_M) {
                let seed = block.seed.at(site);
                let point = (site.as_dvec2() + Point::new(seed.numbered(0).unit(), seed.numbered(1).unit()) * 0.8)
                    * TREE_SITE_M;
                // Trees gather in groves, with lawns between.
                let chance = || density * (1.0 + crate::noise::perlin(block.seed, point / 70.0) * 1.4);
                if areas.owns(point)
                    && core.contains(point)
                    && seed.unit() < chance()
                    && space.is_clear(point, TREE_ROOM_M)
                    && self.has_room(point, core, areas)
                {
                    let tree = self.tree(point, seed, if block.land_use == BlockUse::Park { 1.25 } else { 0.95 });
                    let conifer = Placement { prop: Prop::Conifer, tint: Colour(0x35593A), ..tree };
                    placed.push(if seed.numbered(5).unit() < 0.14 { conifer } else { tree });
                }
            }
        }
    }

    fn has_room(&self, point: Point, core: &Polygon, areas: &Areas) -> bool {
        let crowds = |it: &Building| it.footprint.distance_to(point) < 3.2 || it.door.truncate().distance(point) < 7.0;
        let is_paved = |yard: super::yard::Yard| yard.paving().any(|it| ring::signed_distance(&it, point) < 1.0);
        core.edge_distance(point) > 1.5
            && !holds(&areas.paths, point)
            && !self.buildings_near(Bounds::around(point, 7.0)).any(crowds)
            && !self.yards_near(Bounds::around(point, 0.0)).any(is_paved)
    }
}
