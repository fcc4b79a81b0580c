//! What the timed frames took, and the report of it.

use super::Route;
use crate::render::{FrameStats, Gpu, Lap};
use cpu_time::{ProcessTime, ThreadTime};
use std::time::{Duration, Instant};

/// When a frame began.
pub struct Clocks {
    wall: Instant,
    process: ProcessTime,
    thread: ThreadTime,
}

impl Clocks {
    pub fn start() -> Self {
        Self { wall: Instant::now(), process: ProcessTime::now(), thread: ThreadTime::now() }
    }

    /// What this thread has done so far.
    pub fn lap(&self, pass: &'static str) -> Lap {
        Lap { pass, wall: self.wall.elapsed(), cpu: self.thread.elapsed() }
    }
}

struct TimedFrame {
    wall: Duration,
    cpu: Duration,
    thread: Duration,
    stats: FrameStats,
}

#[derive(Default)]
pub struct Tally {
    frames: Vec<TimedFrame>,
    /// Each pass's sums, and the number of drawings that had it.
    passes: Vec<(Lap, u32)>,
}

type ByPass = serde_json::Map<String, serde_json::Value>;

/// Times are means, unless their names say otherwise.
#[derive(serde::Serialize)]
pub struct Report<'a> {
    renderer: &'a str,
    route: Route,
    frames: usize,
    view_distance_m: f64,
    wall_ms: f64,
    median_ms: f64,
    p99_ms: f64,
    /// Of all threads together.
    cpu_ms: f64,
    /// Of the thread that draws, until it has handed the frame over.
    render_thread_ms: f64,
    draw_calls: usize,
    most_draw_calls: usize,
    triangles: usize,
    /// From a second drawing, which waits after each pass.
    passes_ms: ByPass,
    passes_cpu_ms: ByPass,
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

impl Tally {
    /// Waits for the frame. A driver may spin meanwhile, so the thread's own clock is read first.
    pub fn end_frame(&mut self, clocks: Clocks, stats: FrameStats, gpu: &Gpu) {
        let thread = clocks.thread.elapsed();
        gpu.finish();
        self.frames.push(TimedFrame { wall: clocks.wall.elapsed(), cpu: clocks.process.elapsed(), thread, stats });
    }

    pub fn add_laps(&mut self, laps: impl IntoIterator<Item = Lap>) {
        for lap in laps {
            match self.passes.iter_mut().find(|(sum, _)| sum.pass == lap.pass) {
                Some((sum, count)) => {
                    (sum.wall, sum.cpu, *count) = (sum.wall + lap.wall, sum.cpu + lap.cpu, *count + 1)
                }
                None => self.passes.push((lap, 1)),
            }
        }
    }

    /// At least one frame has been timed.
    pub fn report(self, route: Route, renderer: &str, view_distance_m: f64) -> Report<'_> {
        let Self { mut frames, passes } = self;
        frames.sort_by_key(|frame| frame.wall);
        let count = frames.len();
        let mean_ms = |time: fn(&TimedFrame) -> Duration| ms(frames.iter().map(time).sum()) / count as f64;
        let percentile_ms = |percent: usize| ms(frames[(percent * count).div_ceil(100) - 1].wall);
        let draw_calls = frames.iter().map(|frame| frame.stats.draw_calls);
        // A walk's passes are timed in one drawing, and the other routes' in all.
        let by_pass = |time: fn(&Lap) -> Duration| -> ByPass {
            let drawings = |own: u32| if route == Route::Walk { f64::from(own) } else { count as f64 };
            passes.iter().map(|(sum, own)| (sum.pass.into(), (ms(time(sum)) / drawings(*own)).into())).collect()
        };
        Report {
            renderer,
            route,
            frames: count,
            view_distance_m,
            wall_ms: mean_ms(|frame| frame.wall),
            median_ms: percentile_ms(50),
            p99_ms: percentile_ms(99),
            cpu_ms: mean_ms(|frame| frame.cpu),
            render_thread_ms: mean_ms(|frame| frame.thread),
            draw_calls: draw_calls.clone().sum::<usize>() / count,
            most_draw_calls: draw_calls.max().unwrap_or_default(),
            triangles: frames.iter().map(|frame| frame.stats.triangles).sum::<usize>() / count,
            passes_ms: by_pass(|lap| lap.wall),
            passes_cpu_ms: by_pass(|lap| lap.cpu),
        }
    }
}
