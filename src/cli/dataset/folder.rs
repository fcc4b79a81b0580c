//! A data set's folder: its files' names, which views it holds already, and what to do about another set's.

use super::record::{Description, Receipt, Record, read_record};
use crate::error::{Error, Result};
use crate::files::{self, Draft, Inputs};
use rayon::prelude::*;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};

pub const INDEX: &str = "views.json";
pub const COCO: &str = "coco.json";

/// One of a view's files, other than its record.
#[derive(Clone, Copy)]
pub enum Part {
    Picture,
    Depth,
    Id,
    Class,
    Flow,
    Occlusion,
}

impl Part {
    pub fn all(has_flow: bool) -> &'static [Self] {
        const ALL: &[Part] = &[Part::Picture, Part::Depth, Part::Id, Part::Class, Part::Flow, Part::Occlusion];
        if has_flow { ALL } else { &ALL[..Self::Flow as usize] }
    }

    /// In a view of the index.
    pub fn key(self) -> &'static str {
        ["picture", "depth", "id", "class", "flow", "occlusion"][self as usize]
    }

    pub fn file_name(self, number: usize) -> String {
        let end = ["png", "depth.tiff", "id.png", "class.png", "flo", "occlusion.png"][self as usize];
        format!("{number:05}.{end}")
    }
}

fn record_name(number: usize) -> String {
    format!("{number:05}.json")
}

/// The record is last.
fn names_of(number: usize, has_flow: bool) -> impl Iterator<Item = String> {
    Part::all(has_flow).iter().map(move |part| part.file_name(number)).chain([record_name(number)])
}

/// All that a set of this many views may write.
pub fn file_names(views: usize, has_flow: bool) -> impl Iterator<Item = String> {
    (0..views).flat_map(move |number| names_of(number, has_flow)).chain([INDEX.into(), COCO.into()])
}

/// Their files, by their views' numbers.
pub type Records = BTreeMap<usize, PathBuf>;

pub struct Folder<'a> {
    pub path: &'a Path,
    arguments: String,
    done: BTreeSet<usize>,
    /// The names of what goes when the first file is ready, and no sooner, so that a run that cannot draw loses nothing.
    outdated: Vec<String>,
}

/// What a folder holds. A view counts once it has a record.
#[derive(Default)]
struct Contents {
    /// With these arguments, and with all their files.
    done: BTreeSet<usize>,
    /// With other arguments. Each has whether it has flow.
    foreign: Vec<(usize, bool)>,
    /// The names of files that were still being written.
    drafts: Vec<String>,
}

impl<'a> Folder<'a> {
    /// A finished set with other arguments will be replaced, as any output is. Parts of one are someone's work in hand.
    pub fn open(path: &'a Path, arguments: String, is_shard: bool, inputs: &Inputs) -> Result<Self> {
        files::create_folder(path)?;
        let Contents { done, foreign, drafts } = Contents::of(path, &arguments)?;
        if !foreign.is_empty() && (is_shard || !done.is_empty() || !has_whole_index(path)) {
            let reason = format!(
                "it holds views that were drawn with other arguments or files, such as {}; give the same ones to go on \
                 with that set, or else remove it or choose another folder",
                Part::Picture.file_name(foreign[0].0)
            );
            return Err(Error::File { path: path.into(), reason });
        }
        let mut outdated: Vec<String> = vec![INDEX.into(), COCO.into()];
        outdated.extend(foreign.into_iter().flat_map(|(number, has_flow)| names_of(number, has_flow)));
        // A shard cannot tell a killed run's drafts from those that another shard is writing.
        if !is_shard {
            outdated.extend(drafts);
        }
        outdated.iter().try_for_each(|name| inputs.protect_from(&path.join(name)))?;
        Ok(Self { path, arguments, done, outdated })
    }

    /// Whether the view was done when the folder was opened.
    pub fn has(&self, number: usize) -> bool {
        self.done.contains(&number)
    }

    /// Those that are done now, by this run or by another.
    pub fn records(&self) -> Result<Records> {
        let done = Contents::of(self.path, &self.arguments)?.done;
        Ok(done.into_iter().map(|number| (number, self.path.join(record_name(number)))).collect())
    }

    /// The view's files appear together, and its record last.
    pub fn save(
        &mut self,
        description: Description,
        parts: &[Part],
        encode: impl Fn(Part, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<()> {
        let (folder, number) = (self.path, description.number);
        let draft = |part: Part| -> Result<(Draft, (String, u64))> {
            let (name, mut length) = (part.file_name(number), 0);
            let draft =
                Draft::write(&folder.join(&name), |out| encode(part, &mut Counted { out, length: &mut length }))?;
            Ok((draft, (name, length)))
        };
        // They wait for the disk, so they have threads of their own, and leave rayon's to the drawing.
        let written: Result<Vec<_>> = std::thread::scope(|scope| {
            let writers: Vec<_> = parts.iter().map(|&part| scope.spawn(move || draft(part))).collect();
            writers.into_iter().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
        });
        let (mut drafts, files): (Vec<Draft>, BTreeMap<String, u64>) = written?.into_iter().unzip();
        let record = Record { receipt: Receipt { arguments: self.arguments.clone(), files }, description };
        drafts.push(Draft::write(&self.path.join(record_name(number)), |out| {
            out.write_all(&serde_json::to_vec(&record)?)
        })?);
        self.commit(drafts)
    }

    /// The older index goes before any file that it names is replaced.
    pub fn commit(&mut self, drafts: Vec<Draft>) -> Result<()> {
        self.outdated.drain(..).try_for_each(|name| files::remove(&self.path.join(name)))?;
        Draft::commit_all(drafts)
    }
}

/// Passes bytes on, and counts them.
struct Counted<'a> {
    out: &'a mut dyn Write,
    length: &'a mut u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| *self.length += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Contents {
    fn of(folder: &Path, arguments: &str) -> Result<Self> {
        let number_of = |path: &Path| -> Option<usize> {
            let name = path.file_name()?.to_str()?;
            name.strip_suffix(".json")?.parse().ok().filter(|&number| record_name(number) == name)
        };
        let is_whole =
            |(name, length): (&String, &u64)| folder.join(name).metadata().is_ok_and(|it| it.len() == *length);
        let paths = files::list(folder)?.unwrap_or_default();
        let receipts: Vec<(usize, Receipt)> =
            paths.par_iter().filter_map(|path| Some((number_of(path)?, read_record(path).ok()?))).collect();
        let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
        let drafts = names.filter(|name| files::is_draft(name)).map(String::from).collect();
        let mut contents = Self { drafts, ..Self::default() };
        for (number, receipt) in receipts {
            if receipt.arguments != arguments {
                contents.foreign.push((number, receipt.files.contains_key(&Part::Flow.file_name(number))));
            } else if receipt.files.iter().all(is_whole) {
                contents.done.insert(number);
            }
        }
        Ok(contents)
    }
}

fn has_whole_index(folder: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Heading {
        missing: Option<IgnoredAny>,
    }
    // It may be too long to hold in memory, and opening a pipe would wait for ever.
    let path = folder.join(INDEX);
    let is_whole =
        |file: File| serde_json::from_reader(BufReader::new(file)).is_ok_and(|it: Heading| it.missing.is_none());
    path.is_file() && File::open(path).is_ok_and(is_whole)
}
