//! All that the index needs of one view. It is saved after the view's other files, so it also says that those are done.

use super::coco::Annotation;
use super::entry::ViewEntry;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// A record is one object, with the keys of a [`Receipt`] and those of a [`Description`]. A reader takes those it needs.
#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub receipt: Receipt,
    #[serde(flatten)]
    pub description: Description,
}

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    /// A hash of all that decides the set's files.
    pub arguments: String,
    /// The length of each of the view's other files.
    pub files: BTreeMap<String, u64>,
}

#[derive(Serialize)]
pub struct Description {
    pub number: usize,
    /// Its entry in the index's `views`, those that it needs in `ids`, and those in `coco.json`.
    pub view: ViewEntry,
    pub ids: Vec<NamedId>,
    pub annotations: Vec<Annotation>,
}

/// Two things may share an id and a class, at different hours or far apart.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NamedId {
    pub id: u32,
    pub class: String,
    pub name: String,
}

pub fn read_record<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    let read = || -> io::Result<T> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(serde_json::from_str(&std::fs::read_to_string(path)?)?)
    };
    read().map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

/// As a JSON array, a record's share at a time, for all of them may be too much to hold in memory.
pub fn write_list<T: Serialize>(
    out: &mut dyn Write,
    shares: impl Iterator<Item = io::Result<Vec<T>>>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut separator: &[u8] = b"";
    for share in shares {
        for item in share? {
            out.write_all(std::mem::replace(&mut separator, b","))?;
            serde_json::to_writer(&mut *out, &item)?;
        }
    }
    out.write_all(b"]")
}
