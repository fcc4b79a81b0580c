//! The window itself: it opens before the world is ready, routes events, and shows each frame.

use super::hand::Hand;
use super::painter::Painter;
use super::reload::{News, Reloader};
use super::saver::Saver;
use super::session::Session;
use super::walk::Walk;
use super::{Launch, USUAL_SIZE, notices, reported, shutdown, usual_quality};
use crate::error::Result;
use crate::gpu::Screen;
use crate::world::{Edits, Walker, World};
use std::io::Write;
use std::time::{Duration, Instant};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Window};

/// After a longer frame than this, the walker is not flung ahead to make up for it.
const LONGEST_FRAME_S: f64 = 1.0;
/// While the city is being planned, the processor is left to that.
const WAITING_FRAME: Duration = Duration::from_millis(80);
const PIXELS_PER_NOTCH: f64 = 40.0;

/// The fields drop in order, so all that draws goes before the screen.
pub struct Viewer<'a> {
    launch: Launch<'a>,
    reloader: Reloader,
    /// None until the world has been planned.
    pub walk: Option<Walk>,
    /// Why there is no world yet, after a save that came before the first plan was ready.
    opening_fault: Option<String>,
    last_frame: Instant,
    title: String,
    egui: egui_glium::EguiGlium,
    pub screen: Screen,
}

impl<'a> Viewer<'a> {
    pub fn open(events: &ActiveEventLoop, launch: Launch<'a>, reloader: Reloader) -> Result<Self> {
        let size: Size = match launch.size {
            Some(pixels) => PhysicalSize::new(pixels.x, pixels.y).into(),
            None => LogicalSize::new(USUAL_SIZE.x, USUAL_SIZE.y).into(),
        };
        let title = format!("cityloom: {}", launch.config.name());
        let attributes = Window::default_attributes().with_title(&title).with_inner_size(size);
        let screen = Screen::open(events, attributes)?;
        let egui = egui_glium::EguiGlium::new(egui::ViewportId::ROOT, &screen.display, &screen.window, events);
        egui.egui_ctx().set_theme(egui::Theme::Dark);
        screen.window.request_redraw();
        Ok(Self { launch, reloader, walk: None, opening_fault: None, last_frame: Instant::now(), title, egui, screen })
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let has_mouse = self.walk.as_ref().is_some_and(|walk| walk.input.has_mouse);
        let is_tab = matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.physical_key == KeyCode::Tab);
        let is_pointing = matches!(
            event,
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } | WindowEvent::CursorMoved { .. }
        );
        let is_taken =
            !(is_tab || has_mouse && is_pointing) && self.egui.on_event(&self.screen.window, &event).consumed;
        match (event, &mut self.walk) {
            (WindowEvent::RedrawRequested, _) => return self.frame(),
            (WindowEvent::Resized(_) | WindowEvent::Occluded(false), _) => self.screen.window.request_redraw(),
            (WindowEvent::Focused(false), Some(walk)) => {
                walk.input.release_keys();
                self.capture_mouse(false);
            }
            (WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, _) if !event.repeat => {
                self.key(&event, is_taken)
            }
            (WindowEvent::MouseInput { state: ElementState::Pressed, button, .. }, Some(walk)) => match button {
                _ if walk.needs_pointer() => {}
                _ if !has_mouse => self.capture_mouse(true),
                _ if walk.session.world.ride().is_some() => {}
                MouseButton::Left => walk.hand.dig(&mut walk.session),
                MouseButton::Right => walk.hand.place(&mut walk.session),
                _ => {}
            },
            (WindowEvent::MouseWheel { delta, .. }, Some(walk)) if !walk.needs_pointer() => {
                walk.hand.scroll(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        pixels.y / self.screen.window.scale_factor() / PIXELS_PER_NOTCH
                    }
                })
            }
            _ => {}
        }
        Ok(())
    }

    /// A key that a text field has taken is still let go.
    fn key(&mut self, event: &KeyEvent, is_taken: bool) {
        let (PhysicalKey::Code(key), Some(walk)) = (event.physical_key, &mut self.walk) else { return };
        let is_pressed = event.state.is_pressed() && !is_taken;
        walk.input.set_key(key, is_pressed);
        if !is_pressed {
            return;
        }
        walk.press(key);
        if key == KeyCode::Escape || walk.needs_pointer() {
            self.capture_mouse(false);
        }
        if key == KeyCode::F11 {
            let window = &self.screen.window;
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
    }

    fn capture_mouse(&mut self, is_wanted: bool) {
        let (window, Some(walk)) = (&self.screen.window, &mut self.walk) else { return };
        // X11 cannot lock the pointer, and macOS cannot confine it.
        let modes: &[CursorGrabMode] =
            if is_wanted { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        walk.input.has_mouse = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && is_wanted;
        window.set_cursor_visible(!walk.input.has_mouse);
    }

    fn hear(&mut self, news: News) -> Result<()> {
        match (news, &mut self.walk) {
            (News::Opened(opened), _) => {
                let (config, world, walker) = (*opened)?;
                self.launch.config = config;
                self.walk = Some(self.begin(world, walker)?);
            }
            (News::Planning, None) => self.opening_fault = None,
            (News::Broken(message), None) => self.opening_fault = Some(reported(message)),
            (News::Planning, Some(walk)) => walk.is_planning = true,
            (News::Shaders, Some(walk)) => walk.painter.reload(),
            (News::Broken(message), Some(walk)) => (walk.fault, walk.is_planning) = (Some(reported(message)), false),
            (News::Revised(revised), Some(walk)) => {
                let ((config, revision), session) = (*revised, &mut walk.session);
                let (asked, old_warnings) =
                    ((self.launch.settings)(&config, session.asked_quality()), session.world.plan().warnings());
                session.adopt(config, revision);
                warn(&session.world, &old_warnings);
                walk.fault = asked.map(|asked| session.follow(asked)).err().map(|error| reported(error.to_string()));
                walk.painter.pass_fault = None;
                walk.hand.refresh_icons(&session.world);
                walk.chart.outdate();
                walk.is_planning = false;
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn begin(&self, world: World, walker: Walker) -> Result<Walk> {
        let (Launch { config, fov, shaders, settings, .. }, gpu) = (&self.launch, self.screen.gpu());
        warn(&world, &[]);
        let saver = Saver::start(Edits::file_for(config));
        shutdown::register(&saver);
        let hand = Hand::new(&world, saver);
        let session = Session::new(config.clone(), world, walker, *fov, settings(config, usual_quality(gpu))?);
        Ok(Walk::new(session, hand, Painter::new(gpu, shaders.clone())?))
    }

    fn frame(&mut self) -> Result<()> {
        let patience = if self.walk.is_none() { WAITING_FRAME } else { Duration::ZERO };
        let first = self.reloader.news.recv_timeout(patience).ok();
        let news: Vec<News> = first.into_iter().chain(self.reloader.news.try_iter()).collect();
        news.into_iter().try_for_each(|news| self.hear(news))?;
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let Some(size) = self.screen.size() else { return Ok(()) };

        let Self { walk, reloader, screen, egui, launch, opening_fault, .. } = self;
        walk.iter_mut()
            .try_for_each(|walk| walk.draw(size, screen.window.scale_factor(), seconds.min(LONGEST_FRAME_S)))?;
        egui.run(&screen.window, |egui| match (&mut *walk, &opening_fault) {
            (Some(walk), _) => walk.annotate(egui, reloader),
            (None, Some(message)) => notices::error(egui, message),
            (None, None) => {
                notices::busy(egui, egui::Align2::CENTER_CENTER, &format!("Planning {}", launch.config.name()))
            }
        });
        let picture = walk.as_ref().map(|walk| walk.painter.renderer.output()).transpose()?;
        screen.show(size, picture, |frame| egui.paint(&screen.display, frame))?;
        if walk.as_ref().is_some_and(|walk| walk.input.has_mouse) {
            // egui shows the pointer again whenever it changes its shape.
            screen.window.set_cursor_visible(false);
        }

        let status = match (&walk, &opening_fault) {
            (Some(walk), _) => walk.status(),
            (None, Some(_)) => "ERROR".into(),
            (None, None) => "loading".into(),
        };
        // The status has the names of the user's passes, and winit panics on a NUL.
        let title = format!("cityloom: {} | {status}", launch.config.name()).replace(char::is_control, " ");
        if title != self.title {
            screen.window.set_title(&title);
            self.title = title;
        }
        screen.window.request_redraw();
        Ok(())
    }
}

fn warn(world: &World, known: &[String]) {
    for warning in world.plan().warnings().iter().filter(|warning| !known.contains(warning)) {
        _ = writeln!(std::io::stderr(), "warning: {warning}");
    }
}
