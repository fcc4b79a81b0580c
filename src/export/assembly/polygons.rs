//! Convex polygons of vertices: clipping them, and cutting them to fit a row of an atlas.

use super::materials::Row;
use crate::noise::Seed;
use glam::{Vec2, Vec3};

/// A corner whose v is this near a whole number lies on the line between two repeats.
const ON_SEAM: f32 = 1e-3;
/// Nearer than this to the line between its neighbours, a corner is only a joint.
const STRAIGHT_M: f32 = 1e-3;

/// A vertex that can be blended with another. Its axes are east, north and up.
#[derive(Clone, Copy)]
pub struct ClipVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
}

impl ClipVertex {
    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position + (other.position - self.position) * share,
            normal: self.normal + (other.normal - self.normal) * share,
            uv: self.uv + (other.uv - self.uv) * share,
            colour: self.colour.lerp(other.colour, share),
        }
    }
}

/// The part where `inside` is not negative.
pub fn clipped(polygon: &[ClipVertex], inside: impl Fn(&ClipVertex) -> f32) -> Vec<ClipVertex> {
    let mut kept = Vec::new();
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if inside(a) >= 0.0 {
            kept.push(*a);
        }
        if inside(a) * inside(b) < 0.0 {
            // Both polygons at an edge work from the same end, so that they find the very same point.
            let (from, to) = if a.position.to_array() < b.position.to_array() { (a, b) } else { (b, a) };
            kept.push(from.towards(*to, inside(from) / (inside(from) - inside(to))));
        }
    }
    kept
}

/// A fan's triangles, with their texture coordinates in a row. That cannot repeat upwards, so they are cut at each whole v.
pub fn laid_in(row: Row, mut fan: Vec<ClipVertex>) -> Vec<[ClipVertex; 3]> {
    // A fan that comes round to where it began starts in its middle.
    if fan.len() > 4 && fan[1].position == fan[fan.len() - 1].position {
        fan = fan[1..fan.len() - 1].to_vec();
    }
    for corner in fan.iter_mut().filter(|it| (it.uv.y - it.uv.y.round()).abs() < ON_SEAM) {
        corner.uv.y = corner.uv.y.round();
    }
    let [min, max] = fan.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], it| [min.min(it.uv), max.max(it.uv)]);
    let (first, mut triangles) = (min.y.floor() as i32, Vec::new());
    for repeat in first..(max.y.ceil() as i32).max(first + 1) {
        let foot = repeat as f32;
        let mut band = clipped(&clipped(&fan, |it| it.uv.y - foot), |it| foot + 1.0 - it.uv.y);
        let shift = row.shuffle.map_or(0.0, |(seed, steps): (Seed, u32)| {
            let steps = f64::from(steps);
            ((seed.numbered(repeat as u64).unit() * steps).floor() / steps) as f32 - min.x.floor()
        });
        for corner in &mut band {
            corner.uv = Vec2::new(corner.uv.x + shift, row.rows.v(row.number, corner.uv.y - foot));
        }
        triangulate(band, &mut triangles);
    }
    triangles
}

/// Joints stay corners of triangles, as other walls meet them, and no triangle is a line.
fn triangulate(mut polygon: Vec<ClipVertex>, triangles: &mut Vec<[ClipVertex; 3]>) {
    while polygon.len() > 3 {
        let count = polygon.len();
        let ear = |i: usize| [i + count - 1, i, i + 1].map(|place| polygon[place % count]);
        let is_joint = |i: usize| {
            let [a, b, c] = ear(i).map(|corner| corner.position);
            (b - a).cross(c - a).length() <= STRAIGHT_M * a.distance(c)
        };
        let mut corners = (0..count).filter(|&i| !is_joint(i));
        let beside_a_joint = corners.clone().find(|&i| is_joint(i + 1) || is_joint(i + count - 1));
        let Some(tip) = beside_a_joint.or(corners.next()) else { return };
        triangles.push(ear(tip));
        polygon.remove(tip);
    }
    triangles.extend(<[ClipVertex; 3]>::try_from(polygon).ok());
}
