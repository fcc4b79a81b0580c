//! Keeps the user's block edits however the process ends: by a closed window, a signal, a panic or a lost display.

use super::saver::Saver;
use crate::error::Result;
use std::sync::{Mutex, PoisonError};

static SAVER: Mutex<Option<Saver>> = Mutex::new(None);

pub(super) fn register(saver: &Saver) {
    extern "C" fn at_exit() {
        // `exit` has destroyed this thread's thread-locals by now, and using one would abort. A new thread has its own.
        match std::thread::Builder::new().spawn(finish_saving_or_report) {
            Ok(thread) => _ = thread.join(),
            Err(_) => finish_saving_or_report(),
        }
        // A photo's thread may be halfway through its file.
        crate::files::abandon_drafts();
    }
    *SAVER.lock().unwrap_or_else(PoisonError::into_inner) = Some(saver.clone());
    // Xlib calls `exit` when its server goes, so nothing returns or unwinds.
    // SAFETY: the function is valid for the life of the process, and does not call `exit`.
    unsafe { libc::atexit(at_exit) };
}

/// Only the first call does anything. Another thread's call waits for it, so that it cannot end the process first.
pub(super) fn finish_saving() -> Result<()> {
    let mut saver = SAVER.lock().unwrap_or_else(PoisonError::into_inner);
    saver.take().map_or(Ok(()), |saver| saver.finish())
}

/// For where no error can be returned.
pub fn finish_saving_or_report() {
    if let Err(error) = finish_saving() {
        super::reported(error.to_string());
    }
}
