//! The threads that share out a frame's own work. In rayon's global pool, it would wait behind what is streaming in.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// A frame's work comes in too few pieces for more.
const MOST_THREADS: usize = 8;

/// All that `work` does through rayon runs on these threads or, if the system grants none, on the global pool.
pub(crate) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().min(MOST_THREADS)).build().ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
