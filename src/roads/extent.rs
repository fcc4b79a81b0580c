//! The part of a city that a graph of lanes or walkways is made for.

use super::Roads;
use crate::geom::{Bounds, line};

pub(crate) struct Extent {
    area: Option<Bounds>,
    /// By number. Every street of a junction that is in it is in it too.
    pub streets: Vec<bool>,
    pub junctions: Vec<bool>,
}

impl Extent {
    /// The whole city, or else the junctions of the streets that touch an area.
    pub fn new(roads: &Roads, area: Option<Bounds>) -> Self {
        let plan = roads.plan();
        let mut junctions = vec![area.is_none(); plan.intersections.len()];
        for (street, area) in area.into_iter().flat_map(|area| roads.streets_near(area).map(move |it| (it, area))) {
            if line::densify(&street.flat_points(), 50.0).into_iter().any(|point| area.contains(point)) {
                (junctions[street.from], junctions[street.to]) = (true, true);
            }
        }
        let streets = plan.streets.iter().map(|street| junctions[street.from] || junctions[street.to]).collect();
        Self { area, streets, junctions }
    }

    pub fn is_whole(&self) -> bool {
        self.area.is_none()
    }

    pub fn meets(&self, bounds: Bounds) -> bool {
        self.area.is_none_or(|area| area.meets(bounds))
    }

    pub fn street_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.streets.len()).filter(|&street| self.streets[street])
    }

    pub fn junction_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.junctions.len()).filter(|&node| self.junctions[node])
    }
}
