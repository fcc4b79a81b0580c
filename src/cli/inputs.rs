//! Lists what a config makes a command read, with no planning.

use crate::config::Config;
use crate::files;
use crate::import::files_of_model;
use crate::world::Edits;
use std::path::PathBuf;

/// Its own file, its edits, the files that it names, and those that they name in turn.
pub fn of_config(config: &Config) -> Vec<PathBuf> {
    let (mut found, terrain) = (config.files(), config.terrain_files());
    for path in config.files().into_iter().filter(|path| !terrain.contains(path)) {
        match files::list(&path) {
            Ok(Some(inside)) => {
                let models = inside.iter().filter(|it| files::has_extension(it, "obj"));
                found.extend(models.flat_map(|model| files_of_model(model)));
            }
            _ => found.extend(files_of_model(&path)),
        }
    }
    found.extend(Edits::file_for(config));
    found
}

/// The GLSL in a folder that is laid out as `shaders/` is.
#[cfg(feature = "viewer")]
pub fn of_shaders(folder: &std::path::Path) -> Vec<PathBuf> {
    let lists = ["", "lib", "materials"].map(|inner| files::list(&folder.join(inner)).ok().flatten());
    lists.into_iter().flatten().flatten().filter(|path| crate::gpu::is_shader(path)).collect()
}
