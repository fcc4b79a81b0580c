//! Each room's name and area, where they cover the least.

use super::drawing::Drawing;
use super::pen::{FAINT_INK, INK};
use crate::export::map::Label;
use crate::geom::{Bounds, Point, Polygon};
use crate::shell::{Room, RoomUse};
use std::f64::consts::FRAC_PI_2;

/// The size of the letters, in a small room and in a hall.
const LETTERS_M: [f64; 2] = [0.28, 0.8];
/// A large floor is drawn small, so its letters are at least this share of the root of its area.
const LETTERS_A_FLOOR: f64 = 0.018;
/// The ways to set a name: a share of that size, and whether it reads up the page.
const SETTINGS: [(f64, bool); 7] =
    [(1.0, false), (0.8, false), (0.9, true), (0.62, false), (0.62, true), (0.45, false), (0.45, true)];
/// Places are tried on a grid with this many lines each way.
const GRID_LINES: u32 = 13;
/// Covering a square metre of furniture is as bad as lying this far from the room's middle.
const METRES_A_SQUARE_METRE: f64 = 25.0;
/// The same for letters that have shrunk to nothing, and for letters that read up the page.
const METRES_A_SHRINKING: f64 = 12.0;
const UPRIGHT_M: f64 = 4.0;

/// `taken` has the outlines of what else is drawn on the floor.
pub fn write(drawing: &mut Drawing, room: &Room, floor_area: f64, taken: &[Vec<Point>]) {
    if room.purpose == RoomUse::Lift {
        return;
    }
    let holes = room.outline.holes.iter().map(|hole| drawing.turned(hole)).collect();
    let outline = Polygon { outer: drawing.turned(&room.outline.outer), holes };
    let mut taken: Vec<Bounds> = taken.iter().map(|it| Bounds::of(&drawing.turned(it))).collect();
    taken.retain(|it| it.meets(outline.bounds()));
    let (name, area) = (title(room.purpose), outline.area());
    let figure = if area < 100.0 { format!("{area:.1} m²") } else { format!("{area:.0} m²") };
    let set = |(share, is_upright): (f64, bool)| {
        let size =
            share * (0.035 * area.sqrt()).max(LETTERS_A_FLOOR * floor_area.sqrt()).clamp(LETTERS_M[0], LETTERS_M[1]);
        let (angle, up) = if is_upright { (-FRAC_PI_2, Point::NEG_X) } else { (0.0, Point::Y) };
        let lines = [
            Label { text: name.clone(), at: up * 0.55 * size, size, colour: INK, angle },
            Label { text: figure.clone(), at: up * -0.55 * size, size: 0.8 * size, colour: FAINT_INK, angle },
        ];
        let width = lines[0].length().max(lines[1].length()) + 0.5 * size;
        let half = (up.perp() * width + up * 2.4 * size).abs() / 2.0;
        let (cost, middle) = clearest_place(&outline, half, &taken)?;
        let awkwardness = METRES_A_SHRINKING * (1.0 - share) + if is_upright { UPRIGHT_M } else { 0.0 };
        Some((cost + awkwardness, lines.map(|line| Label { at: line.at + middle, ..line })))
    };
    let best = SETTINGS.into_iter().filter_map(set).min_by(|a, b| a.0.total_cmp(&b.0));
    drawing.labels.extend(best.into_iter().flat_map(|best| best.1));
}

fn title(purpose: RoomUse) -> String {
    match purpose {
        RoomUse::Cafe => "Café".into(),
        _ => format!("{purpose:?}"),
    }
}

/// For a box that reaches `half` each way from its middle. It comes with its cost.
fn clearest_place(outline: &Polygon, half: Point, taken: &[Bounds]) -> Option<(f64, Point)> {
    let (bounds, middle) = (outline.bounds(), outline.inner_point());
    let (first, span) = (bounds.min + half + 0.01, bounds.size() - 2.0 * half - 0.02);
    if span.min_element() < 0.0 {
        return None;
    }
    let share = |line: u32| f64::from(line) / f64::from(GRID_LINES - 1);
    let grid = (0..GRID_LINES.pow(2)).map(|i| first + span * Point::new(share(i % GRID_LINES), share(i / GRID_LINES)));
    let fits = |place: &Point| {
        let words = Bounds { min: *place - half, max: *place + half };
        outline.contains(*place) && outline.edges().all(|(a, b)| words.span_of(a, b).is_none())
    };
    let cost = |place: Point| {
        let overlap = |it: &Bounds| (it.max.min(place + half) - it.min.max(place - half)).max(Point::ZERO);
        METRES_A_SQUARE_METRE * taken.iter().map(|it| overlap(it).element_product()).sum::<f64>()
            + place.distance(middle)
    };
    let costed = grid.chain([middle]).filter(fits).map(|place| (cost(place), place));
    costed.min_by(|a, b| a.0.total_cmp(&b.0))
}
