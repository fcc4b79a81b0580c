//! Loads the world in the background, and plans it again when one of its files is saved.

use super::job::Job;
use super::watch::Watchlist;
use crate::config::Config;
use crate::error::Result;
use crate::render::Quality;
use crate::scene::Camera;
use crate::traffic::Demand;
use crate::world::{Reach, Reviser, Revision, Walker, World};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant, SystemTime};

/// Between polls. It grows with the number of files, so that polling takes a small share of one core.
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(400);
const PAUSE_PER_POLL_TIME: u32 = 20;
/// A save may be several writes. It is over once a poll finds nothing new, or it has gone on for this long.
const LONGEST_SAVE: Duration = Duration::from_secs(1);
/// What is this close is loaded before the first frame, so that it has ground in it.
const FIRST_VIEW_M: f64 = 250.0;

pub enum News {
    /// An error here is in the config that the viewer was started with, and ends it.
    Opened(Box<Result<(Config, World, Walker)>>),
    Planning,
    Revised(Box<(Config, Revision)>),
    /// The last good city stays.
    Broken(String),
    Shaders,
}

pub struct Reloader {
    seeds: Sender<u64>,
    pub news: Receiver<News>,
}

/// What to load and watch.
pub struct Sources {
    pub config: Config,
    /// Replaces the config's.
    pub seed: Option<u64>,
    pub shaders: Option<PathBuf>,
    pub camera: Option<Camera>,
    /// For the traffic that starts with the first plan, if any does.
    pub demand: Option<Demand>,
}

impl Reloader {
    pub fn start(sources: Sources) -> Self {
        let ((seeds, inbox), (outbox, news)) = (channel(), channel());
        let worker = Worker::new(sources, outbox);
        std::thread::spawn(move || worker.run(&inbox));
        Self { seeds, news }
    }

    pub fn reseed(&self, seed: u64) {
        // The worker runs for as long as there is a reloader.
        _ = self.seeds.send(seed);
    }
}

struct Worker {
    sources: Sources,
    outbox: Sender<News>,
    working_folder: Option<PathBuf>,
    files: Watchlist,
    shaders: Watchlist,
    /// For the plan that the window has. None until it has one.
    reviser: Option<Reviser>,
    /// Each gives news for the window, and the reviser that goes with it.
    job: Option<Job<(News, Reviser)>>,
    job_start: SystemTime,
    is_first_job: bool,
}

impl Worker {
    fn new(sources: Sources, outbox: Sender<News>) -> Self {
        let now = SystemTime::now();
        let mut files = Watchlist::new(|path| crate::files::has_extension(path, "obj"));
        files.add(sources.config.files(), now);
        let mut shaders = Watchlist::new(crate::gpu::is_shader);
        if let Some(folder) = &sources.shaders {
            shaders.add(crate::gpu::SHADER_FOLDERS.map(|inner| folder.join(inner)), now);
        }
        let working_folder = std::env::current_dir().ok();
        Self {
            sources,
            outbox,
            working_folder,
            files,
            shaders,
            reviser: None,
            job: None,
            job_start: now,
            is_first_job: true,
        }
    }

    /// Ends when the reloader is dropped.
    fn run(mut self, seeds: &Receiver<u64>) {
        self.plan(Ok(self.sources.config.clone()));
        let (mut city, mut shaders, mut pause) = (Debounce::default(), Debounce::default(), SHORTEST_PAUSE);
        loop {
            self.wait(pause);
            let start = Instant::now();
            self.enter_working_folder();
            let (mut is_stale, has_new_shaders) = (self.files.poll(), self.shaders.poll());
            pause = (start.elapsed() * PAUSE_PER_POLL_TIME).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            match seeds.try_recv() {
                Ok(seed) => (self.sources.seed, is_stale) = (seeds.try_iter().last().or(Some(seed)), true),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return,
            }
            if is_stale {
                (self.job, self.is_first_job) = (None, false);
            }
            if shaders.has_settled(has_new_shaders) {
                self.tell(News::Shaders);
            }
            if city.has_settled(is_stale) {
                self.tell(News::Planning);
                self.plan(self.reread());
            }
        }
    }

    /// A process stays in its folder when another takes that one's place, and relative paths would never see the new one.
    fn enter_working_folder(&self) {
        if let Some(folder) = &self.working_folder {
            // While no folder has that name, the old one is the best there is.
            _ = std::env::set_current_dir(folder);
        }
    }

    fn reread(&self) -> Result<Config> {
        let config = match &self.sources.config.file {
            Some(file) => Config::load(file)?,
            None => self.sources.config.clone(),
        };
        let seed = self.sources.seed.unwrap_or(config.seed);
        Ok(config.with_seed(seed))
    }

    fn plan(&mut self, config: Result<Config>) {
        if let (Err(_), Some(file)) = (&config, &self.sources.config.file) {
            // The fault may be in a map or an outline that it has only now named.
            self.files.add(Config::files_named_in(file), SystemTime::now());
        }
        let started = config.and_then(|config| {
            self.job_start = SystemTime::now();
            // A file that is missing now may be saved next.
            self.files.add(config.files(), self.job_start);
            let (reviser, camera) = (self.reviser.as_ref().map(Reviser::fork), self.sources.camera);
            let demand = self.sources.demand;
            Job::start(move || match reviser {
                Some(reviser) => revise(config, reviser),
                None => open(config, camera, demand),
            })
        });
        match started {
            Ok(job) => self.job = Some(job),
            Err(error) => self.finish(Err(error)),
        }
    }

    /// Returns early if the job ends.
    fn wait(&mut self, pause: Duration) {
        let Some(job) = &self.job else { return std::thread::sleep(pause) };
        if let Some(outcome) = job.wait(pause) {
            self.job = None;
            self.finish(outcome);
        }
    }

    fn finish(&mut self, outcome: Result<(News, Reviser)>) {
        match outcome {
            Ok((news, reviser)) => {
                self.files.add(reviser.plan().model_files().to_vec(), self.job_start);
                self.reviser = Some(reviser);
                self.tell(news);
            }
            Err(error) if self.is_first_job => self.tell(News::Opened(Err(error).into())),
            Err(error) => self.tell(News::Broken(error.to_string())),
        }
    }

    fn tell(&self, news: News) {
        // If nobody listens, `run` is about to end.
        _ = self.outbox.send(news);
    }
}

fn open(config: Config, camera: Option<Camera>, demand: Option<Demand>) -> Result<(News, Reviser)> {
    let mut world = World::with_saved_edits(&config)?;
    let walker = camera.map_or_else(|| world.start(&config), |camera| Walker::seeing(&camera));
    world.stream_traffic(walker.feet, demand);
    world.load(walker.camera().eye, Reach { view_distance: FIRST_VIEW_M, ..Reach::from(Quality::Low) });
    world.wait_for_traffic();
    let reviser = world.reviser();
    Ok((News::Opened(Ok((config, world, walker)).into()), reviser))
}

fn revise(config: Config, mut reviser: Reviser) -> Result<(News, Reviser)> {
    let revision = reviser.revise(&config)?;
    Ok((News::Revised((config, revision).into()), reviser))
}

/// Turns a run of changes into one.
#[derive(Default)]
struct Debounce {
    first_change: Option<Instant>,
}

impl Debounce {
    fn has_settled(&mut self, has_changed: bool) -> bool {
        if has_changed && self.first_change.get_or_insert_with(Instant::now).elapsed() < LONGEST_SAVE {
            return false;
        }
        self.first_change.take().is_some()
    }
}
