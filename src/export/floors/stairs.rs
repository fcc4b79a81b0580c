//! Stairs and lifts in a floor plan.

use super::CUT_M;
use super::drawing::Drawing;
use super::pen::Pen;
use crate::geom::{Point, boolean, line, ring};
use crate::shell::{Flight, Interior};
use glam::DVec3;

/// Of a spiral that makes several turns, only this much is drawn.
const HIGHEST_DRAWN_M: f64 = 5.0;

/// Returns the outlines that they take up.
pub fn draw(drawing: &mut Drawing, interior: &Interior, number: usize) -> Vec<Vec<Point>> {
    let floor = &interior.floors[number];
    let to_roof = interior.stair_heads.iter().filter(|head| head.floor == number).map(|head| &head.flight);
    let rising: Vec<&Flight> = floor.flights.iter().chain(to_roof).collect();
    let mut taken: Vec<Vec<Point>> = Vec::new();
    for flight in number.checked_sub(1).map_or(&[][..], |below| &interior.floors[below].flights) {
        if rising
            .iter()
            .any(|next| next.treads.iter().any(|tread| flight.well.contains(ring::centroid(&tread.outline))))
        {
            drawing.area(Pen::LowerTread, &flight.well);
        } else {
            draw_from_above(drawing, flight);
        }
        taken.push(flight.well.outer.clone());
    }
    for flight in rising {
        draw_from_below(drawing, flight, floor.level);
        taken.extend(flight.treads.iter().map(|tread| tread.outline.clone()));
    }
    for lift in interior.lifts.iter().filter(|lift| number < lift.rooms.len()) {
        const CLEARANCE_M: f64 = 0.15;
        let car = ring::pushed_out(&lift.shaft, &[-CLEARANCE_M; 4]);
        drawing.outline(Pen::Tread, &car);
        drawing.line(Pen::Swing, &[car[0], car[2]]);
        drawing.line(Pen::Swing, &[car[1], car[3]]);
    }
    taken
}

/// What shows of a flight through its well.
pub fn draw_from_above(drawing: &mut Drawing, flight: &Flight) {
    for tread in &flight.treads {
        let seen = boolean::intersection([&tread.outline], flight.well.rings());
        seen.iter().for_each(|part| drawing.area(Pen::LowerTread, part));
    }
    let top = flight.path.last().map_or(0.0, |end| end.z);
    draw_rails(drawing, flight, |height| height > top - CUT_M);
    let mut way = flat(&flight.path, |height| height > top - HIGHEST_DRAWN_M);
    let hidden = way.iter().position(|&point| flight.well.contains(point)).unwrap_or(0);
    way.drain(..hidden.min(way.len().saturating_sub(2)));
    draw_arrow(drawing, &way);
}

fn draw_from_below(drawing: &mut Drawing, flight: &Flight, level: f64) {
    let below_cut = flight.treads.partition_point(|tread| tread.height < level + CUT_M);
    for (i, tread) in flight.treads.iter().enumerate().take_while(|it| it.1.height < level + HIGHEST_DRAWN_M) {
        drawing.outline(if i < below_cut { Pen::Tread } else { Pen::Overhead }, &tread.outline);
        if i + 1 == below_cut {
            // The break line.
            drawing.line(Pen::Rail, &[tread.outline[0], tread.outline[2]]);
        }
    }
    let top = flight.path.last().map_or(level, |end| end.z);
    draw_rails(drawing, flight, |height| height < top.min(level + HIGHEST_DRAWN_M) - 0.01);
    draw_arrow(drawing, &flat(&flight.path, |height| height < level + HIGHEST_DRAWN_M));
}

/// The pieces of rail that have an end at a height that `is_shown`.
fn draw_rails(drawing: &mut Drawing, flight: &Flight, is_shown: impl Fn(f64) -> bool) {
    for ends in flight.rails.iter().flat_map(|rail| rail.windows(2)) {
        if ends.iter().any(|end| is_shown(end.z)) {
            drawing.line(Pen::Rail, &[ends[0].truncate(), ends[1].truncate()]);
        }
    }
}

fn flat(path: &[DVec3], is_shown: impl Fn(f64) -> bool) -> Vec<Point> {
    let mut points: Vec<Point> = path.iter().filter(|point| is_shown(point.z)).map(|point| point.truncate()).collect();
    points.dedup();
    points
}

/// It points up the stairs, from a dot.
fn draw_arrow(drawing: &mut Drawing, way: &[Point]) {
    const DOT_M: f64 = 0.05;
    const HEAD_M: Point = Point::new(0.24, 0.15);
    /// A flight's path starts and ends on clear floor.
    const TRIMMED_M: f64 = 0.3;
    let length = line::length(way);
    if length > 2.0 * TRIMMED_M + HEAD_M.x {
        let shaft = line::slice(way, TRIMMED_M, length - TRIMMED_M - HEAD_M.x / 2.0);
        let (tip, direction) = line::walk(way, length - TRIMMED_M);
        drawing.line(Pen::Arrow, &shaft);
        drawing.outline(Pen::Arrowhead, &ring::circle(shaft[0], DOT_M, 10));
        drawing.arrowhead(tip, direction, HEAD_M);
    }
}
