//! What the scene's occluders hide from the eye, worked out on the processor so that nothing waits for the device.
//!
//! It is a coarse picture from a level camera, in which a wall's sides are upright. Each column is a bit for each row,
//! set where a wall covers the whole cell. There is one such picture for each of a series of distances.

use super::Sightlines;
use crate::geom::{Bounds3, Point, ring};
use crate::render::view::{NEAR_M, View};
use crate::scene::Occluder;
use glam::{DVec2, DVec3, UVec2};

const COLUMNS: usize = 512;
const ROWS: f64 = 127.0;
/// Four to each doubling of the distance, from `NEAREST_M` to 2 km.
const SHELLS: usize = 36;
const NEAREST_M: f64 = 4.0;
/// Covers the rounding of vertices.
const MARGIN_M: f64 = 0.05;
/// Covers the share of its distance by which `voxel.vert` grows a face.
const GROWTH: f64 = 1.2e-4;
/// A view whose corners point more steeply up or down than this slope does not fit a level picture.
const STEEPEST: f64 = 8.0;

/// From the air, walls whose tops are farther below the eye hide too little to be worth their time.
const DEEPEST_TOP_M: f64 = 60.0;

type Columns = [u128; COLUMNS];

pub struct Skyline {
    eye: DVec3,
    /// Level, and of length 1.
    ahead: Point,
    /// A point's cell is its offsets right and up over its distance ahead, less `corner`, times `scale`.
    corner: DVec2,
    scale: DVec2,
    /// For each shell, what is covered by the walls within it.
    covered: Vec<Columns>,
}

/// The shell that a distance lies in, from a float's exponent and the two bits after it.
fn shell(distance: f64) -> usize {
    (distance.to_bits() >> 50).saturating_sub(NEAREST_M.to_bits() >> 50) as usize
}

/// The bits from `first` up to `end`, which are less than 128.
fn rows(first: u32, end: u32) -> u128 {
    ((1 << end) - 1) & !((1 << first) - 1)
}

impl Skyline {
    /// Each occluder comes with the offset of its node. There is no skyline where nothing can be hidden.
    pub fn new(view: &View, occluders: &[(&Occluder, DVec3)], sightlines: &Sightlines) -> Option<Self> {
        let (camera, half) = (view.camera, view.half_extent());
        let ahead = camera.forward.truncate().try_normalize().filter(|_| !occluders.is_empty())?;
        let mut skyline = Self { eye: camera.eye, ahead, corner: DVec2::ZERO, scale: DVec2::ONE, covered: Vec::new() };
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for corner in [half, -half, half.with_x(-half.x), half.with_y(-half.y)] {
            let ray = camera.axes() * corner.extend(1.0);
            let level = skyline.level(ray.truncate());
            let slopes = Some(DVec2::new(level.x, ray.z) / level.y).filter(|_| level.y * STEEPEST > ray.length())?;
            (low, high) = (low.min(slopes), high.max(slopes));
        }
        (skyline.corner, skyline.scale) = (low, DVec2::new(COLUMNS as f64, ROWS) / (high - low));
        skyline.covered = vec![[0; COLUMNS]; SHELLS];

        let lowest_top = camera.eye.z - DEEPEST_TOP_M;
        // The near plane cuts a hole in a wall that is closer than this.
        let clearance = NEAR_M * half.extend(1.0).length() + MARGIN_M;
        for &(occluder, offset) in occluders.iter().filter(|(it, offset)| it.heights()[1] + offset.z > lowest_top) {
            let exits = sightlines.exits(occluder.object);
            let holes = if exits.is_empty() { &[0; COLUMNS] } else { &skyline.cells_under(exits) };
            skyline.add(occluder, camera.eye - offset, clearance, holes);
        }
        for i in 1..SHELLS {
            let (nearer, farther) = skyline.covered.split_at_mut(i);
            farther[0].iter_mut().zip(&nearer[i - 1]).for_each(|(own, inner)| *own |= inner);
        }
        Some(skyline)
    }

    /// Metres to the right, and ahead.
    fn level(&self, offset: Point) -> DVec2 {
        DVec2::new(offset.perp_dot(self.ahead), offset.dot(self.ahead))
    }

    /// All the cells that any of these faces may touch.
    fn cells_under(&self, faces: &[Vec<DVec3>]) -> Columns {
        let mut cells = [0; COLUMNS];
        for face in faces {
            let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
            for offset in face.iter().map(|&corner| corner - self.eye) {
                let level = self.level(offset.truncate());
                let slopes = DVec2::new(level.x, offset.z) / level.y.max(1e-9);
                (low, high) = (low.min(slopes), high.max(slopes));
            }
            let [first, end] = self.cells_between(low, high);
            cells[first.x as usize..end.x as usize].iter_mut().for_each(|column| *column |= rows(first.y, end.y));
        }
        cells
    }

    /// The first and the past-the-last cell between two pairs of slopes.
    fn cells_between(&self, low: DVec2, high: DVec2) -> [UVec2; 2] {
        let cell = |slopes: DVec2| (slopes - self.corner) * self.scale;
        [cell(low), cell(high) + 1.0].map(|cell| cell.min(DVec2::new(COLUMNS as f64, ROWS)).as_uvec2())
    }

    fn add(&mut self, occluder: &Occluder, eye: DVec3, clearance: f64, holes: &Columns) {
        let (outline, feet) = (occluder.outline(), eye.truncate());
        let reach = occluder.bounds().grown(clearance);
        if reach.contains(feet)
            && (ring::contains(outline, feet) || ring::closest(outline, feet).distance(feet) < clearance)
        {
            return;
        }
        let [bottom, top] = occluder.heights();
        let heights = [bottom + MARGIN_M - eye.z, top - MARGIN_M - eye.z];
        // Whatever reaches a back wall from its own height has met a front one. Back walls cover the joints in those.
        let has_back_walls = heights[0] < 0.0 && 0.0 < heights[1];
        for (a, b) in ring::edges(outline) {
            let (a, b) = (self.level(a - feet), self.level(b - feet));
            if a.perp_dot(b) < 0.0 {
                self.cover(a, b, heights, holes);
            } else if has_back_walls {
                self.cover(b, a, heights, holes);
            }
        }
    }

    /// A wall from left to right, between two heights above the eye.
    fn cover(&mut self, left: DVec2, right: DVec2, [bottom, top]: [f64; 2], holes: &Columns) {
        if left.y.max(right.y) <= MARGIN_M {
            return;
        }
        // Each end as a column and 1 over its distance, which is linear across the columns.
        let end = |end: DVec2, other: DVec2| {
            let end = if end.y < MARGIN_M { end.lerp(other, (MARGIN_M - end.y) / (other.y - end.y)) } else { end };
            ((end.x / end.y - self.corner.x) * self.scale.x, 1.0 / end.y)
        };
        let (left, right) = (end(left, right), end(right, left));
        let (first, last) = ((left.0 + 1.05) as usize, ((right.0 - 0.05) as usize).min(COLUMNS));
        let step = (right.1 - left.1) / (right.0 - left.0);
        for column in first..last {
            let farthest = left.1 + (column as f64 - left.0) * step + step.min(0.0);
            let nearest = farthest + step.abs();
            let row = |slope: f64| ((slope - self.corner.y) * self.scale.y).min(ROWS);
            let lowest = (row((bottom * nearest).max(bottom * farthest)) + 1.0).min(ROWS);
            let highest = row((top * nearest).min(top * farthest));
            if let Some(covered) = self.covered.get_mut(shell(1.0 / farthest) + 1) {
                covered[column] |= rows(lowest as u32, highest as u32) & !holes[column];
            }
        }
    }

    /// True only if none of the box can show.
    pub fn hides(&self, bounds: Bounds3) -> bool {
        let (centre, half) = ((bounds.min + bounds.max) / 2.0 - self.eye, (bounds.max - bounds.min) / 2.0 + MARGIN_M);
        let half = half + GROWTH * (centre.abs() + half).element_sum();
        let (level, turn) = (self.level(centre.truncate()), self.ahead.abs());
        let depth = half.truncate().dot(turn);
        let (near, far) = (level.y - depth, level.y + depth);
        if near < NEAREST_M {
            return false;
        }
        let (middle, reach) = (DVec2::new(level.x, centre.z), DVec2::new(half.x * turn.y + half.y * turn.x, half.z));
        let (low, high) = (middle - reach, middle + reach);
        let [first, end] = self.cells_between((low / near).min(low / far), (high / near).max(high / far));
        let (columns, wanted) = (&self.covered[shell(near).min(SHELLS - 1)], rows(first.y, end.y));
        columns[first.x as usize..end.x as usize].iter().all(|covered| covered & wanted == wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Quality, Settings};
    use crate::scene::{Camera, Scene};

    /// Two houses in a terrace, 20 m north of the origin and 10 m high.
    fn hides(eye: DVec3, centre: DVec3) -> bool {
        let house =
            |east| Occluder::new(ring::rectangle(Point::new(east, 25.0), Point::splat(10.0), Point::X), [0.0, 10.0]);
        let (houses, camera) = ([house(-3.0), house(7.0)], Camera::looking_at(eye, eye + DVec3::Y));
        let view = View::new(&camera, &Settings::new((160, 90).into(), Quality::Low), &Default::default(), 0.0);
        let sightlines = Sightlines::of_camera(&Scene::default(), &camera, view.aspect());
        let skyline = Skyline::new(&view, &houses.each_ref().map(|house| (house, DVec3::ZERO)), &sightlines).unwrap();
        skyline.hides(Bounds3 { min: centre - 2.0, max: centre + 2.0 })
    }

    #[test]
    fn a_terrace_hides_what_is_behind_its_joint_and_nothing_around_it() {
        let eye = DVec3::Z * 2.0;
        assert!(hides(eye, DVec3::new(6.0, 60.0, 3.0)));
        for seen in [(0.0, 15.0, 3.0), (6.0, 60.0, 26.0), (-23.0, 60.0, 3.0), (6.0, 60.0, -6.0)] {
            assert!(!hides(eye, seen.into()), "{seen:?}");
        }
    }

    #[test]
    fn nothing_is_hidden_from_inside_a_house_or_hard_against_it() {
        for north in [22.0, 19.95] {
            assert!(!hides(DVec3::new(-3.0, north, 2.0), DVec3::new(-3.0, 60.0, 3.0)));
        }
    }
}
