//! The settings panel.

use super::session::Session;
use crate::config::LightSpec;
use crate::effect::{Effect, Weather};
use crate::render::{FrameStats, Quality};
use egui::{DragValue, Slider, Ui};

type Triple = (f64, f64, f64);

/// What the panel cannot do to a session by itself.
pub enum Wish {
    Seed(u64),
    Copy,
}

#[derive(Default)]
pub struct Panel {
    /// The seed as it is being typed.
    typed_seed: Option<String>,
}

impl Panel {
    pub fn show(
        &mut self,
        egui: &egui::Context,
        session: &mut Session,
        frame: FrameStats,
        seconds: f64,
    ) -> Option<Wish> {
        let mut wish = None;
        let window = egui::Window::new("Settings").default_pos([8.0, 8.0]).default_size([290.0, 640.0]).vscroll(true);
        window.show(egui, |ui| {
            wish = ui.button("Copy view, appearance and lights as RON").clicked().then_some(Wish::Copy);
            ui.monospace(format!("{:.1} ms, {} triangles", seconds * 1000.0, frame.triangles));
            ui.monospace(format!("{} drawn, {} culled, {} lights", frame.drawn, frame.culled, frame.lights));
            ui.separator();
            wish = self.seed(ui, session.config.seed).map(Wish::Seed).or(wish.take());
            view(ui, session);
            egui::CollapsingHeader::new("Effects").default_open(true).show(ui, |ui| effects(ui, session));
            egui::CollapsingHeader::new("Lights").default_open(true).show(ui, |ui| lights(ui, session));
        });
        wish
    }

    fn seed(&mut self, ui: &mut Ui, seed: u64) -> Option<u64> {
        let row = |ui: &mut Ui| {
            let mut text = self.typed_seed.take().unwrap_or(seed.to_string());
            let field = ui.add(egui::TextEdit::singleline(&mut text).desired_width(100.0));
            ui.label("seed");
            let entered = text.trim().parse().ok().filter(|_| field.lost_focus());
            self.typed_seed = field.has_focus().then_some(text);
            ui.button("Next").clicked().then(|| seed.wrapping_add(1)).or(entered)
        };
        ui.horizontal(row).inner.filter(|&chosen| chosen != seed)
    }
}

fn view(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        for (quality, name) in [(Quality::Low, "low"), (Quality::Medium, "medium"), (Quality::High, "high")] {
            if ui.radio(session.settings.quality == quality, name).clicked() {
                session.settings.set_quality(quality);
            }
        }
    });
    ui.horizontal(|ui| {
        ui.add(Slider::new(&mut session.settings.hour, 0.0..=24.0).text("time"));
        ui.checkbox(&mut session.is_clock_running, "runs");
    });
    ui.horizontal_wrapped(|ui| {
        for &weather in Weather::ALL {
            ui.selectable_value(&mut session.settings.weather, weather, weather.name());
        }
    });
    ui.add(Slider::new(&mut session.fov, 1.0..=170.0).text("field of view"));
    ui.add(Slider::new(&mut session.mouse_speed, 0.1..=10.0).logarithmic(true).text("mouse speed"));
}

fn effects(ui: &mut Ui, session: &mut Session) {
    let settings = &mut session.settings;
    ui.horizontal_wrapped(|ui| {
        for &effect in Effect::ALL {
            let mut is_on = settings.has(effect);
            ui.checkbox(&mut is_on, effect.name());
            settings.switch(effect, is_on);
        }
        settings.passes.iter_mut().for_each(|pass| _ = ui.checkbox(&mut pass.is_on, &pass.name));
    });
    for (name, range, value) in settings.strengths.each_mut() {
        let is_wide = *range.end() > 4.0;
        ui.add(Slider::new(value, range).logarithmic(is_wide).smallest_positive(0.05).text(name));
    }
}

fn lights(ui: &mut Ui, session: &mut Session) {
    let (at, color, toward) = (session.within_reach(), (1.0, 1.0, 1.0), session.camera().forward.into());
    ui.horizontal(|ui| {
        ui.button("+ point").clicked().then(|| session.place_light());
        let spot = LightSpec::Spot { at, toward, angle: 60.0, color, intensity: 1.0, range: 30.0 };
        session.lights.extend(ui.button("+ spot").clicked().then_some(spot));
        let sun = LightSpec::Directional { toward, color, intensity: 0.1 };
        session.lights.extend(ui.button("+ directional").clicked().then_some(sun));
    });
    let mut number = 0;
    session.lights.retain_mut(|spec| {
        number += 1;
        let removal = egui::CollapsingHeader::new(format!("light {number}")).show(ui, |ui| light(ui, spec));
        removal.body_returned != Some(true)
    });
}

/// Returns whether it is to be removed.
fn light(ui: &mut Ui, spec: &mut LightSpec) -> bool {
    use LightSpec::{Directional, Point, Spot};
    if let Point { at, range, .. } | Spot { at, range, .. } = spec {
        triple(ui, "at", at, [1e5, 1e5, 2e4], 0.1);
        ui.add(Slider::new(range, 0.1..=10_000.0).logarithmic(true).text("range"));
    }
    if let Spot { toward, .. } | Directional { toward, .. } = spec {
        triple(ui, "toward", toward, [1.0; 3], 0.01);
        *toward = if glam::DVec3::from(*toward).length() < 0.01 { (0.0, 0.0, -1.0) } else { *toward };
    }
    if let Spot { angle, .. } = spec {
        ui.add(Slider::new(angle, 1.0..=180.0).text("angle"));
    }
    let (Point { color, intensity, .. } | Spot { color, intensity, .. } | Directional { color, intensity, .. }) = spec;
    ui.add(Slider::new(intensity, 0.0..=1000.0).logarithmic(true).smallest_positive(0.01).text("intensity"));
    let row = ui.horizontal(|ui| {
        let mut linear = glam::DVec3::from(*color).as_vec3().to_array();
        if ui.color_edit_button_rgb(&mut linear).changed() {
            *color = glam::Vec3::from(linear).as_dvec3().into();
        }
        ui.button("Remove").clicked()
    });
    row.inner
}

fn triple(ui: &mut Ui, name: &str, (x, y, z): &mut Triple, limits: [f64; 3], speed: f64) {
    ui.horizontal(|ui| {
        for (part, limit) in [x, y, z].into_iter().zip(limits) {
            ui.add(DragValue::new(part).speed(speed).range(-limit..=limit).clamp_existing_to_range(false));
        }
        ui.label(name);
    });
}
