//! What level water reflects: the scene again, at half size, from an eye as far under the surface as ours is above.

use super::clusters::Clusters;
use super::resources::Resources;
use super::shadow::Shadows;
use super::view::View;
use super::{Frame, Shading, geometry, shade};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer, Texture};
use crate::scene::{Camera, Draw, Scene};
use std::collections::BTreeMap;

/// Ripples hide what is lost with this share of the detail distance.
const DETAIL: f64 = 0.25;

pub struct MirrorPass {
    gbuffer: Framebuffer,
    lit: Framebuffer,
}

/// Upside down.
pub struct Reflection<'a> {
    pub picture: &'a Texture,
    pub level: f64,
}

impl MirrorPass {
    pub fn new() -> Self {
        Self { gbuffer: geometry::gbuffer(), lit: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        level: f64,
        shadows: Option<Shadows>,
        scene: &Scene,
        resources: &mut Resources,
    ) -> Result<Reflection<'_>> {
        let Camera { eye, forward, fov } = frame.view.camera;
        let camera = Camera { eye: eye.with_z(2.0 * level - eye.z), forward: forward.with_z(-forward.z), fov };
        let view = View { camera, size: (frame.view.size + 1) / 2, floor: Some(level), ..frame.view };
        let list = scene.cull(&frame.sight(camera.frustum(view.aspect()).above(level), DETAIL));
        let mirrored = Frame { view, list, skyline: None, is_developed: false, ..*frame };
        let draws = geometry::sift(&mirrored, resources).draws;
        geometry::draw(&mirrored, &draws, resources, &mut self.gbuffer.canvas(frame.gpu, view.size)?)?;
        let shading = Shading { gbuffer: &self.gbuffer, shadows, torch: None, occlusion: None };
        shade(&mirrored, &shading, &Clusters::new(&mirrored)?, &mut self.lit)?;
        Ok(Reflection { picture: self.lit.texture(0), level })
    }
}

/// The level of the water that fills most of the view.
pub fn chief_level(water: &[&Draw], eye_height: f64) -> Option<f64> {
    let mut sizes: BTreeMap<i64, f64> = BTreeMap::new();
    for draw in water.iter().filter(|draw| draw.bounds.max.z < eye_height) {
        let extent = draw.bounds.max - draw.bounds.min;
        *sizes.entry((draw.bounds.max.z * 100.0).round() as i64).or_default() +=
            extent.x * extent.y / (draw.distance + 20.0).powi(3);
    }
    sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(centimetres, _)| centimetres as f64 / 100.0)
}
