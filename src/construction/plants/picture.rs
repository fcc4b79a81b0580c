//! Draws the pictures that impostors show, on the processor.

use super::SIDE as TEXTURE_SIDE;
use crate::geom::heading;
use crate::mesh::{Mesh, TextureStack, Vertex, Vertices};
use glam::{I8Vec4, Mat3, Vec2, Vec3, Vec3A, Vec4};

pub const SIDE: usize = 96;
/// A picture is this much wider than its plant, which keeps its outermost texels clear, since it repeats.
const MARGIN: f32 = 1.04;
/// The light of a texel of 255, which `shaders/materials/impostor.glsl` knows too.
const LIGHTEST: f32 = 1.25;
/// Bark among leaves is shown as leaves with this share of the light.
const BARK_AMONG_LEAVES: f32 = 0.4;

/// A mesh in the space where the upright cylinder around it reaches 1 each way from the origin.
pub struct Subject<'a> {
    vertices: &'a [Vertex],
    triangles: &'a [[u32; 3]],
    /// In metres: the cylinder's radius, twice, and half its height.
    pub radii: Vec3,
}

/// What is nearest in a texel.
#[derive(Clone, Copy)]
struct Sample {
    depth: f32,
    /// The openness, times the shade of the leaf.
    light: f32,
    /// To the right and upwards.
    normal: Vec2,
}

impl<'a> Subject<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let vertices: &[Vertex] = match mesh.vertices() {
            Vertices::Standard(all) => all,
            Vertices::Voxel(_) => &[],
        };
        let triangles = mesh.indices().as_chunks().0;
        let used = triangles.as_flattened().iter().map(|&i| Vec3::from(vertices[i as usize].position));
        let most = used.fold(Vec2::ZERO, |most, at| most.max(Vec2::new(at.truncate().length_squared(), at.z)));
        let radius = most.x.sqrt() * MARGIN;
        Self { vertices, triangles, radii: Vec3::new(radius, radius, most.y / 2.0) }
    }

    /// From the south, at an elevation in degrees: half the picture's height, and its texels. Each has the light, the
    /// normal to the right and upwards, and whether the plant is there.
    pub fn picture(&self, elevation: f64, textures: &TextureStack) -> (f32, Vec<u8>) {
        let tilt = heading(elevation.to_radians()).as_vec2();
        let toward = Vec3::new(0.0, -tilt.x, tilt.y);
        let to_card = Mat3::from_cols(Vec3::X, toward.cross(Vec3::X), toward).transpose();
        let seen: Vec<Vec3> =
            self.vertices.iter().map(|it| to_card * (Vec3::from(it.position) / self.radii - Vec3::Z)).collect();
        let heights = self.triangles.as_flattened().iter().map(|&i| seen[i as usize].y.abs());
        let half_height = heights.fold(0.0, f32::max) * MARGIN;
        let scale = Vec3::new(1.0, 1.0 / half_height, 1.0);
        let places: Vec<Vec3> = seen.iter().map(|&at| (at * scale + 1.0) * (SIDE as f32 / 2.0)).collect();

        let mut samples = vec![Sample { depth: f32::NEG_INFINITY, light: 0.0, normal: Vec2::ZERO }; SIDE * SIDE];
        for triangle in self.triangles {
            let [a, b, c] = [triangle[0] as usize, triangle[1] as usize, triangle[2] as usize];
            draw(
                [places[a], places[b], places[c]],
                [&self.vertices[a], &self.vertices[b], &self.vertices[c]],
                to_card,
                textures,
                &mut samples,
            );
        }
        // Filtering blends the empty texels in, so they are given the plant's mean light.
        let lights = || samples.iter().filter(|it| it.depth.is_finite()).map(|it| it.light);
        let mean = lights().sum::<f32>() / lights().count().max(1) as f32;
        let texel = |&Sample { depth, light, normal }: &Sample| {
            let (light, cover) = if depth.is_finite() { (light, 1.0) } else { (mean, 0.0) };
            (Vec4::new(light / LIGHTEST, 0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, cover) * 255.0)
                .as_u8vec4()
                .to_array()
        };
        (half_height, samples.iter().map(texel).collect::<Vec<_>>().into_flattened())
    }
}

/// One triangle, whose places are in texels. It is cut out as `shaders/materials/plant.glsl` would do.
fn draw(places: [Vec3; 3], corners: [&Vertex; 3], to_card: Mat3, textures: &TextureStack, samples: &mut [Sample]) {
    /// Thinner wood than this would only speckle the picture.
    const LEAST_AREA_TEXELS: f32 = 0.5;
    let [a, b, c] = [places[0].truncate(), places[1].truncate(), places[2].truncate()];
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 2.0 * LEAST_AREA_TEXELS {
        return;
    }
    let rows = (a.y.min(b.y).min(c.y) + 0.5) as usize..((a.y.max(b.y).max(c.y) + 0.5) as usize).min(SIDE);
    // The corners' weights at a point are linear in it.
    let per_x = Vec3A::new(b.y - c.y, c.y - a.y, a.y - b.y) / area;
    let per_y = Vec3A::new(c.x - b.x, a.x - c.x, b.x - a.x) / area;
    let depths = Vec3A::from(places.map(|it| it.z));
    let normal = |it: &Vertex| (to_card * I8Vec4::from(it.normal).as_vec4().truncate()).truncate() / 127.0;
    let looks = corners.map(|it| Vec4::from((Vec2::from(it.uv) * TEXTURE_SIDE as f32, normal(it))));
    let dimming = if corners[0].shape[3] > 0 { BARK_AMONG_LEAVES } else { 1.0 };
    let lights = Vec3A::from(corners.map(|it| f32::from(it.colour[3]))) * (dimming / 255.0 / 127.5);
    let texels = textures.layers[usize::from(corners[0].detail[0])].as_chunks::<4>().0;
    let (is_rising, is_falling) = (per_x.cmpgt(Vec3A::ZERO), per_x.cmplt(Vec3A::ZERO));
    for y in rows {
        // The row lies in the triangle from where the last weight rises above 0 to where the first falls below.
        let at_left = Vec3A::X + per_x * (0.5 - a.x) + per_y * (y as f32 + 0.5 - a.y);
        let crossings = -at_left / per_x;
        let first = (Vec3A::select(is_rising, crossings, Vec3A::ZERO).max_element() + 1.0) as u32 as usize;
        let end = (Vec3A::select(is_falling, crossings, Vec3A::INFINITY).min_element() + 1.0) as u32 as usize;
        let mut weights = at_left + per_x * (first as f32 - 1.0);
        for sample in samples[y * SIDE..][..end.min(SIDE)].iter_mut().skip(first) {
            weights += per_x;
            if weights.dot(depths) < sample.depth {
                continue;
            }
            let look = looks[0] * weights.x + looks[1] * weights.y + looks[2] * weights.z;
            let (column, row) = (look.x as u32 as usize % TEXTURE_SIDE, look.y as u32 as usize % TEXTURE_SIDE);
            let [shade, .., cover] = texels[row * TEXTURE_SIDE + column];
            if cover > 127 {
                let (light, normal) = (weights.dot(lights) * f32::from(shade), Vec2::new(look.z, look.w));
                *sample = Sample { depth: weights.dot(depths), light, normal };
            }
        }
    }
}
