//! Blades of grass around the eye, grown by a geometry shader wherever a map of the ground says so.

use super::Frame;
use super::gbuffer::GBuffer;
use super::resources::{Brush, Resources, Technique};
use crate::effect::Effect;
use crate::error::Result;
use crate::geom::Bounds3;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Shapes, Uniforms};
use crate::mesh::Stage;
use crate::scene::Frustum;
use glam::{DMat4, DVec3, UVec2, Vec3};

const TUFTS: u32 = 200;
const SPACING_M: f64 = 0.2;
const HALF_WIDTH_M: f64 = TUFTS as f64 * SPACING_M / 2.0;
/// The map holds the ground from this far below the eye to a little above it, which leaves out roofs and crowns.
const HEIGHTS_M: [f64; 2] = [20.0, 2.0];
/// No blade is longer, from the tallest grass that `lawn.frag` allows.
const TALLEST_M: f64 = 3.0;
/// So much snow cover hides it all.
const BURYING_SNOW: f32 = 0.6;

pub struct GrassPass {
    lawn: Framebuffer,
}

/// A box that holds every blade.
pub fn reach(eye: DVec3) -> Bounds3 {
    let ([below, above], across) = (HEIGHTS_M, HALF_WIDTH_M + TALLEST_M);
    Bounds3 { min: eye - DVec3::new(across, across, below), max: eye + DVec3::new(across, across, above + TALLEST_M) }
}

impl GrassPass {
    pub fn new() -> Self {
        Self { lawn: Framebuffer::new(&[("colour", Format::Hdr), ("depth", Format::Depth)]) }
    }

    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources, gbuffer: &mut GBuffer) -> Result<()> {
        let standing = 1.0 - frame.conditions.snow_cover / BURYING_SNOW;
        if !frame.settings.has(Effect::Grass) || standing <= 0.0 {
            return Ok(());
        }
        let eye = frame.view.camera.eye;
        let cell = ((eye.truncate() - HALF_WIDTH_M) / SPACING_M).floor();
        let corner = cell * SPACING_M - eye.truncate();
        let [below, above] = HEIGHTS_M;
        let centre = eye + (corner + HALF_WIDTH_M).extend((above - below) / 2.0);
        let reaches = [HALF_WIDTH_M, HALF_WIDTH_M, (above + below) / 2.0];
        let volume = (0..3).fold(Frustum::everything(), |volume, i| volume.between(centre, DVec3::AXES[i], reaches[i]));
        let mut ground = frame.scene.cull(&frame.sight(volume, 0.0)).draws;
        ground.retain(|it| {
            it.drawable.instances.is_none() && matches!(it.drawable.material.stage, Stage::Solid | Stage::Decal)
        });
        if ground.is_empty() {
            frame.lap("grass");
            return Ok(());
        }

        let projection = DMat4::from_translation(DVec3::Z * 0.5)
            * DMat4::from_scale(1.0 / DVec3::new(HALF_WIDTH_M, HALF_WIDTH_M, above + below))
            * DMat4::from_translation(eye - centre);
        let [outdoors, indoors] = [false, true].map(|is_indoors| Brush {
            technique: Technique::new("lawn.frag").defining(is_indoors, "ROOM"),
            uniforms: frame.view.uniforms_through(projection),
            eye,
        });
        let mut canvas = self.lawn.canvas(frame.gpu, UVec2::splat(2 * TUFTS))?;
        canvas.clear_depth();
        for draw in &ground {
            let brush = if draw.drawable.room_light.is_some() { &indoors } else { &outdoors };
            resources.draw(&mut canvas, draw, brush, DrawState::of(draw.drawable.material.stage))?;
        }
        drop(canvas);
        let uniforms = Uniforms::default()
            .with_texture("lawn", self.lawn.texture(0), Filter::Nearest)
            .with_texture("lawn_depth", self.lawn.texture(1), Filter::Nearest)
            .with("first_cell", cell.as_vec2())
            .with("corner", corner.extend(centre.z - eye.z).as_vec3())
            .with("standing", standing)
            .with("lattice", Vec3::new(TUFTS as f32, SPACING_M as f32, (above + below) as f32));
        let has_rooms = ground.iter().any(|draw| draw.drawable.room_light.is_some());
        let program =
            frame.programs.get(frame.gpu, &["grass.vert", "grass.geom", "grass.frag"], &[(has_rooms, "ROOMS")])?;
        let tufts = Shapes::Points((TUFTS * TUFTS) as usize);
        let mut canvas = gbuffer.canvas(frame.gpu, frame.view.size)?;
        canvas.generate(tufts, &program, &frame.view.uniforms().and(&uniforms), DrawState::of(Stage::Cutout))?;
        frame.lap("grass");
        Ok(())
    }
}
