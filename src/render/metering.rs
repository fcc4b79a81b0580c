//! The camera's light meter: how many stops to add to the hour's exposure, from what the picture shows.
//!
//! The answer stays on the device, in a texture of one texel, so nothing waits for it.

use super::Frame;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use glam::{FloatExt, UVec2, Vec2};

/// The picture is metered in this many zones each way. `shaders/metering.frag` has it too.
const ZONES: u32 = 16;
/// The exposure stops at this, so a tunnel by day looks as a street does by night, and night stays dark.
const LONGEST_EXPOSURE: f32 = 2.0;
/// Over a lit city it may go this many stops further, for a picture of roofs and water that the lamps do not reach.
const SPARE_STOPS: f32 = 1.2;
/// How far it may fall, by day and by night.
const FEWEST_STOPS: [f32; 2] = [-0.6, -0.25];
/// How far below the middle of a level picture its brightness counts most, as a share of its height.
const SUBJECT_DROP: f32 = 0.12;

pub struct MeteringPass {
    zones: Framebuffer,
    stops: Framebuffer,
}

impl MeteringPass {
    pub fn new() -> Self {
        Self { zones: Framebuffer::single(Format::Hdr), stops: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(&mut self, frame: &Frame, lit: &Texture) -> Result<&Texture> {
        let atmosphere = &frame.atmosphere;
        // Snow and fog should look white and rain dull, and a room has been evened out already.
        let whiteness = frame.conditions.snow_cover.max(atmosphere.fog.thickness);
        let bias = (1.0 + 0.6 * frame.conditions.rain) / (1.0 + 0.6 * whiteness);
        let fewest = FEWEST_STOPS[0].lerp(FEWEST_STOPS[1], atmosphere.night) * (1.0 - whiteness);
        let most = (LONGEST_EXPOSURE / atmosphere.dark_adaptation).log2();
        let outdoors = 1.0 - frame.adaptation.indoors;
        let share = if self.stops.size() == UVec2::ZERO { 1.0 } else { frame.adaptation.pace };
        let subject = 0.5 - SUBJECT_DROP * Vec2::from_angle(frame.view.camera.roll.to_radians() as f32).perp();
        let uniforms = |source| {
            Uniforms::default()
                .with_texture("source", source, Filter::Nearest)
                .with("exposure", atmosphere.dark_adaptation * bias)
                .with("stop_limits", Vec2::new(fewest, most) * outdoors)
                .with("spare_stops", SPARE_STOPS * atmosphere.state.city_glow.min(1.0) * outdoors)
                .with("subject", subject)
                .with("share", share)
        };
        let program = frame.program("metering.frag", &[(true, "EACH_ZONE")])?;
        self.zones.canvas(frame.gpu, UVec2::splat(ZONES))?.fill(&program, &uniforms(lit))?;
        let (program, state) =
            (frame.program("metering.frag", &[])?, DrawState { is_blended: share < 1.0, ..DrawState::default() });
        self.stops.canvas(frame.gpu, UVec2::ONE)?.fill_with(&program, &uniforms(self.zones.texture(0)), state)?;
        Ok(self.stops.texture(0))
    }
}
