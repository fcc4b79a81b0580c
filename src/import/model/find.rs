//! Finds a file that was named on another system: with backslashes, in another letter case, or by a path that is gone.

use crate::files;
use std::path::{Path, PathBuf};

/// The name as it stands comes first, then ever shorter ends of it.
pub(super) fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim_matches('"').replace('\\', "/");
    let exact = folder.join(&name);
    if files::is_file(&exact) {
        return Some(exact);
    }
    let steps: Vec<&str> = name.split('/').filter(|step| !["", "."].contains(step)).collect();
    let ends = || (0..steps.len()).map(|start| &steps[start..]);
    let from_root = if name.starts_with('/') { follow(Path::new("/"), &steps) } else { None };
    from_root
        .or_else(|| ends().find_map(|end| follow(folder, end)))
        .or_else(|| follow(folder, &["textures", steps.last()?]))
        // Projects often keep a folder of textures beside that of the models.
        .or_else(|| ends().filter(|end| end.len() > 1).find_map(|end| follow(&folder.join(".."), end)))
}

/// Takes each step in any letter case.
fn follow(start: &Path, steps: &[&str]) -> Option<PathBuf> {
    let Some((step, rest)) = steps.split_first() else { return start.is_file().then(|| start.into()) };
    if start.join(step).exists() {
        return follow(&start.join(step), rest);
    }
    let wanted = step.to_lowercase();
    let names = start.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let first = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?;
    follow(&start.join(first), rest)
}
