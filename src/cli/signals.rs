//! Signals, none of which may leave a half-written file.

/// The shell's status for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Ctrl-C, `kill` and a closed terminal end the process cleanly.
pub fn handle() {
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    let ignore = |signal: libc::c_int| unsafe { libc::signal(signal, libc::SIG_IGN) };
    // A write past `ulimit -f` then fails as one to a full disk does, and does not kill the process.
    #[cfg(unix)]
    ignore(libc::SIGXFSZ);
    #[cfg(unix)]
    let is_under_nohup = ignore(libc::SIGHUP) == libc::SIG_IGN;
    // Without a handler, Ctrl-C would leave a temporary file behind, which is no reason to stop.
    _ = ctrlc::set_handler(end_process);
    // `ctrlc` takes that signal too, but a long run must outlive its terminal.
    #[cfg(unix)]
    if is_under_nohup {
        ignore(libc::SIGHUP);
    }
}

fn end_process() {
    #[cfg(feature = "viewer")]
    crate::viewer::finish_saving_or_report();
    crate::files::abandon_drafts();
    // `exit` would run the graphics driver's destructors while other threads are still drawing.
    // SAFETY: `_exit` ends every thread at once, and asks nothing of its caller.
    unsafe { libc::_exit(INTERRUPTED) }
}
