//! What stands out from a near building's walls: doors, porches, cornices and piers.

use super::pattern::glossy;
use super::{Constructor, Detail, Meshes, Obstacle, door_lamp, door_leaf};
use crate::city::Building;
use crate::config::Layout;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use crate::shell::exterior::{Door, Doors, Edge, Facing, Look, Shell, Windows};
use std::ops::Range;

pub const IRON: Colour = Colour(0x24282A);
const ROOM_FOR_A_PORCH_M: f64 = 3.0;
const PORCH_DEPTH_M: f64 = 1.7;
const PORCH_POST_M: f64 = 0.16;

pub struct Joiner<'a> {
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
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
            let first = u32::from(floors > 2 && !look.is_civic);
            // Those that come down to a shopfront must fit between its windows and doors.
            let facing =
                if first == 0 && is_front && look.has_shop() { look.upper.with(Windows::SHOP) } else { look.upper };
            self.piers(edge, facing, first..floors, &mut meshes.solid);
        }
        if !is_front {
            return;
        }
        if building.has("cornice", style.cornices) {
            if !look.is_civic {
                // It passes under the doors of balconies.
                let top = ceiling + if building.has("balconies", style.balconies) { -0.01 } else { 0.12 };
                band(edge, 0.1, [top - 0.2, top], look.trim, &mut meshes.solid);
            }
            if self.detail == Detail::Near {
                band(edge, 0.12, [top - 0.5, top - 0.24], look.trim, &mut meshes.solid);
            }
            band(edge, 0.26, [top - 0.24, top - 0.01], look.trim, &mut meshes.solid);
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

    pub fn door(&self, door: &Door, foot: f64, meshes: &mut Meshes) {
        let (Self { building, look, .. }, &Door { at: centre, outward, size, room }) = (self, door);
        let (base, along, half, height) = (building.base, outward.perp(), size.x / 2.0, size.y);
        if !meshes.is_open(door.edge(), [base, base + height]) {
            door_leaf::build(building, door, look.accent, self.detail, &mut meshes.solid);
        }
        if self.detail == Detail::Near {
            door_lamp::hang(building, door, meshes);
        }
        let (span, mesh) = (|from: f64, to: f64| (centre + along * from, centre + along * to), &mut meshes.solid);
        for side in [-half - 0.16, half].into_iter().filter(|_| self.detail == Detail::Near) {
            band(span(side, side + 0.16), 0.11, [base, base + height], look.trim, mesh);
        }
        if has_porch(building, look, door) {
            return self.porch(foot, base + height + 0.2, mesh);
        }
        let is_shed = building.mapped.is_some() && building.level(building.floors) - base < height + 1.0;
        let hood =
            if building.style.layout == Layout::Terraced || room < ROOM_FOR_A_PORCH_M || is_shed { 0.22 } else { 1.2 };
        band(span(-half - 0.3, half + 0.3), hood, [base + height, base + height + 0.18], look.trim, mesh);
    }

    /// A gabled roof on two posts.
    fn porch(&self, foot: f64, eaves: f64, mesh: &mut MeshBuilder) {
        let (door, out, trim) = (self.building.door.truncate(), self.building.door_facing(), self.look.trim);
        let at = |across: f64, ahead: f64, up: f64| (door + out.perp() * across + out * ahead).extend(eaves + up);
        for post in porch_posts(self.building) {
            mesh.prism(&ring::rectangle(post, Point::splat(PORCH_POST_M), out), [foot, eaves], trim);
        }
        band(
            (door - out.perp() * 1.4, door + out.perp() * 1.4),
            PORCH_DEPTH_M - 0.05,
            [eaves - 0.12, eaves + 0.06],
            trim,
            mesh,
        );
        mesh.face(
            &[
                at(-1.35, PORCH_DEPTH_M - 0.1, 0.06),
                at(1.35, PORCH_DEPTH_M - 0.1, 0.06),
                at(0.0, PORCH_DEPTH_M - 0.1, 0.78),
            ],
            trim,
        );
        mesh.face(&[at(1.35, 0.01, 0.06), at(-1.35, 0.01, 0.06), at(0.0, 0.01, 0.78)], trim);
        for side in [-1.6, 1.6] {
            let slope = [
                at(side, 0.0, -0.03),
                at(0.0, 0.0, 0.82),
                at(0.0, PORCH_DEPTH_M + 0.1, 0.82),
                at(side, PORCH_DEPTH_M + 0.1, -0.03),
            ];
            mesh.sheet(&slope, self.look.roof);
        }
    }
}

fn has_porch(building: &Building, look: &Look, door: &Door) -> bool {
    building.has("porch", building.style.porches) && !look.is_civic && door.room > ROOM_FOR_A_PORCH_M
}

fn porch_posts(building: &Building) -> [Point; 2] {
    let (door, out) = (building.door.truncate(), building.door_facing());
    [-1.25, 1.25].map(|side| door + out.perp() * side + out * (PORCH_DEPTH_M - 0.2))
}

impl Constructor {
    /// The posts of the porches that may be in an area.
    pub fn porch_obstacles(&self, area: Bounds) -> Vec<Obstacle> {
        let (near, mut obstacles) = (self.buildings_near(area.grown(ROOM_FOR_A_PORCH_M)), Vec::new());
        for building in near.filter(|it| it.style.porches > 0.0 && it.landmark().is_none()) {
            let Shell { door: Some(door), look, foot, .. } = Shell::of(building, self, Doors::Street) else { continue };
            if has_porch(building, &look, &door) {
                let (radius, heights) = (PORCH_POST_M / 2.0, [foot, building.base + door.size.y]);
                let post = |at: Point| Obstacle { class: Class::Wall, ends: [at; 2], radius, heights };
                obstacles.extend(porch_posts(building).map(post));
            }
        }
        obstacles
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
