//! The painted timber round a shop's windows: pilasters, a frieze, and a panelled stall riser.

use super::Front;
use crate::config::Layout;
use crate::construction::door_leaf::bevel;
use crate::construction::pattern::glossy;
use crate::construction::trim::band;
use crate::mesh::{Colour, MeshBuilder};
use crate::shell::exterior::{PaintedBay, Shop};

const TIMBER_SHARE: f64 = 0.7;
const DEPTH_M: f64 = 0.03;
const WIDEST_PILASTER_M: f64 = 0.45;
/// From a window's head up to the shop's board.
const FRIEZE_M: f64 = 0.17;
const SILL_M: f64 = 0.06;
const LOWEST_PANELLED_M: f64 = 0.35;
/// Old gloss paint is darker than a sign.
const DARKENING: Colour = Colour(0x1E2020);

impl Front<'_> {
    pub(super) fn shop_joinery(&self, shop: &Shop, mesh: &mut MeshBuilder) {
        let (building, (a, b)) = (self.building, self.wall.part(&shop.bays));
        let is_timber = building.style.layout == Layout::Terraced && building.has("timber shopfront", TIMBER_SHARE);
        if !is_timber || self.look.street_level.pattern.is_framing() {
            return;
        }
        let is_own = |bay: &PaintedBay| {
            let middle = bay.edge.0.midpoint(bay.edge.1);
            (middle - a).dot(middle - b) < 0.0 && (bay.heights[0]..bay.heights[1]).contains(&(shop.floor + 1.0))
        };
        let panels = self.wall.panels.iter().filter(|panel| panel.facing.is_shop());
        for bay in panels.flat_map(|panel| panel.painted_bays()).filter(is_own) {
            self.case(&bay, shop, mesh);
        }
    }

    fn case(&self, bay: &PaintedBay, shop: &Shop, mesh: &mut MeshBuilder) {
        let (paint, floor) = (shop.accent.mixed(DARKENING, 0.3), bay.heights[0]);
        let (timber, top) = (glossy(paint.0, 140, 0), self.head(shop) + FRIEZE_M);
        let ((left, right), [sill, head]) = bay.window();
        let ends =
            [(left, bay.edge.0), (right, bay.edge.1)].map(|(jamb, end)| jamb.move_towards(end, WIDEST_PILASTER_M));
        for pilaster in [(ends[0], left), (right, ends[1])] {
            band(pilaster, DEPTH_M, [floor, top.max(head)], timber, mesh);
        }
        if top > head {
            band((left, right), DEPTH_M, [head, top], timber, mesh);
        }
        if sill - floor < 2.0 * SILL_M {
            return;
        }
        let out = self.out() * DEPTH_M / 2.0;
        mesh.wall(left + out, right + out, [floor, sill - SILL_M], glossy(paint.shaded(0.8).0, 120, 0));
        band((left, right), 3.0 * DEPTH_M, [sill - SILL_M, sill], timber, mesh);
        if sill - floor > LOWEST_PANELLED_M {
            let panel = (left.move_towards(right, 0.08) + out, right.move_towards(left, 0.08) + out);
            let (field, heights) = bevel(panel, [floor + 0.12, sill - 2.0 * SILL_M], [0.035, 0.02], timber, mesh);
            mesh.wall(field.0, field.1, heights, timber);
        }
    }
}
