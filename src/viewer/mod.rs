//! The window: it turns input into walking, and shows the frames.

mod hand;
mod input;
mod saver;
mod session;

use crate::error::{Error, Result};
use crate::gpu::{Gpu, Screen};
use crate::render::{Quality, Renderer, Settings};
use crate::world::{Walker, World};
use hand::Hand;
use input::{Input, KEYS};
use saver::Saver;
use session::Session;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Window, WindowId};

/// After a longer frame than this, the walker is not flung ahead to make up for it.
const LONGEST_FRAME_S: f64 = 1.0;

const PIXELS_PER_NOTCH: f64 = 40.0;

/// The quality that keeps frames coming on this device.
pub fn usual_quality(gpu: &Gpu) -> Quality {
    if gpu.is_software() { Quality::Low } else { Quality::High }
}

pub struct Launch<'a> {
    pub name: &'a str,
    pub world: World,
    /// None if the system names no folder for it.
    pub edits_file: Option<PathBuf>,
    pub walker: Walker,
    pub fov: f64,
    /// Given the quality that suits the device.
    pub settings: &'a dyn Fn(Quality) -> Result<Settings>,
}

/// Returns when the window is closed.
pub fn run(events: EventLoop<()>, launch: Launch) -> Result<()> {
    let mut app = App { launch: Some(launch), viewer: None, outcome: Ok(()) };
    events.run_app(&mut app).map_err(|error| Error::Graphics(format!("the window system failed: {error}")))?;
    app.outcome
}

struct App<'a> {
    launch: Option<Launch<'a>>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App<'_> {
    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            let outcome = Viewer::open(events, launch).map(|viewer| self.viewer = Some(viewer));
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
        if let (Some(viewer), DeviceEvent::MouseMotion { delta }) = (&mut self.viewer, event) {
            viewer.input.move_mouse(delta.into());
        }
    }

    /// The context must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let saved = self.viewer.take().map_or(Ok(()), |viewer| viewer.hand.finish());
        self.outcome = saved.and(std::mem::replace(&mut self.outcome, Ok(())));
    }
}

struct Viewer {
    name: String,
    session: Session,
    hand: Hand,
    input: Input,
    last_frame: Instant,
    title: String,
    renderer: Renderer,
    screen: Screen,
}

impl Viewer {
    fn open(events: &ActiveEventLoop, launch: Launch) -> Result<Self> {
        let size = (launch.settings)(Quality::Low)?.size;
        let title = format!("cityloom: {}", launch.name);
        let screen = Screen::open(
            events,
            Window::default_attributes().with_title(&title).with_inner_size(PhysicalSize::new(size.x, size.y)),
        )?;
        let hand = Hand::new(&launch.world, Saver::start(launch.edits_file));
        let session =
            Session::new(launch.world, launch.walker, launch.fov, (launch.settings)(usual_quality(screen.gpu()))?);
        _ = writeln!(std::io::stderr(), "{KEYS}");
        screen.window.request_redraw();
        let renderer = Renderer::new(screen.gpu())?;
        Ok(Self {
            name: launch.name.into(),
            session,
            hand,
            input: Input::default(),
            last_frame: Instant::now(),
            title,
            renderer,
            screen,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::Resized(_) => self.screen.window.request_redraw(),
            WindowEvent::Focused(false) => {
                self.input.release_keys();
                self.capture_mouse(false);
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => match button {
                _ if !self.input.has_mouse => self.capture_mouse(true),
                MouseButton::Left => self.hand.dig(&mut self.session),
                MouseButton::Right => self.hand.place(&mut self.session),
                _ => {}
            },
            WindowEvent::MouseWheel { delta, .. } => self.hand.scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                match (event.physical_key, event.state) {
                    (PhysicalKey::Code(KeyCode::Escape), _) => self.capture_mouse(false),
                    (PhysicalKey::Code(key), state) => {
                        self.input.set_key(key, state.is_pressed());
                        state.is_pressed().then(|| self.session.press(key));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn capture_mouse(&mut self, is_wanted: bool) {
        let window = &self.screen.window;
        // X11 and Windows cannot lock the pointer, and macOS cannot confine it.
        let modes: &[CursorGrabMode] =
            if is_wanted { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        self.input.has_mouse = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && is_wanted;
        window.set_cursor_visible(!self.input.has_mouse);
    }

    fn frame(&mut self) -> Result<()> {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64().min(LONGEST_FRAME_S);
        let Some(size) = self.screen.size() else { return Ok(()) };
        let session = &mut self.session;
        session.settings.size = size;
        session.advance(self.input.take_turn(), self.input.take_intent(), seconds);
        self.hand.outline_aim(session, self.input.has_mouse);
        self.renderer.draw(&session.world.scene, &session.camera(), &session.settings)?;
        if self.input.has_mouse {
            self.hand.draw(&mut self.renderer)?;
        }
        self.screen.show(self.renderer.output()?)?;

        let hint = if self.input.has_mouse { "" } else { " | click to look around" };
        let title = format!("cityloom: {} | {} | {}{hint}", self.name, session.status(), self.hand.status());
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
        self.screen.window.request_redraw();
        Ok(())
    }
}
