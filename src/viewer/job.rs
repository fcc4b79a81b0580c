//! Work on a pool of threads of its own, which stops when it is dropped.

use crate::cancel;
use crate::error::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Dropping it does not wait, so the next job can start while this one unwinds.
pub struct Job<T> {
    is_cancelled: Arc<AtomicBool>,
    outcome: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// All that `work` does through rayon is part of the job.
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<Self> {
        let (is_cancelled, (sender, outcome)) = (Arc::new(AtomicBool::new(false)), channel());
        let flag = is_cancelled.clone();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .start_handler(move |_| cancel::follow(flag.clone()))
            // Without a handler, rayon aborts. A true panic has been printed, and `wait` reports it.
            .panic_handler(drop)
            .build()
            .map_err(|error| Error::Request(format!("cannot start threads: {error}")))?;
        // The threads outlive `pool` until the work has ended.
        pool.spawn(move || _ = sender.send(work()));
        Ok(Self { is_cancelled, outcome })
    }

    /// None if it is still at work.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T>> {
        match self.outcome.recv_timeout(timeout) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Error::Request("a worker crashed, which is a bug in cityloom".into())))
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CityPlan, Config};

    const TOWN: &str = r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 400))]"#;

    /// Cancels a job just before it does `work`, and tells whether the work still came to its end.
    fn ends_though_cancelled(work: impl FnOnce() + Send + 'static) -> bool {
        let ((go, gate), (end, ended)) = (channel(), channel());
        drop(Job::start(move || {
            gate.recv().unwrap();
            work();
            end.send(()).unwrap();
            Ok(())
        }));
        go.send(()).unwrap();
        ended.recv().is_ok()
    }

    #[test]
    fn a_dropped_job_stops_planning_and_leaves_the_last_plan_sound() {
        let config = |fields: &str| {
            let terrain = "terrain: (heights: Perlin(range: (2, 40)), rivers: (density: 1))";
            Config::parse("a.ron", &format!("City({terrain}, {fields})")).unwrap()
        };
        let (bare, town) = (Arc::new(CityPlan::new(&config("")).unwrap()), config(TOWN));
        let (shared, wanted) = (bare.clone(), town.clone());
        assert!(!ends_though_cancelled(move || _ = shared.revised(&wanted)));
        assert!(ends_though_cancelled(|| {}));
        assert!(bare.revised(&town).unwrap().diff(&CityPlan::new(&town).unwrap()).is_empty());
    }

    #[test]
    fn every_thread_of_a_dropped_job_stops() {
        let (alive, all_ended) = channel::<()>();
        let job = Job::start(move || {
            rayon::broadcast(|_| {
                alive.send(()).unwrap();
                loop {
                    cancel::checkpoint();
                    std::thread::yield_now();
                }
            });
            Ok(())
        });
        all_ended.recv().unwrap();
        drop(job);
        assert_eq!(all_ended.iter().count() + 1, rayon::current_num_threads());
    }

    #[test]
    fn a_job_that_panics_is_an_error() {
        let job = Job::<()>::start(|| panic!("on purpose")).unwrap();
        assert!(job.wait(Duration::MAX).unwrap().unwrap_err().to_string().contains("bug"));
    }
}
