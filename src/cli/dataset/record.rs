//! All that the index needs of one view. It is saved after the view's other files, so it also says that those are done.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// A hash of all that decides the set's files.
    pub arguments: String,
    /// The length of each of the view's other files.
    pub files: BTreeMap<String, u64>,
    pub number: usize,
    /// Its entry in the index's `views`, and those that it needs in `ids`.
    pub view: Value,
    pub ids: Vec<Value>,
    pub annotations: Vec<Value>,
}

/// The start of a [`Record`].
#[derive(Deserialize)]
pub struct Receipt {
    pub arguments: String,
    pub files: BTreeMap<String, u64>,
}

/// The files of a folder's records, in order. They may be too many to hold in memory.
pub struct Records(pub Vec<PathBuf>);

impl Records {
    pub fn iter(&self) -> impl Iterator<Item = io::Result<Record>> {
        let named = |path: &Path, error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        self.0.iter().map(move |path| read_json(path).map_err(|error| named(path, error)))
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    Ok(serde_json::from_reader(io::BufReader::new(std::fs::File::open(path)?))?)
}

/// As a JSON array, one at a time.
pub fn write_list(out: &mut dyn Write, items: impl Iterator<Item = io::Result<Value>>) -> io::Result<()> {
    out.write_all(b"[")?;
    for (place, item) in items.enumerate() {
        if place > 0 {
            out.write_all(b",")?;
        }
        serde_json::to_writer(&mut *out, &item?)?;
    }
    out.write_all(b"]")
}
