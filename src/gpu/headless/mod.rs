//! A context with no window to show, from a file for each system.
//!
//! None goes through winit, which allows a process one event loop, and on macOS only on the main thread. So there may
//! be any number of contexts, on any threads, and in a program that has windows of its own.

#[cfg_attr(all(unix, not(target_os = "macos")), path = "egl.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(windows, path = "wgl.rs")]
mod system;

use super::{Gpu, no_opengl};
use crate::error::Result;
use glium::backend::{Backend, Context};
use glutin::display::GlDisplay;
use std::ffi::{CString, c_void};

impl Gpu {
    /// Opens a context of OpenGL 3.3 core. It needs no display. Any number can be open, on any threads.
    pub fn headless() -> Result<Self> {
        let backend = Offscreen(system::Context::open()?);
        // SAFETY: the backend owns its context, and glium checks before each call that it is the current one.
        let context = unsafe { Context::new(backend, true, Default::default()) };
        Ok(Self::new(context.map_err(no_opengl)?))
    }
}

struct Offscreen(system::Context);

// SAFETY: every call goes to the one context, and nothing draws to a default framebuffer.
unsafe impl Backend for Offscreen {
    fn swap_buffers(&self) -> std::result::Result<(), glium::SwapBuffersError> {
        Ok(())
    }

    unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
        CString::new(symbol).map_or(std::ptr::null(), |symbol| self.0.display.get_proc_address(&symbol))
    }

    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        (1, 1)
    }

    fn resize(&self, _: (u32, u32)) {}

    fn is_current(&self) -> bool {
        self.0.is_current()
    }

    /// glium's interface has no way to report a failure; the next call then does.
    unsafe fn make_current(&self) {
        self.0.make_current();
    }
}
