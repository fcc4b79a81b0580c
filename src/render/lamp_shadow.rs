//! The shadows of the nearest lamps, headlights and shops: a row of tiles in one depth map, each the view from one of them.

use super::beam::Beam;
use super::culling::{PatchCache, Sieve};
use super::outlook::Outlook;
use super::resources::Resources;
use super::{Frame, Quality, shadow};
use crate::error::Result;
use crate::geom::{Bounds3, smoothstep};
use crate::gpu::{DrawState, Format, Framebuffer, Texture};
use crate::scene::{Camera, Draw, Sight};
use glam::{DMat4, DVec3, DVec4, UVec2, Vec4};

/// What is nearer a lamp than this is its own fitting. `lib/scene_lights.glsl` has it too.
const NEAR_M: f64 = 0.5;
/// A wider view would spread its texels too thin.
const WIDEST_DEGREES: f64 = 146.0;
const NARROWEST_DEGREES: f64 = 80.0;
/// Lamps rank by how near they light a point that is this far ahead of the eye, and have no shadow beyond the second.
const FOCUS_M: f64 = 7.0;
const FARTHEST_M: f64 = 70.0;
/// A shadow is whole once its lamp's rank is this many times that of the first with none.
const WHOLE_FROM: f64 = 1.3;
/// The detail distance of what casts.
const CASTERS_DETAIL_M: f64 = 130.0;

/// A light that gets a shadow.
#[derive(Debug, Clone, Copy)]
pub struct ShadedLamp {
    /// Its place among the frame's lights.
    pub light: usize,
    pub beam: Beam,
    /// From 0 to 1, so that none comes or goes with a jump.
    depth: f64,
}

pub struct LampShadowPass {
    map: Framebuffer,
}

/// How many lamps get one, and the side of each tile.
fn tiling(quality: Quality) -> (usize, u32) {
    match quality {
        Quality::Low | Quality::Medium => (4, 512),
        Quality::High | Quality::Photo => (6, 680),
    }
}

/// Those that matter most to the view.
pub fn choose(frame: &Outlook) -> Vec<ShadedLamp> {
    if !frame.settings.has_shadows() || frame.is_aside || frame.is_traced {
        return Vec::new();
    }
    let mut ranked = Vec::new();
    for (number, light) in frame.list.lights.iter().enumerate().filter(|(_, light)| light.optics.has_shadow) {
        let beam = Beam::of(light, frame.view.hour, frame.atmosphere.night);
        ranked.extend(beam.map(|beam| (rank(&beam, frame), number, beam)));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let first_without = ranked.get(tiling(frame.settings.quality).0).map_or(0.0, |it| it.0).max(1.0 / FARTHEST_M);
    let chosen = ranked.into_iter().take_while(|it| it.0 > first_without);
    chosen
        .map(|(rank, light, beam)| ShadedLamp { light, beam, depth: smoothstep(1.0, WHOLE_FROM, rank / first_without) })
        .collect()
}

/// 1 over a distance in metres. It falls to nothing before the lamp leaves the frame's list.
fn rank(beam: &Beam, frame: &Outlook) -> f64 {
    let (camera, pool) = (frame.view.camera, beam.at + beam.toward * beam.range / 4.0);
    let (local, half) = (camera.axes().transpose() * (pool - camera.eye), frame.view.half_extent());
    let outside_m = ((local.truncate().abs() - half * local.z) / (half * half + 1.0).map(f64::sqrt)).max_element();
    let in_view = smoothstep(0.6 * beam.range, 0.0, outside_m.max(-local.z));
    let brightness = smoothstep(0.0, 0.15, beam.colour.max_element().into());
    in_view * brightness / (pool.distance(camera.eye + camera.forward * FOCUS_M) + FOCUS_M)
}

impl ShadedLamp {
    fn degrees(&self) -> f64 {
        let own = self.beam.half_angle.map_or(WIDEST_DEGREES, |half| 2.0 * half.to_degrees());
        own.clamp(NARROWEST_DEGREES, WIDEST_DEGREES)
    }

    fn zoom(&self) -> f64 {
        1.0 / (self.degrees().to_radians() / 2.0).tan()
    }

    /// For `lamp_lit` in `lib/scene_lights.glsl`.
    pub fn entry(&self, tile: usize, quality: Quality) -> Vec4 {
        let side = f64::from(tiling(quality).1);
        DVec4::new((tile as f64 + 0.5) * side, side, self.zoom(), self.depth).as_vec4()
    }

    /// From the eye's space, with the axes that `lamp_lit` works out.
    fn projection(&self, eye: DVec3) -> DMat4 {
        let back = -self.beam.toward;
        let lean = -back.truncate() / (1.001 + back.z);
        let right = DVec3::new(1.0 + back.x * lean.x, back.x * lean.y, -back.x);
        let up = DVec3::new(right.y, 1.0 + back.y * lean.y, -back.y);
        let [right, up, ahead] = [right * self.zoom(), up * self.zoom(), -back].map(|row| row.extend(0.0));
        DMat4::from_cols(right, up, DVec4::W * NEAR_M, ahead).transpose() * DMat4::from_translation(eye - self.beam.at)
    }

    pub fn casters<'a>(&self, frame: &Outlook<'a>, patches: Option<&PatchCache>) -> Vec<Draw<'a>> {
        let Beam { at, toward, range, .. } = self.beam;
        // It holds the tile's corners, however the tile is turned.
        let fov = 2.0 * (std::f64::consts::SQRT_2 / self.zoom()).atan().to_degrees();
        let mut lit = Camera { fov, ..Camera::looking_at(at, at + toward) }.frustum(1.0);
        for axis in DVec3::AXES {
            lit = lit.between(at, axis, range);
        }
        let near = frame.scene.casters(&Sight::new(lit.clone(), frame.view.camera.eye, CASTERS_DETAIL_M));
        let outdoors = near.iter().filter(|draw| !draw.drawable.is_enclosed());
        let may_show = &|_: &Draw, bounds: Bounds3| bounds.distance_to(at) < range && lit.may_see(bounds);
        Sieve { may_show, viewpoint: at.extend(1.0), patches }.sift(outdoors).draws
    }
}

impl LampShadowPass {
    pub fn new() -> Self {
        Self { map: Framebuffer::new(&[("depth", Format::Depth)]) }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        lamps: &[ShadedLamp],
        casters: &[Vec<Draw>],
        resources: &mut Resources,
    ) -> Result<Option<&Texture>> {
        if lamps.is_empty() {
            return Ok(None);
        }
        let (tiles, side) = tiling(frame.settings.quality);
        let mut canvas = self.map.canvas(frame.gpu, UVec2::new(tiles as u32 * side, side))?;
        canvas.clear_depth();
        for (tile, (lamp, casters)) in (0..).zip(lamps.iter().zip(casters)) {
            let state =
                DrawState { viewport: Some((UVec2::X * tile * side, UVec2::splat(side))), ..DrawState::default() };
            shadow::cast(frame, casters, lamp.projection(frame.view.camera.eye), state, resources, &mut canvas)?;
        }
        drop(canvas);
        frame.lap("lamp shadows");
        Ok(Some(self.map.texture(0)))
    }
}
