//! What covers each part. A cap's highest point is exactly where the design says.

use super::mason::Mason;
use super::palette::{GILT, IRON, LEAD, ROOF_GLASS, SHADE};
use crate::city::landmark::{Cap, Form, Part, regular_polygon};
use crate::config::{LandmarkKind, Pattern};
use crate::geom::{Bounds, Point, heading, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::Head;
use crate::shell::landmark::{Face, Filling, RIB_M, either_side, rectangle};
use std::f64::consts::{FRAC_PI_2, PI};

const OVERHANG_M: f64 = 0.4;
const THICKNESS_M: f64 = 0.22;
const FINIAL_M: f64 = 1.8;
const FELT: Finish = Pattern::Gravel.in_colour(Colour(0x7E7C78));

impl Mason<'_> {
    pub fn cap(&mut self, part: &Part) {
        let (eaves, centre, half) = (self.eaves(part), part.area.centre(), part.half_width());
        let (top, faces) = (eaves + part.cap_height, Face::around(&part.area.corners()));
        let has_cornice =
            !matches!(part.cap, Cap::Own | Cap::Flat | Cap::GableAcross | Cap::GableFront | Cap::Battlements);
        if has_cornice {
            self.band(part, [eaves - 0.3, eaves + 0.02], OVERHANG_M - 0.08);
        }
        match part.cap {
            Cap::Own => {}
            Cap::GableFront => self.gable(faces[0], faces[1].length, [eaves, top]),
            Cap::GableAcross => self.gable(faces[1], faces[0].length, [eaves, top]),
            Cap::VaultFront => self.vault(faces[0], faces[1].length, [eaves, top], LEAD),
            Cap::VaultAcross => self.vault(faces[1], faces[0].length, [eaves, top], ROOF_GLASS),
            Cap::Flat => {
                self.band(part, [eaves - 0.1, top - 0.01], OVERHANG_M);
                self.mesh.cap(&part.outline(0.1).into(), top, FELT);
            }
            Cap::Hip => self.hip(part.area, [eaves, top], half, self.palette.roof),
            Cap::Cone => {
                let sides = if let Form::Round(sides) = part.form { sides } else { 4 };
                self.turn(centre, sides, &[(half, eaves), (half + OVERHANG_M, eaves), (0.0, top)], self.palette.roof);
            }
            Cap::Pyramid => {
                self.hip(part.area, [eaves, top - FINIAL_M], half, self.palette.roof);
                self.finial(centre, top);
            }
            Cap::Spire => self.spire(part, [eaves, top]),
            Cap::Pinnacles => {
                self.battlements(&part.outline(0.1), eaves, 1.3, self.palette.wall);
                for corner in part.outline(-0.25) {
                    self.pinnacle(corner, 0.45, [eaves, top]);
                }
            }
            Cap::Cupola => self.cupola(part, [eaves, top]),
            Cap::Dome => self.dome(centre, half, [eaves, top]),
            Cap::Battlements => self.battlements(&part.outline(0.35), eaves, part.cap_height, self.palette.wall),
        }
    }

    /// A pitched roof that runs back from a face, with a gable at each end.
    pub fn gable(&mut self, end: Face, length: f64, [eaves, ridge]: [f64; 2]) {
        const COPING_M: f64 = 0.2;
        let (half, ridge) = (end.length / 2.0, ridge - COPING_M);
        let under = ridge - THICKNESS_M;
        let pitch = (under - eaves) / half;
        let triangle = [Point::new(-half, eaves), Point::new(half, eaves), Point::Y * under];
        for face in [end, end.opposite(length)] {
            self.panel(face, &triangle, 0.0, self.palette.infill);
            self.frame_gable(face, &triangle);
        }
        for side in [-1.0, 1.0] {
            let slope = |overhang: f64, [below, above]: [f64; 2]| {
                let (foot, head) = (Point::new(side * (half + overhang), eaves - pitch * overhang), Point::Y * under);
                let mut section = [
                    head + Point::Y * below,
                    foot + Point::Y * below,
                    foot + Point::Y * above,
                    head + Point::Y * above,
                ];
                if side < 0.0 {
                    section.reverse();
                }
                section
            };
            self.extrude(end, &slope(OVERHANG_M, [0.0, THICKNESS_M]), [0.1 - length, -0.1], self.palette.roof);
            for span in [[-0.25, 0.2], [-length - 0.2, 0.25 - length]] {
                self.extrude(end, &slope(OVERHANG_M + 0.05, [-0.18, THICKNESS_M + COPING_M]), span, self.palette.trim);
            }
        }
    }

    /// Four slopes that go `inset` in from the walls, which makes a ridge if that is half of their width.
    pub fn hip(&mut self, area: Bounds, [eaves, top]: [f64; 2], inset: f64, finish: Finish) {
        let (lower, upper) = (area.grown(OVERHANG_M).corners(), area.grown(-inset).corners());
        self.mesh.solid(&lower, [eaves - 0.08, eaves + 0.04], self.palette.trim);
        self.loft((&lower, eaves + 0.04), (&upper, top), finish);
    }

    /// A barrel roof on ribs, which runs back from a face.
    fn vault(&mut self, end: Face, length: f64, [eaves, top]: [f64; 2], finish: Finish) {
        let segments = if self.is_far() { 6 } else { 12 };
        let radii = Point::new(end.length / 2.0, top - eaves - RIB_M);
        let curve = |grown: f64| -> Vec<Point> {
            (0..=segments)
                .map(|i| heading(PI * f64::from(i) / f64::from(segments)) * (radii + grown) + Point::Y * eaves)
                .collect()
        };
        let skin = curve(0.0);
        for (i, pair) in skin.windows(2).enumerate() {
            let is_sheeted = finish == ROOF_GLASS && (i * 6 / segments as usize).is_multiple_of(5);
            let corners =
                [end.at(pair[0], -length), end.at(pair[1], -length), end.at(pair[1], 0.0), end.at(pair[0], 0.0)];
            self.mesh.face(&corners, if is_sheeted { LEAD } else { finish });
            if self.is_near() {
                self.rod(corners[0], corners[3], 0.06, IRON);
            }
        }
        for screen in [end, end.opposite(length)] {
            self.panel(screen, &skin, 0.0, self.palette.wall);
        }
        let ribs = if self.is_far() { 1 } else { (length / 4.0).round() as u32 };
        for rib in 0..=ribs {
            let (out, is_end) = (-length * f64::from(rib) / f64::from(ribs), rib % ribs == 0);
            let (half, finish) = if is_end { (0.3, self.palette.trim) } else { (0.09, self.palette.paint()) };
            for (inner, outer) in curve(-0.15).windows(2).zip(curve(RIB_M).windows(2)) {
                self.extrude(end, &[inner[0], outer[0], outer[1], inner[1]], either_side(out, half), finish);
            }
        }
    }

    fn spire(&mut self, tower: &Part, [eaves, top]: [f64; 2]) {
        let (centre, half, tip) = (tower.area.centre(), tower.half_width(), top - FINIAL_M + 0.3);
        self.turn(centre, 4, &[(half + 0.3, eaves), (0.45 * half, eaves + 0.75 * half)], self.palette.spire);
        self.turn(centre, 8, &[(0.88 * half, eaves), (0.05, tip)], self.palette.spire);
        self.finial(centre, top);
        for corner in tower.outline(-0.2) {
            self.pinnacle(corner, 0.13 * half, [eaves, eaves + 1.25 * half]);
        }
        if self.is_far() {
            return;
        }
        // A small gabled light in each side.
        for face in Face::of(tower) {
            let (foot, face) = (eaves + 0.9 * half, face.moved(0.0, -0.24 * half));
            self.relief(
                face,
                &Head::Pointed.outline(0.0, 0.36 * half, [foot, foot + 0.75 * half], 1),
                [-0.4 * half, 0.0],
                self.palette.trim,
            );
            self.panel(
                face,
                &Head::Pointed.outline(0.0, 0.2 * half, [foot + 0.1 * half, foot + 0.6 * half], 1),
                0.02,
                SHADE,
            );
        }
    }

    pub fn pinnacle(&mut self, centre: Point, half: f64, [foot, top]: [f64; 2]) {
        let neck = foot + 0.45 * (top - foot);
        let profile = [(half, foot), (half, neck - 0.15), (1.3 * half, neck), (0.85 * half, neck + 0.05), (0.0, top)];
        self.turn(centre, 4, &profile, self.palette.trim);
    }

    /// An eight-sided lantern with a dome, on a square tower.
    fn cupola(&mut self, tower: &Part, [eaves, top]: [f64; 2]) {
        let (centre, half) = (tower.area.centre(), tower.half_width());
        let (radius, spring) = (0.72 * half, eaves + 1.45 * half);
        self.turn(centre, 8, &[(radius, eaves), (radius, spring)], self.palette.infill);
        let cornice =
            [(radius, spring - 0.3), (radius + 0.25, spring - 0.1), (radius + 0.25, spring), (0.0, spring + 0.05)];
        self.turn(centre, 8, &cornice, self.palette.trim);
        for face in Face::around(&regular_polygon(centre, radius, 8)) {
            let heights = [eaves + 0.35 * half, spring - 0.25 * half - 0.15];
            self.glaze(face, &Head::Round.outline(0.0, 0.5 * face.length, heights, self.segments()), Filling::Open);
        }
        self.dome(centre, radius, [spring, top]);
        if half > 2.0 && !self.is_far() {
            for corner in tower.outline(-0.25) {
                self.pinnacle(corner, 0.26, [eaves, eaves + 0.7 * half]);
            }
        }
    }

    /// With ribs, a lantern and a finial.
    fn dome(&mut self, centre: Point, radius: f64, [spring, top]: [f64; 2]) {
        let (steps, rise) = (if self.is_far() { 3 } else { 6 }, 1.12 * radius);
        let curve = (0..=steps).map(|i| heading(0.93 * FRAC_PI_2 * f64::from(i) / f64::from(steps)));
        let profile: Vec<(f64, f64)> = curve.map(|at| (radius * at.x, spring + rise * at.y)).collect();
        self.turn(centre, 16, &profile, self.palette.dome);
        let (lantern, neck, tip) = (0.2 * radius, spring + 0.95 * rise, top - FINIAL_M + 0.2);
        let eaves = neck + 0.6 * (tip - neck);
        self.turn(centre, 8, &[(lantern, neck), (lantern, eaves), (1.3 * lantern, eaves)], self.palette.trim);
        self.turn(centre, 8, &[(1.3 * lantern, eaves), (0.0, tip)], self.palette.dome);
        self.finial(centre, top);
        for spoke in regular_polygon(Point::ZERO, 1.0, if self.is_near() { 8 } else { 0 }) {
            let at = |(radius, height): (f64, f64)| (centre + spoke.normalize() * 1.01 * radius).extend(height);
            profile.windows(2).for_each(|pair| self.rod(at(pair[0]), at(pair[1]), 0.03 * radius, self.palette.trim));
        }
    }

    /// A cross on a church, and a weather vane on anything else.
    pub fn finial(&mut self, centre: Point, top: f64) {
        let (foot, face) = (top - FINIAL_M - 0.3, Face { middle: centre, along: Point::X, length: 0.0 });
        self.extrude(face, &rectangle([-0.06, 0.06], [foot, top]), [-0.06, 0.06], GILT);
        if self.design.kind == LandmarkKind::Church {
            self.extrude(face, &rectangle([-0.45, 0.45], [top - 0.55, top - 0.42]), [-0.05, 0.05], GILT);
        } else {
            let vane = [Point::new(-0.5, top - 0.4), Point::new(0.6, top - 0.58), Point::new(0.6, top - 0.22)];
            self.extrude(face, &vane, [-0.02, 0.02], GILT);
        }
        if !self.is_far() {
            self.turn(centre, 6, &[(0.0, foot + 0.45), (0.2, foot + 0.65), (0.0, foot + 0.85)], GILT);
        }
    }

    /// A parapet with merlons, on corbels if it overhangs. Its outside is to the right of its edges.
    pub fn battlements(&mut self, outline: &[Point], foot: f64, height: f64, finish: Finish) {
        const THICK_M: f64 = 0.5;
        let sill = if self.is_far() { foot + height } else { foot + 0.55 * height };
        for face in ring::edges(outline).map(Face::new) {
            // Each length stops short of one corner, so that no two share a surface.
            let half = face.length / 2.0;
            let trimmed = if outline.len() == 4 { THICK_M } else { 0.0 };
            self.pier(face, [-half, half - trimmed], [-THICK_M, 0.0], [foot - 0.35, sill], finish);
            if self.is_far() {
                continue;
            }
            let count = (face.length / 1.9).round().max(1.0);
            for i in 0..count as usize {
                let (middle, width) = (face.length * ((i as f64 + 0.5) / count - 0.5), face.length / count);
                self.pier(face, either_side(middle, 0.3 * width), [-THICK_M, 0.0], [sill, foot + height], finish);
                if self.is_near() && self.design.kind == LandmarkKind::Castle {
                    self.pier(
                        face,
                        either_side(middle, 0.16),
                        [-THICK_M, -0.04],
                        [foot - 0.85, foot - 0.35],
                        self.palette.trim,
                    );
                }
            }
        }
    }
}
