//! The openings where streets run through a building.

use super::parts::without;
use super::setting::Setting;
use crate::city::plan::Street;
use crate::city::plan::mapped::Highway;
use crate::city::plan::mapped_building::{Outlook, Part, Slab};
use crate::geom::{Point, Polygon, boolean, line};

/// Over a path, a drive or a service road, and any other street.
const HEADROOMS_M: [f64; 3] = [2.3, 2.85, 4.3];
/// Under a bridge's paving.
const DECK_M: f64 = 1.3;
/// A parapet, or what keeps a mirror off a wall.
const MARGIN_M: f64 = 0.35;
/// A street that only grazes a wall by less than this leaves it standing.
const GRAZE_M: f64 = 0.4;
/// A path that ends at a door may be drawn this far in.
const DOORWAY_M: f64 = 1.5;

/// The space that one street needs within a building.
pub struct Passage {
    outline: Vec<Polygon>,
    /// Above the building's ground floor.
    pub heights: [f64; 2],
    /// The height of its lowest paving, if it is on the ground.
    pub floor: Option<f64>,
    /// Otherwise the street only takes a slice off a wall.
    runs_through: bool,
}

impl Setting<'_> {
    /// For a building whose ground floor is at `base`.
    pub fn passages(&self, base: f64) -> Vec<Passage> {
        let shape = &self.outline.shape;
        let touching = self.segments.iter().filter(|segment| {
            let reach = (segment.half_width - GRAZE_M).max(0.0);
            crate::geom::Bounds::of(&segment.ends).grown(reach).meets(shape.bounds)
                && shape.polygon.is_near_line(&segment.ends, reach)
        });
        let mut streets: Vec<usize> = touching.map(|segment| segment.street).collect();
        streets.dedup();
        streets.into_iter().filter_map(|street| self.passage(&self.town.streets[street], base)).collect()
    }

    fn passage(&self, street: &Street, base: f64) -> Option<Passage> {
        const STEP_M: f64 = 0.5;
        let (shape, points) = (&self.outline.shape, street.flat_points());
        let near = shape.bounds.grown(street.width / 2.0 + STEP_M);
        let stations = street.points.windows(2).filter(|it| near.span_of(it[0].truncate(), it[1].truncate()).is_some());
        let stations = stations.flat_map(|pair| {
            let steps = (pair[0].distance(pair[1]) / STEP_M).ceil().max(1.0);
            (0..steps as usize).map(move |step| pair[0].lerp(pair[1], step as f64 / steps))
        });
        let measured = stations
            .filter(|at| near.contains(at.truncate()))
            .map(|at| (shape.polygon.distance_to(at.truncate()), at.z));
        let within: Vec<(f64, f64)> = measured.filter(|it| it.0 < street.width / 2.0 + STEP_M).collect();
        let runs_through = within.iter().filter(|it| it.0 == 0.0).count() as f64 * STEP_M > DOORWAY_M;
        if !runs_through && !street.tunnel && !street.class.carries_cars() && street.is_at_grade {
            return None;
        }
        let (highway, sidewalks) =
            street.mapped.as_ref().map_or((Highway::Residential, [0.0; 2]), |it| (it.highway, it.sidewalks));
        let headroom = HEADROOMS_M[usize::from(street.class.carries_cars())
            + usize::from(street.class.carries_cars() && highway > Highway::Service)];
        let levels = || within.iter().map(|it| it.1 - base);
        let (lowest, highest) = (levels().reduce(f64::min)?, levels().reduce(f64::max)?);
        let bottom = if street.is_at_grade { f64::NEG_INFINITY } else { lowest - DECK_M };
        let [right, left] = sidewalks
            .map(|it| street.width / 2.0 + MARGIN_M + if runs_through || !street.is_at_grade { it } else { 0.0 });
        let outline = boolean::union(line::ribbon(&lengthened(&line::simplify(&points, 0.1), MARGIN_M), left, right));
        let floor = street.is_at_grade.then_some(base + lowest);
        let is_deep = !street.is_at_grade && highest + headroom < 0.0;
        (!is_deep).then_some(Passage { outline, heights: [bottom, (highest + headroom).max(1.0)], floor, runs_through })
    }

    /// Each run of floors that the same passages cross keeps what they leave of the outline.
    pub fn slabs(&self, part: &Part, passages: &[Passage]) -> Vec<Slab> {
        let storeys = part.storeys;
        let crossing = |floor: u32| -> Vec<usize> {
            let crosses =
                |it: &Passage| it.heights[0] < storeys.level(floor + 1) && it.heights[1] > storeys.level(floor);
            (0..passages.len()).filter(|&i| crosses(&passages[i])).collect()
        };
        let by_floor: Vec<Vec<usize>> = (0..storeys.count).map(crossing).collect();
        let (mut slabs, mut first) = (Vec::new(), 0);
        for run in by_floor.chunk_by(|a, b| a == b) {
            let floors = first..first + run.len() as u32;
            first = floors.end;
            let pieces = match run[0].is_empty() {
                true => vec![part.outline.clone()],
                false => without(&part.outline, run[0].iter().flat_map(|&i| &passages[i].outline)),
            };
            let is_tunnelled = run[0].iter().any(|&i| passages[i].runs_through);
            let outlook = |wall: (Point, Point)| match part.outline.has_edge_within(wall.0.midpoint(wall.1), 0.01) {
                true if part.is_plain => Outlook::default(),
                true => self.outlook(wall),
                false => Outlook { is_inner: is_tunnelled, is_front: !is_tunnelled, has_room: false },
            };
            let slab = |outline: Polygon| Slab {
                outlooks: outline.edges().map(outlook).collect(),
                outline,
                floors: floors.clone(),
            };
            slabs.extend(pieces.into_iter().map(slab));
        }
        slabs
    }
}

/// A passage that ends just at a wall would leave a skin across its mouth, and one that meets another a wedge.
fn lengthened(points: &[Point], by: f64) -> Vec<Point> {
    let (mut points, last) = (points.to_vec(), points.len() - 1);
    points[0] = points[0] + (points[0] - points[1]).normalize_or_zero() * by;
    points[last] = points[last] + (points[last] - points[last - 1]).normalize_or_zero() * by;
    points
}
