//! Blades of grass around the eye, grown by a geometry shader wherever a map of the ground says so.

use super::Frame;
use super::culling::{PatchCache, Sieve};
use super::gbuffer::GBuffer;
use super::outlook::Outlook;
use super::resources::{Brush, Resources, Technique};
use crate::effect::Effect;
use crate::error::Result;
use crate::geom::Bounds3;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Shapes, Uniforms};
use crate::mesh::Stage;
use crate::scene::{Draw, Drawable, Frustum};
use glam::{DMat4, DVec2, DVec3, UVec2, Vec3};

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

/// The ground on which grass may grow into the view.
pub struct Lawn<'a> {
    ground: Vec<Draw<'a>>,
    /// The lattice's first cell, and the middle of the map.
    cell: DVec2,
    centre: DVec3,
    /// The share of the blades' height that stands above the snow.
    standing: f32,
}

impl<'a> Lawn<'a> {
    pub fn find(frame: &Outlook<'a>, patches: Option<&PatchCache>) -> Option<Self> {
        let standing = 1.0 - frame.conditions.snow_cover / BURYING_SNOW;
        if !frame.settings.has(Effect::Grass) || standing <= 0.0 {
            return None;
        }
        let (eye, [below, above]) = (frame.view.camera.eye, HEIGHTS_M);
        let cell = ((eye.truncate() - HALF_WIDTH_M) / SPACING_M).floor();
        let centre = (cell * SPACING_M + HALF_WIDTH_M).extend(eye.z + (above - below) / 2.0);
        let reaches = [HALF_WIDTH_M, HALF_WIDTH_M, (above + below) / 2.0];
        let volume = (0..3).fold(Frustum::everything(), |volume, i| volume.between(centre, DVec3::AXES[i], reaches[i]));
        let around = frame.scene.draws(frame.sight(volume.clone(), 0.0));
        let is_ground = |draw: &&Draw| {
            let Drawable { instances, is_moving, material, .. } = draw.drawable;
            instances.is_none() && !is_moving && matches!(material.stage, Stage::Solid | Stage::Decal)
        };
        // What is out of view may still cover ground that is in it.
        let may_show = &|_: &Draw, bounds: Bounds3| {
            let column = Bounds3 { min: bounds.min.with_z(eye.z - below) - TALLEST_M, max: bounds.max + TALLEST_M };
            volume.may_see(bounds) && frame.frustum.may_see(column)
        };
        let sieve = Sieve { may_show, viewpoint: DVec3::Z.extend(0.0), patches };
        let ground = sieve.sift_map(SPACING_M / 2.0, around.iter().filter(is_ground)).draws;
        (!ground.is_empty()).then_some(Self { ground, cell, centre, standing })
    }
}

impl GrassPass {
    pub fn new() -> Self {
        Self { lawn: Framebuffer::new(&[("colour", Format::Hdr), ("depth", Format::Depth)]) }
    }

    pub fn draw_map(&mut self, frame: &Frame, lawn: Option<&Lawn>, resources: &mut Resources) -> Result<()> {
        let Some(&Lawn { ref ground, centre, .. }) = lawn else { return Ok(()) };
        let (eye, [below, above]) = (frame.view.camera.eye, HEIGHTS_M);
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
        for run in ground.chunk_by(|a, b| a.drawable.room_light.is_some() == b.drawable.room_light.is_some()) {
            let brush = if run[0].drawable.room_light.is_some() { &indoors } else { &outdoors };
            resources.draw_all(&mut canvas, run, brush, |draw| DrawState::of(draw.drawable.material.stage))?;
        }
        frame.lap("grass");
        Ok(())
    }

    pub fn draw_blades(&self, frame: &Frame, lawn: Option<&Lawn>, gbuffer: &mut GBuffer) -> Result<()> {
        let Some(&Lawn { ref ground, cell, centre, standing }) = lawn else { return Ok(()) };
        let (eye, [below, above]) = (frame.view.camera.eye, HEIGHTS_M);
        let corner = cell * SPACING_M - eye.truncate();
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
