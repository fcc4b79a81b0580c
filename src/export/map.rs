//! A map as layers of shapes and labels, which SVG and PNG both draw.

mod diff;
mod levels;
mod plan;

use crate::city::Geometry;
use crate::geom::{Bounds, Point, Polygon, contour, ring};

/// `0xRRGGBB`.
pub type Colour = u32;

const PAPER: Colour = 0xEEF1E2;
pub const INK: Colour = 0x33373D;

pub struct Map {
    /// In pixels.
    pub size: Point,
    pub layers: Vec<Layer>,
    pub labels: Vec<Label>,
    /// The ground that it shows.
    pub frame: Bounds,
    pub(super) pixels_per_metre: f64,
    pub(super) paper: Colour,
    /// Whether its labels have a white edge.
    pub(super) has_halos: bool,
    pub(super) credit: Option<&'static str>,
}

/// What a map's labels may be spelt with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Letters {
    /// Whoever shows it brings the fonts.
    Any,
    BuiltIn,
}

pub struct Layer {
    pub name: String,
    pub fill: Option<Colour>,
    /// A colour and a width in pixels.
    pub stroke: Option<(Colour, f64)>,
    pub shapes: Vec<Shape>,
}

pub struct Shape {
    pub id: Option<String>,
    /// In pixels, with y down. A closed line repeats its first point.
    pub lines: Vec<Vec<Point>>,
}

/// Text centred on a point.
pub struct Label {
    pub text: String,
    pub at: Point,
    pub size: f64,
    pub colour: Colour,
    /// Clockwise, in radians.
    pub angle: f64,
}

impl Map {
    fn framing(city: Bounds) -> Self {
        let city = if city.is_empty() { Bounds::around(Point::ZERO, 1000.0) } else { city };
        let longest = city.size().max_element();
        let half = city.size().max(Point::splat(0.3 * longest)) / 2.0 + 0.07 * longest;
        let pixels_per_metre = (longest * 0.8).clamp(1400.0, 3200.0) / (2.0 * half.max_element());
        let frame = Bounds { min: city.centre() - half, max: city.centre() + half };
        Self { has_halos: true, ..Self::blank(frame, pixels_per_metre, PAPER) }
    }

    pub(super) fn blank(frame: Bounds, pixels_per_metre: f64, paper: Colour) -> Self {
        Self {
            size: (frame.size() * pixels_per_metre).round(),
            layers: Vec::new(),
            labels: Vec::new(),
            frame,
            pixels_per_metre,
            paper,
            has_halos: false,
            credit: None,
        }
    }

    /// For each level, the parts of the frame where `values` is above it.
    pub(super) fn parts_above(&self, levels: &[f64], values: impl Fn(&[f64], &[f64]) -> Vec<f64>) -> Vec<Vec<Polygon>> {
        let cell_size = self.frame.size().max_element() / 320.0;
        contour::parts_above(self.frame.cells(cell_size * f64::from(contour::TILE_CELLS)), cell_size, levels, values)
    }

    fn draw_scale_bar(&mut self) {
        let rough = self.frame.size().x / 5.0;
        let decade = libm::pow(10.0, libm::log10(rough).floor());
        let metres =
            [5.0, 2.0, 1.0].map(|step| step * decade).into_iter().find(|&length| length <= rough).unwrap_or(decade);
        let size = 0.7 * self.text_size();
        let (left, length, tick) = (
            Point::new(1.5 * size, self.size.y - size),
            Point::X * metres * self.pixels_per_metre,
            Point::Y * size / 2.5,
        );
        let bar = Shape { id: None, lines: vec![vec![left - tick, left, left + length, left + length - tick]] };
        self.layers.push(Layer {
            name: "scale-bar".into(),
            fill: None,
            stroke: Some((INK, size / 9.0)),
            shapes: vec![bar],
        });
        let text = if metres >= 1000.0 { format!("{} km", metres / 1000.0) } else { format!("{metres} m") };
        self.labels.push(Label { text, at: left + length / 2.0 - 2.0 * tick, size, colour: INK, angle: 0.0 });
    }

    pub(super) fn draw_credit(&mut self, credit: Option<&'static str>) {
        self.credit = credit;
        if credit.is_some() {
            let (text, size) = (crate::import::osm::SHORT_CREDIT.into(), 0.55 * self.text_size());
            let label = Label { text, at: self.size, size, colour: INK, angle: 0.0 };
            self.labels.push(Label { at: self.size - Point::new(label.length() / 2.0 + size, size), ..label });
        }
    }

    fn text_size(&self) -> f64 {
        self.size.max_element() / 60.0
    }

    pub(super) fn pixel(&self, point: Point) -> Point {
        Point::new(point.x - self.frame.min.x, self.frame.max.y - point.y) * self.pixels_per_metre
    }

    fn lines(&self, geometry: Geometry) -> Vec<Vec<Point>> {
        match geometry {
            Geometry::Point(point) => vec![ring::closed(&ring::circle(self.pixel(point.truncate()), 3.0, 10))],
            Geometry::Line(points) => vec![points.iter().map(|point| self.pixel(point.truncate())).collect()],
            Geometry::Area(area) => area
                .rings()
                .map(|outline| ring::closed(outline).into_iter().map(|point| self.pixel(point)).collect())
                .collect(),
        }
    }

    pub(super) fn fill<'a>(
        &mut self,
        name: &str,
        colour: Colour,
        areas: impl Iterator<Item = (Option<&'a String>, &'a Polygon)>,
    ) -> &mut Layer {
        let shapes =
            areas.map(|(id, area)| Shape { id: id.cloned(), lines: self.lines(Geometry::Area(area)) }).collect();
        self.layers.push_mut(Layer { name: name.into(), fill: Some(colour), stroke: None, shapes })
    }
}

fn unnamed<'a>(
    areas: impl IntoIterator<Item = &'a Polygon>,
) -> impl Iterator<Item = (Option<&'a String>, &'a Polygon)> {
    areas.into_iter().map(|area| (None, area))
}
