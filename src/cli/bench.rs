//! `cityloom bench`.

mod tally;

use super::picture::PictureFlags;
use super::{ConfigArgument, Loader, progress, report};
use crate::config::Config;
use crate::error::Result;
use crate::photo::{Photographer, traffic_view};
use crate::scene::Camera;
use crate::viewer::{Session, usual_quality};
use crate::world::{Intent, TrafficArea, Walker};
use glam::DVec2;
use tally::{Clocks, Tally};

/// Time moves on by this much in each frame, as in a window at 20 frames a second.
const FRAME_S: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Route {
    /// Stops 15 m apart along the streets, with all loaded at each
    Street,
    /// The same around the start, looking down on it from 150 m up, or from above the towers
    Air,
    /// Along the sidewalks without stopping, loading on the way as the window does
    Walk,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    source: ConfigArgument,
    #[arg(long, value_enum, ignore_case = true, default_value_t = Route::Street)]
    route: Route,
    /// How many frames to time [default: 60, or 600 for `walk`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    frames: Option<u16>,
    #[command(flatten)]
    picture: PictureFlags,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, loader: Loader) -> Result<()> {
        self.picture.refuse_photo("bench")?;
        let config = loader.load(&self.source.config)?;
        let mut photographer = self.picture.photographer(&config, usual_quality)?;
        let (gpu, quality) = (photographer.renderer.gpu().clone(), photographer.settings.quality);
        let frames = self.frames.unwrap_or(if self.route == Route::Walk { 600 } else { 60 });
        // Each route has one frame more, in which the city opens. It is not timed.
        let (world, count) = (&mut photographer.world, usize::from(frames) + 1);
        let start = world.start(&config);
        let tally = match self.route {
            Route::Street => time_stops(&world.route(&start, count), photographer),
            Route::Air => time_stops(&world.flight_around(&start, count), photographer),
            Route::Walk => time_walk(&world.stroll(&start, count, FRAME_S), photographer, config),
        }?;
        report(&tally.report(self.route, gpu.name(), quality.view_distance()), self.json)
    }
}

/// Loads and draws the frame that is not timed.
fn open(photographer: &mut Photographer, camera: &Camera) -> Result<()> {
    photographer.renderer.let_time_pass(0.0);
    photographer.shoot(camera)?;
    photographer.renderer.gpu().finish();
    Ok(())
}

fn time_stops(cameras: &[Camera], mut photographer: Photographer) -> Result<Tally> {
    let (mut tally, bar) = (Tally::default(), progress::bar("timing", cameras.len() - 1));
    open(&mut photographer, &cameras[0])?;
    for camera in &cameras[1..] {
        photographer.load(camera.eye, TrafficArea::around(camera.eye.truncate(), photographer.world.plan()), None);
        let Photographer { world, settings, renderer } = &mut photographer;
        renderer.upload(&world.scene)?;
        renderer.gpu().finish();

        let clocks = Clocks::start();
        world.advance_traffic(FRAME_S);
        world.show_traffic(&traffic_view(camera, settings));
        settings.seconds += FRAME_S;
        let traffic = clocks.lap("traffic");
        renderer.let_time_pass(FRAME_S);
        let stats = renderer.draw(&world.scene, camera, settings)?;
        tally.end_frame(clocks, stats, renderer.gpu());

        renderer.let_time_pass(0.0);
        tally.add_laps(renderer.laps(&world.scene, camera, settings)?.into_iter().chain([traffic]));
        bar.inc(1);
    }
    Ok(tally)
}

fn time_walk(steps: &[Walker], mut photographer: Photographer, config: Config) -> Result<Tally> {
    let (mut tally, bar) = (Tally::default(), progress::bar("timing", steps.len() - 1));
    open(&mut photographer, &steps[0].camera())?;
    let Photographer { world, settings, mut renderer } = photographer;
    let mut session = Session::new(config, world, steps[0], Camera::DEFAULT_FOV, settings);
    for &walker in &steps[1..] {
        // It is put back on its way in each frame, so that nothing in the way can hold it up.
        session.walker = walker;
        let clocks = Clocks::start();
        session.advance(DVec2::ZERO, Intent { movement: DVec2::Y, ..Intent::default() }, FRAME_S);
        tally.add_laps([clocks.lap("world")]);
        renderer.let_time_pass(FRAME_S);
        let stats = renderer.draw(&session.world.scene, &session.camera(), &session.settings)?;
        tally.end_frame(clocks, stats, renderer.gpu());
        bar.inc(1);
    }
    // Drawing each frame twice would give the workers time that they do not have in a window.
    renderer.let_time_pass(0.0);
    tally.add_laps(renderer.laps(&session.world.scene, &session.camera(), &session.settings)?);
    Ok(tally)
}
