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

    /// Ends a pass or a part of one, and begins the next.
    pub fn lap(&self, pass: &'static str) {
        let (wall, cpu) = self.start.replace((Instant::now(), ProcessTime::now()));
        let (wall, cpu, mut laps) = (wall.elapsed(), cpu.elapsed(), self.laps.borrow_mut());
        match laps.iter_mut().find(|lap| lap.pass == pass) {
            Some(lap) => (lap.wall, lap.cpu) = (lap.wall + wall, lap.cpu + cpu),
            None => laps.push(Lap { pass, wall, cpu }),
        }
    }

    pub fn laps(self) -> Vec<Lap> {
        self.laps.into_inner()
    }
}
