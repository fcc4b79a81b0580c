//! Cuts a zoning area up by straight arteries, long ones first.

use crate::city::plan::ids;
use crate::city::sites::zoning;
use crate::city::sites::zoning::Part;
use crate::config::Zoning;
use crate::geom::{Bounds, Point, Polygon, angle_of, boolean, heading, ring};
use crate::noise::Seed;

fn divide(part: Polygon, zoning: &Zoning, seed: Seed, parts: &mut Vec<Polygon>) {
    const CANDIDATES: usize = 10;
    let size = zoning.district_size;
    if zoning::is_too_thin(&part) {
        return;
    }
    let (axis, frame) = long_axis(&part.outer);
    let length = frame.size().x;
    if part.holes.is_empty() && part.area() < 1.5 * size * size && length < 2.1 * size {
        return parts.push(part);
    }
    let mut random = seed.named(&ids::place(part.centroid())).stream();
    let cells = (length / size).round().max(2.0);
    let cut = |attempt: usize| {
        let stray = zoning.irregularity * 0.13 + attempt as f64 * 0.015;
        let share = (cells / 2.0).floor() / cells + random.within(stray);
        let through = match part.holes.first() {
            Some(hole) => Polygon::from(crate::geom::line::reversed(hole)).inner_point(),
            None => axis.rotate(Point::new(frame.min.x + length * share, frame.centre().y)),
        };
        let across = heading(random.within(0.65 * zoning.irregularity)).rotate(axis);
        let reach = 2.0 * frame.size().length();
        let half = ring::rectangle(through + across * reach / 2.0, Point::splat(reach), across);
        [boolean::intersection(part.rings(), [&half]), boolean::difference(part.rings(), [&half])].concat()
    };
    // The first cut that leaves no scrap is taken, or else the one whose worst scrap is largest.
    let girth = |pieces: &Vec<Polygon>| {
        pieces.iter().map(|piece| 4.0 * piece.area() / ring::perimeter(&piece.outer)).fold(0.55 * size, f64::min)
    };
    let best = (0..CANDIDATES)
        .map(cut)
        .filter(|pieces| pieces.len() > 1)
        .reduce(|best, next| if girth(&next) > girth(&best) { next } else { best });
    best.into_iter().flatten().for_each(|piece| divide(piece, zoning, seed, parts));
}

/// The direction in which an outline is longest, of those square to its longest edge, and its box in that frame.
fn long_axis(outline: &[Point]) -> (Point, Bounds) {
    let frame = |axis: Point| Bounds::in_frame(outline, axis);
    let axis = ring::main_axis(outline);
    let axis = if frame(axis).size().x >= frame(axis).size().y { axis } else { axis.perp() };
    (axis, frame(axis))
}

/// Such as `northeast`, for a place at this offset from the centre.
fn quarter_of(offset: Point, district_size: f64) -> &'static str {
    const POINTS: [&str; 8] = ["east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"];
    let eighths = (angle_of(offset) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
    if offset.length() < 0.6 * district_size { "central" } else { POINTS[eighths as usize] }
}

pub fn quarters(land: Vec<Polygon>, zoning: &Zoning, seed: Seed) -> (Point, Vec<Part>) {
    let centre = zoning.center.map_or(ring::centroid(&zoning.area.outline()), Point::from);
    let mut outlines = Vec::new();
    land.into_iter().for_each(|part| divide(part, zoning, seed, &mut outlines));
    let part = |outline: Polygon| Part {
        key: ids::place(outline.centroid()),
        prefix: quarter_of(outline.centroid() - centre, zoning.district_size).into(),
        rotation: None,
        outline,
    };
    (centre, outlines.into_iter().map(part).collect())
}
