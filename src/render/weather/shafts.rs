//! Adds the light that fog and rain scatter to the eye: shafts of sun and moon, and cones under lamps. It is found at a
//! small size, smoothed, and enlarged.

use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Shapes, Texture};
use crate::render::beam::Beam;
use crate::render::clusters::table_uniforms;
use crate::render::{Frame, Quality, Shading};
use crate::scene::Draw;
use glam::{Vec3, Vec4};

/// On `low` and above it: a texel's width in pixels, and how many of the nearest lamps light the air.
const PIXELS_PER_TEXEL: [u32; 2] = [5, 3];
const MOST_LAMPS: [usize; 2] = [24, 48];
/// Beyond this, the air that a lamp lights is too faint to show.
const WIDEST_CONE_M: f64 = 14.0;
/// Near a lamp, rain and snow scatter as a fog of this density does, for each metre.
const SPRAY: f32 = 0.003;
const NO_WATER_M: f64 = -1e6;

pub struct ShaftPass {
    noisy: Framebuffer,
    smooth: Framebuffer,
}

impl ShaftPass {
    pub fn new() -> Self {
        Self { noisy: Framebuffer::single(Format::Hdr), smooth: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(&mut self, frame: &Frame, water: &[&Draw], shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
        let (fog, eye) = (frame.atmosphere.fog, frame.view.camera.eye);
        if fog.density == 0.0 || frame.scene.surroundings.submersion(eye).is_some() {
            return Ok(());
        }
        let is_fine = frame.settings.quality > Quality::Low;
        let cones = cones(frame, MOST_LAMPS[usize::from(is_fine)]);
        // Those in rain and snow are too faint to be worth their cost on `low`.
        if fog.thickness == 0.0 && (cones.is_empty() || !is_fine) {
            return Ok(());
        }
        let size = frame.view.size / PIXELS_PER_TEXEL[usize::from(is_fine)] + 1;
        let levels = water.iter().map(|draw| draw.bounds.max.z - eye.z).filter(|&level| level < 0.0);
        let uniforms = (frame.uniforms().and(&shading.gbuffer.uniforms()))
            .with("air_size", size.as_vec2())
            .with("air_density", fog.density)
            .with("air_thickness", fog.thickness)
            .with("air_floor", levels.min_by(f64::total_cmp).unwrap_or(NO_WATER_M) as f32);
        let shadows = shading.shadows.map(|shadows| shadows.uniforms(eye));
        let shared = [(true, "FOG"), (is_fine, "FINE")];

        let own = [(fog.thickness > 0.0, "THICK"), (shadows.is_some(), "SHADOWS")];
        let mut canvas = self.noisy.canvas(frame.gpu, size)?;
        let program = frame.program("shafts.frag", &[&shared[..], &own].concat())?;
        canvas.fill(&program, &shadows.unwrap_or_default().and(&uniforms))?;
        if !cones.is_empty() {
            let switches = [&shared[..], &[(true, "SPREAD_BEAMS")]].concat();
            let program = frame.programs.get(frame.gpu, &["cones.vert", "cones.frag"], &switches)?;
            let (shapes, table) =
                (Shapes::Triangles(2 * cones.len()), Texture::table(frame.gpu, cones.as_flattened())?);
            canvas.generate(shapes, &program, &table_uniforms(&table).and(&uniforms), DrawState::BLENDED)?;
        }
        drop(canvas);

        let noisy = uniforms.clone().with_texture("air", self.noisy.texture(0), Filter::Nearest);
        self.smooth.canvas(frame.gpu, size)?.fill(&*frame.program("air.frag", &[])?, &noisy)?;
        let smooth = uniforms.with_texture("air", self.smooth.texture(0), Filter::Nearest);
        let enlarge = frame.program("air.frag", &[(true, "ENLARGE")])?;
        lit.canvas(frame.gpu, frame.view.size)?.fill_with(&enlarge, &smooth, DrawState::BLENDED)?;
        frame.lap("shafts");
        Ok(())
    }
}

/// For `cones.vert`, nearest first. The last quarter of them fade out.
fn cones(frame: &Frame, most: usize) -> Vec<[Vec4; 4]> {
    let (camera, conditions) = (frame.view.camera, frame.conditions);
    let density = frame.atmosphere.fog.density + SPRAY * (conditions.rain + conditions.snowfall);
    let frustum = camera.frustum(frame.view.aspect());
    let lights = frame.torch.iter().chain(&frame.list.lights);
    let beams = lights.filter_map(|light| Beam::of(light, frame.view.hour, frame.atmosphere.night));
    let balls = beams.map(|beam| (beam, (beam.at + beam.toward * ahead(&beam), beam.range.min(WIDEST_CONE_M))));
    let seen = balls.filter(|&(beam, (centre, radius))| beam.range > 0.0 && frustum.may_see_ball(centre, radius));
    let entries = |(rank, (beam, (centre, radius))): (usize, (Beam, (glam::DVec3, f64)))| {
        let ([place, light, cone], fade) =
            (beam.entries(camera.eye), (4.0 * (1.0 - rank as f32 / most as f32)).min(1.0));
        [(centre - camera.eye).extend(radius).as_vec4(), place, light * Vec3::splat(density * fade).extend(1.0), cone]
    };
    seen.take(most).enumerate().map(entries).collect()
}

/// How far before a spot light the middle of its lit air lies.
fn ahead(beam: &Beam) -> f64 {
    beam.half_angle.map_or(0.0, |half| 0.7 * half.cos().max(0.0) * beam.range.min(WIDEST_CONE_M))
}
