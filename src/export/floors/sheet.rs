//! All of a building's floors on one sheet, with a title, a scale bar and a north arrow.

use super::area_of;
use super::drawing::Drawing;
use super::pen::{FAINT_INK, INK, PAPER};
use crate::export::map::{Colour, Label, Layer, Map, Shape};
use crate::export::printable;
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::roads::Roads;
use crate::shell::{Floor, Interior};
use rayon::prelude::*;
use std::ops::Range;

/// The scale of all but the largest sheets, and their limit.
const PIXELS_PER_METRE: f64 = 56.0;
const MOST_PIXELS: f64 = 12e6;
/// The width that the sheet aims at, over its height.
const ASPECT: f64 = 1.5;
/// The sheet's layout is in lines of text. These are the space around each plan, above them all and below them all.
const GUTTER_LINES: Point = Point::new(3.0, 6.0);
const HEADER_LINES: f64 = 6.5;
const FOOTER_LINES: f64 = 5.0;
const NARROWEST_LINES: f64 = 44.0;

impl Map {
    pub fn of_floors(roads: &Roads, building: usize, interior: &Interior) -> Self {
        let axis = page_axis(interior, roads.plan().buildings[building].door_facing());
        let runs = alike_floors(interior);
        let drawings: Vec<Drawing> = runs.par_iter().map(|run| super::draw(interior, run.start, axis)).collect();
        let plan = drawings.iter().map(Drawing::bounds).fold(Bounds::EMPTY, Bounds::union);
        let count = drawings.len() as f64;
        let line = ((count * plan.size().element_product()).sqrt() / 50.0).max(0.4);
        let cell = plan.size() + GUTTER_LINES * line;
        let rows = (count * cell.x / (ASPECT * cell.y)).sqrt().round().clamp(1.0, count);
        let columns = (count / rows).ceil();
        let grid = cell * Point::new(columns, (count / columns).ceil());
        let width = (grid.x + GUTTER_LINES.x * line).max(NARROWEST_LINES * line);
        let frame = Bounds {
            min: Point::new(-width / 2.0, -grid.y - FOOTER_LINES * line),
            max: Point::new(width / 2.0, HEADER_LINES * line),
        };
        let scale = PIXELS_PER_METRE.min((MOST_PIXELS / frame.size().element_product()).sqrt());
        let mut sheet = Sheet { map: Self::blank(frame, scale, PAPER), line };
        for (i, (drawing, run)) in drawings.into_iter().zip(&runs).enumerate() {
            let place = Point::new(i as f64 % columns + 0.5, -(i as f64 / columns).floor());
            let top = place * cell - Point::X * grid.x / 2.0;
            drawing.paste(&mut sheet.map, top - Point::new(plan.centre().x, plan.max.y));
            sheet.caption(interior, run, top - Point::Y * plan.size().y);
        }
        sheet.title(roads, building, interior);
        sheet.scale_bar();
        sheet.north_arrow(Point::new(axis.y, axis.x));
        sheet.map.draw_credit(roads.plan().credit());
        sheet.map
    }
}

/// Square to as much wall as can be, and with the entrance nearest the foot of the page.
fn page_axis(interior: &Interior, door_facing: Point) -> Point {
    const SINE_OF_SQUARE: f64 = 0.003;
    let spans = |area: &Polygon| Vec::from_iter(area.edges().map(|(a, b)| b - a));
    let walls: Vec<Point> = interior.floors[0].rooms.iter().flat_map(|room| spans(&room.outline)).collect();
    let squared = |axis: Point| -> f64 {
        let turned = walls.iter().map(|wall| axis.with_y(-axis.y).rotate(*wall).abs());
        turned.filter(|it| it.min_element() < SINE_OF_SQUARE * it.max_element()).map(Point::max_element).sum()
    };
    let facades = interior.storey(0).outlines.iter().flat_map(spans).filter_map(Point::try_normalize);
    let along =
        facades.map(|axis| (squared(axis), axis)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Point::X, |it| it.1);
    let fit = |axis: &Point| axis.dot(door_facing.perp());
    [along, along.perp(), -along, -along.perp()].into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(along)
}

/// Runs of floors with one plan, whose furniture may still differ. A roof that can be reached is one more floor.
fn alike_floors(interior: &Interior) -> Vec<Range<usize>> {
    let are_alike = |a: &Floor, b: &Floor| {
        let have_same_rooms =
            a.rooms.iter().zip(&b.rooms).all(|(a, b)| a.purpose == b.purpose && a.outline == b.outline);
        a.rooms.len() == b.rooms.len() && have_same_rooms && a.doorways == b.doorways
    };
    let (mut runs, mut first) = (Vec::new(), 0);
    for run in interior.floors.chunk_by(are_alike) {
        runs.push(first..first + run.len());
        first += run.len();
    }
    if interior.stair_heads.iter().any(|head| head.floor + 1 == first) {
        runs.push(first..first + 1);
    }
    runs
}

struct Sheet {
    /// Its frame is in metres at the plans' scale.
    map: Map,
    /// The height of a line of text, in those.
    line: f64,
}

impl Sheet {
    fn write(&mut self, text: String, at: Point, lines: f64, colour: Colour) {
        let size = lines * self.line * self.map.pixels_per_metre;
        self.map.labels.push(Label { text, at: self.map.pixel(at), size, colour, angle: 0.0 });
    }

    fn draw(&mut self, name: &str, fill: Colour, outline: &[Point]) {
        let lines = vec![ring::closed(outline).into_iter().map(|point| self.map.pixel(point)).collect()];
        let stroke = Some((INK, 0.05 * self.line * self.map.pixels_per_metre));
        self.map.layers.push(Layer {
            name: name.into(),
            fill: Some(fill),
            stroke,
            shapes: vec![Shape { id: None, lines }],
        });
    }

    /// Under the middle of a plan's foot.
    fn caption(&mut self, interior: &Interior, run: &Range<usize>, foot: Point) {
        let (first, last) = (run.start, run.end - 1);
        let name = match run.len() {
            _ if first == interior.floors.len() => "Roof".into(),
            1 if first == 0 => "Ground floor".into(),
            1 => format!("Floor {first}"),
            2 => format!("Floors {first} and {last}"),
            _ => format!("Floors {first} to {last}"),
        };
        self.write(name, foot - Point::Y * 1.6 * self.line, 1.15, INK);
        if let Some(floor) = interior.floors.get(first) {
            let height = floor.level - interior.floors[0].level;
            let figures = format!("{:.0} m²  ·  {height:+.2} m", area_of(floor));
            self.write(figures, foot - Point::Y * 2.9 * self.line, 0.8, FAINT_INK);
        }
    }

    fn title(&mut self, roads: &Roads, building: usize, interior: &Interior) {
        let address = roads.gazetteer().address(roads.plan(), building);
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let facts = [
            counted(interior.floors.len(), "floor"),
            counted(interior.floors.iter().map(|floor| floor.rooms.len()).sum(), "room"),
            format!("{:.0} m²", interior.floors.iter().map(area_of).sum::<f64>()),
            interior.building().into(),
        ];
        if let Some(address) = address {
            self.write(printable(&address.to_string()), Point::Y * 4.2 * self.line, 1.8, INK);
        }
        self.write(facts.join("  ·  "), Point::Y * 2.3 * self.line, 0.85, FAINT_INK);
    }

    fn scale_bar(&mut self) {
        const PARTS: u32 = 5;
        let part = [100.0, 50.0, 20.0, 10.0, 4.0, 2.0].into_iter().find(|&it| it <= 3.5 * self.line).unwrap_or(1.0);
        let start = self.map.frame.min + Point::new(GUTTER_LINES.x, 2.5) * self.line;
        let at = |i: u32| start + Point::X * part * f64::from(i);
        for i in 0..PARTS {
            let bar = Bounds { min: at(i), max: at(i + 1) + Point::Y * 0.3 * self.line };
            self.draw("scale-bar", if i % 2 == 0 { INK } else { PAPER }, &bar.corners());
        }
        for i in 0..=PARTS {
            let text = format!("{}{}", part * f64::from(i), if i == PARTS { " m" } else { "" });
            self.write(text, at(i) + Point::Y * self.line, 0.7, INK);
        }
    }

    fn north_arrow(&mut self, north: Point) {
        let (frame, radius) = (self.map.frame, 1.1 * self.line);
        let middle = Point::new(frame.max.x - (GUTTER_LINES.x + 1.0) * self.line, frame.min.y + 4.2 * self.line);
        let place = |(along, across): (f64, f64)| middle + north.rotate(Point::new(along, across)) * radius;
        self.draw("north-arrow", PAPER, &ring::circle(middle, radius, 48));
        self.draw("north-arrow", INK, &[(1.0, 0.0), (-0.75, 0.45), (-0.4, 0.0)].map(place));
        self.draw("north-arrow", PAPER, &[(1.0, 0.0), (-0.75, -0.45), (-0.4, 0.0)].map(place));
        self.write("N".into(), place((1.6, 0.0)), 0.85, INK);
    }
}
