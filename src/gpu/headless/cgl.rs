//! A CGL context with no drawable, on macOS. glutin's own wait for the main thread's run loop, which may never run.

use crate::error::Result;
use crate::gpu::no_opengl;
use cgl::{CGLContextObj, CGLError};
use glutin::api::cgl::display::Display;
use raw_window_handle::AppKitDisplayHandle;
use std::ptr::null_mut;

/// `kCGLOGLPVersion_3_2_Core`, which asks for that or any later core profile.
const CORE_PROFILE: cgl::CGLPixelFormatAttribute = 0x3200;

pub struct Context {
    /// Only looks up OpenGL's functions.
    pub display: Display,
    context: CGLContextObj,
}

impl Context {
    pub fn open() -> Result<Self> {
        let attributes = [cgl::kCGLPFAOpenGLProfile, CORE_PROFILE, cgl::kCGLPFAAllowOfflineRenderers, 0];
        let (mut format, mut count, mut context) = (null_mut(), 0, null_mut());
        // SAFETY: the attributes end in 0, the other pointers are to locals, and the context retains its format.
        unsafe {
            let display = Display::new(AppKitDisplayHandle::new().into()).map_err(no_opengl)?;
            check(cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut count))?;
            if format.is_null() {
                return Err(no_opengl("no device has a core profile"));
            }
            let created = cgl::CGLCreateContext(format, null_mut(), &mut context);
            cgl::CGLReleasePixelFormat(format);
            check(created)?;
            let opened = Self { display, context };
            check(cgl::CGLSetCurrentContext(context))?;
            Ok(opened)
        }
    }

    pub fn is_current(&self) -> bool {
        // SAFETY: it only reads this thread's state.
        unsafe { cgl::CGLGetCurrentContext() == self.context }
    }

    pub fn make_current(&self) {
        // SAFETY: the context is alive, and its pointer keeps `self` on one thread.
        unsafe { cgl::CGLSetCurrentContext(self.context) };
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the context.
        unsafe {
            if self.is_current() {
                cgl::CGLSetCurrentContext(null_mut());
            }
            cgl::CGLDestroyContext(self.context);
        }
    }
}

fn check(code: CGLError) -> Result<()> {
    if code == cgl::kCGLNoError { Ok(()) } else { Err(no_opengl(format!("CGL gave error {code}"))) }
}
