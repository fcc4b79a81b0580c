//! Lays areas and walls on the grade surface within one cell.
//!
//! Everything is cut along the surface's own creases, so neighbours meet without cracks.

use super::{CELL_M, Detail};
use crate::city::{Surface, interpolate};
use crate::geom::{Bounds, Point, Polygon, boolean, convex};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;

pub struct Drape<'a> {
    grade: &'a dyn Surface,
    cell: Bounds,
    pub detail: Detail,
    /// The side of the squares that things are cut into.
    step: f64,
}

impl<'a> Drape<'a> {
    pub fn new(grade: &'a dyn Surface, cell: Bounds, detail: Detail) -> Self {
        let step = (grade.cell_size() * if detail == Detail::Near { 1.0 } else { 2.0 }).min(CELL_M);
        let is_level = cell.cells(step).all(|corner| grade.height(corner.as_dvec2() * step) == grade.height(cell.min));
        Self { grade, cell, detail, step: if is_level { CELL_M } else { step } }
    }

    pub fn height(&self, point: Point) -> f64 {
        interpolate(point / self.step, |corner| self.grade.height(corner.as_dvec2() * self.step))
    }

    fn squares(&self, area: Bounds) -> impl Iterator<Item = Bounds> {
        let within = Bounds { min: area.min.max(self.cell.min), max: area.max.min(self.cell.max - 1e-6) };
        let is_empty = within.min.cmpgt(within.max).any();
        within.cells(self.step).filter(move |_| !is_empty).map(|square| Bounds::of_cell(square, self.step))
    }

    /// Covers areas of any shape, `lift` metres above the grade.
    pub fn fill(&self, areas: &[Polygon], lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        for area in areas {
            let rings: Vec<(&Vec<Point>, Bounds)> = area.rings().map(|ring| (ring, Bounds::of(ring))).collect();
            for square in self.squares(area.bounds()) {
                let near = rings.iter().filter(|ring| ring.1.meets(square)).map(|ring| ring.0);
                for triangle in boolean::intersection(near, [square.corners()]).iter().flat_map(Polygon::triangles) {
                    self.fill_in_square(&triangle, square, lift, finish, mesh);
                }
            }
        }
    }

    pub fn fill_convex(&self, shape: &[Point], lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        for square in self.squares(Bounds::of(shape)) {
            self.fill_in_square(&convex::common(shape, &square.corners()), square, lift, finish, mesh);
        }
    }

    fn fill_in_square(&self, shape: &[Point], square: Bounds, lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        let corner = |&point: &Point| {
            let rise =
                |step: Point| (self.grade.height(point + step * 8.0) - self.grade.height(point - step * 8.0)) / 16.0;
            let normal = DVec3::new(-rise(Point::X), -rise(Point::Y), 1.0).normalize();
            (point.extend(self.height(point) + lift), normal, point - self.cell.min)
        };
        let corners = square.corners().into_iter().map(|point| self.height(point)).collect::<Vec<_>>();
        if (corners[0] + corners[2] - corners[1] - corners[3]).abs() < 0.003 {
            return mesh.fan(shape.iter().map(corner), finish);
        }
        for side in [Point::ONE, Point::NEG_ONE] {
            mesh.fan(convex::clip(shape, square.min, side).iter().map(corner), finish);
        }
    }

    /// The parts of a segment that lie in the cell, cut at the creases, with their ends on the surface.
    pub fn pieces(&self, a: Point, b: Point) -> Vec<[DVec3; 2]> {
        let mut cuts = vec![0.0, 1.0];
        for across in [Point::X, Point::Y, Point::new(1.0, -1.0)] {
            let (from, to) = (a.dot(across) / self.step, b.dot(across) / self.step);
            let lines = from.min(to).floor() as i32 + 1..from.max(to).ceil() as i32;
            cuts.extend(lines.map(|line| (f64::from(line) - from) / (to - from)));
        }
        cuts.sort_by(f64::total_cmp);
        let pieces = cuts
            .windows(2)
            .map(|pair| [a.lerp(b, pair[0]), a.lerp(b, pair[1])])
            .filter(|[p, q]| p != q && self.cell.owns(p.midpoint(*q)));
        pieces.map(|ends| ends.map(|end| end.extend(self.height(end)))).collect()
    }

    /// A wall between two heights above the grade, facing right of the way from `a` to `b`.
    pub fn wall(&self, (a, b): (Point, Point), [bottom, top]: [f64; 2], finish: Finish, mesh: &mut MeshBuilder) {
        let (low, high) = (DVec3::Z * bottom, DVec3::Z * top);
        self.pieces(a, b)
            .into_iter()
            .for_each(|[from, to]| mesh.face(&[from + low, to + low, to + high, from + high], finish));
    }
}
