//! Picks the name of an OBJ's material file, so that it replaces no file but that OBJ's own.

use crate::error::{Error, Result};
use crate::files::Inputs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// The first line of a material file that does not name its OBJ, as version 0.1 wrote it.
const UNSIGNED: &str = "# cityloom";

/// The material file's first line, which says whose it is.
pub fn signature(obj: &Path) -> String {
    format!("{UNSIGNED}: the materials of {}", obj.file_stem().unwrap_or_default().to_string_lossy().escape_debug())
}

/// `town.mtl` for `town.obj`, or a name with a hash where that one is another's.
pub fn name(obj: &Path, inputs: &Inputs) -> Result<String> {
    let stem = obj.file_stem().unwrap_or_default().to_string_lossy();
    // The name stands on a line of the OBJ file, where readers take a space or a `#` for its end.
    let plain = stem.replace(|c: char| c.is_control() || c.is_whitespace() || "#\\".contains(c), "_");
    let is_only_claim = plain == stem || obj.exists() && !obj.with_file_name(format!("{plain}.obj")).exists();
    let hashed = format!("{plain}-{:08x}.mtl", crc32fast::hash(stem.as_bytes()));
    for name in [format!("{plain}.mtl"), hashed.clone()] {
        let path = obj.with_file_name(&name);
        inputs.protect_from(&path)?;
        // What is not a plain file is refused when it is written.
        if !path.is_file()
            || first_line(&path).is_some_and(|it| it == signature(obj) || it == UNSIGNED && is_only_claim)
        {
            return Ok(name);
        }
    }
    let reason = format!("the materials of {} would replace this file; choose another output", obj.display());
    Err(Error::File { path: obj.with_file_name(hashed), reason })
}

fn first_line(path: &Path) -> Option<String> {
    BufReader::new(std::fs::File::open(path).ok()?.take(4096)).lines().next()?.ok()
}
