//! Loads the world on a thread of its own, then watches its files and plans it again when one is saved.

use crate::config::Config;
use crate::error::Result;
use crate::render::Quality;
use crate::scene::Camera;
use crate::world::{Reach, Reviser, Revision, Walker, World};
use notify::{EventKind, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// One save fires several events. It is over once they pause for this long, or have gone on for the longest wait.
const QUIET: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// What is this close is loaded before the first frame, so that it has ground in it.
const FIRST_VIEW_M: f64 = 250.0;

pub enum News {
    Opened(Box<Result<(World, Walker)>>),
    Planning,
    Revised(Box<(Config, Revision)>),
    /// The last good city stays.
    Broken(String),
    Shaders,
}

enum Request {
    Saved(Vec<PathBuf>),
    Seed(u64),
}

pub struct Reloader {
    requests: Sender<Request>,
    pub news: Receiver<News>,
}

/// What to load and watch.
pub struct Sources {
    pub config: Config,
    /// Replaces the config's.
    pub seed: Option<u64>,
    pub shaders: Option<PathBuf>,
    pub camera: Option<Camera>,
}

impl Reloader {
    pub fn start(sources: Sources) -> Self {
        let ((requests, inbox), (outbox, news)) = (channel(), channel());
        let saves = requests.clone();
        std::thread::spawn(move || Worker::new(sources, saves, outbox).run(&inbox));
        Self { requests, news }
    }

    pub fn reseed(&self, seed: u64) {
        // The worker has stopped only if the world could not be opened, which it has reported.
        _ = self.requests.send(Request::Seed(seed));
    }
}

struct Worker {
    sources: Sources,
    outbox: Sender<News>,
    watcher: notify::Result<notify::RecommendedWatcher>,
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Worker {
    fn new(mut sources: Sources, saves: Sender<Request>, outbox: Sender<News>) -> Self {
        // Reading a file is an event too.
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let changes = event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            changes.for_each(|event| _ = saves.send(Request::Saved(event.paths)));
        });
        sources.shaders = sources.shaders.map(|folder| folder.canonicalize().unwrap_or(folder));
        Self { sources, outbox, watcher, files: BTreeSet::new(), folders: BTreeSet::new() }
    }

    /// Ends once nobody listens.
    fn run(mut self, inbox: &Receiver<Request>) -> Option<()> {
        self.watch(self.sources.config.files());
        if let (Some(folder), Ok(watcher)) = (&self.sources.shaders, &mut self.watcher) {
            _ = watcher.watch(folder, RecursiveMode::Recursive);
        }
        let opened = self.open();
        let reviser = opened.as_ref().ok().map(|(world, _)| world.reviser());
        reviser.iter().for_each(|it| self.watch(it.plan().model_files().to_vec()));
        self.outbox.send(News::Opened(opened.into())).ok()?;
        let mut reviser = reviser?;
        if let Err(cause) = &self.watcher {
            self.outbox
                .send(News::Broken(format!("files cannot be watched, so saving will change nothing: {cause}")))
                .ok()?;
        }
        loop {
            let (first, start) = (inbox.recv().ok()?, Instant::now());
            let rest =
                std::iter::from_fn(|| (start.elapsed() < LONGEST_WAIT).then(|| inbox.recv_timeout(QUIET).ok())?);
            let (mut is_stale, mut has_new_shaders) = (false, false);
            for request in [first].into_iter().chain(rest) {
                match request {
                    Request::Seed(seed) => (self.sources.seed, is_stale) = (Some(seed), true),
                    Request::Saved(paths) => {
                        is_stale |= paths.iter().any(|path| self.matters(path));
                        let is_shader = |path: &PathBuf| {
                            crate::gpu::is_shader(path) && self.sources.shaders.iter().any(|it| path.starts_with(it))
                        };
                        has_new_shaders |= paths.iter().any(is_shader);
                    }
                }
            }
            has_new_shaders.then(|| self.outbox.send(News::Shaders)).transpose().ok()?;
            if is_stale {
                self.outbox.send(News::Planning).ok()?;
                let news = self
                    .revise(&mut reviser)
                    .map_or_else(|error| News::Broken(error.to_string()), |it| News::Revised(it.into()));
                self.outbox.send(news).ok()?;
            }
        }
    }

    fn open(&self) -> Result<(World, Walker)> {
        let Sources { config, camera, .. } = &self.sources;
        let mut world = World::with_saved_edits(config)?;
        let walker = camera.map_or_else(|| world.start(config), |camera| Walker::seeing(&camera));
        world.load(walker.camera().eye, Reach { view_distance: FIRST_VIEW_M, ..Reach::from(Quality::Low) });
        Ok((world, walker))
    }

    fn revise(&mut self, reviser: &mut Reviser) -> Result<(Config, Revision)> {
        let old = &self.sources.config;
        let config = old.file.as_ref().map_or_else(|| Ok(old.clone()), Config::load)?;
        let seed = self.sources.seed.unwrap_or(config.seed);
        let config = config.with_seed(seed);
        // A file that is missing now may be saved next.
        self.watch(config.files());
        let revision = reviser.revise(&config)?;
        self.watch(reviser.plan().model_files().to_vec());
        Ok((config, revision))
    }

    /// Editors save by renaming, which would end a watch on the file itself. So its folder is watched.
    fn watch(&mut self, paths: Vec<PathBuf>) {
        for path in paths.into_iter().filter_map(|path| std::path::absolute(path).ok()) {
            let in_real_folder = path.parent().and_then(|it| Some(it.canonicalize().ok()?.join(path.file_name()?)));
            // A link is saved either in its own place or through to its target.
            for file in in_real_folder.into_iter().chain(path.canonicalize()) {
                let folder = if file.is_dir() { file.clone() } else { file.with_file_name("") };
                if let Some(watcher) = self.watcher.as_mut().ok().filter(|_| !self.folders.contains(&folder)) {
                    self.folders.extend(watcher.watch(&folder, RecursiveMode::NonRecursive).ok().map(|()| folder));
                }
                self.files.insert(file);
            }
        }
    }

    fn matters(&self, path: &Path) -> bool {
        let is_in_kit =
            crate::files::has_extension(path, "obj") && path.parent().is_some_and(|it| self.files.contains(it));
        is_in_kit || self.files.contains(path)
    }
}
