//! The lines that paving follows: each street as far into its junctions as it goes, and each roundabout.

use super::LAWN;
use super::aging::{Lanes, USUAL_AGE, age_of, aged};
use crate::city::{Roundabout, Street, StreetClass};
use crate::config::Gutters;

use crate::construction::{Constructor, Detail};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::Finish;
use crate::roads::{StreetLayout, island_radius};

/// A bend fans the pattern for about this far, however long the straight beside it.
const FAN_M: f64 = 8.0;
/// Each pattern of paving repeats a whole number of times in this length.
const WHOLE_REPEATS_M: f64 = 4.0;
const SHORTEST_PART_M: f64 = 2.0;
/// Two streets whose ways out of a junction have a lesser dot product than this may run on as one.
const SHARPEST_THROUGH: f64 = 0.3;

pub struct Course {
    pub line: Vec<Point>,
    /// At each end where another course goes on, the direction that the two share.
    pub tangents: [Option<Point>; 2],
    pub half_width: f64,
    pub carries_cars: bool,
    pub surface: Finish,
    /// Only near, and with cars.
    pub lanes: Option<Lanes>,
    /// How far along its line its two mouths are.
    pub kerbed_m: [f64; 2],
    /// Where along its patterns it starts, so that no two streets have the same marks.
    pub start_m: f64,
    pub gutters: Gutters,
    /// The right, then the left.
    pub sides: [Roadside; 2],
}

#[derive(Clone, Copy)]
pub struct Roadside {
    pub width: f64,
    pub surface: Finish,
    pub kerb: Finish,
}

impl Constructor {
    /// Those that may touch a cell. Where two overlap, the earlier is paved.
    pub(super) fn courses(&self, cell: Bounds, detail: Detail) -> Vec<Course> {
        let mut layouts: Vec<StreetLayout> = self.roads.layouts_at_grade(cell).collect();
        layouts.sort_by(widest_first);
        let rounds =
            self.roads.roundabouts_near(cell).filter_map(|(node, round)| self.round_course(node, round, detail));
        rounds.chain(layouts.iter().map(|layout| self.course(layout, detail))).collect()
    }

    pub(in crate::construction) fn has_grass_verges(&self, street: &Street) -> bool {
        street.class == StreetClass::Road && !street.bridge && self.country.is_some()
    }

    pub(super) fn course(&self, layout: &StreetLayout, detail: Detail) -> Course {
        let street = layout.street;
        let tangents = [0, 1].map(|end| self.through_tangent(street, end));
        let nodes = [street.from, street.to];
        let stops_at_mouth = |end: usize| tangents[end].is_none() && self.roads.arms(nodes[end]).len() > 1;
        let points = street.flat_points();
        let from = if stops_at_mouth(0) { street.mouths[0] } else { 0.0 };
        let to = if stops_at_mouth(1) { street.mouths[1] } else { line::length(&points) };
        let tolerance = if detail == Detail::Far { 0.5 } else { 0.03 };
        let is_worn = detail == Detail::Near && street.class.carries_cars();
        // Its wear changes at each mouth.
        let mut cuts = vec![from];
        for mouth in street.mouths {
            if is_worn && mouth > cuts[cuts.len() - 1] + SHORTEST_PART_M && mouth < to - SHORTEST_PART_M {
                cuts.push(mouth);
            }
        }
        cuts.push(to);
        let parts = cuts.windows(2).map(|pair| line::simplify(&line::slice(&points, pair[0], pair[1]), tolerance));
        let mut spine: Vec<Point> = parts.flatten().collect();
        spine.dedup();

        let roadside = |number: usize| {
            let (style, width) = (layout.sides[number].style, layout.sides[number].sidewalk_width);
            if self.has_grass_verges(street) {
                Roadside { width, surface: LAWN, kerb: LAWN }
            } else {
                Roadside { width, surface: style.sidewalk.finish(), kerb: style.kerb.finish() }
            }
        };
        Course {
            line: with_short_fans(&line::shifted(&spine, street.middle_offset), tangents),
            tangents,
            half_width: street.width / 2.0,
            carries_cars: street.class.carries_cars(),
            surface: aged(layout.surface().finish(), if is_worn { age_of(layout) } else { USUAL_AGE }),
            lanes: is_worn.then(|| Lanes::of(layout)),
            kerbed_m: street.mouths.map(|mouth| mouth - from),
            start_m: WHOLE_REPEATS_M * layout.seed.named("marks").between(0.0, 32.0).floor(),
            gutters: if street.class == StreetClass::Road { Gutters::None } else { layout.style.gutters },
            sides: [0, 1].map(roadside),
        }
    }

    /// It is paved as its widest street is.
    fn round_course(&self, node: usize, round: Roundabout, detail: Detail) -> Option<Course> {
        let arms = self.roads.arms(node).iter().map(|arm| self.roads.layout(arm.street));
        let widest = arms.filter(|it| it.street.class.carries_cars()).min_by(widest_first)?;
        let half_width = (round.radius - island_radius(round)) / 2.0;
        let course = self.course(&widest, detail);
        Some(Course {
            line: ring::closed(&round.circle(round.radius - half_width)),
            tangents: [Some(Point::Y); 2],
            half_width,
            kerbed_m: [0.0, f64::INFINITY],
            lanes: course.lanes.map(|_| Lanes::abreast(half_width)),
            ..course
        })
    }

    /// Where a street is one of the two that run through a junction, their shared direction, along this one.
    fn through_tangent(&self, street: &Street, end: usize) -> Option<Point> {
        let node = [street.from, street.to][end];
        if self.plan.intersections[node].roundabout.is_some() {
            return None;
        }
        let (for_cars, on_foot): (Vec<&Street>, Vec<&Street>) =
            self.roads.streets_at(node).partition(|it| it.class.carries_cars());
        let arms = match (for_cars.len(), on_foot.len()) {
            (2.., _) => for_cars,
            (_, 2..) => on_foot,
            _ => [for_cars, on_foot].concat(),
        };
        let outward = |arm: &Street| {
            let (points, last) = (&arm.points, arm.points.len() - 1);
            let step = if arm.from == node { points[1] - points[0] } else { points[last - 1] - points[last] };
            step.truncate().normalize_or(Point::X)
        };
        let turn = |&(a, b): &(&Street, &Street)| outward(a).dot(outward(b));
        // A right angle counts as the loss of 2 m of width.
        let merit = |pair: &(&Street, &Street)| pair.0.width.min(pair.1.width) - 2.0 * turn(pair);
        let pairs = arms.iter().enumerate().flat_map(|(i, &a)| arms[..i].iter().map(move |&b| (a, b)));
        let (a, b) = pairs.filter(|pair| turn(pair) < SHARPEST_THROUGH).max_by(|p, q| merit(p).total_cmp(&merit(q)))?;
        let (_, other) = [(a, b), (b, a)].into_iter().find(|(own, _)| std::ptr::eq(*own, street))?;
        (outward(street) - outward(other)).try_normalize().map(|tangent| tangent * [1.0, -1.0][end])
    }
}

fn widest_first(a: &StreetLayout, b: &StreetLayout) -> std::cmp::Ordering {
    b.street.width.total_cmp(&a.street.width).then(a.street.id.cmp(&b.street.id))
}

/// Adds a vertex near each bend of a long straight.
fn with_short_fans(line: &[Point], tangents: [Option<Point>; 2]) -> Vec<Point> {
    const STRAIGHT_COSINE: f64 = 0.9995;
    let axes: Vec<Point> = line.windows(2).map(|pair| (pair[1] - pair[0]).normalize_or(Point::X)).collect();
    let mut points = vec![line[0]];
    for (i, &axis) in axes.iter().enumerate() {
        let before = if i == 0 { tangents[0] } else { Some(axes[i - 1]) };
        let after = axes.get(i + 1).copied().or(tangents[1]);
        for (neighbour, point) in [(before, line[i] + axis * FAN_M), (after, line[i + 1] - axis * FAN_M)] {
            if line[i].distance(line[i + 1]) > 3.0 * FAN_M && neighbour.is_some_and(|it| it.dot(axis) < STRAIGHT_COSINE)
            {
                points.push(point);
            }
        }
        points.push(line[i + 1]);
    }
    points
}
