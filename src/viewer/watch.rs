//! Notices saved files, by polling their paths.
//!
//! The system's own watches hold on to a folder, not to its name. They go deaf when it or a folder above it is
//! replaced or a link is turned elsewhere, cannot be put on one that is yet to be made, and miss network drives.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Watchlist {
    /// None for what must count as changed.
    fingerprints: BTreeMap<PathBuf, Option<u64>>,
    /// Which of a watched folder's files count.
    is_wanted: fn(&Path) -> bool,
}

impl Watchlist {
    pub fn new(is_wanted: fn(&Path) -> bool) -> Self {
        Self { fingerprints: BTreeMap::new(), is_wanted }
    }

    /// Files or folders, which need not exist yet. If they have been read already, that began at `read_at`.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>, read_at: SystemTime) {
        for path in paths {
            if !self.fingerprints.contains_key(&path) {
                let now = fingerprint(&path, self.is_wanted);
                let modified = path.metadata().and_then(|it| it.modified());
                let was_saved_since = modified.is_ok_and(|time| (read_at..SystemTime::now()).contains(&time));
                self.fingerprints.insert(path, if was_saved_since { None } else { Some(now) });
            }
        }
    }

    /// Whether anything has changed since the last poll.
    pub fn poll(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.fingerprints {
            let now = Some(fingerprint(path, self.is_wanted));
            has_changed |= std::mem::replace(known, now) != now;
        }
        has_changed
    }
}

fn fingerprint(path: &Path, is_wanted: fn(&Path) -> bool) -> u64 {
    let mut hasher = DefaultHasher::new();
    match crate::files::list(path) {
        Ok(Some(inside)) => inside.iter().filter(|it| is_wanted(it)).for_each(|file| hash_file(file, &mut hasher)),
        _ => hash_file(path, &mut hasher),
    }
    hasher.finish()
}

fn hash_file(path: &Path, hasher: &mut DefaultHasher) {
    path.hash(hasher);
    let Ok(metadata) = path.metadata() else { return };
    (metadata.len(), metadata.modified().ok(), metadata.created().ok()).hash(hasher);
    // A copy can have the length and the times of the file that it replaces.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn watching(path: PathBuf) -> Watchlist {
        let mut list = Watchlist::new(|path| crate::files::has_extension(path, "obj"));
        list.add([path], SystemTime::now());
        list
    }

    #[track_caller]
    fn assert_one_change(list: &mut Watchlist) {
        assert_eq!([list.poll(), list.poll()], [true, false]);
    }

    #[test]
    fn a_file_is_followed_through_late_and_replaced_folders() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("a/b/c.ron");
        let mut list = watching(file.clone());
        assert!(!list.poll());
        for round in 1..3 {
            fs::create_dir_all(root.path().join("a/b")).unwrap();
            fs::write(&file, "1").unwrap();
            assert_one_change(&mut list);
            fs::write(&file, "22").unwrap();
            assert_one_change(&mut list);
            fs::rename(root.path().join("a"), root.path().join(format!("old-{round}"))).unwrap();
        }
    }

    #[test]
    fn only_wanted_files_change_a_folder() {
        let root = tempfile::tempdir().unwrap();
        let mut list = watching(root.path().into());
        fs::write(root.path().join("notes.txt"), "").unwrap();
        assert!(!list.poll());
        for text in ["v", "v 1"] {
            fs::write(root.path().join("a.obj"), text).unwrap();
            assert_one_change(&mut list);
        }
    }

    #[test]
    fn a_save_between_reading_a_file_and_watching_it_counts() {
        let (file, mut list) = (tempfile::NamedTempFile::new().unwrap(), Watchlist::new(|_| true));
        list.add([file.path().into()], SystemTime::UNIX_EPOCH);
        assert_one_change(&mut list);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_followed_wherever_it_is_turned() {
        let root = tempfile::tempdir().unwrap();
        let link = root.path().join("link");
        let mut list = watching(link.clone());
        for target in ["one", "two"] {
            fs::write(root.path().join(target), "same").unwrap();
            std::os::unix::fs::symlink(target, &link).unwrap();
            assert_one_change(&mut list);
            fs::remove_file(&link).unwrap();
        }
    }
}
