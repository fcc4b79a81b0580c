//! Parked cars, lofted through cross-sections from tail to nose. Each copy's tint colours the paintwork.

use super::block;
use crate::construction::pattern::glossy;
use crate::geom::{Point, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::{DAffine3, DVec3};

const PAINT: Finish = glossy(0xFFFFFF, 215, 0);
const GLASS: Finish = glossy(0x10151A, 245, 0).untinted();
const RUBBER: Finish = glossy(0x19191B, 40, 0).untinted();
const SILL_M: f64 = 0.22;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Saloon,
    Hatchback,
    Van,
}

/// An instance turns only about the vertical, so each pitch has a mesh of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Car {
    pub body: Body,
    /// How many steps of `GRADE_STEP` its nose is up.
    pitch: i8,
}

/// As rise over run. A wheel is then within 3 cm of the ground.
const GRADE_STEP: f64 = 0.04;
const MOST_STEPS: i8 = 6;

impl Car {
    pub const STEEPEST: f64 = GRADE_STEP * (MOST_STEPS as f64 + 0.5);

    pub const fn level(body: Body) -> Self {
        Self { body, pitch: 0 }
    }

    pub fn on_grade(body: Body, grade: f64) -> Self {
        Self { body, pitch: ((grade / GRADE_STEP).round() as i8).clamp(-MOST_STEPS, MOST_STEPS) }
    }

    pub fn at_every_pitch(body: Body) -> impl Iterator<Item = Self> {
        (-MOST_STEPS..=MOST_STEPS).map(move |pitch| Self { body, pitch })
    }

    pub fn tilt(self) -> DAffine3 {
        let nose = DVec3::new(1.0, 0.0, GRADE_STEP * f64::from(self.pitch)).normalize();
        DAffine3::from_cols(nose, DVec3::Y, nose.cross(DVec3::Y), DVec3::ZERO)
    }
}

/// A cross-section: how far forward it is, half its width, and the heights of its waist and its roof.
/// The letter tells what lies between it and the next: `s` side windows, `w` a windscreen, `-` paint.
type Station = (f64, f64, f64, f64, char);

fn stations(body: Body) -> &'static [Station] {
    match body {
        Body::Saloon => &[
            (-2.2, 0.7, 0.8, 0.84, '-'),
            (-2.05, 0.85, 0.93, 0.98, '-'),
            (-1.55, 0.88, 0.95, 1.01, 'w'),
            (-0.85, 0.89, 0.94, 1.41, 's'),
            (-0.28, 0.89, 0.93, 1.45, '-'),
            (-0.18, 0.89, 0.93, 1.45, 's'),
            (0.35, 0.89, 0.92, 1.41, 'w'),
            (1.1, 0.88, 0.9, 0.97, '-'),
            (1.95, 0.83, 0.74, 0.8, '-'),
            (2.2, 0.62, 0.6, 0.64, '-'),
        ],
        Body::Hatchback => &[
            (-1.95, 0.72, 0.7, 0.74, '-'),
            (-1.88, 0.85, 1.0, 1.04, 'w'),
            (-1.5, 0.87, 1.0, 1.5, '-'),
            (-1.25, 0.88, 0.99, 1.53, 's'),
            (-0.36, 0.88, 0.97, 1.55, '-'),
            (-0.26, 0.88, 0.97, 1.55, 's'),
            (0.35, 0.88, 0.95, 1.5, 'w'),
            (1.12, 0.87, 0.94, 1.02, '-'),
            (1.75, 0.82, 0.78, 0.85, '-'),
            (1.98, 0.62, 0.6, 0.65, '-'),
        ],
        Body::Van => &[
            (-2.4, 0.88, 1.15, 2.02, '-'),
            (-2.3, 0.94, 1.15, 2.1, '-'),
            (0.3, 0.94, 1.15, 2.1, 's'),
            (1.05, 0.93, 1.13, 2.0, 'w'),
            (1.72, 0.92, 1.12, 1.2, '-'),
            (2.25, 0.86, 0.9, 0.98, '-'),
            (2.42, 0.7, 0.62, 0.68, '-'),
        ],
    }
}

/// From the right sill over the roof to the left one, each point with its normal in the section's plane.
fn section(&(x, half, waist, roof, _): &Station) -> [(DVec3, Point); 8] {
    let shoulder = half * 0.96 - 0.36 * (roof - waist).min(0.5) - 0.06;
    let side = [
        (half * 0.95, SILL_M, Point::new(1.0, -0.3)),
        (half, 0.6 * waist, Point::X),
        (half * 0.96, waist, Point::new(1.0, 0.45)),
        (shoulder, roof, Point::new(0.3, 1.0)),
    ];
    std::array::from_fn(|i| {
        let ((out, up, normal), sign) = if i < 4 { (side[i], -1.0) } else { (side[7 - i], 1.0) };
        (DVec3::new(x, sign * out, up), normal.with_x(sign * normal.x))
    })
}

pub fn car(body: Body, mesh: &mut MeshBuilder) {
    let stations = stations(body);
    for pair in stations.windows(2) {
        let ([back, front], between) = ([section(&pair[0]), section(&pair[1])], pair[0].4);
        for i in 0..7 {
            let is_glass = matches!((between, i), ('s' | 'w', 2 | 4) | ('w', 3));
            let slope = (front[i].0 - back[i].0 + front[i + 1].0 - back[i + 1].0).normalize();
            let corner = |(at, normal): (DVec3, Point)| {
                (at, DVec3::new(0.0, normal.x, normal.y).reject_from_normalized(slope).normalize(), Point::ZERO)
            };
            mesh.fan([back[i], front[i], front[i + 1], back[i + 1]].map(corner), if is_glass { GLASS } else { PAINT });
        }
    }
    let (tail, nose) = (stations[0], stations[stations.len() - 1]);
    mesh.face(&section(&tail).map(|corner| corner.0), PAINT);
    mesh.face(&section(&nose).into_iter().rev().map(|corner| corner.0).collect::<Vec<_>>(), PAINT);
    block([tail.0 - 0.02, -0.68, 0.16], [nose.0 + 0.02, 0.68, 0.4], RUBBER, mesh);
    let half = stations[3].1;
    for (axle, side) in [tail.0 + 0.8, nose.0 - 0.82].into_iter().flat_map(|axle| [(axle, -1.0), (axle, 1.0)]) {
        let hub = |out: f64| DVec3::new(axle, side * (half + out), 0.32);
        mesh.rod((hub(-0.24), 0.33), (hub(0.015), 0.33), 10, RUBBER);
        for (radius, out, finish) in [(0.345, 0.012, RUBBER), (0.2, 0.025, glossy(0xA4A8AC, 180, 0).untinted())] {
            let rim = ring::circle(Point::ZERO, radius, 10).into_iter();
            mesh.face(&rim.map(|at| hub(out) + DVec3::new(-side * at.x, 0.0, at.y)).collect::<Vec<_>>(), finish);
        }
    }
    for side in [-0.68, 0.36] {
        block(
            [nose.0 - 0.2, side, 0.56],
            [nose.0 - 0.01, side + 0.32, 0.69],
            glossy(0xE5E5DC, 230, 0).untinted(),
            mesh,
        );
        block(
            [tail.0 - 0.015, side, 0.64],
            [tail.0 + 0.15, side + 0.32, 0.8],
            glossy(0x8E1414, 220, 0).untinted(),
            mesh,
        );
    }
    block([tail.0 - 0.02, -0.24, 0.45], [nose.0 + 0.02, 0.24, 0.55], glossy(0xDDDDD2, 90, 0).untinted(), mesh);
}

pub fn distant_car(body: Body, mesh: &mut MeshBuilder) {
    let stations = stations(body);
    let ((tail, nose), (_, half, waist, roof, _)) = ((stations[0].0, stations[stations.len() - 1].0), stations[3]);
    let outline = |from: f64, to: f64, half: f64| {
        ring::rectangle(Point::X * (from + to) / 2.0, Point::new(to - from, 2.0 * half), Point::X)
    };
    let cabin = outline(if body == Body::Saloon { -1.15 } else { tail + 0.25 }, 0.36 * nose, 0.85 * half);
    mesh.prism(&outline(tail + 0.5, nose - 0.5, half - 0.03), [0.0, 0.3], RUBBER);
    mesh.prism(&outline(tail, nose, half), [0.28, waist - 0.04], PAINT);
    ring::edges(&cabin)
        .for_each(|(a, b)| mesh.wall(a, b, [waist - 0.04, roof], if body == Body::Van { PAINT } else { GLASS }));
    mesh.face(&cabin.iter().map(|corner| corner.extend(roof)).collect::<Vec<_>>(), PAINT);
}
