//! Wheels, and the arches that they turn in.

use super::finishes::{ALLOY, BRAKE_DISC, RUBBER, Role, STEEL, UNDERSIDE, VENT, with_role};
use super::shell::{Shell, View, reveal};
use super::solids::{panel, polygon};
use super::{Half, Level};
use crate::geom::{Point, heading};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;
use std::f64::consts::{PI, TAU};

/// Between a tyre and its arch.
const CLEARANCE_M: f64 = 0.045;
const FLARE_M: f64 = 0.055;

#[derive(Clone, Copy)]
pub enum Rim {
    Spoked(usize),
    /// Pressed steel, with a ring of holes.
    Pressed,
}

#[derive(Clone, Copy)]
pub struct Wheels {
    /// The rear one's x, and the front one's.
    pub axles: [f64; 2],
    pub radius: f64,
    pub width: f64,
    pub rim: Rim,
}

/// One on the left side.
struct Wheel<'a> {
    /// The middle of its outer face.
    hub: DVec3,
    width: f64,
    role: Role,
    mesh: &'a mut MeshBuilder,
}

impl Wheels {
    /// `outside` is the y of their outer faces.
    pub fn build(&self, outside: f64, half: &mut Half) {
        for (x, role) in self.axles.into_iter().zip([Role::Wheel, Role::SteeredWheel]) {
            let (hub, level) = (DVec3::new(x, outside, self.radius), half.level);
            let (role, mesh) =
                if level <= Level::Medium { (role, &mut half.wheels) } else { (Role::Fixed, &mut half.body) };
            let mut wheel = Wheel { hub, width: self.width, role, mesh };
            match level {
                Level::Fine => wheel.fine(self.rim),
                Level::Medium => wheel.medium(self.rim),
                Level::Coarse | Level::Far => wheel.flat(level),
            }
        }
    }

    /// Seen from the side, from the ground behind a wheel to the ground before it.
    fn arch(&self, axle: f64, gap: f64, steps: usize) -> Vec<Point> {
        let (hub, reach) = (Point::new(axle, self.radius), self.radius + gap);
        let over = (0..=steps).map(|i| hub + heading(PI * (1.0 - i as f64 / steps as f64)) * reach);
        [Point::new(axle - reach, 0.0)].into_iter().chain(over).chain([Point::new(axle + reach, 0.0)]).collect()
    }

    /// Near by, an arch is a hole with a flared lip at `outside` and a well behind it. From afar it is a dark patch.
    pub fn open_arch(&self, axle: f64, outside: f64, lip: Finish, shell: &mut Shell, half: &mut Half) {
        match half.level {
            Level::Fine => {}
            Level::Medium => return shell.cover(View::Side, &self.arch(axle, CLEARANCE_M + 0.015, 5), 2, UNDERSIDE),
            Level::Coarse | Level::Far => return,
        }
        let hub = Point::new(axle, self.radius);
        let on_lip = |(at, normal): (DVec3, DVec3)| {
            let outward = (View::Side.flatten(at) - hub).max(Point::new(f64::MIN, 0.0)).normalize();
            let outward = DVec3::new(outward.x, 0.0, outward.y);
            let out = (at.y + 0.03).min(outside);
            ((at - outward * FLARE_M).with_y(out), (normal + outward * 0.45).normalize())
        };
        let edges = shell.open(View::Side, &self.arch(axle, CLEARANCE_M + FLARE_M, 13));
        for &[a, b] in &edges {
            polygon(&[a, b, on_lip(b), on_lip(a)], lip, &mut half.body);
        }
        let (lips, inside) = (edges.iter().map(|edge| edge.map(on_lip)).collect::<Vec<_>>(), self.well(outside));
        reveal(&lips, |at| at.with_y(inside), UNDERSIDE, &mut half.body);
        let reach = self.radius + CLEARANCE_M;
        let (from, to) = ([axle - reach, inside, 0.6 * self.radius], [axle + reach, inside, self.radius + reach]);
        panel(from, to, DVec3::Y, UNDERSIDE, &mut half.body);
    }

    /// The y of the back of a wheel's well.
    pub fn well(&self, outside: f64) -> f64 {
        outside - self.width - 0.12
    }

    /// The height of an arch's top.
    pub fn headroom(&self) -> f64 {
        2.0 * self.radius + CLEARANCE_M
    }
}

impl Wheel<'_> {
    /// Corners are a bearing, a distance from the axle and a depth behind the outer face, and then how far the
    /// normal leans away from the axle, in radians.
    fn face(&mut self, corners: impl IntoIterator<Item = (f64, f64, f64, f64)>, finish: Finish) {
        let place = |(bearing, radius, depth, lean): (f64, f64, f64, f64)| {
            let (spoke, lean) = (heading(bearing), heading(lean));
            let spoke = DVec3::new(spoke.y, 0.0, -spoke.x);
            let pivot = Point::new(self.hub.x, self.hub.z);
            (self.hub + spoke * radius - DVec3::Y * depth, DVec3::Y * lean.x + spoke * lean.y, pivot)
        };
        let mut corners: Vec<_> = corners.into_iter().map(place).collect();
        if (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).dot(corners[0].1 + corners[2].1) < 0.0 {
            corners.reverse();
        }
        // The shader turns it about the x and z in its texture coordinates, and about this y, in centimetres.
        let mut finish = with_role(self.role, finish);
        finish.detail[0] = ((self.hub.y - self.width / 2.0) * 100.0) as u8;
        self.mesh.fan(corners, finish);
    }

    /// Turns a profile of radii, depths and leans about the axle.
    fn turned(&mut self, sides: usize, profile: &[(f64, f64, f64)], finish: Finish) {
        for (pair, i) in profile.windows(2).flat_map(|pair| (0..sides).map(move |i| (pair, i))) {
            let corner =
                |i: usize, (radius, depth, lean)| (TAU * (i % sides) as f64 / sides as f64, radius, depth, lean);
            self.face([corner(i, pair[0]), corner(i + 1, pair[0]), corner(i + 1, pair[1]), corner(i, pair[1])], finish);
        }
    }

    fn disc(&mut self, sides: usize, (radius, depth, lean): (f64, f64, f64), finish: Finish) {
        self.face((0..sides).map(|i| (TAU * i as f64 / sides as f64, radius, depth, lean)), finish);
    }

    fn rim_radius(&self, rim: Rim) -> f64 {
        self.hub.z * if matches!(rim, Rim::Pressed) { 0.6 } else { 0.69 }
    }

    fn fine(&mut self, rim: Rim) {
        const SIDES: usize = 24;
        let (tyre, lip) = (self.hub.z, self.rim_radius(rim));
        let profile = [(tyre, self.width, 1.6), (tyre, 0.035, 1.3), (tyre - 0.04, 0.0, 0.2), (lip, 0.012, -0.4)];
        self.turned(SIDES, &profile, RUBBER);
        self.disc(SIDES / 3, (tyre, self.width, PI), UNDERSIDE);
        self.turned(SIDES, &[(lip, 0.012, 0.5), (lip - 0.02, 0.012, -0.6)], ALLOY);
        match rim {
            Rim::Spoked(spokes) => {
                self.disc(SIDES / 3, (1.2 * lip, 0.06, 0.0), UNDERSIDE);
                self.disc(SIDES / 2, (0.68 * lip, 0.05, 0.0), BRAKE_DISC);
                let spread = 0.7 / spokes as f64;
                for (i, side) in (0..spokes).flat_map(|i| [(i, -1.0), (i, 1.0)]) {
                    let bearing = TAU * i as f64 / spokes as f64;
                    let ridge = [(bearing, lip - 0.015, 0.012, 0.2), (bearing, 0.0, 0.004, 0.0)];
                    let root = (bearing + side * PI / spokes as f64, 0.3 * lip, 0.022, -0.3);
                    self.face([ridge[1], ridge[0], (bearing + side * spread, lip - 0.015, 0.024, -0.4), root], ALLOY);
                }
                self.disc(6, (0.14 * lip, 0.002, 0.2), VENT);
            }
            Rim::Pressed => {
                self.disc(SIDES, (lip - 0.015, 0.02, -0.2), STEEL);
                self.holes(8, [0.62 * lip, 0.8 * lip], 0.018);
                self.turned(8, &[(0.45 * lip, 0.02, 0.9), (0.28 * lip, 0.0, 0.5)], ALLOY);
                self.disc(8, (0.28 * lip, 0.0, 0.2), RUBBER);
            }
        }
    }

    fn holes(&mut self, count: usize, [inner, outer]: [f64; 2], depth: f64) {
        for bearing in (0..count).map(|i| TAU * (i as f64 + 0.5) / count as f64) {
            let (spread, middle) = (0.16, inner.midpoint(outer));
            let corners = [(0.0, inner), (spread, middle), (0.0, outer), (-spread, middle)];
            self.face(corners.map(|(turn, radius)| (bearing + turn, radius, depth, 0.0)), VENT);
        }
    }

    fn medium(&mut self, rim: Rim) {
        const SIDES: usize = 10;
        let (tyre, lip) = (self.hub.z, self.rim_radius(rim));
        self.turned(SIDES, &[(tyre, self.width, 1.6), (tyre, 0.003, 0.7)], RUBBER);
        self.disc(SIDES, (tyre, 0.003, 0.7), RUBBER);
        let Rim::Spoked(spokes) = rim else { return self.disc(SIDES, (lip, 0.0, 0.0), STEEL) };
        self.disc(SIDES, (lip, 0.0015, 0.0), ALLOY);
        for bearing in (0..spokes).map(|i| TAU * (i as f64 + 0.5) / spokes as f64) {
            let spread = 0.78 * PI / spokes as f64;
            let corners = [(0.0, 0.25), (spread, 0.9), (-spread, 0.9)];
            self.face(corners.map(|(turn, share)| (bearing + turn, share * lip, 0.0, 0.0)), VENT);
        }
    }

    fn flat(&mut self, level: Level) {
        let (hub, tyre) = (self.hub, self.hub.z);
        if level == Level::Far {
            let (from, to) = ([hub.x - tyre, hub.y, 0.0], [hub.x + tyre, hub.y, 1.8 * tyre]);
            return panel(from, to, DVec3::Y, RUBBER, self.mesh);
        }
        self.disc(8, (tyre, 0.003, 0.0), RUBBER);
        self.disc(5, (0.62 * tyre, 0.0, 0.0), STEEL);
        // Its tread, as seen from the nearer end of the vehicle.
        let facing = DVec3::X * hub.x.signum();
        panel([hub.x, hub.y - self.width, 0.0], [hub.x, hub.y - 0.003, tyre * 1.4], facing, RUBBER, self.mesh);
    }
}
