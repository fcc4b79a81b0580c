//! Columns, arcades, buttresses, chimneys and flags.

use super::lantern_light;
use super::mason::{FOOT, Mason};
use super::palette::{IRON, LAMP, WHITE_PAINT};
use crate::city::landmark::Part;
use crate::config::Pattern;
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::Head;
use crate::shell::landmark::{Face, Filling, either_side, rectangle};
use glam::DVec3;

const FLAG_COLOURS: [u32; 4] = [0xB02A2A, 0x24488C, 0xD8AE32, 0x2A7248];

impl Mason<'_> {
    /// With a base and a capital. It stands on the ground floor's level.
    pub fn column(&mut self, centre: Point, radius: f64, top: f64, finish: Finish) {
        self.stop([centre; 2], 1.3 * radius, top);
        if self.is_far() {
            return self.turn(centre, 4, &[(radius, 0.0), (radius, top)], finish);
        }
        let (neck, slim) = (top - 1.4 * radius, 0.84 * radius);
        let base = [(1.25 * radius, 0.5 * radius), (1.25 * radius, 0.8 * radius), (radius, radius)];
        let shaft = [(radius, 0.33 * top), (slim, neck), (1.25 * radius, top - 0.5 * radius)];
        self.turn(centre, 12, &[base, shaft].concat(), finish);
        for heights in [[0.0, 0.5 * radius], [top - 0.5 * radius, top]] {
            self.mesh.solid(&Bounds::around(centre, 1.35 * radius).corners(), heights, finish);
        }
    }

    /// A wall that is open through an arch in each bay. It is `thickness` deep behind its face.
    pub fn arcade(&mut self, face: Face, spacing: f64, top: f64, thickness: f64) {
        const PIER_M: f64 = 0.7;
        let (middles, bay) = face.bays(spacing);
        let (wall, depth) = (self.palette.wall, [-thickness, 0.0]);
        for &middle in &middles {
            let width = bay - PIER_M;
            let head = if self.is_gothic() && width < 0.6 * top { Head::Pointed } else { Head::Round };
            let opening = head.outline(middle, width, [0.0, top - 0.6], self.segments().max(2));
            for pair in opening[2..].windows(2) {
                self.extrude(face, &[pair[1], pair[0], pair[0].with_y(top), pair[1].with_y(top)], depth, wall);
                if !self.is_far() {
                    let out = |point: Point| point + (point - Point::new(middle, opening[2].y)).normalize() * 0.28;
                    self.panel(face, &[pair[1], pair[0], out(pair[0]), out(pair[1])], 0.03, self.palette.trim);
                }
            }
            for side in [-1.0, 1.0] {
                let (middle, spring) = (middle + side * (bay / 2.0 - PIER_M / 4.0), opening[2].y);
                self.pier(face, either_side(middle, PIER_M / 4.0), depth, [FOOT, top], wall);
                if !self.is_far() {
                    let (span, depth) = (either_side(middle, PIER_M / 4.0 + 0.06), [-thickness - 0.06, 0.06]);
                    self.pier(face, span, depth, [spring - 0.2, spring], self.palette.trim);
                    self.pier(face, span, depth, [FOOT, 0.5], self.palette.plinth);
                }
            }
        }
    }

    /// In two stages, each with a sloping top.
    pub fn buttress(&mut self, face: Face, middle: f64, top: f64) {
        const HALF_M: f64 = 0.32;
        let side = Face { middle: face.spot(middle, 0.0), along: face.outward(), length: 0.0 };
        for (out, from, to) in [(0.95, FOOT, 0.45 * top), (0.55, 0.45 * top - 0.3, top)] {
            let section =
                [Point::new(0.0, from), Point::new(out, from), Point::new(out, to - 0.7), Point::new(0.0, to + 0.2)];
            let half = HALF_M - 0.02 * (1.0 - out);
            self.extrude(side, &section, [-half, half], self.palette.wall);
            let weathering =
                [section[3], section[2], section[2] + Point::new(0.06, 0.05), section[3] + Point::Y * 0.12];
            self.extrude(side, &weathering, [-half - 0.04, half + 0.04], self.palette.trim);
        }
        self.stop([face.spot(middle, 0.0), face.spot(middle, 0.65)], HALF_M, top);
    }

    pub fn pilaster(&mut self, face: Face, middle: f64, [foot, top]: [f64; 2]) {
        self.relief(face, &rectangle(either_side(middle, 0.3), [foot, top]), [0.0, 0.14], self.palette.trim);
        self.relief(
            face,
            &rectangle(either_side(middle, 0.4), [top - 0.35, top + 0.01]),
            [0.0, 0.22],
            self.palette.trim,
        );
    }

    /// Dressed stones at a box's corners, long and short by turns.
    pub fn quoins(&mut self, part: &Part) {
        const COURSE_M: f64 = 0.5;
        if !self.is_near() || self.palette.is_timbered {
            return;
        }
        let courses = ((self.eaves(part) - 1.5) / COURSE_M) as usize;
        for corner in part.area.corners() {
            let inward = (part.area.centre() - corner).signum();
            for course in 0..courses {
                let size = if course % 2 == 0 { Point::new(0.75, 0.42) } else { Point::new(0.42, 0.75) };
                let (stone, foot) =
                    (Bounds::of(&[corner - inward * 0.05, corner + inward * size]), 0.85 + COURSE_M * course as f64);
                self.mesh.prism(&stone.corners(), [foot, foot + COURSE_M - 0.03], self.palette.trim);
            }
        }
    }

    /// A low wall of balusters under a rail.
    pub fn balustrade(&mut self, face: Face, foot: f64) {
        let span = either_side(0.0, face.length / 2.0);
        self.pier(face, span, [-0.3, 0.0], [foot + 0.85, foot + 1.0], self.palette.trim);
        for middle in face.bays(if self.is_near() { 0.36 } else { 1.0 }).0 {
            let profile = [(0.06, foot), (0.1, foot + 0.25), (0.05, foot + 0.85)];
            self.turn(face.spot(middle, -0.15), 4, &profile, self.palette.trim);
        }
    }

    /// A window in a roof, whose face stands at `foot`.
    pub fn dormer(&mut self, face: Face, foot: f64, depth: f64) {
        let (face, eaves) = (Face { length: 1.5, ..face }, foot + 1.7);
        self.pier(face, [-0.75, 0.75], [-depth, 0.0], [foot, eaves], self.palette.infill);
        self.gable(face, depth, [eaves, eaves + 1.2]);
        self.glaze(face, &rectangle([-0.4, 0.4], [foot + 0.5, eaves - 0.1]), Filling::Panes);
    }

    pub fn chimney(&mut self, centre: Point, [foot, top]: [f64; 2]) {
        let stack = |grown: f64| ring::rectangle(centre, Point::new(1.3, 0.75) + grown, Point::X);
        self.mesh.prism(&stack(0.0), [foot, top - 0.6], self.palette.wall);
        if !self.is_far() {
            self.mesh.solid(&stack(0.2), [top - 0.7, top - 0.5], self.palette.trim);
            for side in [-0.32, 0.32] {
                let pot = [(0.16, top - 0.5), (0.12, top), (0.0, top)];
                self.turn(centre + Point::X * side, 6, &pot, Pattern::Plaster.in_colour(Colour(0xA2573C)));
            }
        }
    }

    /// A staff, with a flag of three bands that flies from its head.
    pub fn flag(&mut self, foot: DVec3, head: DVec3, hoist: f64) {
        const FOLDS: usize = 6;
        self.rod(foot, head, 0.06, WHITE_PAINT);
        let hem = |fold: usize| {
            let share = fold as f64 / FOLDS as f64;
            head + DVec3::new(1.55 * share, 0.14 * libm::sin(7.0 * share), -0.08 - 0.25 * share * share) * hoist
        };
        let colours =
            [0, 1].map(|band| FLAG_COLOURS[self.seed.named("flag").numbered(band).0 as usize % FLAG_COLOURS.len()]);
        for (band, colour) in [colours[0], 0xE8E5DC, colours[1]].into_iter().enumerate() {
            let [top, bottom] = [band, band + 1].map(|edge| DVec3::NEG_Z * hoist * edge as f64 / 3.0);
            for fold in 0..FOLDS {
                let (from, to) = (hem(fold), hem(fold + 1));
                self.mesh.sheet(
                    &[from + bottom, to + bottom, to + top, from + top],
                    Pattern::Plaster.in_colour(Colour(colour)),
                );
            }
        }
    }

    /// A lantern on a bracket to each side of the door, and their light.
    pub fn door_lamps(&mut self, apart: f64) {
        if self.is_far() {
            return;
        }
        let face = self.design.entrance();
        for side in [-apart / 2.0, apart / 2.0] {
            let centre = face.spot(side, 0.42);
            self.turn(centre, 4, &[(0.0, 2.45), (0.1, 2.5), (0.17, 2.95)], LAMP);
            self.turn(centre, 4, &[(0.17, 2.95), (0.22, 2.95), (0.0, 3.15)], IRON);
            self.rod(face.at(Point::new(side, 2.2), 0.0), centre.extend(2.45), 0.025, IRON);
        }
        self.lamplight(face.at(Point::Y * 3.0, 1.3), 9.0);
    }

    /// Shines all round, like a lantern.
    pub fn lamplight(&mut self, at: DVec3, range: f64) {
        self.floodlights.push(lantern_light(at, range));
    }
}
