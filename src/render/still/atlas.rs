//! Gives each triangle a tile of one texture, with more texels the larger it looks.

use glam::{UVec2, Vec2, Vec3, Vec4};

/// `shaders/still_atlas.geom` has these two too.
pub const WIDTH: u32 = 4096;
/// A texel is shaded this far along each side, which is the middle of a triangle that has only one.
const TEXEL_MIDDLE: f32 = 1.0 / 3.0;
const TALLEST: u32 = 2048;
const LARGEST_TILE: u32 = 256;
/// A texel's side: at least this, and this share of its distance.
const FINEST_M: f32 = 0.05;
const TEXEL_RADIANS: f32 = 0.004;
/// The holes in a cut-out show in its shadow, so its texels are this share of that.
const CUTOUT_FINENESS: f32 = 0.6;

/// The triangle fills the half by its first corner. It is at least as wide as it is high.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tile {
    corner: [u16; 2],
    size: [u16; 2],
    /// Which of the mesh's corners are its first and second.
    order: [u8; 2],
}

impl Tile {
    /// For `shaders/still_atlas.geom`.
    pub fn entry(self) -> Vec4 {
        let place = |i: usize| f32::from(self.corner[i]) + f32::from(self.order[i]) * WIDTH as f32;
        Vec4::new(place(0), place(1), self.size[0].into(), self.size[1].into())
    }

    /// The corners in the tile's order.
    pub fn arrange(self, corners: [Vec3; 3]) -> [Vec3; 3] {
        let [first, second] = self.order.map(usize::from);
        [corners[first], corners[second], corners[3 - first - second]]
    }

    /// The place in the atlas of the nearest texel that was shaded. `at` has the weights of the last two corners.
    #[inline]
    pub fn texel(self, at: Vec2) -> usize {
        let [width, height] = self.size.map(f32::from);
        let row = (at.y * height).min(height - 1.0) as usize;
        let last = width * (1.0 - (row as f32 + TEXEL_MIDDLE) / height) - TEXEL_MIDDLE - 0.1;
        let column = (at.x * width).min(last) as usize;
        (usize::from(self.corner[1]) + row) * WIDTH as usize + usize::from(self.corner[0]) + column
    }
}

/// Corners are relative to the eye. Returns the tiles and the atlas's size. There is room for one texel each at least.
pub fn lay_out(triangles: &[[Vec3; 3]], is_cutout: &[bool]) -> (Vec<Tile>, UVec2) {
    let mut coarseness = 1.0;
    loop {
        // One row of tiles is open for each height: where it is, and how much of it is taken.
        let (mut rows, mut top) = ([(0, WIDTH); LARGEST_TILE.ilog2() as usize + 1], 0);
        let place = |(&corners, &is_cutout): (&[Vec3; 3], &bool)| {
            let (order, size) = measure(corners, coarseness * if is_cutout { CUTOUT_FINENESS } else { 1.0 });
            let row = &mut rows[size.y.ilog2() as usize];
            if row.1 + size.x > WIDTH {
                (*row, top) = ((top, 0), top + size.y);
            }
            row.1 += size.x;
            Tile { corner: [(row.1 - size.x) as u16, row.0 as u16], size: size.as_u16vec2().into(), order }
        };
        let tiles: Vec<Tile> = triangles.iter().zip(is_cutout).map(place).collect();
        if top <= TALLEST {
            return (tiles, UVec2::new(WIDTH, top.max(1)));
        }
        coarseness *= 1.1 * (top as f32 / TALLEST as f32).sqrt();
    }
}

/// The first corner faces the longest side, and the second lies along the next longest.
fn measure(corners: [Vec3; 3], coarseness: f32) -> ([u8; 2], UVec2) {
    let mut sides: [(f32, u8); 3] = [0, 1, 2].map(|i| (corners[(i + 1) % 3].distance(corners[(i + 2) % 3]), i as u8));
    sides.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [a, b, c] = corners;
    let distance = a.min(b).min(c).max(-a.max(b).max(c)).max(Vec3::ZERO).length();
    let texel = coarseness * FINEST_M.max(TEXEL_RADIANS * distance);
    let count = |length: f32| ((length / texel).round() as u32).clamp(1, LARGEST_TILE);
    let width = count(sides[1].0);
    // The nearest power of two.
    let height = 1 << (count(sides[2].0) * 3 / 2).ilog2();
    ([sides[0].1, sides[2].1], UVec2::new(width.max(height), height))
}
