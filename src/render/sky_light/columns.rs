//! Meshes flattened into a square of columns, each 1 m wide: what stands on the ground, and what hangs over it.

use crate::mesh::Vertex;
use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// Heights are stored up to this far above the square's corner. `shaders/sky_light.frag` has it too.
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
        Self { floor: f32::MAX, top: 0.0, underside: f32::MAX, colour: [0; 3], wall_area: 0.0, is_foliage: false };

    fn add_top(&mut self, height: f32, colour: [u8; 3]) {
        self.floor = self.floor.min(height);
        if height > self.top {
            self.top = height;
            if self.wall_area == 0.0 {
                self.colour = colour;
            }
        }
    }

    /// The ground, the bottom and the top of what hangs over it, and five bits of each colour under one for foliage.
    fn texel(&self) -> [u16; 4] {
        let floor = if self.floor <= self.underside { self.floor } else { 0.0 };
        let heights = if self.underside < f32::MAX && self.underside > floor + LEAST_HEADROOM_M {
            [floor, self.underside, self.top.max(self.underside + 1.0)]
        } else {
            [self.top, HEIGHT_RANGE_M, 0.0]
        };
        let [ground, bottom, top] = heights.map(|height| (height * (f32::from(u16::MAX) / HEIGHT_RANGE_M)) as u16);
        let [red, green, blue] = self.colour.map(|byte| u16::from(byte >> 3));
        [ground, bottom, top, u16::from(self.is_foliage) << 15 | red << 10 | green << 5 | blue]
    }
}

pub struct Columns {
    side: i32,
    columns: Vec<Column>,
}

impl Columns {
    pub fn new(side: u32) -> Self {
        Self { side: side as i32, columns: vec![Column::EMPTY; (side * side) as usize] }
    }

    pub fn texels(&self) -> Vec<[u16; 4]> {
        self.columns.iter().map(Column::texel).collect()
    }

    /// `to_square` leads from the mesh's space to metres from the square's corner.
    pub fn add_mesh(&mut self, vertices: &[Vertex], indices: &[u32], to_square: Affine3A) {
        for triangle in indices.as_chunks::<3>().0 {
            let own = triangle.map(|index| Vec3::from(vertices[index as usize].position));
            let area = 0.5 * to_square.transform_vector3((own[1] - own[0]).cross(own[2] - own[0]));
            if area.length_squared() < LEAST_AREA_M2 * LEAST_AREA_M2 {
                continue;
            }
            let corners = own.map(|corner| to_square.transform_point3(corner));
            let [red, green, blue, _] = vertices[triangle[0] as usize].colour;
            if area.z.abs() > 0.2 * area.length() {
                self.add_cover(corners, [red, green, blue]);
            } else {
                self.add_wall(corners, area, [red, green, blue]);
            }
        }
    }

    /// An ellipsoid in the upper part of a tree. It comes after the meshes, and gives way to what is higher.
    pub fn add_crown(&mut self, foot: Vec3, radius: f32, height: f32) {
        self.each_within(foot.xy() - radius, foot.xy() + radius, |at, column| {
            let bulge = 1.0 - at.distance_squared(foot.xy()) / (radius * radius);
            let (middle, half) =
                (foot.z + CROWN_MIDDLE * height, (1.0 - CROWN_MIDDLE) * height * bulge.max(0.0).sqrt());
            if bulge > 0.0 && column.top < middle + half {
                column.floor =
                    column.floor.min(foot.z).max(if column.is_foliage { 0.0 } else { column.top.min(middle) });
                column.underside = if column.is_foliage { column.underside.min(middle - half) } else { middle - half };
                (column.top, column.is_foliage) = (middle + half, true);
            }
        });
    }

    /// A floor, a roof or a ceiling.
    fn add_cover(&mut self, [a, b, c]: [Vec3; 3], colour: [u8; 3]) {
        let (first, second) = (b - a, c - a);
        let twice_area = first.xy().perp_dot(second.xy());
        // Each is a plane over the square: the three corners' weights, and the height.
        let [along_first, along_second] = [-second.xy().perp(), first.xy().perp()].map(|slope| slope / twice_area);
        let (rise, fall) = (along_first * first.z + along_second * second.z, -along_first - along_second);
        let per_x = Vec4::new(fall.x, along_first.x, along_second.x, rise.x);
        let per_y = Vec4::new(fall.y, along_first.y, along_second.y, rise.y);
        self.each_within(a.min(b).min(c).xy(), a.max(b).max(c).xy(), |at, column| {
            let here = Vec4::new(1.0, 0.0, 0.0, a.z) + per_x * (at.x - a.x) + per_y * (at.y - a.y);
            if here.min_element() < -1e-4 {
                return;
            }
            if twice_area > 0.0 {
                column.add_top(here.w, colour);
            } else {
                column.underside = column.underside.min(here.w);
            }
        });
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
        // Only the part within reach of the square is walked.
        let middle = (Vec2::splat(0.5 * self.side as f32) - start).dot(along) as i32;
        let length = (offsets.max_element() - offsets.min_element()) as i32;
        for metre in (middle - self.side).max(0)..=length.min(middle.saturating_add(self.side)) {
            for depth in WALL_DEPTHS_M {
                let at = (start + along * metre as f32 - outward * depth).floor().as_ivec2();
                if at.min_element() < 0 || at.max_element() >= self.side {
                    continue;
                }
                let column = &mut self.columns[(at.y * self.side + at.x) as usize];
                if size > column.wall_area {
                    (column.wall_area, column.colour) = (size, colour);
                }
            }
        }
    }

    /// Visits the columns whose middles lie in a box.
    fn each_within(&mut self, low: Vec2, high: Vec2, mut visit: impl FnMut(Vec2, &mut Column)) {
        let [first, end] =
            [low, high].map(|corner| (corner + 0.5).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(self.side)));
        for y in first.y..end.y {
            for x in first.x..end.x {
                visit(IVec2::new(x, y).as_vec2() + 0.5, &mut self.columns[(y * self.side + x) as usize]);
            }
        }
    }
}
