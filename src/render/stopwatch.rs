//! Times the passes of a frame.

use cpu_time::ProcessTime;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// What one pass took.
#[derive(Debug, Clone, Copy)]
pub struct Lap {
    pub pass: &'static str,
    pub wall: Duration,
    /// Of all threads together.
    pub cpu: Duration,
}

pub struct Stopwatch {
    /// When the current pass began.
    start: Cell<(Instant, ProcessTime)>,
    laps: RefCell<Vec<Lap>>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { start: Cell::new((Instant::now(), ProcessTime::now())), laps: RefCell::default() }
    }

    /// Ends a pass, and begins the next.
    pub fn lap(&self, pass: &'static str) {
        let (wall, cpu) = self.start.replace((Instant::now(), ProcessTime::now()));
        self.laps.borrow_mut().push(Lap { pass, wall: wall.elapsed(), cpu: cpu.elapsed() });
    }

    pub fn laps(self) -> Vec<Lap> {
        self.laps.into_inner()
    }
}
