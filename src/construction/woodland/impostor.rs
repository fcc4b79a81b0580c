//! A distant tree is an impostor: one card that faces the eye, with a picture of the tree's own mesh on it.
//!
//! Pictures and cards are laid out in the space where the ellipsoid around the tree is a unit ball. A card then has
//! the tree's outline from any height, though there are only a few pictures.

use crate::construction::Detail;
use crate::construction::props::{Part, Prop};
use crate::construction::stock::Stock;
use crate::geom::heading;
use crate::mesh::{Material, Mesh, Stage, TextureStack, Uniform, Vertex, Vertices};
use crate::terrain::THICKET_WIDTHS;
use glam::{I8Vec4, Mat3, Vec2, Vec3};
use std::f32::consts::SQRT_2;
use std::sync::Arc;

const SIDE: usize = 64;
/// A tree is pictured from each of these, in degrees. `shaders/impostor.vert` chooses among the pictures.
const ELEVATIONS: [f64; 3] = [8.0, 35.0, 62.0];
const BEARINGS: [f64; 2] = [20.0, 130.0];
/// Along the ball's radius. Any fewer would leave holes between texels.
const SAMPLES_PER_UNIT: f32 = 46.0;
/// A picture has no colours, so bark is the leaves' colour, this dark.
const BARK_SHADE: f32 = 0.4;
/// The shade of a texel of 255, which `shaders/materials/impostor.glsl` knows too.
const LIGHTEST_SHADE: f32 = 1.25;

pub struct Impostors {
    pub material: Arc<Material>,
    /// With a card for each of [`THICKET_WIDTHS`].
    cards: Vec<(Prop, [Arc<Mesh>; THICKET_WIDTHS.len()])>,
}

/// A point on a tree's leaves or bark.
struct Sample {
    position: Vec3,
    normal: Vec3,
    /// The square root of what multiplies the tree's tint.
    shade: f32,
}

/// Upright, and centred over the tree's foot.
#[derive(Clone, Copy)]
struct Ellipsoid {
    centre: Vec3,
    radii: Vec3,
}

impl Impostors {
    pub fn new(stock: &Stock, props: &[Prop]) -> Self {
        let (mut layers, mut cards) = (Vec::new(), Vec::new());
        for &prop in props {
            let parts = stock.props.parts(Detail::Near).iter().filter(|it| it.prop == prop && it.span.start == 0.0);
            let samples = sample_tree(&parts.collect::<Vec<_>>(), &stock.patterns);
            let hull = Ellipsoid::around(&samples);
            cards.push((prop, THICKET_WIDTHS.map(|width| card(hull, width as f32, layers.len()).into())));
            for bearing in BEARINGS {
                layers.extend(ELEVATIONS.map(|elevation| picture(&samples, hull, bearing, elevation)));
            }
        }
        let pictures = TextureStack { side: SIDE as u32, layers, is_crisp: false };
        let glsl = include_str!("../../../shaders/materials/impostor.glsl");
        let material = Material::new("materials/impostor.glsl", glsl, Stage::Cutout)
            .with("pictures", Uniform::Textures(pictures.into()));
        Self { material: Material { vertex_shader: Some("impostor.vert"), ..material }.into(), cards }
    }

    /// `thicket` is a place among [`THICKET_WIDTHS`].
    pub fn card(&self, prop: Prop, thicket: usize) -> Option<&Arc<Mesh>> {
        self.cards.iter().find(|(own, _)| *own == prop).map(|(_, cards)| &cards[thicket])
    }
}

impl Ellipsoid {
    /// With the proportions of the box around some points, and within it.
    fn in_box(points: impl Iterator<Item = Vec3>) -> Self {
        let Vec2 { x: radius, y: top } =
            points.fold(Vec2::ZERO, |most, at| most.max(Vec2::new(at.truncate().length(), at.z)));
        Self { centre: Vec3::Z * top / 2.0, radii: Vec3::new(radius, radius, top / 2.0) }
    }

    fn around(samples: &[Sample]) -> Self {
        /// Keeps a picture's outermost texels clear, since it repeats.
        const MARGIN: f32 = 1.04;
        let inner = Self::in_box(samples.iter().map(|it| it.position));
        let reach = samples.iter().map(|it| inner.to_ball(it.position).length()).fold(0.0, f32::max);
        Self { radii: inner.radii * reach * MARGIN, ..inner }
    }

    fn to_ball(self, point: Vec3) -> Vec3 {
        (point - self.centre) / self.radii
    }
}

fn sample_tree(parts: &[&Part], patterns: &TextureStack) -> Vec<Sample> {
    let corners = parts.iter().flat_map(|part| part.mesh.indices().iter().map(|&i| vertices(part)[i as usize]));
    let corners: Vec<Vertex> = corners.collect();
    let hull = Ellipsoid::in_box(corners.iter().map(|it| it.position.into()));
    let mut samples = Vec::new();
    for triangle in corners.as_chunks().0 {
        sample_triangle(triangle, hull, patterns, &mut samples);
    }
    samples
}

fn vertices(part: &Part) -> &[Vertex] {
    match part.mesh.vertices() {
        Vertices::Standard(all) => all,
        Vertices::Voxel(_) => &[],
    }
}

/// It is shaded and cut out as `shaders/materials/patterned.glsl` would do.
fn sample_triangle(corners: &[Vertex; 3], hull: Ellipsoid, patterns: &TextureStack, samples: &mut Vec<Sample>) {
    let Vertex { detail: [layer, repeats_per_16_m, ..], shape: [.., untinted], .. } = corners[0];
    let columns = |each: fn(&Vertex) -> Vec3| Mat3::from_cols(each(&corners[0]), each(&corners[1]), each(&corners[2]));
    let positions = columns(|it| it.position.into());
    let normals = columns(|it| I8Vec4::from(it.normal).as_vec4().truncate());
    // Where it lies in its pattern, and its colour dimmed by the leaves around it.
    let looks = columns(|it| {
        let [_, green, _, openness] = it.colour.map(|byte| f32::from(byte) / 255.0);
        Vec2::from(it.uv).extend(green * openness.sqrt())
    });
    let steps = |end: Vec3| (((end - positions.x_axis) / hull.radii).length() * SAMPLES_PER_UNIT).ceil().max(1.0);
    let (across, up) = (steps(positions.y_axis), steps(positions.z_axis));
    let (texels, side) = (patterns.layers[usize::from(layer)].as_chunks::<4>().0, patterns.side as i32);
    for v in (0..up as u32).map(|row| (row as f32 + 0.5) / up) {
        for u in (0..across as u32).map(|column| (column as f32 + 0.5) / across).take_while(|u| u + v <= 1.0) {
            let weights = Vec3::new(1.0 - u - v, u, v);
            let (position, look) = (positions * weights, looks * weights);
            let at = (look.truncate() * (f32::from(repeats_per_16_m) / 16.0 * side as f32)).as_ivec2();
            let [grey, .., cover] = texels[(at.y.rem_euclid(side) * side + at.x.rem_euclid(side)) as usize];
            if cover > 127 && position.z >= 0.0 {
                let shade = if untinted > 0 { BARK_SHADE } else { look.z * (f32::from(grey) / 127.5).sqrt() };
                samples.push(Sample { position, normal: normals * weights, shade });
            }
        }
    }
}

/// A texel has the shade, the normal to the right and upwards, and whether the tree is there.
fn picture(samples: &[Sample], hull: Ellipsoid, bearing: f64, elevation: f64) -> Vec<u8> {
    let (way, tilt) = (heading(bearing.to_radians()), heading(elevation.to_radians()));
    let (toward, right) = ((way * tilt.x).extend(tilt.y).as_vec3(), way.perp().extend(0.0).as_vec3());
    let to_card = Mat3::from_cols(right, toward.cross(right), toward).transpose();
    let mut nearest: Vec<Option<(f32, &Sample)>> = vec![None; SIDE * SIDE];
    for sample in samples {
        let at = to_card * hull.to_ball(sample.position);
        let texel = ((at.truncate() + 1.0) * (SIDE as f32 / 2.0)).as_usizevec2();
        let known = &mut nearest[texel.y * SIDE + texel.x];
        if known.is_none_or(|(depth, _)| depth < at.z) {
            *known = Some((at.z, sample));
        }
    }
    // Filtering blends the empty texels in, so they are given the tree's mean shade.
    let shades = || nearest.iter().flatten().map(|(_, sample)| sample.shade);
    let mean = shades().sum::<f32>() / shades().count().max(1) as f32;
    let texel = |found: &Option<(f32, &Sample)>| {
        let (shade, normal, cover) = match found {
            Some((_, sample)) => (sample.shade, (to_card * sample.normal).normalize_or_zero(), 1.0),
            None => (mean, Vec3::Z, 0.0),
        };
        [shade / LIGHTEST_SHADE, 0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, cover].map(|share| (share * 255.0) as u8)
    };
    nearest.iter().flat_map(texel).collect()
}

/// Its vertices span the box that the card turns in, so that it is culled as any mesh is. Each one's normal says which
/// corner it is, and its `uv` has the ellipsoid's radii.
fn card(tree: Ellipsoid, width: f32, first_layer: usize) -> Mesh {
    // A thicket is wider than a tree but hardly taller, and its leaves come down to the ground.
    let radii = tree.radii * Vec3::new(width, width, width.sqrt());
    let corner = |[right, up]: [i8; 2]| Vertex {
        position: (tree.centre + Vec3::new(right.into(), right.into(), up.into()) * radii * SQRT_2).into(),
        normal: [127 * right, 127 * up, 0, 0],
        uv: [radii.x, radii.z],
        detail: [first_layer as u8, 0, 0, 0],
        ..Vertex::default()
    };
    Mesh::new([[-1, -1], [1, -1], [1, 1], [-1, 1]].map(corner).into(), vec![0, 1, 2, 0, 2, 3])
}
