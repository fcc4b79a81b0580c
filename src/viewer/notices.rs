//! Text over the picture: the keys, hints, errors, progress and what is aimed at.

use crate::world::LiftRide;
use egui::{Align2, Color32, RichText};
use std::time::{Duration, Instant};

pub const HINT: &str = "Click to look around, and walk with W A S D. H lists the keys.";
pub const IN_A_CAR: &str = "W A S D drive, C changes the view, and E gets out.";
pub const NO_CAR: &str = "There is no moving car nearby.";
const KEYS: [[&str; 4]; 15] = [
    ["click, Esc", "take, free the mouse", "1, 2", "blur, aberration"],
    ["W A S D", "walk", "3, 4", "fog, shadows"],
    ["Shift", "run", "5, 6", "reflections, ao"],
    ["Space, C", "jump or go up, go down", "7, 8, 9", "bloom, aa, grass"],
    ["F", "fly", "0", "your own passes"],
    ["E", "get into a car, or out", "O, P", "traffic, people"],
    ["in a car", "W A S D drive, Space brakes", "C", "from behind the car"],
    ["in a lift", "U, J: a floor up, down", "Shift", "ten floors"],
    ["left click", "remove a block", "N, X", "normals, wireframe"],
    ["right click", "place a block", "G, V", "grid, culling"],
    ["wheel", "choose a block", "B", "next buffer"],
    ["L, Backspace", "place, remove a light", "Tab", "settings"],
    ["K", "torch", "M", "map; click to go, / to find"],
    ["T, R", "run the clock, next weather", "F2", "screenshot; with Shift, a photo"],
    ["H", "these keys", "F11", "full screen"],
];

/// A message that goes by itself.
pub struct Toast {
    text: String,
    until: Instant,
}

impl Toast {
    pub fn new(text: impl Into<String>, seconds: u64) -> Self {
        Self { text: text.into(), until: Instant::now() + Duration::from_secs(seconds) }
    }

    pub fn show(&self, egui: &egui::Context) {
        if Instant::now() < self.until && !self.text.is_empty() {
            plate(egui, Align2::CENTER_TOP, 60.0, |ui| _ = ui.strong(&self.text));
        }
    }
}

pub fn keys(egui: &egui::Context) {
    plate(egui, Align2::CENTER_CENTER, 0.0, |ui| {
        egui::Grid::new("keys").spacing([14.0, 4.0]).show(ui, |ui| {
            for row in KEYS {
                row.chunks(2).for_each(|pair| _ = (ui.strong(pair[0]), ui.label(pair[1])));
                ui.end_row();
            }
        });
    });
}

pub fn error(egui: &egui::Context, message: &str) {
    const MOST_LINES: usize = 24;
    let lines: Vec<&str> = message.lines().take(MOST_LINES).collect();
    plate(egui, Align2::CENTER_BOTTOM, 60.0, |ui| {
        ui.set_max_width(egui.content_rect().width() - 40.0);
        ui.add(
            egui::Label::new(RichText::new(lines.join("\n")).monospace().color(Color32::from_rgb(255, 170, 160)))
                .wrap(),
        );
    });
}

pub fn busy(egui: &egui::Context, anchor: Align2, doing: &str) {
    plate(egui, anchor, 8.0, |ui| _ = ui.horizontal(|ui| (ui.spinner(), ui.label(doing))));
}

pub fn aimed_at(egui: &egui::Context, description: &str) {
    plate(egui, Align2::RIGHT_TOP, 8.0, |ui| _ = ui.label(description));
}

pub fn place_name(egui: &egui::Context, name: &str) {
    plate(egui, Align2::LEFT_TOP, 8.0, |ui| _ = ui.strong(name));
}

/// In the corner, under whatever else is there.
pub fn credit(egui: &egui::Context) {
    let (painter, corner) = (egui.layer_painter(egui::LayerId::background()), egui.content_rect().right_bottom());
    let (text, font) = (crate::import::osm::SHORT_CREDIT.into(), egui::FontId::proportional(11.0));
    let line = painter.layout_no_wrap(text, font, Color32::from_gray(230));
    let place = Align2::RIGHT_BOTTOM.anchor_size(corner - egui::vec2(3.0, 3.0), line.size());
    painter.rect_filled(place.expand(3.0), 0.0, Color32::from_black_alpha(150));
    painter.galley(place.min, line, Color32::WHITE);
}

/// `speed` is in metres a second, and negative in reverse.
pub fn speed(egui: &egui::Context, speed: f64) {
    let text = format!("{}{:.0} km/h", if speed < 0.0 { "R " } else { "" }, speed.abs() * 3.6);
    plate(egui, Align2::LEFT_BOTTOM, 8.0, |ui| _ = ui.label(RichText::new(text).size(22.0)));
}

pub fn floor_name(floor: usize) -> String {
    if floor == 0 { "ground floor".into() } else { format!("floor {floor}") }
}

pub fn lift(egui: &egui::Context, ride: LiftRide) {
    plate(egui, Align2::LEFT_BOTTOM, 8.0, |ui| {
        let goal =
            if ride.goal == ride.floor { String::new() } else { format!(", going to {}", floor_name(ride.goal)) };
        ui.label(RichText::new(floor_name(ride.floor) + &goal).size(22.0));
        ui.label(format!("U goes up and J down, with Shift by ten. The top floor is {}.", ride.floors - 1));
    });
}

/// A dark box that clicks pass through, `margin` from the edges that it is anchored to.
fn plate(egui: &egui::Context, anchor: Align2, margin: f32, fill: impl FnOnce(&mut egui::Ui)) {
    let area = egui::Area::new(egui::Id::new(anchor)).anchor(anchor, -anchor.to_sign() * margin);
    area.order(egui::Order::Foreground).interactable(false).fade_in(false).show(egui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.style_mut().interaction.selectable_labels = false;
        ui.visuals_mut().override_text_color = Some(Color32::from_gray(230));
        egui::Frame::new().fill(Color32::from_black_alpha(215)).inner_margin(8).corner_radius(4).show(ui, fill);
    });
}
