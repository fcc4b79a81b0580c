//! The roofs of a map's buildings, whose outlines may be of any shape.
//!
//! Most are a few planes, of which the lowest counts at each point. They are cut to the outline and each wall rises to
//! meet them, so nothing can go wrong with short edges or notches. Only an outline with wings takes a straight skeleton.

use super::gable::Gable;
use super::roof::{FASCIA_M, Roofer};
use super::{Detail, Meshes};
use crate::city::{PartRoof, RoofShape};
use crate::geom::{Bounds, Point, Polygon, convex, ring};
use crate::mesh::MeshBuilder;
use crate::noise::Random;
use crate::shell::exterior::Edge;
use glam::DVec3;

/// The skeleton's cost grows as the cube of the edges, so an outline is simplified by each of these until it has few.
const TOLERANCES_M: [f64; 3] = [0.35, 0.9, 2.0];
const MOST_SKELETON_EDGES: usize = 44;
const LEAST_VERGE_M: f64 = 0.12;
/// Shares of the radius and of the height.
const DOME: [(f64, f64); 7] =
    [(1.0, 0.0), (0.97, 0.26), (0.87, 0.5), (0.71, 0.71), (0.5, 0.87), (0.26, 0.97), (0.0, 1.0)];
const ONION: [(f64, f64); 7] =
    [(1.0, 0.0), (1.14, 0.14), (1.14, 0.3), (0.9, 0.48), (0.42, 0.66), (0.12, 0.82), (0.0, 1.0)];

/// A height above the eaves at each point.
#[derive(Clone, Copy)]
struct Plane {
    at_origin: f64,
    gradient: Point,
}

impl Plane {
    fn rise(self, point: Point) -> f64 {
        self.at_origin + self.gradient.dot(point)
    }
}

impl Roofer<'_> {
    pub fn shaped(&self, roof: PartRoof, is_party: &dyn Fn(Edge) -> bool, random: &mut Random, meshes: &mut Meshes) {
        match roof.shape {
            RoofShape::Flat => self.flat(0, random, meshes),
            RoofShape::Pyramid => self.turned(&[(1.0, 0.0), (0.0, 1.0)], &mut meshes.solid),
            RoofShape::Dome => self.turned(&DOME, &mut meshes.solid),
            RoofShape::Onion => self.turned(&ONION, &mut meshes.solid),
            RoofShape::Sawtooth if self.outline.is_convex() => _ = self.pitched(is_party, random, meshes),
            RoofShape::Sawtooth => self.flat(0, random, meshes),
            _ if roof.is_winged && self.winged(is_party, random, meshes) => {}
            _ => self.planar(roof, is_party, random, meshes),
        }
    }

    fn turned(&self, profile: &[(f64, f64)], mesh: &mut MeshBuilder) {
        let metres: Vec<_> =
            profile.iter().map(|&(radius, up)| (radius, self.top + up * self.building.roof_height)).collect();
        mesh.lathe(self.outline.inner_point(), &self.outline.outer, &metres, self.look.roof);
        mesh.cap(self.outline, self.top, self.look.flat_roof);
    }

    fn winged(&self, is_party: &dyn Fn(Edge) -> bool, random: &mut Random, meshes: &mut Meshes) -> bool {
        let simplified = TOLERANCES_M.iter().map(|&tolerance| self.outline.simplified(tolerance));
        let mut simple = simplified.filter(|it| it.edges().count() <= MOST_SKELETON_EDGES);
        let Some(outline) = simple.find(|outline| Roofer { outline, ..*self }.pitched(is_party, random, meshes)) else {
            return false;
        };
        if outline.edges().count() < self.outline.edges().count() {
            meshes.solid.cap(self.outline, self.top, self.look.roof);
            meshes.solid.soffit(&outline, self.top - 0.01, self.look.trim);
        }
        true
    }

    fn planar(&self, roof: PartRoof, is_party: &dyn Fn(Edge) -> bool, random: &mut Random, meshes: &mut Meshes) {
        let party: Vec<bool> = self.outline.edges().map(is_party).collect();
        let faces = |(a, b): Edge, way: Point| (a - b).normalize().perp().dot(way) > 0.7;
        let is_hipped = |end: Point| {
            let is_joined = self.outline.edges().zip(&party).any(|(edge, &is_party)| is_party && faces(edge, end));
            matches!(roof.shape, RoofShape::Hipped | RoofShape::Mansard) && !is_joined
        };
        let hips: Vec<Point> = [roof.ridge, -roof.ridge].into_iter().filter(|&end| is_hipped(end)).collect();
        let style = &self.building.style;
        let reach = |(edge, &is_party): (Edge, &bool)| match roof.shape {
            _ if is_party => 0.0,
            RoofShape::Mansard | RoofShape::Gambrel | RoofShape::Barrel => LEAST_VERGE_M,
            RoofShape::Gabled if faces(edge, roof.ridge) || faces(edge, -roof.ridge) => style.verges.max(LEAST_VERGE_M),
            _ => style.eaves,
        };
        let reaches: Vec<f64> = self.outline.edges().zip(&party).map(reach).collect();
        let eaves = self.pushed_out(&reaches);
        let planes = planes(roof, &eaves, &hips);
        self.lay(&planes, &eaves, &mut meshes.solid);
        for (edge, &is_party) in self.outline.edges().zip(&party) {
            let mut gable = Gable::on(edge);
            gable.faces.push(self.section(&planes, edge, 0.0));
            gable.wall(self, is_party, meshes);
        }
        if self.detail == Detail::Far {
            return;
        }
        for (edge, _) in eaves.edges().zip(&party).filter(|(_, is_party)| !**is_party) {
            self.fascia(&self.section(&planes, edge, -1.0), &mut meshes.solid);
        }
        let rise_at = |point: Point| planes.iter().map(|plane| plane.rise(point)).fold(f64::MAX, f64::min);
        let open = self.outline.edges().zip(&party).filter(|(_, is_party)| !**is_party).map(|(edge, _)| edge);
        self.furnish(&rise_at, &open.collect::<Vec<_>>(), random, meshes);
    }

    fn lay(&self, planes: &[Plane], eaves: &Polygon, mesh: &mut MeshBuilder) {
        let pieces = if eaves.is_convex() {
            vec![eaves.outer.clone()]
        } else {
            eaves.triangles().into_iter().map(Vec::from).collect()
        };
        for (i, plane) in planes.iter().enumerate() {
            for piece in &pieces {
                let others = planes.iter().enumerate().filter(|other| other.0 != i);
                let lowest = others.fold(piece.clone(), |left, (_, other)| {
                    convex::keep_positive(&left, |at| other.rise(at) - plane.rise(at))
                });
                let face: Vec<DVec3> = lowest.into_iter().map(|at| at.extend(self.top + plane.rise(at))).collect();
                mesh.face(&face, self.look.roof);
                if self.detail != Detail::Far {
                    mesh.face(
                        &face.iter().rev().map(|at| at.with_z(at.z - FASCIA_M)).collect::<Vec<_>>(),
                        self.look.trim,
                    );
                }
            }
        }
    }

    /// The upright face over an edge, from `bottom` above the eaves up to the roof.
    fn section(&self, planes: &[Plane], (a, b): Edge, bottom: f64) -> Vec<DVec3> {
        let whole =
            Bounds { min: Point::new(0.0, bottom), max: Point::new(1.0, self.building.roof_height + 1.0) }.corners();
        let under = planes
            .iter()
            .fold(whole, |left, plane| convex::keep_positive(&left, |at| plane.rise(a.lerp(b, at.x)) - at.y));
        under.into_iter().map(|at| a.lerp(b, at.x).extend(self.top + at.y)).collect()
    }

    /// A board under each of the upper edges of a section.
    fn fascia(&self, section: &[DVec3], mesh: &mut MeshBuilder) {
        let down = DVec3::Z * -FASCIA_M;
        for (&right, &left) in section.iter().zip(section.iter().cycle().skip(1)) {
            if right.z.min(left.z) > self.top - 0.5 {
                mesh.face(&[left + down, right + down, right, left], self.look.trim);
            }
        }
    }

    /// Each edge of the outline by its own distance.
    pub(super) fn pushed_out(&self, reaches: &[f64]) -> Polygon {
        let (outer, mut rest) = reaches.split_at(self.outline.outer.len());
        let hole = |corners: &Vec<Point>| {
            let own;
            (own, rest) = rest.split_at(corners.len());
            ring::pushed_out(corners, own)
        };
        Polygon {
            outer: ring::pushed_out(&self.outline.outer, outer),
            holes: self.outline.holes.iter().map(hole).collect(),
        }
    }
}

/// They rise from the rectangle round the eaves: from its two sides, and from the ends that `hips` point to.
fn planes(roof: PartRoof, eaves: &Polygon, hips: &[Point]) -> Vec<Plane> {
    let (across, size) = (roof.ridge.perp(), Bounds::in_frame(&eaves.outer, roof.ridge).size());
    let half = size.y / 2.0;
    let hip_run = half.min(0.95 * size.x / hips.len().max(1) as f64);
    let slopes: Vec<(Point, f64)> = match roof.shape {
        RoofShape::Skillion => vec![(across, size.y)],
        _ => [(across, half), (-across, half)].into_iter().chain(hips.iter().map(|&end| (-end, hip_run))).collect(),
    };
    let mut planes = Vec::new();
    for (inward, run) in slopes {
        // Shares of the run and of the height.
        let profile = match roof.shape {
            RoofShape::Mansard | RoofShape::Gambrel => vec![(0.0, 0.0), ((1.15 / run).min(0.35), 0.68), (1.0, 1.0)],
            RoofShape::Barrel => vec![(0.0, 0.0), (0.1, 0.36), (0.3, 0.68), (0.6, 0.91), (1.0, 1.0)],
            _ => vec![(0.0, 0.0), (1.0, 1.0)],
        };
        let start = Bounds::in_frame(&eaves.outer, inward).min.x;
        for knots in profile.windows(2) {
            let [from, to] = [knots[0], knots[1]].map(|(along, up)| Point::new(start + along * run, up * roof.height));
            let pitch = (to.y - from.y) / (to.x - from.x);
            planes.push(Plane { at_origin: from.y - pitch * from.x, gradient: inward * pitch });
        }
    }
    planes
}
