//! glium behind a few wrappers that turn its silent failures into errors.

mod buffer;
mod call;
mod framebuffer;
mod headless;
mod mipmaps;
mod pool;
mod program;
mod relay;
mod shader;
mod state;
mod texture;
mod tuning;
mod window;

pub(crate) use buffer::{Buffer, Indices, MeshStore};
pub(crate) use call::{Batch, Call, Streams};
pub(crate) use framebuffer::{Canvas, Framebuffer, Shapes};
pub(crate) use program::{Program, Uniforms};
pub(crate) use shader::{SHADER_FOLDERS, SHADER_LIMIT_MB, Shader, is_shader};
pub(crate) use state::{DepthRule, DrawState};
pub(crate) use texture::{Filter, Format, Texture};
pub(crate) use tuning::Tuning;
pub(crate) use window::Screen;

use crate::error::Error;
use glium::CapabilitiesSource;
use glium::backend::Context;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

/// An OpenGL 3.3 core context, with or without a window.
#[derive(Clone)]
pub struct Gpu {
    context: Rc<Context>,
    /// The user's own GLSL, by the paths of the shaders that it replaces.
    shaders: Rc<BTreeMap<String, String>>,
    pub(crate) tuning: Tuning,
    has_batches: bool,
}

impl Gpu {
    fn new(context: Rc<Context>) -> Self {
        let tuning = Tuning::of(context.get_opengl_renderer_string());
        let has_batches = call::has_batches(&context);
        Self { context, shaders: Rc::default(), tuning, has_batches }
    }

    /// The same context, drawn to as a GPU is even if it is not one, so that this path can be tested anywhere.
    #[must_use]
    pub fn as_hardware(&self) -> Self {
        Self { tuning: Tuning::HARDWARE, ..self.clone() }
    }

    /// The same context, but the GLSL files now in this folder take the place of the built-in ones with the same paths.
    pub fn with_shaders_from(&self, folder: &Path) -> crate::Result<Self> {
        Ok(Self { shaders: shader::read_folder(folder)?.into(), ..self.clone() })
    }

    /// The driver's name for the device.
    pub fn name(&self) -> &str {
        self.context.get_opengl_renderer_string()
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.tuning != Tuning::HARDWARE
    }

    /// Waits until all drawing so far is done.
    pub fn finish(&self) {
        self.context.finish();
    }

    /// Starts on all drawing so far. A software rasteriser otherwise idles until the pass is complete.
    pub(crate) fn flush(&self) {
        self.context.flush();
    }

    /// Whether clip space can run from 0 to 1 in depth, which keeps far surfaces apart.
    fn has_clip_control(&self) -> bool {
        self.is_at_least(4, 5) || self.context.get_extensions().gl_arb_clip_control
    }

    /// Whether one call should draw many meshes, each with a `model` of its own.
    pub(crate) fn can_batch(&self) -> bool {
        self.has_batches && !self.tuning.culls_within_draws
    }

    fn is_at_least(&self, major: u8, minor: u8) -> bool {
        *self.context.get_opengl_version() >= glium::Version(glium::Api::Gl, major, minor)
    }
}

/// Words a driver's refusal. `action` continues "cannot …".
fn failed<E: std::fmt::Display>(action: &str) -> impl FnOnce(E) -> Error {
    move |cause| Error::Graphics(format!("cannot {action}: {cause}"))
}

fn no_opengl(cause: impl std::fmt::Display) -> Error {
    Error::Graphics(format!(
        "OpenGL 3.3 is not available: {cause}.\nInstall a graphics driver, or Mesa, which needs no GPU. On Debian and Ubuntu: \
         sudo apt install libegl1 libgl1 libgl1-mesa-dri"
    ))
}
