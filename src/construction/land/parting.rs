//! Parts a cell's open ground among what covers it.

use crate::city::BlockUse;
use crate::city::land::Cover;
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
const MARGIN_M: f64 = 2.0 * LAWN_RADIUS_M + 2.0;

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

    fn part(&self, mut rest: Vec<Polygon>, block: usize, window: Bounds, parcels: &mut Vec<Parcel>) {
        let land = &self.plan.land;
        for number in land.patches.numbers_near(window) {
            let patch = &land.patches.all[number];
            let bounds = patch.outline.bounds();
            let (mut met, apart): (Vec<Polygon>, _) = rest.into_iter().partition(|part| part.bounds().meets(bounds));
            rest = apart;
            if !met.is_empty() {
                let own: Vec<Vec<Point>> =
                    patch.outline.rings().map(|it| ring::abridged(it, window.grown(1.0))).collect();
                let outlines = boolean::intersection(rings(&met), &own);
                if !outlines.is_empty() {
                    met = boolean::difference(rings(&met), &own);
                }
                parcels.push(Parcel { cover: patch.cover, patch: Some(number), outlines, block });
                rest.append(&mut met);
            }
        }
        let aprons =
            |margin: f64| land.aprons.near(window.grown(2.0 * margin)).map(move |it| it.grown(margin).corners());
        let quays = || land.quays.near(window).map(|it| it.corners());
        if aprons(PAVED_REACH_M).chain(quays()).next().is_some() && !rest.is_empty() {
            let open = boolean::difference(rings(&rest), aprons(APRON_M).chain(quays()));
            let roomy = boolean::offset(&open, -LAWN_RADIUS_M, Corner::Sharp);
            // A little more than it shrank by, so that no hairline of paving is left along a sidewalk.
            let lawns = boolean::offset(&roomy, LAWN_RADIUS_M + 0.1, Corner::Round);
            let paved = boolean::difference(aprons(PAVED_REACH_M).chain(quays()), rings(&lawns));
            let outlines = boolean::intersection(rings(&rest), rings(&paved));
            rest = boolean::difference(rings(&rest), rings(&paved));
            parcels.push(Parcel { cover: Cover::Paving, patch: None, outlines, block });
        }
        parcels.push(Parcel { cover: Cover::Gardens, patch: None, outlines: rest, block });
    }
}
