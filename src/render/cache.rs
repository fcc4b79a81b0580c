//! Copies that last as long as their originals.

use crate::error::Result;
use foldhash::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

/// By the original's address, which the `Weak` keeps from being used again.
pub struct Cache<Original, Copy>(HashMap<usize, (Weak<Original>, Copy)>);

impl<Original, Copy> Cache<Original, Copy> {
    pub fn new() -> Self {
        Self(HashMap::default())
    }

    pub fn get_or_make(
        &mut self,
        original: &Arc<Original>,
        make: impl FnOnce(&Original) -> Result<Copy>,
    ) -> Result<&mut Copy> {
        Ok(match self.0.entry(Arc::as_ptr(original).addr()) {
            Entry::Occupied(known) => &mut known.into_mut().1,
            Entry::Vacant(place) => &mut place.insert((Arc::downgrade(original), make(original)?)).1,
        })
    }

    pub fn get_or_default(&mut self, original: &Arc<Original>) -> &mut Copy
    where
        Copy: Default,
    {
        &mut self.0.entry(Arc::as_ptr(original).addr()).or_insert_with(|| (Arc::downgrade(original), Copy::default())).1
    }

    pub fn get(&self, original: &Arc<Original>) -> &Copy {
        &self.0[&Arc::as_ptr(original).addr()].1
    }

    pub fn drop_orphans(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}
