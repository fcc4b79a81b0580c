//! The folder that holds a tileset's files. It is named after all that shapes them, so whatever is in it can be kept.

use super::content::{Content, Summary};
use super::proxy::Proxy;
use super::square::Square;
use crate::error::{Error, Result};
use crate::export::Picture;
use crate::export::glb::{Packing, PictureUri, write_glb_with};
use crate::files::{self, Draft, write_atomically};
use crate::noise::Seed;
use serde::Deserialize;
use serde_json::json;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

const CHECKPOINT: &str = "proxy";
const CHECKPOINT_LIMIT_MB: u64 = 1024;
const FINGERPRINT_DIGITS: usize = 16;
/// Of the files that a finished folder holds.
const EXTENSIONS: [&str; 3] = ["glb", "png", "jpeg"];

pub struct Folder {
    /// What the names of all the folders that this tileset has had start with.
    prefix: String,
    pub fingerprint: String,
    path: PathBuf,
}

/// The part of a tile's JSON that says whether it can be kept.
#[derive(Deserialize)]
struct Head {
    asset: Asset,
    #[serde(default)]
    images: Vec<Image>,
}

#[derive(Deserialize)]
struct Asset {
    extras: Summary,
}

#[derive(Deserialize)]
struct Image {
    uri: Option<String>,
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

    /// That of a tile which is there whole, with all its pictures.
    pub fn summary(&self, square: &Square) -> Option<Summary> {
        let (mut file, mut header) = (File::open(self.file(square, "glb")).ok()?, [[0; 4]; 5]);
        file.read_exact(header.as_flattened_mut()).ok()?;
        let [_, _, length, json_length, _] = header.map(|word| u64::from(u32::from_le_bytes(word)));
        if file.metadata().ok()?.len() != length {
            return None;
        }
        let mut text = String::new();
        file.take(json_length).read_to_string(&mut text).ok()?;
        let Head { asset, images } = serde_json::from_str(&text).ok()?;
        let has_pictures = images.iter().flat_map(|image| &image.uri).all(|uri| self.path.join(uri).is_file());
        has_pictures.then_some(asset.extras)
    }

    /// Pictures that tiles share are files of their own, which are in place before any tile that names them.
    pub fn save(&self, square: &Square, content: &Content, step_m: Option<f64>) -> Result<()> {
        let pictures = Mutex::new(Vec::new());
        let uri = |picture: &Arc<Picture>| {
            let name = picture.file_name();
            pictures.lock().unwrap_or_else(PoisonError::into_inner).push((self.path.join(&name), picture.clone()));
            name
        };
        let picture_uri: Option<PictureUri> = if content.shares_pictures { Some(&uri) } else { None };
        let (assembly, packing) = (&content.assembly, Packing { step_m, picture_uri, extras: json!(content.summary) });
        let tile = Draft::write(&self.file(square, "glb"), |out| write_glb_with(assembly, &packing, out))?;
        for (path, picture) in pictures.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if !path.is_file() {
                write_atomically(&path, |out| out.write_all(&picture.bytes))?;
            }
        }
        Draft::commit_all(vec![tile])
    }

    pub fn checkpoint(&self, square: &Square) -> Option<Proxy> {
        Proxy::restore(&files::read_bytes(&self.file(square, CHECKPOINT), CHECKPOINT_LIMIT_MB).ok()?)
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
        let is_scrap = |path: &Path| files::has_extension(path, CHECKPOINT) || name_of(path).starts_with(".cityloom-");
        let is_output = |path: &Path| EXTENSIONS.iter().any(|extension| files::has_extension(path, extension));
        for folder in files::list(&self.path.with_file_name("."))?.into_iter().flatten() {
            let Some(fingerprint) = name_of(&folder).strip_prefix(&self.prefix) else { continue };
            if fingerprint.len() != FINGERPRINT_DIGITS || !fingerprint.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                continue;
            }
            let is_stale = fingerprint != self.fingerprint;
            for path in files::list(&folder)?.into_iter().flatten() {
                if is_scrap(&path) || is_stale && is_output(&path) {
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

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
