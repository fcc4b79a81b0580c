//! What level water reflects: the scene again, at half size, from an eye as far under the surface as ours is above.

use super::clusters::Clusters;
use super::culling::Sightlines;
use super::gbuffer::GBuffer;
use super::resources::Resources;
use super::shadow::Shadows;
use super::view::View;
use super::{Frame, Shading, geometry, glow, lighting, room, sky, visible};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer, Texture};
use crate::scene::{Camera, Draw};
use std::collections::BTreeMap;

/// Ripples hide what is lost with this share of the detail distance.
const DETAIL: f64 = 0.25;

pub struct MirrorPass {
    gbuffer: GBuffer,
    lit: Framebuffer,
}

/// Upside down.
pub struct Reflection<'a> {
    pub picture: &'a Texture,
    pub level: f64,
}

impl MirrorPass {
    pub fn new() -> Self {
        Self { gbuffer: GBuffer::new(), lit: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        level: Option<f64>,
        shadows: Option<Shadows>,
        resources: &mut Resources,
    ) -> Result<Option<Reflection<'_>>> {
        let (Some(level), scene) = (level, frame.scene) else { return Ok(None) };
        let Camera { eye, forward, fov } = frame.view.camera;
        let camera = Camera { eye: eye.with_z(2.0 * level - eye.z), forward: forward.with_z(-forward.z), fov };
        let view = View { camera, size: (frame.view.size + 1) / 2, floor: Some(level), ..frame.view };
        let mut list = scene.cull(&frame.sight(camera.frustum(view.aspect()).above(level), DETAIL));
        let indoor_lights = room::take_lights(&mut list.lights, &room::all_in(scene));
        let sightlines = Sightlines::of_camera(scene, &camera, view.aspect());
        let mirrored = Frame { view, list, indoor_lights, skyline: None, sightlines, ..*frame };
        let draws = visible::opaque(&mirrored, resources).draws;
        geometry::draw(&mirrored, &draws, resources, &mut self.gbuffer)?;
        let clusters = &Clusters::new(&mirrored)?;
        let shading = Shading { gbuffer: &self.gbuffer, clusters, shadows, torch: None, occlusion: None };
        lighting::draw(&mirrored, &shading, &mut self.lit)?;
        sky::draw(&mirrored, &self.gbuffer, &mut self.lit)?;
        glow::draw(&mirrored, &shading, &mut self.lit)?;
        frame.lap("reflections");
        Ok(Some(Reflection { picture: self.lit.texture(0), level }))
    }
}

/// The level of the water that fills most of the view, if the frame mirrors any.
pub fn chief_level(frame: &Frame, water: &[&Draw]) -> Option<f64> {
    if !frame.settings.has_mirror() {
        return None;
    }
    let eye_height = frame.view.camera.eye.z;
    let mut sizes: BTreeMap<i64, f64> = BTreeMap::new();
    for draw in water.iter().filter(|draw| draw.bounds.max.z < eye_height) {
        let extent = draw.bounds.max - draw.bounds.min;
        *sizes.entry((draw.bounds.max.z * 100.0).round() as i64).or_default() +=
            extent.x * extent.y / (draw.distance + 20.0).powi(3);
    }
    sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(centimetres, _)| centimetres as f64 / 100.0)
}
