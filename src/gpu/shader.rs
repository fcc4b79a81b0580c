//! GLSL with `#include` and `#define` variants, and a record of where each line came from.

use crate::error::{Error, Result};
use crate::files;
use std::path::Path;

macro_rules! shaders {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../shaders/", $name)))),*] };
}

const EMBEDDED: &[(&str, &str)] = shaders!(
    "lib/air.glsl",
    "lib/ambient.glsl",
    "lib/atmosphere.glsl",
    "lib/clouds.glsl",
    "lib/depth.glsl",
    "lib/facade_decoding.glsl",
    "lib/facade_face.glsl",
    "lib/facade_room.glsl",
    "lib/facade_wall.glsl",
    "lib/facade_window.glsl",
    "lib/film.glsl",
    "lib/foliage.glsl",
    "lib/gbuffer.glsl",
    "lib/gbuffer_read.glsl",
    "lib/gbuffer_write.glsl",
    "lib/hash.glsl",
    "lib/interleaving.glsl",
    "lib/labels_write.glsl",
    "lib/lights.glsl",
    "lib/local_light.glsl",
    "lib/outdoors.glsl",
    "lib/pattern.glsl",
    "lib/pinholes.glsl",
    "lib/reflectance.glsl",
    "lib/reflections.glsl",
    "lib/room.glsl",
    "lib/scene_lights.glsl",
    "lib/shadow.glsl",
    "lib/srgb.glsl",
    "lib/still_triangle.glsl",
    "lib/surface.glsl",
    "lib/surface_fields.glsl",
    "lib/traced.glsl",
    "lib/traced_sky_light.glsl",
    "lib/varyings.glsl",
    "lib/view.glsl",
    "lib/wear.glsl",
    "lib/weather.glsl",
    "lib/weather_surface.glsl",
    "lib/weathering.glsl",
    "lib/wind.glsl",
    "aa.frag",
    "aberration.frag",
    "air.frag",
    "bloom.frag",
    "blur.frag",
    "buffers.frag",
    "clouds.frag",
    "cones.frag",
    "cones.vert",
    "custom.frag",
    "denoise.frag",
    "facade.vert",
    "fall.frag",
    "fall.vert",
    "geometry.frag",
    "glass.frag",
    "glow.frag",
    "glow.vert",
    "grass.frag",
    "grass.geom",
    "grass.vert",
    "grid.frag",
    "impostor.vert",
    "labels.frag",
    "lawn.frag",
    "lighting.frag",
    "lines.frag",
    "lines.geom",
    "mesh.vert",
    "metering.frag",
    "motion.frag",
    "motion.vert",
    "occlusion.frag",
    "overlay.frag",
    "pane.frag",
    "panorama.frag",
    "plant.vert",
    "reflections.frag",
    "reflections_blur.frag",
    "reflections_trace.frag",
    "screen.vert",
    "shadow.frag",
    "shafts.frag",
    "shelter.frag",
    "sky.frag",
    "sky_light.frag",
    "still_atlas.frag",
    "still_atlas.geom",
    "still_corners.frag",
    "still_corners.geom",
    "still_mean.frag",
    "still_surfaces.frag",
    "streaks.frag",
    "streaks.vert",
    "temporal.frag",
    "tone_map.frag",
    "underwater.frag",
    "vehicle.vert",
    "voxel.vert",
    "water.frag",
);
pub const SHADER_LIMIT_MB: u64 = 1;
/// How `shaders/` is laid out.
pub const SHADER_FOLDERS: [&str; 3] = ["", "lib/", "materials/"];

type Own = std::collections::BTreeMap<String, String>;

pub fn is_shader(path: &Path) -> bool {
    ["vert", "geom", "frag", "glsl"].iter().any(|extension| files::has_extension(path, extension))
}

/// The GLSL in a folder that is laid out as `shaders/` is.
pub(super) fn read_folder(folder: &Path) -> Result<Own> {
    let mut own = Own::new();
    for inner in SHADER_FOLDERS {
        for path in files::list(&folder.join(inner))?.into_iter().flatten().filter(|it| is_shader(it) && it.is_file()) {
            let name = format!("{inner}{}", path.file_name().unwrap_or_default().display());
            own.insert(name, files::read_text(&path, SHADER_LIMIT_MB)?);
        }
    }
    Ok(own)
}

/// One stage's source, before its includes are resolved.
#[derive(Debug, Clone, Default)]
pub struct Shader<'a> {
    pub(super) file: &'a str,
    defines: Vec<&'a str>,
    /// What `#include MATERIAL` brings in: a name and its text.
    material: Option<(&'a str, &'a str)>,
    /// Whether it is a vertex shader that draws a [`Batch`](super::Batch).
    is_batched: bool,
    /// Whether it is a fragment shader that fills too few pixels for a [`relay`](super::relay) to be worth having.
    pub(super) is_slight: bool,
}

/// Source that a driver can compile.
#[derive(Debug, Default)]
pub(super) struct Expanded {
    pub text: String,
    /// The file and line behind each line of the text.
    origins: Vec<(String, usize)>,
    included: Vec<String>,
}

impl<'a> Shader<'a> {
    /// One of the files in `shaders/`.
    pub fn new(file: &'a str) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn define_if(mut self, condition: bool, name: &'a str) -> Self {
        self.defines.extend(condition.then_some(name));
        self
    }

    pub fn defining(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.defines.extend(names);
        self
    }

    pub fn batched_if(self, is_batched: bool) -> Self {
        Self { is_batched, ..self }
    }

    pub fn slight_if(self, is_slight: bool) -> Self {
        Self { is_slight, ..self }
    }

    pub fn with_material(self, name: &'a str, glsl: &'a str) -> Self {
        Self { material: Some((name, glsl)), ..self }
    }

    /// One of the user's `own` files takes the place of the embedded one, or the material, of the same name.
    pub(super) fn expand(&self, own: &Own) -> Result<Expanded> {
        let mut expanded = Expanded::default();
        expanded.push("#version 330 core", self.file, 1);
        for name in &self.defines {
            if name.contains('\0') {
                let owner = self.material.map_or(self.file, |material| material.0);
                return Err(Error::Graphics(format!("{owner}: the define {name:?} has a NUL character in it")));
            }
            expanded.push(&format!("#define {name}"), self.file, 1);
        }
        self.include(self.file, "cityloom", own, &mut expanded)?;
        if self.is_batched {
            super::call::look_up_model(&mut expanded);
        }
        Ok(expanded)
    }

    /// Each file comes in once, however often it is asked for.
    fn include(&self, wanted: &str, asker: &str, own: &Own, expanded: &mut Expanded) -> Result<()> {
        let found = if wanted == "MATERIAL" {
            self.material
        } else {
            EMBEDDED.iter().copied().find(|(name, _)| *name == wanted)
        };
        let name = found.map_or(wanted, |found| found.0);
        let text = own.get(name).map(String::as_str).or(found.map(|found| found.1));
        let text = text.ok_or_else(|| Error::Graphics(format!("{asker}: there is no shader {wanted:?} to include")))?;
        if expanded.included.iter().any(|known| known == wanted) {
            return Ok(());
        }
        expanded.included.push(wanted.into());
        for (line, number) in text.lines().zip(1..) {
            // A driver takes a C string, and glium panics on what cannot be one.
            if line.contains('\0') {
                return Err(Error::Graphics(format!("{name}:{number}: GLSL cannot have a NUL character in it")));
            }
            match line.trim().strip_prefix("#include") {
                Some(rest) => {
                    self.include(rest.trim().trim_matches('"'), &format!("{name}:{number}"), own, expanded)?
                }
                // People start a file with this out of habit, but it may come only once.
                None if line.trim().starts_with("#version") => {}
                None => expanded.push(line, name, number),
            }
        }
        Ok(())
    }
}

impl Expanded {
    fn push(&mut self, line: &str, file: &str, number: usize) {
        self.text.extend([line, "\n"]);
        self.origins.push((file.into(), number));
    }

    /// Replaces each line for which `change` gives other lines.
    pub fn rewrite(&mut self, mut change: impl FnMut(&str) -> Option<String>) {
        let (text, origins) = (std::mem::take(&mut self.text), std::mem::take(&mut self.origins));
        for (line, (file, number)) in text.lines().zip(origins) {
            change(line).as_deref().unwrap_or(line).split('\n').for_each(|line| self.push(line, &file, number));
        }
    }

    /// The uniforms that the text declares, used or not.
    pub fn uniforms(&self) -> impl Iterator<Item = &str> {
        let declarations = self
            .text
            .lines()
            .filter_map(|line| line.trim().strip_prefix("uniform ")?.split(';').next()?.split_once(' '));
        declarations.flat_map(|(_, names)| names.split(',')).map(str::trim)
    }

    /// Rewrites a driver's log to name real files and lines. Drivers write `0:12(3):`, `0(12) :` or `ERROR: 0:12:`.
    pub fn locate(&self, log: &str) -> String {
        let relocate = |entry: &str| -> Option<String> {
            let start = entry.find("0:").into_iter().chain(entry.find("0(")).min()?;
            let rest = &entry[start + 2..];
            let digits = rest.find(|c: char| !c.is_ascii_digit())?;
            let (file, line) = self.origins.get(rest[..digits].parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(format!("{file}:{line}:{}", rest[digits..].split_once(':')?.1))
        };
        log.lines().map(|entry| relocate(entry).unwrap_or(entry.into())).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests;
