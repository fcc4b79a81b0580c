//! The passes' own programs. Each variant is compiled when it is first used, so what is off costs nothing.

use crate::error::Result;
use crate::gpu::{Gpu, Program, Shader};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// These fill few pixels.
const SLIGHT: [&str; 4] = ["bloom.frag", "metering.frag", "panorama.frag", "shelter.frag"];

#[derive(Default)]
pub struct Programs(RefCell<HashMap<Vec<&'static str>, Rc<Program>>>);

impl Programs {
    /// `files` are a fragment shader for the whole screen, or a vertex, perhaps a geometry, and a fragment shader.
    pub fn get(&self, gpu: &Gpu, files: &[&'static str], switches: &[(bool, &'static str)]) -> Result<Rc<Program>> {
        let defines = switches.iter().filter(|switch| switch.0).map(|switch| switch.1);
        let key: Vec<&str> = files.iter().copied().chain(defines.clone()).collect();
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let shader = |file: &'static str| Shader::new(file).defining(defines.clone());
        let stage = |extension: &str| files.iter().copied().find(|file| file.ends_with(extension));
        let fragment = files[files.len() - 1];
        let (vertex, geometry) = (shader(stage(".vert").unwrap_or("screen.vert")), stage(".geom").map(shader));
        let program = Rc::new(Program::new(
            gpu,
            fragment,
            vertex,
            geometry,
            shader(fragment).slight_if(SLIGHT.contains(&fragment)),
        )?);
        self.0.borrow_mut().insert(key, program.clone());
        Ok(program)
    }
}
