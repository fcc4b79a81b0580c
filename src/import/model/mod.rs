//! OBJ models with their MTL materials and textures.

mod coarse;
mod find;
mod mtl;
mod obj;
mod text;

use crate::error::{Error, Result};
use crate::files;
use crate::mesh::{Colour, Finish, Material, Mesh, Stage, TextureStack, Vertex};
use glam::{DVec3, Mat3, Vec3};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const SIZE_LIMIT_MB: u64 = 256;
/// A model's distant form keeps details down to this share of its size.
const COARSE_DETAIL: f64 = 1.0 / 24.0;
/// A material that hides this share of what is behind it is not worth blending.
const OPAQUE_FROM: f32 = 0.995;
/// Glass keeps this opacity, so that it can be told from a hole in its texture.
const CLEAREST: f32 = 0.01;

/// The axis that points up in a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Up {
    #[default]
    Y,
    Z,
}

/// A model in its own units, with z up and its front towards −y. It stands on its origin.
#[derive(Debug)]
pub(crate) struct Model {
    pub path: PathBuf,
    pub size: DVec3,
    pub parts: Vec<ModelPart>,
}

#[derive(Debug)]
pub(crate) struct ModelPart {
    pub mesh: Arc<Mesh>,
    /// For the distance, if that saves enough to be worth it.
    pub coarse: Option<Arc<Mesh>>,
    pub material: Arc<Material>,
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.size) == (&other.path, other.size)
    }
}

pub(crate) fn survey_obj(path: &Path) -> Result<obj::Survey> {
    obj::survey(&files::read_text(path, SIZE_LIMIT_MB)?).map_err(|(line, reason)| Error::File {
        path: line.map_or(path.into(), |line| format!("{}:{line}", path.display()).into()),
        reason,
    })
}

/// A model or a picture, with the material files and textures that it names, whether or not they are used.
pub(crate) fn files_of_model(path: &Path) -> Vec<PathBuf> {
    let (folder, name) = (path.with_file_name(""), path.file_name().unwrap_or_default().to_string_lossy());
    let mut found = Vec::from_iter(find::find(&folder, &name));
    // What cannot be read is reported when it is loaded. A pipe could be read only once.
    let text = if path.is_file() { files::read_text(path, SIZE_LIMIT_MB).unwrap_or_default() } else { String::new() };
    for (_, statement) in text::statements(&text) {
        let (keyword, rest) = text::split(&statement);
        if keyword == "mtllib" {
            for library in mtl::locate(&folder, rest) {
                found.extend(mtl::textures(&library));
                found.push(library);
            }
        }
    }
    found
}

/// Loads models so that they share their textures and materials.
#[derive(Default)]
pub(crate) struct ModelLoader {
    pub warnings: Vec<String>,
    /// The files and folders that were read.
    pub files: Vec<PathBuf>,
    materials: HashMap<[Option<PathBuf>; 4], Arc<Material>>,
    /// By the address of the opaque material, and the opacity's bits.
    glasses: HashMap<(usize, u32), Arc<Material>>,
}

impl ModelLoader {
    pub fn load_building(&mut self, path: &Path, up: Up, turn: f64) -> Result<Model> {
        let model = self.load(path, up, turn)?;
        if model.size.min_element() > 1e-4 * model.size.max_element() {
            return Ok(model);
        }
        Err(Error::File { path: path.into(), reason: "it is flat, so it cannot stand as a building".into() })
    }

    /// A picture to lay on the ground. One that is missing or broken is a warning.
    pub fn ground_texture(&mut self, path: &Path) -> Option<Arc<Material>> {
        let name = path.file_name()?.to_string_lossy().into();
        let look = tobj::Material { diffuse_texture: Some(name), ..Default::default() };
        let material = self.material(&look, &path.with_file_name(""), path);
        (!material.uniforms.is_empty()).then(|| Material { stage: Stage::Decal, ..(*material).clone() }.into())
    }

    /// `turn` is in degrees anticlockwise, for a model whose front is not towards +z (or −y, if z is up).
    pub fn load(&mut self, path: &Path, up: Up, turn: f64) -> Result<Model> {
        let survey = survey_obj(path)?;
        self.files.push(path.into());
        let known = mtl::read(&survey.libraries, path, &mut self.files, &mut self.warnings);
        let numbers: Vec<(String, usize)> = (0..survey.materials.len()).map(|i| (format!("m{i}"), i)).collect();
        let library =
            |_: &Path| Ok((vec![tobj::Material::default(); numbers.len()], numbers.iter().cloned().collect()));
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        let refuse = |reason: String| Error::File { path: path.into(), reason };
        let (groups, _) = tobj::load_obj_buf(&mut survey.clean_text.as_bytes(), &options, library)
            .map_err(|cause| refuse(cause.to_string()))?;

        let upright = if up == Up::Y { Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y) } else { Mat3::IDENTITY };
        let rotation = Mat3::from_rotation_z(turn.to_radians() as f32) * upright;
        let corners = groups
            .iter()
            .flat_map(|group| group.mesh.positions.chunks(3))
            .map(|corner| (rotation * Vec3::from_slice(corner)).as_dvec3());
        let bounds = crate::geom::Bounds3::of(corners);
        let (size, foot) = (bounds.max - bounds.min, bounds.min.midpoint(bounds.max).with_z(bounds.min.z).as_vec3());
        if !size.is_finite() {
            return Err(refuse("its coordinates are too large".into()));
        }
        let mut parts = Vec::new();
        for group in groups.iter().filter(|group| !group.mesh.indices.is_empty()) {
            let name = &survey.materials[group.mesh.material_id.unwrap_or(0)];
            let (look, folder) = known.get(name).cloned().unwrap_or_else(|| {
                self.warnings.extend(
                    (!name.is_empty())
                        .then(|| format!("{}: the material {name:?} is missing, so it is plain", path.display())),
                );
                Default::default()
            });
            let (vertices, indices) = (convert(&group.mesh, &look, survey.white, rotation, foot), &group.mesh.indices);
            let coarse = coarse::coarsened(&vertices, indices, (size.max_element() * COARSE_DETAIL) as f32);
            parts.push(ModelPart {
                coarse: (indices.len() > 600 && coarse.indices().len() * 3 < indices.len() * 2).then(|| coarse.into()),
                mesh: Mesh::new(vertices, indices.clone()).into(),
                material: self.material(&look, &folder, path),
            });
        }
        Ok(Model { path: path.into(), size, parts })
    }

    fn material(&mut self, look: &tobj::Material, folder: &Path, model: &Path) -> Arc<Material> {
        let paths =
            [&look.diffuse_texture, &look.specular_texture, &look.normal_texture, &look.ambient_texture].map(|name| {
                let found = find::find(folder, name.as_ref()?);
                self.warnings.extend(
                    name.iter()
                        .filter(|_| found.is_none())
                        .map(|name| format!("{}: the texture {name:?} is missing", model.display())),
                );
                self.files.extend(found.clone().or(name.as_ref().map(|name| folder.join(name))));
                found
            });
        let make = |paths: &[Option<PathBuf>; 4]| {
            let load = |path: &Option<PathBuf>| {
                let path = path.as_ref()?;
                let warn = |cause: &_| {
                    self.warnings
                        .push(format!("{}: this texture cannot be read ({cause}); save it as a PNG", path.display()))
                };
                texture(path).inspect_err(warn).ok().map(Arc::new)
            };
            Arc::new(Material::mapped(paths.each_ref().map(load)))
        };
        let opaque = self.materials.entry(paths).or_insert_with_key(make);
        match look.dissolve {
            Some(opacity) if opacity < OPAQUE_FROM => {
                let key = (Arc::as_ptr(opaque) as usize, opacity.to_bits());
                let glass = || opaque.as_glass(opacity.max(CLEAREST)).into();
                self.glasses.entry(key).or_insert_with(glass).clone()
            }
            _ => opaque.clone(),
        }
    }
}

fn texture(path: &Path) -> std::result::Result<TextureStack, Box<dyn std::error::Error>> {
    let mut reader = image::ImageReader::new(std::io::Cursor::new(files::read_bytes(path, SIZE_LIMIT_MB)?));
    // A TGA file has no signature to be known by.
    reader.set_format(image::ImageFormat::from_path(path).unwrap_or(image::ImageFormat::Png));
    Ok(TextureStack::of_picture(&reader.with_guessed_format()?.decode()?))
}

/// Gloss, metalness and clear coat, as `materials/model.glsl` takes them.
fn model_detail(look: &tobj::Material) -> [u8; 4] {
    /// Exporters write this `Ks` for an ordinary dielectric. With less, the highlight spreads until it is gone.
    const FULL_SPECULAR: f32 = 0.5;
    let byte = |keyword: &str| Some((look.unknown_param.get(keyword)?.parse::<f32>().ok()? * 255.0).round() as u8);
    let strength = if look.specular_texture.is_some() {
        1.0
    } else {
        look.specular.map_or(0.0, |colour| Vec3::from(colour).max_element() / FULL_SPECULAR)
    };
    let by_exponent = Finish::plain(Colour::WHITE).with_shininess(look.shininess.unwrap_or(100.0)).detail[0];
    let gloss = byte("pr").map_or((f32::from(by_exponent) * strength.min(1.0)) as u8, |roughness| 255 - roughness);
    [gloss, 0, byte("pm").unwrap_or(0), byte("pc").unwrap_or(0)]
}

/// A material's plain values go into the vertices, so that untextured materials are all one.
fn convert(mesh: &tobj::Mesh, look: &tobj::Material, white: f32, rotation: Mat3, foot: Vec3) -> Vec<Vertex> {
    // Exporters write a black or grey `Kd` beside a texture that is meant to replace it.
    let diffuse =
        if look.diffuse_texture.is_some() { Vec3::ONE } else { look.diffuse.map_or(Vec3::splat(0.7), Vec3::from) };
    let detail = model_detail(look);
    let light = (look.ambient.map_or(Vec3::ZERO, Vec3::from) * 255.0).extend(0.0).as_u8vec4();
    let vertex = |i: usize| {
        let triple = |values: &[f32]| values.get(3 * i..3 * i + 3).map(Vec3::from_slice);
        let own = triple(&mesh.vertex_color).filter(|own| own.x >= 0.0).map_or(Vec3::ONE, |own| own / white);
        let colour = own * diffuse.max(Vec3::ZERO).powf(1.0 / 2.2);
        Vertex {
            position: (rotation * triple(&mesh.positions).unwrap_or_default() - foot).into(),
            normal: ((rotation * triple(&mesh.normals).unwrap_or_default()).normalize_or_zero() * 127.0)
                .extend(0.0)
                .as_i8vec4()
                .into(),
            uv: [mesh.texcoords[2 * i], mesh.texcoords[2 * i + 1]],
            colour: (colour.extend(1.0) * 255.0).as_u8vec4().into(),
            detail,
            shape: light.into(),
            ..Vertex::default()
        }
    };
    (0..mesh.positions.len() / 3).map(vertex).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Vertices;

    #[test]
    fn colours_have_one_scale_and_every_material_file_is_watched() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let text = "mtllib a.mtl b.mtl\nmtllib later.mtl\nusemtl w\nv 0 0 0 0 0 1\nv 1 0 0 255 0 0\nv 0 1 1\nf 1 2 3\n";
        for (name, text) in [("a.obj", text), ("a.mtl", "newmtl w\nKd 1 1 1"), ("b.mtl", "")] {
            std::fs::write(at(name), text).unwrap();
        }
        let mut loader = ModelLoader::default();
        let model = loader.load(&at("a.obj"), Up::Y, 0.0).unwrap();
        let Vertices::Standard(vertices) = model.parts[0].mesh.vertices() else { panic!("voxels") };
        let colours: Vec<_> = vertices.iter().map(|vertex| vertex.colour).collect();
        assert_eq!(colours, [[0, 0, 1, 255], [255, 0, 0, 255], [255; 4]]);
        assert_eq!(loader.files, ["a.obj", "a.mtl", "b.mtl", "later.mtl"].map(at));
    }
}
