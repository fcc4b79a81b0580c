//! The part of a smooth tile that is a height field, as a right-triangulated irregular network (Evans et al., 2001).

use super::{CORNERS, Corner, CornerSet, SmoothMesher};
use glam::{USizeVec2, Vec4};

const LAST: usize = CORNERS - 1;
/// A corner is left out if that changes nothing by more than these. The height is a share of a column's width.
const HEIGHT_TOLERANCE: f32 = 0.025;
const NORMAL_TOLERANCE: f32 = 0.045;
const COLOUR_TOLERANCE: f32 = 4.0;
const SHARE_TOLERANCE: f32 = 0.1;

impl SmoothMesher<'_> {
    /// Covers each column that has no opened corner. The tile's edges keep every corner, as do those in `exact`.
    pub fn add_height_field(&mut self, exact: &CornerSet) {
        let kept = self.kept_corners(exact);
        let [south_west, south_east, north_west, north_east] =
            [(0, 0), (LAST, 0), (0, LAST), (LAST, LAST)].map(USizeVec2::from);
        self.add_triangle([north_east, south_west, south_east], &kept);
        self.add_triangle([south_west, north_east, north_west], &kept);
    }

    /// Hangs a wall from the tile's edges, which hides the crack between it and a tile of another level.
    pub fn add_skirt(&mut self, depth_m: f64) {
        let drop = (depth_m / self.voxel_size.x) as f32;
        let south = (0..LAST).map(|x| (x, 0));
        let east = (0..LAST).map(|y| (LAST, y));
        let north = (1..=LAST).rev().map(|x| (x, LAST));
        let west = (0..=LAST).rev().map(|y| (0, y));
        let mut previous = None;
        for (x, y) in south.chain(east).chain(north).chain(west) {
            if self.is_opened(x, y) {
                previous = None;
                continue;
            }
            let (top, hem) = (self.corner_vertex(x, y), self.vertices.len() as u32);
            self.vertices.push(self.vertices[top as usize]);
            // An export turns a triangle to face as its normals do.
            let outward = [x, y].map(|it| 127 * (i8::from(it == LAST) - i8::from(it == 0)));
            self.vertices[hem as usize].normal = [outward[0], outward[1], 0, 0];
            self.vertices[hem as usize].position[2] -= drop;
            if let Some((last_top, last_hem)) = previous.replace((top, hem)) {
                self.indices.extend([last_hem, hem, top, last_hem, top, last_top]);
            }
        }
    }

    /// From the finest level up: a corner stays if it is far from the middle of the edge that it splits, or if one
    /// that depends on it stays.
    fn kept_corners(&self, exact: &CornerSet) -> Vec<bool> {
        let mut kept = vec![true; CORNERS * CORNERS];
        for y in 1..LAST {
            let opened = self.opened[y - 1] | self.opened[y] | self.opened[y + 1];
            let row = exact[y] | opened | opened << 1 | opened >> 1;
            (1..LAST).for_each(|x| kept[y * CORNERS + x] = row >> x & 1 == 1);
        }
        let measures: Vec<[Vec4; 2]> = self.corners.iter().map(Corner::in_tolerances).collect();
        let strays = |i: usize, stride: usize| {
            let error = |half: usize| {
                ((measures[i - stride][half] + measures[i + stride][half]) * 0.5 - measures[i][half]).abs()
            };
            error(0).max(error(1)).cmpgt(Vec4::ONE).any()
        };
        for step in (0..LAST.ilog2()).map(|level| 1 << level) {
            let (odd, even) = ((step..LAST).step_by(2 * step), (2 * step..LAST).step_by(2 * step));
            let (rising, falling) = (step * (CORNERS + 1), step * (CORNERS - 1));
            for a in odd.clone() {
                for b in even.clone() {
                    for (i, stride) in [(b * CORNERS + a, step), (a * CORNERS + b, step * CORNERS)] {
                        let is_needed =
                            step > 1 && [rising / 2, falling / 2].iter().any(|it| kept[i - it] || kept[i + it]);
                        kept[i] = kept[i] || is_needed || strays(i, stride);
                    }
                }
            }
            for y in odd.clone() {
                for x in odd.clone() {
                    let (i, is_rising) = (y * CORNERS + x, (x ^ y) & (2 * step) == 0);
                    let is_needed = [step, step * CORNERS].iter().any(|it| kept[i - it] || kept[i + it]);
                    kept[i] = kept[i] || is_needed || strays(i, if is_rising { rising } else { falling });
                }
            }
        }
        kept
    }

    /// The corners are anticlockwise, and the first two are the ends of the long side.
    fn add_triangle(&mut self, [a, b, apex]: [USizeVec2; 3], kept: &[bool]) {
        let (middle, is_half_a_column) = ((a + b) / 2, a.x.abs_diff(b.x) == 1);
        if !is_half_a_column && kept[middle.y * CORNERS + middle.x] {
            self.add_triangle([apex, a, middle], kept);
            self.add_triangle([b, apex, middle], kept);
            return;
        }
        if is_half_a_column && (self.opened[middle.y] | self.opened[middle.y + 1]) >> middle.x & 3 != 0 {
            return;
        }
        let triangle = [a, b, apex].map(|corner| self.corner_vertex(corner.x, corner.y));
        self.indices.extend(triangle);
    }
}

impl Corner {
    fn in_tolerances(&self) -> [Vec4; 2] {
        let normal = self.normal.truncate() / NORMAL_TOLERANCE;
        [
            (self.paint.soil / COLOUR_TOLERANCE).extend(self.height / HEIGHT_TOLERANCE),
            Vec4::new(normal.x, normal.y, self.paint.rock / SHARE_TOLERANCE, self.paint.sand / SHARE_TOLERANCE),
        ]
    }
}
