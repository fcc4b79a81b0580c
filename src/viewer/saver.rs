//! Saves block edits on a thread of its own, as soon as they are made, so that no frame waits for the disk.

use crate::error::{Error, Result};
use crate::world::Edits;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const RETRY: Duration = Duration::from_secs(2);
/// How long the last save may wait for a disk, or for another process's lock.
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(3);

/// A clone saves to the same file, and either can finish.
#[derive(Clone)]
pub struct Saver {
    file: Option<PathBuf>,
    backlog: Arc<Mutex<Backlog>>,
    /// Wakes the worker, which may be asked to reply with how the save went.
    requests: Sender<Option<Sender<Result<()>>>>,
}

#[derive(Default)]
struct Backlog {
    /// Oldest first. Each stays until it is in the file.
    unsaved: Vec<Edits>,
    is_failing: bool,
}

impl Backlog {
    fn merged(&self) -> Edits {
        let mut merged = Edits::default();
        merged.extend(self.unsaved.iter().flat_map(Edits::iter));
        merged
    }
}

fn lock(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Saver {
    pub fn start(file: Option<PathBuf>) -> Self {
        let (requests, inbox) = channel();
        let saver = Self { file: file.clone(), backlog: Arc::default(), requests };
        let backlog = saver.backlog.clone();
        std::thread::spawn(move || keep_saving(file.as_deref(), &backlog, &inbox));
        saver
    }

    pub fn save(&self, edits: Edits) {
        lock(&self.backlog).unsaved.push(edits);
        // If the worker has gone, `finish` rescues the backlog.
        _ = self.requests.send(None);
    }

    pub fn is_failing(&self) -> bool {
        lock(&self.backlog).is_failing
    }

    /// Tries once more. What still cannot be saved goes to a temporary file, which the error names.
    pub fn finish(&self) -> Result<()> {
        let (reply, outcome) = channel();
        _ = self.requests.send(Some(reply));
        let cause = match outcome.recv_timeout(LAST_SAVE_TIMEOUT) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => error.to_string(),
            Err(_) => {
                let file = self.file.clone().unwrap_or_default();
                format!("cannot save edits to {}: it is locked, or its disk does not answer", file.display())
            }
        };
        let unsaved = lock(&self.backlog).merged();
        if unsaved.is_empty() {
            return Ok(());
        }
        let spare = std::env::temp_dir().join(format!("cityloom-{}.edits", std::process::id()));
        let fate = match unsaved.merge_into(&spare) {
            Ok(()) => format!("are in {}", spare.display()),
            Err(error) => format!("are lost: {error}"),
        };
        Err(Error::Request(format!("{cause}\nThe edits that were not saved {fate}")))
    }
}

fn keep_saving(file: Option<&Path>, backlog: &Mutex<Backlog>, inbox: &Receiver<Option<Sender<Result<()>>>>) {
    loop {
        let reply = match inbox.recv_timeout(RETRY) {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let outcome = save_backlog(file, backlog);
        let was_failing = std::mem::replace(&mut lock(backlog).is_failing, outcome.is_err());
        match (reply, outcome) {
            (Some(reply), outcome) => _ = reply.send(outcome),
            (None, Err(error)) if !was_failing => _ = writeln!(std::io::stderr(), "warning: {error}"),
            (None, _) => {}
        }
    }
}

/// The backlog is not locked while the disk works.
fn save_backlog(file: Option<&Path>, backlog: &Mutex<Backlog>) -> Result<()> {
    let (edits, count) = {
        let backlog = lock(backlog);
        (backlog.merged(), backlog.unsaved.len())
    };
    if edits.is_empty() {
        return Ok(());
    }
    let file = file.ok_or_else(|| Error::Request("there is no data folder to save edits in; set HOME".into()))?;
    edits.merge_into(file)?;
    lock(backlog).unsaved.drain(..count);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terrain::Block;

    #[test]
    fn edits_that_could_not_be_saved_are_saved_once_they_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.edits");
        std::fs::write(&file, "damaged").unwrap();
        let (saver, mut edits) = (Saver::start(Some(file.clone())), Edits::default());
        edits.set(glam::IVec3::ONE, Block::Gold);
        saver.save(edits.clone());
        while !saver.is_failing() {
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "damaged");
        std::fs::remove_file(&file).unwrap();
        saver.finish().unwrap();
        assert_eq!(Edits::read(&file).unwrap(), edits);
    }
}
