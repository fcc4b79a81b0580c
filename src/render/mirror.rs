//! What level water reflects: the scene again, at half size, from an eye as far under the surface as ours is above.

use super::resources::Resources;
use super::side_view::SideView;
use super::view::View;
use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::Texture;
use crate::scene::{Camera, Draw};
use glam::Vec2;
use std::collections::BTreeMap;

/// Ripples hide what is lost with this share of the detail distance.
const DETAIL: f64 = 0.25;

pub struct MirrorPass {
    below: SideView,
}

/// Upside down.
pub struct Reflection<'a> {
    pub picture: &'a Texture,
    pub level: f64,
}

impl MirrorPass {
    pub fn new() -> Self {
        Self { below: SideView::new() }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        level: Option<f64>,
        shading: &Shading,
        resources: &mut Resources,
    ) -> Result<Option<Reflection<'_>>> {
        let Some(level) = level else { return Ok(None) };
        let Camera { eye, forward, fov } = frame.view.camera;
        let camera = Camera { eye: eye.with_z(2.0 * level - eye.z), forward: forward.with_z(-forward.z), fov };
        let view =
            View { camera, size: (frame.view.size + 1) / 2, jitter: Vec2::ZERO, floor: Some(level), ..frame.view };
        let mirrored = frame.aside(view, camera.frustum(view.aspect()).above(level), DETAIL);
        self.below.draw(&mirrored, shading, resources)?;
        frame.lap("mirror");
        Ok(Some(Reflection { picture: self.below.lit.texture(0), level }))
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
