//! Cutting convex solids out of a mesh.

use super::{Mesh, MeshBuilder, Vertex, Vertices};
use crate::geom::{Bounds, Bounds3, Point, SpatialIndex, ring};
use glam::{DVec3, DVec4, Vec2, Vec3};

/// A solid is this much wider all round, so that no hairline is left between two that were meant to touch.
const OVERLAP_M: f64 = 0.001;
/// Anything thinner has no direction, and no area.
const THINNEST_M: f64 = 1e-5;
const INDEX_CELL_M: f64 = 8.0;

/// The points that are on the positive side of every plane.
pub(crate) struct ConvexSolid {
    planes: Vec<DVec4>,
    bounds: Bounds3,
}

impl ConvexSolid {
    /// Over a convex, anticlockwise outline, between two heights.
    pub fn upright(outline: &[Point], heights: [f64; 2]) -> Self {
        Self::prism(outline, DVec3::ZERO, Point::ZERO, heights)
    }

    /// Upright over a convex, anticlockwise outline, between two heights above the slope through a point.
    pub fn prism(outline: &[Point], through: DVec3, gradient: Point, [bottom, top]: [f64; 2]) -> Self {
        let slope = |at: Point| through.z + gradient.dot(at - through.truncate());
        let above = (-gradient).extend(1.0).extend(-slope(Point::ZERO));
        // The sides of a sliver meet far beyond its tip, so its bounds close it too.
        let frame = Bounds::of(outline).corners();
        let edges = ring::edges(outline).chain(ring::edges(&frame));
        let sides = edges.filter(|(a, b)| a.distance(*b) > THINNEST_M).map(|(a, b)| {
            let inward = (b - a).normalize().perp();
            inward.extend(0.0).extend(OVERLAP_M - inward.dot(a))
        });
        Self {
            planes: [above - DVec4::W * bottom, DVec4::W * top - above].into_iter().chain(sides).collect(),
            bounds: Bounds3::of(outline.iter().flat_map(|&at| [bottom, top].map(|lift| at.extend(slope(at) + lift)))),
        }
    }

    /// What a convex face sweeps, as it moves backwards by `depth`.
    pub fn extruded(face: &[DVec3], depth: DVec3) -> Self {
        let plane = |through: DVec3, inward: DVec3| inward.normalize().extend(-inward.normalize().dot(through));
        let edges = face.iter().zip(face.iter().cycle().skip(1)).filter(|(a, b)| a.distance(**b) > THINNEST_M);
        let sides = edges.map(|(&a, &b)| plane(a, (b - a).cross(depth)));
        Self {
            planes: [plane(face[0], depth), plane(face[0] + depth, -depth)].into_iter().chain(sides).collect(),
            bounds: Bounds3::of(face.iter().flat_map(|&corner| [corner, corner + depth])),
        }
    }

    /// Its part under the slope through a point.
    pub fn below(mut self, through: DVec3, gradient: Point) -> Self {
        let down = gradient.extend(-1.0).normalize();
        self.planes.push(down.extend(-down.dot(through)));
        self
    }

    /// The convex parts of a face that lie outside, unless that is all of it.
    fn outside(&self, face: &[Corner]) -> Option<Vec<Vec<Corner>>> {
        let side = |plane: DVec4, corner: &Corner| plane.dot(corner.at.extend(1.0));
        if self.planes.iter().any(|&plane| face.iter().all(|corner| side(plane, corner) < THINNEST_M)) {
            return None;
        }
        let (mut inside, mut parts) = (face.to_vec(), Vec::new());
        for &plane in &self.planes {
            if inside.iter().all(|corner| side(plane, corner) > 0.0) {
                continue;
            }
            parts.push(clipped(&inside, |corner| -side(plane, corner)));
            inside = clipped(&inside, |corner| side(plane, corner));
        }
        parts.retain(|part| !is_thin(part));
        if inside.is_empty() { None } else { Some(parts) }
    }
}

#[derive(Clone, Copy)]
struct Corner {
    at: DVec3,
    uv: Vec2,
    /// Has all else.
    vertex: Vertex,
}

/// The part of a convex face where a linear function is positive.
fn clipped(face: &[Corner], value: impl Fn(&Corner) -> f64) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (a, b) in face.iter().zip(face.iter().cycle().skip(1)) {
        let (at_a, at_b) = (value(a), value(b));
        kept.extend((at_a > 0.0).then_some(*a));
        if (at_a > 0.0) != (at_b > 0.0) {
            let share = at_a / (at_a - at_b);
            kept.push(Corner { at: a.at.lerp(b.at, share), uv: a.uv.lerp(b.uv, share as f32), ..*a });
        }
    }
    kept
}

fn is_thin(face: &[Corner]) -> bool {
    let edges = || face.iter().zip(face.iter().cycle().skip(1)).map(|(a, b)| (a.at - face[0].at, b.at - face[0].at));
    let doubled_area = edges().map(|(a, b)| a.cross(b)).sum::<DVec3>().length();
    doubled_area <= THINNEST_M / 2.0 * edges().map(|(a, b)| a.distance(b)).sum::<f64>()
}

fn flat(bounds: Bounds3) -> Bounds {
    Bounds { min: bounds.min.truncate(), max: bounds.max.truncate() }
}

impl Mesh {
    /// What the solids leave of it, unless that is all of it.
    pub(crate) fn cut_away(&self, solids: &[ConvexSolid]) -> Option<Self> {
        let Vertices::Standard(vertices) = self.vertices() else { return None };
        if solids.is_empty() {
            return None;
        }
        let mut rest = MeshBuilder { vertices: vertices.clone(), indices: self.indices.clone(), ..Default::default() };
        rest.cut_away(solids, |_| true);
        if rest.indices == self.indices { None } else { Some(rest.build()) }
    }
}

impl MeshBuilder {
    /// Removes what lies in any of the solids, from the triangles whose `object` passes a test.
    pub(crate) fn cut_away(&mut self, solids: &[ConvexSolid], is_cut: impl Fn(u32) -> bool) {
        if solids.is_empty() {
            return;
        }
        let index = SpatialIndex::of_bounds(INDEX_CELL_M, solids.iter().map(|solid| flat(solid.bounds)));
        let all = solids.iter().map(|solid| solid.bounds).fold(solids[0].bounds, Bounds3::union);
        for triangle in std::mem::take(&mut self.indices).chunks_exact(3) {
            if !is_cut(self.vertices[triangle[0] as usize].object) {
                self.indices.extend(triangle);
                continue;
            }
            let face = [0, 1, 2].map(|i| self.vertices[triangle[i] as usize]).map(|vertex| Corner {
                at: self.origin + Vec3::from(vertex.position).as_dvec3(),
                uv: vertex.uv.into(),
                vertex,
            });
            let bounds = Bounds3::of(face.map(|corner| corner.at));
            let meets = |other: Bounds3| other.min.cmple(bounds.max).all() && other.max.cmpge(bounds.min).all();
            let near = if meets(all) { index.near(flat(bounds)) } else { Vec::new() };
            match remains(&face, near.into_iter().map(|i| &solids[i]).filter(|solid| meets(solid.bounds))) {
                None => self.indices.extend(triangle),
                Some(parts) => parts.iter().for_each(|part| self.add_remnant(part)),
            }
        }
    }

    fn add_remnant(&mut self, face: &[Corner]) {
        let (first, origin) = (self.vertices.len() as u32, self.origin);
        self.vertices.extend(face.iter().map(|corner| Vertex {
            position: (corner.at - origin).as_vec3().into(),
            uv: corner.uv.into(),
            ..corner.vertex
        }));
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }
}

/// What the solids leave of a face, unless that is all of it.
fn remains<'a>(face: &[Corner], solids: impl Iterator<Item = &'a ConvexSolid>) -> Option<Vec<Vec<Corner>>> {
    let mut parts: Option<Vec<Vec<Corner>>> = None;
    for solid in solids {
        parts = match parts {
            None => solid.outside(face),
            Some(parts) => {
                Some(parts.into_iter().flat_map(|it| solid.outside(&it).unwrap_or_else(|| vec![it])).collect())
            }
        };
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::{Colour, Finish};

    #[test]
    fn a_sliver_cuts_nothing_beyond_its_short_side() {
        let mut mesh = MeshBuilder::new(DVec3::ZERO);
        let ground = Bounds::around(Point::ZERO, 50.0).corners();
        mesh.face(&ground.iter().map(|corner| corner.extend(0.0)).collect::<Vec<_>>(), Finish::plain(Colour::WHITE));
        let sliver = [Point::ZERO, Point::new(0.01, -0.001), Point::new(0.01, 0.001)];
        let square = Bounds::around(Point::splat(-10.0), 1.0).corners();
        let solids = [&sliver[..], &square].map(|it| ConvexSolid::upright(it, [-1.0, 1.0]));
        mesh.cut_away(&solids, |_| true);
        let area: f64 = mesh.faces().map(|([a, b, c], _)| (b - a).cross(c - a).z / 2.0).sum();
        assert!((area - 9996.0).abs() < 0.02, "{area}");
    }
}
