//! The walls under a pitched roof's ends, with their framing and attic windows, and the verges that overhang them.

use super::roof::Roofer;
use super::{Detail, Meshes};
use crate::geom::{Bounds, Point, convex, ring};
use crate::mesh::MeshBuilder;
use crate::shell::exterior::{Edge, Facing, Windows};
use glam::DVec3;

/// An attic's height, as a share of a storey's.
const ATTIC: f64 = 0.85;
/// A window's corners keep this far from the roof.
const CLEARANCE_M: f64 = 0.25;
const BARGEBOARD_M: f64 = 0.3;

pub struct Gable {
    edge: Edge,
    /// Convex, and one above another.
    pub faces: Vec<Vec<DVec3>>,
}

impl Gable {
    pub fn on(edge: Edge) -> Self {
        Self { edge, faces: Vec::new() }
    }

    pub fn build(&self, roofer: &Roofer, is_party: bool, meshes: &mut Meshes) {
        self.wall(roofer, is_party, meshes);
        if !is_party && !roofer.look.is_civic && roofer.building.style.verges > 0.0 && roofer.detail != Detail::Far {
            self.verges(roofer, &mut meshes.solid);
        }
    }

    pub fn wall(&self, roofer: &Roofer, is_party: bool, meshes: &mut Meshes) {
        let (building, facing) = (roofer.building, roofer.look.upper);
        let is_own = !is_party && !roofer.look.is_civic;
        let has_windows = is_own && building.has("gable windows", building.style.gable_windows);
        if has_windows || facing.pattern.is_framing() {
            self.storeys(roofer, if has_windows { facing } else { facing.with(Windows::NONE) }, &mut meshes.facades);
        } else {
            let (origin, bay) = (self.edge.0.extend(roofer.top), Point::new(building.bay, building.storey));
            for face in &self.faces {
                let corners: Vec<Point> = face.iter().map(|&at| self.place(at, roofer) / bay).collect();
                facing.with(Windows::NONE).piece(
                    &corners,
                    (origin, self.along()),
                    bay,
                    building.floors,
                    &mut meshes.facades,
                );
            }
        }
    }

    /// Along it, and up from the top of the walls.
    fn place(&self, at: DVec3, roofer: &Roofer) -> Point {
        Point::new((at.truncate() - self.edge.0).dot(self.along()), at.z - roofer.top)
    }

    fn along(&self) -> Point {
        (self.edge.1 - self.edge.0).normalize()
    }

    /// Each attic has as many windows as fit, in its middle.
    fn storeys(&self, roofer: &Roofer, facing: Facing, mesh: &mut MeshBuilder) {
        let (building, start, along) = (roofer.building, self.edge.0, self.along());
        let bay = Point::new(building.bay, ATTIC * building.storey);
        let in_bays = |at: &DVec3| self.place(*at, roofer) / bay;
        let shapes: Vec<Vec<Point>> = self.faces.iter().map(|face| face.iter().map(in_bays).collect()).collect();
        let above = |level: f64| shapes.iter().map(move |shape| convex::keep_positive(shape, |at| at.y - level));
        let attics = shapes.iter().flatten().map(|at| at.y).fold(0.0, f64::max).ceil() as u32;
        for attic in 0..attics {
            let floor = f64::from(attic);
            let heads: Vec<Point> = above(floor + facing.windows.head).flatten().collect();
            let (room, spare) = (Bounds::of(&heads), 1.0 - facing.windows.width - 2.0 * CLEARANCE_M / bay.x);
            let middle = if heads.is_empty() { start.distance(self.edge.1) / bay.x / 2.0 } else { room.centre().x };
            let count = if heads.is_empty() { 0.0 } else { (room.size().x + spare).floor().max(0.0) };
            let first = Point::new(middle - count / 2.0, floor);
            let origin = (start + along * first.x * bay.x).extend(roofer.top + floor * bay.y);
            let blank = facing.with(Windows::NONE);
            for shape in above(floor) {
                let band: Vec<Point> =
                    convex::keep_positive(&shape, |at| floor + 1.0 - at.y).into_iter().map(|at| at - first).collect();
                for (from, to, facing) in [(-1e3, 0.0, blank), (0.0, count, facing), (count, 1e3, blank)] {
                    let piece = convex::keep_positive(&convex::keep_positive(&band, |at| at.x - from), |at| to - at.x);
                    if piece.len() > 2 && ring::signed_area(&piece) > 1e-5 {
                        facing.piece(&piece, (origin, along), bay, building.floors + attic, mesh);
                    }
                }
            }
        }
    }

    fn verges(&self, roofer: &Roofer, mesh: &mut MeshBuilder) {
        let (along, trim) = (self.along(), roofer.look.trim);
        let (out, down) = ((-along.perp() * roofer.building.style.verges).extend(0.0), DVec3::Z * -BARGEBOARD_M);
        for face in &self.faces {
            for (i, &right) in face.iter().enumerate() {
                let left = face[(i + 1) % face.len()];
                let is_rake = (right - left).truncate().dot(along) > 0.01 && (right.z - left.z).abs() > 0.01;
                if is_rake {
                    mesh.face(&[left + out, right + out, right, left], roofer.look.roof);
                    mesh.face(&[left, right, right + out, left + out].map(|at| at + down * 0.2), trim);
                    mesh.sheet(&[left + out + down, right + out + down, right + out, left + out], trim);
                }
            }
        }
    }
}
