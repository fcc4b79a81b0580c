//! Draws what is opaque into the G-buffer, and into the labels of a frame that keeps them.

use super::gbuffer::GBuffer;
use super::resources::{Brush, Resources, Technique};
use super::weather::{self, Shelter};
use super::{Frame, Quality, room};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer};
use crate::scene::Draw;
use glam::{DVec2, UVec2};

pub fn draw(
    frame: &Frame,
    draws: &[Draw],
    shelter: Option<Shelter>,
    resources: &mut Resources,
    gbuffer: &mut GBuffer,
    labels: Option<&Framebuffer>,
) -> Result<()> {
    // Next to the sky, derivatives take in what an earlier frame left. Only a frame that stands alone must show none of it.
    if frame.elapsed_s.is_none() {
        gbuffer.clear_colours(frame.gpu, frame.view.size)?;
    }
    gbuffer.canvas(frame.gpu, frame.view.size)?.clear_depth();
    gbuffer.has_rooms = draws.iter().any(|draw| draw.drawable.room_light.is_some());
    // The eye's own side of the walls hides most of the other.
    let is_eye_indoors = frame.adaptation.indoors > 0.5;
    draw_side(is_eye_indoors, frame, draws, shelter, resources, gbuffer, labels)?;
    draw_side(!is_eye_indoors, frame, draws, shelter, resources, gbuffer, labels)?;
    frame.lap("geometry");
    Ok(())
}

/// What tells a material how much detail it can afford; see `lib/surface.glsl`.
pub fn detail_switches(frame: &Frame) -> [(bool, &'static str); 2] {
    let quality = if frame.is_aside { Quality::Low } else { frame.settings.quality };
    [(quality >= Quality::Medium, "MEDIUM_DETAIL"), (quality >= Quality::High, "HIGH_DETAIL")]
}

fn draw_side(
    is_indoors: bool,
    frame: &Frame,
    draws: &[Draw],
    shelter: Option<Shelter>,
    resources: &mut Resources,
    gbuffer: &mut GBuffer,
    labels: Option<&Framebuffer>,
) -> Result<()> {
    if is_indoors && !gbuffer.has_rooms {
        return Ok(());
    }
    let mut canvas = gbuffer.side_canvas(frame.gpu, is_indoors, labels)?;
    let is_clipped = frame.view.floor.is_some();
    let technique = Technique::new("geometry.frag").switching(&detail_switches(frame)).defining(is_clipped, "CLIPPED");
    // Side views store no labels, but with the same shader inputs they stay within llvmpipe's cache of 64 set-ups.
    let technique = technique.defining(frame.keeps_labels, "LABELS").rough_if(frame.is_aside);
    let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
    let state = |draw: &Draw| DrawState {
        is_clipped,
        scissor: scissor(frame, draw).or(frame.view.scissor),
        ..DrawState::of(draw.drawable.material.stage)
    };
    if !is_indoors {
        let outdoors: Vec<&Draw> = draws.iter().filter(|draw| draw.drawable.room_light.is_none()).collect();
        return weather::draw_exposed(frame, shelter, &outdoors, &brush, state, resources, &mut canvas);
    }
    for draw in draws {
        if let Some(room) = &draw.drawable.room_light {
            room::draw(frame, room, draw, &brush, resources, &mut canvas, state(draw))?;
        }
    }
    Ok(())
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
            let pixel =
                (seen.truncate() / seen.z.max(1e-9) / half_extent * 0.5 + 0.5) * size + frame.view.jitter.as_dvec2();
            (low, high) = (low.min(pixel - SPARE_PIXELS), high.max(pixel + SPARE_PIXELS));
        }
    }
    let [first, end] = [low, high.min(size)].map(|corner| corner.as_uvec2());
    Some((first, end.saturating_sub(first)))
}
