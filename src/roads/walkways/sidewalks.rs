//! The lines that people follow along each side of a street, and round the corners between streets.

use crate::city::Paved;
use crate::geom::{Bounds, Point, Pose, heading, line, turn};
use crate::roads::{Arm, Roads, StreetLayout};
use std::f64::consts::{PI, TAU};

/// People keep to the middle of a sidewalk, but no nearer the kerb than this, to pass the lamps and trees.
const PAST_FURNITURE_M: f64 = 1.15;

#[derive(Clone, Copy)]
pub(crate) struct Sidewalks<'a> {
    pub roads: &'a Roads,
}

/// Between one street with kerbs and the next, anticlockwise. At a dead end the two are the same.
pub(crate) struct StreetCorner {
    pub arms: [Arm; 2],
    /// The paths and steps that leave between them.
    pub on_foot: Vec<Arm>,
}

impl StreetCorner {
    /// The side of each street that it joins: 0 for the right, and 1 for the left.
    pub fn sides(&self) -> [usize; 2] {
        [1 - self.arms[0].end, self.arms[1].end]
    }
}

impl Sidewalks<'_> {
    /// How far behind the kerb people walk.
    pub fn behind_kerb(sidewalk_width: f64) -> f64 {
        (sidewalk_width / 2.0).max(PAST_FURNITURE_M)
    }

    /// The same, but on a map's narrow sidewalks they keep off the walls behind.
    pub fn behind_mapped_kerb(sidewalk_width: f64) -> f64 {
        const OFF_WALL_M: f64 = 0.55;
        const OFF_KERB_M: f64 = 0.6;
        Self::behind_kerb(sidewalk_width).min(sidewalk_width - OFF_WALL_M).max(OFF_KERB_M)
    }

    /// From mouth to mouth.
    pub fn along(&self, layout: &StreetLayout, side: usize) -> Vec<Point> {
        let behind = if layout.street.mapped.is_some() { Self::behind_mapped_kerb } else { Self::behind_kerb };
        let out = layout.street.width / 2.0 + behind(layout.sides[side].sidewalk_width);
        line::parallel(&layout.paved_middle(), out * [-1.0, 1.0][side])
    }

    pub fn has_room(&self, layout: &StreetLayout, side: usize) -> bool {
        match layout.street.mapped {
            Some(_) => self.is_out_of_traffic(&self.along(layout, side), Paved::Street(layout.number)),
            None => self.is_off_the_roadway(&self.along(layout, side)),
        }
    }

    /// Whether a line beside some paving keeps out of every carriageway at its level. It may cross paths and driveways.
    pub fn is_out_of_traffic(&self, points: &[Point], beside: Paved) -> bool {
        const STEP_M: f64 = 4.0;
        let length = line::length(points);
        let count = (length / STEP_M).ceil().max(3.0);
        let mut samples = (0..count as usize).map(|i| line::walk(points, (i as f64 + 0.5) * length / count).0);
        samples.all(|point| !self.roads.is_in_carriageway(point, self.roads.lift(beside, point)))
    }

    /// Where two streets run side by side, one's sidewalk would lie in the other.
    pub fn is_off_the_roadway(&self, points: &[Point]) -> bool {
        let length = line::length(points);
        [0.1, 0.3, 0.5, 0.7, 0.9]
            .into_iter()
            .all(|share| !self.roads.is_paved(line::walk(points, share * length).0, 0.0))
    }

    pub fn corners(&self, node: usize) -> Vec<StreetCorner> {
        let arms = self.roads.arms(node);
        let has_kerbs = |arm: &Arm| self.roads.plan.streets[arm.street].class.carries_cars();
        let corner = |(i, &first): (usize, &Arm)| {
            let after = || arms[i + 1..].iter().chain(&arms[..=i]).copied();
            let on_foot = after().take_while(|arm| !has_kerbs(arm)).collect();
            StreetCorner { arms: [first, after().find(has_kerbs).unwrap_or(first)], on_foot }
        };
        arms.iter().enumerate().filter(|(_, arm)| has_kerbs(arm)).map(corner).collect()
    }

    /// From the first street's mouth to the second's. `behind_kerb` is given the width of a sidewalk.
    pub fn round(&self, corner: &StreetCorner, behind_kerb: impl Fn(f64) -> f64) -> Vec<Point> {
        let intersection = &self.roads.plan.intersections[corner.arms[0].node(&self.roads.plan)];
        // At each mouth: the kerb, the line on the sidewalk as it comes in, and the distance between them.
        let [first, last] = [0, 1].map(|i| {
            let (arm, side) = (corner.arms[i], corner.sides()[i]);
            let layout = self.roads.layout(arm.street);
            let middle = layout.paved_middle();
            let (point, direction) = line::walk(&middle, [0.0, f64::MAX][arm.end]);
            let (outward, half) = (direction.perp() * [-1.0, 1.0][side], layout.street.width / 2.0);
            let behind = behind_kerb(layout.sides[side].sidewalk_width);
            let pose = Pose { point: point + outward * (half + behind), direction: direction * [-1.0, 1.0][arm.end] };
            (point + outward * half, pose, behind)
        });
        let (centre, behind) = (intersection.position.truncate(), first.2.min(last.2));
        let area = Bounds::around(centre, first.0.distance(centre).max(last.0.distance(centre)) + 10.0);
        let is_at_grade = self.roads.plan.is_at_grade(Paved::Intersection(corner.arms[0].node(&self.roads.plan)));
        let kerb = if corner.on_foot.is_empty() && is_at_grade {
            self.roads.kerbs().between([last.0, first.0], area)
        } else {
            None
        };
        let between = match (kerb, intersection.roundabout) {
            (Some(kerb), _) => {
                let line = line::parallel(&line::simplify(&line::reversed(&kerb), 0.05), -behind);
                line[1..line.len() - 1].to_vec()
            }
            (None, Some(round)) => {
                let spokes =
                    [first.1, last.1].map(|pose| (pose.point - round.centre).normalize() * (round.radius + behind));
                arc(round.centre, spokes)
            }
            (None, None) => where_lines_meet(centre, first.1, last.1),
        };
        [vec![first.1.point], between, vec![last.1.point]].concat()
    }
}

/// The corner of two straight sidewalks that come in towards a junction's centre.
fn where_lines_meet(centre: Point, first: Pose, last: Pose) -> Vec<Point> {
    const NEARLY_STRAIGHT_RADIANS: f64 = 0.35;
    let opening = turn(first.direction, last.direction);
    let opening = if opening < 1e-6 { opening + TAU } else { opening };
    let [abreast_first, abreast_last] = [first, last].map(|pose| pose.ahead((centre - pose.point).dot(pose.direction)));
    if opening > PI + NEARLY_STRAIGHT_RADIANS {
        return arc(centre, [abreast_first - centre, abreast_last - centre]);
    }
    let reaches = first.meeting(last);
    let is_ahead =
        reaches.iter().all(|reach| (0.0..first.point.distance(centre) + last.point.distance(centre)).contains(reach));
    if opening < PI - NEARLY_STRAIGHT_RADIANS && is_ahead { vec![first.ahead(reaches[0])] } else { Vec::new() }
}

/// Anticlockwise from one spoke to another, both included.
fn arc(centre: Point, [first, last]: [Point; 2]) -> Vec<Point> {
    let sweep = turn(first, last).rem_euclid(TAU);
    let steps = (sweep / 0.35).ceil().max(1.0);
    let point = |share: f64| {
        let radius = first.length() + (last.length() - first.length()) * share;
        centre + heading(sweep * share).rotate(first.normalize_or(Point::X)) * radius
    };
    (0..=steps as usize).map(|step| point(step as f64 / steps)).collect()
}
