//! A surfaceless EGL context, which needs no display server.

use crate::error::Result;
use crate::gpu::no_opengl;
use crate::gpu::window::core_profile;
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::prelude::*;

pub struct Context {
    pub display: Display,
    context: PossiblyCurrentContext,
}

impl Context {
    /// On the first device that offers OpenGL 3.3 core.
    pub fn open() -> Result<Self> {
        let mut last_failure = no_opengl("EGL lists no device");
        for device in Device::query_devices().map_err(|_| no_opengl("EGL is missing or has no driver"))? {
            match Self::open_on(&device) {
                Ok(context) => return Ok(context),
                Err(cause) => last_failure = no_opengl(cause),
            }
        }
        Err(last_failure)
    }

    fn open_on(device: &Device) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        // The default template asks for a window, and then no config matches.
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: no native handle is passed in.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template)?.next().ok_or("the device has no usable config")?;
            let context = display.create_context(&config, &core_profile().build(None))?.make_current_surfaceless()?;
            Ok(Self { display, context })
        }
    }

    pub fn is_current(&self) -> bool {
        self.context.is_current()
    }

    pub fn make_current(&self) {
        _ = self.context.make_current_surfaceless();
    }
}
