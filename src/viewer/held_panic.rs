//! Catches a panic and holds back its message, until it is known whether a bug caused it.
//!
//! Under X11, winit unwraps its requests about a window, and another program can destroy that at any moment.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Some while this thread is in [`catch`].
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct HeldPanic {
    message: String,
    payload: Box<dyn Any + Send>,
}

impl HeldPanic {
    pub fn resume(self) -> ! {
        _ = write!(std::io::stderr(), "{}", self.message);
        panic::resume_unwind(self.payload)
    }
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, HeldPanic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = MESSAGE.replace(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let message = MESSAGE.replace(outer).unwrap_or_default();
    outcome.map_err(|payload| HeldPanic { message, payload })
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let hold = |held: &RefCell<Option<String>>| {
            let mut held = held.borrow_mut();
            let Some(message) = held.as_mut() else { return false };
            *message += &format!("cityloom {info}\n");
            let backtrace = Backtrace::capture();
            if backtrace.status() == BacktraceStatus::Captured {
                *message += &backtrace.to_string();
            }
            true
        };
        if !cfg!(panic = "unwind") || !MESSAGE.try_with(hold).unwrap_or(false) {
            usual(info);
        }
    }));
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_held_panic_keeps_its_message_and_place() {
        let outcome = super::catch::<()>(|| {
            assert!(super::catch(|| panic!("inner")).is_err());
            panic!("outer")
        });
        let held = outcome.unwrap_err();
        assert!(held.message.contains("held_panic.rs") && held.message.contains("outer"));
        assert!(!held.message.contains("inner"));
    }
}
