//! A room's light at the hour of a frame, for `shaders/lib/room.glsl`.
//!
//! A room is far darker than the street. An eye that is in it sees both well, as it does in life, because the room's
//! light is raised by more than the exposure is.

use super::Frame;
use super::atmosphere::{Atmosphere, LUMINANCE};
use super::beam::Beam;
use super::clusters::table_uniforms;
use super::eye::Adaptation;
use super::resources::{Brush, Resources};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Canvas, DrawState, Texture, Uniforms};
use crate::mesh::{Rectangle, RoomLight, TexelGrid};
use crate::scene::{Draw, Light, LightShape, Scene};
use glam::{FloatExt, Mat4, Vec3, Vec4};

/// The irradiance times the exposure at which a room looks well lit, by day and by night, if its albedo is the usual.
const WELL_LIT: [f32; 2] = [0.72, 0.52];
const USUAL_ALBEDO: f32 = 0.5;
/// What its lamps give, seen from within and from the street.
const LAMPS_FROM_WITHIN: f32 = 0.5;
const LAMPS_FROM_THE_STREET: [f32; 2] = [0.21, 0.42];
/// From the street they look warmer too.
const UNADAPTED_WARMTH: Vec3 = Vec3::new(1.14, 0.98, 0.72);
/// What daylight is multiplied by, for an eye that has adapted.
const DAYLIGHT_GAIN: f32 = 4.2;
/// The eye makes up for this share of a room's being too dim or too bright, within these stops.
const EVENING_OUT: f32 = 0.7;
const STOPS: [f32; 2] = [-1.5, 1.3];
/// The light that sunbeams throw back, for each unit of the sun's on the windows.
const SUN_BOUNCE: f32 = 0.3;
const SUNBEAM_GAIN: f32 = 1.3;
/// What glows does so in proportion to the lamps' light.
const GLOW_GAIN: f32 = 1.9;
/// How far the floor and the ceiling darken the walls where they meet.
const COVING: f32 = 0.3;
/// A scene's light is as strong as a street lamp, which is too much for a room.
const SCENE_LIGHT_SHARE: f32 = 0.08;
/// Daylight that is less than this share of the lamplight is left out.
const FAINTEST_DAYLIGHT: f32 = 0.06;
/// A light that is this near a room is in it.
const WITHIN_M: f64 = 0.05;
/// Its multiples fill a cube evenly (Roberts, 2018).
const DITHER_STEP: Vec3 = Vec3::new(0.5497, 0.6710, 0.8192);

/// What a room's volumes are multiplied by.
struct Levels {
    sky: Vec3,
    day_bounce: Vec3,
    /// From 0 to 1.
    lamps_on: f32,
    /// For lamps that are on.
    lamp: f32,
    lamp_colour: Vec3,
}

impl Levels {
    fn of(room: &RoomLight, adaptation: Adaptation, atmosphere: &Atmosphere) -> Self {
        let (night, (adapted, gain)) = (atmosphere.night, adaptation.to(room));
        let [up, down] = atmosphere.ambient();
        // The eye takes most of the blue out of the daylight.
        let sky = whitened(0.8 * up + 0.55 * down, 0.4 * adapted) * 1.0_f32.lerp(DAYLIGHT_GAIN, adapted) * gain;
        let to_sun = atmosphere.key_direction.truncate();
        let sunward: f64 = room.aspects.iter().map(|(outward, share)| share * outward.dot(to_sun).max(0.0)).sum();
        let sunbeams = atmosphere.key_light * sunward as f32 * SUN_BOUNCE * tint(room.floor_colour, 0.25);
        // By day, the eye also takes some of the yellow out of lamplight.
        let lamp_colour = whitened(room.lamp_colour * tint(room.wall_colour, 0.15), 0.35 * adapted * (1.0 - night));
        let in_use = if room.is_lit_at(atmosphere.hour) { 1.0 } else { adaptation.presence_in(room) };
        let from_the_street = LAMPS_FROM_THE_STREET[0].lerp(LAMPS_FROM_THE_STREET[1], night);
        Self {
            sky,
            day_bounce: (sky + sunbeams * 1.0_f32.lerp(DAYLIGHT_GAIN, adapted) * gain) * tint(room.wall_colour, 0.3),
            lamp_colour: lamp_colour * UNADAPTED_WARMTH.lerp(Vec3::ONE, adapted),
            lamps_on: in_use * room.lamps_by_day.lerp(1.0, night),
            lamp: from_the_street.lerp(LAMPS_FROM_WITHIN, adapted) * gain
                / (atmosphere.dark_adaptation * adaptation.glare(night)),
        }
    }

    fn daylight(&self, room: &RoomLight) -> f32 {
        room.mean_daylight * self.day_bounce.dot(LUMINANCE)
    }

    fn colours(&self, room: &RoomLight) -> Mat4 {
        Mat4::from_cols(
            self.sky.extend(GLOW_GAIN * self.lamp),
            self.day_bounce.extend(self.lamps_on.sqrt()),
            (self.lamp_colour * self.lamp * self.lamps_on).extend(0.0),
            tint(room.floor_colour, 0.22).extend(0.0),
        )
    }
}

fn whitened(colour: Vec3, share: f32) -> Vec3 {
    colour.lerp(Vec3::splat(colour.dot(LUMINANCE)), share)
}

/// A share of a colour's hue, with a luminance of 1.
fn tint(colour: Vec3, share: f32) -> Vec3 {
    Vec3::ONE.lerp((colour + 0.02) / (colour + 0.02).dot(LUMINANCE), share)
}

/// How far an eye that stays in a room goes on to adapt.
pub fn stops_needed(room: &RoomLight, adaptation: Adaptation, atmosphere: &Atmosphere) -> f32 {
    let levels = Levels::of(room, adaptation, atmosphere);
    let light = levels.daylight(room) + levels.lamp * levels.lamps_on;
    let seen = light * atmosphere.dark_adaptation * adaptation.glare(atmosphere.night);
    let albedo = room.wall_colour.lerp(room.floor_colour, 0.35).dot(LUMINANCE);
    let wanted = WELL_LIT[0].lerp(WELL_LIT[1], atmosphere.night) * (USUAL_ALBEDO / albedo).cbrt();
    (EVENING_OUT * (wanted / seen).log2()).clamp(STOPS[0], STOPS[1])
}

/// Those of all the scene's drawables, in view or not. Some come more than once.
pub fn all_in(scene: &Scene) -> Vec<&RoomLight> {
    let mut rooms: Vec<&RoomLight> = scene.drawables().filter_map(|drawable| drawable.room_light.as_deref()).collect();
    rooms.dedup_by(|a, b| std::ptr::eq(*a, *b));
    rooms
}

/// Takes out those that are in a room.
pub fn take_lights(lights: &mut Vec<Light>, rooms: &[&RoomLight]) -> Vec<Light> {
    lights.extract_if(.., |light| rooms.iter().any(|room| holds(room, light))).collect()
}

fn holds(room: &RoomLight, light: &Light) -> bool {
    match light.shape {
        LightShape::Point { at, .. } | LightShape::Spot { at, .. } => room.is_within(WITHIN_M, at),
        LightShape::Directional { .. } => false,
    }
}

/// Draws something that is in the room into the G-buffer.
pub fn draw(
    frame: &Frame,
    room: &RoomLight,
    draw: &Draw,
    brush: &Brush,
    resources: &mut Resources,
    canvas: &mut Canvas,
    state: DrawState,
) -> Result<()> {
    let levels = Levels::of(room, frame.adaptation, &frame.atmosphere);
    let own = frame.indoor_lights.iter().filter(|light| holds(room, light));
    let dimmed = own.map(|light| Light { colour: light.colour * SCENE_LIGHT_SHARE, ..*light });
    let beams = dimmed.filter_map(|light| Beam::of(&light, frame.view.hour, frame.atmosphere.night));
    let lights: Vec<Vec4> = beams.flat_map(|beam| beam.entries(brush.eye)).collect();
    let table = if lights.is_empty() { None } else { Some(Texture::table(frame.gpu, &lights)?) };

    let shaded = |i: usize| match room.shaded_lamps.get(i) {
        Some(&(at, intensity)) => (at - brush.eye).as_vec3().extend(intensity),
        None => Vec4::ZERO,
    };
    let mut uniforms = Uniforms::default()
        .and(&brush.uniforms)
        .with("room_dither", (DITHER_STEP * frame.view.number as f32).fract())
        .with("room_layout", layout(frame, room))
        .with("room_colours", levels.colours(room))
        .with("room_lamps", Mat4::from_cols(shaded(0), shaded(1), shaded(2), shaded(3)));
    if let Some(table) = &table {
        uniforms = uniforms.and(&table_uniforms(table)).with("room_light_entries", lights.len() as f32);
    }
    let (lamplight, is_traced) = (levels.lamp * levels.lamps_on, frame.settings.is_still() && !frame.is_aside);
    let technique = (brush.technique.defining(true, "INDOORS"))
        .defining(levels.daylight(room) > FAINTEST_DAYLIGHT * lamplight, "DAYLIGHT")
        .defining(lamplight > 0.0, "LAMPS")
        .defining(lamplight > 0.0 && !room.shaded_lamps.is_empty(), "SHADED_LAMPS")
        .defining(table.is_some(), "ROOM_LIGHTS")
        .defining(is_traced, "PATH_TRACED")
        .defining(is_traced && frame.settings.has(Effect::Ao), "PATH_TRACED_SCATTERING");
    let brush = Brush { technique, uniforms, eye: brush.eye };
    let grids =
        [("room_daylight", &room.daylight), ("room_lamplight", &room.lamplight), ("room_contact", &room.contact)];
    resources.draw_with(canvas, draw, &brush, &grids, state)
}

fn layout(frame: &Frame, room: &RoomLight) -> Mat4 {
    let (eye, corner) = (frame.view.camera.eye, room.probed.bounds.min);
    // The outermost texels have their middles on the rectangle's sides.
    let to_texture = |area: Rectangle, grid: &TexelGrid| {
        let texels = grid.size.truncate().as_dvec2();
        let scale = (texels - 1.0) / texels / area.bounds.size();
        Vec4::from((scale.as_vec2(), (0.5 / texels + (corner - area.bounds.min) * scale).as_vec2()))
    };
    // Only shadows keep the sun out, and they may leak, so they are asked only where it can come in.
    let to_sun = frame.atmosphere.key_direction.truncate();
    let is_sunny = frame.has_key_shadows() && room.aspects.iter().any(|(outward, _)| outward.dot(to_sun) > 0.0);
    let sun = f32::from(is_sunny) * 1.0_f32.lerp(SUNBEAM_GAIN, frame.adaptation.to(room).0);
    let [floor, ceiling] = room.heights;
    Mat4::from_cols(
        Vec4::from((room.probed.axis.as_vec2(), (room.probed.to_frame(eye.truncate()) - corner).as_vec2())),
        to_texture(room.probed, &room.lamplight),
        to_texture(room.mapped, &room.contact),
        Vec4::new((eye.z - floor) as f32, (ceiling - floor) as f32, if room.is_shaft { 0.0 } else { COVING }, sun),
    )
}
