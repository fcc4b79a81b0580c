//! Sun and moon shadows: four cascades, in the quarters of one depth map.

use super::cascades::{Cascades, LEAD, detail};
use super::culling::{Receivers, Sieve, Sightlines};
use super::resources::{Brush, Resources, Technique};
use super::{Buffer, Frame};
use crate::effect::Effect;
use crate::error::Result;
use crate::geom::{Bounds, Bounds3};
use crate::gpu::{Canvas, DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use crate::scene::{Camera, Draw, Frustum};
use glam::{DMat4, DVec3, DVec4, Mat4, UVec2, Vec4};

/// Whatever is within this distance of the eye, towards the light or away from it, can cast.
const DEPTH_REACH_M: f64 = 6000.0;

/// `lib/shadow.glsl` looks in a cascade out to this share of its width, and this far from a surface.
const USED_SHARE: f64 = 0.97;
const STRAY_TEXELS: f64 = 9.0;

pub struct ShadowPass {
    map: Framebuffer,
    layout: Layout,
}

/// A frame's shadows, for the passes that look them up.
#[derive(Clone, Copy)]
pub struct Shadows<'a> {
    pub map: &'a Texture,
    layout: Layout,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    eye: DVec3,
    space: DMat4,
    cascades: Mat4,
    texel: f32,
}

impl<'a> Shadows<'a> {
    /// For `lib/shadow.glsl`, whose positions are relative to `eye`.
    pub fn uniforms(&self, eye: DVec3) -> Uniforms<'a> {
        Uniforms::default()
            .with_texture("shadow_map", self.map, Filter::Nearest)
            .with("shadow_space", (self.layout.space * DMat4::from_translation(eye - self.layout.eye)).as_mat4())
            .with("shadow_cascades", self.layout.cascades)
            .with("shadow_texel", self.layout.texel)
    }
}

impl ShadowPass {
    pub fn new() -> Self {
        Self { map: Framebuffer::new(&[("depth", Format::Depth)]), layout: Layout::default() }
    }

    /// If `shown` is given, shadows are right only within those boxes.
    pub fn draw(
        &mut self,
        frame: &Frame,
        shown: Option<&[Bounds3]>,
        resources: &mut Resources,
    ) -> Result<Option<Shadows<'_>>> {
        if !frame.has_key_shadows() {
            return Ok(None);
        }
        // The views of a still share the first one's.
        if frame.view.number > 0 {
            return Ok(Some(Shadows { map: self.map.texture(0), layout: self.layout }));
        }
        let scene = frame.scene;
        let Cascades { side, half_widths } = Cascades::of(frame);
        let (camera, to_light) = (frame.view.camera, frame.atmosphere.key_direction);
        let axes = Camera::looking_at(DVec3::ZERO, -to_light).axes();
        let depth_row = (-axes.z_axis / (2.0 * DEPTH_REACH_M)).extend(0.5);
        let space = DMat4::from_cols(axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), depth_row, DVec4::W).transpose();

        let mut canvas = self.map.canvas(frame.gpu, UVec2::splat(2 * side))?;
        canvas.clear_depth();
        let is_culling = frame.settings.has(Effect::Culling) && frame.settings.buffer != Some(Buffer::Shadow);
        let sunlit = Sightlines::of_distant_light(scene, to_light);
        let (mut cascades, mut finer) = ([Vec4::ZERO; 4], None);
        for (i, half_width) in half_widths.into_iter().enumerate() {
            // Moving by whole texels keeps edges still while the camera moves.
            let texel = 2.0 * half_width / f64::from(side);
            let centre =
                axes * ((axes.transpose() * (camera.eye + camera.forward * LEAD * half_width)) / texel).round() * texel;
            let offset = (axes.transpose() * (centre - camera.eye)).with_z(0.0);
            cascades[i] = DVec4::new(offset.x, offset.y, 1.0 / half_width, texel).as_vec4();

            let projection = DMat4::from_scale(DVec3::new(1.0 / half_width, 1.0 / half_width, 1.0))
                * DMat4::from_translation(-offset)
                * space;
            // Only what lies between the light and the view can cast into it.
            let beam: Frustum = camera.frustum(frame.view.aspect()).swept(to_light, STRAY_TEXELS * texel);
            let beam = beam.between(centre, axes.x_axis, half_width).between(centre, axes.y_axis, half_width);
            let casters = scene.casters(&frame.sight(beam, detail(half_width)));

            let middle = (axes.transpose() * centre).truncate();
            let mut receivers = Receivers::none(axes, Bounds::around(middle, half_width));
            let margin = STRAY_TEXELS * texel;
            match shown.filter(|_| is_culling) {
                Some(shown) => receivers.add(shown, margin),
                None => receivers.add_everywhere(),
            }
            if let Some(finer) = finer.replace(Bounds::around(middle, USED_SHARE * half_width)).filter(|_| is_culling) {
                receivers.cede(finer.grown(-margin));
            }
            let may_show = &|draw: &Draw, bounds| {
                !is_culling || sunlit.may_see_either(draw.drawable.zones, bounds) && receivers.may_shade(bounds, texel)
            };
            let sieve = Sieve { may_show, viewpoint: to_light.extend(0.0) };
            let casters = sieve.sift_casters(texel, &casters, resources).draws;
            let (corner, (first, size)) = (UVec2::new(i as u32 % 2, i as u32 / 2) * side, receivers.extent(side));
            let (viewport, scissor) = (Some((corner, UVec2::splat(side))), Some((corner + first, size)));
            cast(
                frame,
                &casters,
                projection,
                DrawState { viewport, scissor, ..DrawState::default() },
                resources,
                &mut canvas,
            )?;
        }
        drop(canvas);
        let cascades = Mat4::from_cols(cascades[0], cascades[1], cascades[2], cascades[3]);
        self.layout = Layout { eye: camera.eye, space, cascades, texel: 0.5 / side as f32 };
        Ok(Some(Shadows { map: self.map.texture(0), layout: self.layout }))
    }
}

/// Draws the depth of what casts, through a projection from the eye's space.
pub fn cast(
    frame: &Frame,
    draws: &[Draw],
    projection: DMat4,
    DrawState { viewport, scissor, .. }: DrawState,
    resources: &mut Resources,
    canvas: &mut Canvas,
) -> Result<()> {
    let uniforms = frame.view.uniforms_through(projection);
    let is_parallel = projection.row(3) == DVec4::W;
    let brush = Brush {
        technique: Technique::new("shadow.frag")
            .switching(&[(is_parallel, "SUN_SHADOW"), (!is_parallel, "LAMP_SHADOW")])
            .rough_if(true),
        uniforms,
        eye: frame.view.camera.eye,
    };
    let state = |draw: &Draw| {
        let usual = DrawState::of(draw.drawable.material.stage);
        // Where triangles have been picked, so have their sides.
        DrawState { viewport, scissor, hides_back_faces: usual.hides_back_faces && draw.indices.is_none(), ..usual }
    };
    resources.draw_all(canvas, draws.iter().filter(|draw| draw.drawable.casts()), &brush, state)
}
