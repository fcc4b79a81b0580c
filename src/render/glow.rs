//! Adds each lamp's lens and its glare, however far away it is.

use super::beam::Beam;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::geom::smoothstep;
use crate::gpu::{DrawState, Framebuffer, Shapes};
use crate::scene::Light;
use glam::{DVec3, Vec4};

/// The middle of a street lamp's lens. That of a weaker light is only a little dimmer.
const LENS_BRIGHTNESS: f32 = 24.0;
const EVENNESS: f32 = 0.7;
/// A lens shows this far outside its cone, but not from behind. Both are radians.
const STRAY_ANGLE: f64 = 0.5;
const EDGE_ON: f64 = 1.68;
/// From far above, a street lamp and the ground under it merge into a point with this share of its brightness.
const SHARE_FROM_ABOVE: f64 = 0.7;
const MERGING_M: [f64; 2] = [60.0, 300.0];
/// A lens lies this deep in its fitting, at least.
const HOUSING_M: f64 = 0.4;

/// For `glow.vert`: its place and its radius, and its light and how deep it lies. None if it does not show.
pub fn entries(light: &Light, beam: &Beam, eye: DVec3) -> Option<[Vec4; 2]> {
    let distance = beam.at.distance(eye);
    let shown = match (light.optics.lens_m, beam.half_angle) {
        (Some(_), Some(half)) => {
            let [dark, full] = [(half + STRAY_ANGLE).min(half.max(EDGE_ON)), 0.7 * half].map(f64::cos);
            let facing = ((eye - beam.at).dot(beam.toward) / distance - dark) / (full - dark);
            let merged = SHARE_FROM_ABOVE * smoothstep(MERGING_M[0], MERGING_M[1], distance) * -beam.toward.z;
            facing.max(merged).min(1.0)
        }
        // What has no fitting of its own shows no glow from close by.
        (None, _) if !light.is_nightly => smoothstep(0.3, 2.0, distance / beam.range),
        _ => 1.0,
    };
    let shown = light.glow * shown as f32;
    if shown <= 0.0 {
        return None;
    }
    let colour = beam.colour / light.colour.max_element().powf(EVENNESS) * shown * LENS_BRIGHTNESS;
    Some([(beam.at - eye).extend(beam.lens_m).as_vec4(), colour.extend((HOUSING_M + beam.lens_m) as f32)])
}

pub fn draw(frame: &Frame, shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
    let (clusters, gbuffer) = (&shading.lights.clusters, shading.gbuffer);
    let Some(table) = shading.lights.uniforms().filter(|_| clusters.glows > 0) else { return Ok(()) };
    let switches = [(frame.settings.has(Effect::Fog), "FOG"), (gbuffer.has_rooms, "ROOMS")];
    let program = frame.programs.get(frame.gpu, &["glow.vert", "glow.frag"], &switches)?;
    let uniforms = frame.uniforms().and(&gbuffer.uniforms()).and(&table).with("first_glow", clusters.first_glow as i32);
    let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
    canvas.generate(Shapes::Triangles(2 * clusters.glows), &program, &uniforms, DrawState::BLENDED)?;
    frame.lap("glows");
    Ok(())
}
