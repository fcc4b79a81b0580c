//! The blocks that a user has removed and placed, and their file. `docs/landscape.md` has its format.

use crate::config::Config;
use crate::error::{Error, Result};
use crate::files;
use crate::geom::Bounds;
use crate::terrain::Block;
use glam::IVec3;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

const MAGIC: &str = "cityloom edits";
const VERSION: u64 = 1;
const SIZE_LIMIT_MB: u64 = 1024;
const FARTHEST: i32 = 2_000_000;

/// A block for each changed voxel. A removed one is [`Block::Air`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Edits {
    blocks: BTreeMap<[i32; 3], Block>,
}

impl Edits {
    pub fn set(&mut self, voxel: IVec3, block: Block) {
        self.blocks.insert(voxel.into(), block);
    }

    /// From west to east.
    pub fn iter(&self) -> impl Iterator<Item = (IVec3, Block)> {
        self.blocks.iter().map(|(&voxel, &block)| (voxel.into(), block))
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(super) fn within(&self, area: Bounds) -> Vec<(IVec3, Block)> {
        let (low, high) = (area.min.floor().as_ivec2(), area.max.floor().as_ivec2());
        let found = (low.x..=high.x).flat_map(|x| self.blocks.range([x, low.y, i32::MIN]..=[x, high.y, i32::MAX]));
        found.map(|(&voxel, &block)| (voxel.into(), block)).collect()
    }

    /// Where a config's edits are kept: beside its file or, for a preset, in the user's data folder.
    pub fn file_for(config: &Config) -> Option<PathBuf> {
        let preset = || Some(files::data_folder()?.join(config.name().to_lowercase()));
        Some(config.file.clone().or_else(preset)?.with_added_extension("edits"))
    }

    /// A file that is not there holds no edits. A damaged or newer one is an error.
    pub fn read(path: &Path) -> Result<Self> {
        match files::read_text(path, SIZE_LIMIT_MB) {
            Err(Error::Io { source, .. })
                if matches!(source.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::NotADirectory) =>
            {
                Ok(Self::default())
            }
            text => Self::parse(&text?).map_err(|reason| Error::File { path: path.into(), reason }),
        }
    }

    /// Adds these edits to those in the file, which is replaced whole or not at all. Other processes may be
    /// doing the same. A file that cannot be read is left as it is.
    pub fn merge_into(&self, path: &Path) -> Result<()> {
        let failed = |source: std::io::Error| Error::Io { action: "save edits to", path: path.into(), source };
        if let Some(voxel) = self.blocks.keys().find(|voxel| voxel.iter().any(|it| it.unsigned_abs() > FARTHEST as u32))
        {
            let reason = format!("the block at {voxel:?} is over {FARTHEST} m out, so nothing was saved");
            return Err(Error::File { path: path.into(), reason });
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        let _lock = lock_beside(path).map_err(failed)?;
        let mut merged = Self::read(path)?;
        merged.blocks.extend(&self.blocks);
        let lines: Vec<String> = merged
            .iter()
            .map(|(voxel, block)| format!("{} {} {} {}", voxel.x, voxel.y, voxel.z, block.name()))
            .collect();
        files::write_atomically(path, |out| {
            writeln!(out, "{MAGIC} {VERSION}")?;
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            writeln!(out, "end {} {:08x}", lines.len(), checksum(&lines))
        })
    }

    fn parse(text: &str) -> std::result::Result<Self, String> {
        let damaged = |cause: String| {
            format!(
                "this edits file is damaged: {cause}. It was left as it is; mend it, or move it away to start afresh"
            )
        };
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        match lines.next().and_then(|(line, _)| line.strip_prefix(MAGIC)?.trim().parse::<u64>().ok()) {
            Some(VERSION) => {}
            Some(newer @ 2..) => {
                return Err(format!(
                    "these edits are in format {newer}, from a newer cityloom; this one reads format {VERSION}. The file was left as it is"
                ));
            }
            _ => return Err(damaged(format!("it does not start with `{MAGIC} {VERSION}`"))),
        }
        let (mut edits, mut entries) = (Self::default(), Vec::new());
        for (line, number) in lines.by_ref() {
            let words: Vec<&str> = line.split_whitespace().collect();
            if let ["end", count, sum @ ..] = &words[..] {
                let is_whole = count.parse() == Ok(entries.len())
                    && sum.iter().all(|sum| u32::from_str_radix(sum, 16) == Ok(checksum(&entries)));
                return match lines.next() {
                    Some((_, number)) => Err(damaged(format!("line {number} comes after the `end` line"))),
                    None if is_whole => Ok(edits),
                    None => Err(damaged("its lines do not match the count and checksum at its end".into())),
                };
            }
            let (voxel, block) =
                entry(&words).ok_or_else(|| damaged(format!("line {number} is not `east north height block`")))?;
            edits.set(voxel, block);
            entries.push(words.join(" "));
        }
        Err(damaged("it is cut off before its `end` line".into()))
    }
}

impl Extend<(IVec3, Block)> for Edits {
    fn extend<T: IntoIterator<Item = (IVec3, Block)>>(&mut self, more: T) {
        more.into_iter().for_each(|(voxel, block)| self.set(voxel, block));
    }
}

/// The file itself is replaced on each save, so the lock is on one beside it. Dropping that unlocks it.
fn lock_beside(path: &Path) -> std::io::Result<File> {
    // Windows cannot lock a file that is open only to append.
    let lock_path = path.with_added_extension("lock");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(lock_path)?;
    file.lock()?;
    Ok(file)
}

fn entry(words: &[&str]) -> Option<(IVec3, Block)> {
    let [east, north, height, name] = words else { return None };
    let number = |word: &str| word.parse().ok().filter(|number| (-FARTHEST..=FARTHEST).contains(number));
    Some((
        IVec3::new(number(east)?, number(north)?, number(height)?),
        *Block::ALL.iter().find(|block| block.name().eq_ignore_ascii_case(name))?,
    ))
}

fn checksum(lines: &[String]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    lines.iter().flat_map(|line| [line.as_bytes(), b"\n"]).for_each(|bytes| hasher.update(bytes));
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[test]
    fn the_lock_is_open_to_read_as_windows_needs_and_keeps_others_out() {
        let folder = tempfile::tempdir().unwrap();
        let mut lock = lock_beside(&folder.path().join("a.edits")).unwrap();
        assert_eq!(lock.read(&mut [0]).unwrap(), 0);
        let rival = File::open(folder.path().join("a.edits.lock")).unwrap();
        assert!(matches!(rival.try_lock(), Err(std::fs::TryLockError::WouldBlock)));
    }
}
