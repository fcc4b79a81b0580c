//! `cityloom render`.

use super::dataset::Cameras;
use super::film::{self, MomentFlags};
use super::picture::{PictureFlags, ViewFlags};
use super::sample::SampleFlags;
use super::still::StillFlags;
use super::{ConfigArgument, Loader, dataset, format_of, inputs, progress, report};
use crate::config::Shot;
use crate::error::Result;
use crate::export::write_png;
use crate::files::{Inputs, write_atomically};
use crate::render::{Buffer, FrameStats, Quality};
use crate::scene::Camera;
use std::path::PathBuf;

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
            moment,
            still: StillFlags::default(),
            buffer: None,
            views: None,
            sampling: SampleFlags::default(),
            json: false,
        }
    }

    pub fn run(self, loader: Loader) -> Result<()> {
        let has_many = self.views.is_some() || self.sampling.sample.is_some();
        let output = self.output.unwrap_or(if has_many { "views" } else { Self::USUAL_OUTPUT }.into());
        if !has_many {
            format_of(&output, if self.moment.frames.is_some() { &film::FORMATS } else { &["png"] })?;
        }
        self.moment.check()?;
        self.still.check(self.picture.quality)?;
        let config = loader.load(&self.source.config)?;
        let (camera, fov) = self.view.camera(&config)?;
        let listed = self.views.as_deref().map(Shot::read_all).transpose()?;
        let inputs = Inputs::new(|| {
            let shaders = self.picture.shaders.iter().flat_map(|folder| inputs::of_shaders(folder));
            inputs::of_config(&config).into_iter().chain(shaders).chain(self.views.clone()).collect()
        });
        match self.sampling.sample.map(|count| count as usize).or(listed.as_ref().map(Vec::len)) {
            Some(count) => dataset::file_names(count).try_for_each(|name| inputs.protect_from(&output.join(name)))?,
            None => inputs.protect_from(&output)?,
        }
        let mut photographer = self.picture.photographer(&config, |_| Quality::High)?;
        photographer.settings.buffer = self.buffer;
        photographer.settings.weather = self.picture.weather_at(&self.view, &config);
        self.still.apply(&mut photographer.settings);
        photographer.settings.seconds = self.moment.first_second();
        if let Some(count) = self.sampling.sample {
            let shots = self.sampling.shots(count as usize, &mut photographer, &config, fov)?;
            let cameras = if self.sampling.are_indoors() { Cameras::Fixed } else { Cameras::OnSidewalks };
            return dataset::write(&mut photographer, &shots, cameras, fov, &output);
        } else if let Some(shots) = listed {
            return dataset::write(&mut photographer, &shots, Cameras::Fixed, fov, &output);
        }

        let camera = Camera { fov, ..camera.unwrap_or_else(|| photographer.world.start(&config).camera()) };
        if self.moment.frames.is_some() {
            return self.moment.film(&mut photographer, &camera, &output);
        }
        let bar = match photographer.settings.is_still() {
            true => progress::pictures(&mut photographer, 1),
            false => progress::spinner("rendering"),
        };
        let frame = photographer.shoot(&camera)?;
        let picture = photographer.renderer.picture()?;
        write_atomically(&output, |out| write_png(picture, photographer.world.plan().credit(), out))?;
        drop(bar);
        if self.json { report(&Report { renderer: photographer.renderer.gpu().name(), frame }, true) } else { Ok(()) }
    }
}
