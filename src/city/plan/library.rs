//! Every style that a config can use, with the models and textures that it names, loaded once before planning.

use super::kit::{Kit, PlacedModel};
use super::vehicle_file::VehicleFile;
use crate::config::{BuiltIn, Config, Place, Platform, Style, StyleSpec};
use crate::error::{Error, Result};
use crate::import::{Model, ModelLoader};
use crate::mesh::Material;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A style and its files.
#[derive(Debug)]
pub(crate) struct Architecture {
    pub name: String,
    pub family: BuiltIn,
    style: Style,
    pub kit: Option<Kit>,
    /// One for each of the style's platforms.
    pub grounds: Vec<PlatformFiles>,
}

#[derive(Debug, Default)]
pub struct PlatformFiles {
    pub texture: Option<Arc<Material>>,
    pub mesh: Option<Model>,
}

impl std::ops::Deref for Architecture {
    type Target = Style;

    fn deref(&self) -> &Style {
        &self.style
    }
}

impl PartialEq for Architecture {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (&self.name, &self.style) == (&other.name, &other.style)
    }
}

impl Architecture {
    pub fn has_files(&self) -> bool {
        self.kit.is_some() || self.platforms.iter().any(|it| it.mesh.is_some() || it.texture.is_some())
    }

    pub fn built_in(family: BuiltIn) -> Arc<Self> {
        Self::like(family, family.name(), family.style().clone())
    }

    /// With no files.
    pub fn like(family: BuiltIn, name: &str, style: Style) -> Arc<Self> {
        let grounds = style.platforms.iter().map(|_| PlatformFiles::default()).collect();
        Arc::new(Self { name: name.into(), family, style, kit: None, grounds })
    }
}

#[derive(Debug, Default)]
pub struct Library {
    pub styles: BTreeMap<String, Arc<Architecture>>,
    /// For each written district.
    pub placed_models: Vec<Vec<PlacedModel>>,
    pub(crate) vehicles: Vec<VehicleFile>,
    pub warnings: Vec<String>,
    /// Of its files, as soon as they had been read.
    pub stamps: String,
    /// The files and folders that were read.
    pub files: Vec<PathBuf>,
}

impl Library {
    pub fn load(config: &Config) -> Result<Self> {
        let (mut loader, mut library) = (ModelLoader::default(), Self::default());
        let reject = |path: String| move |error: Error| config.blame(path, &error);
        library.styles.extend(BuiltIn::ALL.iter().map(|&it| (it.name().into(), Architecture::built_in(it))));
        for (name, spec) in &config.styles {
            let (style, field) = (spec.resolve(name, config.version), |field: &str| format!("styles.{name}.{field}"));
            let kit = match spec {
                StyleSpec::Models(models) => {
                    Some(Kit::load(models, config, &mut loader).map_err(reject(field("files")))?)
                }
                StyleSpec::Style(_) => None,
            };
            let files = |(i, platform): (usize, &Platform)| {
                platform_files(platform, config, &mut loader).map_err(reject(field(&format!("platforms[{i}]"))))
            };
            let grounds = style.platforms.iter().enumerate().map(files).collect::<Result<_>>()?;
            let architecture =
                Architecture { name: name.clone(), family: spec.base(name, config.version), style, kit, grounds };
            library.styles.insert(name.clone(), architecture.into());
        }
        for (i, district) in config.districts.iter().enumerate() {
            let mut placed_models = Vec::new();
            for (j, place) in district.places.iter().enumerate() {
                let Place::Model { ref path, at, height, rotation, up } = *place else { continue };
                let field = format!("districts[{i}].places[{j}]");
                let model = loader.load_building(&config.resolve(path), up, 0.0).map_err(reject(field.clone()))?;
                placed_models.push(PlacedModel { at: at.into(), model: model.into(), height, rotation, field });
            }
            library.placed_models.push(placed_models);
        }
        for (i, spec) in config.traffic.models.iter().enumerate() {
            let field = format!("traffic.models[{i}].path");
            library.vehicles.push(VehicleFile::load(spec, config, &mut loader).map_err(reject(field))?);
        }
        loader.warnings.dedup();
        Ok(Self {
            warnings: loader.warnings,
            stamps: crate::files::stamps(&loader.files),
            files: loader.files,
            ..library
        })
    }
}

fn platform_files(platform: &Platform, config: &Config, loader: &mut ModelLoader) -> Result<PlatformFiles> {
    Ok(PlatformFiles {
        texture: platform.texture.as_ref().and_then(|path| loader.ground_texture(&config.resolve(path))),
        mesh: platform.mesh.as_ref().map(|path| loader.load(&config.resolve(path), platform.up, 0.0)).transpose()?,
    })
}
