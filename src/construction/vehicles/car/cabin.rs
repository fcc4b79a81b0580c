//! All above the waist: pillars, glass, the roof and the mirrors.

use super::Car;
use super::shapes::Tail;
use crate::construction::vehicles::finishes::*;
use crate::construction::vehicles::hull::{Hull, Ring, Rounding};
use crate::construction::vehicles::shell::{Shell, View, points, rectangle};
use crate::construction::vehicles::signs::{Sign, TAXI_SIGN, Text};
use crate::construction::vehicles::solids::{block, cushion, panel, tube};
use crate::construction::vehicles::{Half, Level, interior};
use crate::geom::{Point, ring};
use glam::DVec3;

/// The cabin starts this far under the deck, so that no gap shows between them.
const SUNK_M: f64 = 0.035;
const ROOF_CAMBER_M: f64 = 0.045;
const RAIL_HEIGHT_M: f64 = 0.035;
const SEAL_M: f64 = 0.018;
const PILLAR_M: f64 = 0.09;

impl Car {
    pub(super) fn cabin(&self, lower_body: &Shell, half: &mut Half) {
        let hull = Hull {
            rings: self.cabin_rings(),
            roundings: [self.cabin_tail_rounding(), Rounding::new(0.14, 0.13, 0.12)],
            floor: &|point| self.deck(point) - SUNK_M,
            top: &|point| self.roof(point),
            panels: [3, 1, 1, 1],
        };
        let mut shell = hull.shell(half.level, PAINT);
        if half.level == Level::Far && !self.is_van() {
            shell.refinish(DARK_GLASS, |normal| normal.z < 0.95);
        } else {
            self.windows(&hull, &mut shell, half);
        }
        if half.level <= Level::Medium {
            self.mirror(lower_body, half);
            self.roof_fittings(&hull, half);
        }
        if half.is_fine() {
            self.wiper(&hull, half);
            interior::rear_view_mirror(hull.on_middle(1, self.glass_rises()[1]) - DVec3::X * 0.02, &mut half.body);
        }
        if half.is_fine() && self.is_van() {
            self.van_doors(&mut shell, half);
        }
        shell.build(&mut half.body);
    }

    fn cabin_tail_rounding(&self) -> Rounding {
        if self.shape.tail == Tail::Boot { Rounding::new(0.12, 0.25, 0.16) } else { self.tail_rounding() }
    }

    fn cabin_rings(&self) -> Vec<Ring> {
        // Each ring's rise, its share of the way from the screens' feet to their tops, and how far it is drawn in.
        const RINGS: [(f64, f64, f64, Level); 5] = [
            (0.0, -0.05, 0.0, Level::Far),
            (0.48, 0.48, 0.0, Level::Fine),
            (0.87, 1.0, 0.012, Level::Far),
            (0.96, 1.14, 0.05, Level::Fine),
            (1.0, 1.28, 0.13, Level::Medium),
        ];
        let (feet, tops) = (self.shape.screen_feet, self.shape.screen_tops);
        let (shoulder, tumblehome) = if self.is_van() { (0.015, 0.1) } else { (0.06, 0.17) };
        let ring = |(rise, share, inset, kept_to): (f64, f64, f64, Level)| Ring {
            rise,
            ends: [0, 1].map(|end| feet[end] + (tops[end] - feet[end]) * share + [0.5, -0.5][end] * inset),
            half_width: self.half_width() - shoulder - tumblehome * rise * (0.7 + 0.3 * rise) - inset,
            kept_to,
        };
        RINGS.map(ring).into()
    }

    fn roof(&self, point: Point) -> f64 {
        let ([tail, nose], drops) = (self.shape.screen_tops, self.shape.roof_drops);
        let crown = nose - 0.38 * (nose - tail);
        let fall = if point.x < crown {
            drops[0] * ((crown - point.x) / (crown - tail)).min(1.0).powi(2)
        } else {
            drops[1] * ((point.x - crown) / (nose - crown)).min(1.0).powi(2)
        };
        let rails = if self.shape.has_roof_rails { RAIL_HEIGHT_M / 2.0 } else { 0.0 };
        self.size.z - rails - fall - ROOF_CAMBER_M * (point.y / self.half_width()).powi(2)
    }

    /// The rises at which the glass starts and ends.
    fn glass_rises(&self) -> [f64; 2] {
        if self.is_van() { [0.08, 0.73] } else { [0.12, 0.86] }
    }

    /// All the side windows as one, clockwise from the foot of the last.
    fn daylight_opening(&self, hull: &Hull, level: Level) -> Vec<Point> {
        let ([low, high], [foot_end, top_end]) = (self.glass_rises(), self.shape.window_end);
        let high = high - 0.03;
        let pillar = |rise: f64| hull.on_corner(1, 90.0, rise) - DVec3::X * 0.01;
        let mut outline = vec![hull.on_side(foot_end, low), hull.on_side(top_end, high)];
        let (header, steps) = (pillar(high) - DVec3::X * 0.04, [3, 1, 1, 1][level as usize]);
        outline.extend(
            (1..steps).map(|i| hull.on_side(top_end + (header.x - top_end) * f64::from(i) / f64::from(steps), high)),
        );
        outline.push(header);
        if level == Level::Fine {
            outline.push(pillar(0.48));
        }
        outline.push(pillar(low));
        outline.into_iter().map(|at| View::Side.flatten(at)).collect()
    }

    /// The rear window (0) or the windscreen (1), from beyond the middle.
    fn screen(&self, hull: &Hull, end: usize, half: &Half) -> Vec<Point> {
        let [low, high] = self.glass_rises();
        let (low, degrees) = if end == 0 { (low + 0.08, 15.0) } else { (low, 25.0) };
        let beyond_middle = |rise: f64| hull.on_middle(end, rise).with_y(-0.2);
        let mut outline = vec![beyond_middle(low), hull.on_corner(end, degrees, low)];
        if half.is_fine() {
            outline.push(hull.on_corner(end, degrees, 0.48));
        }
        outline.extend([hull.on_corner(end, degrees, high), beyond_middle(high)]);
        half.rounded(&outline.into_iter().map(|at| View::Front.flatten(at)).collect::<Vec<_>>(), 0.035)
    }

    fn windows(&self, hull: &Hull, shell: &mut Shell, half: &mut Half) {
        let side = half.rounded(&self.daylight_opening(hull, half.level), 0.05);
        let mut windows = vec![(View::Side, side.clone()), (View::Front, self.screen(hull, 1, half))];
        if !self.is_van() {
            windows.push((View::Back, self.screen(hull, 0, half)));
        }
        if !half.is_fine() {
            return windows.iter().for_each(|(view, outline)| half.glaze(shell, *view, outline));
        }
        let mut glass = shell.cut(View::Side, &side);
        for &x in self.shape.doors.iter().filter(|&&x| x > self.shape.window_end[0] + 0.1) {
            let (foot, width) = (self.waist(x), if x == self.shape.doors[0] { PILLAR_M } else { PILLAR_M / 2.0 });
            let pillar = [(x - width / 2.0, foot), (x + width / 2.0, foot), (x + width / 2.0 - 0.07, foot + 0.6)];
            let pillar = points(&[&pillar[..], &[(x - width / 2.0 - 0.07, foot + 0.6)]].concat());
            let pillar = glass.cut(View::Side, &pillar);
            pillar.line(DOOR_TRIM, |_| true, &mut half.body);
            pillar.build_as(GLOSS_BLACK, &mut half.body);
        }
        glass.build_as(PANE, &mut half.glass);
        windows[1..].iter().for_each(|(view, outline)| half.glaze(shell, *view, outline));

        let first_seen = if self.is_van() { self.shape.doors[0] - 0.1 } else { f64::MIN };
        shell.line(HEADLINING, |at| at.x > first_seen, &mut half.body);
        for (view, outline) in &mut windows {
            if ring::signed_area(outline) < 0.0 {
                outline.reverse();
            }
            shell.cover(*view, &ring::pushed_out(outline, &vec![SEAL_M; outline.len()]), 1, GLOSS_BLACK);
        }
        let over_glass = hull.on_middle(0, self.glass_rises()[1]).z + if self.is_van() { 0.1 } else { 0.004 };
        shell.cover(View::Back, &rectangle([-0.1, 0.15], [over_glass, over_glass + 0.02]), 2, BRAKE_LAMP);
    }

    fn van_doors(&self, shell: &mut Shell, half: &Half) {
        let (foot, top, edge) = (self.waist(0.0) - 0.1, self.size.z - 0.2, self.shape.doors[0]);
        shell.seam(View::Back, &[(0.0, foot), (0.0, top), (0.7, top), (0.78, foot)]);
        shell.seam(View::Side, &[(edge, foot), (edge, top), (self.shape.screen_tops[1] - 0.2, top - 0.04)]);
        if half.is_kerbside {
            shell.seam(View::Side, &[(edge, top), (-0.85, top), (-0.85, foot)]);
            shell.cover(View::Side, &rectangle([-2.1, -0.87], [foot + 0.2, foot + 0.23]), 1, PLASTIC);
        }
    }

    fn mirror(&self, lower_body: &Shell, half: &mut Half) {
        let x = self.shape.screen_feet[1] - 0.5;
        let foot = lower_body.surface(View::Side, (x, self.waist(x) - 0.03));
        let (size, finish) = if self.is_van() { ([0.1, 0.17, 0.27], PLASTIC) } else { ([0.1, 0.19, 0.125], PAINT) };
        let middle = DVec3::new(x, self.half_width() + 0.075, foot.z + 0.06 + size[2] / 2.0);
        let reach = DVec3::from(size) * 0.36;
        if !half.is_fine() {
            let (from, to) = (middle - reach * DVec3::new(1.0, 2.4, 1.2), middle + reach * 1.2);
            panel(from.with_x(x).into(), to.with_x(x).into(), DVec3::X, finish, &mut half.body);
            return panel(from.with_x(x).into(), to.with_x(x).into(), DVec3::NEG_X, PLASTIC, &mut half.body);
        }
        cushion(middle, size, 0.0, finish, &mut half.body);
        tube(&[foot - DVec3::Y * 0.03, middle - DVec3::Y * 0.03], 0.024, PLASTIC, &mut half.body);
        let [from, to] = [middle - reach, middle + reach].map(|corner| corner.with_x(x - size[0] / 2.0 - 0.002));
        panel(from.into(), to.into(), DVec3::NEG_X, MIRROR, &mut half.body);
    }

    fn wiper(&self, hull: &Hull, half: &mut Half) {
        let rise = self.glass_rises()[0];
        let [inner, outer] = [hull.on_middle(1, rise), hull.on_corner(1, 0.0, rise + 0.03)];
        let [heel, tip] = [0.08, 0.85].map(|share| inner.lerp(outer, share) + DVec3::new(0.03, 0.0, 0.012));
        tube(&[heel + DVec3::new(0.03, -0.03, -0.05), heel, tip], 0.008, PLASTIC, &mut half.body);
    }

    fn roof_fittings(&self, hull: &Hull, half: &mut Half) {
        let [tail, nose] = self.shape.screen_tops;
        if self.shape.has_roof_rails && half.is_fine() {
            let on_roof = |(share, lift): (f64, f64)| {
                let edge = hull.on_side(tail + 0.4 + (nose - tail - 0.9) * share, 1.0);
                edge + DVec3::Z * (lift * RAIL_HEIGHT_M - 0.012)
            };
            let path = [(0.0, 0.0), (0.06, 1.0), (0.5, 1.0), (0.92, 1.0), (1.0, 0.0)].map(on_roof);
            tube(&path, 0.016, if self.shape.is_clad { ALLOY } else { PLASTIC }, &mut half.body);
        }
        if self.is_taxi {
            let (x, z, size) = (nose - 0.55, self.size.z - 0.01, Point::new(0.36, 0.11));
            block([x - 0.05, 0.0, z], [x + 0.05, 0.21, z + 0.13], TAXI_SIGN, &mut half.body);
            for end in [-1.0, 1.0] {
                let middle = DVec3::new(x + 0.052 * end, 0.0, z + 0.07);
                half.put_up(Sign { text: Text::Taxi, middle, facing: Point::X * end, size });
            }
        }
    }
}
