//! Reading text as people save it, writing files whole, and the embedded presets and models.

mod draft;
mod embedded;
mod inputs;

pub(crate) use draft::{Draft, abandon_drafts, is_draft, write_atomically};
pub(crate) use embedded::{PRESETS, is_built_in};
pub(crate) use inputs::Inputs;

use crate::error::{Error, Result};
use embedded::{BUILT_IN, built_in};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) fn is_file(path: &Path) -> bool {
    built_in(path).is_some() || path.is_file()
}

/// What a folder holds, in the order of the names. There is no list for what is not a folder.
pub(crate) fn list(folder: &Path) -> Result<Option<Vec<PathBuf>>> {
    let embedded = BUILT_IN.iter().map(|(name, _)| PathBuf::from(name));
    let mut paths: Vec<PathBuf> = embedded.filter(|path| path.parent() == Some(folder)).collect();
    if paths.is_empty() {
        if !folder.is_dir() {
            return Ok(None);
        }
        let entries = folder.read_dir().map_err(|source| Error::Io { action: "read", path: folder.into(), source })?;
        paths.extend(entries.flatten().map(|entry| entry.path()));
    }
    paths.sort();
    Ok(Some(paths))
}

/// With the folders above it. One that is there already is left as it is.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|source| Error::Io { action: "create", path: path.into(), source })
}

/// A file that is not there is no error.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(source) if source.kind() != std::io::ErrorKind::NotFound => {
            Err(Error::Io { action: "remove", path: path.into(), source })
        }
        _ => Ok(()),
    }
}

/// Reads a whole file, refusing one of more than `limit_mb` megabytes.
pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    crate::cancel::checkpoint();
    if let Some(bytes) = built_in(path) {
        return Ok(bytes.to_vec());
    }
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|source| Error::Io {
        action: "read",
        path: path.into(),
        source,
    })?;
    if bytes.len() as u64 > limit {
        return Err(Error::File { path: path.into(), reason: format!("the file is over the limit of {limit_mb} MB") });
    }
    Ok(bytes)
}

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. Every line ends in `\n`.
pub(crate) fn read_text(path: &Path, limit_mb: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, limit_mb)?))
}

fn decode(bytes: &[u8]) -> String {
    // Mostly-ASCII text in UTF-16 has a zero in every other byte.
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let guess = if zeros_from(1) * 4 > bytes.len() {
        encoding_rs::UTF_16LE
    } else if zeros_from(0) * 4 > bytes.len() {
        encoding_rs::UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        encoding_rs::WINDOWS_1252
    };
    // A byte order mark overrides the guess.
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where this system keeps a user's data for cityloom.
pub(crate) fn data_folder() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let under_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    let own = variable(if cfg!(windows) { "APPDATA" } else { "XDG_DATA_HOME" });
    Some(own.or_else(|| Some(std::env::home_dir()?.join(under_home)))?.join("cityloom"))
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Text that changes when one of these files does, or when a folder gains or loses a model.
pub(crate) fn stamps(paths: &[PathBuf]) -> String {
    let stamp = |path: &PathBuf| match list(path) {
        Ok(Some(inside)) => format!("{:?}", inside.iter().filter(|it| has_extension(it, "obj")).collect::<Vec<_>>()),
        _ => format!("{:?}", (path, path.metadata().ok().map(|found| (found.len(), found.modified().ok())))),
    };
    paths.iter().map(stamp).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "name: \"Côte\"\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [&[0xFF, 0xFE], &little[..]].concat();
        let notepad = [b"\xEF\xBB\xBF", text.as_bytes()].concat();
        for bytes in [little, big, marked, notepad, b"name: \"C\xF4te\"\r".to_vec()] {
            assert_eq!(decode(&bytes), "name: \"Côte\"\n");
        }
    }
}
