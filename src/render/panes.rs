//! Blends windows' panes over the lit picture: clear glass and, over that, the painted look that fades into it.

use super::outlook::Outlook;
use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading, geometry, lighting};
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Framebuffer, Uniforms};
use crate::mesh::{PANE_HEIGHT_WEIGHT, Pane, pane_fade_m};
use crate::scene::Draw;
use glam::DVec3;

/// What glass mirrors for an eye that is indoors, as a share of what it does in the open.
const MIRRORING_INDOORS: f32 = 0.15;

/// Whether all of it is near enough to be clear.
pub fn has_faded(draw: &Draw, frame: &Outlook) -> bool {
    let (eye, [clear, _]) = (frame.view.camera.eye, pane_fade_m(frame.settings.quality.detail_distance()));
    let farthest = (draw.bounds.min - eye).abs().max((draw.bounds.max - eye).abs());
    let distance = farthest.with_z(farthest.z * PANE_HEIGHT_WEIGHT).length();
    draw.drawable.material.pane == Some(Pane::Fading) && distance < clear
}

pub fn draw(
    frame: &Frame,
    panes: &[&Draw],
    shading: &Shading,
    reflections: &Option<Uniforms>,
    resources: &mut Resources,
    lit: &mut Framebuffer,
) -> Result<()> {
    if panes.is_empty() {
        return Ok(());
    }
    let (switches, uniforms) = lighting::outdoors(frame, shading);
    let [clear_within, painted_beyond] = pane_fade_m(frame.settings.quality.detail_distance());
    let uniforms = uniforms
        .and(&reflections.clone().unwrap_or_default())
        .with("pane_fading", DVec3::new(clear_within, painted_beyond, PANE_HEIGHT_WEIGHT).as_vec3())
        .with("pane_mirroring", 1.0 - (1.0 - MIRRORING_INDOORS) * frame.adaptation.indoors);
    let clear = Technique::new("pane.frag")
        .defining(reflections.is_some(), "TRACED_REFLECTIONS")
        .defining(frame.traced.is_some(), "PATH_TRACED");
    let fading = clear.defining(true, "FADING").switching(&switches).switching(&geometry::detail_switches(frame));
    let state = DrawState { depth: DepthRule::InFront, hides_back_faces: true, ..DrawState::BLENDED };
    let mut canvas = shading.gbuffer.canvas_over(frame.gpu, lit)?;
    for (kind, technique) in [(Pane::Clear, clear), (Pane::Fading, fading)] {
        let brush = Brush { technique, uniforms: uniforms.clone(), eye: frame.view.camera.eye };
        let of_kind = panes.iter().copied().filter(|draw| draw.drawable.material.pane == Some(kind));
        resources.draw_all(&mut canvas, of_kind, &brush, |_| state)?;
    }
    frame.lap("panes");
    Ok(())
}
