//! Stops work that nobody wants any more, by unwinding its threads, as rust-analyzer does.
//!
//! So the planner passes no token around and has no error for it. It calls [`checkpoint`] in the few functions that all
//! of its long loops go through, and never while it holds a lock or has half changed something shared.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static IS_CANCELLED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// What a cancelled thread unwinds with.
struct Cancelled;

/// Unwinds if this thread's work has been cancelled. On a thread that follows no flag, it does nothing.
#[inline]
pub(crate) fn checkpoint() {
    let is_cancelled =
        IS_CANCELLED.try_with(|flag| flag.get().is_some_and(|flag| flag.load(Ordering::Relaxed))) == Ok(true);
    if is_cancelled && cfg!(panic = "unwind") {
        // Unlike `panic!`, this prints nothing.
        std::panic::resume_unwind(Box::new(Cancelled));
    }
}

/// Once the flag is set, this thread unwinds at each checkpoint for the rest of its life.
#[cfg(feature = "viewer")]
pub(crate) fn follow(flag: Arc<AtomicBool>) {
    IS_CANCELLED.with(|own| _ = own.set(flag));
}
