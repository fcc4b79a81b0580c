//! The nose and the tail: lamps, grilles, bumpers and plates. Outlines are in shares of the half width, and in metres
//! above a line of the body.

use super::Car;
use super::shapes::{Face, Tail};
use crate::construction::vehicles::finishes::*;
use crate::construction::vehicles::shell::{Shell, View};
use crate::construction::vehicles::solids::panel;
use crate::construction::vehicles::{Half, Level};
use crate::geom::{Point, ring};
use crate::mesh::Finish;
use glam::DVec3;

type Outline = [(f64, f64); 4];

/// A rectangle.
const fn span(inner: f64, outer: f64, bottom: f64, top: f64) -> Outline {
    [(inner, bottom), (outer, bottom), (outer, top), (inner, top)]
}

/// The part of an outline between shares of its width and of its height.
fn within(outline: Outline, [inner, outer]: [f64; 2], [bottom, top]: [f64; 2]) -> Outline {
    let [a, b, c, d] = outline.map(Point::from);
    span(inner, outer, bottom, top).map(|(across, up)| a.lerp(b, across).lerp(d.lerp(c, across), up).into())
}

/// One end of the lower body, to draw on.
struct End<'a> {
    view: View,
    half_width: f64,
    shell: &'a mut Shell,
    half: &'a mut Half,
}

impl End<'_> {
    fn place(&self, outline: Outline, line: f64) -> [Point; 4] {
        outline.map(|(share, up)| Point::new(share * self.half_width, line + up))
    }

    fn cover(&mut self, outline: Outline, line: f64, coat: u8, finish: Finish) {
        self.shell.cover(self.view, &self.place(outline, line), coat, finish);
    }

    fn cover_rounded(&mut self, outline: Outline, line: f64, coat: u8, finish: Finish) {
        let outline = self.half.rounded(&self.place(outline, line), 0.03);
        self.shell.cover(self.view, &outline, coat, finish);
    }

    /// At the farthest level the end is flat, and a lamp is one rectangle that is large enough to show.
    fn distant_lamp(&mut self, z: f64, finish: Finish) {
        let facing = if self.view == View::Front { DVec3::X } else { DVec3::NEG_X };
        let x = self.shell.surface(self.view, (0.5 * self.half_width, z - 0.08)).x + 0.01 * facing.x;
        let (from, to) = ([x, 0.5 * self.half_width, z - 0.08], [x, 0.97 * self.half_width, z + 0.08]);
        panel(from, to, facing, finish, &mut self.half.body);
    }

    fn plate(&mut self, z: f64) {
        let depths = [-0.055, 0.0, 0.055].map(|up| self.shell.surface(self.view, (0.005, z + up)).x);
        self.half.plate(depths.into_iter().map(f64::abs).fold(0.0, f64::max).copysign(depths[0]), z);
    }
}

impl Car {
    pub(super) fn nose(&self, shell: &mut Shell, half: &mut Half) {
        let (shape, level) = (self.shape, half.level);
        let (brow, chin) = (self.deck(Point::X * (self.size.x / 2.0 - 0.2)) - 0.085, shape.clearance);
        let mut end = End { view: View::Front, half_width: self.half_width(), shell, half };
        if level == Level::Far {
            return end.distant_lamp(brow - 0.03, HEADLAMP);
        }
        let (lamp, grille, intake) = match shape.face {
            Face::Slim => (
                [(0.44, -0.095), (0.95, -0.06), (0.95, 0.055), (0.5, -0.005)],
                [(-0.1, -0.105), (0.41, -0.095), (0.47, -0.02), (-0.1, -0.025)],
                [(-0.1, 0.06), (0.6, 0.06), (0.48, 0.21), (-0.1, 0.21)],
            ),
            Face::Barred => (
                [(0.5, -0.1), (0.955, -0.075), (0.955, 0.04), (0.48, -0.005)],
                [(-0.1, -0.2), (0.35, -0.2), (0.45, -0.015), (-0.1, -0.015)],
                [(-0.1, 0.05), (0.5, 0.05), (0.44, 0.14), (-0.1, 0.14)],
            ),
            Face::Round => (
                [(0.54, -0.11), (0.93, -0.09), (0.9, 0.07), (0.58, 0.02)],
                span(-0.1, 0.46, -0.075, -0.04),
                [(-0.1, 0.07), (0.46, 0.07), (0.58, 0.27), (-0.1, 0.27)],
            ),
        };
        end.cover_rounded(grille, brow, 2, VENT);
        if level == Level::Coarse {
            return end.cover(lamp, brow, 2, HEADLAMP);
        }
        if shape.is_clad {
            end.cover(span(-0.1, 1.1, -0.1, if self.is_van() { 0.36 } else { 0.12 }), chin, 1, PLASTIC);
        }
        end.cover_rounded(intake, chin, 2, VENT);
        end.plate(chin + if shape.is_clad { 0.27 } else { 0.23 });
        if level == Level::Medium {
            end.cover(within(lamp, [0.0, 0.8], [0.0, 1.0]), brow, 2, HEADLAMP);
            return end.cover(within(lamp, [0.8, 1.0], [0.0, 1.0]), brow, 2, INDICATOR);
        }
        end.cover_rounded(lamp, brow, 1, LAMP_HOUSING);
        end.cover(within(lamp, [0.06, 0.8], [0.8, 0.93]), brow, 2, HEADLAMP);
        end.cover(within(lamp, [0.82, 0.97], [0.2, 0.85]), brow, 2, INDICATOR);
        for across in [0.26, 0.6] {
            let [bottom, _, top, _] = end.place(within(lamp, [across, across], [0.08, 0.76]), brow);
            let lens = ring::circle(Point::ZERO, 0.5 * top.distance(bottom), 8);
            let lens: Vec<Point> = lens.iter().map(|it| bottom.midpoint(top) + *it * Point::new(1.4, 1.0)).collect();
            end.shell.cover(View::Front, &lens, 2, HEADLAMP);
        }
        let bars: &[f64] = if shape.face == Face::Barred { &[0.2, 0.48, 0.76] } else { &[0.45] };
        for &up in bars {
            let finish = if self.is_van() { STEEL } else { CHROME };
            end.cover(within(grille, [0.0, 0.96], [up, up + 0.1]), brow, 3, finish);
        }
        end.cover_rounded([(0.68, 0.08), (0.88, 0.09), (0.88, 0.2), (0.64, 0.17)], chin, 2, VENT);
        end.cover(span(0.72, 0.82, 0.12, 0.155), chin, 3, REVERSING_LAMP);
        let wing = shape.wheels.axles[1] + shape.wheels.radius;
        end.shell.seam(View::Side, &[(wing - 0.05, brow - 0.12), (self.size.x / 2.0 - 0.3, brow - 0.06)]);
    }

    pub(super) fn tail(&self, shell: &mut Shell, half: &mut Half) {
        let (shape, level, chin) = (self.shape, half.level, self.shape.clearance);
        let lid = self.deck(Point::X * -self.size.x / 2.0);
        let (ledge, bumper) = (lid - 0.13, chin + 0.47 * (lid - chin));
        let mut end = End { view: View::Back, half_width: self.half_width(), shell, half };
        if level == Level::Far {
            return end.distant_lamp(ledge - 0.06, TAIL_LAMP);
        }
        let lamp = match (shape.tail, shape.face) {
            (Tail::Doors, _) => span(0.85, 0.985, -0.4, 0.04),
            (_, Face::Round) => [(0.68, -0.2), (0.96, -0.2), (0.95, 0.04), (0.72, 0.04)],
            (Tail::Boot, _) => [(0.46, -0.09), (0.975, -0.13), (0.975, 0.01), (0.4, 0.0)],
            (Tail::Hatch, _) => [(0.55, -0.1), (0.975, -0.14), (0.975, 0.02), (0.48, 0.01)],
        };
        if level == Level::Coarse {
            return end.cover(lamp, ledge, 2, TAIL_LAMP);
        }
        end.cover(span(-0.1, 1.1, -0.1, if shape.is_clad { 0.25 } else { 0.15 }), chin, 1, PLASTIC);
        end.plate(if self.is_van() { chin + 0.17 } else { bumper + 0.14 });
        let indicator = within(lamp, [0.45, 0.96], [0.08, 0.34]);
        end.cover_rounded(lamp, ledge, 2, TAIL_LAMP);
        end.cover(indicator, ledge, 3, INDICATOR);
        if level == Level::Medium {
            return;
        }
        end.cover(within(lamp, [0.1, 0.42], [0.1, 0.36]), ledge, 3, REVERSING_LAMP);
        end.cover(span(0.62, 0.84, 0.19, 0.215), chin, 2, REFLECTOR);
        let width = self.half_width();
        if self.is_van() {
            end.shell.seam(View::Back, &[(0.0, lid), (0.0, chin + 0.28), (0.78, chin + 0.28), (0.78, lid)]);
            if end.half.is_kerbside {
                end.cover(span(0.06, 0.24, -0.12, -0.07), ledge, 2, PLASTIC);
            }
            return;
        }
        let hinge = 0.7 * width;
        end.shell.seam(
            View::Back,
            &[(-0.01, bumper + 0.03), (hinge - 0.07, bumper + 0.03), (hinge, bumper + 0.1), (hinge, lid)],
        );
        end.cover(span(-0.1, 0.33, 0.215, 0.235), bumper, 2, if shape.tail == Tail::Boot { CHROME } else { PLASTIC });
        let wing = shape.wheels.axles[0] - shape.wheels.radius;
        end.shell.seam(View::Side, &[(wing + 0.05, bumper), (0.25 - self.size.x / 2.0, ledge - 0.13)]);
    }
}
