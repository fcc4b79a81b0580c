//! The footprint of a slab block: a rectangle of a set depth, as long as its flat allows.

use crate::city::plan::Flat;
use crate::geom::{Bounds, Point, line, ring};

const SHORTEST_M: f64 = 14.0;
/// Each length that is tried is this share of the last.
const SHORTENING: f64 = 0.88;
/// A bar turns the other way if that makes it this many times as long.
const WORTH_TURNING: f64 = 1.7;
/// A bar that does not fit tries again with this share of its setback and side gap.
const SQUEEZE: f64 = 0.4;

pub struct Wish {
    /// Its length and depth.
    pub size: Point,
    pub setback: f64,
    pub side_gap: f64,
    /// Whether its end faces the street.
    pub is_end_on: bool,
    /// What the slope allows, along the street and away from it.
    pub greatest: Point,
}

pub fn fitted(flat: &Flat, wish: &Wish) -> Option<Vec<Point>> {
    [1.0, SQUEEZE].into_iter().find_map(|room| {
        match (longest(flat, wish, wish.is_end_on, room), longest(flat, wish, !wish.is_end_on, room)) {
            (Some(wanted), Some(turned)) if turned.0 > WORTH_TURNING * wanted.0 => Some(turned.1),
            (wanted, turned) => Some(wanted.or(turned)?.1),
        }
    })
}

/// Its length and its outline.
fn longest(flat: &Flat, wish: &Wish, is_end_on: bool, room: f64) -> Option<(f64, Vec<Point>)> {
    let (along, setback) = (flat.facing.perp(), wish.setback * room + 0.05);
    let gap = (wish.side_gap * room).min(setback) - 0.02;
    let frame = Bounds::in_frame(&flat.outline.outer, along);
    let middle = flat.front + along * (frame.centre().x - flat.front.dot(along));
    let mut length = wish.size.x.min(if is_end_on { wish.greatest.y } else { wish.greatest.x });
    while length >= SHORTEST_M.min(wish.size.x) {
        let size = if is_end_on { Point::new(wish.size.y, length) } else { Point::new(length, wish.size.y) };
        for front in [middle, flat.front] {
            let shape = ring::rectangle(front - flat.facing * (setback + size.y / 2.0), size, along);
            if stands_clear(&shape, flat, gap) {
                return Some((length, shape));
            }
        }
        length *= SHORTENING;
    }
    None
}

fn stands_clear(shape: &[Point], flat: &Flat, gap: f64) -> bool {
    let is_far = |(a, b): (Point, Point)| {
        !ring::contains(shape, a) && ring::edges(shape).all(|(c, d)| line::segment_gap(a, b, c, d) > gap.max(0.01))
    };
    flat.outline.contains(shape[0]) && flat.outline.edges().all(is_far)
}
