//! The field on the map that finds a street by its name.

use crate::geom::{Point, line};
use crate::roads::Roads;
use egui::{Key, TextEdit};

const MOST_LISTED: usize = 8;

#[derive(Default)]
pub struct StreetSearch {
    text: String,
}

#[derive(Default)]
pub struct Finding {
    /// The lines of the first street that was found, or of the one under the pointer.
    pub lines: Vec<Vec<Point>>,
    /// The middle of the one that was chosen.
    pub goal: Option<Point>,
}

impl StreetSearch {
    pub fn show(&mut self, egui: &egui::Context, roads: &Roads) -> Finding {
        let area = egui::Area::new("street search".into()).fixed_pos([8.0, 8.0]).order(egui::Order::Foreground);
        area.fade_in(false)
            .show(egui, |ui| egui::Frame::popup(ui.style()).show(ui, |ui| self.fill(ui, roads)).inner)
            .inner
    }

    fn fill(&mut self, ui: &mut egui::Ui, roads: &Roads) -> Finding {
        let field =
            ui.add(TextEdit::singleline(&mut self.text).hint_text("Find a street: press /").desired_width(180.0));
        if ui.input(|input| input.key_pressed(Key::Slash)) && !field.has_focus() {
            self.text.clear();
            field.request_focus();
        }
        if self.text.trim().is_empty() {
            return Finding::default();
        }
        let (plan, found) = (roads.plan(), roads.find_streets(&self.text));
        let (mut shown, mut is_chosen) =
            (found.first(), field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
        for streets in found.iter().take(MOST_LISTED) {
            let name =
                plan.streets[streets[0]].first_name_that(roads.street_name(streets[0]), crate::export::can_spell);
            let row = ui.button(name.unwrap_or("(a name in another script)"));
            if row.hovered() {
                (shown, is_chosen) = (Some(streets), is_chosen || row.clicked());
            }
        }
        match found.len() {
            0 => _ = ui.label("No street has that in its name"),
            count if count > MOST_LISTED => _ = ui.label(format!("and {} more", count - MOST_LISTED)),
            _ => {}
        }
        let lines: Vec<Vec<Point>> =
            shown.into_iter().flatten().map(|&street| plan.streets[street].flat_points()).collect();
        Finding { goal: lines.get(lines.len() / 2).filter(|_| is_chosen).map(|points| line::middle(points)), lines }
    }
}
