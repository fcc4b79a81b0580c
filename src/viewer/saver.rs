//! Saves block edits on a thread of its own, as soon as they are made, so that no frame waits for the disk.

use crate::error::{Error, Result};
use crate::world::Edits;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const RETRY: Duration = Duration::from_secs(2);

pub struct Saver {
    sender: Sender<Edits>,
    worker: JoinHandle<Result<()>>,
    is_failing: Arc<AtomicBool>,
}

impl Saver {
    pub fn start(file: Option<PathBuf>) -> Self {
        let ((sender, receiver), is_failing) = (channel(), Arc::new(AtomicBool::new(false)));
        let flag = is_failing.clone();
        Self { sender, worker: std::thread::spawn(move || keep_saving(file.as_deref(), &receiver, &flag)), is_failing }
    }

    pub fn save(&self, edits: Edits) {
        // The worker outlives the sender, unless it has panicked, which `finish` reports.
        _ = self.sender.send(edits);
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub fn finish(self) -> Result<()> {
        drop(self.sender);
        self.worker.join().unwrap_or_else(|_| Err(Error::Request("the last block edits could not be saved".into())))
    }
}

/// Edits that could not be saved are kept and tried again. At the end they go to a temporary file instead.
fn keep_saving(file: Option<&Path>, receiver: &Receiver<Edits>, is_failing: &AtomicBool) -> Result<()> {
    let mut unsaved = Edits::default();
    loop {
        let first = receiver.recv_timeout(RETRY);
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
        first.into_iter().chain(receiver.try_iter()).for_each(|edits| unsaved.extend(edits.iter()));
        let outcome = match file {
            _ if unsaved.is_empty() => Ok(()),
            Some(file) => unsaved.merge_into(file),
            None => Err(Error::Request("there is no data folder to save edits in; set HOME".into())),
        };
        let was_failing = is_failing.swap(outcome.is_err(), Ordering::Relaxed);
        match outcome {
            Ok(()) if is_last => return Ok(()),
            Ok(()) => unsaved = Edits::default(),
            Err(error) if is_last => {
                let spare = std::env::temp_dir().join(format!("cityloom-{}.edits", std::process::id()));
                let fate =
                    unsaved.merge_into(&spare).map_or("are lost".into(), |()| format!("are in {}", spare.display()));
                return Err(Error::Request(format!("{error}\nThe edits that were not saved {fate}")));
            }
            Err(error) if !was_failing => _ = writeln!(std::io::stderr(), "warning: {error}"),
            Err(_) => {}
        }
    }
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
