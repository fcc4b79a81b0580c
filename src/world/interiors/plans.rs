//! The floor plans that were last asked for, which streaming and collision share.

use crate::shell::Interior;
use crate::world::pieces::Builder;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Several times the buildings that are near an eye at once.
const MOST_PLANS: usize = 96;

/// By building, with the latest first.
#[derive(Default)]
pub struct RecentPlans(Mutex<VecDeque<(usize, Option<Arc<Interior>>)>>);

impl Builder {
    /// None for a building that cannot be entered.
    pub fn interior(&self, building: usize) -> Option<Arc<Interior>> {
        let recent = || self.plans.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent().iter().find(|it| it.0 == building).cloned();
        // With no lock held, so that a frame never waits for a worker's building.
        let (_, interior) = known.unwrap_or_else(|| (building, self.city.interior(building).map(Arc::new)));
        let mut recent = recent();
        recent.retain(|it| it.0 != building);
        recent.push_front((building, interior.clone()));
        recent.truncate(MOST_PLANS);
        interior
    }
}
