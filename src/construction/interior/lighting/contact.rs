//! A fine map of a room from above, for what is too small for its volumes: dark corners, and shadows under furniture.

use super::volume::Volume;
use super::{Batch, Site, triangles};
use crate::geom::{Point, ring};
use crate::mesh::{Rectangle, RoomLight, TexelGrid};
use crate::shell::furnishing::Furnishing;
use glam::{UVec2, Vec2, Vec3, Vec4};

const TEXEL_M: f64 = 0.09;
/// A large room has larger texels.
const MOST_TEXELS: f64 = 40_000.0;
/// It holds this much of the walls.
const MARGIN_M: f64 = 0.3;
/// Darkness falls to 1/e over this distance.
const FALLOFF_M: f64 = 0.13;
/// What is lower is a rug, or a foot.
const LOWEST_M: f32 = 0.1;
/// How far from the floor's texels furniture is looked for, towards the daylight.
const SHADOW_STEPS_M: [f32; 5] = [0.12, 0.3, 0.55, 0.9, 1.35];

#[derive(Clone, Copy)]
struct Lattice {
    area: Rectangle,
    size: UVec2,
    /// Texels in a metre, each way.
    density: Point,
}

/// The channels are those of [`RoomLight::contact`].
pub fn map(
    site: &Site,
    room: Rectangle,
    furnishing: &Furnishing,
    furniture: &[Batch],
    daylight: &Volume,
) -> (Rectangle, TexelGrid) {
    let area = Rectangle { bounds: room.bounds.grown(MARGIN_M), ..room };
    let texel = TEXEL_M.max((area.bounds.size().element_product() / MOST_TEXELS).sqrt());
    let size = (area.bounds.size() / texel).ceil().as_uvec2() + 1;
    let lattice = Lattice { area, size, density: (size - 1).as_dvec2() / area.bounds.size() };

    let heights = lattice.heights(site, furnishing, furniture);
    let mut texels = vec![Vec4::Z; heights.len()];
    let has_shadows = daylight.mean() > 0.0 && heights.iter().any(|&height| height > 0.0);
    lattice.fill(site.room.outline.edges(), |i| {
        let shadow = if has_shadows { lattice.shadow(i, &heights, daylight) } else { 0.0 };
        texels[i] = Vec4::new(f32::from(heights[i] > 0.0), heights[i], 0.0, shadow);
    });
    for (_, doorway) in site.doorways() {
        lattice.fill(ring::edges(&band(doorway.ends, doorway.depth + 2.0 * MARGIN_M)), |i| texels[i].z = 0.0);
    }
    lattice.blur(&mut texels);
    // A window's reveal is in the wall, but is no dark corner.
    for opening in site.openings() {
        let middle = opening.inner_ends().map(|end| end - opening.inward() * MARGIN_M);
        lattice.fill(ring::edges(&band(middle, 2.0 * MARGIN_M)), |i| texels[i].z = 0.0);
    }
    let packed = texels.into_iter().map(|it| it.with_y(it.y / (it.x + 1e-6) / RoomLight::TALLEST_M));
    (area, TexelGrid::new(size.extend(1), packed))
}

fn band([a, b]: [Point; 2], width: f64) -> Vec<Point> {
    ring::rectangle(a.midpoint(b), Point::new(a.distance(b), width), (b - a).normalize())
}

impl Lattice {
    /// In texels, whose middles are at whole numbers.
    fn locate(&self, point: Point) -> Point {
        (self.area.to_frame(point) - self.area.bounds.min) * self.density
    }

    /// Visits the index of each texel that the edges enclose.
    fn fill(&self, edges: impl Iterator<Item = (Point, Point)>, mut visit: impl FnMut(usize)) {
        let mut crossings: Vec<(u32, u32)> = Vec::new();
        for (a, b) in edges.map(|(a, b)| (self.locate(a), self.locate(b))) {
            let rows = a.y.min(b.y).ceil() as u32..(a.y.max(b.y).ceil() as u32).min(self.size.y);
            let column = |row: u32| a.x + (b.x - a.x) * (f64::from(row) - a.y) / (b.y - a.y);
            crossings.extend(rows.map(|row| (row, (column(row).ceil() as u32).min(self.size.x))));
        }
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            (span[0].1..span[1].1).for_each(|column| visit((span[0].0 * self.size.x + column) as usize));
        }
    }

    /// Of the furniture's top above the floor. What hangs over the solid pieces, such as a lamp, is left out.
    fn heights(&self, site: &Site, furnishing: &Furnishing, furniture: &[Batch]) -> Vec<f32> {
        let mut limits = vec![0.0_f32; self.size.element_product() as usize];
        for piece in furnishing.pieces.iter().filter(|piece| piece.is_solid) {
            let top = (piece.at.z + piece.size.z - site.floor.level + 0.02) as f32;
            let plan = ring::rectangle(piece.at.truncate(), piece.size.truncate(), piece.facing.perp());
            self.fill(ring::edges(&plan), |i| limits[i] = limits[i].max(top));
        }

        let mut heights = vec![0.0_f32; limits.len()];
        let door_height = (site.origin().z - site.floor.level) as f32;
        for corners in triangles(furniture).filter(|corners| corners[0].normal[2] > 32) {
            let corners = corners.map(|corner| Vec3::from(corner.position));
            let height = (corners[0].z + corners[1].z + corners[2].z) / 3.0 + door_height;
            let [a, b, c] = corners.map(|corner| self.locate((site.origin() + corner.as_dvec3()).truncate()));
            let (first, end) = (a.min(b).min(c).ceil().as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(self.size));
            for cell in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
                let (i, point) = ((cell.y * self.size.x + cell.x) as usize, cell.as_dvec2());
                let is_inside = [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).perp_dot(point - p) >= 0.0);
                if is_inside && (LOWEST_M..limits[i]).contains(&height) {
                    heights[i] = heights[i].max(height);
                }
            }
        }
        heights
    }

    /// The share of the direct daylight that furniture keeps off the floor. It is soft, since windows are wide.
    fn shadow(&self, i: usize, heights: &[f32], daylight: &Volume) -> f32 {
        let cell = UVec2::new(i as u32 % self.size.x, i as u32 / self.size.x);
        let (vector, mean) = daylight.on_floor(self.area.bounds.min + cell.as_dvec2() / self.density);
        let run = vector.truncate().length();
        if run <= 0.01 * mean {
            return 0.0;
        }
        let way: Vec2 = (self.area.to_frame((vector.truncate() / run).as_dvec2()) * self.density).as_vec2();
        let hidden = SHADOW_STEPS_M.map(|metres| {
            let other = (cell.as_vec2() + way * metres + 0.5).as_uvec2().min(self.size - 1);
            0.5 * heights[(other.y * self.size.x + other.x) as usize] * run / (metres * vector.z.max(0.0) + 1e-9)
        });
        hidden.into_iter().fold(0.0, f32::max).min(1.0)
    }

    /// With an exponential kernel, which one pass each way gives exactly.
    fn blur(&self, texels: &mut [Vec4]) {
        let width = self.size.x as usize;
        let kept = (-1.0 / (self.density * FALLOFF_M)).map(libm::exp).as_vec2();
        for row in texels.chunks_exact_mut(width) {
            (1..width).for_each(|i| row[i] = row[i].lerp(row[i - 1], kept.x));
            (1..width).rev().for_each(|i| row[i - 1] = row[i - 1].lerp(row[i], kept.x));
        }
        (width..texels.len()).for_each(|i| texels[i] = texels[i].lerp(texels[i - width], kept.y));
        (width..texels.len()).rev().for_each(|i| texels[i - width] = texels[i - width].lerp(texels[i], kept.y));
    }
}
