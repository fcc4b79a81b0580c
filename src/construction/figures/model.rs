//! The shapes that a model is built from, in its rest pose.

use super::curves::superellipse;
use super::paint::Variant;
use super::skinning::{Binding, BoundVertex, Model};
use crate::mesh::{Finish, Vertex};
use foldhash::HashMap;
use glam::{IVec3, Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// Vertices this close share a normal, whatever their finishes.
const WELD_M: f32 = 2e-4;

/// A vertex in the rest pose, before it has a finish and a normal.
#[derive(Debug, Clone, Copy)]
pub struct Knot {
    pub position: Vec3,
    pub uv: Vec2,
    pub binding: Binding,
    /// How much of the sky's light reaches it, from 0 to 1.
    pub openness: f32,
}

impl Knot {
    pub fn new(position: Vec3, binding: impl Into<Binding>) -> Self {
        Self { position, uv: Vec2::new(position.y.abs(), position.z), binding: binding.into(), openness: 1.0 }
    }
}

pub type Ring = Vec<Knot>;

/// The angles of a ring's corners, from 0.
pub fn angles(sides: usize) -> impl Iterator<Item = f32> + Clone {
    (0..sides).map(move |side| side as f32 / sides as f32 * TAU)
}

#[derive(Default)]
pub struct ModelBuilder {
    knots: Vec<(Knot, Finish)>,
    triangles: Vec<[u32; 3]>,
}

impl ModelBuilder {
    /// Joins closed rings. Each is anticlockwise, seen from the next.
    pub fn loft(&mut self, rings: &[Ring], finish: Finish) {
        self.grid(rings, true, finish);
    }

    /// Joins open rows, which run to the right and follow one another upwards, seen from outside.
    pub fn sheet(&mut self, rows: &[Ring], finish: Finish) {
        self.grid(rows, false, finish);
    }

    fn grid(&mut self, rows: &[Ring], is_closed: bool, finish: Finish) {
        let (first, width) = (self.knots.len(), rows[0].len());
        self.knots.extend(rows.iter().flatten().map(|&knot| (knot, finish)));
        for row in 1..rows.len() {
            for column in 0..width - usize::from(!is_closed) {
                let at = |row: usize, column: usize| (first + row * width + column % width) as u32;
                let [a, b, c, d] = [at(row - 1, column), at(row - 1, column + 1), at(row, column + 1), at(row, column)];
                // The two halves of a ring are cut along mirrored diagonals, so that a face is symmetrical.
                let halves = if 2 * column < width { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
                for triangle in halves {
                    if self.doubled_area(triangle).length() > WELD_M * WELD_M {
                        self.triangles.push(triangle);
                    }
                }
            }
        }
    }

    fn doubled_area(&self, triangle: [u32; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|corner| self.knots[corner as usize].0.position);
        (b - a).cross(c - a)
    }

    /// An open-ended tube through points, each with its radius.
    pub fn tube(&mut self, path: &[(Vec3, f32)], sides: usize, binding: impl Into<Binding>, finish: Finish) {
        let (binding, mut frame) = (binding.into(), Quat::IDENTITY);
        let ring = |(i, &(centre, radius)): (usize, &(Vec3, f32))| {
            let along = (path[(i + 1).min(path.len() - 1)].0 - path[i.saturating_sub(1)].0).normalize();
            frame = Quat::from_rotation_arc(frame * Vec3::Z, along) * frame;
            let corner = |angle: f32| centre + frame * (Vec2::from_angle(angle) * radius).extend(0.0);
            angles(sides).map(|angle| Knot::new(corner(angle), binding)).collect()
        };
        self.loft(&path.iter().enumerate().map(ring).collect::<Vec<Ring>>(), finish);
    }

    pub fn blob(&mut self, blob: Blob, binding: impl Into<Binding>, finish: Finish) {
        // With four sides, a box needs its corners between the axes.
        let is_box = blob.sides == 4 && blob.squareness > 0.0;
        let (bands, turn) = if is_box { (3, PI / 4.0) } else { ((blob.sides / 2).max(2), 0.0) };
        let binding = binding.into();
        let ring = |band: usize| {
            let meridian = superellipse((band as f32 / bands as f32 - 0.5) * PI, blob.squareness);
            let unit = |angle: f32| (superellipse(angle + turn, blob.squareness) * meridian.x).extend(meridian.y);
            angles(blob.sides).map(|angle| Knot::new(blob.centre + unit(angle) * blob.radii, binding)).collect()
        };
        self.loft(&(0..=bands).map(ring).collect::<Vec<Ring>>(), finish);
    }

    /// Adds another model's triangles, with each of its knots changed. A mirroring change turns them over.
    pub fn append(&mut self, other: &Self, is_mirrored: bool, change: impl Fn(Knot) -> Knot) {
        let first = self.knots.len() as u32;
        self.knots.extend(other.knots.iter().map(|&(knot, finish)| (change(knot), finish)));
        let ordered = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        self.triangles.extend(other.triangles.iter().map(|it| ordered(it).map(|corner| first + corner)));
    }

    /// Each knot's: the mean of the triangles' that meet at its place, by their areas.
    fn normals(&self) -> Vec<Vec3> {
        let mut welded: HashMap<IVec3, usize> = HashMap::default();
        let weld = |(i, (knot, _)): (usize, &(Knot, Finish))| {
            *welded.entry((knot.position / WELD_M).round().as_ivec3()).or_insert(i)
        };
        let firsts: Vec<usize> = self.knots.iter().enumerate().map(weld).collect();
        let mut sums = vec![Vec3::ZERO; firsts.len()];
        for &triangle in &self.triangles {
            let area = self.doubled_area(triangle);
            triangle.into_iter().for_each(|corner| sums[firsts[corner as usize]] += area);
        }
        firsts.into_iter().map(|first| sums[first].normalize_or(Vec3::Z)).collect()
    }

    pub fn build(self) -> Model {
        let (mut model, mut places) = (Model::default(), Vec::with_capacity(self.knots.len()));
        for (&(knot, finish), normal) in self.knots.iter().zip(self.normals()) {
            let look = Vertex {
                uv: knot.uv.into(),
                colour: finish.colour.with_alpha((f32::from(finish.openness) * knot.openness) as u8),
                detail: finish.detail,
                shape: finish.shape,
                ..Vertex::default()
            };
            let variant = Variant::of(finish) as usize;
            let vertices = &mut model.0[variant].vertices;
            places.push((variant, vertices.len() as u32));
            vertices.push(BoundVertex {
                position: knot.position.into(),
                normal: normal.into(),
                binding: knot.binding,
                look,
            });
        }
        for &corner in self.triangles.as_flattened() {
            let (variant, index) = places[corner as usize];
            model.0[variant].indices.push(index);
        }
        model
    }
}

/// An ellipsoid, or a box with round corners.
#[derive(Debug, Clone, Copy)]
pub struct Blob {
    pub centre: Vec3,
    pub radii: Vec3,
    /// From 0 to 1.
    pub squareness: f32,
    pub sides: usize,
}

impl Blob {
    pub fn round(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        Self { centre, radii, squareness: 0.0, sides }
    }

    pub fn boxy(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        Self { centre, radii, squareness: 0.8, sides }
    }
}
