//! Adds the long streak that each lamp leaves on wet ground.

use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer, Shapes, Texture};
use crate::render::beam::Beam;
use crate::render::clusters::table_uniforms;
use crate::render::{Frame, Quality, Shading, glow};
use glam::{Vec3, Vec4};

/// The nearest lamps have streaks, on `low` and above it. The last quarter of them fade out.
const MOST_LAMPS: [usize; 2] = [48, 128];
/// A lens is drawn this many times dimmer than it is, or its glare would fill the street.
const TRUE_BRIGHTNESS: f32 = 36.0;

pub fn draw(frame: &Frame, shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
    let wetness = frame.conditions.wetness.max(frame.conditions.snow_cover);
    if wetness == 0.0 {
        return Ok(());
    }
    let (camera, most) = (frame.view.camera, MOST_LAMPS[usize::from(frame.settings.quality > Quality::Low)]);
    let glowing = frame.list.lights.iter().filter(|light| light.glow > 0.0);
    let glows =
        glowing.filter_map(|it| glow::entries(it, &Beam::of(it, frame.view.hour, frame.atmosphere.night)?, camera.eye));
    let ahead = glows.filter(|[place, _]| place.truncate().as_dvec3().dot(camera.forward) > 0.0);
    let mut table: Vec<Vec4> = Vec::new();
    for (rank, [place, lens]) in ahead.take(most).enumerate() {
        let fade = (4.0 * (1.0 - rank as f32 / most as f32)).min(1.0) * (4.0 * wetness).min(1.0);
        table.extend([place, lens * Vec3::splat(TRUE_BRIGHTNESS * place.w * place.w * fade).extend(1.0)]);
    }
    if table.is_empty() {
        return Ok(());
    }
    let (lamps, table) = (table.len() / 2, Texture::table(frame.gpu, &table)?);
    let switches = [(frame.settings.has(Effect::Fog), "FOG"), (shading.gbuffer.has_rooms, "ROOMS")];
    let program = frame.programs.get(frame.gpu, &["streaks.vert", "streaks.frag"], &switches)?;
    let uniforms = frame.uniforms().and(&shading.gbuffer.uniforms()).and(&table_uniforms(&table));
    let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
    canvas.generate(Shapes::Triangles(2 * lamps), &program, &uniforms, DrawState::BLENDED)?;
    frame.lap("streaks");
    Ok(())
}
