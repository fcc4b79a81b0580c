//! The window: it turns input into walking, shows the frames, and follows the config as it is saved.

mod chart;
mod darkroom;
mod excerpt;
mod hand;
mod held_panic;
mod input;
mod job;
mod notices;
mod painter;
mod panel;
mod reload;
mod saver;
mod session;
mod shutdown;
mod street_search;
mod walk;
mod watch;
mod window;

pub(crate) use session::Session;
pub use shutdown::finish_saving_or_report;

use crate::config::Config;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::render::{Quality, Settings};
use crate::scene::Camera;
use glam::UVec2;
use reload::{Reloader, Sources};
use std::io::Write;
use std::path::PathBuf;
use window::Viewer;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

/// In pixels for a picture, and in logical pixels for a window.
pub const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

/// The quality that keeps frames coming on this device.
pub fn usual_quality(gpu: &Gpu) -> Quality {
    if gpu.is_software() { Quality::Low } else { Quality::High }
}

pub struct Launch<'a> {
    pub config: Config,
    pub fov: f64,
    /// In physical pixels.
    pub size: Option<UVec2>,
    pub shaders: Option<PathBuf>,
    /// For a config, given the quality that suits the device.
    pub settings: &'a dyn Fn(&Config, Quality) -> Result<Settings>,
}

/// Returns when the window is closed. `seed` replaces the config's on each reload too.
pub fn run(events: EventLoop<()>, launch: Launch, camera: Option<Camera>, seed: Option<u64>) -> Result<()> {
    let demand = crate::photo::demand_for(&(launch.settings)(&launch.config, Quality::Low)?);
    let (config, shaders) = (launch.config.clone(), launch.shaders.clone());
    let reloader = Reloader::start(Sources { config, seed, shaders, camera, demand });
    let mut app = App { launch: Some((launch, reloader)), viewer: None, outcome: Ok(()) };
    let ended = held_panic::catch(|| events.run_app(&mut app));
    if app.has_lost_window() {
        // Whatever failed, failed for that. Dropping what drew to the window would fail too.
        std::mem::forget(app);
        return shutdown::finish_saving();
    }
    let ended = ended.unwrap_or_else(|panic| panic.resume());
    if let Err(error) = ended {
        app.outcome = Err(Error::Graphics(format!("the window system failed: {error}")));
    }
    if app.outcome.is_err() {
        finish_saving_or_report();
        return app.outcome;
    }
    shutdown::finish_saving()
}

/// Prints an error that the window outlives.
fn reported(message: String) -> String {
    _ = writeln!(std::io::stderr(), "error: {message}");
    message
}

struct App<'a> {
    launch: Option<(Launch<'a>, Reloader)>,
    viewer: Option<Viewer<'a>>,
    outcome: Result<()>,
}

impl App<'_> {
    /// Whether another program has destroyed the window. winit's only answer to that is a panic.
    fn has_lost_window(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| held_panic::catch(|| viewer.screen.size()).is_err())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some((launch, reloader)) = self.launch.take() {
            let outcome = Viewer::open(events, launch, reloader).map(|viewer| self.viewer = Some(viewer));
            self.stop_on_error(events, outcome);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            return events.exit();
        }
        let outcome = self.viewer.as_mut().map_or(Ok(()), |viewer| viewer.handle(event));
        self.stop_on_error(events, outcome);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(Viewer { walk: Some(walk), .. }), DeviceEvent::MouseMotion { delta }) = (&mut self.viewer, event) {
            walk.input.move_mouse(delta.into());
        }
    }

    /// The context must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !self.has_lost_window() {
            self.viewer = None;
        }
    }
}
