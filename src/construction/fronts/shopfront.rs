//! Each shop's board, awnings and door.

use super::Front;
use crate::config::{Pattern, Trade};
use crate::construction::lights_out::lit_within;
use crate::construction::pattern::glossy;
use crate::construction::trim::{IRON, band};
use crate::construction::{Detail, Meshes};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::exterior::{Bay, Shop, Windows};
use glam::DVec3;

const CANVAS: Colour = Colour(0xE2DAC6);
const GILT: Finish = glossy(0xEFCB76, 170, 40);
const STEP: Finish = Pattern::Concrete.in_colour(Colour(0xA29E96));
const STRIPES: u32 = 9;
/// An awning's hem hangs this far under a window's head, and over a door no lower than that.
const HEM_M: f64 = 0.48;
const HEADROOM_M: f64 = 2.05;
/// The depth of a doorstep, and the least rise that needs one.
const DOORSTEP_M: Point = Point::new(0.3, 0.22);

impl Front<'_> {
    pub fn shopfronts(&self, meshes: &mut Meshes) {
        for shop in &self.wall.shops {
            self.board(shop, meshes);
            if self.detail == Detail::Near {
                self.shop_joinery(shop, &mut meshes.solid);
            }
            if shop.has_awnings {
                self.awnings(shop, &mut meshes.solid);
            }
            if let (Some((bay, ground)), Detail::Near) = (shop.door, self.detail) {
                self.shop_door(shop, bay, ground, meshes);
            }
        }
    }

    pub(super) fn head(&self, shop: &Shop) -> f64 {
        shop.floor + Windows::SHOP.head * self.building.ground_storey
    }

    /// With the signs that stand out from it.
    fn board(&self, shop: &Shop, meshes: &mut Meshes) {
        let (building, board) = (self.building, self.fascia(shop, meshes));
        meshes.lights.push(self.spill(shop));
        if self.detail != Detail::Near || !self.wall.has_room {
            return;
        }
        if building.has("hanging sign", building.style.hanging_signs) {
            let root = board.0.extend(shop.floor + building.ground_storey - 0.15);
            hanging_sign(root, self.out(), shop, &mut meshes.solid);
        } else if shop.trade == Trade::Hotel {
            self.hotel_sign(shop, meshes);
        }
    }

    fn awnings(&self, shop: &Shop, mesh: &mut MeshBuilder) {
        let (head, stripes) =
            (self.head(shop), if shop.is_striped && self.detail == Detail::Near { STRIPES } else { 1 });
        for bay in shop.bays.clone() {
            let [left, right] = [0.07, 0.93].map(|share| self.wall.at(f64::from(bay) + share));
            let is_in_the_way = shop.door.is_some_and(|it| it.0 == bay) && head - HEM_M < shop.floor + HEADROOM_M;
            if is_in_the_way || left.midpoint(right).distance(self.building.door.truncate()) <= 1.0 {
                continue;
            }
            for stripe in 0..stripes {
                let [from, to] = [stripe, stripe + 1].map(|i| left.lerp(right, f64::from(i) / f64::from(stripes)));
                let canvas =
                    Pattern::Plaster.in_colour(if stripe % 2 == 1 { CANVAS } else { shop.accent.mixed(CANVAS, 0.12) });
                let hem = [from, to].map(|end| (end + self.out() * 1.1).extend(head - 0.3));
                mesh.sheet(&[hem[0], hem[1], to.extend(head + 0.15), from.extend(head + 0.15)], canvas);
                mesh.sheet(&[hem[0].with_z(head - HEM_M), hem[1].with_z(head - HEM_M), hem[1], hem[0]], canvas);
            }
        }
    }

    /// Its glass is painted on the wall. It has a frame, perhaps a step and, while it is not real, a panel and a handle.
    fn shop_door(&self, shop: &Shop, bay: u32, ground: f64, meshes: &mut Meshes) {
        const FRAME_M: f64 = 0.09;
        let middle = self.wall.at(f64::from(bay) + 0.5);
        let doors = self.wall.panels.iter().filter(|panel| matches!(panel.holds, Bay::ShopDoor(_)));
        let doors = doors.flat_map(|panel| panel.painted_bays()).map(|bay| bay.window());
        let gap = |(a, b): (Point, Point)| a.midpoint(b).distance(middle);
        let Some(((a, b), [floor, head])) = doors.min_by(|p, q| gap(p.0).total_cmp(&gap(q.0))) else { return };
        let (paint, aside) = (Pattern::Smooth.in_colour(shop.accent), self.out().perp() * FRAME_M);
        if !meshes.is_open((a, b), [floor, head]) {
            band((a, b), 0.015, [floor, floor + 0.35], paint, &mut meshes.solid);
            band((b - aside * 1.5, b - aside * 1.2), 0.06, [floor + 0.85, floor + 1.3], GILT, &mut meshes.solid);
        }
        let mesh = &mut meshes.solid;
        band((a - aside, a), 0.04, [floor, head], paint, mesh);
        band((b, b + aside), 0.04, [floor, head], paint, mesh);
        band((a - aside, b + aside), 0.04, [head, head + FRAME_M], paint, mesh);
        if floor - ground > DOORSTEP_M.y {
            band((a - aside, b + aside), DOORSTEP_M.x, [ground - 0.5, floor.midpoint(ground)], STEP, mesh);
        }
    }
}

/// A painted shield with a gilt boss, on an iron arm that starts at `root`. It is lit while the shop is open.
fn hanging_sign(root: DVec3, out: Point, shop: &Shop, mesh: &mut MeshBuilder) {
    const SHIELD_M: [(f64, f64); 5] = [(0.6, -0.08), (0.6, -0.48), (0.9, -0.72), (1.2, -0.48), (1.2, -0.08)];
    let at = |(ahead, up): (f64, f64)| root + (out * ahead).extend(up);
    for (from, to) in [((0.0, 0.0), (1.3, 0.0)), ((0.0, -0.55), (0.55, 0.0))] {
        mesh.rod((at(from), 0.025), (at(to), 0.025), 3, glossy(IRON.0, 70, 0));
    }
    let lit = |finish: Finish| lit_within(shop.trade.hours(), finish);
    mesh.sheet(&SHIELD_M.map(at), lit(glossy(shop.accent.0, 110, 95)));
    let boss = ring::circle(Point::new(0.9, -0.35), 0.17, 6);
    for aside in [-0.012, 0.012].map(|side| (out.perp() * side).extend(0.0)) {
        let corners: Vec<DVec3> = boss.iter().map(|&corner| at(corner.into()) + aside).collect();
        mesh.sheet(&corners, lit(glossy(GILT.colour.0, 170, 100)));
    }
}
