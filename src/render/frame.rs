//! What the passes share.

use super::clusters::Lights;
use super::gbuffer::GBuffer;
use super::outlook::Outlook;
use super::programs::Programs;
use super::shadow::Shadows;
use super::still::TracedLight;
use super::stopwatch::Stopwatch;
use super::weather::Shelter;
use crate::error::Result;
use crate::gpu::{Gpu, Program, Texture, Uniforms};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// What every pass may read: an [`Outlook`], whose fields it lends, and the device.
pub struct Frame<'a> {
    pub outlook: Outlook<'a>,
    pub gpu: &'a Gpu,
    pub programs: &'a Programs,
    pub stopwatch: Option<&'a Stopwatch>,
    /// For a still, once its rays have been traced.
    pub traced: Option<&'a TracedLight>,
    /// Whether its labels are drawn with its G-buffer.
    pub keeps_labels: bool,
}

impl<'a> Deref for Frame<'a> {
    type Target = Outlook<'a>;

    fn deref(&self) -> &Outlook<'a> {
        &self.outlook
    }
}

impl<'a> DerefMut for Frame<'a> {
    fn deref_mut(&mut self) -> &mut Outlook<'a> {
        &mut self.outlook
    }
}

impl<'a> Frame<'a> {
    pub fn new(outlook: Outlook<'a>, gpu: &'a Gpu, programs: &'a Programs) -> Self {
        Self { outlook, gpu, programs, stopwatch: None, traced: None, keeps_labels: false }
    }

    /// As a view of a still, whose rays have been traced if it takes any.
    pub fn lit_by(self, traced: Option<&'a TracedLight>) -> Self {
        Self { outlook: Outlook { is_traced: traced.is_some(), ..self.outlook }, traced, ..self }
    }

    /// A fragment shader for the whole screen, with the `#define`s that are switched on.
    pub fn program(&self, file: &'static str, switches: &[(bool, &'static str)]) -> Result<Rc<Program>> {
        self.programs.get(self.gpu, &[file], switches)
    }

    /// The view and the atmosphere.
    pub fn uniforms(&self) -> Uniforms<'static> {
        self.view.uniforms().and(&self.atmosphere.uniforms())
    }

    /// Ends a pass, if passes are being timed.
    pub fn lap(&self, pass: &'static str) {
        if let Some(stopwatch) = self.stopwatch {
            self.gpu.finish();
            stopwatch.lap(pass);
        }
    }
}

/// What the passes after the G-buffer shade with. Each option is none while its effect is off.
#[derive(Clone)]
pub struct Shading<'a> {
    pub gbuffer: &'a GBuffer,
    pub lights: &'a Lights,
    pub shadows: Option<Shadows<'a>>,
    pub lamp_shadows: Option<&'a Texture>,
    pub torch: Option<Uniforms<'a>>,
    pub occlusion: Option<&'a Texture>,
    pub sky_light: Option<&'a Texture>,
    pub shelter: Option<Shelter<'a>>,
}

impl<'a> Shading<'a> {
    /// The view, the atmosphere, the G-buffer's depth and the shadows.
    pub fn uniforms(&self, frame: &Frame) -> Uniforms<'a> {
        let shadows = self.shadows.map(|shadows| shadows.uniforms(frame.view.camera.eye));
        frame.uniforms().and(&self.gbuffer.depth_uniform()).and(&shadows.unwrap_or_default())
    }
}
