//! The folder that holds a tileset's files. It is named after all that shapes them, so whatever is in it can be kept.

use super::content::{Content, Summary};
use super::proxy::Proxy;
use super::square::Square;
use crate::error::{Error, Result};
use crate::export::glb::{Packing, write_glb_with};
use crate::files::{self, write_atomically};
use crate::noise::Seed;
use serde::Deserialize;
use serde_json::{Value, json};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The extensions of the files that only an unfinished folder holds.
const CHECKPOINT: &str = "proxy";
const OMITTED: &str = "omitted";
const SIZE_LIMIT_MB: u64 = 1024;
const FINGERPRINT_DIGITS: usize = 16;

pub struct Folder {
    /// What the names of all the folders that this tileset has had start with.
    prefix: String,
    pub fingerprint: String,
    path: PathBuf,
}

/// The part of a tile's JSON that holds its summary.
#[derive(Deserialize)]
struct Head {
    asset: Asset,
}

#[derive(Deserialize)]
struct Asset {
    extras: Summary,
}

impl Folder {
    pub fn beside(index: &Path, fingerprint: u64) -> Result<Self> {
        let stem = index.file_stem().unwrap_or_default().to_string_lossy();
        // Not every viewer decodes a URI's escapes.
        let needs_escapes = stem.contains(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
        let prefix = if needs_escapes { format!("{:x}-", Seed(0).named(&stem).0) } else { format!("{stem}-") };
        let fingerprint = format!("{fingerprint:0FINGERPRINT_DIGITS$x}");
        let path = index.with_file_name(format!("{prefix}{fingerprint}"));
        files::create_folder(&path)?;
        Ok(Self { prefix, fingerprint, path })
    }

    /// From the index.
    pub fn uri(&self, square: &Square) -> String {
        format!("{}{}/{}.glb", self.prefix, self.fingerprint, square.name())
    }

    fn file(&self, square: &Square, extension: &str) -> PathBuf {
        self.path.join(square.name()).with_added_extension(extension)
    }

    /// That of a tile which is there whole.
    pub fn summary(&self, square: &Square) -> Option<Summary> {
        summary_in(&self.file(square, "glb"))
    }

    /// Whether an index is this folder's, and all the tiles that it names are there whole.
    pub fn is_finished(&self, index: &Path) -> bool {
        fn is_whole(tile: &Value, index: &Path) -> bool {
            tile["content"]["uri"].as_str().is_none_or(|uri| summary_in(&index.with_file_name(uri)).is_some())
                && tile["children"].as_array().into_iter().flatten().all(|child| is_whole(child, index))
        }
        let bytes = files::read_bytes(index, SIZE_LIMIT_MB).unwrap_or_default();
        let tileset: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        tileset["asset"]["tilesetVersion"] == self.fingerprint && is_whole(&tileset["root"], index)
    }

    /// Notes that a square has no tile of its own, which took work to find out.
    pub fn omit(&self, square: &Square) -> Result<()> {
        write_atomically(&self.file(square, OMITTED), |_| Ok(()))
    }

    pub fn omits(&self, square: &Square) -> bool {
        self.file(square, OMITTED).is_file()
    }

    pub fn save(&self, square: &Square, content: &Content, step_m: Option<f64>) -> Result<()> {
        let packing = Packing { step_m, extras: json!(content.summary) };
        write_atomically(&self.file(square, "glb"), |out| write_glb_with(&content.assembly, &packing, out))
    }

    pub fn checkpoint(&self, square: &Square) -> Option<Proxy> {
        Proxy::restore(&files::read_bytes(&self.file(square, CHECKPOINT), SIZE_LIMIT_MB).ok()?)
    }

    /// It takes the place of its quarters'.
    pub fn save_checkpoint(&self, square: &Square, proxy: &Proxy) -> Result<()> {
        write_atomically(&self.file(square, CHECKPOINT), |out| proxy.save(out))?;
        square.quarters.iter().try_for_each(|quarter| files::remove(&self.file(quarter, CHECKPOINT)))
    }

    /// Fails if something else, such as another run that has finished, has removed one of these.
    pub fn check<'a>(&self, mut uris: impl Iterator<Item = &'a str>) -> Result<()> {
        match uris.find(|uri| !self.path.with_file_name(uri).is_file()) {
            Some(uri) => Err(Error::File {
                path: self.path.with_file_name(uri),
                reason: "it was removed during the export; run the export again".into(),
            }),
            None => Ok(()),
        }
    }

    /// Once the index is in place: removes checkpoints, what a killed run left, and the tiles of other configs or flags.
    pub fn tidy(&self) -> Result<()> {
        let is_scrap = |path: &Path| {
            files::has_extension(path, CHECKPOINT)
                || files::has_extension(path, OMITTED)
                || files::is_draft(name_of(path))
        };
        for folder in files::list(&self.path.with_file_name("."))?.into_iter().flatten() {
            let Some(fingerprint) = name_of(&folder).strip_prefix(&self.prefix) else { continue };
            if fingerprint.len() != FINGERPRINT_DIGITS || !fingerprint.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                continue;
            }
            let is_stale = fingerprint != self.fingerprint;
            for path in files::list(&folder)?.into_iter().flatten() {
                if is_scrap(&path) || is_stale && files::has_extension(&path, "glb") {
                    files::remove(&path)?;
                }
            }
            if is_stale {
                // It stays if the user has put anything in it.
                _ = std::fs::remove_dir(&folder);
            }
        }
        Ok(())
    }

    /// For a tileset that has turned out to be empty.
    pub fn abandon(self) {
        _ = std::fs::remove_dir(&self.path);
    }
}

fn summary_in(path: &Path) -> Option<Summary> {
    let (mut file, mut header) = (File::open(path).ok()?, [[0; 4]; 5]);
    file.read_exact(header.as_flattened_mut()).ok()?;
    let [_, _, length, json_length, _] = header.map(|word| u64::from(u32::from_le_bytes(word)));
    if file.metadata().ok()?.len() != length {
        return None;
    }
    let mut text = String::new();
    file.take(json_length).read_to_string(&mut text).ok()?;
    Some(serde_json::from_str::<Head>(&text).ok()?.asset.extras)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
