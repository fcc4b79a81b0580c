//! A window with an OpenGL context.

use super::{Gpu, Texture, failed, no_opengl};
use crate::error::Result;
use glium::Surface;
use glium::backend::Facade;
use glium::debug::{DebugCallbackBehavior, MessageType, Severity};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use std::io::Write;
use std::num::NonZeroU32;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

pub(super) fn core_profile() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
}

fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let best = configs.min_by_key(|config| (config.num_samples(), config.supports_transparency()));
    best.expect("glutin reports an error rather than offer no config")
}

/// As glium's default, which reports only in debug builds, less one error that is no bug.
fn gl_error_reports() -> DebugCallbackBehavior {
    if !cfg!(debug_assertions) {
        return DebugCallbackBehavior::Ignore;
    }
    let report = |_, kind: MessageType, severity: Severity, _, is_unexpected: bool, message: &str| {
        use MessageType::{DeprecatedBehavior, Error, Portability, UndefinedBehavior};
        let is_fault = matches!(kind, Error | DeprecatedBehavior | UndefinedBehavior | Portability)
            && matches!(severity, Severity::Medium | Severity::High);
        // Mesa says this when another program destroys the window in the middle of a frame.
        let is_lost_window = message.contains("GL_OUT_OF_MEMORY in Resizing framebuffer");
        if is_fault && is_unexpected && !is_lost_window {
            _ = writeln!(std::io::stderr(), "OpenGL: {message}\n{}", std::backtrace::Backtrace::force_capture());
        }
    };
    DebugCallbackBehavior::Custom { callback: Box::new(report), synchronous: true }
}

/// The fields drop in order, so the context goes before its window.
pub struct Screen {
    gpu: Gpu,
    pub display: glium::Display<WindowSurface>,
    pub window: Window,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let template = ConfigTemplateBuilder::new().with_alpha_size(0);
        let (window, config) = builder.build(events, template, plainest).map_err(no_opengl)?;
        let window = window.ok_or_else(|| no_opengl("no window was made"))?;
        let handle = window.window_handle().map_err(no_opengl)?.as_raw();
        let surface_attributes = window.build_surface_attributes(Default::default()).map_err(no_opengl)?;
        // SAFETY: the handles are the window's, and it outlives the surface and the context.
        let (surface, context) = unsafe {
            let surface = config.display().create_window_surface(&config, &surface_attributes).map_err(no_opengl)?;
            (surface, config.display().create_context(&config, &core_profile().build(Some(handle))).map_err(no_opengl)?)
        };
        let context = context.make_current(&surface).map_err(no_opengl)?;
        // Without vertical sync the picture may tear, which is no reason to stop.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        let display = glium::Display::with_debug(context, surface, gl_error_reports()).map_err(no_opengl)?;
        Ok(Self { gpu: Gpu::new(display.get_context().clone()), display, window })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// In pixels. A minimised window may have none.
    pub fn size(&self) -> Option<glam::UVec2> {
        let size = self.window.inner_size();
        (size.width > 0 && size.height > 0).then(|| glam::UVec2::new(size.width, size.height))
    }

    /// Shows a picture, or else a dark window, with whatever `annotate` draws over it.
    pub fn show(
        &self,
        size: glam::UVec2,
        picture: Option<&Texture>,
        annotate: impl FnOnce(&mut glium::Frame),
    ) -> Result<()> {
        self.display.resize(size.into());
        let mut frame = self.display.draw();
        match picture {
            Some(Texture::Colour(picture)) => {
                picture.as_surface().fill(&frame, glium::uniforms::MagnifySamplerFilter::Nearest)
            }
            _ => frame.clear_color(0.02, 0.025, 0.035, 1.0),
        }
        annotate(&mut frame);
        self.window.pre_present_notify();
        frame.finish().map_err(failed("show a frame"))
    }
}
