//! The lines that go on across a map's junction, where traffic does without stopping: along a main road, at a fork or a
//! merge, and where lanes are added or dropped.

use super::Brush;
use crate::construction::drape::Drape;
use crate::construction::ground::PAINT_LIFT_M;
use crate::geom::{Curve, Pose};
use crate::mesh::MeshBuilder;
use crate::roads::{Arm, LaneEnd, LaneUse, Line, LineKind, Movement, Roads, Turn};

/// A junction that is longer than this, or bends more than the second cosine, has none.
const LONGEST_M: f64 = 160.0;
const STRAIGHT_COSINE: f64 = 0.7;

pub fn paint(roads: &Roads, node: usize, drape: &Drape, mesh: &mut MeshBuilder) {
    if !roads.is_mapped(node) || roads.plan().intersections[node].roundabout.is_some() {
        return;
    }
    let runs_on = |arm: Arm| roads.lines_run_on(arm) && !roads.layout(arm.street).has_zebra[arm.end];
    let is_through = |it: &&Movement| {
        it.turn == Turn::Straight && it.usage == LaneUse::Driving && runs_on(it.from.arm) && runs_on(it.to.arm)
    };
    // A line is carried on once, to one other.
    let mut painted: Vec<(Arm, usize)> = Vec::new();
    for movement in roads.junction(node).movements.iter().filter(is_through) {
        for is_left in [false, true] {
            let ends = [(movement.from, true), (movement.to, false)];
            let [Some(from), Some(to)] = ends.map(|(end, is_arriving)| line_beside(roads, end, is_arriving, is_left))
            else {
                continue;
            };
            let keys = [(movement.from.arm, from.strip), (movement.to.arm, to.strip)];
            let Some(kind) = kind_between(roads, movement, [from, to], is_left) else { continue };
            if keys.iter().any(|key| painted.contains(key)) {
                continue;
            }
            painted.extend(keys);
            let ends = [at_mouth(roads, movement.from.arm, from), at_mouth(roads, movement.to.arm, to).reversed()];
            if let Some(curve) = joining(ends) {
                let line = Line { kind, left: 0.0, ..from };
                Brush { spine: &curve, drape, mesh, lift: PAINT_LIFT_M }.line(&line, [0.0, curve.length()]);
            }
        }
    }
}

/// The line on one hand of those who drive in a lane.
fn line_beside(roads: &Roads, end: LaneEnd, is_arriving: bool, is_left: bool) -> Option<Line> {
    let is_forward = (end.arm.end == 1) == is_arriving;
    let strip = end.strip + usize::from(is_left == is_forward);
    roads.cross_section(end.arm.street).lines.iter().find(|line| line.strip == strip).copied()
}

/// A solid line is broken where it becomes a lane line, or where another street joins on its side.
fn kind_between(roads: &Roads, movement: &Movement, [from, to]: [Line; 2], is_left: bool) -> Option<LineKind> {
    let mut arms = roads.arms(movement.from.arm.node(roads.plan())).to_vec();
    arms.retain(|arm| roads.plan().streets[arm.street].class.carries_cars());
    let place = |arm: Arm| arms.iter().position(|&other| other == arm);
    let [first, last] = [place(movement.from.arm)?, place(movement.to.arm)?];
    let [before, after] = if is_left { [last, first] } else { [first, last] };
    let is_joined = (before + 1) % arms.len() != after;
    let is_unbroken = from.kind == to.kind && !is_joined && (from.kind != LineKind::Double || arms.len() == 2);
    Some(if is_unbroken { from.kind } else { LineKind::Broken })
}

/// Facing the junction.
fn at_mouth(roads: &Roads, arm: Arm, line: Line) -> Pose {
    let layout = roads.layout(arm.street);
    let (point, direction) = layout.spot(layout.past_mouth(arm.end, 0.0), line.left);
    Pose { point, direction: direction * [-1.0, 1.0][arm.end] }
}

/// There is none where a line would have to swerve.
fn joining([from, to]: [Pose; 2]) -> Option<Curve> {
    let (way, length) = (to.point - from.point).normalize_and_length();
    let is_plain = length < LONGEST_M && way.dot(from.direction).min(way.dot(to.direction)) > STRAIGHT_COSINE;
    let guide = [from.point, from.ahead(length / 4.0), to.ahead(-length / 4.0), to.point];
    is_plain.then(|| Curve::filleted(&guide, |_| f64::INFINITY))
}
