//! `cityloom render`.

use super::picture::{PictureFlags, ViewFlags};
use super::{ConfigArgument, Loader, format_of, report};
use crate::error::Result;
use crate::export::write_png;
use crate::files::write_atomically;
use crate::render::{FrameStats, Gpu, Quality, Renderer};
use crate::scene::Camera;
use crate::viewer::reach;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    pub(super) source: ConfigArgument,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE", default_value = Render::USUAL_OUTPUT)]
    pub(super) output: PathBuf,
    #[command(flatten)]
    pub(super) picture: PictureFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// Prints what the frame took as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    renderer: &'a str,
    #[serde(flatten)]
    frame: FrameStats,
}

impl Render {
    pub const USUAL_OUTPUT: &str = "cityloom.png";

    pub fn run(self, loader: Loader) -> Result<()> {
        format_of(&self.output, &["png"])?;
        let config = loader.load(&self.source.config)?;
        let (camera, fov) = self.view.camera(&config)?;
        let settings = self.picture.settings(&config, Quality::High);
        let mut world = super::picture::edited_world(&config)?;
        let gpu = Gpu::headless()?;
        let camera = Camera { fov, ..camera.unwrap_or_else(|| world.start(&config).camera()) };
        world.load(camera.eye, reach(settings.quality));

        let mut renderer = Renderer::new(&gpu)?;
        let frame = renderer.draw(&world.scene, &camera, &settings)?;
        let picture = renderer.picture()?;
        write_atomically(&self.output, |out| write_png(&picture, out))?;
        if self.json { report(&Report { renderer: gpu.name(), frame }, true) } else { Ok(()) }
    }
}
