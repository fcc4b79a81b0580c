//! Lists what a config makes a command read, with no planning.

use crate::config::Config;
use crate::files;
use crate::import::files_of_model;
use crate::noise::Seed;
use crate::world::Edits;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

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

/// A number that changes with anything that shapes the city: the program's version, the config, its seed, and the
/// bytes of its files. Their places and dates do not count, so it is the same on any machine.
pub fn fingerprint(config: &Config) -> u64 {
    let written = Seed(config.seed).named(env!("CARGO_PKG_VERSION")).named(config.text());
    let checksums = of_config(config).into_iter().filter(|path| path.is_file()).filter_map(|path| checksum(&path).ok());
    checksums.fold(written, |seed, checksum| seed.numbered(checksum.into())).0
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}

/// The GLSL in a folder that is laid out as `shaders/` is.
#[cfg(feature = "viewer")]
pub fn of_shaders(folder: &Path) -> Vec<PathBuf> {
    let lists = ["", "lib", "materials"].map(|inner| files::list(&folder.join(inner)).ok().flatten());
    lists.into_iter().flatten().flatten().filter(|path| crate::gpu::is_shader(path)).collect()
}
