//! `cityloom render`.

use super::dataset::{Job, Shard, Take};
use super::film::{self, MomentFlags};
use super::picture::{PictureFlags, ViewFlags};
use super::sample::SampleFlags;
use super::still::StillFlags;
use super::{ConfigArgument, Loader, dataset, format_of, inputs, number_within, progress, report};
use crate::config::{Config, View};
use crate::error::{Error, Result};
use crate::export::write_png;
use crate::files::{self, Inputs, write_atomically};
use crate::gpu::SHADER_LIMIT_MB;
use crate::noise::Seed;
use crate::photo::Photographer;
use crate::render::{Buffer, FrameStats, Quality};
use crate::scene::Camera;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    source: ConfigArgument,
    /// The PNG or GIF to write, or the folder for many views [default: cityloom.png, or views]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    view: ViewFlags,
    /// Turns the camera about its axis, so that its right side dips [default: the view's, or else 0]
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| number_within(text, -360.0, 360.0), allow_negative_numbers = true)]
    roll: Option<f64>,
    #[command(flatten)]
    moment: MomentFlags,
    #[command(flatten)]
    still: StillFlags,
    /// Writes this buffer in place of the picture
    #[arg(long, value_enum, ignore_case = true)]
    buffer: Option<Buffer>,
    /// Renders each view in a RON list, with its depth, ids and classes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["view", "eye", "sample", "json"])]
    views: Option<PathBuf>,
    #[command(flatten)]
    sampling: SampleFlags,
    /// Writes only the Kth of N parts of a data set, counting from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Prints what the frame took as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    renderer: &'a str,
    #[serde(flatten)]
    frame: FrameStats,
}

impl Render {
    pub const USUAL_OUTPUT: &str = "cityloom.png";

    pub fn of_walk(source: ConfigArgument, picture: PictureFlags, view: ViewFlags) -> Self {
        let moment = MomentFlags::default();
        Self {
            source,
            output: None,
            picture,
            view,
            roll: None,
            moment,
            still: StillFlags::default(),
            buffer: None,
            views: None,
            sampling: SampleFlags::default(),
            shard: None,
            json: false,
        }
    }

    pub fn run(mut self, loader: Loader) -> Result<()> {
        let is_set = self.views.is_some() || self.sampling.sample.is_some() || self.moment.sequence().is_some();
        let output = self.output.take().unwrap_or(if is_set { "views" } else { Self::USUAL_OUTPUT }.into());
        if !is_set && self.shard.is_some() {
            return Err(Error::Usage("--shard needs --sample, --views, --drive or --stroll".into()));
        }
        if !is_set {
            format_of(&output, if self.moment.frames.is_some() { &film::FORMATS } else { &["png"] })?;
        }
        self.still.check(self.picture.quality)?;
        let config = loader.load(&self.source.config)?;
        self.moment.start_at(self.view.named(&config).and_then(|view| view.seconds));
        self.moment.check()?;
        let inputs = Inputs::new(|| {
            inputs::of_config(&config).into_iter().chain(self.shaders()).chain(self.views.clone()).collect()
        });
        if is_set { self.write_set(&config, &output, &inputs) } else { self.write_one(&config, &output, &inputs) }
    }

    fn shaders(&self) -> Vec<PathBuf> {
        self.picture.shaders.as_deref().map(inputs::of_shaders).unwrap_or_default()
    }

    /// With the camera that was asked for, or else the one at which a walk starts.
    fn photographer(&self, config: &Config) -> Result<(Photographer, Camera)> {
        let (camera, fov) = self.view.camera(config)?;
        let mut photographer = self.picture.photographer(config, |_| Quality::High)?;
        let settings = &mut photographer.settings;
        (settings.buffer, settings.seconds) = (self.buffer, self.moment.first_second());
        self.picture.follow_view(&self.view, config, settings);
        self.still.apply(settings);
        let camera = camera.unwrap_or_else(|| photographer.world.start(config).camera());
        Ok((photographer, Camera { fov, roll: self.roll.unwrap_or(camera.roll), ..camera }))
    }

    fn write_one(&self, config: &Config, output: &Path, inputs: &Inputs) -> Result<()> {
        inputs.protect_from(output)?;
        let (mut photographer, camera) = self.photographer(config)?;
        if self.moment.frames.is_some() {
            return self.moment.film(&mut photographer, &camera, output);
        }
        let bar = match photographer.settings.is_still() {
            true => progress::pictures(&mut photographer, 1),
            false => progress::spinner("rendering"),
        };
        let frame = photographer.shoot(&camera)?;
        let picture = photographer.renderer.picture()?;
        write_atomically(output, |out| write_png(picture, photographer.world.plan().credit(), out))?;
        drop(bar);
        if self.json { report(&Report { renderer: photographer.renderer.gpu().name(), frame }, true) } else { Ok(()) }
    }

    fn write_set<'a>(&self, config: &Config, folder: &'a Path, inputs: &'a Inputs<'a>) -> Result<()> {
        let listed = self.views.as_deref().map(View::read_all).transpose()?.unwrap_or_default();
        if let Some(path) = &self.views
            && listed.is_empty()
        {
            return Err(Error::File { path: path.clone(), reason: "it lists no views".into() });
        }
        let sequence = self.moment.sequence();
        let count =
            self.sampling.sample.or(sequence.as_ref().map(|it| it.frames)).map_or(listed.len(), |it| it as usize);
        dataset::file_names(count, sequence.is_some()).try_for_each(|name| inputs.protect_from(&folder.join(name)))?;
        let (mut photographer, camera) = self.photographer(config)?;
        let takes: Vec<Take> = if let Some(sequence) = &sequence {
            sequence.takes(&camera, &mut photographer)?
        } else if self.sampling.sample.is_some() {
            let views = self.sampling.views(count, &mut photographer, config, camera.fov)?;
            dataset::of_views(&views, &camera, !self.sampling.are_indoors(), &photographer)
        } else {
            dataset::of_views(&listed, &camera, false, &photographer)
        };
        let (fps, fingerprint) = (sequence.map(|it| it.fps), self.fingerprint(config)?);
        Job { takes, fps, fingerprint, shard: self.shard, folder, inputs }.run(&mut photographer)
    }

    /// Of the config, the files that it reads, and the user's shaders.
    fn fingerprint(&self, config: &Config) -> Result<Seed> {
        let mut seed = Seed(inputs::fingerprint(config));
        for path in self.shaders() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            seed = seed.named(&name).named(&files::read_text(&path, SHADER_LIMIT_MB)?);
        }
        Ok(seed)
    }
}
