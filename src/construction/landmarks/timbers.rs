//! The timber frames of landmarks in a half-timbered town. They lie behind the windows, which hide what they cross.

use super::mason::Mason;
use crate::city::landmark::Part;
use crate::geom::{Bounds, Point, convex, ring};
use crate::shell::landmark::Face;

const INFILL_OUT_M: f64 = 0.012;
const TIMBER_OUT_M: f64 = 0.025;
const POST_M: f64 = 0.28;
const BRACE_M: f64 = 0.17;
/// From the foot of a storey to the rail under its windows.
const RAIL_M: f64 = 0.8;
/// From the middle of a bay to the stud beside its window, as a share of the bay.
const STUD: f64 = 0.27;
/// A building of one storey is framed from this height.
const SILL_M: f64 = 0.85;

fn timber(from: Point, to: Point, width: f64) -> Vec<Point> {
    ring::rectangle(from.midpoint(to), Point::new(from.distance(to), width), (to - from).normalize())
}

impl Mason<'_> {
    /// Frames the storeys of a box that are above its stone ground floor, if the landmark is timbered.
    pub fn timber_frame(&mut self, part: &Part, spacing: f64) {
        if !self.palette.is_timbered {
            return;
        }
        let storey = self.design.storey;
        for floor in (u32::from(part.floors > 1)..part.floors).map(f64::from) {
            for face in Face::of(part) {
                self.frame_storey(face, spacing, [(floor * storey).max(SILL_M), (floor + 1.0) * storey]);
            }
        }
    }

    fn frame_storey(&mut self, face: Face, spacing: f64, [foot, top]: [f64; 2]) {
        let (half, rail, (middles, bay)) = (face.length / 2.0, foot + RAIL_M, face.bays(spacing));
        let wall = Bounds { min: Point::new(-half, foot), max: Point::new(half, top) }.corners();
        self.panel(face, &wall, INFILL_OUT_M, self.palette.infill);
        let level = |height: f64, width: f64| timber(Point::new(-half, height), Point::new(half, height), width);
        let upright = |right: f64, width: f64| timber(Point::new(right, foot), Point::new(right, top), width);
        let mut timbers = vec![level(foot + POST_M / 2.0, POST_M), level(rail, BRACE_M), upright(half, 2.0 * POST_M)];
        timbers.push(upright(-half, 2.0 * POST_M));
        let waist = rail.midpoint(top);
        for middle in middles {
            timbers.push(upright(middle - bay / 2.0, POST_M));
            for side in [-1.0, 1.0] {
                let (stud, post) = (middle + side * STUD * bay, middle + side * bay / 2.0);
                timbers.push(upright(stud, BRACE_M));
                if !self.is_far() {
                    let braces =
                        [[(stud, rail), (post, waist)], [(post, waist), (stud, top)], [(stud, foot), (middle, rail)]];
                    timbers.extend(braces.map(|[from, to]| timber(from.into(), to.into(), BRACE_M)));
                }
            }
        }
        self.lay_timbers(face, &timbers, &wall);
    }

    /// Studs and collars in a gable's triangle.
    pub fn frame_gable(&mut self, face: Face, triangle: &[Point]) {
        const SPACING_M: Point = Point::new(1.0, 1.5);
        if !self.palette.is_timbered || self.is_far() {
            return;
        }
        let Bounds { min, max } = Bounds::of(triangle);
        let studs = face.bays(SPACING_M.x).0.into_iter().map(|right| [min.with_x(right), max.with_x(right)]);
        let collars = (0..((max.y - min.y) / SPACING_M.y).ceil() as u32).map(|i| min.y + SPACING_M.y * f64::from(i));
        let lines = studs.chain(collars.map(|height| [min.with_y(height), max.with_y(height)]));
        let timbers: Vec<Vec<Point>> = lines.map(|[from, to]| timber(from, to, BRACE_M)).collect();
        self.lay_timbers(face, &timbers, triangle);
    }

    fn lay_timbers(&mut self, face: Face, timbers: &[Vec<Point>], within: &[Point]) {
        for timber in timbers {
            self.panel(face, &convex::common(timber, within), TIMBER_OUT_M, self.palette.trim);
        }
    }
}
