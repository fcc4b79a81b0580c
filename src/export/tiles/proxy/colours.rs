//! The one colour, and the one glow, that a textured triangle has from afar.

use crate::export::assembly::from_srgb;
use crate::export::cache::{Cache, Identity};
use crate::export::{Corner, Pbr, Picture};
use glam::{DVec4, I64Vec2, U8Vec4, Vec2, Vec3};
use std::sync::Arc;

/// A table has a cell for each square of this many texels. That of a palette has one for each texel.
const CELL_TEXELS: u32 = 8;

/// A table for each picture that has been asked about.
#[derive(Default)]
pub struct MeanColours(Cache<Identity<Picture>, Arc<SummedAreaTable>>);

impl MeanColours {
    /// Gives the colour of each corner of a triangle of this material, and the triangle's emission. They are linear.
    pub fn of(&self, material: &Pbr) -> impl Fn(&[Corner; 3]) -> ([Vec3; 3], Vec3) + use<> {
        let table = |it: &Arc<Picture>| self.0.get(Identity(it.clone()), || SummedAreaTable::of(it).into());
        let (albedo, emissive) = (material.albedo.as_ref().map(table), material.emissive.as_ref().map(table));
        let (repeats, emission) =
            (Vec2::new(material.albedo_repeats.unwrap_or(1.0), 1.0), Vec3::from(material.emission));
        move |corners| {
            let [a, b, c] = corners.map(|corner| Vec2::from(corner.uv));
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            let albedo = albedo.as_ref().map_or(Vec3::ONE, |table| table.mean(min * repeats, max * repeats));
            let colours = corners.map(|corner| albedo * U8Vec4::from(corner.colour).truncate().as_vec3() / 255.0);
            (colours, emission * emissive.as_ref().map_or(Vec3::ONE, |table| table.mean(min, max)))
        }
    }
}

/// Crow, 1984. It sums linear colours times alpha, and alpha.
struct SummedAreaTable {
    cells: I64Vec2,
    /// One more each way than there are cells, row by row.
    sums: Vec<DVec4>,
}

impl SummedAreaTable {
    fn of(picture: &Picture) -> Self {
        let texels = picture.texels();
        let cell = if texels.height() > CELL_TEXELS { CELL_TEXELS } else { 1 };
        let [columns, rows] = [texels.width(), texels.height()].map(|side| side.div_ceil(cell) as usize);
        let stride = columns + 1;
        let mut sums = vec![DVec4::ZERO; stride * (rows + 1)];
        for (x, y, &image::Rgba(texel)) in texels.enumerate_pixels() {
            let (column, row) = ((x / cell) as usize, (y / cell) as usize);
            // A wholly clear part still has a colour.
            let weight = f64::from(texel[3].max(1));
            sums[(row + 1) * stride + column + 1] += from_srgb(texel).as_dvec3().extend(1.0) * weight;
        }
        for i in (1..=rows).flat_map(|row| row * stride + 1..(row + 1) * stride) {
            sums[i] = sums[i] + sums[i - 1] + sums[i - stride] - sums[i - stride - 1];
        }
        Self { cells: I64Vec2::new(columns as i64, rows as i64), sums }
    }

    /// Over a rectangle of texture coordinates. The picture repeats.
    fn mean(&self, min: Vec2, max: Vec2) -> Vec3 {
        /// Sums over more repeats than this would lose their precision.
        const MOST_REPEATS: f32 = 16.0;
        let (start, size) = (min - min.floor(), (max - min).min(Vec2::splat(MOST_REPEATS)));
        let cells = self.cells.as_vec2();
        let span = (size * cells).round().max(Vec2::ONE);
        let first = ((start + size / 2.0) * cells - span / 2.0).round().as_i64vec2();
        let last = first + span.as_i64vec2();
        let sum =
            self.up_to(last) + self.up_to(first) - self.up_to(first.with_x(last.x)) - self.up_to(last.with_x(first.x));
        (sum.truncate() / sum.w).as_vec3().clamp(Vec3::ZERO, Vec3::ONE)
    }

    fn up_to(&self, corner: I64Vec2) -> DVec4 {
        let (repeats, rest) = (corner.div_euclid(self.cells).as_dvec2(), corner.rem_euclid(self.cells));
        let at = |x: i64, y: i64| self.sums[(y * (self.cells.x + 1) + x) as usize];
        let row = |y: i64| at(self.cells.x, y) * repeats.x + at(rest.x, y);
        row(self.cells.y) * repeats.y + row(rest.y)
    }
}
