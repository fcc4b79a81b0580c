//! Fills the G-buffer; `shaders/lib/gbuffer.glsl` has its layout.

use super::culling::{Sieve, Sifted};
use super::resources::{Brush, Resources, Technique};
use super::shadow::Shadows;
use super::{Frame, Shading, room};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Format, Framebuffer, Uniforms};
use crate::mesh::Stage;
use crate::scene::Draw;
use glam::{DVec2, UVec2};

/// The depth texture's place in the G-buffer.
pub const DEPTH: usize = 2;

pub struct GBuffer {
    pub surfaces: Framebuffer,
    /// Only what is indoors draws into it.
    rooms: Framebuffer,
    has_rooms: bool,
}

/// What may show of all but water and glass.
pub fn sift<'a>(frame: &Frame<'a>, resources: &mut Resources) -> Sifted<'a> {
    let (is_culling, may_see) = (frame.settings.has(Effect::Culling), frame.visibility());
    // Hidden paint goes even with culling off: seen edge on, its offset in depth would bring it through a wall.
    let may_show =
        &|draw: &Draw, bounds| !is_culling && draw.drawable.material.stage != Stage::Decal || may_see(draw, bounds);
    let opaque = frame.list.draws.iter().filter(|draw| draw.drawable.material.stage < Stage::Water);
    Sieve { may_show, viewpoint: frame.view.camera.eye.extend(1.0) }.sift(opaque, resources)
}

/// The corner and the size of the pixels in which a draw can show, if that is only through portals.
fn scissor(frame: &Frame, draw: &Draw) -> Option<(UVec2, UVec2)> {
    const SPARE_PIXELS: f64 = 2.0;
    if !frame.settings.has(Effect::Culling) || !draw.drawable.is_enclosed() {
        return None;
    }
    let (camera, size) = (frame.view.camera, frame.view.size.as_dvec2());
    let (to_view, half_extent) = (camera.axes().transpose(), frame.view.half_extent());
    let (mut low, mut high) = (size, DVec2::ZERO);
    for zone in draw.drawable.zones {
        for corner in frame.sightlines.openings(zone)? {
            let seen = to_view * (corner - camera.eye);
            let pixel = (seen.truncate() / seen.z.max(1e-9) / half_extent * 0.5 + 0.5) * size;
            (low, high) = (low.min(pixel - SPARE_PIXELS), high.max(pixel + SPARE_PIXELS));
        }
    }
    let [first, end] = [low, high.min(size)].map(|corner| corner.as_uvec2());
    Some((first, end.saturating_sub(first)))
}

impl GBuffer {
    pub fn new() -> Self {
        let layout = [("first", Format::Bytes), ("second", Format::Bytes), ("depth", Format::Depth)];
        Self {
            surfaces: Framebuffer::new(&layout),
            rooms: Framebuffer::new(&[("third", Format::Hdr)]),
            has_rooms: false,
        }
    }

    pub fn draw(&mut self, frame: &Frame, draws: &[Draw], resources: &mut Resources) -> Result<()> {
        // Colours need no clearing: nothing reads them where the depth is the sky's.
        self.surfaces.canvas(frame.gpu, frame.view.size)?.clear_depth();
        self.has_rooms = draws.iter().any(|draw| draw.drawable.room_light.is_some());
        // The eye's own side of the walls hides most of the other.
        let is_eye_indoors = frame.adaptation.indoors > 0.5;
        self.draw_side(is_eye_indoors, frame, draws, resources)?;
        self.draw_side(!is_eye_indoors, frame, draws, resources)
    }

    fn draw_side(&mut self, is_indoors: bool, frame: &Frame, draws: &[Draw], resources: &mut Resources) -> Result<()> {
        let mut canvas = match (is_indoors, self.has_rooms) {
            (false, _) => self.surfaces.canvas(frame.gpu, frame.view.size)?,
            (true, true) => self.rooms.canvas_beside(frame.gpu, &self.surfaces)?,
            (true, false) => return Ok(()),
        };
        let is_clipped = frame.view.floor.is_some();
        let technique = Technique::new("geometry.frag").defining(is_clipped, "CLIPPED");
        let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
        for draw in draws.iter().filter(|draw| draw.drawable.room_light.is_some() == is_indoors) {
            let state =
                DrawState { is_clipped, scissor: scissor(frame, draw), ..DrawState::of(draw.drawable.material.stage) };
            match &draw.drawable.room_light {
                Some(room) => room::draw(frame, room, draw, &brush, resources, &mut canvas, state)?,
                None => resources.draw(&mut canvas, draw, &brush, state)?,
            }
        }
        Ok(())
    }

    pub fn shading<'a>(&'a self, shadows: Option<Shadows<'a>>, torch: Option<Uniforms<'a>>) -> Shading<'a> {
        let rooms = if self.has_rooms { Some(self.rooms.texture(0)) } else { None };
        Shading { gbuffer: &self.surfaces, rooms, shadows, torch, occlusion: None }
    }
}
