//! The round and soft shapes that furniture is made of.

use super::joiner::{Joiner, Place, Span, middle};
use crate::geom::{Point, heading};
use crate::mesh::Finish;
use glam::{DVec2, DVec3};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

/// A profile is shaded as a curve where the cosine of its bend is more than this.
const SMOOTH_BEND: f64 = 0.6;

/// Radii and heights, which go up the outside and in over the top.
pub type Profile<'a> = &'a [(f64, f64)];

impl Joiner<'_> {
    /// Sweeps a profile round a level rectangle, in `steps` at each corner. A radius of 0 at either end closes it.
    pub fn moulded(&mut self, x: Span, y: Span, steps: usize, profile: Profile, finish: Finish) {
        let steps = if self.is_near { steps } else { steps.div_ceil(2) };
        let (centre, core) = (Point::new(middle(x), middle(y)), Point::new(x[1] - x[0], y[1] - y[0]).abs() / 2.0);
        let turns: Vec<Point> = (0..=steps).map(|step| heading(FRAC_PI_2 * step as f64 / steps as f64)).collect();
        let mut rim: Vec<(Point, Point)> = Vec::with_capacity(4 * steps + 4);
        for quarter in [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y] {
            let corner = centre + core * (quarter + quarter.perp());
            let count = if core == Point::ZERO { steps } else { steps + 1 };
            rim.extend(turns[..count].iter().map(|&turn| (corner, quarter.rotate(turn))));
        }
        let rings = rings_of(profile);
        let mut triangles: Vec<[usize; 3]> = Vec::with_capacity(2 * rings.len() * rim.len());
        for (ring, pair) in rings.windows(2).enumerate().filter(|(_, pair)| pair[0].0 != pair[1].0) {
            for (i, next) in (0..rim.len()).map(|i| (i, (i + 1) % rim.len())) {
                let (low, high, is_corner) = (ring * rim.len(), (ring + 1) * rim.len(), rim[i].0 == rim[next].0);
                if pair[0].0.x > 0.0 || !is_corner {
                    triangles.push([low + i, low + next, high + next]);
                }
                if pair[1].0.x > 0.0 || !is_corner {
                    triangles.push([low + i, high + next, high + i]);
                }
            }
        }
        for (ring, order) in [(0, [3, 2, 1, 0]), (rings.len() - 1, [0, 1, 2, 3])] {
            if rings[ring].0.x == 0.0 && core != Point::ZERO {
                let [a, b, c, d] = order.map(|quarter| ring * rim.len() + quarter * rim.len() / 4);
                triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        // A pattern drapes over its sides as a cloth would.
        let top = profile.iter().map(|step| step.1).fold(f64::MIN, f64::max);
        let corners = rings.iter().flat_map(|&(step, normal)| {
            rim.iter().map(move |&(corner, spoke)| {
                let at = corner + spoke * step.x;
                let uv = at + spoke * (top - step.y);
                (at.extend(step.y), (spoke * normal.x).extend(normal.y), if core.y > core.x { uv.perp() } else { uv })
            })
        });
        self.shape(corners, &triangles, finish);
    }

    /// Turns a profile about an upright axis. `sides` is a multiple of 4.
    pub fn turned(&mut self, [x, y]: [f64; 2], sides: usize, profile: Profile, finish: Finish) {
        self.moulded([x, x], [y, y], sides / 4, profile, finish);
    }

    /// An upright cylinder with a top.
    pub fn drum(&mut self, [x, y]: [f64; 2], radius: f64, [bottom, top]: Span, finish: Finish) {
        let sides = if radius > 0.2 { 20 } else { 8 + 4 * usize::from(radius > 0.06) };
        let profile = [(0.0, bottom), (radius, bottom), (radius, top), (0.0, top)];
        let first = usize::from(!self.shows_underside(DVec3::new(x, y, bottom)));
        self.turned([x, y], sides, &profile[first..], finish);
    }

    pub fn ball(&mut self, [x, y, z]: Place, radius: f64, finish: Finish) {
        if radius < 0.07 || !self.is_near {
            let waist = 0.9 * radius;
            let profile =
                [(0.0, z - radius), (waist, z - 0.45 * radius), (waist, z + 0.45 * radius), (0.0, z + radius)];
            return self.turned([x, y], if radius < 0.045 { 4 } else { 8 }, &profile, finish);
        }
        let profile = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0].map(|belt: f64| {
            let turn = heading(belt / 3.0 * FRAC_PI_2) * radius;
            (if belt.abs() == 3.0 { 0.0 } else { turn.x }, z + turn.y)
        });
        self.turned([x, y], 12, &profile, finish);
    }

    /// A block with its edges and corners rounded.
    pub fn rounded(&mut self, x: Span, y: Span, z: Span, radius: f64, finish: Finish) {
        if !self.is_near {
            return self.block(x, y, z, finish);
        }
        let spans = [x, y, z].map(|[a, b]| [a.min(b), a.max(b)]);
        let radius = spans.iter().fold(radius, |radius, [from, to]| radius.min(0.49 * (to - from)));
        let [x, y, [low, high]] = spans.map(|[from, to]| [from + radius, to - radius]);
        let slant = radius * FRAC_1_SQRT_2;
        let first = usize::from(!self.shows_underside(DVec3::new(x[0], y[0], low)));
        if radius < 0.035 {
            let profile = [(0.0, low - radius), (radius, low), (radius, high), (0.0, high + radius)];
            let open = [(radius, low - radius), (radius, high), (0.0, high + radius)];
            self.moulded(x, y, 1, if first == 0 { &profile } else { &open }, finish);
        } else {
            let lower = [(0.0, low - radius), (slant, low - slant), (radius, low)];
            let upper = [(radius, high), (slant, high + slant), (0.0, high + radius)];
            self.moulded(x, y, 2, &[lower, upper].as_flattened()[first..], finish);
        }
    }

    /// A level board with its corners rounded in plan.
    pub fn board(&mut self, x: Span, y: Span, [bottom, top]: Span, radius: f64, finish: Finish) {
        if !self.is_near && radius < 0.15 {
            return self.block(x, y, [bottom, top], finish);
        }
        let [x, y] = [x, y].map(|[from, to]| [from + radius, to - radius]);
        let profile = [(0.0, bottom), (radius, bottom), (radius, top), (0.0, top)];
        let first = usize::from(!self.shows_underside(DVec3::new(x[0], y[0], bottom)));
        self.moulded(x, y, if radius > 0.15 { 5 } else { 2 }, &profile[first..], finish);
    }

    /// An open-ended rod, with its radius at each end.
    pub fn rod(&mut self, from: Place, to: Place, radii: Span, finish: Finish) {
        let (from, to, thickest) = (DVec3::from(from), DVec3::from(to), radii[0].max(radii[1]));
        let sides = match (self.is_near, thickest) {
            (false, ..0.01) => return,
            (false, _) | (true, ..0.006) => 3,
            (true, ..0.03) => 5,
            (true, _) => 8,
        };
        let axis = (to - from).normalize_or(DVec3::Z);
        let (across, step) = (axis.any_orthonormal_vector(), heading(4.0 * FRAC_PI_2 / sides as f64));
        let turns = std::iter::successors(Some(Point::X), |turn| Some(turn.rotate(step))).take(sides);
        let corners = turns.flat_map(|turn| {
            let normal = across * turn.x + axis.cross(across) * turn.y;
            let uv = |along: f64| DVec2::new(along, turn.x * thickest);
            [(from + normal * radii[0], normal, uv(0.0)), (to + normal * radii[1], normal, uv(from.distance(to)))]
        });
        let triangles: [[[usize; 3]; 2]; 8] = std::array::from_fn(|side| {
            let (here, next) = (2 * side, 2 * ((side + 1) % sides));
            [[here, next, next + 1], [here, next + 1, here + 1]]
        });
        self.shape(corners, triangles[..sides].as_flattened(), finish);
    }

    /// Rods of one radius through some places.
    pub fn tube(&mut self, path: &[Place], radius: f64, finish: Finish) {
        for pair in path.windows(2) {
            self.rod(pair[0], pair[1], [radius; 2], finish);
        }
    }

    /// A plump pillow that stands on its edge at the origin, and faces the front.
    pub fn pillow(&mut self, [width, thickness, height]: [f64; 3], finish: Finish) {
        let stations: &[f64] = if self.is_near { &[-1.0, -0.7, 0.0, 0.7, 1.0] } else { &[-1.0, 0.0, 1.0] };
        let count = stations.len();
        let cells = (1..count).flat_map(|row| (1..count).map(move |column| row * count + column));
        let triangles: Vec<[usize; 3]> =
            cells.flat_map(|i| [[i, i - count, i - count - 1], [i, i - count - 1, i - 1]]).collect();
        for side in [1.0, -1.0] {
            let corner = |u: f64, v: f64| {
                // Its seams pull in between its corners.
                let flat = DVec2::new(u * (0.93 + 0.07 * v * v) * width, (1.0 + v * (0.93 + 0.07 * u * u)) * height);
                let swell = ((1.0 - u * u) * (1.0 - v * v)).sqrt() * thickness;
                let normal = DVec3::new(side * u.powi(3), side * 0.8, v.powi(3));
                (DVec3::new(side * flat.x, side * swell, flat.y) / 2.0, normal, flat / 2.0)
            };
            let corners = stations.iter().flat_map(|&v| stations.iter().map(move |&u| corner(u, v)));
            self.shape(corners, &triangles, finish);
        }
    }
}

/// Each step of a profile with its normal. A step at a sharp bend comes twice.
fn rings_of(profile: Profile) -> Vec<(DVec2, DVec2)> {
    let step = |i: usize| DVec2::from(profile[i]);
    let normal = |i: usize| -(step(i + 1) - step(i)).perp();
    let (last, mut rings) = (profile.len() - 1, Vec::with_capacity(2 * profile.len()));
    for (i, &(radius, _)) in profile.iter().enumerate() {
        let (before, after) = (normal(i.max(1) - 1), normal(i.min(last - 1)));
        if radius == 0.0 {
            rings.push((step(i), DVec2::Y * before.y.signum()));
        } else if before.dot(after) > SMOOTH_BEND * before.length() * after.length() {
            rings.push((step(i), before + after));
        } else {
            rings.extend([(step(i), before), (step(i), after)]);
        }
    }
    rings
}
