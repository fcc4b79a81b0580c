//! What an assembly is made of: parts, their meshes and lamps, and materials with their pictures.

use super::{Channel, convert};
use glam::{DQuat, DVec3, Vec3};
use serde_json::Value;
use std::sync::Arc;

/// The feature of what is no part of a building.
pub const NO_FEATURE: u32 = u32::MAX;

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Part {
    /// A district, flat or building has its id in the plan.
    pub name: String,
    /// Its properties in the plan, or null.
    pub properties: Value,
    /// Within its parent: scaled, then rotated, then moved.
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: f64,
    pub mesh: Option<Arc<Vec<Primitive>>>,
    /// If there are any, the mesh is drawn at each of these and nowhere else. Only a merged assembly has them.
    pub instances: Vec<Instance>,
    pub lamp: Option<Lamp>,
    pub children: Vec<Part>,
    /// Of its mesh's morph targets.
    pub(crate) weights: Vec<f32>,
    /// How it moves.
    pub(crate) channels: Vec<Channel>,
}

/// A copy of a part's mesh, within that part.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: f64,
    /// An index into [`Assembly::features`](super::Assembly::features), or [`NO_FEATURE`].
    pub feature: u32,
}

/// Triangles of one material, anticlockwise from outside. Each has an area.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Primitive {
    pub material: Arc<Pbr>,
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
    /// For each corner, as [`Instance::feature`]. It is empty unless buildings are merged into it.
    pub features: Vec<u32>,
    /// How far each moves each corner.
    pub(crate) morph_targets: Vec<Vec<[f32; 3]>>,
}

#[derive(Debug, Clone, Copy, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
#[non_exhaustive]
pub struct Corner {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// From a picture's top left.
    pub uv: [f32; 2],
    /// Linear. It multiplies the material's colour.
    pub colour: [u8; 4],
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Pbr {
    pub name: String,
    pub roughness: f32,
    pub metallic: f32,
    /// A smooth film over the rest, from 0 to 1.
    pub clear_coat: f32,
    pub emission: [f32; 3],
    /// Above 0 for what is blended, such as water.
    pub transparency: f32,
    /// Whether the albedo's alpha cuts holes.
    pub has_holes: bool,
    /// The alpha under which it does, if not a half.
    pub alpha_cutoff: Option<f32>,
    pub is_two_sided: bool,
    /// It is never drawn, so a file needs no normals for it.
    pub(crate) is_collider: bool,
    /// Whether its pictures end at their edges, and do not repeat.
    pub(crate) is_clamped: bool,
    /// Whether it is a mass of leaves, in which a few centimetres do not show.
    pub(crate) is_foliage: bool,
    /// Whether its albedo has letters, which could not be read in a smaller one.
    pub(crate) has_text: bool,
    /// It mirrors half as much as most things do.
    pub(crate) is_water: bool,
    pub albedo: Option<Arc<Picture>>,
    /// How often the albedo and the finish repeat along u, if not once as the other maps do. Only merged
    /// facades and signs have this.
    pub albedo_repeats: Option<f32>,
    /// Green scales the roughness, and blue the metallic.
    pub finish: Option<Arc<Picture>>,
    pub normals: Option<Arc<Picture>>,
    pub emissive: Option<Arc<Picture>>,
}

/// A file's bytes. It repeats.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Picture {
    pub bytes: Vec<u8>,
    /// `png` or `jpeg`.
    pub format: &'static str,
    /// Whether its texels show as squares from close by.
    pub is_crisp: bool,
}

/// It shines along its part's −z.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    pub colour: [f32; 3],
    /// Candelas, or lux if it has no range.
    pub intensity: f32,
    /// A directional light has none.
    pub range: Option<f64>,
    /// A spot light's whole cone, in degrees.
    pub angle: Option<f64>,
}

impl Instance {
    /// From the mesh's space to its part's.
    pub fn transform(&self) -> glam::DAffine3 {
        glam::DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.rotation, self.translation)
    }
}

impl Part {
    /// `at` is east, north and up.
    pub(crate) fn new(name: impl Into<String>, at: DVec3) -> Self {
        let (translation, rotation) = (convert::y_up(at), DQuat::IDENTITY);
        Self {
            name: name.into(),
            properties: Value::Null,
            translation,
            rotation,
            scale: 1.0,
            mesh: None,
            instances: Vec::new(),
            lamp: None,
            children: Vec::new(),
            weights: Vec::new(),
            channels: Vec::new(),
        }
    }

    /// There is none of nothing.
    pub(crate) fn with_mesh(self, primitives: Vec<Primitive>) -> Option<Self> {
        if primitives.is_empty() { None } else { Some(Self { mesh: Some(primitives.into()), ..self }) }
    }

    pub(crate) fn group(name: impl Into<String>, children: Vec<Self>) -> Option<Self> {
        if children.is_empty() { None } else { Some(Self { children, ..Self::new(name, DVec3::ZERO) }) }
    }

    /// From its own space to its parent's.
    pub fn transform(&self) -> glam::DAffine3 {
        glam::DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.rotation, self.translation)
    }

    /// About what it takes in a file. A mesh that others have too counts for nothing.
    pub(super) fn bytes(&self) -> u64 {
        let own = self.mesh.iter().filter(|mesh| Arc::strong_count(mesh) == 1).flat_map(|mesh| mesh.iter());
        let meshes: usize = own.map(|it| size_of_val(&it.corners[..]) + 2 * it.indices.len() + 550).sum();
        meshes as u64 + 170 + self.children.iter().map(Self::bytes).sum::<u64>()
    }
}

impl Primitive {
    pub(crate) fn new(material: Arc<Pbr>, corners: Vec<Corner>, indices: Vec<u32>) -> Self {
        Self { material, corners, indices, features: Vec::new(), morph_targets: Vec::new() }
    }
}

/// The least and the greatest corners of a mesh's box.
pub(crate) fn limits_of(mesh: &[Primitive]) -> [Vec3; 2] {
    let positions = mesh.iter().flat_map(|primitive| &primitive.corners).map(|corner| Vec3::from(corner.position));
    positions.fold([Vec3::MAX, Vec3::MIN], |[min, max], at| [min.min(at), max.max(at)])
}

impl Pbr {
    /// Its albedo, finish, normals and emissive.
    pub(crate) fn maps(&self) -> [Option<&Arc<Picture>>; 4] {
        [&self.albedo, &self.finish, &self.normals, &self.emissive].map(Option::as_ref)
    }

    /// For leaves, bars and letters, which mipmaps would soon melt away at the usual cutoff.
    pub(super) fn cut_out_if(self, has_holes: bool) -> Self {
        const CUTOFF: f32 = 0.3;
        Self { has_holes, is_two_sided: has_holes, alpha_cutoff: has_holes.then_some(CUTOFF), ..self }
    }

    pub(crate) fn is_mapped(&self) -> bool {
        self.maps().iter().any(Option::is_some)
    }
}

impl Picture {
    /// From its content.
    pub(crate) fn file_name(&self) -> String {
        format!("{:08x}-{}.{}", crc32fast::hash(&self.bytes), self.bytes.len(), self.format)
    }

    /// For a picture that was baked here, and so can be read.
    pub(crate) fn texels(&self) -> image::RgbaImage {
        let white = |_| image::RgbaImage::from_pixel(1, 1, [255; 4].into());
        image::load_from_memory(&self.bytes).map_or_else(white, image::DynamicImage::into_rgba8)
    }

    /// Its width and height.
    pub(crate) fn size(&self) -> Option<[u32; 2]> {
        let reader = image::ImageReader::new(std::io::Cursor::new(&self.bytes)).with_guessed_format().ok()?;
        reader.into_dimensions().ok().map(Into::into)
    }
}
