//! Keeps what recent frames have used.

use foldhash::HashMap;
use std::hash::Hash;

/// An entry goes after between one and two times this many frames without use.
const FRAMES_KEPT: u64 = 64;

pub struct Cache<Key, Value> {
    /// Each with the frame that last used it.
    entries: HashMap<Key, (Value, u64)>,
    frame: u64,
}

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self { entries: HashMap::default(), frame: 0 }
    }
}

impl<Key: Hash + Eq, Value> Cache<Key, Value> {
    pub fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> Value) -> &Value {
        let (value, used) = self.entries.entry(key).or_insert_with(|| (make(), 0));
        *used = self.frame;
        value
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(FRAMES_KEPT) {
            self.entries.retain(|_, (_, used)| *used + FRAMES_KEPT >= self.frame);
        }
    }
}
