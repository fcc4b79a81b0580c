//! Lays areas and walls on the grade surface within one cell.
//!
//! Everything is cut along the surface's own creases, so neighbours meet without cracks.

mod chart;

pub use chart::Chart;

use super::{CELL_M, Detail};
use crate::city::{Surface, interpolate};
use crate::geom::{Bounds, Point, Polygon, boolean, convex, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::{DVec3, IVec2};

#[derive(Clone, Copy)]
pub struct Drape<'a> {
    /// With none, everything is at `level`.
    grade: Option<&'a dyn Surface>,
    level: f64,
    cell: Bounds,
    pub detail: Detail,
    /// The side of the squares that things are cut into.
    step: f64,
    /// With none, patterns run east.
    chart: Option<Chart>,
}

impl<'a> Drape<'a> {
    pub fn new(grade: &'a dyn Surface, cell: Bounds, detail: Detail) -> Self {
        let step = (grade.cell_size() * if detail == Detail::Near { 1.0 } else { 2.0 }).min(CELL_M);
        let first = grade.height(cell.min);
        if cell.cells(step).all(|corner| grade.height(corner.as_dvec2() * step) == first) {
            return Self::level(first, cell, detail);
        }
        Self { grade: Some(grade), level: first, cell, detail, step, chart: None }
    }

    pub fn level(level: f64, cell: Bounds, detail: Detail) -> Self {
        Self { grade: None, level, cell, detail, step: CELL_M, chart: None }
    }

    pub fn charted(&self, chart: Chart) -> Self {
        Self { chart: Some(chart), ..*self }
    }

    /// The same, with patterns that start at `origin` and run along the unit vector `axis`.
    pub fn turned(&self, origin: Point, axis: Point) -> Self {
        self.charted(Chart::straight(origin, axis))
    }

    pub fn cell(&self) -> Bounds {
        self.cell
    }

    fn exact_height(&self, point: Point) -> f64 {
        self.grade.map_or(self.level, |grade| grade.height(point))
    }

    pub fn height(&self, point: Point) -> f64 {
        interpolate(point / self.step, |corner| self.exact_height(corner.as_dvec2() * self.step))
    }

    fn squares(&self, area: Bounds) -> impl Iterator<Item = Bounds> {
        let within = Bounds { min: area.min.max(self.cell.min), max: area.max.min(self.cell.max - 1e-6) };
        let is_empty = within.min.cmpgt(within.max).any();
        within.cells(self.step).filter(move |_| !is_empty).map(|square| Bounds::of_cell(square, self.step))
    }

    /// Covers areas of any shape, `lift` metres above the grade.
    pub fn fill(&self, areas: &[Polygon], lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        for area in areas {
            let (low, high) = (area.bounds().min.max(self.cell.min), area.bounds().max.min(self.cell.max - 1e-6));
            if low.cmple(high).all() {
                let [first, last] = [low, high].map(|corner| (corner / self.step).floor().as_ivec2());
                self.fill_squares(&area.rings().cloned().collect::<Vec<_>>(), [first, last], lift, finish, mesh);
            }
        }
    }

    /// Halves a block of squares again and again, so that each square's boolean has few edges to weigh.
    fn fill_squares(
        &self,
        rings: &[Vec<Point>],
        [first, last]: [IVec2; 2],
        lift: f64,
        finish: Finish,
        mesh: &mut MeshBuilder,
    ) {
        let window = Bounds::of_cell(first, self.step).union(Bounds::of_cell(last, self.step));
        let near = rings.iter().map(|it| ring::abridged(it, window.grown(0.01))).filter(|it| it.len() > 2);
        let near: Vec<Vec<Point>> = near.collect();
        let is_crossed =
            near.iter().flat_map(|it| ring::edges(it)).any(|(a, b)| window.grown(0.002).span_of(a, b).is_some());
        if !is_crossed {
            let is_covered = ring::encloses(near.iter().flat_map(|it| ring::edges(it)), window.centre());
            for square in
                window.grown(-0.5).cells(self.step).filter(|_| is_covered).map(|it| Bounds::of_cell(it, self.step))
            {
                self.fill_in_square(&square.corners(), square, lift, finish, mesh);
            }
        } else if first == last {
            for part in boolean::intersection(&near, [window.corners()]) {
                if part.is_convex() {
                    self.fill_in_square(&part.outer, window, lift, finish, mesh);
                } else {
                    part.triangles()
                        .iter()
                        .for_each(|triangle| self.fill_in_square(triangle, window, lift, finish, mesh));
                }
            }
        } else {
            let axis = (last - first).max_position();
            let (mut end, mut start) = (last, first);
            end[axis] = (first[axis] + last[axis]).div_euclid(2);
            start[axis] = end[axis] + 1;
            [[first, end], [start, last]]
                .into_iter()
                .for_each(|half| self.fill_squares(&near, half, lift, finish, mesh));
        }
    }

    pub fn fill_convex(&self, shape: &[Point], lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        if shape.is_empty() {
            return;
        }
        for square in self.squares(Bounds::of(shape)) {
            self.fill_in_square(&convex::common(shape, &square.corners()), square, lift, finish, mesh);
        }
    }

    /// A strip between two distances to the left of a line, whose pattern follows it.
    pub fn band(&self, line: &[Point], across: [f64; 2], lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        for chart in Chart::along(line, [None; 2], across[0]) {
            self.charted(chart).fill_convex(&chart.outline(across, 0.0), lift, finish, mesh);
        }
    }

    fn fill_in_square(&self, shape: &[Point], square: Bounds, lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        match self.chart {
            Some(chart) => chart.wedges(shape).iter().for_each(|it| self.fill_halves(it, square, lift, finish, mesh)),
            None => self.fill_halves(shape, square, lift, finish, mesh),
        }
    }

    fn fill_halves(&self, shape: &[Point], square: Bounds, lift: f64, finish: Finish, mesh: &mut MeshBuilder) {
        let corner = |&point: &Point| {
            let reach = self.grade.map_or(1.0, |grade| (grade.cell_size() / 2.0).min(8.0));
            let rise = |step: Point| {
                (self.exact_height(point + step * reach) - self.exact_height(point - step * reach)) / (2.0 * reach)
            };
            let normal = DVec3::new(-rise(Point::X), -rise(Point::Y), 1.0).normalize();
            let uv = self.chart.map_or(point - self.cell.min, |chart| chart.uv(point));
            (point.extend(self.height(point) + lift), normal, uv)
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
