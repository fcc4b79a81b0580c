//! Sun and moon shadows: four cascades, in the quarters of one depth map.

use super::cascades::{Cascades, LEAD, detail_m};
use super::culling::{PatchCache, Receivers, Sieve, Sightlines};
use super::outlook::Outlook;
use super::resources::{Brush, Resources, Technique};
use super::{Buffer, Frame};
use crate::effect::Effect;
use crate::error::Result;
use crate::geom::{Bounds, Bounds3};
use crate::gpu::{Canvas, DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use crate::scene::{Camera, Draw, Sight};
use glam::{DMat3, DMat4, DVec3, DVec4, Mat4, UVec2};
use rayon::prelude::*;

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

/// What each cascade will draw.
pub struct SunCasters<'a> {
    layout: Layout,
    side: u32,
    quarters: Vec<Quarter<'a>>,
}

struct Quarter<'a> {
    casters: Vec<Draw<'a>>,
    projection: DMat4,
    state: DrawState,
}

/// A cascade's place across the beam.
#[derive(Clone, Copy)]
struct Square {
    centre: DVec3,
    /// The same from the eye, along the beam's axes.
    offset: DVec3,
    half_width: f64,
    texel: f64,
}

impl Square {
    /// Moving by whole texels keeps edges still while the camera moves.
    fn before(camera: Camera, axes: DMat3, half_width: f64, side: u32) -> Self {
        let texel = 2.0 * half_width / f64::from(side);
        let centre =
            axes * ((axes.transpose() * (camera.eye + camera.forward * LEAD * half_width)) / texel).round() * texel;
        Self { centre, offset: (axes.transpose() * (centre - camera.eye)).with_z(0.0), half_width, texel }
    }

    fn bounds(self, axes: DMat3, share: f64) -> Bounds {
        Bounds::around((axes.transpose() * self.centre).truncate(), share * self.half_width)
    }
}

impl<'a> SunCasters<'a> {
    /// If `shown` is given, shadows are right only within those boxes. The views of a still share the first one's.
    pub fn find(frame: &Outlook<'a>, shown: Option<&[Bounds3]>, patches: Option<&PatchCache>) -> Option<Self> {
        if !frame.has_key_shadows() || frame.view.number > 0 {
            return None;
        }
        let Cascades { side, half_widths } = Cascades::of(frame);
        let (camera, to_light) = (frame.view.camera, frame.atmosphere.key_direction);
        let axes = Camera::looking_at(DVec3::ZERO, -to_light).axes();
        let depth_row = (-axes.z_axis / (2.0 * DEPTH_REACH_M)).extend(0.5);
        let space = DMat4::from_cols(axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), depth_row, DVec4::W).transpose();
        let squares = half_widths.map(|half_width| Square::before(camera, axes, half_width, side));
        let is_culling = frame.settings.has(Effect::Culling) && frame.settings.buffer != Some(Buffer::Shadow);
        let sunlit = Sightlines::of_distant_light(frame.scene, to_light);

        let quarter = |i: usize| {
            let Square { centre, offset, half_width, texel } = squares[i];
            let margin = STRAY_TEXELS * texel;
            // Only what lies between the light and the view can cast into it.
            let beam = camera.frustum(frame.view.aspect()).swept(to_light, margin);
            let beam = beam.between(centre, axes.x_axis, half_width).between(centre, axes.y_axis, half_width);
            let casters =
                frame.scene.casters(&Sight::new(beam, camera.eye, detail_m(half_width, frame.settings.quality)));

            let mut receivers = Receivers::none(axes, squares[i].bounds(axes, 1.0));
            match shown.filter(|_| is_culling) {
                Some(shown) => receivers.add(shown, margin),
                None => receivers.add_everywhere(),
            }
            if is_culling && i > 0 {
                receivers.cede(squares[i - 1].bounds(axes, USED_SHARE).grown(-margin));
            }
            let may_show = &|draw: &Draw, bounds| {
                !is_culling || sunlit.may_see_either(draw.drawable.zones, bounds) && receivers.may_shade(bounds, texel)
            };
            let casters = Sieve { may_show, viewpoint: to_light.extend(0.0), patches }.sift_casters(texel, &casters);
            let (corner, (first, size)) = (UVec2::new(i as u32 % 2, i as u32 / 2) * side, receivers.extent(side));
            let (viewport, scissor) = (Some((corner, UVec2::splat(side))), Some((corner + first, size)));
            let shrink = DMat4::from_scale(DVec3::new(1.0 / half_width, 1.0 / half_width, 1.0));
            Quarter {
                casters: casters.draws,
                projection: shrink * DMat4::from_translation(-offset) * space,
                state: DrawState { viewport, scissor, ..DrawState::default() },
            }
        };
        let [a, b, c, d] =
            squares.map(|it| DVec4::new(it.offset.x, it.offset.y, 1.0 / it.half_width, it.texel).as_vec4());
        let layout = Layout { eye: camera.eye, space, cascades: Mat4::from_cols(a, b, c, d), texel: 0.5 / side as f32 };
        Some(Self { layout, side, quarters: (0..squares.len()).into_par_iter().map(quarter).collect() })
    }
}

impl ShadowPass {
    pub fn new() -> Self {
        Self { map: Framebuffer::new(&[("depth", Format::Depth)]), layout: Layout::default() }
    }

    /// With no casters, the last map stays.
    pub fn draw(
        &mut self,
        frame: &Frame,
        casters: Option<&SunCasters>,
        resources: &mut Resources,
    ) -> Result<Option<Shadows<'_>>> {
        if let Some(SunCasters { layout, side, quarters }) = casters {
            let mut canvas = self.map.canvas(frame.gpu, UVec2::splat(2 * side))?;
            canvas.clear_depth();
            for Quarter { casters, projection, state } in quarters {
                cast(frame, casters, *projection, *state, resources, &mut canvas)?;
            }
            self.layout = *layout;
        }
        Ok(frame.has_key_shadows().then(|| Shadows { map: self.map.texture(0), layout: self.layout }))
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
