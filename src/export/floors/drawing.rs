//! The lines and words of one floor, in metres on the page, before it has a place or a scale.

use super::pen::Pen;
use crate::export::map::{Label, Map, Shape};
use crate::geom::{Bounds, Point, Polygon, ring};
use std::collections::BTreeMap;

pub struct Drawing {
    /// The direction in the world that runs to the right.
    axis: Point,
    /// Unlike a map's, these and the labels have y up.
    shapes: BTreeMap<Pen, Vec<Shape>>,
    pub labels: Vec<Label>,
}

impl Drawing {
    pub fn new(axis: Point) -> Self {
        Self { axis, shapes: BTreeMap::new(), labels: Vec::new() }
    }

    /// From the world to the page.
    pub fn turned(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|point| Point::new(point.dot(self.axis), point.dot(self.axis.perp()))).collect()
    }

    pub fn line(&mut self, pen: Pen, points: &[Point]) {
        let shape = Shape { id: None, lines: vec![self.turned(points)] };
        self.shapes.entry(pen).or_default().push(shape);
    }

    pub fn outline(&mut self, pen: Pen, corners: &[Point]) {
        self.line(pen, &ring::closed(corners));
    }

    pub fn area(&mut self, pen: Pen, area: &Polygon) {
        self.add_area(pen, area, None);
    }

    pub fn named_area(&mut self, pen: Pen, area: &Polygon, id: String) {
        self.add_area(pen, area, Some(id));
    }

    fn add_area(&mut self, pen: Pen, area: &Polygon, id: Option<String>) {
        let lines = area.rings().map(|outline| self.turned(&ring::closed(outline))).collect();
        self.shapes.entry(pen).or_default().push(Shape { id, lines });
    }

    /// A triangle that points along the unit vector `way`.
    pub fn arrowhead(&mut self, tip: Point, way: Point, size: Point) {
        let (back, side) = (tip - way * size.x, way.perp() * size.y / 2.0);
        self.outline(Pen::Arrowhead, &[tip, back + side, back - side]);
    }

    pub fn bounds(&self) -> Bounds {
        let lines = self.shapes.values().flatten().flat_map(|shape| &shape.lines);
        lines.map(|line| Bounds::of(line)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Puts it on a map, moved by `shift` metres.
    pub fn paste(self, map: &mut Map, shift: Point) {
        /// Smaller letters are only specks.
        const LEAST_LETTER_PIXELS: f64 = 5.0;
        for (pen, mut shapes) in self.shapes {
            let points = shapes.iter_mut().flat_map(|shape| &mut shape.lines).flatten();
            points.for_each(|point| *point = map.pixel(*point + shift));
            map.layers.push(pen.layer(shapes, map.pixels_per_metre));
        }
        for label in self.labels {
            let size = label.size * map.pixels_per_metre;
            if size >= LEAST_LETTER_PIXELS {
                map.labels.push(Label { at: map.pixel(label.at + shift), size, ..label });
            }
        }
    }
}
