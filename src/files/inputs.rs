//! Keeps a command from writing over what it reads.

use crate::error::{Error, Result};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The files that a command reads. They are listed only once an output turns out to exist already.
pub(crate) struct Inputs<'a> {
    list: Box<dyn Fn() -> Vec<PathBuf> + 'a>,
    /// Two names for one file agree in length, so most pairs need not be opened.
    by_length: OnceCell<HashMap<u64, Vec<PathBuf>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(list: impl Fn() -> Vec<PathBuf> + 'a) -> Self {
        Self { list: Box::new(list), by_length: OnceCell::new() }
    }

    /// Fails if `output` is one of them, under any name.
    pub fn protect_from(&self, output: &Path) -> Result<()> {
        let Some(length) = length_of(output) else { return Ok(()) };
        let by_length = self.by_length.get_or_init(|| {
            let mut by_length: HashMap<u64, Vec<PathBuf>> = HashMap::new();
            for path in (self.list)() {
                if let Some(length) = length_of(&path) {
                    by_length.entry(length).or_default().push(path);
                }
            }
            by_length
        });
        let mut alike = by_length.get(&length).into_iter().flatten();
        match alike.find(|input| same_file::is_same_file(input, output).unwrap_or(false)) {
            Some(input) => Err(Error::File {
                path: output.into(),
                reason: format!("writing this would replace the input {}; choose another output", input.display()),
            }),
            None => Ok(()),
        }
    }
}

/// Only a plain file has one. Opening a pipe to compare it would wait for ever.
fn length_of(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len())
}
