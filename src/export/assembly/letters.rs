//! Street names, as a quad for each letter. Each page of Unicode that they use has a picture.

use super::Picture;
use super::bake::Canvas;
use super::convert::{ClipVertex, Sorter};
use super::materials::{Key, Materials, Rounded};
use crate::construction::{LETTER_BOX, Letter, Typeface};
use crate::geom::{Point, ring};
use crate::mesh::Vertex;
use glam::{DVec3, UVec2, Vec2, Vec3};

/// The letters across a page and up it, and the texels of each.
const GRID: UVec2 = UVec2::new(16, 8);
const LETTER_TEXELS: UVec2 = UVec2::new(16, 32);
const PAGE_LETTERS: u32 = GRID.x * GRID.y;
/// Compression moves a corner by nearly as much as a letter stands out from its plate.
const LIFT_M: f32 = 0.004;

pub(super) fn add(letter: &Letter, origin: DVec3, materials: &Materials, sorter: &mut Sorter) {
    let (page, number) = (letter.character as u32 / PAGE_LETTERS, letter.character as u32 % PAGE_LETTERS);
    let finish = letter.finish;
    let vertex =
        Vertex { colour: finish.colour.with_alpha(0), detail: finish.detail, shape: finish.shape, ..Vertex::default() };
    let factors = materials.world.city().stock.patterned.factors(&vertex, Vec3::ONE);
    let places = letter.corners.map(|corner| (corner - origin).as_vec3());
    let normal = (places[1] - places[0]).cross(places[3] - places[0]).normalize_or_zero();
    let cell = UVec2::new(number % GRID.x, number / GRID.x).as_vec2();
    let corner = |i: usize| ClipVertex {
        position: places[i] + normal * LIFT_M,
        normal,
        uv: (cell + [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y][i]) / GRID.as_vec2(),
        colour: factors.base_colour,
    };
    let key = Key::Letters(page, Rounded::in_fifths(&factors));
    for triangle in [[0, 1, 2], [0, 2, 3]] {
        sorter.add(&key, triangle.map(corner), 0.0);
    }
}

/// White, with each texel's cover in its alpha.
pub(super) fn page(font: &Typeface, page: u32) -> Picture {
    /// Within a texel, on a rotated grid.
    const SAMPLES: [[f64; 2]; 4] = [[0.125, 0.625], [0.375, 0.125], [0.625, 0.875], [0.875, 0.375]];
    let shape = |number: u32| match char::from_u32(page * PAGE_LETTERS + number) {
        Some(letter) if font.can_spell(&letter.to_string()) => font.triangles(letter),
        _ => Vec::new(),
    };
    let shapes = Vec::from_iter((0..PAGE_LETTERS).map(shape));
    let paint = |x: u32, y: u32| {
        let (cell, within) = (UVec2::new(x, y) / LETTER_TEXELS, (UVec2::new(x, y) % LETTER_TEXELS).as_dvec2());
        let is_inked = |&sample: &[f64; 2]| {
            let at = LETTER_BOX.min + LETTER_BOX.size() * (within + Point::from(sample)) / LETTER_TEXELS.as_dvec2();
            shapes[(cell.y * GRID.x + cell.x) as usize].iter().any(|triangle| ring::contains(triangle, at))
        };
        [255, 255, 255, (SAMPLES.into_iter().filter(is_inked).count() * 255 / SAMPLES.len()) as u8]
    };
    Canvas::new((GRID * LETTER_TEXELS).into(), false, paint).png()
}
