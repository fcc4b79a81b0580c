//! The city as traffic meets it.

use super::World;
use super::pieces::Builder;
use crate::geom::Bounds;
use crate::traffic::{Demand, Traffic};
use std::sync::Arc;

impl World {
    /// Starts traffic in the whole city, with the streets already busy. It is not the traffic that the scene shows.
    pub fn simulate(&self, demand: Demand) -> Traffic {
        traffic_in(self.builder.clone(), demand, None)
    }
}

/// On any thread. With an area, only the streets that touch it have traffic.
pub(super) fn traffic_in(_builder: Arc<Builder>, demand: Demand, area: Option<Bounds>) -> Traffic {
    Traffic::new(demand, area)
}
