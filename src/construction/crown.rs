//! What stands on a roof: the tops of towers, and the steeples, domes and stacks of landmarks.

use super::Meshes;
use super::landmarks::{floodlight, warning_light};
use super::pattern::glossy;
use crate::city::{Building, Topping};
use crate::config::{Crown, Glazing, Pattern};
use crate::geom::{Point, heading, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::scene::Light;
use crate::shell::exterior::{Look, Windows};
use glam::DVec3;

const COPPER: Finish = Pattern::Sheet.in_colour(Colour(0x5F9482));
const STEEL: Finish = glossy(0xB4B9BD, 170, 0).with_metalness(12);
const GILT: Finish = glossy(0xD9B04A, 175, 60).with_metalness(12);
const BEACON: Finish = glossy(0xFF2A1A, 60, 255);
const FLOODLIT: Finish = glossy(0xDCE4EA, 140, 36);

/// Builds in a crown's own measures: radii are shares of its radius, and heights of its height.
struct Lathe<'a> {
    topping: Topping,
    foot: f64,
    /// A square's first side faces this way.
    facing: Point,
    meshes: &'a mut Meshes,
}

impl Lathe<'_> {
    fn height(&self, share: f64) -> f64 {
        self.foot + share * self.topping.height
    }

    fn outline(&self, sides: usize, radius: f64) -> Vec<Point> {
        let turn = self.facing.rotate(heading(-std::f64::consts::PI / sides as f64));
        let spokes = ring::circle(Point::ZERO, radius * self.topping.radius, sides).into_iter();
        spokes.map(|spoke| self.topping.centre + turn.rotate(spoke)).collect()
    }

    fn turn(&mut self, sides: usize, profile: &[(f64, f64)], finish: Finish) {
        let metres: Vec<(f64, f64)> = profile.iter().map(|&(radius, up)| (radius, self.height(up))).collect();
        let rim = self.outline(sides, 1.0);
        self.meshes.solid.lathe(self.topping.centre, &rim, &metres, finish);
    }

    /// A stage of a tower, with an arched opening in each side and a cornice on top.
    fn belfry(&mut self, sides: usize, radius: f64, [from, to]: [f64; 2], look: &Look) {
        let (facing, heights) =
            (look.upper.with(Windows::new(0.42, 0.18, 0.84, Glazing::Arched)), [self.height(from), self.height(to)]);
        for edge in ring::edges(&self.outline(sides, radius)) {
            facing.wall(edge, heights, 1, (7, 1), &mut self.meshes.facades);
        }
        self.cornice(sides, radius, to, look.trim);
    }

    fn cornice(&mut self, sides: usize, radius: f64, at: f64, finish: Finish) {
        self.turn(
            sides,
            &[(radius, at - 0.015), (radius + 0.09, at), (radius + 0.09, at + 0.008), (0.0, at + 0.01)],
            finish,
        );
    }

    fn mast(&mut self, radius: f64, from: f64) {
        self.turn(4, &[(radius, from), (0.3 * radius, 0.6 + 0.4 * from), (0.15 * radius, 0.985)], STEEL);
        self.turn(4, &[(0.0, 0.98), (0.6 / self.topping.radius, 0.99), (0.0, 1.0)], BEACON);
        self.meshes.lights.push(warning_light(self.topping.centre.extend(self.height(0.99))));
    }

    /// From beside its foot, on each side.
    fn floodlight(&mut self) {
        const ANGLE: f64 = 75.0;
        let Topping { centre, radius, height, .. } = self.topping;
        for way in [self.facing, self.facing.perp(), -self.facing, -self.facing.perp()] {
            let at = (centre + way * (radius + 0.22 * height)).extend(self.foot);
            let light = floodlight(at, (centre + way * 0.5 * radius).extend(self.height(0.42)), ANGLE);
            self.meshes.lights.push(Light { colour: 0.6 * light.colour, ..light });
        }
    }
}

pub fn build(building: &Building, look: &Look, facing: Point, meshes: &mut Meshes) {
    let Some(topping) = building.topping else { return };
    let top = &building.tiers[building.tiers.len() - 1].outline;
    let facing = if look.is_civic { facing } else { ring::main_axis(&top.outer) };
    let mut lathe = Lathe { topping, foot: building.level(building.floors), facing, meshes };
    let (wall, stone) = (look.tower.blank(), look.upper.blank());
    if look.is_civic || matches!(topping.crown, Crown::Steps | Crown::Needle) {
        lathe.floodlight();
    }
    match topping.crown {
        Crown::None => {}
        Crown::Steps => {
            lathe.turn(4, &[(1.0, 0.0), (1.0, 0.45), (0.72, 0.45), (0.72, 0.75), (0.42, 0.75)], stone);
            lathe.turn(4, &[(0.42, 0.75), (0.42, 1.0), (0.0, 1.0)], FLOODLIT);
        }
        Crown::Pyramid => {
            lathe.turn(4, &[(1.0, 0.0), (1.0, 0.25)], wall);
            let lit = Finish { detail: [look.roof.detail[0], look.roof.detail[1], 130, 70], ..look.roof };
            lathe.turn(4, &[(1.0, 0.25), (0.0, 1.0)], lit);
        }
        Crown::Lantern => {
            lathe.turn(4, &[(0.9, 0.0), (0.9, 0.4)], wall);
            let colour = [0xDCE4EA, 0xF0D9A8, 0x9CC4E8][building.seed.0 as usize % 3];
            lathe.turn(4, &[(0.9, 0.4), (0.9, 0.9)], glossy(colour, 225, 85));
            lathe.turn(4, &[(0.9, 0.9), (1.0, 0.9), (1.0, 1.0), (0.0, 1.0)], look.trim);
        }
        Crown::Mast => {
            lathe.turn(4, &[(1.0, 0.0), (1.0, 0.2), (0.0, 0.2)], wall);
            lathe.mast(0.14, 0.2);
        }
        Crown::Needle => {
            lathe.turn(8, &[(1.0, 0.0), (1.0, 0.12), (0.78, 0.13), (0.78, 0.22), (0.55, 0.23)], wall);
            lathe.turn(8, &[(0.55, 0.23), (0.5, 0.32), (0.3, 0.38), (0.13, 0.5)], FLOODLIT);
            lathe.mast(0.13, 0.5);
        }
        Crown::Steeple => {
            lathe.turn(4, &[(0.92, 0.0), (0.92, 0.3)], stone);
            lathe.cornice(4, 0.92, 0.3, look.trim);
            lathe.belfry(4, 0.88, [0.3, 0.48], look);
            lathe.turn(8, &[(0.68, 0.485), (0.48, 0.53), (0.03, 0.95)], COPPER);
            lathe.turn(6, &[(0.03, 0.95), (0.08, 0.96), (0.015, 0.97), (0.0, 1.0)], GILT);
        }
        Crown::Clock => {
            lathe.turn(4, &[(0.92, 0.0), (0.92, 0.58)], stone);
            [0.36, 0.58].into_iter().for_each(|at| lathe.cornice(4, 0.92, at, look.trim));
            let (outline, height) = (lathe.outline(4, 0.92), lathe.height(0.47));
            ring::edges(&outline).for_each(|side| clock(side, height, &mut lathe.meshes.solid));
            lathe.belfry(4, 0.72, [0.58, 0.74], look);
            lathe.turn(8, &[(0.55, 0.745), (0.56, 0.79), (0.42, 0.84), (0.14, 0.88), (0.03, 0.94)], COPPER);
            lathe.turn(6, &[(0.03, 0.94), (0.08, 0.955), (0.0, 1.0)], GILT);
        }
        Crown::Dome => {
            lathe.turn(12, &[(0.9, 0.0), (0.9, 0.25)], stone);
            lathe.belfry(12, 0.9, [0.25, 0.5], look);
            let curve = (0..6).map(|i| heading(f64::from(i) * 0.28)).map(|at| (0.88 * at.x, 0.505 + 0.33 * at.y));
            lathe.turn(24, &curve.collect::<Vec<_>>(), COPPER);
            lathe.turn(8, &[(0.16, 0.82), (0.16, 0.91), (0.2, 0.915)], glossy(0xE6DCC2, 60, 70));
            lathe.turn(8, &[(0.2, 0.915), (0.04, 0.96), (0.0, 1.0)], GILT);
        }
        Crown::Stack => {
            let radius = |up: f64| (1.0 - 0.42 * up, up);
            lathe.turn(14, &[radius(0.0), radius(0.76)], Pattern::Brick.in_colour(Colour(0x8F5240)));
            for (from, colour) in [(0.76, 0xDDD8D0), (0.84, 0xA83228), (0.92, 0xDDD8D0)] {
                lathe.turn(14, &[radius(from), radius(from + 0.08)], glossy(colour, 40, 50));
            }
            lathe.turn(14, &[radius(1.0), (0.0, 0.99)], glossy(0x1A1A1A, 0, 0));
        }
        Crown::WaterTower => {
            for (foot, head) in lathe.outline(6, 0.95).into_iter().zip(lathe.outline(6, 0.7)) {
                let [low, high] = [(foot, 0.0), (head, 0.62)].map(|(at, up)| (at.extend(lathe.height(up)), 0.16));
                lathe.meshes.solid.rod(low, high, 4, glossy(0x5A6064, 90, 0));
            }
            lathe.turn(6, &[(0.1, 0.0), (0.1, 0.56)], STEEL);
            lathe.turn(
                14,
                &[(0.1, 0.55), (0.75, 0.6), (0.98, 0.67), (0.98, 0.88)],
                Pattern::Sheet.in_colour(Colour(0xB9C4C6)),
            );
            lathe.turn(14, &[(0.98, 0.88), (1.0, 0.88), (0.0, 1.0)], glossy(0x8A3A2E, 110, 0));
        }
    }
}

/// A dial in the middle of a wall.
fn clock((a, b): (Point, Point), height: f64, mesh: &mut MeshBuilder) {
    let (along, radius) = ((b - a).normalize(), 0.36 * a.distance(b));
    let mut shape = |corners: Vec<Point>, out: f64, finish: Finish| {
        let place =
            |at: Point| (a.midpoint(b) + along * at.x * radius - along.perp() * out).extend(height + at.y * radius);
        mesh.face(&corners.into_iter().map(place).collect::<Vec<DVec3>>(), finish);
    };
    shape(ring::circle(Point::ZERO, 1.0, 16), 0.06, glossy(0x23262A, 90, 0));
    shape(ring::circle(Point::ZERO, 0.88, 16), 0.12, glossy(0xF2EBD8, 90, 90));
    for (hand, length) in [(heading(0.55), 0.75), (heading(2.6), 0.52)] {
        shape(ring::rectangle(hand * 0.42 * length, Point::new(length, 0.09), hand), 0.18, glossy(0x23262A, 90, 0));
    }
}
