//! Polygon booleans and offsets, by `i_overlay` on whole millimetres. Results are valid by OGC's rules.
//!
//! An operand is any number of rings, which may overlap: anticlockwise ones add and clockwise ones are holes.

use super::{Point, Polygon};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::angle::Angle;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::int::arc::ArcOptions;
use i_overlay::mesh::int::outline::offset::IntOutlineOffset;
use i_overlay::mesh::int::style::{IntLineJoin, IntOutlineStyle};

type IntPolygon = Vec<Vec<IntPoint<i32>>>;

/// The rings of `polygons`, as an operand.
pub fn rings<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> impl Iterator<Item = &'a Vec<Point>> {
    polygons.into_iter().flat_map(Polygon::rings)
}

pub fn union<A: AsRef<[Point]>>(shapes: impl IntoIterator<Item = A>) -> Vec<Polygon> {
    overlay(shapes, std::iter::empty::<A>(), OverlayRule::Subject)
}

/// What lies inside an odd number of the rings, whichever way each runs.
pub fn even_odd<A: AsRef<[Point]>>(rings: impl IntoIterator<Item = A>) -> Vec<Polygon> {
    overlay_filled(rings, std::iter::empty::<A>(), OverlayRule::Subject, FillRule::EvenOdd)
}

pub fn difference<A: AsRef<[Point]>, B: AsRef<[Point]>>(
    shapes: impl IntoIterator<Item = A>,
    removed: impl IntoIterator<Item = B>,
) -> Vec<Polygon> {
    overlay(shapes, removed, OverlayRule::Difference)
}

pub fn intersection<A: AsRef<[Point]>, B: AsRef<[Point]>>(
    ours: impl IntoIterator<Item = A>,
    theirs: impl IntoIterator<Item = B>,
) -> Vec<Polygon> {
    overlay(ours, theirs, OverlayRule::Intersect)
}

/// What an offset does at a corner that it moves away from.
#[derive(Debug, Clone, Copy)]
pub enum Corner {
    Round,
    Sharp,
}

/// Grows the polygons by `distance`, or shrinks them if it is negative.
pub fn offset(polygons: &[Polygon], distance: f64, corner: Corner) -> Vec<Polygon> {
    const SIXTEENTH_TURN: u32 = 1 << 28;
    crate::cancel::checkpoint();
    let join = match corner {
        Corner::Round => {
            IntLineJoin::Round(ArcOptions { max_step: Angle::from_bits(SIXTEENTH_TURN), rotation_precision: 5 })
        }
        Corner::Sharp => IntLineJoin::Miter(Angle::from_bits(2 * SIXTEENTH_TURN)),
    };
    let to_ints = |ring: &Vec<Point>| ring.iter().map(to_int).collect();
    let shapes: Vec<IntPolygon> = polygons.iter().map(|polygon| polygon.rings().map(to_ints).collect()).collect();
    let style = IntOutlineStyle::new((distance * 1000.0).round() as i32).line_join(join);
    // The only failure is a coordinate past 1,000 km, and configs end at 100 km.
    to_polygons(shapes.outline_custom(&style, IntOverlayOptions::ogc()).unwrap_or_default())
}

pub fn total_area(polygons: &[Polygon]) -> f64 {
    polygons.iter().map(Polygon::area).sum()
}

fn overlay<A: AsRef<[Point]>, B: AsRef<[Point]>>(
    subject: impl IntoIterator<Item = A>,
    clip: impl IntoIterator<Item = B>,
    rule: OverlayRule,
) -> Vec<Polygon> {
    overlay_filled(subject, clip, rule, FillRule::NonZero)
}

fn overlay_filled<A: AsRef<[Point]>, B: AsRef<[Point]>>(
    subject: impl IntoIterator<Item = A>,
    clip: impl IntoIterator<Item = B>,
    rule: OverlayRule,
    fill: FillRule,
) -> Vec<Polygon> {
    crate::cancel::checkpoint();
    let mut overlay = Overlay::<i32>::new_custom(64, IntOverlayOptions::ogc(), Solver::default());
    for ring in subject {
        overlay.add_path_iter(ring.as_ref().iter().map(to_int), ShapeType::Subject);
    }
    for ring in clip {
        overlay.add_path_iter(ring.as_ref().iter().map(to_int), ShapeType::Clip);
    }
    to_polygons(overlay.overlay(rule, fill))
}

fn to_int(point: &Point) -> IntPoint<i32> {
    IntPoint::new((point.x * 1000.0).round() as i32, (point.y * 1000.0).round() as i32)
}

fn to_polygons(shapes: Vec<IntPolygon>) -> Vec<Polygon> {
    let to_point = |point: IntPoint<i32>| Point::new(f64::from(point.x), f64::from(point.y)) / 1000.0;
    let to_polygon = |shape: IntPolygon| {
        let mut rings = shape.into_iter().map(|ring| ring.into_iter().map(to_point).collect());
        Some(Polygon { outer: rings.next()?, holes: rings.collect() })
    };
    shapes.into_iter().filter_map(to_polygon).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{line, ring};

    #[test]
    fn a_hole_is_clockwise_and_closes_as_the_polygon_grows() {
        let square = |side: f64| ring::rectangle(Point::splat(90_000.0), Point::splat(side), Point::X);
        let frame = difference([square(10.0)], [square(2.0)]);
        assert_eq!(total_area(&frame), 96.0);
        assert_eq!(total_area(&offset(&frame, 1.5, Corner::Sharp)).round(), 169.0);
    }

    #[test]
    fn a_bent_ribbon_has_no_cracks() {
        let bent = [Point::ZERO, Point::new(10.3, 1.7), Point::new(13.1, 12.9), Point::new(25.0, 14.2)];
        let strip = union(line::ribbon(&bent, 2.0, 3.0));
        assert_eq!((strip.len(), strip[0].holes.len()), (1, 0));
        assert!((strip[0].area() - 5.0 * line::length(&bent)).abs() < 4.0);
    }
}
