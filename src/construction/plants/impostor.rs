//! A distant plant is an impostor: one card that faces the eye, with a picture of the plant's own mesh on it.
//!
//! Pictures and cards are laid out in the space where the plant is as high as it is wide. A card then has the plant's
//! outline from any height, though there are only a few pictures. One card serves every model, whose number is the
//! fourth byte of an instance's tint.

use super::model::Model;
use super::picture::{SIDE, Subject};
use crate::mesh::{DataTexture, Material, Mesh, Stage, TextureStack, Uniform, Vertex, linear};
use crate::terrain::THICKET_WIDTHS;
use glam::{UVec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// A plant is pictured from each of these, in degrees. `shaders/impostor.vert` chooses among the pictures.
const ELEVATIONS: [f64; 3] = [6.0, 35.0, 62.0];

pub struct Impostors {
    pub material: Arc<Material>,
    pub trees: Cards,
    pub shrubs: Cards,
}

pub struct Cards {
    /// It fills in across this span, while the mesh shrinks away.
    pub fade: Range<f64>,
    pub fading: Arc<Mesh>,
    /// For each of [`THICKET_WIDTHS`]. They show at any distance.
    pub thickets: [Arc<Mesh>; THICKET_WIDTHS.len()],
}

impl Impostors {
    /// The last model is the shrub.
    pub fn new(models: &[Model], textures: &TextureStack) -> Self {
        let (mut layers, mut entries, mut reaches) = (Vec::new(), Vec::new(), Vec::new());
        for model in models {
            let subject = Subject::new(&model.meshes[0]);
            let pictures = ELEVATIONS.map(|elevation| subject.picture(elevation, textures));
            let ([low, middle, high], radii) = (pictures.each_ref().map(|it| it.0), subject.radii);
            let [red, green, blue, _] = model.bark.with_alpha(0);
            entries.push([radii.x, radii.z, model.crown_foot as f32 / radii.z - 1.0, linear([red, green, blue]).y]);
            entries.push([low, middle, high, 0.0]);
            reaches.push(radii * Vec3::new(middle.hypot(1.0), middle.hypot(1.0), 1.0 + low));
            layers.extend(pictures.map(|it| it.1));
        }
        let sizes = DataTexture::new(UVec2::new(2, models.len() as u32));
        sizes.write(|texels| texels.copy_from_slice(&entries));
        let pictures = TextureStack { side: SIDE as u32, layers, is_crisp: false };
        let glsl = include_str!("../../../shaders/materials/impostor.glsl");
        let material = Material::new("materials/impostor.glsl", glsl, Stage::Cutout)
            .with("pictures", Uniform::Textures(pictures.into()))
            .with("sizes", Uniform::Data(sizes.into()));
        let shrub = models.len() - 1;
        Self {
            material: Material { vertex_shader: Some("impostor.vert"), ..material }.into(),
            trees: Cards::new(reaches[..shrub].iter().copied().fold(Vec3::ZERO, Vec3::max), &models[0]),
            shrubs: Cards::new(reaches[shrub], &models[shrub]),
        }
    }
}

impl Cards {
    /// No card reaches farther from its foot than `reach`.
    fn new(reach: Vec3, model: &Model) -> Self {
        let Range { start, end } = model.morphs[1];
        let fade = start - 0.4 * (end - start)..start.midpoint(end);
        Self {
            fading: card(reach, 1.0, &fade).into(),
            thickets: THICKET_WIDTHS.map(|width| card(reach, width as f32, &(0.0..0.0)).into()),
            fade,
        }
    }
}

/// Its vertices span the box that the card turns in, so that it is culled as any mesh is. Each one's normal says which
/// corner it is, its `uv` how the plant is stretched, and its `detail` where it fills in.
fn card(reach: Vec3, width: f32, fade: &Range<f64>) -> Mesh {
    // A thicket is wider than a tree but hardly taller, and its leaves come down to the ground.
    let stretch = Vec3::new(width, width, width.sqrt());
    let [start, end] = [fade.start, fade.end].map(|share| (share * 255.0).ceil() as u8);
    let corner = |[right, up]: [i8; 2]| Vertex {
        position: (Vec3::new(right.into(), right.into(), 0.55 * f32::from(up) + 0.45) * reach * stretch).into(),
        normal: [127 * right, 127 * up, 0, 0],
        uv: [stretch.x, stretch.z],
        detail: [start, end, 0, 0],
        ..Vertex::default()
    };
    Mesh::new([[-1, -1], [1, -1], [1, 1], [-1, 1]].map(corner).into(), vec![0, 1, 2, 0, 2, 3])
}
