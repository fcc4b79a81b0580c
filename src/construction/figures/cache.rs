//! Keeps what recent frames have used. Several threads may ask at once.

use foldhash::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An entry goes after between one and two times this many frames without use.
const FRAMES_KEPT: u64 = 64;

pub struct Cache<Key, Value>(Mutex<Contents<Key, Value>>);

struct Contents<Key, Value> {
    /// Each with the frame that last used it.
    entries: HashMap<Key, (Arc<Value>, u64)>,
    frame: u64,
}

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self(Mutex::new(Contents { entries: HashMap::default(), frame: 0 }))
    }
}

impl<Key: Hash + Eq, Value> Cache<Key, Value> {
    fn contents(&self) -> MutexGuard<'_, Contents<Key, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get_or_make(&self, key: Key, make: impl FnOnce() -> Value) -> Arc<Value> {
        let mut contents = self.contents();
        let frame = contents.frame;
        if let Some((value, used)) = contents.entries.get_mut(&key) {
            *used = frame;
            return value.clone();
        }
        drop(contents);
        let value = Arc::new(make());
        self.contents().entries.insert(key, (value.clone(), frame));
        value
    }

    pub fn end_frame(&self) {
        let Contents { entries, frame } = &mut *self.contents();
        *frame += 1;
        if frame.is_multiple_of(FRAMES_KEPT) {
            entries.retain(|_, (_, used)| *used + FRAMES_KEPT >= *frame);
        }
    }
}
