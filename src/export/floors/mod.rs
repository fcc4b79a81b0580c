//! Floor plans as an architect draws them, for SVG, PNG and the window's map.

mod drawing;
mod openings;
mod pen;
mod room_names;
mod sheet;
mod stairs;
mod symbols;

use super::map::Map;
use crate::geom::{Point, Polygon, boolean, ring};
use crate::shell::furnishing::{Furnishing, furnish};
use crate::shell::{Enclosure, Floor, Interior, Room, StairHead};
use drawing::Drawing;
use pen::Pen;

/// A plan is a section at this height above its floor.
const CUT_M: f64 = 1.2;

impl Map {
    /// One floor with north up, and with this many pixels along its longer side. The floor above the last is the roof.
    #[cfg(feature = "viewer")]
    pub fn of_floor(interior: &Interior, floor: usize, pixels: f64) -> Self {
        const MARGIN_M: f64 = 1.5;
        let drawing = draw(interior, floor, Point::X);
        let frame = drawing.bounds().grown(MARGIN_M);
        let mut map = Self::blank(frame, pixels / frame.size().max_element(), pen::PAPER);
        drawing.paste(&mut map, Point::ZERO);
        map
    }
}

/// `axis` is the direction that runs to the right on the page.
fn draw(interior: &Interior, number: usize, axis: Point) -> Drawing {
    let mut drawing = Drawing::new(axis);
    if let Some(below) = number.checked_sub(1) {
        interior.storey(below).outlines.iter().for_each(|outline| drawing.area(Pen::Roof, outline));
    }
    if number < interior.floors.len() {
        draw_storey(&mut drawing, interior, number);
    } else {
        interior.brief.roof_decks.iter().for_each(|deck| drawing.area(Pen::Deck, deck));
    }
    for head in interior.stair_heads.iter().filter(|head| head.floor + 1 == number) {
        draw_stair_head(&mut drawing, head);
    }
    drawing
}

fn draw_storey(drawing: &mut Drawing, interior: &Interior, number: usize) {
    let (floor, storey) = (&interior.floors[number], interior.storey(number));
    storey.terraces.iter().for_each(|terrace| drawing.area(Pen::Deck, terrace));
    for balcony in &storey.balconies {
        drawing.outline(Pen::Deck, &balcony.outline);
        drawing.line(Pen::Rail, &balcony.outline);
    }
    storey.outlines.iter().for_each(|outline| drawing.area(Pen::Threshold, outline));

    let halls = halls_through(interior, number);
    halls.iter().for_each(|(_, hall)| drawing.area(Pen::Void, &hall.outline));
    let mut gaps = openings::draw_doorways(drawing, floor);
    for &(own_floor, room) in halls.iter().chain(&floor.rooms.iter().map(|room| (number, room)).collect::<Vec<_>>()) {
        gaps.extend(openings::draw_windows(drawing, room, interior.storey(own_floor), storey));
        gaps.extend(room.outline.rings().cloned());
    }
    draw_walls(drawing, &storey.outlines, &gaps);

    let (rising, floor_area) = (stairs::draw(drawing, interior, number), area_of(floor));
    for (i, room) in floor.rooms.iter().enumerate() {
        drawing.named_area(Pen::Floor(room.purpose.into()), &room.outline, interior.room_id(number, i));
        if let Enclosure::Gallery { rails, .. } = &room.enclosure {
            rails.iter().for_each(|rail| drawing.line(Pen::Rail, rail));
        }
        let Furnishing { pieces, .. } = furnish(interior, number, i);
        let mut taken = symbols::draw(drawing, &pieces, floor.level);
        taken.extend(rising.iter().cloned());
        taken.extend(openings::swings(floor, i));
        room_names::write(drawing, room, floor_area, &taken);
    }
}

fn area_of(floor: &Floor) -> f64 {
    floor.rooms.iter().map(|room| room.outline.area()).sum()
}

/// The rooms of lower floors that rise through this one, each with its floor's number.
fn halls_through(interior: &Interior, number: usize) -> Vec<(usize, &Room)> {
    let height = interior.floors[number].level + CUT_M;
    let lower = interior.floors[..number].iter().enumerate();
    let rooms = lower.flat_map(|(own, floor): (usize, &Floor)| floor.rooms.iter().map(move |room| (own, room)));
    rooms.filter(|(_, room)| room.ceiling > height).collect()
}

fn draw_walls(drawing: &mut Drawing, outlines: &[Polygon], gaps: &[Vec<Point>]) {
    /// Rounding leaves thinner slivers between rooms that touch.
    const THINNEST_M: f64 = 0.01;
    for wall in boolean::difference(boolean::rings(outlines), gaps) {
        if 2.0 * wall.area() > THINNEST_M * ring::perimeter(&wall.outer) {
            drawing.area(Pen::Wall, &wall);
        }
    }
}

fn draw_stair_head(drawing: &mut Drawing, head: &StairHead) {
    let mut gaps = openings::draw_doorways(drawing, &head.landing);
    drawing.outline(Pen::Threshold, &head.outline);
    for room in &head.landing.rooms {
        drawing.area(Pen::Floor(room.purpose.into()), &room.outline);
        gaps.extend(room.outline.rings().cloned());
    }
    draw_walls(drawing, &[head.outline.clone().into()], &gaps);
    stairs::draw_from_above(drawing, &head.flight);
}
