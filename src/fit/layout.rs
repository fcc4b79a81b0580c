//! The outlines of a fitted town: a few districts that share their borders.

use crate::geom::{Point, ring};
use crate::noise::Seed;
use glam::IVec2;

/// Each district's name and its corner nearest the south-west, in the order that they become grids.
const NINE: [(&str, [i32; 2]); 9] = [
    ("centre", [1, 1]),
    ("north", [1, 2]),
    ("west", [0, 1]),
    ("south", [1, 0]),
    ("east", [2, 1]),
    ("north-west", [0, 2]),
    ("south-east", [2, 0]),
    ("north-east", [2, 2]),
    ("south-west", [0, 0]),
];
const FOUR: [(&str, [i32; 2]); 4] =
    [("north-east", [1, 1]), ("north-west", [0, 1]), ("south-west", [0, 0]), ("south-east", [1, 0])];
/// In districts' widths.
const GREATEST_JITTER: f64 = 0.24;
const GREATEST_ROUNDING: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layout {
    /// Nine districts give more ways for streets to run, and four have fewer borders.
    pub has_nine: bool,
    /// From 0 for squares, whose borders add to a grid's order, to 1.
    pub irregularity: f64,
}

impl Layout {
    fn cells(self) -> &'static [(&'static str, [i32; 2])] {
        if self.has_nine { &NINE } else { &FOUR }
    }

    pub fn count(self) -> usize {
        self.cells().len()
    }

    /// Their names and corners, in whole metres. Together they cover the area, and very little more.
    pub fn districts(self, area_km2: f64, seed: Seed) -> Vec<(&'static str, Vec<Point>)> {
        let half = if self.has_nine { 1.5 } else { 1.0 };
        let corner = |at: IVec2| {
            let (place, mut random) = (at.as_dvec2() - half, seed.at(at).stream());
            let jitter = Point::new(random.within(GREATEST_JITTER), random.within(GREATEST_JITTER));
            let is_outermost = place.abs().min_element() == half;
            place + self.irregularity * if is_outermost { -GREATEST_ROUNDING * place.signum() } else { jitter }
        };
        let outline =
            |cell: [i32; 2]| [[0, 0], [1, 0], [1, 1], [0, 1]].map(|step| corner(IVec2::from(cell) + IVec2::from(step)));
        let unit_area: f64 = self.cells().iter().map(|&(_, cell)| ring::signed_area(&outline(cell))).sum();
        // The extra metre makes up for what rounding may take.
        let scale = (area_km2 * 1e6 / unit_area).sqrt() + 1.0 / half;
        let scaled = |cell: [i32; 2]| outline(cell).map(|corner| (corner * scale).round() + 0.0).to_vec();
        self.cells().iter().map(|&(name, cell)| (name, scaled(cell))).collect()
    }
}
