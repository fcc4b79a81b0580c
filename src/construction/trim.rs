//! What stands out from a near building's walls: doors, porches, cornices, piers, shopfronts and balconies.

use super::building::Edge;
use super::facade::{Facing, Windows};
use super::look::Look;
use super::openings::Opening;
use super::pattern::glossy;
use super::stencil::Stencil;
use super::{Detail, Meshes};
use crate::city::Building;
use crate::config::{Layout, Pattern, Trade};
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::DVec3;
use std::ops::Range;

pub const IRON: Colour = Colour(0x24282A);
const CANVAS: Colour = Colour(0xE2DAC6);
const LETTERS: [u32; 2] = [0xF2EAD4, 0xEFCB76];
/// On a board whose red, green and blue add up to more than this, the letters are dark.
const PALEST_BOARD: u32 = 470;
const DARK_LETTERS: Colour = Colour(0x6E2420);
/// A door this wide is a shutter for lorries.
const SHUTTER_M: f64 = 2.5;
const ROOM_FOR_A_PORCH_M: f64 = 3.0;

pub struct Joiner<'a> {
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    /// Whether awnings and balconies would keep clear of carriageways and neighbours.
    pub has_room: bool,
}

#[derive(Clone, Copy)]
pub struct Doorway {
    pub at: Point,
    pub outward: Point,
    /// The width of its bay, and what is free before it.
    pub bay: f64,
    pub room: f64,
}

impl Joiner<'_> {
    /// A wall of the lowest tier, which is `floors` high and not jettied.
    pub fn dress(&self, edge @ (a, b): Edge, floors: u32, is_front: bool, meshes: &mut Meshes) {
        let (Self { building, look, .. }, style) = (self, &*self.building.style);
        if a.distance(b) < 2.0 {
            return;
        }
        let (ceiling, top) = (building.level(1), building.level(floors));
        if is_front || look.is_civic || style.layout == Layout::Detached {
            self.piers(edge, look.upper, u32::from(floors > 2 && !look.is_civic)..floors, &mut meshes.solid);
        }
        if !is_front {
            return;
        }
        if building.has("cornice", style.cornices) {
            if !look.is_civic {
                band(edge, 0.1, [ceiling - 0.1, ceiling + 0.12], look.trim, &mut meshes.solid);
            }
            if self.detail == Detail::Near {
                band(edge, 0.12, [top - 0.5, top - 0.24], look.trim, &mut meshes.solid);
            }
            band(edge, 0.26, [top - 0.24, top - 0.01], look.trim, &mut meshes.solid);
            if style.layout == Layout::Terraced && self.detail == Detail::Near {
                let pipe = (a.move_towards(b, 0.12), a.move_towards(b, 0.23));
                band(pipe, 0.13, [building.base, top - 0.5], glossy(0x4A4E50, 120, 0), &mut meshes.solid);
            }
        }
    }

    /// Between the bays: piers of the wall's own stuff, or thin fins on a wall of glass.
    pub fn piers(&self, edge @ (a, b): Edge, facing: Facing, floors: Range<u32>, mesh: &mut MeshBuilder) {
        if !(self.look.is_civic
            || self.detail == Detail::Near && self.building.has("pilasters", self.building.style.pilasters))
        {
            return;
        }
        let (bays, along) = (self.building.bays(edge), (b - a).normalize());
        let (half, finish) = match facing.windows.width {
            0.9.. => (0.05, glossy(0x9EA4A8, 170, 0)),
            width => ((0.9 * (1.0 - width)).min(0.32), facing.blank()),
        };
        let heights = [self.building.level(floors.start), self.building.level(floors.end) - 0.02];
        for centre in (0..=bays).map(|bay| f64::from(bay) / f64::from(bays) * a.distance(b)) {
            let centre = centre.clamp(half, (a.distance(b) - half).max(half));
            band((a + along * (centre - half), a + along * (centre + half)), 0.2, heights, finish, mesh);
        }
    }

    pub fn door(&self, foot: f64, meshes: &mut Meshes) {
        let (at, outward) = (self.building.door.truncate(), self.building.door_facing());
        let (bay, room) = self.building.entrance().map_or((self.building.bay, f64::MAX), |it| (it.bay, it.room));
        self.door_at(Doorway { at, outward, bay, room }, foot, meshes);
    }

    pub fn door_at(&self, Doorway { at: centre, outward, bay, room }: Doorway, foot: f64, meshes: &mut Meshes) {
        let (Self { building, look, .. }, mesh) = (self, &mut meshes.solid);
        let (base, along) = (building.base, outward.perp());
        let (width, height) = if look.is_civic { (2.2, 3.8) } else { (building.style.door.0, building.style.door.1) };
        let (half, height) = (width.min(bay - 0.6) / 2.0, height.min(building.level(building.floors) - base - 0.3));
        let span = |from: f64, to: f64| (centre + along * from, centre + along * to);
        let leaf = if width > SHUTTER_M { Pattern::Boards } else { Pattern::Smooth }.in_colour(look.accent);
        band(span(-half, half), 0.03, [base, base + height], leaf, mesh);
        let panel = Finish { colour: look.accent.shaded(0.72), ..leaf };
        for (from, to) in [(-0.8, -0.1), (0.1, 0.8)].into_iter().filter(|_| width <= SHUTTER_M) {
            let (left, right) = span(from * half, to * half);
            let out = outward * 0.04;
            mesh.wall(left + out, right + out, [0.5, 0.92].map(|up| base + up * height), glossy(0x54493A, 235, 170));
            mesh.wall(left + out, right + out, [0.1, 0.42].map(|up| base + up * height), panel);
        }
        for side in [-half - 0.16, half].into_iter().filter(|_| self.detail == Detail::Near) {
            band(span(side, side + 0.16), 0.11, [base, base + height], look.trim, mesh);
        }
        if building.has("porch", building.style.porches) && !look.is_civic && room > ROOM_FOR_A_PORCH_M {
            return self.porch(foot, base + height + 0.2, mesh);
        }
        let is_shed = building.mapped.is_some() && building.level(building.floors) - base < height + 1.0;
        let hood =
            if building.style.layout == Layout::Terraced || room < ROOM_FOR_A_PORCH_M || is_shed { 0.22 } else { 1.2 };
        band(span(-half - 0.3, half + 0.3), hood, [base + height, base + height + 0.18], look.trim, mesh);
    }

    /// A gabled roof on two posts.
    fn porch(&self, foot: f64, eaves: f64, mesh: &mut MeshBuilder) {
        const REACH_M: f64 = 1.7;
        let (door, out, trim) = (self.building.door.truncate(), self.building.door_facing(), self.look.trim);
        let at = |across: f64, ahead: f64, up: f64| (door + out.perp() * across + out * ahead).extend(eaves + up);
        for side in [-1.25, 1.25] {
            let post = ring::rectangle(at(side, REACH_M - 0.2, 0.0).truncate(), Point::splat(0.16), out);
            mesh.prism(&post, [foot, eaves], trim);
        }
        band(
            (door - out.perp() * 1.4, door + out.perp() * 1.4),
            REACH_M - 0.05,
            [eaves - 0.12, eaves + 0.06],
            trim,
            mesh,
        );
        mesh.face(&[at(-1.35, REACH_M - 0.1, 0.06), at(1.35, REACH_M - 0.1, 0.06), at(0.0, REACH_M - 0.1, 0.78)], trim);
        mesh.face(&[at(1.35, 0.01, 0.06), at(-1.35, 0.01, 0.06), at(0.0, 0.01, 0.78)], trim);
        for side in [-1.6, 1.6] {
            let slope = [
                at(side, 0.0, -0.03),
                at(0.0, 0.0, 0.82),
                at(0.0, REACH_M + 0.1, 0.82),
                at(side, REACH_M + 0.1, -0.03),
            ];
            mesh.sheet(&slope, self.look.roof);
        }
    }

    /// A board with a name on it for each few bays, and perhaps awnings.
    pub fn shopfront(&self, edge @ (a, b): Edge, floor: f64, meshes: &mut Meshes) {
        let (Self { building, look, .. }, bays) = (self, self.building.bays(edge));
        let (along, out) = ((b - a).normalize(), -(b - a).normalize().perp());
        let (head, ceiling) = (floor + Windows::SHOP.head * building.ground_storey, floor + building.ground_storey);
        let at = |bay: f64| a.lerp(b, bay / f64::from(bays));
        let mut random = building.seed.at(a.as_ivec2()).stream();
        let shops = bays.div_ceil(4);
        for (first, end) in (0..shops).map(|shop| (shop * bays / shops, (shop + 1) * bays / shops)) {
            let accent = if shops > 1 { Colour(random.pick(&building.style.accents).0) } else { look.accent };
            let (board, heights) =
                ((at(first.into()) + along * 0.3, at(end.into()) - along * 0.3), [head + 0.17, ceiling - 0.2]);
            band(board, 0.07, heights, Pattern::Smooth.in_colour(accent), &mut meshes.solid);
            let tall = (heights[1] - heights[0]).min(0.85).min(board.0.distance(board.1) / 4.0);
            let middle = (board.0.midpoint(board.1) + out * 0.085).extend((heights[0] + heights[1] - tall) / 2.0);
            let ends = [-2.0, 2.0].map(|side| middle + (along * side * tall).extend(0.0));
            let trades = if building.style.signs.is_empty() { Trade::ALL } else { &building.style.signs[..] };
            let mapped = building.mapped.as_ref().and_then(|it| it.trade).filter(|_| first == 0);
            let (trade, letters) = (mapped.unwrap_or(random.pick(trades)), Colour(random.pick(&LETTERS)));
            let is_pale = accent.0.to_be_bytes().into_iter().map(u32::from).sum::<u32>() > PALEST_BOARD;
            Stencil::sign(trade, ends, if is_pale { DARK_LETTERS } else { letters }, &mut meshes.cutout);
            if self.detail == Detail::Near
                && self.has_room
                && building.has("hanging sign", building.style.hanging_signs)
            {
                hanging_sign(board.0.extend(ceiling - 0.15), out, accent, &mut meshes.solid);
            }
            meshes.shop_windows.push((middle.with_z(head - 0.5), out.extend(-0.35)));

            let (has_awnings, stripes) = (
                random.chance(building.style.awnings) && self.has_room,
                random.pick(&[1, if self.detail == Detail::Near { 9 } else { 1 }]),
            );
            for bay in (first..end).map(f64::from).filter(|_| has_awnings) {
                let [left, right] = [0.07, 0.93].map(|share| at(bay + share));
                for stripe in (0..stripes).filter(|_| left.midpoint(right).distance(building.door.truncate()) > 1.0) {
                    let [from, to] = [stripe, stripe + 1].map(|i| left.lerp(right, f64::from(i) / f64::from(stripes)));
                    let canvas =
                        Pattern::Plaster.in_colour(if stripe % 2 == 1 { CANVAS } else { accent.mixed(CANVAS, 0.12) });
                    let hem = [from, to].map(|end| (end + out * 1.1).extend(head - 0.3));
                    meshes.solid.sheet(&[hem[0], hem[1], to.extend(head + 0.15), from.extend(head + 0.15)], canvas);
                    meshes
                        .solid
                        .sheet(&[hem[0].with_z(head - 0.48), hem[1].with_z(head - 0.48), hem[1], hem[0]], canvas);
                }
            }
        }
    }

    /// Along whole floors or at single windows. The other windows get a rail.
    pub fn balconies(&self, edge @ (a, b): Edge, floors: Range<u32>, meshes: &mut Meshes) {
        let (building, bays, out) = (self.building, self.building.bays(edge), -(b - a).normalize().perp());
        if !building.has("balconies", building.style.balconies) || self.look.is_civic || self.detail != Detail::Near {
            return;
        }
        let is_running = building.has("running balconies", 0.45) && self.has_room;
        let mut balcony = |span: [f64; 2], floor: u32, depth: f64| {
            let ([left, right], level) = (span.map(|bay| a.lerp(b, bay / f64::from(bays))), building.level(floor));
            let rim = [left, left + out * depth, right + out * depth, right].map(|corner| corner.extend(level + 0.14));
            if depth > 0.2 {
                band((left, right), depth + 0.05, [level - 0.02, level + 0.14], self.look.trim, &mut meshes.solid);
            }
            for side in if depth > 0.2 { 0..3 } else { 1..2 } {
                Stencil::Railing.panel([rim[side], rim[side + 1]], 0.95, IRON, &mut meshes.cutout);
            }
        };
        for floor in floors.start..floors.end.min(12) {
            if is_running && (floor == floors.start || floor + 1 == floors.end) {
                balcony([0.12, f64::from(bays) - 0.12], floor, 0.7);
                continue;
            }
            for bay in (0..bays).filter(|&bay| building.opening(edge, bay, floor as i32) == Opening::Usual) {
                let stands_out = self.has_room && !is_running && (bays < 3 || bay.min(bays - 1 - bay) % 2 == 1);
                let half = if stands_out { 0.36 } else { self.look.upper.windows.width / 2.0 + 0.02 };
                balcony(
                    [0.5 - half, 0.5 + half].map(|it| f64::from(bay) + it),
                    floor,
                    if stands_out { 0.7 } else { 0.06 },
                );
            }
        }
    }
}

/// A painted shield with a gilt boss, on an iron arm that starts at `root`.
fn hanging_sign(root: DVec3, out: Point, paint: Colour, mesh: &mut MeshBuilder) {
    const SHIELD_M: [(f64, f64); 5] = [(0.6, -0.08), (0.6, -0.48), (0.9, -0.72), (1.2, -0.48), (1.2, -0.08)];
    let at = |(ahead, up): (f64, f64)| root + (out * ahead).extend(up);
    for (from, to) in [((0.0, 0.0), (1.3, 0.0)), ((0.0, -0.55), (0.55, 0.0))] {
        mesh.rod((at(from), 0.025), (at(to), 0.025), 3, glossy(IRON.0, 70, 0));
    }
    mesh.sheet(&SHIELD_M.map(at), Pattern::Smooth.in_colour(paint));
    let boss = ring::circle(Point::new(0.9, -0.35), 0.17, 6);
    for aside in [-0.012, 0.012].map(|side| (out.perp() * side).extend(0.0)) {
        let corners: Vec<DVec3> = boss.iter().map(|&corner| at(corner.into()) + aside).collect();
        mesh.sheet(&corners, glossy(LETTERS[1], 170, 40));
    }
}

/// A box that stands out from a wall.
pub fn band((a, b): Edge, depth: f64, heights: [f64; 2], finish: Finish, mesh: &mut MeshBuilder) {
    let out = -(b - a).normalize().perp() * depth;
    let outline = [a, a + out, b + out, b];
    ring::edges(&outline).take(3).for_each(|(from, to)| mesh.wall(from, to, heights, finish));
    mesh.face(&outline.map(|corner| corner.extend(heights[1])), finish);
    mesh.face(&[3, 2, 1, 0].map(|i| outline[i].extend(heights[0])), finish);
}
