//! A walk in the window: keys and clicks, the frame, and what lies over it.

use super::chart::{Chart, Goal};
use super::darkroom::{self, Photo};
use super::hand::Hand;
use super::input::Input;
use super::notices::{self, Toast};
use super::painter::Painter;
use super::panel::{Panel, Wish};
use super::reload::Reloader;
use super::session::Session;
use crate::error::Result;
use crate::render::FrameStats;
use std::io::Write;
use winit::keyboard::KeyCode;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Panel,
    Map,
    Keys,
}

pub struct Walk {
    pub session: Session,
    pub hand: Hand,
    pub input: Input,
    pub painter: Painter,
    pub chart: Chart,
    pub sheet: Option<Sheet>,
    /// Why the city is not the one that was last saved.
    pub fault: Option<String>,
    pub is_planning: bool,
    panel: Panel,
    toast: Toast,
    wants_screenshot: bool,
    wants_photo: bool,
    photo: Option<Photo>,
    frame: FrameStats,
    /// Smoothed over a few frames.
    frame_seconds: f64,
}

impl Walk {
    pub fn new(session: Session, hand: Hand, painter: Painter) -> Self {
        let (input, chart, panel, frame) = Default::default();
        let (toast, sheet, fault) = (Toast::new(notices::HINT, 10), None, None);
        Self {
            session,
            hand,
            input,
            painter,
            chart,
            sheet,
            fault,
            is_planning: false,
            panel,
            toast,
            wants_screenshot: false,
            wants_photo: false,
            photo: None,
            frame,
            frame_seconds: 0.0,
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let mut turn = |sheet: Sheet| self.sheet = (self.sheet != Some(sheet)).then_some(sheet);
        let floors = if self.input.has_shift() { 10 } else { 1 };
        match key {
            KeyCode::Tab => turn(Sheet::Panel),
            KeyCode::KeyM => turn(Sheet::Map),
            KeyCode::KeyH | KeyCode::F1 => turn(Sheet::Keys),
            KeyCode::Escape => self.sheet = None,
            KeyCode::F2 if self.input.has_shift() => self.wants_photo = self.photo.is_none(),
            KeyCode::F2 => self.wants_screenshot = true,
            KeyCode::KeyE => self.toast = Toast::new(self.session.use_car_door().unwrap_or_default(), 6),
            KeyCode::KeyU | KeyCode::PageUp => self.session.choose_floor(floors),
            KeyCode::KeyJ | KeyCode::PageDown => self.session.choose_floor(-floors),
            _ => self.session.press(key),
        }
    }

    pub fn needs_pointer(&self) -> bool {
        matches!(self.sheet, Some(Sheet::Panel | Sheet::Map))
    }

    /// `scale` is the screen's physical pixels to a logical one.
    pub fn draw(&mut self, size: glam::UVec2, scale: f64, seconds: f64) -> Result<()> {
        let session = &mut self.session;
        session.settings.size = size;
        session.advance(self.input.take_turn(), self.input.take_intent(), seconds);
        let is_indoors = session.world.is_indoors(session.camera().eye);
        let has_free_hand = self.input.has_mouse && session.world.ride().is_none() && !is_indoors;
        self.hand.outline_aim(session, has_free_hand && !self.wants_screenshot && !self.wants_photo);
        self.painter.renderer.let_time_pass(seconds);
        self.frame = self.painter.draw(&session.world.scene, &session.camera(), &mut session.settings)?;
        self.frame_seconds += (seconds - self.frame_seconds) * (seconds * 3.0).clamp(0.05, 1.0);
        if std::mem::take(&mut self.wants_screenshot) {
            let credit = self.session.world.plan().credit();
            self.tell(self.painter.renderer.picture().and_then(|picture| darkroom::save(picture, credit)));
        }
        if std::mem::take(&mut self.wants_photo) {
            match Photo::take(&mut self.session, self.painter.folder.clone()) {
                Ok(photo) => self.photo = Some(photo),
                Err(error) => self.tell(Err(error)),
            }
        }
        if let Some(outcome) = self.photo.as_ref().and_then(Photo::outcome) {
            self.photo = None;
            self.tell(outcome);
        }
        if has_free_hand { self.hand.draw(&mut self.painter.renderer, scale) } else { Ok(()) }
    }

    fn tell(&mut self, outcome: Result<String>) {
        self.toast = Toast::new(outcome.unwrap_or_else(|error| super::reported(error.to_string())), 4);
    }

    pub fn annotate(&mut self, egui: &egui::Context, reloader: &Reloader) {
        let session = &mut self.session;
        match self.sheet {
            Some(Sheet::Keys) => notices::keys(egui),
            Some(Sheet::Map) => {
                if let Some(goal) = self.chart.show(egui, session) {
                    match goal {
                        Goal::InCity(place) => session.go_to(place),
                        Goal::OnFloor(place) => session.go_within(place),
                    }
                    self.sheet = None;
                }
            }
            Some(Sheet::Panel) => match self.panel.show(egui, session, self.frame, self.frame_seconds) {
                Some(Wish::Seed(seed)) => reloader.reseed(seed),
                Some(Wish::Copy) => {
                    let text = super::excerpt::ron(session);
                    _ = write!(std::io::stdout(), "{text}");
                    egui.copy_text(text);
                    self.toast = Toast::new("Copied, and printed to the terminal", 3);
                }
                None => {}
            },
            None => {}
        }
        if self.input.has_mouse || self.sheet == Some(Sheet::Panel) {
            session.aimed_at().inspect(|description| notices::aimed_at(egui, description));
        }
        if let Some(name) = session.place_name().filter(|_| self.input.has_mouse) {
            notices::place_name(egui, &name);
        }
        if let (Some(ride), None) = (session.world.lift_ride(&session.walker), self.sheet) {
            notices::lift(egui, ride);
        }
        if let (Some((vehicle, _)), None) = (session.world.ride(), self.sheet) {
            notices::speed(egui, vehicle.speed);
        }
        if session.world.plan().credit().is_some() && self.sheet != Some(Sheet::Map) {
            notices::credit(egui);
        }
        if self.is_planning || session.pieces_to_load > 40 {
            let doing =
                if self.is_planning { "planning".into() } else { format!("{} pieces to load", session.pieces_to_load) };
            notices::busy(egui, egui::Align2::RIGHT_BOTTOM, &doing);
        }
        if let Some(photo) = &self.photo {
            notices::busy(egui, egui::Align2::CENTER_BOTTOM, &photo.status());
        }
        self.error().inspect(|message| notices::error(egui, message));
        self.toast.show(egui);
    }

    fn error(&self) -> Option<&String> {
        self.fault.as_ref().or(self.painter.fault.as_ref()).or(self.painter.pass_fault.as_ref())
    }

    /// For the window's title.
    pub fn status(&self) -> String {
        let notes = [
            (self.sheet == Some(Sheet::Map) && self.chart.is_ready(), " | map"),
            (self.sheet == Some(Sheet::Panel), " | settings"),
            (self.is_planning, " | planning"),
            (self.error().is_some(), " | ERROR"),
            (!self.input.has_mouse, " | click to look around"),
        ];
        let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
        format!("{} | {}{notes}", self.session.status(), self.hand.status())
    }
}
