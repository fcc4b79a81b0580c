//! A part of every day.

/// In hours since midnight. It runs on into the next day if `until` is past 24, and is empty if that is not later.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hours {
    pub from: f32,
    pub until: f32,
}

impl Hours {
    pub const ALWAYS: Self = Self { from: 0.0, until: 24.0 };

    pub fn contains(self, hour: f32) -> bool {
        (hour - self.from).rem_euclid(24.0) < self.until - self.from
    }
}
