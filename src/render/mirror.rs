//! What level water reflects: the scene again, from an eye as far under the surface as ours is above. Only a still
//! has it at more than half size.

use super::culling::PatchCache;
use super::outlook::Outlook;
use super::resources::Resources;
use super::side_view::{Aside, SideView, Unlit};
use super::view::View;
use super::weather::Shelter;
use super::{Frame, Shading, visible};
use crate::error::Result;
use crate::geom::{Bounds, Bounds3};
use crate::gpu::Texture;
use crate::mesh::Stage;
use crate::scene::{Camera, Draw, Frustum};
use glam::{DVec2, DVec3, UVec2, Vec2};
use std::collections::BTreeMap;

/// Ripples hide what is lost with this share of the detail distance.
const DETAIL: f64 = 0.25;

/// `water.frag` mirrors the picture within this height of its level.
const LEVEL_TOLERANCE_M: f64 = 0.6;
/// How far ripples move a reflection sideways and up, 1 m ahead of the eye.
const RIPPLE_SHIFT_M: DVec2 = DVec2::new(0.08, 0.16);
/// Water is looked for in squares that are at most this share of their distance wide, down to the least width.
const SQUARE_SHARE: f64 = 0.25;
const LEAST_SQUARE_M: f64 = 2.0;

pub struct MirrorPass {
    below: SideView,
}

/// Upside down.
pub struct Reflection<'a> {
    pub picture: &'a Texture,
    pub level: f64,
}

impl MirrorPass {
    pub fn new() -> Self {
        Self { below: SideView::new() }
    }

    pub fn draw_surfaces<'a>(
        &mut self,
        frame: &Frame<'a>,
        mirrored: Option<Aside<'a>>,
        shelter: Option<Shelter>,
        resources: &mut Resources,
    ) -> Result<Option<Unlit<'a>>> {
        let Some(aside) = mirrored else { return Ok(None) };
        let unlit = self.below.draw_surfaces(frame, aside, shelter, resources)?;
        frame.lap("mirror");
        Ok(Some(unlit))
    }

    pub fn draw_light(
        &mut self,
        frame: &Frame,
        unlit: Option<&Unlit>,
        shading: &Shading,
    ) -> Result<Option<Reflection<'_>>> {
        let Some(unlit) = unlit else { return Ok(None) };
        self.below.draw_light(unlit, shading)?;
        frame.lap("mirror");
        Ok(unlit.frame.view.floor.map(|level| Reflection { picture: self.below.lit.texture(0), level }))
    }
}

/// The view from under the water, cut down to what the water that shows can mirror. None if the frame mirrors no water.
pub fn below_water<'a>(frame: &Outlook<'a>, patches: Option<&PatchCache>) -> Option<Aside<'a>> {
    let water = &visible::blended(&frame.list.draws, frame, Stage::Water);
    let level = chief_level(frame, water)?;
    let Camera { eye, forward, fov, roll } = frame.view.camera;
    let camera = Camera { eye: eye.with_z(2.0 * level - eye.z), forward: forward.with_z(-forward.z), fov, roll: -roll };
    let mut view = View { camera, jitter: frame.view.jitter * Vec2::new(1.0, -1.0), floor: Some(level), ..frame.view };
    if !frame.settings.is_still() {
        (view.size, view.jitter) = ((view.size + 1) / 2, Vec2::ZERO);
    }
    let (frustum, slopes) = through(&shown_squares(frame, water, level), &view)?;
    view.scissor = Some(pixels_round(slopes, &view));
    Some(Aside::of(frame.aside(view, frustum.above(level), DETAIL), patches))
}

/// The corner and the size of the pixels that `water.frag` may read, for water that lies within these slopes.
fn pixels_round(slopes: Bounds, view: &View) -> (UVec2, UVec2) {
    let shift = ripple_shift(&view.camera);
    let [first, end] = [slopes.min - shift, slopes.max + shift]
        .map(|slope| (slope / view.half_extent() * 0.5 + 0.5) * view.size.as_dvec2());
    let [first, end] = [first - 2.0, end + 3.0].map(|pixel| pixel.as_uvec2().min(view.size));
    (first, end.saturating_sub(first))
}

/// Along the camera's own right and up.
fn ripple_shift(camera: &Camera) -> DVec2 {
    let turn = DVec2::from_angle(camera.roll.to_radians()).abs();
    RIPPLE_SHIFT_M * turn.x + DVec2::new(RIPPLE_SHIFT_M.y, RIPPLE_SHIFT_M.x) * turn.y
}

/// The parts of the water at a level that may show.
fn shown_squares(frame: &Outlook, water: &[&Draw], level: f64) -> Vec<Bounds3> {
    let (may_see, eye, mut shown) = (frame.visibility(), frame.view.camera.eye, Vec::new());
    for draw in water {
        let [low, high] = [-LEVEL_TOLERANCE_M, LEVEL_TOLERANCE_M].map(|rise| level + rise);
        let Bounds3 { min, max } = draw.bounds;
        let mut waiting = vec![Bounds3 { min: min.with_z(min.z.max(low)), max: max.with_z(max.z.min(high)) }];
        while let Some(square @ Bounds3 { min, max }) = waiting.pop() {
            if min.z > max.z || !may_see(draw, square) {
                continue;
            }
            let (size, middle) = ((max - min).truncate(), min.midpoint(max));
            if size.max_element() < LEAST_SQUARE_M.max(SQUARE_SHARE * square.distance_to(eye)) {
                shown.push(square);
            } else if size.x > size.y {
                waiting
                    .extend([Bounds3 { min, max: max.with_x(middle.x) }, Bounds3 { min: min.with_x(middle.x), max }]);
            } else {
                waiting
                    .extend([Bounds3 { min, max: max.with_y(middle.y) }, Bounds3 { min: min.with_y(middle.y), max }]);
            }
        }
    }
    shown
}

/// The part of a view that looks through any of the squares, and the slopes of its sides. None if there are none.
fn through(squares: &[Bounds3], view: &View) -> Option<(Frustum, Bounds)> {
    if squares.is_empty() {
        return None;
    }
    let (camera, axes) = (view.camera, view.camera.axes());
    let (mut slopes, mut nearest) = (Bounds { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY }, f64::INFINITY);
    for square in squares {
        let centre = axes.transpose() * (square.min.midpoint(square.max) - camera.eye);
        let reach = axes.transpose().abs() * (square.max - square.min) / 2.0;
        let (low, high) = (centre - reach, centre + reach);
        for ahead in [low.z, high.z].map(|ahead| ahead.max(1e-6)) {
            slopes =
                Bounds { min: slopes.min.min(low.truncate() / ahead), max: slopes.max.max(high.truncate() / ahead) };
        }
        nearest = nearest.min(low.z);
    }
    let (half, shift) = (view.half_extent(), ripple_shift(&camera));
    let (low, high) = ((slopes.min - shift).max(-half), (slopes.max + shift).min(half));
    let sides = [(1.0, 0.0, -low.x), (-1.0, 0.0, high.x), (0.0, 1.0, -low.y), (0.0, -1.0, high.y)];
    let behind_the_water = Frustum::everything().beyond(camera.eye + camera.forward * nearest.max(0.0), camera.forward);
    let normals = sides.map(|side| axes * DVec3::from(side).normalize());
    let frustum = normals.into_iter().fold(behind_the_water, |frustum, normal| frustum.beyond(camera.eye, normal));
    Some((frustum, Bounds { min: low, max: high }))
}

/// The level of the water that fills most of the view, if the frame mirrors any.
fn chief_level(frame: &Outlook, water: &[&Draw]) -> Option<f64> {
    if !frame.settings.has_mirror() || frame.settings.buffer.is_some() {
        return None;
    }
    let eye_height = frame.view.camera.eye.z;
    let mut sizes: BTreeMap<i64, f64> = BTreeMap::new();
    for draw in water.iter().filter(|draw| draw.bounds.max.z < eye_height) {
        let extent = draw.bounds.max - draw.bounds.min;
        *sizes.entry((draw.bounds.max.z * 100.0).round() as i64).or_default() +=
            extent.x * extent.y / (draw.distance + 20.0).powi(3);
    }
    sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(centimetres, _)| centimetres as f64 / 100.0)
}
