//! The names of streets on a map: each along a straight stretch that has room for it, and over no other label.

use super::map::{Label, Letters, Map};
use super::printable;
use crate::city::CityPlan;
use crate::geom::{Bounds, Point, SpatialIndex, angle_of, line};
use crate::roads::Gazetteer;
use std::collections::BTreeMap;

const COLOUR: u32 = 0x4A4F57;
/// The size of the letters on the ground, and the least and most in pixels.
const SIZE_M: f64 = 9.0;
const SIZES: [f64; 2] = [9.5, 15.0];
/// A long street's name is repeated at least this many of its lengths apart.
const REPEAT: f64 = 5.0;
const SHORTEST_LETTERS: f64 = 7.0;

impl Label {
    /// A letter is about half as wide as its size, and one of Chinese, Japanese or Korean twice that.
    pub(super) fn length(&self) -> f64 {
        const FIRST_WIDE: char = '\u{2E80}';
        0.52 * self.size * self.text.chars().map(|letter| if letter < FIRST_WIDE { 1.0 } else { 2.0 }).sum::<f64>()
    }

    /// The line that its text lies along.
    fn baseline(&self) -> [Point; 2] {
        let half = crate::geom::heading(self.angle) * self.length() / 2.0;
        [self.at - half, self.at + half]
    }
}

pub(super) fn add(map: &mut Map, plan: &CityPlan, letters: Letters) {
    let (gazetteer, size) = (Gazetteer::of(plan), (SIZE_M * map.pixels_per_metre).clamp(SIZES[0], SIZES[1]));
    let mut index = SpatialIndex::new(64.0);
    map.labels.iter().enumerate().for_each(|(i, it)| index.insert(i, Bounds::of(&it.baseline()).grown(it.size)));
    let mut strokes: Vec<_> = gazetteer.strokes.iter().map(|stroke| &stroke.arms).collect();
    strokes.retain(|arms| !gazetteer.name(arms[0].street).is_empty());
    let importance = |street: usize| (plan.streets[street].name.is_some(), plan.streets[street].width as u32);
    strokes.sort_by_key(|arms| std::cmp::Reverse(importance(arms[0].street)));
    let can_spell =
        |text: &str| !text.is_empty() && (letters == Letters::Any || super::png::can_spell(&printable(text)));
    let mut by_name: BTreeMap<String, Vec<Point>> = BTreeMap::new();
    for arms in strokes {
        let name = gazetteer.name(arms[0].street);
        let Some(name) = arms.iter().find_map(|arm| plan.streets[arm.street].first_name_that(name, can_spell)) else {
            continue;
        };
        let points = arms.iter().flat_map(|arm| {
            let points = plan.streets[arm.street].flat_points();
            if arm.end == 0 { points } else { line::reversed(&points) }
        });
        let straights = line::simplify(&points.map(|point| map.pixel(point)).collect::<Vec<Point>>(), 0.45 * size);
        let (text, mut own) = (printable(name), Vec::<Point>::new());
        // A map's street may be several strokes, such as two carriageways, and its name may be one digit.
        let (placed, shortest) = match plan.streets[arms[0].street].mapped {
            Some(_) => (by_name.entry(text.clone()).or_default(), SHORTEST_LETTERS * size),
            None => (&mut own, 0.0),
        };
        for label in straights.windows(2).flat_map(|pair| along([pair[0], pair[1]], &text, size)) {
            let [a, b] = label.baseline();
            let touches = |i: usize| {
                let (other, [c, d]) = (&map.labels[i], map.labels[i].baseline());
                line::segment_gap(a, b, c, d) < 0.6 * (size + other.size)
            };
            let is_repeated =
                placed.iter().any(|other| other.distance(label.at) < REPEAT * a.distance(b).max(shortest));
            if !is_repeated && !index.near(Bounds::of(&[a, b]).grown(size)).into_iter().any(touches) {
                placed.push(label.at);
                index.insert(map.labels.len(), Bounds::of(&[a, b]).grown(size));
                map.labels.push(label);
            }
        }
    }
}

/// The places for a text on one straight, from its middle outwards. None reads upside down.
fn along([a, b]: [Point; 2], text: &str, size: f64) -> Vec<Label> {
    let way = (b - a).normalize_or(Point::X);
    let angle = angle_of(if way.x < 0.01 * way.y { -way } else { way });
    let label = |shift: f64| Label { text: text.into(), at: a.midpoint(b) + way * shift, size, colour: COLOUR, angle };
    let [first, last] = label(0.0).baseline();
    let (step, slack) = (2.0 * size, (a.distance(b) - first.distance(last)) / 2.0);
    let shifts = (0..(slack / step + 1.0) as u32).flat_map(|i| [f64::from(i) * step, -f64::from(i) * step]);
    shifts.map(label).collect()
}
