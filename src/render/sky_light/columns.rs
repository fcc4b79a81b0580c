//! Meshes flattened into a grid of columns, each 1 m wide: what stands on the ground, and what hangs over it.

use crate::mesh::Vertex;
use glam::{DAffine3, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};

/// Heights are stored up to this far above a base. `shaders/sky_light.frag` has it too.
pub const HEIGHT_RANGE_M: f32 = 1024.0;
/// A smaller triangle is trim, which shades next to nothing.
const LEAST_AREA_M2: f32 = 0.15;
/// A wall is at least this tall, and lends its colour to the columns this far behind it, where rays overshoot.
const LEAST_WALL_M: f32 = 2.0;
const WALL_DEPTHS_M: [f32; 4] = [0.3, 1.1, 2.0, 3.0];
/// With less room than this under it, a thing counts as standing on the ground.
const LEAST_HEADROOM_M: f32 = 1.8;
/// The share of a tree's height at which its crown is widest.
const CROWN_MIDDLE: f32 = 0.65;

#[derive(Clone, Copy)]
struct Column {
    /// The lowest and the highest face that looks up, and the lowest that looks down.
    floor: f32,
    top: f32,
    underside: f32,
    /// In sRGB: that of the largest wall beside it, or else of its top.
    colour: [u8; 3],
    wall_area: f32,
    is_foliage: bool,
}

impl Column {
    const EMPTY: Self =
        Self { floor: f32::MAX, top: f32::MIN, underside: f32::MAX, colour: [0; 3], wall_area: 0.0, is_foliage: false };

    fn add_top(&mut self, height: f32, colour: [u8; 3]) {
        self.floor = self.floor.min(height);
        if height > self.top {
            self.top = height;
            if self.wall_area == 0.0 {
                self.colour = colour;
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        if other.wall_area > self.wall_area || self.wall_area == 0.0 && other.top > self.top {
            (self.colour, self.wall_area) = (other.colour, other.wall_area);
        }
        self.floor = self.floor.min(other.floor);
        self.top = self.top.max(other.top);
        self.underside = self.underside.min(other.underside);
    }

    /// The ground, the bottom and the top of what hangs over it, and five bits of each colour under one for foliage.
    fn texel(&self, base: f32) -> [u16; 4] {
        let floor = if self.floor <= self.underside { self.floor } else { base };
        let heights = if self.underside < f32::MAX && self.underside > floor + LEAST_HEADROOM_M {
            [floor, self.underside, self.top.max(self.underside + 1.0)]
        } else {
            [self.top, f32::MAX, f32::MIN]
        };
        let [ground, bottom, top] =
            heights.map(|height| ((height - base) * (f32::from(u16::MAX) / HEIGHT_RANGE_M)) as u16);
        let [red, green, blue] = self.colour.map(|byte| u16::from(byte >> 3));
        [ground, bottom, top, u16::from(self.is_foliage) << 15 | red << 10 | green << 5 | blue]
    }
}

/// Whole metres east and north in the world. The end is just outside.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub first: IVec2,
    pub end: IVec2,
}

impl Extent {
    pub fn size(self) -> IVec2 {
        self.end.saturating_sub(self.first).max(IVec2::ZERO)
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), end: self.end.min(other.end) }
    }
}

pub struct Columns {
    extent: Extent,
    size: IVec2,
    columns: Vec<Column>,
}

impl Columns {
    pub fn new(extent: Extent) -> Self {
        let size = extent.size();
        Self { extent, size, columns: vec![Column::EMPTY; size.element_product() as usize] }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn texels(&self, base: f64) -> Vec<[u16; 4]> {
        self.columns.iter().map(|column| column.texel(base as f32)).collect()
    }

    pub fn merge(&mut self, other: &Self) {
        let shared = self.extent.within(other.extent);
        let width = shared.size().x as usize;
        if width == 0 {
            return;
        }
        for y in shared.first.y..shared.end.y {
            let [to, from] = [&*self, other].map(|grid| grid.index(shared.first.with_y(y) - grid.extent.first));
            self.columns[to..to + width].iter_mut().zip(&other.columns[from..]).for_each(|(to, from)| to.merge(from));
        }
    }

    pub fn add_mesh(&mut self, vertices: &[Vertex], indices: &[u32], to_world: DAffine3) {
        let (turn, shift) = (to_world.matrix3.as_mat3(), self.place(to_world.translation));
        for triangle in indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| turn * Vec3::from(vertices[index as usize].position) + shift);
            let area = 0.5 * (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let [red, green, blue, _] = vertices[triangle[0] as usize].colour;
            if area.length_squared() < LEAST_AREA_M2 * LEAST_AREA_M2 {
                continue;
            }
            if area.z.abs() > 0.2 * area.length() {
                self.add_cover(corners, [red, green, blue]);
            } else {
                self.add_wall(corners, area, [red, green, blue]);
            }
        }
    }

    /// An ellipsoid in the upper part of a tree. It comes after the meshes, and gives way to what is higher.
    pub fn add_crown(&mut self, foot: DVec3, radius: f32, height: f32) {
        let foot = self.place(foot);
        let middle = foot.z + CROWN_MIDDLE * height;
        for y in middles_between(foot.y - radius, foot.y + radius, self.size.y) {
            for x in middles_between(foot.x - radius, foot.x + radius, self.size.x) {
                let bulge = 1.0 - (IVec2::new(x, y).as_vec2() + 0.5).distance_squared(foot.xy()) / (radius * radius);
                let half = (1.0 - CROWN_MIDDLE) * height * bulge.max(0.0).sqrt();
                let index = self.index(IVec2::new(x, y));
                let column = &mut self.columns[index];
                if half == 0.0 || column.top > middle + half {
                    continue;
                }
                if !column.is_foliage {
                    (column.floor, column.underside) = (column.top.clamp(foot.z.min(middle), middle), f32::MAX);
                }
                column.underside = column.underside.min(middle - half);
                (column.top, column.is_foliage) = (middle + half, true);
            }
        }
    }

    /// A floor, a roof or a ceiling.
    fn add_cover(&mut self, [a, b, c]: [Vec3; 3], colour: [u8; 3]) {
        let (first, second) = (b - a, c - a);
        let twice_area = first.xy().perp_dot(second.xy());
        let rise = (first.xy().perp() * second.z - second.xy().perp() * first.z) / twice_area;
        for y in middles_between(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), self.size.y) {
            let north = y as f32 + 0.5;
            let (mut west, mut east) = (f32::MAX, f32::MIN);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                if (from.y <= north) != (to.y <= north) {
                    let crossing = from.x + (to.x - from.x) * (north - from.y) / (to.y - from.y);
                    (west, east) = (west.min(crossing), east.max(crossing));
                }
            }
            for x in middles_between(west, east, self.size.x) {
                let height = a.z + rise.dot(Vec2::new(x as f32 + 0.5, north) - a.xy());
                let index = self.index(IVec2::new(x, y));
                let column = &mut self.columns[index];
                if twice_area > 0.0 {
                    column.add_top(height, colour);
                } else {
                    column.underside = column.underside.min(height);
                }
            }
        }
    }

    /// `area` points out of it.
    fn add_wall(&mut self, [a, b, c]: [Vec3; 3], area: Vec3, colour: [u8; 3]) {
        if a.max(b).max(c).z - a.min(b).min(c).z < LEAST_WALL_M {
            return;
        }
        let (outward, size) = (area.xy().normalize(), area.length());
        let along = outward.perp();
        let offsets = Vec3::new(0.0, (b - a).xy().dot(along), (c - a).xy().dot(along));
        let start = a.xy() + along * offsets.min_element();
        // Only the part within reach of the grid is walked.
        let (middle, reach) = ((0.5 * self.size.as_vec2() - start).dot(along), self.size.max_element() as f32);
        let length = offsets.max_element() - offsets.min_element();
        for metre in (middle - reach).max(0.0) as i32..=length.min(middle + reach) as i32 {
            for depth in WALL_DEPTHS_M {
                let at = start + along * metre as f32 - outward * depth;
                if at.min_element() >= 0.0 && at.as_ivec2().cmplt(self.size).all() {
                    let index = self.index(at.as_ivec2());
                    let column = &mut self.columns[index];
                    if size > column.wall_area {
                        (column.wall_area, column.colour) = (size, colour);
                    }
                }
            }
        }
    }

    /// East and north of the first column's corner, and the height in the world.
    fn place(&self, in_world: DVec3) -> Vec3 {
        (in_world - self.extent.first.as_dvec2().extend(0.0)).as_vec3()
    }

    fn index(&self, column: IVec2) -> usize {
        (column.y * self.size.x + column.x) as usize
    }
}

/// Of a row of columns, those whose middles lie between two places.
fn middles_between(low: f32, high: f32, count: i32) -> std::ops::Range<i32> {
    let [first, end] = [low, high].map(|place| ((place + 0.5) as i32).clamp(0, count));
    first..end
}
