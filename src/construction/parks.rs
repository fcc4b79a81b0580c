//! The trees of parks and gardens, on whatever ground is free.

use super::areas::holds;
use super::{Areas, Constructor, Placement};
use crate::city::{Block, BlockUse, Building};
use crate::config::{Species, Style};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::noise::Seed;

const TREE_SITE_M: f64 = 10.0;
const CONIFER_SHARE: f64 = 0.14;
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
                    let is_park = block.land_use == BlockUse::Park;
                    placed.push(if is_park {
                        self.park_tree(block, point, seed)
                    } else {
                        self.garden_tree(block, point, seed)
                    });
                }
            }
        }
    }

    /// Most trees of a grove are of one species.
    fn park_tree(&self, block: &Block, point: Point, seed: Seed) -> Placement {
        const GROVE_M: f64 = 40.0;
        let grove = block.seed.named("groves").at((point / GROVE_M).floor().as_ivec2());
        let chooser = if seed.numbered(6).unit() < 0.7 { grove } else { seed };
        self.tree_of(species(&block.style, chooser), point, seed, 1.25)
    }

    fn garden_tree(&self, block: &Block, point: Point, seed: Seed) -> Placement {
        self.tree_of(species(&block.style, seed), point, seed, 0.95)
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

/// One of the style's garden trees. Where limes grow, so do a few conifers.
pub(super) fn species(style: &Style, seed: Seed) -> Species {
    let mut random = seed.named("species").stream();
    let species = random.pick(&style.garden_trees);
    if species == Species::Lime && random.chance(CONIFER_SHARE) { Species::Conifer } else { species }
}
