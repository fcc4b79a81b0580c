//! Blends a horizontal reference grid over the lit picture.

use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Canvas, DrawState};

const WIDEST_SPACING_M: f64 = 100.0;

pub fn draw(frame: &Frame, shading: &Shading, canvas: &mut Canvas) -> Result<()> {
    let eye = frame.view.camera.eye.truncate() % WIDEST_SPACING_M;
    let uniforms = shading.with_depth(frame.uniforms()).with("grid_eye", eye.as_vec2());
    canvas.fill_with(&*frame.program("grid.frag", &[(frame.is_developed, "DEVELOPED")])?, &uniforms, DrawState::BLENDED)
}
