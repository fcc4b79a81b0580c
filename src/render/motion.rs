//! Writes how far each pixel's surface has moved since the last frame, by drawing a box round each mover.

use super::Frame;
use super::clusters::table_uniforms;
use super::gbuffer::GBuffer;
use crate::error::Result;
use crate::geom::Bounds3;
use crate::gpu::{DrawState, Shapes, Texture};
use crate::scene::Mover;
use foldhash::HashMap;
use glam::{DVec3, Vec4};

/// What stands out of a mover's box, such as a mirror or a swinging arm.
const MARGIN_M: DVec3 = DVec3::new(0.25, 0.2, 0.15);

#[derive(Default)]
pub struct MotionPass {
    last: HashMap<u64, Mover>,
}

impl MotionPass {
    pub fn draw(&mut self, frame: &Frame, gbuffer: &mut GBuffer) -> Result<()> {
        if !frame.is_temporal() {
            self.last.clear();
            return Ok(());
        }
        let (eye, movers) = (frame.view.camera.eye, &frame.scene.movers);
        let mut table: Vec<Vec4> = Vec::new();
        for mover in movers {
            if let Some(last) = self.last.get(&mover.id).filter(|&last| last != mover && may_show(mover, frame)) {
                table.extend(entries(mover, last, eye));
            }
        }
        self.last = movers.iter().map(|mover| (mover.id, *mover)).collect();

        let (mut canvas, depth) = gbuffer.motion_canvas(frame.gpu)?;
        if !table.is_empty() {
            let (boxes, table) = (table.len() / 4, Texture::table(frame.gpu, &table)?);
            let uniforms = frame.view.uniforms().and(&depth).and(&table_uniforms(&table));
            let program = frame.programs.get(frame.gpu, &["motion.vert", "motion.frag"], &[])?;
            let state = DrawState { hides_back_faces: true, ..DrawState::default() };
            canvas.generate(Shapes::Triangles(12 * boxes), &program, &uniforms, state)?;
        }
        frame.lap("motion");
        Ok(())
    }
}

fn may_show(mover: &Mover, frame: &Frame) -> bool {
    let reach = (0.5 * mover.size + MARGIN_M).truncate().length();
    let [min, max] = [DVec3::new(-reach, -reach, 0.0), DVec3::new(reach, reach, mover.size.z + MARGIN_M.z)];
    let bounds = Bounds3 { min: mover.foot + min, max: mover.foot + max };
    frame.frustum.may_see(bounds) && !frame.skyline.as_ref().is_some_and(|skyline| skyline.hides(bounds))
}

/// Its foot, its half length and width and its height, its last foot, and both headings.
fn entries(mover: &Mover, last: &Mover, eye: DVec3) -> [Vec4; 4] {
    let reach = mover.size * DVec3::new(0.5, 0.5, 1.0) + MARGIN_M;
    let [foot, reach, last_foot] = [mover.foot - eye, reach, last.foot - eye].map(|it| it.as_vec3().extend(0.0));
    [foot, reach, last_foot, Vec4::from((mover.heading.as_vec2(), last.heading.as_vec2()))]
}
