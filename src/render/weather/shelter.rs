//! Where rain and snow reach: the scene's depth from straight above, round the eye. It is kept until that changes.

use super::marks;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use crate::mesh::Stage;
use crate::render::identity::Identity;
use crate::render::resources::{Brush, Resources, Technique};
use crate::render::view::View;
use crate::render::{Frame, Quality};
use crate::scene::{Draw, Frustum, Sight};
use glam::{DMat4, DVec3, UVec2, Vec4};

/// `shaders/lib/weather.glsl` has these two.
const TEXEL_M: f64 = 0.25;
const HEIGHTS_M: f64 = 8000.0;
/// The map moves with the eye in steps of this.
const STEP_M: f64 = 16.0;

pub struct ShelterPass {
    /// The top of everything, and the height below which all stays dry.
    roofs: Framebuffer,
    dry: Framebuffer,
    marks: Option<Texture>,
    /// The map's middle, its side in texels, and what it shows.
    drawn: Option<(DVec3, u32, Vec<Identity>)>,
}

/// A frame's map, for the passes that look it up.
#[derive(Clone, Copy)]
pub struct Shelter<'a> {
    roofs: &'a Texture,
    dry: &'a Texture,
    marks: &'a Texture,
    tiling: Filter,
    middle: DVec3,
}

impl<'a> Shelter<'a> {
    /// For `lib/weather.glsl`.
    pub fn uniforms(&self, frame: &Frame) -> Uniforms<'a> {
        let (conditions, width) = (frame.conditions, f64::from(self.roofs.size().x) * TEXEL_M);
        Uniforms::default()
            .with_texture("weather_roofs", self.roofs, Filter::Nearest)
            .with_texture("weather_dry", self.dry, Filter::Compare)
            .with_texture("weather_marks", self.marks, self.tiling)
            .with("weather_map", (self.middle - frame.view.camera.eye).extend(1.0 / width).as_vec4())
            .with(
                "weather_amounts",
                Vec4::new(conditions.rain, conditions.snowfall, conditions.wetness, conditions.snow_cover),
            )
    }
}

impl ShelterPass {
    pub fn new() -> Self {
        let map = || Framebuffer::new(&[("depth", Format::Depth)]);
        Self { roofs: map(), dry: map(), marks: None, drawn: None }
    }

    /// Nothing while nothing falls or lies.
    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources) -> Result<Option<Shelter<'_>>> {
        if is_dry(frame) {
            return Ok(None);
        }
        let side: u32 = if frame.settings.quality == Quality::Low { 640 } else { 1024 };
        let (middle, reach) = ((frame.view.camera.eye / STEP_M).round() * STEP_M, f64::from(side / 2) * TEXEL_M);
        let square = Frustum::everything().between(middle, DVec3::X, reach).between(middle, DVec3::Y, reach);
        let mut draws = frame.scene.draws(Sight::new(square, middle, frame.settings.quality.detail_distance()));
        draws.retain(shelters);
        let contents = Some((middle, side, draws.iter().map(Identity::of).collect()));
        if contents != self.drawn {
            self.drawn = None;
            self.draw_maps(frame, &draws, middle, side, resources)?;
            self.drawn = contents;
        }
        if self.marks.is_none() {
            self.marks = Some(Texture::stack(frame.gpu, &marks::textures())?);
        }
        frame.lap("shelter");
        Ok(self.map(resources))
    }

    fn map(&self, resources: &Resources) -> Option<Shelter<'_>> {
        let (middle, marks) = (self.drawn.as_ref()?.0, self.marks.as_ref()?);
        let (roofs, dry, tiling) = (self.roofs.texture(0), self.dry.texture(0), resources.tiling());
        Some(Shelter { roofs, dry, marks, tiling, middle })
    }

    fn draw_maps(
        &mut self,
        frame: &Frame,
        draws: &[Draw],
        middle: DVec3,
        side: u32,
        resources: &mut Resources,
    ) -> Result<()> {
        let reach = f64::from(side / 2) * TEXEL_M;
        let projection =
            DMat4::from_translation(DVec3::Z * 0.5) * DMat4::from_scale(1.0 / DVec3::new(reach, reach, HEIGHTS_M));
        // The map outlasts the frame, so it must not depend on the moment.
        let view = View { seconds: 0.0, ..frame.view };
        let brush = Brush {
            technique: Technique::new("shadow.frag"),
            uniforms: view.uniforms_through(projection),
            eye: middle,
        };
        let mut canvas = self.roofs.canvas(frame.gpu, UVec2::splat(side))?;
        canvas.clear_depth();
        resources.draw_all(&mut canvas, draws, &brush, |draw| DrawState::of(draw.drawable.material.stage))?;
        drop(canvas);

        let uniforms = Uniforms::default().with_texture("weather_roofs", self.roofs.texture(0), Filter::Nearest);
        let mut canvas = self.dry.canvas(frame.gpu, UVec2::splat(side))?;
        canvas.clear_depth();
        let state = DrawState { depth: DepthRule::Nearest, ..DrawState::default() };
        canvas.fill_with(&*frame.program("shelter.frag", &[])?, &uniforms.with("texel", 1.0 / side as f32), state)
    }
}

fn is_dry(frame: &Frame) -> bool {
    let conditions = frame.conditions;
    conditions.rain + conditions.snowfall + conditions.wetness + conditions.snow_cover == 0.0
}

/// Foliage, which is a cut-out that its own vertex shader moves, lets the weather through.
fn shelters(draw: &Draw) -> bool {
    let (drawable, material) = (draw.drawable, &draw.drawable.material);
    let is_foliage = material.stage == Stage::Cutout && material.vertex_shader.is_some();
    let is_outdoors = drawable.room_light.is_none() && material.pane.is_none();
    is_outdoors && !is_foliage && !drawable.is_moving && material.stage != Stage::Decal
}
