//! `cityloom render` with many views: pictures and their labels in a folder, for training data.
//!
//! A view's files depend on the arguments alone, and the index on the views' records alone. So a set comes out the
//! same in one run, in shards, or after a stop.

mod coco;
mod entry;
mod flow;
mod folder;
mod index;
mod objects;
mod pictures;
mod pinhole;
mod record;
mod sequence;
mod shard;
mod takes;

pub use folder::file_names;
pub use sequence::Sequence;
pub use shard::Shard;
pub use takes::{MOST_VIEWS, Take, of_views};

use super::{progress, tell};
use crate::error::Result;
use crate::files::Inputs;
use crate::noise::Seed;
use crate::photo::{Photographer, traffic_view};
use crate::render::Settings;
use flow::{Flow, Instant};
use folder::{Folder, Part};
use image::RgbImage;
use index::Heading;
use objects::Annotator;
use pinhole::Pinhole;
use record::Description;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};

/// A data set, and the part of it that this run draws.
pub struct Job<'a> {
    pub takes: Vec<Take>,
    /// Of a sequence.
    pub fps: Option<f64>,
    /// Of the program's version, the config and the files that are read.
    pub fingerprint: Seed,
    pub shard: Option<Shard>,
    pub folder: &'a Path,
    pub inputs: &'a Inputs<'a>,
}

/// A view that has been drawn, and not yet saved.
struct Drawn {
    description: Description,
    picture: RgbImage,
    instant: Instant,
    /// Once the next frame has been drawn.
    flow: Option<Flow>,
}

impl Job<'_> {
    pub fn run(&self, photographer: &mut Photographer) -> Result<()> {
        let arguments = self.arguments(&photographer.settings);
        let mut folder = Folder::open(self.folder, arguments, self.shard.is_some(), self.inputs)?;
        let own = self.shard.unwrap_or(Shard::WHOLE).numbers(self.takes.len());
        let wanted: BTreeSet<usize> = own.clone().filter(|&number| !folder.has(number)).collect();
        if wanted.len() < own.len() {
            tell(&format!(
                "{} already holds {} of {} views",
                self.folder.display(),
                own.len() - wanted.len(),
                own.len()
            ));
        }
        let (size, credit) = (photographer.settings.size, photographer.world.plan().credit());
        self.draw_and_save(&wanted, photographer, &mut folder)?;
        let missing = index::write(&mut folder, &Heading { views: self.takes.len(), size, fps: self.fps, credit })?;
        if missing > 0 {
            tell(&format!(
                "the index lacks {missing} of the set's {} views; once the other shards' files are in {}, run this \
                 again without --shard",
                self.takes.len(),
                self.folder.display()
            ));
        }
        Ok(())
    }

    /// Text that changes with anything that changes a file. No path is part of it, for those differ between machines.
    fn arguments(&self, settings: &Settings) -> String {
        let mut settings = settings.clone();
        settings.passes.iter_mut().for_each(|pass| pass.file.clear());
        let whole = self.fingerprint.named(&format!("{settings:?} {:?}", self.fps));
        format!("{:016x}", self.takes.iter().fold(whole, |seed, take| seed.named(&format!("{take:?}"))).0)
    }

    /// Each view is saved while the next is drawn.
    fn draw_and_save(
        &self,
        wanted: &BTreeSet<usize>,
        photographer: &mut Photographer,
        folder: &mut Folder,
    ) -> Result<()> {
        let ((sender, receiver), credit) = (sync_channel::<Drawn>(0), photographer.world.plan().credit());
        std::thread::scope(|scope| {
            let saver = scope.spawn(move || receiver.iter().try_for_each(|drawn| drawn.save(credit, folder)));
            let drawing = self.draw_all(wanted, photographer, sender);
            saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(drawing)
        })
    }

    /// It stops early if the saver does, whose error then says why.
    fn draw_all(
        &self,
        wanted: &BTreeSet<usize>,
        photographer: &mut Photographer,
        saver: SyncSender<Drawn>,
    ) -> Result<()> {
        // A frame's flow needs the next frame, even where that is saved already or is another shard's.
        let needed = wanted.iter().flat_map(|&number| number..=number + usize::from(self.takes[number].has_flow));
        let order = takes::in_drawing_order(&self.takes, needed.collect());
        let _bar = progress::pictures(photographer, order.len());
        let mut annotator = Annotator::new(&photographer.world, self.takes.iter().map(|take| take.camera.eye));
        let mut waiting: Option<Drawn> = None;
        for number in order {
            let drawn = Drawn::new(number, &self.takes[number], photographer, &mut annotator)?;
            let mut ready: Vec<Drawn> = Vec::new();
            if let Some(earlier) = waiting.take() {
                let flow = Flow::between(&earlier.instant, &drawn.instant, &photographer.world);
                ready.push(Drawn { flow: Some(flow), ..earlier });
            }
            match (wanted.contains(&number), self.takes[number].has_flow) {
                (true, true) => waiting = Some(drawn),
                (true, false) => ready.push(drawn),
                (false, _) => {}
            }
            if ready.into_iter().any(|drawn| saver.send(drawn).is_err()) {
                break;
            }
        }
        Ok(())
    }
}

impl Drawn {
    fn new(number: usize, take: &Take, photographer: &mut Photographer, annotator: &mut Annotator) -> Result<Self> {
        let camera = take.set_up(photographer);
        let mut labels = photographer.draw_labelled(&camera)?;
        let (picture, pinhole) = (photographer.renderer.picture()?, Pinhole { camera, size: labels.size });
        let description = annotator.describe(number, take, photographer, &pinhole, &mut labels);
        let (ids, mut poses) = (description.ids.iter().map(|it| it.id).collect(), None);
        if take.carrier.is_some() {
            poses = Some(photographer.world.poses(&traffic_view(&camera, &photographer.settings)));
        }
        Ok(Self { description, picture, instant: Instant { pinhole, labels, ids, poses }, flow: None })
    }

    fn save(self, credit: Option<&str>, folder: &mut Folder) -> Result<()> {
        let Self { description, picture, instant, flow } = self;
        let images = pictures::Images { picture: &picture, labels: &instant.labels, flow: flow.as_ref(), credit };
        folder.save(description, Part::all(flow.is_some()), |part, out| images.write(part, out))
    }
}
