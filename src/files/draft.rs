//! Files that appear whole or not at all.

use crate::error::{Error, Result};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

const PREFIX: &str = ".cityloom-";

/// The temporary files that may exist now.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft, as the process ends. A thread that starts or commits one after this waits for ever.
pub(crate) fn abandon_drafts() {
    let drafts = drafts();
    drafts.iter().for_each(|path| _ = std::fs::remove_file(path));
    std::mem::forget(drafts);
}

/// Whether a file of this name is a draft. Only a run that was killed leaves one behind.
pub(crate) fn is_draft(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// On failure an older file stays as it was.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    Draft::commit_all(vec![Draft::write(path, write)?])
}

/// A whole file beside its place, under another name. Dropping it removes it.
pub(crate) struct Draft {
    temporary: TempPath,
    target: PathBuf,
    /// As the user named it.
    path: PathBuf,
}

impl Draft {
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let attempt = || -> io::Result<Self> {
            // Write through a link, so that the link survives.
            let target = path.canonicalize().unwrap_or_else(|_| path.into());
            let older = target.metadata().ok();
            if older.as_ref().is_some_and(|found| !found.is_file()) {
                return Err(io::Error::other("it is not a plain file"));
            }
            if older.as_ref().is_some_and(|found| found.permissions().readonly()) {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            folder.metadata()?;
            let mut known = drafts();
            // `create_new` gives the usual permissions; a temporary file's own are private.
            let made = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |at| File::create_new(at))?;
            let (file, temporary) = made.into_parts();
            known.insert(temporary.to_path_buf());
            drop(known);
            // Some file systems have no permissions to keep.
            older.into_iter().for_each(|older| _ = file.set_permissions(older.permissions()));
            let mut buffered = BufWriter::with_capacity(1 << 16, file);
            write(&mut buffered)?;
            buffered.into_inner()?.sync_all()?;
            Ok(Self { temporary, target, path: path.into() })
        };
        attempt().map_err(|source| Error::Io { action: "write", path: path.into(), source })
    }

    /// Puts files that belong together in their places, with no interruption between them. They go in order, so a
    /// file that names others comes after them.
    pub fn commit_all(all: Vec<Self>) -> Result<()> {
        all.into_iter().try_fold(drafts(), |known, draft| draft.commit(known, |from, to| from.persist(to))).map(drop)
    }

    /// Fails if there is a file in its place.
    pub fn commit_as_new(self) -> Result<()> {
        self.commit(drafts(), |from, to| from.persist_noclobber(to)).map(drop)
    }

    fn commit<'a>(
        self,
        mut known: MutexGuard<'a, BTreeSet<PathBuf>>,
        rename: fn(TempPath, PathBuf) -> std::result::Result<(), tempfile::PathPersistError>,
    ) -> Result<MutexGuard<'a, BTreeSet<PathBuf>>> {
        known.remove(&*self.temporary);
        rename(self.temporary, self.target).map_err(|failure| Error::Io {
            action: "write",
            path: self.path,
            source: failure.error,
        })?;
        Ok(known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let older = tempfile::NamedTempFile::new().unwrap();
        write_atomically(older.path(), |out| out.write_all(b"new")).unwrap();
        assert_eq!(older.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_failed_write_keeps_the_older_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan.txt");
        std::fs::write(&path, "old").unwrap();
        let outcome = write_atomically(&path, |out| out.write_all(b"new").and(Err(io::Error::other("full"))));
        assert!(outcome.unwrap_err().to_string().contains("plan.txt: full"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
