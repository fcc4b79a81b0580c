//! The map over the window, with the walker on it: of the city, or of the floor that they are on.

use super::session::Session;
use super::street_search::StreetSearch;
use crate::export::{Letters, Map, paint_map};
use crate::geom::{Bounds, Point, heading};
use egui::{Color32, Pos2, Rect, Sense, Stroke, Vec2};
use std::sync::mpsc::{Receiver, channel};

const MOST_ZOOM: f32 = 8.0;
/// How many times finer than the window a floor's plan is painted. Any finer, and its lines would break up.
const FLOOR_OVERSAMPLING: f64 = 2.5;

/// A place that was chosen.
pub enum Goal {
    InCity(Point),
    OnFloor(Point),
}

#[derive(Default)]
pub struct Chart {
    city: Option<Picture>,
    /// With the index of its building, and its number.
    floor: Option<([usize; 2], Picture)>,
    /// Whether the city's is shown indoors too.
    prefers_city: bool,
    is_ready: bool,
    /// Doublings of the size that fits the window. A zoomed map follows the walker.
    zoom: f32,
    search: StreetSearch,
}

impl Chart {
    pub fn outdate(&mut self) {
        (self.city, self.floor) = (None, None);
    }

    /// Returns the place that was clicked, or the street that was chosen.
    pub fn show(&mut self, egui: &egui::Context, session: &Session) -> Option<Goal> {
        let floor = self.floor_to_show(egui, session);
        let picture = self.picture(floor, session).texture(egui);
        self.is_ready = picture.is_some();
        let finding = self.search.show(egui, session.world.roads());
        let backdrop = egui::Frame::new().fill(Color32::from_black_alpha(170));
        let shown = egui::CentralPanel::default().frame(backdrop).show(egui, |ui| {
            let Some((texture, frame)) = &picture else {
                ui.centered_and_justified(egui::Ui::spinner);
                return None;
            };
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
            let (window, extent) = (response.rect, Vec2::new(frame.size().x as f32, frame.size().y as f32));
            self.zoom = (self.zoom + ui.input(|input| input.raw_scroll_delta.y) / 120.0).clamp(0.0, MOST_ZOOM.log2());
            let scale = (window.size() / extent).min_elem() * self.zoom.exp2();
            let from_middle =
                |at: Point| Vec2::new((at.x - frame.centre().x) as f32, (frame.centre().y - at.y) as f32) * scale;
            let (feet, slack) =
                (session.walker.feet.truncate(), ((extent * scale - window.size()) / 2.0).max(Vec2::ZERO));
            let middle = window.center() - from_middle(feet).clamp(-slack, slack);
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            painter.image(texture.id(), Rect::from_center_size(middle, extent * scale), whole, Color32::WHITE);

            for line in &finding.lines {
                let points = line.iter().map(|&point| middle + from_middle(point)).collect();
                painter.add(egui::Shape::line(points, Stroke::new(5.0, Color32::from_rgb(30, 110, 230))));
            }

            // A walker beyond the map shows at the window's edge.
            let (here, ahead) = (window.shrink(8.0).clamp(middle + from_middle(feet)), heading(session.walker.yaw));
            let corner =
                |at: (f64, f64)| here + Vec2::new(ahead.rotate(at.into()).x as f32, -ahead.rotate(at.into()).y as f32);
            let arrow = [(13.0, 0.0), (-6.0, -7.0), (-6.0, 7.0)].map(corner).to_vec();
            painter.add(egui::Shape::convex_polygon(
                arrow,
                Color32::from_rgb(220, 40, 40),
                Stroke::new(1.5, Color32::WHITE),
            ));
            let offset = (response.interact_pointer_pos().filter(|_| response.clicked())? - middle) / scale;
            Some(frame.centre() + Point::new(offset.x.into(), (-offset.y).into()))
        });
        finding.goal.map(Goal::InCity).or(shown.inner.map(if floor.is_some() { Goal::OnFloor } else { Goal::InCity }))
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// Indoors, it has buttons to choose between the two.
    fn floor_to_show(&mut self, egui: &egui::Context, session: &Session) -> Option<[usize; 2]> {
        let here = session.whereabouts?;
        let area = egui::Area::new("map's subject".into()).anchor(egui::Align2::RIGHT_TOP, [-8.0, 8.0]);
        area.order(egui::Order::Foreground).fade_in(false).show(egui, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.radio_value(&mut self.prefers_city, false, super::notices::floor_name(here.floor));
                ui.radio_value(&mut self.prefers_city, true, "city");
            })
        });
        (!self.prefers_city).then_some([here.building, here.floor])
    }

    fn picture(&mut self, floor: Option<[usize; 2]>, session: &Session) -> &mut Picture {
        let interior = floor.and_then(|[building, _]| session.world.shared_interior(building));
        let Some((wanted, interior)) = floor.zip(interior) else {
            let plan = session.world.shared_plan();
            return self.city.get_or_insert_with(|| Picture::start(move || Map::of_plan(&plan, Letters::BuiltIn)));
        };
        self.floor.take_if(|(shown, _)| *shown != wanted);
        let pixels = FLOOR_OVERSAMPLING * f64::from(session.settings.size.min_element());
        let start = || (wanted, Picture::start(move || Map::of_floor(&interior, wanted[1], pixels)));
        &mut self.floor.get_or_insert_with(start).1
    }
}

/// A map that is painted on a worker thread.
struct Picture {
    painting: Receiver<(image::RgbImage, Bounds)>,
    texture: Option<(egui::TextureHandle, Bounds)>,
}

impl Picture {
    fn start(draw: impl FnOnce() -> Map + Send + 'static) -> Self {
        let (sender, painting) = channel();
        std::thread::spawn(move || {
            let map = draw();
            paint_map(&map).map(|picture| sender.send((picture, map.frame)))
        });
        Self { painting, texture: None }
    }

    /// With the ground that it shows, once it is ready.
    fn texture(&mut self, egui: &egui::Context) -> Option<(egui::TextureHandle, Bounds)> {
        if let Ok((picture, frame)) = self.painting.try_recv() {
            let largest = egui.input(|input| input.max_texture_side) as u32;
            let picture = image::DynamicImage::from(picture);
            let picture = if picture.width().max(picture.height()) > largest {
                picture.thumbnail(largest, largest)
            } else {
                picture
            };
            let pixels =
                egui::ColorImage::from_rgb([picture.width() as usize, picture.height() as usize], picture.as_bytes());
            self.texture = Some((egui.load_texture("map", pixels, egui::TextureOptions::LINEAR), frame));
        }
        self.texture.clone()
    }
}
