//! The shapes of openings.

use crate::geom::{Point, heading, ring};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, PI};

/// How an opening is closed above.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Head {
    Flat,
    Round,
    Pointed,
    /// It is a circle, a triangle or half of an ellipse, with no jambs.
    Rose,
    Gable,
    Lunette,
}

impl Head {
    /// Convex and anticlockwise, from its sill. Its x runs along the wall and its y is up. Each half of an arch has
    /// `segments`.
    pub fn outline(self, middle: f64, width: f64, [sill, top]: [f64; 2], segments: usize) -> Vec<Point> {
        const WIDE_M: f64 = 4.0;
        let half = width / 2.0;
        let segments = if self == Self::Round && width > WIDE_M { 2 * segments } else { segments };
        let arc =
            |angle: f64, segments: usize| (0..=segments).map(move |i| heading(angle * i as f64 / segments as f64));
        let arch = |right: Vec<Point>| {
            let left: Vec<Point> = right.iter().rev().skip(1).map(|point| Point::new(-point.x, point.y)).collect();
            [vec![Point::new(-half, sill), Point::new(half, sill)], right, left].concat()
        };
        let outline = match self {
            Self::Flat => [(-half, sill), (half, sill), (half, top), (-half, top)].map(Point::from).to_vec(),
            Self::Round => arch(arc(FRAC_PI_2, segments).map(|it| it * half + Point::Y * (top - half)).collect()),
            Self::Pointed => {
                let centre = Point::new(-half, top - width * heading(FRAC_PI_3).y);
                arch(arc(FRAC_PI_3, segments).map(|it| centre + it * width).collect())
            }
            Self::Rose => ring::circle(Point::Y * sill.midpoint(top), half, (4 * segments).max(8)),
            Self::Gable => vec![Point::new(-half, sill), Point::new(half, sill), Point::Y * top],
            Self::Lunette => {
                let radii = Point::new(half, top - sill);
                let mut curve: Vec<Point> =
                    arc(PI, (3 * segments).max(6)).map(|it| it * radii + Point::Y * sill).collect();
                curve.rotate_right(1);
                curve
            }
        };
        outline.into_iter().map(|point| point + Point::X * middle).collect()
    }
}
