//! Lights every pixel of the G-buffer in one draw.

use super::clusters::{Clusters, GRID, SLICING};
use super::geometry::DEPTH;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Canvas, Filter, Program, Shader, Texture};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

const SWITCHES: [&str; 4] = ["FOG", "SHADOWS", "LIGHTS", "DIRECTIONAL_LIGHTS"];

/// What is off is compiled out, since a branch saves nothing on a software rasteriser.
#[derive(Default)]
pub struct LightingPass {
    variants: HashMap<[bool; 4], Program>,
}

impl LightingPass {
    /// Returns the number of the scene's lights in view.
    pub fn draw(&mut self, frame: &Frame, shading: &Shading, canvas: &mut Canvas) -> Result<usize> {
        let clusters = Clusters::new(&frame.list.lights, &frame.view, frame.atmosphere.night);
        let switches = [
            frame.settings.has(Effect::Fog),
            shading.shadows.is_some(),
            clusters.in_view > 0,
            clusters.directional > 0,
        ];
        let program = match self.variants.entry(switches) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let shader = switches
                    .into_iter()
                    .zip(SWITCHES)
                    .fold(Shader::new("lighting.frag"), |shader, (is_on, name)| shader.define_if(is_on, name));
                place.insert(Program::for_screen(frame.gpu, "lighting.frag", shader)?)
            }
        };
        let table = (clusters.in_view > 0).then(|| Texture::table(frame.gpu, &clusters.table)).transpose()?;
        let mut uniforms = shading.uniforms(frame).and(&shading.shadows.clone().unwrap_or_default());
        for (name, index) in [("first", 0), ("second", 1)] {
            uniforms = uniforms.with_texture(name, shading.gbuffer.texture(index), Filter::Nearest);
        }
        if let Some(table) = &table {
            uniforms = uniforms
                .with_texture("light_table", table, Filter::Nearest)
                .with("directional_lights", clusters.directional as i32)
                .with("cluster_grid", GRID.as_vec3())
                .with("cluster_slicing", SLICING);
        }
        canvas.fill(program, &uniforms)?;
        Ok(clusters.in_view)
    }
}

impl<'a> Shading<'a> {
    /// The view, the atmosphere and the G-buffer's depth.
    pub(super) fn uniforms(&self, frame: &Frame) -> crate::gpu::Uniforms<'a> {
        frame.view.uniforms().and(&frame.atmosphere.uniforms()).with_texture(
            "depth",
            self.gbuffer.texture(DEPTH),
            Filter::Nearest,
        )
    }
}
