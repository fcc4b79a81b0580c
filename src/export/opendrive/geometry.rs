//! A road's reference line, and the surface along and across it.

use super::element::Element;
use crate::geom::{Curve, Point, angle_of, line};
use std::collections::BTreeSet;

const SAMPLE_M: f64 = 1.0;
const SAMPLE_ACROSS_M: f64 = 2.0;
const TOLERANCE_M: f64 = 0.01;

/// The ground that a road lies on.
pub struct Surface<'a> {
    pub height: &'a dyn Fn(Point) -> f64,
    /// How far the road reaches to the left of its reference line: on its right side, and on its left.
    pub across: [f64; 2],
    /// The elevations of the reference lines that it joins.
    pub ends: Option<[f64; 2]>,
}

/// A cut across a road.
struct Sample {
    along: f64,
    elevation: f64,
    /// From right to left: a distance from the reference line, and how far above the elevation the road is there.
    rises: Vec<Point>,
}

/// `planView`, `elevationProfile` and, if the road is not level across, `lateralProfile`.
///
/// A slope across is a `shape` and not a superelevation, and a connecting road's elevation meets that of its
/// streets. So a reader that takes every road as level across, as CARLA does, still finds no step.
pub fn of(curve: &Curve, surface: &Surface) -> Vec<Element> {
    let [right, left] = surface.across;
    let height = |along: f64, left: f64| (surface.height)(curve.pose(along).beside(left));
    let length = curve.length();
    let gaps = surface.ends.map_or([0.0; 2], |[first, last]| [first - height(0.0, 0.0), last - height(length, 0.0)]);
    let offsets = line::densify(&[right, 0.0, left].map(|t| Point::new(t, 0.0)), SAMPLE_ACROSS_M);
    let sample = |along: f64| {
        let elevation = height(along, 0.0) + gaps[0] + (gaps[1] - gaps[0]) * along / length;
        let rises = offsets.iter().map(|t| Point::new(t.x, height(along, t.x) - elevation)).collect();
        Sample { along, elevation, rises }
    };
    let samples: Vec<Sample> = curve.stations(SAMPLE_M).map(sample).collect();
    let elevation = |pair: &[Point]| Element::new("elevation").metres("s", pair[0].x).cubic(straight(pair[0], pair[1]));
    let elevations = corners_along(&samples, |it| it.elevation);
    let elevations = Element::new("elevationProfile").holding(elevations.windows(2).map(elevation));
    let mut elements = vec![plan_view(curve), elevations];
    if samples.iter().flat_map(|it| &it.rises).any(|rise| rise.y.abs() > 2.0 * TOLERANCE_M) {
        elements.push(lateral_profile(&samples));
    }
    elements
}

fn corners_along(samples: &[Sample], value: impl Fn(&Sample) -> f64) -> Vec<Point> {
    line::simplify(&samples.iter().map(|it| Point::new(it.along, value(it))).collect::<Vec<Point>>(), TOLERANCE_M)
}

/// The cubic that runs straight from one point to another.
fn straight(from: Point, to: Point) -> [f64; 4] {
    [from.y, (to.y - from.y) / (to.x - from.x), 0.0, 0.0]
}

/// Every cut of a road has the same folds, so a reader can pair their pieces to blend between two cuts.
fn lateral_profile(samples: &[Sample]) -> Element {
    let corners: Vec<Point> = samples.iter().flat_map(|it| line::simplify(&it.rises, TOLERANCE_M)).collect();
    let is_fold = |&i: &usize| corners.iter().any(|corner| corner.x == samples[0].rises[i].x);
    let folds: Vec<usize> = (0..samples[0].rises.len()).filter(is_fold).collect();
    let stations: BTreeSet<u64> =
        folds.iter().flat_map(|&i| corners_along(samples, |it| it.rises[i].y)).map(|it| it.x.to_bits()).collect();
    let shapes = samples.iter().filter(|it| stations.contains(&it.along.to_bits())).flat_map(|cut| {
        folds.windows(2).map(|pair| {
            let (from, to) = (cut.rises[pair[0]], cut.rises[pair[1]]);
            Element::new("shape").metres("s", cut.along).metres("t", from.x).cubic(straight(from, to))
        })
    });
    Element::new("lateralProfile").holding(shapes)
}

fn plan_view(curve: &Curve) -> Element {
    Element::new("planView").holding(curve.segments().iter().map(|segment| {
        let shape = match segment.curvature {
            0.0 => Element::new("line"),
            curvature => Element::new("arc").fine("curvature", curvature),
        };
        let (start, geometry) = (segment.start.point, Element::new("geometry").metres("s", segment.along));
        let placed = geometry.metres("x", start.x).metres("y", start.y).fine("hdg", angle_of(segment.start.direction));
        placed.metres("length", segment.length).holding([shape])
    }))
}
