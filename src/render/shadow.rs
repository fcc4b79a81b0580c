//! Sun and moon shadows: four cascades, in the quarters of one depth map.

use super::resources::{Brush, Resources, Technique};
use super::{Frame, Quality};
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Format, Framebuffer, Gpu, Uniforms};
use crate::mesh::Stage;
use crate::scene::{Camera, Frustum, Scene};
use glam::{DMat4, DVec3, DVec4, Mat4, UVec2, Vec4};

/// Whatever is within this distance of the eye, towards the light or away from it, can cast.
const DEPTH_REACH_M: f64 = 6000.0;

pub struct ShadowPass {
    map: Framebuffer,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { map: Framebuffer::new(gpu, &[("depth", Format::Depth)])? })
    }

    /// Returns the uniforms of `lib/shadow.glsl`.
    pub fn draw(&mut self, frame: &Frame, scene: &Scene, resources: &mut Resources) -> Result<Uniforms<'_>> {
        let (side, half_widths) = match frame.settings.quality {
            Quality::High => (2048, [32.0, 120.0, 450.0, 1600.0]),
            Quality::Low | Quality::Medium => (1024, [22.0, 70.0, 220.0, 700.0]),
        };
        let camera = frame.view.camera;
        let axes = Camera::looking_at(DVec3::ZERO, -frame.atmosphere.key_direction).axes();
        let depth_row = (-axes.z_axis / (2.0 * DEPTH_REACH_M)).extend(0.5);
        let space = DMat4::from_cols(axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), depth_row, DVec4::W).transpose();

        let mut canvas = self.map.canvas(frame.gpu, UVec2::splat(2 * side))?;
        canvas.clear_depth();
        let mut cascades = [Vec4::ZERO; 4];
        for (i, half_width) in half_widths.into_iter().enumerate() {
            // Moving by whole texels keeps edges still while the camera moves.
            let texel = 2.0 * half_width / f64::from(side);
            let centre =
                axes * ((axes.transpose() * (camera.eye + camera.forward * 0.7 * half_width)) / texel).round() * texel;
            let offset = (axes.transpose() * (centre - camera.eye)).with_z(0.0);
            cascades[i] = DVec4::new(offset.x, offset.y, 1.0 / half_width, texel).as_vec4();

            let projection = DMat4::from_scale(DVec3::new(1.0 / half_width, 1.0 / half_width, 1.0))
                * DMat4::from_translation(-offset)
                * space;
            let technique = Technique { fragment: "shadow.frag", ..Technique::default() };
            let brush = Brush { technique, uniforms: frame.view.uniforms_through(projection), eye: camera.eye };
            let viewport = Some((UVec2::new(i as u32 % 2, i as u32 / 2) * side, UVec2::splat(side)));
            let beam =
                Frustum::everything().between(centre, axes.x_axis, half_width).between(centre, axes.y_axis, half_width);
            for draw in scene
                .cull(&crate::scene::Sight::new(beam, camera.eye, frame.settings.quality.detail_distance()))
                .draws
                .iter()
                .filter(|draw| draw.drawable.material.stage <= Stage::Cutout)
            {
                let hides_back_faces = draw.drawable.material.stage == Stage::Solid;
                resources.draw(
                    &mut canvas,
                    draw,
                    &brush,
                    DrawState { depth: DepthRule::Nearest, hides_back_faces, viewport, ..DrawState::default() },
                )?;
            }
        }
        drop(canvas);
        Ok(Uniforms::default()
            .with_texture("shadow_map", self.map.texture(0), Filter::Compare)
            .with("shadow_space", space.as_mat4())
            .with("shadow_cascades", Mat4::from_cols(cascades[0], cascades[1], cascades[2], cascades[3]))
            .with("shadow_texel", 0.5 / side as f32))
    }
}
