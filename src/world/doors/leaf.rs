//! A door. It opens ahead of the walker, and gives way to them.

use super::{NEAR_M, distance_to};
use crate::geom::{Point, smoothstep, turn};
use crate::shell::{Doorway, DoorwayKind, Floor, HingedLeaf};
use glam::DVec3;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

/// However fast the walker comes, a door is this far ahead of them: it starts at the first distance, and is open at
/// the second, which is beyond the sweep of its leaf.
const HURRIED_M: [f64; 2] = [2.2, 1.3];
const OPENING_S: f64 = 0.6;
const CLOSING_S: f64 = 1.4;
/// A leaf keeps this far from the walker's eye.
const ELBOW_ROOM_M: f64 = 0.25;
/// The farthest that a leaf is pushed, in right angles either way.
const WIDEST_SWING: f64 = 1.9;

/// It is known by its place.
#[derive(Debug, Clone)]
pub struct Door {
    pub level: f64,
    pub doorway: Doorway,
    leaves: Arc<[HingedLeaf]>,
    /// The share of its opening that it has been through.
    progress: f64,
    /// How far the walker has pushed it from there, in right angles.
    push: f64,
    /// Where the walker last was.
    last_seen: Point,
}

impl Door {
    /// A shut one. An open doorway has none, and a lift's go with its car.
    pub fn new(floor: &Floor, doorway: Doorway) -> Option<Self> {
        if matches!(doorway.kind, DoorwayKind::Open | DoorwayKind::Lift) {
            return None;
        }
        let (level, leaves) = (floor.level, floor.hinged_leaves(&doorway).into());
        Some(Self { level, doorway, leaves, progress: 0.0, push: 0.0, last_seen: Point::ZERO })
    }

    pub fn seen_from(&self, feet: DVec3) -> Self {
        Self { last_seen: feet.truncate(), ..self.clone() }
    }

    pub fn distance_to(&self, feet: DVec3) -> f64 {
        distance_to(self.level, &self.doorway, feet)
    }

    pub fn is(&self, level: f64, doorway: &Doorway) -> bool {
        self.level == level && self.doorway.ends == doorway.ends
    }

    pub fn openness(&self) -> f64 {
        smoothstep(0.0, 1.0, self.progress) + self.push
    }

    pub fn settle(&mut self, feet: DVec3) {
        self.progress = 1.0;
        self.give_way(feet, 1.0);
    }

    pub fn advance(&mut self, feet: DVec3, seconds: f64) {
        let (distance, before) = (self.distance_to(feet), self.openness());
        let change = if distance < NEAR_M { seconds / OPENING_S } else { -seconds / CLOSING_S };
        let least = (HURRIED_M[0] - distance) / (HURRIED_M[0] - HURRIED_M[1]);
        self.progress = (self.progress + change).max(least).clamp(0.0, 1.0);
        self.push -= self.push.clamp(-seconds / OPENING_S, seconds / OPENING_S);
        if distance < NEAR_M {
            // A door that has only now been noticed has not been seen shut.
            self.give_way(feet, if before == 0.0 { self.openness() } else { before });
        }
        self.last_seen = feet.truncate();
    }

    /// A leaf stays on the side of the walker that it was on at the openness `before`.
    fn give_way(&mut self, feet: DVec3, before: f64) {
        let point = feet.truncate();
        let nearest = self.leaves.iter().min_by(|a, b| a.hinge.distance(point).total_cmp(&b.hinge.distance(point)));
        let Some(leaf) = nearest.filter(|leaf| leaf.hinge.distance(point) < leaf.width + ELBOW_ROOM_M) else { return };
        let bearing = |point: Point| turn(leaf.shut, point - leaf.hinge) * leaf.turn / FRAC_PI_2;
        let (reach, now) = (leaf.hinge.distance(point).max(ELBOW_ROOM_M), self.openness());
        // The leaf's nearest part is its edge, unless it is long enough to lie beside the walker.
        let touch = (reach * reach - ELBOW_ROOM_M * ELBOW_ROOM_M).sqrt().min(leaf.width);
        let cosine = (reach * reach + touch * touch - ELBOW_ROOM_M * ELBOW_ROOM_M) / (2.0 * reach * touch.max(1e-6));
        let margin = cosine.clamp(0.0, 1.0).acos() / FRAC_PI_2;
        let clear = match before > bearing(self.last_seen) {
            true => now.max(bearing(point) + margin),
            false => now.min(bearing(point) - margin),
        };
        self.push += clear.clamp(-WIDEST_SWING, WIDEST_SWING) - now;
    }

    pub fn is_shut(&self) -> bool {
        self.progress == 0.0 && self.push == 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{heading, line};

    #[test]
    fn a_leaf_opens_ahead_of_a_runner_never_touches_their_eye_and_shuts_behind_them() {
        let ends = [Point::ZERO, Point::X * 0.9];
        let doorway = Doorway { kind: DoorwayKind::Door, ends, room: 0, other: Some(1), height: 2.1, depth: 0.12 };
        let leaf = HingedLeaf { hinge: ends[0], shut: Point::X, width: 0.9, turn: 1.0 };
        let before = Point::new(0.45, 0.4);
        // From all over the room that it opens into, and so from behind it too.
        for start in (0..=12).map(|i| before + heading(f64::from(i) * FRAC_PI_2 / 6.0) * 4.0) {
            let mut door =
                Door { level: 0.0, doorway, leaves: [leaf].into(), progress: 0.0, push: 0.0, last_seen: start };
            for point in line::densify(&[start, before, Point::new(0.45, -4.0)], 8.0 / 60.0) {
                door.advance(point.extend(0.0), 1.0 / 60.0);
                let gap = line::closest_on_segment(leaf.hinge, leaf.edge(door.openness()), point).distance(point);
                assert!(gap > 0.9 * ELBOW_ROOM_M, "{gap} m at {point}, from {start}");
            }
            door.advance(DVec3::new(0.45, -4.0, 0.0), CLOSING_S);
            assert!(door.is_shut());
        }
    }
}
