//! A context with no window and no display server, through EGL.

use super::{Gpu, no_opengl};
use crate::error::Result;

impl Gpu {
    /// Opens the first device that offers OpenGL 3.3 core. It needs no display.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    pub fn headless() -> Result<Self> {
        let mut last_failure = no_opengl("EGL lists no device");
        for device in glutin::api::egl::device::Device::query_devices()
            .map_err(|_| no_opengl("EGL is missing or has no driver"))?
        {
            match egl::open(&device) {
                Ok(context) => return Ok(Self::new(context)),
                Err(cause) => last_failure = no_opengl(cause),
            }
        }
        Err(last_failure)
    }

    /// Windows and macOS have no EGL of their own, so a hidden window stands in.
    #[cfg(not(all(unix, not(target_vendor = "apple"))))]
    pub fn headless() -> Result<Self> {
        let events = winit::event_loop::EventLoop::new().map_err(no_opengl)?;
        let hidden = winit::window::Window::default_attributes().with_visible(false);
        let builder = glutin_winit::DisplayBuilder::new().with_window_attributes(Some(hidden));
        let screen = super::Screen::around(
            builder.build(&events, Default::default(), super::window::plainest).map_err(no_opengl)?,
        )?;
        // The context lives only as long as its window.
        Ok(Box::leak(Box::new((screen, events))).0.gpu().clone())
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
mod egl {
    use glium::backend::{Backend, Context};
    use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::prelude::*;
    use std::ffi::{CString, c_void};
    use std::rc::Rc;

    pub fn open(device: &Device) -> Result<Rc<Context>, Box<dyn std::error::Error>> {
        // The default template asks for a window, and then no config matches.
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: no native handle is passed in, and the backend owns the display and the context.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template)?.next().ok_or("the device has no usable config")?;
            let context = display
                .create_context(&config, &crate::gpu::window::core_profile().build(None))?
                .make_current_surfaceless()?;
            Ok(Context::new(Surfaceless { display, context }, true, Default::default())?)
        }
    }

    struct Surfaceless {
        display: Display,
        context: PossiblyCurrentContext,
    }

    // SAFETY: every call goes to the one context, and there is no default framebuffer to misreport.
    unsafe impl Backend for Surfaceless {
        fn swap_buffers(&self) -> Result<(), glium::SwapBuffersError> {
            Ok(())
        }

        unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
            CString::new(symbol).map_or(std::ptr::null(), |symbol| self.display.get_proc_address(&symbol))
        }

        fn get_framebuffer_dimensions(&self) -> (u32, u32) {
            (1, 1)
        }

        fn resize(&self, _: (u32, u32)) {}

        fn is_current(&self) -> bool {
            self.context.is_current()
        }

        unsafe fn make_current(&self) {
            // glium's interface has no way to report a failure; the next call then does.
            _ = self.context.make_current_surfaceless();
        }
    }
}
