//! Has the device pose and shade every triangle that rays may meet, so that they find what the rasteriser draws,
//! whatever the material and its vertex shader.

use super::atlas::{self, Tile};
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use crate::mesh::{Instance, Stage};
use crate::render::resources::{Brush, Resources, Technique};
use crate::render::weather::{Shelter, draw_exposed};
use crate::render::{Frame, geometry, room};
use crate::scene::{Camera, Draw, Frustum};
use glam::{DMat4, DVec3, UVec2, Vec3, Vec4, Vec4Swizzles};

/// The rest, which are the farthest instances, are left out.
const MOST_TRIANGLES: usize = 3_000_000;
/// So is an instance whose size is less than this share of its distance, if it shows and if it does not.
const LEAST_RADIANS: [f64; 2] = [0.003, 0.07];
/// `shaders/still_corners.geom` has it too.
const ROW: u32 = 1024;

/// One entry for each triangle, but for the texels.
pub struct Capture {
    /// Relative to the eye, and anticlockwise from outside.
    pub triangles: Vec<[Vec3; 3]>,
    pub is_cutout: Vec<bool>,
    pub tiles: Vec<Tile>,
    /// The two outputs of `shaders/still_atlas.frag`, from the bottom row up.
    pub texels: Vec<[[u8; 4]; 2]>,
}

impl Capture {
    pub fn new(frame: &Frame, shelter: Option<Shelter>, resources: &mut Resources) -> Result<Self> {
        let draws = choose(frame);
        let kinds = draws.iter().map(|draw| (draw.drawable.material.stage == Stage::Cutout, draw.triangles()));
        let is_cutout: Vec<bool> = kinds.flat_map(|(kind, count)| std::iter::repeat_n(kind, count)).collect();

        let mut target = Framebuffer::new(&["first", "second", "third"].map(|name| (name, Format::Floats)));
        let size = UVec2::new(ROW, is_cutout.len() as u32 / ROW + 1);
        let technique = Technique { geometry: Some("still_corners.geom"), ..Technique::new("still_corners.frag") };
        let uniforms = Uniforms::default().with("target_size", size.as_vec2());
        let mut canvas = target.canvas(frame.gpu, size)?;
        for (draw, brush) in with_brushes(frame, &draws, technique, &uniforms) {
            resources.draw(&mut canvas, draw, &brush, DrawState::default())?;
        }
        drop(canvas);
        let mut triangles = vec![[Vec3::ZERO; 3]; is_cutout.len()];
        for corner in 0..3 {
            for (triangle, place) in triangles.iter_mut().zip(target.texture(corner).read_floats()?) {
                triangle[corner] = if place.is_finite() { place.xyz() } else { Vec3::ZERO };
            }
        }

        let (tiles, size) = atlas::lay_out(&triangles, &is_cutout);
        let table = Texture::table(frame.gpu, &tiles.iter().map(|tile| tile.entry()).collect::<Vec<Vec4>>())?;
        target = Framebuffer::new(&[("atlas_albedo", Format::Bytes), ("atlas_light", Format::Bytes)]);
        target.clear(frame.gpu, size, &[0, 0])?;
        let technique = Technique { geometry: Some("still_atlas.geom"), ..Technique::new("still_atlas.frag") };
        let uniforms = Uniforms::default().with("target_size", size.as_vec2()).with_texture(
            "atlas_tiles",
            &table,
            Filter::Nearest,
        );
        let (mut canvas, state) = (target.canvas(frame.gpu, size)?, DrawState::default());
        for (draw, brush) in with_brushes(frame, &draws, technique, &uniforms) {
            match &draw.drawable.room_light {
                Some(room) => room::draw(frame, room, draw, &brush, resources, &mut canvas, state)?,
                None => draw_exposed(frame, shelter, &[draw], &brush, |_| state, resources, &mut canvas)?,
            }
        }
        drop(canvas);
        let mut texels = vec![[[0; 4]; 2]; size.element_product() as usize];
        for output in 0..2 {
            let picture = target.texture(output).read()?;
            texels.iter_mut().zip(picture.rows().rev().flatten()).for_each(|(texel, read)| texel[output] = read.0);
        }
        Ok(Self { triangles, is_cutout, tiles, texels })
    }
}

/// What casts a shadow, all round the eye and at the frame's own levels of detail. Each instance's label is its number.
fn choose<'a>(frame: &Frame<'a>) -> Vec<Draw<'a>> {
    let (eye, may_see) = (frame.view.camera.eye, frame.visibility());
    let mut draws = frame.scene.draws(frame.sight(Frustum::everything(), 1.0));
    draws.retain(|draw| draw.drawable.casts());
    for draw in &mut draws {
        let Some(all) = draw.instances() else { continue };
        let own = draw.drawable.mesh.bounds();
        let matters = |instance: &&Instance| {
            let bounds = own.transformed(&(draw.to_world * instance.transform()));
            let (size, distance) = (bounds.max.distance(bounds.min), bounds.distance_to(eye));
            size > distance * LEAST_RADIANS[1] || size > distance * LEAST_RADIANS[0] && may_see(draw, bounds)
        };
        draw.chosen = Some(all.iter().filter(matters).zip(0..).map(|(it, label)| Instance { label, ..*it }).collect());
    }
    draws.sort_by_key(|draw| (draw.chosen.is_some(), draw.distance.to_bits()));
    let mut count = 0;
    draws.retain(|draw| {
        count += draw.triangles();
        draw.triangles() > 0 && count <= MOST_TRIANGLES
    });
    draws
}

/// For `shaders/lib/still_triangle.glsl`.
fn with_brushes<'a>(
    frame: &'a Frame,
    draws: &'a [Draw],
    technique: Technique,
    uniforms: &Uniforms<'a>,
) -> impl Iterator<Item = (&'a Draw<'a>, Brush<'a>)> {
    let technique = technique.switching(&geometry::detail_switches(frame)).defining(true, "LABELS");
    // Of the projection, a vertex shader can use only the way that it looks.
    let from_the_sun = Camera::looking_at(DVec3::ZERO, frame.atmosphere.key_direction).axes().transpose();
    let uniforms = frame.view.uniforms_through(DMat4::from_mat3(from_the_sun)).and(uniforms);
    let mut first = 0;
    draws.iter().map(move |draw| {
        let stride = if draw.chosen.is_some() { draw.drawable.mesh.triangles() } else { 0 };
        // It may turn cards to the eye, and those would cast no shadow with the sun to one side.
        let has_own_vertex_shader = draw.drawable.material.vertex_shader.is_some();
        let brush = Brush {
            technique: technique.defining(has_own_vertex_shader, "SUN_SHADOW"),
            uniforms: uniforms.clone().with("first_triangle", first as i32).with("instance_stride", stride as i32),
            eye: frame.view.camera.eye,
        };
        first += draw.triangles();
        (draw, brush)
    })
}
