//! A road's reference line, and the surface along and across it.

use super::element::Element;
use crate::geom::{Curve, Point, angle_of, line};

const SAMPLE_M: f64 = 1.0;
const TOLERANCE_M: f64 = 0.01;

/// The ground that a road lies on.
pub struct Surface<'a> {
    pub height: &'a dyn Fn(Point) -> f64,
    /// How far the road reaches to the left of its reference line: on its right side, and on its left.
    pub across: [f64; 2],
    /// The elevations of the reference lines that it joins.
    pub ends: Option<[f64; 2]>,
}

/// A distance along a road, its elevation there, and how far above that its right side, middle and left side are.
type Sample = (f64, f64, [f64; 3]);

/// `planView`, `elevationProfile` and, if the road is not level across, `lateralProfile`.
///
/// A slope across is a `shape` and not a superelevation, and a connecting road's elevation meets that of its
/// streets. So a reader that takes every road as level across, as CARLA does, still finds no step.
pub fn of(curve: &Curve, surface: &Surface) -> Vec<Element> {
    let [right, left] = surface.across;
    let height = |along: f64, left: f64| (surface.height)(curve.pose(along).beside(left));
    let length = curve.length();
    let gaps = surface.ends.map_or([0.0; 2], |[first, last]| [first - height(0.0, 0.0), last - height(length, 0.0)]);
    let sample = |along: f64| {
        let elevation = height(along, 0.0) + gaps[0] + (gaps[1] - gaps[0]) * along / length;
        (along, elevation, [right, 0.0, left].map(|t| height(along, t) - elevation))
    };
    let samples: Vec<Sample> = curve.stations(SAMPLE_M).map(sample).collect();
    let corners = |value: &dyn Fn(&Sample) -> f64| {
        line::simplify(&samples.iter().map(|it| Point::new(it.0, value(it))).collect::<Vec<Point>>(), TOLERANCE_M)
    };
    let elevation = |pair: &[Point]| {
        let slope = (pair[1].y - pair[0].y) / (pair[1].x - pair[0].x);
        Element::new("elevation").metres("s", pair[0].x).cubic([pair[0].y, slope, 0.0, 0.0])
    };
    let elevations = Element::new("elevationProfile").holding(corners(&|it| it.1).windows(2).map(elevation));
    let mut elements = vec![plan_view(curve), elevations];
    if samples.iter().flat_map(|it| it.2).any(|rise| rise.abs() > 2.0 * TOLERANCE_M) {
        let mut stations: Vec<f64> = (0..3).flat_map(|i| corners(&|it| it.2[i])).map(|corner| corner.x).collect();
        stations.sort_by(f64::total_cmp);
        stations.dedup();
        let shapes = stations.into_iter().map(sample).flat_map(|(along, _, rises)| {
            [(right, 0.0, 0), (0.0, left, 1)].map(|(from, to, i)| {
                let slope = (rises[i + 1] - rises[i]) / (to - from);
                Element::new("shape").metres("s", along).metres("t", from).cubic([rises[i], slope, 0.0, 0.0])
            })
        });
        elements.push(Element::new("lateralProfile").holding(shapes));
    }
    elements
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
