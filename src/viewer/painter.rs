//! Draws frames with the user's GLSL, and falls back to the last that worked when a save breaks it.

use crate::error::Result;
use crate::render::{FrameStats, Gpu, PostPass, Renderer, Settings};
use crate::scene::{Camera, Scene};
use std::path::PathBuf;

pub struct Painter {
    pub renderer: Renderer,
    /// Why the shaders, and the passes, are not those that were last saved.
    pub fault: Option<String>,
    pub pass_fault: Option<String>,
    /// With the built-in shaders.
    gpu: Gpu,
    pub folder: Option<PathBuf>,
    /// Stands by until the new shaders have drawn a frame.
    spare: Option<Renderer>,
    has_own_shaders: bool,
    good_passes: Vec<PostPass>,
}

impl Painter {
    pub fn new(gpu: &Gpu, folder: Option<PathBuf>) -> Result<Self> {
        let (renderer, gpu) = (Renderer::new(gpu)?, gpu.clone());
        let mut painter = Self {
            renderer,
            fault: None,
            pass_fault: None,
            gpu,
            folder,
            spare: None,
            has_own_shaders: false,
            good_passes: Vec::new(),
        };
        painter.reload();
        Ok(painter)
    }

    pub fn reload(&mut self) {
        let Some(folder) = &self.folder else { return };
        match self.gpu.with_shaders_from(folder).and_then(|gpu| Renderer::new(&gpu)) {
            Ok(renderer) => {
                self.spare.get_or_insert(std::mem::replace(&mut self.renderer, renderer));
                (self.fault, self.has_own_shaders) = (None, true);
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Fails only if the built-in shaders do.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera, settings: &mut Settings) -> Result<FrameStats> {
        loop {
            let error = match self.renderer.draw(scene, camera, settings) {
                Ok(frame) => {
                    self.spare = None;
                    self.good_passes.clone_from(&settings.passes);
                    return Ok(frame);
                }
                Err(error) => error,
            };
            let is_untried = |pass: &&mut PostPass| pass.is_on && !self.good_passes.contains(pass);
            if let Some(pass) =
                settings.passes.iter_mut().filter(is_untried).find(|pass| error.to_string().contains(&pass.file))
            {
                match self.good_passes.iter().find(|good| good.name == pass.name && good.is_on) {
                    Some(good) => *pass = good.clone(),
                    None => pass.is_on = false,
                }
                self.pass_fault = Some(super::reported(error.to_string()));
                continue;
            }
            if let Some(spare) = self.spare.take() {
                self.renderer = spare;
            } else if std::mem::take(&mut self.has_own_shaders) {
                self.renderer = Renderer::new(&self.gpu)?;
            } else {
                return Err(error);
            }
            self.fault = Some(super::reported(error.to_string()));
        }
    }
}
