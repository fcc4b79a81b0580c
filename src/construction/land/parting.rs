//! Parts a cell's open ground among what covers it.

use crate::city::BlockUse;
use crate::city::land::{Cover, Frame};
use crate::construction::Constructor;
use crate::construction::areas::holds;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, ring};

/// In a dense quarter, a lawn keeps this far from walls and is at least twice that wide.
const APRON_M: f64 = 2.5;
const LAWN_RADIUS_M: f64 = 3.5;
/// Any narrower ground this near such a building is paved.
const PAVED_REACH_M: f64 = 12.0;
/// Parcels reach this far past their cell, so that neighbouring cells agree along their border.
const MARGIN_M: f64 = 2.0 * COPSE_RADIUS_M;
/// Wild woods keep this far from houses and from the streets, and are at least twice this wide.
const GARDEN_M: f64 = 16.0;
const VERGE_M: f64 = 3.0;
const COPSE_RADIUS_M: f64 = 8.0;

/// All the ground of one patch, or of one kind that is in no patch, in and around a cell.
#[derive(Debug)]
pub struct Parcel {
    pub cover: Cover,
    pub patch: Option<usize>,
    pub outlines: Vec<Polygon>,
    /// A block whose ground lies on the same surface.
    pub block: usize,
}

impl Parcel {
    pub fn holds(&self, point: Point) -> bool {
        holds(&self.outlines, point)
    }

    /// Whether it holds a circle.
    pub fn has_room(&self, point: Point, radius: f64) -> bool {
        self.outlines.iter().any(|part| part.contains(point) && !part.has_edge_within(point, radius))
    }
}

impl Constructor {
    /// Those of the mapped ones among some blocks.
    pub(in crate::construction) fn parcels(&self, blocks: &[usize], cell: Bounds) -> Vec<Parcel> {
        let (window, mut parcels) = (cell.grown(MARGIN_M), Vec::new());
        let range = self.plan.terrain().range();
        let has_walls = |block: usize| range.0 < range.1 && self.plan.blocks[block].land_use == BlockUse::Built;
        let mapped = blocks.iter().copied().filter(|&block| self.is_mapped(block));
        let (walled, open): (Vec<usize>, Vec<usize>) = mapped.partition(|&block| has_walls(block));
        for group in [walled, open].into_iter().filter(|group| !group.is_empty()) {
            let gardens = rings(group.iter().flat_map(|&block| &self.block_ground(block).gardens));
            let near = gardens.map(|it| ring::abridged(it, window.grown(1.0)));
            self.part(boolean::intersection(near, [window.corners()]), group[0], window, &mut parcels);
        }
        parcels.retain(|parcel| !parcel.outlines.is_empty());
        parcels
    }

    fn part(&self, ground: Vec<Polygon>, block: usize, window: Bounds, parcels: &mut Vec<Parcel>) {
        let (land, mut rest) = (&self.plan.land, self.take_patches(&ground, block, window, parcels));
        let aprons =
            |margin: f64| land.aprons.near(window.grown(2.0 * margin)).map(move |it| it.grown(margin).corners());
        if aprons(PAVED_REACH_M).next().is_some() && !rest.is_empty() {
            let open = boolean::difference(rings(&rest), aprons(APRON_M));
            let roomy = boolean::offset(&open, -LAWN_RADIUS_M, Corner::Sharp);
            // A little more than it shrank by, so that no hairline of paving is left along a sidewalk.
            let lawns = boolean::offset(&roomy, LAWN_RADIUS_M + 0.1, Corner::Round);
            let paved = boolean::difference(aprons(PAVED_REACH_M), rings(&lawns));
            let outlines = boolean::intersection(rings(&rest), rings(&paved));
            rest = boolean::difference(rings(&rest), rings(&paved));
            parcels.push(Parcel { cover: Cover::Paving, patch: None, outlines, block });
        }
        let woods = self.wild_woods(&rest, window);
        if !woods.is_empty() {
            rest = boolean::difference(rings(&rest), rings(&woods));
            parcels.push(Parcel { cover: Cover::Wood, patch: None, outlines: woods, block });
        }
        parcels.push(Parcel { cover: Cover::Gardens, patch: None, outlines: rest, block });
    }

    /// Each patch takes what those before it have left, and the rest is returned.
    fn take_patches(
        &self,
        ground: &[Polygon],
        block: usize,
        window: Bounds,
        parcels: &mut Vec<Parcel>,
    ) -> Vec<Polygon> {
        let with_bounds = |ring: Vec<Point>| (Bounds::of(&ring), ring);
        let open: Vec<(Bounds, Vec<Point>)> = rings(ground).cloned().map(with_bounds).collect();
        let mut taken: Vec<(Bounds, Vec<Point>)> = Vec::new();
        for number in self.plan.land.patches.numbers_near(window) {
            let patch = &self.plan.land.patches.all[number];
            let own: Vec<Vec<Point>> = patch.outline.rings().map(|it| ring::abridged(it, window.grown(1.0))).collect();
            let bounds = Bounds::of(&own[0]);
            let near = |all: &[(Bounds, Vec<Point>)]| -> Vec<Vec<Point>> {
                all.iter().filter(|it| it.0.meets(bounds)).map(|it| ring::abridged(&it.1, bounds.grown(1.0))).collect()
            };
            let (met, before) = (near(&open), near(&taken));
            let mut outlines = if met.is_empty() { Vec::new() } else { boolean::intersection(met, &own) };
            if !outlines.is_empty() && !before.is_empty() {
                outlines = boolean::difference(rings(&outlines), before);
            }
            if !outlines.is_empty() {
                taken.extend(own.into_iter().map(with_bounds));
                parcels.push(Parcel { cover: patch.cover, patch: Some(number), outlines, block });
            }
        }
        boolean::difference(rings(ground), taken.iter().map(|it| &it.1))
    }

    /// The landscape's woods come in over unmapped ground, as far as its gardens.
    fn wild_woods(&self, unmapped: &[Polygon], window: Bounds) -> Vec<Polygon> {
        const SITE_M: f64 = 16.0;
        const WOODED: f64 = 0.4;
        if boolean::total_area(unmapped) < 4.0 * COPSE_RADIUS_M * COPSE_RADIUS_M {
            return Vec::new();
        }
        let sites = window.grown(SITE_M).cells(SITE_M).map(|site| site.as_dvec2() * SITE_M);
        let wooded = sites.filter(|&site| self.plan.terrain().woods(site) > WOODED);
        let woods = boolean::intersection(wooded.map(|site| ring::circle(site, SITE_M, 8)), rings(unmapped));
        if woods.is_empty() {
            return woods;
        }
        let houses =
            self.buildings_near(window.grown(GARDEN_M)).map(|building| Frame::around(&building.footprint.outer));
        let wild = boolean::difference(rings(&woods), houses.map(|house| house.grown(GARDEN_M - VERGE_M).corners()));
        boolean::offset(
            &boolean::offset(&wild, -COPSE_RADIUS_M, Corner::Sharp),
            COPSE_RADIUS_M - VERGE_M,
            Corner::Round,
        )
    }
}
