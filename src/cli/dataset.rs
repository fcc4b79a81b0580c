//! `cityloom render` with many views: pictures and their labels in a folder, for training data.
//!
//! A view's files depend on the arguments alone, and the index on the views' records alone. So a set comes out the
//! same in one run, in shards, or after a stop.

mod coco;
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
use objects::{Annotated, Annotator};
use pinhole::Pinhole;
use record::Record;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;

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
    record: Record,
    picture: RgbImage,
    instant: Instant,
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
        self.draw_and_save(&wanted, photographer, &mut folder)?;
        let missing = index::write(&mut folder, self.takes.len(), self.fps, photographer.world.plan().credit())?;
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

    fn draw_and_save(
        &self,
        wanted: &BTreeSet<usize>,
        photographer: &mut Photographer,
        folder: &mut Folder,
    ) -> Result<()> {
        // A frame's flow needs the next frame, even where that is saved already or is another shard's.
        let needed = wanted.iter().flat_map(|&number| number..=number + usize::from(self.takes[number].has_flow));
        let order = takes::in_drawing_order(&self.takes, needed.collect());
        let _bar = progress::pictures(photographer, order.len());
        let mut annotator = Annotator::new(&photographer.world, self.takes.iter().map(|take| take.camera.eye));
        let mut waiting: Option<Drawn> = None;
        for number in order {
            let drawn = draw(number, &self.takes[number], photographer, &mut annotator)?;
            let (world, credit) = (&photographer.world, photographer.world.plan().credit());
            if let Some(earlier) = waiting.take() {
                let flow = Flow::between(&earlier.instant, &drawn.instant, world);
                earlier.save(flow.as_ref(), credit, folder)?;
            }
            match (wanted.contains(&number), self.takes[number].has_flow) {
                (true, true) => waiting = Some(drawn),
                (true, false) => drawn.save(None, credit, folder)?,
                (false, _) => {}
            }
        }
        Ok(())
    }
}

fn draw(number: usize, take: &Take, photographer: &mut Photographer, annotator: &mut Annotator) -> Result<Drawn> {
    let camera = take.set_up(photographer);
    let mut labels = photographer.draw_labelled(&camera)?;
    let (picture, pinhole) = (photographer.renderer.picture()?, Pinhole::new(&camera, photographer.settings.size));
    let mut view = json!({"name": take.name});
    for part in Part::all(take.has_flow) {
        view[part.key()] = part.file_name(number).into();
    }
    take.describe(&mut view);
    pinhole.describe(&mut view);
    let Annotated { ids, annotations } = annotator.annotate(photographer, &pinhole, &mut labels, &mut view);
    let mut instant = Instant { pinhole, labels, poses: None };
    if take.carrier.is_some() {
        instant.poses = Some(photographer.world.poses(&traffic_view(&camera, &photographer.settings)));
    }
    Ok(Drawn { record: Record { number, view, ids, annotations, ..Record::default() }, picture, instant })
}

impl Drawn {
    fn save(self, flow: Option<&Flow>, credit: Option<&str>, folder: &mut Folder) -> Result<()> {
        let images = pictures::Images { picture: &self.picture, labels: &self.instant.labels, flow, credit };
        folder.save(self.record, Part::all(flow.is_some()), |part, out| images.write(part, out))
    }
}
