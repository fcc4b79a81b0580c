//! Ground that is given by its heights on a lattice.

use crate::geom::{Bounds, Point};
use crate::terrain::Terrain;
use glam::IVec2;
use std::sync::Arc;

/// It is flat on each half of a lattice square, either side of the south-west to north-east diagonal.
pub trait Surface: std::fmt::Debug + Send + Sync {
    fn cell_size(&self) -> f64;

    fn corner(&self, at: IVec2) -> f64;

    fn height(&self, point: Point) -> f64 {
        interpolate(point / self.cell_size(), |corner| self.corner(corner))
    }

    /// The same, for a caller that will not ask near there again. It leaves nothing in memory.
    fn height_once(&self, point: Point) -> f64 {
        self.height(point)
    }

    /// The lowest that the surface is anywhere in a square of a finer or coarser lattice.
    fn lowest(&self, square: Bounds) -> f64 {
        let steps = (square.size().x / self.cell_size()).max(1.0) as i32;
        let points = (0..=steps).flat_map(|y| (0..=steps).map(move |x| IVec2::new(x, y).as_dvec2() / f64::from(steps)));
        points.map(|share| self.height(square.min + square.size() * share)).fold(f64::INFINITY, f64::min)
    }
}

/// The height between the points of a unit lattice, with the same creases as a surface has.
pub fn interpolate(at: Point, height_of: impl Fn(IVec2) -> f64) -> f64 {
    let cell = square_of(at);
    let within = at - cell.as_dvec2();
    let between = height_of(cell + if within.x > within.y { IVec2::X } else { IVec2::Y });
    let (first, last) = (height_of(cell), height_of(cell + IVec2::ONE));
    first + (between - first) * within.max_element() + (last - between) * within.min_element()
}

/// The square of a unit lattice that holds a point. libm's `floor` takes several times as long.
pub fn square_of(at: Point) -> IVec2 {
    let towards_zero = at.as_ivec2();
    towards_zero - IVec2::from(towards_zero.as_dvec2().cmpgt(at))
}

/// The ground before any town.
#[derive(Debug)]
pub struct Natural(pub Arc<Terrain>);

impl Surface for Natural {
    fn cell_size(&self) -> f64 {
        1.0
    }

    fn corner(&self, at: IVec2) -> f64 {
        self.height(at.as_dvec2())
    }

    fn height(&self, point: Point) -> f64 {
        self.0.elevation(point)
    }
}
