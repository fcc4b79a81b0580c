//! The ground of a version 2 town, where it is not street: banks, gardens and flights of steps.

use super::surface::Surface;
use super::{Block, BlockUse, Ground};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, line};
use glam::DVec3;
use std::sync::Arc;

#[derive(Debug)]
pub struct Relief {
    /// Level with each street beside it, and banked from there to the natural ground.
    pub verge: Arc<dyn Surface>,
    /// The same, but retaining walls behind the sidewalks take up some of the difference.
    pub garden: Arc<dyn Surface>,
    flights: Vec<Flight>,
    index: SpatialIndex,
}

/// A street of steps, between the sidewalks or landings at its ends.
#[derive(Debug)]
pub struct Flight {
    /// The middle of its whole width, at the height that a roadway would have.
    pub points: Vec<DVec3>,
    pub half_width: f64,
    pub outline: Vec<Polygon>,
}

impl Relief {
    pub fn new(verge: Arc<dyn Surface>, garden: Arc<dyn Surface>, flights: Vec<Flight>) -> Self {
        let index = SpatialIndex::of_bounds(64.0, flights.iter().map(Flight::bounds));
        Self { verge, garden, flights, index }
    }

    /// What a block's gardens lie on. People walk into a park or a square, so those have no wall at the sidewalk.
    pub fn slope_of(&self, block: &Block) -> &dyn Surface {
        if block.land_use == BlockUse::Built || block.is_steep { &*self.garden } else { &*self.verge }
    }

    pub fn flights_near(&self, area: Bounds) -> impl Iterator<Item = &Flight> {
        self.index.near(area).into_iter().map(|i| &self.flights[i]).filter(move |flight| flight.bounds().meets(area))
    }

    /// The height of the flight that a point is on, if any.
    pub fn on_flight(&self, point: Point) -> Option<f64> {
        let mut near = self.index.at(point).map(|i| &self.flights[i]);
        near.find(|flight| flight.outline.iter().any(|part| part.contains(point))).map(|flight| flight.height(point))
    }
}

impl Flight {
    pub fn new(points: Vec<DVec3>, half_width: f64) -> Self {
        let flat: Vec<Point> = points.iter().map(|point| point.truncate()).collect();
        let outline = boolean::union(line::ribbon(&line::simplify(&flat, 0.004), half_width, half_width));
        Self { points, half_width, outline }
    }

    pub fn bounds(&self) -> Bounds {
        self.outline.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    pub fn height(&self, point: Point) -> f64 {
        let beside = self.points.windows(2).map(|pair| {
            let (a, b) = (pair[0].truncate(), pair[1].truncate());
            let nearest = line::closest_on_segment(a, b, point);
            (nearest.distance_squared(point), pair[0].z + (pair[1].z - pair[0].z) * nearest.distance(a) / a.distance(b))
        });
        beside.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.points[0].z, |nearest| nearest.1)
    }
}

impl Ground {
    /// The height of a street's surface or its steps. Kerbs come on top of it.
    pub fn street_height(&self, point: Point) -> f64 {
        self.relief.as_ref().and_then(|relief| relief.on_flight(point)).unwrap_or_else(|| self.grade.height(point))
    }
}
